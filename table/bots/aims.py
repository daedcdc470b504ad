"""What a guild can go after, and how far off it is. Only what lies face up on the table is used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from typing import NamedTuple

from table.bots.decision import Why
from table.content.scenario import Ambush, Quest, Summoning
from table.rules.board.routes import Route
from table.rules.campaign import quests
from table.rules.referee import Referee
from table.rules.state import FACE_DOWN, Figure

FAR = 99.0
THROUGH_ENEMIES = 5  # movement points: about what it takes to fight a way through a blocked space
KILL, SEARCH, CARRY = 2.0, 5.0, 3.0  # turns: about what one more kill, a search and a delivery take


class Aim(NamedTuple):
    quest: str  # "" if it only brings coins or potions
    space: str
    more: float = 0.0  # turns that the quest will still take afterwards
    prey: Figure | None = None  # to be killed, rather than a space to be reached
    carrier: str = ""  # the only hero who can do it

    @property
    def why(self) -> Why:
        return "quest" if self.quest else "coins" if self.prey else "explore"


def quest_aims(r: Referee, guild: str) -> list[Aim]:
    aims: list[Aim] = []
    for key, quest in r.scenario.quests.items():
        if quests.is_open(r, guild, key):
            aims += (_hunt if quest.goal == "kill" else _errands)(r, guild, key, quest)
    duels = sum(done.startswith(quests.PVP) for done in r.scene.scores[guild].quests)
    if duels < quests.needed(r) - 1:  # one of the quests must be against the board
        for hero in r.on_board():
            if hero.guild and quests.is_open(r, guild, quests.PVP + hero.guild):
                aims.append(Aim(quests.PVP + hero.guild, hero.space, prey=hero))
    return aims


def spoils(r: Referee, guild: str) -> list[Aim]:
    """For when no quest is within reach."""
    enemies = [figure for figure in r.on_board() if figure.guild != guild]
    prey = [figure for figure in enemies if not figure.guild] or enemies
    return [*(Aim("", figure.space, prey=figure) for figure in prey), *_unexplored(r, "", 1)]


def _unexplored(r: Referee, key: str, more: float) -> list[Aim]:
    return [
        Aim(key, token.space, more) for token in r.scene.tokens if token.kind == FACE_DOWN and token.space
    ]


def _hunt(r: Referee, guild: str, key: str, quest: Quest) -> Iterator[Aim]:
    have, need = quests.progress(r, guild, key)
    prey = [f for f in r.on_board() if not f.guild and (not quest.monsters or f.kind in quest.monsters)]
    yield from (Aim(key, monster.space, KILL * (need - have - 1), monster) for monster in prey)
    lairs: list[Ambush | Summoning] = [*r.rules(Ambush), *r.rules(Summoning)]
    for lair in lairs if not prey else ():
        if lair.monster in quest.monsters:
            for colour in lair.tokens:
                lying = [
                    Aim(key, t.space, SEARCH + KILL) for t in r.scene.tokens if t.kind == colour and t.space
                ]
                yield from lying or _search(r, guild, key, colour, KILL)


def _search(r: Referee, guild: str, key: str, colour: str, more: float) -> Iterator[Aim]:
    if colour in r.scenario.hidden_quest_tokens and all(token.kind != colour for token in r.scene.tokens):
        for aim in _unexplored(r, key, SEARCH + more):
            yield from _at(r, guild, aim)


def _errands(r: Referee, guild: str, key: str, quest: Quest) -> Iterator[Aim]:
    tokens = [token for token in r.scene.tokens if token.kind in quest.tokens]
    carriers = [token.holder for token in tokens if token.holder in r.state.guilds[guild].heroes]
    if quest.goal == "deliver" and carriers:
        for space in quests.destinations(r, guild, quest):
            yield from _at(r, guild, Aim(key, space, carrier=carriers[0]))
        return
    have, need = quests.progress(r, guild, key)
    more = CARRY if quest.goal == "deliver" else SEARCH * (need - have - 1)
    for token in tokens:
        holder = r.figures.get(token.holder)
        if quest.goal == "claim":
            more = quest.count - 1 - r.scene.scores[guild].progress.get(key, []).count(token.kind)
        if holder and holder.guild != guild:
            yield Aim(key, holder.space, more, holder)
        elif token.space and (token.kind == guild or not quest.own_colour):
            yield from _at(r, guild, Aim(key, token.space, more))
    for colour in quest.tokens:
        yield from _search(r, guild, key, colour, more)


def _at(r: Referee, guild: str, aim: Aim) -> list[Aim]:
    """Nothing can be done in a space until the enemies in it are gone."""
    enemies = [figure for figure in r.at[aim.space] if figure.guild != guild]
    more = aim.more + 1 + KILL * (len(enemies) - 1)
    return [Aim(aim.quest, aim.space, more, enemy) for enemy in enemies] or [aim]


class Ways:
    """Movement points between spaces, for one guild, as the board stands now. `toll` is for each guard."""

    def __init__(self, r: Referee, guild: str, toll: float = 0.0) -> None:
        access, is_open = r.access(guild), r.scene.open_doors
        guards = Counter(space for f in r.on_board() if toll and not f.guild for space in r.close(f.space))
        self._next: dict[str, list[tuple[str, float]]] = {}
        for space, exits in r.board.exits.items():
            ways = [(other, 1.0) for other in access.portals.get(space, ())]
            for other, door in exits:
                if not door or is_open[door] or door in access.barriers:
                    ways.append((other, 1 + toll * guards[other]))
                elif r.board.plan.doors[door] != "locked" or door in access.keys:
                    ways.append((other, 2 + toll * (guards[other] + sum(not f.guild for f in r.at[space]))))
            self._next[space] = ways
        full = (space for space, here in r.at.items() if len(here) > 1)
        self._blocked = {space for space in full if all(each.guild != guild for each in r.at[space])}

    def to(self, goals: Iterable[str]) -> dict[str, float]:
        """From each space that has a way to the nearest goal."""
        return self.to_best([(0.0, goal) for goal in goals])

    def to_best(self, goals: list[tuple[float, str]]) -> dict[str, float]:
        """The same, for goals that each have a cost of their own."""
        found: dict[str, float] = {}
        queue, ends = sorted(goals), {goal for _, goal in goals}
        while queue:
            cost, space = heappop(queue)
            if space not in found:
                found[space] = cost
                cost += THROUGH_ENEMIES * (space in self._blocked and space not in ends)
                for other, step in self._next[space]:
                    if other not in found:
                        heappush(queue, (cost + step, other))
        return found


def remaining(r: Referee, distances: dict[str, float], route: Route) -> float:
    """From a route's end, counting a door that it has opened on the way ahead."""
    here = distances.get(route.end, FAR)
    for other, door in r.board.exits[route.end] if route.doors else ():
        if door in route.doors and not r.scene.open_doors[door]:
            here = min(here, distances.get(other, FAR) + 1)
    return here


@contextmanager
def supposing(r: Referee, figure: Figure, route: Route) -> Iterator[None]:
    """The board as it would be after the route, for a moment."""

    def shift(space: str) -> None:
        r.put(figure, space)
        for door in route.doors:
            r.scene.open_doors[door] = not r.scene.open_doors[door]

    origin = figure.space
    shift(route.end)
    try:
        yield
    finally:
        shift(origin)
