"""Everything on the GPIO pins: buttons, lamps and the buzzer."""

import os
import queue
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from hardware.device import Clock, Device, DeviceError, State, Status
from hardware.pins import header_pins

Tune = Sequence[tuple[int, float]]  # hertz (0 is a rest) and seconds


@dataclass(frozen=True)
class Wiring:
    """BCM pin numbers, under names of the caller's choosing. Buttons close to ground."""

    buttons: Mapping[str, int] = field(default_factory=dict)
    lamps: Mapping[str, int] = field(default_factory=dict)
    buzzer: int = 0
    passive_buzzer: bool = True
    debounce: float = 0.05
    held: Mapping[str, float] = field(default_factory=dict)  # buttons that count only after so many seconds
    long: Mapping[str, float] = field(default_factory=dict)  # those that then count as "NAME long" instead


class Panel(Device):
    def __init__(self, wiring: Wiring, pin_factory: Any = None, clock: Clock = time.monotonic) -> None:
        super().__init__("buttons", clock)
        self._wiring, self._pin_factory = wiring, pin_factory
        self._presses: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._changed_at: dict[str, float] = {}
        self._held_since: dict[str, float] = {}
        self._let_go_at: dict[str, float] = {}  # of a button that was not held for long
        self._lit: dict[str, float] = {}
        self._notes: Sequence[tuple[int, float]] = ()  # hertz, and when the note ends
        self._parts: list[Any] = []  # closed last to first

    def presses(self) -> list[str]:
        """The buttons pressed since the last call."""
        return [self._presses.get() for _ in range(self._presses.qsize())]

    def light(self, lamp: str, on: bool, blink: bool = False) -> None:
        self._lit[lamp] = (0.5 if blink else 1.0) if on else 0.0  # the part of each second that it is lit

    def play(self, tune: Tune) -> None:
        end = self._clock()
        self._notes = [(hertz, end := end + seconds) for hertz, seconds in tune]
        self._wake.set()

    def _connect(self) -> None:
        import gpiozero

        factory = self._pin_factory or gpiozero.Device.pin_factory
        if factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
            self._parts.append(factory := header_pins())

        def claim(kind: Any, pin: int) -> Any:
            self._parts.append(kind(pin, pin_factory=factory))
            return self._parts[-1]

        wiring = self._wiring
        try:
            for name, pin in wiring.buttons.items():
                button = claim(partial(gpiozero.DigitalInputDevice, pull_up=True), pin)
                button.when_activated = partial(self._edge, name, True)
                button.when_deactivated = partial(self._edge, name, False)
            self._lamps = {name: claim(gpiozero.LED, pin) for name, pin in wiring.lamps.items()}
            kind = (
                partial(gpiozero.PWMOutputDevice, frequency=None)
                if wiring.passive_buzzer
                else gpiozero.Buzzer
            )
            self._buzzer = claim(kind, wiring.buzzer) if wiring.buzzer else None
        except Exception as error:
            if isinstance(error, gpiozero.GPIOPinInUse) or "busy" in str(error):  # lgpio's "GPIO busy"
                raise DeviceError(State.BUSY, str(error)) from error
            raise
        self._hertz = 0
        self._report(Status(State.OK))

    def _edge(self, name: str, down: bool) -> None:
        """On gpiozero's thread. A plain press counts at once, if the contact was quiet before it."""
        now = self._clock()
        quiet = now - self._changed_at.get(name, -float("inf")) >= self._wiring.debounce
        self._changed_at[name] = now
        if name in self._wiring.long:
            self._edge_of_long(name, down, quiet, now)
        elif not down:
            self._held_since.pop(name, None)
        elif name in self._wiring.held:
            self._held_since[name] = now
        elif quiet:
            self._presses.put(name)

    def _edge_of_long(self, name: str, down: bool, quiet: bool, now: float) -> None:
        """Only letting go tells a short press from a long one. `_work` waits for the bouncing to end."""
        if not down:
            if name in self._held_since:
                self._let_go_at[name] = now
                self._wake.set()
        elif not quiet:
            self._let_go_at.pop(name, None)
        else:
            if self._let_go_at.pop(name, None) is not None:
                self._presses.put(name)
            self._held_since[name] = now

    def _work(self, now: float) -> float:
        for name, at in self._let_go_at.copy().items():
            if now - at >= self._wiring.debounce and self._let_go_at.pop(name, None) is not None:
                self._held_since.pop(name, None)
                self._presses.put(name)
        for name, since in self._held_since.copy().items():
            if (
                name not in self._let_go_at
                and now - since >= {**self._wiring.held, **self._wiring.long}[name]
            ):
                self._held_since.pop(name, None)
                self._presses.put(name if name in self._wiring.held else f"{name} long")
        for name, lamp in self._lamps.items():
            lit = now % 1 < self._lit.get(name, 0)
            if lamp.is_lit != lit:
                lamp.value = lit
        hertz, end = next(((hertz, end) for hertz, end in self._notes if end > now), (0, now + 0.1))
        if self._buzzer is not None and hertz != self._hertz:
            self._hertz = hertz
            if self._wiring.passive_buzzer:
                self._buzzer.frequency = hertz or None  # at 0% duty, lgpio would go on writing the pin
            self._buzzer.value = 0.5 if hertz else 0
        return min(end - now, self._wiring.debounce if self._let_go_at else 0.1)

    def _disconnect(self) -> None:
        self._held_since.clear()
        self._let_go_at.clear()
        with ExitStack() as parts:  # one that fails must not keep the others, or the chip, claimed
            for part in self._parts:
                parts.callback(part.close)
                if hasattr(part, "off"):
                    parts.callback(part.off)
            self._parts = []
