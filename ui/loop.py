"""Runs the app in Kivy's window until the table stops."""

import signal
from collections.abc import Callable
from typing import Any

from kivy.base import ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock

from ui.app import App, Table
from ui.kit import Part
from ui.kit.keyboard import Keyboard

TICK = 0.1
BACKSPACE, ENTER, ESCAPE = 8, 13, 27


class Loop(ExceptionHandler):
    def __init__(self, window: Any, table: Table, frame: Callable[[App], Part] | None = None) -> None:
        """`frame` puts the app's stage among other widgets, as the demo does."""
        self.window = window
        self._wake = Clock.create_trigger(lambda _seconds: self.update(), -1)
        self.app = App(table, wake=self._wake)
        self.root = frame(self.app) if frame else self.app.stage
        self.watchdog = table.watchdog
        window.add_widget(self.root)
        window.bind(size=self._resized, on_textinput=self._typed, on_key_down=self._pressed)
        self._resized()
        self.update()

    def run(self) -> None:
        ExceptionManager.add_handler(self)
        signal.signal(signal.SIGTERM, lambda *_signal: stopTouchApp())
        Clock.schedule_interval(self._tick, TICK)
        Clock.schedule_once(self._ready)
        try:
            runTouchApp()
        finally:
            ExceptionManager.remove_handler(self)
            self.watchdog.stopping()

    def update(self) -> None:
        self.app.update()
        width, height = self.window.system_size
        rotation = self.app.settings.screen.rotation
        if height > width and rotation in (0, 180):
            rotation += 90  # a portrait panel lies on its side
        if rotation != self.window.rotation:
            self.window.rotation = rotation
            self._resized()
        if self.app.view.stopped:
            stopTouchApp()

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        self.app.fail(exception)
        return ExceptionManager.PASS

    def _ready(self, _seconds: float) -> None:
        self.window.canvas.ask_update()  # or a still first screen stays black on the console
        self.watchdog.ready()

    def _tick(self, _seconds: float) -> None:
        self.watchdog.beat("screen")
        self.app.tick()

    def _resized(self, *_event: Any) -> None:
        self.root.place(0, 0, *self.window.size)

    def _typed(self, _window: Any, text: str) -> None:
        if isinstance(self.app.top, Keyboard):
            self.app.top.type(text)

    def _pressed(self, _window: Any, key: int, *_event: Any) -> None:
        top = self.app.top
        if key == ESCAPE:
            self.app.back()
        elif isinstance(top, Keyboard) and key == BACKSPACE:
            top.erase()
        elif isinstance(top, Keyboard) and key == ENTER:
            top.finish()
