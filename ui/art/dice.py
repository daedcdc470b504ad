"""How each face of a die looks: its plate, its icon and that icon's colour."""

from ui.art import theme
from ui.art.theme import rgb

BLACK_DIE, WHITE_DIE = theme.Look(rgb("26242b"), rgb("8d8798")), theme.Look(rgb("fffdf5"), rgb("b9ad94"))
FACES = {
    "sword": (BLACK_DIE, "sword", theme.WHITE),
    "bow": (BLACK_DIE, "bow", theme.WHITE),
    "attack-crit": (BLACK_DIE, "crit", theme.GOLD),
    "attack": (BLACK_DIE, "question", rgb("5d5866")),  # still to be thrown
    "shield": (WHITE_DIE, "shield", rgb("23406e")),
    "blank": (WHITE_DIE, "", theme.INK),
    "defense-crit": (WHITE_DIE, "crit", rgb("c9661a")),
    "defense": (WHITE_DIE, "question", rgb("c9c0ad")),
}
PIPS = {"1": "4", "2": "08", "3": "048", "4": "0268", "5": "02468", "6": "023568"}  # places on a 3 by 3 grid
