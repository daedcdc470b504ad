"""Takes cues from any thread, and paints them as layers."""

import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from hardware.device import Clock
from table.lights.effects import EFFECTS, GREEN, Colour, Effect
from table.lights.layout import SEAT_SIDES, Layout, Space
from table.lights.limits import FlashLimit, Levels, within_power
from table.lights.pose import SQUARE, Pose
from table.settings.model import Lights
from vision.board.calibration import Calibration

BEAT_SECONDS = 0.4  # passing effects that are cued together take turns
LONGEST_WAIT = 2.0  # and any that would come later than this no longer say anything
CHASE_LEDS = 12


@dataclass
class Cue:
    name: str
    colour: Colour
    seat: int | None
    spaces: frozenset[Space]
    start: float = field(default=0.0, compare=False)
    leds: list[int] | None = field(default=None, compare=False)

    @property
    def effect(self) -> Effect:
        return EFFECTS[self.name]

    def over(self, now: float) -> bool:
        return self.effect.seconds is not None and now >= self.start + self.effect.seconds


class LightShow:
    def __init__(self, lights: Lights, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._held: dict[str, Cue] = {}
        self._passing: list[Cue] = []
        self._probe: Mapping[int, Colour] | None = None
        self._board, self._pose = (9, 9), SQUARE
        self._flash_limit = FlashLimit(0)
        self._painted: tuple[object, bytes] | None = None  # a picture that will not change, and what of
        self.configure(lights)

    def configure(self, lights: Lights) -> None:
        with self._lock:
            self._lights = lights
            self._layout = Layout(lights, *self._board, self._pose)
            for cue in (*self._held.values(), *self._passing):
                cue.leds = None

    def set_board(self, columns: int, rows: int) -> None:
        """The size of the map in play, in spaces."""
        self._board = (columns, rows)
        self.configure(self._lights)

    def follow(self, calibration: Calibration | None, home: Calibration | None = None) -> None:
        """Points at spaces where the camera has the map, however it lies. The seats' sides stay put.

        `home` is from `load_home`. With no calibration, the map is taken to lie square in the middle.
        """
        self._pose = Pose(calibration, home)
        self.configure(self._lights)

    def show(
        self, effect: str, colour: Colour | None = None, seat: int | None = None, spaces: Iterable[Space] = ()
    ) -> None:
        """A lasting effect replaces its earlier cue, and cueing it again unchanged does not restart it."""
        now = self._clock()
        cue = Cue(effect, colour or EFFECTS[effect].colour, seat, frozenset(spaces), now)
        with self._lock:
            if cue.effect.seconds is not None:
                self._passing = [other for other in self._passing if not other.over(now)]
                cue.start = max([now, *(other.start + BEAT_SECONDS for other in self._passing)])
                if cue.start - now <= LONGEST_WAIT:
                    self._passing.append(cue)
            elif self._held.get(layer := cue.effect.layer or effect) != cue:
                self._held[layer] = cue

    def clear(self, *effects: str) -> None:
        """Ends the named effects, or with no names all of them."""
        ending = effects or EFFECTS
        with self._lock:
            self._held = {layer: cue for layer, cue in self._held.items() if cue.name not in ending}
            self._passing = [cue for cue in self._passing if cue.name not in ending]

    def probe(self, leds: Mapping[int, Colour] | None) -> None:
        """Shows just these LEDs, by their number on the chain, until it is called with None."""
        self._probe = leds

    def light_top(self, on: bool) -> None:
        """Shows just the top side, so that the owner can say where the camera has it."""
        self.probe(
            dict.fromkeys(self._layout.leds("seat", SEAT_SIDES.index("top"), ()), GREEN) if on else None
        )

    def paint(self) -> bytes:
        """R, G and B for each LED, as they should be now."""
        with self._lock:
            now, probe = self._clock(), self._probe
            cues = [
                cue
                for cue in (*self._held.values(), *self._passing)
                if cue.start <= now and not cue.over(now)
            ]
            scene = (self._layout, probe, cues)
            if self._painted and self._painted[0] == scene:
                return self._painted[1]
            wanted = within_power(self._colours(cues, probe, now), self._lights)
            if len(wanted) > self._flash_limit.count:
                self._flash_limit = FlashLimit(len(wanted))
            levels = self._flash_limit.apply(wanted, now)
            frame = (levels * 255 + 1e-6).astype(np.uint8).tobytes()
            still = all(cue.effect.motion == "steady" for cue in cues) and np.array_equal(levels, wanted)
            self._painted = (scene, frame) if still else None
            return frame

    def _colours(self, cues: list[Cue], probe: Mapping[int, Colour] | None, now: float) -> Levels:
        # Never fewer LEDs than before, or those beyond would keep their last colour.
        colours = np.zeros((max(self._layout.length, self._flash_limit.count, max(probe or [-1]) + 1), 3))
        if probe is None:
            for cue in sorted(cues, key=lambda cue: cue.effect.priority):
                self._blend(cue, now - cue.start, colours)
        else:
            for led, colour in probe.items():
                colours[led] = np.array(colour) / 255
        return colours

    def _blend(self, cue: Cue, age: float, colours: Levels) -> None:
        effect = cue.effect
        if cue.leds is None:
            cue.leds = self._layout.leds(effect.place, cue.seat, cue.spaces)
        colour = np.array(cue.colour) / 255 * effect.strength
        if effect.motion == "fade":
            left = 1 - age / (effect.seconds or effect.period)
            colours[cue.leds] = colour * left + colours[cue.leds] * (1 - left)
        elif effect.motion == "steady":
            colours[cue.leds] = colour
        else:  # never mixed with what lies below, so that its colour is always its own
            lag = np.arange(len(cue.leds))[:, None] / CHASE_LEDS if effect.motion == "chase" else 0
            colours[cue.leds] = colour * (0.65 + 0.35 * np.cos(2 * np.pi * (age / effect.period - lag)))
