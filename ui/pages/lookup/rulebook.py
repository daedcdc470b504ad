"""Looking up a rule or a card."""

from functools import partial

from table.rules.rulebook import page_of
from ui.i18n import _
from ui.pages.build import (
    Button,
    Grid,
    paragraphs,
)
from ui.pages.lookup.catalogue import Catalogue
from ui.pages.lookup.sheets import describe
from ui.pages.parts import (
    Part,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text import rules


class RuleBook(Screen):
    def build(self) -> Part:
        viewer, content = self.viewer, self.viewer.words.content
        sections = (
            Button(
                _(title), partial(viewer.open, Section(viewer, number)), height=None, name=f"section:{number}"
            )
            for number, title in enumerate(rules.SECTIONS, 1)
        )
        everything = [*content.cards, *content.heroes, *content.monsters]
        cards = Catalogue(viewer, _("Cards"), everything, partial(describe, viewer), stay=True)
        return self.page(
            _("Rules"), Grid(*sections, columns=3), Button(_("Cards"), partial(viewer.open, cards), "cards")
        )


class Section(Screen):
    def __init__(self, viewer: Viewer, number: int) -> None:
        super().__init__(viewer)
        self.number = number

    def build(self) -> Part:
        numbers = rules.of_section(self.number)
        title, page = _(rules.SECTIONS[self.number - 1]), page_of(numbers[0])
        body = paragraphs([f"{number}  {rules.worded(number)}" for number in numbers], self.bookmark("rules"))
        return self.page(_("{text} (p.\u00a0{page})").format(text=title, page=page) if page else title, body)
