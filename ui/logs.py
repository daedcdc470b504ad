"""Logs go to stderr, which under systemd is the journal. No line of code can flood it."""

import logging
import os
import sys
import time
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path

LOG_FOLDER, LOG_BYTES = "log", 500_000
BURST = 5
QUIET_SECONDS = 60.0
_SYSLOG_LEVELS = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3}


class FloodFilter(logging.Filter):
    """Lets each logging call through a few times a minute, and then says how many were left out."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._windows: dict[tuple[str, int, str], tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        call, now = (record.pathname, record.lineno, record.threadName or ""), self._clock()
        began, count = self._windows.get(call, (now, 0))
        if now - began >= QUIET_SECONDS:
            if count > BURST:
                record.msg = f"{record.msg} ({count - BURST} more like this were left out)"
            began, count = now, 0
        self._windows[call] = (began, count + 1)
        return count < BURST


class JournalFormatter(logging.Formatter):
    """The journal adds the time itself, and reads the level from a prefix on each line."""

    def format(self, record: logging.LogRecord) -> str:
        level = _SYSLOG_LEVELS.get(record.levelno, 2)
        return "\n".join(f"<{level}>{line}" for line in super().format(record).splitlines())


def start_logging() -> None:
    """The journal gets each device's comings and goings; a terminal gets only warnings."""
    journal = _stderr_is_journal()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JournalFormatter() if journal else logging.Formatter("%(levelname)s: %(message)s"))
    handler.addFilter(FloodFilter())
    debug = bool(os.environ.get("ARCADIA_DEBUG"))
    level = logging.DEBUG if debug else logging.INFO if journal else logging.WARNING
    handler.setLevel(level)  # Kivy's logger has a level of its own
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)


def keep_log(data: Path) -> None:
    """A short copy for bug reports: the table's own user may not read the journal."""
    try:
        (data / LOG_FOLDER).mkdir(exist_ok=True)
        handler = _KeptLog(
            data / LOG_FOLDER / "table.log", maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8"
        )
    except OSError:
        return  # a full disk is told of elsewhere
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    handler.setLevel(logging.INFO)
    handler.addFilter(FloodFilter())
    root = logging.getLogger()
    root.addHandler(handler)
    root.setLevel(min(root.level, logging.INFO))


class _KeptLog(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """The same line has gone to stderr."""


def _stderr_is_journal() -> bool:
    """A desktop's terminals inherit JOURNAL_STREAM too, so it is compared with the real stderr."""
    stream = os.fstat(2)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
