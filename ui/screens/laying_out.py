"""Setting a scenario up, one kind of thing at a time, with the lights pointing the way."""

from typing import TYPE_CHECKING

from table.controller import commands
from table.evidence.doubts import Chore
from table.rules.answers import Done
from ui.i18n import N_, _
from ui.play.board import AIM, POINT, BoardMap, Mark
from ui.screens.scenarios import briefing, paragraphs
from ui.text import notices
from ui.text.quests import colours
from ui.widgets import Button, Column, Part, Row, Screen, Text, theme

if TYPE_CHECKING:
    from ui.app import App

# Each step's title, and the map's layers.
STEPS = {
    "tiles": (N_("Lay the tiles"), ("tiles",)),
    "doors": (N_("Doors and portals"), ("doors", "portals")),
    "tokens": (N_("Tokens"), ("doors", "tokens", "spawn")),
    "monsters": (N_("Monsters"), ("doors", "monsters")),
    "quests": (N_("Quests"), ("doors", "portals", "tokens", "monsters", "start")),
}
ORDER = list(STEPS)


class SetUp(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.step = ORDER[0]

    def build(self) -> Part:
        app, number = self.app, ORDER.index(self.step)
        title, layers = STEPS[self.step]
        marks = {chore.space or chore.origin: Mark(POINT if chore.space else AIM) for chore in self._chores()}
        last = self.step == ORDER[-1]
        side = Column(
            Row(
                Text(f"{number + 1}/{len(ORDER)}", "label", theme.MUTED, width=30),
                Text(_(title), "heading", theme.GOLD),
                height=40,
            ),
            paragraphs(self, self._lines(), self.step),
            Row(
                Button(icon="back", on_tap=lambda: self._go(number - 1), enabled=number > 0),
                Button(
                    _("Ready") if last else _("Next"),
                    lambda: self._go(number + 1),
                    "next",
                    "primary",
                    name="next",
                ),
                height=theme.TOUCH,
            ),
            Row(
                Button(_("All is set"), lambda: self._go(len(ORDER)), style="label", name="all-set"),
                *app.game_buttons(),
                height=theme.TOUCH,
            ),
            pad=6,
        )
        return Row(BoardMap(app.referee, layers=layers, marks=marks, width=480), side, gap=0)

    def _chores(self) -> list[Chore]:
        view = self.app.view
        return (
            list(view.chores) if view.tracking == "watching" and self.step in ("monsters", "quests") else []
        )

    def _go(self, number: int) -> None:
        app = self.app
        if number > ORDER.index(self.step) and self.step in ("tiles", "tokens"):
            app.send(commands.SetUpStep("tiles" if self.step == "tiles" else "tokens"))
        if number == len(ORDER):
            app.answer(Done())
            return
        self.change(step=ORDER[number])()
        app.hold_taps()
        referee = app.referee
        spaces = {
            "tokens": [token.space for token in referee.scene.tokens if token.space],
            "monsters": [figure.space for figure in referee.on_board()],
        }
        app.send(commands.Point(tuple(spaces.get(self.step, ()))))

    def _lines(self) -> list[str]:
        referee, words = self.app.referee, self.app.words
        scenario = referee.scenario
        match self.step:
            case "tiles":
                tiles = sorted(
                    tile.partition("@")[0] for row in scenario.tiles for tile in row.split() if tile != "-"
                )
                turned = _("Turn each one so that its top is where its arrow points.")
                return [words.name(referee.scene.scenario), *([", ".join(tiles), turned] if tiles else [])]
            case "doors":
                return self._doors()
            case "tokens":
                return self._tokens()
            case "monsters":
                level = _("Use the monster cards for level {level}.").format(level=referee.scene.level)
                lines = [
                    f"{len(at)} × {words.name(kind)}: {' '.join(at)}" for kind, at in self._monsters().items()
                ]
                if 0 < len(chores := self._chores()) <= notices.MOST_LISTED:
                    lines[:0] = [notices.chore(words, chore) for chore in chores]
                return [*lines, level]
        first = _("{player} plays first.").format(player=words.player(referee.scene.active))
        return [*briefing(self.app, referee.scene.scenario), first]

    def _monsters(self) -> dict[str, list[str]]:
        spaces: dict[str, list[str]] = {}
        for figure in self.app.referee.on_board():
            spaces.setdefault(figure.kind, []).append(figure.space)
        return spaces

    def _doors(self) -> list[str]:
        referee = self.app.referee
        kinds = {"closed": _("Closed doors"), "open": _("Open doors"), "locked": _("Locked doors")}
        doors = {
            label: [door for door, how in referee.board.plan.doors.items() if how == kind]
            for kind, label in kinds.items()
        }
        portals = {
            _("Portals, {colour}").format(colour=colours((key,))): at for key, at in referee.portals().items()
        }
        return [
            f"{label} ({len(places)}): {'  '.join(places)}"
            for label, places in {**doors, **portals}.items()
            if places
        ]

    def _tokens(self) -> list[str]:
        referee, words = self.app.referee, self.app.words
        lying: dict[str, list[str]] = {}
        for token in referee.scene.tokens:
            lying.setdefault(words.name(token.card or token.kind), []).append(token.space)
        lines = [f"{name}: {' '.join(spaces)}" for name, spaces in lying.items()]
        if hidden := referee.scenario.hidden_quest_tokens:
            text = _("Shuffle these quest tokens among the exploration tokens: {tokens}.")
            lines.append(text.format(tokens=colours(hidden)))
        spawn = _("Spawn token {pair}: {space}")
        return lines + [
            spawn.format(pair=words.face(pair), space=at) for pair, at in referee.scene.spawn_tokens.items()
        ]
