"""Which LEDs of the chain lie at a seat, at a space or round the tray."""

import math
from collections.abc import Iterable

import numpy as np

from table.lights.effects import Place
from table.lights.pose import FRAME, SQUARE, Pose
from table.settings.model import Border, Corner, Grid, Lights
from vision.board.calibration import Floats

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
    def __init__(self, lights: Lights, columns: int, rows: int, pose: Pose = SQUARE) -> None:
        self.length = max((leds.stop for leds in lights.parts.values()), default=0)
        self._lights, self._columns, self._rows = lights, columns, rows
        self._sides = _sides(lights.border)
        self._cells = _cells(lights.grid)
        self._turn, self._middle = pose.of_map(columns, rows)
        self._extent = np.abs(self._turn) @ (columns, rows)  # across and down the frame, in spaces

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
        at = self._turn @ (column + 0.5 - self._columns / 2, row + 0.5 - self._rows / 2)
        leds = self._under(at)
        for side, strip in self._sides.items():
            axis = int(side in ("left", "right"))
            leds += self._beside(strip, axis, at[axis])
        return leds

    def _under(self, at: Floats) -> list[int]:
        """The grid's LED for the space that lies so far from the map's middle."""
        grid = self._lights.grid
        corner = np.zeros(2) if self._middle is None else self._middle + (FRAME - self._extent) / 2
        corner = np.minimum(corner.round(), (grid.columns, grid.rows) - self._extent.round()).clip(0)
        column, row = np.floor(corner + self._extent / 2 + at).astype(int).tolist()
        return [self._cells[column, row]] if (column, row) in self._cells else []

    def _beside(self, strip: range, axis: int, at: float) -> range:
        """The LEDs of a side that face a space so far from the map's middle. No map is outside them."""
        extent = self._extent[axis]
        width = min(self._lights.border.leds_per_metre * SPACE_METRES or math.inf, len(strip) / extent)
        room = (len(strip) - width * extent) / 2
        aside = 0 if self._middle is None else min(max(self._middle[axis] * width, -room), room)
        start = len(strip) / 2 + aside + width * (at - 0.5)
        if width < 1:
            return strip[int(start + width / 2 + 1e-6) :][:1]
        return strip[int(start + 0.5 + 1e-6) : int(start + width + 0.5 + 1e-6)]
