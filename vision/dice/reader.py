"""A picture of the tray in, a reading out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import median

import numpy as np

from vision.dice.edges import cut_off, slivers
from vision.dice.finding import LIKELY, Pyramid, Sighting, find_dice, gap, look_again
from vision.dice.glare import dazzled, glare_patches
from vision.dice.networks import Floats, Spot
from vision.dice.overview import Overview
from vision.dice.palms import palms
from vision.dice.sets import SURE, DiceSet
from vision.dice.strays import Change
from vision.pictures import Picture
from vision.stillness import Region

HOLD = 0.3  # seconds of stillness before a throw is read
# Log-odds:
SURE_DIE, NO_DIE = 3.0, -2.0
ODD = 0.0
MORE_LOOKS = 2
SQUARE = 0.85
HAND = 2  # dice: a stray that is wider is no die


class Doubt(StrEnum):
    FACE = "face"  # it may be the runner-up
    UNKNOWN = "unknown"  # like no face of this set
    COCKED = "cocked"  # or stacked, moving or half hidden
    NOT_A_DIE = "not-a-die"  # it may be something else
    STRAY = "stray"  # something in the tray that was not read as a die
    GLARE = "glare"  # a reflection hides a face, or may hide a die
    EDGE = "edge"  # the picture's edge cuts a die off
    HAND = "hand"  # the dice lie on a hand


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

    @property
    def legible(self) -> bool:
        """Its crop shows the whole face, and so is fit to learn from."""
        return self.doubt in (None, Doubt.FACE, Doubt.UNKNOWN)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()  # from left to right
    strays: tuple[Spot, ...] = ()  # a hand, a figure, or a die that could not be made out
    why: tuple[Doubt, ...] = ()  # of each stray, where that is known

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        doubts = [die.doubt for die in self.dice if die.doubt]
        doubts += self.why or [Doubt.STRAY] * bool(self.strays)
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
    sightings = _without_sides(_of_a_size(sightings))
    judged = _judge(sightings, dice)
    for _ in range(MORE_LOOKS):
        if doubtful := [s for s, die in judged.items() if die.doubt and s.die > 2 * NO_DIE]:
            look_again(pyramid, doubtful, matt=dice.built_in == "pips")
            judged |= _judge(doubtful, dice)
    sightings = _without_scenery(sightings, dice)
    found = {s: judged[s] for s in sightings if s.die > 0}
    found |= {s: replace(die, doubt=Doubt.EDGE) for s, die in found.items() if cut_off(s.spot, pyramid)}
    faint = [s.spot for s in sightings if NO_DIE < s.die <= 0]
    strays = _strays(pyramid, change, [s.spot for s in found], faint)
    return Reading(
        tuple(replace(d, x=d.x + left, y=d.y + top) for d in sorted(found.values(), key=lambda d: d.x)),
        tuple(replace(stray, x=stray.x + left, y=stray.y + top) for stray in strays),
        tuple(strays.values()),
    )


def tray_of(picture: Picture, region: Region | None) -> tuple[int, int, Pyramid]:
    """The region's left and top, and its pixels."""
    high, wide = picture.shape[:2]
    left, top, across, down = region or (0, 0, wide, high)
    tray = picture[max(0, top) : max(0, top + down), max(0, left) : max(0, left + across)]
    if min(tray.shape[:2]) < 16:
        raise ValueError(f"the tray's region {region} leaves too little of the {wide}x{high} picture")
    return max(0, left), max(0, top), Pyramid(tray)


def _strays(
    pyramid: Pyramid, change: Change | None, dice: list[Spot], faint: list[Spot]
) -> dict[Spot, Doubt]:
    """Whatever is no clear die but may be or hide one, each thing once."""
    view = Overview(pyramid, dice)
    known = dict.fromkeys(slivers(view), Doubt.EDGE) | dict.fromkeys(glare_patches(view), Doubt.GLARE)
    if change:  # it tells a hand far better than `palms`, and knows what is part of the tray
        others = faint + change.strays(dice + faint)
        known = {spot: doubt for spot, doubt in known.items() if change.is_new(spot)}
    else:
        others, known = faint, known | dict.fromkeys(palms(view), Doubt.HAND)
    hands = [spot for spot in others if spot.size > HAND * view.side]
    known = {
        spot: doubt for spot, doubt in known.items() if all(gap(spot, hand) > hand.size for hand in hands)
    }
    return known | {
        spot: Doubt.STRAY
        for spot in others
        if spot in hands or all(gap(spot, old) > old.size for old in known)
    }


def _of_a_size(sightings: list[Sighting]) -> list[Sighting]:
    """Drops what is far smaller or larger than the clear dice."""
    sizes = [s.spot.size for s in sightings if s.die > 2 * SURE_DIE]
    return [
        s for s in sightings if not sizes or 0.55 < s.spot.size / median(sizes) < 1.8 or s.die > 2 * SURE_DIE
    ]


def _without_sides(sightings: list[Sighting]) -> list[Sighting]:
    """Drops a die's own side, which from a slant looks like a small cocked die against it."""
    tops = [s.spot for s in sightings if s.die > SURE_DIE and s.odd < ODD]
    return [
        s
        for s in sightings
        if s.odd < ODD
        or not any(s.spot.size < 0.55 * top.size and gap(s.spot, top) < 0.85 * top.size for top in tops)
    ]


def _without_scenery(sightings: list[Sighting], dice: DiceSet) -> list[Sighting]:
    """Drops what is hardly like a die, not even a cocked one, and is nothing like any face."""
    faint = [s for s in sightings if NO_DIE < s.die < SURE_DIE and s.spot.strength < LIKELY and s.odd < ODD]
    if not faint:
        return sightings
    scenery = [s for s, belief in zip(faint, dice.beliefs(faint), strict=True) if belief[-1] > 2 * SURE]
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
        Doubt.GLARE: dazzled(sighting.looks[-1]),
        Doubt.NOT_A_DIE: sighting.die < SURE_DIE,
        Doubt.COCKED: sighting.odd > ODD or (cornerless and faces[best].endswith("crit")),
        Doubt.UNKNOWN: beliefs[-1] > -SURE,
        Doubt.FACE: others and beliefs[others[0]] > -SURE,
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
