"""Scenarios laid on the virtual table, and seen by cameras that hang in any way."""

from functools import cache

import cv2
import numpy as np

from table.content.packs import base_box
from table.layout import layout_of
from table.virtual.board_picture import BoardPicture, Door, Miniature, slot
from vision.board.calibration import Calibration, corners_of

SIZE = (560, 520)


@cache
def layout(scenario):
    return layout_of(base_box().scenarios[scenario])


def laid(plan, degrees=0, figures=True):
    """The picture, and the true calibration. The map fills about two thirds of it, off centre."""
    view = BoardPicture(plan.spaces, plan.walls, SIZE, grid=(max(plan.grid) + 2,) * 2)
    turn = np.radians(degrees)
    off = 1 + (max(plan.grid) - np.array(plan.grid)) / 2
    view.bump(*(off @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]] + (0.3, -0.2)), degrees)
    standing = [Miniature(slot(space)) for space in sorted(plan.spaces - plan.blocked)[::3] if figures]
    picture = view.draw(standing, [Door(wall) for wall in sorted(plan.walls)[::6]])
    return picture, Calibration.from_points({at: view.pixel_of(at) for at in plan.corners}, SIZE)


def through(picture, true, matrix, lens=0.0):
    """The same, with the picture moved by `matrix` and then bent by a lens."""
    bent = Calibration(SIZE, tuple(np.ravel(matrix)), lens)
    source = bent.to_grid(np.dstack(np.meshgrid(*map(np.arange, SIZE)))).astype(np.float32)
    seen = cv2.remap(picture, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return seen, bent.shifted(true.homography)


def mirrored(picture, true):
    return through(picture, true, [[-1, 0, SIZE[0] - 1], [0, 1, 0], [0, 0, 1]])


def half_turned(true, plan):
    return true.shifted(np.array([[-1, 0, plan.grid[0]], [0, -1, plan.grid[1]], [0, 0, 1]]))


def miss(calibration, true, plan):
    """In spaces, at the worst corner of a space."""
    points = np.array(corners_of(plan.spaces))
    return np.linalg.norm(true.to_grid(calibration.to_pixels(points)) - points, axis=1).max()
