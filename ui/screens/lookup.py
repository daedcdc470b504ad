"""Looking up a rule or a card."""

from functools import partial
from typing import TYPE_CHECKING

from table.rules.rulebook import page_of
from ui.i18n import _
from ui.play.sheets import describe
from ui.screens.catalogue import Catalogue
from ui.screens.scenarios import paragraphs
from ui.text import rules
from ui.widgets import Button, Grid, Part, Screen

if TYPE_CHECKING:
    from ui.app import App


class RuleBook(Screen):
    def build(self) -> Part:
        app, content = self.app, self.app.words.content
        sections = (
            Button(_(title), partial(app.open, Section(app, number)), height=None, name=f"section:{number}")
            for number, title in enumerate(rules.SECTIONS, 1)
        )
        everything = [*content.cards, *content.heroes, *content.monsters]
        cards = Catalogue(app, _("Cards"), everything, partial(describe, app), stay=True)
        return self.page(
            _("Rules"), Grid(*sections, columns=3), Button(_("Cards"), partial(app.open, cards), "cards")
        )


class Section(Screen):
    def __init__(self, app: "App", number: int) -> None:
        super().__init__(app)
        self.number = number

    def build(self) -> Part:
        numbers = rules.of_section(self.number)
        title, page = _(rules.SECTIONS[self.number - 1]), page_of(numbers[0])
        body = paragraphs(self, [f"{number}  {rules.worded(number)}" for number in numbers], "rules")
        return self.page(_("{text} (p.\u00a0{page})").format(text=title, page=page) if page else title, body)
