"""Choosing a camera, aiming it, and marking the dice tray in its picture."""

from functools import partial
from typing import Literal

import cv2

from hardware.device import State
from table.devices import find_cameras
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Row,
)
from ui.pages.parts import (
    Part,
    Text,
)
from ui.pages.settings.watching import Watching
from ui.pages.viewer import Viewer
from ui.text import devices as device_words
from vision.pictures import Picture

SMALLEST_TRAY = 0.05  # of the picture's side


def tray_camera(viewer: Viewer) -> Literal["board", "tray"]:
    """With no camera of its own, the tray is in the board's picture."""
    return "board" if viewer.view.devices["tray"].state is State.OFF else "tray"


class CameraWizard(Watching):
    def __init__(self, viewer: Viewer, camera: Literal["board", "tray"]) -> None:
        self.camera = camera
        self.corner: tuple[float, float] | None = None
        self.seen_by = tray_camera(viewer) if camera == "tray" else camera
        super().__init__(viewer, self.seen_by)

    def tick(self) -> None:
        if self.camera == "tray" and self.seen_by != tray_camera(self.viewer):
            self.seen_by = tray_camera(self.viewer)
            self.borrow(self.seen_by)
        super().tick()

    def build(self) -> Part:
        viewer, status = self.viewer, self.viewer.view.devices[self.seen_by]
        hint = _("Aim it straight down, with the whole board and a margin in view.")
        if status.state is not State.OK:
            advice = device_words.advice(self.seen_by, status)
            hint = f"{device_words.status_line(self.seen_by, status)}. {advice}"
        elif self.corner:
            hint = _("Now touch the opposite corner.")
        elif self.camera == "tray":
            hint = _("To mark the tray, touch one of its corners in the picture.")
        unmark = Button(
            _("Unmark the tray"), partial(viewer.change_settings, {"cameras.tray_region": ()}), style="label"
        )
        side = Column(
            Text(hint, top=True),
            unmark if self.camera == "tray" and viewer.settings.cameras.tray_region else None,
            Button(
                _("Measure the light"),
                partial(viewer.call, lambda table: table.devices.measure_light()),
                style="label",
            ),
            Button(
                _("Choose the camera"),
                partial(viewer.call, lambda _table: find_cameras(), self._choose),
                look="primary",
                style="label",
                name="choose",
            ),
            width=220,
        )
        title = _("Dice tray") if self.camera == "tray" else device_words.device_name("board")
        return self.page(title, Row(self.photo(self._mark if self.camera == "tray" else None), side, gap=10))

    def marked(self, picture: Picture) -> Picture:
        if region := self.viewer.settings.cameras.tray_region:
            left, top, right, bottom = (
                round(share * side) for share, side in zip(region, picture.shape[1::-1] * 2, strict=True)
            )
            cv2.rectangle(picture, (left, top), (right, bottom), (77, 194, 244), 4)
        return picture

    def _choose(self, found: dict[str, str]) -> None:
        key, current = (
            f"cameras.{self.camera}.source",
            getattr(self.viewer.settings.cameras, self.camera).source,
        )
        none = _("None: use the board camera") if self.camera == "tray" else _("No camera")
        self.viewer.choose(
            _("Cameras found"),
            {**found, "": none},
            lambda source: self.viewer.change_settings({key: source}),
            current,
        )

    def _mark(self, x: float, y: float) -> None:
        first, self.corner = self.corner, None if self.corner else (x, y)
        if first and min(abs(first[0] - x), abs(first[1] - y)) >= SMALLEST_TRAY:
            region = min(first[0], x), min(first[1], y), max(first[0], x), max(first[1], y)
            self.viewer.change_settings({"cameras.tray_region": tuple(round(share, 3) for share in region)})
