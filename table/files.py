"""Reading and writing the files that people keep, and where they live by default."""

import difflib
import itertools
import os
import stat
import tempfile
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import charset_normalizer
import platformdirs

NAME = "arcadia-table"
TEXT_LIMIT = 1_000_000


def default_config() -> Path:
    """The settings file. The installed service passes its own with `--config`."""
    return platformdirs.user_config_path(NAME) / "settings.toml"


def default_data() -> Path:
    """The folder for saves, backups, calibration, taught dice and recordings."""
    return platformdirs.user_data_path(NAME)


def resolve(folder: Path, written: str) -> Path:
    """A path as someone wrote it in a file that lies in `folder`."""
    return folder / os.path.expanduser(written)  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def read_text(path: Path | str, limit: int = TEXT_LIMIT) -> str:
    """The text of a file of at most `limit` bytes, however an editor saved it, with "\\n" line ends."""
    with Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"{path}: too large (more than {limit:,} bytes)")
    encodings = ["utf_16", *(("utf_16_le", "utf_16_be") if b"\0" in data else ("utf_8", "cp1252"))]
    # Maps and settings are not prose, so the library's own ranking errs. A misreading is always longer.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False
    )
    text = min(map(str, readings), key=lambda reading: len(reading.encode()), default="\0")
    if any(chr(control) in text for control in range(9)):
        raise ValueError(f"{path}: not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").removesuffix("\x1a")


def parse_toml(text: str) -> dict[str, Any]:
    """Its ValueError quotes the offending line, since that names the key."""
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("not valid TOML: nested too deeply") from None
    except ValueError as error:
        number = str(error).rpartition("(at line ")[2].partition(",")[0]
        lines = text.rstrip().split("\n")
        line = lines[min(int(number), len(lines)) - 1] if number.isdecimal() else lines[-1]
        pasted = " (retype its spaces: some are no-break ones)" if "\xa0" in line else ""
        raise ValueError(f"not valid TOML: {error}: {line.strip()[:80]}{pasted}") from None


def unused_name(path: Path) -> Path:
    """`path`, with a number if a file has that name already."""
    numbered = (path.with_stem(f"{path.stem}-{count}") for count in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())


def write_atomically(path: Path | str, data: bytes | str) -> None:
    """After a power cut the file is whole: either the old one or the new. Makes its folder if needed."""
    target = Path(os.path.realpath(path))  # write through a link, not over it
    content = data.encode() if isinstance(data, str) else data
    try:
        if target.exists() and not target.is_file():
            Path(path).write_bytes(content)  # a pipe or a device must not be replaced
        else:
            _replace(target, content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # not the temporary name


def _replace(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=".writing-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            _inherit_access(descriptor, target)
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        Path(temporary).replace(target)
    finally:
        Path(temporary).unlink(missing_ok=True)
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _inherit_access(descriptor: int, target: Path) -> None:
    try:
        old = target.stat() if target.exists() else None
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode) if old else 0o644)
        if old:
            os.fchown(descriptor, old.st_uid, old.st_gid)
    except PermissionError:
        pass  # someone else's file, or a USB stick with no permissions


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` is most likely a misspelling of, for "did you mean"."""
    folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(name.casefold(), folded, n=1)
    return folded[matches[0]] if matches else None
