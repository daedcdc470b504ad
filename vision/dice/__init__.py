"""Reads dice in pictures. docs/dice.md says how, and how well."""

from vision.dice.annotate import annotate
from vision.dice.files import dice_to_bytes, load_dice
from vision.dice.reader import HOLD, Die, Doubt, Reading, read_dice
from vision.dice.sets import ARCADIA, PIPS, DiceSet, unknown_faces
from vision.dice.teaching import Group, Lesson

__all__ = [
    "ARCADIA",
    "HOLD",
    "PIPS",
    "DiceSet",
    "Die",
    "Doubt",
    "Group",
    "Lesson",
    "Reading",
    "annotate",
    "dice_to_bytes",
    "load_dice",
    "read_dice",
    "unknown_faces",
]
