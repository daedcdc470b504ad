"""Tells systemd that the program is alive, for as long as every loop that matters is."""

import contextlib
import os
import socket
import threading
import time

from hardware.device import Clock


class Watchdog:
    """Does nothing outside a systemd service. It has no thread: pings come only from the loops' own beats."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        timeout = os.environ.get("WATCHDOG_USEC", "")
        self._interval = int(timeout) / 1e6 / 10 if timeout.isdecimal() else float("inf")
        self._pinged_at = clock()
        self._alive: dict[str, bool] = {}
        self._lock = threading.Lock()

    def ready(self) -> None:
        self._notify(b"READY=1")

    def stopping(self) -> None:
        self._notify(b"STOPPING=1")

    def beat(self, loop: str) -> None:
        """From its first beat on, no ping goes out unless `loop` has beaten since the last one."""
        with self._lock:
            self._alive[loop] = True
            if all(self._alive.values()) and self._clock() - self._pinged_at >= self._interval:
                self._pinged_at = self._clock()
                self._alive = dict.fromkeys(self._alive, False)
                self._notify(b"WATCHDOG=1")

    def forget(self, loop: str) -> None:
        """For a loop that ends on purpose."""
        with self._lock:
            self._alive.pop(loop, None)

    def _notify(self, message: bytes) -> None:
        if self._address:
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message, socket.MSG_DONTWAIT, self._address)
