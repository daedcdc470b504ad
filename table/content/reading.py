"""Turning one pack's text into content, with a plain account of each mistake."""

import re
import typing
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from table.content import version1
from table.content.limits import MAX_PROBLEMS
from table.content.model import Content
from table.content.vocabulary import ALL
from table.files import nearest, parse_toml

PACK_VERSION = 2
_TEXTS = ("name", "text", "doubt")  # by language, and kept as typed
_MOST_CHOICES = 1000  # to compare with each misspelt word
_SPACE = r"[a-z]\d{1,2}"


@dataclass(frozen=True)
class Problem:
    file: str
    entry: str  # "cards.flail", or "" for the file as a whole
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.entry, self.cause) if part)


class Pack(NamedTuple):
    content: Content  # the entries that are sound
    problems: list[Problem]  # the mistakes in the others
    version: int = PACK_VERSION
    notes: tuple[Problem, ...] = ()  # what version 1 let pass, and never played


@lru_cache(maxsize=1024)  # a pack repeats the same few keys and words
def slug(text: str) -> str:
    """An id as we keep it: "Jøhan" is johan, "Orc Captain" orc_captain, "d1" D1 and "d2 | d1" D1|D2."""
    plain = unicodedata.normalize("NFKD", text.strip().casefold().replace("ø", "o"))
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter) and letter not in "'’")
    if edge := re.fullmatch(rf"({_SPACE})\s*\|\s*({_SPACE})", plain):
        return "|".join(sorted(edge.groups(), key=lambda space: (space[0], int(space[1:])))).upper()
    return plain.upper() if re.fullmatch(_SPACE, plain) else "_".join(plain.split())


def suggestion(word: str, choices: typing.Collection[str]) -> str:
    found = nearest(word, choices) if len(choices) <= _MOST_CHOICES and len(word) <= 100 else None
    return f" (did you mean {found}?)" if found else ""


def read_pack(file: str, text: str) -> Pack:
    if not text.strip():
        return Pack(Content(), [Problem(file, "", "the file is empty")])
    try:
        raw = parse_toml(text)
    except ValueError as error:
        return Pack(Content(), [Problem(file, "", str(error))])
    sections = typing.get_type_hints(Content)
    content = Content()
    problems: list[Problem] = []
    notes: list[Problem] = []
    raw = {slug(key): value for key, value in raw.items()}
    version = raw.pop("version", 1)
    if type(version) is not int or not 1 <= version <= PACK_VERSION:
        cause = f"is {version!r}; this table reads versions 1 to {PACK_VERSION}"
        cause += ", with no quotes" * isinstance(version, str)
        return Pack(content, [Problem(file, "version", cause)])
    for section, entries in raw.items():
        if len(problems) >= MAX_PROBLEMS:
            return Pack(Content(), problems)
        if section not in sections:
            problems.append(Problem(file, section, "unknown section" + suggestion(section, sections)))
        elif not isinstance(entries, dict):
            problems.append(Problem(file, section, f"write each entry as [{section}.its_id]"))
        else:
            kind = typing.get_args(sections[section])[1]
            for key, entry in entries.items():
                if len(problems) >= MAX_PROBLEMS:
                    return Pack(Content(), problems)
                noted: list[str] = []
                try:
                    entry = _tidy(entry)
                    today = version1.migrate(entry, noted, section == "tokens") if version == 1 else entry
                    _add(getattr(content, section), key, today, kind)
                except (ValueError, RecursionError) as error:
                    hint = "; this needs version = 2 at the top" * (version == 1 and _is_newer(entry, kind))
                    problems.append(Problem(file, f"{section}.{key}", _explain(str(error), version) + hint))
                notes += [Problem(file, f"{section}.{key}", note) for note in noted]
    return Pack(content, problems, version, tuple(notes[:MAX_PROBLEMS]))


def _is_newer(entry: Any, kind: type) -> bool:
    """Whether it is in today's words, and has effects that version 1 cannot read."""
    try:
        msgspec.convert(entry, kind)
        version1.migrate(entry, [])
    except (msgspec.ValidationError, RecursionError):
        return False
    except ValueError as error:
        return " - at " in str(error)
    return False


