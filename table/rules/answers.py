"""What players, dice and decks can answer. The journal stores these, so this is a stored format."""

from typing import Literal

from msgspec import Struct

from table.content.corrections import Correction
from table.rules.state import Player


class Answer(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Done(Answer, frozen=True):
    """Go on: end the activation or the rest, keep the dice, decline an offer, confirm."""


class Pick(Answer, frozen=True):
    option: str


class PickMany(Answer, frozen=True):
    options: tuple[str, ...]


class Activate(Answer, frozen=True):
    """Only needed to activate a hero who neither moves nor attacks: those activate it by themselves."""

    hero: str


class Move(Answer, frozen=True):
    hero: str
    steps: tuple[str, ...]  # one point each: "D2" steps, "@H4" takes a portal, "D1|D2" works a door


class Attack(Answer, frozen=True):
    hero: str
    card: str
    target: str
    boosts: tuple[str, ...] = ()  # boost cards, and cards or the hero's own id for abilities with a cost
    # (and "source:card" for a boost card that the source keeps fresh)


class Use(Answer, frozen=True):
    hero: str
    source: str  # a potion, a card, or the hero's own id


class Rest(Answer, frozen=True):
    pass


class Put(Answer, frozen=True):
    hero: str
    space: str


class Equip(Answer, frozen=True):
    cards: dict[str, tuple[str, ...]]  # every hero of the guild: all the cards it will hold


class HandOver(Answer, frozen=True):
    token: str
    giver: str
    taker: str


class PayBack(Answer, frozen=True):
    monster: str
    steps: tuple[str, ...] = ()
    attack: bool = True


class Thrown(Answer, frozen=True):
    """Some or all of the dice owed. It may hold the extra dice of its own crits too."""

    faces: tuple[str, ...]


class Rerolled(Answer, frozen=True):
    die: int  # its place in Roll.faces
    face: str


class Early(Answer, frozen=True):
    """A pick made before the rules ask for it. They keep it secret until then. See picks.py."""

    guild: str
    cards: tuple[str, ...]  # those that the question will offer; if it offers others, it is asked after all
    answer: PickMany | Equip


class Override(Answer, frozen=True):
    """The players set something straight. Any question accepts one, and is then asked afresh."""


class SetSpace(Override, frozen=True):
    figure: str
    space: str  # "" takes it off the board, with no coins and no death token


class AddMonster(Override, frozen=True):
    kind: str
    space: str


class SetOnSpawnTile(Override, frozen=True):
    figure: str
    there: bool


class SetFigure(Override, frozen=True):
    figure: str
    what: Literal["wounds", "deaths", "dazed", "exhausted", "marks"]
    value: int


class SetCurse(Override, frozen=True):
    hero: str
    curse: str


class SetCoins(Override, frozen=True):
    guild: str
    coins: int


class SetDoor(Override, frozen=True):
    edge: str
    open: bool


class SetCard(Override, frozen=True):
    hero: str
    card: str
    state: Literal["fresh", "exhausted", "gained", "lost"]


class SetToken(Override, frozen=True):
    kind: str
    where: str  # a space or a hero
    there: bool  # add one, or take one away


class SetSpawnToken(Override, frozen=True):
    pair: str
    space: str  # "" takes it off the board


class SetQuest(Override, frozen=True):
    """Marks the quest alone: coins, cards and titles have their own overrides."""

    guild: str
    quest: str
    done: bool


class SetTitle(Override, frozen=True):
    guild: str
    title: str
    held: bool


class AddDice(Override, frozen=True):
    dice: int  # to the roll being asked for; negative takes some away


class Correct(Override, frozen=True):
    correction: Correction


class SetPlayers(Override, frozen=True):
    players: tuple[Player, ...]  # the same guilds, renamed, reseated or replaced


class SetOptions(Override, frozen=True):
    by_hand: bool  # counts from the next draft or draw
    table_plays_monsters: bool


class GiveTurn(Override, frozen=True):
    """Drops whatever is being resolved and starts this guild's turn."""

    guild: str


class EndScenario(Override, frozen=True):
    winner: str


AnyOverride = (
    SetSpace
    | AddMonster
    | SetOnSpawnTile
    | SetFigure
    | SetCurse
    | SetCoins
    | SetDoor
    | SetCard
    | SetToken
    | SetSpawnToken
    | SetQuest
    | SetTitle
    | AddDice
    | Correct
    | SetPlayers
    | SetOptions
    | GiveTurn
    | EndScenario
)
AnyAnswer = (
    Done
    | Pick
    | PickMany
    | Activate
    | Move
    | Attack
    | Use
    | Rest
    | Put
    | Equip
    | HandOver
    | PayBack
    | Thrown
    | Rerolled
    | Early
    | AnyOverride
)
