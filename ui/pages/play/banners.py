"""What lies over the map in large type, besides a result: what a finger means, and a first game's lessons."""

from functools import partial

from table.evidence.pointing import Proposal
from ui.i18n import _
from ui.pages.build import Button, Column, Do, Row, Tile, dice_row
from ui.pages.cards import portrait
from ui.pages.parts import Icon, Part, Space, Text
from ui.pages.viewer import Viewer
from ui.text import doubts, lessons


def proposal(viewer: Viewer, named: Proposal, close: Do) -> Part:
    meaning = named.meaning
    faces = [portrait(viewer, key, 44) for key in (meaning.figure, meaning.target) if key]
    dice = dice_row(["attack"] * meaning.dice, 36, 250) if meaning.dice and not meaning.faces else Space()
    count = (
        Text(f"{named.nth + 1}/{named.choices}", "bold", align="right", width=50)
        if named.choices > 1
        else None
    )
    return Tile(
        Text(
            viewer.words.fluent(doubts.proposal(viewer.words, named)), "result", align="center", shorten=True
        ),
        Row(*faces[:1], Icon("next", 22) if faces[1:] else None, *faces[1:], dice, count, height=44),
        on_tap=close,
        look=named.who or "dark",
        pad=8,
        height=160,
        name="proposal",
        role="banner",
    )


def stop_guiding(viewer: Viewer) -> Part:
    stop = partial(viewer.change_settings, {"play.guided": False})
    return Button(_("Stop explaining"), stop, style="label", name="stop-guide")


def lesson(viewer: Viewer, close: Do) -> Part | None:
    if viewer.view.lesson is None:
        return None
    title = Text(lessons.title(viewer.view.lesson), "heading", height=24)
    words = Column(title, Text(lessons.text(viewer.view), top=True), gap=0)
    buttons = Column(
        Button(_("OK"), close, look="primary", height=None, name="got-it"), stop_guiding(viewer), width=92
    )
    return Tile(
        Row(words, buttons), on_tap=close, look="parchment", pad=8, height=160, name="lesson", role="banner"
    )
