"""Who can attack whom, and with what (4.1, 4.2, 5.4)."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from msgspec import structs

from table.content import vocabulary as v
from table.content.drawing import position
from table.rules.answers import Attack, PayBack
from table.rules.board import routes
from table.rules.combat.attack import SPARING, boost_effects, is_boost, prepare, ways_of
from table.rules.effects import triggers
from table.rules.effects.conditions import Moment, affords, amount, holds
from table.rules.effects.profiles import declared
from table.rules.questions import Payback
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure


def fresh_attack_cards(r: Referee, hero: Figure) -> list[str]:
    weapons, fresh = r.profile(hero).reaches, []
    for held in hero.cards:
        if not held.exhausted and held.card in weapons and held.card not in fresh:
            fresh.append(held.card)
    return fresh


def attacks(r: Referee, hero: Figure) -> Iterator[Attack]:
    at, guild = r.at, hero.guild
    for card in fresh_attack_cards(r, hero):
        for space in covered(r, hero, card):
            for other in at[space]:
                if other.guild != guild:
                    yield Attack(hero.id, card, other.id)


def targets(r: Referee, hero: Figure, card: str) -> list[Figure]:
    return [other for space in covered(r, hero, card) for other in r.at[space] if other.guild != hero.guild]


def covered(r: Referee, hero: Figure, card: str) -> Collection[str]:
    """The spaces that the card reaches."""
    ways = ways_of(r, hero, card)
    traits = [effect.how for _, effect in ways] if ways else ()
    if "via_ally" in traits:
        allies = [ally for ally in r.heroes(hero.guild) if ally.space and ally is not hero]
        return dict.fromkeys(space for ally in allies for space in r.close(ally.space))
    if "sight" in traits or r.content.cards[card].kind == "ranged":
        return r.visible(hero)
    return r.close(hero.space) + _diagonals(r, hero.space) if "diagonal" in traits else r.close(hero.space)


def _diagonals(r: Referee, origin: str) -> list[str]:
    """Those that can be reached round one side of the corner or the other."""
    column, row = position(origin)
    around = dict.fromkeys(there for here in r.close(origin) for there in r.close(here))
    return [space for space in around if position(space)[0] != column and position(space)[1] != row]


def boosts(r: Referee, attack: Attack) -> tuple[str, ...]:
    """What could be declared with this attack; a source held twice is listed twice."""
    hero, target, cards = r.figures[attack.hero], r.figures[attack.target], r.content.cards
    paid = [source for source, _ in r.profile(hero).declared]
    paid += [attack.card for effect in cards[attack.card].effects if declared(effect)]
    held = [each.card for each in hero.cards if not each.exhausted and cards[each.card].kind == "boost"]
    if not (paid or held):
        return ()
    # A source with several such effects is declared once, for all of them.
    sources = [
        s for s, times in Counter(paid).items() for _ in range(times // len(boost_effects(r, s)))
    ] + held
    ongoing = prepare(r, hero, target, "action", attack.card)
    costs = sum(
        effect.cost.wounds for source in sources for effect in boost_effects(r, source) if effect.cost
    )
    moment = Moment(hero, ongoing, target, hits=1, crits=1, wounds=1)  # the roll may yet bring them
    after = replace(moment, unpaid=costs)

    def helps(source: str, effect: v.Effect) -> bool:
        if effect.when != "attack":  # only the card's group and the target are known before the roll
            effect = structs.replace(effect, unless=tuple(set(effect.unless) - {"crit", "hit", "wound"}))
        elif isinstance(effect, v.Action) and not r.first_edition:
            return triggers.applies(r, source, effect, moment)
        return holds(r, effect, moment) and affords(r, effect.cost, moment) and bool(amount(r, effect, after))

    found = [source for source in sources if any(helps(source, each) for each in boost_effects(r, source))]
    sparers = [each for each in found if not is_boost(r, each) and boost_effects(r, each + SPARING)]
    spared = [f"{source}{SPARING}{card}" for source in sparers[:1] for card in found if is_boost(r, card)]
    return (*found, *spared)


def check_attack(r: Referee, attack: Attack) -> None:
    hero, target = r.figures[attack.hero], r.figures.get(attack.target)
    if not hero.space:
        raise Refused("off_board", hero.id)
    if attack.card not in fresh_attack_cards(r, hero):
        held = any(each.card == attack.card and each.exhausted for each in hero.cards)
        raise Refused("exhausted" if held else "no_such_card", attack.card)
    if target is None or not target.space:
        raise Refused("off_board", attack.target)
    if target.guild == hero.guild:
        raise Refused("not_an_enemy", target.id)
    if target.space not in covered(r, hero, attack.card):
        card = r.content.cards[attack.card]
        traits = [effect.how for _, effect in ways_of(r, hero, attack.card)]
        by_sight = "via_ally" not in traits and (card.kind == "ranged" or "sight" in traits)
        raise Refused("no_sight" if by_sight else "out_of_reach", target.id)
    if attack.boosts:
        _check_boosts(r, attack)


def _check_boosts(r: Referee, attack: Attack) -> None:
    hero, target, available = r.figures[attack.hero], r.figures[attack.target], boosts(r, attack)
    for source in attack.boosts:
        if attack.boosts.count(source) > available.count(source):
            raise Refused("bad_boost", source)
    costs = prepare(r, hero, target, "action", attack.card, attack.boosts).costs
    for source in [source for source, cost in costs if cost.exhaust and not r.first_edition][1:]:
        raise Refused("bad_boost", source)  # a hero is exhausted only once


def monster_reaches(r: Referee, monster: Figure, hero: Figure, steps: tuple[str, ...] = ()) -> bool:
    """Whether it can attack the hero after these steps."""
    if not (monster.space and hero.space):
        return False
    origin, is_open = routes.end_of(monster.space, steps), r.scene.open_doors
    worked = [step for step in steps if routes.is_door(step)]
    for door in worked:
        is_open[door] = not is_open[door]
    try:
        if r.content.monsters[monster.kind].attack == "melee":
            return hero.space in r.close(origin)
        return r.sees(monster, hero.space, origin)
    finally:
        for door in worked:
            is_open[door] = not is_open[door]


def ways_to_pay_back(r: Referee, monster: Figure, hero: Figure) -> Iterator[PayBack]:
    yield PayBack(monster.id, (), monster_reaches(r, monster, hero))
    for route in routes.routes(r, monster, r.movement(monster, hero.guild)):
        yield PayBack(monster.id, route.steps, monster_reaches(r, monster, hero, route.steps))


def paybacks(r: Referee, question: Payback) -> list[PayBack]:
    """Each move with an attack where it allows one, then each move alone. Doing nothing is Done."""
    hero = r.figures[question.hero]
    ways = [way for monster in question.monsters for way in ways_to_pay_back(r, r.figures[monster], hero)]
    alone = [PayBack(way.monster, way.steps, False) for way in ways if way.steps]
    return [way for way in ways if way.attack] + alone


def check_payback(r: Referee, question: Payback, answer: PayBack) -> None:
    if answer.monster not in question.monsters:
        raise Refused("not_an_option", answer.monster)
    monster, hero = r.figures[answer.monster], r.figures[question.hero]
    routes.check(r, monster, answer.steps, r.movement(monster, hero.guild))
    if answer.attack and not monster_reaches(r, monster, hero, answer.steps):
        melee = r.content.monsters[monster.kind].attack == "melee"
        raise Refused("out_of_reach" if melee else "no_sight", hero.id)
