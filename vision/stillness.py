"""Tells when a camera's view has come to rest, decoding as few frames as it can, and where it will not."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture, decode, picture_size

Region = tuple[int, int, int, int]  # left, top, width, height, in the frame's pixels
Outline = Sequence[Sequence[float]]  # a convex shape's corners, in the frame's pixels
_Cells = NDArray[np.float32]

CELLS = 128  # along the longer side of the view: a figure's base spans about five
CHANGE = 12  # of 255: a cell that differs by more has moved, unless the camera is noisier than that
MOVED_CELLS = 3
CALM = 0.015  # of the view
SWAY = 1.0  # cells: a view that has slid further as a whole has been bumped
GLANCE_EVERY = 0.5  # seconds between decoded frames while nothing seems to happen
SIZE_CHANGE = 0.004  # a JPEG whose length differs by this share is worth a look at once
PATIENCE = 6.0  # seconds without a rest, after which the players should be told
_SLOPE = np.array([[1, -8, 0, 8, -1]], np.float32) / 24  # of the mean of two pictures, from their sum


@dataclass(frozen=True)
class Unrest:
    """A view that has not come to rest for `PATIENCE` seconds or more."""

    seconds: float
    region: Region  # round what keeps moving
    points: tuple[tuple[float, float], ...]  # pixels in what keeps moving


class Stillness:
    """Give it every frame; it hands back one picture each time the view has rested for `hold` seconds.

    Frames are compared with the one that began the rest, not with the last, so slow sliding adds up.
    A swaying camera, flicker and a change of light are not motion. Only `region` is watched and, if there
    are `outlines`, only what lies inside them. Show the players `unrest` whenever it is not None.
    """

    def __init__(self, hold: float, region: Region | None = None, outlines: Sequence[Outline] = ()) -> None:
        self.hold, self.region, self.outlines = hold, region, outlines
        self.moving = True  # until the view has rested for `hold` seconds
        self.calm = False  # little has moved in the last frame, if anything
        self._rest: _Rest | None = None
        self._window: _Window | None = None
        self._stirred: _Cells | None = None  # how often each cell has moved of late
        self._since = self._glanced = self._jitter = self._rested = 0.0
        self._length = self._last_length = 0

    def see(self, frame: Picture | bytes, now: float) -> Picture | None:
        """`frame` is a picture or an undecoded JPEG; a damaged one raises PictureError."""
        if isinstance(frame, bytes) and not self._worth_decoding(len(frame), now):
            return None
        window = self._window_on(frame)
        cells = window.cells(frame)
        if self._rest is None or not self.moving or now - self._glanced > PATIENCE:
            self._rested, self._stirred = now, None
        self._glanced = now
        moved = None if self._rest is None else self._rest.moved(cells)
        count = cells.size if moved is None else moved.sum()
        self.calm = bool(count < CALM * cells.size)
        if count >= MOVED_CELLS * 2:
            self._rest, self._since, self.moving = _Rest(cells, window.mask), now, True
            if moved is not None:
                self._stirred = moved if self._stirred is None else self._stirred * np.float32(0.95) + moved
        if not self.moving or now - self._since < self.hold - 1e-6:
            return None
        picture = decode(frame) if isinstance(frame, bytes) else frame
        self.moving = False
        return picture

    @property
    def unrest(self) -> Unrest | None:
        seconds = self._glanced - self._rested
        if not self.moving or seconds < PATIENCE or self._stirred is None or self._window is None:
            return None
        often = cv2.blur(self._stirred.sum(2), (3, 3))
        points = self._window.pixels(np.argwhere(often >= often.max() / 3)[:, ::-1] + 0.5)
        left, top, width, height = cv2.boundingRect(points.astype(np.float32))
        return Unrest(seconds, (left, top, width, height), tuple((x, y) for x, y in points.tolist()))

    def look_again(self) -> None:
        """Hand back the next still picture even if nothing moves before it."""
        if not self.moving:
            self.moving, self._rested = True, self._glanced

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

    def _window_on(self, frame: Picture | bytes) -> "_Window":
        size = picture_size(frame) if isinstance(frame, bytes) else (frame.shape[1], frame.shape[0])
        if (wanted := _Window(size, self.region, self.outlines)) != self._window:
            self._window, self._rest = wanted, None
        assert self._window is not None
        return self._window


@dataclass(frozen=True)
class _Window:
    """The watched part of a frame, as coarse cells."""

    size: tuple[int, int]
    region: Region | None
    outlines: Sequence[Outline]

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        width, height = self.size
        left, top, across, down = self.region or (0, 0, width, height)
        box = max(left, 0), max(top, 0), min(left + across, width), min(top + down, height)
        fits = min(box[2] - box[0], box[3] - box[1]) >= 16  # or it was chosen for another camera
        return box if fits else (0, 0, width, height)

    @cached_property
    def grid(self) -> tuple[int, int]:
        across, down = self.box[2] - self.box[0], self.box[3] - self.box[1]
        return max(3, across * CELLS // max(across, down)), max(3, down * CELLS // max(across, down))

    @cached_property
    def mask(self) -> _Cells:
        mask = np.full(self.grid[::-1], not self.outlines, np.uint8)
        origin, far = self.pixels(np.array([(0, 0), (1, 1)]))
        for outline in self.outlines:
            corners = (np.array(outline) - origin) / (far - origin) - 0.5
            cv2.fillConvexPoly(mask, corners.round().astype(np.int32), 1)
        return np.dstack([mask.astype(np.float32)] * 3)

    def pixels(self, cells: NDArray[np.number]) -> NDArray[np.float64]:
        return np.asarray(self.box[:2] + cells * np.subtract(self.box[2:], self.box[:2]) / self.grid, float)

    def cells(self, frame: Picture | bytes) -> _Cells:
        (left, top, right, bottom), (columns, rows), reduce = self.box, self.grid, 1
        if isinstance(frame, bytes):
            reduce = next(n for n in (8, 4, 2, 1) if max(right - left, bottom - top) >= n * CELLS or n == 1)
            frame = decode(frame, reduce)
        view = frame[top // reduce : bottom // reduce, left // reduce : right // reduce]
        sampled = cv2.resize(view, (4 * columns, 4 * rows))  # far cheaper than averaging every pixel
        halved = cv2.resize(sampled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.pyrDown(halved).astype(np.float32) + np.float32(8)  # smooth, so that cells can be shifted


class _Rest:
    """The cells with which a rest began."""

    def __init__(self, cells: _Cells, mask: _Cells) -> None:
        self._cells, self._mask = cells, mask

    def moved(self, now: _Cells) -> _Cells:
        """1 for each colour of a cell that has changed."""
        then = _banded(self._cells, now)
        moved = self._changed(then, now)
        if moved.sum() < MOVED_CELLS * 2:
            return moved
        slide = self._slide(then, now)
        if not 0.02 < (far := float(np.abs(slide).max())) <= SWAY:
            return moved
        size = now.shape[1], now.shape[0]
        middle = (np.array(size) - 1) / 2 - slide
        shifted = np.asarray(cv2.getRectSubPix(self._cells, size, middle.tolist()), np.float32)
        # What lies between the cells is unknown, so a shifted edge is only roughly right.
        return self._changed(_banded(shifted, now), now, slack=min(far, 0.25))

    def _changed(self, then: _Cells, now: _Cells, slack: float = 0) -> _Cells:
        # Exposure and the glow of our own LEDs scale whole neighbourhoods: only what is left counts.
        near, was = (cv2.blur(cells * self._mask, (11, 11)) + 1 for cells in (now, then))
        change = cv2.absdiff(now, then * (near / was).clip(0.7, 1.4))
        least = min(max(CHANGE, 7 * float(np.median(change.ravel()[::31]))), 3 * CHANGE)
        if slack:
            change = change - slack * cv2.morphologyEx(then, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return np.asarray(cv2.threshold(change, least, 1, cv2.THRESH_BINARY)[1] * self._mask, np.float32)

    def _slide(self, then: _Cells, now: _Cells) -> _Cells:
        """How far the whole view has slid, by least squares on its edges."""
        old, new = (cv2.extractChannel(cells, 1) for cells in (then, now))
        slopes = np.array(
            [(cv2.filter2D(old + new, -1, way) * self._mask[..., 1]).ravel() for way in (_SLOPE, _SLOPE.T)]
        )
        return np.asarray(np.linalg.solve(slopes @ slopes.T + np.eye(2), slopes @ (old - new).ravel()))


def _banded(then: _Cells, now: _Cells) -> _Cells:
    """`then` with the bands that a mains lamp draws along the sensor's rows in `now`."""
    ratios = np.sort(now[:, ::3, 1] / then[:, ::3, 1], axis=1)
    return np.asarray(then * ratios[:, ratios.shape[1] // 2, None, None].clip(0.5, 2), np.float32)
