"""Showing people where we believe that a map lies."""

from collections.abc import Collection

import cv2
import numpy as np

from vision.board.calibration import Calibration, Space, size_of
from vision.locate.layout import TILE, Layout
from vision.pictures import Picture

INK, PAPER, ALARM = (20, 20, 20), (255, 255, 255), (40, 40, 230)


def overlay(
    picture: Picture, calibration: Calibration, layout: Layout, odd: Collection[Space] = ()
) -> Picture:
    """A copy with the grid, the walls and each tile's number. The `odd` tiles have theirs in red."""
    drawn, grid = calibration.overlay(picture, layout.spaces), calibration.resized(size_of(picture))
    middles, walled = layout.edges
    space = float(
        np.linalg.norm(np.diff(grid.to_pixels(np.array(layout.grid) / 2 + [(0, 0), (0, 1)]), axis=0))
    )
    space = min(space, min(picture.shape[:2]) / 6)
    walls = [grid.to_pixels([at - at % 1, at + at % 1]).round().astype(np.int32) for at in middles[walled]]
    for colour, width in ((INK, space / 8), (PAPER, space / 16)):
        cv2.polylines(drawn, walls, False, colour, max(1, round(width)), cv2.LINE_AA)
    for tile, number in layout.tiles.items():
        x, y = grid.to_pixels(np.add(tile, TILE / 2)).clip(-9999, 9999).round().astype(int).tolist()
        cv2.circle(drawn, (x, y), round(space * 0.5), ALARM if tile in odd else INK, -1, cv2.LINE_AA)
        font = cv2.FONT_HERSHEY_DUPLEX, space / 52
        (width, height), _ = cv2.getTextSize(number, *font, 2)
        cv2.putText(drawn, number, (x - width // 2, y + height * 2 // 5), *font, PAPER, 2, cv2.LINE_AA)
    return drawn
