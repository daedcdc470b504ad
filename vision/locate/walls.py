"""Weighing the walls: which way round a map lies, and whether one of its tiles is not as drawn.

Most maps are nearly symmetrical, so a few edges decide. The rest of the map first shows what a wall looks
like on these tiles, under this light.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vision.board.calibration import Floats, Space, project
from vision.locate.layout import TILE, Layout
from vision.locate.placing import TURNS, Placing
from vision.locate.survey import LIKE_A_WALL, Survey

# Evidence is the logarithm of odds.
ONE_EDGE = 3.0  # the most that one edge can say, since a figure or a painted carpet can mislead
ODD_TILE = 14.0  # what must speak against one tile
TURNED_TILE = 9.0  # or for the same tile, turned
FEWEST = 4  # walls, and open edges, to learn from


def odds(seen: Survey, layout: Layout, rivals: Sequence[Placing]) -> Floats:
    """The evidence for each of several ways to cover the same squares, against the first."""
    middles, walled = layout.edges
    places = [project(each.matrix, middles) for each in rivals]
    signs = seen.signs_at(places[0])
    others = [_moved(walled, there, places[0]) for there in places]
    return np.array([_for_a_wall(signs, walled, other == walled) @ (1 * other - walled) for other in others])


def odd_tiles(seen: Survey, layout: Layout, placing: Placing) -> tuple[Space, ...]:
    """The top left space of each tile whose walls are plainly not the map's, the worst first."""
    middles, walled = layout.edges
    says = _for_a_wall(seen.signs_at(project(placing.matrix, middles)), walled, np.ones_like(walled))
    tiles = sorted({(col - col % TILE, row - row % TILE) for col, row in layout.spaces})
    found: list[Space] = []
    while True:
        doubts = [_doubt(middles - tile - TILE / 2, walled, says) for tile in tiles]
        if max(doubts) < 1:
            return tuple(found)
        found.append(tiles[np.argmax(doubts)])
        # Or its neighbours would share the blame.
        says = says * (np.abs(middles - found[-1] - TILE / 2).max(1) > TILE / 2)


def _doubt(middles: Floats, walled: NDArray[np.bool_], says: Floats) -> float:
    """Of the tile round the origin: 1 or more if it is odd."""
    out = np.abs(middles).max(1, initial=0)
    against = np.where(walled, -says, says).clip(0) @ (out <= TILE / 2)
    middles, walled, says = (each[out < TILE / 2] for each in (middles, walled, says))
    turned = max(says @ (1 * _moved(walled, middles @ turn.T, middles) - walled) for turn in TURNS[1:4])
    return float(max(against / ODD_TILE, turned / TURNED_TILE))


def _moved(walled: NDArray[np.bool_], to: Floats, at: Floats) -> NDArray[np.bool_]:
    """The walls `at` some edges, once they have all gone `to` others. One that gets none is unchanged."""
    moved = dict(zip(map(tuple, to.tolist()), walled, strict=True))
    return np.array(
        [moved.get(tuple(edge), wall) for edge, wall in zip(at.tolist(), walled, strict=True)], bool
    )


def _for_a_wall(signs: Floats, walled: NDArray[np.bool_], trusted: NDArray[np.bool_]) -> Floats:
    """The evidence that each edge is a wall, by Fisher's discriminant on the trusted edges."""
    trusted = trusted & np.isfinite(signs).all(1)
    walls, opens = signs[trusted & walled], signs[trusted & ~walled]
    if min(len(walls), len(opens)) < FEWEST:
        return np.zeros(len(signs))
    apart = walls.mean(0) - opens.mean(0)
    spread = np.cov(np.concatenate([walls - walls.mean(0), opens - opens.mean(0)]).T)
    if apart @ LIKE_A_WALL <= 0:
        return np.zeros(len(signs))
    worth = np.linalg.solve(spread + np.diag(0.2 * np.diag(spread) + 1e-5), apart)
    says = (signs - opens.mean(0) - apart / 2) @ worth
    return np.asarray(np.nan_to_num(says).clip(-ONE_EDGE, ONE_EDGE))
