"""Doors, turned over or stood aside. How each side looks is learnt from the doors on this table."""

import math
from collections.abc import Mapping

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Floats, Point, Space
from vision.board.change import Change, around, pixel_of

Door = tuple[Space, Space]  # the spaces on its two sides, the lesser first
Line = NDArray[np.bool_]  # for each pixel of a door's length

ALONG = np.arange(-8, 9)  # pixels from a door's middle, within the shortest door
ACROSS = np.arange(-13, 14) / 2  # half pixels, as far as it may lie off its line
FACE = 11  # of those, within the narrowest door
TURNS = (0, -0.06, 0.06, -0.12, 0.12)  # radians by which it may lie askew
TOUCHED = 0.4  # of its length
ALIKE = 0.055  # the most that one side of a door differs when laid again
FEWEST_PIXELS = 7  # of its length, in view
_FACE = slice((len(ACROSS) - FACE) // 2, (len(ACROSS) + FACE) // 2)


class Doors:
    def __init__(self) -> None:
        self.unsure: set[Door] = set()  # as of the last picture
        self.handled: list[Point] = []
        self.open: dict[Door, bool] = {}
        self._looks: dict[tuple[Door, bool], Floats] = {}  # each door as last seen closed, and open

    def lay(self, doors: Mapping[Door, bool], ground: Floats) -> None:
        had, self.open = self.open, {(min(door), max(door)): is_open for door, is_open in doors.items()}
        self._looks = {key: look for key, look in self._looks.items() if key[0] in self.open}
        for door, is_open in self.open.items():
            if had.get(door) != is_open:
                self._looks.pop((door, not is_open), None)  # it was learnt from a misreading
            if had.get(door) != is_open or (door, is_open) not in self._looks:
                self._keep(door, _profiles(ground, door, np.ones(len(ALONG), bool)))

    def see(self, change: Change, hidden: Floats, handled: Floats) -> None:
        """`hidden` is 1 where figures stand in the way, and `handled` where some have just come or gone."""
        self.unsure, self.handled = set(), []
        for door, was_open in self.open.items():
            if not around(change.anything, _middle(door), len(ALONG)).any():
                continue
            touched, in_view = _along(change.anything, door), ~_along(hidden, door)
            by_itself = touched & ~_along(handled, door)  # no figure that came or went accounts for it
            views = [each for each in (in_view | by_itself, in_view) if each.sum() >= FEWEST_PIXELS]
            if not views:
                continue
            same, other, profiles, clear = min(
                (self._look(change.now, door, each) for each in views[: 1 + (views[0] != in_view).any()]),
                key=lambda look: min(look[:2]),
            )
            # A door that was turned behind a figure shows when that figure leaves.
            if touched[clear].mean() < TOUCHED and not (other < 1.5 * ALIKE and same > 3 * other + ALIKE):
                continue
            if by_itself[clear].mean() < TOUCHED and same < min(3 * ALIKE, other / 2):
                continue  # only uncovered, or in another shadow
            turned, sure = _verdict(was_open, same, other, touched[clear].mean() > 0.85)
            if min(same, other) > ALIKE and not in_view.all():  # half hidden, so only the change can tell
                turned, sure = turned or (by_itself[clear].mean() > TOUCHED and same > 3 * ALIKE), False
            if not sure:
                self.unsure.add(door)
            if turned:
                self.open[door] = not was_open
                self.handled.append(_middle(door))
            if turned and sure and clear.all():
                self._keep(door, profiles)

    def _look(self, picture: Floats, door: Door, clear: Line) -> tuple[float, float, Floats, Line]:
        """How unlike it is to the side that it showed, and to its other."""
        profiles, is_open = _profiles(picture, door, clear), self.open[door]
        return (
            self._unlike(profiles, door, is_open),
            self._unlike(profiles, door, not is_open),
            profiles,
            clear,
        )

    def _unlike(self, profiles: Floats, door: Door, is_open: bool) -> float:
        """Against the nearest doors, whose light is the most like its own."""
        others = [other for other, side in self._looks if side == is_open]
        others.sort(key=lambda other: math.dist(_middle(other), _middle(door)))
        return min(
            (_distance(profiles, self._looks[other, is_open]) for other in others[:5]), default=math.inf
        )

    def _keep(self, door: Door, profiles: Floats) -> None:
        """At the turn at which its lines are the most even, since that is how it lies."""
        faces = profiles[:, _FACE]
        self._looks[door, self.open[door]] = faces[(faces[..., 6:] - faces[..., :3]).mean((1, 2)).argmin()]


def _verdict(was_open: bool, same: float, other: float, replaced: bool) -> tuple[bool, bool]:
    """Whether it was turned, and whether that is sure. `replaced`: all of its length has changed."""
    if min(same, other) < ALIKE:
        return other < same, max(same, other) > 1.4 * min(same, other)
    if other < min(3 * ALIKE, same / 1.5):  # its other side, in a figure's shadow
        return True, False
    if was_open and other < math.inf:  # it is not closed, so it has been stood aside
        return False, other > 1.4 * ALIKE
    return replaced or same > 1.5 * ALIKE, replaced and same > 1.5 * ALIKE


def _middle(door: Door) -> Point:
    (left, top), (right, bottom) = door
    return (left + right + 1) / 2, (top + bottom + 1) / 2


def _strip(picture: Floats, door: Door, turn: float = 0) -> Floats:
    """The picture about a door, with the door lying along the rows."""
    turn += math.pi / 2 * (door[0][1] == door[1][1])
    along, across = np.array([(math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))])
    pixels = pixel_of(_middle(door)) + ALONG[:, None] * along + ACROSS[:, None, None] * across
    x, y = cv2.split(pixels.astype(np.float32))
    return np.asarray(cv2.remap(picture, x, y, cv2.INTER_LINEAR))


def _along(mask: Floats, door: Door) -> Line:
    return np.asarray(_strip(mask, door)[_FACE].mean(0) > 0.25)


def _profiles(picture: Floats, door: Door, clear: Line) -> Floats:
    """For each turn and each line along the door, the quartiles of its tones: no matter where it slid."""
    lines = np.sort(np.array([_strip(picture, door, turn)[:, clear] for turn in TURNS]), axis=2)
    return np.asarray(lines[:, :, np.arange(1, 4) * clear.sum() // 4].reshape(len(TURNS), len(ACROSS), 9))


def _distance(profiles: Floats, look: Floats) -> float:
    """At the best turn and offset, either way round, forgiving most of a shadow."""
    windows = np.lib.stride_tricks.sliding_window_view(profiles, FACE, axis=1)
    apart = np.array([windows - look.T, windows - look[::-1].T])
    apart[..., ::3, :] -= 0.8 * apart[..., ::3, :].mean((-1, -2), keepdims=True)
    return float(np.abs(apart).mean((-1, -2)).min()) * 2
