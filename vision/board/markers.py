"""Calibration by printed ArUco markers, each laid with its middle on a grid point."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.board.calibration import Calibration, CalibrationError, Point, Space, project, size_of
from vision.pictures import Picture

COUNT = 8
_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250)
_PAGE, _CARD, _MARKER = (1654, 2339), 480, 320  # pixels: A4 at 200 to the inch, so a card is 61 mm


def find_markers(picture: Picture) -> dict[int, Point]:
    """The middle of each marker in view, by the number printed beside it."""
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    outlines, numbers, _ = cv2.aruco.ArucoDetector(_DICTIONARY, settings).detectMarkers(picture)
    square, found = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32), {}
    for outline, number in zip(outlines, np.ravel(numbers).tolist(), strict=False):
        x, y = project(np.asarray(cv2.getPerspectiveTransform(square, outline.reshape(4, 2)), float), (0, 0))
        found[int(number)] = (float(x), float(y))
    return found


def from_markers(picture: Picture, points: Sequence[Space]) -> Calibration:
    """Marker 1 lies on the first of `points`, marker 2 on the second, and so on. Any four will do."""
    found = find_markers(picture)
    taps = {point: found[number] for number, point in enumerate(points, 1) if number in found}
    if len(taps) < 4:
        raise CalibrationError("too-few", f"four markers must be in view, and {len(taps)} are")
    return Calibration.from_points(taps, size_of(picture))


def sheet(heading: Sequence[str]) -> Picture:
    """An A4 page of cards to cut out, under some lines of text. The printed size does not matter."""
    page = np.full((_PAGE[1], _PAGE[0], 3), 255, np.uint8)
    for n, line in enumerate(heading):
        cv2.putText(page, line, (110, 130 + 52 * n), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (0, 0, 0), 1, cv2.LINE_AA)
    for n in range(COUNT):
        left, top = _PAGE[0] // 2 + (n % 3 * 2 - 3) * _CARD // 2, 480 + n // 3 * _CARD
        card, edge = page[top : top + _CARD, left : left + _CARD], (_CARD - _MARKER) // 2
        card[edge:-edge, edge:-edge] = _DICTIONARY.generateImageMarker(n + 1, _MARKER)[..., None]
        tick, middle = edge // 2, slice(_CARD // 2 - 2, _CARD // 2 + 2)  # to line up with the grid
        card[middle, :tick] = card[middle, -tick:] = card[:tick, middle] = card[-tick:, middle] = 0
        cv2.rectangle(card, (0, 0), (_CARD - 1, _CARD - 1), (170, 170, 170), 1)
        cv2.putText(card, str(n + 1), (14, 52), cv2.FONT_HERSHEY_SIMPLEX, 1.7, (0, 0, 0), 2, cv2.LINE_AA)
    return page
