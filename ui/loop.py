"""Runs the app in Kivy's window until the table stops."""

import signal
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kivy.base import ExceptionHandler, ExceptionManager, runTouchApp, stopTouchApp
from kivy.clock import Clock

from ui.app import App, Table
from ui.widgets import Part
from ui.widgets.keyboard import Keyboard

if TYPE_CHECKING:
    from ui.demo import DemoFrame
    from ui.virtual.evening import Evening

TICK = 0.1
LOOK_SECONDS = 3
BACKSPACE, ENTER, ESCAPE = 8, 13, 27


class Loop(ExceptionHandler):
    """With no table of its own it can only show a demo."""

    def __init__(self, window: Any, table: Table | None = None) -> None:
        self.window, self.table = window, table
        self._wake = Clock.create_trigger(lambda _seconds: self.update(), -1)
        self._demo: DemoFrame | None = None
        self._root: Part | None = None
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

    def run_demo(self, evening: "Evening") -> None:
        self._show_demo(evening)
        self.run()

    def update(self) -> None:
        self.app.update()
        width, height = self.window.system_size
        rotation: int = self.app.settings.screen.rotation
        if height > width and rotation in (0, 180):
            rotation += 90  # a portrait panel lies on its side
        if rotation != self.window.rotation:
            self.window.rotation = rotation
            self._resized()
        if self._demo and (self.app.view.stopped or self.app.game is None):
            self._leave_demo()
        elif self.app.view.stopped:
            stopTouchApp()

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, Exception):
            return ExceptionManager.RAISE
        self.app.fail(exception)
        return ExceptionManager.PASS

    def _show(self, app: App, root: Part) -> None:
        if self._root:
            self.window.remove_widget(self._root)
        self.app, self._root = app, root
        self.window.add_widget(root)
        self._resized()
        self.update()

    def _show_table(self, table: Table) -> None:
        app = App(table, wake=self._wake)
        app.on_demo = self._start_demo
        self._show(app, app.stage)

    def _start_demo(self) -> None:
        from ui.virtual.evening import Evening
        from ui.virtual.games import demo_game

        self._show_demo(Evening(demo_game(), int(time.time()), self.app.settings))

    def _show_demo(self, evening: "Evening") -> None:
        from ui.demo import Demo, DemoFrame

        demo = Demo(evening)
        app = App(demo.table, wake=self._wake)
        self._demo = DemoFrame(app, demo, self._leave_demo)
        demo.table.start()
        self._show(app, self._demo)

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
        if self._root:
            self._root.place(0, 0, *self.window.size)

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
