"""Laying a map on a surveyed grid: every way round and at every square, to see where it fits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Floats, project
from vision.locate.layout import Layout
from vision.locate.survey import LIKE_A_WALL, Survey

_QUARTER, _MIRROR = np.array([[0, -1], [1, 0]]), np.diag([-1, 1])
TURNS = [np.linalg.matrix_power(_QUARTER, n) @ side for side in (np.eye(2), _MIRROR) for n in range(4)]
LEAST_IN_VIEW = 0.6  # of the map's spaces
KEPT = 9  # places for each turn: all that there are with a margin of one square


@dataclass(frozen=True)
class Placing:
    matrix: Floats  # from the map's grid to the survey's
    fit: float  # from -1 to 1: how well the walls seen go with the map's; or its outline, if it has no walls
    weight: float  # of the evidence of walls and outline, as a logarithm of odds


def placings(seen: Survey, layout: Layout) -> list[Placing]:
    """The best first."""
    (middles, walled), likeness = layout.edges, seen.signs @ LIKE_A_WALL
    near = {(col + x, row + y) for col, row in layout.spaces for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    squares = sorted(near | layout.spaces)
    on_tile = np.array([square in layout.spaces for square in squares])
    found = []
    for turn in TURNS:
        corners = np.array(layout.corners) @ turn.T
        room = np.array(seen.busy.shape) - np.ptp(corners, axis=0).astype(int) + 1
        shifts = np.indices(room.clip(0)).reshape(2, -1).T - corners.min(0)
        busy = seen.busy_at((np.array(squares) + 0.5) @ turn.T + shifts[:, None])
        walls, for_walls = _agreement(likeness[*seen.edges_at(middles @ turn.T + shifts[:, None])], walled)
        outline, for_outline = _agreement(busy, on_tile)
        weights = for_walls + for_outline
        shown = np.flatnonzero(np.isfinite(busy[:, on_tile]).mean(1) >= LEAST_IN_VIEW)
        for n in shown[np.argsort(-weights[shown])[:KEPT]]:
            matrix = np.vstack([np.c_[turn, shifts[n]], (0, 0, 1)])
            found.append(Placing(matrix, (walls if walled.any() else outline)[n], weights[n]))
    return sorted(found, key=lambda placing: -placing.weight)


def footprint(placing: Placing, layout: Layout) -> set[tuple[float, ...]]:
    return set(map(tuple, project(placing.matrix, np.array(list(layout.spaces)) + 0.5).tolist()))


def _agreement(values: Floats, wanted: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """For each row of values: its correlation with what is wanted, and how much evidence that is."""
    seen = np.isfinite(values)
    if seen.size:  # so that an arm or a glint, where a few values are far out, does not count for much
        ranked, rows = np.sort(values), np.arange(len(values))
        shares = 0.4 * (1 - wanted.mean()), 1 - 0.4 * wanted.mean()
        low, high = (ranked[rows, ((seen.sum(1) - 1) * share).astype(int), None] for share in shares)
        values = values.clip(low, high)
    count = seen.sum(1).clip(1)
    one, other = (np.where(seen, each, 0.0) for each in (values, wanted))
    one, other = ((each - (each.sum(1) / count)[:, None]) * seen for each in (one, other))
    r = (one * other).sum(1) / (np.sqrt((one**2).sum(1) * (other**2).sum(1)) + 1e-9)
    return r, -count / 2 * np.log(1 - r.clip(0, 0.95) ** 2)
