"""Resolving one attack, whoever makes it (section 4)."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from table.content import vocabulary as v
from table.rules.combat import damage, dice
from table.rules.combat.attack import Defense, OngoingAttack, defense_of
from table.rules.effects import triggers
from table.rules.effects.conditions import Moment, affords, amount, holds
from table.rules.effects.profiles import Ability
from table.rules.events import Attacked, Rolled, Struck
from table.rules.questions import ChooseFigure
from table.rules.referee import Referee
from table.rules.state import Figure

Faces = tuple[str, ...]
_ANSWERING = ("defense_roll", "defense_end")


async def resolve(r: Referee, attack: OngoingAttack) -> None:
    interrupted, r.turn.attack = r.turn.attack, attack
    with suppress(dice.Waived):
        await _resolve(r, attack)
    r.turn.attack = interrupted


async def _resolve(r: Referee, attack: OngoingAttack) -> None:
    attacker, first = attack.attacker, attack.targets[0]
    if abilities := attack.triggered("attack"):
        await triggers.run(r, abilities, Moment(attacker, attack, first), paid=True)
    r.say(Attacked(attacker.id, tuple([target.id for target in attack.targets]), attack.card, attack.why))
    r.worked.update(attack.changes.sources, r.profile(attacker).stats, r.profile(first).stats)
    await _roll_attack(r, attack)
    abilities = attack.triggered("attack_roll")
    if not r.first_edition:
        await _settle(r, attack)
        abilities = [each for each in abilities if not isinstance(each[1], v.AddTarget)]
    if abilities:
        await triggers.run(r, abilities, _after_roll(attack))
    wounds, waiting, asking = 0, list(attack.targets), not r.first_edition
    while waiting:
        chosen = await _next_target(r, attack, waiting) if asking and len(waiting) > 1 else ""
        asking = bool(chosen)
        target = r.figures[chosen] if chosen else waiting[0]
        waiting.remove(target)
        if target.space:
            wounds += await _strike(r, attack, target)
    if abilities := attack.triggered("attack_end"):
        await triggers.run(r, abilities, Moment(attacker, attack, first, attack.hits, attack.crits, wounds))


def _after_roll(attack: OngoingAttack) -> Moment:
    return Moment(attack.attacker, attack, attack.targets[0], attack.hits, attack.crits)


async def _roll_attack(r: Referee, attack: OngoingAttack) -> None:
    def tell(faces: Faces) -> Moment:
        successes, attack.crits = dice.count(faces, attack.symbol)
        attack.hits = successes + attack.crits * attack.changes.crit_bonus
        r.say(Rolled(attack.attacker.id, "attack", faces, attack.hits, attack.crits))
        return _after_roll(attack)

    throw = partial(
        dice.roll,
        r,
        attack.attacker,
        "attack",
        against=tuple([target.id for target in attack.targets]),
        success=attack.symbol,
        explodes=attack.explodes,
        rule={"guard": "5.2" if r.turn.heading else "5.3", "payback": "5.4", "mine": "6.1"}.get(
            attack.why, "4.3"
        ),
    )
    waivable = attack.why in ("guard", "payback") and not attack.hits
    faces = await throw(attack.dice, rerolls=attack.rerolls, waivable=waivable)
    await _amend(r, attack.triggered("attack_roll"), faces, tell, throw, attack, attack.symbol)


async def _amend(
    r: Referee,
    abilities: Iterable[Ability],
    faces: Faces,
    tell: Callable[[Faces], Moment],
    throw: Callable[..., Awaitable[Faces]],
    pool: OngoingAttack | Defense,
    success: str,
) -> Moment:
    """Tells of a roll, and offers its roller each second chance that could make it better."""
    moment, defending = tell(faces), isinstance(pool, Defense)
    for source, effect in abilities:
        if not (isinstance(effect, v.Amend) and effect.cost) or (defending and not moment.wounds):
            continue
        missed = [die for die, face in enumerate(faces) if face not in (success, *dice.CRITS)]
        if (missed or effect.how == "more") and await _bought(r, source, effect, moment):
            if effect.how == "again":
                faces = await throw(pool.dice, rerolls=pool.rerolls)
            elif effect.how == "more":
                faces = await throw(effect.amount, lying=faces)
            else:
                turned, crit = missed[: effect.amount], dice.CRITS[defending]
                faces = tuple(crit if die in turned else face for die, face in enumerate(faces))
                faces = await throw(len(turned) * pool.explodes, lying=faces)
            moment = tell(faces)
    return moment


async def _bought(r: Referee, source: str, effect: v.Effect, moment: Moment) -> bool:
    assert effect.cost
    if not (holds(r, effect, moment) and affords(r, effect.cost, moment)):
        return False
    defending = effect.when in ("defend", "defense_roll")
    if bought := await triggers.offer(r, moment.figure, source, "defend" if defending else "ability"):
        await triggers.pay(r, moment.figure, source, effect.cost)
    return bought


async def _settle(r: Referee, attack: OngoingAttack) -> None:
    """4.10: any target may have the one roll thrown again, and the last roll decides who is added."""
    spreading = [each for each in attack.triggered("attack_roll") if isinstance(each[1], v.AddTarget)]
    asked: list[Figure] = []
    added: dict[int, list[Figure]] = {}
    while newcomers := [target for target in attack.targets if target not in asked]:
        for target in newcomers:
            asked.append(target)
            for source, effect in r.abilities(target, "defend"):
                moment = Moment(target, attack, attack.attacker, attack.hits)
                if (
                    isinstance(effect, v.RerollAttack)
                    and attack.hits
                    and await _bought(r, source, effect, moment)
                ):
                    await _roll_attack(r, attack)
        for number, (source, effect) in enumerate(spreading):
            assert isinstance(effect, v.AddTarget)
            moment = _after_roll(attack)
            earned = amount(r, effect, moment) if holds(r, effect, moment) else 0
            if number in added:
                lost = added[number][earned:] if effect.pick == "shared" or not earned else []
                attack.targets[:] = [target for target in attack.targets if target not in lost]
            elif earned:
                before = len(attack.targets)
                await triggers.run(r, [(source, effect)], moment)
                added[number] = attack.targets[before:]


async def _next_target(r: Referee, attack: OngoingAttack, waiting: list[Figure]) -> str:
    """4.9: the attacker's pick, or "" to go on in the order named. It is offered only if it can matter."""

    def question() -> ChooseFigure:
        standing = [target for target in waiting if target.space]
        matters = len(standing) > 1 and _order_matters(r, attack, standing)
        return ChooseFigure(
            who=r.player_of(attack.attacker),
            for_monsters=not attack.attacker.guild,
            rule="4.9",
            why="order",
            options=tuple(target.id for target in standing) if matters else (),
            optional=True,
            lapses=True,
            figure=attack.attacker.id,
        )

    return await r.choose(question)


