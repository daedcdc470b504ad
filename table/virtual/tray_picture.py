"""Draws the virtual table's dice tray, as a camera above it would see it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.sets import BUILT_IN_FACES
from vision.dice.symbols import draw_symbol
from vision.pictures import Picture

FELT, WOOD, SKIN = (62, 104, 38), (84, 134, 176), (128, 158, 212)
BLACK, WHITE = (44, 42, 42), (222, 230, 234)
TEXELS = 64


@dataclass(frozen=True)
class LyingDie:
    face: str  # of the built-in arcadia or pips dice
    x: float  # the top face's centre, in pixels
    y: float
    angle: float = 0  # degrees clockwise
    spinning: bool = False  # drawn as a blur


class TrayPicture:
    def __init__(self, size: tuple[int, int] = (640, 480), die: int = 44) -> None:
        """`size` is the picture's width and height, and `die` a die's side, in pixels."""
        self.size, self.die = size, die
        wide, high = size
        wall = die // 2
        margin = wall + die
        self.floor = (margin, margin, wide - 2 * margin, high - 2 * margin)  # where a die's centre may lie
        self._empty = np.full((high, wide, 3), WOOD, np.uint8)
        cv2.rectangle(
            self._empty, (wall - 4, wall - 4), (wide - wall + 3, high - wall + 3), _shaded(WOOD, 0.6), -1
        )
        self._empty[wall:-wall, wall:-wall] = FELT
        grain = np.random.default_rng(0).normal(0, 4, (high, wide)).astype(np.float32)
        self._empty = (self._empty + cv2.blur(grain, (2, 2))[..., None]).clip(0, 255).astype(np.uint8)

    def draw(self, dice: Sequence[LyingDie] = (), hand: tuple[float, float] | None = None) -> Picture:
        """`hand` is the middle of a palm that reaches in from the bottom edge."""
        picture = self._empty.copy()
        for die in dice:
            _paste(picture, _shadow(self.die), die.x + self.die * 0.14, die.y + self.die * 0.18, die.angle)
        for die in dice:
            # Seen from above the tray's middle, a die shows the sides that face the middle.
            dx, dy = (
                (side / 2 - at) / max(self.size) * self.die * 0.4
                for side, at in zip(self.size, (die.x, die.y), strict=True)
            )
            for depth in (1, 0.66, 0.33):
                sides = _sprite(die.face, self.die, die.spinning, top=False)
                _paste(picture, sides, die.x + dx * depth, die.y + dy * depth, die.angle)
            _paste(picture, _sprite(die.face, self.die, die.spinning, top=True), die.x, die.y, die.angle)
        if hand:
            self._draw_hand(picture, round(hand[0]), round(hand[1]))
        return picture

    def _draw_hand(self, picture: Picture, x: int, y: int) -> None:
        unit = self.die
        limbs = [((x, y), (x + unit, self.size[1] + 2 * unit), 2.6), ((x, y), (x, y + unit // 2), 3.4)]
        for turn, length in ((-65, 2.8), (-22, 3.6), (-4, 3.9), (13, 3.7), (31, 3.1)):
            across, up = math.sin(math.radians(turn)) * unit, math.cos(math.radians(turn)) * unit
            limbs.append(
                ((round(x + 1.6 * across), y), (round(x + length * across), round(y - length * up)), 0.75)
            )
        for colour, extra in ((_shaded(SKIN, 0.75), 4), (SKIN, 0)):
            for start, end, width in limbs:
                cv2.line(picture, start, end, colour, round(width * unit) + extra, cv2.LINE_AA)


def _shaded(colour: tuple[int, ...], light: float) -> tuple[int, ...]:
    return tuple(round(level * light) for level in colour)


def _outline() -> NDArray[np.float32]:
    """A rounded square, in the middle of a sprite twice as wide."""
    inside = np.zeros((2 * TEXELS, 2 * TEXELS), np.uint8)
    start, end = TEXELS // 2 + 7, TEXELS * 3 // 2 - 8
    inside[start : end + 1, start : end + 1] = 1
    return np.asarray(7.5 - cv2.distanceTransform(1 - inside, cv2.DIST_L2, 5), np.float32)


@cache
def _shadow(side: int) -> NDArray[np.float32]:
    cover = cv2.GaussianBlur(_outline().clip(0, 1), (0, 0), 6) * 0.55
    return _sized(np.dstack([cover * 0] * 3 + [cover]), side)


@cache
def _sprite(face: str, side: int, spinning: bool, top: bool) -> NDArray[np.float32]:
    """Colours, already multiplied by the fourth channel, which is how much they cover."""
    kind, light_ink = (BUILT_IN_FACES["arcadia"] | BUILT_IN_FACES["pips"])[face]
    body, paint = (BLACK, WHITE) if light_ink > 0 else (WHITE, BLACK)
    ink = np.pad(draw_symbol(kind, TEXELS), TEXELS // 2)[..., None] / 255 * top
    inside = _outline()[..., None]
    light = (0.8 + inside / 20).clip(0.8, 1) if top else 0.66
    cover = inside.clip(0, 1)
    sprite = _sized(np.dstack([(ink * paint + (1 - ink) * body) * light * cover, cover]), side)
    if spinning:
        turns = (cv2.getRotationMatrix2D((side - 0.5, side - 0.5), turn, 1) for turn in range(-36, 37, 6))
        return np.asarray(np.mean([cv2.warpAffine(sprite, turn, (2 * side,) * 2) for turn in turns], axis=0))
    return sprite


def _sized(sprite: NDArray[np.floating], side: int) -> NDArray[np.float32]:
    return np.asarray(cv2.resize(sprite, (2 * side, 2 * side), interpolation=cv2.INTER_AREA), np.float32)


def _paste(picture: Picture, sprite: NDArray[np.float32], x: float, y: float, angle: float) -> None:
    middle, reach = (len(sprite) - 1) / 2, len(sprite) * 0.42
    left, top = max(0, int(x - reach)), max(0, int(y - reach))
    patch = picture[top : max(0, int(y + reach)), left : max(0, int(x + reach))]
    if patch.size:
        place = cv2.getRotationMatrix2D((middle, middle), -angle, 1)
        place[:, 2] += np.array([x - left - middle, y - top - middle])
        placed = cv2.warpAffine(sprite, place, patch.shape[1::-1])
        cover = cv2.cvtColor(1 - placed[..., 3], cv2.COLOR_GRAY2BGR)
        patch[:] = patch * cover + cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR)
