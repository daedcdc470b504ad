"""One game's SQLite file. Everything that knows SQL is here.

A commit goes into the file itself, so that the one file is the whole save. SQLite's faster write-ahead
log would keep the last answers in a second file, which nobody thinks to copy.
"""

import errno
import os
import shutil
import sqlite3
import stat
import tempfile
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from table.content import version1
from table.content.model import Content
from table.files import write_atomically
from table.rules.state import STATE_VERSION, State
from table.saves.errors import DamagedSave, NewerSave, StorageError
from table.saves.records import Step, Summary

SUFFIX = ".arcadia"
VERSION = 2  # version 1 differs in how its content words effects
APPLICATION = int.from_bytes(b"ArcT", "big")
FILE_LIMIT = 64_000_000  # a long campaign takes about 2 MB
RECORD_LIMIT = 16_000_000
TABLES = (
    "CREATE TABLE content (number INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE summary (number INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE checkpoints (number INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, data BLOB NOT NULL)",
)
COMPANIONS = ("-journal", "-wal", "-shm")  # what SQLite may keep beside a file; the first release used a log
LOG_FLAGS = slice(18, 20)  # in SQLite's header: 2 with a write-ahead log, 1 without
MEMORY_FOLDER = "/dev/shm"
NOT_A_SAVE = "not a saved game of Arcadia Table"
DISK_FAULTS = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_PERM: errno.EACCES,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_BUSY: errno.EBUSY,
    sqlite3.SQLITE_LOCKED: errno.EBUSY,
    sqlite3.SQLITE_PROTOCOL: errno.EBUSY,
}
T = TypeVar("T")


class _Seal(msgspec.Struct):
    seal: int | None = None  # the first release wrote none


