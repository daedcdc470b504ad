"""How each hero looks under this camera, to tell apart those whose rims are alike."""

import math
from collections import deque
from collections.abc import Iterable

import cv2
import numpy as np

from vision.board.base_detector import Base
from vision.board.calibration import Calibration, Floats, Point
from vision.board.change import pixel_of
from vision.board.flat import lean_at
from vision.board.hypotheses import guild_of

BODY = 0.38  # spaces above the board, where most of a figure's paint is
KEPT = 8  # looks of each hero, from its latest places
ALIKE = 0.35  # unpainted figures differ by this much from place to place
MOST_COST = 2.5  # a painted figure seen from its other side may pass for another

_CONTRASTS = np.array([[1, 0, 0, 0, 0], [0, 2, 0, -1.1, -1.1], [0, 0, 1, 1.2, -1.2]])
_WEIGHTS = np.exp(-((((np.indices((15, 15)).reshape(2, -1) - 7) ** 2).sum(0) / 25) ** 2))
_SHARES = np.linspace(0.1, 0.9, 5)[:, None, None] * _WEIGHTS.sum()


class Looks:
    def __init__(self) -> None:
        self._kept: dict[str, deque[tuple[Point, Floats]]] = {}

    def show(self, tones: Floats, calibration: Calibration) -> None:
        """The picture in which bases are to be looked at from now on."""
        self._tones, self._calibration = tones, calibration
        self._seen: dict[Point, Floats] = {}

    def keep(self, name: str, base: Base) -> None:
        kept = self._kept.setdefault(name, deque(maxlen=KEPT))
        if not kept or math.dist(kept[-1][0], base.at) > 0.1:
            kept.append((base.at, self._look(base.at)))

    def cost(self, name: str, base: Base, rivals: Iterable[str]) -> float:
        """Of calling it `name`: nothing, unless it is clearly more like one of the rivals of that guild."""
        kin = [each for each in rivals if each in self._kept and guild_of(each) == guild_of(name)]
        if name not in self._kept or not kin:
            return 0
        worse = self._distance(name, base) - min(self._distance(each, base) for each in kin)
        return min(max(3 * (worse - ALIKE), 0), MOST_COST)

    def _distance(self, name: str, base: Base) -> float:
        return 8 * min(float(np.abs(look - self._look(base.at)).mean()) for _, look in self._kept[name])

    def _look(self, at: Point) -> Floats:
        """Quantiles of the body's lightness and of four colour contrasts: the same however it is turned."""
        if at not in self._seen:
            middle = pixel_of(at + BODY * lean_at(self._calibration, at)).tolist()
            colours = cv2.getRectSubPix(self._tones, (15, 15), middle).reshape(-1, 3) @ _CONTRASTS
            ranks = (np.cumsum(_WEIGHTS[np.argsort(colours, axis=0)], axis=0) < _SHARES).sum(1)
            self._seen[at] = np.take_along_axis(np.sort(colours, axis=0), ranks, 0).ravel()
        return self._seen[at]
