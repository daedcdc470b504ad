"""What each square and each edge of a grid looks like: tile or table, wall or open.

Only contrasts within the one picture count, so neither the light nor the tiles' art need be known.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats
from vision.board.flat import MARGIN, SPACE, flatten
from vision.pictures import Picture

HALF = SPACE // 2
ENDS = 3  # pixels left off each end of an edge, where the lines that cross it lie
_BESIDE = np.r_[
    HALF - 7 : HALF - 2, HALF + 1 : HALF + 6
]  # steps across a strip, clear of the grid's own line


@dataclass(frozen=True)
class Survey:
    """Arrays are indexed by column and row, and hold NaN for what is outside the picture."""

    busy: Floats  # how much is drawn on each square
    walls: Floats  # for the edge on each square's left, then the one above it: how like a wall it is


def survey(picture: Picture, grid: Calibration, size: tuple[int, int]) -> Survey:
    flat = tones(picture, grid, size)
    walls = np.stack([_like_a_wall(strips(flat, axis)) for axis in (0, 1)])
    inner = flat[MARGIN:-MARGIN, MARGIN:-MARGIN]
    # The weaker of the two directions, since a table's grain runs only one way.
    xx, yy, xy = (
        cv2.resize(product.sum(2), size, interpolation=cv2.INTER_AREA).T
        for x, y in [(cv2.Sobel(inner, -1, 1, 0), cv2.Sobel(inner, -1, 0, 1))]
        for product in (x * x, y * y, x * y)
    )
    busy = np.log((xx + yy - np.hypot(xx - yy, 2 * xy)).clip(0) + 0.01)
    middles = np.moveaxis(np.indices(size), 0, 2) + 0.5
    busy[~in_view(grid, middles)] = np.nan
    walls[0][~in_view(grid, middles - (0.5, 0))] = walls[1][~in_view(grid, middles - (0, 0.5))] = np.nan
    return Survey(busy, walls)


def in_view(grid: Calibration, points: Floats) -> np.ndarray:
    pixels = grid.to_pixels(points)
    return np.asarray(((pixels >= 0) & (pixels < grid.size)).all(-1))


def tones(picture: Picture, grid: Calibration, size: tuple[int, int]) -> Floats:
    """The flat picture as lightness, redness and yellowness, in logarithms: shadows touch only the first."""
    flat = flatten(picture, grid, size).astype(np.float32)
    logs = np.log(flat + np.float32(1 + 0.04 * np.percentile(flat[::4, ::4], 95)))
    return np.asarray(cv2.transform(logs, np.array([(0.2, 0.5, 0.3), (0, -1, 1), (-1, 0.5, 0.5)])))


def strips(flat: Floats, axis: int) -> Floats:
    """Column x row x along x across x tone: the picture round each square's left (0) or upper (1) edge."""
    view = flat.swapaxes(0, 1) if axis else flat
    view = view[MARGIN:-MARGIN, MARGIN - HALF : -MARGIN - HALF]
    cut = view.reshape(len(view) // SPACE, SPACE, -1, SPACE, 3)[:, ENDS:-ENDS]
    return cut.transpose((0, 2, 1, 3, 4) if axis else (2, 0, 1, 3, 4))


def _like_a_wall(strip: Floats) -> Floats:
    """A wall or a door is a band: it has straight sides of its own, beside the line that every edge has."""
    across = strip[..., _BESIDE + 1, :] - strip[..., _BESIDE, :]
    # A median along the edge, which a figure that leans over it does not sway.
    sides = np.linalg.norm(np.median(across, 2), axis=-1).sum(-1)
    along = np.abs(np.diff(strip[..., _BESIDE, 0], axis=2)).mean((2, 3))
    straight = (np.abs(across[..., 0]).mean((2, 3)) + 0.003) / (along + 0.003)
    return np.asarray(np.log(sides + 0.03) + 1.3 * np.log(straight.clip(max=3)))
