"""What can go wrong with a save. None of these has changed the file."""

import errno
from pathlib import Path


class DamagedSave(ValueError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.cause = cause


class NewerSave(ValueError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: saved by a newer version of Arcadia Table; upgrade to open it")


class StorageError(OSError):
    """The disk is at fault, not the save: trying again later may work."""

    @property
    def full(self) -> bool:
        return self.errno in (errno.ENOSPC, errno.EDQUOT)


class AlreadyRunning(OSError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"another copy of Arcadia Table is using {folder}; close it first")
