"""What the board camera tells of one still picture."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from vision.board.calibration import Point, Space
from vision.board.doors import Door
from vision.board.hypotheses import guild_of


@dataclass(frozen=True)
class Move:
    name: str
    start: Space | None  # None: it came onto the board
    end: Space | None  # None: it left the board
    or_else: frozenset[str] = frozenset()  # it may be one of these, which look like it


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