class Journal:
    """During a commit, never open its file other than through SQLite: closing it drops SQLite's locks."""

    def __init__(self, path: Path, snapshot: bool = False) -> None:
        """Opens a save for reading, which needs no room on its disk; the first write opens it anew.

        A `snapshot` stays as it is while the game goes on in another process.
        """
        self.path = path
        self._lock = threading.RLock()  # the screen reads the history while the game goes on
        self._writable = False
        _check_size(path)
        with self._faults():
            self._db = _reader(path, snapshot)
        try:
            self._check_kind()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, content: Content, checkpoint: bytes, opening: Step, summary: Summary) -> None:
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.execute(f"PRAGMA application_id = {APPLICATION}")
            db.execute(f"PRAGMA user_version = {VERSION}")
            for table in TABLES:
                db.execute(table)
            _put(db, "content", 0, msgspec.json.encode(content))
            _put_step(db, opening, checkpoint, summary)
            _write(path, db.serialize())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._writable:
                with suppress(sqlite3.Error):
                    self._db.execute("PRAGMA journal_mode = DELETE")  # leaves nothing beside the file
            self._db.close()

    def mend(self) -> None:
        """Makes the file whole by itself, from what a power cut left beside it."""
        with self.transaction():
            pass

    def content(self) -> Content:
        text = self._latest("content", 0)[1]
        if self._query("PRAGMA user_version") == [(1,)]:
            sections = self._decode(text, dict[str, Any])
            try:
                today = {key: version1.migrate(each, [], key == "tokens") for key, each in sections.items()}
            except (ValueError, RecursionError) as error:
                raise NewerSave(self.path) from error
            text = msgspec.json.encode(today)
        return self._decode(text, Content)

    def summary(self) -> Summary:
        return self._decode(self._latest("summary", 0)[1], Summary)

    def checkpoint(self, step: int) -> tuple[int, bytes]:
        """The last checkpoint up to this step, and the step that it was made after."""
        number, data = self._latest("checkpoints", step)
        if self._decode(data, State).version > STATE_VERSION:
            raise NewerSave(self.path)
        return number, data

    def steps(self, first: int, last: int) -> list[Step]:
        rows = self._query("SELECT data FROM steps WHERE number BETWEEN ? AND ? ORDER BY number", first, last)
        steps = [self._decode(self._unpack(data), Step) for (data,) in rows]
        numbered = all(step.number == first + index for index, step in enumerate(steps))
        if not numbered or len(steps) != max(last - first + 1, 0):
            raise DamagedSave(self.path, "damaged (part of its history is missing)")
        return steps

    def last_step(self) -> int:
        """Counting those that were undone."""
        return self._latest("steps", FILE_LIMIT)[0]

    def append(self, step: Step, checkpoint: bytes | None, summary: Summary) -> None:
        """Replaces the steps that were undone, if any."""
        with self.transaction():
            self._db.execute("DELETE FROM steps WHERE number >= ?", (step.number,))
            self._db.execute("DELETE FROM checkpoints WHERE number >= ?", (step.number,))
            _put_step(self._db, step, checkpoint, summary)

    def set_summary(self, summary: Summary) -> None:
        with self.transaction():
            _put_summary(self._db, summary)

    def verify(self) -> None:
        """Reads the whole file, where playing reads only the running stage."""
        if self._query("PRAGMA quick_check(1)") != [("ok",)]:
            raise DamagedSave(self.path, "damaged (its pages do not add up)")
        self.content()
        self.checkpoint(0)
        for (number,) in self._query("SELECT number FROM checkpoints"):
            self.checkpoint(number)
        last = max(self.last_step(), self.summary().steps)
        for first in range(0, last + 1, 1000):
            self.steps(first, min(first + 999, last))
        sealed = self._decode(self._latest("summary", 0)[1], _Seal).seal
        with self._lock, self._faults():
            if sealed not in (None, _seal(self._db, self.summary().steps)):
                raise DamagedSave(self.path, "damaged (its last answer is only partly written)")

    def lacks_its_log(self) -> bool:
        """Whether the first release played on in a log beside this file, of which nothing has reached it."""
        log = beside(self.path, "-wal")
        return _logged(self.path) and self.last_step() == 0 and not (log.exists() and log.stat().st_size)

    def copy_to(self, path: Path) -> None:
        """Writes one whole file that needs nothing beside it."""
        with self._lock, self._faults():
            _write(path, _whole(self._db))

    def _check_kind(self) -> None:
        if self._query("PRAGMA application_id") != [(APPLICATION,)]:
            raise DamagedSave(self.path, NOT_A_SAVE)
        if self._query("PRAGMA user_version")[0][0] > VERSION:
            raise NewerSave(self.path)
        if {sql for (sql,) in self._query("SELECT sql FROM sqlite_master")} != set(TABLES):
            raise DamagedSave(self.path, "damaged (its tables are not those of a save)")

    def _latest(self, table: str, up_to: int) -> tuple[int, bytes]:
        sql = f"SELECT number, data FROM {table} WHERE number <= ? ORDER BY number DESC LIMIT 1"
        for number, data in self._query(sql, min(up_to, FILE_LIMIT)):
            return number, self._unpack(data)
        raise DamagedSave(self.path, f"damaged (no {table})")

    def _unpack(self, data: Any) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            text = unpacker.decompress(data, RECORD_LIMIT)
        except (zlib.error, TypeError):
            text = b""
        if not unpacker.eof:
            raise DamagedSave(self.path, "damaged (a record fails its checksum)")
        return text

    def _decode(self, text: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(text, type=kind)
        except msgspec.ValidationError as error:  # whole, by its checksum, but in words that we lack
            raise NewerSave(self.path) from error
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise DamagedSave(self.path, "damaged (a record cannot be read)") from error

    def _query(self, sql: str, *values: int) -> list[Any]:
        with self._lock, self._faults():
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """One inside another is part of it."""
        with self._lock, self._faults():
            if self._db.in_transaction:
                yield
                return
            if not self._writable:
                reader, self._db = self._db, _connect(self.path, "rw")
                reader.close()
                # PERSIST spares the disk a file made and deleted at each commit.
                self._db.execute("PRAGMA journal_mode = PERSIST")
                self._db.execute("PRAGMA synchronous = FULL")
                self._writable = True
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield

    @contextmanager
    def _faults(self) -> Iterator[None]:
        """Tells a disk that fails from a file that is damaged."""
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = DISK_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if code is None:
                foreign = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB
                raise DamagedSave(self.path, NOT_A_SAVE if foreign else "damaged or cut short") from error
            if code != errno.EBUSY and _no_room(self.path.parent):
                code = errno.ENOSPC  # SQLite reports this in several ways
            raise StorageError(code, os.strerror(code), str(self.path)) from error


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(address, uri=True, timeout=1, isolation_level=None, check_same_thread=False)


def _reader(path: Path, snapshot: bool) -> sqlite3.Connection:
    if snapshot and _logged(path):  # or SQLite would leave an empty log beside it
        return _recovered(path)
    try:
        db = _connect(path, "ro")
        try:
            db.execute("PRAGMA schema_version")
        except sqlite3.Error:
            db.close()
            raise
    except sqlite3.OperationalError as error:
        if DISK_FAULTS.get(error.sqlite_errorcode & 0xFF) in (None, errno.EBUSY):
            raise
        return _recovered(path)
    if not snapshot:
        return db
    with closing(db):
        return _in_memory(db)


def _logged(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(100)[LOG_FLAGS] == b"\2\2"


def _recovered(path: Path) -> sqlite3.Connection:
    """SQLite must write to read a log, or a commit that was cut off: let it do so on a copy."""
    with tempfile.TemporaryDirectory(dir=MEMORY_FOLDER) as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "copy")))
        for ending in COMPANIONS:
            if (companion := beside(path, ending)).is_file() and companion.stat().st_size <= FILE_LIMIT:
                shutil.copyfile(companion, beside(copy, ending))
        with closing(_connect(copy, "rw")) as db:
            db.execute("PRAGMA schema_version")
            return _in_memory(db)


