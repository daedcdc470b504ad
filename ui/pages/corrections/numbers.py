"""Correcting the numbers of a card for good, to match the owner's own."""

from functools import partial

from table.content.corrections import NUMBERS, Correction, amounts
from table.content.model import LEVEL_CARDS, Hero, Monster, card_for_level
from table.rules.answers import Correct, Done
from ui.i18n import N_, _
from ui.pages.build import (
    Button,
    Choices,
    Column,
    Grid,
    Pager,
    Panel,
    Row,
    Stepper,
    Switch,
)
from ui.pages.parts import (
    FIT,
    Group,
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text import effects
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
        attested = Text(_(ATTESTED[printed.attested]), height=28)
        if isinstance(entry, Hero):
            return self.page(viewer.words.name(self.key), Column(attested, *self._hero(entry, list(rows))))
        body = Column(attested, Grid(*rows, columns=2, rows=4, height=272))
        if self.asked:
            done = Button(_("They match"), partial(viewer.answer, Done()), "check", "primary", name="done")
            return self.page(
                _("Check the card of {monster}.").format(monster=viewer.words.name(self.key)),
                body,
                done,
                back=False,
            )
        return self.page(viewer.words.name(self.key), body, tabs if isinstance(entry, Monster) else None)

    def _hero(self, hero: Hero, rows: list[Group]) -> list[Part]:
        """With its ability as the table plays it, and what the sources left in doubt."""
        counted = amounts(hero)
        for nth, (place, amount) in enumerate(counted.items(), 1):
            limits = (1, 99) if amount > 0 else (-99, -1)
            stepper = Stepper(
                amount, partial(self._correct, "amount", place), *limits, name=f"amount:{place}"
            )
            label = _(LABELS["amount"]) + f" {nth}" * (len(counted) > 1)
            rows.append(Row(Text(label, "bold"), stepper, look="dark", pad=5))
        text = self.viewer.words.describe(self.key) or _("No special ability.")
        doubt = Text(effects.doubt(hero), "small", height=FIT) if hero.doubt else None
        parts: list[Part] = [
            Panel(Text(text, shorten=True), doubt, look="parchment"),
            Pager(rows, lambda row: row, self.bookmark("numbers"), 2, row_height=62, height=130),
        ]
        if hero.effects and (hero.automatic or hero.by_hand):
            label = _("We play this ability ourselves: only remind us")
            switch = Switch(
                label, hero.by_hand, lambda on: self._correct("by_hand", 0, int(on)), name="by-hand"
            )
            parts.append(switch)
        return parts

    def _set(self, number: str, value: int) -> None:
        self._correct(number, self.card if self.key in self.viewer.referee.content.monsters else 0, value)

    def _correct(self, number: str, card: int, value: int) -> None:
        self.viewer.answer(Correct(Correction(self.key, number, value, card)))
