"""The straight edges in a picture, and drawing a grid onto them."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Calibration, Floats, project, size_of
from vision.pictures import Picture

SHORTEST = 0.012  # half diagonals. Shorter edges are cobbles and furniture
LONGEST = 0.08  # and a longer one counts for no more than this
MOST = 1500
FEWEST = 12  # that can hold a grid
# What it costs to tilt the camera or bend its lens: enough to keep a few edges from inventing either.
_PRICES = np.array([1e-9] * 6 + [2e-5] * 2 + [1e-3])
PLAIN_LENS = -0.05  # one that bulges less than this does no harm, and is more likely an error of ours


@dataclass(frozen=True)
class Segments:
    """Places count from the picture's middle, in half diagonals, as a Calibration's lens does."""

    ends: Floats  # edges x 2 ends x (x, y)
    weights: Floats
    size: tuple[int, int]

    @classmethod
    def between(cls, pixels: Floats, weights: Floats, size: tuple[int, int]) -> Self:
        middle = np.array(size) / 2
        return cls((pixels - middle) / np.linalg.norm(middle), weights, size)

    @property
    def to_pixels(self) -> Floats:
        middle = np.array(self.size) / 2
        unit = np.linalg.norm(middle)
        return np.array([[unit, 0, middle[0]], [0, unit, middle[1]], [0, 0, 1]])

    def on(self, grid: Calibration) -> Floats:
        """The ends, as grid points."""
        return grid.to_grid(project(self.to_pixels, self.ends))

    def weighted(self, shares: Floats | NDArray[np.bool_]) -> "Segments":
        kept = shares > 0.02
        return Segments(self.ends[kept], (self.weights * shares)[kept], self.size)


def segments_of(picture: Picture) -> Segments:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.convertScaleAbs(grey, alpha=230 / max(float(np.percentile(grey[::4, ::4], 99)), 10))
    found = cv2.createLineSegmentDetector().detect(grey)[0]
    pixels = np.reshape([] if found is None else found, (-1, 2, 2)).astype(float)
    unit = np.linalg.norm(size_of(picture)) / 2
    lengths = np.linalg.norm(pixels[:, 1] - pixels[:, 0], axis=1) / unit
    busy = _busy(np.asarray(grey, np.uint8), unit)
    x, y = (pixels.mean(1) / 4).astype(int).clip(0, np.array(busy.shape[::-1]) - 1).T
    weights = lengths.clip(max=LONGEST) * busy[y, x] * (lengths > SHORTEST)
    if weights.any():  # floorboards are as straight as walls, but fainter
        contrast = _contrast(np.asarray(grey, np.uint8), pixels)
        weights *= (contrast / np.percentile(contrast[weights > 0], 75)).clip(max=1) ** 2
    best = np.argsort(-weights)[: min(MOST, int((weights > 0.05 * SHORTEST).sum()))]
    return Segments.between(pixels[best], weights[best], size_of(picture))


def _contrast(grey: Picture, pixels: Floats) -> Floats:
    along = pixels[:, 1] - pixels[:, 0]
    aside = 1.5 * along[:, None, ::-1] * (1, -1) / np.linalg.norm(along, axis=1)[:, None, None]
    points = pixels[:, :1] + np.linspace(0.1, 0.9, 7)[:, None] * along[:, None]
    x, y = np.moveaxis(
        (points + np.stack([aside, -aside])).round().astype(int).clip(0, np.array(grey.shape[::-1]) - 1),
        -1,
        0,
    )
    one, other = np.log(grey[y, x] + 25.0)
    return np.asarray(np.abs((one - other).mean(1)) + 1e-3)


def _busy(grey: Picture, unit: float) -> Floats:
    """From 0 to 1, at a quarter of the size: how evenly things are drawn in all directions. Grain gets 0."""
    logs = np.log(cv2.pyrDown(grey).astype(np.float32) + 25)
    x, y = cv2.Sobel(logs, -1, 1, 0), cv2.Sobel(logs, -1, 0, 1)
    tame = 1 / (np.hypot(x, y) + 0.3)  # so that one hard edge does not drown the drawing beside it
    xx, yy, xy = (
        cv2.GaussianBlur(cv2.pyrDown(each * tame), (0, 0), unit / 200) for each in (x * x, y * y, x * y)
    )
    one_way = np.hypot(xx - yy, 2 * xy)
    return np.asarray(((xx + yy - one_way) / (xx + yy + 0.02) / 0.6).clip(0, 1) ** 3)


def misses(ends: Floats) -> tuple[NDArray[np.intp], Floats]:
    """For edges given as grid points: which axis each lies across, and by how much its ends miss a line.

    An edge that runs askew misses by half a space.
    """
    runs = np.abs(ends[:, 1] - ends[:, 0])
    axis = runs.argmin(1)
    across = ends[np.arange(len(ends)), :, axis]
    miss = across - across.mean(1, keepdims=True).round()
    return axis, np.where((runs.min(1) < 0.2 * runs.max(1))[:, None], miss, 0.5)


def snapped(grid: Calibration, segments: Segments, *reaches: float) -> Calibration:
    """The grid drawn onto the nearest edges, once for each reach (in spaces) within which an edge pulls."""
    if np.count_nonzero(segments.weights) < FEWEST:
        return grid
    matrix = np.linalg.inv(grid.homography) @ segments.to_pixels
    middle = np.append(np.average(segments.ends.mean(1), 0, segments.weights), 1)
    matrix, lens = matrix / (matrix[2] @ middle), grid.lens
    each, out = np.arange(len(segments.ends)), (segments.ends**2).sum(-1, keepdims=True)
    for reach in reaches:
        rays = np.concatenate([segments.ends, 1 + lens * out], 2)
        at, depths = project(matrix, rays[..., :2] / rays[..., 2:]), rays @ matrix[2]
        axis, miss = misses(at)
        pull = segments.weights * np.exp(-(miss**2).mean(1) / reach**2)
        if pull.sum() < 1e-3 * segments.weights.sum():
            break
        across = at[each, :, axis][..., None]
        slopes = np.concatenate(
            [
                rays * (axis == 0)[:, None, None],
                rays * (axis == 1)[:, None, None],
                -across * (rays[..., :2] - middle[:2] * rays[..., 2:]),
                out * (matrix[axis, 2][:, None, None] - across * matrix[2, 2]),
            ],
            2,
        )
        slopes = (slopes / depths[..., None]).reshape(-1, 9)
        weighted, now = slopes.T * np.repeat(pull / pull.sum(), 2), np.append(matrix.ravel()[:8], lens)
        for prices in (_PRICES, np.append(_PRICES[:8], 1e3)):
            step = np.linalg.solve(
                weighted @ slopes + np.diag(prices), -weighted @ miss.ravel() - prices * now
            )
            if lens + step[8] < PLAIN_LENS:
                break
        matrix = matrix + np.append(step[:8], -step[6:8] @ middle[:2]).reshape(3, 3)
        lens = round(max(float(lens + step[8]), -0.5), 3)
    if not np.linalg.cond(matrix) < 1e6:
        return grid
    matrix = segments.to_pixels @ np.linalg.inv(matrix)
    return Calibration(segments.size, tuple((matrix / matrix[2, 2]).ravel().tolist()), lens)
