"""A bug report: one zip file with all that explains a fault, and nothing that lets a phone in."""

import platform
import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from hardware import machine
from table.controller.rig import CALIBRATION
from table.saves import SUFFIX, Library
from ui import findings, i18n
from ui.carrying.shelves import Shelves
from ui.logs import LOG_FOLDER
from ui.text.devices import advice, status_line

RECORDING_BYTES = 200_000_000


def write_report(shelves: Shelves, path: Path) -> None:
    data, library = shelves.data, Library(shelves.data)
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as report:
        with i18n.speaking("en"):
            report.writestr("doctor.txt", "\n".join(_examination(shelves)) + "\n")
        for file in (shelves.config, data / CALIBRATION, *sorted((data / LOG_FOLDER).glob("*"))):
            if file.is_file():
                report.write(file, file.name)
        for game in library.summaries()[:1]:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    library.export(game.id, copy := Path(folder) / f"game{SUFFIX}")
                    report.write(copy, copy.name)
                except ValueError as error:
                    report.writestr("game.txt", str(error))
        for file in _recordings(data / "recordings"):
            report.write(file, file.relative_to(data), ZIP_STORED)


def _examination(shelves: Shelves) -> Iterator[str]:
    """`doctor` opens each device, which the running table holds. So the table says how they are."""
    view = shelves.view
    yield f"{machine.pi_model() or platform.machine()}, {platform.platform()}, {platform.python_version()}"
    yield from map(findings.lines, findings.at_a_glance(view.settings, shelves.data))
    for name, status in view.devices.items():
        yield " ".join((status_line(name, status), status.detail, advice(name, status)))
    yield from (f"{each.kind} {each.subject} {each.detail}" for each in view.notices)


def _recordings(folder: Path) -> Iterator[Path]:
    """The newest that fit, each one whole."""
    room = RECORDING_BYTES
    for recording in sorted(folder.glob("*"), reverse=True):
        files = [file for file in sorted(recording.rglob("[!.]*")) if file.is_file()]
        if (size := sum(file.stat().st_size for file in files)) <= room:
            room -= size
            yield from files
