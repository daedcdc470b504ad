"""What the others see while one player, or the table, has cards in hand."""

from functools import partial

from table.rules.questions import Question
from ui.i18n import _
from ui.pages.build import Button, Column
from ui.pages.lookup.sheets import GuildSheet
from ui.pages.parts import Emblem, Part, Space, Text
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer


class Waiting(Screen):
    def __init__(self, viewer: Viewer, question: Question) -> None:
        super().__init__(viewer)
        self.question = question

    def build(self) -> Part:
        viewer, guild = self.viewer, self.question.who
        text = _("Waiting for {player}").format(player=viewer.words.player(guild)) if guild else ""
        body = Column(
            Space(),
            Emblem(guild, 150, "" if guild else "cards"),
            Text(text, "title", align="center", height=80, shorten=True),
            Space(),
        )
        own = (
            Button(
                viewer.words.player(each),
                partial(self._show, each),
                "cards",
                shorten=True,
                name=f"guild:{each}",
            )
            for each in viewer.referee.state.guilds
            if each in viewer.guilds and viewer.referee.heroes(each)
        )
        return self.page(viewer.words.prompt(self.question), body, *own, back=False, guild=guild)

    def _show(self, guild: str) -> None:
        self.viewer.open(GuildSheet(self.viewer, guild))
