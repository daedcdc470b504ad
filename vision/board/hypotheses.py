"""Weighs the ways in which known figures could have made the departures and arrivals that were seen.

Costs are minus the logarithm of a chance, so they add up, and one more is e times less likely.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.board.base_detector import RIMS, Base
from vision.board.calibration import Point, Space

Hints = Mapping[str, Collection[Space | None]]  # where each figure may go now; None is off the board

MOVING = 1.0
NUDGING = 1.0
LEAVING = 3.5
ENTERING = 3.5
MEANWHILE = 2.0  # either of those, when the board has been hidden for whole turns
UNEXPECTED = 2.0  # against the hints: players do break rules
STRANGER = 4.0  # something leaves from where no figure was known
UNTOUCHED = 6.0  # a figure moves, and its place looks the same
OVERLAPPING = 6.0
HEAD = 5.0  # a new figure that may be only the top of a tall one
PLACING = 0.04  # spaces: how exactly a base is found
BEAM = 60


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    space: Space
    at: Point | None = None  # None until its base has been seen
    rims: tuple[float, ...] | None = None  # as last seen, for a figure whose name gives no guild
    mistakable: frozenset[str] = frozenset()  # those it was first seen with, and may really be


@dataclass(frozen=True, eq=False)
class Step:
    figure: Figure | None  # None if it is new to us
    origin: Base | None
    base: Base | None  # None if it left the board
    space: Space | None


@dataclass(frozen=True)
class Hypothesis:
    cost: float = 0
    steps: tuple[Step, ...] = ()


def guild_of(name: str) -> str | None:
    guild = name.partition("-")[0]
    return guild if guild in RIMS else None


def rim_cost(figure: Figure, base: Base) -> float:
    if guild := guild_of(figure.name):
        return -math.log(base.rims[RIMS.index(guild)] + 0.01)
    return -math.log(float(np.dot(figure.rims, base.rims) if figure.rims else base.rims[0]) + 0.02)


def doubt(base: Base) -> float:
    """The cost of believing in a base rather than not: below zero for a clear one."""
    strength = min(base.strength, 0.93)
    certainty = math.log(min((1.02 - base.strength) / 0.2, 1))
    return 2.6 * math.log(0.27 / strength) - 6.4 * max(strength - 0.27, 0) + certainty


def unlikeness(origin: Base, base: Base) -> float:
    return float(np.abs(origin.look - base.look).mean()) * 8


def _may_be_a_head(base: Base, bases: Sequence[Base]) -> bool:
    return base.strength < 0.9 and any(
        other.strength > base.strength + 0.1 and math.dist(other.at, base.at) < 0.6 for other in bases
    )


def spaces_under(base: Base, spaces: Collection[Space]) -> Iterator[tuple[Space, float]]:
    """The space that a base stands in and, if it is on a line, the other, each with its cost."""
    x, y = base.at
    for col in {math.floor(x - 4 * PLACING), math.floor(x + 4 * PLACING)}:
        for row in {math.floor(y - 4 * PLACING), math.floor(y + 4 * PLACING)}:
            if (col, row) in spaces:
                inside = (0.5 - abs(x - col - 0.5), 0.5 - abs(y - row - 0.5))
                yield (col, row), sum(math.log1p(math.exp(-depth / PLACING)) for depth in inside)


def reach(figure: Figure, base: Base) -> float:
    """The cost of taking a base for the one that this figure stood on."""
    col, row = figure.space
    outside = math.hypot(*(max(abs(v - n - 0.5) - 0.4, 0) for v, n in zip(base.at, (col, row), strict=True)))
    loosely = (outside / 0.16) ** 2 / 2
    return min((math.dist(figure.at, base.at) / 0.13) ** 2 / 2, loosely + 4) if figure.at else loosely + 0.5


@dataclass(frozen=True)
class Teller:
    figures: Sequence[Figure]
    spaces: Collection[Space]
    hints: Hints | None
    strangeness: Callable[[Figure, Base], float]  # the cost of a hero looking like another
    untouched: Collection[Figure]
    long_hidden: bool = False  # anything may have happened, so the hints only give names

    def hypotheses(self, left: Sequence[Base], arrived: Sequence[Base]) -> list[Hypothesis]:
        """The likeliest first. A beam search: each departure in turn, then each arrival not yet used."""
        left, arrived = self._without_floor(left, arrived)
        left = [origin for origin in left if not (_may_be_a_head(origin, left) and self._unknown(origin))]
        clear = [origin for origin in left if origin.strength > 0.4]
        likest = {
            id(base): min((unlikeness(origin, base) for origin in clear), default=9) for base in arrived
        }
        places = [
            (base, space, cost + doubt(base))
            for base in arrived
            for space, cost in spaces_under(base, self.spaces)
        ]
        alone = {id(base): list(self._entrances(base, places)) for base in arrived}
        worth = {key: min([0, *(cost for cost, _ in options)]) for key, options in alone.items()}
        beam = [Hypothesis()]
        for origin in left:
            beam = self._extended(beam, list(self._departures(origin, places, likest)), worth)
        for base in arrived:
            beam = self._extended(beam, alone[id(base)], worth)
            worth[id(base)] = 0
        return sorted(
            (Hypothesis(s.cost + self._crowding(s), s.steps) for s in beam),
            key=lambda hypothesis: hypothesis.cost,
        )

    def _unknown(self, origin: Base) -> bool:
        return all(reach(figure, origin) > 4 for figure in self.figures)

    def _without_floor(self, left: Sequence[Base], arrived: Sequence[Base]) -> tuple[list[Base], list[Base]]:
        """Where no figure stood, what seems to leave as something arrives is the floor being covered."""
        gone, come = list(left), list(arrived)
        for origin in left:
            if origin.nudged < 0.5 and self._unknown(origin):
                for place, base in enumerate(come):
                    if base.strength > 0.12 and math.dist(origin.at, base.at) < 0.25:
                        come[place] = replace(base, strength=1 - (1 - base.strength) * (1 - origin.strength))
                        gone = [each for each in gone if each is not origin]
                        break
        return gone, come

    @staticmethod
    def _extended(
        beam: list[Hypothesis], options: list[tuple[float, Step]], worth: dict[int, float]
    ) -> list[Hypothesis]:
        longer = list(beam)
        for hypothesis in beam:
            used = {id(part) for step in hypothesis.steps for part in (step.figure, step.base) if part}
            longer += [
                Hypothesis(hypothesis.cost + cost, (*hypothesis.steps, step))
                for cost, step in options
                if id(step.figure) not in used and id(step.base) not in used
            ]
        # An arrival still unused will pay off later, so a hypothesis that has spent one is not ahead for it.
        return sorted(longer, key=lambda s: s.cost - sum(worth.get(id(step.base), 0) for step in s.steps))[
            :BEAM
        ]

    def _departures(
        self, origin: Base, places: list[tuple[Base, Space, float]], likest: dict[int, float]
    ) -> Iterator[tuple[float, Step]]:
        suspects: list[tuple[Figure | None, float]] = [
            (f, c + UNTOUCHED * (f in self.untouched)) for f in self.figures if (c := reach(f, origin)) < 7
        ]
        if any(spaces_under(origin, self.spaces)):
            suspects.append((None, STRANGER))
        for figure, cost in suspects:
            cost += doubt(origin)
            yield (
                cost + (MEANWHILE if self.long_hidden else LEAVING) + self._surprise(figure, None),
                Step(figure, origin, None, None),
            )
            for base, space, placing in places:
                way = self._going(figure, origin, base, likest[id(base)])
                going = way + (rim_cost(figure, base) if figure else 1)
                yield (
                    cost + placing + going + self._surprise(figure, space),
                    Step(figure, origin, base, space),
                )
                for awaited in () if figure else self._unplaced(space):
                    known = way + rim_cost(awaited, base)
                    yield cost + placing + known, Step(awaited, origin, base, space)

    def _unplaced(self, space: Space) -> list[Figure]:
        """Those that we were told stand there, and that a hand has yet to put there."""
        return [figure for figure in self.figures if figure.space == space and figure.at is None]

    def _going(self, figure: Figure | None, origin: Base, base: Base, likest: float) -> float:
        """Light and floor change a figure's look, so what counts most is whether another is more like it."""
        unlike = unlikeness(origin, base)
        exchanged = (1 - base.nudged) * max(unlike - 1.5, 0)  # a nudge changes neither light nor floor
        if figure and guild_of(figure.name):
            unlike = min(likest, 1.5, unlike) + self.strangeness(figure, base)
        else:
            unlike = min(likest, 1.5, unlike) + min(2 * max(unlike - likest, 0), 5)
        if math.dist(origin.at, base.at) < 0.5:
            return NUDGING + unlike + exchanged - math.log(base.nudged + 0.03)
        return MOVING + unlike - math.log(1.1 - base.nudged)

    def _entrances(self, base: Base, places: list[tuple[Base, Space, float]]) -> Iterator[tuple[float, Step]]:
        for _, space, cost in (place for place in places if place[0] is base):
            awaited = self.hints is None or newcomers(self.hints, self.figures, space)
            entering = MEANWHILE if self.long_hidden else ENTERING + (0 if awaited else UNEXPECTED)
            head = HEAD * _may_be_a_head(base, [place[0] for place in places])
            yield cost + entering + head, Step(None, None, base, space)
            for figure in self._unplaced(space):
                yield cost + MOVING + rim_cost(figure, base), Step(figure, None, base, space)

    def _surprise(self, figure: Figure | None, space: Space | None) -> float:
        if self.hints is None or self.long_hidden:
            return 0
        return 0 if figure and space in (figure.space, *self.hints.get(figure.name, ())) else UNEXPECTED

    def _crowding(self, hypothesis: Hypothesis) -> float:
        """Two bases cannot overlap, and a third figure seldom joins two."""
        moved = {step.figure for step in hypothesis.steps}
        standing = [(figure.space, figure.at) for figure in self.figures if figure not in moved]
        cost = 0.0
        for step in hypothesis.steps:
            if step.base and step.space:
                company = Counter(space for space, _ in standing)[step.space]
                cost += (0, 0.7, 3)[min(company, 2)]
                cost += OVERLAPPING * any(at and math.dist(at, step.base.at) < 0.26 for _, at in standing)
                standing.append((step.space, step.base.at))
        return cost


def newcomers(hints: Hints, figures: Collection[Figure], space: Space) -> list[str]:
    """The figures off the board that the rules expect in a space."""
    on_board = {figure.name for figure in figures}
    return [name for name, spaces in hints.items() if name not in on_board and space in spaces]


def outcomes(hypotheses: list[Hypothesis]) -> list[tuple[float, Hypothesis]]:
    """Hypotheses that end alike, pooled: each outcome's chance and its best hypothesis, likeliest first."""
    pooled: dict[frozenset[object], tuple[float, Hypothesis]] = {}
    for hypothesis in hypotheses:
        ends = Counter(
            (step.figure and (step.figure.mistakable | {step.figure.name}), step.space)
            for step in hypothesis.steps
            if not step.figure or step.space != step.figure.space
        )
        weight, best = pooled.get(key := frozenset(ends.items()), (0.0, hypothesis))
        pooled[key] = weight + math.exp(hypotheses[0].cost - hypothesis.cost), best
    total = sum(weight for weight, _ in pooled.values())
    return sorted(
        ((weight / total, hypothesis) for weight, hypothesis in pooled.values()), key=lambda pair: -pair[0]
    )
