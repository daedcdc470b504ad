"""Finds the bases of figures in flat pictures, with a small network trained by scripts/board."""

import math
from collections.abc import Callable, Sequence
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
DOUBTFUL = (0.15, 0.9)  # the strengths of a change that gets a second look
WINDOW = 24  # cells: the side of that look, and of the pictures that the network learnt from
MOST_WINDOWS = 3
TINTED = 0.12  # as much of a colour cast as the network has learnt to ignore
WEIGHTS = Path(__file__).with_name("base_detector.onnx")

# Each is its own inverse.
_WAYS: tuple[Callable[[Floats], Floats], ...] = (
    lambda planes: planes[:, ::-1, ::-1],
    lambda planes: planes.transpose(0, 2, 1),
    lambda planes: planes[:, ::-1, ::-1].transpose(0, 2, 1),
)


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
    planes = _planes(current, earlier, None if empty is None else relit(empty, now), known)
    logits = _run(planes)[0]
    maps = _chances(logits[:4])
    for row, col in _doubts(maps):
        _look_again(planes[0], maps, logits, row, col)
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
def _network(pictures: int) -> cv2.dnn.Net:
    """One for whole boards and one for batches of windows, since a change of shape is slow."""
    return cv2.dnn.readNetFromONNX(str(WEIGHTS))


def _run(planes: Floats) -> Floats:
    network = _network(len(planes))
    network.setInput(planes)
    return np.asarray(network.forward())


def _chances(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))))


def _doubts(maps: Floats) -> list[tuple[int, int]]:
    """The cells of the strongest arrivals and departures that are neither plain nor negligible."""
    peaks = [peak for heat in maps[1:3] for peak in _peaks(heat) if DOUBTFUL[0] < peak[0] < DOUBTFUL[1]]
    cells: list[tuple[int, int]] = []
    for _, row, col in sorted(peaks, reverse=True):
        if all(math.dist((row, col), cell) > WINDOW / 6 for cell in cells):
            cells.append((row, col))
    return cells[:MOST_WINDOWS] if min(maps.shape[1:]) >= WINDOW else []


def _look_again(planes: Floats, maps: Floats, logits: Floats, row: int, col: int) -> None:
    """Average in the same place seen three other ways round. A figure is in each; a mistake seldom is."""
    top, left = (
        min(max(at - WINDOW // 2, 0), side - WINDOW)
        for at, side in zip((row, col), maps.shape[1:], strict=True)
    )
    window = planes[:, top * STRIDE :, left * STRIDE :][:, : WINDOW * STRIDE, : WINDOW * STRIDE]
    told = _run(np.array([way(window) for way in _WAYS]))
    looks = np.array([way(each) for way, each in zip(_WAYS, told, strict=True)])
    away = np.hypot(*np.ogrid[top - row : top - row + WINDOW, left - col : left - col + WINDOW])
    weight = (4 - 12 * away / WINDOW).clip(0, 1) * len(_WAYS) / (len(_WAYS) + 1)  # its rim sees too little
    for whole, others in ((maps[:3], _chances(looks[:, :3])), (logits, looks)):
        part = whole[:, top : top + WINDOW, left : left + WINDOW]
        part += weight * (others.mean(0) - part)


def _planes(now: Floats, before: Floats, empty: Floats | None, known: Sequence[Point]) -> Floats:
    """As scripts/board/train.py lays them out. Logarithms make a difference the same in any light."""
    level = (before[MARGIN:-MARGIN, MARGIN:-MARGIN].mean() + 130) / 2
    gains = (_balance(now) / level).astype(np.float32)[:, None, None]

    def logs(picture: Floats) -> Floats:
        return np.asarray(np.log(np.ascontiguousarray(picture.transpose(2, 0, 1)) * gains + np.float32(0.25)))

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


def _balance(picture: Floats) -> Floats:
    """Gains that take out most of a lamp's colour: a warm one makes grey plastic as beige as a street."""
    white = np.log(np.percentile(picture[MARGIN:-MARGIN:4, MARGIN:-MARGIN:4], 95, axis=(0, 1)) + 8)
    cast = white - white.mean()
    return np.asarray(np.exp((cast.clip(-TINTED, TINTED) - cast).clip(-0.5, 0.5)))


def _peaks(heat: Floats) -> list[tuple[float, int, int]]:
    """The strength, row and column of each, strongest first."""
    tops = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST)
    strengths = cv2.blur(heat, (3, 3)) * (9 / 3.8)  # a perfect peak sums to 3.8
    cells = (np.argwhere((tops & (strengths > FAINTEST))[1:-1, 1:-1]) + 1).tolist()
    peaks = [(min(1.0, float(strengths[row, col])), row, col) for row, col in cells]
    return sorted(peaks, key=lambda peak: -peak[0])


def _bases(heat: Floats, logits: Floats, picture: Floats) -> list[Base]:
    bases = []
    for strength, row, col in _peaks(heat):
        around = heat[row - 1 : row + 2, col - 1 : col + 2]
        x = (col + 0.5 + _summit(around.sum(0))) * STRIDE
        y = (row + 0.5 + _summit(around.sum(1))) * STRIDE
        bases.append(_base(((x - MARGIN) / SPACE, (y - MARGIN) / SPACE), strength, logits, picture))
    return bases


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
