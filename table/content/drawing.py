"""Maps drawn in text, and the names of spaces ("D1") and edges ("D1|D2").

    +---+---+---+    .  a space           |  ---  a wall
    | 1 D .   . |    1  a starting area   D  a closed door
    +-O-+   +   +    #  a blocked space   O  an open door
    | .   #   . |    blank: a gap         L  a locked door
    +---+---+---+

Column letters above the drawing and row numbers left of it are ignored.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

from table.content.limits import MAX_MAP_SIDE

DOORS = {"D": "closed", "O": "open", "L": "locked"}


def space_at(column: int, row: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"


@cache
def position(space: str) -> tuple[int, int]:
    """(column, row), from 0 at the top left."""
    return ord(space[0]) - ord("A"), int(space[1:]) - 1


def edge_between(one: str, other: str) -> str:
    return f"{one}|{other}" if position(one) < position(other) else f"{other}|{one}"


@dataclass(frozen=True)
class Plan:
    columns: int
    rows: int
    spaces: tuple[str, ...]
    blocked: tuple[str, ...]
    walls: tuple[str, ...]  # between two spaces, doorways included
    doors: dict[str, str]  # closed, open or locked, at set-up
    start: dict[str, tuple[str, ...]]


@lru_cache(maxsize=64)
def read_plan(drawing: str) -> Plan:
    lines = _grid(drawing)
    columns, rows = len(lines[0]) // 4, len(lines) // 2
    marks = {}
    for row in range(rows):
        for column in range(columns):
            mark = lines[2 * row + 1][4 * column + 1 : 4 * column + 4].strip()
            if mark not in ("", ".", "#", "1", "2", "3", "4"):
                raise ValueError(f"map: {mark!r} in {space_at(column, row)} is not one of . # 1 2 3 4")
            marks[space_at(column, row)] = mark
    spaces = tuple(space for space, mark in marks.items() if mark not in ("", "#"))
    walls, doors = [], {}
    for space in spaces:
        column, row = position(space)
        right = space_at(column + 1, row), lines[2 * row + 1][4 * column + 4]
        below = space_at(column, row + 1), lines[2 * row + 2][4 * column + 1 : 4 * column + 4]
        for other, drawn in (right, below):
            if other in spaces and drawn.strip():
                edge, door = edge_between(space, other), drawn.strip("-| ")
                if door and door not in DOORS:
                    raise ValueError(f"map: {door!r} at {edge} is not a wall or a door (D, O or L)")
                walls.append(edge)
                if door:
                    doors[edge] = DOORS[door]
    areas = sorted({mark for mark in marks.values() if mark.isdigit()})
    start = {area: tuple(space for space in spaces if marks[space] == area) for area in areas}
    blocked = tuple(space for space, mark in marks.items() if mark == "#")
    return Plan(columns, rows, spaces, blocked, tuple(walls), doors, start)


def _grid(drawing: str) -> list[str]:
    """The drawing's lines from corner to corner, all of one length."""
    lines = drawing.upper().replace("\N{NO-BREAK SPACE}", " ").splitlines()
    if any("\t" in line for line in lines):
        raise ValueError("map: it holds a tab; draw it with spaces")
    borders = [number for number, line in enumerate(lines) if "+" in line]
    if len(borders) < 2 or borders != list(range(borders[0], borders[-1] + 1, 2)):
        raise ValueError("map: lines with + corners and lines of spaces must take turns")
    left = min(lines[number].index("+") for number in borders)
    width = max(lines[number].rindex("+") for number in borders) - left
    if width > 4 * MAX_MAP_SIDE or len(borders) - 1 > MAX_MAP_SIDE:
        raise ValueError(f"map: it is larger than {MAX_MAP_SIDE} by {MAX_MAP_SIDE} spaces")
    for count, number in enumerate(borders, 1):
        if any(mark == "+" and (place - left) % 4 for place, mark in enumerate(lines[number])):
            raise ValueError(f"map: the + corners in its line {2 * count - 1} are not 4 characters apart")
    return [line[left:].ljust(width + 1)[: width + 1] for line in lines[borders[0] : borders[-1] + 1]]
