"""The demo's window: the real screen, and beside it what the cameras see and what the LEDs show."""

import time
from typing import TYPE_CHECKING

import cv2
import numpy as np

from table.controller.thread import TableThread
from ui.i18n import _
from ui.virtual.evening import TICK, Evening
from ui.widgets import Button, Column, Photo, Row, Stack, Text, paint, theme
from ui.widgets.buttons import Action
from vision.pictures import Picture

if TYPE_CHECKING:
    from ui.app import App

SIDE = 0.27  # of the window's width
RIM = 14  # pixels round the board's picture, for the strip
PACE = 0.6  # of the virtual players' own speed, so that people can follow


class Demo:
    def __init__(self, evening: Evening) -> None:
        self.evening, self.paused = evening, False
        self.table = TableThread(evening.table, self._step, evening.close)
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


class DemoFrame(Stack):
    def __init__(self, app: "App", demo: Demo, leave: Action) -> None:
        self.demo, self.stage = demo, app.stage
        self.board, self.tray, self.count = (
            Photo(weight=1.25),
            Photo(),
            Text("", "small", align="center", height=36),
        )
        self._shown: object = None
        self.side = Column(
            Text(_("Virtual table"), "heading", theme.GOLD, "center", height=24),
            self.board,
            self.tray,
            self.count,
            Row(
                Button(icon="pause", on_tap=self._pause),
                Button(_("Leave"), leave, "home", name="leave-demo"),
                height=theme.TOUCH,
            ),
            pad=6,
        )
        super().__init__(self.stage, self.side)
        self.size_hint = None, None

    def _pause(self) -> None:
        self.demo.paused = not self.demo.paused

    def draw(self) -> None:
        paint.block(self.box, theme.NIGHT)

    def arrange(self) -> None:
        width = self.width * (1 - SIDE)
        height = min(self.height, width * theme.HEIGHT / theme.WIDTH)
        self.stage.place(self.x, self.y + (self.height - height) / 2, width, height)
        self.side.place(self.x + width, self.y, self.width - width, self.height)

    def tick(self) -> None:
        pictures, tally = self.demo.pictures, self.demo.evening.tally
        if pictures and pictures is not self._shown:
            self._shown = pictures
            self.board.show(pictures[0])
            self.tray.show(pictures[1])
            self.count.say(_("Turns: {turns} · Touches: {taps}").format(turns=tally.turns, taps=tally.taps))
