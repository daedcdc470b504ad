"""Dice that the picture's edge cuts off. Too little of them may show for the finder."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.finding import Pyramid
from vision.dice.networks import Floats, Spot
from vision.dice.overview import SIDE, Overview

Mask = NDArray[np.bool_]
WHOLE = 0.3  # face widths from a face's centre to the edge: any nearer, and part of its symbol is missing
STANDS_OUT = 0.4  # in the log of a colour's level
DEPTH = 2 * SIDE  # whatever reaches this far in is a wall or an arm


def cut_off(face: Spot, pyramid: Pyramid) -> bool:
    return min(face.x, face.y, pyramid.wide - 1 - face.x, pyramid.high - 1 - face.y) < WHOLE * face.size


def slivers(view: Overview) -> list[Spot]:
    """Things of a die's size that poke into the picture where its edge crosses the tray's floor."""
    if min(view.picture.shape[:2]) <= DEPTH:
        return []
    masks = np.dstack([view.floor, view.covered(0.9), view.covered(1.7)])
    places = np.dstack(list(np.indices(view.floor.shape)))
    found = []
    for turns in range(4):
        floor, dice, shadows = np.rot90(masks, turns)[:DEPTH].transpose(2, 0, 1)
        for at in _poking(np.rot90(view.levels, turns)[:DEPTH], floor, dice, shadows):
            y, x = np.rot90(places, turns)[1, at]
            found.append(view.spot(x, y))
    return found


def _poking(levels: Floats, floor: Mask, dice: Mask, shadows: Mask) -> Iterator[int]:
    """Places along the top edge where a patch of one colour begins that is small, and lies on the floor."""
    beside = cv2.dilate(floor[:1].astype(np.uint8), np.ones((1, 2 * SIDE + 1)))[0] > 0
    untried = beside & ~floor[0] & ~dice[0]
    for at in np.flatnonzero(untried).tolist():
        if not untried[at]:
            continue
        window = np.s_[:, max(0, at - 2 * DEPTH) : at + 2 * DEPTH]
        change = levels[0, at] - np.median(levels[window][floor[window]], axis=0)
        most, least = change.max(), change.min()
        shadow = shadows[0, at] and most < 0 and most - least < -0.5 * least
        if max(most, -least) < STANDS_OUT or shadow:
            continue
        alike = np.zeros(floor.shape, np.uint8)
        alike[window] = np.abs(levels[window] - levels[0, at]).max(2) < 0.45 * max(most, -least)
        parts = cv2.connectedComponents(alike * ~dice)[1]
        patch = (parts == parts[0, at]).astype(np.uint8)
        untried &= patch[0] == 0
        left, _, wide, deep = cv2.boundingRect(patch)
        small = 0.3 * SIDE <= wide < 3 * SIDE and 2 <= deep < 0.8 * DEPTH
        if small and patch.sum() > 0.35 * wide * deep and patch[0].sum() >= 0.3 * SIDE:
            wider, close = (cv2.dilate(patch, np.ones((reach, reach))) for reach in (SIDE + 3, 5))
            if (floor | shadows)[wider > close].mean() > 0.35:
                untried &= wider[0] == 0
                yield left + wide // 2
