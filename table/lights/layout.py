"""Which LEDs of the chain lie at a seat, at a space or round the tray."""

import math
from collections.abc import Iterable

from table.lights.effects import Place
from table.settings.model import Border, Corner, Grid, Lights

Space = tuple[int, int]  # column and row, from 0 at the top left
SIDES = ("top", "right", "bottom", "left")
CORNERS: tuple[Corner, ...] = ("top-left", "top-right", "bottom-right", "bottom-left")  # each side's start
SEAT_SIDES = ("bottom", "left", "top", "right")
SPACE_METRES = 0.07


def side_order(start: Corner, clockwise: bool) -> list[int]:
    """The sides, as indexes into SIDES, in the order that the strip passes them."""
    corner = CORNERS.index(start)
    return [(corner + step if clockwise else corner - step - 1) % 4 for step in range(4)]


def _sides(border: Border) -> dict[str, range]:
    """Each side's LEDs from left to right, or from top to bottom."""
    sides, first = {}, border.first
    for index in side_order(border.start, border.clockwise):
        leds = range(first, first + border.sides[index])
        forwards = (SIDES[index] in ("top", "right")) == border.clockwise
        sides[SIDES[index]] = leds if forwards else leds[::-1]
        first = leds.stop
    return sides


def _cells(grid: Grid) -> dict[Space, int]:
    cells = {}
    for index in range(grid.count):
        length = grid.columns if grid.along == "rows" else grid.rows
        line, step = divmod(index, length)
        if grid.zigzag and line % 2:
            step = length - 1 - step
        column, row = (step, line) if grid.along == "rows" else (line, step)
        if grid.start.endswith("right"):
            column = grid.columns - 1 - column
        if grid.start.startswith("bottom"):
            row = grid.rows - 1 - row
        cells[column, row] = grid.first + index
    return cells


class Layout:
    def __init__(self, lights: Lights, columns: int, rows: int) -> None:
        self.length = max((leds.stop for leds in lights.parts.values()), default=0)
        self._lights, self._columns, self._rows = lights, columns, rows
        self._sides = _sides(lights.border)
        self._cells = _cells(lights.grid)

    def leds(self, place: Place, seat: int | None, spaces: Iterable[Space]) -> list[int]:
        parts = self._lights.parts
        match place:
            case "seat":
                return [] if seat is None else self._side(SEAT_SIDES[seat % 4])
            case "spaces":
                return sorted({led for space in spaces for led in self._space(*space)})
            case "board":
                return [*parts.get("border", ()), *parts.get("grid", ())]
            case "ring":
                return list(parts.get("ring", ()))
            case "corners":
                sides = [leds for leds in map(self._side, SIDES) if leds] or [self.leds("ring", None, ())[:1]]
                return sorted({led for leds in sides for led in (*leds[:1], *leds[-1:])})

    def _side(self, side: str) -> list[int]:
        """A grid's edge stands in for a border's side."""
        if self._lights.border.count:
            return list(self._sides[side])
        grid = self._lights.grid
        edges = {"top": (1, 0), "bottom": (1, grid.rows - 1), "left": (0, 0), "right": (0, grid.columns - 1)}
        axis, edge = edges[side]
        return [led for cell, led in sorted(self._cells.items()) if cell[axis] == edge]

    def _space(self, column: int, row: int) -> list[int]:
        """Its own LED, and both ends of its row and column."""
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            return []
        leds = [self._cells[column, row]] if (column, row) in self._cells else []
        for side, strip in self._sides.items():
            index, count = (column, self._columns) if side in ("top", "bottom") else (row, self._rows)
            leds += self._beside(strip, index, count)
        return leds

    def _beside(self, strip: range, index: int, count: int) -> range:
        """The LEDs of a side that face the `index`th of `count` rows or columns."""
        width = min(self._lights.border.leds_per_metre * SPACE_METRES or math.inf, len(strip) / count)
        start = (len(strip) - width * count) / 2 + width * index
        if width < 1:
            return strip[int(start + width / 2) :][:1]
        return strip[int(start + 0.5 + 1e-6) : int(start + width + 0.5 + 1e-6)]
