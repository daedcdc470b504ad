"""What can leave the table."""

import os
import shutil
from pathlib import Path
from typing import Literal, NamedTuple

from table.content.packs import pack_files
from table.files import unused_name
from table.saves import SUFFIX, Library, Summary
from ui import sheet
from ui.carrying.report import write_report
from ui.carrying.shelves import Shelves

STICK_FOLDER = "Arcadia Table"


class Parcel(NamedTuple):
    kind: Literal["save", "sheet", "pack", "report"]
    name: str  # of its file
    game: Summary | None = None
    pack: Path | None = None


def parcels(shelves: Shelves) -> list[Parcel]:
    found = []
    for game in Library(shelves.data).summaries():
        if not game.problem:
            found.append(Parcel("save", f"campaign-{game.id}{SUFFIX}", game))
            found += [Parcel("sheet", f"campaign-{game.id}.html", game)] * game.campaign
    for path in pack_files(shelves.packs) if shelves.packs.is_dir() else ():
        found.append(Parcel("pack", "-".join(path.relative_to(shelves.packs).parts), pack=path))
    return [*found, Parcel("report", "arcadia-table-report.zip")]


def write(shelves: Shelves, parcel: Parcel, path: Path) -> None:
    if parcel.pack:
        shutil.copyfile(parcel.pack, path)
    elif parcel.game is None:
        write_report(shelves, path)
    elif parcel.kind == "save":
        Library(shelves.data).export(parcel.game.id, path)
    else:
        path.write_text(sheet.html(Library(shelves.data).peek(parcel.game.id)), encoding="utf-8")


def write_to_stick(shelves: Shelves, parcel: Parcel, stick: Path) -> Path:
    """It replaces nothing. Once this returns, the stick may be pulled out."""
    folder = stick / STICK_FOLDER
    folder.mkdir(exist_ok=True)
    unfinished, path = folder / ".writing", unused_name(folder / parcel.name)
    try:
        write(shelves, parcel, unfinished)
        _flush(unfinished)
        unfinished.rename(path)
    finally:
        unfinished.unlink(missing_ok=True)
    _flush(folder)
    _flush(stick)
    return path


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
