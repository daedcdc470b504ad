"""A screen that borrows a camera, and shows its picture live."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

import cv2
import numpy as np

from hardware.cameras.frame import Frame
from table.controller.commands import Lend
from ui.widgets import Part, Photo, Screen
from vision.pictures import Picture

if TYPE_CHECKING:
    from ui.app import App

SHOWN_WIDTH = 900  # pixels: more would only slow the screen down
EVERY = 0.5  # seconds between pictures


class Watching(Screen):
    def __init__(self, app: "App", camera: Literal["board", "tray"]) -> None:
        super().__init__(app)
        self.picture: Picture | None = None
        self.frozen = False
        self._photo: Photo | None = None
        self._frame: Frame | None = None
        self._due = 0.0
        self.borrow(camera)

    def borrow(self, camera: Literal["board", "tray"]) -> None:
        self.picture = None
        self.app.send(Lend(camera))

    def leave(self) -> None:
        self.app.send(Lend(""))

    def tick(self) -> None:
        frame, now = self.app.view.frame, self.app.clock()
        if self.frozen or frame is None or frame is self._frame or now < self._due:
            return
        first, self._frame, self._due = self.picture is None, frame, now + EVERY
        if (pixels := frame.pixels()) is not None:
            self.picture = pixels
            if first:
                self.first_picture()
            elif self._photo:
                self._photo.show(self._small(pixels))

    def first_picture(self) -> None:
        self.refresh()

    def marked(self, picture: Picture) -> Picture:
        """The shrunk picture, with whatever this screen draws on it."""
        return picture

    def photo(self, on_tap: Callable[[float, float], object] | None = None) -> Part:
        """`on_tap` gets the place as shares of the picture's width and height."""
        if self.picture is None:
            self._photo = Photo(name="photo")
            return self._photo
        small = self._small(self.picture)
        height, width = small.shape[:2]
        self._photo = Photo(
            small, on_tap=on_tap and (lambda x, y: on_tap(x / width, y / height)), name="photo"
        )
        return self._photo

    def _small(self, picture: Picture) -> Picture:
        zoom = min(1.0, SHOWN_WIDTH / picture.shape[1])
        return self.marked(np.asarray(cv2.resize(picture, None, fx=zoom, fy=zoom), np.uint8))
