"""The figures that are believed to be on the board: their names, their bases and how they look."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from vision.board.base_detector import RIMS, Base
from vision.board.calibration import Space
from vision.board.hypotheses import Figure, Hints, Hypothesis, Step, guild_of, newcomers, reach, rim_cost
from vision.board.looks import Looks
from vision.board.reading import Move

FAINT = 0.15  # the least strength of a base where a figure is known to stand
MAY_BE = 0.2  # the least chance of a rim that is taken for the expected one
TOLD_APART = 2.0  # the least cost of another name that rules it out


class Roster:
    def __init__(self) -> None:
        self.figures: list[Figure] = []
        self.looks = Looks()
        self._names: set[str] = set()
        self._present: Sequence[Base] = ()

    def correct(self, figures: Mapping[str, Space]) -> list[Figure]:
        """Returns those that were believed to stand where they do not."""
        known = {(figure.name, figure.space): figure for figure in self.figures}
        self.figures = [known.pop((name, space), Figure(name, space)) for name, space in figures.items()]
        self._names |= set(figures)
        self.find_bases(self._present)
        return list(known.values())

    def learn_looks(self) -> None:
        """From the last picture, once the players have had their chance to correct it."""
        for figure in self.figures:
            if figure.at and guild_of(figure.name) and not self._mates(figure):
                base = next((base for base in self._present if math.dist(base.at, figure.at) < 0.15), None)
                if base:
                    self.looks.keep(figure.name, base)

    def strangeness(self, figure: Figure, base: Base) -> float:
        """The cost of a hero looking more like another of its guild than like itself."""
        return self.looks.cost(figure.name, base, [each.name for each in self.figures])

    def find_bases(self, present: Sequence[Base]) -> None:
        """Give each figure whose base is not known the likeliest one that no other stands on."""
        self._present = present
        taken = [figure.at for figure in self.figures if figure.at]
        unplaced = [figure for figure in self.figures if not figure.at]
        options = [
            (
                cost + rim_cost(figure, base) + self.strangeness(figure, base) - 2 * math.log(base.strength),
                figure,
                base,
            )
            for figure in unplaced
            for base in present
            if base.strength >= FAINT and (cost := reach(figure, base)) < 3
        ]
        for _, figure, base in sorted(options, key=lambda option: option[0]):
            if figure in self.figures and all(math.dist(base.at, at) > 0.25 for at in taken):
                alike = self._alike(figure.name, base, [f.name for f in unplaced if f.space == figure.space])
                found = replace(figure, at=base.at, rims=base.rims, mistakable=alike)
                self.figures[self.figures.index(figure)] = found
                taken.append(base.at)

    def moves(self, hypothesis: Hypothesis, hints: Hints | None) -> dict[Step, Move]:
        moves: dict[Step, Move] = {}
        for step in hypothesis.steps:
            if step.figure and step.space != step.figure.space:
                moves[step] = Move(step.figure.name, step.figure.space, step.space, self._mates(step.figure))
            elif not step.figure and step.base and step.space and not _stayed(step):
                given = {move.name for move in moves.values()}
                awaited = [
                    name for name in newcomers(hints or {}, self.figures, step.space) if name not in given
                ]
                name = self._name_for(step.base, awaited, given)
                rivals = self._alike(name, step.base, awaited) if guild_of(name) else frozenset()
                moves[step] = Move(name, None, step.space, rivals)
        return moves

    def follow(self, hypothesis: Hypothesis, moves: dict[Step, Move]) -> None:
        figures = {figure.name: figure for figure in self.figures}
        for step in hypothesis.steps:
            if step in moves:
                name = moves[step].name
                figures.pop(name, None)
                if step.base and step.space:
                    figures[name] = Figure(name, step.space, step.base.at, step.base.rims)
            elif step.figure and step.base:
                figures[step.figure.name] = replace(step.figure, at=step.base.at)
        self.figures = list(figures.values())
        self._names |= set(figures)

    def _mates(self, figure: Figure) -> frozenset[str]:
        return figure.mistakable & {each.name for each in self.figures if each.space == figure.space}

    def _alike(self, name: str, base: Base, others: Collection[str]) -> frozenset[str]:
        """Those of the others that this base could as well belong to."""
        kin = [other for other in others if other != name and guild_of(other) == guild_of(name)]
        return frozenset(other for other in kin if self.looks.cost(other, base, [name]) < TOLD_APART)

    def _name_for(self, base: Base, awaited: Collection[str], given: set[str]) -> str:
        """One that the rules expect, if its rim could be this one: blue and green are easily mistaken."""
        rims = {name: base.rims[RIMS.index(guild_of(name))] for name in awaited}
        if rims and max(rims.values()) >= MAY_BE:
            return max(rims, key=lambda name: (rims[name], -self.looks.cost(name, base, awaited)))
        fresh = (f"{base.rim or 'figure'}-{number}" for number in count(1))
        return next(name for name in fresh if name not in self._names | given)


def _stayed(step: Step) -> bool:
    """Whether something that we have no name for was only nudged."""
    return bool(step.origin and step.space == tuple(map(math.floor, step.origin.at)))
