"""All that a screen may show, as data. A view never changes: the table makes a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from hardware.cameras.frame import Frame
from hardware.device import Status
from table.content.model import Content
from table.rules.answers import Answer
from table.rules.events import Event
from table.rules.game import Game
from table.rules.rulebook import Refused
from table.settings import Settings
from vision.pictures import Picture

if TYPE_CHECKING:
    from table.bots.decision import Decision
    from table.rules.board.routes import Route

Tracking = Literal["off", "uncalibrated", "idle", "paused", "watching", "lost"]
TrayState = Literal["off", "idle", "waiting", "reading", "unsure"]
Ring = tuple[int, int, int]  # x, y and radius in a picture's pixels
DoubtKind = Literal[
    "move", "route", "illegal", "difference", "attack", "face", "too_many", "too_few", "moved", "early"
]
NoticeKind = Literal[
    "refused",
    "device",
    "board_lost",
    "uncalibrated",
    "disk_full",
    "cannot_save",
    "cannot_open",
    "settings",
    "pack",
    "file",
    "skipped",
    "recording_full",
    "cannot_power_off",
    "error",
]


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    subject: str = ""  # the device or the save that it is about
    detail: str = ""  # technical and untranslated
    refused: Refused | None = None
    status: Status | None = None

    @property
    def stops_play(self) -> bool:
        return self.kind in ("disk_full", "cannot_save")


@dataclass(frozen=True)
class Chore:
    """A real figure that is not yet where the game has it. "" is off the board."""

    figure: str  # in a doubt, "" is one that the camera cannot name
    origin: str
    space: str


@dataclass(frozen=True)
class Option:
    """One way to settle a doubt."""

    kind: Literal["play", "allow", "trust_board", "put_back", "nothing_moved", "use_dice", "ignore_dice"]
    answers: tuple[Answer, ...] = ()  # what it would tell the rules
    route: "Route | None" = None  # of the move among them


@dataclass(frozen=True)
class Doubt:
    """A reading that the table will not accept by itself. It goes away if the hands put things right."""

    kind: DoubtKind
    who: str = ""
    seen: tuple[Chore, ...] = ()  # each figure that differs: where the camera sees it, and where it belongs
    refused: Refused | None = field(default=None, compare=False)
    dice: int = 0  # how many were thrown for an attack, or else how many are wanted
    picture: Picture | None = field(default=None, compare=False)
    rings: tuple[Ring, ...] = ()
    options: tuple[Option, ...] = ()  # the likeliest first
    id: int = 0


@dataclass(frozen=True)
class DieRead:
    face: str
    ring: Ring
    sure: bool = True


@dataclass(frozen=True)
class DiceRead:
    """The last throw that the camera saw, until the next one."""

    id: int
    dice: tuple[DieRead, ...]
    picture: Picture | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Intent:
    game: Game  # as it stood when the table decided
    decision: "Decision"


@dataclass(frozen=True)
class View:
    serial: int
    content: Content
    settings: Settings
    game: Game | None = None  # a fork for the screen's thread; the same object until the game changes
    save: str = ""
    events: tuple[Event, ...] = ()  # the latest of this game, oldest first
    told: int = 0  # grows by one with each new event, and never shrinks
    can_undo: bool = False
    can_redo: bool = False
    automatic: bool = False  # the table is about to answer this question by itself
    intent: Intent | None = None  # what a rival or the monsters do, and why
    doubt: Doubt | None = None
    dice: DiceRead | None = None
    chores: tuple[Chore, ...] = ()
    tracking: Tracking = "off"
    tray: TrayState = "off"
    notices: tuple[Notice, ...] = ()
    devices: Mapping[str, Status] = field(default_factory=dict)
    frame: Frame | None = None  # of the camera that is lent
    activity: int = 0  # grows when a hand or a button is noticed, so that the screen can stay awake
    stopped: bool = False
