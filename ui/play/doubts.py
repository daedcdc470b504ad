"""The table's guesses and questions on the play screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from table.controller import commands
from table.evidence.doubts import Doubt
from table.rules.board.routes import is_door
from ui import screens
from ui.i18n import _
from ui.play.ask import Showing, trail
from ui.play.board import AIM, POINT, REACH, RISK, Arrow, Mark
from ui.play.camera import DiceFixer
from ui.text import doubts
from ui.widgets import Button, Pager, Panel, Part, Row, Text, Tile, theme
from ui.widgets.pager import Bookmark

if TYPE_CHECKING:
    from ui.app import App

ROUTE_COLOURS = (POINT, REACH, RISK, theme.MONSTER, AIM, theme.INK)


def options_at(doubt: Doubt, space: str) -> list[int]:
    """Those that a touch on this space of the map picks out."""
    places = [each.meaning.place for each in doubt.options]
    return (
        [number for number, place in enumerate(places) if place == space]
        if space and len(set(places) - {""}) > 1
        else []
    )


def guess_bar(app: "App", show: Callable[[Doubt], object]) -> Part | None:
    """The guess that matters most just now, and the way to the others."""
    guesses, doubt = app.view.guesses, app.view.headline
    if doubt is None:
        return None
    text = Text(doubts.headline(app.words, doubt), "small", shorten=True)
    look = "chosen" if doubt.asked or doubt.kind == "skipped" else "plain"
    parts = [Tile(text, on_tap=partial(show, doubt), look=look, pad=5, name="guess")]
    if doubt.kind == "skipped":
        back = partial(app.send, commands.Settle(doubt.id, 1))
        parts.append(Button(_("Go back"), back, look="primary", style="small", width=64, name="go-back"))
    if len(guesses) > 1:
        labels = {each: doubts.headline(app.words, each) for each in reversed(guesses)}
        listing = partial(app.choose, _("What the table made of it"), labels, show, fleeting=True)
        parts.append(
            Button(f"+{len(guesses) - 1}", listing, style="label", width=theme.TOUCH, name="guesses")
        )
    return Row(*parts, height=theme.TOUCH + 6, gap=4)


def show_doubt(app: "App", doubt: Doubt, fixer: DiceFixer, space: str, bookmark: Bookmark) -> Showing:
    """`space` is where the map was touched, to narrow the options."""
    words = app.words
    showing = Showing(prompt=doubts.question(words, doubt), who=doubt.who)
    showing.rule = doubt.refused.rule if doubt.refused else ""
    numbers = options_at(doubt, space) or list(range(len(doubt.options)))
    for seen in doubt.seen:
        if seen.origin:
            showing.marks[seen.origin] = Mark(AIM if doubt.refused else RISK, icon="camera")
            showing.arrows += [Arrow((seen.origin, seen.space))] if seen.space else []
        showing.rings[seen.figure] = theme.GOLD
    for nth, number in enumerate(numbers):
        meaning = doubt.options[number].meaning
        if options_at(doubt, meaning.place):
            showing.marks[meaning.place] = Mark(AIM if meaning.kind == "attack" else POINT)
        if (
            meaning.kind == "move"
            and meaning.route
            and not all(map(is_door, meaning.route.steps))
            and nth < len(ROUTE_COLOURS)
        ):
            showing.arrows.append(Arrow(trail(meaning.origin, meaning.route.steps), ROUTE_COLOURS[nth]))

    def button(number: int) -> Part:
        option = doubt.options[number]
        look = "primary" if number == 0 and option.kind != "allow" and doubt.kind != "count" else "plain"
        settle = partial(app.send, commands.Settle(doubt.id, number))
        label = doubts.option(words, doubt, option)
        return Button(label, settle, look=look, style="label", height=None, name=f"settle:{number}")

    showing.controls = [Pager(numbers, button, bookmark)]
    if app.view.dice and doubt.kind in ("face", "count"):
        showing.sheet = Panel(fixer.build(app.view.dice), pad=8)
        if app.view.dice.on_trial and doubt.kind == "face":
            showing.prompt = _("These dice are new to me. Have I read them right?")
            teach = Button(
                _("Teach the table your dice"),
                lambda: app.open(screens.teach_dice(app)),
                "dice",
                style="label",
                name="teach",
            )
            showing.controls.append(teach)
    return showing
