"""What the rules can ask. `legal.py` lists and checks the answers to each."""

from typing import Literal

from msgspec import Struct

from table.rules.answers import Equip, Use

DrawReason = Literal["heroes", "upgrades", "curses", "areas", "first_player", "spawn_tokens"]


class Question(Struct, frozen=True, kw_only=True):
    who: str  # the guild whose player answers; "" is the whole group
    rule: str  # "5.4": see rulebook.py for its page
    for_monsters: bool = False  # `who` answers as the monsters' controller
    lapses: bool = False  # it is only offered: unless somebody takes it up, the table soon answers Done


class ChooseAction(Question, frozen=True, kw_only=True):
    """Move, Attack, Activate, Use, Rest or Done. Routes and attacks are listed on demand, by `legal.py`."""

    active: str  # "" until a hero acts
    heroes: tuple[str, ...]  # who may attack: the active hero until it has, or any who may be activated
    points: dict[str, int]  # who may move, and how far
    uses: tuple[Use, ...]
    may_rest: bool  # true at the turn's start, when Done is no answer


class Resting(Question, frozen=True, kw_only=True):
    """Put, Equip and HandOver, as often as the player likes; then Done."""

    returns: dict[str, tuple[str, ...]]  # each dead hero: where it may return


class Payback(Question, frozen=True, kw_only=True):
    """PayBack, or Done to let the hero off."""

    monsters: tuple[str, ...]
    hero: str


class Roll(Question, frozen=True, kw_only=True):
    """Thrown while dice are owed, Rerolled while rerolls are left, Done once none are owed or to waive it."""

    serial: int  # the same for all the questions of one roll, and different for the next roll
    purpose: Literal["attack", "defense", "spawn"]  # defense throws white dice, the others black
    figure: str
    against: tuple[str, ...]  # the targets, or the attacker
    success: str  # the face that counts beside a crit; "" if none does
    faces: tuple[str, ...]
    owed: int
    rerolls: int
    rerollable: tuple[int, ...]
    hits: int  # in defense: how many are to be saved
    waivable: bool = False  # a guard, payback or spawn that is yet to be thrown: the players may wave it on
    explodes: bool = True  # a crit earns one more die


class Choice(Question, frozen=True, kw_only=True):
    """Pick, or Done if it is optional."""

    why: str  # each kind of choice lists its own
    options: tuple[str, ...]
    optional: bool = False
    figure: str = ""  # whom it concerns
    source: str = ""  # the card, ability, quest or title behind it


class ChooseSpace(Choice, frozen=True, kw_only=True):
    why: Literal["push", "place", "resurrect", "summon", "spawn", "remove_spawn_token", "make_room"]


class ChooseFigure(Choice, frozen=True, kw_only=True):
    why: Literal["target", "effect", "summon", "reward", "order"]


class ChooseCard(Choice, frozen=True, kw_only=True):
    why: Literal["exhaust", "refresh", "discard", "prize", "curse"]


class ChooseToken(Choice, frozen=True, kw_only=True):
    why: Literal["loot", "demand"]


class ChooseScenario(Choice, frozen=True, kw_only=True):
    why: Literal["next"]


class Offer(Choice, frozen=True, kw_only=True):
    """An ability with a cost: its one option is its source."""

    why: Literal["defend", "ability"]


class Reveal(Question, frozen=True, kw_only=True):
    """Pick: what the flipped token shows."""

    hero: str
    space: str
    options: tuple[str, ...]
    weights: tuple[float, ...]  # each option's likelihood, for games with no real tokens


class Draw(Question, frozen=True, kw_only=True):
    """Chance. PickMany: `count` of the deck, in order."""

    why: DrawReason
    deck: tuple[str, ...]
    count: int
    by_table: bool  # nobody is asked: the table draws, and keeps the secret
    places: tuple[str, ...] = ()  # the starting areas or spawn spaces that the draws go to


class Draft(Question, frozen=True, kw_only=True):
    """PickMany: `keep` of the hand."""

    why: Literal["heroes", "upgrades"]
    hand: tuple[str, ...]
    keep: int
    kept: tuple[str, ...]
    secret: bool  # false when drafting by hand: the "hand" is then all that is left in the box


class Shop(Question, frozen=True, kw_only=True):
    """PickMany: the cards bought, perhaps none."""

    hand: tuple[str, ...]
    coins: int
    most: int
    secret: bool


class Distribute(Question, frozen=True, kw_only=True):
    """Equip: share the guild's cards among its heroes."""

    cards: tuple[str, ...]
    suggested: Equip


class PlaceHeroes(Question, frozen=True, kw_only=True):
    """Put, for any guild's hero, in any order."""

    spaces: dict[str, tuple[str, ...]]


class Confirm(Question, frozen=True, kw_only=True):
    """Done: the board is set up, a named villain's numbers match its card, or the result has been seen."""

    why: Literal["set_up", "numbers", "result"]
    monster: str = ""
