"""A map's fixed geometry: which spaces touch, and what a line of sight must pass."""

from collections.abc import KeysView
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from table.content.drawing import Plan, edge_between, position, read_plan, space_at

NO_PLAN = Plan(0, 0, (), (), (), {}, {})
Key = TypeVar("Key")
Value = TypeVar("Value")


class Way(NamedTuple):
    """Clear when these doors are open and these spaces are not blocked."""

    doors: frozenset[str]
    spaces: frozenset[str]


Line = tuple[tuple[Way, ...], ...]  # each part of it needs one clear way; the first has only one


class Outlook:
    """What a space sees while the doors stand one way."""

    def __init__(self, lines: dict[str, Line], closed: set[str]) -> None:
        self._lines: dict[str, list[list[frozenset[str]]]] = {}
        self.crossed: set[str] = set()
        for space, line in lines.items():
            if closed.isdisjoint(line[0][0].doors):
                parts = [[way.spaces for way in ways if closed.isdisjoint(way.doors)] for ways in line]
                if all(parts):
                    self._lines[space] = parts
                    self.crossed.update(*chain(*parts))
        self.clear = self._lines.keys()
        self._past: dict[frozenset[str], KeysView[str]] = {}

    def past(self, blocked: frozenset[str]) -> KeysView[str]:
        if known := self._past.get(blocked):
            return known
        lines = self._lines.items()
        seen = [space for space, line in lines if all(any(map(blocked.isdisjoint, ways)) for ways in line)]
        return _keep(self._past, blocked, dict.fromkeys(seen).keys(), 16)


class Board:
    """Sight is the dearest thing that the rules work out, so it is remembered."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.exits = {space: tuple(self._exits(space)) for space in plan.spaces}
        self.doors_at = {space: tuple(d for _, d in exits if d) for space, exits in self.exits.items()}
        self.open_exits = {
            space: {to for to, door in exits if not door} for space, exits in self.exits.items()
        }
        self._between = {space: dict(exits) for space, exits in self.exits.items()}
        self._lines: dict[str, tuple[dict[str, Line], tuple[str, ...]]] = {}
        self._outlooks: dict[tuple[object, ...], Outlook] = {}

    def _exits(self, space: str) -> list[tuple[str, str]]:
        """Each neighbour that no plain wall cuts off, with the door between, if any."""
        column, row = position(space)
        exits = []
        for across, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            other = space_at(column + across, row + down)
            if other in self.plan.spaces:
                edge = edge_between(space, other)
                if edge in self.plan.doors:
                    exits.append((other, edge))
                elif edge not in self.plan.walls:
                    exits.append((other, ""))
        return exits

    def outlook(self, origin: str, is_open: dict[str, bool]) -> Outlook:
        lines, doors = self._lines.get(origin) or self._lines.setdefault(origin, self._lines_from(origin))
        key = origin, *map(is_open.__getitem__, doors)
        if known := self._outlooks.get(key):
            return known
        closed = {door for door in doors if not is_open[door]}
        return _keep(self._outlooks, key, Outlook(lines, closed), 1000)

    def _lines_from(self, origin: str) -> tuple[dict[str, Line], tuple[str, ...]]:
        """To the spaces that it could ever see, and the doors on them."""
        lines = {space: line for space in self.plan.spaces if (line := self._line(origin, space)) is not None}
        doors = {door for line in lines.values() for ways in line for way in ways for door in way.doors}
        return lines, tuple(doors)

    def _line(self, origin: str, goal: str) -> Line | None:
        (column, row), (last_column, last_row) = position(origin), position(goal)
        width, height = abs(last_column - column), abs(last_row - row)
        across, down = (1 if last_column > column else -1), (1 if last_row > row else -1)
        straight, corners = Way(frozenset(), frozenset()), []
        columns = rows = 0
        while columns < width or rows < height:
            # Which grid line comes next? Whole numbers, so that a corner is met exactly.
            lead = (2 * columns + 1) * height - (2 * rows + 1) * width
            here, beside, below = (
                space_at(column, row),
                space_at(column + across, row),
                space_at(column, row + down),
            )
            if lead <= 0:
                column, columns = column + across, columns + 1
            if lead >= 0:
                row, rows = row + down, rows + 1
            there = space_at(column, row)
            paths = [(here, there)] if lead else [(here, beside, there), (here, below, there)]
            ways = tuple(way for path in paths if (way := self._way(path, goal)))
            if not ways:
                return None
            if len(ways) == 1:
                straight = Way(straight.doors | ways[0].doors, straight.spaces | ways[0].spaces)
            else:
                corners.append(ways)
        return ((straight,), *corners)

    def _way(self, path: tuple[str, ...], goal: str) -> Way | None:
        doors = []
        for here, there in pairwise(path):
            door = self._between[here].get(there)
            if door is None:
                return None
            doors.append(door)
        return Way(frozenset(filter(None, doors)), frozenset(path[1:]) - {goal})


def _keep(known: dict[Key, Value], key: Key, value: Value, most: int) -> Value:
    if len(known) >= most:
        known.clear()
    known[key] = value
    return value


@lru_cache(maxsize=16)
def board_of(drawing: str) -> Board:
    return Board(read_plan(drawing) if drawing else NO_PLAN)


def apart(one: str, other: str) -> int:
    """In steps, were there no walls."""
    return sum(abs(a - b) for a, b in zip(position(one), position(other), strict=True))