def _add(entries: dict[str, Any], key: str, raw: Any, kind: type) -> None:
    if not re.fullmatch(r"\w[\w-]{0,59}", slug(key)):
        raise ValueError("an id is up to 60 letters, digits, - and _")
    if slug(key) in entries:
        raise ValueError("it is there twice")
    entries[slug(key)] = msgspec.convert(raw, kind)


def _tidy(value: Any, key: str = "") -> Any:
    if key in _TEXTS:
        return _name(value, key)
    if key == "amount" and isinstance(value, str) and slug(value) == "all":
        return ALL
    if key == "tiles" and isinstance(value, list):
        return [" ".join(row.upper().split()) if isinstance(row, str) else row for row in value]
    if isinstance(value, dict):
        if len({slug(each) for each in value}) < len(value):
            raise ValueError(f"{key or 'it'} has the same key twice, in another letter case")
        return {slug(each): _tidy(inner, slug(each)) for each, inner in value.items()}
    if isinstance(value, list):
        return [_tidy(inner) for inner in value]
    return slug(value) if isinstance(value, str) and key != "map" else value


def _name(value: Any, key: str) -> dict[str, str]:
    names = {"en": value} if isinstance(value, str) else value
    if (
        not isinstance(names, dict)
        or not names
        or not all(isinstance(n, str) and n.strip() for n in names.values())
    ):
        raise ValueError(key + ': write it as "Flail", or as { en = "Flail", es = "Mangual" }')
    names = {
        slug(language): unicodedata.normalize("NFC", " ".join(n.split())) for language, n in names.items()
    }
    return {"en": next(iter(names.values())), **names}


def _explain(error: str, version: int) -> str:
    """msgspec's message in a pack writer's words, with the nearest known word for an unknown one."""
    message, _, place = error.partition(" - at ")
    place = place.replace("`", "").replace("key in ", "").removeprefix("$").lstrip(".")
    place = re.sub(r"\[(\d+)\]", lambda index: f" no. {int(index[1]) + 1}", place).replace("[...]", "")
    keys, values = _words()
    if version == 1 and "effects" in place:
        keys = set(version1.Effect.__struct_fields__)
        values = values | {key: set(words) for key, words in version1.WORDS.items()}
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", message):
        misplaced = found[1] in keys and "effects" in place
        hint = ": this kind of effect has no use for it" if misplaced else suggestion(found[1], keys)
        message = f"unknown key {found[1]}{hint}"
    elif found := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", message):
        known = values.get(re.sub(r" no\. \d+", "", place).split(".")[-1], set())
        hint = suggestion(found[1], known) or (
            f" (one of {', '.join(sorted(known))})" if len(known) < 13 else ""
        )
        message = f"unknown value {found[1]}{hint}"
    elif found := re.fullmatch(r"Object missing required field `(.*)`", message):
        message = f"{found[1]} is missing"
    for term, plain in {
        "`int`": "a whole number",
        "`str`": "text",
        "`array`": "a list",
        "`object`": "a table",
    }.items():
        message = message.replace(term, plain)
    return f"{place}: {message}" if place else message


@cache
def _words() -> tuple[set[str], dict[str, set[str]]]:
    """Every key that a pack may use, and the fixed values of those that have some."""
    keys: set[str] = set()
    values: dict[str, set[str]] = {}
    seen: set[tuple[type, str]] = set()  # effects hold effects

    def visit(node: inspect.Type, key: str) -> None:
        if isinstance(node, inspect.StructType) and (node.cls, key) not in seen:
            seen.add((node.cls, key))
            if node.tag_field:
                values.setdefault(node.tag_field, set()).add(str(node.tag))
            for field in node.fields:
                keys.add(field.name)
                visit(field.type, field.name)
        elif isinstance(node, inspect.LiteralType):
            values.setdefault(key, set()).update(map(str, node.values))
        elif isinstance(node, inspect.UnionType):
            for each in node.types:
                visit(each, key)
        elif isinstance(node, inspect.DictType):
            visit(node.key_type, key)
            visit(node.value_type, key)
        elif isinstance(node, inspect.CollectionType):
            visit(node.item_type, key)

    visit(inspect.type_info(Content), "")
    return keys, values
