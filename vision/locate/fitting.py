"""Drawing a map's grid exactly onto its tiles: by their rim, and by the thin lines between open spaces.

Walls are left out. They are bands on one side of their line, and would pull the grid that way.
"""

import numpy as np

from vision.board.calibration import Calibration, Floats
from vision.locate.layout import Layout
from vision.locate.segments import Segments, misses, snapped
from vision.locate.survey import HALF, in_view, strips, tones
from vision.pictures import Picture

REACHES = (0.15, 0.12, 0.07)  # spaces within which a line is looked for, in one pass after another
ON_LINE = 0.07  # spaces
_PLACES = (np.arange(2 * HALF) - HALF + 0.5) / (2 * HALF)  # of a strip's pixels, in spaces from its edge


def fitted(picture: Picture, grid: Calibration, layout: Layout) -> Calibration:
    for reach in REACHES:
        grid = snapped(grid, _lines(picture, grid, layout, reach), reach, reach / 2, reach / 2)
    return grid


def loosest(picture: Picture, grid: Calibration, layout: Layout) -> float:
    """What share of the lines lie on the grid, in the part of the map and the direction that fit worst."""
    lines = _lines(picture, grid, layout, 0.3)
    ends = lines.on(grid)
    axis, miss = misses(ends)
    away = np.linalg.norm(np.array(list(layout.spaces))[:, None] + 0.5 - ends.mean(1), axis=2)
    votes = np.concatenate([lines.weights * np.exp(-((away / 2.5) ** 2)) * (axis == n) for n in (0, 1)])
    return float((votes @ (np.abs(miss).max(1) < ON_LINE) / (votes.sum(1) + 1e-9)).min())


def _lines(picture: Picture, grid: Calibration, layout: Layout, reach: float) -> Segments:
    """Where the picture has each such edge, weighted by how plain it is."""
    size = layout.grid[0] + 1, layout.grid[1] + 1
    flat, ends, weights = tones(picture, grid, size), [], []
    middles, walled = layout.edges
    for axis, step in enumerate(np.eye(2, dtype=int)):
        cut = strips(flat, axis)
        on_tile = np.zeros(size, int)
        on_tile[tuple(np.array(list(layout.spaces)).T)] = 1
        inward = on_tile - np.roll(on_tile, 1, axis)
        rim, thin = np.argwhere(inward), middles[~walled & (middles[:, axis] % 1 == 0)].astype(int)
        plain = np.concatenate([_rim(cut[*rim.T], inward[*rim.T]), _thin(cut[*thin.T])])
        offsets, heights = _peaks(plain * np.exp(-((_PLACES / reach) ** 2) / 4))
        starts = np.concatenate([rim, thin]) + offsets[:, None] * step
        ends.append(starts[:, None] + np.outer((0.4, 0.6), step[::-1]))
        weights.append(heights)
    points = np.concatenate(ends)
    lines = Segments.between(grid.to_pixels(points), np.concatenate(weights), grid.size)
    return lines.weighted(in_view(grid, points[:, 0] - 0.2) & in_view(grid, points[:, 1] + 0.2))


def _thin(strip: Floats) -> Floats:
    """From 0 to 1 across each strip: how much darker than on both sides it is, all along."""
    light = strip[..., 0]
    dip = np.median(np.minimum(np.roll(light, 2, 2), np.roll(light, -2, 2)) - light, 1)
    return np.asarray(dip.clip(0) / (dip.clip(0) + 0.1) * (np.abs(_PLACES) < 0.4))


def _rim(strip: Floats, inward: Floats) -> Floats:
    """From 0 to 1 across each strip: how plainly it is the first step in colour, coming from the table.

    The strongest step may be the inner side of a wall.
    """
    flip = inward[:, None] < 0
    strip = np.where(flip[..., None, None], strip[:, :, ::-1], strip)
    step = np.linalg.norm(np.median(np.gradient(strip, axis=2), 1) * (1, 2, 2), axis=-1)
    # A line on a tablecloth is no rim: nothing is drawn just inside it.
    drawn = np.roll(np.median(np.abs(np.diff(strip[:, ::2, :, 0], axis=1)), 1), -4, 1)
    step = step * drawn**2 / (drawn**2 + (0.3 * np.median(drawn[:, HALF:-4])) ** 2 + 1e-9)
    before = np.maximum.accumulate(np.pad(step, ((0, 0), (3, 0)))[:, :-3] * (_PLACES > -0.3), axis=1)
    first = step / (step + 6 * before + 0.08) * (np.abs(_PLACES) < 0.25)
    return np.asarray(np.where(flip, first[:, ::-1], first))


def _peaks(curves: Floats) -> tuple[Floats, Floats]:
    """Where each curve is highest, to a part of a pixel, and how high."""
    top = curves[:, 1:-1].argmax(1)[:, None] + np.arange(3)
    heights = np.take_along_axis(curves, top, 1)
    return (heights * _PLACES[top]).sum(1) / (heights.sum(1) + 1e-9), heights[:, 1]
