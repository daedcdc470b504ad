"""How figures, tokens and doors are drawn on the map. Lengths are pixels."""

from table.content.model import Content
from table.rules.state import FACE_DOWN, Figure, Token
from ui.i18n import language
from ui.widgets import paint, theme
from ui.widgets.cards import colour_for, icon_for
from ui.widgets.text import measure
from ui.widgets.theme import Colour, px, rgb

DOOR, OPEN_DOOR, LOCKED_DOOR = rgb("b5622a"), rgb("7a4a22"), rgb("667585")
PORTALS = {"blue": rgb("2f8fe8"), "red": rgb("e0452f")}
MONSTER_RIM = rgb("1d1224")


def figure(content: Content, piece: Figure, x: float, y: float, side: float, letters: int) -> None:
    if piece.guild:
        paint.medallion("", x, y, side, theme.guild_colour(piece.guild), theme.CREAM)
        paint.icon(theme.EMBLEM[piece.guild], x, y + side * 0.08, side * 0.58, theme.WHITE)
        names = content.heroes[piece.kind].name
        name = names.get(language(), names["en"])
        tag(name if len(name) <= letters else name[: min(letters, 5)], x, y - side * 0.4, max(side * 0.3, 10))
    else:
        rim = theme.GOLD if content.monsters[piece.kind].villain else MONSTER_RIM
        paint.medallion("", x, y, side, colour_for(content, piece.kind), rim)
        paint.icon(icon_for(content, piece.kind), x, y, side * 0.7, theme.CREAM)
        if "captain" in piece.kind:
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


def token(content: Content, piece: Token, x: float, y: float, side: float) -> None:
    if piece.kind in theme.GUILD:
        paint.medallion(theme.EMBLEM[piece.kind], x, y, side * 0.8, theme.guild_colour(piece.kind))
        paint.icon("flag", x + side * 0.36, y + side * 0.3, side * 0.55, theme.INK)
        return
    box = x - side / 2, y - side / 2, side, side
    paint.rounded(box, rgb("e9a62a") if piece.kind == FACE_DOWN else theme.CREAM, 4, shade=0.2)
    paint.rounded(box, rgb("6a4410"), 4, stroke=1.2)
    paint.icon(icon_for(content, piece.kind), x, y, side * 0.7, theme.INK)


def portal(colour: str, x: float, y: float, cell: float) -> None:
    tint = PORTALS.get(colour, theme.MONSTER)
    paint.disc(x, y, cell * 0.84, theme.faded(tint, 0.25))
    paint.icon("portal" if colour == "blue" else "target", x, y, cell * 0.86, theme.faded(tint, 0.85))


def door(x: float, y: float, cell: float, upright: bool, is_open: bool, locked: bool) -> None:
    """A closed door fills its doorway; an open one has swung round its hinge."""
    long, thick = cell * 0.68, cell * 0.18
    if is_open:
        long, thick, swing = cell * 0.34, cell * 0.1, cell * 0.17
        x, y = (x + swing, y + cell * 0.31) if upright else (x - cell * 0.31, y + swing)
        upright = not upright
    width, height = (thick, long) if upright else (long, thick)
    box = x - width / 2, y - height / 2, width, height
    paint.rounded(box, OPEN_DOOR if is_open else LOCKED_DOOR if locked else DOOR, 2, shade=0.2)
    paint.rounded(box, theme.INK, 2, stroke=1)
    if locked and not is_open:
        paint.medallion("lock", x, y, cell * 0.38, LOCKED_DOOR)
    elif not is_open:
        paint.disc(x, y, cell * 0.09, theme.GOLD)
