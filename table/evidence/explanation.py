"""One account of all that was observed: the answers, what each act meant, and what it costs to believe."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from table.evidence.lookahead import Position
from table.evidence.meanings import Meaning
from table.evidence.observations import Cast, Landed, Pointed
from table.evidence.pieces import Pieces
from table.rules.answers import Answer
from table.saves import Source

About = tuple[object, ...]  # a point on which explanations can differ: a throw, a piece's move, a choice
Usual = Mapping[tuple[str, str, str], int]  # how often a hero has used one card while it had another


@dataclass(frozen=True, slots=True, eq=False)
class Trail:
    """An answer, and through `before` all those that led to it. Explanations share their beginnings."""

    before: "Trail | None" = field(default=None, repr=False)
    answer: Answer | None = None  # the trail's start has none
    by: Source = "camera"
    at: float = 0.0  # of the act behind it
    length: int = 0

    def back(self) -> Iterator["Trail"]:
        trail: Trail | None = self
        while trail:
            yield trail
            trail = trail.before


class Claim(NamedTuple):
    about: About
    meaning: Meaning
    at: float
    who: str
    turn: int
    voice: str = ""  # "say" or "ask" even if no other explanation comes near; "hush" if it is no news
    back: tuple[Trail, Pieces] | None = None  # of a skip: how things stood before it


class Explanation(NamedTuple):
    position: Position
    pieces: Pieces
    trail: Trail
    cost: float = 0.0
    debt: float = 0.0  # for what is not explained yet, and may still be
    claims: tuple[Claim, ...] = ()
    banked: tuple[tuple[Landed, Cast], ...] = ()  # defense dice thrown before their time
    charged: frozenset[object] = frozenset()  # oddities that have had their cost
    chores: tuple[tuple[str, int], ...] = ()  # each with the turn that made it
    lagging: tuple[tuple[str, int], ...] = ()  # likewise, doors and tokens that no hand has changed yet
    toyed: tuple[str, int] | None = None  # the colour and number of the last throw, if it was for nothing
    held: Position | None = None  # the players have gone back to this, so it is not to be skipped again

    @property
    def rank(self) -> float:
        return self.cost + self.debt


class Step(NamedTuple):
    """One way to go on from an explanation."""

    cost: float
    answers: tuple[Answer, ...] = ()
    claim: Claim | None = None
    role: str = "pass"  # "use" explains the act in hand; "declare" leads to its roll; "move" a piece; "bank"
    carried: tuple[str, str] | None = None  # a figure, and the piece that it is


class Scene(NamedTuple):
    """The circumstances of the act being explained."""

    at: float
    hidden: bool = False  # the board went unseen for long enough to play on
    box: tuple[int, int] = (8, 6)  # black and white dice that the players own
    pause: float = inf  # seconds since the act before
    pointed: tuple[Pointed, ...] = ()  # lately, the last one first
    usual: Usual = {}  # noqa: RUF012
