"""Setting the game straight: touch the space or door that is wrong. Every change is journalled."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from table.rules import answers as a
from table.rules.board.spawning import SPAWN_PAIRS
from table.rules.questions import Roll
from table.rules.state import FACE_DOWN, GUILDS
from ui.i18n import _
from ui.play.board import BoardMap
from ui.screens.belongings import FigureEditor, GuildEditor
from ui.screens.catalogue import Catalogue
from ui.screens.corrections import Numbers
from ui.screens.players import BY_HAND, TABLE_MONSTERS
from ui.widgets import Button, Column, Emblem, Pager, Part, Row, Screen, Switch, Text, theme

if TYPE_CHECKING:
    from ui.app import App


class Overrides(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.moving = ""  # the figure that the next touch on the map places

    def build(self) -> Part:
        app, referee = self.app, self.app.referee
        hint = _("Touch a space or a door to change it.") if self._on_board else _("Correct the game")
        if self.moving:
            hint = _("Touch the space for {figure}.").format(figure=app.words.name(self.moving))
        head = Row(
            Button(icon="back", on_tap=app.back),
            Text(hint, "label", theme.GOLD),
            Button(icon="undo", on_tap=app.undo, enabled=app.view.can_undo),
            height=theme.TOUCH + 8,
        )
        guilds = (
            Button(
                icon=theme.EMBLEM[guild],
                on_tap=partial(app.open, GuildEditor(app, guild, self.lift)),
                look=guild,
                width=None,
                name=f"guild:{guild}",
            )
            for guild in referee.state.guilds
        )
        side = Column(
            head,
            Row(*guilds, height=theme.TOUCH),
            Pager(self._tools(), lambda make: make(), self.bookmarks["tools"]),
            pad=6,
        )
        rings = {self.moving: theme.GOLD}
        board = (
            BoardMap(referee, self._on_space, None if self.moving else self._on_door, rings=rings, width=480)
            if self._on_board
            else Emblem("", 200, "edit", width=480)
        )
        return Row(board, side, gap=0)

    @property
    def _on_board(self) -> bool:
        return self.app.referee.state.phase in ("set_up", "turn")

    def lift(self, figure: str) -> None:
        while self.app.top is not self:
            self.app.back()
        self.change(moving=figure)()

    def _tools(self) -> list[Callable[[], Part]]:
        app, state, content = self.app, self.app.referee.state, self.app.referee.content
        question, tool = app.game and app.game.question, partial(Button, style="label")
        tools: list[Callable[[], Part]] = []
        if isinstance(question, Roll) and question.purpose != "spawn":
            less, more = (partial(app.answer, a.AddDice(change)) for change in (-1, 1))
            dice = _("Dice to throw: {n}").format(n=question.owed)
            tools.append(
                lambda: Row(
                    Text(dice, "label"), Button(icon="minus", on_tap=less), Button(icon="plus", on_tap=more)
                )
            )
        everything = [*content.cards, *content.heroes, *content.monsters]
        cards = Catalogue(
            app, _("Correct a card"), everything, lambda key: app.open(Numbers(app, key)), stay=True
        )
        tools.append(partial(tool, _("Correct a card"), partial(app.open, cards), "cards"))
        if state.phase == "turn":
            tools += [
                partial(tool, _("Spawn tile"), self._spawn_tile, "spawn"),
                partial(
                    tool, _("Give the turn"), partial(self._for_guild, _("Whose turn?"), a.GiveTurn), "swap"
                ),
                partial(
                    tool,
                    _("End the scenario"),
                    partial(self._for_guild, _("Who wins?"), a.EndScenario),
                    "trophy",
                ),
            ]
        monsters = state.table_plays_monsters
        return [
            *tools,
            partial(
                Switch, _(TABLE_MONSTERS), monsters, lambda on: app.answer(a.SetOptions(state.by_hand, on))
            ),
            partial(Switch, _(BY_HAND), state.by_hand, lambda on: app.answer(a.SetOptions(on, monsters))),
        ]

    def _for_guild(self, title: str, override: Callable[[str], a.Override]) -> None:
        def answer(guild: str) -> None:
            self.app.close_all()
            self.app.answer(override(guild))

        self.app.choose(
            title, {guild: self.app.words.player(guild) for guild in self.app.referee.order()}, answer
        )

    def _spawn_tile(self) -> None:
        referee, labels = self.app.referee, {}
        for key, figure in referee.figures.items():
            if not figure.guild and not figure.space:
                waits = key in referee.scene.spawn_tile
                text = _("{monster}: to the box") if waits else _("{monster}: to the tile")
                labels[a.SetOnSpawnTile(key, not waits)] = text.format(monster=self.app.words.name(key))
        if labels:
            self.app.choose(_("Spawn tile"), labels, self.app.answer)
        else:
            self.app.toast(_("No monster has died yet."))

    def _on_door(self, edge: str) -> None:
        self.app.answer(a.SetDoor(edge, not self.app.referee.scene.open_doors[edge]))

    def _on_space(self, space: str) -> None:
        app, referee, name = self.app, self.app.referee, self.app.words.name
        if self.moving:
            app.answer(a.SetSpace(self.moving, space))
            self.change(moving="")()
            return
        monsters = {a.AddMonster(kind, space): name(kind) for kind in referee.content.monsters}
        tokens = {
            a.SetToken(kind, space, True): name(kind)
            for kind in (FACE_DOWN, *referee.content.tokens, *GUILDS)
        }
        spawns = {a.SetSpawnToken(pair, space): app.words.face(pair) for pair in SPAWN_PAIRS}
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
            a.SetSpawnToken(pair, ""): app.words.face(pair)
            for pair, at in referee.scene.spawn_tokens.items()
            if at == space
        }
        actions: dict[Callable[[], object], str] = {
            **{
                partial(app.open, FigureEditor(app, figure.id, self.lift)): name(figure.id)
                for figure in referee.at[space]
            },
            **{
                partial(app.answer, answer): remove.format(thing=thing)
                for answer, thing in [*gone.items(), *unspawned.items()]
            },
            **{partial(app.choose, label, labels, app.answer): label for label, labels in adding.items()},
        }
        app.choose(space, actions, lambda action: action())
