"""The throws in a video: one reading each, however often the view comes to rest."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from vision.dice.reader import HOLD, Die, Reading, read_dice
from vision.dice.sets import DiceSet
from vision.pictures import Picture, decode
from vision.stillness import Region, Stillness

BRIEF = 0.15  # seconds: the shortest rest of the dice themselves that makes a throw


@dataclass(frozen=True, eq=False)
class Throw:
    seconds: float
    picture: Picture
    reading: Reading


class Glimpses:
    """Catches a throw that is picked up again before the whole view has come to rest.

    Give it each frame after `Stillness` has seen it. It reads nothing unless a calm spell ends that way.
    """

    def __init__(self, stillness: Stillness) -> None:
        self._stillness = stillness
        self._spell: deque[tuple[float, Picture | bytes]] = deque(maxlen=8)
        self._rested = False

    def see(self, frame: Picture | bytes, now: float, read: Callable[[Picture], Reading]) -> Throw | None:
        self._rested |= not self._stillness.moving
        if self._stillness.calm:
            if not self._rested and (not self._spell or now - self._spell[-1][0] >= BRIEF / 3):
                self._spell.append((now, frame))
            return None
        spell, rested, self._rested = list(self._spell), self._rested, False
        self._spell.clear()
        if rested or not spell or spell[-1][0] - spell[0][0] < BRIEF:
            return None
        pictures = ((at, decode(each) if isinstance(each, bytes) else each) for at, each in spell)
        seen = [Throw(at, picture, read(picture)) for at, picture in pictures]
        steady = [
            throw
            for earlier, later in combinations(seen, 2)
            if later.seconds - earlier.seconds >= BRIEF and _alike(earlier.reading, later.reading)
            for throw in (earlier, later)
        ]
        return max(steady, key=lambda throw: (len(throw.reading.dice), throw.reading.sure), default=None)


def settled_throws(
    frames: Iterable[tuple[float, Picture]],
    dice: DiceSet,
    region: Region | None = None,
    empty: Picture | None = None,
) -> Iterator[Throw]:
    """Of several rests that show the same dice, or some of them, the clearest counts."""
    stillness, read = Stillness(HOLD, region), partial(read_dice, dice=dice, region=region, empty=empty)
    glimpses = Glimpses(stillness)
    best: Throw | None = None
    for seconds, frame in frames:
        picture = stillness.see(frame, seconds)
        glimpse = glimpses.see(frame, seconds, read)
        throw = glimpse if picture is None else Throw(seconds, picture, read(picture))
        if throw is None:
            continue
        now = throw.reading
        if empty is None and now.sure and not now.dice:  # from here on, a hand can be told from the tray
            read = partial(read, empty=throw.picture)
        if best and _among(now, best.reading) and (now.dice or now.strays):
            if now.sure and not best.reading.sure and len(now.dice) >= sum(d.sure for d in best.reading.dice):
                best = throw
            continue
        if best and (best.reading.sure or not (now.dice and _among(best.reading, now))):
            yield best
        best = throw if now.dice else None
    if best:
        yield best


def _alike(these: Reading, those: Reading) -> bool:
    return 0 < len(these.dice) == len(those.dice) and _among(these, those)


def _among(these: Reading, those: Reading) -> bool:
    return all(any(_same(die, other) for other in those.dice) for die in these.dice)


def _same(die: Die, other: Die) -> bool:
    in_place = math.hypot(die.x - other.x, die.y - other.y) < 0.4 * die.size
    return in_place and (die.face == other.face or not (die.sure and other.sure))
