"""The home screen."""

from functools import partial
from typing import TYPE_CHECKING

from hardware.machine import is_appliance
from table.controller import commands
from table.rules.state import GUILDS
from table.saves import Summary
from ui import screens
from ui.i18n import _, language, languages
from ui.screens.lookup import RuleBook
from ui.screens.players import NewGame
from ui.screens.saves import SavedGames, summary_lines
from ui.widgets import Button, Column, Emblem, Icon, Part, Row, Screen, Space, Text, Tile, theme

if TYPE_CHECKING:
    from ui.app import App


def ask_to_shut_down(app: "App") -> None:
    title = _("Switch off") if is_appliance() else _("Quit")
    text = _("Everything is saved. Next time, the game goes on from this very question.")
    app.confirm(title, text, title, partial(app.send, commands.ShutDown(is_appliance())), danger=True)


class Home(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.latest: Summary | None = None
        self.look_for_saves()

    def look_for_saves(self) -> None:
        self.app.call(lambda table: table.saves.summaries(), self._found)

    def _found(self, summaries: list[Summary]) -> None:
        playable = (each for each in summaries if not each.problem and not each.over)
        self.latest = next(playable, None)
        if any(each.problem == "damaged" for each in summaries):
            self.app.toast(
                _("A saved game is damaged. It can be restored."), _("Show"), self._saves, "warning"
            )

    def _saves(self) -> None:
        self.app.open(SavedGames(self.app, on_leave=self.look_for_saves))

    def build(self) -> Part:
        app = self.app
        spoken = languages()
        other = spoken[(spoken.index(language()) + 1) % len(spoken)]
        crest = Column(
            Space(),
            Row(Space(), *(Emblem(guild, 66) for guild in GUILDS), Space(), height=70),
            Text("Arcadia Table", "hero", theme.GOLD, "center", height=112),
            Text(
                _("An unofficial referee for owners of Arcadia Quest"),
                colour=theme.MUTED,
                align="center",
                height=48,
            ),
            Space(),
            Row(
                Button(
                    other.upper(),
                    partial(app.change_settings, {"screen.language": other}),
                    "language",
                    name="language",
                ),
                Button(icon="book", on_tap=lambda: app.open(RuleBook(app))),
                Button(icon="settings", on_tap=lambda: app.open(screens.settings(app))),
                Button(icon="power", on_tap=partial(ask_to_shut_down, app)),
                height=theme.TOUCH,
            ),
        )
        big = partial(Button, style="prompt", height=None)
        look = "plain" if self.latest else "primary"
        choices = Column(
            self._continue(self.latest) if self.latest else None,
            big(
                _("New campaign"), lambda: app.open(NewGame(app, campaign=True)), "map", look, name="campaign"
            ),
            big(
                _("Single scenario"), lambda: app.open(NewGame(app, campaign=False)), "swords", name="single"
            ),
            big(_("Saved games"), self._saves, "save", name="saves"),
            big(_("Watch a demo"), app.on_demo, "play", name="demo", enabled=app.on_demo is not None),
            gap=10,
        )
        return Row(crest, choices, pad=22, gap=26)

    def _continue(self, latest: Summary) -> Part:
        where, who = summary_lines(self.app, latest)
        about = Column(
            Text(_("Continue"), "title", weight=1.5),
            Text(where, "label", shorten=True),
            Text(who, "small", shorten=True),
            gap=0,
        )
        resume = partial(self.app.send, commands.OpenGame(latest.id))
        return Tile(
            Row(Icon("play", 36), about, gap=10),
            on_tap=resume,
            look="primary",
            pad=10,
            weight=1.5,
            name="continue",
        )
