"""What can be told of the computer without opening a device: for `doctor`, and for bug reports."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hardware import machine
from hardware.displays import displays, touch_display
from hardware.strip import serial_ports
from hardware.touch import touch_panels
from table.devices import find_cameras
from table.settings import Settings
from ui.i18n import N_, _

LEAST_FREE_MEGABYTES = 200
POWER_TROUBLES = {
    "under-voltage": (
        N_("Power: the voltage has dropped too low"),
        N_("Use the official power supply, and give the LEDs their own."),
    ),
    "hot": (N_("The Pi has slowed down because of heat"), N_("Fit a fan, or give it air.")),
}


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Literal["ok", "note", "fault"]
    text: str
    advice: str = ""


def lines(finding: Finding) -> str:
    mark = {"ok": "[ok]", "note": "[--]", "fault": "[!!]"}[finding.verdict]
    return f"{mark} {finding.text}" + (f"\n     {finding.advice}" if finding.advice else "")


def at_a_glance(settings: Settings, data: Path) -> Iterator[Finding]:
    """What can be told without opening a device, and so while the table runs."""
    yield storage(data)
    yield display(settings.screen.display)
    yield from touch()
    yield from unused(settings)
    if machine.pi_model():
        yield from power()


def storage(data: Path) -> Finding:
    folder = next(path for path in (data.absolute(), *data.absolute().parents) if path.exists())
    free = shutil.disk_usage(folder).free // 1_000_000
    text = _("Saves: {path}, with {megabytes} MB free").format(path=data, megabytes=free)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        return Finding("storage", "fault", text, _("This is not a folder that this user can write to."))
    if free < LEAST_FREE_MEGABYTES:
        return Finding("storage", "fault", text, _("Make room, for example by deleting recordings."))
    return Finding("storage", "ok", text)


def display(wanted: str) -> Finding:
    names, chosen = [each.name for each in displays()], touch_display(wanted)
    name = chosen.name if chosen else os.environ.get("DISPLAY")
    if not name:
        return Finding("display", "note", _("Screen: none found"), _("Connect it before you switch on."))
    text = _("Screen: {name}").format(name=name)
    how = _("If that is not the touchscreen, set screen.display to one of {names}.").format(
        names=", ".join(names)
    )
    if chosen and wanted and wanted.casefold() != name.casefold():
        return Finding(
            "display", "fault", text, _("{name} is not connected.").format(name=wanted) + " " + how
        )
    return (
        Finding("display", "note", text, how)
        if len(names) > 1 and not wanted
        else Finding("display", "ok", text)
    )


def touch() -> Iterator[Finding]:
    """A desktop has its mouse, and reads the panels itself."""
    panels, console = touch_panels(), bool(displays()) and not os.environ.get("DISPLAY")
    if not panels:
        how = _("An HDMI touchscreen needs its USB cable too, and some cables carry only power.")
        yield Finding("touch", "fault" if console else "note", _("Touch: no panel found"), how)
    for panel in panels:
        text = _("Touch: {name}").format(name=panel.name)
        if console and not os.access(panel.path, os.R_OK):
            yield Finding("touch", "fault", text, _("Add this user to the group input, and log in again."))
        else:
            yield Finding("touch", "ok", text)


def unused(settings: Settings) -> Iterator[Finding]:
    """What is plugged in but not in the settings. None of it is opened."""
    used = (settings.cameras.board.source, settings.cameras.tray.source, settings.lights.port)
    for key, found in (("cameras.board.source", find_cameras()), ("lights.port", serial_ports())):
        for value, label in found.items():
            if value not in used:
                how = _("To use it, pick it in Settings, or set {setting}").format(
                    setting=f'{key} = "{value}"'
                )
                yield Finding("found", "note", _("Found but not in use: {name}").format(name=label), how)


def power() -> Iterator[Finding]:
    troubles = machine.power_troubles()
    if troubles is None:
        yield Finding("power", "note", _("Power: vcgencmd could not tell"))
    elif not troubles:
        yield Finding("power", "ok", _("Power and temperature: fine since boot"))
    for trouble in sorted(troubles or ()):
        yield Finding("power", "fault", *map(_, POWER_TROUBLES[trouble]))
