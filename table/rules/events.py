"""What has happened, as data. The history stores these, so this is a stored format."""

from typing import Literal

from msgspec import Struct

from table.rules.answers import AnyOverride

AttackReason = Literal["action", "guard", "payback", "mine", "ambush"]
CoinReason = Literal[
    "monster",
    "hero",
    "neutral_kill",
    "first",
    "quests",
    "chest",
    "title",
    "shop",
    "returned",
    "override",
    "ability",
]
MoveKind = Literal["step", "portal", "pushed", "swapped", "no_room", "placed"]
PlaceReason = Literal["start", "resurrect", "spawn", "summon", "ambush"]


class Event(Struct, frozen=True, tag=True):
    pass


class HeroesDrafted(Event, frozen=True):
    guild: str
    heroes: tuple[str, ...]


class ScenarioStarted(Event, frozen=True):
    scenario: str
    level: int


class TurnStarted(Event, frozen=True):
    guild: str
    number: int


class Activated(Event, frozen=True):
    hero: str


class Moved(Event, frozen=True):
    figure: str
    origin: str
    space: str
    how: MoveKind


class DoorUsed(Event, frozen=True):
    figure: str
    edge: str
    opened: bool


class Placed(Event, frozen=True):
    figure: str
    space: str
    why: PlaceReason


class Attacked(Event, frozen=True):
    attacker: str
    targets: tuple[str, ...]
    card: str  # "" for a monster
    why: AttackReason


class Rolled(Event, frozen=True):
    figure: str
    purpose: Literal["attack", "defense", "spawn"]
    faces: tuple[str, ...]
    total: int  # hits or saves
    crits: int


class Struck(Event, frozen=True):
    attacker: str
    target: str
    hits: int
    saves: int
    wounds: int


class Wounded(Event, frozen=True):
    figure: str
    wounds: int
    source: str  # the card, ability or token; "" for an attack


class Healed(Event, frozen=True):
    figure: str
    wounds: int


class Dazed(Event, frozen=True):
    figure: str


class Killed(Event, frozen=True):
    figure: str
    space: str
    by: str  # a guild, or "" for a neutral kill
    overkill: bool


class PutAway(Event, frozen=True):
    monster: str
    where: Literal["spawn_tile", "box"]


class Coins(Event, frozen=True):
    guild: str
    amount: int
    why: CoinReason


class Revealed(Event, frozen=True):
    hero: str
    token: str
    space: str


class TokenTaken(Event, frozen=True):
    hero: str
    token: str


class TokenDropped(Event, frozen=True):
    token: str
    space: str


class AbilityUsed(Event, frozen=True):
    figure: str
    source: str


class CardExhausted(Event, frozen=True):
    hero: str
    card: str


class CardRefreshed(Event, frozen=True):
    hero: str
    card: str


class Marked(Event, frozen=True):
    figure: str
    source: str
    markers: int


class Rid(Event, frozen=True):
    """An ability has taken something bad off a hero."""

    hero: str
    of: Literal["curse", "death"]


class Reminded(Event, frozen=True):
    """It is the moment for an ability that the players carry out themselves."""

    figure: str
    source: str


class Rested(Event, frozen=True):
    guild: str


class QuestAdvanced(Event, frozen=True):
    guild: str
    scenario: str
    quest: str
    have: int
    need: int


class QuestCompleted(Event, frozen=True):
    guild: str
    scenario: str
    quest: str


class CardGained(Event, frozen=True):
    guild: str
    card: str


class CardDiscarded(Event, frozen=True):
    guild: str
    card: str


class Equipped(Event, frozen=True):
    guild: str


class TitleWon(Event, frozen=True):
    guild: str
    title: str


class TitleHelps(Event, frozen=True):
    guild: str
    title: str


class SpawnTokenRemoved(Event, frozen=True):
    space: str


class MinesLaid(Event, frozen=True):
    hero: str
    spaces: tuple[str, ...]


class BarrierOpened(Event, frozen=True):
    guild: str


class Cursed(Event, frozen=True):
    hero: str
    curse: str


class ScenarioWon(Event, frozen=True):
    guild: str
    scenario: str


class CampaignWon(Event, frozen=True):
    guild: str
    grade: str


class Overridden(Event, frozen=True):
    override: AnyOverride


AnyEvent = (
    HeroesDrafted
    | ScenarioStarted
    | TurnStarted
    | Activated
    | Moved
    | DoorUsed
    | Placed
    | Attacked
    | Rolled
    | Struck
    | Wounded
    | Healed
    | Dazed
    | Killed
    | PutAway
    | Coins
    | Revealed
    | TokenTaken
    | TokenDropped
    | AbilityUsed
    | CardExhausted
    | CardRefreshed
    | Marked
    | Rid
    | Reminded
    | Rested
    | QuestAdvanced
    | QuestCompleted
    | CardGained
    | CardDiscarded
    | Equipped
    | TitleWon
    | TitleHelps
    | SpawnTokenRemoved
    | MinesLaid
    | BarrierOpened
    | Cursed
    | ScenarioWon
    | CampaignWon
    | Overridden
)
