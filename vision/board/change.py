"""Where two flat pictures show different things, rather than the same thing in other light."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, Point
from vision.board.flat import MARGIN, SPACE, lean_at
from vision.pictures import Picture

TINT = 0.09  # the least change of a colour contrast that is another thing
SHADE = 0.9  # a change of lightness that is more than a shadow
SLIGHT = 0.14  # and one that is more than noise, where no shadow has moved
QUIET = 3.0  # of 255: the noise that those allow for

# From the logarithms of blue, green and red: lightness, and two colour contrasts that shade leaves alone.
_TONES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [-1, 0.5, 0.5]], np.float32)
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def tones(picture: Picture | Floats, floor: float | Floats = 12) -> Floats:
    return np.asarray(cv2.transform(cv2.log(np.add(picture, floor, dtype=np.float32)), _TONES))


@dataclass(frozen=True, eq=False)
class Change:
    """A still picture and the one before it, as `tones` under the light of the game's first."""

    now: Floats
    before: Floats

    def unlike(self, one: Floats, other: Floats, shade: float = SHADE) -> Floats:
        """For two parts of this camera's pictures: above 1 where they show different things."""
        tint, light = self._tint_and_light(one, other)
        return np.asarray(np.maximum(tint, light / shade))

    def _tint_and_light(self, one: Floats, other: Floats) -> tuple[Floats, Floats]:
        edges = cv2.morphologyEx(other, cv2.MORPH_GRADIENT, _NEIGHBOURS)  # they never line up exactly
        dimness = cv2.exp(-cv2.max(cv2.extractChannel(one, 0), cv2.extractChannel(other, 0)))
        apart = cv2.split(cv2.scaleAdd(edges, -0.25, cv2.absdiff(one, other)))
        light, red, yellow = (
            np.maximum(each - noise * dimness, 0) for each, noise in zip(apart, self._noise, strict=True)
        )
        return np.asarray(cv2.magnitude(red, yellow) / (TINT + 0.2 * light)), light  # shade has a colour too

    @cached_property
    def _noise(self) -> list[float]:
        """Of each tone, in steps of 255, so that it counts for more where the picture is dim."""
        now, before = (
            each[MARGIN:-MARGIN:5, MARGIN:-MARGIN:5].reshape(-1, 3) for each in (self.now, self.before)
        )
        usual = np.median(np.abs(now - before) * np.exp(now[:, :1]), axis=0)
        return [max(2.5 * each - QUIET, 0) for each in usual.tolist()]

    @cached_property
    def _parts(self) -> tuple[Floats, Floats]:
        return self._tint_and_light(self.now, self.before)

    @cached_property
    def things(self) -> Floats:
        """1 where another thing is seen."""
        return ((self._parts[0] > 1) | (self._parts[1] > SHADE)).astype(np.float32)

    @cached_property
    def anything(self) -> Floats:
        """1 where there is any difference, a shadow included."""
        return ((self._parts[0] > 1) | (self._parts[1] > SLIGHT)).astype(np.float32)


def silhouettes(
    shape: tuple[int, ...], bases: Iterable[Point], calibration: Calibration, width: float
) -> Floats:
    """1 where figures on these bases are likely to hide the board."""
    mask, feet = np.zeros(shape[:2], np.uint8), np.reshape(list(bases), (-1, 2))
    ends = pixel_of(np.stack([feet, feet + 0.5 * lean_at(calibration, feet)], 1))
    cv2.polylines(mask, list(ends.round().astype(np.int32)), False, 1, round(width * SPACE))
    return mask.astype(np.float32)


def pixel_of(at: Point | Floats) -> Floats:
    return np.asarray(np.multiply(at, SPACE) + MARGIN - 0.5)


def point_of(x: float, y: float) -> Point:
    return (x + 0.5 - MARGIN) / SPACE, (y + 0.5 - MARGIN) / SPACE


def around(picture: Floats, at: Point, side: int) -> Floats:
    """A view of the square of pixels about a point of the board. `side` is odd."""
    x, y = (
        min(max(round(v * SPACE + MARGIN - 0.5) - side // 2, 0), most - side)
        for v, most in zip(at, picture.shape[1::-1], strict=True)
    )
    return picture[y : y + side, x : x + side]


@cache
def disc(radius: float, side: int | None = None) -> Floats:
    """With a soft edge. `radius` is in pixels."""
    half = int(radius + 1) if side is None else side // 2
    away = np.hypot(*(np.indices((2 * half + 1,) * 2) - half))
    return np.asarray((radius + 0.5 - away).clip(0, 1), np.float32)


def share(picture: Floats, at: Point, radius: float) -> float:
    """The mean over a disc."""
    weights = disc(radius)
    return float((around(picture, at, len(weights)) * weights).sum() / weights.sum())


def likeness(one: Floats, other: Floats, at: Point, radius: float) -> float:
    """The correlation of two pictures' fine lights and darks over a disc."""
    weights = disc(radius, 2 * int(radius) + 7)
    lights = (around(picture, at, len(weights))[..., 0] for picture in (one, other))
    a, b = (light - cv2.blur(light, (5, 5)) for light in lights)
    return float((weights * a * b).sum() / np.sqrt((weights * a * a).sum() * (weights * b * b).sum() + 1e-9))
