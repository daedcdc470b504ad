"""Walking a route, step by step, with all that happens on the way (3.3 to 3.5, 5.2)."""

from table.rules.board import routes, tokens
from table.rules.combat import reactions, resolution
from table.rules.combat.attack import prepare
from table.rules.effects import triggers
from table.rules.effects.conditions import Moment
from table.rules.events import DoorUsed, Moved
from table.rules.questions import ChooseSpace
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure


async def walk(r: Referee, figure: Figure, steps: tuple[str, ...]) -> int:
    """The points spent. The walk stops early if the figure dies or finds the rest of its way shut."""
    r.turn.heading = figure.id, routes.end_of(figure.space, steps)
    spent = 0
    while spent < len(steps) and _may_go_on(r, figure, steps[spent:]):
        step, origin = steps[spent], figure.space
        r.turn.moved.add(figure.id)
        if routes.is_door(step):
            r.scene.open_doors[step] = not r.scene.open_doors[step]
            r.say(DoorUsed(figure.id, step, r.scene.open_doors[step]))
        else:
            space = step.removeprefix(routes.PORTAL)
            if step == space and await _leave(r, figure) and not _may_go_on(r, figure, steps[spent:]):
                break
            r.put(figure, space)
            r.say(Moved(figure.id, origin, space, "step" if step == space else "portal"))
            if figure.guild:
                await _arrive(r, figure)
        spent += 1
    r.turn.heading = None
    await make_room(r, figure)
    return spent


def _may_go_on(r: Referee, figure: Figure, steps: tuple[str, ...]) -> bool:
    try:
        return bool(figure.space and routes.check(r, figure, steps, len(steps)))
    except Refused:
        return False


async def _leave(r: Referee, figure: Figure) -> bool:
    """Whether anything may have happened."""
    enemies = [other for other in r.close_to(figure) if other.guild != figure.guild]
    first_step = figure.id not in r.turn.walked
    r.turn.walked.add(figure.id)
    if first_step and r.abilities(figure, "move"):
        await triggers.fire(r, "move", Moment(figure))
    elif not enemies:
        return False
    for enemy in enemies:
        await triggers.fire(r, "enemy_leaves", Moment(enemy, target=figure))
    if figure.guild and "ignore_guard" not in r.profile(figure).traits:
        await reactions.guard(r, figure, enemies)
    return True


async def _arrive(r: Referee, hero: Figure) -> None:
    space = hero.space
    for mine in [mine for mine in r.scene.mines if mine.space == space]:
        owner = r.figures[mine.owner]
        if owner.guild != hero.guild and hero.space == space and mine in r.scene.mines:
            r.scene.mines.remove(mine)
            await resolution.resolve(r, prepare(r, owner, hero, "mine", mine.card))
    await tokens.enter(r, hero)
    if hero.id == r.turn.active:
        await tokens.collect(r, hero)


async def make_room(r: Referee, figure: Figure) -> None:
    """A figure stopped while crossing a full space goes to the nearest one with room."""
    if not figure.space or routes.may_stop(r, figure, figure.space):
        return
    space = await r.choose(
        lambda: ChooseSpace(
            who=r.player_of(figure),
            for_monsters=not figure.guild,
            rule="2.3",
            why="make_room",
            options=r.nearest_room(figure.space) if len(r.at.get(figure.space, ())) > 2 else (),
            figure=figure.id,
        )
    )
    if space:
        r.say(Moved(figure.id, figure.space, space, "no_room"))
        r.put(figure, space)
