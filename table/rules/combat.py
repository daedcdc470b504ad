"""Resolving one attack, whoever makes it (section 4)."""

from table.content.vocabulary import Effect
from table.rules import dice, effects, harm
from table.rules.assault import Assault, defense_of, may_defend
from table.rules.events import Attacked, Rolled, Struck
from table.rules.moments import Moment, holds
from table.rules.referee import Referee
from table.rules.state import Figure


async def resolve(r: Referee, assault: Assault) -> None:
    attacker, first = assault.attacker, assault.targets[0]
    interrupted, r.turn.assault = r.turn.assault, assault
    await effects.run(r, assault.triggered("attack"), Moment(attacker, assault, first), paid=True)
    r.say(Attacked(attacker.id, tuple(target.id for target in assault.targets), assault.card, assault.why))
    await _roll_attack(r, assault)
    moment = Moment(attacker, assault, first, assault.hits, assault.crits)
    await effects.run(r, assault.triggered("attack_roll"), moment)
    wounds = 0
    for target in assault.targets:
        if target.space:
            wounds += await _strike(r, assault, target)
    moment = Moment(attacker, assault, first, assault.hits, assault.crits, wounds)
    await effects.run(r, assault.triggered("attack_end"), moment)
    r.turn.assault = interrupted


async def _roll_attack(r: Referee, assault: Assault) -> None:
    faces = await dice.roll(
        r,
        assault.attacker,
        "attack",
        assault.dice,
        against=tuple(target.id for target in assault.targets),
        success=assault.symbol,
        rerolls=assault.rerolls,
    )
    successes, assault.crits = dice.count(faces, assault.symbol)
    assault.hits = successes + assault.crits * assault.modifiers.get("hits_per_crit", 0)
    r.say(Rolled(assault.attacker.id, "attack", faces, assault.hits, assault.crits))


async def _strike(r: Referee, assault: Assault, target: Figure) -> int:
    attacker = assault.attacker
    saves, crits = await _defend(r, assault, target)
    wounds = max(0, assault.hits - saves)
    r.say(Struck(attacker.id, target.id, assault.hits, saves, wounds))
    if assault.why != "mine":
        moment = Moment(target, assault, attacker, assault.hits, crits, wounds, min(saves, assault.hits))
        await effects.run(r, r.abilities(target, "defense_roll"), moment)
    # What spreads from the target, such as mines, must find it still standing.
    standing = await harm.inflict(r, target, wounds, attacker)
    moment = Moment(attacker, assault, target, assault.hits, assault.crits, wounds)
    if not standing:
        r.turn.dying[target.id] = attacker
    await effects.run(r, assault.triggered("strike"), moment)
    if not standing:
        overkill = harm.overkills(r, target, wounds, attacker)
        if target.guild or overkill or assault.why != "action":  # otherwise it pays back first (5.6)
            await harm.kill(r, target, attacker, overkill)
    return wounds


async def _defend(r: Referee, assault: Assault, target: Figure) -> tuple[int, int]:
    """The saves, and the crits among them."""
    paid_for = await _shields(r, assault, target)
    defense = defense_of(r, assault, target, paid_for)
    crits_matter = any(effect.per == "crit" for _, effect in r.abilities(target, "defense_roll"))
    if not (target.space and defense.dice and (assault.hits or crits_matter)):
        return 0, 0
    success = "" if "only_crits_save" in assault.modifiers else "shield"
    faces = await dice.roll(
        r,
        target,
        "defense",
        defense.dice,
        against=(assault.attacker.id,),
        success=success,
        rerolls=defense.rerolls,
        hits=assault.hits,
        enough=None if crits_matter else assault.hits,
    )
    successes, crits = dice.count(faces, success)
    saves = successes + crits * defense.saves_per_crit
    r.say(Rolled(target.id, "defense", faces, saves, crits))
    return saves, crits


async def _shields(r: Referee, assault: Assault, target: Figure) -> list[Effect]:
    """Offers the defender each ability with a cost that could still help."""
    paid_for = []
    for source, effect in r.abilities(target, "defend"):
        again = effect.do == "reroll_attack"
        if not (effect.optional and assault.hits and (again or may_defend(assault, target))):
            continue
        moment = Moment(target, assault, assault.attacker, assault.hits)
        if holds(r, effect, moment) and await effects.offer(r, target, source, "defend"):
            await effects.pay(r, target, source, effect)
            if again:
                await _roll_attack(r, assault)
            else:
                paid_for.append(effect)
    return paid_for
