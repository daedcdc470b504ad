"""Turns phones on and off as the settings say, on a thread of its own. While off it holds no port."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from hardware import network
from table.controller import commands
from table.controller.core import Controller
from table.controller.view import View
from table.settings.model import Phones

if TYPE_CHECKING:
    from ui.pages.viewer import Table

RETRY_SECONDS = 5.0
log = logging.getLogger(__name__)


class PhoneService:
    def __init__(self, controller: Controller, table: "Table", listener: socket.socket | None = None) -> None:
        """`table` runs the controller. With a `listener`, phones are on whatever the settings say."""
        self._table, self._listener = table, listener
        self._wanted = controller.settings.phones
        self._changed, self._closing = threading.Event(), False
        self._wake_hub: Callable[[], None] = lambda: None
        controller.followers.append(self._follow)

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="phones", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._closing = True
            self._changed.set()
            self._wake_hub()
            thread.join(5)

    def _follow(self, view: View) -> None:
        if view.settings.phones != self._wanted and not self._listener:
            self._wanted = view.settings.phones
            self._changed.set()
        self._wake_hub()

    def _run(self) -> None:
        while True:
            self._changed.clear()
            wanted = self._wanted
            if self._closing:
                return
            if not (wanted.enabled or self._listener):
                self._changed.wait()
                continue
            try:
                self._open(wanted)
            except Exception as error:  # the game goes on without phones
                log.exception("unexpected error in serving the phones")
                self._report(problem="port", detail=f"{type(error).__name__}: {error}")
            self._changed.wait(RETRY_SECONDS)
            if self._changed.is_set():
                self._report(problem="", detail="", carrying=False)

    def _open(self, wanted: Phones) -> None:
        try:
            listener = (
                self._listener.dup() if self._listener else network.listen_on(wanted.address, wanted.port)
            )
        except OSError as error:
            self._report(problem="port", detail=str(error))
            return
        with listener:
            try:
                wifi = network.hotspot_up() if wanted.hotspot else None
            except OSError as error:
                self._report(problem="hotspot", detail=str(error))
                return
            self._report(wifi=wifi)
            try:
                self._serve(listener, (lambda: network.HOTSPOT_ADDRESS) if wifi else self._address)
            finally:
                self._report(site="", wifi=None)
                if wifi:
                    with suppress(OSError):
                        network.hotspot_down()

    def _address(self) -> str:
        """A command that was told to listen always has links to print, if only for its own computer."""
        return network.own_address() or ("127.0.0.1" if self._listener else "")

    def _serve(self, listener: socket.socket, shown: Callable[[], str]) -> None:
        import asyncio

        from ui.web.server import serve  # only now: it takes a Pi seconds, and memory

        def started(wake: Callable[[], None]) -> None:
            self._wake_hub = wake

        asyncio.run(serve(self._table, listener, shown, started, self._changed.is_set))

    def _report(self, **state: Any) -> None:
        self._table.send(commands.Call(lambda table: table.reception.report(**state)))
