"""The words that every card, ability, curse and token is written in. docs/packs.md explains each.

An effect is one of a union, told apart by its `do`. Each kind has only the keys that mean something to it;
`grammar.py` says which of their values go together.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from table.content.limits import MAX_DICE, MAX_MOVE, Number, Signed

Name = dict[str, str]  # by language; "en" is always there
Attested = Literal["confirmed", "single_source", "assumed", "owner"]

Trigger = Literal[
    "always",
    "use",
    "action",
    "turn_start",
    "activation_start",
    "ally_activates",
    "activation_end",
    "move",
    "move_end",
    "enter",
    "enemy_leaves",
    "roll",
    "attack",
    "attack_roll",
    "strike",
    "attack_end",
    "defend",
    "defense_roll",
    "defense_end",
    "wounded",
    "kill",
    "rest",
    "resurrected",
    "reveal",
]
Condition = Literal[
    "attack",
    "melee",
    "ranged",
    "crit",
    "hit",
    "wound",
    "save",
    "own_wound",
    "guild_death",
    "close_enemy",
    "close_monster",
    "close_ally",
    "seen_ally",
    "dead_ally",
    "token",
    "moved",
    "activation",
]
Per = Literal[
    "once",
    "crit",
    "hit",
    "wound",
    "save",
    "own_wound",
    "life_left",
    "guild_death",
    "close_enemy",
    "close_ally",
    "dead_ally",
    "token",
    "quest",
    "target_quest",
    "hero_killed",
    "spent_attack",
    "magic_card",
    "ranged_card",
    "ally_reroll",
    "point_left",
]
Test = Literal["wounded", "unwounded", "flanked", "close", "exhausted", "carrying", "ally", "enemy"]
Whom = Literal["self", "target", "enemies", "bystanders", "allies", "guild", "figures", "dead_allies"]
Within = Literal["anywhere", "close", "sight", "close_to_target", "target_space"]
Picking = Literal["all", "one", "any", "shared"]
Dodged = Literal["guard_on_moving", "guard_on_attacking", "payback"]
Denied = Literal["defense", "shields", "rerolls", "extra_dice"]
Spot = Literal["close", "close_to_ally", "close_to_seen", "close_to_target", "target_space"]
Until = Literal["turn_end", "rest", "owner_dies"]

ALL = 99  # an amount; packs write it "all"


class Data(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything that a pack can say."""


class Cost(Data, frozen=True, kw_only=True):
    wounds: Number = 0
    exhaust: bool = False  # the hero
    points: Annotated[int, Meta(ge=0, le=3)] = 0
    curse: bool = False


class Effect(Data, frozen=True, kw_only=True, tag_field="do"):
    when: Trigger = "always"
    only: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()
    group: tuple[str, ...] = ()  # of the attack card
    not_group: tuple[str, ...] = ()
    against: tuple[str, ...] = ()  # the other figure is one of these kinds
    target: tuple[Test, ...] = ()  # and all of this is true of it
    cost: Cost | None = None  # whatever has one is the player's choice

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag)

    def suits(self, group: str) -> bool:
        return (not self.group or group in self.group) and group not in self.not_group


# Traits: what a figure is, all the time


class Trait(Effect, frozen=True, kw_only=True):
    pass


class Stat(Trait, frozen=True, kw_only=True, tag="stat"):
    what: Literal["life", "defense", "rerolls", "move", "magic_slots"]
    amount: Signed = 1
    per: Literal["once", "magic_card", "ranged_card"] = "once"


class Uses(Trait, frozen=True, kw_only=True, tag="uses"):
    amount: Number = 1


class Reaches(Trait, frozen=True, kw_only=True, tag="reach"):
    how: Literal["sight", "diagonal", "via_ally"]


class Dodge(Trait, frozen=True, kw_only=True, tag="dodge"):
    what: Annotated[tuple[Dodged, ...], Meta(min_length=1)]


class Lose(Trait, frozen=True, kw_only=True, tag="lose"):
    what: Literal["potions", "ability"]


class FreeSteps(Trait, frozen=True, kw_only=True, tag="free_steps"):
    pass


# Modifiers: what changes an attack's numbers, before any die is thrown


class Modifier(Effect, frozen=True, kw_only=True):
    to: Literal["self", "allies", "guild"] = "self"  # whose attack or defense
    within: Literal["anywhere", "close", "sight"] = "anywhere"


class CountedModifier(Modifier, frozen=True, kw_only=True):
    amount: Signed = 1
    per: Per = "once"


class MoreDice(CountedModifier, frozen=True, kw_only=True, tag="dice"):
    whose: Literal["own", "opponent"] = "own"


class DoubleDice(CountedModifier, frozen=True, kw_only=True, tag="double_dice"):
    pass


class MoreRerolls(CountedModifier, frozen=True, kw_only=True, tag="rerolls"):
    pass


class CritBonus(CountedModifier, frozen=True, kw_only=True, tag="crit_bonus"):
    pass


class MoreWounds(CountedModifier, frozen=True, kw_only=True, tag="wounds"):
    pass


class Deny(Modifier, frozen=True, kw_only=True, tag="deny"):
    what: Denied


