"""Finds the bases of figures in flat pictures, with a small network trained by scripts/board."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.board.calibration import Floats, Point
from vision.board.flat import MARGIN, SPACE, relit
from vision.pictures import Picture

RIMS = (None, "blue", "green", "orange", "red")
STRIDE = 4  # flat pixels to a cell of the network's maps
FAINTEST = 0.04
WEIGHTS = Path(__file__).with_name("spotter.onnx")


@dataclass(frozen=True)
class Base:
    at: Point  # in spaces. For a figure laid down, the middle of its body
    strength: float  # 0 to 1
    rims: tuple[float, ...]  # the chance of each of RIMS
    nudged: float  # the chance that the same figure stood close by before
    look: Floats  # its colours, to tell it from other figures


@dataclass(frozen=True)
class Spotted:
    present: list[Base]
    arrived: list[Base]
    left: list[Base]
    cover: Floats  # the chance of a hand or arm, for each cell


def spot(now: Picture, before: Picture, empty: Picture | None) -> Spotted:
    current, earlier = now.astype(np.float32), relit(before, now)
    network = _network()
    network.setInput(_planes(current, earlier, None if empty is None else relit(empty, now)))
    maps = 1 / (1 + np.exp(-(logits := network.forward()[0]).clip(-30, 30)))
    return Spotted(
        present=_bases(maps[0], logits, current),
        arrived=_bases(maps[1], logits, current),
        left=_bases(maps[2], logits, earlier),
        cover=maps[3],
    )


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(WEIGHTS))


def _planes(now: Floats, before: Floats, empty: Floats | None) -> Floats:
    """Now, before, their difference, now less the empty board, the sizes of those differences, and a flag."""
    gain = np.float32(1 / (before[MARGIN:-MARGIN, MARGIN:-MARGIN].mean() + 1))
    now, before = (np.ascontiguousarray(picture.transpose(2, 0, 1)) * gain for picture in (now, before))
    planes = np.zeros((16, *now.shape[1:]), np.float32)
    planes[0:3], planes[3:6], planes[6:9] = now - 1, before - 1, 2 * (now - before)
    planes[12] = np.abs(planes[6:9]).sum(0) / 2
    if empty is not None:
        empty = np.ascontiguousarray(empty.transpose(2, 0, 1)) * gain
        planes[9:12] = 2 * (now - empty)
        planes[13], planes[14], planes[15] = np.abs(planes[9:12]).sum(0) / 2, np.abs(before - empty).sum(0), 1
    return planes[None]


def _bases(heat: Floats, logits: Floats, picture: Floats) -> list[Base]:
    """The peaks of one map, strongest first."""
    peaks = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST)
    bases = []
    for row, col in (np.argwhere(peaks[1:-1, 1:-1]) + 1).tolist():
        around = heat[row - 1 : row + 2, col - 1 : col + 2]
        x = (col + 0.5 + _summit(around.sum(0))) * STRIDE
        y = (row + 0.5 + _summit(around.sum(1))) * STRIDE
        rims = np.exp(logits[5:, row, col] - logits[5:, row, col].max())
        bases.append(
            Base(
                at=((x - MARGIN) / SPACE, (y - MARGIN) / SPACE),
                strength=min(1.0, float(around.sum()) / 3.8),  # what a perfect peak sums to
                rims=tuple((rims / rims.sum()).tolist()),
                nudged=float(1 / (1 + np.exp(-logits[4, row, col].clip(-30, 30)))),
                look=_look(picture, x, y),
            )
        )
    return sorted((base for base in bases if base.strength > FAINTEST), key=lambda base: -base.strength)


def _summit(three: Floats) -> float:
    """How far from the middle of three samples their bell curve peaks."""
    left, middle, right = np.log(three + 1e-9).tolist()
    return float(min(max((right - left) / max(2 * (2 * middle - left - right), 1e-6), -0.6), 0.6))


def _look(picture: Floats, x: float, y: float) -> Floats:
    """Quartiles of lightness and of two colour contrasts over the base, in logarithms so light cancels."""
    patch = np.log(cv2.getRectSubPix(picture, (9, 9), (x - 0.5, y - 0.5)).reshape(-1, 3) + 20)
    mixed = patch @ np.array([[1 / 3, 0, -1], [1 / 3, -2, 0.5], [1 / 3, 2, 0.5]])
    return np.asarray(np.sort(mixed, axis=0)[[16, 40, 64]].ravel())
