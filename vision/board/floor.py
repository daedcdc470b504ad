"""The picture of the board without figures, kept true as doors and tokens are handled."""

import math
from collections.abc import Collection

import cv2
import numpy as np

from vision.board.calibration import Floats, Point
from vision.board.change import pixel_of, tones
from vision.board.flat import relit
from vision.pictures import Picture

REACH = 10  # pixels from the middle of a door or token to beyond its edge
CLEAR_OF = 0.9  # spaces from a figure to floor that it neither hides nor shades


class Floor:
    """Bare floor where this picture still showed a token would pass for a grey figure."""

    def __init__(self, flat: Picture, first: Picture) -> None:
        self.flat, self._first = flat.copy(), first
        self.tones: Floats = tones(relit(flat, first))  # changed in place, for those who hold it
        self._stale: list[Point] = []

    def update(
        self, now: Picture, handled: Collection[Point], taken: Collection[Point], feet: Collection[Point]
    ) -> None:
        """Where tokens were `taken`, the floor is guessed until no figure stands in the way."""
        self._stale += [at for at in handled if at not in self._stale]
        shown = [at for at in self._stale if all(math.dist(at, foot) > CLEAR_OF for foot in feet)]
        if not (shown or taken):
            return
        self._stale = [at for at in self._stale if at not in shown]
        if hidden := [at for at in taken if at not in shown]:
            self.flat = np.asarray(cv2.inpaint(self.flat, self._mask(hidden), 3, cv2.INPAINT_TELEA), np.uint8)
        if shown:
            cv2.copyTo(relit(now, self.flat).astype(np.uint8), self._mask(shown), self.flat)
        self.tones[:] = tones(relit(self.flat, self._first))

    def _mask(self, places: Collection[Point]) -> Picture:
        mask = np.zeros(self.flat.shape[:2], np.uint8)
        for at in places:
            cv2.circle(mask, pixel_of(at).round().astype(int).tolist(), REACH, 1, -1)
        return mask
