"""An attack's numbers, worked out before any die is thrown. Play and the odds share them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from table.content import vocabulary as v
from table.content.limits import MAX_DICE, MAX_REROLLS
from table.content.model import Reach
from table.rules.effects.conditions import Moment, amount, holds, in_sight
from table.rules.effects.profiles import ATTACK_TRIGGERS, Ability, declared
from table.rules.events import AttackReason
from table.rules.referee import Referee
from table.rules.state import Figure

SPARING = ":"  # the boost "kanga:01-07" declares the ring, and pays Kanga's cost to keep it fresh


@dataclass(slots=True)
class Changes:
    """What one side's modifiers add up to."""

    dice: int = 0
    doublings: int = 0
    opponent_dice: int = 0
    rerolls: int = 0
    crit_bonus: int = 0
    wounds: int = 0
    flags: set[str] = field(default_factory=set)  # what is denied, and the modifiers that have no amount
    sources: list[str] = field(default_factory=list)


NO_CHANGES = Changes()


@dataclass(slots=True)
class OngoingAttack:
    attacker: Figure
    targets: list[Figure]
    why: AttackReason
    card: str
    group: str
    reach: Reach
    symbol: str
    dice: int
    rerolls: int
    abilities: dict[str, list[Ability]]  # the actions that take part in it, by trigger
    modifiers: Sequence[Ability] = ()  # likewise
    changes: Changes = field(default_factory=lambda: NO_CHANGES)  # against the first target
    explodes: bool = True  # a crit earns a die
    costs: Sequence[tuple[str, v.Cost]] = ()
    spent: Sequence[str] = ()  # the boost cards that it exhausts
    hits: int = 0
    crits: int = 0

    def triggered(self, trigger: str) -> Sequence[Ability]:
        return self.abilities.get(trigger, ())


class Defense(NamedTuple):
    """All that happens to an attack's hits at one target."""

    dice: int
    rerolls: int
    saves_per_crit: int
    success: str  # "" if only crits save
    explodes: bool
    denied: bool
    denied_on_crit: bool
    more_wounds: int  # if any gets through; it may be negative
    sources: list[str]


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
    explodes: bool = True
    defense_explodes: bool = True
    more_wounds: int = 0


def prepare(
    r: Referee,
    attacker: Figure,
    target: Figure,
    why: AttackReason,
    card: str = "",
    boosts: Sequence[str] = (),
    bare: tuple[Reach, int] | None = None,
) -> OngoingAttack:
    """`bare` is the reach and dice of a hero's attack with no card."""
    profile, group, rerolls = r.profile(attacker), "", r.rerolls(attacker, target.guild)
    own: list[Ability] = []
    if card:
        entry = r.content.cards[card]
        reach: Reach = "melee" if entry.kind == "melee" else "ranged"
        group, dice = entry.group, entry.dice
        own = [(card, each) for each in entry.effects if each.when in ATTACK_TRIGGERS and not declared(each)]
    elif bare:
        reach, dice = bare
    else:
        reach, dice = r.content.monsters[attacker.kind].attack, r.monster_card(attacker, target.guild).dice
    symbol = "sword" if reach == "melee" else "bow"
    if card and reach == "melee" and _from_afar(r, attacker, target, card):
        reach = "ranged"
    attack = OngoingAttack(attacker, [target], why, card, group, reach, symbol, dice, rerolls, {})
    if why == "mine":  # it goes off with its printed dice alone
        attack.rerolls = 0
    else:
        attack.abilities, attack.modifiers = profile.abilities, profile.modifiers.get("attack", ())
        if own or boosts or bare:
            _add(attack, own + _declare(r, attack, boosts), bool(bare))
        attack.changes = _attacking(r, attack, target, sum(cost.wounds for _, cost in attack.costs))
    mine, theirs = attack.changes, _defending(r, attack, target)
    if mine is not NO_CHANGES or theirs is not NO_CHANGES:
        attack.dice, attack.rerolls = _dice(dice, mine, theirs), _rerolls(attack.rerolls, mine, theirs)
        attack.explodes = "extra_dice" not in theirs.flags
        if "swap_symbol" in mine.flags:
            attack.symbol = "bow" if symbol == "sword" else "sword"
    return attack


