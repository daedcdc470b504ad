"""What the camera made of the board, in sentences."""

from table.content.drawing import space_at
from ui.i18n import N_, _
from vision.locate import Fault, Layout, Location

DOUBTS = {
    None: N_("The board is found."),
    "not-found": N_("This map is not in view."),
    "cut-off": N_("Part of the board is out of view. Slide it toward the middle."),
    "unclear": N_("The board is unclear. Check the map, push the tiles together and add light."),
    "way-round": N_("The board is found, but not which way round it lies."),
    "tiles": N_("Check tile {tiles}: it is not as on the map."),
    "mirrored": N_("The camera shows the board as in a mirror. The grid allows for that."),
}
FAULTS: dict[Fault, str] = {
    "mirrored": N_("The grid is mirrored: the camera flips the picture, or the corners are swapped."),
    "turned": N_("The grid is turned: the board lies another way round."),
    "shifted": N_("The grid is off the tiles."),
    "unconfirmed": N_("The camera cannot confirm this grid. Compare the tile numbers."),
}


def location(found: Location, layout: Layout) -> str:
    tiles = ", ".join(layout.tiles.get(tile) or space_at(*tile) for tile in found.odd_tiles)
    return _(DOUBTS[found.doubt]).format(tiles=tiles)


def fault(name: Fault) -> str:
    return _(FAULTS[name])
