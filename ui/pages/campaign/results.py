"""A scenario's result, the campaign sheet and the medals."""

from collections.abc import Iterable, Mapping
from functools import partial

from table.controller import commands
from table.rules.answers import Done
from table.rules.campaign import progress
from table.rules.state import ACHIEVEMENTS
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Panel,
    Row,
)
from ui.pages.parts import (
    TABLE_ONLY,
    Emblem,
    Icon,
    Part,
    Space,
    Stat,
    Text,
)
from ui.pages.saves import write_sheet
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text import highlights, lessons


def _emblems(guilds: Iterable[str], side: float) -> Part:
    return Row(Space(), *(Emblem(guild, side) for guild in guilds), Space(), gap=1)


def _banner(guild: str, text: str, detail: str) -> Part:
    words = Column(Text(text, "title", shorten=True, weight=1.4), Text(detail, "bold", shorten=True), gap=0)
    return Row(Emblem(guild, 76), words, Icon("trophy", 60, "gold"), look=guild, pad=8, gap=14, height=92)


def _achievements(viewer: Viewer, achieved: Mapping[str, list[str]], icon: str) -> Part:
    def plaque(key: str) -> Part:
        guilds = achieved.get(key, [])
        label = Text(
            viewer.words.achievement(key),
            "label",
            "" if guilds else "muted",
            "center",
            height=40 if icon else None,
        )
        return Panel(
            Icon(icon, None, "gold" if guilds else "bronze") if icon else None,
            label,
            Row(_emblems(guilds, 32), height=34),
            pad=5,
            gap=2,
        )

    return Row(*map(plaque, ACHIEVEMENTS))


class Outcome(Screen):
    def build(self, guesses: Part | None = None) -> Part:
        viewer, state = self.viewer, self.viewer.referee.state
        line, words = state.sheet[-1], viewer.words
        banner = _banner(
            line.winner,
            _("{player} wins!").format(player=words.player(line.winner)),
            words.name(line.scenario),
        )
        told = [words.fluent(highlights.sentence(words, each)) for each in viewer.view.highlights]
        farewell = Text(lessons.text(viewer.view), "label", weight=2) if viewer.view.lesson else None
        go_on = Button(_("Go on"), partial(viewer.answer, Done()), "next", "primary", name="done")
        body = Column(
            banner,
            Row(*map(self._guild, state.guilds), height=60),
            Panel(
                *(Text(each, "bold", align="center", shorten=True) for each in told),
                look="parchment",
                pad=6,
                gap=0,
                height=12 + 26 * len(told),
            )
            if told
            else None,
            _achievements(viewer, line.achievements, "" if told else "star"),
        )
        return self.page(_("Result"), body, farewell, guesses, go_on, back=False)

    def _guild(self, guild: str) -> Part:
        referee = self.viewer.referee
        counts = (
            ("flag", len(referee.scene.scores[guild].quests)),
            ("coin", referee.state.guilds[guild].coins),
            ("skull", referee.state.sheet[-1].deaths.get(guild, 0)),
        )
        name = Row(Emblem(guild, 30), Text(self.viewer.words.player(guild), "bold", shorten=True))
        return Panel(
            name,
            Row(*(Stat(icon, count, style="bold") for icon, count in counts), Space(), gap=12),
            look="parchment",
            pad=4,
            gap=0,
        )


class Finale(Screen):
    def build(self) -> Part:
        viewer, state = self.viewer, self.viewer.referee.state
        winner = state.sheet[-1].winner
        text = _("{player} wins!").format(player=viewer.words.player(winner))
        detail = (
            viewer.words.grade(progress.grade(state))
            if state.campaign
            else viewer.words.name(state.sheet[-1].scenario)
        )
        body = Column(
            _banner(winner, text, detail), _achievements(viewer, progress.medals(state), "medal"), gap=10
        )
        sheet = Button(
            _("Campaign sheet"), partial(viewer.open, CampaignSheet(viewer)), "scroll", name="sheet"
        )
        home = Button(_("Home"), partial(viewer.send, commands.CloseGame()), "home", "primary", name="home")
        return self.page(_("Medals"), body, sheet if state.campaign else None, home, back=False)


class CampaignSheet(Screen):
    def build(self) -> Part:
        viewer, state, words = self.viewer, self.viewer.referee.state, self.viewer.words
        head = Row(
            Space(weight=1.9),
            *(Text(words.achievement(key), "small", align="center") for key in ACHIEVEMENTS),
            height=38,
        )
        rows = [
            self._row(f"{number}. {words.name(line.scenario)}", line.achievements)
            for number, line in enumerate(state.sheet, 1)
        ]
        rows += [
            self._row(f"{number + 1}.", {})
            for number in range(len(rows), len(progress.CIRCLES) if state.campaign else 1)
        ]
        medals = self._row(
            _("Medals") if state.phase == "over" else _("Medals so far"), progress.medals(state), "plain"
        )
        printed = Button(
            _("Save a page to print"),
            partial(write_sheet, viewer, viewer.view.save),
            "share",
            name="print",
            who=TABLE_ONLY,
        )
        return self.page(_("Campaign sheet"), Column(head, *rows, medals, gap=3), printed)

    def _row(self, label: str, achieved: Mapping[str, list[str]], look: str = "parchment") -> Part:
        cells = (_emblems(achieved.get(key, ()), 25) for key in ACHIEVEMENTS)
        return Row(Text(label, "label", shorten=True, weight=1.9), *cells, look=look, pad=4, height=40)