def _order_matters(r: Referee, attack: OngoingAttack, targets: list[Figure]) -> bool:
    if any(r.abilities(target, when) for target in targets for when in _ANSWERING):
        return True
    if not attack.hits:
        return False
    if attack.triggered("strike") or any(r.abilities(target, "wounded") for target in targets):
        return True
    guild = attack.attacker.guild
    mortal = [each for each in targets if each.wounds + attack.hits >= r.life(each, guild)]
    watchful = any(r.profile(each).modifiers.get("defend") or r.auras(each.guild) for each in targets)
    # Twins die alike. Other deaths race for the spawn tile, and a hero's may change what the rest roll.
    return len({each.kind for each in mortal}) > 1 or (watchful and bool(mortal))


async def _strike(r: Referee, attack: OngoingAttack, target: Figure) -> int:
    attacker, answers = attack.attacker, attack.why != "mine"
    defense = defense_of(r, attack, target, await _shields(r, attack, target))
    r.worked.update(defense.sources)
    saves, crits = await _defend(r, attack, target, defense)
    wounds = _wounds(attack, defense, saves)
    r.say(Struck(attacker.id, target.id, attack.hits, saves, wounds))
    defended = Moment(target, attack, attacker, attack.hits, crits, wounds, min(saves, attack.hits))
    if answers and (abilities := r.abilities(target, "defense_roll")):
        await triggers.run(r, abilities, defended)
    # What spreads from the target, such as mines, must find it still standing.
    standing = await damage.inflict(r, target, wounds, attacker)
    if not standing:
        r.turn.dying[target.id] = attacker
    if abilities := attack.triggered("strike"):
        await triggers.run(r, abilities, Moment(attacker, attack, target, attack.hits, attack.crits, wounds))
    if not standing:
        overkill = damage.overkills(r, target, wounds, attacker, attack)
        if target.guild or overkill or attack.why != "action":  # otherwise it pays back first (5.6)
            await damage.kill(r, target, attacker, overkill, attack)
    elif answers and (abilities := r.abilities(target, "defense_end")):
        await triggers.run(r, abilities, defended)
    return wounds


