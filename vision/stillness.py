"""Tells when a camera's view has come to rest, decoding as few frames as it can."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture, decode, picture_size

Region = tuple[int, int, int, int]  # left, top, width, height, in the frame's pixels

CELLS = 128  # along the longer side of the view: a figure's base spans about five
CHANGE = 12  # of 255: a cell that differs by more has moved, unless the camera is noisier than that
MOVED_CELLS = 3
CALM = 0.015  # of the view
GLANCE_EVERY = 0.5  # seconds between decoded frames while nothing seems to happen
SIZE_CHANGE = 0.004  # a JPEG whose length differs by this share is worth a look at once


class Stillness:
    """Give it every frame; it hands back one picture each time the view has rested for `hold` seconds.

    Frames are compared with the one that began the rest, not with the last, so slow sliding adds up.
    """

    def __init__(self, hold: float, region: Region | None = None) -> None:
        self.hold, self.region = hold, region
        self.moving = True  # until the view has rested for `hold` seconds
        self.calm = False  # little has moved in the last frame, if anything
        self._rest: NDArray[np.int16] | None = None
        self._since = self._glanced = self._jitter = 0.0
        self._length = self._last_length = 0

    def see(self, frame: Picture | bytes, now: float) -> Picture | None:
        """`frame` is a picture or an undecoded JPEG; a damaged one raises PictureError."""
        if isinstance(frame, bytes) and not self._worth_decoding(len(frame), now):
            return None
        cells = self._cells(frame)
        self._glanced = now
        moved = cells.size if self._rest is None else _moved(cells, self._rest)
        self.calm = moved < CALM * cells.size
        if moved >= MOVED_CELLS * 2:
            self._rest, self._since, self.moving = cells, now, True
        if not self.moving or now - self._since < self.hold - 1e-6:
            return None
        picture = decode(frame) if isinstance(frame, bytes) else frame
        self.moving = False
        return picture

    def look_again(self) -> None:
        """Hand back the next still picture even if nothing moves before it."""
        self.moving = True

    def _worth_decoding(self, length: int, now: float) -> bool:
        """A hand in view changes how well a frame compresses; the glances catch whatever does not."""
        step, self._last_length = abs(length - self._last_length) / max(length, 1), length
        allowed = max(SIZE_CHANGE, 5 * self._jitter) * length
        if not self.moving:
            self._jitter += (min(step, 0.02) - self._jitter) / 16
            if abs(length - self._length) <= allowed and now - self._glanced < GLANCE_EVERY - 1e-6:
                return False
        self._length = length
        return True

    def _cells(self, frame: Picture | bytes) -> NDArray[np.int16]:
        width, height = picture_size(frame) if isinstance(frame, bytes) else frame.shape[1::-1]
        left, top, across, down = self.region or (0, 0, width, height)
        left, top, right, bottom = (
            max(left, 0),
            max(top, 0),
            min(left + across, width),
            min(top + down, height),
        )
        if min(right - left, bottom - top) < 16:  # a region chosen for another camera
            left, top, right, bottom = 0, 0, width, height
        longer, reduce = max(right - left, bottom - top), 1
        if isinstance(frame, bytes):
            reduce = next(n for n in (8, 4, 2, 1) if longer >= n * CELLS or n == 1)
            frame = decode(frame, reduce)
        view = frame[top // reduce : bottom // reduce, left // reduce : right // reduce]
        columns, rows = (max(1, side * CELLS // longer) for side in (right - left, bottom - top))
        sampled = cv2.resize(view, (4 * columns, 4 * rows))  # far cheaper than averaging every pixel
        return cv2.resize(sampled, (columns, rows), interpolation=cv2.INTER_AREA).astype(np.int16)


def _moved(cells: NDArray[np.int16], rest: NDArray[np.int16]) -> int:
    """How many of the cells' colours have changed."""
    if cells.shape != rest.shape:
        return cells.size
    # Flicker, exposure and the glow of our own LEDs scale whole neighbourhoods: only what is left counts.
    now, then = cells.astype(np.float32) + 8, rest.astype(np.float32) + 8
    gain = (cv2.blur(now, (11, 11)) / cv2.blur(then, (11, 11))).clip(0.7, 1.4)
    change = np.abs(now - then * gain).reshape(cells.shape[0] * cells.shape[1], -1)
    noise = float(np.median(change[::7]))
    return int(np.count_nonzero(change > min(max(CHANGE, 7 * noise), 3 * CHANGE)))
