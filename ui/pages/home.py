"""The home screen."""

from functools import partial

from hardware.machine import is_appliance
from table.controller import commands
from table.rules.state import GUILDS
from table.saves import Summary
from ui.i18n import _, language, languages
from ui.pages.build import (
    Button,
    Column,
    Row,
    Tile,
)
from ui.pages.campaign.players import NewGame
from ui.pages.lookup.rulebook import RuleBook
from ui.pages.parts import (
    TABLE_ONLY,
    TOUCH,
    Emblem,
    Icon,
    Part,
    Space,
    Text,
)
from ui.pages.phones.joining import Joining
from ui.pages.phones.seats import Seats
from ui.pages.saves import SavedGames
from ui.pages.screen import Screen
from ui.pages.settings.general import SettingsScreen
from ui.pages.summaries import summary_lines
from ui.pages.viewer import Viewer


def ask_to_shut_down(viewer: Viewer) -> None:
    title = _("Switch off") if is_appliance() else _("Quit")
    text = _("Everything is saved. Next time, the game goes on from this very question.")
    viewer.confirm(title, text, title, partial(viewer.send, commands.ShutDown(is_appliance())), danger=True)


def phones_page(viewer: Viewer) -> Screen:
    return Joining(viewer) if viewer.kind == "table" else Seats(viewer)


class Home(Screen):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.latest: Summary | None = None
        self.look_for_saves()

    def look_for_saves(self) -> None:
        self.viewer.call(lambda table: table.saves.summaries(), self._found)

    def _found(self, summaries: list[Summary]) -> None:
        playable = (each for each in summaries if not each.problem and not each.over)
        self.latest = next(playable, None)
        if any(each.problem == "damaged" for each in summaries):
            self.viewer.toast(
                _("A saved game is damaged. It can be restored."), _("Show"), self._saves, "warning"
            )

    def _saves(self) -> None:
        self.viewer.open(SavedGames(self.viewer, on_leave=self.look_for_saves))

    def build(self) -> Part:
        viewer = self.viewer
        spoken = languages()
        other = spoken[(spoken.index(language()) + 1) % len(spoken)]
        crest = Column(
            Space(),
            Row(Space(), *(Emblem(guild, 66) for guild in GUILDS), Space(), height=70),
            Text("Arcadia Table", "hero", "gold", "center", height=112),
            Text(
                _("An unofficial referee for owners of Arcadia Quest"),
                colour="muted",
                align="center",
                height=48,
            ),
            Space(),
            Row(
                Button(
                    other.upper(),
                    partial(viewer.speak, other),
                    "language",
                    name="language",
                ),
                Button(icon="book", on_tap=lambda: viewer.open(RuleBook(viewer))),
                Button(icon="phone", on_tap=lambda: viewer.open(phones_page(viewer))),
                Button(icon="settings", on_tap=lambda: viewer.open(SettingsScreen(viewer)), who=TABLE_ONLY),
                Button(icon="power", on_tap=partial(ask_to_shut_down, viewer), who=TABLE_ONLY),
                height=TOUCH,
            ),
        )
        big = partial(Button, style="prompt", height=None)
        look = "plain" if self.latest else "primary"
        choices = Column(
            self._continue(self.latest) if self.latest else None,
            big(
                _("New campaign"),
                lambda: viewer.open(NewGame(viewer, campaign=True)),
                "map",
                look,
                name="campaign",
            ),
            big(
                _("Single scenario"),
                lambda: viewer.open(NewGame(viewer, campaign=False)),
                "swords",
                name="single",
            ),
            big(_("Saved games"), self._saves, "save", name="saves"),
            Row(
                Button(
                    _("Learn to play"),
                    lambda: viewer.open(NewGame(viewer, False, guided=True)),
                    "book",
                    height=None,
                    name="learn",
                ),
                Button(
                    _("Watch a demo"),
                    viewer.on_demo,
                    "play",
                    height=None,
                    name="demo",
                    enabled=viewer.on_demo is not None,
                    who=TABLE_ONLY,
                ),
                gap=10,
            ),
            gap=10,
        )
        return Row(crest, choices, pad=22, gap=26, role="columns")

    def _continue(self, latest: Summary) -> Part:
        where, who = summary_lines(self.viewer, latest)
        about = Column(
            Text(_("Continue"), "title", weight=1.5),
            Text(where, "label", shorten=True),
            Text(who, "small", shorten=True),
            gap=0,
        )
        resume = partial(self.viewer.send, commands.OpenGame(latest.id))
        return Tile(
            Row(Icon("play", 36), about, gap=10),
            on_tap=resume,
            look="primary",
            pad=10,
            weight=1.5,
            name="continue",
        )
