"""What every device shares: a status, and reconnecting by itself on a thread of its own."""

import errno
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

Clock = Callable[[], float]
RETRY_SECONDS = 0.5
QUICK_RETRIES, SLOW_RETRY_SECONDS = 20, 1.5  # starting a camera in vain is costly on a Pi
log = logging.getLogger(__name__)


class State(StrEnum):
    OFF = "off"  # not in the settings
    STARTING = "starting"
    OK = "ok"
    MISSING = "missing"
    STALLED = "stalled"
    SILENT = "silent"  # open, but it has never answered
    DENIED = "denied"
    BUSY = "busy"
    NO_DRIVER = "no-driver"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    state: State
    detail: str = ""  # technical and untranslated: a size, a version or the system's own message
    cautions: tuple[str, ...] = ()  # it works, but could do better: "noir", "focus"

    @property
    def faulty(self) -> bool:
        return self.state not in (State.OFF, State.STARTING, State.OK)


class DeviceError(Exception):
    def __init__(self, state: State, detail: str = "") -> None:
        super().__init__(detail or state)
        self.status = Status(state, detail)


_STATE_OF_ERRNO: dict[int | None, State] = {
    **dict.fromkeys((errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO), State.MISSING),
    **dict.fromkeys((errno.EACCES, errno.EPERM), State.DENIED),
    **dict.fromkeys((errno.EBUSY, errno.EAGAIN), State.BUSY),
}


def status_of(error: Exception) -> Status:
    if isinstance(error, DeviceError):
        return error.status
    if isinstance(error, OSError):
        return Status(_STATE_OF_ERRNO.get(error.errno, State.FAILED), error.strerror or str(error))
    return Status(State.FAILED, " ".join(f"{type(error).__name__}: {error}".split()))


class Device:
    """Subclasses connect, work and disconnect, and may raise anything: it becomes the status.

    `start` runs `step` on a thread. On a simulated clock, call `step` yourself instead.
    """

    def __init__(self, name: str, clock: Clock = time.monotonic) -> None:
        self.name = name
        self._status = Status(State.STARTING)
        self._clock = clock
        self._connected = False
        self._retry_at = -float("inf")
        self._failures = 0
        self._closing = False
        self._wake = threading.Event()
        self._thread: threading.Thread | None = None
        self._predecessor: Device | None = None

    @property
    def status(self) -> Status:
        return self._status

    def _connect(self) -> None:
        raise NotImplementedError

    def _work(self, now: float) -> float:
        """Does what is due, and returns the seconds until there may be more."""
        raise NotImplementedError

    def _disconnect(self) -> None:
        """Lets go of whatever is held, also after a `_connect` that failed halfway."""
        raise NotImplementedError

    def step(self) -> float:
        if self._closing or self._clock() < self._retry_at:
            return RETRY_SECONDS / 5
        try:
            if not self._connected:
                self._connect()
                self._connected = True
            return self._work(self._clock())
        except Exception as error:  # drivers raise their own kinds, and none may end the game
            self._report(status_of(error))
            self._release()
            self._failures += 1
            wait = RETRY_SECONDS if self._failures < QUICK_RETRIES else SLOW_RETRY_SECONDS
            self._retry_at = self._clock() + wait
            return 0.0

    def start(self, after: "Device | None" = None) -> None:
        """`after` is the closing device that this one replaces, and may still hold the port or pins."""
        self._predecessor = after
        self._thread = threading.Thread(target=self._run, name=self.name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Returns at once; `join` waits until the device has been let go."""
        self._closing = True
        self._wake.set()
        if self._thread is None:
            self._release()

    def join(self, seconds: float = 2.0) -> None:
        if self._thread is not None:
            self._thread.join(seconds)

    def _run(self) -> None:
        if self._predecessor is not None:
            self._predecessor.join()
            self._predecessor = None
        while not self._closing:
            if self._wake.wait(self.step()):
                self._wake.clear()
        self._release()

    def _release(self) -> None:
        self._connected = False
        try:
            self._disconnect()
        except Exception as error:
            log.debug("%s: while letting go: %s", self.name, error)

    def _report(self, status: Status) -> None:
        if status.state != self._status.state:
            level = logging.WARNING if status.faulty else logging.INFO
            log.log(level, "%s: %s %s", self.name, status.state, status.detail)
        if status.state is State.OK:
            self._failures = 0
        self._status = status
