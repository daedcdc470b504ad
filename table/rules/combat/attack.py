"""An attack's numbers, worked out before any die is thrown. Play and the odds share them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from table.content.limits import MAX_DICE
from table.content.model import Reach
from table.content.vocabulary import Effect
from table.rules.effects.conditions import Moment, amount, holds
from table.rules.effects.profiles import ATTACK_TRIGGERS, Ability, abilities_of
from table.rules.events import AttackReason
from table.rules.referee import Referee
from table.rules.state import Figure


@dataclass(slots=True)
class OngoingAttack:
    attacker: Figure
    targets: list[Figure]
    why: AttackReason
    card: str
    group: str
    reach: Reach
    dice: int
    rerolls: int
    abilities: list[Ability]  # those that take part in this attack
    modifiers: dict[str, int] = field(default_factory=dict)
    hits: int = 0
    crits: int = 0

    @property
    def symbol(self) -> str:
        return "sword" if self.reach == "melee" else "bow"

    def triggered(self, trigger: str) -> list[Ability]:
        return [ability for ability in self.abilities if ability[1].when == trigger]


class Defense(NamedTuple):
    dice: int
    rerolls: int
    saves_per_crit: int


class Forecast(NamedTuple):
    dice: int
    symbol: str
    rerolls: int
    hits_per_crit: int  # beyond the crit's own
    no_defense: bool
    crit_denies_defense: bool
    only_crits_save: bool
    defense_dice: int
    defense_rerolls: int
    saves_per_crit: int
    life_left: int
    overkill: int  # 0: there is none
    costs_wounds: int
    spares_card: bool


def prepare(
    r: Referee,
    attacker: Figure,
    target: Figure,
    why: AttackReason,
    card: str = "",
    boosts: Sequence[str] = (),
    unpaid: int = 0,
) -> OngoingAttack:
    standing = r.profile(attacker).abilities
    abilities = [each for when in ATTACK_TRIGGERS for each in standing.get(when, ()) if not declared(each[1])]
    if card:
        entry = r.content.cards[card]
        reach: Reach = "melee" if entry.kind == "melee" else "ranged"
        group, dice, rerolls = entry.group, entry.dice, r.rerolls(attacker)
        abilities += [each for each in abilities_of(card, entry) if not declared(each[1])]
    else:
        numbers = r.monster_card(attacker, target.guild)
        reach, group = r.content.monsters[attacker.kind].attack, ""
        dice, rerolls = numbers.dice, numbers.rerolls
    if why == "mine":  # it goes off with its printed dice alone
        abilities, rerolls = [], 0
    attack = OngoingAttack(attacker, [target], why, card, group, reach, dice, rerolls, abilities)
    moment = Moment(attacker, attack, target, unpaid=unpaid)
    effects = [effect for _, effect in attack.triggered("attack") if holds(r, effect, moment)]
    for source in boosts:
        added = boost_effects(r, source)
        attack.abilities += [(source, effect) for effect in added]
        effects += [e for e in added if e.when == "attack" and (e.optional or holds(r, e, moment))]
    if effects:
        attack.modifiers = _modifiers(r, effects, moment)
    attack.dice = _dice(dice, attack.modifiers)
    return attack


def declared(effect: Effect) -> bool:
    """Whether it counts only when named with the attack, like a boost."""
    return effect.when == "attack" and effect.optional


def boost_effects(r: Referee, source: str) -> list[Effect]:
    entry = r.content.entry(source)
    assert entry
    return [effect for effect in entry.effects if is_boost(r, source) or declared(effect)]


def is_boost(r: Referee, source: str) -> bool:
    return source in r.content.cards and r.content.cards[source].kind == "boost"


def may_defend(attack: OngoingAttack, target: Figure) -> bool:
    """4.11, and the abilities that deny a defense."""
    denied = "no_defense" in attack.modifiers or (attack.crits and "crit_denies_defense" in attack.modifiers)
    return not (target.dazed or denied)


def defense_of(r: Referee, attack: OngoingAttack, target: Figure, paid_for: Iterable[Effect] = ()) -> Defense:
    if not may_defend(attack, target):
        return Defense(0, 0, 0)
    moment = Moment(target, attack, attack.attacker, attack.hits)
    effects = [e for _, e in r.abilities(target, "defend") if not e.optional and holds(r, e, moment)]
    effects += paid_for
    modifiers = _modifiers(r, effects, moment) if effects else {}
    numbers = r.numbers(target, attack.attacker.guild)
    return Defense(_dice(numbers.defense, modifiers), numbers.rerolls, modifiers.get("saves_per_crit", 0))


def _modifiers(r: Referee, effects: list[Effect], moment: Moment) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for effect in effects:
        totals[effect.do] += amount(r, effect, moment)
    return totals


def _dice(printed: int, modifiers: dict[str, int]) -> int:
    return min(MAX_DICE, (printed + modifiers.get("dice", 0)) << modifiers.get("double_dice", 0))


def forecast(
    r: Referee, attacker: Figure, target: Figure, card: str = "", boosts: Sequence[str] = ()
) -> Forecast:
    cost = sum(effect.costs_wounds for source in boosts for effect in boost_effects(r, source))
    attack = prepare(r, attacker, target, "action", card, boosts, cost)
    modifiers = attack.modifiers
    return Forecast(
        attack.dice,
        attack.symbol,
        attack.rerolls,
        modifiers.get("hits_per_crit", 0),
        "no_defense" in modifiers,
        "crit_denies_defense" in modifiers,
        "only_crits_save" in modifiers,
        *defense_of(r, attack, target),
        max(1, r.life(target, attacker.guild) - target.wounds),
        0 if target.guild else r.monster_card(target, attacker.guild).overkill,
        cost,
        "spare_card" in modifiers,
    )
