"""Finds the bases of figures in flat pictures, with a small network trained by scripts/board."""

from collections.abc import Sequence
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
CLEAR = 0.35  # the least strength of a base that counts by itself
WEIGHTS = Path(__file__).with_name("base_detector.onnx")


@dataclass(frozen=True)
class Base:
    at: Point  # in spaces. For a figure laid down, the middle of its body
    strength: float  # 0 to 1
    rims: tuple[float, ...]  # the chance of each of RIMS
    nudged: float  # the chance that the same figure stood close by before
    look: Floats  # its colours, to tell it from other figures

    @property
    def rim(self) -> str | None:
        return RIMS[int(np.argmax(self.rims))]


@dataclass(frozen=True)
class Spotted:
    present: list[Base]
    arrived: list[Base]
    left: list[Base]
    cover: Floats  # the chance of a hand or arm, for each cell
    logits: Floats
    now: Floats
    before: Floats

    def arrival(self, at: Point, strength: float) -> Base:
        """One that the network did not find by itself."""
        return _base(at, strength, self.logits, self.now)

    def departure(self, at: Point, strength: float) -> Base:
        return _base(at, strength, self.logits, self.before)


def spot(now: Picture, before: Picture, empty: Picture | None, known: Sequence[Point] = ()) -> Spotted:
    """`known` is where bases are believed to have stood in `before`."""
    current, earlier = now.astype(np.float32), relit(before, now)
    network = _network()
    network.setInput(_planes(current, earlier, None if empty is None else relit(empty, now), known))
    maps = 1 / (1 + np.exp(-(logits := network.forward()[0]).clip(-30, 30)))
    return Spotted(
        present=_bases(maps[0], logits, current),
        arrived=_bases(maps[1], logits, current),
        left=_bases(maps[2], logits, earlier),
        cover=maps[3],
        logits=logits,
        now=current,
        before=earlier,
    )


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(WEIGHTS))


def _planes(now: Floats, before: Floats, empty: Floats | None, known: Sequence[Point]) -> Floats:
    """As scripts/board/train.py lays them out. Logarithms make a difference the same in any light."""
    level = np.float32((before[MARGIN:-MARGIN, MARGIN:-MARGIN].mean() + 130) / 2)

    def logs(picture: Floats) -> Floats:
        return np.log(np.ascontiguousarray(picture.transpose(2, 0, 1)) / level + np.float32(0.25))

    planes = np.zeros((16, *now.shape[:2]), np.float32)
    since, added = planes[3:6], planes[6:9]
    planes[0:3] = logs(now)
    since[:] = 2 * (planes[0:3] - logs(before))
    changes = {9: since, 12: since - np.roll(since, 1, 0)}
    if empty is not None:
        added[:], planes[15] = 2 * (planes[0:3] - logs(empty)), 1
        changes |= {10: added, 11: added - since, 13: added - np.roll(added, 1, 0)}
    for plane, change in changes.items():
        planes[plane] = np.abs(change).sum(0) / 2
    if known:
        middles = np.array(known, np.float32).T[..., None] * SPACE + MARGIN - 0.5
        across, down = (
            np.exp(-((np.arange(side) - at) ** 2) / 32)
            for side, at in zip(now.shape[1::-1], middles, strict=True)
        )
        bumps = 2 * down.T @ across
        planes[14] = bumps * (bumps > 1e-4)  # tiny numbers slow the network down
    return planes[None]


def _bases(heat: Floats, logits: Floats, picture: Floats) -> list[Base]:
    """The peaks of one map, strongest first."""
    peaks = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST)
    bases = []
    for row, col in (np.argwhere(peaks[1:-1, 1:-1]) + 1).tolist():
        around = heat[row - 1 : row + 2, col - 1 : col + 2]
        x = (col + 0.5 + _summit(around.sum(0))) * STRIDE
        y = (row + 0.5 + _summit(around.sum(1))) * STRIDE
        strength = min(1.0, float(around.sum()) / 3.8)  # what a perfect peak sums to
        if strength > FAINTEST:
            bases.append(_base(((x - MARGIN) / SPACE, (y - MARGIN) / SPACE), strength, logits, picture))
    return sorted(bases, key=lambda base: -base.strength)


def _base(at: Point, strength: float, logits: Floats, picture: Floats) -> Base:
    x, y = (side * SPACE + MARGIN for side in at)
    cell = logits[:, int(y // STRIDE), int(x // STRIDE)]
    rims = np.exp(cell[5:] - cell[5:].max())
    nudged = float(1 / (1 + np.exp(-cell[4].clip(-30, 30))))
    return Base(at, strength, tuple((rims / rims.sum()).tolist()), nudged, _look(picture, x, y))


def _summit(three: Floats) -> float:
    """How far from the middle of three samples their bell curve peaks."""
    left, middle, right = np.log(three + 1e-9).tolist()
    return float(min(max((right - left) / max(2 * (2 * middle - left - right), 1e-6), -0.6), 0.6))


def _look(picture: Floats, x: float, y: float) -> Floats:
    """Quartiles of lightness and of two colour contrasts over the base, in logarithms so light cancels."""
    patch = np.log(cv2.getRectSubPix(picture, (9, 9), (x - 0.5, y - 0.5)).reshape(-1, 3) + 20)
    mixed = patch @ np.array([[1 / 3, 0, -1], [1 / 3, -2, 0.5], [1 / 3, 2, 0.5]])
    return np.asarray(np.sort(mixed, axis=0)[[16, 40, 64]].ravel())
