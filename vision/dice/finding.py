"""Finds the dice in a picture by their bodies, whatever their faces show."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, median

import cv2
import numpy as np

from vision.dice.networks import CROP, FACE, Floats, Look, Spot, find_spots, halved, look_at
from vision.pictures import Picture

FIRST_PIXELS = 170_000  # the finder's picture when the size of the dice is not known yet
MOST_PIXELS = 1_200_000
BEST_SIZE, SMALLEST, LARGEST = 19, 12, 52  # of a face in the finder's picture
MOST_SPOTS = 60
LIKELY = 0.5


class Pyramid:
    """A picture and its halves, so that it can be sampled at any scale, quickly and without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self.high, self.wide = picture.shape[:2]
        self._levels = [picture]

    def _level(self, scale: float) -> tuple[Picture, int]:
        """The smallest half that is not smaller than `scale`, and what it was divided by."""
        steps = max(0, min(int(-math.log2(scale)), int(math.log2(min(self.high, self.wide)))))
        while len(self._levels) <= steps:
            self._levels.append(halved(self._levels[-1]))
        return self._levels[steps], 2**steps

    def scaled(self, scale: float) -> Picture:
        level, divisor = self._level(scale)
        zoom = scale * divisor
        size = max(1, round(self.wide * scale)), max(1, round(self.high * scale))
        place = np.array([[zoom, 0, (zoom - 1) / 2], [0, zoom, (zoom - 1) / 2]])
        return np.asarray(cv2.warpAffine(level, place, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)

    def crop(self, spot: Spot) -> Picture:
        level, divisor = self._level(min(1, 1.5 * FACE / spot.size))
        step = cmath.rect(spot.size / (2 * FACE) / divisor, spot.angle)
        middle = (complex(spot.x, spot.y) + 0.5 + 0.5j) / divisor - 0.5 - 0.5j
        corner = middle - step * (CROP - 0.5) * (1 + 1j)
        place = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(
            level, place, (2 * CROP, 2 * CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        return np.asarray(crop, np.uint8)


@dataclass(eq=False)
class Sighting:
    """Something that may be a die, and the close looks taken at it."""

    spot: Spot
    looks: list[Look] = field(default_factory=list)
    lean: complex = 0  # as Look.lean, in the whole picture

    @property
    def centred(self) -> list[Look]:
        """The first look mostly serves to aim the others."""
        return self.looks[1:] or self.looks

    @property
    def die(self) -> float:
        """Log-odds that it is a die, by both networks."""
        return fmean(look.die for look in self.centred) + 8 * (self.spot.strength - LIKELY)

    @property
    def odd(self) -> float:
        return fmean(look.odd for look in self.centred)

    @property
    def kinds(self) -> Floats:
        return np.asarray(np.mean([look.kinds for look in self.looks], axis=0), np.float32)


def gap(one: Spot, other: Spot) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def look_again(pyramid: Pyramid, sightings: Sequence[Sighting], matt: bool = False) -> None:
    """Takes one more look at each, turned a quarter from the last, and corrects its place.

    `matt` wipes off the bright hairlines of glossy dice first. It would harm a drawing, but not a pip.
    """
    aims = [replace(s.spot, angle=s.spot.angle + math.pi / 2 * bool(s.looks)) for s in sightings]
    crops = [pyramid.crop(aim) for aim in aims]
    looks = look_at([_matt(crop) for crop in crops] if matt else crops)
    for sighting, aim, crop, look in zip(sightings, aims, crops, looks, strict=True):
        zoom, turn = aim.size / FACE, cmath.rect(1, aim.angle)
        shift = complex(look.spot.x, look.spot.y) * zoom * turn
        x, y, angle = aim.x + shift.real, aim.y + shift.imag, aim.angle + look.spot.angle
        sighting.spot = Spot(x, y, look.spot.size * zoom, angle, aim.strength)
        sighting.lean = look.lean * turn
        sighting.looks.append(replace(look, crop=crop))


def _matt(crop: Picture) -> Picture:
    return np.asarray(cv2.morphologyEx(crop, cv2.MORPH_OPEN, np.ones((5, 5))), np.uint8)


def find_dice(pyramid: Pyramid) -> list[Sighting]:
    """Everything that may be a die, the likeliest first."""
    sightings = [Sighting(spot) for spot in _search(pyramid)]
    look_again(pyramid, sightings)
    sightings = [s for s in sightings if s.die > -6]
    look_again(pyramid, sightings)
    # A large emblem can pass for a small die, so what only the finder believes in is tried larger too.
    doubted = [s.spot for s in sightings if s.spot.strength > LIKELY and s.looks[-1].die < 3]
    larger = [Sighting(replace(spot, size=1.7 * spot.size)) for spot in doubted]
    for _ in range(2):
        look_again(pyramid, larger)
    for spot, s in zip(doubted, larger, strict=True):
        if s.spot.size > 1.45 * spot.size and s.looks[-1].die > 3 and s.odd < 0:
            sightings.append(s)
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda s: -s.die):
        inside = 0 <= sighting.spot.x < pyramid.wide and 0 <= sighting.spot.y < pyramid.high
        if inside and _apart(sighting.spot, [other.spot for other in kept], 0.7):
            kept.append(sighting)
    return kept


def _apart(spot: Spot, others: Sequence[Spot], sides: float) -> bool:
    return all(gap(spot, other) > sides * (spot.size + other.size) / 2 for other in others)


def _search(pyramid: Pyramid) -> list[Spot]:
    """Tries the scale that suits most pictures, then the one that the dice found there call for."""
    pixels = pyramid.high * pyramid.wide
    first = min(1.0, math.sqrt(FIRST_PIXELS / pixels))
    finest = min(1.0, math.sqrt(MOST_PIXELS / pixels))
    for scale in (first, first / 3, min(finest, first * 2.2)):
        spots = _spots_at(pyramid, scale)
        if sizes := [spot.size for spot in spots if spot.strength > LIKELY]:
            usual = median(sizes)
            better = min(finest, BEST_SIZE / usual)
            if usual * scale > LARGEST or (usual * scale < SMALLEST and better > 1.15 * scale):
                spots += _spots_at(pyramid, better)
            break
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.strength):
        if len(kept) < MOST_SPOTS and _apart(spot, kept, 0.5):
            kept.append(spot)
    return kept


def _spots_at(pyramid: Pyramid, scale: float) -> list[Spot]:
    return [
        replace(spot, x=(spot.x + 0.5) / scale - 0.5, y=(spot.y + 0.5) / scale - 0.5, size=spot.size / scale)
        for spot in find_spots(pyramid.scaled(scale))
    ]
