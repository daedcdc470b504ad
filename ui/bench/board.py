"""The cost of watching the fullest board through the largest camera picture."""

import statistics
from collections.abc import Iterator
from functools import partial

import cv2

from table.virtual.board_picture import RIMS, BoardPicture, Miniature, slot
from ui.bench import Figure, milliseconds
from vision.board.calibration import Calibration, suggested_points
from vision.board.tracker import Tracker
from vision.pictures import decode, encode
from vision.stillness import Stillness

SIZE = (2304, 1296)
SPACES = [(col, row) for col in range(9) for row in range(9)]
FIGURES = 37


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    view = BoardPicture(SPACES, size=SIZE)
    calibration = Calibration.from_points({at: view.pixel_of(at) for at in suggested_points(SPACES)}, SIZE)
    rims = [*RIMS] * 3 + [None] * (FIGURES - 12)
    figures = [Miniature(slot(SPACES[2 * n]), rim, turn=n) for n, rim in enumerate(rims)]
    names = {f"{rim or 'monster'}-{n}": SPACES[2 * n] for n, rim in enumerate(rims)}
    picture = view.draw(figures)

    watcher = Stillness(0.5, calibration.region(SPACES))
    times = [milliseconds(partial(watcher.see, picture, n / 10)) for n in range(50)]
    yield Figure("watching a decoded 2304x1296 frame for motion", statistics.median(times), "ms", at_most=2)
    frames = [encode(view.draw(figures)) for _ in range(5)]
    idle = sum(milliseconds(partial(watcher.see, frames[n % 5], 5 + n / 10)) for n in range(100))
    yield Figure("watching a still board's MJPEG at 10 frames a second", idle / 100, "% of a core")

    tracker, decoding, reading = Tracker(calibration, SPACES, picture, names, view.draw()), [], []
    for n in range(15):
        figures[n] = Miniature(slot(SPACES[2 * n + 1], 1), rims[n])
        frame = encode(view.draw(figures))
        decoding.append(milliseconds(partial(decode, frame)))
        reading.append(milliseconds(partial(tracker.see, decode(frame))))
    read = statistics.median(reading)
    yield Figure(f"reading a still frame of {FIGURES} figures", read, "ms", at_most=80)
    shown = watcher.hold + (statistics.median(decoding) + read) / 1000
    yield Figure("from stillness to a move being read", shown, "s", at_most=0.6)
    view.bump(0.6, -0.5, 5)
    yield Figure(
        "reading the frame after a hard bump", milliseconds(partial(tracker.see, view.draw(figures))), "ms"
    )
