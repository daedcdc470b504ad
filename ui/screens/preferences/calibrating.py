"""Finding the grid in the board camera's picture: by touching its corners, or by printed markers."""

from functools import partial
from typing import TYPE_CHECKING

import cv2
import numpy as np

from table.content.drawing import position
from table.controller.commands import ReloadSettings
from table.controller.rig import CALIBRATION
from table.files import write_atomically
from table.rules.campaign import start
from ui.i18n import N_, _
from ui.play.board import BoardMap
from ui.screens.preferences.watching import Watching
from ui.widgets import Button, Column, Part, Photo, Row, Text, theme
from vision.board import markers
from vision.board.calibration import Calibration, CalibrationError, Point, Space, size_of, suggested_points
from vision.pictures import Picture

if TYPE_CHECKING:
    from ui.app import App

POINTS = markers.COUNT
LOUPE, ZOOM = 1 / 10, 4  # the share of the picture's width that is magnified, and its pixels' enlargement
TROUBLES = {
    "too-few": N_("Four markers must be in view. Lay each on the point with its number."),
    "in-line": N_("These points lie in a line. Add another."),
    "crossed": N_("The points are in the wrong order. Start again."),
    "uneven": N_("The points do not fit one grid. Take the last one back."),
}


class Calibrate(Watching):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "board")
        self._use_map((app.game and app.referee.scene.scenario) or next(iter(app.words.content.scenarios)))

    def _use_map(self, scenario: str) -> None:
        self.map = start.laid_out(self.app.words.content, scenario)
        plan = self.map.board.plan
        self.spaces = {position(space) for space in (*plan.spaces, *plan.blocked)}
        self.points = suggested_points(self.spaces, POINTS)
        self.taps: dict[Space, Point] = {}
        self.near: Point | None = None  # the rough tap that the magnifier shows
        self._fit()

    def _fit(self) -> None:
        self.calibration: Calibration | None = None
        self.trouble, self.frozen = "", bool(self.taps)
        if len(self.taps) >= 4 and self.picture is not None:
            try:
                self.calibration = Calibration.from_points(self.taps, size_of(self.picture))
            except CalibrationError as error:
                self.trouble = error.cause
        self.refresh()

    def build(self) -> Part:
        app, number = self.app, len(self.taps) + 1
        pins = {
            point: (str(n), theme.GOOD if n < number else theme.GOLD if n == number else theme.MUTED)
            for n, point in enumerate(self.points, 1)
        }
        scenarios = {key: app.words.name(key) for key in app.words.content.scenarios}
        side = Column(
            BoardMap(self.map, layers=(), pins=pins, height=236),
            Text(self._hint(number), "label", top=True),
            width=250,
        )
        return self.page(
            _("Calibrate the board"),
            Row(
                self._loupe(self.picture, self.near)
                if self.near and self.picture is not None
                else self.photo(self._roughly),
                side,
                gap=10,
            ),
            Button(icon="undo", on_tap=self._take_back, enabled=bool(self.taps or self.near)),
            Button(
                _("Other map"),
                partial(app.choose, _("Which map is on the table?"), scenarios, self._use_map),
                "map",
                name="map",
            ),
            Button(
                _("Find markers"),
                self._find_markers,
                "search",
                enabled=self.picture is not None,
                name="markers",
            ),
            Button(
                _("Save"), self._save, "check", "primary", enabled=self.calibration is not None, name="save"
            ),
        )

    def _hint(self, number: int) -> str:
        if self.picture is None:
            return _("The board camera gives no picture.")
        if self.near:
            return _("Now touch that corner exactly.")
        if self.trouble:
            return _(TROUBLES[self.trouble])
        if self.calibration:
            return _("If the grid fits, save. If it bulges, touch more points.")
        return _("Touch corner {n} in the picture.").format(n=number)

    def marked(self, picture: Picture) -> Picture:
        assert self.picture is not None
        zoom = picture.shape[1] / self.picture.shape[1]
        picture = self.calibration.overlay(picture, self.spaces) if self.calibration else picture
        for x, y in self.taps.values():
            cv2.circle(picture, (round(x * zoom), round(y * zoom)), 9, (105, 208, 127), 3, cv2.LINE_AA)
        return picture

    def _loupe(self, picture: Picture, near: Point) -> Part:
        side = round(picture.shape[1] * LOUPE)
        part = cv2.resize(
            cv2.getRectSubPix(picture, (side, side), near),
            None,
            fx=ZOOM,
            fy=ZOOM,
            interpolation=cv2.INTER_CUBIC,
        )

        def exactly(x: float, y: float) -> None:
            self.taps[self.points[len(self.taps)]] = (
                near[0] + x / ZOOM - side / 2,
                near[1] + y / ZOOM - side / 2,
            )
            self.near = None
            self._fit()
            self.app.hold_taps()

        return Photo(np.asarray(part, np.uint8), on_tap=exactly, name="loupe")

    def _roughly(self, x: float, y: float) -> None:
        if self.picture is not None and len(self.taps) < len(self.points):
            width, height = size_of(self.picture)
            self.change(near=(x * width, y * height), frozen=True)()
            self.app.hold_taps()

    def _take_back(self) -> None:
        if not self.near:
            self.taps.popitem()
        self.near = None
        self._fit()

    def _find_markers(self) -> None:
        picture, points = self.picture, self.points

        def find(_table: object) -> dict[str, object]:
            assert picture is not None
            try:
                return {"calibration": markers.from_markers(picture, points), "trouble": ""}
            except CalibrationError as error:
                return {"calibration": None, "trouble": error.cause}

        self.taps, self.near, self.frozen = {}, None, False
        self.app.call(find, vars(self).update)

    def _save(self) -> None:
        assert self.calibration
        app, text = self.app, self.calibration.to_json()
        app.call(
            lambda table: write_atomically(table.data / CALIBRATION, text),
            lambda _done: app.send(ReloadSettings()),
        )
        app.back()
