"""The vocabulary of pages. All of it is frozen, compares by value and encodes with msgspec.

Lengths are hints, in units: the table's screen is 480 high and at least 800 wide. Colours, looks, styles and
icons are names from `ui.art`.
"""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

FIT = -1  # as a width or height: just what the content needs
TOUCH = 52  # 9 mm on the 7-inch displays, whose 480 units are 86 mm
GAP = 6
ANYONE, TABLE_ONLY = "", "table"  # who may take an action, besides a guild

# What a part is for, so that a front end can move it to where it suits. `bar`, `body` and `foot` make up most
# pages, `columns` may be stacked on a narrow screen, and the rest are the pieces of a `desk`.
Role = Literal[
    "",
    "bar",
    "body",
    "foot",
    "columns",
    "desk",
    "map",
    "sheet",
    "banner",
    "guilds",
    "prompt",
    "news",
    "controls",
    "toolbar",
]


class Part(Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True, cache_hash=True):
    """With no `width` or `height` it shares what is left over, by `weight`."""

    width: float | None = None
    height: float | None = None
    weight: float = 1
    name: str = ""  # the same in every language. An action's id is made of it
    role: Role = ""


class Space(Part, frozen=True):
    """Nothing, taking room."""


class Text(Part, frozen=True):
    """Never markup. `shorten` marks text that may lose its end, such as a name that someone typed."""

    text: str
    style: str = "body"
    colour: str = ""
    align: Literal["left", "center", "right"] = "left"
    top: bool = False
    shorten: bool = False


class Icon(Part, frozen=True):
    icon: str
    side: float | None = 28  # None fills the room that it is given
    colour: str = ""


class Emblem(Part, frozen=True):
    """A medallion: a guild's beast on its colour, or else this icon or picture."""

    colour: str
    side: float | None = 40
    icon: str = ""
    picture: str = ""


class Die(Part, frozen=True):
    """A face of the game's dice, pips from "1" to "6", or "attack" or "defense" while it is unthrown."""

    face: str
    side: float | None = 44
    dim: bool = False


class Stat(Part, frozen=True):
    """An icon and its number."""

    icon: str
    value: int | str
    colour: str = ""
    style: str = "label"


class Lever(Part, frozen=True):
    on: bool


class Face(Part, frozen=True):
    """Of a card or a hero. Its `text` is shown where there is room."""

    portrait: Emblem
    title: str
    numbers: tuple[Part, ...]
    text: str


class Live(Part, frozen=True, kw_only=True):
    """A part that may have an action."""

    action: str = ""  # its id; "" if this viewer can do nothing with it
    on_tap: Any = None  # only while the page is being built: sealing turns it into `action`


class Group(Live, frozen=True):
    """A feed's parts come by importance, and those that have no room are left out."""

    way: Literal["row", "column", "grid", "stack", "feed"]
    parts: tuple[Part, ...]
    look: str = ""
    pad: float = 0
    gap: float = GAP
    columns: int = 1  # of a grid
    rows: int = 0  # that a grid keeps room for
    limits: tuple[float, float] | None = None  # on a height that is FIT
    who: str | None = None  # may take the actions inside it; None leaves that to what holds it


class Tile(Group, frozen=True):
    """A button, with anything on it."""

    chosen: bool = False


class Link(Group, frozen=True):
    """On a phone: fetches the `file` of that name, or with none sends one, which may be a `hero`'s photo."""

    file: str = ""
    hero: str = ""


class Items(Group, frozen=True):
    """A list of any length. The table shows it a leaf at a time, of `rows` rows if they fit."""

    key: str = ""  # the same for as long as the reader should stay where they are in it
    row_height: float | None = TOUCH  # None gives each item the height it needs


class Field(Live, frozen=True):
    """Its action takes the whole new text."""

    text: str


class Photo(Live, frozen=True):
    """Rings, and the (x, y) that its action takes, are in the picture's pixels, from its top left."""

    picture: str = ""  # for `Viewer.pictures`
    size: tuple[int, int] = (0, 0)
    rings: tuple[tuple[float, float, float], ...] = ()


class Mark(Struct, frozen=True):
    colour: str
    label: str = ""
    icon: str = ""


class Arrow(Struct, frozen=True):
    spaces: tuple[str, ...]
    colour: str = "point"
    dotted: bool = False  # a line of sight


class Piece(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Something that stands or lies on a space."""

    kind: Literal["hero", "monster", "villain", "token", "quest", "mine", "spawn", "portal", "start", "tile"]
    space: str
    icon: str = ""
    colour: str = ""
    name: str = ""
    id: str = ""  # of a figure
    picture: str = ""
    wounds: int = 0
    dazed: bool = False
    captain: bool = False
    ring: str = ""  # a colour that singles it out
    degrees: int = 0  # that a tile is turned, clockwise


class Door(Struct, frozen=True):
    edge: str
    state: Literal["closed", "open", "locked"]


class Motion(Struct, frozen=True):
    """What has just happened on the map. A front end plays it once for each `serial`, or not at all."""

    serial: int = 0
    walks: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a figure, and the spaces it passed through
    signs: tuple[tuple[str, Mark], ...] = ()


class Map(Live, frozen=True):
    """Its action takes a space, or one of its doors' edges if `doors_too`."""

    drawing: str  # for `table.content.drawing.read_plan`
    pieces: tuple[Piece, ...] = ()
    doors: tuple[Door, ...] = ()
    marks: tuple[tuple[str, Mark], ...] = ()
    arrows: tuple[Arrow, ...] = ()
    pins: tuple[tuple[tuple[int, int], Mark], ...] = ()  # on the grid's points
    motion: Motion = Motion()
    picture: str = ""  # of the real board, from above and cut to the grid, to lie in place of the floor
    doors_too: bool = False
    in_sight: str = ""  # a space that a sheet or a banner should not cover


class Action(Struct, frozen=True):
    id: str
    who: str  # a guild, ANYONE who plays, or TABLE_ONLY
    takes: Literal["", "text", "place", "point"] = ""  # the value that goes with it


class Page(Struct, frozen=True, kw_only=True):
    """All that one viewer sees. It lists no action that the viewer may not take."""

    screen: str  # the name of what is on top
    language: str
    moment: int  # goes back with an action, so that a stale or repeated one does nothing
    fresh: int  # grows when something new comes under the finger
    waits_for: str  # the guild that must act
    facing: int  # the seat that the table's screen turns to
    body: Part
    dialog: Part | None  # over the body, which then has no actions
    toast: Part | None
    actions: tuple[Action, ...]

    def walk(self) -> Iterator[Part]:
        """Whatever is not under a dialog."""
        for root in (self.dialog or self.body, self.toast):
            if root:
                yield from walk(root)


def walk(part: Part) -> Iterator[Part]:
    yield part
    if isinstance(part, Group):
        for each in part.parts:
            yield from walk(each)


def words_on(part: Part) -> list[str]:
    return [
        each.title if isinstance(each, Face) else each.text
        for each in walk(part)
        if isinstance(each, Text | Face | Field)
    ]
