"""How each part is painted, but for text and the map."""

from typing import Any

from ui.art import theme
from ui.art.dice import FACES, PIPS, WHITE_DIE
from ui.art.theme import Colour
from ui.pages.parts import Die, Emblem, Group, Icon, Lever, Part, Photo, Text, Tile
from ui.touch import paint, text
from ui.touch.paint import Drawing
from ui.touch.units import Box, Point, centre, kept, px


def drawn(part: Part, box: Box, ink: Colour) -> Drawing:
    (x, y), side = centre(box), min(box[2:])
    with Drawing() as drawing:
        match part:
            case Text():
                text.draw(part, box, ink)
            case Icon():
                paint.icon(part.icon, x, y, side, theme.colour(part.colour, ink))
            case Emblem():
                paint.medallion(
                    part.icon or theme.EMBLEM.get(part.colour, "players"),
                    x,
                    y,
                    side,
                    theme.colour(part.colour),
                )
            case Die():
                _die(part, x, y, side)
            case Lever():
                _lever(part.on, box)
    return drawing


def ground(group: Group, box: Box) -> Drawing | None:
    """What lies under a group's parts."""
    if group.role == "bar":
        return _bar(group.look, box)
    raised = isinstance(group, Tile) and group.look not in ("parchment", "dark")
    return _plate(group.look, raised, box) if group.look else None


@kept(256)
def _plate(look: str, raised: bool, box: Box) -> Drawing:
    with Drawing() as drawing:
        paint.plate(box, theme.LOOKS[look], raised)
    return drawing


def _bar(guild: str, box: Box) -> Drawing:
    x, y, width, _height = box
    with Drawing() as drawing:
        paint.block((x, y - px(3), width, px(3)), (0, 0, 0, 0.35))
        paint.block(
            box,
            theme.mixed(theme.colour(guild), theme.NIGHT, 0.25) if guild else theme.faded(theme.NIGHT, 0.85),
        )
        paint.block((x, y, width, px(1.5)), theme.BRONZE)
    return drawing


@kept(32)
def tick(box: Box) -> Drawing:
    """Of what is chosen, so that it does not rest on colour. It sits on the frame, clear of any words."""
    with Drawing() as drawing:
        paint.rounded(box, theme.GOLD, stroke=3.5)
        paint.medallion(
            "check", box[0] + box[2] - px(4), box[1] + box[3] - px(3), px(16), theme.LOOKS["chosen"].fill
        )
    return drawing


@kept(8)
def wash(box: Box, colour: Colour, corner: float = 0) -> Drawing:
    with Drawing() as drawing:
        paint.rounded(box, colour, corner) if corner else paint.block(box, colour)
    return drawing


@kept(2)
def backdrop(box: Box) -> Drawing:
    with Drawing() as drawing:
        paint.backdrop(box)
    return drawing


def _die(die: Die, x: float, y: float, side: float) -> None:
    look, symbol, colour = FACES.get(die.face, (WHITE_DIE, "", theme.INK))
    box, corner, strength = (x - side / 2, y - side / 2, side, side), side / px(5), 0.45 if die.dim else 1
    colour = theme.faded(colour, strength)
    paint.rounded(box, theme.faded(look.fill, strength), corner, shade=0.2)
    paint.rounded(box, theme.faded(look.rim, strength), corner, stroke=1.5, shade=0.3)
    if symbol:
        paint.icon(symbol, x, y, side * 0.7, colour)
    elif die.face in PIPS:
        for place in PIPS[die.face]:
            row, column = divmod(int(place), 3)
            paint.disc(x + (column - 1) * side / 4, y + (row - 1) * side / 4, side / 5, colour)
    elif die.face and die.face not in FACES:
        paint.word(die.face[:3], x, y, side * 0.42, colour)


def _lever(on: bool, box: Box) -> None:
    paint.rounded(box, theme.LOOKS["chosen"].fill if on else theme.NIGHT, 16)
    paint.rounded(box, theme.BRONZE, 16, stroke=1.5)
    x, y = centre(box)
    x += px(14 if on else -14)
    paint.disc(x, y, px(26), theme.GOLD if on else theme.BRONZE, shade=0.3)
    paint.icon("check" if on else "close", x, y, px(14), theme.INK)


def portrait(part: Emblem, box: Box, texture: Any) -> Drawing:
    (x, y), side = centre(box), min(box[2:])
    with Drawing() as drawing:
        paint.medallion("", x, y, side, theme.colour(part.colour), theme.colour(part.colour))
        paint.cameo(texture, x, y, side * 0.86)
    return drawing


def _zoom(part: Photo, box: Box) -> float:
    return min(box[2] / part.size[0], box[3] / part.size[1])


def on_screen(part: Photo, box: Box, x: float, y: float) -> Point:
    (middle_x, middle_y), zoom = centre(box), _zoom(part, box)
    return middle_x + (x - part.size[0] / 2) * zoom, middle_y - (y - part.size[1] / 2) * zoom


def in_picture(part: Photo, box: Box, x: float, y: float) -> Point:
    (left, top), zoom = on_screen(part, box, 0, 0), _zoom(part, box)
    return (x - left) / zoom, (top - y) / zoom


def photo(part: Photo, box: Box, texture: Any) -> Drawing:
    with Drawing() as drawing:
        paint.rounded(box, theme.NIGHT)
        if texture is None:
            paint.icon("camera", *centre(box), px(48), theme.BRONZE)
            return drawing
        (width, height), zoom = part.size, _zoom(part, box)
        paint.picture(texture, (*on_screen(part, box, 0, height), width * zoom, height * zoom))
        for x, y, radius in part.rings:
            paint.disc(*on_screen(part, box, x, y), min(2 * radius * zoom, box[3]), theme.GOLD, stroke=3)
    return drawing
