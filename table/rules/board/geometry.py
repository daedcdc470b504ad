"""A map's fixed geometry: which spaces touch, and what a line of sight must pass."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from table.content.drawing import Plan, edge_between, position, read_plan, space_at

NO_PLAN = Plan(0, 0, (), (), (), {}, {})


class Way(NamedTuple):
    """Clear when these doors are open and these spaces are not blocked."""

    doors: tuple[str, ...]
    spaces: tuple[str, ...]


Line = tuple[tuple[Way, ...], ...]  # each part of it needs one clear way


class Board:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.exits = {space: tuple(self._exits(space)) for space in plan.spaces}
        self.doors_at = {space: tuple(d for _, d in exits if d) for space, exits in self.exits.items()}
        self._lines: dict[str, dict[str, Line]] = {}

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

    def lines_from(self, origin: str) -> dict[str, Line]:
        """The spaces that `origin` could ever see."""
        if origin not in self._lines:
            lines = {space: self._line(origin, space) for space in self.plan.spaces}
            self._lines[origin] = {space: line for space, line in lines.items() if line is not None}
        return self._lines[origin]

    def _line(self, origin: str, goal: str) -> Line | None:
        (column, row), (last_column, last_row) = position(origin), position(goal)
        width, height = abs(last_column - column), abs(last_row - row)
        across, down = (1 if last_column > column else -1), (1 if last_row > row else -1)
        parts: list[tuple[Way, ...]] = []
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
            parts.append(ways)
        return tuple(parts)

    def _way(self, path: tuple[str, ...], goal: str) -> Way | None:
        doors = []
        for here, there in pairwise(path):
            door = dict(self.exits[here]).get(there)
            if door is None:
                return None
            doors.append(door)
        return Way(tuple(filter(None, doors)), tuple(space for space in path[1:] if space != goal))


@lru_cache(maxsize=32)
def board_of(drawing: str) -> Board:
    return Board(read_plan(drawing) if drawing else NO_PLAN)


def apart(one: str, other: str) -> int:
    """In steps, were there no walls."""
    return sum(abs(a - b) for a, b in zip(position(one), position(other), strict=True))
