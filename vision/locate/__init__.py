"""Finding a scenario's map in a picture, with no help from the players and none of the publisher's art.

    found = locate(picture, layout, near=last)        # `table.layout.layout_of` makes the layout
    if found.doubt == "way-round":
        space = telling_space(found.ways, layout)     # ask the players to touch it, or point at it
        calibration = way_shown(found.ways, space, pixel)
    fault, found = check(calibration, picture, layout)

`segments` finds straight edges and `lattice` the grids that they suggest. `survey` says what each square and
edge of a grid looks like, `placing` where the map lies on it, and `fitting` makes that exact. `walls` weighs
the ways round, and `finding` decides.
"""

from vision.locate.checking import Fault, Verdict, check
from vision.locate.finding import Doubt, Location, locate
from vision.locate.layout import Layout
from vision.locate.overlay import overlay
from vision.locate.ways import telling_space, way_shown

__all__ = [
    "Doubt",
    "Fault",
    "Layout",
    "Location",
    "Verdict",
    "check",
    "locate",
    "overlay",
    "telling_space",
    "way_shown",
]
