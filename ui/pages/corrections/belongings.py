"""Overrides for what one guild or one figure has."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from table.rules import answers as a
from table.rules.campaign import quests
from table.rules.overrides import MOST
from table.rules.state import GUILDS, Figure, Held
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Listing,
    Row,
    Stepper,
    Switch,
)
from ui.pages.lookup.catalogue import Catalogue
from ui.pages.parts import (
    TOUCH,
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text.events import NUMBERS

Lift = Callable[[str], None]  # has the player choose a space for this figure


def _counter(label: str, value: int, on_change: Callable[[int], object], most: int, name: str) -> Part:
    return Row(Text(label, "bold"), Stepper(value, on_change, 0, most, name=name), height=TOUCH)


class GuildEditor(Screen):
    def __init__(self, viewer: Viewer, guild: str, lift: Lift) -> None:
        super().__init__(viewer)
        self.guild, self.lift = guild, lift

    def build(self) -> Part:
        viewer, guild = self.viewer, self.viewer.referee.state.guilds[self.guild]
        coins = _counter(
            _("Coins"), guild.coins, lambda coins: viewer.answer(a.SetCoins(self.guild, coins)), MOST, "coins"
        )
        heroes = (
            Button(
                viewer.words.name(hero),
                partial(viewer.open, FigureEditor(viewer, hero, self.lift)),
                "hero",
                shorten=True,
                name=hero,
            )
            for hero in guild.heroes
        )
        switches = Listing(self._switches(), self.bookmark("switches"))
        return self.page(
            viewer.words.player(self.guild),
            Row(Column(coins, *heroes, width=290), switches, gap=14, role="columns"),
            guild=self.guild,
        )

    def _switches(self) -> list[Part]:
        viewer, referee, guild = self.viewer, self.viewer.referee, self.guild

        def switch(label: str, on: bool, override: a.Override) -> Part:
            return Switch(label, on, lambda _on: viewer.answer(override))

        switches = []
        for key in quests.in_play(referee) if referee.state.phase == "turn" else ():
            done = key in referee.scene.scores[guild].quests
            if key != quests.PVP + guild:
                switches.append(switch(viewer.words.quest(key), done, a.SetQuest(guild, key, not done)))
        for key in referee.content.titles:
            held = referee.has_title(guild, key)
            switches.append(
                switch(
                    _("Title: {title}.").format(title=viewer.words.name(key)),
                    held,
                    a.SetTitle(guild, key, not held),
                )
            )
        return switches


class FigureEditor(Screen):
    def __init__(self, viewer: Viewer, figure: str, lift: Lift) -> None:
        super().__init__(viewer)
        self.key, self.lift = figure, lift

    def build(self) -> Part:
        viewer, referee = self.viewer, self.viewer.referee
        figure, playing = referee.figures.get(self.key), referee.state.phase in ("set_up", "turn")
        if figure is None:  # an undo has taken it away
            return self.page(viewer.words.name(self.key), Column())
        here, hero = bool(figure.space), bool(figure.guild)
        state = Column(
            _counter(
                _("Wounds"), figure.wounds, partial(self._set, "wounds"), referee.life(figure) - 1, "wounds"
            )
            if here
            else None,
            _counter(_("Deaths"), figure.deaths, partial(self._set, "deaths"), 99, "deaths")
            if hero and playing
            else None,
            Switch(_(NUMBERS["dazed"]), figure.dazed, partial(self._set, "dazed")) if here else None,
            Switch(_(NUMBERS["exhausted"]), figure.exhausted, partial(self._set, "exhausted"))
            if hero and playing
            else None,
            self._curse(figure) if hero else None,
            Button(_("Take its markers off"), partial(self._set, "marks", 0), "target", name="marks")
            if referee.marks_on(figure)
            else None,
            width=320,
        )
        return self.page(
            viewer.words.placed(self.key),
            Row(state, Listing(self._things(figure), self.bookmark("things")), gap=14, role="columns"),
            Button(
                _("Move") if here else _("Put on the map"), partial(self.lift, self.key), "boot", name="move"
            )
            if playing
            else None,
            Button(
                _("Take off the map"),
                partial(viewer.answer, a.SetSpace(self.key, "")),
                "trash",
                name="remove",
            )
            if here
            else None,
            guild=figure.guild,
        )

    def _set(self, what: Literal["wounds", "deaths", "dazed", "exhausted", "marks"], value: int) -> None:
        self.viewer.answer(a.SetFigure(self.key, what, int(value)))

    def _curse(self, hero: Figure) -> Part:
        viewer = self.viewer
        labels = {
            a.SetCurse(hero.id, key if curse.value else ""): viewer.words.name(key)
            for key, curse in viewer.referee.content.curses.items()
        }
        label = viewer.words.name(hero.curse) if hero.curse else _("Curse")
        return Button(label, partial(viewer.choose, _("Curse"), labels, viewer.answer), "skull", shorten=True)

    def _things(self, hero: Figure) -> list[Part]:
        viewer, referee, name = self.viewer, self.viewer.referee, self.viewer.words.name
        if not hero.guild:
            return []
        gain = Catalogue(
            viewer,
            _("Cards"),
            list(referee.content.cards),
            lambda card: viewer.answer(a.SetCard(hero.id, card, "gained")),
        )
        tokens = {a.SetToken(kind, hero.id, True): name(kind) for kind in (*referee.content.tokens, *GUILDS)}
        add_token = partial(viewer.choose, _("Add a token"), tokens, viewer.answer)
        return [
            *(self._card(held) for held in hero.cards),
            *(self._token(token.kind) for token in referee.tokens_of(hero)),
            Row(
                Button(_("Add a card"), partial(viewer.open, gain), "plus", style="label", name="add-card"),
                Button(_("Add a token"), add_token, "plus", style="label") if hero.space else None,
            ),
        ]

    def _card(self, held: Held) -> Part:
        answer, card = self.viewer.answer, held.card
        flip = partial(answer, a.SetCard(self.key, card, "fresh" if held.exhausted else "exhausted"))
        icon, look = ("hourglass", "spent") if held.exhausted else ("cards", "parchment")
        lose = Button(
            icon="trash", on_tap=partial(answer, a.SetCard(self.key, card, "lost")), name=f"lose:{card}"
        )
        return Row(
            Button(self.viewer.words.name(card), flip, icon, look, "label", shorten=True, name=card), lose
        )

    def _token(self, kind: str) -> Part:
        lose = Button(
            icon="trash",
            on_tap=partial(self.viewer.answer, a.SetToken(kind, self.key, False)),
            name=f"lose:{kind}",
        )
        return Row(Text(self.viewer.words.name(kind), "label", shorten=True), lose)
