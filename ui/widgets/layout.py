"""Rows, columns and grids. They lay out in one pass, so a new screen is ready in the frame that asks."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from kivy.uix.widget import Widget

from ui.widgets import paint, theme
from ui.widgets.theme import GAP, Colour, px

FIT = -1  # as a width or height: just what the content needs


class Part(Widget):
    """Any widget of ours. With no `width` or `height` it shares what is left over, by `weight`."""

    def __init__(
        self, width: float | None = None, height: float | None = None, weight: float = 1, name: str = ""
    ) -> None:
        super().__init__()
        self.wanted = [width, height]
        self.weight = weight
        self.name = name  # how tests and scripts find it

    def apply_class_lang_rules(self, *args: Any, **keywords: Any) -> None:
        """We have no kv rules, and looking for them is most of what a widget costs to make."""

    def inc_disabled(self, count: int = 1) -> None:
        """Nothing is disabled through its parent, and this would visit every descendant of each new child."""

    dec_disabled = inc_disabled

    @property
    def box(self) -> paint.Box:
        return self.x, self.y, self.width, self.height

    @property
    def ink(self) -> Colour:
        """The colour that reads on whatever this lies on."""
        return self.parent.ink if isinstance(self.parent, Part) else theme.CREAM

    def needs(self, axis: int, across: float) -> float:
        """Pixels that the content needs along an axis (0 is the width), given those across it."""
        return 0

    def length(self, axis: int, across: float) -> float | None:
        wanted = self.wanted[axis]
        if wanted is None:
            return None
        return self.needs(axis, across) if wanted == FIT else px(wanted)

    def place(self, x: float, y: float, width: float, height: float) -> None:
        self.pos, self.size = (x, y), (max(0, width), max(0, height))
        self.redraw()
        self.arrange()

    @property
    def undrawn(self) -> bool:
        """Most parts only hold others, and are spared a canvas of their own."""
        return type(self).draw is Part.draw

    def redraw(self) -> None:
        if self.undrawn:
            return
        self.canvas.before.clear()
        with self.canvas.before:
            self.draw()

    def draw(self) -> None:
        """Paints what lies under the children, with the functions of paint.py."""

    def arrange(self) -> None:
        """Places the children."""


class Space(Part):
    """Nothing, taking room."""


class Stack(Part):
    """Children one over the other; those with a size of their own are centred. None is left out."""

    def __init__(self, *parts: Part | None, pad: float = 0, look: str = "", **size: Any) -> None:
        super().__init__(**size)
        self.pad, self.look = pad, look
        self.parts: list[Part] = []
        self._adopt(parts)

    def _adopt(self, parts: Iterable[Part | None]) -> None:
        self.parts = [part for part in parts if part is not None]
        for part in self.parts:
            self.add_widget(part)

    def show(self, *parts: Part | None) -> None:
        """Replaces the children, leaving the rest of the screen alone."""
        self.clear_widgets()
        self._adopt(parts)
        self.arrange()

    @property
    def ink(self) -> Colour:
        return theme.LOOKS[self.look].ink if self.look else super().ink

    @property
    def inside(self) -> paint.Box:
        pad = px(self.pad)
        return self.x + pad, self.y + pad, self.width - 2 * pad, self.height - 2 * pad

    @property
    def undrawn(self) -> bool:
        return type(self).draw is Stack.draw and not self.look

    def draw(self) -> None:
        if self.look:
            paint.plate(self.box, theme.LOOKS[self.look])

    def needs(self, axis: int, across: float) -> float:
        pads = 2 * px(self.pad)
        return pads + max((_natural(part, axis, across - pads) for part in self.parts), default=0)

    def arrange(self) -> None:
        for part in self.parts:
            _centre(part, self.inside)


def _natural(part: Part, axis: int, across: float) -> float:
    length = part.length(axis, across)
    return part.needs(axis, across) if length is None else length


def _centre(part: Part, box: paint.Box) -> None:
    x, y, room_across, room_up = box
    width = min(part.length(0, room_up) or room_across, room_across)
    height = min(part.length(1, width) or room_up, room_up)
    part.place(x + (room_across - width) / 2, y + (room_up - height) / 2, width, height)


class _Line(Stack):
    axis: int

    def __init__(self, *parts: Part | None, gap: float = GAP, **options: Any) -> None:
        super().__init__(*parts, **options)
        self.gap = gap

    def _shares(self, along: float, across: float) -> list[float]:
        lengths = [part.length(self.axis, across) for part in self.parts]
        spare = along - px(self.gap) * (len(lengths) - 1) - sum(length or 0 for length in lengths)
        pairs = list(zip(self.parts, lengths, strict=True))
        weights = sum(part.weight for part, length in pairs if length is None) or 1
        return [max(0, spare) * part.weight / weights if length is None else length for part, length in pairs]

    def needs(self, axis: int, across: float) -> float:
        pads = 2 * px(self.pad)
        if axis == self.axis:
            gaps = px(self.gap) * max(0, len(self.parts) - 1)
            return pads + gaps + sum(_natural(part, axis, across - pads) for part in self.parts)
        shares = zip(self.parts, self._shares(across - pads, px(theme.TOUCH)), strict=True)
        return pads + max((_natural(part, axis, share) for part, share in shares), default=0)


class Row(_Line):
    axis = 0

    def arrange(self) -> None:
        x, y, width, height = self.inside
        for part, share in zip(self.parts, self._shares(width, height), strict=True):
            tall = min(part.length(1, share) or height, height)
            part.place(x, y + (height - tall) / 2, share, tall)
            x += share + px(self.gap)


class Column(_Line):
    axis = 1

    def arrange(self) -> None:
        x, y, width, height = self.inside
        top = y + height
        for part, share in zip(self.parts, self._shares(height, width), strict=True):
            wide = min(part.length(0, share) or width, width)
            part.place(x + (width - wide) / 2, top - share, wide, share)
            top -= share + px(self.gap)


class Panel(Column):
    """A column on a plate."""

    def __init__(self, *parts: Part | None, look: str = "dark", pad: float = 10, **options: Any) -> None:
        super().__init__(*parts, look=look, pad=pad, **options)


class Grid(Stack):
    """Equal cells, filled row by row. `rows` keeps their size when there are too few to fill it."""

    def __init__(
        self, *parts: Part | None, columns: int, rows: int = 0, gap: float = GAP, **options: Any
    ) -> None:
        super().__init__(*parts, **options)
        self.columns, self.rows, self.gap = max(1, columns), rows, gap

    @property
    def _rows(self) -> int:
        return max(1, self.rows, ceil(len(self.parts) / self.columns))

    def needs(self, axis: int, across: float) -> float:
        counts, gap, pads = (self.columns, self._rows), px(self.gap), 2 * px(self.pad)
        cell = (across - pads + gap) / counts[1 - axis] - gap
        largest = max((_natural(part, axis, cell) for part in self.parts), default=0)
        return pads + (largest + gap) * counts[axis] - gap

    def arrange(self) -> None:
        x, y, width, height = self.inside
        gap = px(self.gap)
        across, down = (width + gap) / self.columns, (height + gap) / self._rows
        for number, part in enumerate(self.parts):
            row, column = divmod(number, self.columns)
            _centre(
                part, (x + column * across, y + height + gap - (row + 1) * down, across - gap, down - gap)
            )
