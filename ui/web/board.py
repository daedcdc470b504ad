"""Lays a map out for its template: a button for each space, with what stands and lies there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from table.content.drawing import position, read_plan
from ui.pages.parts import Arrow, Map, Mark, Piece
from ui.web import labels

FIGURES, TOKENS = ("hero", "monster", "villain"), ("token", "quest", "mine")


class Square(NamedTuple):
    name: str
    pieces: tuple[Piece, ...]
    mark: Mark | None
    doors: tuple[str, ...]  # the state of each that it has

    @property
    def figures(self) -> list[Piece]:
        return [each for each in self.pieces if each.kind in FIGURES]

    @property
    def tokens(self) -> list[Piece]:
        return [each for each in self.pieces if each.kind in TOKENS][:3]

    @property
    def ground(self) -> list[Piece]:
        return [each for each in self.pieces if each.kind not in FIGURES + TOKENS]

    @property
    def label(self) -> str:
        """None at all if a screen reader can pass it by."""
        said = list(filter(None, map(labels.piece, reversed(self.pieces))))
        said += [labels.mark(self.mark)] if self.mark else []
        return f"{self.name}: {'; '.join([*said, *map(labels.door, self.doors)])}" if said else ""


def squares(board: Map) -> Iterator[Square]:
    there, marks, doors = defaultdict(list), dict(board.marks), defaultdict(list)
    for piece in board.pieces:
        there[piece.space].append(piece)
    for door in board.doors:
        for space in door.edge.split("|"):
            doors[space].append(door.state)
    for space in dict.fromkeys((*read_plan(board.drawing).spaces, *there)):  # a tile's middle may be blocked
        yield Square(space, tuple(there[space]), marks.get(space), tuple(doors[space]))


def place(name: str) -> tuple[int, int]:
    """Of a space, or of the first space beside a door."""
    return position(name.partition("|")[0])


@lru_cache(maxsize=1024)
def doorway(edge: str) -> str:
    """The classes that put a door on the right or the lower side of a space."""
    (column, row), (_other_column, other_row) = sorted(map(position, edge.split("|")))
    return f"x{column} y{row} {'upright' if row == other_row else 'level'}"


def line(arrow: Arrow) -> str:
    """Its points, in spaces. Each end stops short of the figure there."""
    legs = [leg for leg in pairwise(map(place, arrow.spaces)) if leg[0] != leg[1]]
    if not legs:
        return ""
    points = [_towards(*legs[0], 0.3), *(end for _start, end in legs[:-1]), _towards(*legs[-1][::-1], 0.45)]
    return " ".join(f"{x + 0.5:.2f},{y + 0.5:.2f}" for x, y in points)


def _towards(start: tuple[int, int], end: tuple[int, int], length: float) -> tuple[float, float]:
    share = length / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def keeps_low(board: Map) -> bool:
    """Whether what must stay in sight is in its lower half."""
    return bool(board.in_sight) and 2 * place(board.in_sight)[1] >= read_plan(board.drawing).rows
