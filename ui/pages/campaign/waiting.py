"""What the others see while players, or the table, have cards in hand."""

from functools import partial

from table.rules.state import GUILDS
from ui.i18n import _
from ui.pages.build import Button, Column, Panel, Row
from ui.pages.lookup.sheets import GuildSheet
from ui.pages.parts import FIT, Emblem, Icon, Part, Space, Text
from ui.pages.screen import Screen


class Waiting(Screen):
    def build(self) -> Part:
        viewer, picks = self.viewer, self.viewer.view.picks
        assert viewer.game and viewer.game.question
        guilds = viewer.referee.state.guilds
        names = viewer.words.listed([viewer.words.player(guild) for guild in picks])
        text = _("Waiting for {player}").format(player=names) if picks else ""
        body = Column(
            Text(text, "title", align="center", height=80, shorten=True),
            Row(*map(self._guild, guilds), role="columns") if picks else Emblem("", 150, "cards"),
        )
        own = (
            Button(
                _("My guild") if len(viewer.guilds) == 1 else viewer.words.player(each),
                partial(self._show, each),
                "cards",
                shorten=True,
                name=f"guild:{each}",
            )
            for each in guilds
            if each in viewer.guilds and viewer.referee.heroes(each)
        )
        title = _("Choosing cards") if picks else viewer.words.prompt(viewer.game.question)
        return self.page(title, body, *own, back=False)

    def _guild(self, guild: str) -> Part:
        """The screen can pick for a phone that is slow or gone."""
        viewer = self.viewer
        waited = guild in viewer.view.picks
        state = (
            _("Ready") if not waited else _("Away") if guild in viewer.view.phones.away else _("Choosing…")
        )
        here = Button(_("Pick here"), partial(viewer.stand_in, guild), style="label", name=f"here:{guild}")
        about = Column(
            Text(viewer.words.player(guild), "bold", align="center", shorten=True, height=30),
            Row(
                Space(),
                Icon("hourglass" if waited else "check", 20),
                Text(state, "label", width=FIT),
                Space(),
                height=26,
            ),
            height=FIT,
            gap=0,
        )
        if viewer.kind == "seat":
            phones, guest = viewer.view.phones, viewer.guest
            unheld = waited and phones.screenless and guild not in phones.seated  # nobody else can pick
            sit = partial(viewer.call, lambda table: table.reception.sit(guest, guild))
            return Panel(
                Row(Emblem(guild, 56), about),
                Button(_("Take a seat"), sit, name=f"sit:{guild}") if unheld else None,
                look=guild if waited else "dark",
                name=f"waiting:{guild}",
            )
        return Panel(
            Space(),
            Emblem(guild, 110),
            about,
            Space(),
            here if waited and viewer.kind == "table" else Space(height=here.height),
            look=guild if waited else "dark",
            name=f"waiting:{guild}",
        )

    def _show(self, guild: str) -> None:
        self.viewer.open(GuildSheet(self.viewer, guild))


class NoGame(Screen):
    """For onlookers."""

    def build(self) -> Part:
        return Column(
            Space(),
            Row(Space(), *(Emblem(guild, 90) for guild in GUILDS), Space(), height=FIT),
            Text("Arcadia Table", "hero", "gold", "center", height=FIT),
            Text(_("The game will be shown here once it starts."), "prompt", align="center", height=FIT),
            Space(),
            gap=16,
        )
