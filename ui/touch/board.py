"""The map. However the screen is turned, it lies as the real board does."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Any, NamedTuple

from table.content.drawing import position, read_plan, space_at
from ui.art import theme
from ui.art.floor import MARGIN, floor
from ui.pages.parts import Arrow, Door, Map, Mark, Motion, Piece
from ui.touch import paint, pieces
from ui.touch.paint import Drawing
from ui.touch.units import Box, Point, centre, kept, px, turn

LARGEST_CELL = 76
STEP_SECONDS, FLOAT_SECONDS = 0.13, 1.3
FIGURES, LYING = ("hero", "monster", "villain"), ("token", "quest", "mine", "spawn", "tile")


class Chart(NamedTuple):
    """Where the spaces are on the screen."""

    drawing: str
    box: Box
    quarters: int

    @property
    def cell(self) -> int:
        return _cell(self)

    def at(self, column: float, row: float) -> Point:
        plan, cell, (x, y) = read_plan(self.drawing), self.cell, centre(self.box)
        across, up = turn(column - (plan.columns - 1) / 2, (plan.rows - 1) / 2 - row, self.quarters)
        return round(x) + across * cell, round(y) + up * cell

    def centre(self, place: str) -> Point:
        """Of a space, or of the edge between two."""
        return _centre(self, place)

    def square(self, space: str, inset: float) -> Box:
        (x, y), side = self.centre(space), self.cell * (1 - 2 * inset)
        return x - side / 2, y - side / 2, side, side

    def place_at(self, x: float, y: float, doors_too: bool) -> str:
        doors = read_plan(self.drawing).doors if doors_too else ()
        near = (edge for edge in doors if dist(self.centre(edge), (x, y)) < self.cell * 0.3)
        left, top = self.at(0, 0)
        across, up = turn(x - left, y - top, -self.quarters)
        return next(near, space_at(round(across / self.cell), round(-up / self.cell)))


@kept(16)
def _cell(chart: Chart) -> int:
    plan, (width, height) = read_plan(chart.drawing), chart.box[2:][:: -1 if chart.quarters % 2 else 1]
    fits = width / (plan.columns + 2 * MARGIN), height / (plan.rows + 2 * MARGIN)
    return max(4, int(min(*fits, px(LARGEST_CELL))))


@kept(512)
def _centre(chart: Chart, place: str) -> Point:
    columns, rows = zip(*map(position, place.split("|")), strict=True)
    return chart.at(sum(columns) / len(columns), sum(rows) / len(rows))


def seconds(motion: Motion) -> float:
    """That it takes to play. It is only a function of the time, so nothing ever waits for it."""
    steps = max((len(walk) for _figure, walk in motion.walks), default=0)
    return FLOAT_SECONDS if motion.signs else steps * STEP_SECONDS


def layers(part: Map, chart: Chart, age: float, textures: Callable[[str], Any]) -> Iterator[Drawing]:
    """`age` is that of its motion."""
    standing: dict[str, list[Piece]] = defaultdict(list)
    lying: dict[str, list[Piece]] = defaultdict(list)
    ground: list[Piece] = []
    for piece in part.pieces:
        (
            standing[piece.space]
            if piece.kind in FIGURES
            else lying[piece.space]
            if piece.kind in LYING
            else ground
        ).append(piece)
    marks = dict(part.marks)
    yield _floor(chart, textures(part.picture))
    yield _ground(chart, tuple(ground), not any(piece.kind == "tile" for piece in part.pieces))
    yield from (_patch(chart, space, mark.colour) for space, mark in part.marks if "|" not in space)
    yield from (_door(chart, door, marks.get(door.edge)) for door in part.doors)
    yield from (
        _lying(chart, tuple(there), space in standing or space in marks) for space, there in lying.items()
    )
    walks = dict(part.motion.walks)
    for there in standing.values():
        for number, piece in enumerate(there):
            lag = _lag(chart, walks[piece.id], age) if piece.id in walks else None
            yield (_figure if lag else _standing)(
                chart, piece, number, len(there), textures(piece.picture), lag
            )
    yield from (_arrow(chart, arrow) for arrow in part.arrows)
    yield from (
        _hint(chart, space, mark, space in standing) for space, mark in part.marks if mark.icon or mark.label
    )
    yield from (_pin(chart, point, mark) for point, mark in part.pins)
    if part.motion.signs and age < FLOAT_SECONDS:
        yield _signs(chart, part.motion, age / FLOAT_SECONDS)


@lru_cache(maxsize=2)
def _flagstones(drawing: str, cell: int, bare: bool) -> Any:
    return paint.texture_of(floor(drawing, cell, bare))


@kept(3)
def _floor(chart: Chart, photo: Any) -> Drawing:
    stones, plan = _flagstones(chart.drawing, chart.cell, photo is not None), read_plan(chart.drawing)
    x, y = map(round, centre(chart.box))
    with Drawing() as drawing, paint.turned(90 * chart.quarters, x, y):
        if photo is not None:
            width, height = plan.columns * chart.cell, plan.rows * chart.cell
            paint.picture(photo, (x - width / 2, y - height / 2, width, height))
        paint.picture(stones, (x - stones.width // 2, y - stones.height // 2, *stones.size))
    return drawing


@kept(4)
def _ground(chart: Chart, flat: tuple[Piece, ...], named: bool) -> Drawing:
    cell = chart.cell
    with Drawing() as drawing:
        for piece in flat:
            colour = theme.colour(piece.colour)
            if piece.kind == "start":
                paint.block(chart.square(piece.space, 0.06), theme.faded(colour, 0.2))
                paint.icon(piece.icon, *chart.centre(piece.space), cell * 0.6, theme.faded(colour, 0.4))
            else:
                pieces.portal(piece, *chart.centre(piece.space), cell)
        for space in read_plan(chart.drawing).spaces if named and cell >= px(40) else ():
            x, y = chart.centre(space)
            paint.word(space, x - cell * 0.27, y - cell * 0.31, px(11), theme.faded(theme.INK, 0.62))
    return drawing


@kept(128)
def _patch(chart: Chart, space: str, colour: str) -> Drawing:
    with Drawing() as drawing:
        paint.rounded(chart.square(space, 0.07), theme.faded(theme.colour(colour), 0.36), 5)
        paint.rounded(chart.square(space, 0.07), theme.colour(colour), 5, stroke=2)
    return drawing


@kept(64)
def _door(chart: Chart, door: Door, mark: Mark | None) -> Drawing:
    one, other = map(chart.centre, door.edge.split("|"))
    with Drawing() as drawing:
        if mark:
            paint.disc(*chart.centre(door.edge), chart.cell, theme.faded(theme.colour(mark.colour), 0.45))
            paint.disc(*chart.centre(door.edge), chart.cell, theme.colour(mark.colour), stroke=3)
        pieces.door(*chart.centre(door.edge), chart.cell, one[1] == other[1], door.state)
    return drawing


@kept(64)
def _lying(chart: Chart, there: tuple[Piece, ...], crowded: bool) -> Drawing:
    """Tokens lie in the middle of an empty space, and in the corner that figures leave free."""
    (x, y), cell = chart.centre(there[0].space), chart.cell
    tokens = [piece for piece in there if piece.kind in ("token", "quest")]
    with Drawing() as drawing:
        for piece in there:
            if piece.kind == "spawn":
                paint.icon("spawn", x + cell * 0.29, y - cell * 0.28, cell * 0.3, theme.MONSTER)
            elif piece.kind == "mine":
                paint.icon("bomb", x - cell * 0.27, y + cell * 0.27, cell * 0.36, theme.NIGHT)
            elif piece.kind == "tile":
                pieces.tile(piece, x, y, cell, chart.quarters)
        aside = cell * 0.27 if crowded or len(tokens) > 1 else 0
        side = cell * (0.35 if aside else 0.46)
        for number, token in enumerate(tokens[:3]):
            pieces.token(token, x - aside + number * side * 0.7, y + aside, side)
    return drawing


def _lag(chart: Chart, walk: tuple[str, ...], age: float) -> Point | None:
    """How far a walking figure still is from its space."""
    step, share = divmod(age / STEP_SECONDS, 1)
    if not step < len(walk) - 1:
        return None
    (x, y), (next_x, next_y), (end_x, end_y) = map(
        chart.centre, (walk[int(step)], walk[int(step) + 1], walk[-1])
    )
    return x + (next_x - x) * share - end_x, y + (next_y - y) * share - end_y


def _figure(chart: Chart, piece: Piece, number: int, of: int, texture: Any, lag: Point | None) -> Drawing:
    (x, y), cell, (across, up) = chart.centre(piece.space), chart.cell, lag or (0, 0)
    shift = 0 if of == 1 else cell * (0.18 - 0.36 * number / (of - 1))
    x, y, side = x + shift + across, y + shift + up, cell * (0.72 if of == 1 else 0.58)
    with Drawing() as drawing:
        if piece.ring:
            paint.disc(x, y, side + cell * 0.22, theme.WHITE)
            paint.disc(x, y, side + cell * 0.18, theme.colour(piece.ring))
        pieces.figure(piece, x, y, side, 7 if of == 1 else 3, texture)
    return drawing


_standing = kept(96)(_figure)


@kept(16)
def _arrow(chart: Chart, arrow: Arrow) -> Drawing:
    legs = [leg for leg in pairwise(map(chart.centre, arrow.spaces)) if leg[0] != leg[1]]
    cell, colour = chart.cell, theme.colour(arrow.colour)
    thick = cell * 0.11
    with Drawing() as drawing:
        for number, ((x, y), (end_x, end_y)) in enumerate(legs):
            last = number == len(legs) - 1
            start = cell * 0.34 if number == 0 else -thick / 2
            end = dist((x, y), (end_x, end_y)) + (-cell * 0.36 if last else thick / 2)
            with paint.turned(degrees(atan2(end_y - y, end_x - x)), x, y):
                if arrow.dotted:
                    for along in range(round(start), round(end - thick), max(2, round(thick * 1.7))):
                        paint.disc(x + along, y, thick + 2, theme.WHITE)
                        paint.disc(x + along, y, thick, colour)
                else:
                    paint.rounded((x + start, y - thick / 2, end - start, thick), colour)
                if last:
                    paint.icon("play", x + end, y, cell * 0.44, theme.WHITE)
                    paint.icon("play", x + end, y, cell * 0.35, colour)
    return drawing


@kept(160)
def _hint(chart: Chart, place: str, mark: Mark, crowded: bool) -> Drawing:
    (x, y), cell = chart.centre(place), chart.cell
    side = cell * 0.44
    if crowded or "|" in place:
        x, y, side = x + cell * 0.3, y - cell * 0.3, cell * 0.36
    with Drawing() as drawing:
        paint.disc(x, y, side, theme.mixed(theme.colour(mark.colour), theme.BLACK, 0.25))
        if mark.icon:
            paint.icon(mark.icon, x, y, side * 0.7, theme.WHITE)
        if mark.label and mark.icon:
            pieces.tag(mark.label, x + side * 0.5, y + side * 0.45, cell * 0.24)
        elif mark.label:
            paint.word(mark.label, x, y, side * 0.72, theme.WHITE)
    return drawing


def _pin(chart: Chart, point: tuple[int, int], mark: Mark) -> Drawing:
    x, y = chart.at(point[0] - 0.5, point[1] - 0.5)
    with Drawing() as drawing:
        paint.disc(x, y, px(24), theme.colour(mark.colour))
        paint.word(mark.label, x, y, px(17), theme.INK)
    return drawing


def _signs(chart: Chart, motion: Motion, flown: float) -> Drawing:
    cell, strength, stacked = chart.cell, min(1, 3 * (1 - flown)), Counter[str]()
    with Drawing() as drawing:
        for space, mark in motion.signs:
            x, y = chart.centre(space)
            y += cell * (0.35 * flown - 0.6 * stacked[space])
            stacked[space] += 1
            paint.disc(x, y, cell * 0.9, theme.faded(theme.colour(mark.colour), strength))
            paint.icon(mark.icon, x - cell * 0.18 * bool(mark.label), y, cell * 0.44, (1, 1, 1, strength))
            if mark.label:
                paint.word(mark.label, x + cell * 0.17, y, cell * 0.46, (1, 1, 1, strength))
    return drawing
