"""A map as the camera needs to know it: plain geometry, and no rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Floats, Space
from vision.board.flat import grid_of

Edge = tuple[Space, Space]  # two neighbours, the left or upper one first
TILE = 3  # spaces along a tile's side


@dataclass(frozen=True)
class Layout:
    spaces: frozenset[Space]  # all that lie on a tile, blocked ones included
    walls: frozenset[Edge] = frozenset()  # doors included
    blocked: frozenset[Space] = frozenset()
    tiles: Mapping[Space, str] = field(default_factory=dict)  # each tile's number, by its top left space

    @property
    def grid(self) -> tuple[int, int]:
        return grid_of(self.spaces)

    @property
    def corners(self) -> list[Space]:
        """Of the whole grid: the top left, then clockwise."""
        columns, rows = self.grid
        return [(0, 0), (columns, 0), (columns, rows), (0, rows)]

    @cached_property
    def edges(self) -> tuple[Floats, NDArray[np.bool_]]:
        """The middle of each edge between two spaces, and whether it is a wall.

        Those of blocked spaces are left out, since a fountain or a statue may be drawn in any way.
        """
        free = self.spaces - self.blocked
        pairs = (((col, row), near) for col, row in sorted(free) for near in ((col + 1, row), (col, row + 1)))
        edges = [pair for pair in pairs if pair[1] in free]
        return np.reshape(edges, (-1, 2, 2)).mean(1) + 0.5, np.array(
            [edge in self.walls for edge in edges], bool
        )
