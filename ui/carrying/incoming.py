"""What can reach the table. A file is checked whole before anything changes."""

import re
import shutil
import tempfile
import unicodedata
from itertools import chain, islice
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image, ImageOps

from table.content.limits import MAX_PACK_BYTES
from table.content.packs import load_content, pack_files
from table.files import unused_name, write_atomically
from table.saves import SUFFIX, Library
from table.saves.journal import FILE_LIMIT
from ui.carrying.shelves import Shelves
from ui.i18n import _
from vision.pictures import Picture, decode, picture_size

Kind = Literal["save", "pack"]
LIMITS: dict[Kind, int] = {"save": FILE_LIMIT, "pack": MAX_PACK_BYTES}
PHOTO_BYTES, PHOTO_SIDE = 20_000_000, 256
LONGEST_NAME = 60
MOST_LOOKED_AT = 5_000  # files on a stick


def kind_of(name: str) -> Kind | None:
    """Phones and Windows add endings of their own."""
    if re.search(rf"{re.escape(SUFFIX)}(\.\w+)?$", name, re.IGNORECASE):
        return "save"
    return "pack" if name.lower().endswith((".toml", ".toml.txt")) else None


def plain_name(name: str) -> str:
    """Of a file that anyone may have named: no folder, nothing hidden, nothing unprintable."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1])
    return re.sub(r"[^\w .()-]", "_", last)[-LONGEST_NAME:].lstrip(". ")


def admitted(name: str, size: int) -> Kind:
    """What can be told before a byte of it has come."""
    kind = kind_of(name)
    if kind is None:
        raise ValueError(_("It is neither a saved game (.arcadia) nor a pack (.toml)."))
    check_size(size, LIMITS[kind])
    return kind


class TooLarge(ValueError):
    pass


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(_("It is too large: the most is {megabytes} MB.").format(megabytes=limit // 10**6))


def take(shelves: Shelves, path: Path) -> str:
    """Returns what to tell the players."""
    try:
        if admitted(path.name, path.stat().st_size) == "pack":
            return _take_pack(shelves, path)
        Library(shelves.data).import_file(path)
    except ValueError as error:
        raise ValueError(str(error).removeprefix(f"{path}: ")) from error
    return _("The game is now among the saved games.")


def _take_pack(shelves: Shelves, path: Path) -> str:
    """One of the same name is set aside, not lost."""
    name = re.sub(r"\.toml(\.txt)?$", ".toml", plain_name(path.name), flags=re.IGNORECASE)
    target, content = shelves.packs / name, path.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder)
        for pack in pack_files(shelves.packs) if shelves.packs.is_dir() else ():
            copy = trial / pack.relative_to(shelves.packs)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(pack, copy)
        known = [each for each in load_content(trial).problems if each.file != str(trial / name)]
        (trial / name).write_bytes(content)
        if problems := [each for each in load_content(trial).problems if each not in known]:
            raise ValueError("\n".join(str(each).replace(f"{trial}/", "") for each in problems[:3]))
    if target.exists() and target.read_bytes() != content:
        write_atomically(unused_name(shelves.data / "set-aside" / name), target.read_bytes())
    write_atomically(target, content)
    return _("The pack will be in every new game.")


def photo(path: Path) -> Picture:
    """Its middle square, small. A phone's photo is never decoded at its full size."""
    data = path.read_bytes()
    shortest = min(picture_size(data))
    picture = decode(data, next((each for each in (8, 4, 2) if shortest >= each * PHOTO_SIDE), 1))
    return np.asarray(ImageOps.fit(Image.fromarray(picture), (PHOTO_SIDE, PHOTO_SIDE)))


def cause(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) and error.strerror else error)


def refusal(name: str, error: Exception) -> str:
    return (
        _("{name} was not taken, and nothing has changed.").format(name=plain_name(name))
        + f"\n\n{cause(error)}"
    )


def on_stick(stick: Path) -> list[Path]:
    """At its top, or one folder down."""
    found = islice(chain(stick.glob("*"), stick.glob("*/*")), MOST_LOOKED_AT)
    return sorted(
        path
        for path in found
        if kind_of(path.name)
        and not any(part.startswith((".", "~", "$")) for part in path.relative_to(stick).parts)
        and path.is_file()
    )
