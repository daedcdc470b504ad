"""How figures, tokens and doors are drawn on the map. Lengths are pixels."""

from typing import Any

from ui.art import theme
from ui.art.theme import Colour, rgb
from ui.pages.parts import Piece
from ui.touch import paint
from ui.touch.text import measure
from ui.touch.units import px

DOORS = {"closed": rgb("b5622a"), "open": rgb("7a4a22"), "locked": rgb("667585")}
PORTALS = {"blue": rgb("2f8fe8"), "red": rgb("e0452f")}
RIMS = {"hero": theme.CREAM, "monster": rgb("1d1224"), "villain": theme.GOLD}


def figure(piece: Piece, x: float, y: float, side: float, letters: int, texture: Any) -> None:
    colour = theme.colour(piece.colour)
    paint.medallion("", x, y, side, colour, RIMS[piece.kind] if texture is None else colour)
    if texture is not None:
        paint.cameo(texture, x, y, side * 0.84)
    elif piece.kind == "hero":
        paint.icon(piece.icon, x, y + side * 0.08, side * 0.58, theme.WHITE)
    else:
        paint.icon(piece.icon, x, y, side * 0.7, theme.CREAM)
    if piece.kind == "hero":
        name = piece.name if len(piece.name) <= letters else piece.name[: min(letters, 5)]
        tag(name, x, y - side * 0.4, max(side * 0.3, 10), theme.NIGHT if texture is None else colour)
    if piece.captain:
        paint.icon("crown", x, y + side * 0.44, side * 0.45, theme.GOLD)
    badge = max(side * 0.46, min(px(17), side * 0.6))
    if piece.wounds:
        paint.disc(x + side * 0.37, y + side * 0.33, badge + 2, theme.CREAM)
        paint.disc(x + side * 0.37, y + side * 0.33, badge, theme.BLOOD)
        paint.word(str(piece.wounds), x + side * 0.37, y + side * 0.33, badge * 0.85, theme.WHITE)
    if piece.dazed:
        paint.disc(x - side * 0.37, y + side * 0.33, badge, theme.GOLD)
        paint.icon("dazed", x - side * 0.37, y + side * 0.33, badge * 0.8, theme.INK)


def tag(text: str, x: float, y: float, size: float, fill: Colour = theme.NIGHT) -> None:
    width, height = measure(text, theme.BOLD, round(size)) + size * 0.55, size * 1.2
    paint.rounded((x - width / 2, y - height / 2, width, height), fill, 4)
    paint.word(text, x, y, size, theme.WHITE)


def token(piece: Piece, x: float, y: float, side: float) -> None:
    if piece.kind == "quest":
        paint.medallion(piece.icon, x, y, side * 0.8, theme.colour(piece.colour))
        paint.icon("flag", x + side * 0.36, y + side * 0.3, side * 0.55, theme.INK)
        return
    box = x - side / 2, y - side / 2, side, side
    paint.rounded(box, rgb("e9a62a") if piece.icon == "question" else theme.CREAM, 4, shade=0.2)
    paint.rounded(box, rgb("6a4410"), 4, stroke=1.2)
    paint.icon(piece.icon, x, y, side * 0.7, theme.INK)


def portal(piece: Piece, x: float, y: float, cell: float) -> None:
    tint = PORTALS.get(piece.colour, theme.MONSTER)
    paint.disc(x, y, cell * 0.84, theme.faded(tint, 0.25))
    paint.icon(piece.icon, x, y, cell * 0.86, theme.faded(tint, 0.85))


def tile(piece: Piece, x: float, y: float, cell: float, quarters: int) -> None:
    """Its outline, its number, and an arrow to its top."""
    side, colour = cell * 2.94, theme.colour("point")
    paint.rounded((x - side / 2, y - side / 2, side, side), colour, 6, stroke=2)
    paint.medallion("", x, y, cell * 1.3, theme.LEATHER)
    paint.word(piece.name, x, y, cell * 0.6, theme.CREAM)
    with paint.turned(90 * quarters - piece.degrees, x, y):
        paint.icon("shift", x, y + cell, cell * 0.6, colour)


def door(x: float, y: float, cell: float, upright: bool, state: str) -> None:
    """A closed door fills its doorway; an open one has swung round its hinge."""
    long, thick = cell * 0.68, cell * 0.18
    if state == "open":
        long, thick, swing = cell * 0.34, cell * 0.1, cell * 0.17
        x, y = (x + swing, y + cell * 0.31) if upright else (x - cell * 0.31, y + swing)
        upright = not upright
    width, height = (thick, long) if upright else (long, thick)
    box = x - width / 2, y - height / 2, width, height
    paint.rounded(box, DOORS[state], 2, shade=0.2)
    paint.rounded(box, theme.INK, 2, stroke=1)
    if state == "locked":
        paint.medallion("lock", x, y, cell * 0.38, DOORS[state])
    elif state == "closed":
        paint.disc(x, y, cell * 0.09, theme.GOLD)
