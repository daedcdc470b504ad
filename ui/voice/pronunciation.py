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


def sentences(text: str, language: str) -> list[str]:
    """One at a time, so that the first is heard while the next is made, and so that they can be reused."""
    how = accent(language)
    text = _MARKUP.sub(" ", _ASIDES.sub("", text)).replace(" + ", f" {how.plus} ")
    for written, said in how.respell.items():
        text = re.sub(rf"(?<!\w){written}(?!\w)", said, text)
    return [each for each in re.split(r"(?<=[.!?])\s+", " ".join(text.split())) if re.search(r"\w", each)]
