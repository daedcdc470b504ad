"""Overrides for what one guild or one figure has."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from table.rules import answers as a
from table.rules.campaign import quests
from table.rules.overrides import MOST
from table.rules.state import GUILDS, Figure, Held
from ui.i18n import _
from ui.screens.catalogue import Catalogue
from ui.text.events import NUMBERS
from ui.widgets import Button, Column, Pager, Part, Row, Screen, Stepper, Switch, Text, theme

if TYPE_CHECKING:
    from ui.app import App

Lift = Callable[[str], None]  # has the player choose a space for this figure


def _counter(label: str, value: int, on_change: Callable[[int], object], most: int, name: str) -> Part:
    return Row(Text(label, "bold"), Stepper(value, on_change, 0, most, name=name), height=theme.TOUCH)


class GuildEditor(Screen):
    def __init__(self, app: "App", guild: str, lift: Lift) -> None:
        super().__init__(app)
        self.guild, self.lift = guild, lift

    def build(self) -> Part:
        app, guild = self.app, self.app.referee.state.guilds[self.guild]
        coins = _counter(
            _("Coins"), guild.coins, lambda coins: app.answer(a.SetCoins(self.guild, coins)), MOST, "coins"
        )
        heroes = (
            Button(
                app.words.name(hero),
                partial(app.open, FigureEditor(app, hero, self.lift)),
                "hero",
                shorten=True,
                name=hero,
            )
            for hero in guild.heroes
        )
        switches = Pager(self._switches(), lambda make: make(), self.bookmarks["switches"])
        return self.page(
            app.words.player(self.guild),
            Row(Column(coins, *heroes, width=290), switches, gap=14),
            guild=self.guild,
        )

    def _switches(self) -> list[Callable[[], Part]]:
        app, referee, guild = self.app, self.app.referee, self.guild

        def switch(label: str, on: bool, override: a.Override) -> Callable[[], Part]:
            return partial(Switch, label, on, lambda _on: app.answer(override))

        switches = []
        for key in quests.in_play(referee) if referee.state.phase == "turn" else ():
            done = key in referee.scene.scores[guild].quests
            if key != quests.PVP + guild:
                switches.append(switch(app.words.quest(key), done, a.SetQuest(guild, key, not done)))
        for key in referee.content.titles:
            held = referee.has_title(guild, key)
            switches.append(
                switch(
                    _("Title: {title}.").format(title=app.words.name(key)),
                    held,
                    a.SetTitle(guild, key, not held),
                )
            )
        return switches


class FigureEditor(Screen):
    def __init__(self, app: "App", figure: str, lift: Lift) -> None:
        super().__init__(app)
        self.key, self.lift = figure, lift

    def build(self) -> Part:
        app, referee = self.app, self.app.referee
        figure, playing = referee.figures.get(self.key), referee.state.phase in ("set_up", "turn")
        if figure is None:  # an undo has taken it away
            return self.page(app.words.name(self.key), Column())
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
            width=320,
        )
        return self.page(
            app.words.placed(self.key),
            Row(state, Pager(self._things(figure), lambda make: make(), self.bookmarks["things"]), gap=14),
            Button(
                _("Move") if here else _("Put on the map"), partial(self.lift, self.key), "boot", name="move"
            )
            if playing
            else None,
            Button(
                _("Take off the map"), partial(app.answer, a.SetSpace(self.key, "")), "trash", name="remove"
            )
            if here
            else None,
            guild=figure.guild,
        )

    def _set(self, what: Literal["wounds", "deaths", "dazed", "exhausted"], value: int) -> None:
        self.app.answer(a.SetFigure(self.key, what, int(value)))

    def _curse(self, hero: Figure) -> Part:
        app = self.app
        labels = {
            a.SetCurse(hero.id, key if curse.value else ""): app.words.name(key)
            for key, curse in app.referee.content.curses.items()
        }
        label = app.words.name(hero.curse) if hero.curse else _("Curse")
        return Button(label, partial(app.choose, _("Curse"), labels, app.answer), "skull", shorten=True)

    def _things(self, hero: Figure) -> list[Callable[[], Part]]:
        app, referee, name = self.app, self.app.referee, self.app.words.name
        if not hero.guild:
            return []
        gain = Catalogue(
            app,
            _("Cards"),
            list(referee.content.cards),
            lambda card: app.answer(a.SetCard(hero.id, card, "gained")),
        )
        tokens = {a.SetToken(kind, hero.id, True): name(kind) for kind in (*referee.content.tokens, *GUILDS)}
        add_token = partial(app.choose, _("Add a token"), tokens, app.answer)
        return [
            *(partial(self._card, held) for held in hero.cards),
            *(partial(self._token, token.kind) for token in referee.tokens_of(hero)),
            lambda: Row(
                Button(_("Add a card"), partial(app.open, gain), "plus", style="label", name="add-card"),
                Button(_("Add a token"), add_token, "plus", style="label") if hero.space else None,
            ),
        ]

    def _card(self, held: Held) -> Part:
        answer, card = self.app.answer, held.card
        flip = partial(answer, a.SetCard(self.key, card, "fresh" if held.exhausted else "exhausted"))
        icon, look = ("hourglass", "spent") if held.exhausted else ("cards", "parchment")
        lose = Button(
            icon="trash", on_tap=partial(answer, a.SetCard(self.key, card, "lost")), name=f"lose:{card}"
        )
        return Row(
            Button(self.app.words.name(card), flip, icon, look, "label", shorten=True, name=card), lose
        )

    def _token(self, kind: str) -> Part:
        lose = Button(
            icon="trash",
            on_tap=partial(self.app.answer, a.SetToken(kind, self.key, False)),
            name=f"lose:{kind}",
        )
        return Row(Text(self.app.words.name(kind), "label", shorten=True), lose)
