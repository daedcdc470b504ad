"""What the table tells the players about its reading of them: its guesses, and its questions."""

from dataclasses import dataclass, field
from typing import Literal

from table.evidence.cardboard import spaces_of
from table.evidence.meanings import NOTHING, Meaning
from table.rules.answers import Answer
from table.rules.rulebook import Refused

DoubtKind = Literal["throw", "move", "choice", "skipped", "hidden", "face", "count", "illegal", "difference"]
OptionKind = Literal[
    "play", "go_on", "go_back", "use_dice", "allow", "trust_board", "put_back", "nothing_moved"
]


@dataclass(frozen=True)
class Chore:
    """A real figure that is not where the game has it. "" is off the board."""

    figure: str  # in a doubt, "" is one that the camera cannot name
    origin: str
    space: str


@dataclass(frozen=True)
class Option:
    kind: OptionKind
    meaning: Meaning = NOTHING
    answers: tuple[Answer, ...] = ()  # the overrides that would make the game fit the board


@dataclass(frozen=True)
class Doubt:
    """Play goes on by its first option meanwhile. It goes away when later acts settle it."""

    kind: DoubtKind
    who: str = ""
    options: tuple[Option, ...] = ()
    asked: bool = False  # else it is a guess, which stands unless somebody objects
    pressing: bool = False  # no later act is likely to settle the question, so it takes the prompt
    at: float = 0.0  # when the act was seen
    about: tuple[object, ...] = ()  # the arbiter's name for the point
    seen: tuple[Chore, ...] = ()  # each figure that differs: where the camera sees it, and where it belongs
    refused: Refused | None = field(default=None, compare=False)
    thrown: int = 0  # dice
    wanted: int = 0
    cardboard: str = ""  # the door or the token that differs, as cardboard.py writes it

    @property
    def forgotten(self) -> bool:
        """A roll or a payback that was passed over."""
        return self.kind == "skipped" and self.options[0].meaning.why != "rest"

    @property
    def spaces(self) -> list[str]:
        """Where the board differs from the game."""
        return (
            spaces_of(self.cardboard) if self.cardboard else [each.origin or each.space for each in self.seen]
        )

    @property
    def id(self) -> int:
        """The same for as long as its options are, so that a tap is neither lost nor taken for another."""
        return hash((self.kind, self.about, self.options, self.seen))
