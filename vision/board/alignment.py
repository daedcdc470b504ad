"""Keeps the grid on the board when the camera or the board is bumped. Every fit is checked."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, Space, corners_of, project, size_of
from vision.board.flat import FROM_FLAT, SPACE, flatten, grid_of, mask_of
from vision.pictures import Picture

FEWEST_POINTS = 12
LEAST_AGREEMENT = 0.3  # the share of landmarks that must be found where the fit says
SMALL_SLIP = 0.3  # spaces. Beyond it, a chequered board may have been matched a square off


@dataclass(frozen=True)
class Fit:
    calibration: Calibration
    flat: Picture
    agreement: float


class Landmarks:
    """The corners and specks of one flat picture of the board, to find again in later ones."""

    def __init__(self, flat: Picture, spaces: Collection[Space]) -> None:
        self.flat, self._spaces, self._grid = flat, spaces, grid_of(spaces)
        self._texture = _texture(flat)
        grey, mask = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), mask_of(spaces, grow=8)
        found = cv2.goodFeaturesToTrack(grey, 220, 0.01, min(self._grid) * 1.5 + 1, mask=mask, blockSize=5)
        self._points = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    def find(self, picture: Picture, last: Calibration) -> Fit | None:
        """The board in `picture`, near where it last was or else anywhere. None if it is lost."""
        last = last.resized(size_of(picture))
        near = self.refine(picture, last)
        if near and near.agreement > 0.6 and self.distance(near.calibration, last) < SMALL_SLIP:
            return near
        fits = [near, *(self.refine(picture, guess) for guess in self._guesses(picture, last))]
        return max(filter(None, fits), key=self._likeness, default=None)

    def refine(self, picture: Picture, guess: Calibration, flat: Picture | None = None) -> Fit | None:
        """`flat` is the picture flattened by `guess`, if that is at hand."""
        flat = flatten(picture, guess, self._grid) if flat is None else flat
        for _ in range(3):
            slip, agreement = self._slip(flat)
            if slip is None:
                return None
            last, guess = guess, guess.shifted(slip)
            moved = self.distance(guess, last) * SPACE
            if moved < 0.15:
                guess = last
                break
            flat = flatten(picture, guess, self._grid)
            if moved < 1.5:
                break
        return (
            Fit(guess, flat, agreement)
            if agreement >= LEAST_AGREEMENT and guess.shows(self._spaces)
            else None
        )

    def distance(self, one: Calibration, other: Calibration) -> float:
        """The most that two calibrations disagree, in spaces."""
        corners = np.array(corners_of(self._spaces), float)
        return float(np.abs(other.to_grid(one.to_pixels(corners)) - corners).max())

    def _slip(self, flat: Picture) -> tuple[Floats | None, float]:
        if len(self._points) < FEWEST_POINTS:
            return None, 0
        moved, found, error = cv2.calcOpticalFlowPyrLK(
            self._texture, _texture(flat), self._points, self._points.copy(), winSize=(13, 13), maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.03),
        )  # fmt: skip
        alike = (found.ravel() > 0) & (error.ravel() < 24)
        if alike.sum() < FEWEST_POINTS:
            return None, 0
        start, end = project(FROM_FLAT, self._points[alike]), project(FROM_FLAT, moved[alike])
        slip, agree = cv2.findHomography(start, end, cv2.RANSAC, 1.0 / SPACE, maxIters=300)
        if not self._plausible(slip) or agree.sum() < FEWEST_POINTS:
            return None, 0
        return np.asarray(slip, float), float(agree.sum()) / len(self._points)

    def _plausible(self, slip: cv2.typing.MatLike | None) -> bool:
        """A bump turns and slides a board; it does not fold it or halve it."""
        if slip is None or slip.shape != (3, 3):
            return False
        outline = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * self._grid
        moved = project(np.asarray(slip, float), outline)
        lengths = [np.linalg.norm(shape[:, None] - shape, axis=2) + np.eye(4) for shape in (moved, outline)]
        return bool(
            np.linalg.det(slip[:2, :2]) > 0 and (np.abs(np.log(lengths[0] / lengths[1] + 1e-9)) < 0.5).all()
        )

    def _likeness(self, fit: Fit) -> float:
        """Over the margin too: only the frame and the figures tell one chequer from the next."""
        return float(cv2.matchTemplate(_texture(fit.flat), self._texture, cv2.TM_CCOEFF_NORMED)[0, 0])

    @cached_property
    def _features(self) -> tuple[Floats, cv2.typing.MatLike | None]:
        keys, looks = cv2.SIFT.create(600).detectAndCompute(self.flat, mask_of(self._spaces, grow=16))
        return project(FROM_FLAT, np.reshape([key.pt for key in keys], (-1, 2))), looks

    def _guesses(self, picture: Picture, last: Calibration) -> Iterator[Calibration]:
        """Where the board may have gone, by features matched within a few spaces of where it was."""
        reach = 3
        wider = last.shifted(np.array([[1.0, 0, -reach], [0, 1, -reach], [0, 0, 1]]))
        around = flatten(picture, wider, (self._grid[0] + 2 * reach, self._grid[1] + 2 * reach))
        keys, looks = cv2.SIFT.create(1200).detectAndCompute(around, None)
        points, known = self._features
        if known is None or len(keys) < FEWEST_POINTS:
            return
        pairs = cv2.BFMatcher().knnMatch(known, looks, k=2)
        matches = [best for best, second in pairs if best.distance < 0.85 * second.distance]
        if len(matches) < 6:
            return
        start = points[[match.queryIdx for match in matches]]
        end = project(FROM_FLAT, [keys[match.trainIdx].pt for match in matches]) - reach
        rigid = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=0.15)[0]
        slips = [cv2.findHomography(start, end, cv2.RANSAC, 0.08)[0]]
        if rigid is not None:
            slips.append(np.vstack([rigid, (0, 0, 1)]))
        yield from (last.shifted(np.asarray(slip, float)) for slip in slips if self._plausible(slip))


def _texture(flat: Picture) -> Picture:
    """Detail with the light taken out: every neighbourhood gets the same brightness and contrast."""
    grey = cv2.GaussianBlur(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 0.7)
    detail = grey - cv2.blur(grey, (15, 15))
    return np.asarray((128 + 40 * detail / (cv2.blur(np.abs(detail), (21, 21)) + 2)).clip(0, 255), np.uint8)
