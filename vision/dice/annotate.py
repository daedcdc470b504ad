"""Draws a reading on its picture."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.dice.reader import Reading
from vision.pictures import Picture
from vision.stillness import Region

SURE, DOUBTFUL, EDGE = (120, 230, 120), (0, 190, 255), (0, 0, 0)


def annotate(
    picture: Picture, reading: Reading, region: Region | None = None, name: Callable[[str], str] | None = None
) -> Picture:
    """A copy, cut to `region`, with whatever is doubtful ringed. With `name`, each face is labelled too."""
    drawn = picture.copy()
    if name:
        for die in reading.dice:
            outline = cv2.boxPoints(((die.x, die.y), (die.size, die.size), die.angle))
            colour = SURE if die.sure else DOUBTFUL
            cv2.polylines(
                drawn, [np.rint(outline).astype(np.int32)], True, colour, 1 + int(die.size / 40), cv2.LINE_AA
            )
    doubtful = [(die.x, die.y, die.size) for die in reading.dice if not die.sure]
    for x, y, size in doubtful + [(stray.x, stray.y, stray.size * 0.8) for stray in reading.strays]:
        width = int(min(max(2, size / 10), len(picture) / 80 + 2))
        for colour, extra in ((EDGE, 2), (DOUBTFUL, 0)):
            cv2.circle(drawn, (round(x), round(y)), round(size), colour, width + extra, cv2.LINE_AA)
    if name:
        for die in reading.dice:
            words = name(die.face) + ("" if die.sure else "?")
            _label(drawn, words, die.x, die.y + die.size * 0.55, max(11, round(die.size / 3.5)))
    if region is None:
        return drawn
    left, top, wide, high = region
    return np.ascontiguousarray(drawn[max(0, top) : top + high, max(0, left) : left + wide])


def _label(picture: Picture, words: str, x: float, y: float, size: int) -> None:
    font = cv2.FontFace("sans")
    wide = cv2.getTextSize((0, 0), words, (0, 0), font, size)[2]
    left = max(0, min(round(x - wide / 2), picture.shape[1] - wide))
    top = min(round(y), len(picture) - size - 4)
    cv2.rectangle(picture, (left - 2, top), (left + wide + 2, top + size + 3), EDGE, -1)
    cv2.putText(picture, words, (left, top + size - 1), (255, 255, 255), font, size)