def _from_afar(r: Referee, hero: Figure, target: Figure, card: str) -> bool:
    """4.1: a melee card that reaches by sight makes a ranged attack, unless its target is Close."""
    for _, effect in ways_of(r, hero, card):
        if effect.how == "sight":
            return not r.first_edition and target not in r.close_to(hero)
    return False


def ways_of(r: Referee, hero: Figure, card: str) -> Sequence[tuple[str, v.Reaches]]:
    """The unusual ways in which this hero's card reaches."""
    ways = r.profile(hero).reaches.get(card, ())
    if not ways or not any(each.only or each.unless for _, each in ways):
        return ways
    entry = r.content.cards[card]
    any_attack = OngoingAttack(hero, [], "action", card, entry.group, "melee", "", 0, 0, {})
    return [(source, each) for source, each in ways if holds(r, each, Moment(hero, any_attack))]


def _add(attack: OngoingAttack, abilities: list[Ability], bare: bool) -> None:
    attack.modifiers = [*attack.modifiers, *(each for each in abilities if isinstance(each[1], v.Modifier))]
    standing = [each for when in ATTACK_TRIGGERS for each in attack.triggered(when)]
    attack.abilities = {}
    for source, effect in standing + abilities:
        if not isinstance(effect, v.Modifier) and not (bare and isinstance(effect, v.BareAttack)):
            attack.abilities.setdefault(effect.when, []).append((source, effect))


def _declare(r: Referee, attack: OngoingAttack, boosts: Sequence[str]) -> list[Ability]:
    """What these boosts bring to it. Notes what they cost, and which cards they exhaust."""
    if not boosts:
        return []
    named = [boost for boost in boosts if SPARING not in boost]
    spared = Counter(boost.partition(SPARING)[2] for boost in boosts if SPARING in boost)
    named += (spared - Counter(named)).elements()
    attack.spent = list((Counter(each for each in named if is_boost(r, each)) - spared).elements())
    moment = Moment(attack.attacker, attack, attack.targets[0], crits=1)
    abilities: list[Ability] = [
        (source, effect)
        for source in named
        for effect in boost_effects(r, source)
        if not declared(effect) or r.first_edition or holds(r, effect, moment)
    ]
    sparing = [(b.partition(SPARING)[0], e) for b in boosts if SPARING in b for e in boost_effects(r, b)]
    attack.costs = [(source, e.cost) for source, e in abilities + sparing if e.cost and declared(e)]
    return abilities


def boost_effects(r: Referee, boost: str) -> Sequence[v.Effect]:
    source, sparing, _card = boost.partition(SPARING)
    entry = r.content.entry(source)
    assert entry
    if sparing:
        return [effect for effect in entry.effects if isinstance(effect, v.Spare) and declared(effect)][:1]
    whole = is_boost(r, source)
    return [each for each in entry.effects if declared(each) or (whole and each.when in ATTACK_TRIGGERS)]


def is_boost(r: Referee, source: str) -> bool:
    return source in r.content.cards and r.content.cards[source].kind == "boost"


def changes_against(r: Referee, attack: OngoingAttack, target: Figure) -> Changes:
    """4.9: the first target decides the one roll, but each has a defense and wounds of its own."""
    first = target is attack.targets[0] or r.first_edition
    return attack.changes if first else _attacking(r, attack, target)


def _attacking(r: Referee, attack: OngoingAttack, target: Figure, unpaid: int = 0) -> Changes:
    if attack.why == "mine" or not (attack.modifiers or r.auras(attack.attacker.guild)):
        return NO_CHANGES
    # The one condition on the roll that a modifier may have is that of denying a defense on a crit.
    moment = Moment(attack.attacker, attack, target, crits=1, unpaid=unpaid)
    return _changes(r, attack.modifiers, moment, "attack")


def _defending(
    r: Referee, attack: OngoingAttack, target: Figure, paid_for: Iterable[Ability] = ()
) -> Changes:
    own = r.profile(target).modifiers.get("defend", ())
    if not (own or paid_for or r.auras(target.guild)):
        return NO_CHANGES
    return _changes(r, [*own, *paid_for], Moment(target, attack, attack.attacker, attack.hits), "defend")


