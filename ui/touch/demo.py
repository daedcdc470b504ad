"""The demo's window: the real screen, and beside it what the cameras see and what the LEDs show."""

import time
from contextlib import ExitStack

import cv2
import numpy as np

from table.controller.thread import TableThread
from table.files import default_data
from ui.art import theme
from ui.i18n import _
from ui.pages.build import Button, Column, Do, Row
from ui.pages.parts import ANYONE, TOUCH, Text
from ui.pages.pictures import Pictures
from ui.pages.sealing import Seal
from ui.touch.stage import Stage
from ui.touch.units import Box
from ui.virtual.evening import TICK, Evening
from ui.voice.voice import Voice
from vision.pictures import Picture

SIDE = 0.27  # of the window's width
RIM = 14  # pixels round the board's picture, for the strip
PACE = 0.6  # of the virtual players' own speed, so that people can follow


class Demo:
    def __init__(self, evening: Evening) -> None:
        self.evening, self.paused = evening, False
        self._open = ExitStack()
        self._open.callback(evening.close)
        # It reports to nobody: the same seed must give the same game, with or without a speaker.
        self._open.enter_context(Voice(evening.table, lambda _report: None, data=default_data()).running())
        self.table = TableThread(evening.table, self._step, self._open.close)
        self.pictures: tuple[Picture, Picture] | None = None
        self._due = 0.0

    def _step(self) -> float:
        """On the table's thread."""
        if not self.paused and time.monotonic() >= self._due:
            self._due = time.monotonic() + TICK / PACE
            self.evening.tick()
            top = self.evening.top
            self.pictures = with_strip(top.board_picture(), self.evening.wled.colours), top.tray_picture()
        return TICK / 2


def with_strip(board: Picture, colours: list[tuple[int, int, int]]) -> Picture:
    """The strip runs clockwise from the top left corner, a quarter to each side."""
    picture = cv2.copyMakeBorder(cv2.resize(board, (480, 400)), RIM, RIM, RIM, RIM, cv2.BORDER_CONSTANT)
    height, width = picture.shape[:2]
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * (width - RIM, height - RIM) + RIM / 2
    for number, colour in enumerate(colours):
        side, along = divmod(4 * (number + 0.5) / len(colours), 1)
        x, y = corners[int(side)] * (1 - along) + corners[int(side) + 1] * along
        seen = [255 * min(1, 2 * level / 255) ** 0.45 for level in colour[::-1]]  # as the eye takes it
        cv2.circle(picture, (round(x), round(y)), 5, seen, -1, cv2.LINE_AA)
    return np.asarray(picture, np.uint8)


class Side:
    """What the cameras see, on a stage of its own."""

    def __init__(self, demo: Demo, leave: Do) -> None:
        self.demo, self._leave = demo, leave
        self._pictures, self._seal = Pictures(), Seal()
        self.stage = Stage(self, self._pictures.__getitem__, time.monotonic)
        self._shown: object = None
        self.tick()

    @staticmethod
    def split(width: float, height: float) -> tuple[Box, Box]:
        """The window: the table's screen, and the side."""
        wide = round(width * (1 - SIDE))
        tall = round(min(height, wide * theme.HEIGHT / theme.WIDTH))
        return (0, (height - tall) // 2, wide, tall), (wide, 0, width - wide, height)

    def tick(self) -> None:
        demo, photo = self.demo, self._pictures.photo
        (board, tray), tally = demo.pictures or (None, None), demo.evening.tally
        if (shown := (id(board), demo.paused)) == self._shown:
            return
        self._shown, self._seal = shown, Seal()
        count = _("Turns: {turns} · Touches: {taps}").format(turns=tally.turns, taps=tally.taps)
        side = Column(
            Text(_("Virtual table"), "heading", "gold", "center", height=24),
            photo(board, weight=1.25),
            photo(tray),
            Text(count, "small", align="center", height=36),
            Row(
                Button(icon="play" if demo.paused else "pause", on_tap=self._pause, name="pause"),
                Button(_("Leave"), self._leave, "home", name="leave-demo"),
                height=TOUCH,
            ),
            pad=6,
        )
        self._pictures.sweep()
        self.stage.show(self._seal.part(side, ANYONE, lambda _who: True))

    def _pause(self) -> None:
        self.demo.paused = not self.demo.paused

    def begins(self, x: float, y: float) -> bool:
        return True

    def takes(self, action: str, value: object) -> None:
        self._seal.offers[action].do()

    def dismisses(self) -> None:
        """It has no dialogs."""
