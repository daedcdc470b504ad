"""What is always in sight: the guilds, the latest news, the spawn tile, undo and the menu."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from table.rules import events
from table.rules.campaign import quests
from table.rules.combat.damage import SPAWN_TILE_PLACES
from ui import screens
from ui.i18n import _
from ui.play.camera import CameraSheet
from ui.play.roll import dice_row
from ui.play.sheets import GuildSheet, QuestSheet
from ui.text import notices
from ui.widgets import FIT, Button, Column, Emblem, Icon, Part, Row, Space, Stat, Text, Tile, paint, theme
from ui.widgets.theme import TOUCH, px

if TYPE_CHECKING:
    from ui.app import App

# The map or the prompt already shows these.
UNSAID = (
    events.TurnStarted,
    events.Activated,
    events.Moved,
    events.DoorUsed,
    events.Placed,
    events.CardExhausted,
)
NEWS_LINES = 5
CHORES_SHOWN = 3


def guild_strip(app: "App") -> Part:
    referee = app.referee
    tiles = []
    for guild, state in app.referee.state.guilds.items():
        score = referee.scene.scores.get(guild)
        done = f"{len(score.quests) if score else 0}/{quests.needed(referee)}"
        coins, flags = Stat("coin", state.coins, theme.GOLD), Stat("flag", done)
        if len(referee.state.guilds) > 2:
            top = Row(Icon(theme.EMBLEM[guild], 23), coins, gap=3, width=FIT)
            content: Part = Column(top, flags, gap=0)
        else:
            name = Text(app.words.player(guild), "label", shorten=True)
            content = Row(Emblem(guild, 42), Column(name, Row(coins, flags, Space()), gap=0), gap=4)
        show = partial(app.open, GuildSheet(app, guild))
        tiles.append(Tile(content, on_tap=show, look=guild, pad=4, name=f"guild:{guild}"))
    return Row(*tiles, height=TOUCH, gap=4)


def toolbar(app: "App") -> Part:
    view = app.view
    undo, menu = app.game_buttons()
    tally = _SpawnTally(len(app.referee.scene.spawn_tile))
    label = Column(Text(_("Quests"), "label", align="center"), tally, gap=0)
    quest = Tile(label, on_tap=partial(app.open, QuestSheet(app)), pad=4, name="quests")
    trouble = any(not notice.refused for notice in view.notices) or view.tracking in ("lost", "uncalibrated")
    camera = None
    if trouble or view.tracking != "off" or view.tray != "off":
        icon = "warning" if trouble else "pause" if view.tracking == "paused" else "camera"
        show = partial(app.open, CameraSheet(app))
        camera = Button(icon=icon, on_tap=show, look="danger" if trouble else "plain", name="camera")
    redo = Button(icon="redo", on_tap=app.redo) if view.can_redo else None
    return Row(
        undo, redo, quest if app.referee.scene.scenario else Space(), camera, menu, height=TOUCH, gap=4
    )


class _SpawnTally(Part):
    def __init__(self, dead: int) -> None:
        super().__init__(height=18)
        self.dead = dead

    def draw(self) -> None:
        step = min(px(18), self.width / SPAWN_TILE_PLACES)
        for place in range(SPAWN_TILE_PLACES):
            colour = theme.GOLD if place < self.dead else theme.faded(theme.BLACK, 0.4)
            paint.icon(
                "spawn",
                self.center_x + (place - (SPAWN_TILE_PLACES - 1) / 2) * step,
                self.center_y,
                step - 2,
                colour,
            )


class News(Tile):
    """What to move, what the table is up to, and then as much of the latest history as there is room for."""

    def __init__(self, app: "App") -> None:
        super().__init__(look="dark", pad=6, name="news")
        self.app = app

    def place(self, x: float, y: float, width: float, height: float) -> None:
        self.look = "dark" if height >= px(30) else ""
        self.action = self._history if height >= px(TOUCH) else None
        super().place(x, y, width, height)

    def _history(self) -> None:
        self.app.open(screens.game_history(self.app))

    def arrange(self) -> None:
        _x, _y, width, room = self.inside
        urgent, latest = self._urgent(), []
        for part in urgent:
            height = max(0, min(part.needs(1, width), room / (1 if part is urgent[-1] else 1.6)))
            part.wanted[1] = height / px(1)
            room -= height + px(self.gap)
        for part in self._latest():
            room -= (part.length(1, width) or 0) + px(self.gap)
            if room < -px(self.gap):
                break
            latest.append(part)
        self.clear_widgets()
        self._adopt([*urgent, *reversed(latest)] if self.look else [])
        super().arrange()

    def _urgent(self) -> list[Part]:
        view, words = self.app.view, self.app.words
        lines = []
        if view.chores:
            lines.append(" ".join(notices.chore(words, chore) for chore in view.chores[:CHORES_SHOWN]))
        lines.append(notices.intent(view.intent))
        return [Text(line, "label", theme.GOLD, shorten=True) for line in lines if line]

    def _latest(self) -> Iterator[Part]:
        told = (event for event in reversed(self.app.view.events) if not isinstance(event, UNSAID))
        for age, event in enumerate(islice(told, NEWS_LINES)):
            text = Text(self.app.words.event(event), "small", theme.MUTED if age > 1 else None, height=FIT)
            if isinstance(event, events.Rolled):
                dice = dice_row(event.faces, 22, 120)
                dice.wanted[0] = FIT
                yield Row(dice, text, height=FIT, gap=4)
            elif text.text:
                yield text
