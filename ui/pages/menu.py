"""The menu of an open game."""

from collections.abc import Callable
from functools import partial

from table.controller import commands
from ui.i18n import _
from ui.pages.build import (
    Button,
    Grid,
)
from ui.pages.campaign.players import Reseat
from ui.pages.campaign.results import CampaignSheet
from ui.pages.corrections.overrides import Overrides
from ui.pages.home import ask_to_shut_down, phones_page
from ui.pages.lookup.history import History
from ui.pages.lookup.rulebook import RuleBook
from ui.pages.parts import (
    TABLE_ONLY,
    Part,
)
from ui.pages.screen import Dialog, Screen
from ui.pages.settings.general import SettingsScreen


class GameMenu(Dialog):
    def build(self) -> Part:
        viewer = self.viewer
        playing = bool(viewer.game and viewer.game.question)
        pages: list[tuple[str, str, Callable[..., Screen], bool]] = [
            (_("History"), "history", History, True),
            (_("Correct the game"), "edit", Overrides, playing),
            (_("Rules"), "book", RuleBook, True),
            (_("Campaign sheet"), "scroll", CampaignSheet, True),
            (_("Players"), "players", Reseat, playing),
            (_("Phones") if viewer.kind == "table" else _("This phone"), "phone", phones_page, True),
        ]
        buttons = [
            Button(label, partial(self._open, make), icon, enabled=able, height=None)
            for label, icon, make, able in pages
        ]
        buttons += [
            Button(
                _("Settings"), partial(self._open, SettingsScreen), "settings", height=None, who=TABLE_ONLY
            ),
            Button(_("Leave the game"), partial(viewer.send, commands.CloseGame()), "home", height=None),
            Button(_("Switch off"), partial(ask_to_shut_down, viewer), "power", height=None, who=TABLE_ONLY),
        ]
        return self.frame(_("Menu"), Grid(*buttons, columns=2, height=290), width=640)

    def _open(self, make: Callable[..., Screen]) -> None:
        self.viewer.back()
        self.viewer.open(make(self.viewer))
