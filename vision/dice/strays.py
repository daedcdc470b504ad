"""Compares a throw with the empty tray: what was there already, and what is new but no die."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.dice.finding import Pyramid
from vision.dice.networks import Floats, Spot

PIXELS = 30_000
CHANGED = 0.2  # in the log of a colour's level
SHADOW = 2.5, 0.3  # it may darken this much, and shift the hue by this share of that
DIE_REACH = 1.1  # face widths from its centre: a die's own sides and glow


class Change:
    """How a picture differs from the empty tray's, once light and white balance are made the same."""

    def __init__(self, now: Pyramid, empty: Pyramid) -> None:
        self._scale = min(1.0, (PIXELS / (now.high * now.wide)) ** 0.5)
        self._usual_die = min(now.high, now.wide) / 12
        after, before = (self._levels(pyramid) for pyramid in (now, empty))
        gain = np.median((after - before)[::3, ::3], axis=(0, 1))
        # Anything between a pixel's neighbours is no change, so a tray that was nudged a little is the same.
        near = np.ones((3, 3), np.uint8)
        after -= gain
        change = after - after.clip(cv2.erode(before, near), cv2.dilate(before, near))
        blue, green, red = change.transpose(2, 0, 1)
        most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
        self._changed = np.maximum(most, -least) > CHANGED / 2
        tinted = most - least > CHANGED + SHADOW[1] * (-least).clip(0) + 0.5 * least.clip(-9, 0) * (most > 0)
        shadow = (most < 0.05) & (most - least < CHANGED - 0.6 * least) & (least > -SHADOW[0])
        self._solid = ((tinted | (most > 2 * CHANGED)) & ~shadow).astype(np.uint8)

    def _levels(self, pyramid: Pyramid) -> Floats:
        return np.log(pyramid.scaled(self._scale).astype(np.float32) + 16)

    def is_new(self, spot: Spot) -> bool:
        x, y, reach = (
            round(spot.x * self._scale),
            round(spot.y * self._scale),
            int(spot.size * self._scale * 0.7),
        )
        patch = self._changed[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        return bool(np.count_nonzero(patch) > 0.03 * patch.size)

    def strays(self, dice: Sequence[Spot]) -> list[Spot]:
        """New things, from about half a die upwards, that none of `dice` explains."""
        side = (float(np.median([die.size for die in dice])) if dice else self._usual_die) * self._scale
        left = self._solid.copy()
        for die in dice:
            centre = round(die.x * self._scale), round(die.y * self._scale)
            cv2.circle(left, centre, round(die.size * self._scale * DIE_REACH), (0,), -1)
        thinnest = np.ones((max(2, round(side / 4)),) * 2, np.uint8)
        _, _, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(left, cv2.MORPH_OPEN, thinnest))
        found = (
            [box for box in boxes[1:].tolist() if box[4] > 0.2 * side**2]
            or [
                (x, y, wide, high, area)  # at the edge, a little may be all that shows of a die
                for x, y, wide, high, area in boxes[1:].tolist()
                if area > 0.08 * side**2 and not (0 < x < left.shape[1] - wide and 0 < y < len(left) - high)
            ]
        )
        return [
            Spot((x + wide / 2) / self._scale, (y + high / 2) / self._scale, max(wide, high) / self._scale)
            for x, y, wide, high, _ in found
        ]
