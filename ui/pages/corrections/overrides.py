"""Setting the game straight: touch the space or door that is wrong. Every change is journalled."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from table.rules import answers as a
from table.rules.board.spawning import SPAWN_PAIRS
from table.rules.questions import Roll
from table.rules.state import FACE_DOWN, GUILDS
from ui.art.theme import EMBLEM
from ui.i18n import _
from ui.pages.board import board_map
from ui.pages.build import (
    Button,
    Column,
    Listing,
    Row,
    Switch,
)
from ui.pages.campaign.players import BY_HAND, TABLE_MONSTERS
from ui.pages.corrections.belongings import FigureEditor, GuildEditor
from ui.pages.corrections.numbers import Numbers
from ui.pages.lookup.catalogue import Catalogue
from ui.pages.parts import (
    TOUCH,
    Emblem,
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer


class Overrides(Screen):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.moving = ""  # the figure that the next touch on the map places

    def build(self) -> Part:
        viewer, referee = self.viewer, self.viewer.referee
        hint = _("Touch a space or a door to change it.") if self._on_board else _("Correct the game")
        if self.moving:
            hint = _("Touch the space for {figure}.").format(figure=viewer.words.name(self.moving))
        head = Row(
            Button(icon="back", on_tap=viewer.back),
            Text(hint, "label", "gold"),
            Button(icon="undo", on_tap=viewer.undo, enabled=viewer.view.can_undo),
            height=TOUCH + 8,
        )
        guilds = (
            Button(
                icon=EMBLEM[guild],
                on_tap=partial(viewer.open, GuildEditor(viewer, guild, self.lift)),
                look=guild,
                width=None,
                name=f"guild:{guild}",
            )
            for guild in referee.state.guilds
        )
        side = Column(
            head,
            Row(*guilds, height=TOUCH),
            Listing(self._tools(), self.bookmark("tools")),
            pad=6,
        )
        rings = {self.moving: "gold"}
        board = (
            board_map(
                viewer, referee, rings=rings, on_tap=self._on_place, doors_too=not self.moving, width=480
            )
            if self._on_board
            else Emblem("", 200, "edit", width=480)
        )
        return Row(board, side, gap=0, role="columns")

    @property
    def _on_board(self) -> bool:
        return self.viewer.referee.state.phase in ("set_up", "turn")

    def lift(self, figure: str) -> None:
        while self.viewer.top is not self:
            self.viewer.back()
        self.change(moving=figure)()

    def _tools(self) -> list[Part]:
        viewer, state, content = self.viewer, self.viewer.referee.state, self.viewer.referee.content
        question, tool = viewer.game and viewer.game.question, partial(Button, style="label")
        tools: list[Part] = []
        if isinstance(question, Roll) and question.purpose != "spawn":
            less, more = (partial(viewer.answer, a.AddDice(change)) for change in (-1, 1))
            dice = _("Dice to throw: {n}").format(n=question.owed)
            tools.append(
                Row(Text(dice, "label"), Button(icon="minus", on_tap=less), Button(icon="plus", on_tap=more))
            )
        everything = [*content.cards, *content.heroes, *content.monsters]
        cards = Catalogue(
            viewer, _("Correct a card"), everything, lambda key: viewer.open(Numbers(viewer, key)), stay=True
        )
        tools.append(tool(_("Correct a card"), partial(viewer.open, cards), "cards"))
        if state.phase == "turn":
            tools += [
                tool(_("Spawn tile"), self._spawn_tile, "spawn"),
                tool(_("Give the turn"), partial(self._for_guild, _("Whose turn?"), a.GiveTurn), "swap"),
                tool(
                    _("End the scenario"),
                    partial(self._for_guild, _("Who wins?"), a.EndScenario),
                    "trophy",
                ),
            ]
        monsters = state.table_plays_monsters
        return [
            *tools,
            Switch(_(TABLE_MONSTERS), monsters, lambda on: viewer.answer(a.SetOptions(state.by_hand, on))),
            Switch(_(BY_HAND), state.by_hand, lambda on: viewer.answer(a.SetOptions(on, monsters))),
        ]

    def _for_guild(self, title: str, override: Callable[[str], a.Override]) -> None:
        def answer(guild: str) -> None:
            self.viewer.close_all()
            self.viewer.answer(override(guild))

        self.viewer.choose(
            title, {guild: self.viewer.words.player(guild) for guild in self.viewer.referee.order()}, answer
        )

    def _spawn_tile(self) -> None:
        referee, labels = self.viewer.referee, {}
        for key, figure in referee.figures.items():
            if not figure.guild and not figure.space:
                waits = key in referee.scene.spawn_tile
                text = _("{monster}: to the box") if waits else _("{monster}: to the tile")
                labels[a.SetOnSpawnTile(key, not waits)] = text.format(monster=self.viewer.words.name(key))
        if labels:
            self.viewer.choose(_("Spawn tile"), labels, self.viewer.answer)
        else:
            self.viewer.toast(_("No monster has died yet."))

    def _on_place(self, place: str) -> None:
        doors = self.viewer.referee.scene.open_doors
        if place in doors:
            self.viewer.answer(a.SetDoor(place, not doors[place]))
        else:
            self._on_space(place)

    def _on_space(self, space: str) -> None:
        viewer, referee, name = self.viewer, self.viewer.referee, self.viewer.words.name
        if self.moving:
            viewer.answer(a.SetSpace(self.moving, space))
            self.change(moving="")()
            return
        monsters = {a.AddMonster(kind, space): name(kind) for kind in referee.content.monsters}
        tokens = {
            a.SetToken(kind, space, True): name(kind)
            for kind in (FACE_DOWN, *referee.content.tokens, *GUILDS)
        }
        spawns = {a.SetSpawnToken(pair, space): viewer.words.face(pair) for pair in SPAWN_PAIRS}
        adding: dict[str, Mapping[Any, str]] = {
            _("Add a monster"): monsters,
            _("Add a token"): tokens,
            _("Put a spawn token"): spawns,
        }
        remove = _("Remove: {thing}")
        gone = {
            a.SetToken(token.kind, space, False): name(token.kind)
            for token in referee.scene.tokens
            if token.space == space
        }
        unspawned = {
            a.SetSpawnToken(pair, ""): viewer.words.face(pair)
            for pair, at in referee.scene.spawn_tokens.items()
            if at == space
        }
        actions: dict[Callable[[], object], str] = {
            **{
                partial(viewer.open, FigureEditor(viewer, figure.id, self.lift)): name(figure.id)
                for figure in referee.at[space]
            },
            **{
                partial(viewer.answer, answer): remove.format(thing=thing)
                for answer, thing in [*gone.items(), *unspawned.items()]
            },
            **{
                partial(viewer.choose, label, labels, viewer.answer): label
                for label, labels in adding.items()
            },
        }
        viewer.choose(space, actions, lambda action: action())
