"""The cost of watching the fullest board through the largest camera picture."""

import statistics
from collections.abc import Iterator
from functools import partial

import cv2

from table.virtual.board_picture import RIMS, BoardPicture, Door, Miniature, Token, slot
from ui.bench import Figure, milliseconds
from vision.board.calibration import Calibration, suggested_points
from vision.board.tracker import Tracker
from vision.board.watcher import HOLD, Watcher
from vision.pictures import decode, encode

SIZE = (2304, 1296)
SPACES = [(col, row) for col in range(9) for row in range(9)]
FIGURES = 37
DOORS = [((col, row), (col + 1, row)) for col in (1, 3, 5, 7) for row in (1, 3, 5, 7)]
TOKENS = SPACES[3::5]


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    view = BoardPicture(SPACES, size=SIZE)
    calibration = Calibration.from_points({at: view.pixel_of(at) for at in suggested_points(SPACES)}, SIZE)
    rims = [*RIMS] * 3 + [None] * (FIGURES - 12)
    figures = [Miniature(slot(SPACES[2 * n]), rim, turn=n) for n, rim in enumerate(rims)]
    names = {f"{rim or 'monster'}-{n}": SPACES[2 * n] for n, rim in enumerate(rims)}
    doors, tokens = [Door(door) for door in DOORS], [Token(slot(space, 2)) for space in TOKENS]
    draw = partial(view.draw, figures, doors, tokens)
    picture = draw()
    tracker = Tracker(calibration, SPACES, picture, names, view.draw((), doors, tokens))
    tracker.lay(dict.fromkeys(DOORS, False), TOKENS)

    watcher = Watcher(tracker)
    times = [milliseconds(partial(watcher.see, picture, n / 10)) for n in range(50)]
    yield Figure("watching a decoded 2304x1296 frame for motion", statistics.median(times), "ms", at_most=2)
    frames = [encode(draw()) for _ in range(5)]
    idle = [milliseconds(partial(watcher.see, frames[n % 5], 5 + n / 10)) for n in range(120)]
    yield Figure("watching a still board's MJPEG at 10 frames a second", sum(idle[20:]) / 100, "% of a core")

    decoding, reading, pointing, glancing = [], [], [], []
    for n in range(15):
        figures[n] = Miniature(slot(SPACES[2 * n + 1], 1), rims[n])
        doors[n] = Door(DOORS[n], open=True)
        tokens.pop()
        frame = encode(draw())
        decoding.append(milliseconds(partial(decode, frame)))
        reading.append(milliseconds(partial(tracker.see, decode(frame))))
        finger = draw(finger=figures[n + 15].at)
        pointing.append(milliseconds(partial(tracker.see, finger)))
        glancing.append(milliseconds(partial(tracker.point, finger)))
    read = statistics.median(reading)
    yield Figure(f"reading a still frame of {FIGURES} figures, with doors and tokens", read, "ms", at_most=80)
    shown = HOLD + (statistics.median(decoding) + read) / 1000
    yield Figure("from stillness to a move being read", shown, "s", at_most=0.6)
    yield Figure(
        "reading a still frame with a pointing finger", statistics.median(pointing), "ms", at_most=30
    )
    yield Figure("looking again at a finger that trembles", statistics.median(glancing), "ms", at_most=30)
    view.bump(0.6, -0.5, 5)
    yield Figure("reading the frame after a hard bump", milliseconds(partial(tracker.see, draw())), "ms")
