"""Finding a map in a picture, and knowing when not to be sure of it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.board.calibration import Calibration, Space, size_of
from vision.locate import walls
from vision.locate.fitting import fitted, loosest
from vision.locate.lattice import lattices
from vision.locate.layout import Layout
from vision.locate.placing import Placing, footprint, placings
from vision.locate.segments import Segments, misses, segments_of, snapped
from vision.locate.survey import Survey, survey
from vision.pictures import Picture

WORKING_PIXELS = 1_200_000
# A placing's fit, from -1 to 1.
WORTH_FITTING, LIKELY, FOUND = 0.42, 0.56, 0.7
MOST_ODD_TILES = 2  # any more, and it is another map
MOST_FITS = 3
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
TIGHT = 0.45  # the share of the lines that must lie on the grid, in every part of the map
# Evidence, as the logarithm of odds.
CLEAR = 7.0  # rules out another way to lay the map
MIRROR = 3.0  # stands against a mirrored camera before we look, since they are rare

Doubt = Literal["not-found", "unclear", "cut-off", "way-round", "tiles", "mirrored"]


@dataclass(frozen=True)
class Location:
    """`doubt` is None when the map is surely found. Otherwise it is the first of these that holds:

    not-found   no such map is in view, and there is no calibration
    unclear     it fits only roughly: a poor picture, an arm over it, tiles that lie apart, or another map
    cut-off     some of its spaces are outside the picture
    way-round   it lies in one of `ways`, and the calibration is the likeliest. See `way_shown`
    tiles       those in `odd_tiles` (each by its top left space) look turned, or like other tiles
    mirrored    the camera shows it as in a mirror. The calibration undoes that, and works
    """

    calibration: Calibration | None
    doubt: Doubt | None = None
    ways: tuple[Calibration, ...] = ()
    odd_tiles: tuple[Space, ...] = ()

    @property
    def sure(self) -> bool:
        return self.doubt is None


def locate(picture: Picture, layout: Layout, near: Calibration | None = None) -> Location:
    """Where the map lies, anywhere in the picture and any way round, with or without figures.

    `near` is the last calibration that the players accepted, if any. It saves time when the tiles lie on the
    same lines, and if it is mirrored then a mirror is expected, and no doubt.
    """
    scale = min(1.0, (WORKING_PIXELS / picture[..., 0].size) ** 0.5)
    size = [max(1, round(side * scale)) for side in size_of(picture)]
    small = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    best = Location(None, "not-found")
    for grid in itertools.islice(_guesses(small, layout, near), MOST_FITS):
        found = _judged(
            small, fitted(small, grid, layout), layout, size_of(picture), bool(near and near.mirrored)
        )
        if found.doubt not in ("not-found", "unclear"):
            return found
        best = best if best.calibration else found
    return best


def _guesses(picture: Picture, layout: Layout, near: Calibration | None) -> Iterator[Calibration]:
    """Grids for the map that are right to about a fifth of a space, if right at all."""
    if near:
        near = fitted(picture, near.resized(size_of(picture)), layout)
        _, grid, ranked = _surveyed(picture, near, layout, 1)
        yield from (grid.shifted(best.matrix) for best in ranked[:1] if best.fit > LIKELY)
    segments = segments_of(picture)
    for grid in lattices(segments, layout):
        grid, size = _window(grid, segments, max(layout.grid))
        for best in placings(survey(picture, grid, size), layout)[:1]:
            if best.fit > WORTH_FITTING:
                grid = grid.shifted(best.matrix)
                # Not yet by the rim, beside which cards and dashboards have edges too.
                around = np.floor(segments.on(grid).mean(1)[:, None] + 0.3 * np.array(_CORNERS)).astype(int)
                inside = np.array([layout.spaces.issuperset(map(tuple, each)) for each in around.tolist()])
                yield snapped(grid, segments.weighted(inside), 0.25, 0.2, 0.2, 0.15, 0.15, 0.1)


def _window(grid: Calibration, segments: Segments, side: int) -> tuple[Calibration, tuple[int, int]]:
    """The part of an endless grid where edges of both directions lie thickest on its lines."""
    ends = segments.on(grid)
    axis, miss = misses(ends)
    votes = segments.weights * (np.abs(miss).max(1) < 0.15)
    counts = [
        np.histogramdd(ends.mean(1), 2 * side, [(-side, side)] * 2, weights=votes * (axis == n))[0]
        for n in (0, 1)
    ]
    thick = np.prod(
        [cv2.GaussianBlur(count, (0, 0), side / 3, borderType=cv2.BORDER_CONSTANT) for count in counts], 0
    )
    size = side + 2 * (side // 3) + 2
    col, row = np.array(np.unravel_index(thick.argmax(), thick.shape)) - side - size // 2
    return grid.from_square(col, row), (size, size)


def _surveyed(
    picture: Picture, grid: Calibration, layout: Layout, margin: int
) -> tuple[Survey, Calibration, list[Placing]]:
    """Every way to lay the map on or close to this grid of it."""
    grid = grid.from_square(-margin, -margin)
    seen = survey(picture, grid, (layout.grid[0] + 2 * margin, layout.grid[1] + 2 * margin))
    return seen, grid, placings(seen, layout)


def _judged(
    picture: Picture, grid: Calibration, layout: Layout, size: tuple[int, int], mirror: bool
) -> Location:
    seen, around, ranked = _surveyed(picture, grid, layout, 1)
    if not ranked or ranked[0].fit < LIKELY:
        return Location(None, "not-found")
    covered = footprint(ranked[0], layout)
    rivals = [each for each in ranked if footprint(each, layout) == covered]
    elsewhere = max((each.weight for each in ranked if footprint(each, layout) != covered), default=0)
    grids = [around.shifted(each.matrix) for each in rivals]
    odds = walls.odds(seen, layout, rivals) - MIRROR * np.array([each.mirrored != mirror for each in grids])
    likely = np.argsort(-odds, kind="stable")[: (odds > odds.max() - CLEAR).sum()]
    ways = tuple(grids[n].resized(size) for n in likely)
    odd = walls.odd_tiles(seen, layout, rivals[likely[0]])
    if len(odd) > MOST_ODD_TILES:
        return Location(None, "not-found")
    doubts: dict[Doubt, object] = {
        "unclear": (ranked[0].fit < FOUND and not odd)
        or ranked[0].weight - elsewhere < CLEAR
        or loosest(picture, grids[likely[0]], layout) < TIGHT,
        "cut-off": not ways[0].shows(layout.spaces),
        "way-round": ways[1:],
        "tiles": odd,
        "mirrored": ways[0].mirrored and not mirror,
    }
    doubt = next((doubt for doubt, holds in doubts.items() if holds), None)
    return Location(ways[0], doubt, ways if doubt == "way-round" else (), odd if doubt == "tiles" else ())
