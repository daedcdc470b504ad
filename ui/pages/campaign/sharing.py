"""Moving cards between a guild's heroes: touch a card, then a hero or the card to swap it with."""

from collections import Counter
from functools import partial

from table.rules.answers import Equip, HandOver
from table.rules.campaign import loadout
from table.rules.questions import Distribute
from table.rules.rulebook import Refused
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Pager,
    Row,
)
from ui.pages.cards import CardTile
from ui.pages.lookup.sheets import describe
from ui.pages.parts import (
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

DISCARDS = ""


class _Sorting(Screen):
    def __init__(self, viewer: Viewer, guild: str, cards: loadout.Cards, spare: list[str]) -> None:
        super().__init__(viewer)
        self.guild = self.who = guild
        self.piles = {hero: list(held) for hero, held in cards.items()} | ({DISCARDS: spare} if spare else {})
        self.lifted: tuple[str, int] | None = None

    @property
    def answer(self) -> Equip:
        return Equip({hero: tuple(cards) for hero, cards in self.piles.items() if hero != DISCARDS})

    def sorter(self, title: str, *actions: Part | None, back: bool) -> Part:
        viewer, refused = self.viewer, self._refusal()
        hint = _("To move a card, touch it and then a hero.")
        if self.lifted:
            hint = viewer.words.describe(self.piles[self.lifted[0]][self.lifted[1]])
        elif refused:
            hint = viewer.words.refusal(refused)
        text = Text(hint, "small", "warning" if refused and not self.lifted else "", shorten=True)
        done = Button(_("Done"), self.submit, "check", "primary", enabled=not refused, width=170, name="done")
        return self.page(
            title,
            Row(*map(self._pile, self.piles), gap=8, role="columns"),
            text,
            *actions,
            done,
            back=back,
            guild=self.guild,
        )

    def submit(self) -> None:
        self.viewer.answer(self.answer)

    def _refusal(self) -> Refused | None:
        try:
            self.viewer.check(self.answer)
        except Refused as refused:
            return refused
        return None

    def _pile(self, hero: str) -> Part:
        drop = partial(self._drop, hero)
        head: Part = Button(_("Discards"), drop, "trash", "dark", "label", height=58, name="discards")
        if hero != DISCARDS:
            head = CardTile(self.viewer, hero, on_tap=drop, look=self.guild, height=58)

        def card(place: int) -> Part:
            tap, lifted = partial(self._touch, hero, place), self.lifted == (hero, place)
            return CardTile(
                self.viewer, self.piles[hero][place], on_tap=tap, chosen=lifted, name=f"{hero}:{place}"
            )

        return Column(
            head, Pager(range(len(self.piles[hero])), card, self.bookmark(hero), row_height=62, rows=4), gap=8
        )

    def _drop(self, hero: str) -> None:
        if self.lifted:
            self.piles[hero].append(self.piles[self.lifted[0]].pop(self.lifted[1]))
            self.change(lifted=None)()
        elif hero != DISCARDS:
            describe(self.viewer, hero)

    def _touch(self, hero: str, place: int) -> None:
        if self.lifted and self.lifted[0] != hero:
            there, here, other = self.piles[self.lifted[0]], self.piles[hero], self.lifted[1]
            there[other], here[place] = here[place], there[other]
            self.change(lifted=None)()
        else:
            self.change(lifted=None if self.lifted == (hero, place) else (hero, place))()


class Share(_Sorting):
    def __init__(self, viewer: Viewer, question: Distribute) -> None:
        spare = Counter(question.cards) - Counter(loadout.pooled(question.suggested.cards))
        super().__init__(viewer, question.who, question.suggested.cards, list(spare.elements()))
        self.question = question

    def build(self) -> Part:
        words = self.viewer.words
        return self.sorter(f"{words.player(self.guild)}: {words.prompt(self.question)}", back=False)


class Trade(_Sorting):
    """During a rest."""

    fleeting = True

    def __init__(self, viewer: Viewer) -> None:
        guild = viewer.referee.scene.active
        super().__init__(viewer, guild, loadout.held_by(viewer.referee, guild), [])

    def build(self) -> Part:
        viewer, referee, name = self.viewer, self.viewer.referee, self.viewer.words.name
        living = [hero for hero in referee.heroes(self.guild) if hero.space]
        gifts = {
            HandOver(token.kind, giver.id, taker.id): _("{token}: from {giver} to {taker}").format(
                token=name(token.kind), giver=name(giver.id), taker=name(taker.id)
            )
            for giver in living
            for token in referee.tokens_of(giver)
            for taker in living
            if taker is not giver and token.kind in referee.content.tokens
        }
        tokens = Button(
            _("Tokens"),
            partial(viewer.choose, _("Tokens"), gifts, viewer.answer, fleeting=True),
            "potion",
            width=150,
            name="tokens",
        )
        return self.sorter(_("Trade cards"), tokens if gifts else None, back=True)
