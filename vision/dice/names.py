"""The names of faces, however people type them."""

import re
import unicodedata

LONGEST_NAME = 40


def tidy(name: str) -> str:
    """With its accents composed and no spare spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def key(name: str) -> str:
    """Equal for all spellings of one face: "Attack crit" is "attack-crit"."""
    plain = tidy(unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"(?<=\w)[ _-]+(?=\w)", "-", re.sub(r"(?<=\w\w)[.,;]$", "", plain))


def check_name(name: str) -> None:
    typed = tidy(name)
    if not 1 <= len(typed) <= LONGEST_NAME or not typed.isprintable() or len(name.splitlines()) > 1:
        raise ValueError(f"a face's name needs 1 to {LONGEST_NAME} printable characters, not {name[:60]!r}")
