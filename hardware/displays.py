"""The screens that are connected, and which of them takes the touches."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from hardware import machine
from hardware.touch import touch_panels

BUILT_IN = ("DSI", "DPI", "SPI", "eDP", "LVDS")


@dataclass(frozen=True)
class Display:
    name: str  # of its connector: "DSI-1"
    card: int  # these numbers change between boots
    index: int = field(compare=False)  # among that card's connected screens, as SDL counts them
    pixels: int = field(compare=False)


def displays() -> list[Display]:
    found: list[Display] = []
    for connector in sorted(machine.SYS.glob("class/drm/card*-*"), key=_kernel_order):
        card, _dash, name = connector.name.removeprefix("card").partition("-")
        if machine.read(connector / "status") == "connected" and not name.startswith("Writeback"):
            sides = re.findall(r"\d+", machine.read(connector / "modes"))[:2]
            index = sum(other.card == int(card) for other in found)
            found.append(Display(name, int(card), index, math.prod(map(int, sides))))
    return found


def _kernel_order(connector: Path) -> tuple[int, bool, str]:
    """Older kernels give no id. A Pi 4 then has HDMI first."""
    return int(machine.read(connector / "connector_id") or 0), "HDMI" not in connector.name, connector.name


def touch_display(wanted: str = "") -> Display | None:
    """The `wanted` one if it is there, or else a guess: no kernel says which screen a panel lies on.

    Touches by USB come from a screen with a cable of its own, and a touchscreen is smaller than a monitor.
    """
    panels = touch_panels()
    built_in = not panels or not all(panel.usb for panel in panels)

    def unlikely(display: Display) -> tuple[bool, bool, int]:
        named = display.name.casefold() == wanted.casefold()
        return not named, display.name.startswith(BUILT_IN) != built_in, display.pixels

    return min(displays(), key=unlikely, default=None)
