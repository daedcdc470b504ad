"""Settings as commented TOML, and changes to a file that keep its owner's comments and order."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit
from msgspec import inspect

from table.files import parse_toml
from table.settings.checks import SCHEMA, SettingsError, bare
from table.settings.model import Settings

HEADING = "# Arcadia Table's settings. Every key is optional, and paths start from this file's folder."


def parse(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except ValueError as error:
        raise SettingsError("", str(error)) from None


def to_toml(settings: Settings) -> str:
    return "\n".join([HEADING, "", *_section(settings, SCHEMA, "")]) + "\n"


def _section(values: object, kind: inspect.Type, prefix: str) -> Iterator[str]:
    assert isinstance(kind, inspect.StructType)
    for field in kind.fields:
        value = getattr(values, field.name)
        if isinstance(field.type, inspect.StructType):
            yield from ("", *_comment(field.type.cls.__doc__ or ""), f"[{prefix}{field.name}]")
            yield from _section(value, field.type, f"{prefix}{field.name}.")
        else:
            yield from _comment(_description(field.type))
            yield f"{field.name} = {tomlkit.item(value).as_string()}"


def _description(kind: inspect.Type) -> str:
    assert isinstance(kind, inspect.Metadata) and kind.extra_json_schema
    text = str(kind.extra_json_schema["description"])
    choices = bare(kind)
    if isinstance(choices, inspect.LiteralType):
        text += f" One of {', '.join(json.dumps(choice) for choice in choices.values)}."
    return text


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, 98, break_on_hyphens=False)]


def put(document: Any, changes: Mapping[str, object]) -> None:
    """Sets dotted keys in nested tables."""
    for key, value in changes.items():
        table, (name, *rest) = document, key.split(".")
        while rest and isinstance(table.get(name), Mapping):
            table, name = table[name], rest.pop(0)
        entry: object = list(value) if isinstance(value, tuple) else value
        for inner in reversed(rest):  # whole, since tomlkit may lose what is added to a new section later
            entry = {inner: entry}
        table[name] = entry


def edited(text: str, changes: Mapping[str, object], result: Settings) -> str:
    """`text` with `changes`. A file in a shape that cannot be edited in place is written out afresh."""
    expected = parse(text)
    put(expected, changes)
    try:
        document = tomlkit.parse(text)
        put(document, changes)
        if parse(document.as_string()) == expected:
            return document.as_string()
    except (ValueError, tomlkit.exceptions.TOMLKitError):
        pass
    return to_toml(result)
