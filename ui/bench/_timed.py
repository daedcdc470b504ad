"""A thumb on the real app that times each tap, in processor time: the screen's and the table's."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, cast

from table.controller.commands import Command
from table.controller.thread import TableThread
from ui.touch.app import App
from ui.virtual.thumb import Thumb

DRAWN = 5  # one tap in so many is drawn too, untimed: a software driver takes long over that


class Timed(Thumb):
    def __init__(self, app: App, table: TableThread, draw: Callable[[], object]) -> None:
        super().__init__(app.viewer)
        self.waits: list[float] = []
        self.tables: list[float] = []
        self._app, self._draw, self._sent = app, draw, list[Future[Any]]()
        (thread,) = (each.ident for each in threading.enumerate() if each.name == "table" and each.ident)
        self._clock = time.pthread_getcpuclockid(thread)
        self._send = table.send
        cast(Any, table).send = self._watched

    def _watched(self, command: Command) -> "Future[Any]":
        self._sent.append(self._send(command))
        return self._sent[-1]

    def tap(self, id: str, value: object = None) -> None:
        self._app.update()
        self.touches += 1
        moment, screen, table = self.page.moment, time.thread_time(), time.clock_gettime(self._clock)
        assert self.viewer.act(id, moment, value), id
        while True:
            wait(self._sent)
            self._sent.clear()
            self._app.update()
            if not self._sent:
                break
        self.tables.append(1000 * (time.clock_gettime(self._clock) - table))
        self.waits.append(1000 * (time.thread_time() - screen) + self.tables[-1])
        self._app.tick()
        if self.touches % DRAWN == 0:
            self._draw()
