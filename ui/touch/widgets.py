"""A widget is a part in its place. Widgets are kept, so a new page makes only those that it changes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ui.art import theme
from ui.art.theme import Colour
from ui.pages.parts import Emblem, Face, Field, Group, Items, Live, Map, Part, Photo, Space, Stat, Tile
from ui.touch import desk, fitting, sizes, symbols
from ui.touch.fitting import Leaves
from ui.touch.paint import Drawing
from ui.touch.units import Box, kept, within


class Setting(NamedTuple):
    """All that a widget's looks depend on, besides its part and its place."""

    ink: Colour = theme.CREAM  # the colour that reads on whatever it lies on
    leaves: Leaves = ()
    quarters: int = 0  # that the screen is turned, clockwise


class Widget(NamedTuple):
    part: Part
    box: Box
    children: tuple["Widget", ...] = ()
    # From the bottom up. Maps and pictures move or are large, so the stage draws those as it needs them.
    layers: tuple[Drawing | tuple[Part, Box], ...] = ()

    def walk(self) -> Iterator["Widget"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def under(self, x: float, y: float) -> "Widget | None":
        """The innermost that takes a touch there. Any plate keeps touches from what lies below it."""
        if not within(self.box, x, y):
            return None
        found = next(filter(None, (child.under(x, y) for child in reversed(self.children))), None)
        if found and action_of(found):
            return found
        return self if action_of(self) or getattr(self.part, "look", "") else found


def action_of(widget: Widget) -> str:
    return widget.part.action if isinstance(widget.part, Live) else ""


def widget(part: Part, box: Box, setting: Setting) -> Widget:
    if isinstance(part, Space):
        return Widget(part, box)
    if isinstance(part, Map | Photo) or (isinstance(part, Emblem) and part.picture):
        return Widget(part, box, layers=((part, box),))
    if isinstance(part, Group | Stat | Face | Field):
        return _holder(part, box, setting)
    return _symbol(part, box, setting.ink)


@kept(512)
def _symbol(part: Part, box: Box, ink: Colour) -> Widget:
    return Widget(part, box, layers=(symbols.drawn(part, box, ink),))


@kept(400)
def _holder(part: Group | Stat | Face | Field, box: Box, setting: Setting) -> Widget:
    group = _plain(part, box, setting)
    if group.look:
        setting = Setting(theme.LOOKS[group.look].ink, setting.leaves, setting.quarters)
    on_map = group.way == "stack" and group.role == "map"
    if on_map and desk.crowded(group, box):
        group = replace(group, parts=group.parts[:2])
    boxes = desk.boxes(group, box, setting.quarters) if on_map else sizes.boxes(group, box)
    children = tuple([widget(each, room, setting) for each, room in zip(group.parts, boxes, strict=True)])
    ground = symbols.ground(group, box)
    layers: list[Drawing | tuple[Part, Box]] = [ground] if ground else []
    for child in children:
        layers += child.layers
    if isinstance(part, Tile) and part.chosen:
        layers.append(symbols.tick(box))
    return Widget(group if group.way == "feed" else part, box, children, tuple(layers))


def _plain(part: Group | Stat | Face | Field, box: Box, setting: Setting) -> Group:
    match part:
        case Stat():
            return sizes.stat_row(part)
        case Face():
            return fitting.face(part, box)
        case Field():
            return Group("row", (fitting.field(part),))
        case Items():
            return fitting.leaf(part, box, setting.leaves)
    if part.way == "feed":
        return fitting.feed(part, box)
    return desk.arranged(part, box) if part.role == "desk" else part
