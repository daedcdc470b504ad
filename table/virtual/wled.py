"""An LED controller on a pseudo-terminal, which takes bytes by the rules that WLED's serial port follows."""

import contextlib
import os
import shutil
import tempfile
import threading
import time
import tty
from collections.abc import Generator
from pathlib import Path

from hardware.device import Clock

Colour = tuple[int, int, int]
REALTIME_SECONDS = 2.5
OWN_COLOUR: Colour = (255, 160, 0)  # what a new WLED shows when nobody is driving it
BAUD_COMMANDS = range(0xB0, 0xB8)


class VirtualWled:
    """Give the product `port`, and call `poll` often. With `answers=False` it is a plain Adalight sketch."""

    def __init__(self, count: int, clock: Clock = time.monotonic, answers: bool = True) -> None:
        self.count = count
        self.frames = 0
        self.stalled = False  # a hung board: its USB chip still takes bytes, but nothing comes of them
        self._clock, self._answers = clock, answers
        self._folder = Path(tempfile.mkdtemp(prefix="virtual-wled-"))
        self.port = str(self._folder / "port")  # a link, like those in /dev/serial/by-id
        self._ends: tuple[int, ...] = ()
        self._lock = threading.RLock()
        self.plug_in()

    @property
    def colours(self) -> list[Colour]:
        if self._answers and not self._realtime():
            return [OWN_COLOUR if self._on else (0, 0, 0)] * self.count
        shown = self._shown
        return [(shown[at], shown[at + 1], shown[at + 2]) for at in range(0, 3 * self.count, 3)]

    def plug_in(self) -> None:
        with self._lock:
            self.unplug()
            self._ends = os.openpty()
            tty.setraw(self._ends[1])
            os.set_blocking(self._ends[0], False)
            Path(self.port).symlink_to(os.ttyname(self._ends[1]))
            self.reboot()

    def unplug(self) -> None:
        with self._lock:
            Path(self.port).unlink(missing_ok=True)
            for end in self._ends:
                os.close(end)
            self._ends = ()

    def close(self) -> None:
        self.unplug()
        shutil.rmtree(self._folder, ignore_errors=True)

    def reboot(self) -> None:
        self.stalled = self._deaf = False
        self._on = True
        self._shown = bytes(3 * self.count)
        self._shown_at = -float("inf")
        self._unread = bytearray()
        self._parser = self._parse()
        self._needs = next(self._parser)

    def poll(self) -> None:
        with self._lock, contextlib.suppress(BlockingIOError):
            while self._ends:
                self.receive(os.read(self._ends[0], 65536))

    def receive(self, data: bytes) -> None:
        if not self.stalled:
            self._unread += data
        while len(self._unread) >= self._needs and not self._deaf:
            piece = bytes(self._unread[: self._needs])
            del self._unread[: self._needs]
            self._needs = self._parser.send(piece)

    def _parse(self) -> Generator[int, bytes, None]:
        """Yields how many bytes it wants next. Like WLED, it waits for them for ever."""
        while True:
            first = yield 1
            if first == b"A":
                if (yield 1) == b"d" and (yield 1) == b"a":
                    high, low, check = yield 3
                    if check == high ^ low ^ 0x55:
                        self._show((yield 3 * (high * 256 + low + 1)))
            elif not self._answers:
                continue
            elif first == b"v" and self._ends:
                os.write(self._ends[0], b"WLED 2412100\r\n")
            elif first == b"{":
                request = first
                while not request.endswith(b"}") and len(request) < 100:
                    request += yield 1
                self._on = self._on and request != b'{"on":false}'
            elif first[0] in BAUD_COMMANDS[1:]:
                self._deaf = True  # it now listens at another speed

    def _show(self, colours: bytes) -> None:
        if self._answers and not self._realtime():
            colours = bytes(3 * self.count)  # entering realtime mode blanks what has just arrived
        self._shown = (colours + self._shown[len(colours) :])[: 3 * self.count]
        self._shown_at = self._clock()
        self.frames += 1

    def _realtime(self) -> bool:
        return self._clock() - self._shown_at <= REALTIME_SECONDS
