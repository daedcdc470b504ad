"""The monsters' reactions: guard and payback (section 5)."""

from table.content.vocabulary import Dodged
from table.rules.answers import PayBack
from table.rules.board import movement
from table.rules.combat import damage, reach, resolution
from table.rules.combat.attack import OngoingAttack, prepare
from table.rules.effects.conditions import dodges
from table.rules.events import AttackReason
from table.rules.questions import Payback
from table.rules.referee import Referee
from table.rules.state import Figure


async def attack(r: Referee, monster: Figure, hero: Figure, why: AttackReason) -> None:
    if reach.monster_reaches(r, monster, hero):
        await resolution.resolve(r, prepare(r, monster, hero, why))


async def guard(r: Referee, hero: Figure, neighbours: list[Figure], what: Dodged) -> None:
    for monster in neighbours:
        if not monster.guild and monster in r.close_to(hero) and not _dodged(r, hero, what, monster):
            await attack(r, monster, hero, "guard")


def _dodged(r: Referee, hero: Figure, what: Dodged, monster: Figure) -> bool:
    if source := dodges(r, hero, what, monster):
        r.worked.add(source)
    return bool(source)


async def react(r: Referee, attack: OngoingAttack, neighbours: list[Figure]) -> None:
    """To a hero's attack; `neighbours` were Close to the hero when it began."""
    hero = attack.attacker
    attacked = [target for target in attack.targets if not target.guild]
    if not any(monster in neighbours for monster in attacked):
        await guard(r, hero, neighbours, "guard_on_attacking")
    await _payback(r, hero, [monster for monster in attacked if not _dodged(r, hero, "payback", monster)])
    while r.turn.dying:
        monster = next(iter(r.turn.dying))
        await damage.kill(r, r.figures[monster], r.turn.dying.pop(monster), attack=attack)


async def _payback(r: Referee, hero: Figure, attacked: list[Figure]) -> None:
    while hero.space and (able := tuple(monster.id for monster in attacked if _matters(r, monster, hero))):
        question = Payback(who=r.controller, for_monsters=True, rule="5.4", monsters=able, hero=hero.id)
        if (answer := await r.ask(question)) is None:
            continue
        if isinstance(answer, PayBack):
            monster = r.figures[answer.monster]
            await movement.walk(r, monster, answer.steps)
            if answer.attack:
                await attack(r, monster, hero, "payback")
        return


def _matters(r: Referee, monster: Figure, hero: Figure) -> bool:
    """A dying monster that cannot get at the hero is not worth moving."""
    if monster.space and monster.id in r.turn.dying:
        return any(way.attack for way in reach.ways_to_pay_back(r, monster, hero))
    return bool(monster.space)
