"""A picture of the tray in, a reading out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import median

import numpy as np

from vision.dice.finding import LIKELY, Pyramid, Sighting, find_dice, look_again
from vision.dice.networks import Floats, Spot
from vision.dice.sets import DiceSet
from vision.dice.strays import Change
from vision.pictures import Picture
from vision.stillness import Region

HOLD = 0.3  # seconds of stillness before a throw is read
# Log-odds:
SURE_FACE = 3.5  # by which a face must beat the next
SURE_DIE, NO_DIE = 3.0, -2.0
ODD = 0.0
MORE_LOOKS = 2
SQUARE = 0.85


class Doubt(StrEnum):
    FACE = "face"  # it may be the runner-up
    UNKNOWN = "unknown"  # like no face of this set
    COCKED = "cocked"  # or stacked, moving or half hidden
    NOT_A_DIE = "not-a-die"  # it may be something else
    STRAY = "stray"  # something in the tray that was not read as a die


@dataclass(frozen=True)
class Die:
    face: str
    x: float  # the top face's centre, in the whole picture's pixels
    y: float
    size: float  # the top face's side
    angle: float  # degrees clockwise, from 0 to 90
    runner_up: str | None = None
    doubt: Doubt | None = None
    crop: Picture = field(default_factory=lambda: np.zeros((96, 96, 3), np.uint8), repr=False, compare=False)

    @property
    def sure(self) -> bool:
        return self.doubt is None


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()  # from left to right
    strays: tuple[Spot, ...] = ()  # a hand, a figure, or a die that could not be made out

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        doubts = [die.doubt for die in self.dice if die.doubt] + [Doubt.STRAY] * bool(self.strays)
        return tuple(dict.fromkeys(doubts))

    @property
    def sure(self) -> bool:
        return not self.doubts


def read_dice(
    picture: Picture, dice: DiceSet, region: Region | None = None, empty: Picture | None = None
) -> Reading:
    """`region` is the tray's part of the picture; `empty` is the same camera's picture without dice."""
    left, top, pyramid = tray_of(picture, region)
    sightings = find_dice(pyramid)
    change = None
    if empty is not None:
        if empty.shape != picture.shape:
            sizes = [f"{each.shape[1]}x{each.shape[0]}" for each in (empty, picture)]
            raise ValueError(f"the empty tray's picture is {sizes[0]} pixels, but this one is {sizes[1]}")
        change = Change(pyramid, tray_of(empty, region)[2])
        sightings = [s for s in sightings if change.is_new(s.spot)]
    sightings = _of_a_size(sightings)
    judged = _judge(sightings, dice)
    for _ in range(MORE_LOOKS):
        if doubtful := [s for s, die in judged.items() if die.doubt and s.die > 2 * NO_DIE]:
            look_again(pyramid, doubtful)
            judged |= _judge(doubtful, dice)
    sightings = _without_scenery(sightings, dice)
    found = {s: judged[s] for s in sightings if s.die > 0}
    strays = [s.spot for s in sightings if NO_DIE < s.die <= 0]
    if change:
        strays += change.strays([s.spot for s in found] + strays)
    return Reading(
        tuple(replace(d, x=d.x + left, y=d.y + top) for d in sorted(found.values(), key=lambda d: d.x)),
        tuple(replace(stray, x=stray.x + left, y=stray.y + top) for stray in strays),
    )


def tray_of(picture: Picture, region: Region | None) -> tuple[int, int, Pyramid]:
    """The region's left and top, and its pixels."""
    high, wide = picture.shape[:2]
    left, top, across, down = region or (0, 0, wide, high)
    tray = picture[max(0, top) : max(0, top + down), max(0, left) : max(0, left + across)]
    if min(tray.shape[:2]) < 16:
        raise ValueError(f"the tray's region {region} leaves too little of the {wide}x{high} picture")
    return max(0, left), max(0, top), Pyramid(tray)


def _of_a_size(sightings: list[Sighting]) -> list[Sighting]:
    """Drops what is far smaller or larger than the clear dice."""
    sizes = [s.spot.size for s in sightings if s.die > 2 * SURE_DIE]
    return [
        s for s in sightings if not sizes or 0.55 < s.spot.size / median(sizes) < 1.8 or s.die > 2 * SURE_DIE
    ]


def _without_scenery(sightings: list[Sighting], dice: DiceSet) -> list[Sighting]:
    """Drops what is hardly like a die, not even a cocked one, and is nothing like any face."""
    faint = [s for s in sightings if NO_DIE < s.die < SURE_DIE and s.spot.strength < LIKELY and s.odd < ODD]
    if not faint:
        return sightings
    scenery = [s for s, belief in zip(faint, dice.beliefs(faint), strict=True) if belief[-1] > 2 * SURE_FACE]
    return [s for s in sightings if s not in scenery]


def _judge(sightings: Sequence[Sighting], dice: DiceSet) -> dict[Sighting, Die]:
    if not sightings:
        return {}
    return {
        s: _die(s, beliefs, dice.faces) for s, beliefs in zip(sightings, dice.beliefs(sightings), strict=True)
    }


def _die(sighting: Sighting, beliefs: Floats, faces: Sequence[str]) -> Die:
    best, *others = np.argsort(-beliefs[:-1]).tolist()
    # A crit looks the same as it spins, so only the die's corners tell that it is at rest.
    cornerless = median(look.square for look in sighting.centred) < SQUARE
    reasons = {
        Doubt.NOT_A_DIE: sighting.die < SURE_DIE,
        Doubt.COCKED: sighting.odd > ODD or (cornerless and faces[best].endswith("crit")),
        Doubt.UNKNOWN: beliefs[-1] > -SURE_FACE,
        Doubt.FACE: others and beliefs[others[0]] > -SURE_FACE,
    }
    spot = sighting.spot
    return Die(
        faces[best],
        spot.x,
        spot.y,
        spot.size,
        math.degrees(spot.angle) % 90,
        faces[others[0]] if others else None,
        next((doubt for doubt, holds in reasons.items() if holds), None),
        sighting.looks[-1].crop,
    )
