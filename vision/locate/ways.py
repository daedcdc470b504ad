"""Settling which way round a map lies, with one touch or one pointed finger."""

from collections.abc import Sequence

import numpy as np

from vision.board.calibration import Calibration, Point, Space
from vision.locate.layout import Layout

NEAR = 1.5  # spaces between a finger and the middle of the space that it means


def telling_space(ways: Sequence[Calibration], layout: Layout) -> Space:
    """The space to ask the players for: the one whose places, by the different ways, are farthest apart."""
    spaces = sorted(layout.spaces - layout.blocked)
    places = np.array([ways[0].to_grid(way.to_pixels(np.array(spaces) + 0.5)) for way in ways])
    one, other = np.triu_indices(len(ways), 1)
    apart = np.linalg.norm(places[one] - places[other], axis=2).min(0, initial=99)
    return spaces[int(apart.round(1).argmax())]


def way_shown(ways: Sequence[Calibration], space: Space, pixel: Point) -> Calibration | None:
    """The way by which `space` lies at this pixel of the picture. None if that does not tell: ask again."""
    misses = np.array([np.linalg.norm(way.to_grid(pixel) - space - 0.5) for way in ways])
    clear = misses.min() < NEAR and (misses < misses.min() + 0.7).sum() == 1
    return ways[int(misses.argmin())] if clear else None
