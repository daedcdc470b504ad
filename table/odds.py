"""Exact odds of an attack, with exploding dice and rerolls. Rerolls are spent on misses."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from table.rules.answers import Attack
from table.rules.combat import reach
from table.rules.combat.attack import Forecast, boost_effects, forecast
from table.rules.combat.dice import ATTACK_DIE, DEFENSE_DIE
from table.rules.referee import Referee

Distribution = tuple[float, ...]  # the chance of 0, 1, 2...
NEGLIGIBLE = 1e-18  # crits have no limit, so a distribution ends where floats no longer feel its tail
CRIT = 1 / 6  # on both dice


class Odds(NamedTuple):
    wound: float  # the chance of at least one
    kill: float
    overkill: float  # 0 against a target that cannot be overkilled
    wounds: float  # on average, not counting those past the target's life


class Ranked(NamedTuple):
    attack: Attack
    forecast: Forecast
    odds: Odds


@lru_cache(maxsize=4096)
def _successes(
    dice: int, rerolls: int, plain: float, per_crit: int, explodes: bool, crits: bool = True
) -> Distribution:
    """One die at a time: a plain success uses it up, a crit hands it back, and so does a rerolled miss.

    Without `crits`, only the rolls that show none are counted.
    """
    if dice == 0:
        return (1.0,)
    after_success = _successes(dice - 1, rerolls, plain, per_crit, explodes, crits)
    after_miss = _successes(dice, rerolls - 1, plain, per_crit, explodes, crits) if rerolls else after_success
    miss = 1 - CRIT - plain
    chances = [plain * a + miss * b for a, b in zip_longest((0.0, *after_success), after_miss, fillvalue=0.0)]
    if crits and not explodes:
        after_crit = (0.0,) * per_crit + after_success
        chances = [a + CRIT * b for a, b in zip_longest(chances, after_crit, fillvalue=0.0)]
    elif crits:
        for total, chance in enumerate(chances):  # it grows as it is read
            if chance > NEGLIGIBLE:
                chances += [0.0] * (total + per_crit + 1 - len(chances))
                chances[total + per_crit] += CRIT * chance
    while len(chances) > 1 and chances[-1] <= NEGLIGIBLE:
        chances.pop()
    return tuple(chances)


@lru_cache(maxsize=4096)
def wounds(
    dice: int,
    symbol: str,
    defense_dice: int,
    rerolls: int = 0,
    *,
    defense_rerolls: int = 0,
    hits_per_crit: int = 0,
    saves_per_crit: int = 0,
    only_crits_save: bool = False,
    crit_denies_defense: bool = False,
    explodes: bool = True,
    defense_explodes: bool = True,
    more_wounds: int = 0,
) -> Distribution:
    """The chance of each number of wounds. The "per crit" amounts come on top of the crit's own."""
    roll = (dice, rerolls, ATTACK_DIE.count(symbol) / 6, 1 + hits_per_crit, explodes)
    shield = 0.0 if only_crits_save else DEFENSE_DIE.count("shield") / 6
    saves = _successes(defense_dice, defense_rerolls, shield, 1 + saves_per_crit, defense_explodes)
    hits = _successes(*roll)
    defended = _successes(*roll, crits=False) if crit_denies_defense else hits
    chances = [max(0.0, every - some) for every, some in zip_longest(hits, defended, fillvalue=0.0)]
    for hit, chance in enumerate(defended):
        for saved, save_chance in enumerate(saves[:hit]):
            chances[hit - saved] += chance * save_chance
        chances[0] += chance * sum(saves[hit:])
    if more_wounds > 0:  # only if one gets through
        chances[1:1] = [0.0] * more_wounds
    elif more_wounds:
        chances[: 1 - more_wounds] = [sum(chances[: 1 - more_wounds])]
    return tuple(chances)


def distribution(attack: Forecast) -> Distribution:
    return wounds(
        attack.dice,
        attack.symbol,
        0 if attack.no_defense else attack.defense_dice,
        attack.rerolls,
        defense_rerolls=attack.defense_rerolls,
        hits_per_crit=attack.hits_per_crit,
        saves_per_crit=attack.saves_per_crit,
        only_crits_save=attack.only_crits_save,
        crit_denies_defense=attack.crit_denies_defense,
        explodes=attack.explodes,
        defense_explodes=attack.defense_explodes,
        more_wounds=attack.more_wounds,
    )


@lru_cache(maxsize=8192)
def odds(attack: Forecast) -> Odds:
    chances, life = distribution(attack), max(1, attack.life_left)
    overkill = sum(chances[attack.overkill :]) if attack.overkill else 0.0
    return Odds(
        wound=sum(chances[1:]),
        kill=max(overkill, sum(chances[life:])),
        overkill=overkill,
        wounds=sum(min(count, life) * chance for count, chance in enumerate(chances)),
    )


def rank_attacks(r: Referee, attacks: Iterable[Attack]) -> list[Ranked]:
    """Best first: the likeliest kill, then the likeliest overkill, then the most wounds."""
    ranked = []
    for attack in attacks:
        seen = forecast(r, r.figures[attack.hero], r.figures[attack.target], attack.card, attack.boosts)
        ranked.append(Ranked(attack, seen, odds(seen)))
    return sorted(ranked, key=lambda one: (-one.odds.kill, -one.odds.overkill, -one.odds.wounds))


def boosted(r: Referee, attack: Attack) -> Attack:
    """With every boost whose wounds the hero can well afford, and none that costs a curse."""
    hero = r.figures[attack.hero]
    spare, exhausted, chosen = r.life(hero) - hero.wounds - 3, False, []
    for source in reach.boosts(r, attack):
        costs = [effect.cost for effect in boost_effects(r, source) if effect.cost]
        wounds, exhausts = sum(cost.wounds for cost in costs), any(cost.exhaust for cost in costs)
        if wounds <= max(0, spare) and not (exhausts and exhausted) and not any(cost.curse for cost in costs):
            spare, exhausted = spare - wounds, exhausted or exhausts
            chosen.append(source)
    return Attack(attack.hero, attack.card, attack.target, tuple(chosen)) if chosen else attack
