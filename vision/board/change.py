"""Where two flat pictures show different things, rather than the same thing in other light."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, Point
from vision.board.flat import MARGIN, SPACE, lean_at
from vision.pictures import Picture

TINT = 0.09  # the least change of a colour contrast that is another thing
SHADE = 0.9  # a change of lightness that is more than a shadow
SLIGHT = 0.14  # and one that is more than noise, where no shadow has moved

# From the logarithms of blue, green and red: lightness, and two colour contrasts that shade leaves alone.
_TONES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [-1, 0.5, 0.5]], np.float32)
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def tones(picture: Picture | Floats, floor: int = 12) -> Floats:
    return np.asarray(cv2.transform(cv2.log(np.add(picture, floor, dtype=np.float32)), _TONES))


def unlike(now: Floats, then: Floats, shade: float = SHADE) -> Floats:
    """For `tones` under one lamp: above 1 where another thing is seen."""
    slack = cv2.morphologyEx(then, cv2.MORPH_GRADIENT, _NEIGHBOURS)  # edges never line up exactly
    light, red, yellow = cv2.split(cv2.max(cv2.scaleAdd(slack, -0.25, cv2.absdiff(now, then)), (0, 0, 0, 0)))
    tint = cv2.magnitude(red, yellow) / (TINT + 0.2 * light)  # shade has a colour of its own
    return np.asarray(np.maximum(tint, light / shade))


@dataclass(frozen=True, eq=False)
class Change:
    """A still picture and the one before it, as `tones` under the light of the game's first."""

    now: Floats
    before: Floats

    @cached_property
    def things(self) -> Floats:
        """1 where another thing is seen."""
        return (unlike(self.now, self.before) > 1).astype(np.float32)

    @property
    def at_the_edge(self) -> bool:
        """Whether something may have come in from outside the picture."""
        seen = self.anything
        return sum(float(edge.sum()) for edge in (seen[3], seen[-4], seen[:, 3], seen[:, -4])) >= 4

    @cached_property
    def anything(self) -> Floats:
        """1 where there is any difference, a shadow included."""
        return (unlike(self.now, self.before, SLIGHT) > 1).astype(np.float32)


def silhouettes(
    shape: tuple[int, ...], bases: Iterable[Point], calibration: Calibration, width: float
) -> Floats:
    """1 where figures on these bases are likely to hide the board."""
    mask, feet = np.zeros(shape[:2], np.uint8), np.reshape(list(bases), (-1, 2))
    for foot, head in zip(pixel_of(feet), pixel_of(feet + 0.5 * lean_at(calibration, feet)), strict=True):
        cv2.line(
            mask,
            foot.round().astype(int).tolist(),
            head.round().astype(int).tolist(),
            1,
            round(width * SPACE),
        )
    return mask.astype(np.float32)


def pixel_of(at: Point | Floats) -> Floats:
    return np.asarray(np.multiply(at, SPACE) + MARGIN - 0.5)


def point_of(x: float, y: float) -> Point:
    return (x + 0.5 - MARGIN) / SPACE, (y + 0.5 - MARGIN) / SPACE


def around(picture: Floats, at: Point, side: int) -> Floats:
    """A view of the square of pixels about a point of the board. `side` is odd."""
    x, y = (pixel_of(at).round().astype(int) - side // 2).clip(0, np.array(picture.shape[1::-1]) - side)
    return np.asarray(picture[y : y + side, x : x + side])


def disc(radius: float, side: int | None = None) -> Floats:
    """With a soft edge. `radius` is in pixels."""
    half = int(radius + 1) if side is None else side // 2
    away = np.hypot(*(np.indices((2 * half + 1,) * 2) - half))
    return np.asarray((radius + 0.5 - away).clip(0, 1), np.float32)


def share(picture: Floats, at: Point, radius: float) -> float:
    """The mean over a disc."""
    weights = disc(radius)
    return float((around(picture, at, len(weights)) * weights).sum() / weights.sum())
