"""The project's own drawings of a sword, a bow, a burst, a shield and pips, as ink on one face."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

Points = Sequence[tuple[float, float]]
Between = Callable[[float, float], float]
CANVAS = 192
PIPS: dict[str, Points] = {
    "1": [(0, 0)],
    "2": [(-1, 1), (1, -1)],
    "3": [(-1, 1), (0, 0), (1, -1)],
    "4": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "5": [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    "6": [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


class Pen:
    """Draws on a face that spans -1 to 1 both ways."""

    def __init__(self) -> None:
        self.ink = np.zeros((CANVAS, CANVAS), np.uint8)

    def fill(self, points: Points, ink: int = 255) -> None:
        cv2.fillPoly(self.ink, [self._pixels(points)], (ink,))

    def line(self, points: Points, width: float, ink: int = 255, closed: bool = False) -> None:
        cv2.polylines(self.ink, [self._pixels(points)], closed, (ink,), max(1, round(width * CANVAS / 2)))

    def dot(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        centre = self._pixels([(x, y)])[0].tolist()
        cv2.circle(self.ink, centre, round(radius * CANVAS / 2), (ink,), -1)

    @staticmethod
    def _pixels(points: Points) -> NDArray[np.int32]:
        return np.asarray(np.rint((np.array(points) + 1) * CANVAS / 2 - 0.5), np.int32)


def draw_symbol(name: str, size: int, chance: random.Random | None = None) -> NDArray[np.uint8]:
    """Ink from 0 to 255 on a square face. With `chance`, in another artist's proportions."""
    between: Between = chance.uniform if chance else lambda low, high: (low + high) / 2
    pen = Pen()
    if name in PIPS:
        _pips(pen, between, name)
    elif name != "blank":
        {"sword": _sword, "bow": _bow, "burst": _burst, "shield": _shield}[name](pen, between)
    return np.asarray(cv2.resize(pen.ink, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


def plain_shapes(size: int) -> Iterator[NDArray[np.uint8]]:
    """What many games print, and could pass for one of our symbols: rings, blobs, bars and crosses."""
    for reach in (0.5, 0.7):
        drawn = []
        for corners in (3, 4, 6, 40):
            outline = [
                (reach * math.sin(turn), reach * math.cos(turn))
                for turn in np.linspace(0, math.tau, corners + 1)
            ]
            drawn += [Pen(), Pen(), Pen()]
            drawn[-3].fill(outline)
            drawn[-2].line(outline, 0.1)
            drawn[-1].line(outline, 0.22)
        for arms in (0, reach):
            drawn.append(Pen())
            drawn[-1].line([(0, -reach), (0, reach), (0, 0), (-arms, 0), (arms, 0)], 0.2)
        for pen in drawn:
            yield np.asarray(cv2.resize(pen.ink, (size, size), interpolation=cv2.INTER_AREA), np.uint8)


def _pips(pen: Pen, between: Between, name: str) -> None:
    spread = between(0.33, 0.6)
    radius = min(between(0.12, 0.24), spread * 0.52)
    across = spread
    if name == "6":
        spread = max(spread, 0.4)
        across, radius = spread * between(0.7, 1.05), min(radius, spread * 0.46)
    elif name == "1" and between(0, 1) > 0.8:
        radius = between(0.2, 0.4)
    for x, y in PIPS[name]:
        pen.dot(x * across, y * spread, radius)


def _sword(pen: Pen, between: Between) -> None:
    tip, end, guard = -between(0.68, 0.9), between(0.62, 0.85), between(0.18, 0.42)
    root, belly, point = between(0.07, 0.17), between(0.07, 0.19), between(0.15, 0.45)
    pen.fill([(0, tip), (belly, tip + point), (root, guard), (-root, guard), (-belly, tip + point)])
    reach, curl = root + between(0.1, 0.26), between(-0.1, 0.1)
    pen.line([(-reach, guard + curl), (0, guard), (reach, guard + curl)], between(0.06, 0.15))
    pen.line([(0, guard), (0, end)], between(0.07, 0.14))
    pen.dot(0, end, between(0.05, 0.13))
    if between(0, 1) > 0.75:
        pen.line([(0, tip + point), (0, guard - 0.1)], 0.04, ink=0)


def _bow(pen: Pen, between: Between) -> None:
    span, back, belly = between(0.5, 0.8), between(-0.2, 0.15), between(0.25, 0.5)
    shape, drawn = between(0.6, 1.5), max(0, between(-0.15, 0.6))
    limb = [(back + belly * math.cos(t * 1.57) ** shape, span * t) for t in np.linspace(-1, 1, 21)]
    pen.line(limb, between(0.07, 0.17))
    pen.line([limb[0], (back - drawn, 0), limb[-1]], between(0.025, 0.11))
    if between(0, 1) > 0.6:
        for x, y in (limb[0], limb[-1]):
            pen.line([(x, y), (x + 0.06, y * 1.12)], 0.08)
    if between(0, 1) < 0.92:
        nock, tip = back - drawn - between(0, 0.2), min(0.88, back + belly + between(0.1, 0.45))
        pen.line([(nock, 0), (tip - 0.1, 0)], between(0.04, 0.12))
        barb = between(0.04, 0.18)
        pen.fill([(tip, 0), (tip - 0.24, barb), (tip - 0.24, -barb)])
        if between(0, 1) > 0.55:
            pen.line([(nock - 0.08, -0.1), (nock + 0.06, 0), (nock - 0.08, 0.1)], 0.06)


def _burst(pen: Pen, between: Between) -> None:
    spikes, outer = round(between(5.6, 10.6)), between(0.55, 0.85)
    inner, hollow = outer * between(0.55, 0.82), between(1, 2.2)
    star = []
    for step in range(spikes * 8):
        radius = inner + (outer - inner) * abs(step % 8 / 4 - 1) ** hollow
        turn = step / (spikes * 8) * math.tau
        star.append((radius * math.sin(turn), -radius * math.cos(turn)))
    style = between(0, 1)
    if style < 0.7:
        pen.line(star, between(0.04, 0.19), closed=True)
    else:
        pen.fill(star)
        if style < 0.93:
            pen.dot(0, 0, inner * between(0.5, 0.85), ink=0)
    if between(0, 1) < 0.85:
        pen.dot(0, 0, between(0.06, 0.2))


def _shield(pen: Pen, between: Between) -> None:
    wide, top, foot = between(0.38, 0.62), -between(0.38, 0.6), between(0.52, 0.78)
    peak, taper = between(-0.06, 0.2), between(1.8, 4)
    side = [(wide * (1 - t**taper), top + (foot - top) * t) for t in np.linspace(0, 1, 12)]
    outline = [(0, top - peak), *side, *((-x, y) for x, y in reversed(side))]
    style = between(0, 1)
    if style > 0.88:
        pen.line(outline, between(0.08, 0.18), closed=True)
        return
    pen.fill(outline)
    if style > 0.75:
        pen.line([(x * 0.75, y * 0.75) for x, y in outline], 0.05, ink=0, closed=True)
