"""The endless grids that a picture's straight edges suggest. Which squares are the map comes later."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, project, size_of
from vision.pictures import Picture

SHORTEST = 0.012  # of the picture's diagonal. Shorter edges are cobbles and furniture
MOST_EDGES = 1500
AIM = np.radians(2.0)  # how exactly an edge points at its vanishing point
SMALLEST_SPACE, LARGEST_SPACE = 0.016, 0.17  # of the picture's diagonal
FEWEST_EDGES = 8  # in each direction


@dataclass(frozen=True)
class Segments:
    """Straight edges. Their ends count from the picture's middle, in half diagonals."""

    ends: Floats  # edges x 2 ends x (x, y)
    weights: Floats
    size: tuple[int, int]

    @property
    def to_pixels(self) -> Floats:
        middle = np.array(self.size) / 2
        unit = np.linalg.norm(middle)
        return np.array([[unit, 0, middle[0]], [0, unit, middle[1]], [0, 0, 1]])

    def straight(self, lens: float) -> Floats:
        return np.asarray(self.ends / (1 + lens * (self.ends**2).sum(-1, keepdims=True)))

    def only(self, chosen: Floats) -> "Segments":
        return Segments(self.ends[chosen > 0], (self.weights * chosen)[chosen > 0], self.size)

    def middles(self) -> Floats:
        return project(self.to_pixels, self.ends.mean(1))


def segments_of(picture: Picture) -> Segments:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    grey = cv2.convertScaleAbs(grey, alpha=230 / max(float(np.percentile(grey[::4, ::4], 99)), 10))
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.8).detect(grey)[0]
    middle = np.array(size_of(picture)) / 2
    ends = (np.reshape([] if found is None else found, (-1, 2, 2)) - middle) / np.linalg.norm(middle)
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    longest = np.argsort(-lengths)[: min(MOST_EDGES, int((lengths > 2 * SHORTEST).sum()))]
    return Segments(ends[longest], lengths[longest].clip(max=0.12), size_of(picture))


def lattices(segments: Segments, count: int = 3) -> list[Calibration]:
    """The likeliest first. Each has the square (0, 0) in the thick of its lines, and is not mirrored."""
    found = []
    for lens in (0.0, -0.2):
        ends = segments.straight(lens)
        for one, other in itertools.combinations(_vanishing_points(ends, segments.weights), 2):
            found += _combed(ends, segments.weights, one, other, lens)
    found.sort(key=lambda each: -each[0])
    grids: list[Calibration] = []
    for strength, matrix, lens in found[: 3 * count]:
        if strength < 0.3 * found[0][0] or len(grids) == count:
            break
        grid = Calibration(segments.size, tuple((segments.to_pixels @ np.linalg.inv(matrix)).ravel()), lens)
        grid = snapped(grid, segments, (0.25, 0.2, 0.2, 0.15, 0.15, 0.1))
        if not any(_same(grid, other) for other in grids):
            grids.append(grid)
    return grids


def snapped(grid: Calibration, segments: Segments, reaches: tuple[float, ...]) -> Calibration:
    """The grid drawn onto the nearest edges, once for each reach (in spaces) within which an edge pulls."""
    matrix = np.linalg.inv(grid.homography) @ segments.to_pixels
    matrix, lens = matrix / matrix[2, 2], grid.lens
    for reach in reaches:
        at = project(matrix, segments.straight(lens))
        runs = np.abs(at[:, 1] - at[:, 0])
        axis = runs.argmin(1)[:, None, None]

        def across(points: Floats, axis: np.ndarray = axis) -> Floats:
            return np.take_along_axis(points, axis, 2)[..., 0]

        miss = across(at) - across(at).mean(1, keepdims=True).round()
        pull = segments.weights * np.exp(-0.5 * (miss**2).mean(1) / (reach / 1.5) ** 2)
        pull *= (runs.min(1) < 0.12 * runs.max(1)) * np.minimum(1, runs.max(1) / 0.5)
        if (pull > 0.1 * segments.weights).sum() < 2 * FEWEST_EDGES:
            break
        nudges = [
            project(matrix + 1e-6 * unit.reshape(3, 3), segments.straight(lens)) for unit in np.eye(9)[:8]
        ]
        nudges.append(project(matrix, segments.straight(lens + 1e-6)))
        slopes = np.stack([across(nudged - at).ravel() / 1e-6 for nudged in nudges], 1)
        weighted = slopes.T * np.repeat(pull / pull.sum(), 2)
        # The price on bending keeps a small board from inventing a lens.
        price = np.diag([1e-7] * 8 + [2e-3])
        step = np.linalg.solve(weighted @ slopes + price, -weighted @ miss.ravel() - price[8] * lens)
        matrix, lens = (
            matrix + np.append(step[:8], 0).reshape(3, 3),
            float(np.clip(lens + step[8], -0.5, 0.2)),
        )
    matrix = segments.to_pixels @ np.linalg.inv(matrix)
    return Calibration(segments.size, tuple((matrix / matrix[2, 2]).ravel().tolist()), lens)


