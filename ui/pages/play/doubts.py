"""The table's guesses and questions on the play screen."""

from collections.abc import Callable, Container
from functools import partial

from table.controller import commands
from table.evidence.doubts import Doubt
from table.rules.board.routes import is_door
from ui.i18n import _
from ui.pages.build import (
    Button,
    Pager,
    Panel,
    Row,
    Tile,
    badge,
)
from ui.pages.parts import (
    TABLE_ONLY,
    TOUCH,
    Arrow,
    Mark,
    Part,
    Text,
)
from ui.pages.play.ask import ROWS, Showing, trail
from ui.pages.play.camera import DiceFixer
from ui.pages.settings.teaching import TeachDice
from ui.pages.viewer import Viewer
from ui.text import doubts

ROUTE_COLOURS = ("point", "reach", "risk", "monster", "aim")


def options_at(doubt: Doubt, space: str) -> list[int]:
    """Those that a touch on this space of the map picks out."""
    places = [each.meaning.place for each in doubt.options]
    return (
        [number for number, place in enumerate(places) if place == space]
        if space and len(set(places) - {""}) > 1
        else []
    )


def guess_bar(viewer: Viewer, show: Callable[[Doubt], object]) -> Part | None:
    """The guess that matters most just now, the way back to before it, and the way to the others."""
    doubt = viewer.view.headline
    if viewer.view.retelling is not None:
        return _retelling_bar(viewer, viewer.view.retelling)
    if doubt is None:
        return None
    text = Text(doubts.headline(viewer.words, doubt), "label", shorten=True)
    look = "chosen" if doubt.asked or doubt.kind == "skipped" else "plain"
    back = next((number for number, option in enumerate(doubt.options) if option.kind == "go_back"), 0)
    go_back = partial(viewer.send, commands.Settle(doubt.id, back))
    return Row(
        Tile(text, on_tap=partial(show, doubt), look=look, pad=5, name=f"doubt:{doubt.id}"),
        Button(_("Go back"), go_back, look="primary", style="label", width=64, name=f"go-back:{doubt.id}")
        if back
        else None,
        other_guesses(viewer, show, doubt),
        height=TOUCH + 6,
        gap=4,
        role="news",
    )


def _retelling_bar(viewer: Viewer, throws: int) -> Part:
    over = partial(viewer.send, commands.AllTold())
    return Row(
        Tile(Text(doubts.retelling(throws), "label", shorten=True), look="chosen", pad=5),
        Button(_("All told"), over, look="primary", style="label", width=64, name="all-told"),
        height=TOUCH + 6,
        gap=4,
        role="news",
    )


def other_guesses(
    viewer: Viewer, show: Callable[[Doubt], object], shown: Doubt | None, label: str = ""
) -> Part | None:
    view = viewer.view
    others = [each for each in (*view.guesses, view.doubt) if each and each != shown]
    if not others:
        return None

    def choose() -> None:
        labels = {each: doubts.headline(viewer.words, each) for each in reversed(others)}
        viewer.choose(_("What the table made of it"), labels, show, fleeting=True)

    if label:
        return Button(label, choose, name="guesses")
    return Button(f"+{len(others)}", choose, look="chosen", style="label", width=TOUCH, name="guesses")


def show_doubt(viewer: Viewer, doubt: Doubt, fixer: DiceFixer, space: str, bookmark: str) -> Showing:
    """`space` is where the map was touched, to narrow the options."""
    words = viewer.words
    showing = Showing(prompt=doubts.question(words, doubt), who=doubt.who)
    showing.rule = doubt.refused.rule if doubt.refused else ""
    numbers = options_at(doubt, space) or list(range(len(doubt.options)))
    for seen in doubt.seen:
        if seen.origin:
            showing.marks[seen.origin] = Mark("aim" if doubt.refused else "risk", icon="camera")
            showing.arrows += [Arrow((seen.origin, seen.space))] if seen.space else []
        showing.rings[seen.figure] = "gold"
    if doubt.cardboard:
        place = doubt.cardboard if is_door(doubt.cardboard) else doubt.spaces[0]
        showing.marks[place] = Mark("aim", icon="question")
    stepped = viewer.view.proposal.meaning if viewer.view.proposal else None  # by a finger or a button
    marks = _mark_candidates(showing, doubt, numbers, viewer.referee.at)

    def button(number: int) -> Part:
        option = doubt.options[number]
        look = "primary" if number == 0 and option.kind != "allow" and doubt.kind != "count" else "plain"
        label = Text(doubts.option(words, doubt, option), "label", align="center")
        return Tile(
            Row(badge(marks[number]) if number in marks else None, label, gap=2),
            on_tap=partial(viewer.send, commands.Settle(doubt.id, number)),
            look=look,
            chosen=option.meaning == stepped,
            pad=4,
            name=f"settle:{number}",
        )

    showing.controls = [
        Pager(
            numbers,
            button,
            bookmark,
            rows=ROWS - (doubt != viewer.view.doubt or viewer.referee.state.phase == "result"),
            gap=3,
            name=f"options:{doubt.id}",
        )
    ]
    if viewer.view.dice and doubt.kind in ("face", "count"):
        showing.sheet = Panel(fixer.build(viewer.view.dice), pad=8)
        if viewer.view.dice.on_trial and doubt.kind == "face":
            showing.prompt = _("These dice are new to me. Have I read them right?")
            teach = Button(
                _("Teach the table your dice"),
                lambda: viewer.open(TeachDice(viewer)),
                "dice",
                style="label",
                name="teach",
                who=TABLE_ONLY,
            )
            showing.controls.append(teach)
    return showing


def _mark_candidates(
    showing: Showing, doubt: Doubt, numbers: list[int], spaces: Container[str]
) -> dict[int, Mark]:
    """Each place gets a number and each route a colour, on the map and on its option."""
    marks: dict[int, Mark] = {}
    places: list[str] = []
    for number in numbers:
        meaning = doubt.options[number].meaning
        if options_at(doubt, meaning.place) and meaning.place in spaces:
            places += [meaning.place] * (meaning.place not in places)
            colour = "aim" if meaning.kind == "attack" else "point"
            marks[number] = showing.marks[meaning.place] = Mark(colour, str(places.index(meaning.place) + 1))
        if meaning.kind == "move" and meaning.route and not all(map(is_door, meaning.route.steps)):
            nth = numbers.index(number)
            if nth < len(ROUTE_COLOURS):
                showing.arrows.insert(
                    0, Arrow(trail(meaning.origin, meaning.route.steps), ROUTE_COLOURS[nth])
                )
                marks[number] = Mark(ROUTE_COLOURS[nth], marks[number].label if number in marks else "")
    return marks
