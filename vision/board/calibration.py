"""Where the grid lies in the camera's picture: a homography, seen through a lens that may bulge."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Self

import cv2
import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.pictures import Picture

Space = tuple[int, int]  # column and row. As a grid point, that space's top left corner
Point = tuple[float, float]
Floats = NDArray[np.floating[Any]]

VERSION = 1
WORST_TAP = 0.15  # spaces between a tap and the grid that fits the rest
POINTS_FOR_LENS = 6
_Side = Annotated[int, msgspec.Meta(ge=16, le=20_000)]


class CalibrationError(ValueError):
    """`cause` is one of: too-few, in-line, crossed, uneven, newer, damaged."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class Calibration(msgspec.Struct, frozen=True):
    size: tuple[_Side, _Side]  # of the pictures that it fits
    matrix: Annotated[tuple[float, ...], msgspec.Meta(min_length=9, max_length=9)]  # grid to a perfect lens
    lens: Annotated[float, msgspec.Meta(ge=-0.6, le=0.6)] = 0.0  # the division model; below 0 is a barrel
    version: int = VERSION

    @classmethod
    def from_points(
        cls,
        taps: Mapping[Space, Point],
        size: tuple[int, int],
        lens: float | None = None,
        mirror: bool = False,
    ) -> Self:
        """Any four or more grid points and their pixels. Six or more also measure the lens.

        Points that run the wrong way round are refused, unless the camera may be a `mirror`.
        """
        if len(taps) < 4:
            raise CalibrationError("too-few", f"four grid points are needed, and there are {len(taps)}")
        grid, pixels = np.array(list(taps), float), np.array(list(taps.values()), float)
        if not _spread(grid):
            raise CalibrationError("in-line", "four of the points must have no three in a line")
        if lens is None:
            lens = _best_lens(grid, pixels, size) if len(taps) >= POINTS_FOR_LENS else 0.0
        matrix, miss = _fit(grid, pixels, size, lens)
        depths = np.c_[grid, np.ones(len(grid))] @ matrix[2]
        hands = np.linalg.det(matrix) / depths**3
        if not np.isfinite(miss).all() or not ((hands > 0).all() or (mirror and (hands < 0).all())):
            raise CalibrationError("crossed", "the points are mirrored, crossed or on top of each other")
        if miss.max() > WORST_TAP:
            raise CalibrationError("uneven", "the points do not lie on one grid")
        return cls(size, tuple(matrix.ravel().tolist()), lens)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        try:
            version = msgspec.json.decode(text, type=_Versioned).version
            if version > VERSION:
                raise CalibrationError(
                    "newer", f"the calibration is of version {version}, from a newer release"
                )
            calibration = msgspec.json.decode(text, type=cls)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise CalibrationError("damaged", f"the calibration is damaged: {error}") from None
        if np.linalg.cond(calibration.homography) > 1e12:
            raise CalibrationError("damaged", "the calibration is damaged: its grid has no area")
        return calibration

    def to_json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self)).decode() + "\n"

    @property
    def homography(self) -> Floats:
        return np.reshape(self.matrix, (3, 3))

    @property
    def mirrored(self) -> bool:
        """Whether the camera shows the grid as in a mirror."""
        depth = 1 / (np.linalg.inv(self.homography)[2] @ (self.size[0] / 2, self.size[1] / 2, 1))
        return bool(np.linalg.det(self.homography) * depth < 0)

    def to_pixels(self, points: ArrayLike) -> Floats:
        return _bent(project(self.homography, points), self.size, self.lens)

    def to_grid(self, pixels: ArrayLike) -> Floats:
        return project(np.linalg.inv(self.homography), _straightened(pixels, self.size, self.lens))

    def shifted(self, slip: Floats) -> Self:
        """For a board whose grid point p now lies where `slip` x p did."""
        matrix = self.homography @ slip
        return msgspec.structs.replace(self, matrix=tuple((matrix / matrix[2, 2]).ravel().tolist()))

    def from_square(self, col: float, row: float) -> Self:
        """The same grid, counted from another of its points."""
        return self.shifted(np.array([[1, 0, col], [0, 1, row], [0, 0, 1]], float))

    def resized(self, size: tuple[int, int]) -> Self:
        """For the same view at another resolution."""
        across, down = size[0] / self.size[0], size[1] / self.size[1]
        scale = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
        return msgspec.structs.replace(
            self, size=size, matrix=tuple((scale @ self.homography).ravel().tolist())
        )

    def region(self, spaces: Collection[Space]) -> tuple[int, int, int, int]:
        """The part of the picture to watch for motion: left, top, width, height."""
        pixels = self.to_pixels(corners_of(spaces))
        (left, top), (right, bottom) = pixels.min(0).astype(int).tolist(), pixels.max(0).astype(int).tolist()
        return left, top, right - left, bottom - top

    def shows(self, spaces: Collection[Space]) -> bool:
        """Whether the middle of every space is in the picture."""
        pixels = self.to_pixels(np.array(list(spaces)) + 0.5)
        return bool(((pixels >= 0) & (pixels < self.size)).all())

    def overlay(self, picture: Picture, spaces: Collection[Space]) -> Picture:
        """A copy of the picture with the grid drawn over it."""
        drawn, width = picture.copy(), max(1, picture.shape[1] // 700)
        outline = np.array([(0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5)])
        fitted = self.resized(size_of(picture))
        lines = [fitted.to_pixels(outline + space).round().astype(np.int32) for space in spaces]
        cv2.polylines(drawn, lines, True, (0, 0, 0), 3 * width, cv2.LINE_AA)
        cv2.polylines(drawn, lines, True, (255, 255, 0), width, cv2.LINE_AA)
        return drawn


class _Versioned(msgspec.Struct):
    version: int = VERSION


def size_of(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def corners_of(spaces: Collection[Space]) -> list[Space]:
    return sorted({(col + x, row + y) for col, row in spaces for x in (0, 1) for y in (0, 1)})


def suggested_points(spaces: Collection[Space], count: int = 4) -> list[Space]:
    """Grid points to tap or mark, far apart and easy to find: corners of tiles, where the map has them."""
    corners = corners_of(spaces)
    of_tiles = [(col, row) for col, row in corners if col % 3 == row % 3 == 0]
    points = np.array(of_tiles if len(of_tiles) >= count else corners)
    middle, chosen = points.mean(0), list[int]()
    for toward in ((-1, -1.1), (1.1, -1), (1, 1.1), (-1.1, 1)):
        chosen.append(next(n for n in np.argsort(-(points - middle) @ toward).tolist() if n not in chosen))
    while len(chosen) < min(count, len(points)):
        chosen.append(int(np.linalg.norm(points[:, None] - points[chosen], axis=2).min(1).argmax()))
    return [(int(col), int(row)) for col, row in points[chosen]]


def project(matrix: Floats, points: ArrayLike) -> Floats:
    full = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(full[..., :2] / np.where(full[..., 2:] == 0, 1e-9, full[..., 2:]))


def _straightened(pixels: ArrayLike, size: tuple[int, int], lens: float) -> Floats:
    middle = np.array(size) / 2
    out = np.asarray(pixels, float) - middle
    return np.asarray(middle + out / (1 + lens * (out**2).sum(-1, keepdims=True) / (middle @ middle)))


def _bent(pixels: Floats, size: tuple[int, int], lens: float) -> Floats:
    middle = np.array(size) / 2
    out = pixels - middle
    root = np.sqrt((1 - 4 * lens * (out**2).sum(-1, keepdims=True) / (middle @ middle)).clip(0))
    return np.asarray(middle + 2 * out / (1 + root))


def _spread(grid: Floats) -> bool:
    """False if all the points, or all but one, are in a line."""
    rests = (np.delete(grid, n, 0) for n in range(len(grid)))
    return all(np.linalg.matrix_rank(rest - rest[0]) == 2 for rest in rests)


def _fit(grid: Floats, pixels: Floats, size: tuple[int, int], lens: float) -> tuple[Floats, Floats]:
    """The homography, and by how many spaces it misses each point."""
    straight = _straightened(pixels, size, lens)
    matrix = np.asarray(cv2.findHomography(grid, straight)[0], float)
    if matrix.shape != (3, 3) or not np.isfinite(matrix).all() or np.linalg.cond(matrix) > 1e12:
        return np.eye(3), np.full(len(grid), np.inf)
    return matrix, np.linalg.norm(project(np.linalg.inv(matrix), straight) - grid, axis=1)


def _best_lens(grid: Floats, pixels: Floats, size: tuple[int, int]) -> float:
    """The small price on bending keeps shaky taps from inventing a lens."""
    trials = np.linspace(-0.5, 0.2, 141).round(3).tolist()
    return float(min(trials, key=lambda k: (_fit(grid, pixels, size, k)[1] ** 2).sum() + 0.004 * k * k))
