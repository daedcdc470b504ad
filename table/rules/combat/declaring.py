"""A hero's own attack, from paying for it to the monsters' last reaction (4.1, 4.2, 5.3, 5.4)."""

from table.content.model import Reach
from table.rules.answers import Attack
from table.rules.combat import reactions, resolution
from table.rules.combat.attack import OngoingAttack, prepare, ways_of
from table.rules.effects import actions, triggers
from table.rules.effects.conditions import Moment, holds
from table.rules.referee import Referee
from table.rules.state import Figure


async def with_card(r: Referee, hero: Figure, declared: Attack) -> None:
    target = r.figures[declared.target]
    attack = prepare(r, hero, target, "action", declared.card, declared.boosts)
    if target not in r.close_to(hero):
        r.worked.update(source for source, _ in ways_of(r, hero, declared.card))
    for card in attack.spent:
        actions.exhaust(r, hero, card)
    if "spare" not in attack.changes.flags:
        _spend(r, attack)
    await _make(r, attack)


async def without_card(r: Referee, hero: Figure, target: Figure, how: Reach, dice: int) -> None:
    """In another attack it is part of that one, and draws no reactions of its own."""
    attack = prepare(r, hero, target, "action", bare=(how, dice))
    if outer := r.turn.attack:
        outer.targets += [target] * (target not in outer.targets)
        await resolution.resolve(r, attack)
    else:
        await _make(r, attack)


async def _make(r: Referee, attack: OngoingAttack) -> None:
    hero, turn = attack.attacker, r.turn
    turn.own_attack = attack
    turn.attacks -= 1
    if hero.id in turn.moved:  # 3.2: the move cannot be split round the attack
        turn.forfeited += turn.points[hero.id]
        turn.points[hero.id] = 0
    for source, cost in attack.costs:
        await triggers.pay(r, hero, source, cost)
    if hero.space:
        neighbours = r.close_to(hero)
        await resolution.resolve(r, attack)
        await reactions.react(r, attack, neighbours)


def _spend(r: Referee, attack: OngoingAttack) -> None:
    hero = attack.attacker
    moment = Moment(hero, attack, attack.targets[0])
    more = [(source, effect.amount) for source, effect in r.profile(hero).uses if holds(r, effect, moment)]
    held = next(held for held in hero.cards if held.card == attack.card and not held.exhausted)
    if held.uses < sum(uses for _, uses in more):
        held.uses += 1
        r.worked.update(source for source, _ in more)
    else:
        actions.exhaust(r, hero, attack.card)
