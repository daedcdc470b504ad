"""A lamp's reflection: it can make any face look blank, or hide a whole die."""

import cmath
from dataclasses import replace

import cv2
import numpy as np

from vision.dice.finding import LIKELY, Sighting, look_again
from vision.dice.networks import CROP, KINDS, Look, Spot, halved
from vision.dice.overview import RAYS, SIDE, Overview, sample
from vision.pictures import Picture

BLOWN = 246  # in every colour: nothing can be seen there
PALE = 105  # a weaker sheen hides no die
SOFT = 0.42  # light fades, where a thing ends: the most of its fall that comes in a fifth of a die
FALL = 45  # levels by which a pool is whiter than what is round it
MOST_PATCHES = 40
# In face widths, four times round a face: its middle, a corner, an edge, just over it, and further out.
_PROBES = np.array([[0.08], [0.34 + 0.34j], [0.38], [0.6], [0.82]]) * 1j ** np.arange(4)


def _white(picture: Picture) -> Picture:
    blue, green, red = cv2.split(picture)
    return np.asarray(cv2.min(cv2.min(blue, green), red), np.uint8)


def glare_patches(view: Overview) -> list[Spot]:
    """Pools of white light, of about a die's size, in which no die was found."""
    white = cv2.morphologyEx(_white(view.picture), cv2.MORPH_OPEN, np.ones((3, 3)))  # without light symbols
    near = cv2.blur(white, (SIDE // 2,) * 2).astype(np.float32)
    rise = cv2.blur(near, (SIDE // 2,) * 2) - cv2.blur(near, (3 * SIDE + 1,) * 2)
    rise[view.covered(0.7)] = 0
    peaks = np.argwhere((rise > 20) & (near > PALE) & (rise >= cv2.dilate(rise, np.ones((SIDE + 1,) * 2))))
    if not len(peaks):
        return []
    peaks = peaks[np.argsort(-rise[tuple(peaks.T)])[:MOST_PATCHES]]
    points = np.array([complex(x, y) for y, x in peaks])[:, None, None] + RAYS * np.arange(2 * SIDE + 1)
    # Outwards from each peak. A ray that soon meets a die tells nothing, unless it has darkened by then.
    clear = np.where(view.covered(0.75), np.float32("nan"), white)
    rays = sample(clear, points.reshape(len(peaks), -1)).reshape(points.shape)
    falling = np.fmin.accumulate(rays, axis=2)
    middles = near[tuple(peaks.T)]
    falls = middles[:, None] - falling[..., -1]
    steepest = (falling[..., :-2] - falling[..., 2:]).max(2) / np.maximum(falls, 1)
    usable = (falls > FALL) | ~np.isnan(rays[..., :SIDE]).any(2)
    count = usable.sum(1)
    pools = (count >= 6) & ((usable & (falls > FALL)).sum(1) >= 0.8 * count)
    pools &= (middles > BLOWN) | ((usable & (steepest < SOFT)).sum(1) >= 0.5 * count)
    bright = middles > max(190, 0.9 * near.max())
    patches, veiled = ([view.spot(x, y) for y, x in peaks[pools & which]] for which in (bright, ~bright))
    # A sheen fools the finder more easily than the close look.
    sightings = [Sighting(replace(spot, strength=LIKELY)) for spot in veiled]
    look_again(view.pyramid, sightings)
    return patches + [spot for spot, s in zip(veiled, sightings, strict=True) if s.die > 1]


def dazzled(look: Look) -> bool:
    """Whether a reflection may hide marks on this face.

    A white die that is merely overexposed keeps its marks. It is evenly white, and stops at its edges.
    """
    blank = look.kinds.argmax() == KINDS.index("blank")
    if not blank and np.count_nonzero(look.crop[..., 0] > BLOWN) < 100:
        return False
    crop, side = halved(look.crop), look.spot.size
    white, grey = _white(crop), cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    centre = complex(look.spot.x, look.spot.y) + (CROP - 1) / 2 * (1 + 1j)
    points = _PROBES * cmath.rect(side, look.spot.angle)
    points = centre + points + look.stretch * points.conj()
    middles, corners, edges, outside, beyond = sample(grey, points)
    body = np.sort(corners)[1:3].mean() if blank else max(*corners, *edges)  # some may be on marks
    if blank and middles.min() - body > 25:
        return True
    if white.max() <= BLOWN:
        return False
    face = cv2.circle(
        np.zeros_like(white), (round(centre.real), round(centre.imag)), round(0.35 * side), (1,), -1
    )
    room = cv2.distanceTransform((white > BLOWN).astype(np.uint8), cv2.DIST_L2, 3)
    _, radius, _, (x, y) = cv2.minMaxLoc(room, face)
    spills = np.sort(outside - beyond)[1] > 40
    uneven = body < int(grey[y, x]) - (2 if blank else 8)  # a blank has no mark to vouch for it
    return bool(radius > side * (0.27 if look.ink[y, x] > 0.5 else 0.16) and (uneven or spills))
