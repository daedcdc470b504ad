"""Checks the whole board against what is believed, so that a change that the network missed is not lost."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

import cv2

from vision.board.base_detector import CLEAR, Base, Spotted
from vision.board.calibration import Floats, Point, Space
from vision.board.change import Change, around, disc, likeness, point_of, share
from vision.board.hypotheses import Figure, guild_of, reach

PLAIN = 0.7  # the strength of a base that must be somebody's
SUSPECT = 0.5  # as likely a change as not
SOLID = 0.4  # of the doubt that a wholly new patch takes away
TRACE = 0.2  # the strength of a base that may be what is left of one
HANDLED = 0.85
EITHER = 0.65  # a chance of a nudge that leaves a move nearly as likely
BASE = 4.5  # pixels: the radius of the smallest
FILLED = 0.8
SHOWS_THROUGH = 0.6  # the likeness of a print to itself in shade. Under a figure it is seldom 0.4
NEAR = 0.35  # spaces


class Audit:
    """Adds to what the network spotted. What is added must be explained, or else the reading is unsure."""

    def __init__(self, empty: Floats | None, spaces: Collection[Space]) -> None:
        self._empty, self._spaces = empty, spaces
        self._excused: list[Point] = []  # things that look like figures, and have been asked about

    def excuse(self, places: Collection[Point]) -> None:
        self._excused += places

    def review(
        self, spotted: Spotted, change: Change, figures: Sequence[Figure], explained: Collection[Point]
    ) -> tuple[Spotted, list[Base]]:
        """With the doubtful arrivals and departures. `explained` is where doors and tokens were handled."""
        spotted = _with_exchanges(spotted, change, figures)
        if self._empty is None:  # then only changes can be seen
            return _with_solid_arrivals(spotted, change), []
        spotted = self._without_shadows(spotted, change, figures)
        came, went = self._patches(change, explained)
        unseen = [figure for figure in figures if not figure.at]  # so faint that their leaving is faint too
        faint = [base for base in spotted.left if base.strength < SUSPECT and _anyones(base, unseen, 1)]
        come = self._arrivals(spotted, figures, came)
        gone = [
            spotted.departure(at, SUSPECT) for at in went if _strongest(spotted.left, at, 2 * NEAR) < SUSPECT
        ]
        gone = [base for base in gone if _anyones(base, figures, 3)]
        left = _with(spotted.left, [replace(base, strength=SUSPECT) for base in faint])
        gone += self._absent(replace(spotted, left=_with(left, gone)), change, figures)
        return replace(spotted, arrived=_with(spotted.arrived, come), left=_with(left, gone)), come + gone

    def _without_shadows(self, spotted: Spotted, change: Change, figures: Sequence[Figure]) -> Spotted:
        """A figure hides the floor's print. A shadow that a moved lamp has thrown does not."""
        assert self._empty is not None
        shadows = [
            base
            for base in spotted.arrived + spotted.present
            if all(not figure.at or math.dist(figure.at, base.at) > NEAR for figure in figures)
            and likeness(change.now, self._empty, base.at, BASE) > SHOWS_THROUGH
            and share(change.things, base.at, BASE) < 0.1
        ]
        arrived, present = (
            [base for base in bases if all(base is not each for each in shadows)]
            for bases in (spotted.arrived, spotted.present)
        )
        return replace(spotted, arrived=arrived, present=present)

    def _arrivals(self, spotted: Spotted, figures: Sequence[Figure], came: list[Point]) -> list[Base]:
        """A patch needs a trace of a base, or it would be every coin and card."""
        strangers = self._strangers(spotted, figures)
        suspects = [
            spotted.arrival(at, SUSPECT)
            for at in came
            if _strongest(spotted.arrived + spotted.present, at)
            and _strongest(spotted.arrived, at, 2 * NEAR) < SUSPECT
            and not _strongest(strangers, at)
            and all(not figure.at or math.dist(figure.at, at) > NEAR for figure in figures)
        ]
        return [base for base in strangers + suspects if tuple(map(math.floor, base.at)) in self._spaces]

    def _patches(self, change: Change, explained: Collection[Point]) -> tuple[list[Point], list[Point]]:
        """Where something as large as a base has come onto the bare floor, and where one has gone."""
        assert self._empty is not None
        weights = disc(BASE)
        filled = cv2.filter2D(change.things, -1, weights / weights.sum())
        came, went = list[Point](), list[Point]()
        for _ in range(8):
            _, most, _, (x, y) = cv2.minMaxLoc(filled)
            if most < FILLED:
                break
            cv2.circle(filled, (x, y), int(3 * BASE), 0, -1)
            at = point_of(x, y)
            if all(math.dist(at, each) > NEAR for each in explained):
                now, before = (self._bare(change, picture, at) for picture in (change.now, change.before))
                if now != before:
                    (went if now else came).append(at)
        return came, went

    def _bare(self, change: Change, picture: Floats, at: Point) -> bool:
        assert self._empty is not None
        weights = disc(BASE)
        other = (
            change.unlike(around(picture, at, len(weights)), around(self._empty, at, len(weights)), 0.4) > 1
        )
        return bool((other * weights).sum() < 0.25 * weights.sum())

    def _strangers(self, spotted: Spotted, figures: Sequence[Figure]) -> list[Base]:
        """Plain bases that are nobody's and that nobody saw arrive. Each is brought up once."""
        self._excused = [at for at in self._excused if _strongest(spotted.present, at)]
        strangers = [
            base
            for base in spotted.present
            if base.strength >= PLAIN
            and _strongest(spotted.arrived, base.at) < SUSPECT
            and all(math.dist(base.at, at) > NEAR for at in self._excused)
            and not any(math.dist(f.at, base.at) < 0.25 if f.at else reach(f, base) < 3 for f in figures)
        ]
        self.excuse([base.at for base in strangers])
        return strangers

    def _absent(self, spotted: Spotted, change: Change, figures: Sequence[Figure]) -> list[Base]:
        """Figures in whose place there is only floor, though nobody saw them leave."""
        return [
            spotted.departure(figure.at, PLAIN)
            for figure in figures
            if figure.at
            and _strongest(spotted.present, figure.at) < 0.15
            and _strongest(spotted.left, figure.at) < SUSPECT
            and self._bare(change, change.now, figure.at)
        ]