class SwapSymbol(Modifier, frozen=True, kw_only=True, tag="swap_symbol"):
    pass


class Spare(Modifier, frozen=True, kw_only=True, tag="spare"):
    pass


class Overkill(Modifier, frozen=True, kw_only=True, tag="overkill"):
    pass


# Second chances: what changes a roll that has been thrown


class Amend(Effect, frozen=True, kw_only=True, tag="amend"):
    how: Literal["again", "crit", "more"]
    amount: Annotated[int, Meta(ge=1, le=MAX_DICE)] = 1


class RerollAttack(Effect, frozen=True, kw_only=True, tag="reroll_attack"):
    pass


# Actions: what is done to figures, at a moment


class Action(Effect, frozen=True, kw_only=True):
    to: Whom = "self"
    within: Within = "anywhere"
    among: tuple[str, ...] = ()  # only these kinds of figure
    pick: Picking = "all"
    optional: bool = False
    limit: Literal["none", "turn", "figure"] = "none"  # once a turn, or once a turn for each figure
    also: "tuple[AnyEffect, ...]" = ()  # done to the same figures


class CountedAction(Action, frozen=True, kw_only=True):
    amount: Number = 1
    per: Per = "once"


class AddTarget(CountedAction, frozen=True, kw_only=True, tag="target"):
    pass


class Wound(CountedAction, frozen=True, kw_only=True, tag="wound"):
    pass


class Kill(Action, frozen=True, kw_only=True, tag="kill"):
    pass


class Heal(CountedAction, frozen=True, kw_only=True, tag="heal"):
    pass


class Daze(Action, frozen=True, kw_only=True, tag="daze"):
    pass


class Refresh(CountedAction, frozen=True, kw_only=True, tag="refresh"):
    hero: bool = False  # the hero's own card too


class Exhaust(CountedAction, frozen=True, kw_only=True, tag="exhaust"):
    cards: Literal["any", "attack"] = "any"


class Push(CountedAction, frozen=True, kw_only=True, tag="push"):
    through: bool = False  # blocked spaces


class Place(Action, frozen=True, kw_only=True, tag="place"):
    at: Spot


class Swap(Action, frozen=True, kw_only=True, tag="swap"):
    pass


class GivePoints(CountedAction, frozen=True, kw_only=True, tag="move"):
    amount: Annotated[int, Meta(ge=0, le=MAX_MOVE)] = 1


class Resurrect(Action, frozen=True, kw_only=True, tag="resurrect"):
    pass


class Summon(CountedAction, frozen=True, kw_only=True, tag="summon"):
    pass


class Mines(Action, frozen=True, kw_only=True, tag="mines"):
    pass


class BareAttack(CountedAction, frozen=True, kw_only=True, tag="attack"):
    """An attack with no card; the amount is its dice."""

    reach: Literal["melee", "ranged"] = "melee"


class ExtraAttack(Action, frozen=True, kw_only=True, tag="extra_attack"):
    pass


class ExtraActivation(Action, frozen=True, kw_only=True, tag="extra_activation"):
    who: Literal["another", "same_space", "itself"] = "another"
    attacks: bool = True


class ExtraTurn(Action, frozen=True, kw_only=True, tag="extra_turn"):
    pass


class Earn(CountedAction, frozen=True, kw_only=True, tag="coins"):
    pass


class DrawCurse(Action, frozen=True, kw_only=True, tag="curse"):
    pass


class LiftCurse(Action, frozen=True, kw_only=True, tag="lift_curse"):
    pass


class Redeem(CountedAction, frozen=True, kw_only=True, tag="redeem"):
    """Takes death tokens away."""


class Demand(CountedAction, frozen=True, kw_only=True, tag="demand"):
    """The figure's player hands over an exploration token, or it takes the amount in wounds."""


class PutMark(CountedAction, frozen=True, kw_only=True, tag="mark"):
    gives: "Annotated[tuple[AnyEffect, ...], Meta(min_length=1)]"  # traits and modifiers, for each marker
    until: Until


class Remind(Action, frozen=True, kw_only=True, tag="remind"):
    """What the table cannot referee: the players carry it out."""

    text: Name


AnyEffect = (
    Stat
    | Uses
    | Reaches
    | Dodge
    | Lose
    | FreeSteps
    | MoreDice
    | DoubleDice
    | MoreRerolls
    | CritBonus
    | MoreWounds
    | Deny
    | SwapSymbol
    | Spare
    | Overkill
    | Amend
    | RerollAttack
    | AddTarget
    | Wound
    | Kill
    | Heal
    | Daze
    | Refresh
    | Exhaust
    | Push
    | Place
    | Swap
    | GivePoints
    | Resurrect
    | Summon
    | Mines
    | BareAttack
    | ExtraAttack
    | ExtraActivation
    | ExtraTurn
    | Earn
    | DrawCurse
    | LiftCurse
    | Redeem
    | Demand
    | PutMark
    | Remind
)
Effects = tuple[AnyEffect, ...]
Counted = Stat | CountedModifier | CountedAction  # what has an amount and a `per`


def nested(effect: Effect) -> Effects:
    if isinstance(effect, PutMark):
        return effect.gives + effect.also
    return effect.also if isinstance(effect, Action) else ()
