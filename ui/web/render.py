"""A page as HTML. Every text passes through a template that escapes it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from markupsafe import Markup

from table.content.drawing import read_plan
from ui import i18n
from ui.art.theme import EMBLEM, STYLES
from ui.i18n import _
from ui.pages import parts as p
from ui.pages.parts import FIT, TABLE_ONLY, TOUCH, Page, Part
from ui.pages.viewer import Kind
from ui.web import art, board, labels

LARGEST = {p.Icon: 48, p.Emblem: 56, p.Die: 40}  # units, for one that would fill whatever room it is given
LEAST_HEIGHT = 62  # that a tile keeps of the height that it has on the table's screen


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        art=art,
        board=board,
        labels=labels,
        read_plan=read_plan,
        EMBLEM=EMBLEM,
        STYLES=STYLES,
    )
    return environment


@cache
def _macros() -> Any:
    return _templates().get_template("parts.html").module


def document(page: Page, kind: Kind) -> str:
    with i18n.speaking(page.language):
        offline = _("Looking for the table…")
    return _document(page.language, kind, _content(page, kind), offline)


def notice(text: str) -> str:
    return _document(i18n.language(), "notice", _macros().notice(text), "")


def _document(language: str, kind: str, content: Markup, offline: str) -> str:
    template = _templates().get_template("page.html")
    return template.render(language=language, kind=kind, content=content, offline=offline)


def message(page: Page, kind: Kind) -> bytes:
    """Always the whole page, so that a phone that has missed any number of them is up to date again."""
    fields = {name: getattr(page, name) for name in ("screen", "language", "moment", "fresh")}
    return msgspec.json.encode({**fields, "html": str(_content(page, kind))})


def _content(page: Page, kind: Kind) -> Markup:
    with i18n.speaking(page.language):
        roots = (page.body, page.dialog, page.toast)
        body, dialog, toast = (root and _html(root, page.language, kind) for root in roots)
    title = next(iter(p.words_on(page.dialog)), "") if page.dialog else ""
    return Markup(_macros().page(body, dialog, title, toast, page.screen))


def _html(part: Part, language: str, kind: Kind) -> Markup:
    """Most of a page is as it was, or as it is on another phone.

    Whole pages and maps are not kept: thousands of old parts would make each garbage collection a stall.
    """
    return (_made if part.role in ("desk", "map") else _kept)(part, language, kind)


def _made(part: Part, language: str, kind: Kind) -> Markup:
    macros, classes = _macros(), _classes(part)
    if isinstance(part, p.Map):
        squares = "".join([_square(each, part.action, language) for each in board.squares(part)])
        return Markup(macros.map(part, Markup(squares)))
    if not isinstance(part, p.Group | p.Face):
        return Markup(getattr(macros, type(part).__name__.lower())(part, classes))
    if isinstance(part, p.Face):
        numbers = (_html(each, language, kind) for each in part.numbers)
        return Markup(
            macros.face(part, classes, _html(part.portrait, language, kind), Markup().join(numbers))
        )
    inside = Markup().join([_html(each, language, kind) for each in part.parts])
    if _is_idle_control(part, kind) or (part.parts and not inside):
        return Markup()
    if isinstance(part, p.Link):
        return Markup(macros.link(part, classes, inside))
    holds_actions = any(getattr(each, "action", "") for child in part.parts for each in p.walk(child))
    if part.action or (part.look == "disabled" and kind == "seat"):
        return Markup(macros.button(part, classes, inside, _label(part), holds_actions))
    return Markup(macros.group(part, classes, inside))


_kept = lru_cache(maxsize=512)(_made)


@lru_cache(maxsize=2048)
def _square(square: board.Square, action: str, _language: str) -> Markup:
    return Markup(_macros().square(square, action))


def _is_idle_control(part: p.Group, kind: Kind) -> bool:
    """A button that is never this viewer's to press."""
    if kind == "onlooker":
        return part.role == "foot" or (
            isinstance(part, p.Tile) and (part.height == TOUCH or part.look == "primary")
        )
    return part.who == TABLE_ONLY


def _label(tile: p.Group) -> str:
    """For a button whose words, if any, do not say it all."""
    if tile.name.startswith("roll:"):
        successes, _plus, crits = tile.name.removeprefix("roll:").partition("+")
        return _("Successes: {successes}, crits: {crits}").format(successes=successes, crits=crits)
    if p.words_on(tile) or any(isinstance(each, p.Die | p.Stat) for each in p.walk(tile)):
        return ""
    pictured = (labels.icon(each.icon) for each in p.walk(tile) if isinstance(each, p.Icon))
    return next(filter(None, pictured), "") or tile.name.replace("_", " ").replace("#", " ")


def _classes(part: Part) -> str:
    names = [f"role-{part.role}"] if part.role else []
    if part.width == FIT:
        names.append("fit")
    elif part.width is not None and part.width <= art.LONGEST:
        names += ["fixed", _length("w", part.width)]
    if part.height is not None:
        names.append("short")
    if part.weight != 1:
        names.append(f"f{min(art.HEAVIEST, round(10 * part.weight))}")
    if isinstance(part, p.Icon | p.Emblem | p.Die):
        names.append(_length("s", part.side or LARGEST[type(part)]))
    if colour := getattr(part, "colour", ""):
        names.append(f"c-{colour}")
    if isinstance(part, p.Group):
        names += [
            part.way,
            f"g{min(art.WIDEST_GAP, round(part.gap))}",
            f"p{min(art.WIDEST_GAP, round(part.pad))}",
        ]
        names += ["plate", f"look-{part.look}"] if part.look else []
        names += [f"across{min(6, part.columns)}"] if part.way == "grid" else []
    if isinstance(part, p.Tile):
        names += ["tile", _length("h", min(LEAST_HEIGHT, max(TOUCH, part.height or TOUCH)))]
        names += ["chosen"] * part.chosen
    return " ".join(names)


def _length(key: str, units: float) -> str:
    return f"{key}{min(art.LONGEST, 2 * round(units / 2))}"
