"""Resolving one attack, whoever makes it (section 4)."""

from contextlib import suppress

from table.content.vocabulary import Effect
from table.rules.combat import damage, dice
from table.rules.combat.attack import OngoingAttack, defense_of, may_defend
from table.rules.effects import triggers
from table.rules.effects.conditions import Moment, holds
from table.rules.events import Attacked, Rolled, Struck
from table.rules.referee import Referee
from table.rules.state import Figure


async def resolve(r: Referee, attack: OngoingAttack) -> None:
    interrupted, r.turn.attack = r.turn.attack, attack
    with suppress(dice.Waived):
        await _resolve(r, attack)
    r.turn.attack = interrupted


async def _resolve(r: Referee, attack: OngoingAttack) -> None:
    attacker, first = attack.attacker, attack.targets[0]
    await triggers.run(r, attack.triggered("attack"), Moment(attacker, attack, first), paid=True)
    r.say(Attacked(attacker.id, tuple(target.id for target in attack.targets), attack.card, attack.why))
    await _roll_attack(r, attack)
    moment = Moment(attacker, attack, first, attack.hits, attack.crits)
    await triggers.run(r, attack.triggered("attack_roll"), moment)
    wounds = 0
    for target in attack.targets:
        if target.space:
            wounds += await _strike(r, attack, target)
    moment = Moment(attacker, attack, first, attack.hits, attack.crits, wounds)
    await triggers.run(r, attack.triggered("attack_end"), moment)


async def _roll_attack(r: Referee, attack: OngoingAttack) -> None:
    faces = await dice.roll(
        r,
        attack.attacker,
        "attack",
        attack.dice,
        against=tuple(target.id for target in attack.targets),
        success=attack.symbol,
        rerolls=attack.rerolls,
        waivable=attack.why in ("guard", "payback") and not attack.hits,
        rule={"guard": "5.2" if r.turn.heading else "5.3", "payback": "5.4", "mine": "6.1"}.get(
            attack.why, "4.3"
        ),
    )
    successes, attack.crits = dice.count(faces, attack.symbol)
    attack.hits = successes + attack.crits * attack.modifiers.get("hits_per_crit", 0)
    r.say(Rolled(attack.attacker.id, "attack", faces, attack.hits, attack.crits))


async def _strike(r: Referee, attack: OngoingAttack, target: Figure) -> int:
    attacker = attack.attacker
    saves, crits = await _defend(r, attack, target)
    wounds = max(0, attack.hits - saves)
    r.say(Struck(attacker.id, target.id, attack.hits, saves, wounds))
    if attack.why != "mine":
        moment = Moment(target, attack, attacker, attack.hits, crits, wounds, min(saves, attack.hits))
        await triggers.run(r, r.abilities(target, "defense_roll"), moment)
    # What spreads from the target, such as mines, must find it still standing.
    standing = await damage.inflict(r, target, wounds, attacker)
    moment = Moment(attacker, attack, target, attack.hits, attack.crits, wounds)
    if not standing:
        r.turn.dying[target.id] = attacker
    await triggers.run(r, attack.triggered("strike"), moment)
    if not standing:
        overkill = damage.overkills(r, target, wounds, attacker)
        if target.guild or overkill or attack.why != "action":  # otherwise it pays back first (5.6)
            await damage.kill(r, target, attacker, overkill)
    return wounds


async def _defend(r: Referee, attack: OngoingAttack, target: Figure) -> tuple[int, int]:
    """The saves, and the crits among them."""
    paid_for = await _shields(r, attack, target)
    defense = defense_of(r, attack, target, paid_for)
    crits_matter = any(effect.per == "crit" for _, effect in r.abilities(target, "defense_roll"))
    if not (target.space and defense.dice and (attack.hits or crits_matter)):
        return 0, 0
    success = "" if "only_crits_save" in attack.modifiers else "shield"
    faces = await dice.roll(
        r,
        target,
        "defense",
        defense.dice,
        against=(attack.attacker.id,),
        success=success,
        rerolls=defense.rerolls,
        hits=attack.hits,
        enough=None if crits_matter else attack.hits,
    )
    successes, crits = dice.count(faces, success)
    saves = successes + crits * defense.saves_per_crit
    r.say(Rolled(target.id, "defense", faces, saves, crits))
    return saves, crits


async def _shields(r: Referee, attack: OngoingAttack, target: Figure) -> list[Effect]:
    """Offers the defender each ability with a cost that could still help."""
    paid_for = []
    for source, effect in r.abilities(target, "defend"):
        again = effect.do == "reroll_attack"
        if not (effect.optional and attack.hits and (again or may_defend(attack, target))):
            continue
        moment = Moment(target, attack, attack.attacker, attack.hits)
        if holds(r, effect, moment) and await triggers.offer(r, target, source, "defend"):
            await triggers.pay(r, target, source, effect)
            if again:
                await _roll_attack(r, attack)
            else:
                paid_for.append(effect)
    return paid_for
