"""The map."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Rotate

from table.content.drawing import position, space_at
from table.rules.referee import Referee
from ui.play import pieces
from ui.play.floor import MARGIN, floor
from ui.play.motion import Motion
from ui.widgets import Part, paint, theme
from ui.widgets.theme import Colour, px, rgb

ALL = frozenset({"doors", "tokens", "spawn", "portals", "start", "monsters", "heroes"})
REACH, RISK, AIM, POINT = rgb("1fa855"), rgb("f07a12"), rgb("e5261b"), rgb("1584d6")
LARGEST_CELL = 76
Point = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    colour: Colour
    label: str = ""
    icon: str = ""


@dataclass(frozen=True)
class Arrow:
    spaces: tuple[str, ...]
    colour: Colour = POINT
    dotted: bool = False  # a line of sight


class BoardMap(Part):
    def __init__(
        self,
        referee: Referee,
        on_space: Callable[[str], object] | None = None,
        on_edge: Callable[[str], object] | None = None,
        layers: Collection[str] = ALL,
        marks: Mapping[str, Mark] | None = None,
        arrows: Sequence[Arrow] = (),
        rings: Mapping[str, Colour] | None = None,
        motion: Motion | None = None,
        pins: Mapping[tuple[int, int], tuple[str, Colour]] | None = None,
        **size: Any,
    ) -> None:
        """`marks` are by space, `rings` by figure, `pins` by grid point. `on_edge` gets taps on doors."""
        super().__init__(**size)
        self.referee, self.plan = referee, referee.board.plan
        self.tapped, self.door_tapped = on_space, on_edge
        self.layers, self.marks, self.arrows, self.rings = layers, marks or {}, arrows, rings or {}
        self.motion, self.pins = motion, pins or {}
        self.cell = 1
        self._next_frame = Clock.create_trigger(self._animate)

    def centre(self, space: str) -> Point:
        column, row = position(space)
        across, down = column - (self.plan.columns - 1) / 2, row - (self.plan.rows - 1) / 2
        return round(self.center_x) + across * self.cell, round(self.center_y) - down * self.cell

    def _middle(self, edge: str) -> Point:
        (x, y), (other_x, other_y) = map(self.centre, edge.split("|"))
        return (x + other_x) / 2, (y + other_y) / 2

    def _square(self, space: str, inset: float) -> paint.Box:
        x, y = self.centre(space)
        side = self.cell * (1 - 2 * inset)
        return x - side / 2, y - side / 2, side, side

    def on_touch_down(self, touch: Any) -> bool:
        if not (self.tapped or self.door_tapped) or not self.collide_point(*touch.pos):
            return False
        doors = [edge for edge in self.plan.doors if dist(self._middle(edge), touch.pos) < self.cell * 0.3]
        left, top = self.centre("A1")
        space = space_at(round((touch.x - left) / self.cell), round((top - touch.y) / self.cell))
        if self.door_tapped and doors:
            self.door_tapped(doors[0])
        elif self.tapped and space in self.plan.spaces:
            self.tapped(space)
        return True

    def draw(self) -> None:
        fits = self.width / (self.plan.columns + 2 * MARGIN), self.height / (self.plan.rows + 2 * MARGIN)
        self.cell = max(4, int(min(*fits, px(LARGEST_CELL))))
        texture = floor(self.referee.scenario.map, self.cell)
        Color(1, 1, 1, 1)
        corner = round(self.center_x) - texture.width // 2, round(self.center_y) - texture.height // 2
        Rectangle(texture=texture, pos=corner, size=texture.size)
        self._draw_ground()
        for space, mark in self.marks.items():
            paint.rounded(self._square(space, 0.07), theme.faded(mark.colour, 0.36), 5)
            paint.rounded(self._square(space, 0.07), mark.colour, 5, stroke=2)
        self._draw_things()

    def arrange(self) -> None:
        self._animate()

    def _animate(self, _seconds: float = 0) -> None:
        self.canvas.after.clear()
        with self.canvas.after:
            self._draw_figures()
            self._draw_hints()
        if self.motion and self.motion.running and self.get_root_window():
            self._next_frame()

    def _draw_ground(self) -> None:
        referee, cell = self.referee, self.cell
        if "start" in self.layers:
            for guild, score in referee.scene.scores.items():
                for space in self.plan.start.get(score.area, ()):
                    colour = theme.guild_colour(guild)
                    paint.block(self._square(space, 0.06), theme.faded(colour, 0.2))
                    paint.icon(theme.EMBLEM[guild], *self.centre(space), cell * 0.6, theme.faded(colour, 0.4))
        if "portals" in self.layers:
            for portal, spaces in referee.portals().items():
                for space in spaces:
                    pieces.portal(portal, *self.centre(space), cell)
        if cell >= px(40) and "tiles" not in self.layers:
            for space in self.plan.spaces:
                x, y = self.centre(space)
                paint.word(space, x - cell * 0.27, y - cell * 0.31, px(11), theme.faded(theme.INK, 0.62))

    def _draw_things(self) -> None:
        referee, scene, cell = self.referee, self.referee.scene, self.cell
        if "doors" in self.layers:
            for edge, state in self.plan.doors.items():
                one, other = map(position, edge.split("|"))
                is_open = scene.open_doors.get(edge, state == "open")
                pieces.door(*self._middle(edge), cell, one[1] == other[1], is_open, state == "locked")
        if "spawn" in self.layers:
            for space in scene.spawn_tokens.values():
                x, y = self.centre(space)
                paint.icon("spawn", x + cell * 0.29, y - cell * 0.28, cell * 0.3, theme.MONSTER)
        if "tokens" in self.layers:
            for mine in scene.mines:
                x, y = self.centre(mine.space)
                paint.icon("bomb", x - cell * 0.27, y + cell * 0.27, cell * 0.36, theme.NIGHT)
            for space in {token.space for token in scene.tokens if token.space}:
                self._draw_tokens(space)
        if "tiles" in self.layers:
            self._draw_tiles(referee.scenario.tiles)

    def _draw_tokens(self, space: str) -> None:
        """In the middle of an empty space, and in the corner that figures leave free."""
        tokens = [token for token in self.referee.scene.tokens if token.space == space]
        x, y = self.centre(space)
        side = self.cell * 0.46
        if self._figures(space) or len(tokens) > 1 or space in self.marks:
            x, y, side = x - self.cell * 0.27, y + self.cell * 0.27, self.cell * 0.35
        for number, token in enumerate(tokens[:3]):
            pieces.token(self.referee.content, token, x + number * side * 0.7, y, side)

    def _draw_tiles(self, rows: Sequence[str]) -> None:
        for row, tiles in enumerate(rows):
            for column, tile in enumerate(tiles.split()):
                if tile != "-":
                    middle = space_at(3 * column + 1, 3 * row + 1)
                    name, _at, turn = tile.partition("@")
                    x, y = self.centre(middle)
                    paint.rounded(self._square(middle, -0.97), POINT, 6, stroke=2)
                    paint.medallion("", x, y, self.cell * 1.3, theme.LEATHER)
                    paint.word(name, x, y, self.cell * 0.6, theme.CREAM)
                    PushMatrix()
                    Rotate(angle=-int(turn or 0), origin=(x, y))
                    paint.icon("shift", x, y + self.cell, self.cell * 0.6, POINT)
                    PopMatrix()

    def _figures(self, space: str) -> list[Any]:
        there = self.referee.at.get(space, ())
        return [figure for figure in there if ("heroes" if figure.guild else "monsters") in self.layers]

    def _draw_figures(self) -> None:
        cell = self.cell
        for space in self.plan.spaces:
            figures = self._figures(space)
            for number, figure in enumerate(figures):
                alone = len(figures) == 1
                shift = 0 if alone else cell * (0.18 - 0.36 * number / (len(figures) - 1))
                across, down = self.motion.lag(figure.id) if self.motion else (0, 0)
                x, y = self.centre(space)
                x, y = x + shift + across * cell, y + shift - down * cell
                side = cell * (0.72 if alone else 0.58)
                if ring := self.rings.get(figure.id):
                    paint.disc(x, y, side + cell * 0.22, theme.WHITE)
                    paint.disc(x, y, side + cell * 0.18, ring)
                pieces.figure(self.referee.content, figure, x, y, side, 7 if alone else 3)

    def _draw_hints(self) -> None:
        cell = self.cell
        for arrow in self.arrows:
            self._draw_arrow(arrow)
        for space, mark in self.marks.items():
            x, y = self.centre(space)
            side = cell * 0.44
            if self._figures(space):
                x, y, side = x + cell * 0.3, y - cell * 0.3, cell * 0.36
            if mark.icon or mark.label:
                paint.disc(x, y, side, theme.mixed(mark.colour, theme.BLACK, 0.25))
            if mark.icon:
                paint.icon(mark.icon, x, y, side * 0.7, theme.WHITE)
            if mark.label and mark.icon:
                pieces.tag(mark.label, x + side * 0.5, y + side * 0.45, cell * 0.24)
            elif mark.label:
                paint.word(mark.label, x, y, side * 0.72, theme.WHITE)
        left, top = self.centre("A1")
        for (column, row), (label, colour) in self.pins.items():
            x, y = left + (column - 0.5) * cell, top - (row - 0.5) * cell
            paint.disc(x, y, px(24), colour)
            paint.word(label, x, y, px(17), theme.INK)
        stacked: Counter[str] = Counter()
        for space, icon, text, colour, age in self.motion.floating() if self.motion else ():
            x, y = self.centre(space)
            y += cell * (0.35 * age - 0.6 * stacked[space])
            stacked[space] += 1
            strength = min(1, 3 * (1 - age))
            paint.disc(x, y, cell * 0.9, theme.faded(colour, strength))
            paint.icon(icon, x - cell * 0.18 * bool(text), y, cell * 0.44, (1, 1, 1, strength))
            if text:
                paint.word(text, x + cell * 0.17, y, cell * 0.46, (1, 1, 1, strength))

    def _draw_arrow(self, arrow: Arrow) -> None:
        legs = [leg for leg in pairwise(map(self.centre, arrow.spaces)) if leg[0] != leg[1]]
        thick = self.cell * 0.11
        for number, ((x, y), (end_x, end_y)) in enumerate(legs):
            last = number == len(legs) - 1
            start = self.cell * 0.34 if number == 0 else -thick / 2
            end = dist((x, y), (end_x, end_y)) + (-self.cell * 0.36 if last else thick / 2)
            PushMatrix()
            Rotate(angle=degrees(atan2(end_y - y, end_x - x)), origin=(x, y))
            if arrow.dotted:
                for along in range(round(start), round(end - thick), max(2, round(thick * 1.7))):
                    paint.disc(x + along, y, thick + 2, theme.WHITE)
                    paint.disc(x + along, y, thick, arrow.colour)
            else:
                paint.rounded((x + start, y - thick / 2, end - start, thick), arrow.colour)
            if last:
                paint.icon("play", x + end, y, self.cell * 0.44, theme.WHITE)
                paint.icon("play", x + end, y, self.cell * 0.35, arrow.colour)
            PopMatrix()
