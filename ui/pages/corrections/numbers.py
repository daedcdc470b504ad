"""Correcting the numbers of a card for good, to match the owner's own."""

from functools import partial

from table.content.corrections import NUMBERS, Correction
from table.content.model import LEVEL_CARDS, Monster, card_for_level
from table.rules.answers import Correct, Done
from ui.i18n import N_, _
from ui.pages.build import (
    Button,
    Choices,
    Column,
    Grid,
    Row,
    Stepper,
)
from ui.pages.parts import (
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text.events import NUMBERS as LABELS

ATTESTED = {
    "confirmed": N_("Two sources agree on these numbers."),
    "single_source": N_("These numbers come from one source only."),
    "assumed": N_("These numbers are a guess. Compare them with your card."),
    "owner": N_("These numbers are your own."),
}


class Numbers(Screen):
    """`asked`: the rules want a named villain's numbers checked, and wait for that."""

    def __init__(self, viewer: Viewer, key: str, asked: bool = False) -> None:
        super().__init__(viewer)
        self.key, self.asked = key, asked
        self.card = card_for_level(viewer.referee.state.level)

    def build(self) -> Part:
        viewer = self.viewer
        entry = viewer.referee.content.entry(self.key)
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
            done = Button(_("They match"), partial(viewer.answer, Done()), "check", "primary", name="done")
            return self.page(
                _("Check the card of {monster}.").format(monster=viewer.words.name(self.key)),
                body,
                done,
                back=False,
            )
        return self.page(viewer.words.name(self.key), body, tabs if isinstance(entry, Monster) else None)

    def _set(self, number: str, value: int) -> None:
        card = self.card if self.key in self.viewer.referee.content.monsters else 0
        self.viewer.answer(Correct(Correction(self.key, number, value, card)))
