"""The opt-in recording of still pictures and confirmed readings, all under one size cap."""

import itertools
import json
import time
from collections.abc import Sequence
from pathlib import Path

from table.files import write_atomically
from table.settings import Settings
from vision.board.recording import Recorder
from vision.board.tracker import Tracker
from vision.dice import Die
from vision.pictures import Picture, encode

VERSION = 1
LABELS_BYTES = 2_000  # room set aside for each picture's labels


class Recordings:
    """A folder for each stretch of tracking, and one for the throws of each sitting."""

    def __init__(self, data: Path, settings: Settings) -> None:
        self.full = False
        self._folder, self._settings = data / "recordings", settings
        self._board: Recorder | None = None
        self._throws: list[dict[str, object]] = []
        self._dice_folder: Path | None = None
        self._room = 0
        if settings.recording.enabled:
            self._room = settings.recording.max_megabytes * 10**6 - _size(self._folder)

    def start_board(self, tracker: Tracker, picture: Picture, empty: Picture | None) -> None:
        self._board = None
        if self._spend(2 * len(encode(picture)) if self._on else 0):
            try:
                self._board = Recorder(self._unused("board"), tracker, picture, empty, 2**62)
            except OSError:
                self.full = True

    def board(self, picture: Picture | None = None) -> Recorder | None:
        """The recorder, if there is room for this picture."""
        if self._board is None or not self._spend(0 if picture is None else len(encode(picture))):
            return None
        self.full |= self._board.full
        return self._board

    def throw(self, picture: Picture, dice: Sequence[Die], again: bool = False) -> None:
        """Every die in the picture. `again` corrects the labels of the last one."""
        data = encode(picture) if self._on else b""
        if not self._spend(len(data)):
            return
        if again:
            del self._throws[-1:]
        name = f"{len(self._throws):04}.jpg"
        boxes = [[round(at + side * d.size / 2) for side in (-1, 1) for at in (d.x, d.y)] for d in dice]
        self._throws.append({"file": name, "faces": [die.face for die in dice], "boxes": boxes})
        labels = {
            "version": VERSION,
            "labelled_by": "the table, as the players accepted or corrected it",
            "dice": "pips" if self._settings.dice.kind == "pips" else "arcadia",
            "images": self._throws,
        }
        self._dice_folder = self._dice_folder or self._unused("dice")
        try:
            write_atomically(self._dice_folder / name, data)
            write_atomically(self._dice_folder / "labels.json", json.dumps(labels))
        except OSError:
            self.full = True

    @property
    def _on(self) -> bool:
        return self._settings.recording.enabled and not self.full

    def _spend(self, size: int) -> bool:
        if self._on and size:
            self._room -= size + LABELS_BYTES
            self.full = self._room < 0
        return self._on

    def _unused(self, what: str) -> Path:
        names = (f"{time.strftime('%Y-%m-%d-%H%M')}-{what}-{number}" for number in itertools.count(1))
        return next(self._folder / name for name in names if not (self._folder / name).exists())


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
