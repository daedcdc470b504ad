"""The file of a set of dice. It holds pictures, not features, so any later reader can learn from it."""

from collections import Counter
from pathlib import Path
from typing import Literal

import msgspec

from vision.dice.names import check_name
from vision.dice.networks import CROP
from vision.dice.sets import BUILT_IN, MOST_CORRECTIONS, MOST_EXAMPLES, MOST_FACES, DiceSet, Example
from vision.pictures import decode, encode, picture_size

FORMAT, VERSION = "arcadia-table dice", 1
MOST_BYTES = 16 * 2**20


class _Header(msgspec.Struct):
    format: str
    version: int


class _Example(msgspec.Struct):
    face: str
    picture: bytes


class _File(_Header):
    built_in: Literal["arcadia", "pips"] | None = None
    examples: list[_Example] = []
    corrections: list[_Example] = []


def load_dice(name: str | Path) -> DiceSet:
    """A built-in set by its name, or the set in a file."""
    if name in BUILT_IN:
        return BUILT_IN[str(name)]
    path = Path(name)
    if not path.is_file():
        raise ValueError(f"{path}: not a dice file, nor one of the built-in sets ({', '.join(BUILT_IN)})")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        return dice_from_bytes(data)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def dice_to_bytes(dice: DiceSet) -> bytes:
    examples, corrections = (
        [{"face": example.face, "picture": encode(example.crop, 95)} for example in kept]
        for kept in (dice.examples, dice.corrections)
    )
    content = {"built_in": dice.built_in, "examples": examples, "corrections": corrections}
    return msgspec.json.format(msgspec.json.encode({"format": FORMAT, "version": VERSION, **content})) + b"\n"


def dice_from_bytes(data: bytes) -> DiceSet:
    stored = _parse(data.removeprefix(b"\xef\xbb\xbf"))
    if bool(stored.built_in) == bool(stored.examples):
        raise ValueError("the dice file is damaged: it needs either `built_in` or `examples`")
    if len({example.face for example in stored.examples + stored.corrections}) > MOST_FACES:
        raise ValueError(f"the dice file has more than {MOST_FACES} faces")
    examples = _examples(stored.examples, MOST_EXAMPLES)
    return DiceSet(stored.built_in, examples, _examples(stored.corrections, MOST_CORRECTIONS))


def _parse(data: bytes) -> _File:
    if not data.strip():
        raise ValueError("the dice file is empty")
    if len(data) > MOST_BYTES:
        raise ValueError(f"too large for a dice file (more than {MOST_BYTES >> 20} MB)")
    try:
        header = msgspec.json.decode(data, type=_Header)
    except (ValueError, msgspec.DecodeError, RecursionError):
        if FORMAT.encode() in data[:200]:
            raise ValueError("the dice file is cut short or damaged") from None
        header = _Header("", 0)
    if header.format != FORMAT or header.version < 1:
        raise ValueError("not a dice file; `arcadia-table dice teach` makes one")
    if header.version > VERSION:
        raise ValueError(
            f"the dice file is version {header.version}, from a newer Arcadia Table; please upgrade"
        )
    try:
        return msgspec.json.decode(data, type=_File)
    except (ValueError, msgspec.DecodeError) as error:
        raise ValueError(f"the dice file is damaged: {error}") from None


def _examples(stored: list[_Example], most: int) -> tuple[Example, ...]:
    for face, count in Counter(example.face for example in stored).items():
        check_name(face)
        if count > most:
            raise ValueError(f"the dice file has more than {most} pictures of the face {face!r}")
    if any(picture_size(example.picture) != (2 * CROP, 2 * CROP) for example in stored):
        raise ValueError(f"the dice file is damaged: its pictures must be {2 * CROP} pixels square")
    return tuple(Example(example.face, decode(example.picture)) for example in stored)
