"""All that a screen may show, as data. A view never changes: the table makes a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from hardware.cameras.frame import Frame
from hardware.device import Status
from table.content.model import Content
from table.controller.guide import Lesson
from table.controller.photos import NONE, Photos
from table.controller.speech import Request, VoiceState
from table.evidence.doubts import Chore, Doubt
from table.evidence.figures.finder import WayRound
from table.evidence.figures.source import Tracking
from table.evidence.observations import DieRead, Ring
from table.evidence.pointing import Proposal
from table.guests import Phones
from table.highlights import Highlight
from table.rules.events import Event
from table.rules.game import Game
from table.rules.picks import Picking
from table.rules.rulebook import Refused
from table.settings import Settings
from vision.locate import Location
from vision.pictures import Picture

if TYPE_CHECKING:
    from table.bots.decision import Decision

FRESH = 30.0  # seconds
Hold = Literal["", "pause", "line_up"]  # line_up: until the rivals' real figures stand where it put them
TrayState = Literal["off", "idle", "waiting", "reading", "unsure"]
NoticeKind = Literal[
    "refused",
    "device",
    "board_lost",
    "board_moving",
    "board_covered",
    "tray_moving",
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
class DiceRead:
    """The throw that is being asked about, or else the last."""

    id: int
    dice: tuple[DieRead, ...]
    picture: Picture | None = field(default=None, compare=False)
    on_trial: bool = False


@dataclass(frozen=True)
class Intent:
    game: Game  # as it stood when the table decided
    decision: "Decision"


@dataclass(frozen=True)
class View:
    serial: int
    content: Content  # what is switched on, for a new game
    settings: Settings
    game: Game | None = None  # a fork for the screen's thread; the same object until the game changes
    save: str = ""
    picks: Mapping[str, Picking] = field(default_factory=dict)  # that guilds can make at the same time
    phones: Phones = field(default_factory=Phones)
    events: tuple[Event, ...] = ()  # the latest of this game, oldest first
    told: int = 0  # grows by one with each new event, and never shrinks
    can_undo: bool = False
    can_redo: bool = False
    automatic: bool = False  # the table is about to answer this question by itself
    hold: Hold = ""  # what keeps it from that
    intent: Intent | None = None  # what a rival or the monsters do, and why
    doubt: Doubt | None = None  # the one that is being asked
    guesses: tuple[Doubt, ...] = ()  # all the others, the oldest first
    retelling: int | None = None  # throws still kept for the hidden turns that the players are telling
    proposal: Proposal | None = None  # what a finger or a seat's button is taken to mean
    located: Location | None = None  # the last look for the scenario's map
    way_round: WayRound | None = None
    close_up: tuple[Picture, tuple[Ring, ...]] | None = field(default=None, compare=False)  # of the board
    photos: Photos = NONE
    stalled: tuple[str, ...] = ()  # the spaces that keep the camera from reading the board
    dice: DiceRead | None = None
    chores: tuple[Chore, ...] = ()
    tracking: Tracking = "off"
    tray: TrayState = "off"
    notices: tuple[Notice, ...] = ()
    devices: Mapping[str, Status] = field(default_factory=dict)
    frame: Frame | None = None  # of the camera that is lent
    activity: int = 0  # grows when a hand or a button is noticed, so that the screen can stay awake
    highlights: tuple[Highlight, ...] = ()  # once the scenario is won
    lesson: Lesson | None = None  # of a guided game
    first_start: bool = False  # there were neither settings nor games when the table started
    voice: VoiceState = field(default_factory=VoiceState)
    for_voice: Request = field(default_factory=Request)  # the latest
    stopped: bool = False
    every_box: Content = field(default_factory=Content)  # switched on or not

    @property
    def headline(self) -> Doubt | None:
        """The guess on show: the latest, unless an open question or a fresh omission matters more."""
        latest = self.guesses[-1].at if self.guesses else 0
        return max(
            self.guesses,
            key=lambda each: (
                each.asked or (each.forgotten and latest - each.at < FRESH),
                each.at,
                each.kind == "skipped",
            ),
            default=None,
        )
