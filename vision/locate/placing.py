"""Laying a map on a surveyed grid: every way round and at every square, to see where it fits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Floats, project
from vision.locate.layout import Edge, Layout
from vision.locate.survey import Survey

_QUARTER, _MIRROR = np.array([[0, -1], [1, 0]]), np.diag([-1, 1])
TURNS = [np.linalg.matrix_power(_QUARTER, n) @ side for side in (np.eye(2), _MIRROR) for n in range(4)]
LEAST_IN_VIEW = 0.6  # of the map's spaces


@dataclass(frozen=True)
class Placing:
    matrix: Floats  # from the map's grid to the survey's
    walls: float  # from -1 to 1: how well the walls seen go with the map's
    outline: float  # the same, for what is tile and what is table
    weight: float  # of the evidence of both, as a logarithm of odds


def edges_of(layout: Layout) -> list[Edge]:
    """Those between two spaces that figures can stand on. A blocked space may be drawn in any way."""
    free = layout.spaces - layout.blocked
    pairs = (((col, row), near) for col, row in sorted(free) for near in ((col + 1, row), (col, row + 1)))
    return [pair for pair in pairs if pair[1] in free]


def middles_of(edges: list[Edge]) -> Floats:
    return np.asarray(np.reshape(edges, (-1, 2, 2)).mean(1) + 0.5)


def walls_at(seen: Survey, middles: Floats) -> Floats:
    """How like a wall the edges with these middles are."""
    upper = (middles[..., 0] % 1 > 0.25).astype(int)
    return np.asarray(np.where(upper, _at(seen.walls[1], middles), _at(seen.walls[0], middles)))


def placings(seen: Survey, layout: Layout) -> list[Placing]:
    """The best first."""
    edges = edges_of(layout)
    walled = np.array([edge in layout.walls for edge in edges], bool)
    near = {(col + x, row + y) for col, row in layout.spaces for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    squares = sorted(near | layout.spaces)
    on_tile = np.array([square in layout.spaces for square in squares])
    found = []
    for turn in TURNS:
        corners = np.array(layout.corners) @ turn.T
        room = np.array(seen.busy.shape) - np.ptp(corners, axis=0).astype(int) + 1
        shifts = np.indices(room.clip(0)).reshape(2, -1).T - corners.min(0)
        busy = _at(seen.busy, (np.array(squares) + 0.5) @ turn.T + shifts[:, None])
        walls, for_walls = _agreement(walls_at(seen, middles_of(edges) @ turn.T + shifts[:, None]), walled)
        outline, for_outline = _agreement(busy, on_tile)
        for n in np.flatnonzero(np.isfinite(busy[:, on_tile]).mean(1) >= LEAST_IN_VIEW):
            matrix = np.vstack([np.c_[turn, shifts[n]], (0, 0, 1)])
            found.append(Placing(matrix, walls[n], outline[n], for_walls[n] + for_outline[n]))
    return sorted(found, key=lambda placing: -placing.weight)


def footprint(placing: Placing, layout: Layout) -> set[tuple[float, ...]]:
    return set(map(tuple, project(placing.matrix, np.array(list(layout.spaces)) + 0.5).tolist()))


def _at(values: Floats, points: Floats) -> Floats:
    index = (np.floor(points).astype(int) + 1).clip(0, np.add(values.shape, 1))
    return np.asarray(np.pad(values, 1, constant_values=np.nan)[index[..., 0], index[..., 1]])


def _agreement(values: Floats, wanted: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """For each row of values: its correlation with what is wanted, and how much evidence that is."""
    seen = np.isfinite(values)
    count = seen.sum(1).clip(1)
    one, other = (np.where(seen, each, 0.0) for each in (values, wanted))
    one, other = ((each - (each.sum(1) / count)[:, None]) * seen for each in (one, other))
    r = (one * other).sum(1) / (np.sqrt((one**2).sum(1) * (other**2).sum(1)) + 1e-9)
    return r, -count / 2 * np.log(1 - r.clip(0, 0.95) ** 2)
