"""Saved games: every answer on disk before it is shown, undo, backups. docs/saves.md has the format."""

from table.saves.errors import AlreadyRunning, DamagedSave, NewerSave, StorageError
from table.saves.journal import SUFFIX
from table.saves.library import Library
from table.saves.records import Source, Step, Summary
from table.saves.saved_game import SavedGame

__all__ = [
    "SUFFIX",
    "AlreadyRunning",
    "DamagedSave",
    "Library",
    "NewerSave",
    "SavedGame",
    "Source",
    "Step",
    "StorageError",
    "Summary",
]
