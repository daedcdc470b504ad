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


async def walk(r: Referee, figure: Figure, steps: tuple[str, ...]) -> None:
    """A hero pays step by step. The walk stops early if the figure dies or finds the rest of its way shut."""
    turn, free = r.turn, routes.free_spaces(r, figure)
    turn.heading = figure.id, routes.end_of(figure.space, steps)
    for taken, step in enumerate(steps):
        if not _may_go_on(r, figure, steps[taken:]):
            break
        origin, space = figure.space, step.removeprefix(routes.PORTAL)
        turn.moved.add(figure.id)
        if step == space and not routes.is_door(step) and await _leave(r, figure):
            shifted = figure.space != origin and not r.first_edition
            if shifted or not _may_go_on(r, figure, steps[taken:]):
                break
        if step in free:
            free.remove(step)
            r.worked.add(r.profile(figure).free_steps)
        elif figure.guild:
            turn.points[figure.id] = max(0, turn.points[figure.id] - 1)
        if routes.is_door(step):
            r.scene.open_doors[step] = not r.scene.open_doors[step]
            r.say(DoorUsed(figure.id, step, r.scene.open_doors[step]))
            continue
        r.put(figure, space)
        r.say(Moved(figure.id, origin, space, "step" if step == space else "portal"))
        await (_arrive(r, figure) if figure.guild else tokens.collect_now(r))
    turn.heading = None
    if figure.space in r.full:
        await make_room(r, figure)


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
        if r.abilities(enemy, "enemy_leaves"):
            await triggers.fire(r, "enemy_leaves", Moment(enemy, target=figure))
    if figure.guild:
        await reactions.guard(r, figure, enemies, "guard_on_moving")
    return True


async def _arrive(r: Referee, hero: Figure) -> None:
    space = hero.space
    for mine in r.scene.mines.copy():
        owner = r.figures[mine.owner]
        if owner.guild != hero.guild and hero.space == space == mine.space and mine in r.scene.mines:
            r.scene.mines.remove(mine)
            await resolution.resolve(r, prepare(r, owner, hero, "mine", mine.card))
    if r.abilities(hero, "enter"):
        for other in [other for other in r.at[space] if other is not hero]:
            if hero.space == other.space == space:
                await triggers.fire(r, "enter", Moment(hero, target=other))
    if tokens.awaited(r, hero):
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
