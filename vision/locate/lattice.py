"""The endless grids that a picture's straight edges suggest. Which squares are the map comes later.

A few spaces of a board look evenly ruled however the camera is tilted. So a grid starts as a seed, a small
patch where two sets of edges repeat in step, and grows outward from there.
"""

from collections.abc import Iterator

import numpy as np

from vision.board.calibration import Calibration, Floats
from vision.locate.layout import Layout
from vision.locate.placing import LEAST_IN_VIEW
from vision.locate.segments import FEWEST, Segments, misses, snapped

SMALLEST_SPACE = 0.03  # half diagonals
BAND, RATES = 1.6, 12  # spaces that differ by this factor share their patches, and are tried in so many sizes
PATCH = 1.8  # spaces from a patch's middle to where its edges begin to count less
ANGLES = np.radians(np.arange(0, 180, 2.5))
AIM = np.radians(4)  # how far an edge may run askew of its set
MOST_SEEDS = 80
FAINT = 0.1  # of the strongest grid: not worth a look
ROUNDS = ((2, 1), (5, 2), (7, 3))  # how many more seeds to grow, and then how many grids to offer


def lattices(segments: Segments, layout: Layout) -> Iterator[Calibration]:
    """The likeliest first, none mirrored. Most pictures need only the first, so it comes quickly."""
    if len(segments.ends) < FEWEST:
        return
    side = max(layout.grid)
    largest = (np.prod(segments.size) / (LEAST_IN_VIEW * len(layout.spaces))) ** 0.5 / segments.to_pixels[
        0, 0
    ]
    seeds = _seeds(segments, largest)
    offered: list[Calibration] = []
    waiting: list[tuple[float, Calibration]] = []
    strongest = 0.0
    for grow, offer in ROUNDS:
        for _ in range(grow):
            if seeds:
                grid = _grown(seeds.pop(0), segments, side)
                seeds = [seed for seed in seeds if not _same(seed, grid, 1, 0.25)]
                if not any(_same(grid, other, 3, 0.1) for other in offered + [each[1] for each in waiting]):
                    waiting.append((_strength(grid, segments, side), grid))
        waiting.sort(key=lambda each: -each[0])
        for strength, grid in waiting[:offer]:
            strongest = max(strongest, strength)
            if strength > FAINT * strongest:
                offered.append(grid)
                yield grid
        del waiting[:offer]


def _grown(grid: Calibration, segments: Segments, side: int) -> Calibration:
    for radius in (2, *np.geomspace(2.5, max(3, 0.6 * side), 4)):
        ends = segments.on(grid)
        away = np.linalg.norm(ends.mean(1), axis=1) / radius
        runs = np.abs(ends[:, 1] - ends[:, 0])
        shares = np.exp(-(away**2) / 2) * (runs.min(1) < 0.3 * runs.max(1))
        grid = snapped(grid, segments.weighted(shares), 0.2, 0.15)
    return grid


def _strength(grid: Calibration, segments: Segments, side: int) -> float:
    """How much more weight lies on the lines than between them, in both directions."""
    ends = segments.on(grid)
    axis, miss = misses(ends)
    near = np.exp(-((np.linalg.norm(ends.mean(1), axis=1) / side) ** 2)) * (miss[:, 0] != 0.5)
    votes = segments.weights * near * np.cos(2 * np.pi * miss.mean(1))
    lines = (ends.mean(1)[np.arange(len(ends)), axis].round() + 2 * side).clip(0, 4 * side).astype(int)
    each = [np.bincount(lines, votes * (axis == n)) for n in (0, 1)]
    # By roots, so that a few strong lines, as of a dashboard, are not worth many fair ones.
    return float(np.clip([np.sign(sums) @ np.abs(sums) ** 0.5 for sums in each], 0, None).prod() ** 2)


def _same(one: Calibration, other: Calibration, reach: int, within: float) -> bool:
    square = reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    there = other.to_grid(one.to_pixels(square))
    sides = np.abs(there.round() - np.roll(there.round(), 1, 0))
    return bool(np.abs(there - there.round()).max() < within and (np.sort(sides) == (0, 2 * reach)).all())


def _seeds(segments: Segments, largest: float) -> list[Calibration]:
    """For each patch and band of sizes, the two clearest sets of edges that cross. The clearest first."""
    middles, (x, y) = segments.ends.mean(1), (segments.ends[:, 1] - segments.ends[:, 0]).T
    askew = (np.arctan2(x, -y) - ANGLES[:, None] + np.pi / 2) % np.pi - np.pi / 2
    aims = np.exp(-((askew / AIM) ** 2)) * (np.abs(askew) < 2 * AIM) * segments.weights
    normals = np.c_[np.cos(ANGLES), np.sin(ANGLES)]
    crossing = np.abs(normals @ normals.T) < 0.5
    found: list[tuple[float, Floats, Floats]] = []
    space = largest / BAND**0.5
    while space > SMALLEST_SPACE:
        # A little beyond the band, since a tilted camera sees one side of a space shorter than the other.
        rates = np.geomspace(BAND**-0.8, BAND**0.8, RATES + 6) / space
        patches = np.unique((middles / (PATCH * space)).round(), axis=0) * PATCH * space
        apart = sum(np.subtract.outer(middles[:, n], patches[:, n]).astype(np.float32) ** 2 for n in (0, 1))
        near = np.exp(np.minimum(apart / np.float32(2 * (PATCH * space) ** 2), 20) * -1)
        waves = np.zeros((len(patches), len(ANGLES), len(rates)), np.complex64)
        for n, (normal, aim) in enumerate(zip(normals, aims, strict=True)):
            phases = np.outer(middles[aim > 0] @ normal, 2 * np.pi * rates).astype(np.float32)
            votes = (near[aim > 0] * aim[aim > 0, None].astype(np.float32)).T
            waves[:, n] = votes @ np.cos(phases) + 1j * (votes @ np.sin(phases))
        # Against what as many edges would add up to by chance, and never less than a few would.
        chance = np.sqrt((near**2).T @ (aims.T**2).astype(np.float32) + 4 * segments.weights.mean() ** 2)
        clear, each = np.abs(waves) / chance[..., None].astype(np.float32), np.arange(len(patches))
        clear = (clear - clear.mean(2, keepdims=True)).clip(0)  # a mere clump of edges is in step at any size
        one = np.unravel_index(clear.reshape(len(each), -1).argmax(1), clear.shape[1:])
        alike = np.abs(np.log(rates / rates[one[1], None])) < 0.35
        partners = clear * crossing[one[0], :, None] * alike[:, None]
        other = np.unravel_index(partners.reshape(len(each), -1).argmax(1), clear.shape[1:])
        rows = [
            np.c_[normals[angle] * rates[rate, None], -np.angle(waves[each, angle, rate]) / (2 * np.pi)]
            for angle, rate in (one, other)
        ]
        found += zip(clear[each, *one] * partners[each, *other], np.stack(rows, 1), patches, strict=True)
        space /= BAND
    found.sort(key=lambda seed: -seed[0])
    return [_grid(rows, patch, segments) for clear, rows, patch in found[:MOST_SEEDS] if clear > 0.2]


def _grid(rows: Floats, middle: Floats, segments: Segments) -> Calibration:
    rows[1] *= np.sign(np.linalg.det(rows[:, :2]))
    rows[:, 2] -= (rows @ (*middle, 1)).round()
    matrix = segments.to_pixels @ np.linalg.inv(np.vstack([rows, (0, 0, 1)]))
    return Calibration(segments.size, tuple(matrix.ravel().tolist()))
