"""Whether a calibration, kept from another day or made by hand, fits the board in a picture."""

from typing import Literal, NamedTuple

import numpy as np

from vision.board.calibration import Calibration, corners_of, size_of
from vision.locate.finding import Location, locate
from vision.locate.layout import Layout
from vision.pictures import Picture

SLIDE = 0.35  # spaces. Tiles are never laid more exactly than this twice

Fault = Literal["mirrored", "turned", "shifted", "unconfirmed"]


class Verdict(NamedTuple):
    """`found` is where the map really lies, and may have a doubt of its own. `fault` is one of:

    None         the calibration fits. Use the one found, which is the same slid exactly onto the tiles
    mirrored     its grid is the board's mirror image
    turned       by an eighth of a turn or more
    shifted      part of it is over a third of a space off
    unconfirmed  the picture cannot tell, and `found.doubt` says why
    """

    fault: Fault | None
    found: Location


def check(calibration: Calibration, picture: Picture, layout: Layout) -> Verdict:
    calibration = calibration.resized(size_of(picture))
    found = locate(picture, layout, calibration)
    if found.calibration is None or found.doubt == "unclear":
        return Verdict("unconfirmed", found)
    faults = [_fault(calibration, way, layout) for way in found.ways or [found.calibration]]
    return Verdict("unconfirmed" if found.ways and None in faults else faults[0], found)


def _fault(calibration: Calibration, true: Calibration, layout: Layout) -> Fault | None:
    if calibration.mirrored != true.mirrored:
        return "mirrored"
    points = np.array(corners_of(layout.spaces))
    ours, theirs = (each @ (1, 1j) for each in (points, true.to_grid(calibration.to_pixels(points))))
    if abs(np.angle(np.vdot(ours - ours.mean(), theirs))) > np.pi / 4:
        return "turned"
    return "shifted" if np.abs(theirs - ours).max() > SLIDE else None
