"""Lays a map out for its template: a button for each space, with what stands and lies there."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

from table.content.drawing import position, read_plan
from ui.pages.parts import Arrow, Map, Mark, Piece
from ui.web import labels

FIGURES, TOKENS = ("hero", "monster", "villain"), ("token", "quest", "mine")


class Square(NamedTuple):
    name: str
    at: tuple[int, int]
    ground: list[Piece]
    tokens: list[Piece]
    figures: list[Piece]
    mark: Mark | None
    label: str  # "" if a screen reader can pass it by


def squares(board: Map) -> Iterator[Square]:
    there, marks, doors = defaultdict(list), dict(board.marks), defaultdict(list)
    for piece in board.pieces:
        there[piece.space].append(piece)
    for door in board.doors:
        for space in door.edge.split("|"):
            doors[space].append(labels.door(door.state))
    plan = read_plan(board.drawing)
    for space in dict.fromkeys((*plan.spaces, *there)):  # the middle of a tile may be blocked
        pieces, mark = there[space], marks.get(space)
        said = [*filter(None, map(labels.piece, pieces[::-1])), *([labels.mark(mark)] if mark else ())]
        yield Square(
            space,
            position(space),
            [each for each in pieces if each.kind not in FIGURES + TOKENS],
            [each for each in pieces if each.kind in TOKENS][:3],
            [each for each in pieces if each.kind in FIGURES],
            mark,
            f"{space}: {'; '.join(said + doors[space])}" if said else "",
        )


def doorway(edge: str) -> str:
    """The classes that put a door on the right or the lower side of a space."""
    (column, row), (_other_column, other_row) = sorted(map(position, edge.split("|")))
    return f"x{column} y{row} {'upright' if row == other_row else 'level'}"


def line(arrow: Arrow) -> str:
    """Its points, in spaces. Each end stops short of the figure there."""
    legs = [leg for leg in pairwise(map(position, arrow.spaces)) if leg[0] != leg[1]]
    if not legs:
        return ""
    points = [_towards(*legs[0], 0.3), *(end for _start, end in legs[:-1]), _towards(*legs[-1][::-1], 0.45)]
    return " ".join(f"{x + 0.5:.2f},{y + 0.5:.2f}" for x, y in points)


def _towards(start: tuple[int, int], end: tuple[int, int], length: float) -> tuple[float, float]:
    share = length / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def keeps_low(board: Map) -> bool:
    """Whether what must stay in sight is in its lower half."""
    return bool(board.in_sight) and 2 * position(board.in_sight)[1] >= read_plan(board.drawing).rows
