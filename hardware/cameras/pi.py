"""Raspberry Pi camera modules, read as MJPEG from an `rpicam-vid` child process."""

import contextlib
import fcntl
import os
import re
import select
import shutil
import subprocess

from hardware.cameras.camera import Capture, Source
from hardware.cameras.frame import JpegSplitter
from hardware.device import DeviceError, State

PROGRAM = "rpicam-vid"
MEASURE_MILLISECONDS = 2500
PIPE_BYTES = 1 << 20
# Asked for a smaller sensor mode, Camera Module 3 silently crops its view.
FULL_VIEW = (2304, 1296)


def pi_cameras() -> dict[int, str]:
    """The sensor's name for each camera number."""
    try:
        listing = _run([PROGRAM, "--list-cameras"]).stdout
    except (OSError, DeviceError):
        return {}
    return {int(number): name for number, name in re.findall(r"^(\d+) : (\S+) \[", listing, re.MULTILINE)}


def lock_options(metadata: str, mains_hz: int) -> list[str]:
    """Options that hold what the automatic modes had chosen by the last frame of `metadata`."""
    chosen = {
        name: [float(number) for number in re.findall(r"\d+(?:\.\d+)?", value)]
        for name, _, value in (line.partition("=") for line in metadata.splitlines())
    }
    options = []
    if chosen.get("ExposureTime") and chosen.get("AnalogueGain"):
        shutter = chosen["ExposureTime"][0]
        light = shutter * chosen["AnalogueGain"][0] * (chosen.get("DigitalGain") or [1.0])[0]
        flicker = 1e6 / (2 * mains_hz)
        if light >= flicker:  # whole flickers of the lamps, or bands roll through the picture
            shutter = max(shutter // flicker, 1) * flicker
        options += ["--shutter", f"{shutter:.0f}", "--gain", f"{light / max(shutter, 1):.3f}"]
    if len(chosen.get("ColourGains", ())) == 2:
        options += ["--awbgains", "{:.3f},{:.3f}".format(*chosen["ColourGains"])]
    if chosen.get("LensPosition"):
        options += ["--autofocus-mode", "manual", "--lens-position", f"{chosen['LensPosition'][0]:.3f}"]
    return options


class PiSource(Source):
    def __init__(self, number: int, capture: Capture) -> None:
        self._capture = capture
        mode = max(FULL_VIEW, (capture.width, capture.height))
        self._command = [
            *(PROGRAM, "--camera", str(number), "-n", "--codec", "mjpeg", "-q", "90"),
            *("--mode", "{}:{}:10:P".format(*mode), "--framerate", str(capture.fps)),
            *("--width", str(capture.width), "--height", str(capture.height)),
        ]
        self._locked: list[str] | None = None
        self._child: subprocess.Popen[bytes] | None = None

    def forget_exposure(self) -> None:
        self._locked = None

    def open(self) -> None:
        if shutil.which(PROGRAM) is None:
            raise DeviceError(State.NO_DRIVER, f"{PROGRAM} is not installed")
        if self._locked is None:
            self._locked = self._measure() if self._capture.lock else []
        command = [*self._command, *self._locked, "-t", "0", "--flush", "-o", "-"]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe)
        assert self._child.stdout and self._child.stderr
        self._video, self._messages = self._child.stdout.fileno(), self._child.stderr.fileno()
        with contextlib.suppress(OSError):
            fcntl.fcntl(self._video, fcntl.F_SETPIPE_SZ, PIPE_BYTES)  # a whole frame for each wake-up
        self._pipes = [self._video, self._messages]
        self._splitter = JpegSplitter()
        self._said = b""

    def _measure(self) -> list[str]:
        metadata = ("--metadata", "-", "--metadata-format", "txt")
        result = _run([*self._command, "-t", str(MEASURE_MILLISECONDS), *metadata])
        if result.returncode:
            raise _failure(result.stderr)
        return lock_options(result.stdout, self._capture.mains_hz)

    def read(self) -> bytes | None:
        ready = select.select(self._pipes, [], [], 0.1)[0]
        if self._messages in ready:  # left unread, a full pipe would stop the child
            said = os.read(self._messages, PIPE_BYTES)
            self._said = (self._said + said)[-2000:]
            if not said:
                self._pipes.remove(self._messages)
        if self._video not in ready:
            return None
        piece = os.read(self._video, PIPE_BYTES)
        if not piece:
            raise _failure(self._said.decode(errors="replace"))
        pictures = self._splitter.feed(piece)
        return pictures[-1] if pictures else None

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.kill()  # a stalled one ignores a polite request
            child.communicate(timeout=2)


def _run(command: list[str]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=7, check=False
        )
    except subprocess.TimeoutExpired:
        raise DeviceError(State.STALLED) from None


def _failure(said: str) -> DeviceError:
    last = (said.strip().splitlines() or [f"{PROGRAM} ended"])[-1].removeprefix("ERROR:").strip("* ")
    if "Permission denied" in said:
        return DeviceError(State.DENIED, last)
    if "no cameras available" in last or "camera is not available" in last:
        return DeviceError(State.MISSING, last)
    return DeviceError(State.BUSY if "failed to acquire camera" in last else State.FAILED, last)
