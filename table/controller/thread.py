"""Runs the table on a thread of its own, so that the screen never waits on a device or the disk."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from table.controller.commands import Command
from table.controller.core import Controller
from table.controller.view import View

log = logging.getLogger(__name__)
AFTER_ERROR = 1.0


class TableThread:
    def __init__(
        self,
        core: Controller,
        step: Callable[[], float] | None = None,
        close: Callable[[], None] | None = None,
    ) -> None:
        """`step` and `close` replace the controller's own, for a virtual table that is run along with it."""
        self._step, self._close = step or core.step, close or core.close
        self.watchdog = core.watchdog
        self._core = core
        self._commands: queue.SimpleQueue[tuple[Command, Future[Any]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    @property
    def view(self) -> View:
        return self._core.view

    @property
    def on_view(self) -> Callable[[View], None]:
        """Called on the table's thread with each new view."""
        return self._core.on_view

    @on_view.setter
    def on_view(self, callback: Callable[[View], None]) -> None:
        self._core.on_view = callback

    def send(self, command: Command) -> "Future[Any]":
        future: Future[Any] = Future()
        self._commands.put((command, future))
        return future

    def start(self) -> None:
        self._thread.start()

    def stop(self, patience: float = 5.0) -> None:
        """Carries out the commands already sent, then leaves the devices dark."""
        self._commands.put(None)
        self._thread.join(patience)

    def _run(self) -> None:
        while True:
            try:
                if not self._turn():
                    break
            except Exception:
                log.exception("unexpected error in the table's loop")
                threading.Event().wait(AFTER_ERROR)
        self._close()

    def _turn(self) -> bool:
        with suppress(queue.Empty):
            waiting = self._commands.get(timeout=self._step() if self._commands.empty() else 0)
            if waiting is None:
                return False
            self._core.send(*waiting)
        return True
