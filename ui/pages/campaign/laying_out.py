"""Setting a scenario up, one kind of thing at a time, with the lights pointing the way."""

from collections import Counter
from functools import partial

from table.controller import commands
from table.evidence.doubts import Chore
from table.rules.answers import Done
from table.rules.events import Event
from ui.i18n import N_, _
from ui.pages import finding
from ui.pages.board import board_map
from ui.pages.build import (
    Button,
    Column,
    Grid,
    Listing,
    Panel,
    Row,
)
from ui.pages.campaign import errands
from ui.pages.campaign.scenarios import briefing
from ui.pages.cards import portrait
from ui.pages.lookup.sheets import spawn_token
from ui.pages.parts import (
    FIT,
    TOUCH,
    Icon,
    Mark,
    Part,
    Text,
)
from ui.pages.play.banners import stop_guiding
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text import goals, lessons, notices
from ui.text.quests import colours

# Each step's title, and the map's layers.
STEPS = {
    "goal": (N_("The goal"), ()),
    "cards": (N_("Cards to fetch and to put away"), ()),
    "tiles": (N_("Lay the tiles"), ("tiles",)),
    "doors": (N_("Doors and portals"), ("doors", "portals")),
    "tokens": (N_("Tokens"), ("doors", "tokens")),
    "monsters": (N_("Monsters"), ("doors", "monsters")),
    "quests": (N_("Quests"), ("doors", "portals", "tokens", "monsters", "start")),
}


