"""Every light effect, as data."""

from dataclasses import dataclass
from typing import Literal

Colour = tuple[int, int, int]
Place = Literal["seat", "spaces", "board", "corners", "ring"]

WHITE: Colour = (255, 255, 255)
RED: Colour = (255, 0, 0)
AMBER: Colour = (255, 170, 0)
GOLD: Colour = (255, 220, 60)
GREEN: Colour = (0, 255, 60)
VIOLET: Colour = (190, 0, 255)
MAGENTA: Colour = (255, 0, 170)
# Purer than a screen's would be, since LEDs wash colours out.
GUILD_COLOURS: dict[str, Colour] = {
    "blue": (0, 90, 255),
    "green": (0, 255, 0),
    "orange": (255, 140, 0),
    "red": RED,
}


@dataclass(frozen=True)
class Effect:
    priority: int  # the higher is painted over the lower
    place: Place
    colour: Colour  # unless the cue brings its own
    motion: Literal["steady", "pulse", "fade", "chase"] = "steady"
    period: float = 1.0  # of a pulse, or of a chase from one crest to the next
    seconds: float | None = None  # None stays until it is cleared
    strength: float = 1.0
    layer: str | None = None  # effects on one layer replace each other


EFFECTS = {
    "turn": Effect(10, "seat", WHITE, strength=0.7),
    "reach": Effect(20, "spaces", WHITE, strength=0.5),
    "targets": Effect(30, "spaces", MAGENTA),
    "point": Effect(35, "spaces", WHITE, "pulse", period=1.6),
    "guard-warning": Effect(40, "spaces", AMBER, "pulse", period=1.2),
    "proposed": Effect(45, "spaces", MAGENTA, "pulse", period=0.7),
    "payback": Effect(50, "spaces", VIOLET, "pulse", period=0.8),
    "guard-attack": Effect(55, "spaces", RED, "pulse", period=0.6),
    "spawn": Effect(60, "spaces", GREEN, "pulse", period=1.0, seconds=3.0),
    "hit": Effect(65, "spaces", RED, "fade", seconds=0.9),
    "crit": Effect(70, "board", GOLD, "fade", seconds=0.7),
    "death": Effect(75, "board", RED, "fade", seconds=1.8),
    "quest": Effect(80, "board", GOLD, "chase", period=0.8, seconds=3.0),
    "victory": Effect(85, "board", GOLD, "chase", period=1.2),
    "wrong-move": Effect(90, "spaces", RED, "pulse", period=0.5),
    "fault": Effect(95, "corners", AMBER, "pulse", period=2.5),
    # Steady while dice are read, so that the camera sees a still picture.
    "tray-waiting": Effect(10, "ring", WHITE, strength=0.7, layer="tray"),
    "tray-reading": Effect(10, "ring", WHITE, layer="tray"),
    "tray-unsure": Effect(10, "ring", AMBER, layer="tray"),
}
