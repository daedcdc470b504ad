"""A screen that borrows a camera, and shows its picture live."""

from collections.abc import Callable
from typing import Literal

import cv2
import numpy as np

from hardware.cameras.frame import Frame
from table.controller.commands import Lend
from ui.pages.parts import TABLE_ONLY, Part
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from vision.pictures import Picture

SHOWN_WIDTH = 900  # pixels: more would only slow the screen down
EVERY = 0.5  # seconds between pictures


class Watching(Screen):
    who = TABLE_ONLY

    def __init__(self, viewer: Viewer, camera: Literal["board", "tray"]) -> None:
        super().__init__(viewer)
        self.picture: Picture | None = None
        self.frozen = False
        self._frame: Frame | None = None
        self._due = 0.0
        self.borrow(camera)

    def borrow(self, camera: Literal["board", "tray"]) -> None:
        self.picture = None
        self.viewer.send(Lend(camera))

    def leave(self) -> None:
        self.viewer.send(Lend(""))

    def tick(self) -> None:
        frame, now = self.viewer.view.frame, self.viewer.clock()
        if self.frozen or frame is None or frame is self._frame or now < self._due:
            return
        first, self._frame, self._due = self.picture is None, frame, now + EVERY
        if (pixels := frame.pixels()) is not None:
            self.picture = pixels
            if first:
                self.first_picture()
            self.viewer.refresh()

    def first_picture(self) -> None:
        """Called once the camera gives one."""

    def marked(self, picture: Picture) -> Picture:
        """The shrunk picture, with whatever this screen draws on it."""
        return picture

    def photo(self, on_tap: Callable[[float, float], object] | None = None) -> Part:
        """`on_tap` gets the place as shares of the picture's width and height."""
        if self.picture is None:
            return self.viewer.pictures.photo(None)
        small = self._small(self.picture)
        height, width = small.shape[:2]
        return self.viewer.pictures.photo(
            small, on_tap=on_tap and (lambda x, y: on_tap(x / width, y / height))
        )

    def _small(self, picture: Picture) -> Picture:
        zoom = min(1.0, SHOWN_WIDTH / picture.shape[1])
        return self.marked(np.asarray(cv2.resize(picture, None, fx=zoom, fy=zoom), np.uint8))
