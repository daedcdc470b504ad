"""Who plays which guild, and where they sit."""

from functools import partial

from msgspec.structs import replace

from table.controller import commands
from table.rules.answers import SetPlayers
from table.rules.campaign import start
from table.rules.state import GUILDS, Player
from ui.i18n import N_, _
from ui.pages.build import (
    Button,
    Column,
    Row,
    Stepper,
    Switch,
    Tile,
)
from ui.pages.campaign.paper import PaperSheet
from ui.pages.parts import (
    TABLE_ONLY,
    TOUCH,
    Emblem,
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.settings.boxes import Boxes, heroes_on
from ui.pages.viewer import Viewer

SEATS = (N_("Bottom"), N_("Left"), N_("Top"), N_("Right"))
KINDS = {"": N_("Person"), "easy": N_("Easy rival"), "hard": N_("Hard rival")}
FIRST_SCENARIO = "district_of_hammers"
BY_HAND = N_("We deal the cards by hand")
TABLE_MONSTERS = N_("The table plays the monsters")


class _Seating(Screen):
    def __init__(self, viewer: Viewer, players: list[Player]) -> None:
        super().__init__(viewer)
        self.players = {player.guild: player for player in players}

    def _set(self, player: Player, field: str, value: object) -> None:
        if field == "seat":  # whoever sat there takes the seat that is left
            for other in self.players.values():
                if other.seat == value:
                    self.players[other.guild] = replace(other, seat=player.seat)
        self.players[player.guild] = replace(player, **{field: value})

    def _row(self, player: Player, last: Part | None = None) -> Part:
        viewer, guild = self.viewer, player.guild
        name = Text(player.name or viewer.words.guild(guild), "bold", shorten=True)
        rename = partial(viewer.ask_text, _("Name"), player.name, partial(self._set, player, "name"))
        kinds = {kind: _(label) for kind, label in KINDS.items()}
        seats = dict(enumerate(map(_, SEATS)))
        kind = partial(
            viewer.choose, _("Who plays?"), kinds, partial(self._set, player, "rival"), player.rival
        )
        seat = partial(
            viewer.choose, _("Which side of the map?"), seats, partial(self._set, player, "seat"), player.seat
        )
        return Row(
            Tile(
                Row(Emblem(guild, 42), name, Emblem(guild, 28, "edit")),
                on_tap=rename,
                look=guild,
                weight=1.6,
                name=f"name:{guild}",
            ),
            Button(
                kinds[player.rival],
                kind,
                "rival" if player.rival else "person",
                height=None,
                name=f"kind:{guild}",
            ),
            Button(seats[player.seat], seat, "map", height=None, weight=0.9, name=f"seat:{guild}"),
            last,
            height=62,
        )


class NewGame(_Seating):
    def __init__(self, viewer: Viewer, campaign: bool, guided: bool = False) -> None:
        phones = [guild for guild in GUILDS if guild in viewer.view.phones.seated]
        guilds = list(dict.fromkeys([*phones, "blue", "red"]))[: max(2, len(phones))]
        seats = (0, 2) if len(guilds) == 2 else range(4)
        super().__init__(viewer, [Player(g, seat=seat) for g, seat in zip(guilds, seats, strict=False)])
        self.campaign, self.guided, self.level = campaign, guided, 1
        self.by_hand, self.monsters = False, viewer.settings.play.monsters == "table"

    def build(self) -> Part:
        rows = [self._guild(guild) for guild in range(len(GUILDS))]
        options = Row(
            Switch(_(BY_HAND), self.by_hand, lambda on: self.change(by_hand=on)(), name="by-hand"),
            Switch(_(TABLE_MONSTERS), self.monsters, lambda on: self.change(monsters=on)(), name="monsters"),
            height=TOUCH + 8,
        )
        ready = len(self.players) > 1 and not all(player.rival for player in self.players.values())
        extra = (
            Button(_("Begun on paper"), self._paper, "scroll", enabled=ready, name="paper")
            if self.campaign
            else Row(
                Text(_("Level"), "bold", align="right"),
                Stepper(self.level, lambda level: self.change(level=level)(), 1, 6),
            )
        )
        begin = Button(_("Start"), self._start, "play", "primary", enabled=ready, name="start")
        return self.page(
            _("Who is playing?"),
            Column(*rows, options),
            *() if self.guided else (self._boxes(), extra),
            begin,
        )

    def _boxes(self) -> Part:
        viewer = self.viewer
        label = heroes_on(len(viewer.view.content.heroes))
        return Button(label, lambda: viewer.open(Boxes(viewer)), "hero", who=TABLE_ONLY, name="boxes")

    def _guild(self, number: int) -> Part:
        guild = GUILDS[number]
        if player := self.players.get(guild):
            return self._row(
                player, Button(icon="close", on_tap=partial(self._leave, player), name=f"leave:{guild}")
            )
        seat = min(set(range(4)) - {player.seat for player in self.players.values()})
        label = Text(_("Add the {guild} guild").format(guild=self.viewer.words.guild(guild)), colour="muted")
        join = partial(self._set, Player(guild, seat=seat), "rival", "")
        return Tile(
            Row(Emblem(guild, 42), label, Emblem(guild, 28, "plus")),
            on_tap=join,
            look="dark",
            height=62,
            name=f"join:{guild}",
        )

    def _leave(self, player: Player) -> None:
        self.players.pop(player.guild, None)

    def _start(self) -> None:
        players = list(self.players.values())
        if self.campaign:
            state = start.new_campaign(players, self.by_hand, self.monsters)
        else:
            state = start.new_scenario(
                players, FIRST_SCENARIO * self.guided, self.level, self.by_hand, self.monsters
            )
        if self.guided != self.viewer.settings.play.guided:
            self.viewer.change_settings({"play.guided": self.guided})
        self.viewer.send(commands.NewGame(state))

    def _paper(self) -> None:
        self.viewer.open(
            PaperSheet(self.viewer, start.seated(list(self.players.values())), self.by_hand, self.monsters)
        )


class Reseat(_Seating):
    """Renames, reseats or replaces the players of the open game."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer, [guild.player for guild in viewer.referee.state.guilds.values()])

    def build(self) -> Part:
        ready = not all(player.rival for player in self.players.values())
        save = Button(_("Save"), self._save, "check", "primary", enabled=ready, name="save")
        return self.page(_("Players"), Column(*map(self._row, self.players.values())), save)

    def _save(self) -> None:
        self.viewer.close_all()
        self.viewer.answer(SetPlayers(tuple(self.players.values())))
