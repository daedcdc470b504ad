"""Raspberry Pi camera modules, read as MJPEG from an `rpicam-vid` child process."""

import contextlib
import fcntl
import os
import re
import select
import shutil
import subprocess
import threading
from dataclasses import dataclass, field

from hardware.cameras.camera import Capture, Source
from hardware.cameras.frame import JpegSplitter
from hardware.cameras.metering import Metering
from hardware.device import DeviceError, State

PROGRAM = "rpicam-vid"
PIPE_BYTES = 1 << 20
MEASURING_FPS, MEASURING_MILLISECONDS = 10, 20_000  # the least, and the most
_listing = threading.Lock()  # a listing holds every camera for a moment


@dataclass(frozen=True)
class Sensor:
    name: str = ""
    size: tuple[int, int] = (4608, 2592)  # Camera Module 3's
    bits: int = 10
    rates: dict[tuple[int, int], float] = field(default_factory=dict)  # frames a second in each mode

    def options(self, capture: Capture, fps: int) -> list[str]:
        """The whole sensor, binned if that is enough. Any other mode silently crops the view."""
        binned = self.size[0] // 2, self.size[1] // 2
        enough = binned[0] >= capture.width and binned[1] >= capture.height
        too_slow = self.rates.get(self.size, fps) < fps
        offered = binned in self.rates or self.size not in self.rates
        mode = binned if offered and (enough or too_slow) else self.size
        rate = min(fps, int(self.rates.get(mode, fps)))  # asked for more, rpicam-vid takes a cropped mode
        return ["--mode", f"{mode[0]}:{mode[1]}:{self.bits}:P", "--framerate", str(rate)]


def pi_cameras() -> dict[int, Sensor]:
    try:
        with _listing:
            command = [PROGRAM, "--list-cameras"]
            listing = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=7,
                check=False,
            ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return {}
    sensors = {}
    heading = r"^(\d+) : (\S+) \[(\d+)x(\d+)(?: (\d+)-bit)?.*((?:\n .*)*)"
    for number, name, width, height, bits, modes in re.findall(heading, listing, re.MULTILINE):
        rates = {
            (int(w), int(h)): float(fps) for w, h, fps in re.findall(r"(\d+)x(\d+) \[([\d.]+) fps", modes)
        }
        sensors[int(number)] = Sensor(name, (int(width), int(height)), int(bits or 10), rates)
    return sensors


class PiSource(Source):
    """To lock, it first runs a child that prints what the automatic modes choose, until they have settled."""

    def __init__(self, number: int, capture: Capture) -> None:
        self._number, self._capture = number, capture
        self._sensor = Sensor()
        self._metering = Metering()
        self._child: subprocess.Popen[bytes] | None = None

    def forget_exposure(self) -> None:
        self._metering = Metering()

    def open(self) -> None:
        if shutil.which(PROGRAM) is None:
            raise DeviceError(State.NO_DRIVER, f"{PROGRAM} is not installed")
        if not self._sensor.name:
            self._sensor = pi_cameras().get(
                self._number, self._sensor
            )  # if it is not there, the child says why
        self._streaming = self._metering.settled or not self._capture.lock
        if self._streaming:
            self._stream()
        else:
            self._metering = Metering()
            metadata = ("--metadata", "-", "--metadata-format", "txt")
            self._start(max(self._capture.fps, MEASURING_FPS), "-t", str(MEASURING_MILLISECONDS), *metadata)

    def _stream(self) -> None:
        capture, metering = self._capture, self._metering
        held = metering.options(capture) if capture.lock else ["--flicker-period", f"{capture.flicker:.0f}us"]
        cautions = {"noir": "noir" in self._sensor.name, "focus": metering.unfocused}
        self.cautions = tuple(caution for caution, applies in cautions.items() if applies)
        self._streaming = True
        self._start(capture.fps, *held, "-t", "0", "--flush", "-o", "-")

    def _start(self, fps: int, *options: str) -> None:
        command = [
            *(PROGRAM, "--camera", str(self._number), "-n", "--codec", "mjpeg", "-q", "90"),
            *self._sensor.options(self._capture, fps),
            *("--width", str(self._capture.width), "--height", str(self._capture.height), *options),
        ]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe)
        assert self._child.stdout and self._child.stderr
        self._output, self._messages = self._child.stdout.fileno(), self._child.stderr.fileno()
        with contextlib.suppress(OSError):
            fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, PIPE_BYTES)  # a whole frame for each wake-up
        self._pipes = [self._output, self._messages]
        self._splitter = JpegSplitter()
        self._said = b""

    def read(self) -> bytes | None:
        piece = self._piece()
        self.measuring = piece is not None and not self._streaming
        if piece is not None and not self._streaming:
            assert self._child
            self._metering.feed(piece, last=not piece and self._child.wait(2) == 0)
            if self._metering.settled:
                self.close()
                self._stream()
                return None
        if piece == b"":
            raise _failure(self._said.decode(errors="replace"))
        pictures = self._splitter.feed(piece) if piece and self._streaming else []
        return pictures[-1] if pictures else None

    def _piece(self) -> bytes | None:
        """What the child has written, if anything; empty once it has ended."""
        ready = select.select(self._pipes, [], [], 0.1)[0]
        if self._messages in ready:  # left unread, a full pipe would stop the child
            said = os.read(self._messages, PIPE_BYTES)
            self._said = (self._said + said)[-2000:]
            if not said:
                self._pipes.remove(self._messages)
        return os.read(self._output, PIPE_BYTES) if self._output in ready else None

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.kill()  # a stalled one ignores a polite request
            child.communicate(timeout=2)


def _failure(said: str) -> DeviceError:
    last = (said.strip().splitlines() or [f"{PROGRAM} ended"])[-1].removeprefix("ERROR:").strip("* ")
    if "Permission denied" in said:
        return DeviceError(State.DENIED, last)
    if "no cameras available" in last or "camera is not available" in last:
        return DeviceError(State.MISSING, last)
    return DeviceError(State.BUSY if "failed to acquire camera" in last else State.FAILED, last)
