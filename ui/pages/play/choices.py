"""Picking one of a list: a space, a figure, a card, a token, or what a flipped token shows."""

from collections.abc import Callable, Sequence
from functools import partial

from table import chance
from table.rules.answers import Pick
from table.rules.questions import Choice, ChooseFigure, ChooseSpace, Reveal
from ui.i18n import _
from ui.pages.build import (
    Button,
    Pager,
    Panel,
    Row,
    Tile,
    badge,
)
from ui.pages.cards import CardTile, portrait
from ui.pages.lookup.figures import life
from ui.pages.parts import (
    FIT,
    GAP,
    Mark,
    Part,
    Text,
)
from ui.pages.play.ask import ROWS, Ask, Asked, Showing

SHEET_ROOM = 444


class AskSpace(Ask[ChooseSpace]):
    def on_space(self, space: str) -> None:
        if space in self.question.options:
            self.viewer.answer(Pick(space))
        else:
            super().on_space(space)

    def show(self) -> Showing:
        return Showing(
            [self.done("plain", "") if self.question.optional else None],
            dict.fromkeys(self.question.options, Mark("point", icon="target")),
            rings={self.question.figure: "gold"},
        )


class AskFigure(Ask[ChooseFigure]):
    def prepare(self) -> None:
        self.narrowed: list[str] = []

    def on_space(self, space: str) -> None:
        there = [figure.id for figure in self.referee.at.get(space, ()) if figure.id in self.question.options]
        if len(there) == 1:
            self.viewer.answer(Pick(there[0]))
        else:
            self.change(narrowed=there)()

    def show(self) -> Showing:
        options = self.narrowed or self.question.options
        figures = self.referee.figures
        spaces = dict.fromkeys(
            figures[each].space for each in options if each in figures and figures[each].space
        )
        marks = {space: Mark("aim", str(number)) for number, space in enumerate(spaces, 1)}
        done = self.done("plain", "") if self.question.optional else None
        pager = Pager(options, partial(self._tile, marks), self.bookmark("options"), rows=ROWS - bool(done))
        return Showing([pager, done], marks, rings=dict.fromkeys(options, "aim"))

    def _tile(self, marks: dict[str, Mark], option: str) -> Part:
        figure = self.referee.figures.get(option)
        row = Row(
            badge(marks[figure.space]) if figure and figure.space else None,
            portrait(self.viewer, option),
            Text(self.words.name(option), "label", shorten=True),
            life(self.referee, figure) if figure else None,
        )
        return Tile(row, on_tap=self.answers(Pick(option)), name=f"option:{option}")


class AskThing(Ask[Choice]):
    """A card, a curse, a token or an ability that is on offer."""

    def show(self) -> Showing:
        options = tuple(dict.fromkeys(self.question.options))
        sheet = spread(self, options, self._tile, min(2, len(options)), 130)
        figure = self.referee.figures.get(self.question.figure)
        done = self.done("plain", "") if self.question.optional else None
        use = None
        if len(options) == 1:
            label = self.words.option(self.question, options[0])
            use = Button(label, self.answers(Pick(options[0])), look="primary", shorten=True, name="accept")
        return Showing([use, done], sheet=sheet, keep_in_sight=figure.space if figure else "")

    def _tile(self, option: str) -> Part:
        pick = self.answers(Pick(option))
        return CardTile(self.viewer, option, on_tap=pick, name=f"option:{option}")


class AskReveal(Ask[Reveal]):
    def show(self) -> Showing:
        sheet = spread(self, self.question.options, self._tile, 2, 54)
        draw = Button(_("Draw one for me"), self._draw, "dice", name="draw")
        space = self.question.space
        return Showing([draw], {space: Mark("point")}, sheet=sheet, keep_in_sight=space)

    def _draw(self) -> None:
        self.viewer.answer(chance.draw(self.question, self.viewer.random))

    def _tile(self, option: str) -> Part:
        name = Text(self.words.option(self.question, option), "label")
        row = Row(portrait(self.viewer, option), name)
        return Tile(row, on_tap=self.answers(Pick(option)), look="parchment", name=f"option:{option}")


def spread(
    ask: Ask[Asked], options: Sequence[str], make: Callable[[str], Part], columns: int, height: float
) -> Part:
    """Options laid over the map, in pages if they would more than cover it."""
    tall = min(-(-len(options) // columns) * (height + GAP) - GAP, SHEET_ROOM)
    rows = int((tall + GAP) // (height + GAP))
    pager = Pager(options, make, ask.bookmark("options"), columns, row_height=height, rows=rows, height=tall)
    return Panel(pager, height=FIT)
