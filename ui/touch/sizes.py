"""How much room parts take, and how rows, columns and grids share theirs out. Axis 0 is the width."""

from collections.abc import Iterator
from math import ceil

from ui.art import theme
from ui.pages.parts import FIT, TOUCH, Die, Emblem, Group, Icon, Part, Stat, Text, Tile
from ui.touch import text
from ui.touch.units import Box, inset, kept, px

AXES = {"row": 0, "column": 1, "feed": 1}
MARGINS = 24  # beside the words of a button that is no wider than they are


def stat_row(stat: Stat) -> Group:
    icon = Icon(stat.icon, theme.STYLES[stat.style][1] + 1, stat.colour)
    return Group("row", (icon, Text(str(stat.value), stat.style, width=FIT)), gap=2)


def length(part: Part, axis: int, across: float) -> float | None:
    """None if it takes what is left over."""
    wanted = part.height if axis else part.width
    if wanted is None:
        if isinstance(part, (Icon, Emblem, Die)):
            return part.side and px(part.side)
        return needs(part, 0, 0) if axis == 0 and isinstance(part, Stat) else None
    return needs(part, axis, across) if wanted == FIT else px(wanted)


def natural(part: Part, axis: int, across: float) -> float:
    found = length(part, axis, across)
    return needs(part, axis, across) if found is None else found


@kept(256)
def needs(part: Part, axis: int, across: float) -> float:
    """Pixels that the content needs along an axis, given those across it."""
    if isinstance(part, Text):
        return text.needs(part, axis, across)
    if isinstance(part, Stat):
        return needs(stat_row(part), axis, across)
    if not isinstance(part, Group):
        return 0
    pads = 2 * px(part.pad)
    found = pads + _content(part, axis, across - pads)
    if isinstance(part, Tile):
        found = max(px(TOUCH), found) + (0 if axis else px(MARGINS))
    return min(max(found, px(part.limits[0])), px(part.limits[1])) if axis and part.limits else found


def _content(group: Group, axis: int, across: float) -> float:
    parts, gap = group.parts, px(group.gap)
    if group.way == "grid":
        counts = group.columns, _rows(group)
        cell = (across + gap) / counts[1 - axis] - gap
        return (max((natural(part, axis, cell) for part in parts), default=0) + gap) * counts[axis] - gap
    if group.way == "stack":
        return max((natural(part, axis, across) for part in parts), default=0)
    if axis == AXES[group.way]:
        return gap * max(0, len(parts) - 1) + sum(natural(part, axis, across) for part in parts)
    shares = zip(parts, _shares(group, across, px(TOUCH)), strict=True)
    return max((natural(part, axis, share) for part, share in shares), default=0)


def _rows(grid: Group) -> int:
    return max(1, grid.rows, ceil(len(grid.parts) / grid.columns))


def _shares(group: Group, along: float, across: float) -> list[float]:
    axis, spare, weights = AXES[group.way], along - px(group.gap) * (len(group.parts) - 1), 0.0
    lengths = [length(part, axis, across) for part in group.parts]
    for part, own in zip(group.parts, lengths, strict=True):
        if own is None:
            weights += part.weight
        else:
            spare -= own
    unit = max(0, spare) / (weights or 1)
    return [
        unit * part.weight if own is None else own for part, own in zip(group.parts, lengths, strict=True)
    ]


def centred(part: Part, box: Box) -> Box:
    x, y, room_across, room_up = box
    width = min(length(part, 0, room_up) or room_across, room_across)
    height = min(length(part, 1, width) or room_up, room_up)
    return x + (room_across - width) / 2, y + (room_up - height) / 2, width, height


def boxes(group: Group, box: Box) -> Iterator[Box]:
    """One for each of its parts."""
    x, y, width, height = inside = inset(box, px(group.pad)) if group.pad else box
    gap = px(group.gap)
    if group.way == "row":
        for part, share in zip(group.parts, _shares(group, width, height), strict=True):
            tall = min(length(part, 1, share) or height, height)
            yield x, y + (height - tall) / 2, share, tall
            x += share + gap
    elif group.way == "grid":
        across, down = (width + gap) / group.columns, (height + gap) / _rows(group)
        for number, part in enumerate(group.parts):
            row, column = divmod(number, group.columns)
            yield centred(
                part, (x + column * across, y + height + gap - (row + 1) * down, across - gap, down - gap)
            )
    elif group.way == "stack":
        yield from (centred(part, inside) for part in group.parts)
    else:
        shares, top = _shares(group, height, width), y + height
        if isinstance(group, Tile) and group.way == "column":  # what is on a button lies in its middle
            top -= max(0, height - sum(shares) - gap * (len(shares) - 1)) / 2
        for part, share in zip(group.parts, shares, strict=True):
            wide = min(length(part, 0, share) or width, width)
            yield x + (width - wide) / 2, top - share, wide, share
            top -= share + gap
