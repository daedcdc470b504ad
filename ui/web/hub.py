"""A viewer for each phone, one for the onlookers of each language, and the sockets that show them."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from table.controller import commands
from table.controller.core import Controller
from table.controller.view import View
from table.guests import Phones
from ui.pages.parts import Page
from ui.pages.routes import viewer_of
from ui.pages.viewer import Table, Viewer
from ui.web import limits, render

log = logging.getLogger(__name__)
TICK = 0.25


class Tap(msgspec.Struct, forbid_unknown_fields=True):
    """All that a browser can say. With no `id` it only asks whether we are still here."""

    id: str = ""
    moment: int = -1
    value: str | tuple[float, float] | None = None
    typed: tuple[str, str] | None = None  # a field and its text, which count before the tap


class Mirror:
    """The table as this thread sees it: still until told to catch up, and with a game of its own."""

    def __init__(self, table: Table, changed: Callable[[], None]) -> None:
        self.on_view: Callable[[View], None] = lambda view: None
        self.watchdog = table.watchdog
        self._table, self._changed, self._loop = table, changed, asyncio.get_running_loop()
        self._seen = self.view = replace(table.view, game=None)

    def catch_up(self) -> bool:
        view = self._table.view
        if view is self._seen:
            return False
        game = self.view.game if view.game is self._seen.game else view.game and view.game.fork()
        self._seen, self.view = view, replace(view, game=game)
        return True

    def send(self, command: commands.Command) -> "Future[Any]":
        """Its future ends once `view` shows the outcome."""
        ours: Future[Any] = Future()

        def finish(theirs: "asyncio.Future[Any]") -> None:
            self._changed()
            if error := theirs.exception():
                ours.set_exception(error)
            else:
                ours.set_result(theirs.result())

        asyncio.wrap_future(self._table.send(command), loop=self._loop).add_done_callback(finish)
        return ours


class Line:
    """One open page. Only the newest message waits for it, so a slow one costs nothing."""

    def __init__(self, hang_up: Callable[[], None]) -> None:
        self.hang_up = hang_up
        self._page, self._pong, self._ready = b"", b"", asyncio.Event()

    def offer(self, page: bytes) -> None:
        self._page = page
        self._ready.set()

    def pong(self) -> None:
        self._pong = b"{}"
        self._ready.set()

    async def next(self) -> list[bytes]:
        await self._ready.wait()
        self._ready.clear()
        waiting, self._page, self._pong = (self._page, self._pong), b"", b""
        return [message for message in waiting if message]


class Audience:
    """Those who see one viewer's page."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.lines: list[Line] = []
        self._page: Page | None = None
        self.message = b""

    def refresh(self) -> Page:
        try:
            return self._refresh()
        except Exception as error:
            self.viewer.fail(error)
            return self._refresh()

    def _refresh(self) -> Page:
        page = self.viewer.update()
        if page is not self._page:
            message = render.message(page, self.viewer.kind)
            for line in self.lines if message != self.message else ():
                line.offer(message)
            self._page, self.message = page, message
        return page


class Hub:
    def __init__(self, table: Table) -> None:
        self._loop, self._due = asyncio.get_running_loop(), asyncio.Event()
        self.table = Mirror(table, self.catch_up)
        self._seats: dict[str, Audience] = {}
        self._onlookers: dict[str, Audience] = {}
        self._watch = ""
        self._began, self._last_seen = time.monotonic(), dict[str, float]()
        self.catch_up()

    def wake(self) -> None:
        """From any thread."""
        if not self._due.is_set():
            with suppress(RuntimeError):  # phones have just been turned off
                self._loop.call_soon_threadsafe(self._due.set)

    @property
    def phones(self) -> Phones:
        self.catch_up()
        return self.table.view.phones

    @property
    def onlookers(self) -> int:
        return sum(len(each.lines) for each in self._onlookers.values())

    async def call(self, job: Callable[[Controller], Any]) -> Any:
        """On the table's thread."""
        return await asyncio.shield(asyncio.wrap_future(self.table.send(commands.Call(job))))

    async def report(self, **state: Any) -> None:
        await self.call(lambda table: table.reception.report(**state))

    def seat(self, id: str) -> Audience | None:
        guest = self.phones.guests.phones.get(id)
        if guest and id not in self._seats:
            viewer = viewer_of(self.table, "seat", guest.guilds, guest.language, wake=self.wake, guest=id)
            self._seats[id] = Audience(viewer)
        if guest:
            self._last_seen[id] = time.monotonic()
        return self._seats.get(id)

    def onlooker(self, language: str) -> Audience:
        if language not in self._onlookers:
            viewer = viewer_of(self.table, "onlooker", language=language, wake=self.wake)
            self._onlookers[language] = Audience(viewer)
        return self._onlookers[language]

    def holds(self, audience: Audience) -> bool:
        self.catch_up()
        return audience in self._audiences()

    def open(self, audience: Audience, line: Line) -> None:
        audience.refresh()
        if audience.viewer.kind == "seat" and len(audience.lines) >= limits.TABS:
            audience.lines.pop(0).hang_up()
        audience.lines.append(line)
        line.offer(audience.message)
        self.wake()

    def tap(self, audience: Audience, line: Line, tap: Tap) -> None:
        viewer = audience.viewer
        if tap.id and viewer.kind == "seat" and self.holds(audience):
            try:
                moment = tap.moment
                if tap.typed and viewer.act(tap.typed[0], moment, tap.typed[1]):
                    moment = viewer.update().moment
                viewer.act(tap.id, moment, tap.value)
            except Exception as error:
                viewer.fail(error)
        elif not tap.id:
            self.catch_up()
            self._show(audience)
            line.pong()

    def catch_up(self) -> None:
        """Whoever has lost a seat or a link is out before the next page is built."""
        if not self.table.catch_up():
            return
        guests = self.table.view.phones.guests
        for id, audience in list(self._seats.items()):
            if id not in guests.phones:
                self._dismiss(self._seats.pop(id))
                self._last_seen.pop(id, None)
            elif audience.viewer.guilds != frozenset(guests.phones[id].guilds):
                audience.viewer.sit(guests.phones[id].guilds)
        while guests.watch != self._watch and self._onlookers:
            self._dismiss(self._onlookers.popitem()[1])
        self._watch = guests.watch
        self._due.set()

    def away(self) -> frozenset[str]:
        now = time.monotonic()
        self._last_seen |= {id: now for id, audience in self._seats.items() if audience.lines}
        seated = self.phones.seated.items()
        gone = (
            guild for guild, id in seated if now - self._last_seen.get(id, self._began) > limits.AWAY_SECONDS
        )
        return frozenset(gone)

    async def run(self, ended: Callable[[], bool]) -> None:
        while not ended():
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK if any(each.lines for each in self._audiences()) else None):
                    await self._due.wait()
            self._due.clear()  # first, or news that comes in between would wake nobody
            self.catch_up()
            for audience in self._audiences():
                if audience.lines:
                    self._show(audience)

    def close(self) -> None:
        for audience in self._audiences():
            self._dismiss(audience)

    def _show(self, audience: Audience) -> None:
        try:
            audience.refresh()
            audience.viewer.tick()
        except Exception:  # the others must go on
            log.exception("a phone's page cannot be shown")

    def _audiences(self) -> list[Audience]:
        return [*self._seats.values(), *self._onlookers.values()]

    def _dismiss(self, audience: Audience) -> None:
        while audience.lines:
            audience.lines.pop().hang_up()
