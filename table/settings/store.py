"""The settings file, which both its owner and the screens write."""

import threading
from collections.abc import Mapping
from pathlib import Path

import msgspec

from table.files import read_text, resolve, write_atomically
from table.settings.checks import SettingsError, checked
from table.settings.model import Settings
from table.settings.toml import edited, parse, put, to_toml

LIMIT = 100_000


def load_settings(path: Path) -> Settings:
    """Raises OSError if the file cannot be read, and ValueError if it is wrong."""
    return _read(path)[1]


def _read(path: Path) -> tuple[str, Settings]:
    text = read_text(path, LIMIT)
    try:
        return text, checked(parse(text))
    except SettingsError as error:
        raise SettingsError(error.key, error.cause, path) from None


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """`settings` with dotted keys changed: `{"sound.muted": True}`. Raises SettingsError."""
    data = msgspec.to_builtins(settings)
    put(data, changes)
    return checked(data)


class SettingsFile:
    """Always has settings: the defaults if the file is missing or broken. A broken file is never written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.current = Settings()
        self.problem: SettingsError | None = None
        self._unsaved: dict[str, object] = {}
        self._changing, self._saving = threading.Lock(), threading.Lock()
        try:
            self.current = self._on_disk()[1]
        except SettingsError as error:
            self.problem = error

    def resolve(self, path: str) -> Path:
        """A path as written in the settings, which starts from the file's own folder."""
        return resolve(self.path.parent, path)

    def change(self, changes: Mapping[str, object]) -> Settings:
        """All or nothing, and in memory only, so that a screen can call it; `save` writes."""
        with self._changing:
            self.current = changed(self.current, changes)
            self._unsaved = self._unsaved | dict(changes)
            return self.current

    def save(self) -> bool:
        """Writes the changed keys into the file as it is now. False, with a `problem`, if it cannot."""
        with self._saving:
            changes = self._unsaved
            try:
                text, settings = self._on_disk()
                write_atomically(self.path, edited(text, changes, changed(settings, changes)))
            except SettingsError as error:
                self.problem = error
            except OSError as error:
                self.problem = SettingsError("", f"cannot be saved: {error.strerror}", self.path)
            else:
                self.problem = None
                with self._changing:
                    if self._unsaved is changes:
                        self._unsaved = {}
            return self.problem is None

    def _on_disk(self) -> tuple[str, Settings]:
        try:
            text, settings = _read(self.path)
        except FileNotFoundError:
            text, settings = "", Settings()
        except SettingsError:
            raise
        except OSError as error:
            raise SettingsError("", f"cannot be read: {error.strerror}", self.path) from None
        except ValueError as error:
            raise SettingsError("", str(error).removeprefix(f"{self.path}: "), self.path) from None
        return text if text.strip() else to_toml(settings), settings
