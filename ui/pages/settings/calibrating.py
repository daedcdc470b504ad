"""Finding the grid in the board camera's picture: by itself, by its corners or by printed markers."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from table.content.drawing import space_at
from table.controller.commands import ReloadSettings
from table.controller.rig import CALIBRATION
from table.files import write_atomically
from table.layout import layout_of
from table.lights import pose
from table.rules.campaign import start
from ui.i18n import N_, _
from ui.pages.board import board_map
from ui.pages.build import (
    Button,
    Column,
    Row,
)
from ui.pages.parts import (
    Mark,
    Part,
    Text,
)
from ui.pages.settings.watching import Watching
from ui.pages.viewer import Viewer
from ui.text import locating
from vision.board import markers
from vision.board.calibration import Calibration, CalibrationError, Point, Space, size_of, suggested_points
from vision.locate import Location, Verdict, check, locate, overlay, telling_space, way_shown
from vision.pictures import Picture

POINTS = markers.COUNT
LOUPE, ZOOM = 1 / 10, 4  # the share of the picture's width that is magnified, and its pixels' enlargement
TROUBLES = {
    "too-few": N_("Four markers must be in view. Lay each on the point with its number."),
    "in-line": N_("These points lie in a line. Add another."),
    "crossed": N_("The points are in the wrong order. Start again."),
    "uneven": N_("The points do not fit one grid. Take the last one back."),
}


class Calibrate(Watching):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer, "board")
        self._looking: object = None  # names the look whose answer is awaited
        self.lit = False  # the LEDs' top side is on, to be touched in the picture
        self._use_map(
            (viewer.game and viewer.referee.scene.scenario) or next(iter(viewer.words.content.scenarios))
        )

    def _use_map(self, scenario: str) -> None:
        self.map = start.laid_out(self.viewer.words.content, scenario)
        self.layout = layout_of(self.map.scenario)
        self.points = suggested_points(self.layout.spaces, POINTS)
        self._find()

    def first_picture(self) -> None:
        self._find()

    def leave(self) -> None:
        self._light(False)
        super().leave()

    def build(self) -> Part:
        viewer, fault = self.viewer, self.verdict and self.verdict.fault
        scenarios = {key: viewer.words.name(key) for key in viewer.words.content.scenarios}
        usable = self.calibration is not None and not self._looking and not self._ways
        mendable = bool(fault and fault != "unconfirmed")
        sound = not (fault or self.lit) and bool(
            self.verdict and self.verdict.found.doubt in (None, "mirrored")
        )
        lights = Button(
            _("Lights"), partial(self._light, not self.lit), "light", enabled=usable, name="lights"
        )
        return self.page(
            _("Calibrate the board"),
            Row(
                self._loupe(self.picture, self.near)
                if self.near and self.picture is not None
                else self.photo(self._touched),
                Column(self._map(), Text(self._hint(), "label", top=True), width=250),
                gap=10,
            ),
            Button(icon="undo", on_tap=self._take_back, enabled=bool(self.taps or self.near)),
            Button(
                _("Other map"),
                partial(viewer.choose, _("Which map is on the table?"), scenarios, self._use_map),
                "map",
                name="map",
            ),
            Button(_("Put it right"), self._mend, "reroll", "primary", name="mend")
            if mendable
            else Button(_("Find it"), self._find, "search", enabled=self.picture is not None, name="find"),
            *([lights] if viewer.settings.lights.port else []),
            Button(
                _("Save"), self._save, "check", "primary" if sound else "plain", enabled=usable, name="save"
            ),
        )

    @property
    def _ways(self) -> tuple[Calibration, ...]:
        """Those that a touch must choose among."""
        return self.verdict.found.ways if self.verdict and not self.verdict.fault else ()

    def _map(self) -> Part:
        number = len(self.taps) + 1
        pins = {
            point: Mark("good" if n < number else "gold" if n == number else "muted", str(n))
            for n, point in enumerate(self.points, 1)
        }
        marks = (
            {space_at(*telling_space(self._ways, self.layout)): Mark("aim", icon="target")}
            if self._ways
            else {}
        )
        return board_map(
            self.viewer,
            self.map,
            layers=("tiles",),
            marks=marks,
            pins=() if marks else tuple(pins.items()),
            height=226,
        )

    def _hint(self) -> str:
        if self.picture is None:
            return _("The board camera gives no picture.")
        if self.lit:
            return _("Centre the board between the lights. In the picture, touch the side that is lit.")
        if self.near:
            return _("Now touch that corner exactly.")
        if self._looking:
            return _("Looking at the board…")
        if self.trouble:
            return _(TROUBLES[self.trouble])
        if self._ways:
            return _("Which way round does it lie? Touch the red space in the picture.")
        if self.verdict is None:
            return _("Touch corner {n} in the picture.").format(n=len(self.taps) + 1)
        if self.verdict.fault:
            return locating.fault(self.verdict.fault)
        told = locating.location(self.verdict.found, self.layout)
        return told if self.calibration else told + " " + _("Touch corner {n} in the picture.").format(n=1)

    def marked(self, picture: Picture) -> Picture:
        assert self.picture is not None
        zoom = picture.shape[1] / self.picture.shape[1]
        if self.calibration and self._ways:  # tile numbers would lead the finger to our own guess
            picture = self.calibration.overlay(picture, self.layout.spaces)
        elif self.calibration:
            odd = self.verdict.found.odd_tiles if self.verdict else ()
            picture = overlay(picture, self.calibration, self.layout, odd)
        for x, y in self.taps.values():
            cv2.circle(picture, (round(x * zoom), round(y * zoom)), 9, (105, 208, 127), 3, cv2.LINE_AA)
        return picture

    def _find(self) -> None:
        """By printed markers if any lie there, and else by the tiles alone."""
        self.taps: dict[Space, Point] = {}
        self.near: Point | None = None  # the rough tap that the magnifier shows
        points, layout = self.points, self.layout

        def find(picture: Picture) -> tuple[Calibration | None, Verdict]:
            if not markers.find_markers(picture).keys() & range(1, POINTS + 1):
                found = locate(picture, layout)
                return found.calibration, Verdict(None, found)
            marked = markers.from_markers(picture, points)
            return marked, check(marked, picture, layout)

        self._look(find)

    def _fit(self) -> None:
        taps, layout = dict(self.taps), self.layout

        def fit(picture: Picture) -> tuple[Calibration | None, Verdict]:
            touched = Calibration.from_points(taps, size_of(picture), mirror=True)
            return touched, check(touched, picture, layout)

        self._look(fit if len(taps) >= 4 else None)

    def _look(self, job: Callable[[Picture], tuple[Calibration | None, Verdict]] | None) -> None:
        """Forgets the grid, and has `job` make another away from the screen's thread."""
        self.calibration: Calibration | None = None
        self.verdict: Verdict | None = None
        self.trouble, self.frozen, picture = "", bool(self.taps), self.picture
        self._light(False)
        self._looking = None if picture is None else job

        def look(_table: object) -> dict[str, object]:
            assert job and picture is not None
            try:
                calibration, verdict = job(picture)
            except CalibrationError as error:
                return {"trouble": error.cause}
            return {
                "calibration": calibration if verdict.fault else verdict.found.calibration,
                "verdict": verdict,
            }

        def take(seen: dict[str, object]) -> None:
            if self._looking is job:
                vars(self).update(seen, _looking=None)

        if self._looking:
            self.viewer.call(look, take)

    def _mend(self) -> None:
        assert self.verdict
        found, self.taps, self.near = self.verdict.found, {}, None
        self.change(calibration=found.calibration, verdict=Verdict(None, found), frozen=False)()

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
            self.viewer.hold_taps()

        return self.viewer.pictures.photo(np.asarray(part, np.uint8), on_tap=exactly, name="loupe")

    def _touched(self, x: float, y: float) -> None:
        if self.picture is None:
            return
        pixel = x * self.picture.shape[1], y * self.picture.shape[0]
        if self.lit and self.calibration:
            home = pose.home_from(self.calibration, self.layout.grid, pixel)
            self.viewer.call(lambda table: pose.keep_home(table.data, home))
            self._light(False)
        elif self._ways:
            if way := way_shown(self._ways, telling_space(self._ways, self.layout), pixel):
                self.change(calibration=way, verdict=Verdict(None, Location(way)))()
        elif len(self.taps) < len(self.points):
            self._look(None)
            self.change(near=pixel, frozen=True)()
            self.viewer.hold_taps()

    def _take_back(self) -> None:
        if not self.near:
            self.taps.popitem()
        self.near = None
        self._fit()

    def _light(self, on: bool) -> None:
        if on != self.lit:
            self.viewer.call(lambda table: table.devices.lights.light_top(on))
            self.change(lit=on)()

    def _save(self) -> None:
        assert self.calibration
        viewer, text = self.viewer, self.calibration.to_json()
        viewer.call(
            lambda table: write_atomically(table.data / CALIBRATION, text),
            lambda _done: viewer.send(ReloadSettings()),
        )
        viewer.back()
