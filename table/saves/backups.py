"""One game's rotating backups: numbered copies of its file."""

import logging
from pathlib import Path

from table.saves.journal import SUFFIX, Journal

KEPT = 12  # the start and end of each scenario of a campaign
log = logging.getLogger(__name__)


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def files(self) -> list[Path]:
        """Newest first."""
        numbered = (path for path in self.folder.glob(f"*{SUFFIX}") if path.stem.isdecimal())
        return sorted(numbered, key=lambda path: -int(path.stem))

    def add(self, journal: Journal) -> None:
        """A backup that fails never stops play."""
        try:
            journal.verify()  # a damaged copy must not push out a good one
            older = self.files()
            journal.copy_to(self.folder / f"{int(older[0].stem) + 1 if older else 1}{SUFFIX}")
            for path in older[KEPT - 1 :]:
                path.unlink()
        except (OSError, ValueError) as error:
            log.warning("no backup was made: %s", error)
