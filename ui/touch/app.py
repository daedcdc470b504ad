"""The touchscreen's viewer on its stage: which touches count, and how bright the screen is."""

import time
from collections.abc import Callable
from math import dist, inf

from hardware.machine import set_backlight
from hardware.memory import give_back
from ui.pages.build import Do
from ui.pages.parts import TOUCH, Field, Page
from ui.pages.routes import viewer_of
from ui.pages.viewer import Table
from ui.touch import units
from ui.touch.stage import Stage
from ui.touch.units import Box, px

DOUBLE_TAP = 0.4  # seconds for which a new question or screen takes no touch: nobody has read it yet
BOUNCE = 0.22  # a second touch so soon on the same spot is the first one again, even on a key
TIDY = 10.0  # seconds between returns of freed memory
DIMMED = 0.15


class App:
    def __init__(
        self, table: Table, clock: Callable[[], float] = time.monotonic, wake: Do = lambda: None
    ) -> None:
        """`wake` is called, on any thread, whenever `update` has work to do."""
        self.clock = clock
        self.viewer = viewer_of(table, clock=clock, wake=wake)
        self.stage = Stage(self, self.viewer.pictures.__getitem__, clock)
        self.page: Page | None = None
        self.dimmed = False
        self._active_at, self._deaf_until = clock(), 0.0
        self._tidy_at = clock() + TIDY
        self._touched = -inf, (0.0, 0.0)
        self._moment = 0  # of the page that the finger came down on
        self._dim(False)

        def woken(_view: object) -> None:
            wake()

        table.on_view = woken

    def place(self, box: Box) -> None:
        units.fit_to(*box[2:])
        self.stage.place(box)

    def update(self) -> None:
        """Shows whatever has changed. Call it before each frame that `wake` asked for."""
        before = self.viewer.view
        page, view = self.viewer.update(), self.viewer.view
        if view.settings is not before.settings:
            self._dim(False)
        if view.activity != before.activity or view.game is not before.game:
            self._stir()
        if page is not self.page:
            if self.page and (page.fresh, page.facing) != (self.page.fresh, self.page.facing):
                self._hold()
            self.page = page
            self.stage.show(page.body, page.dialog, page.toast, page.facing)

    def tick(self) -> None:
        """Call it a few times a second."""
        minutes = self.viewer.settings.screen.dim_after_minutes
        if minutes and not self.dimmed and self.clock() - self._active_at >= minutes * 60:
            self._dim(True)
        if self.clock() >= self._tidy_at:
            self._tidy_at = self.clock() + TIDY
            give_back()
        self.viewer.tick()

    def begins(self, x: float, y: float) -> bool:
        now, (then, there) = self.clock(), self._touched
        if self.dimmed:
            self._hold()
        self._stir()
        if now < self._deaf_until or (now < then + BOUNCE and dist(there, (x, y)) < px(TOUCH) / 2):
            return False
        self._touched, self._moment = (now, (x, y)), self.page.moment if self.page else 0
        return True

    def takes(self, action: str, value: object) -> None:
        self.viewer.act(action, self._moment, value)

    def dismisses(self) -> None:
        self.viewer.act("close", self._moment)

    def write(self, change: Callable[[str], str] | None) -> None:
        """From a real keyboard: changes the text that is being typed, if any. None finishes it."""
        page = self.viewer.update()
        if field := next((part for part in page.walk() if isinstance(part, Field)), None):
            self.viewer.act(field.action if change else "done", page.moment, change and change(field.text))

    def _hold(self) -> None:
        self._deaf_until = self.clock() + DOUBLE_TAP
        self.stage.let_go()

    def _stir(self) -> None:
        self._active_at = self.clock()
        if self.dimmed:
            self._dim(False)

    def _dim(self, dimmed: bool) -> None:
        self.dimmed = dimmed
        level = self.viewer.settings.screen.brightness / 100 * (DIMMED if dimmed else 1)
        self.stage.darken(0 if set_backlight(level) else 0.85 * (1 - level))