def _changes(
    r: Referee, own: Iterable[Ability], moment: Moment, side: Literal["attack", "defend"]
) -> Changes:
    changes, figure = Changes(), moment.figure
    for source, effect in own:
        if effect.cost or holds(r, effect, moment):  # what has a cost is here because it was paid for
            _count(changes, source, effect, amount(r, effect, moment))
    for ally, source, effect in r.auras(figure.guild):
        if ally is not figure and ally.space and effect.when in (side, "roll"):
            near = figure in r.close_to(ally) if effect.within == "close" else in_sight(r, ally, figure)
            its = Moment(ally, moment.attack, moment.target, moment.hits, moment.crits)
            if (near or effect.within == "anywhere") and holds(r, effect, its):
                _count(changes, source, effect, amount(r, effect, its))
    return changes


def _count(changes: Changes, source: str, effect: v.Effect, how_much: int) -> None:
    match effect:
        case v.MoreDice(whose="own"):
            changes.dice += how_much
        case v.MoreDice():
            changes.opponent_dice += how_much
        case v.DoubleDice():
            changes.doublings += how_much
        case v.MoreRerolls():
            changes.rerolls += how_much
        case v.CritBonus():
            changes.crit_bonus += how_much
        case v.MoreWounds():
            changes.wounds += how_much
        case v.Deny():
            changes.flags.add("defense_on_crit" if "crit" in effect.only else effect.what)
        case _:
            changes.flags.add(effect.verb)
    changes.sources += [source] * bool(how_much)


def _dice(printed: int, mine: Changes, theirs: Changes) -> int:
    return min(MAX_DICE, max(0, printed + mine.dice + theirs.opponent_dice) << mine.doublings)


def _rerolls(printed: int, mine: Changes, theirs: Changes) -> int:
    return 0 if "rerolls" in theirs.flags else max(0, min(printed + mine.rerolls, max(printed, MAX_REROLLS)))


def defense_of(
    r: Referee, attack: OngoingAttack, target: Figure, paid_for: Iterable[Ability] = ()
) -> Defense:
    """4.11: a dazed figure rolls none, but what takes wounds off still does."""
    theirs = changes_against(r, attack, target)
    mine, versus = _defending(r, attack, target, paid_for), attack.attacker.guild
    on_crit = "defense_on_crit" in theirs.flags
    denied = target.dazed or "defense" in theirs.flags or (on_crit and attack.crits > 0)
    return Defense(
        0 if denied else _dice(r.defense(target, versus), mine, theirs),
        0 if denied else _rerolls(r.rerolls(target, versus), mine, theirs),
        0 if denied else mine.crit_bonus,
        "" if "shields" in theirs.flags else "shield",
        "extra_dice" not in theirs.flags,
        denied,
        on_crit,
        mine.wounds + theirs.wounds,
        mine.sources + theirs.sources,
    )


def forecast(
    r: Referee, attacker: Figure, target: Figure, card: str = "", boosts: Sequence[str] = ()
) -> Forecast:
    """Without what the players may yet pay for once dice are thrown."""
    return forecast_of(r, prepare(r, attacker, target, "action", card, boosts))


def forecast_of(r: Referee, attack: OngoingAttack) -> Forecast:
    target, guild, flags = attack.targets[0], attack.attacker.guild, attack.changes.flags
    defense, life_left = defense_of(r, attack, target), max(1, r.life(target, guild) - target.wounds)
    overkill = 0 if target.guild else r.monster_card(target, guild).overkill
    return Forecast(
        attack.dice,
        attack.symbol,
        attack.rerolls,
        attack.changes.crit_bonus,
        "defense" in flags,
        defense.denied_on_crit,
        not defense.success,
        defense.dice,
        defense.rerolls,
        defense.saves_per_crit,
        life_left,
        min(overkill or life_left, life_left) if "overkill" in flags and not target.guild else overkill,
        sum(cost.wounds for _, cost in attack.costs),
        "spare" in flags,
        attack.explodes,
        defense.explodes,
        defense.more_wounds,
    )
