"""The campaign map: the three circles, who won where, and the choice of the next scenario."""

from functools import partial
from typing import TYPE_CHECKING

from table.rules.answers import Pick
from table.rules.campaign import start
from table.rules.questions import ChooseScenario
from ui.i18n import N_, _
from ui.play.board import BoardMap
from ui.widgets import FIT, Button, Column, Emblem, Icon, Pager, Panel, Part, Row, Screen, Text, Tile, theme

if TYPE_CHECKING:
    from ui.app import App

CIRCLES = {"outer": N_("Outer circle"), "inner": N_("Inner circle"), "final": N_("Final")}


def briefing(app: "App", scenario: str) -> list[str]:
    words = app.words
    quests = words.content.scenarios[scenario].quests
    return [
        *(f"{words.quest(key, scenario)}. {words.quest_help(key, scenario)}" for key in quests),
        *words.special_rules(scenario),
    ]


def paragraphs(screen: Screen, texts: list[str], bookmark: str) -> Part:
    pages = Pager(texts, lambda text: Text(text, height=FIT), screen.bookmarks[bookmark], row_height=None)
    return Panel(pages, look="parchment")


class CampaignMap(Screen):
    def __init__(self, app: "App", question: ChooseScenario) -> None:
        super().__init__(app)
        self.question = question

    def build(self) -> Part:
        app, who = self.app, self.question.who
        title = app.words.prompt(self.question)
        held = [
            Row(Emblem(key, 34), Text(app.words.names(guild.titles), "small", shorten=True))
            for key, guild in app.referee.state.guilds.items()
            if guild.titles
        ]
        titles = Row(Icon("crown", 30, theme.GOLD), *held, height=46) if held else None
        circles = Row(self._circle("outer", 2), self._circle("inner", 1), self._circle("final", 1), gap=10)
        return self.page(
            f"{app.words.player(who)}: {title}" if who else title,
            Column(circles, titles),
            back=False,
            guild=who,
        )

    def _circle(self, circle: str, columns: int) -> Part:
        keys = [key for key, each in self.app.referee.content.scenarios.items() if each.circle == circle]
        tiles = Pager(
            keys,
            self._tile,
            self.bookmarks[circle],
            columns,
            row_height={"outer": 92, "inner": 68}.get(circle, 140),
        )
        return Panel(
            Text(_(CIRCLES[circle]), "heading", theme.GOLD, "center", height=24),
            tiles,
            pad=6,
            weight=columns * 0.8 + 0.2,
        )

    def _tile(self, key: str) -> Part:
        referee, is_open = self.app.referee, key in self.question.options
        winner = next((line.winner for line in referee.state.sheet if line.scenario == key), "")
        mark = Emblem(winner, 32) if winner else None if is_open else Icon("lock", 18)
        name = Text(self.app.words.name(key), "label", align="center", shorten=True)
        show = partial(self.app.open, Briefing(self.app, key, is_open))
        return Tile(
            Row(name, mark, gap=2), on_tap=show, look="parchment" if is_open else "dark", name=f"option:{key}"
        )


class Briefing(Screen):
    fleeting = True

    def __init__(self, app: "App", scenario: str, is_open: bool) -> None:
        super().__init__(app)
        self.scenario, self.is_open = scenario, is_open

    def build(self) -> Part:
        app = self.app
        board = BoardMap(start.laid_out(app.referee.content, self.scenario), width=345)
        play = Button(
            _("Play this scenario"),
            partial(app.answer, Pick(self.scenario)),
            "swords",
            "primary",
            name="play",
        )
        body = Row(board, paragraphs(self, briefing(app, self.scenario), "text"))
        return self.page(app.words.name(self.scenario), body, play if self.is_open else None)
