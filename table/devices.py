"""Opens the devices that the settings name. No call here waits on one, and none raises when one is away."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from hardware.cameras.camera import Camera, Capture, DrawnSource, Source
from hardware.cameras.frame import Frame, Picture
from hardware.cameras.pi import PiSource, pi_cameras
from hardware.cameras.usb import UsbSource, usb_cameras
from hardware.cameras.video import VideoSource
from hardware.device import Clock, Device, State, Status
from hardware.panel import Panel, Tune, Wiring
from hardware.strip import Strip
from table.files import resolve
from table.lights import LightShow
from table.settings import Settings

T = TypeVar("T")
CAMERAS = ("board", "tray")
NAMES = (*CAMERAS, "lights", "buttons")
# The wiring in the build guide, as changes to the settings.
GUIDE_WIRING: dict[str, object] = {
    "buttons.confirm": (5, 6, 13, 19),
    "buttons.lamps": (12, 16, 20, 21),
    "buttons.undo": 26,
    "buttons.repeat": 22,
    "buttons.shutdown": 17,
    "buttons.status_led": 27,
    "sound.buzzer": 18,
}
NO_WIRING = {key: (0,) * 4 if isinstance(pins, tuple) else 0 for key, pins in GUIDE_WIRING.items()}
TUNES: dict[str, Tune] = {
    "accepted": [(1760, 0.04)],
    "proposed": [(1319, 0.04), (0, 0.03), (1319, 0.04)],
    "turn": [(880, 0.07), (1319, 0.1)],
    "question": [(1047, 0.08), (0, 0.06), (1397, 0.12)],
    "wrong": [(220, 0.15), (0, 0.06), (196, 0.25)],
    "alarm": [(1568, 0.08), (0, 0.05), (1568, 0.08)],
    "hit": [(330, 0.08)],
    "death": [(523, 0.12), (392, 0.12), (262, 0.3)],
    "quest": [(784, 0.1), (988, 0.1), (1175, 0.2)],
    "victory": [(523, 0.14), (659, 0.14), (784, 0.14), (1047, 0.3), (784, 0.14), (1047, 0.5)],
}


@dataclass(frozen=True)
class Press:
    button: Literal["confirm", "hold", "undo", "repeat", "shutdown"]
    seat: int | None = None


_PRESSES = {
    **{f"confirm {seat}": Press("confirm", seat) for seat in range(4)},
    "undo": Press("undo"),
    "repeat": Press("repeat"),
    "shutdown": Press("shutdown"),
}
_HOLDS = {f"confirm {seat} long": Press("hold", seat) for seat in range(4)}
LONG_PRESS = 1.0  # seconds


def find_cameras() -> dict[str, str]:
    """A label for each camera found, by its `source` setting. Takes a second or two."""
    pi = {f"pi:{number}": f"Raspberry Pi {sensor.name} ({number})" for number, sensor in pi_cameras().items()}
    usb = {f"usb:{name}": name.removeprefix("usb-").removesuffix("-video-index0") for name in usb_cameras()}
    return pi | {source: label.replace("_", " ") for source, label in usb.items()}


def wiring_of(settings: Settings) -> Wiring:
    buttons = settings.buttons
    inputs = dict(
        zip(_PRESSES, (*buttons.confirm, buttons.undo, buttons.repeat, buttons.shutdown), strict=True)
    )
    lamps = {f"seat {seat}": pin for seat, pin in enumerate(buttons.lamps)} | {"status": buttons.status_led}
    return Wiring(
        buttons={name: pin for name, pin in inputs.items() if pin},
        lamps={name: pin for name, pin in lamps.items() if pin},
        buzzer=settings.sound.buzzer,
        passive_buzzer=settings.sound.passive,
        debounce=buttons.debounce_ms / 1000,
        held={"shutdown": buttons.hold_seconds},
        long={f"confirm {seat}": LONG_PRESS for seat in range(4)},
    )


class Devices:
    """Call `tick` from the game loop. With `threads=False` that also runs the devices, on your `clock`.

    `pictures` and `pin_factory` are where the virtual table plugs in. `folder` is the settings file's.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        folder: Path = Path(),
        clock: Clock = time.monotonic,
        threads: bool = True,
        pictures: Mapping[str, Callable[[], Picture | None]] | None = None,
        pin_factory: Any = None,
    ) -> None:
        self.lights = LightShow(settings.lights, clock)
        self._folder, self._clock, self._threads = folder, clock, threads
        self._pictures, self._pin_factory = pictures or {}, pin_factory
        self._open: dict[str, Device] = {}
        self._closed: dict[str, Device] = {}
        self._opened_with: dict[str, object] = {}
        self._lit_seats: tuple[int, ...] = ()
        self.voiced = False  # a speaker is telling the game, so the buzzer keeps to its shortest beep
        self._worker = ThreadPoolExecutor(1, "meanwhile")
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        """Reopens only the devices whose own settings have changed."""
        self._muted = settings.sound.muted
        self.lights.configure(settings.lights)
        cameras = settings.cameras
        for name, camera in zip(CAMERAS, (cameras.board, cameras.tray), strict=True):
            capture = Capture(camera.width, camera.height, camera.fps, cameras.lock, cameras.mains_hz)
            source = self._source(name, camera.source, capture)
            self._use(name, (camera.source, capture), Camera(name, source, self._clock) if source else None)
        port, baud, answers = settings.lights.port, settings.lights.baud, settings.lights.answers
        strip = Strip(port, baud, self.lights.paint, self._clock, answers) if port else None
        self._use("lights", (port, baud, answers), strip)
        wiring = wiring_of(settings)
        fitted = wiring.buttons or wiring.lamps or wiring.buzzer
        self._use("buttons", wiring, Panel(wiring, self._pin_factory, self._clock) if fitted else None)

    def _source(self, name: str, source: str, capture: Capture) -> Source | None:
        if name in self._pictures:
            return DrawnSource(self._pictures[name], capture.fps)
        match source.partition(":"):
            case "pi", _, number:
                return PiSource(int(number), capture)
            case "usb", _, stable_name:
                return UsbSource(stable_name, capture)
            case "file", _, path:
                return VideoSource(resolve(self._folder, path), capture.fps, self._clock)
        return None

    def _use(self, name: str, made_from: object, device: Device | None) -> None:
        if self._opened_with.get(name) == made_from:
            return
        self._opened_with[name] = made_from
        self._close(name)
        if device is not None:
            self._open[name] = device
            if self._threads:
                device.start(after=self._closed.get(name))

    def _close(self, name: str) -> None:
        if device := self._open.pop(name, None):
            device.close()
            self._closed[name] = device

    def tick(self) -> None:
        faulty = any(status.faulty for status in self.status().values())
        if faulty:
            self.lights.show("fault")
        else:
            self.lights.clear("fault")
        if panel := self._panel():
            panel.light("status", True, blink=faulty)
            for seat in range(4):
                panel.light(f"seat {seat}", seat in self._lit_seats)
        if not self._threads:
            for device in list(self._open.values()):
                device.step()

    def status(self) -> dict[str, Status]:
        devices = self._open.copy()
        return {name: devices[name].status if name in devices else Status(State.OFF) for name in NAMES}

    def frame(self, camera: str) -> Frame | None:
        """The newest frame of "board" or "tray"; None if there is no such camera or it is away."""
        device = self._open.get(camera)
        return device.latest() if isinstance(device, Camera) else None

    def meanwhile(self, job: Callable[[], T]) -> "Future[T]":
        """Runs what takes seconds beside the game loop."""
        future = self._worker.submit(job)
        if not self._threads:
            wait([future])
        return future

    def measure_light(self) -> None:
        """Has the cameras measure and lock again. Do it before reference pictures are taken, not after."""
        for device in list(self._open.values()):
            if isinstance(device, Camera):
                device.measure_again()

    def presses(self) -> list[Press]:
        panel = self._panel()
        return [(_PRESSES | _HOLDS)[name] for name in panel.presses()] if panel else []

    def light_buttons(self, *seats: int) -> None:
        """Lights these seats' confirm buttons and no others."""
        self._lit_seats = seats

    def sound(self, tune: str) -> None:
        notes = TUNES[tune]
        if (panel := self._panel()) and not self._muted and not (self.voiced and tune != "accepted"):
            panel.play(notes)

    def _panel(self) -> Panel | None:
        device = self._open.get("buttons")
        return device if isinstance(device, Panel) else None

    def close(self) -> None:
        """Leaves the LEDs and lamps dark. The one call that waits, for a moment."""
        self._worker.shutdown(wait=False, cancel_futures=True)
        for name in NAMES:
            self._close(name)
        for device in self._closed.values():
            device.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
