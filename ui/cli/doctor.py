"""`arcadia-table doctor`: test each device, and say how to mend what is wrong."""

import argparse
import importlib
import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from hardware import machine
from hardware.device import State
from table.devices import CAMERAS, Devices
from table.files import default_config, default_data
from table.settings import Settings, SettingsFile
from ui.findings import Finding, at_a_glance, lines
from ui.i18n import _, language, set_language
from ui.text.devices import advice, device_name, status_line
from ui.text.speech import greeting
from ui.voice import aloud, models

Pause = Callable[[float], None]
STEP_SECONDS = 0.05
PATIENCE_SECONDS = 30  # a camera may search long for its focus
WATCH_SECONDS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    parser.add_argument("--data", type=Path, default=default_data(), metavar="DIR", help="the data folder")
    parser.add_argument("--buttons", action="store_true", help="name each button pressed, for 20 seconds")
    parser.add_argument("--timings", action="store_true", help="time the vision code, as on a Pi")
    parser.add_argument("--json", action="store_true", help="one JSON object per finding")


def run(arguments: argparse.Namespace) -> int:
    if arguments.config:
        arguments.config.stat()  # a mistyped name must not pass for "all defaults"
    store = SettingsFile(arguments.config or default_config())
    set_language(store.current.screen.language)
    logging.getLogger("hardware").setLevel(logging.ERROR)  # the findings say it better
    faults = 0
    for finding in _findings(store, arguments):
        faults += finding.verdict == "fault"
        print(json.dumps(asdict(finding)) if arguments.json else lines(finding), flush=True)
    return 1 if faults else 0


def _findings(store: SettingsFile, arguments: argparse.Namespace) -> Iterator[Finding]:
    if store.problem:
        yield Finding(
            "settings", "fault", str(store.problem), _("Until it is mended, the defaults are used.")
        )
    else:
        yield Finding("settings", "ok", _("Settings: {path}").format(path=store.path))
    yield from at_a_glance(store.current, arguments.data)
    with Devices(store.current, folder=store.path.parent) as devices:
        yield from examine(devices, store.current, time.sleep)
        if arguments.buttons:
            yield from listen(devices, time.sleep)
    yield from voice(store, arguments.data)
    if machine.pi_model() or arguments.timings:
        yield from timings()


def examine(devices: Devices, settings: Settings, pause: Pause) -> Iterator[Finding]:
    for _step in _ticks(devices, PATIENCE_SECONDS, pause):
        if all(status.state is not State.STARTING for status in devices.status().values()):
            break
    for name, status in devices.status().items():
        text = status_line(name, status) + (f" ({status.detail})" if status.detail else "")
        if status.state is not State.OK:
            yield Finding(name, "note" if status.state is State.OFF else "fault", text, advice(name, status))
            if status.state is State.SILENT:
                yield _show_colours(devices, settings, pause)
            continue
        yield Finding(name, "note" if status.cautions else "ok", text, advice(name, status))
        if name in CAMERAS:
            yield _watch(devices, name, getattr(settings.cameras, name).fps, pause)
        elif name == "lights":
            yield _show_colours(devices, settings, pause)
        else:
            devices.light_buttons(0, 1, 2, 3)
            devices.sound("quest")
            _wait(devices, 1, pause)
            yield Finding(name, "note", _("Every lamp should have lit, and the buzzer sounded unless muted."))


def _watch(devices: Devices, camera: str, wanted: int, pause: Pause) -> Finding:
    first = devices.frame(camera)
    _wait(devices, WATCH_SECONDS, pause)
    last = devices.frame(camera)
    grey = last.grey() if last else None
    if first is None or last is None or grey is None:
        text = _("{camera}: the pictures stopped").format(camera=device_name(camera))
        return Finding(camera, "fault", text, advice(camera, devices.status()[camera]))
    rate, light = (last.number - first.number) / WATCH_SECONDS, float(grey.mean()) / 255
    problem = ""
    if light < 0.12:
        problem = _("Too dark: uncover the lens, or add a lamp above the table.")
    elif light > 0.9:
        problem = _("Too bright: move or soften the lamp.")
    elif rate < wanted / 2:
        problem = _("Too slow: add light, or choose a smaller picture.")
    text = _("{camera}: {rate:.0f} frames a second, brightness {light:.0%}")
    text = text.format(camera=device_name(camera), rate=rate, light=light)
    return Finding(camera, "fault" if problem else "ok", text, problem)


def _show_colours(devices: Devices, settings: Settings, pause: Pause) -> Finding:
    leds = [led for part in settings.lights.parts.values() for led in part]
    for colour in ((255, 0, 0), (0, 255, 0), (0, 0, 255)):
        devices.lights.probe(dict.fromkeys(leds, colour))
        _wait(devices, 1, pause)
    devices.lights.probe(None)
    text = _("{count} LEDs should have shown red, then green, then blue.").format(count=len(leds))
    return Finding("lights", "note", text, _("If not, check the length and the colour order in WLED."))


def listen(devices: Devices, pause: Pause) -> Iterator[Finding]:
    yield Finding(
        "buttons", "note", _("Press each button, and hold the one for shutdown. Nothing will happen.")
    )
    for _step in _ticks(devices, 20, pause):
        for press in devices.presses():
            key = f"buttons.{press.button}" if press.seat is None else f"buttons.confirm[{press.seat}]"
            yield Finding("buttons", "ok", _("Pressed: {button}").format(button=key))


def voice(store: SettingsFile, data: Path) -> Iterator[Finding]:
    """The table plays as well in silence, so nothing here is a fault."""
    wanted = store.current.voice
    if wanted.level == "off":
        yield Finding("speaker", "note", _("The voice is turned off."))
        return
    folder = models.folder_of(store.current, store.path.parent, data)
    try:
        with closing(aloud.engine_for(wanted, language(), folder)) as engine:
            clip = aloud.recorded(engine, greeting())
    except OSError as error:
        yield Finding("voice", "note", str(error))
        return
    how = engine.problem or _("For a natural one, use Settings, or run: arcadia-table voice fetch")
    plain = wanted.natural and not engine.ready
    yield Finding(
        "voice", "note" if plain else "ok", _("Voice: {name}").format(name=engine.name), how * plain
    )
    status = aloud.play(clip, wanted)
    text = status_line("speaker", status) + (f" ({status.detail})" if status.detail else "")
    how = advice("speaker", status) or _("You should have heard: {words}").format(words=greeting())
    yield Finding("speaker", "note" if status.faulty else "ok", text, how)


def timings() -> Iterator[Finding]:
    for area in ("dice", "board"):
        for figure in importlib.import_module(f"ui.bench.{area}").measure():
            yield Finding("vision", "note", f"{figure.name}: {figure.value:.3g} {figure.unit}")


def _ticks(devices: Devices, seconds: float, pause: Pause) -> Iterator[None]:
    for _step in range(round(seconds / STEP_SECONDS)):
        devices.tick()
        yield
        pause(STEP_SECONDS)


def _wait(devices: Devices, seconds: float, pause: Pause) -> None:
    for _step in _ticks(devices, seconds, pause):
        pass
