"""While the table plays: who its rivals are, what to move for them, and pause and next."""

from functools import partial

from table.controller import commands
from table.rules.answers import Move
from table.rules.board.routes import is_door
from ui.i18n import _
from ui.pages.build import Button, Column, Listing, Panel, Row
from ui.pages.campaign.players import KINDS
from ui.pages.cards import portrait
from ui.pages.parts import ANYONE, TOUCH, Emblem, Mark, Part, Text
from ui.pages.play.ask import Showing
from ui.pages.viewer import Viewer
from ui.text import notices

ORDERS = 2  # that are read out at once; the map shows them all


def pace(viewer: Viewer) -> Part:
    paused = viewer.view.hold == "pause"
    return Row(
        Button(
            _("Play on") if paused else _("Pause"),
            partial(viewer.send, commands.Pause(not paused)),
            "play" if paused else "pause",
            name="pause",
        ),
        Button(_("Next"), partial(viewer.send, commands.Next()), "next", "primary", name="next"),
        height=TOUCH,
        who=ANYONE,
    )


def playing(viewer: Viewer) -> Showing:
    view, words = viewer.view, viewer.words
    orders = " ".join(notices.chore(words, chore) for chore in view.chores[:ORDERS])
    reason = notices.intent(view.intent)
    large = Text(orders or reason or _("The table is playing…"), "large", align="center", weight=2.6)
    small = Text(reason, "label", align="center", shorten=True) if orders and reason else None
    assert view.game and view.game.question
    asked = (view.intent and view.intent.game.question) or view.game.question
    who = Row(
        Emblem("monster", 30, "monster") if asked.for_monsters else Emblem(asked.who, 30),
        Text(_("Monsters") if asked.for_monsters else words.player(asked.who), "heading", shorten=True),
        look="monster" if asked.for_monsters else asked.who,
        pad=3,
        height=36,
    )
    showing = Showing(
        [Panel(who, large, small, look="parchment", pad=4, name="orders"), pace(viewer)], prompt=""
    )
    if view.intent and isinstance(move := view.intent.decision.answer, Move):
        showing.rings[move.hero] = "gold"
        showing.marks = {step: Mark("point") for step in move.steps if is_door(step)}
    return showing


def line_up(viewer: Viewer, key: str) -> Showing:
    """The table has placed its heroes, and waits until the real ones stand there too."""
    referee, words = viewer.referee, viewer.words
    rivals = {guild: each for guild, each in referee.state.guilds.items() if each.player.rival}

    def introduce(guild: str) -> Part:
        title = f"{words.player(guild)} · {_(KINDS[rivals[guild].player.rival])}"
        heroes = (
            Row(portrait(viewer, hero, 24), Text(words.name(hero), "small", shorten=True), gap=2)
            for hero in rivals[guild].heroes
        )
        return Column(Text(title, "label", shorten=True), Row(*heroes, gap=2), look=guild, pad=4, gap=0)

    text = _("I play these heroes. Stand them where the map shows them: you move them for me.")
    ready = Button(
        _("They are in place"),
        partial(viewer.send, commands.Next()),
        "check",
        "primary",
        who=ANYONE,
        name="next",
    )
    return Showing(
        [
            Panel(Text(text, "bold", align="center"), look="parchment", pad=6, height=96),
            Listing(map(introduce, rivals), key),
            ready,
        ],
        rings={hero: "gold" for each in rivals.values() for hero in each.heroes},
        prompt="",
    )
