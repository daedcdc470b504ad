"""The board camera's whole loop: frames in, readings out. `board track` and the live table both run it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vision.board.calibration import Calibration, Space
from vision.board.hypotheses import Hints
from vision.board.tracker import Pointing, Reading, Tracker
from vision.pictures import Picture, decode
from vision.stillness import PATIENCE, Stillness

HOLD = 0.5  # seconds
WHOLE_TURNS = 15.0  # seconds out of sight, in which figures may have died and come back
GLANCE_EVERY = 0.15  # seconds between looks for a trembling finger
INSET = 0.14  # spaces left unwatched along the map's edge, where our own LEDs glow


@dataclass(frozen=True)
class Stall:
    """Nothing has been read for `PATIENCE` seconds or more."""

    cause: Literal["moving", "covered", "lost"]
    seconds: float
    spaces: frozenset[Space]  # what keeps moving, or is covered


class Watcher:
    """Give `see` every frame. It returns a reading when there is news, and otherwise None.

        watcher = Watcher(Tracker(calibration, spaces, picture, figures, empty))
        watcher.tracker.lay({((0, 0), (1, 0)): False}, [(2, 2)])  # the doors, open or not, and the tokens
        for frame, seconds in camera:
            if reading := watcher.see(frame, seconds, hints): ...
            notice = watcher.stall

    A reading comes each time the view has rested (see `Reading`), and when a finger starts or stops
    pointing. When the players say otherwise, tell `tracker.correct` (figures) or `tracker.lay` (doors and
    tokens). `picture` is what the last reading was made from. Show `stall` whenever it is not None.
    """

    def __init__(self, tracker: Tracker, hold: float = HOLD) -> None:
        self.tracker = tracker
        self.reading = tracker.reading()  # the last one
        self.picture: Picture | None = None
        self._stillness = Stillness(hold)
        self._now = self._blind_since = self._unsteady = self._glanced = 0.0
        self._glimpsed: Space | None = None
        self._aim()

    @property
    def moving(self) -> bool:
        return self._stillness.moving

    @property
    def stall(self) -> Stall | None:
        if unrest := self._stillness.unrest:
            under = Counter(map(tuple, np.floor(self._aimed.to_grid(unrest.points)).astype(int).tolist()))
            spaces = {(col, row) for (col, row), count in under.items() if count >= max(under.values()) / 8}
            return Stall("moving", unrest.seconds, self.tracker.spaces & spaces)
        seconds = self._now - self._blind_since
        if self.reading.settled or seconds < PATIENCE:
            return None
        return Stall("lost" if self.reading.lost else "covered", seconds, self.reading.covered)

    def see(
        self, frame: Picture | bytes, now: float, hints: Callable[[], Hints] | None = None
    ) -> Reading | None:
        """`frame` may be an undecoded JPEG; a damaged one raises PictureError. `hints` is seldom called."""
        self._now = now
        if self.reading.settled:
            self._blind_since = now
        if (picture := self._stillness.see(frame, now)) is None:
            return self._glance(frame, now)
        self._unsteady = now
        long_hidden = now - self._blind_since >= WHOLE_TURNS
        self.picture = picture
        self.reading = self.tracker.see(picture, hints() if hints else None, long_hidden)
        if self._slipped():
            self._aim()
        return self.reading

    def look_again(self) -> None:
        """Read the next still picture even if nothing moves before it."""
        self._stillness.look_again()

    def _glance(self, frame: Picture | bytes, now: float) -> Reading | None:
        """A finger held in the air trembles, so the view never rests. It counts if it keeps to its figure."""
        if not (self._stillness.calm and self.moving):
            self._unsteady, self._glimpsed = now, None
            return None if self._stillness.calm else self._point(None)
        if not HOLD <= now - self._unsteady < PATIENCE or now - self._glanced < GLANCE_EVERY:
            return None
        pointing = self.tracker.point(decode(frame) if isinstance(frame, bytes) else frame)
        before, self._glimpsed, self._glanced = self._glimpsed, pointing.space if pointing else None, now
        return self._point(pointing) if before == self._glimpsed else None

    def _point(self, pointing: Pointing | None) -> Reading | None:
        if (pointing and pointing.space) == (self.reading.pointing and self.reading.pointing.space):
            return None
        self.reading = self.tracker.pointed(pointing)
        return self.reading

    def _slipped(self) -> bool:
        old, new, spaces = self._aimed, self.tracker.calibration, list(self.tracker.spaces)
        return old.size != new.size or np.abs(new.to_grid(old.to_pixels(spaces)) - spaces).max() > INSET / 3

    def _aim(self) -> None:
        """Only the map's own spaces are watched: cards are toyed with in its gaps."""
        self._aimed: Calibration = self.tracker.calibration
        spaces = self.tracker.spaces
        self._stillness.region = self._aimed.region(spaces)
        self._stillness.outlines = self._aimed.to_pixels([_watched(s, spaces) for s in spaces]).tolist()


def _watched(space: Space, spaces: frozenset[Space]) -> list[tuple[float, float]]:
    col, row = space
    left, right, top, bottom = (
        INSET * ((col + x, row + y) not in spaces) for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1))
    )
    left, right, top, bottom = col + left, col + 1 - right, row + top, row + 1 - bottom
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
