"""Runs the app in Kivy's window until the table stops."""

import signal
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from kivy.base import ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock

from ui.pages.viewer import Table
from ui.touch.app import App

if TYPE_CHECKING:
    from ui.touch.demo import Side
    from ui.virtual.evening import Evening

TICK = 0.1
LOOK_SECONDS = 3
BACKSPACE, ENTER, ESCAPE = 8, 13, 27


class Loop(ExceptionHandler):
    """With no table of its own it can only show a demo."""

    def __init__(self, window: Any, table: Table | None = None) -> None:
        self.window, self.table = window, table
        self._wake = Clock.create_trigger(lambda _seconds: self.update(), -1)
        self._demo: Side | None = None
        window.bind(size=self._resized, on_textinput=self._typed, on_key_down=self._pressed)
        if table:
            self._show_table(table)

    def run(self) -> None:
        ExceptionManager.add_handler(self)
        signal.signal(signal.SIGTERM, lambda *_signal: stopTouchApp())
        Clock.schedule_interval(self._tick, TICK)
        Clock.schedule_once(self._ready)
        try:
            runTouchApp()
        finally:
            ExceptionManager.remove_handler(self)
            if self._demo:
                self._demo.demo.table.stop()
            if self.table:
                self.table.watchdog.stopping()

    def stop_when(self, happened: Callable[[], bool]) -> None:
        Clock.schedule_interval(lambda _seconds: stopTouchApp() if happened() else None, LOOK_SECONDS)

    def run_demo(
        self, evening: "Evening", beside: Callable[[Any], AbstractContextManager[Any]] = nullcontext
    ) -> None:
        """`beside` is given the demo's table, and lasts as long as it is shown."""
        self._show_demo(evening)
        assert self._demo
        with beside(self._demo.demo.table):
            self.run()

    def update(self) -> None:
        self.app.update()
        width, height = self.window.system_size
        rotation: int = self.app.viewer.settings.screen.rotation
        if height > width and rotation in (0, 180):
            rotation += 90  # a portrait panel lies on its side
        if rotation != self.window.rotation:
            self.window.rotation = rotation
            self._resized()
        if self._demo and (self.app.viewer.view.stopped or self.app.viewer.game is None):
            self._leave_demo()
        elif self.app.viewer.view.stopped:
            stopTouchApp()

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        self.app.viewer.fail(exception)
        return ExceptionManager.PASS

    def _show(self, app: App) -> None:
        for stage in list(self.window.children):
            self.window.remove_widget(stage)
        self.app = app
        self.window.add_widget(app.stage)
        if self._demo:
            self.window.add_widget(self._demo.stage)
        self._resized()
        self.update()

    def _show_table(self, table: Table) -> None:
        app = App(table, wake=self._wake)
        app.viewer.on_demo = self._start_demo
        self._show(app)

    def _start_demo(self) -> None:
        from ui.virtual.evening import Evening
        from ui.virtual.games import demo_game

        self._show_demo(Evening(demo_game(), int(time.time()), self.app.viewer.settings))

    def _show_demo(self, evening: "Evening") -> None:
        from ui.touch.demo import Demo, Side

        demo = Demo(evening)
        app = App(demo.table, wake=self._wake)
        self._demo = Side(demo, self._leave_demo)
        demo.table.start()
        self._show(app)

    def _leave_demo(self) -> None:
        if self._demo and self.table:
            self._demo.demo.table.stop()
            self._demo = None
            self._show_table(self.table)
        else:
            stopTouchApp()

    def _ready(self, _seconds: float) -> None:
        self.window.canvas.ask_update()  # or a still first screen stays black on the console
        if self.table:
            self.table.watchdog.ready()

    def _tick(self, _seconds: float) -> None:
        if self.table:
            self.table.watchdog.beat("screen")
        if self._demo:
            self._demo.tick()
        self.app.tick()

    def _resized(self, *_event: Any) -> None:
        if self._demo:
            screen, side = self._demo.split(*self.window.size)
            self.app.place(screen)
            self._demo.stage.place(side)
        elif self.window.children:
            self.app.place((0, 0, self.window.width, self.window.height))

    def _typed(self, _window: Any, letters: str) -> None:
        self.app.write(lambda text: text + letters)

    def _pressed(self, _window: Any, key: int, *_event: Any) -> None:
        if key == ESCAPE:
            self.app.viewer.back()
        elif key in (BACKSPACE, ENTER):
            self.app.write((lambda text: text[:-1]) if key == BACKSPACE else None)
