"""Print made fit to be spoken. A language's voices and respellings are in `locale/<code>/voice.toml`."""

import re
from functools import cache

import msgspec

from table.files import parse_toml, read_text
from ui.i18n import LOCALE

# What only the eye needs: a space or a door, a card's code, a page of the rulebook, quotation marks.
_ASIDES = re.compile(r"[“”«»\"]|\s*\((?:[A-Z]\d\d?(?:(?:\||, )[A-Z]\d\d?)*|(?:\d\d|R)-\w\w|p\.\s\d+)\)")
_MARKUP = re.compile(r"[\0-\x1f\[\]<>*_#@|\\…]")  # espeak-ng obeys some of these, and spells out others


class Accent(msgspec.Struct, frozen=True):
    espeak: str  # one of its voices, or a voice file beside this one
    gap: int = 0  # hundredths of a second that espeak-ng leaves between words
    piper: str = ""
    plus: str = "+"
    respell: dict[str, str] = {}


@cache
def accent(language: str) -> Accent:
    path = LOCALE / language / "voice.toml"
    return msgspec.convert(parse_toml(read_text(path)), Accent) if path.exists() else Accent(language)


def phrases(text: str, language: str) -> list[str]:
    """Made one by one: a short first one is soon ready, or remembered, and covers the making of the next."""
    parts = [part for each in sentences(text, language) for part in re.split(r"(?<=:) ", each)]
    opening = re.split(r"(?<=,) (?=.{20})", parts[0], maxsplit=1) if parts else []
    return [each for each in (*opening, *parts[1:]) if re.search(r"\w", each)]


def sentences(text: str, language: str) -> list[str]:
    how = accent(language)
    text = _MARKUP.sub(" ", _ASIDES.sub("", text)).replace(" + ", f" {how.plus} ")
    for written, said in how.respell.items():
        text = re.sub(rf"(?<!\w){written}(?!\w)", said, text)
    return [each for each in re.split(r"(?<=[.!?])\s+", " ".join(text.split())) if re.search(r"\w", each)]
