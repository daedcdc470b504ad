"""What each square and each edge of a grid looks like: tile or table, wall or open.

Only contrasts within the one picture count, so neither the light nor the tiles' art need be known.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Calibration, Floats
from vision.board.flat import MARGIN, SPACE, flatten
from vision.pictures import Picture

HALF = SPACE // 2
LIKE_A_WALL = np.array([1, 1.3, 2, 0.1])  # what each sign is worth, until a map's own walls say better
ENDS = 3  # pixels left off each end of an edge, where the lines that cross it lie
_BESIDE = np.r_[
    HALF - 7 : HALF - 2, HALF + 1 : HALF + 6
]  # steps across a strip, clear of the grid's own line


@dataclass(frozen=True)
class Survey:
    """Arrays are indexed by column and row, and hold NaN for what is outside the picture."""

    busy: Floats  # how much is drawn on each square
    signs: Floats  # of a wall: four for the edge on each square's left, and in a second layer the one above

    @staticmethod
    def edges_at(middles: Floats) -> tuple[NDArray[np.int_], ...]:
        """Where `signs` has the edges with these middles."""
        col, row = np.moveaxis(middles.astype(int), -1, 0)
        return (middles[..., 0] > col + 0.25).astype(int), col, row

    def signs_at(self, middles: Floats) -> Floats:
        return self.signs[*self.edges_at(middles)]

    def busy_at(self, middles: Floats) -> Floats:
        """Also for the squares just beyond the survey."""
        col, row = np.moveaxis((middles + 1).astype(int), -1, 0)
        return np.asarray(np.pad(self.busy, 1, constant_values=np.nan)[col, row])


def survey(picture: Picture, grid: Calibration, size: tuple[int, int]) -> Survey:
    flat = tones(picture, grid, size)
    signs = np.stack([_signs(strips(flat, axis)) for axis in (0, 1)])
    inner = flat[MARGIN:-MARGIN, MARGIN:-MARGIN]
    # The weaker of the two directions, since a table's grain runs only one way.
    xx, yy, xy = (
        cv2.resize(product, size, interpolation=cv2.INTER_AREA).sum(2).T
        for x, y in [(cv2.Sobel(inner, -1, 1, 0), cv2.Sobel(inner, -1, 0, 1))]
        for product in (x * x, y * y, x * y)
    )
    busy = np.log((xx + yy - np.hypot(xx - yy, 2 * xy)).clip(0) + 0.01)
    middles = np.moveaxis(np.indices(size), 0, 2) + 0.5
    busy[~in_view(grid, middles)] = np.nan
    signs[0][~in_view(grid, middles - (0.5, 0))] = signs[1][~in_view(grid, middles - (0, 0.5))] = np.nan
    return Survey(busy, signs)


def in_view(grid: Calibration, points: Floats) -> NDArray[np.bool_]:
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


def _signs(strip: Floats) -> Floats:
    """A wall or a door is a band with straight sides of its own, beside the line that every edge has.

    It tends to be greyer than the floor, and to have different floors on its two sides.
    """
    across = strip[..., _BESIDE + 1, :] - strip[..., _BESIDE, :]
    sides = np.linalg.norm(median_along(across), axis=-1).sum(-1)
    along = np.abs(np.diff(strip[..., _BESIDE, 0], axis=2)).mean((2, 3))
    straight = (np.abs(across[..., 0]).mean((2, 3)) + 0.003) / (along + 0.003)
    profile = median_along(strip[:, :, ::2])
    warmth = profile[..., 1] + profile[..., 2] / 2
    band = np.minimum(warmth[..., HALF - 3 : HALF].mean(-1), warmth[..., HALF : HALF + 3].mean(-1))
    change = np.linalg.norm(
        (profile[..., 4 : HALF - 4, :] - profile[..., HALF + 4 : -4, :]).mean(-2), axis=-1
    )
    return np.stack([np.log(sides + 0.03), np.log(straight.clip(max=3)), -band, np.log(change + 0.04)], -1)


def median_along(strip: Floats) -> Floats:
    """Which a figure that leans over an edge does not sway. Sorting is much quicker than np.median."""
    return np.sort(strip, 2)[:, :, strip.shape[2] // 2]