def _in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    copy.deserialize(_whole(db))
    return copy


def _whole(db: sqlite3.Connection) -> bytes:
    data = bytearray(db.serialize())
    data[LOG_FLAGS] = b"\1\1"
    return bytes(data)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _check_size(path: Path) -> None:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise DamagedSave(path, NOT_A_SAVE)
    if status.st_size == 0:
        raise DamagedSave(path, "the file is empty")
    if status.st_size > FILE_LIMIT:
        raise DamagedSave(path, f"too large for a saved game (more than {FILE_LIMIT // 1_000_000} MB)")


def _no_room(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < 100_000 and os.access(folder, os.W_OK)
    except OSError:
        return False


def _put_step(db: sqlite3.Connection, step: Step, checkpoint: bytes | None, summary: Summary) -> None:
    _put(db, "steps", step.number, msgspec.json.encode(step))
    if checkpoint:
        _put(db, "checkpoints", step.number, checkpoint)
    _put_summary(db, summary)


def _put_summary(db: sqlite3.Connection, summary: Summary) -> None:
    sealed = msgspec.to_builtins(summary) | {"seal": _seal(db, summary.steps)}
    _put(db, "summary", 0, msgspec.json.encode(sealed))


def _seal(db: sqlite3.Connection, step: int) -> int:
    """Ties a summary to its step and checkpoint: a file copied in mid-commit may mix old pages and new."""
    seal = 0
    for table in ("steps", "checkpoints"):
        sql = f"SELECT CAST(data AS BLOB) FROM {table} WHERE number <= ? ORDER BY number DESC LIMIT 1"
        for (data,) in db.execute(sql, (step,)).fetchall():
            seal = zlib.crc32(data, seal)
    return seal


def _put(db: sqlite3.Connection, table: str, number: int, text: bytes) -> None:
    """Compressed for the checksum as much as the size: SQLite would not notice a changed digit."""
    db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (number, zlib.compress(text)))


def _write(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise StorageError(error.errno, error.strerror, error.filename) from error
