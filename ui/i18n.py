"""Translation through gettext. English is the source; `locale/<language>/*.po` hold the rest."""

import gettext
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
_language = "en"
_spoken = ContextVar("spoken", default="")


def languages() -> list[str]:
    return sorted({"en", *(po.parent.name for po in LOCALE.glob("*/*.po"))})


def own_name(code: str) -> str:
    """A language's name in that language."""
    from babel import Locale

    return (Locale.parse(code).get_display_name() or code).capitalize()


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        for choice in os.environ.get(variable, "").split(":"):
            if choice[:2] in languages():
                return choice[:2]
    return "en"


def chosen(code: str) -> str:
    """The language that a setting stands for: "auto" or an unknown one follows the system."""
    return code if code in languages() else system_language()


def set_language(code: str) -> None:
    global _language
    _language = chosen(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For a viewer with a language of its own. With "", it is the table's."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def language() -> str:
    return _spoken.get() or _language


@cache
def _translations(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so that a corrected .po file needs no build step."""
    chain = gettext.NullTranslations()
    for po in sorted(LOCALE.glob(f"{code}/*.po")):
        from babel.messages import mofile, pofile

        compiled = io.BytesIO()
        with po.open("rb") as source:
            mofile.write_mo(compiled, pofile.read_po(source, locale=code))
        compiled.seek(0)
        chain.add_fallback(gettext.GNUTranslations(compiled))
    return chain


def _(message: str) -> str:
    return _translations(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue; `_` translates it later, when it is shown."""
    return message
