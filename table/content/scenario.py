"""A scenario: its map, what stands on it, its quests and its special rules."""

from typing import Literal

from msgspec import field

from table.content.limits import Positive
from table.content.vocabulary import Attested, Data, Effects, Name

Colour = Literal["blue", "green", "orange", "red"]
Spaces = tuple[str, ...]


class Quest(Data, frozen=True, kw_only=True):
    name: Name
    goal: Literal["kill", "pick_up", "visit", "hold", "deliver", "claim"]
    monsters: tuple[str, ...] = ()  # kill: these kinds, or any monster
    tokens: tuple[Colour, ...] = ()
    own_colour: bool = False  # only the token of the guild's colour counts
    count: Positive = 1
    to: Spaces = ()  # deliver: these spaces, or else the guild's starting area
    carry_limit: Positive = 4
    guilds: Positive = 4  # how many may complete it
    reward: str = ""
    rewards: Positive = 2
    title: str = ""
    title_for_first: bool = False
    removes_spawn_token: bool = False
    ends_scenario: bool = False


class Rule(Data, frozen=True, kw_only=True, tag_field="rule"):
    """A scenario's special rule."""


class Privilege(Rule, frozen=True, kw_only=True):
    title: str


class PrivatePortals(Privilege, frozen=True, kw_only=True, tag="private_portals"):
    colour: str


class Hideout(Privilege, frozen=True, kw_only=True, tag="hideout"):
    door: str
    space: str
    prizes: tuple[str, ...]


class ChooseSpawns(Privilege, frozen=True, kw_only=True, tag="choose_spawns"):
    pass


class WeakerMonsters(Privilege, frozen=True, kw_only=True, tag="weaker_monsters"):
    tag: str


class Uprising(Privilege, frozen=True, kw_only=True, tag="uprising"):
    spaces: dict[str, Spaces]  # by starting area
    monster: str


class ArrangeTokens(Privilege, frozen=True, kw_only=True, tag="arrange_tokens"):
    pass


class Barrier(Rule, frozen=True, kw_only=True, tag="barrier"):
    coins: Positive
    door: str
    colour: str


class CurseOnDeath(Rule, frozen=True, kw_only=True, tag="curse_on_death"):
    unless_title: str = ""


class Hazard(Rule, frozen=True, kw_only=True, tag="hazard"):
    token: str
    effects: Effects
    unless_title: str = ""


class Ambush(Rule, frozen=True, kw_only=True, tag="ambush"):
    tokens: tuple[Colour, ...]
    monster: str


class Summoning(Rule, frozen=True, kw_only=True, tag="summoning"):
    tokens: tuple[Colour, ...]
    monster: str


AnyRule = (
    PrivatePortals
    | Hideout
    | ChooseSpawns
    | WeakerMonsters
    | Uprising
    | ArrangeTokens
    | Barrier
    | CurseOnDeath
    | Hazard
    | Ambush
    | Summoning
)


class Scenario(Data, frozen=True, kw_only=True):
    name: Name
    circle: Literal["outer", "inner", "final"]
    map: str  # drawn in text: see drawing.py
    quests: dict[str, Quest]
    attested: Attested = "owner"
    tiles: tuple[str, ...] = ()  # rows of 3x3 tiles, such as "- 8A@0 4B@90"
    monsters: dict[str, Spaces] = field(default_factory=dict)
    exploration: Spaces = ()
    hidden_quest_tokens: tuple[Colour, ...] = ()  # shuffled among the exploration tokens
    quest_tokens: dict[Colour, str] = field(default_factory=dict)
    guild_tokens: dict[str, str] = field(default_factory=dict)  # starting area: its guild's quest token
    spawn: Spaces = ()
    portals: dict[str, Spaces] = field(default_factory=dict)
    boxed: tuple[str, ...] = ()  # minions that never go to the spawn tile
    pvp: bool = True
    rules: tuple[AnyRule, ...] = ()
