"""A video file played as if it were a camera. Its last picture stays in view."""

from pathlib import Path

import cv2
import numpy as np

from hardware.cameras.camera import Source
from hardware.cameras.frame import Pixels
from hardware.device import Clock, DeviceError, State


class VideoSource(Source):
    def __init__(self, path: Path, fps: int, clock: Clock) -> None:
        self._path = path
        self._clock = clock
        self._video = cv2.VideoCapture()
        self.pause = 1 / fps

    def open(self) -> None:
        self._path.open("rb").close()  # OpenCV would not say why it failed
        self._video.open(str(self._path.absolute()))
        found, picture = self._video.read()
        if not found:
            raise DeviceError(State.FAILED, f"{self._path.name} is not a video")
        self._picture = np.asarray(picture, np.uint8)
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 240 else 1 / self.pause
        self._began = self._clock()
        self._position = 0

    def read(self) -> Pixels:
        due = int((self._clock() - self._began) * self._rate)
        while self._position < due:
            found, picture = self._video.read()
            if not found:
                break
            self._picture = np.asarray(picture, np.uint8)
            self._position += 1
        return self._picture

    def close(self) -> None:
        self._video.release()
