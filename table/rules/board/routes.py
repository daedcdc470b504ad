"""Where a figure may go (2.3 to 2.5, 3.3, 3.4), and what each way there brings with it."""

from typing import NamedTuple

from table.content.limits import MAX_MOVE
from table.rules.campaign import quests
from table.rules.effects.conditions import dodges
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure

PORTAL = "@"


class Route(NamedTuple):
    steps: tuple[str, ...]
    end: str
    guards: tuple[str, ...] = ()  # a monster for each guard attack drawn
    hazards: tuple[str, ...] = ()  # spaces with an enemy's mine, or left under an enemy's ability
    pickups: tuple[str, ...] = ()  # spaces where a token or a quest waits
    doors: tuple[str, ...] = ()  # left otherwise than they were


def is_door(step: str) -> bool:
    return "|" in step


def end_of(origin: str, steps: tuple[str, ...]) -> str:
    for step in reversed(steps):
        if not is_door(step):
            return step.removeprefix(PORTAL)
    return origin


def may_stop(r: Referee, figure: Figure, space: str) -> bool:
    return space not in r.full or (len(r.at[space]) == 2 and figure in r.at[space])


def may_work(r: Referee, figure: Figure, door: str, is_open: bool) -> bool:
    return is_open or r.board.plan.doors[door] != "locked" or door in r.access(figure.guild).keys


def steps_from(r: Referee, figure: Figure, space: str, worked: tuple[str, ...] = ()) -> list[str]:
    """What one point can buy, once the doors in `worked` have been flipped."""
    access, full, steps = r.access(figure.guild), r.full, []
    for other, door in r.board.exits[space]:
        if door:
            is_open = r.scene.open_doors[door] != (door in worked)
            if may_work(r, figure, door, is_open):
                steps.append(door)
            if not is_open and door not in access.barriers:
                continue
        if other not in full or not r.blocked(other, figure):
            steps.append(other)
    if space in access.portals:
        steps += [PORTAL + other for other in access.portals[space] if not r.blocked(other, figure)]
    return steps


def next_steps(r: Referee, figure: Figure) -> list[str]:
    return [step for step in steps_from(r, figure, figure.space) if step.removeprefix(PORTAL) not in r.full]


def free_spaces(r: Referee, figure: Figure) -> set[str]:
    """Those that it steps into for no point, each once in a move."""
    if not r.profile(figure).free_steps:
        return set()
    return {other.space for other in r.on_board() if other.guild and other is not figure}


def price(steps: tuple[str, ...], free: set[str]) -> int:
    return len(steps) - len(free.intersection(steps))


def check(r: Referee, figure: Figure, steps: tuple[str, ...], points: int) -> str:
    """Where the steps end."""
    if len(steps) > points and price(steps, free_spaces(r, figure)) > points:
        raise Refused("no_points", figure.id)
    space = figure.space
    worked: tuple[str, ...] = ()
    for step in steps:
        plain = step in r.board.open_exits[space] and step not in r.full
        if not plain and step not in steps_from(r, figure, space, worked):
            raise _fault(r, figure, space, step)
        if is_door(step):
            worked = _flipped(worked, step)
        else:
            space = step.removeprefix(PORTAL)
    if not may_stop(r, figure, space):
        raise Refused("full", space)
    return space


def _fault(r: Referee, figure: Figure, space: str, step: str) -> Refused:
    if is_door(step):
        return Refused("door_locked" if step in r.board.doors_at[space] else "no_door", step)
    goal = step.removeprefix(PORTAL)
    if step != goal and goal not in r.access(figure.guild).portals.get(space, ()):
        return Refused("no_portal", goal)
    door = dict(r.board.exits[space]).get(goal)
    if step == goal and door is None:
        return Refused("not_close", goal)
    return Refused("door_closed", door) if door and not r.blocked(goal, figure) else Refused("blocked", goal)


