"""The menu of an open game."""

from collections.abc import Callable
from functools import partial

from table.controller import commands
from ui import screens
from ui.i18n import _
from ui.screens.lookup import RuleBook
from ui.screens.overrides import Overrides
from ui.screens.players import Reseat
from ui.screens.results import CampaignSheet
from ui.screens.start import ask_to_shut_down
from ui.widgets import Button, Dialog, Grid, Part, Screen


class GameMenu(Dialog):
    def build(self) -> Part:
        app = self.app
        playing = bool(app.game and app.game.question)
        pages: list[tuple[str, str, Callable[..., Screen], bool]] = [
            (_("History"), "history", screens.game_history, True),
            (_("Correct the game"), "edit", Overrides, playing),
            (_("Rules"), "book", RuleBook, True),
            (_("Campaign sheet"), "scroll", CampaignSheet, True),
            (_("Players"), "players", Reseat, playing),
            (_("Settings"), "settings", screens.settings, True),
        ]
        buttons = [
            Button(label, partial(self._open, make), icon, enabled=able, height=None)
            for label, icon, make, able in pages
        ]
        buttons += [
            Button(_("Leave the game"), partial(app.send, commands.CloseGame()), "home", height=None),
            Button(_("Switch off"), partial(ask_to_shut_down, app), "power", height=None),
        ]
        return self.frame(_("Menu"), Grid(*buttons, columns=2, height=290), width=640)

    def _open(self, make: Callable[..., Screen]) -> None:
        self.app.back()
        self.app.open(make(self.app))
