"""What is always in sight: the guilds, the prompt, the latest news, the spawn tile, undo and the menu."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from hardware.device import State
from table.controller import commands
from table.rules import events
from table.rules.campaign import quests
from table.rules.combat.damage import SPAWN_TILE_PLACES
from ui.art.theme import EMBLEM
from ui.i18n import _
from ui.pages import parts
from ui.pages.build import Button, Column, Row, Tile, dice_row
from ui.pages.corrections.overrides import Overrides
from ui.pages.lookup.history import History
from ui.pages.lookup.sheets import GuildSheet, QuestSheet
from ui.pages.parts import FIT, TOUCH, Emblem, Icon, Part, Space, Stat, Text
from ui.pages.play.camera import CameraSheet
from ui.pages.play.standings import standings
from ui.pages.viewer import Viewer
from ui.text import notices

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
CHORES_SHOWN = 2
TOOLS = 5  # that fit in the toolbar


def guild_strip(viewer: Viewer) -> Part:
    if viewer.kind == "onlooker":
        return standings(viewer)
    referee = viewer.referee
    tiles = []
    for guild, state in referee.state.guilds.items():
        score = referee.scene.scores.get(guild)
        done = f"{len(score.quests) if score else 0}/{quests.needed(referee)}"
        coins, flags = Stat("coin", state.coins, "gold"), Stat("flag", done)
        if len(referee.state.guilds) > 2:
            content = Column(Row(Icon(EMBLEM[guild], 23), coins, gap=3, width=FIT), flags, gap=0)
        else:
            name = Text(viewer.words.player(guild), "label", shorten=True)
            content = Row(Emblem(guild, 42), Column(name, Row(coins, flags, Space()), gap=0), gap=4)
        tiles.append(
            Tile(content, on_tap=partial(_show, viewer, guild), look=guild, pad=4, name=f"guild:{guild}")
        )
    return Row(*tiles, height=TOUCH, gap=4, role="guilds")


def _show(viewer: Viewer, guild: str) -> None:
    viewer.open(GuildSheet(viewer, guild))


def prompt(viewer: Viewer, guild: str, text: str, rule: str, for_monsters: bool) -> Part:
    """Who must act, and what they are to do. Touching it asks why."""
    asks = bool(rule) and viewer.kind != "onlooker"
    ribbon = Row(
        Emblem(guild, 34),
        Text(viewer.words.player(guild) if guild else _("Everyone"), "heading", shorten=True),
        Emblem("monster", 30, "monster") if for_monsters else None,
        Text(_("Why?"), "small", width=FIT) if asks and not for_monsters else None,
        Icon("info", 18) if asks else None,
        Space(width=1),
        look=guild or "plain",
        height=38,
        pad=2,
        gap=4,
    )
    return Tile(
        ribbon,
        Column(Text(text, "prompt", align="center", name="prompt"), pad=4),
        on_tap=partial(viewer.why, rule) if asks else None,
        look="parchment",
        pad=3,
        gap=0,
        height=FIT,
        limits=(100, 132),
        name="why",
        role="prompt",
    )


def toolbar(viewer: Viewer, guesses: Part | None) -> Part | None:
    if viewer.kind == "onlooker":
        return None
    view, scene = viewer.view, viewer.referee.scene
    undo, menu = viewer.game_buttons()
    dead = (
        Icon("spawn", 14, "gold" if n < len(scene.spawn_tile) else "shadow") for n in range(SPAWN_TILE_PLACES)
    )
    trouble = any(not notice.refused for notice in view.notices) or view.tracking in ("lost", "uncalibrated")
    camera = None
    if trouble or view.tracking != "off" or view.tray != "off":
        camera = Button(
            icon="warning" if trouble else "pause" if view.tracking == "paused" else "camera",
            on_tap=lambda: viewer.open(CameraSheet(viewer)),
            look="danger" if trouble else "plain",
            name="camera",
        )
    redo = Button(icon="redo", on_tap=viewer.redo) if view.can_redo else None
    room = TOOLS - 3 - sum(map(bool, (redo, guesses, camera)))
    speaks = view.voice.speaker.state is State.OK and view.settings.voice.level != "off" and room > 0
    repeat = (
        Button(icon="sound", on_tap=partial(viewer.send, commands.AskVoice()), name="repeat")
        if speaks
        else None
    )
    label = (Text(_("Quests"), "label", align="center"), Row(Space(), *dead, Space(), gap=0, height=18))
    quest = Tile(*label, on_tap=lambda: viewer.open(QuestSheet(viewer)), pad=3, gap=0, name="quests")
    middle = None if room < 0 else quest if scene.scenario else Space()
    return Row(undo, redo, middle, guesses, repeat, camera, menu, height=TOUCH, gap=4, role="toolbar")


def news(viewer: Viewer) -> Part:
    """What to move, what the table is up to, and then as much of the latest history as there is room for."""
    view, words = viewer.view, viewer.words
    if not view.chores and (reminder := _reminder(viewer)):
        return reminder
    chores = " ".join(notices.chore(words, chore) for chore in view.chores[:CHORES_SHOWN])
    if len(view.chores) > CHORES_SHOWN:
        chores += " " + _("And {n} more, as marked.").format(n=len(view.chores) - CHORES_SHOWN)
    urgent = (
        Text(line, style, "gold", shorten=True)
        for line, style in ((chores, "bold"), (notices.intent(view.intent), "label"))
        if line
    )
    return parts.Tile(
        "feed",
        (*urgent, *_latest(viewer)),
        "dark",
        6,
        2,
        on_tap=lambda: viewer.open(History(viewer)),
        name="news",
        role="news",
    )


def _reminder(viewer: Viewer) -> Part | None:
    """Of an ability that the players carry out themselves. It stays until the next activation or rest."""
    telling = (events.Reminded, events.Activated, events.Rested, events.ScenarioWon)
    last = next((event for event in reversed(viewer.view.events) if isinstance(event, telling)), None)
    if not isinstance(last, events.Reminded) or viewer.kind == "onlooker":
        return None
    return Tile(
        Text(viewer.words.event(last), "small", shorten=True),
        Row(Icon("edit", 18, "gold"), Text(_("Correct the game"), "label", "gold"), height=20),
        on_tap=lambda: viewer.open(Overrides(viewer)),
        look="dark",
        name="reminder",
        role="news",
    )


def _latest(viewer: Viewer) -> Iterator[Part]:
    words = viewer.words
    told = (event for event in reversed(viewer.view.events) if not isinstance(event, UNSAID))
    for age, event in enumerate(islice(told, NEWS_LINES)):
        text = Text(
            words.event(event), "small" if age > 1 else "body", "muted" if age > 1 else "", height=FIT
        )
        if isinstance(event, events.Rolled):
            yield Row(dice_row(event.faces, 22, 120, width=FIT), text, height=FIT, gap=4)
        elif text.text:
            yield text
