"""Finding a map in a picture."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, project, size_of
from vision.locate.lattice import Segments, lattices, segments_of, snapped
from vision.locate.layout import Layout
from vision.locate.placing import Placing, edges_of, footprint, middles_of, placings, walls_at
from vision.locate.survey import Survey, survey
from vision.pictures import Picture

WORKING_PIXELS = 1_200_000
FOUND = 0.65  # the agreement of walls that only the right map reaches
CLEAR = 6.0  # the logarithm of the odds at which another way round is ruled out
ONE_EDGE = 3.0  # the most that one edge can say, in the same measure

Doubt = Literal["not-found", "way-round", "mirrored"]


@dataclass(frozen=True)
class Location:
    calibration: Calibration | None
    doubt: Doubt | None = None
    ways: tuple[Calibration, ...] = ()

    @property
    def sure(self) -> bool:
        return self.doubt is None


def locate(picture: Picture, layout: Layout) -> Location:
    scale = min(1.0, (WORKING_PIXELS / picture[..., 0].size) ** 0.5)
    small = np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
    segments = segments_of(small)
    tried: list[tuple[Placing, Calibration]] = []
    for grid in lattices(segments):
        grid, size = _window(grid, segments, max(layout.grid))
        tried += [
            (best, grid.shifted(best.matrix)) for best in placings(survey(small, grid, size), layout)[:1]
        ]
        if tried and tried[-1][0].walls > FOUND:
            break
    if not tried:
        return Location(None, "not-found")
    grid = max(tried, key=lambda each: each[0].weight)[1]
    on_map = np.linalg.norm(grid.to_grid(segments.middles())[:, None] - 0.5 - list(layout.spaces), np.inf, 2)
    grid = snapped(grid, segments.only(on_map.min(1) < 0.75), (0.15, 0.15, 0.1, 0.1, 0.07, 0.05, 0.05))
    grid = grid.shifted(_shift(-1, -1))
    seen = survey(small, grid, (layout.grid[0] + 2, layout.grid[1] + 2))
    ranked = placings(seen, layout)
    if not ranked or ranked[0].walls < FOUND:
        return Location(None, "not-found")
    rivals = [each for each in ranked if footprint(each, layout) == footprint(ranked[0], layout)]
    odds = _odds(seen, layout, rivals)
    ways = [grid.shifted(rivals[n].matrix).resized(size_of(picture)) for n in np.argsort(-odds)]
    ways = ways[: (odds > odds.max() - CLEAR).sum()]
    if len(ways) > 1:
        return Location(ways[0], "way-round", tuple(ways))
    return Location(ways[0], "mirrored" if np.linalg.det(ways[0].homography) < 0 else None)


def _shift(across: float, down: float) -> Floats:
    return np.array([[1, 0, across], [0, 1, down], [0, 0, 1.0]])


def _window(grid: Calibration, segments: Segments, side: int) -> tuple[Calibration, tuple[int, int]]:
    """The part of an endless grid where edges of both directions lie thickest on its lines."""
    reach = 40
    ends = grid.to_grid(project(segments.to_pixels, segments.ends))
    on_line = (np.abs(ends - ends.mean(1, keepdims=True).round()) < 0.15).all(1)
    counts = [
        np.histogramdd(ends.mean(1), 2 * reach, [(-reach, reach)] * 2, weights=segments.weights * on)[0]
        for on in on_line.T
    ]
    thick = np.prod([cv2.GaussianBlur(count, (0, 0), side / 3) for count in counts], 0)
    col, row = np.unravel_index(thick.argmax(), thick.shape)
    size = side + 2 * (side // 3) + 2
    return grid.shifted(_shift(int(col) - reach - size // 2, int(row) - reach - size // 2)), (size, size)


def _odds(seen: Survey, layout: Layout, rivals: list[Placing]) -> Floats:
    edges = edges_of(layout)
    walled = np.array([edge in layout.walls for edge in edges], bool)
    values = np.array([walls_at(seen, project(each.matrix, middles_of(edges))) for each in rivals])
    wall, free = np.nanmean(values[0, walled]), np.nanmean(values[0, ~walled])
    spread = np.nanvar(values[0] - np.where(walled, wall, free)) + 1e-6
    says = ((values - (wall + free) / 2) * (wall - free) / spread).clip(-ONE_EDGE, ONE_EDGE)
    return np.asarray(np.nan_to_num(says) @ (walled - 0.5))
