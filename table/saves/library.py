"""The data folder: every saved game, its backups, and what was deleted or set aside."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self, cast

from msgspec.structs import replace

from table.content.model import Content
from table.files import unused_name
from table.rules.events import AnyEvent
from table.rules.game import Game
from table.rules.state import State
from table.saves.backups import Backups
from table.saves.corrections import Corrections
from table.saves.errors import AlreadyRunning, DamagedSave, NewerSave
from table.saves.journal import COMPANIONS, SUFFIX, Journal, beside
from table.saves.records import Step, Summary, summarise
from table.saves.saved_game import SavedGame, replay


class Library:
    """Reading, exporting and importing need no lock, so they work while the table is running."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self._saves, self._deleted = data / "saves", data / "deleted"
        self._corrections = Corrections(data / "corrections.json")
        self._lock: int | None = None
        self._open: SavedGame | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def lock(self) -> None:
        """Held on the folder itself: it needs no room on the disk, and ends with the process."""
        if self._lock is None:
            self.data.mkdir(parents=True, exist_ok=True)
            folder = os.open(self.data, os.O_RDONLY)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(folder)
                raise AlreadyRunning(self.data) from None
            self._lock = folder
            self._mend()

    def _mend(self) -> None:
        for path in self._saves.glob(f"*{SUFFIX}"):
            if any(beside(path, ending).exists() for ending in COMPANIONS):
                with suppress(OSError, ValueError), Journal(path) as journal:  # opening it will say why not
                    journal.mend()

    def close(self) -> None:
        self._close_game()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def summaries(self) -> list[Summary]:
        """The game played last comes first."""
        return _listed(self._saves)

    def latest(self) -> Summary | None:
        return next((each for each in self.summaries() if not each.problem and not each.over), None)

    def create(self, content: Content, state: State) -> SavedGame:
        self.lock()
        corrections = [*self._corrections.fitting(content), *state.corrections]
        game = Game(content, replace(state, corrections=corrections))
        opening = Step(0, "table", int(time.time()), events=cast(tuple[AnyEvent, ...], tuple(game.opening)))
        path = self._unused()
        Journal.create(path, content, game.checkpoint, opening, summarise(game, 0, opening.at, self._next()))
        return self.open(path.stem)

    def open(self, id: str) -> SavedGame:
        """The game that was open stays so if this one cannot be."""
        self.lock()
        journal = Journal(_find(self._saves, id))
        try:
            saved = SavedGame(journal, self._backups(id), self._corrections, self._next())
        except BaseException:
            journal.close()
            raise
        self._close_game()
        self._open = saved
        return saved

    def peek(self, id: str) -> Game:
        with Journal(_find(self._saves, id), snapshot=True) as journal:
            return _game_in(journal)

    def delete(self, id: str) -> None:
        self._take_out(id, self._deleted / f"{id}{SUFFIX}")

    def deleted(self) -> list[Summary]:
        return _listed(self._deleted)

    def undelete(self, id: str) -> None:
        self.lock()
        _move(_find(self._deleted, id), self._saves / f"{id}{SUFFIX}")

    def backups(self, id: str) -> list[Summary]:
        """The good ones, newest first."""
        found = (_summary(path, verify=True) for path in self._backups(id).files())
        return [replace(each, id=id, backup=each.id) for each in found if not each.problem]

    def restore(self, id: str, backup: str | None = None) -> None:
        """Sets the game's file aside, and puts a backup in its place: by default the newest good one."""
        self.lock()
        path = _find(self._saves, id)
        wanted = (each for each in self._backups(id).files() if backup in (None, each.stem))
        good = next((each for each in wanted if not _summary(each, verify=True).problem), None)
        if good is None:
            raise ValueError(f"game {id} has no good backup" + (f" called {backup}" if backup else ""))
        ready = path.with_suffix(".restoring")  # first, so that a full disk changes nothing
        with Journal(good) as journal:
            journal.copy_to(ready)
        self._take_out(id, self.data / "set-aside" / path.name)
        ready.rename(path)

    def keeps(self, path: Path) -> bool:
        """Whether `path` lies among the games, where nothing else may be written."""
        places = (self._saves, self._deleted, self.data / "backups", self.data / "set-aside")
        return any(path.resolve().is_relative_to(place.resolve()) for place in places)

    def export(self, id: str, path: Path) -> None:
        if self.keeps(path):
            raise ValueError(f"{path}: export to somewhere outside the folder of saves")
        with Journal(_find(self._saves, id), snapshot=True) as journal:
            journal.verify()
            journal.copy_to(path)

    def import_file(self, path: Path) -> Summary:
        """Always as a new game, so that it replaces nothing."""
        with _imported(path) as journal:
            game, steps, played = _game_in(journal), journal.summary().steps, journal.summary().played
            target, recency = self._unused(), self._next()
            journal.copy_to(target)
        with Journal(target) as journal:
            journal.set_summary(summarise(game, steps, played, recency))
            self._backups(target.stem).add(journal)
        return _summary(target)

    def _backups(self, id: str) -> Backups:
        return Backups(self.data / "backups" / id)

    def _next(self) -> int:
        return max((each.recency for each in self.summaries()), default=0) + 1

    def _unused(self) -> Path:
        places = (self._saves, self._deleted, self.data / "backups")
        used = (path.stem for place in places for path in place.glob("*"))
        number = max((int(name) for name in used if name.isdecimal()), default=0) + 1
        return self._saves / f"{number}{SUFFIX}"

    def _take_out(self, id: str, target: Path) -> None:
        self.lock()
        path = _find(self._saves, id)
        if self._open and self._open.id == id:
            self._close_game()
        _move(path, target)

    def _close_game(self) -> None:
        if self._open:
            self._open.close()
            self._open = None


@contextmanager
def _imported(path: Path) -> Iterator[Journal]:
    """A save that was copied by hand may have been parted from a file that it needs."""
    try:
        with Journal(path, snapshot=True) as journal:
            journal.verify()
            if journal.lacks_its_log():
                raise DamagedSave(path, f"its answers are in {path.name}-wal: copy that file beside it")
            yield journal
    except DamagedSave as error:
        if not error.cause.startswith("damaged"):
            raise
        hint = f"if it was copied after a power cut, copy {path.name}-journal beside it"
        raise DamagedSave(path, f"{error.cause}; {hint}") from error


def _game_in(journal: Journal) -> Game:
    return replay(journal, journal.content(), journal.summary().steps)[0]


def _find(folder: Path, id: str) -> Path:
    for path in folder.glob(f"*{SUFFIX}"):
        if path.stem == id:
            return path
    raise ValueError(f"there is no game {id!r} in {folder}")


def _listed(folder: Path) -> list[Summary]:
    found = map(_summary, folder.glob(f"*{SUFFIX}"))
    return sorted(found, key=lambda each: (-each.recency, each.id))


def _summary(path: Path, verify: bool = False) -> Summary:
    try:
        with Journal(path) as journal:
            if verify:
                journal.verify()
            return replace(journal.summary(), id=path.stem, backup="", problem="")
    except DamagedSave:
        return Summary(id=path.stem, problem="damaged")
    except NewerSave:
        return Summary(id=path.stem, problem="newer")
    except OSError:
        return Summary(id=path.stem, problem="unreadable")


def _move(path: Path, target: Path) -> None:
    """With whatever SQLite has left beside it. A name that is taken gets a number."""
    target.parent.mkdir(exist_ok=True)
    target = unused_name(target)
    for ending in ("", *COMPANIONS):
        if beside(path, ending).exists():
            beside(path, ending).rename(beside(target, ending))
