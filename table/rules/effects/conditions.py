"""An effect's conditions and amounts, read against the moment in which it is triggered."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from table.content.vocabulary import Condition, Effect, Per
from table.rules.referee import Referee
from table.rules.state import Figure

if TYPE_CHECKING:
    from table.rules.combat.attack import OngoingAttack


@dataclass(slots=True)
class Moment:
    figure: Figure  # whose effect it is
    attack: OngoingAttack | None = None
    target: Figure | None = None
    hits: int = 0
    crits: int = 0  # in this figure's own roll
    wounds: int = 0
    saves: int = 0
    unpaid: int = 0  # wounds that a forecast attack would cost


def flanked(r: Referee, target: Figure, attacker: Figure) -> bool:
    """4.12"""
    return any(other.guild != target.guild and other is not attacker for other in r.close_to(target))


CONDITIONS: dict[Condition, Callable[[Referee, Moment], object]] = {
    "melee": lambda r, m: m.attack and m.attack.reach == "melee",
    "ranged": lambda r, m: m.attack and m.attack.reach == "ranged",
    "flanked": lambda r, m: m.target and flanked(r, m.target, m.figure),
    "wounded": lambda r, m: m.figure.wounds + m.unpaid,
    "target_exhausted": lambda r, m: m.target and any(held.exhausted for held in m.target.cards),
    "unmoved": lambda r, m: m.figure.id not in r.turn.moved,
    "near_monster": lambda r, m: any(not other.guild for other in r.close_to(m.figure)),
    "before_activation": lambda r, m: not r.turn.activated,
    "crit": lambda r, m: m.crits,
    "hit": lambda r, m: m.hits,
    "wound": lambda r, m: m.wounds,
    "no_wound": lambda r, m: not m.wounds,
}
MULTIPLIERS: dict[Per, Callable[[Referee, Moment], int]] = {
    "once": lambda r, m: 1,
    "crit": lambda r, m: m.crits,
    "hit": lambda r, m: m.hits,
    "wound": lambda r, m: m.wounds,
    "save": lambda r, m: m.saves,
    "own_wound": lambda r, m: m.figure.wounds + m.unpaid,
    "guild_death": lambda r, m: sum(
        each.deaths for each in r.figures.values() if each.guild == m.figure.guild
    ),
}


def holds(r: Referee, effect: Effect, moment: Moment) -> bool:
    if effect.exhausts_hero and moment.figure.exhausted:
        return False
    if not suits(effect, moment.attack.group if moment.attack else ""):
        return False
    if effect.against and not (moment.target and set(effect.against) & set(_tags(r, moment.target))):
        return False
    return all(CONDITIONS[condition](r, moment) for condition in effect.only)


def suits(effect: Effect, group: str) -> bool:
    return (not effect.group or group in effect.group) and group not in effect.not_group


def amount(r: Referee, effect: Effect, moment: Moment) -> int:
    return effect.amount * MULTIPLIERS[effect.per](r, moment)


def _tags(r: Referee, figure: Figure) -> tuple[str, ...]:
    return ("hero",) if figure.guild else ("monster", figure.kind, *r.content.monsters[figure.kind].tags)
