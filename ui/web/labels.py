"""What a screen reader says for what the eye takes from a picture."""

from table.content.packs import base_box
from table.rules.state import GUILDS
from ui.art.theme import EMBLEM
from ui.i18n import N_, _
from ui.pages.parts import Mark, Piece
from ui.text import Words
from ui.text.prompts import wounds

ICONS = {
    "back": N_("Back"),
    "book": N_("Rules"),
    "boot": N_("Movement"),
    "bow": N_("Bow"),
    "camera": N_("Cameras"),
    "check": N_("Done"),
    "close": N_("Close"),
    "coin": N_("Coins"),
    "crown": N_("Titles"),
    "dazed": N_("Dazed"),
    "dice": N_("Dice"),
    "door": N_("Doors"),
    "edit": N_("Change"),
    "flag": N_("Quests"),
    "heart": N_("Life"),
    "hourglass": N_("Exhausted"),
    "lock": N_("Locked"),
    "magic": N_("Use"),
    "menu": N_("Menu"),
    "minus": N_("Less"),
    "next": N_("Next"),
    "pause": N_("Pause"),
    "phone": N_("This phone"),
    "play": N_("Go on"),
    "plus": N_("More"),
    "potion": N_("Use"),
    "redo": N_("Redo"),
    "reroll": N_("Rerolls"),
    "shield": N_("Defense"),
    "skull": N_("Deaths"),
    "sound": N_("Say it again"),
    "swap": N_("Trade cards"),
    "sword": N_("Sword"),
    "swords": N_("Attack"),
    "trash": N_("Remove"),
    "undo": N_("Undo"),
    "warning": N_("Warning"),
    "wound": N_("Wounds"),
}
PIECES = {
    "token": N_("Exploration token"),
    "quest": N_("Quest token"),
    "mine": N_("Mine"),
    "spawn": N_("Spawn token"),
    "portal": N_("Portal"),
}
MARKS = {"reach": N_("within reach"), "risk": N_("risky"), "aim": N_("target")}
DOORS = {"open": N_("Open door"), "closed": N_("Closed door"), "locked": N_("Locked door")}


def icon(name: str) -> str:
    beasts = {beast: colour for colour, beast in EMBLEM.items()}
    return guild(beasts[name]) if name in beasts else _(ICONS[name]) if name in ICONS else ""


def guild(colour: str) -> str:
    return Words.of(base_box()).guild(colour) if colour in GUILDS else ""


def die(face: str) -> str:
    return _("Die to throw") if face in ("attack", "defense") else Words.of(base_box()).face(face)


def piece(shown: Piece) -> str:
    if shown.kind in PIECES:
        return _(PIECES[shown.kind])
    states = [wounds(shown.wounds)] * bool(shown.wounds) + [_("Dazed")] * shown.dazed
    return ", ".join([shown.name, *states]) if shown.name else ""


def mark(shown: Mark) -> str:
    meaning = _(MARKS[shown.colour]) if shown.colour in MARKS else _("marked")
    return f"{meaning} {shown.label}".strip()


def door(state: str) -> str:
    return _(DOORS[state])


def lever(on: bool) -> str:
    return _("On") if on else _("Off")


def field() -> str:
    return _("Name")


def board() -> str:
    return _("Map")
