"""What a screen can tell the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from table.controller.speech import VoiceState, Wish
from table.rules.answers import Answer, Equip, PickMany
from table.rules.picks import Picking
from table.rules.state import State

if TYPE_CHECKING:
    from table.controller.core import Controller


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class NewGame(Command):
    state: State


@dataclass(frozen=True)
class OpenGame(Command):
    save: str


@dataclass(frozen=True)
class CloseGame(Command):
    pass


@dataclass(frozen=True)
class Reply(Command):
    """An answer or an override. A stale `question_id` is dropped, so a double tap answers once."""

    answer: Answer
    question_id: int
    then: tuple[Answer, ...] = ()  # to the questions that follow, for as long as they fit


@dataclass(frozen=True)
class Choose(Command):
    """Answers one of `View.picks`. It cites the question itself, which outlasts the other guilds' answers."""

    question: Picking
    answer: PickMany | Equip


@dataclass(frozen=True)
class RollForMe(Command):
    """The table throws the dice that are owed, or rerolls one die."""

    question_id: int
    die: int | None = None


@dataclass(frozen=True)
class Pause(Command):
    """Stops the table's own play, or lets it go on."""

    on: bool


@dataclass(frozen=True)
class AllTold(Command):
    """The players have told all that happened while the board was hidden."""


@dataclass(frozen=True)
class Next(Command):
    """The table takes its next step now, paused or not."""


@dataclass(frozen=True)
class TakeUp(Command):
    """The players want what is only offered, so the table waits for their answer."""


@dataclass(frozen=True)
class Undo(Command):
    """Takes back the last thing that a person did, with all that the table answered after it."""


@dataclass(frozen=True)
class Redo(Command):
    pass


@dataclass(frozen=True)
class UndoTo(Command):
    step: int  # a number from the history: that step is taken back too


@dataclass(frozen=True)
class Settle(Command):
    doubt: int
    option: int


@dataclass(frozen=True)
class FixFace(Command):
    """Corrects a die of `View.dice`. While in doubt, no face drops it and a `die` past the last adds one."""

    dice: int  # DiceRead.id
    die: int
    face: str


@dataclass(frozen=True)
class Track(Command):
    """Pauses the board camera, or takes it up again."""

    on: bool


@dataclass(frozen=True)
class BoardIsRight(Command):
    """Every figure stands where the game says, whatever the camera believes."""


@dataclass(frozen=True)
class SetUpStep(Command):
    """This part of the set-up is on the table, so its reference picture can be taken."""

    done: Literal["tiles", "tokens"]


@dataclass(frozen=True)
class ShowWay(Command):
    """Where the space of `View.way_round` lies in the camera's picture."""

    pixel: tuple[float, float]


@dataclass(frozen=True)
class Dismiss(Command):
    notice: int


@dataclass(frozen=True)
class Point(Command):
    """Lights these spaces until the next answer, to show where something goes."""

    spaces: tuple[str, ...]


@dataclass(frozen=True)
class ChangeSettings(Command):
    changes: Mapping[str, object]  # by dotted key: {"sound.muted": True}


@dataclass(frozen=True)
class ReloadSettings(Command):
    """Reads the settings, packs, calibration and taught dice again."""


@dataclass(frozen=True)
class Lend(Command):
    """While a camera is lent, its frames go to `View.frame` and answer nothing. "" takes it back."""

    camera: Literal["", "board", "tray"]


@dataclass(frozen=True)
class AskVoice(Command):
    """To say its last line again, to test the speaker, or to fetch a natural voice."""

    wish: Wish = "repeat"


@dataclass(frozen=True)
class VoiceReport(Command):
    """From the voice itself."""

    state: VoiceState
    speaking: bool


@dataclass(frozen=True)
class ShutDown(Command):
    power_off: bool = False


@dataclass(frozen=True)
class Call(Command):
    """Runs on the table's thread whatever would make the screen wait, such as listing the saves."""

    job: "Callable[[Controller], Any]"
