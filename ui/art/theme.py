"""Colours, type and sizes.

Lengths are in units. Every screen is 480 units high and at least 800 wide, whatever its pixels.
"""

from dataclasses import dataclass
from pathlib import Path

Colour = tuple[float, float, float, float]

WIDTH, HEIGHT = 800, 480
SMALLEST_TEXT = 13


def rgb(code: str, alpha: float = 1.0) -> Colour:
    red, green, blue = (int(code[start : start + 2], 16) / 255 for start in (0, 2, 4))
    return red, green, blue, alpha


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], alpha


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (one + (two - one) * share for one, two in zip(colour, other, strict=True))
    return red, green, blue, alpha


WHITE, BLACK = rgb("ffffff"), rgb("000000")
NIGHT = rgb("17110f")
WOOD = rgb("47301f")
LEATHER = rgb("2b1e19")
BRONZE = rgb("8a6638")
GOLD = rgb("f4c24d")
PARCHMENT = rgb("f7e9c6")
CREAM = rgb("fbf1d8")  # text on anything dark
MUTED = rgb("c4ad8a")
INK = rgb("2e1c10")  # text on parchment and gold
BLOOD = rgb("d23b2e")
GOOD = rgb("7fd069")
WARNING = rgb("ff9d5c")
MONSTER = rgb("6b3f8f")
GUILD = {"blue": rgb("2a6fd0"), "green": rgb("2c8a3e"), "orange": rgb("d9730d"), "red": rgb("c42b33")}
EMBLEM = {"blue": "eagle", "green": "panda", "orange": "lion", "red": "fox"}

COLOURS = {  # by the names that pages give them
    **GUILD,
    "gold": GOLD,
    "cream": CREAM,
    "muted": MUTED,
    "bronze": BRONZE,
    "night": NIGHT,
    "blood": BLOOD,
    "good": GOOD,
    "warning": WARNING,
    "heart": rgb("ff6b5e"),
    "steel": rgb("3b5f8a"),
    "brass": rgb("b57a10"),
    "faint": faded(CREAM, 0.28),
    "shadow": faded(BLACK, 0.4),
    # Marks on the map
    "reach": rgb("1fa855"),
    "risk": rgb("f07a12"),
    "aim": rgb("e5261b"),
    "point": rgb("1584d6"),
    # Monsters, and the kinds of card
    "monster": MONSTER,
    "archer": rgb("a0478f"),
    "melee": rgb("9c3326"),
    "ranged": rgb("2f6b45"),
    "boost": rgb("6b3f8f"),
    "permanent": rgb("2d5686"),
}


def colour(name: str, otherwise: Colour = BRONZE) -> Colour:
    return COLOURS[name] if name else otherwise


@dataclass(frozen=True)
class Look:
    """A plate's colours, and those of what is written on it."""

    fill: Colour
    rim: Colour
    ink: Colour = CREAM


LOOKS = {
    "dark": Look(LEATHER, rgb("5d452b")),
    "parchment": Look(PARCHMENT, BRONZE, INK),
    "spent": Look(rgb("a2957f"), rgb("6d5335"), INK),
    "plain": Look(rgb("5a3f2b"), rgb("b08a4c")),
    "primary": Look(rgb("ffcb52"), rgb("fff0b8"), INK),
    "chosen": Look(rgb("1f7a78"), rgb("ffe08a")),
    "danger": Look(rgb("9e2a22"), rgb("e8866f")),
    "disabled": Look(rgb("2e2521"), rgb("463a31"), rgb("85766a")),
    **{
        name: Look(COLOURS[name], mixed(COLOURS[name], WHITE, 0.45), WHITE)
        for name in (*GUILD, "monster", "reach", "risk", "aim", "point")
    },
}

_FONTS = Path(__file__).with_name("fonts")
REGULAR, BOLD, DISPLAY = (
    str(_FONTS / f"{name}.ttf") for name in ("Signika-Regular", "Signika-SemiBold", "Cinzel-ExtraBold")
)
STYLES = {
    "hero": (DISPLAY, 44),
    "title": (DISPLAY, 26),
    "heading": (DISPLAY, 19),
    "result": (BOLD, 38),
    "large": (BOLD, 30),
    "prompt": (BOLD, 24),
    "bold": (BOLD, 20),
    "body": (REGULAR, 19),
    "label": (BOLD, 16),
    "small": (REGULAR, 15),
}
