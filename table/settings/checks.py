"""Turns plain data into `Settings`, or says which key is wrong and why."""

import ipaddress
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import inspect

from table.files import nearest
from table.settings.model import MOST_LEDS, VERSION, Cameras, Dice, Lights, Settings

SCHEMA = inspect.type_info(Settings)


class SettingsError(ValueError):
    """`key` is dotted, as in "lights.port", and empty if the file as a whole is at fault."""

    def __init__(self, key: str, cause: str, file: object = "") -> None:
        super().__init__(": ".join(str(part) for part in (file, key, cause) if part))
        self.key, self.cause = key, cause


def checked(data: Mapping[str, Any]) -> Settings:
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise SettingsError("version", f"{version} is from a newer Arcadia Table; this one reads {VERSION}")
    data = _in_our_case(data, SCHEMA)
    _check(data, SCHEMA, "")
    settings = msgspec.convert(data, Settings)
    if not re.fullmatch(r"auto|[a-z]{2,3}(_[A-Z]{2})?", settings.screen.language):
        language = _written(settings.screen.language)
        raise SettingsError("screen.language", f'must be "auto" or a code such as "es", not {language}')
    _check_address(settings.phones.address)
    _check_dice(settings.dice)
    _check_cameras(settings.cameras)
    _check_lights(settings.lights)
    _check_pins(settings)
    return settings


def bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def keys(kind: inspect.Type = SCHEMA, prefix: str = "") -> Iterator[str]:
    for field in kind.fields if isinstance(kind, inspect.StructType) else ():
        yield prefix + field.name
        yield from keys(bare(field.type), f"{prefix}{field.name}.")


def _check(value: object, kind: inspect.Type, key: str) -> None:
    kind = bare(kind)
    if isinstance(kind, inspect.StructType) and isinstance(value, Mapping):
        fields = {field.name: field.type for field in kind.fields}
        prefix = f"{key}." if key else ""
        for name, item in value.items():
            if name not in fields:
                raise SettingsError(
                    prefix + name, "no such setting" + _suggestion(prefix, name, list(fields))
                )
            _check(item, fields[name], prefix + name)
    elif isinstance(kind, inspect.VarTupleType) and isinstance(value, list | tuple):
        if kind.min_length not in (None, len(value)):
            raise SettingsError(key, f"must have {kind.min_length} values, not {len(value)}")
        for item in value:
            _check(item, kind.item_type, key)
    elif wanted := _wanted(value, kind):
        raise SettingsError(key, f"must be {wanted}, not {_written(value)}")


def _in_our_case(value: Any, kind: inspect.Type, key: str = "") -> Any:
    """Choices and the language may be typed in capitals."""
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    match kind, value:
        case inspect.StructType(fields=fields), Mapping():
            kinds = {field.name: field.type for field in fields}
            return {k: _in_our_case(v, kinds[k], k) if k in kinds else v for k, v in value.items()}
        case inspect.VarTupleType(item_type=item), list():
            return [_in_our_case(each, item) for each in value]
        case inspect.LiteralType(), str():
            return value.lower()
        case _, str() if key == "language":
            return value[:3].lower() + value[3:].upper() if "_" in value[:3] else value.lower()
    return value


def _suggestion(prefix: str, name: str, siblings: list[str]) -> str:
    misplaced = [key for key in keys() if key.rpartition(".")[2] == name]
    sibling = nearest(name, siblings)
    guesses = misplaced or ([prefix + sibling] if sibling else [])
    return f"; did you mean {' or '.join(guesses)}?" if guesses else f"; there are {', '.join(siblings)}"


def _wanted(value: Any, kind: inspect.Type) -> str | None:
    """What `value` should have been, if it will not do."""
    match kind:
        case inspect.BoolType():
            return None if isinstance(value, bool) else "true or false"
        case inspect.StrType():
            return None if isinstance(value, str) and not re.search(r"[\0-\x1f]", value) else "text in quotes"
        case inspect.LiteralType(values=choices):
            fits = any(type(value) is type(choice) and value == choice for choice in choices)
            return None if fits else "one of " + ", ".join(map(_written, choices))
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            whole = isinstance(kind, inspect.IntType)
            number = type(value) is int or (type(value) is float and not whole)
            fits = number and least <= value and (most is None or value <= most)
            span = f"from {least}" if most is None else f"from {least} to {most}"
            return None if fits else f"a {'whole ' if whole else ''}number {span}"
        case inspect.VarTupleType():
            return "a list in [ ]"
        case _:
            return "a [section]"


def _written(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:60] + "..."


def _check_address(address: str) -> None:
    try:
        ipaddress.ip_address(address or "0.0.0.0")
    except ValueError:
        cause = f'must be an address such as "192.168.1.20", or "", not {_written(address)}'
        raise SettingsError("phones.address", cause) from None


def _check_dice(dice: Dice) -> None:
    """Any order will do, but the odds must stay the game's."""
    for key in ("attack_pips", "defense_pips"):
        faces = Counter(getattr(Dice(), key))
        if Counter(getattr(dice, key)) != faces:
            listed = ", ".join(f"{count} {face}" for face, count in faces.items())
            raise SettingsError(f"dice.{key}", f"must have the real die's faces: {listed}")


def _check_cameras(cameras: Cameras) -> None:
    for name, camera in (("board", cameras.board), ("tray", cameras.tray)):
        if not re.fullmatch(r"|pi:[0-9]|usb:[^/]+|file:.+", camera.source):
            cause = f'must be "pi:0", "usb:NAME", "file:VIDEO" or "", not {_written(camera.source)}'
            raise SettingsError(f"cameras.{name}.source", cause)
    if cameras.tray.source and cameras.tray.source == cameras.board.source:
        raise SettingsError("cameras.tray.source", 'is the board camera; leave it "" and set tray_region')
    region = cameras.tray_region
    if region and not (len(region) == 4 and region[0] < region[2] and region[1] < region[3]):
        raise SettingsError("cameras.tray_region", "must be [left, top, right, bottom], enclosing something")


def _check_lights(lights: Lights) -> None:
    for name, leds in lights.parts.items():
        if leds.stop > MOST_LEDS:
            raise SettingsError(f"lights.{name}", f"ends at LED {leds.stop}; the most is {MOST_LEDS}")
        if leds.stop >= lights.max_milliamps:
            raise SettingsError("lights.max_milliamps", f"is less than {leds.stop} LEDs draw when dark")
        if lights.baud < (least := 2 * 10 * (3 * leds.stop + 6)):  # two frames a second
            raise SettingsError("lights.baud", f"must be at least {least} for {leds.stop} LEDs")
    for (name, leds), (other, others) in itertools.combinations(lights.parts.items(), 2):
        if leds.start < others.stop and others.start < leds.stop:
            cause = f"shares LEDs with lights.{name}, which has {leds.start} to {leds.stop - 1}"
            raise SettingsError(f"lights.{other}.first", cause)


def _check_pins(settings: Settings) -> None:
    buttons = settings.buttons
    uses = [
        *(("buttons.confirm", pin) for pin in buttons.confirm),
        *(("buttons.lamps", pin) for pin in buttons.lamps),
        *(
            (f"buttons.{name}", getattr(buttons, name))
            for name in ("undo", "repeat", "shutdown", "status_led")
        ),
        ("sound.buzzer", settings.sound.buzzer),
    ]
    for (first, pin), (second, other) in itertools.combinations(uses, 2):
        if pin and pin == other:
            raise SettingsError(second, f"pin {pin} is already used by {first}")