class SetUp(Screen):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.order = [step for step in STEPS if step != "cards" or viewer.referee.table_deals]
        self.step = self.order[0] if viewer.kind != "onlooker" else self.order[-1]
        self.later = False  # the question of the board's way round is put off
        self.errands: list[Event] = []
        viewer.call(errands.since_last_scenario, self._fetch)

    def _fetch(self, events: list[Event]) -> None:
        self.errands = events
        if not events and self.step != "cards" and "cards" in self.order:
            self.order.remove("cards")

    def build(self) -> Part:
        viewer, number = self.viewer, self.order.index(self.step)
        title, layers = STEPS[self.step]
        label = _("Ready") if self.step == self.order[-1] else _("Next")
        go_on = Button(label, partial(self._go, number + 1), "next", "primary", name="next")
        all_set = Button(_("All is set"), partial(self._go, len(self.order)), style="label", name="all-set")
        if self.step == "goal":
            guided = stop_guiding(viewer) if viewer.view.lesson else None
            return self.page(
                viewer.words.name(viewer.referee.scene.scenario),
                self._goal(),
                guided,
                all_set,
                go_on,
                back=False,
            )
        if not self.later and (asked := finding.way_round(self, self.change(later=True))):
            return asked
        if self.step == "cards":
            return self.page(_(title), errands.lists(self, self.errands), all_set, go_on, back=False)
        marks = {
            chore.space or chore.origin: Mark("point" if chore.space else "aim") for chore in self._chores()
        }
        marks |= finding.odd_tiles(viewer) if self.step == "tiles" else {}
        lines = [*finding.report(viewer), *self._lines(marks)]
        side = Column(
            Row(
                Text(f"{number + 1}/{len(self.order)}", "label", "muted", width=30),
                Text(_(title), "heading", "gold"),
                height=40,
            ),
            Panel(Listing(lines, self.bookmark(self.step), row_height=None), look="parchment"),
            Row(
                Button(icon="back", on_tap=partial(self._go, number - 1), enabled=number > 0),
                go_on,
                height=TOUCH,
            ),
            Row(all_set, *viewer.game_buttons(), height=TOUCH),
            pad=6,
            name=f"step:{self.step}",
        )
        return Row(board_map(viewer, viewer.referee, layers, marks, width=480), side, gap=0, role="columns")

    def _goal(self) -> Part:
        viewer, words = self.viewer, self.viewer.words
        notes = " ".join(filter(None, (goals.to_win(words), lessons.text(viewer.view))))
        goal = Panel(
            Text(words.goal(), "large", weight=2), Text(notes) if notes else None, look="parchment", pad=14
        )
        return Row(board_map(viewer, viewer.referee, width=300), goal, role="columns", name="goal")

    def _chores(self) -> list[Chore]:
        view = self.viewer.view
        return (
            list(view.chores) if view.tracking == "watching" and self.step in ("monsters", "quests") else []
        )

    def _go(self, number: int) -> None:
        viewer = self.viewer
        if number > self.order.index(self.step) and self.step in ("tiles", "tokens"):
            viewer.send(commands.SetUpStep("tiles" if self.step == "tiles" else "tokens"))
        if number == len(self.order):
            viewer.answer(Done())
            return
        self.step = self.order[number]
        viewer.hold_taps()
        referee = viewer.referee
        spaces = {
            "tokens": [token.space for token in referee.scene.tokens if token.space],
            "monsters": [figure.space for figure in referee.on_board()],
        }
        viewer.send(commands.Point(tuple(spaces.get(self.step, ()))))

    def _lines(self, marks: dict[str, Mark]) -> list[Part]:
        """The map shows where things go, so these only say how many to take from the box."""
        referee, words = self.viewer.referee, self.viewer.words
        match self.step:
            case "tiles":
                tiles = sorted(
                    tile.partition("@")[0]
                    for row in referee.scenario.tiles
                    for tile in row.split()
                    if tile != "-"
                )
                turned = _("Turn each one so that its top is where its arrow points.")
                return _said(
                    words.name(referee.scene.scenario), *([", ".join(tiles), turned] if tiles else [])
                )
            case "doors":
                return self._doors()
            case "tokens":
                return self._tokens(marks)
            case "monsters":
                return self._monsters()
        first = _("{player} plays first.").format(player=words.player(referee.scene.active))
        return _said(*briefing(self.viewer, referee.scene.scenario), first)

    def _monsters(self) -> list[Part]:
        viewer, referee, words = self.viewer, self.viewer.referee, self.viewer.words
        kinds = Counter(figure.kind for figure in referee.on_board())
        chores = self._chores() if len(self._chores()) <= notices.MOST_LISTED else []
        last = [_("Use the monster cards for level {level}.").format(level=referee.scene.level)]
        if referee.state.table_plays_monsters:
            last.append(_("I decide for the monsters, and say what to move for them."))
        return [
            *_said(*(notices.chore(words, chore) for chore in chores)),
            *(_counted(portrait(viewer, kind, 34), count, words.name(kind)) for kind, count in kinds.items()),
            *_said(*last),
        ]

    def _doors(self) -> list[Part]:
        referee = self.viewer.referee
        kinds = {"closed": _("Closed doors"), "open": _("Open doors"), "locked": _("Locked doors")}
        doors = Counter(referee.board.plan.doors.values())
        return [
            *(
                _counted(Icon("lock" if kind == "locked" else "door", 30), doors[kind], label)
                for kind, label in kinds.items()
                if doors[kind]
            ),
            *(
                _counted(
                    Icon("portal", 30, key), len(at), _("Portals, {colour}").format(colour=colours((key,)))
                )
                for key, at in referee.portals().items()
                if at
            ),
        ]

    def _tokens(self, marks: dict[str, Mark]) -> list[Part]:
        viewer, referee = self.viewer, self.viewer.referee
        lying = Counter(token.card or token.kind for token in referee.scene.tokens)
        lines = [
            _counted(portrait(viewer, key, 34), count, viewer.words.name(key)) for key, count in lying.items()
        ]
        if hidden := referee.scenario.hidden_quest_tokens:
            text = _("Shuffle these quest tokens among the exploration tokens: {tokens}.")
            lines += _said(text.format(tokens=colours(hidden)))
        spawns = referee.scene.spawn_tokens
        marks |= {space: Mark("monster", str(number)) for number, space in enumerate(spawns.values(), 1)}
        pairs = (spawn_token(pair, marks[space], 28) for pair, space in spawns.items())
        heading = Text(_("Spawn tokens"), "label", height=20)
        return (
            [*lines, Column(heading, Grid(*pairs, columns=2, gap=2, height=FIT), height=FIT)]
            if spawns
            else lines
        )


def _said(*texts: str) -> list[Part]:
    return [Text(text, height=FIT) for text in texts]


def _counted(picture: Part, count: int, name: str) -> Part:
    return Row(picture, Text(f"{count} × {name}"), height=36)
