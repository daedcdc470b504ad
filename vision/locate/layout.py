"""A map as the camera needs to know it: plain geometry, and no rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vision.board.calibration import Space
from vision.board.flat import grid_of

Edge = tuple[Space, Space]  # two neighbours, the left or upper one first
TILE = 3  # spaces along a tile's side


@dataclass(frozen=True)
class Layout:
    spaces: frozenset[Space]  # all that lie on a tile, blocked ones included
    walls: frozenset[Edge] = frozenset()  # doorways included
    doors: frozenset[Edge] = frozenset()
    blocked: frozenset[Space] = frozenset()
    tokens: frozenset[Space] = frozenset()  # where a token or a portal lies at set-up
    tiles: Mapping[Space, str] = field(default_factory=dict)  # each tile's number, by its top left space

    @property
    def grid(self) -> tuple[int, int]:
        return grid_of(self.spaces)

    @property
    def corners(self) -> list[Space]:
        """Of the whole grid: the top left, then clockwise."""
        columns, rows = self.grid
        return [(0, 0), (columns, 0), (columns, rows), (0, rows)]
