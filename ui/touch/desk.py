"""The play screen's parts, laid out for a player at the bottom or the top, or for one at a side."""

from collections.abc import Iterator

from msgspec.structs import replace

from ui.pages.build import Column, Grid, Row
from ui.pages.parts import GAP, TOUCH, Group, Map, Part, Space, Tile
from ui.touch import sizes
from ui.touch.board import Chart
from ui.touch.units import Box, centre, inset, px

MAP = 480
EDGE = 5
NARROW = 3 * TOUCH + 2 * 4  # the column of guilds and tools, under the map
ON_MAP = ("map", "sheet", "banner")


def arranged(desk: Group, box: Box) -> Group:
    over = tuple([part for part in desk.parts if part.role in ON_MAP])
    rest = [part for part in desk.parts if part.role not in ON_MAP]
    if box[2] >= box[3]:
        return Row(Group("stack", over, width=MAP, role="map"), Column(*rest, pad=EDGE, gap=EDGE), gap=0)
    aside = [
        part
        for part in rest
        if part.role in ("guilds", "toolbar") or (part.role == "news" and not part.height)
    ]
    main = [part for part in rest if part not in aside]
    filler = Space() if all(part.height is not None for part in main) else None
    gap_above_tools = Space() if len(aside) < 3 else None
    below = Row(
        Column(*map(_folded, aside[:-1]), gap_above_tools, _folded(aside[-1]), width=NARROW, gap=EDGE),
        Column(*main[:-1], filler, *main[-1:], gap=EDGE),
        pad=EDGE,
        gap=EDGE,
    )
    return Column(Group("stack", over, height=MAP, role="map"), below, gap=0)


def _folded(strip: Part) -> Part:
    """A row of buttons, in as many lines as it takes."""
    if not isinstance(strip, Group) or strip.way != "row":
        return strip
    tiles = [replace(part, width=None) for part in strip.parts if isinstance(part, Tile)]
    columns = 2 if len(tiles) > 2 else 1
    return Grid(*tiles, columns=columns, gap=4, height=-(-len(tiles) // columns) * (TOUCH + 4) - 4)


def boxes(stack: Group, box: Box, quarters: int) -> Iterator[Box]:
    """The map; a sheet over the half of it that matters less; and a banner in the room that is left."""
    under, *over = stack.parts
    yield sizes.centred(under, box)
    watched = (
        isinstance(under, Map)
        and under.in_sight
        and Chart(under.drawing, box, quarters).centre(under.in_sight)
    )
    on_top = bool(watched and watched[1] < centre(box)[1])
    x, y, width, room = inset(box, px(EDGE))
    for part in over:
        height = min(sizes.length(part, 1, width) or room, room)
        yield x, y + (room - height) * on_top, width, height
        on_top = not on_top


def crowded(stack: Group, box: Box) -> bool:
    """Whether the banner would cover the sheet."""
    width, room = inset(box, px(EDGE))[2:]
    return sum(sizes.length(part, 1, width) or room for part in stack.parts[1:]) > room + px(GAP)
