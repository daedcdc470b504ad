"""Articles. A card reads "Saqueador orco", but a sentence needs "ataca al Saqueador orco"."""

import re
from functools import lru_cache

from table.content.model import Content
from ui.i18n import language

_HAVE_ONE = {"el", "la", "al", "del", "un", "una", "otro", "otra", "the", "a", "an", "another"}


def kinds(content: Content) -> tuple[str, ...]:
    """The monsters' names that are common nouns: not one that has a title, or is never translated."""
    names = [each.name for each in content.monsters.values() if len(set(each.name.values())) > 1]
    found = [name.get(language(), "") for name in names]
    return tuple(name for name in found if name and not name.startswith("Lord "))


def with_articles(text: str, nouns: tuple[str, ...]) -> str:
    """A noun that stands alone, or before a colon, is a label and stays bare."""
    if not nouns or language() not in ("en", "es") or text in nouns:
        return text
    return _pattern(nouns).sub(_with_article, text)


@lru_cache(maxsize=8)
def _pattern(nouns: tuple[str, ...]) -> re.Pattern[str]:
    any_noun = "|".join(map(re.escape, sorted(nouns, key=len, reverse=True)))
    return re.compile(rf"(?:\b(\w+) )?(?<![\w-])({any_noun})(?![\w-]| [A-Z]\w)")


def _with_article(found: re.Match[str]) -> str:
    before, noun = found[1] or "", found[2]
    lead = found.string[: found.start()].rstrip()
    opens = not before and (not lead or lead[-1] in ".!?¡¿")
    spanish = language() == "es"
    if before.lower() in _HAVE_ONE - ({"a"} if spanish else set()):
        return found[0]
    if opens and found.string[found.end() :].startswith(":"):
        return found[0]
    article = "the" if not spanish else "la" if re.split(r"[ -]", noun)[0].endswith("a") else "el"
    if article == "el" and before.lower() in ("a", "de"):
        return f"{before}l {noun}"
    return " ".join(filter(None, [before, article.capitalize() if opens else article, noun]))
