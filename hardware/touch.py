"""Touch panels on the bare console, read from the kernel's input devices whenever they are there.

Kivy's own readers look once, at start, and take multi-touch panels only.
"""

import contextlib
import fcntl
import logging
import os
import struct
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hardware import machine
from hardware.device import Clock

INPUT = Path("/dev/input")
LOOK_SECONDS = 1.0
# The numbers of linux/input.h and input-event-codes.h.
EVENT = struct.Struct("llHHi")  # time, kind, code, value
AXIS = struct.Struct("6i")  # value, least, most, and more
GET_AXIS, GRAB = 0x80184540, 0x40044590
SYNC, KEY, ABSOLUTE = 0, 1, 3
REPORT, DROPPED = 0, 3
X, Y, SLOT, MULTI_X, MULTI_Y, TRACKING_ID = 0x00, 0x01, 0x2F, 0x35, 0x36, 0x39
LEFT_BUTTON, TOOL_FINGER, TOUCH = 0x110, 0x145, 0x14A
POINTER, DIRECT = 0, 1
USB = "0003"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TouchPanel:
    name: str
    path: Path
    multi: bool
    usb: bool


@dataclass(frozen=True)
class Touch:
    phase: Literal["begin", "update", "end"]
    finger: tuple[str, int]
    x: float  # from 0 at the left to 1
    y: float  # from 0 at the top to 1


def touch_panels() -> list[TouchPanel]:
    """Opens none of them. The simplest panels pose as a mouse that knows its position."""
    panels = []
    for event in sorted(machine.SYS.glob("class/input/event*")):
        device = event / "device"
        axes, keys, traits = (
            _bits(device / name) for name in ("capabilities/abs", "capabilities/key", "properties")
        )
        multi = {SLOT, MULTI_X, MULTI_Y} <= axes
        touchpad = DIRECT not in traits and (POINTER in traits or TOOL_FINGER in keys)
        if not touchpad and (multi or ({X, Y} <= axes and keys & {TOUCH, LEFT_BUTTON})):
            usb = machine.read(device / "id/bustype") == USB
            panels.append(TouchPanel(machine.read(device / "name"), INPUT / event.name, multi, usb))
    return panels


def _bits(path: Path) -> set[int]:
    mask = int("0" + "".join(word.zfill(16) for word in machine.read(path).split()), 16)
    return {bit for bit in range(mask.bit_length()) if mask >> bit & 1}


class _Reader:
    def __init__(self, panel: TouchPanel) -> None:
        self._panel = panel
        self._axes = (MULTI_X, MULTI_Y) if panel.multi else (X, Y)
        self._file = os.open(panel.path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            self._ranges = {axis: self._axis(axis) for axis in self._axes}
            self._slot = self._axis(SLOT)[0] if panel.multi else 0
        except OSError:
            os.close(self._file)
            raise
        with contextlib.suppress(OSError):
            fcntl.ioctl(self._file, GRAB, 1)  # or SDL reports each tap too, as a click
        self._places: dict[tuple[int, int], int] = {}  # by slot and axis: the kernel sends only changes
        self._down: set[int] = set()
        self._told: dict[int, Touch] = {}

    def _axis(self, axis: int) -> tuple[int, ...]:
        return AXIS.unpack(fcntl.ioctl(self._file, GET_AXIS + axis, bytes(AXIS.size)))[:3]

    def read(self) -> list[Touch]:
        """Raises OSError once the panel has gone."""
        try:
            data = os.read(self._file, EVENT.size * 1024)
        except BlockingIOError:
            return []
        if not data:
            raise OSError("unplugged")
        touches, multi = [], self._panel.multi
        for _seconds, _microseconds, kind, code, value in EVENT.iter_unpack(data):
            if (kind, code) == (SYNC, REPORT):
                touches += self._changes()
            elif (kind, code) == (SYNC, DROPPED):  # the lifting of a finger may be among what was lost
                self._down.clear()
            elif (kind, code) == (ABSOLUTE, SLOT) and multi:
                self._slot = value
            elif kind == ABSOLUTE and code in self._axes:
                self._places[self._slot, code] = value
            elif (kind, code) == (ABSOLUTE, TRACKING_ID) and multi:
                self._press(value >= 0)
            elif kind == KEY and code in (TOUCH, LEFT_BUTTON) and not multi:
                self._press(value > 0)
        return touches

    def _press(self, down: bool) -> None:
        self._down = self._down | {self._slot} if down else self._down - {self._slot}

    def _changes(self) -> list[Touch]:
        touches = []
        for slot in sorted(self._down | self._told.keys()):
            last = self._told.pop(slot, None)
            if last and slot not in self._down:  # where it last was: some panels jump as they are let go
                touches.append(Touch("end", last.finger, last.x, last.y))
                continue
            x, y = (self._part(slot, axis) for axis in self._axes)
            self._told[slot] = Touch("update" if last else "begin", (self._panel.path.name, slot), x, y)
            if not last or (x, y) != (last.x, last.y):
                touches.append(self._told[slot])
        return touches

    def _part(self, slot: int, axis: int) -> float:
        first, least, most = self._ranges[axis]
        return min(max((self._places.get((slot, axis), first) - least) / max(most - least, 1), 0), 1)

    def close(self) -> list[Touch]:
        os.close(self._file)
        self._down.clear()
        return self._changes()


class Touches:
    """Every panel's touches. `read` never waits, so the screen can call it for each frame."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._readers: dict[TouchPanel, _Reader] = {}
        self._look_at = -float("inf")
        self._nodes: set[Path] | None = None
        self._unopened = False

    def read(self) -> list[Touch]:
        if self._clock() >= self._look_at:
            self._look_at = self._clock() + LOOK_SECONDS
            self._look()
        touches = []
        for panel, reader in list(self._readers.items()):
            try:
                touches += reader.read()
            except OSError:
                log.warning("touch: %s has gone", panel.name)
                touches += self._readers.pop(panel).close()
                self._unopened = True
        return touches

    def _look(self) -> None:
        nodes = set(INPUT.glob("event*"))
        if nodes == self._nodes and not self._unopened:
            return
        self._nodes, self._unopened = nodes, False
        panels = touch_panels()
        if not panels:
            log.warning("touch: no panel found yet")
        for panel in panels:
            try:
                if panel not in self._readers:
                    self._readers[panel] = _Reader(panel)
                    log.info("touch: %s", panel.name)
            except OSError as error:  # udev grants access a moment after the device appears
                log.warning("touch: %s: %s", panel.name, error)
                self._unopened = True

    def close(self) -> None:
        while self._readers:
            self._readers.popitem()[1].close()