def untouched(change: Change, figures: Sequence[Figure], present: Sequence[Base]) -> set[Figure]:
    """Those that look just as they did, whatever has come or gone beside them."""
    return {
        figure
        for figure in figures
        if figure.at
        and share(change.anything, figure.at, 3) < 0.1
        # Grey plastic can leave a grey floor with no change but at its rim.
        and (_strongest(present, figure.at) or share(change.anything, figure.at, 8) < 0.1)
    }


def lingers(origin: Base, present: Sequence[Base], figures: Sequence[Figure]) -> bool:
    """Whether something of a figure that seems to have left is still there, and is no other's."""
    rest = [base for base in present if all(not f.at or math.dist(f.at, base.at) > 0.2 for f in figures)]
    return _strongest(rest, origin.at) > TRACE


def _with_solid_arrivals(spotted: Spotted, change: Change) -> Spotted:
    """Figures look faint with no empty board to compare, so a patch that is wholly new bears one out."""
    solid = [
        replace(base, strength=base.strength + SOLID * (1 - base.strength))
        for base in spotted.arrived
        if base.strength > CLEAR and share(change.things, base.at, 2 * BASE) > FILLED
    ]
    return replace(spotted, arrived=_with(spotted.arrived, solid))


def _with_exchanges(spotted: Spotted, change: Change, figures: Sequence[Figure]) -> Spotted:
    """Two heroes of a guild who both look different where they stand may have changed places."""
    changes = {figure: share(change.anything, figure.at, 6) for figure in figures if figure.at}
    # In a new light or a noisy picture, more than a guild's three look different.
    usual = min(sorted([0, 0, 0, 0, *changes.values()])[-4], 10 * float(change.anything.mean()))
    stirred = [
        (guild_of(figure.name), figure.space, figure.at, standing.at)
        for figure in figures
        if figure.at
        and guild_of(figure.name)
        and (standing := next((b for b in spotted.present if math.dist(b.at, figure.at) < NEAR), None))
        and (_strongest(spotted.left, figure.at) > 0.1 or changes[figure] > 0.05 + 3 * usual)
    ]
    pairs = [one for one in stirred if any(one[0] == other[0] and one[1] != other[1] for other in stirred)]
    left = [replace(spotted.departure(old, HANDLED), nudged=EITHER) for _, _, old, _ in pairs]
    arrived = [replace(spotted.arrival(new, HANDLED), nudged=EITHER) for _, _, _, new in pairs]
    return replace(spotted, left=_with(spotted.left, left), arrived=_with(spotted.arrived, arrived))


def _anyones(base: Base, figures: Sequence[Figure], cost: float) -> bool:
    return any(reach(figure, base) < cost for figure in figures)


def _strongest(bases: Sequence[Base], at: Point, within: float = NEAR) -> float:
    return max((base.strength for base in bases if math.dist(base.at, at) < within), default=0)


def _with(bases: list[Base], better: list[Base]) -> list[Base]:
    kept = [base for base in bases if not _strongest(better, base.at, 0.25)]
    return sorted(kept + better, key=lambda base: -base.strength)
