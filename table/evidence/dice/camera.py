"""From a camera's frames to looks at the tray, one each time that it comes to rest."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from vision.dice import HOLD, DiceSet, Die, Reading, read_dice
from vision.dice.throws import Glimpses
from vision.pictures import Picture, PictureError, decode
from vision.stillness import Region, Stillness

LOOK_AGAIN = 2.0  # seconds: a hand or a spinning die can be as still as a die at rest
TIMES_AGAIN = 3
FRAMES_KEPT = 12  # the hold, and the second before it in which the dice fell
FRAMES_READ = 4
HAND = 2.0  # in dice: anything larger is none
DICE_ACROSS = 12  # fit in a usual tray


@dataclass(frozen=True, eq=False)
class Look:
    reading: Reading
    picture: Picture
    at: float
    # Whether dice were seen moving with no hand on them. It reads more frames, so it is asked only at need.
    tumbled: Callable[[], bool] = lambda: False
    first: bool = False  # what happened before it is unknown


class TrayCamera:
    def __init__(self, dice: DiceSet, region: Region | None = None) -> None:
        self.dice, self._region = dice, region
        self._stillness = Stillness(HOLD, region)
        self._glimpses = Glimpses(self._stillness)
        self._frames: deque[tuple[float, Picture | bytes]] = deque(maxlen=FRAMES_KEPT)
        self._empty: Picture | None = None
        self._last: Look | None = None
        self._again = 0  # looks in a row with no motion before them

    @property
    def moving(self) -> bool:
        return self._stillness.moving

    @property
    def has_looked(self) -> bool:
        return self._last is not None

    @property
    def restless(self) -> bool:
        return self._stillness.unrest is not None

    def see(self, frame: Picture | bytes, now: float) -> Look | None:
        """Takes every frame. A damaged one raises PictureError, and changes nothing."""
        last, resting = self._last, not self._stillness.moving
        due = resting and last and not last.reading.sure and now - last.at >= LOOK_AGAIN
        again = bool(due) and self._again < TIMES_AGAIN
        if again:
            self._stillness.look_again()
        picture = self._stillness.see(frame, now)
        glimpse = self._glimpses.see(frame, now, self._read)
        if picture is None:
            if self._stillness.moving:
                self._frames.append((now, frame))
            if last and glimpse and glimpse.reading.sure and self._empty is not None:
                self._last = Look(glimpse.reading, glimpse.picture, now)
                return self._last
            return None
        self._again = self._again + 1 if again else 0
        if last and last.picture.shape != picture.shape:
            last = None
        reading = self._read(picture)
        if not reading.dice and (reading.sure or self._again == TIMES_AGAIN):
            self._empty = picture  # what has lain there so long is part of the tray
        between = [each for at, each in self._frames if at < now - HOLD - 1e-6]
        self._frames.clear()
        tumbled = self._witness(between, last.reading if last else reading, reading)
        self._last = Look(reading, picture, now, tumbled, first=last is None)
        return self._last

    def _read(self, picture: Picture) -> Reading:
        if self._empty is not None and self._empty.shape != picture.shape:
            self._empty = None
        return read_dice(picture, self.dice, self._region, self._empty)

    def _witness(
        self, frames: Sequence[Picture | bytes], before: Reading, after: Reading
    ) -> Callable[[], bool]:
        dice, region, empty = self.dice, self._region, self._empty

        @cache
        def tumbled() -> bool:
            if empty is None:  # a hand could not be told from the tray
                return False
            for frame in frames[::-1][:FRAMES_READ]:
                try:
                    picture = decode(frame) if isinstance(frame, bytes) else frame
                except PictureError:
                    continue
                if picture.shape == empty.shape:
                    glimpse = read_dice(picture, dice, region, empty)
                    if _in_flight(glimpse, before, after):
                        return True
            return False

        return tumbled


def is_hand(size: float, dice: Sequence[Die], picture: Picture) -> bool:
    return size > HAND * (dice[0].size if dice else min(picture.shape[:2]) / DICE_ACROSS)


def _in_flight(glimpse: Reading, before: Reading, after: Reading) -> bool:
    """No hand, and some die that is neither where it was nor where it will be."""
    if not after.dice or any(stray.size > HAND * after.dice[0].size for stray in glimpse.strays):
        return False
    settled = sum(
        any(
            math.dist((die.x, die.y), (other.x, other.y)) < die.size / 3 for other in before.dice + after.dice
        )
        for die in glimpse.dice
    )
    return settled < min(len(before.dice), len(after.dice))
