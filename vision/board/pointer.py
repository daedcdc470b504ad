"""Finds a pointing finger by its shape alone: whatever is new and reaches in from outside is an arm."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Calibration, Floats, Space, project
from vision.board.change import tones
from vision.board.flat import FROM_FLAT, SPACE, flatten, grid_of, lean_at
from vision.board.hypotheses import Figure
from vision.board.reading import Pointing
from vision.pictures import Picture

ZOOM = 1.45  # arms are looked for in a coarser flat picture, which takes in the table round the board
PIXELS = SPACE / ZOOM  # to a space. All other lengths here are in spaces
NEWNESS = (1.1, 0.7, 0.4)  # tried in turn
OUTSIDE = 0.9  # an arm comes from at least this far beyond the grid
SMALLEST_HAND = 0.8  # square spaces, since most of one may be out of view
HOLE = 0.5  # square spaces
FINGER = 0.24  # from a finger's middle line to beyond its side
LEAD = 0.36  # how far a pointing finger is ahead of the rest of the hand, at least
THINNEST, THICKEST = 0.085, 0.28  # half the width of a finger
FIST = 0.3  # and of the hand behind it
RAGGED = 0.35  # the most of a hand that lies along its outline
SHADED = 0.12  # the least change of lightness that is an arm or its shadow
NOISE = 2.5  # times the newness of most of the picture, which is this camera's noise
BURNT = 0.4  # the tint that a shadow may have on an overexposed board, for each step of its depth
DARK = 30  # of 255: colours darker than this are mostly noise
HOVER = np.linspace(0.4, 0.9, 4)[:, None, None]  # heights at which a finger may rest
REACH = 0.55  # from the finger to a figure that it names
_SAMPLES = np.array([(0.3, 0.3), (0.3, 0.7), (0.7, 0.3), (0.7, 0.7)])


@dataclass(frozen=True)
class End:
    """Of an arm."""

    tip: Floats  # where it is seen on the grid, though it is above it
    way: Floats
    lead: float  # how far one thin thing is ahead of all else. An open hand has several
    points: bool
    plain: bool  # a whole fist is seen, and some of its arm


@dataclass(frozen=True)
class Found:
    pointing: Pointing
    plain: bool  # if not, it may be a trick of the light at the board's edge


class Pointer:
    """`picture` shows the board with no hand over it."""

    def __init__(self, picture: Picture, calibration: Calibration, spaces: Collection[Space]) -> None:
        self._picture, self._calibration, self._spaces = picture, calibration, spaces
        self._size = np.array(grid_of(spaces))
        columns, rows = np.ceil((self._size + 1.2) / ZOOM).astype(int).tolist()
        self._grid = columns, rows
        left, top = (self._size - ZOOM * np.array(self._grid)) / 2
        self._wide = np.array([[ZOOM, 0, left], [0, ZOOM, top], [0, 0, 1]])

    def find(self, picture: Picture, figures: Sequence[Figure]) -> Found | None:
        """None unless exactly one finger points at the board, which must lie where it did."""
        if picture.shape != self._picture.shape or not self._crossed(picture):
            return None
        now = tones(self._flattened(picture), self._dark)
        same_light = np.abs(np.median((now - self._clear)[::8, ::8].reshape(-1, 3), axis=0)).max() < SHADED
        bare_space, open_hands = None, 0
        for ends in self._ends(now):
            named = ((self._named(end, figures), end.plain) for end in ends if end.points)
            found = [
                Found(pointing, bool(plain and same_light))
                for pointing, plain in named
                if pointing and (plain or pointing.figure)
            ]
            if len(found) > 1:
                return None
            if found and found[0].pointing.figure:
                return found[0]
            bare_space = found[0] if found else bare_space  # unless it is only part of the hand
            open_hands += any(end.lead < LEAD / 2 and self._outside(end.tip) < -0.5 for end in ends)
            if open_hands == 2:  # looking harder would only find its shadow
                return None
        return bare_space

    def _ends(self, now: Floats) -> Iterator[list[End]]:
        """Of what may be arms, by ever slighter signs, since skin may be nearly the colour of the table."""
        newness, light = _newness(now, self._clear, self._burnt)
        noise = NOISE * float(np.percentile(newness[::4, ::4][self._view[::4, ::4] > 0], 70))
        steps = sorted({max(least, noise) for least in NEWNESS}, reverse=True)
        # Beside the tiles there is no print to vanish, so as a last resort shadows count too.
        loosest = _solid((newness > steps[-1]) | (self._beside & (np.abs(light) > SHADED))) & self._view
        arms = list(self._arms(loosest))
        for least in steps if arms else ():
            things = _solid(newness > least) & self._view
            yield [end for arm, shoulder in arms if (end := self._end_of(things & arm, shoulder))]
        # A lamp that was moved looks the same as these.
        yield [replace(end, plain=False) for arm, shoulder in arms if (end := self._end_of(arm, shoulder))]

    def _arms(self, things: Picture) -> Iterator[tuple[Picture, Floats]]:
        """Whatever is large enough and comes in from beyond the board or the picture, and from where."""
        for arm in _parts(things):
            if (shoulder := self._entry(_pixels(arm))) is not None:
                yield arm, shoulder

    def _entry(self, pixels: NDArray[np.int32]) -> Floats | None:
        points = project(self._wide @ FROM_FLAT, pixels)
        outside = np.where(self._inner[pixels[:, 1], pixels[:, 0]], self._outside(points), 9)
        return points[outside > outside.max() - 0.2].mean(0) if outside.max() > OUTSIDE else None

    def _end_of(self, things: Picture, shoulder: Floats) -> End | None:
        """A forearm of the table's colour leaves the hand cut off, so the part that is farthest in counts."""
        parts = []
        for part in _parts(things):
            pixels = _pixels(part)
            points = project(self._wide @ FROM_FLAT, pixels)
            if self._outside(points).min() < OUTSIDE:
                parts.append((np.linalg.norm(points - shoulder, axis=1).max(), part, pixels, points))
        if not parts:
            return None
        _, part, pixels, points = max(parts, key=lambda each: each[0])
        depth = cv2.distanceTransform(part | 1 - self._view, cv2.DIST_L2, 3)[pixels[:, 1], pixels[:, 0]]
        entry = self._entry(pixels)
        return _far_end(points, np.asarray(depth / PIXELS), shoulder if entry is None else entry)

    @cached_property
    def _beside(self) -> NDArray[np.bool_]:
        beside = np.ones(self._view.shape, bool)
        corners = np.array(list(self._spaces))[:, None] + [(0, 0), (1, 1)]
        boxes = project(np.linalg.inv(self._wide @ FROM_FLAT), corners).astype(int)
        for (left, top), (right, bottom) in boxes:
            beside[top:bottom, left:right] = False
        return beside

    @cached_property
    def _inner(self) -> Picture:
        return np.asarray(cv2.erode(self._view, np.ones((5, 5), np.uint8)), np.uint8)

    @cached_property
    def _flat(self) -> Picture:
        return self._flattened(self._picture)

    @cached_property
    def _clear(self) -> Floats:
        return tones(self._flat, self._dark)

    @cached_property
    def _burnt(self) -> Floats:
        """1 where the board is overexposed, so that a shadow brings out a colour."""
        burnt = cv2.inRange(self._flat, (0, 0, 0), (245, 245, 245)) == 0
        return np.asarray(cv2.blur(burnt.astype(np.float32), (5, 5)))

    @cached_property
    def _dark(self) -> Floats:
        """In the lamp's own colour, or every shadow under a warm one would have a tint."""
        pixels = self._calibration.to_pixels(np.array(list(self._spaces))[:, None] + _SAMPLES).reshape(-1, 2)
        x, y = pixels.astype(int).clip(0, np.array(self._calibration.size) - 1).T
        white = np.percentile(self._picture[y, x], 90, axis=0) + 8
        return np.asarray(DARK * white / white.mean(), np.float32)

    @cached_property
    def _view(self) -> Picture:
        """1 where the flat picture lies within the camera's."""
        (width, height), mask = self._calibration.size, np.zeros(self._clear.shape[:2], np.uint8)
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height), (0, 0)])
        outline = self._calibration.to_grid(np.linspace(corners[:-1], corners[1:], 8, axis=1).reshape(-1, 2))
        flat = project(np.linalg.inv(self._wide @ FROM_FLAT), outline).clip(-1e4, 1e4)
        return np.asarray(cv2.fillPoly(mask, [flat.astype(np.int32)], 1), np.uint8)

    def _flattened(self, picture: Picture) -> Picture:
        return flatten(picture, self._calibration.shifted(self._wide), self._grid, rough=True)

    def _crossed(self, picture: Picture) -> bool:
        """Whether anything is new on a line round the board. It spares most pictures the search."""
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * (self._size + 0.8) - 0.4
        line = self._calibration.to_pixels(np.linspace(corners[:-1], corners[1:], 300, axis=1))
        x, y = cv2.split(line.astype(np.float32))

        def along(each: Picture) -> Floats:
            colours = cv2.remap(each, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            return np.asarray(cv2.blur(tones(np.asarray(colours, np.uint8), DARK), (5, 1)))

        now, then = along(picture), along(self._picture)
        return bool(np.abs(now - then - np.median(now - then, axis=(0, 1))).max() > 0.07)

    def _outside(self, points: Floats) -> Floats:
        return np.asarray((np.abs(points - self._size / 2) - self._size / 2).max(-1))

    def _named(self, finger: End, figures: Sequence[Figure]) -> Pointing | None:
        feet = np.reshape([f.at or np.add(f.space, 0.5) for f in figures], (-1, 2))
        offsets = feet + HOVER * lean_at(self._calibration, feet) - finger.tip
        ahead, aside = offsets @ finger.way, offsets @ (finger.way[::-1] * (1, -1))
        misses = np.hypot(np.where(ahead > 0, 0.7 * ahead, ahead), aside).min(0)  # fingers stop short
        order = np.argsort(misses).tolist()
        if order and misses[order[0]] < REACH:
            figure = figures[order[0]]
            rival = min((misses[n] for n in order if figures[n].space != figure.space), default=math.inf)
            return Pointing(figure.space, figure.name, bool(rival > misses[order[0]] + 0.12))
        spot = finger.tip - 0.3 * lean_at(self._calibration, finger.tip)
        col, row = np.floor(spot).astype(int).tolist()
        inside = bool(np.abs(spot - (col, row) - 0.5).max() < 0.4)
        return Pointing((col, row), None, inside) if (col, row) in self._spaces else None


def _newness(now: Floats, clear: Floats, burnt: Floats) -> tuple[Floats, Floats]:
    """High where the colour is another, the print has vanished or it is lighter: no shadow does that.

    With it comes the change of lightness.
    """
    change = now - clear
    change -= np.median(change[::8, ::8].reshape(-1, 3), axis=0)
    light, red, yellow = cv2.split(cv2.GaussianBlur(change, (3, 3), 0))
    tint = cv2.magnitude(red, yellow) / (0.07 + (0.2 + BURNT * burnt) * np.abs(light))
    old, new = (each[..., 0] - cv2.blur(each[..., 0], (3, 3)) for each in (clear, now))
    grain = 0.0006 + 6 * float(np.median(np.abs(old - new)[::8, ::8])) ** 2
    vanished = cv2.blur(old * (old - new), (3, 3)) / (cv2.blur(old * old, (3, 3)) + grain)
    newness = np.maximum(tint.clip(0, 1.6), light / 0.25) + vanished.clip(0, 1.1) ** 2
    return np.asarray(newness), np.asarray(light)


def _solid(mask: NDArray[np.bool_]) -> Picture:
    square = np.ones((3, 3), np.uint8)
    mended = cv2.morphologyEx(cv2.medianBlur(mask.astype(np.uint8), 3), cv2.MORPH_CLOSE, square)
    return np.asarray(cv2.morphologyEx(mended, cv2.MORPH_OPEN, square), np.uint8)


def _parts(things: Picture) -> Iterator[Picture]:
    """Those as large as a hand, without the small holes where it is the colour of what it hides."""
    outlines, family = cv2.findContours(things, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for n, outline in enumerate(outlines):
        if family[0, n, 3] < 0 and cv2.contourArea(outline) > SMALLEST_HAND * PIXELS**2:
            holes = [outlines[each] for each in np.flatnonzero(family[0, :, 3] == n).tolist()]
            wide = [hole for hole in holes if cv2.contourArea(hole) > HOLE * PIXELS**2]
            yield np.asarray(cv2.fillPoly(np.zeros_like(things), [outline, *wide], 1), np.uint8)


def _pixels(mask: Picture) -> NDArray[np.int32]:
    return np.asarray(cv2.findNonZero(mask), np.int32).reshape(-1, 2)


def _far_end(arm: Floats, depth: Floats, shoulder: Floats) -> End:
    """`depth` is how far each of the arm's points is from its outline."""
    far = np.linalg.norm(arm - shoulder, axis=1)
    tip = arm[far.argmax()]
    away = np.linalg.norm(arm - tip, axis=1)
    tip = arm[away < 0.2].mean(0)
    way = tip - arm[away < 0.5].mean(0)
    way /= np.linalg.norm(way) + 1e-9
    off_finger = np.abs((arm - tip) @ (way[::-1] * (1, -1))) > FINGER
    wrist = arm[away < 2.5].mean(0)
    out = np.linalg.norm(arm - wrist, axis=1)
    forward = (arm - wrist) @ (tip - wrist) / (np.linalg.norm(tip - wrist) + 1e-9)
    rest = off_finger & (away < 1.6) & (forward > 0.5 * out)
    lead = float(out[away < 0.2].max() - out[rest].max(initial=0))
    finger, fist = depth[away < 0.45].max(), depth[away < 2].max()
    ragged = np.mean(depth[away < 1.8] < 1.5 / PIXELS)
    points = lead > LEAD and THINNEST < finger < THICKEST and fist > FIST and ragged < RAGGED
    return End(tip, way, lead, points, plain=fist > 1.7 * FIST and len(arm) > 2 * SMALLEST_HAND * PIXELS**2)
