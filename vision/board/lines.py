"""The check at start: do the lines printed on the tiles lie where the calibration says?"""

from collections.abc import Collection

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, Space, size_of
from vision.board.flat import MARGIN, SPACE, flatten, grid_of
from vision.pictures import Picture

CLEAR_LINE = 0.2  # how far the lines must stand out from the art between them
NEAREST = 0.08  # spaces. The lines cannot improve on a calibration that is as close as this
FARTHEST = 0.35  # spaces. Any more, and the next line along might be the true one


def check(calibration: Calibration, picture: Picture, spaces: Collection[Space]) -> Calibration | None:
    """The calibration, slid onto tiles laid a little differently; or None if it must be made again.

    It cannot tell a board laid a whole space off, so show the players the grid too.
    """
    calibration = calibration.resized(size_of(picture))
    tiles: dict[Space, list[Space]] = {}
    for col, row in spaces:
        tiles.setdefault((col // 3, row // 3), []).append((col, row))
    middles = np.array([np.mean(tile, axis=0) + 0.5 for tile in tiles.values()])
    fitted = calibration
    for _ in range(3):
        offsets, _ = _offsets(picture, fitted, spaces, tiles.values())
        if len(tiles) > 2:
            slip = cv2.estimateAffinePartial2D(middles, middles + offsets, ransacReprojThreshold=0.08)[0]
        else:
            slip = np.c_[np.eye(2), offsets.mean(0)]
        if slip is None:
            return None
        fitted = fitted.shifted(np.vstack([slip, (0, 0, 1)]))
    offsets, clarity = _offsets(picture, fitted, spaces, tiles.values())
    on_lines = (np.abs(offsets) < 0.11) & (clarity > CLEAR_LINE)
    slid = np.abs(calibration.to_grid(fitted.to_pixels(middles)) - middles).max()
    if on_lines.mean() < 0.75 or slid > FARTHEST or not fitted.shows(spaces):
        return None
    return fitted if slid > NEAREST else calibration


def _offsets(
    picture: Picture, calibration: Calibration, spaces: Collection[Space], tiles: Collection[list[Space]]
) -> tuple[Floats, Floats]:
    """For each tile, across and down: how far off its lines are, in spaces, and how clear."""
    grey = cv2.cvtColor(flatten(picture, calibration, grid_of(spaces)), cv2.COLOR_BGR2GRAY).astype(np.float32)
    found = np.zeros((2, len(tiles), 2))
    for axis, view in enumerate((grey, grey.T)):
        # Only a long straight edge outlasts smoothing along its length.
        edges = np.abs(cv2.Sobel(cv2.blur(view, (1, 25)), cv2.CV_32F, 1, 0))
        for n, tile in enumerate(tiles):
            corners = [(MARGIN + at[axis] * SPACE - SPACE // 2, MARGIN + at[1 - axis] * SPACE) for at in tile]
            strips = [
                edges[y : y + SPACE, x + step : x + step + SPACE] for x, y in corners for step in (0, SPACE)
            ]
            profile = np.sqrt(np.array(strips)).mean((0, 1))
            profile = np.convolve(np.tile(profile, 3), np.array([1, 2, 3, 3, 2, 1]) / 12, "same")[
                SPACE:-SPACE
            ]
            found[:, n, axis] = profile.argmax() / SPACE - 0.5, profile.max() / (np.median(profile) + 0.3) - 1
    return found[0], found[1]
