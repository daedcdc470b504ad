"""Dice that lie on a hand, told without a picture of the empty tray.

Wood and card have the colour of skin, so size decides: a palm is a few dice wide, on something else.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.networks import Floats, Spot
from vision.dice.overview import RAYS, SIDE, Overview, sample

NARROWEST, WIDEST = 1.2 * SIDE, 4.6 * SIDE  # a palm's radius: about 45 mm, under dice of 12 to 19 mm


def palms(view: Overview) -> list[Spot]:
    if not view.dice:
        return []
    held = [(die, ground) for die, ground in zip(view.dice, view.grounds, strict=True) if _like_skin(ground)]
    if not held:
        return []
    blue, green, red = cv2.split(view.levels - np.median([ground for _, ground in held], axis=0))
    alike = (np.abs(red - green) < 0.13) & (np.abs(green - blue) < 0.15) & (np.abs(green) < 0.7)
    whole = cv2.medianBlur((alike | view.covered(1)).astype(np.uint8), 5)
    parts = cv2.connectedComponents(whole, connectivity=4)[1]
    middle = np.mean([complex(die.x, die.y) for die, _ in held])
    if any(abs(complex(die.x, die.y) - middle) > WIDEST for die, _ in held):
        return []
    die = held[0][0]
    part = parts[int(np.clip(die.y, 0, len(parts) - 1)), int(np.clip(die.x, 0, parts.shape[1] - 1))]
    palm = _palm(parts == part, alike, view, die)
    return [palm] if palm else []


def _palm(skin: NDArray[np.bool_], bare: NDArray[np.bool_], view: Overview, die: Spot) -> Spot | None:
    """Where the widest circle that fits has a palm's size, and most ways out of it soon leave the skin."""
    room = cv2.distanceTransform(skin.astype(np.uint8), cv2.DIST_L2, 3)
    near = np.zeros(skin.shape, np.uint8)
    cv2.circle(near, (round(die.x), round(die.y)), 3 * SIDE, (1,), -1)
    _, radius, _, (x, y) = cv2.minMaxLoc(room, near)
    if not NARROWEST < radius < WIDEST:
        return None
    palm = cv2.circle(np.zeros(skin.shape, np.uint8), (x, y), round(radius), (1,), -1) > view.covered(0.8)
    if np.count_nonzero(bare & palm) <= 0.7 * np.count_nonzero(palm):
        return None
    points = complex(x, y) + RAYS * radius * np.linspace(1.1, 1.7, 4)
    beyond = (sample(skin.astype(np.uint8), points) == 0) & ~_like_skin(sample(view.levels, points), 0.33)
    outline = max(
        cv2.findContours(skin.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len
    )
    limbs = cv2.contourArea(outline) < 0.9 * cv2.contourArea(cv2.convexHull(outline))  # a small tray has none
    limbs |= bool(np.hypot(*(outline[:, 0] - (x, y)).T).max() > 2.6 * radius)
    return view.spot(x, y, 2 * radius) if limbs and beyond.any(1).mean() > 0.45 else None


def _like_skin(levels: Floats, within: float = 0.24) -> NDArray[np.bool_]:
    """Of any tone: redder than it is green, and no bluer."""
    blue, green, red = np.moveaxis(levels, -1, 0)
    return np.asarray((np.abs(red - green - 0.39) < within) & (np.abs(green - blue - 0.24) < within + 0.04))
