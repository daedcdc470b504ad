"""The tray in a small picture whose unit is the die, for finding what could hide one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.finding import Pyramid
from vision.dice.networks import Floats, Spot

SIDE = 10  # pixels: a top face in the overview
DICE_ACROSS = 12  # fit in a usual tray
MOST_PIXELS = 300_000
RAYS = np.exp(2j * np.pi * np.arange(24) / 24)[:, None]


class Overview:
    def __init__(self, pyramid: Pyramid, dice: Sequence[Spot]) -> None:
        self.pyramid, pixels = pyramid, pyramid.high * pyramid.wide
        self.side = side = median([die.size for die in dice] or [pixels**0.5 / DICE_ACROSS])
        self._scale = min(SIDE / side, (MOST_PIXELS / pixels) ** 0.5)
        self.picture = pyramid.scaled(self._scale)
        self.dice = [_zoomed(die, self._scale) for die in dice]

    def spot(self, x: float, y: float, size: float = SIDE) -> Spot:
        """The same place in the tray's own pixels."""
        return _zoomed(Spot(float(x), float(y), float(size)), 1 / self._scale)

    def covered(self, reach: float) -> NDArray[np.bool_]:
        """What lies within `reach` face widths of a die's centre."""
        mask = np.zeros(self.picture.shape[:2], np.uint8)
        for die in self.dice:
            cv2.circle(mask, (round(die.x), round(die.y)), round(reach * die.size), (1,), -1)
        return mask > 0

    @cached_property
    def levels(self) -> Floats:
        """Logarithms, so that a shadow takes the same from every colour."""
        return np.log(self.picture.astype(np.float32) + 16)

    @cached_property
    def grounds(self) -> Floats:
        """The levels of what each die lies on."""
        rings = [complex(die.x, die.y) + 1.15 * die.size * RAYS[:, 0] for die in self.dice]
        return np.asarray(np.median(sample(self.levels, np.array(rings)), axis=1), np.float32)

    @cached_property
    def floor(self) -> NDArray[np.bool_]:
        """What the dice lie on, as far as it runs unbroken: not the tablecloth beyond the tray's rim."""
        high, wide = self.picture.shape[:2]
        seeds = self.covered(1.4) & ~self.covered(1)
        if not seeds.any():
            seeds[high // 3 : high - high // 3, wide // 3 : wide - wide // 3] = True
        blue, green, red = cv2.split(self.levels - np.median(self.levels[seeds], axis=0))
        alike = (np.abs(red - green) < 0.25) & (np.abs(green - blue) < 0.25) & (np.abs(green) < 0.6)
        grey = cv2.blur(green, (2, 2))
        plain = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3))) < 0.2
        count, parts = cv2.connectedComponents((alike & plain).astype(np.uint8), connectivity=4)
        touched = np.bincount(parts[seeds], minlength=count) > SIDE
        return np.asarray(touched[parts] & (parts > 0))


def sample(picture: cv2.typing.MatLike, points: NDArray[np.complexfloating]) -> Floats:
    """The picture at a table of points x + iy."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return np.asarray(cv2.remap(picture, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.float32)


def _zoomed(spot: Spot, zoom: float) -> Spot:
    return replace(spot, x=(spot.x + 0.5) * zoom - 0.5, y=(spot.y + 0.5) * zoom - 0.5, size=spot.size * zoom)
