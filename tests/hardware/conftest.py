import pytest

from hardware import machine
from table.devices import GUIDE_WIRING, Devices
from table.settings import Settings, changed
from table.virtual.pins import VirtualPins
from table.virtual.wled import VirtualWled


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


class Rig:
    """The real devices on a pty and mock pins, on a simulated clock."""

    def __init__(self, clock, changes, leds, answers, pictures):
        self.clock = clock
        self.wled = VirtualWled(leds, clock, answers)
        self.pins = VirtualPins()
        self.settings = changed(Settings(), GUIDE_WIRING | {"lights.port": self.wled.port} | changes)
        self.devices = Devices(
            self.settings, clock=clock, threads=False, pictures=pictures, pin_factory=self.pins.factory
        )
        self.lights = self.devices.lights

    def run(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.clock.now += 0.05
            self.devices.tick()
            self.wled.poll()

    def state(self, device):
        return self.devices.status()[device].state

    def lit(self):
        return {led: colour for led, colour in enumerate(self.wled.colours) if any(colour)}


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def make_rig(clock):
    rigs = []

    def make(changes=None, leds=168, answers=True, pictures=None):
        rigs.append(Rig(clock, changes or {}, leds, answers, pictures))
        rigs[-1].run(0.5)
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.devices.close()
        rig.wled.close()


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a stand-in for a system program on a PATH that has nothing else."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return install


@pytest.fixture
def sysfs(tmp_path, monkeypatch):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    monkeypatch.setattr(machine, "SYS", tmp_path)
    return write
