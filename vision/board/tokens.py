"""Exploration and quest tokens. Their size and look are learnt from those that lie on this table."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Floats, Point, Space
from vision.board.change import SHADE, SLIGHT, Change, around, disc, point_of, share
from vision.board.flat import MARGIN, SPACE

RADII = (4.5, 5.0, 5.5, 6.0, 6.5, 7.0, 7.5, 8.25)  # pixels, that tokens may have
SIDE = 23  # pixels of the picture kept of each
ROUNDISH = 0.13  # the least roundness of a token that is expected, or of a known kind
ROUND = 0.3  # and of any other disc: printed floors seldom reach it
ALIKE = 0.1  # the most that two tokens of a kind differ
GLIMPSE = 3  # pixels of a token that peeps out from under a figure: the fewest that count
PLAIN = 12  # and that are sure
MOST_SPACES = 6  # that are searched for new tokens in one picture
_WEIGHTS = np.array([1, 1.5, 1.5], np.float32)
_WAYS = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(16) * math.tau / 16])


@dataclass(eq=False)
class Token:
    at: Point
    picture: Floats

    @property
    def space(self) -> Space:
        return math.floor(self.at[0]), math.floor(self.at[1])


class Tokens:
    def __init__(self) -> None:
        self.unsure: set[Space] = set()  # as of the last picture
        self.handled: list[Point] = []  # where tokens came or went in it
        self.taken: list[Point] = []  # and of those, where they went
        self._lying: list[Token] = []
        self._unseen: Counter[Space] = Counter()  # said to be there, and not found
        self._kinds: list[Floats] = []
        self._new: list[tuple[float, Point]] = []  # discs that have just appeared
        self._radius = RADII[3]

    @property
    def spaces(self) -> tuple[Space, ...]:
        return tuple(sorted([*(token.space for token in self._lying), *self._unseen.elements()]))

    @property
    def _face(self) -> NDArray[np.bool_]:
        return disc(self._radius, SIDE) > 0.5

    def lay(self, spaces: Iterable[Space], ground: Floats, unknown: Floats) -> None:
        """`ground` shows the board as it is without figures, except where `unknown` is 1."""

        def discs_in(space: Space, radius: float) -> list[tuple[float, Point]]:
            return [each for each in _discs(ground, space, radius) if share(unknown, each[1], radius) < 0.25]

        wanted, had = Counter(sorted(spaces)), Counter(self.spaces)
        if not self._kinds and wanted:  # of rings within rings, the outer one is the token's edge
            self._radius = max(
                RADII,
                key=lambda r: r * sum(how for at, n in wanted.items() for how, _ in discs_in(at, r)[:n]),
            )
        for space in (wanted - had) + (had - wanted) + self._unseen:
            least = ROUND if _on(unknown, space).any() else ROUNDISH  # it may lie under a figure
            discs = [(how + self._known(ground, at), at) for how, at in discs_in(space, self._radius)]
            found = [at for how, at in sorted(discs, reverse=True) if how > least][: wanted[space]]
            self._lying = [token for token in self._lying if token.space != space]
            for at in found:
                self._add(at, ground)
            self._unseen[space] = wanted[space] - len(found)

    def lose_sight(self) -> None:
        """They may have been pushed about, so the next `lay` looks for them all."""
        self._unseen, self._lying = Counter(self.spaces), []

    def dropped(self, change: Change, spaces: Collection[Space], feet: Collection[Point]) -> list[Point]:
        """Where a token of a known kind has come into view. `feet` are where figures stood before."""
        self._new = self._new_discs(change, spaces)
        tokens = [at for _, at in self._new if self._known(change.now, at)]
        figures = [self._kind(change.before, at) for at in feet] if tokens else []
        return [
            at
            for at in tokens
            if 1.5 * _nearest(kind := self._kind(change.now, at), self._kinds) < _nearest(kind, figures)
        ]

    def shows_one(self, change: Change, at: Point) -> bool:
        """Whether a token lies there in plain view, so that it is no figure."""
        return any(
            math.dist(token.at, at) < 0.15
            and (change.unlike(around(change.now, token.at, SIDE), token.picture, 0.4)[self._face] > 1).mean()
            < 0.1
            for token in self._lying
        )

    def see(self, change: Change, dropped: list[Point], hidden: Floats, handled: Floats) -> None:
        """`hidden` is 1 where figures stand in the way, and `handled` where some have just come or gone."""
        self.unsure, self.taken = set(), []
        for token in list(self._lying):
            slid = any(math.dist(token.at, at) < 0.25 for at in dropped)
            if slid or self._taken(token, change, hidden, handled):
                self._lying.remove(token)
                self.taken.append(token.at)
        self.handled = dropped + self.taken
        for at in dropped:
            self._unseen -= Counter([self._add(at, change.now).space])
        for how, at in self._new:
            whole = (
                how > ROUND and share(change.anything, at, self._radius) > 0.6 and share(hidden, at, 3) < 0.5
            )
            if whole and all(math.dist(at, each) > 0.2 for each in self.handled):
                self.unsure.add((math.floor(at[0]), math.floor(at[1])))  # a coin, or a token's other side
        self.unsure |= {space for space in +self._unseen if _on(change.things, space).sum() > PLAIN}

    def _add(self, at: Point, picture: Floats) -> Token:
        if not self._known(picture, at):
            self._kinds.append(self._kind(picture, at))
        self._lying.append(Token(at, around(picture, at, SIDE).copy()))
        return self._lying[-1]

    def _taken(self, token: Token, change: Change, hidden: Floats, handled: Floats) -> bool:
        """By the part of it that can be seen, which may be a sliver."""
        now, before = (around(each, token.at, SIDE) for each in (change.now, change.before))
        face, covered = self._face, around(hidden, token.at, SIDE) > 0
        changed = around(change.anything, token.at, SIDE) > 0
        if not (changed & face).any():
            return False
        if around(handled, token.at, SPACE + 1).any():  # shadows have moved too
            judged = face & ~covered
            shade = SHADE if _same_print(now[judged], token.picture[judged]) else 2 * SLIGHT
            gone = judged & (change.unlike(now, token.picture, shade) > 1)
            there = judged & (change.unlike(now, token.picture, min(shade, 0.4)) < 0.7)
        else:
            judged = face & (~covered | (change.unlike(before, token.picture, 0.3) < 1))
            gone = judged & changed & (change.unlike(now, token.picture, SLIGHT) > 1)
            there = face & ~covered & (change.unlike(now, token.picture, SLIGHT) < 0.7)
        count, left = int(gone.sum()), int(there.sum())
        specks = min(judged.sum() / 8, 1000 * change.anything.mean())  # that a noisy picture has anywhere
        if count < max(GLIMPSE, left / 2, specks) or self._under_a_wound(token, change, hidden):
            return False
        if count < max(2 * left, PLAIN, judged.sum() / 3):
            self.unsure.add(token.space)
        return count >= left

    def _under_a_wound(self, token: Token, change: Change, hidden: Floats) -> bool:
        """What has changed is a smaller disc."""
        now, before, changed, covered = (
            around(each, token.at, SIDE + 8) for each in (change.now, change.before, change.things, hidden)
        )
        near = disc(self._radius + 2, SIDE + 8) * cv2.blur(changed * (1 - covered / 2), (5, 5)) > 0.7
        return any(
            ((_roundness(now, radius) - _roundness(before, radius).clip(0))[near] > ROUND).any()
            for radius in (0.5 * self._radius, 0.65 * self._radius)
        )

    def _new_discs(self, change: Change, spaces: Collection[Space]) -> list[tuple[float, Point]]:
        if not self._kinds:
            return []
        filled = np.asarray(cv2.blur(change.anything, (2 * round(self._radius) - 3,) * 2), np.float32)
        changed = [
            space for space in spaces if _on(filled, space).max() > 0.6 and _on(change.things, space).any()
        ]
        changed.sort(key=lambda space: -float(_on(change.things, space).sum()))
        return [
            (how, at)
            for space in changed[:MOST_SPACES]
            for how, at in _discs(change.now, space, self._radius)
            if share(change.things, at, self._radius) > 0.25
            and all(math.dist(at, token.at) > 0.05 for token in self._lying)
        ]

    def _kind(self, picture: Floats, at: Point) -> Floats:
        """Its colours ring by ring, which are the same however it is turned."""
        discs = np.array([disc(self._radius * part, SIDE) for part in (0.45, 0.7, 0.92)])
        rings = np.diff(discs, axis=0, prepend=0)
        colours = np.tensordot(rings / rings.sum((1, 2), keepdims=True), around(picture, at, SIDE), 2)
        return np.asarray((colours - (0.7 * colours[:, 0].mean(), 0, 0)) * _WEIGHTS)

    def _known(self, picture: Floats, at: Point) -> bool:
        return _nearest(self._kind(picture, at), self._kinds) < ALIKE


def _same_print(now: Floats, then: Floats) -> bool:
    """Whether lights and darks still go together, as they do under a shadow, or are too few to tell."""
    if len(now) < 2 * PLAIN:
        return True
    new, old = now[:, 0] - now[:, 0].mean(), then[:, 0] - then[:, 0].mean()
    return bool(new @ old >= 0.3 * np.linalg.norm(new) * np.linalg.norm(old))


def _nearest(kind: Floats, others: Iterable[Floats]) -> float:
    return min((float(np.abs(kind - other).mean()) for other in others), default=math.inf)


def _on(picture: Floats, space: Space, grow: int = 0) -> Floats:
    left, top = (MARGIN + n * SPACE - grow for n in space)
    return picture[top : top + SPACE + 2 * grow, left : left + SPACE + 2 * grow]


def _discs(picture: Floats, space: Space, radius: float) -> list[tuple[float, Point]]:
    """The discs of this size whose middles are in a space, each with its roundness, roundest first."""
    grow = 11
    roundness, found = _roundness(_on(picture, space, grow), radius)[grow:-grow, grow:-grow].copy(), []
    while (best := cv2.minMaxLoc(roundness))[1] > ROUNDISH:
        x, y = best[3]
        found.append((best[1], point_of(MARGIN + space[0] * SPACE + x, MARGIN + space[1] * SPACE + y)))
        cv2.circle(roundness, (x, y), int(1.5 * radius), 0, -1)
    return found


def _roundness(picture: Floats, radius: float) -> Floats:
    """For each pixel: how evenly coloured a ring about it is, and how unlike most of what is just outside."""
    size, weighed = (picture.shape[1], picture.shape[0]), picture * _WEIGHTS
    middle = (np.array(size) - 1) / 2
    inside, outside = (
        np.array([cv2.getRectSubPix(weighed, size, at) for at in (middle + _WAYS * reach).tolist()])
        for reach in (radius - 1.2, radius + 1.5)
    )
    colour = inside.mean(0)
    step, spread = (
        np.sqrt(np.einsum("...c,...c", ring, ring)) for ring in (outside - colour, inside - colour)
    )
    return np.asarray(np.sort(step.clip(0, 0.8), axis=0)[:10].mean(0) - spread.mean(0))
