"""The campaign map: the three circles, who won where, and the choice of the next scenario."""

from functools import partial

from table.rules.answers import Pick
from table.rules.campaign import start
from table.rules.questions import ChooseScenario
from ui.i18n import N_, _
from ui.pages.board import board_map
from ui.pages.build import (
    Button,
    Column,
    Pager,
    Panel,
    Row,
    Tile,
    paragraphs,
)
from ui.pages.parts import (
    Emblem,
    Icon,
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

CIRCLES = {"outer": N_("Outer circle"), "inner": N_("Inner circle"), "final": N_("Final")}


def briefing(viewer: Viewer, scenario: str) -> list[str]:
    words = viewer.words
    quests = words.content.scenarios[scenario].quests
    return [
        *(f"{words.quest(key, scenario)}. {words.quest_help(key, scenario)}" for key in quests),
        *words.special_rules(scenario),
    ]


class CampaignMap(Screen):
    def __init__(self, viewer: Viewer, question: ChooseScenario) -> None:
        super().__init__(viewer)
        self.question = question

    def build(self) -> Part:
        viewer, who = self.viewer, self.question.who
        title = viewer.words.prompt(self.question)
        held = [
            Row(Emblem(key, 34), Text(viewer.words.names(guild.titles), "small", shorten=True))
            for key, guild in viewer.referee.state.guilds.items()
            if guild.titles
        ]
        titles = Row(Icon("crown", 30, "gold"), *held, height=46) if held else None
        circles = Row(
            self._circle("outer", 2),
            self._circle("inner", 1),
            self._circle("final", 1),
            gap=10,
            role="columns",
        )
        return self.page(
            f"{viewer.words.player(who)}: {title}" if who else title,
            Column(circles, titles),
            back=False,
            guild=who,
        )

    def _circle(self, circle: str, columns: int) -> Part:
        keys = [key for key, each in self.viewer.referee.content.scenarios.items() if each.circle == circle]
        tiles = Pager(
            keys,
            self._tile,
            self.bookmark(circle),
            columns,
            row_height={"outer": 92, "inner": 68}.get(circle, 140),
        )
        return Panel(
            Text(_(CIRCLES[circle]), "heading", "gold", "center", height=24),
            tiles,
            pad=6,
            weight=columns * 0.8 + 0.2,
        )

    def _tile(self, key: str) -> Part:
        referee, is_open = self.viewer.referee, key in self.question.options
        winner = next((line.winner for line in referee.state.sheet if line.scenario == key), "")
        mark = Emblem(winner, 32) if winner else None if is_open else Icon("lock", 18)
        name = Text(self.viewer.words.name(key), "label", align="center", shorten=True)
        show = partial(self.viewer.open, Briefing(self.viewer, key, is_open, self.question.who))
        return Tile(
            Row(name, mark, gap=2), on_tap=show, look="parchment" if is_open else "dark", name=f"option:{key}"
        )


class Briefing(Screen):
    fleeting = True

    def __init__(self, viewer: Viewer, scenario: str, is_open: bool, who: str) -> None:
        super().__init__(viewer)
        self.scenario, self.is_open, self.who = scenario, is_open, who

    def build(self) -> Part:
        viewer = self.viewer
        board = board_map(self.viewer, start.laid_out(viewer.referee.content, self.scenario), width=345)
        play = Button(
            _("Play this scenario"),
            partial(viewer.answer, Pick(self.scenario)),
            "swords",
            "primary",
            name="play",
            enabled=viewer.may(self.who),
        )
        body = Row(
            board,
            paragraphs(
                [viewer.words.goal(self.scenario), *briefing(viewer, self.scenario)], self.bookmark("text")
            ),
            role="columns",
        )
        return self.page(viewer.words.name(self.scenario), body, play if self.is_open else None)
