"""Correcting the numbers of a card for good, to match the owner's own."""

from functools import partial
from typing import TYPE_CHECKING

from table.content.corrections import NUMBERS, Correction
from table.content.model import LEVEL_CARDS, Monster, card_for_level
from table.rules.answers import Correct, Done
from ui.i18n import N_, _
from ui.text.events import NUMBERS as LABELS
from ui.widgets import Button, Choices, Column, Grid, Part, Row, Screen, Stepper, Text

if TYPE_CHECKING:
    from ui.app import App

ATTESTED = {
    "confirmed": N_("Two sources agree on these numbers."),
    "single_source": N_("These numbers come from one source only."),
    "assumed": N_("These numbers are a guess. Compare them with your card."),
    "owner": N_("These numbers are your own."),
}


class Numbers(Screen):
    """`asked`: the rules want a named villain's numbers checked, and wait for that."""

    def __init__(self, app: "App", key: str, asked: bool = False) -> None:
        super().__init__(app)
        self.key, self.asked = key, asked
        self.card = card_for_level(app.referee.state.level)

    def build(self) -> Part:
        app = self.app
        entry = app.referee.content.entry(self.key)
        assert entry
        printed = entry.levels[self.card] if isinstance(entry, Monster) else entry
        rows = (
            Row(
                Text(_(LABELS[number]), "bold"),
                Stepper(getattr(printed, number), partial(self._set, number), name=number),
                look="dark",
                pad=5,
            )
            for number in NUMBERS[type(entry)]
        )
        levels = dict(enumerate(_("Level {level}").format(level=level) for level in LEVEL_CARDS))
        tabs = Choices(levels, self.card, lambda card: self.change(card=card)())
        body = Column(
            Text(_(ATTESTED[printed.attested]), height=28), Grid(*rows, columns=2, rows=4, height=272)
        )
        if self.asked:
            done = Button(_("They match"), partial(app.answer, Done()), "check", "primary", name="done")
            return self.page(
                _("Check the card of {monster}.").format(monster=app.words.name(self.key)),
                body,
                done,
                back=False,
            )
        return self.page(app.words.name(self.key), body, tabs if isinstance(entry, Monster) else None)

    def _set(self, number: str, value: int) -> None:
        card = self.card if self.key in self.app.referee.content.monsters else 0
        self.app.answer(Correct(Correction(self.key, number, value, card)))
