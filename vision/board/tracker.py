"""Follows figures by name from one still picture of the board to the next."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from vision.board.alignment import Fit, Landmarks
from vision.board.base_detector import RIMS, STRIDE, Base, Spotted, spot
from vision.board.calibration import Calibration, Point, Space, size_of
from vision.board.flat import MARGIN, SPACE, flatten, grid_of, mask_of, unbanded
from vision.board.hypotheses import (
    Figure,
    Hints,
    Hypothesis,
    Step,
    Teller,
    guild_of,
    newcomers,
    reach,
    rim_cost,
    spaces_under,
)
from vision.pictures import Picture

Door = tuple[Space, Space]  # the spaces on its two sides, the lesser first

SURE = 0.9  # the least chance of a reading that is accepted unasked
CLEAR = 0.35  # the least strength of a base that counts by itself
FAINT = 0.15  # and of one where a figure is known to stand
MAY_BE = 0.2  # the least chance of a rim that is taken for the expected one
COVERED_CELLS = 24  # 64 cells make a space
MOST_CHANGES = 40


@dataclass(frozen=True)
class Move:
    name: str
    start: Space | None  # None: it came onto the board
    end: Space | None  # None: it left the board
    or_else: frozenset[str] = frozenset()  # it may be one of these, which shared its space and look like it


@dataclass(frozen=True)
class Guess:
    chance: float
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Pointing:
    space: Space
    figure: str | None  # None: the finger is on an empty space
    sure: bool


@dataclass(frozen=True)
class Reading:
    settled: bool  # False while something is in the way or the board is lost; then nothing has changed
    sure: bool  # of the figures
    figures: dict[str, Space]
    changed: frozenset[Space] = frozenset()
    moves: tuple[Move, ...] = ()
    others: tuple[Guess, ...] = ()  # what else may have happened, likeliest first
    lost: bool = False
    covered: frozenset[Space] = frozenset()
    pointing: Pointing | None = None
    doors_open: frozenset[Door] = frozenset()  # of those that `Tracker.lay` was given
    tokens: tuple[Space, ...] = ()  # a space for each exploration or quest token, sorted
    unsure_doors: frozenset[Door] = frozenset()  # these may have been turned just now, or not: ask
    unsure_tokens: frozenset[Space] = frozenset()  # likewise, a token may have come or gone here


@dataclass(frozen=True)
class Sighting:
    at: Point
    rim: str | None
    clear: bool  # it would count even where no figure is expected


@dataclass(frozen=True)
class Census:
    settled: bool
    seen: dict[Space, list[Sighting]] = field(default_factory=dict)
    lost: bool = False

    def against(self, figures: Mapping[str, Space]) -> tuple[list[str], list[Space]]:
        """The figures missing from their spaces, and a space for each figure that should not be there."""
        spare = Counter((space, one.rim) for space, all_there in self.seen.items() for one in all_there)
        missing = []
        for name, space in figures.items():
            if spare[space, guild_of(name)]:
                spare[space, guild_of(name)] -= 1
            else:
                missing.append(name)
        return missing, sorted(space for space, _ in spare.elements())


class Tracker:
    """`calibration` fits `picture`, in which `figures` stand. `empty` shows the same board without them."""

    def __init__(
        self,
        calibration: Calibration,
        spaces: Collection[Space],
        picture: Picture,
        figures: Mapping[str, Space],
        empty: Picture | None = None,
    ) -> None:
        self.calibration, self.spaces = calibration.resized(size_of(picture)), frozenset(spaces)
        self._board = mask_of(self.spaces)[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE] > 0
        self._first = self._last = Landmarks(flatten(picture, self.calibration, grid_of(spaces)), self.spaces)
        fit = None if empty is None else self._first.find(empty, self.calibration)
        self._empty = unbanded(fit.flat, self._first.flat, fit.calibration) if fit else None
        self._present = spot(self._last.flat, self._last.flat, self._empty).present
        self._figures: list[Figure] = []
        self._names: set[str] = set()
        self.lay({}, ())
        self.correct(figures)

    @property
    def figures(self) -> dict[str, Space]:
        return {figure.name: figure.space for figure in self._figures}

    def reading(self) -> Reading:
        """What is believed now, with no news."""
        return Reading(True, True, self.figures, doors_open=self._doors_open, tokens=self._tokens)

    def lay(self, doors: Mapping[Door, bool], tokens: Iterable[Space]) -> None:
        """The doors, each open or not, and a space for each token, as in the last settled picture."""
        self._doors_open = frozenset((min(door), max(door)) for door, is_open in doors.items() if is_open)
        self._tokens = tuple(sorted(tokens))

    def see(self, picture: Picture, hints: Hints | None = None) -> Reading:
        """Read a still picture. Hints tip a close call; a clear move is read whatever they say."""
        fit = self._find(picture)
        if fit is None:
            return replace(self.reading(), settled=False, sure=False, lost=True)
        spotted = spot(fit.flat, self._last.flat, self._empty, [f.at for f in self._figures if f.at])
        if covered := self._covered(spotted):
            return replace(self.reading(), settled=False, sure=False, covered=covered)
        teller = Teller(self._figures, self.spaces, hints)
        hypotheses = teller.hypotheses(spotted.left[:MOST_CHANGES], spotted.arrived[:MOST_CHANGES])
        (chance, hypothesis), *others = _outcomes(hypotheses)
        moves = self._moves(hypothesis, hints)
        guesses = tuple(
            Guess(odds, tuple(self._moves(other, hints).values()))
            for odds, other in others[:4]
            if odds > 0.005
        )
        strays = {self._space_of(step.origin) for step in hypothesis.steps if step.origin and not step.figure}
        changed = {space for move in moves.values() for space in (move.start, move.end)} | strays
        self._follow(hypothesis, moves)
        self._keep(fit, spotted)
        spaces = frozenset(space for space in changed if space)
        sure = chance >= SURE and not strays
        return replace(self.reading(), sure=sure, changed=spaces, moves=tuple(moves.values()), others=guesses)

    def correct(self, figures: Mapping[str, Space]) -> None:
        """Where the figures really stood in the last settled picture. Whatever was misread is forgotten."""
        for name, space in figures.items():
            if space not in self.spaces:
                raise ValueError(f"{name} is at {list(space)}, which is not on the board")
        known = {(figure.name, figure.space): figure for figure in self._figures}
        self._figures = [known.get((name, space)) or Figure(name, space) for name, space in figures.items()]
        self._names |= set(figures)
        self._find_bases()

    def restart(self, picture: Picture, figures: Mapping[str, Space]) -> Reading:
        """Take up tracking from this picture, whatever happened since the last. Unsettled: try the next."""
        fit, spotted = self._survey(picture)
        if fit is None or spotted is None:
            return Reading(False, False, self.figures, lost=fit is None)
        self._figures = []
        self._keep(fit, spotted)
        self.correct(figures)
        return Reading(True, True, self.figures)

    def census(self, picture: Picture | None = None) -> Census:
        """What seems to stand where in a picture, or in the last settled one. Tracking is not affected."""
        present = self._present
        if picture is not None:
            fit, spotted = self._survey(picture)
            if spotted is None:
                return Census(False, lost=fit is None)
            present = spotted.present
        seen: dict[Space, list[Sighting]] = {}
        standing = Counter(self.figures.values())
        for base in sorted(present, key=lambda base: -base.strength):
            if (space := self._space_of(base)) is None:
                continue
            # With no picture of the empty board, figures look faint: those expected get the benefit.
            expected = self._empty is None and len(seen.get(space, ())) < standing[space]
            if base.strength >= (FAINT if expected else CLEAR):
                seen.setdefault(space, []).append(Sighting(base.at, _rim_of(base), base.strength >= CLEAR))
        return Census(True, seen)

    def _find(self, picture: Picture) -> Fit | None:
        """By the last picture, which is most alike; then by the first, so that small errors cannot add up."""
        fit = self._last.find(picture, self.calibration)
        if fit and self._first is not self._last:
            anchored = self._first.refine(picture, fit.calibration, fit.flat)
            if anchored and self._first.distance(anchored.calibration, fit.calibration) < 0.1:
                fit = anchored
        return fit and replace(fit, flat=unbanded(fit.flat, self._last.flat, fit.calibration))

    def _survey(self, picture: Picture) -> tuple[Fit | None, Spotted | None]:
        fit = self._find(picture)
        spotted = spot(fit.flat, self._last.flat, self._empty) if fit else None
        return fit, None if spotted is None or self._covered(spotted) else spotted

    def _covered(self, spotted: Spotted) -> frozenset[Space]:
        cells = np.argwhere(self._board & (spotted.cover > 0.6))
        if len(cells) < COVERED_CELLS:
            return frozenset()
        return frozenset((col, row) for row, col in ((cells * STRIDE - MARGIN) // SPACE).tolist())

    def _keep(self, fit: Fit, spotted: Spotted) -> None:
        self.calibration, self._present = fit.calibration, spotted.present
        self._last = Landmarks(fit.flat, self.spaces)
        self._find_bases()

    def _space_of(self, base: Base) -> Space | None:
        return min(spaces_under(base, self.spaces), key=lambda place: place[1], default=(None, 0))[0]

    def _find_bases(self) -> None:
        """Give each figure whose base is not known the likeliest one that no other stands on."""
        taken = [figure.at for figure in self._figures if figure.at]
        unplaced = [figure for figure in self._figures if not figure.at]
        options = [
            (cost + rim_cost(figure, base) - 2 * math.log(base.strength), figure, base)
            for figure in unplaced
            for base in self._present
            if base.strength >= FAINT and (cost := reach(figure, base)) < 3
        ]
        for _, figure, base in sorted(options, key=lambda option: option[0]):
            if figure in self._figures and all(math.dist(base.at, at) > 0.25 for at in taken):
                alike = {
                    f.name
                    for f in unplaced
                    if f.space == figure.space and guild_of(f.name) == guild_of(figure.name)
                }
                found = replace(
                    figure, at=base.at, rims=base.rims, mistakable=frozenset(alike - {figure.name})
                )
                self._figures[self._figures.index(figure)] = found
                taken.append(base.at)

    def _moves(self, hypothesis: Hypothesis, hints: Hints | None) -> dict[Step, Move]:
        moves: dict[Step, Move] = {}
        for step in hypothesis.steps:
            if step.figure and step.space != step.figure.space:
                mates = {
                    f.name for f in self._figures if f.space == step.figure.space
                } & step.figure.mistakable
                moves[step] = Move(step.figure.name, step.figure.space, step.space, frozenset(mates))
            elif not step.figure and step.base and step.space and not _stayed(step):
                awaited = newcomers(hints or {}, self._figures, step.space)
                name = self._name_for(step.base, awaited, {move.name for move in moves.values()})
                moves[step] = Move(name, None, step.space)
        return moves

    def _name_for(self, base: Base, awaited: Iterable[str], given: set[str]) -> str:
        """One that the rules expect, if its rim could be this one: blue and green are easily mistaken."""
        rims = {name: base.rims[RIMS.index(guild_of(name))] for name in awaited if name not in given}
        if rims and max(rims.values()) >= MAY_BE:
            return max(rims, key=rims.__getitem__)
        fresh = (f"{_rim_of(base) or 'figure'}-{number}" for number in count(1))
        return next(name for name in fresh if name not in self._names | given)

    def _follow(self, hypothesis: Hypothesis, moves: dict[Step, Move]) -> None:
        figures = {figure.name: figure for figure in self._figures}
        for step in hypothesis.steps:
            if step in moves:
                figures.pop(moves[step].name, None)
                if step.base and step.space:
                    figures[moves[step].name] = Figure(
                        moves[step].name, step.space, step.base.at, step.base.rims
                    )
            elif step.figure and step.base:
                figures[step.figure.name] = replace(step.figure, at=step.base.at)
        self._figures = list(figures.values())
        self._names |= set(figures)


def _rim_of(base: Base) -> str | None:
    return RIMS[int(np.argmax(base.rims))]


def _stayed(step: Step) -> bool:
    """Whether something that we have no name for was only nudged."""
    return bool(step.origin and step.space == tuple(map(math.floor, step.origin.at)))


def _outcomes(hypotheses: list[Hypothesis]) -> list[tuple[float, Hypothesis]]:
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
