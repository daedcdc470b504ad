"""The throws in a video: one reading each, however often the view comes to rest."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from vision.dice.reader import HOLD, Die, Reading, read_dice
from vision.dice.sets import DiceSet
from vision.pictures import Picture
from vision.stillness import Region, Stillness


@dataclass(frozen=True, eq=False)
class Throw:
    seconds: float
    picture: Picture
    reading: Reading


def settled_throws(
    frames: Iterable[tuple[float, Picture]],
    dice: DiceSet,
    region: Region | None = None,
    empty: Picture | None = None,
) -> Iterator[Throw]:
    """Of several rests that show the same dice, or some of them, the clearest counts."""
    stillness = Stillness(HOLD, region)
    best: Throw | None = None
    for seconds, frame in frames:
        picture = stillness.see(frame, seconds)
        if picture is None:
            continue
        throw = Throw(seconds, picture, read_dice(picture, dice, region, empty))
        now = throw.reading
        if best and _among(now, best.reading) and (now.dice or now.strays):
            if now.sure and not best.reading.sure and len(now.dice) >= sum(d.sure for d in best.reading.dice):
                best = throw
            continue
        if best and (best.reading.sure or not (now.dice and _among(best.reading, now))):
            yield best
        best = throw if now.dice else None
    if best:
        yield best


def _among(these: Reading, those: Reading) -> bool:
    return all(any(_same(die, other) for other in those.dice) for die in these.dice)


def _same(die: Die, other: Die) -> bool:
    in_place = math.hypot(die.x - other.x, die.y - other.y) < 0.4 * die.size
    return in_place and (die.face == other.face or not (die.sure and other.sure))