def why_not(r: Referee, figure: Figure, space: str, points: int) -> Refused:
    """The plainest reason why no route ends at `space`."""
    if space not in r.at:
        return Refused("unknown", space)
    if not may_stop(r, figure, space):
        return Refused("blocked" if r.blocked(space, figure) else "full", space)
    if not points:
        return Refused("move_is_over", figure.id)
    # Look along the shortest ways that figures and locks would not hinder.
    ring: dict[str, Refused | None] = {figure.space: None}
    for _ in range(points):
        for here, obstacle in list(ring.items()):
            for there, door in r.board.exits[here]:
                found = obstacle or (Refused("blocked", there) if r.blocked(there, figure) else None)
                if door and not may_work(r, figure, door, r.scene.open_doors[door]):
                    found = obstacle or Refused("door_locked", door)
                ring.setdefault(there, found)
    return ring.get(space) or Refused("no_points", figure.id)


def routes(r: Referee, figure: Figure, points: int) -> list[Route]:
    """The cheapest route for each end and set of consequences; not the one that changes nothing."""
    start = Route((), figure.space)
    mines, stops = _landmarks(r, figure)
    free = free_spaces(r, figure) if points else set()
    cheapest, ring, found = {start[1:]: 0}, [start], []
    for _ in range(min(points + len(free), MAX_MOVE + 1)):  # a longer move is made in two
        extended = []
        for route in ring:
            dangers = _dangers(r, figure, route)
            for step in steps_from(r, figure, route.end, route.doors):
                longer = _extend(route, step, dangers, mines, stops)
                cost = price(longer.steps, free) if free else len(longer.steps)
                if cost < cheapest.get(longer[1:], points + 1):
                    cheapest[longer[1:]] = cost
                    extended.append(longer)
        found += [route for route in extended if may_stop(r, figure, route.end)]
        ring = extended
    return found


def along(r: Referee, figure: Figure, steps: tuple[str, ...]) -> Route:
    """What these steps bring with them."""
    route, landmarks = Route((), figure.space), _landmarks(r, figure)
    for step in steps:
        route = _extend(route, step, _dangers(r, figure, route), *landmarks)
    return route


def _landmarks(r: Referee, figure: Figure) -> tuple[set[str], set[str]]:
    """The spaces with an enemy's mine, and those where something waits for a hero."""
    if not figure.guild:
        return set(), set()
    mines = {mine.space for mine in r.scene.mines if r.figures[mine.owner].guild != figure.guild}
    return mines, quests.stops(r, figure) if r.turn.active in ("", figure.id) else set()


def _dangers(r: Referee, figure: Figure, route: Route) -> tuple[tuple[str, ...], bool]:
    """For stepping out of the route's end: the guards, and whether an enemy's ability bites."""
    spaces = [route.end] + [
        other
        for other, door in r.board.exits[route.end]
        if not door or r.scene.open_doors[door] != (door in route.doors)
    ]
    enemies = [other for space in spaces for other in r.at[space] if other.guild != figure.guild]
    if not enemies:
        return (), False
    guards = tuple(
        [enemy.id for enemy in enemies if not (enemy.guild or dodges(r, figure, "guard_on_moving", enemy))]
    )
    return guards, any(r.abilities(enemy, "enemy_leaves") for enemy in enemies)


def _extend(
    route: Route, step: str, dangers: tuple[tuple[str, ...], bool], mines: set[str], stops: set[str]
) -> Route:
    steps, end, guards, hazards, pickups, doors = route
    if is_door(step):
        return Route((*steps, step), end, guards, hazards, pickups, _flipped(doors, step))
    space = step.removeprefix(PORTAL)
    if step == space:
        guards = tuple(sorted(guards + dangers[0])) if dangers[0] else guards
        hazards += (end,) if dangers[1] else ()
    if space in mines and space not in hazards:
        hazards += (space,)
    if space in stops and space not in pickups:
        pickups = tuple(sorted((*pickups, space)))
    return Route((*steps, step), space, guards, hazards, pickups, doors)


def _flipped(doors: tuple[str, ...], door: str) -> tuple[str, ...]:
    return tuple(sorted(set(doors) ^ {door}))


def pushes(r: Referee, figure: Figure, distance: int, through: bool = False) -> tuple[str, ...]:
    """Where it can be pushed to: plain steps, with no doors or portals. `through`: blocked spaces too."""
    reached = {figure.space}
    for _ in range(distance):
        reached |= {
            there for here in reached for there in r.close(here) if through or not r.blocked(there, figure)
        }
    return tuple(sorted(space for space in reached - {figure.space} if r.has_room(space)))
