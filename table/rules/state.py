"""Everything that a game must remember between two turns, as plain data. This is a stored format."""

from typing import Literal

from msgspec import Struct, field

from table.content.corrections import Correction
from table.content.scenario import Colour

STATE_VERSION = 2  # a turn that was begun in version 1 is finished by its rules: see Referee.first_edition
GUILDS: tuple[Colour, ...] = ("blue", "green", "orange", "red")  # Eagle, Panda, Lion, Fox
ACHIEVEMENTS = ("winner", "least_deaths", "most_coins", "won_reward", "won_title")
FACE_DOWN = "face_down"
PRIZE = "prize"

Phase = Literal["draft", "choose_scenario", "set_up", "turn", "result", "upgrade", "over"]


class Player(Struct, frozen=True):
    guild: Colour
    name: str = ""
    seat: int = 0  # the side of the table, clockwise: 0 below the map's last row, 1 left, 2 top, 3 right
    rival: Literal["", "easy", "hard"] = ""  # the table plays this guild


class Guild(Struct, omit_defaults=True):
    player: Player
    heroes: list[str] = []
    coins: int = 0
    titles: list[str] = []


class Held(Struct, omit_defaults=True):
    """A card in a hero's slot."""

    card: str
    exhausted: bool = False
    uses: int = 0


class Figure(Struct, omit_defaults=True, eq=False):
    id: str  # a hero's own id, or "<kind>#<number>" for a monster
    kind: str
    guild: str = ""  # monsters have none
    space: str = ""  # none while it is dead, on the spawn tile or in the box
    wounds: int = 0
    dazed: bool = False
    exhausted: bool = False
    deaths: int = 0
    curse: str = ""
    cards: list[Held] = []
    wounded_by: list[str] = []  # the guild tokens on a villain's card


def kind_of(figure: str) -> str:
    return figure.partition("#")[0]


class Token(Struct, omit_defaults=True, eq=False):
    """On a space, with a hero, or (with neither) out of the game."""

    kind: str  # FACE_DOWN, an exploration token's id, a quest token's colour, or PRIZE
    space: str = ""
    holder: str = ""
    card: str = ""  # what a PRIZE is


class Mine(Struct, frozen=True):
    space: str
    owner: str
    card: str


class Mark(Struct, frozen=True):
    """A marker that an ability has put on a figure."""

    figure: str
    owner: str
    source: str
    effect: int  # its place among the source's effects


class Score(Struct, omit_defaults=True):
    """One guild's part in the running scenario."""

    area: str = ""
    quests: list[str] = []  # the scenario's quest ids, and "pvp:<guild>"
    progress: dict[str, list[str]] = {}  # by quest: the monsters killed or tokens claimed so far
    coins: int = 0  # earned here
    won_reward: bool = False
    won_title: bool = False
    past_barrier: bool = False


class Scene(Struct, omit_defaults=True):
    """The scenario on the table."""

    scenario: str = ""
    level: int = 1
    turn: int = 0
    active: str = ""  # the guild whose turn it is
    extra_turns: int = 0
    winner: str = ""
    open_doors: dict[str, bool] = {}  # every door
    tokens: list[Token] = []
    mines: list[Mine] = []
    spawn_tokens: dict[str, str] = {}  # "sword+bow": its space
    spawn_tile: list[str] = []
    scores: dict[str, Score] = {}
    curse_discards: list[str] = []
    marks: list[Mark] = []
    slayers: list[str] = []  # for each hero killed by a hero, its killer


class Record(Struct, frozen=True):
    """A line of the campaign sheet."""

    scenario: str
    winner: str
    achievements: dict[str, list[str]]
    coins: dict[str, int] = {}
    deaths: dict[str, int] = {}


class State(Struct, kw_only=True):
    version: int = STATE_VERSION
    guilds: dict[str, Guild]  # clockwise
    campaign: bool = True
    level: int = 1  # of the scenario being played or prepared
    scenario: str = ""  # the one picked to be set up next
    by_hand: bool = False  # the players deal and draft real cards, and enter only the outcome
    table_plays_monsters: bool = False
    phase: Phase = "draft"
    answered: int = 0
    figures: dict[str, Figure] = {}
    scene: Scene = field(default_factory=Scene)
    sheet: list[Record] = []
    corrections: list[Correction] = []