def _same(one: Calibration, other: Calibration) -> bool:
    square = np.array([(-2, -2), (2, -2), (2, 2), (-2, 2)])
    there = other.to_grid(one.to_pixels(square))
    sides = np.linalg.norm(there - np.roll(there, 1, 0), axis=1)
    return bool(np.abs(there - there.round()).max() < 0.12 and np.abs(sides - 4).max() < 0.3)


def _aims(ends: Floats, points: Floats) -> Floats:
    """Points x edges: 1 where the edge runs straight at the point, falling to 0 as it misses."""
    along = ends[:, 1] - ends[:, 0]
    along = along / np.linalg.norm(along, axis=1, keepdims=True)
    middles = ends.mean(1)
    x, y = (points[:, n, None] - middles[:, n] * points[:, 2:] for n in (0, 1))
    return np.asarray(
        (1 - (x * along[:, 1] - y * along[:, 0]) ** 2 / (x * x + y * y + 1e-12) / AIM**2).clip(0)
    )


def _vanishing_points(ends: Floats, weights: Floats, count: int = 5) -> list[tuple[Floats, Floats]]:
    """Each with how well every edge aims at it. A table's grain or a dashboard may come before the board."""
    if len(ends) < 2 * FEWEST_EDGES:
        return []
    full = np.concatenate([ends, np.ones((len(ends), 2, 1))], 2)
    lines = np.cross(full[:, 0], full[:, 1])
    lines /= np.linalg.norm(lines[:, :2], axis=1, keepdims=True)
    pairs = np.random.default_rng(0).choice(len(ends), (2, 3000), p=weights**2 / (weights**2).sum())
    points = np.cross(lines[pairs[0]], lines[pairs[1]])
    points = points[np.linalg.norm(points[:, :2], axis=1) > 1.3 * np.abs(points[:, 2])][:600]
    if not len(points):
        return []
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    aims, left, found = _aims(ends, points), weights.copy(), []
    for _ in range(count):
        point = points[(aims @ left).argmax()]
        for _ in range(3):
            pull = _aims(ends, point[None])[0] * left**2
            point = np.linalg.eigh((lines.T * pull) @ lines)[1][:, 0]
        aim = _aims(ends, point[None])[0]
        if (aim * left > 0).sum() < FEWEST_EDGES:
            break
        found.append((point, aim))
        left = left * (aim == 0)
    return found


def _combed(
    ends: Floats, weights: Floats, one: tuple[Floats, Floats], other: tuple[Floats, Floats], lens: float
) -> list[tuple[float, Floats, float]]:
    """Evenly spaced lines toward two vanishing points: strength, matrix from picture to grid, and lens."""
    middles = ends.mean(1)
    centre = np.append(np.average(middles, 0, weights * (one[1] + other[1])), 1)
    ways = [point[:2] - centre[:2] * point[2] for point, _ in (one, other)]
    axes = [point / np.linalg.norm(way) for (point, _), way in zip((one, other), ways, strict=True)]
    basis = np.array([*axes, centre]).T
    turn = np.linalg.det(basis)
    if abs(turn) < 0.8:  # far from a right angle
        return []
    basis[:, 1] *= np.sign(turn)
    matrix = np.linalg.inv(basis)
    flat = project(matrix, middles)
    rates = np.arange(0.5 / LARGEST_SPACE, 0.5 / SMALLEST_SPACE, 0.06)
    combs = [
        np.exp(2j * np.pi * np.outer(rates, flat[aim > 0, axis])) @ (weights * aim)[aim > 0]
        for axis, (_, aim) in enumerate((other, one))
    ]
    strengths = np.sqrt(np.outer(*np.abs(combs))) * (np.abs(np.log(rates[:, None] / rates)) < 0.3)
    found: list[tuple[float, Floats, float]] = []
    for _ in range(2):
        best = np.unravel_index(strengths.argmax(), strengths.shape)
        scale = np.eye(3)
        for axis, n in enumerate(best):
            scale[axis, axis], scale[axis, 2] = rates[n], -np.angle(combs[axis][n]) / (2 * np.pi)
        found.append((float(strengths[best]), scale @ matrix, lens))
        strengths[np.abs(np.log(rates / rates[best[0]])) < 0.2] = 0
    return found
