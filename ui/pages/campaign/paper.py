"""Bringing in a campaign that was begun on paper: first its sheet, then each guild."""

from dataclasses import dataclass, field
from functools import partial

from table.controller import commands
from table.rules.campaign import progress, start
from table.rules.rulebook import Refused
from table.rules.state import ACHIEVEMENTS, Player, Record
from ui.art.theme import EMBLEM
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Pager,
    Row,
    Stepper,
)
from ui.pages.lookup.catalogue import Catalogue
from ui.pages.parts import (
    FIT,
    TOUCH,
    Icon,
    Part,
    Space,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer


@dataclass
class Holdings:
    cards: dict[str, list[str]] = field(default_factory=dict)  # by hero
    curses: dict[str, str] = field(default_factory=dict)
    titles: set[str] = field(default_factory=set)
    coins: int = 0


class PaperSheet(Screen):
    def __init__(self, viewer: Viewer, players: list[Player], by_hand: bool, monsters: bool) -> None:
        super().__init__(viewer)
        self.players, self.options = players, (by_hand, monsters)
        self.played: dict[str, dict[str, list[str]]] = {}  # by scenario: who has each achievement
        self.holdings: dict[str, Holdings] = {player.guild: Holdings() for player in players}
        self.shown = ""

    def build(self) -> Part:
        words = self.viewer.words
        lines = [
            Button(
                f"{number}. {words.name(key)}",
                self.change(shown=key),
                style="label",
                shorten=True,
                chosen=key == self.shown,
            )
            for number, key in enumerate(self.played, 1)
        ]
        more = Button(_("Add a scenario"), self._choose, "plus", style="label", name="add")
        left = Column(*lines, more if len(lines) < len(progress.CIRCLES) - 1 else None, width=270)
        hint = Text(
            _("Add the scenarios that you have played, in order, and mark who earned each achievement."),
            align="center",
        )
        right = Column(*map(self._achievement, ACHIEVEMENTS)) if self.shown else hint
        remove = Button(_("Remove the last"), self._remove, "trash", enabled=bool(lines))
        go_on = Button(_("Next"), partial(self.open_guild, 0), "next", "primary", name="next")
        return self.page(_("The campaign so far"), Row(left, right, gap=14, role="columns"), remove, go_on)

    def _achievement(self, key: str) -> Part:
        guilds = (
            Button(
                icon=EMBLEM[guild],
                on_tap=partial(self._mark, key, guild),
                look=guild,
                chosen=guild in self.played[self.shown][key],
                name=f"{key}:{guild}",
            )
            for guild in self.holdings
        )
        return Row(Text(self.viewer.words.achievement(key), "bold"), *guilds, height=TOUCH, gap=10)

    def _mark(self, key: str, guild: str) -> None:
        marks = self.played[self.shown]
        marks[key] = [guild] if key == "winner" else sorted(set(marks[key]) ^ {guild})

    def _choose(self) -> None:
        scenarios, circle = self.viewer.view.content.scenarios, progress.CIRCLES[len(self.played)]
        keys = [key for key, each in scenarios.items() if each.circle == circle and key not in self.played]
        self.viewer.choose(_("Scenario"), {key: self.viewer.words.name(key) for key in keys}, self._add)

    def _add(self, scenario: str) -> None:
        self.played[scenario] = {key: [] for key in ACHIEVEMENTS}
        self.shown = scenario
        self._mark("winner", self.players[0].guild)

    def _remove(self) -> None:
        self.played.popitem()
        self.change(shown=next(reversed(self.played), ""))()

    def open_guild(self, number: int) -> None:
        if number < len(self.players):
            self.viewer.open(PaperGuild(self, number))
            return
        sheet = [Record(key, marks["winner"][0], marks) for key, marks in self.played.items()]
        guilds = {
            guild: start.PaperGuild(held.cards, held.coins, sorted(held.titles), held.curses)
            for guild, held in self.holdings.items()
        }
        try:
            self.viewer.send(
                commands.NewGame(
                    start.from_paper(self.viewer.view.content, self.players, sheet, guilds, *self.options)
                )
            )
        except Refused as refused:
            self.viewer.refuse(refused)


class PaperGuild(Screen):
    def __init__(self, sheet: PaperSheet, number: int) -> None:
        super().__init__(sheet.viewer)
        self.sheet, self.number, self.player = sheet, number, sheet.players[number]
        self.held = sheet.holdings[self.player.guild]

    def build(self) -> Part:
        held, full = self.held, len(self.held.cards) == progress.HEROES
        columns = [self._hero(hero) for hero in held.cards]
        columns += [Column(Button(_("Add a hero"), self._choose_hero, "plus", name="add-hero"))] * (not full)
        columns += [Space() for _gap in range(progress.HEROES - len(columns))]
        return self.page(
            self.player.name or self.viewer.words.guild(self.player.guild),
            Row(*columns, gap=8, role="columns"),
            Row(Icon("coin", 28, "gold"), Stepper(held.coins, self._set_coins), width=FIT),
            Button(
                _("Titles: {titles}").format(titles=len(held.titles)),
                self._choose_title,
                "crown",
                name="titles",
            ),
            Button(
                _("Next"),
                partial(self.sheet.open_guild, self.number + 1),
                "next",
                "primary",
                enabled=full,
                name="next",
            ),
            guild=self.player.guild,
        )

    def _hero(self, hero: str) -> Part:
        viewer, words, held = self.viewer, self.viewer.words, self.held
        curse = held.curses.get(hero)

        def card(key: str) -> Part:
            return Button(
                words.name(key), partial(self._drop, hero, key), "close", "parchment", "label", shorten=True
            )

        add_card = Catalogue(viewer, _("Cards"), list(viewer.view.content.cards), partial(self._take, hero))
        curses = {key: words.name(key) for key in viewer.view.content.curses}
        return Column(
            Button(words.name(hero), partial(self._drop, hero, ""), "close", self.player.guild, shorten=True),
            Pager(held.cards[hero], card, self.bookmark(hero)),
            Row(
                Button(icon="plus", on_tap=partial(viewer.open, add_card), name=f"add-card:{hero}"),
                Button(
                    words.name(curse) if curse else _("Curse"),
                    partial(viewer.choose, _("Curse"), curses, partial(self._curse, hero)),
                    "skull",
                    style="small",
                    shorten=True,
                ),
                height=TOUCH,
            ),
        )

    def _choose_hero(self) -> None:
        taken = {hero for held in self.sheet.holdings.values() for hero in held.cards}
        free = [key for key in self.viewer.view.content.heroes if key not in taken]
        self.viewer.open(
            Catalogue(self.viewer, _("Hero"), free, lambda hero: self.held.cards.setdefault(hero, []))
        )

    def _choose_title(self) -> None:
        titles = self.viewer.view.content.titles
        labels = {key: "• " * (key in self.held.titles) + self.viewer.words.name(key) for key in titles}
        self.viewer.choose(
            _("Titles"), labels, lambda key: self.held.titles.symmetric_difference_update([key])
        )

    def _take(self, hero: str, card: str) -> None:
        self.held.cards[hero].append(card)

    def _drop(self, hero: str, card: str) -> None:
        if card:
            self.held.cards[hero].remove(card)
        else:
            del self.held.cards[hero]
            self.held.curses.pop(hero, None)

    def _curse(self, hero: str, curse: str) -> None:
        self.held.curses[hero] = curse if self.viewer.view.content.curses[curse].value else ""

    def _set_coins(self, coins: int) -> None:
        self.held.coins = coins
