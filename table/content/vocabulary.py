"""The words that every card, ability, curse and token is written in. docs/packs.md explains each."""

from typing import Literal

import msgspec

from table.content.limits import Number

Name = dict[str, str]  # by language; "en" is always there
Attested = Literal["confirmed", "single_source", "assumed", "owner"]

Trigger = Literal[
    "always",
    "use",
    "turn_start",
    "activation_start",
    "ally_activates",
    "activation_end",
    "move",
    "enemy_leaves",
    "attack",
    "attack_roll",
    "defend",
    "defense_roll",
    "strike",
    "attack_end",
    "wounded",
    "kill",
    "reveal",
]
Condition = Literal[
    "melee",
    "ranged",
    "flanked",
    "wounded",
    "target_exhausted",
    "unmoved",
    "near_monster",
    "before_activation",
    "crit",
    "hit",
    "wound",
    "no_wound",
]
Trait = Literal[
    "ignore_guard",
    "no_potions",
    "no_ability",
    "magic_slots",
    "second_use",
    "at_range",
    "diagonal",
    "via_ally",
]
Modifier = Literal[
    "dice",
    "double_dice",
    "hits_per_crit",
    "saves_per_crit",
    "no_defense",
    "crit_denies_defense",
    "only_crits_save",
    "spare_card",
]
Action = Literal[
    "target",
    "reroll_attack",
    "wound",
    "kill",
    "heal",
    "daze",
    "refresh",
    "refresh_cards",
    "exhaust_cards",
    "exhaust_attack",
    "push",
    "move",
    "swap",
    "resurrect",
    "summon",
    "mines",
    "extra_activation",
    "extra_turn",
]
Per = Literal["once", "crit", "hit", "wound", "save", "own_wound", "guild_death"]
Whom = Literal[
    "self",
    "attacker",
    "target",
    "close_enemies",
    "enemies_by_target",
    "close_allies",
    "allies",
    "dead_allies",
]


class Data(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Anything that a pack can say."""


class Effect(Data, frozen=True, kw_only=True):
    when: Trigger
    do: Trait | Modifier | Action
    amount: Number = 1
    per: Per = "once"
    to: Whom = "self"
    pick: Literal["all", "one", "up_to_one", "any"] = "all"
    only: tuple[Condition, ...] = ()
    group: tuple[str, ...] = ()  # of the attack card
    not_group: tuple[str, ...] = ()
    against: tuple[str, ...] = ()  # "hero", or a monster's tag
    costs_wounds: Number = 0
    exhausts_hero: bool = False

    @property
    def optional(self) -> bool:
        """Whatever has a cost is the player's choice."""
        return self.exhausts_hero or self.costs_wounds > 0
