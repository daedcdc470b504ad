"""What the sources report. They know nothing of each other, or of what the game expects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from table.evidence.cardboard import Facts
from table.evidence.meanings import Meaning
from table.evidence.pieces import Pieces
from table.rules.answers import Answer
from table.saves import Source
from vision.pictures import Picture

Colour = Literal["attack", "defense"]  # black dice and white ones
Ring = tuple[int, int, int]  # x, y and radius in a picture's pixels


@dataclass(frozen=True)
class Moved:
    """One still picture of the board. Pieces go by the camera's labels, and "" is off the board."""

    at: float
    since: float  # the board was last seen then, so whatever was thrown meanwhile may have come after
    changes: Mapping[str, str]
    others: tuple[tuple[float, Mapping[str, str]], ...] = ()  # less likely readings, each with its cost
    mixed: frozenset[str] = frozenset()  # pieces that the camera may have taken for each other
    cardboard: Facts = frozenset()  # doors that were turned, and tokens that came or went
    unsure: Facts = frozenset()  # of those


@dataclass(frozen=True)
class Pointed:
    """A finger has rested on a space, and on this piece if one stands there. A button names no place."""

    at: float
    space: str = ""
    label: str = ""
    proposed: Meaning | None = None  # what the table has told the players that it takes this for


@dataclass(frozen=True)
class Surveyed:
    """The whole board afresh: tracking has begun or ended, or the players have said how things stand."""

    at: float
    pieces: Pieces


class Cast(NamedTuple):
    """One way to read what landed. With no faces, dice were only pushed about."""

    colour: Colour
    faces: tuple[str, ...]
    cost: float = 0.0
    lifted: tuple[str, ...] = ()  # of this colour, picked up since the last throw
    stayed: int = 0  # and how many were left lying
    thinned: bool = False  # one of these has been picked up again


@dataclass(frozen=True)
class DieRead:
    face: str  # as the camera names it; "" for something that it could not read
    ring: Ring
    sure: bool = True
    crop: Picture | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Landed:
    """Dice of one colour have come to rest. A later one with the same time replaces it."""

    at: float
    casts: tuple[Cast, ...]
    dice: tuple[DieRead, ...] = ()
    picture: Picture | None = field(default=None, repr=False, compare=False)
    together: bool = False  # white dice that landed with black ones
    on_trial: bool = False  # the reader has yet to prove itself on these dice

    @property
    def sure(self) -> bool:
        return not self.on_trial and all(die.sure for die in self.dice)


@dataclass(frozen=True)
class Told:
    """An answer from a touch, a button or the table itself, to the question that the screen showed."""

    at: float
    answer: Answer
    question: tuple[object, ...]  # its gist
    by: Source = "touch"


Observation = Moved | Surveyed | Landed | Told | Pointed