def _wounds(attack: OngoingAttack, defense: Defense, saves: int) -> int:
    """4.5"""
    return max(0, attack.hits - saves + defense.more_wounds) if attack.hits > saves else 0


async def _defend(r: Referee, attack: OngoingAttack, target: Figure, defense: Defense) -> tuple[int, int]:
    """The saves, and the crits among them."""
    crits_matter = _crits_matter(r, attack, target)
    if not (target.space and defense.dice and (attack.hits or crits_matter)):
        return 0, 0

    def tell(faces: Faces) -> Moment:
        successes, crits = dice.count(faces, defense.success)
        saves = successes + crits * defense.saves_per_crit
        r.say(Rolled(target.id, "defense", faces, saves, crits))
        return Moment(
            target, attack, attack.attacker, attack.hits, crits, _wounds(attack, defense, saves), saves
        )

    throw = partial(
        dice.roll,
        r,
        target,
        "defense",
        against=(attack.attacker.id,),
        success=defense.success,
        hits=attack.hits,
        enough=None if crits_matter else attack.hits,
        explodes=defense.explodes,
    )
    faces = await throw(defense.dice, rerolls=defense.rerolls)
    rolled = await _amend(
        r, r.abilities(target, "defense_roll"), faces, tell, throw, defense, defense.success
    )
    return rolled.saves, rolled.crits


def _crits_matter(r: Referee, attack: OngoingAttack, target: Figure) -> bool:
    """4.3: whether a crit would do something besides saving."""
    for when in _ANSWERING:
        for source, effect in r.abilities(target, when):
            per_crit = isinstance(effect, v.CountedAction) and effect.per == "crit"
            if r.first_edition:
                if per_crit:
                    return True
            elif isinstance(effect, v.Action) and (per_crit or "crit" in effect.only):
                lucky = Moment(target, attack, attack.attacker, attack.hits, 1, saves=min(1, attack.hits))
                if attack.why != "mine" and triggers.applies(r, source, effect, lucky):
                    return True
    return False


async def _shields(r: Referee, attack: OngoingAttack, target: Figure) -> list[Ability]:
    """Offers the defender each ability with a cost that could still help."""
    paid_for: list[Ability] = []
    for source, effect in r.abilities(target, "defend"):
        again = isinstance(effect, v.RerollAttack)
        if not attack.hits or (again and not r.first_edition):
            continue
        helps = again or isinstance(effect, v.MoreWounds) or not defense_of(r, attack, target).denied
        if helps and await _bought(r, source, effect, Moment(target, attack, attack.attacker, attack.hits)):
            if again:
                await _roll_attack(r, attack)
            else:
                paid_for.append((source, effect))
    return paid_for
