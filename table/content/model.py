"""The cards of the game, and a box full of them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from table.content.limits import Dice, Movement, Number, Positive, Rerolls, Signed
from table.content.scenario import Scenario
from table.content.vocabulary import Attested, Data, Effects, Name, Remind

Reach = Literal["melee", "ranged"]
CORE = "core"  # the box that is always in play
LEVEL_CARDS = ("1", "2-3", "4-5", "6")


def card_for_level(level: int) -> int:
    """Which of a monster's four cards a scenario of this level uses."""
    return level // 2


class Entry(Data, frozen=True, kw_only=True):
    name: Name
    attested: Attested = "owner"
    effects: Effects = ()

    @property
    def automatic(self) -> bool:
        """Whether the table plays all of it, with nothing left to the players."""
        return not any(isinstance(effect, Remind) for effect in self.effects)


class Hero(Entry, frozen=True, kw_only=True):
    defense: Dice
    life: Positive
    box: str = CORE
    doubt: Name = field(default_factory=dict)  # what the sources leave open, and what we made of it
    by_hand: bool = False  # the owner plays its ability otherwise, so the table only reminds

    @property
    def automatic(self) -> bool:
        return not self.by_hand and super().automatic


class Card(Entry, frozen=True, kw_only=True):
    kind: Literal["melee", "ranged", "boost", "permanent"]
    deck: Literal["start", "reward", 1, 2, 3, 4, 5]
    box: str = CORE
    copies: Positive = 1
    cost: Number = 0
    group: str = ""  # sword, bow, magic, armour, bomb...
    dice: Dice = 0
    defense: Dice = 0
    life: Number = 0
    rerolls: Rerolls = 0

    @property
    def attacks(self) -> bool:
        return self.kind in ("melee", "ranged")


class MonsterCard(Data, frozen=True, kw_only=True):
    life: Positive
    overkill: Number  # 0: it cannot be overkilled
    dice: Dice
    defense: Dice = 0
    rerolls: Rerolls = 0
    move: Movement = 1
    coins: Number = 1
    effects: Effects = ()
    attested: Attested = "owner"


class Monster(Entry, frozen=True, kw_only=True):
    attack: Reach
    levels: Annotated[tuple[MonsterCard, ...], Meta(min_length=4, max_length=4)]
    villain: bool = False
    tags: tuple[str, ...] = ()
    figure: str = ""  # for a named villain, the generic kind whose figure it uses


class Curse(Entry, frozen=True, kw_only=True):
    value: Number
    copies: Positive = 1
    life: Signed = 0
    takes_slot: bool = False


class ExplorationToken(Entry, frozen=True, kw_only=True):
    kind: Literal["potion", "trap", "chest"]
    copies: Number = 1
    coins: Number = 0


class Title(Data, frozen=True, kw_only=True):
    name: Name
    attested: Attested = "owner"


class Box(Data, frozen=True, kw_only=True):
    """Heroes and cards that are switched on together."""

    name: Name
    attested: Attested = "owner"


class Content(Data, frozen=True, kw_only=True):
    """Everything that can be played with. A saved game keeps its own copy."""

    heroes: dict[str, Hero] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    monsters: dict[str, Monster] = field(default_factory=dict)
    curses: dict[str, Curse] = field(default_factory=dict)
    tokens: dict[str, ExplorationToken] = field(default_factory=dict)
    titles: dict[str, Title] = field(default_factory=dict)
    scenarios: dict[str, Scenario] = field(default_factory=dict)
    boxes: dict[str, Box] = field(default_factory=dict)

    def entry(self, key: str) -> Entry | None:
        """The hero, card, monster, curse or token with this id; no two of them share one."""
        for entries in (self.cards, self.heroes, self.monsters, self.curses, self.tokens):
            if key in entries:
                return entries[key]
        return None

    def deck(self, deck: str | int) -> list[str]:
        return [key for key, card in self.cards.items() if card.deck == deck for _ in range(card.copies)]
