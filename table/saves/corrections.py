"""The numbers that the owner has corrected in any game, kept for every new one."""

import logging
from collections.abc import Iterable
from pathlib import Path

import msgspec

from table.content.corrections import Correction, corrected
from table.content.model import Content
from table.files import read_text, write_atomically

VERSION = 1
log = logging.getLogger(__name__)


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    corrections: list[Correction]
    version: int = VERSION


class Corrections:
    """A file that cannot be read is left as it is, and play goes on without it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def fitting(self, content: Content) -> list[Correction]:
        """Leaves out those for cards of a pack that is gone."""
        try:
            return [each for each in self._read() if _fits(content, each)]
        except (OSError, ValueError) as error:
            log.warning("card corrections are ignored: %s", error)
            return []

    def follow(self, before: list[Correction], after: list[Correction]) -> None:
        """Learns what a game has just corrected, and forgets what it has undone."""
        if before == after:
            return
        old, new = _by_number(before), _by_number(after)
        try:
            undone = [each for key, each in old.items() if key not in new]
            kept = _by_number(each for each in self._read() if each not in undone)
            kept |= {key: each for key, each in new.items() if each != old.get(key)}
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(Stored([*kept.values()]))))
        except (OSError, ValueError) as error:
            log.warning("a card correction will hold for this game only: %s", error)

    def _read(self) -> list[Correction]:
        if not self.path.exists():
            return []
        try:
            stored = msgspec.json.decode(read_text(self.path), type=Stored)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(f"{self.path}: {error}") from error
        if stored.version > VERSION:
            raise ValueError(f"{self.path}: written by a newer version")
        return stored.corrections


def _by_number(corrections: Iterable[Correction]) -> dict[tuple[str, str, int], Correction]:
    return {(each.entry, each.number, each.card): each for each in corrections}


def _fits(content: Content, correction: Correction) -> bool:
    try:
        corrected(content, [correction])
    except (ValueError, msgspec.ValidationError):
        return False
    return True
