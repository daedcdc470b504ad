"""What a camera over the virtual table sees of the board. Places are (column, row), in spaces."""

import math
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.board.calibration import Floats, Point, Space
from vision.pictures import Picture

Colour = tuple[float, float, float]  # blue, green, red

RIMS: dict[str, Colour] = {
    "blue": (200, 80, 30),
    "green": (60, 140, 30),
    "orange": (30, 130, 240),
    "red": (40, 35, 205),
}
PLASTIC: Colour = (190, 196, 200)
SKIN: Colour = (125, 155, 205)
FLOORS: list[Colour] = [(70, 105, 150), (100, 115, 185), (125, 135, 110), (150, 130, 120), (90, 150, 175)]
TOKENS: list[Colour] = [(70, 135, 185), (190, 95, 40), (50, 45, 150), (70, 150, 60), (150, 60, 130)]
SLOTS = ((0.28, 0.3), (0.72, 0.7), (0.74, 0.26), (0.26, 0.74))  # where figures stand clear of each other
CAMERA_HEIGHT = 14  # spaces
SUN = np.array([0.35, 0.25])  # where the top of a thing one space tall casts its shadow


@dataclass(frozen=True)
class Miniature:
    at: Point  # the middle of its base
    rim: str | None = None  # a key of RIMS, for a hero
    turn: float = 0  # radians
    lying: bool = False
    size: float = 1  # about 1.4 for a troll
    paint: Colour = PLASTIC


@dataclass(frozen=True)
class Door:
    between: tuple[Space, Space]
    open: bool = False


@dataclass(frozen=True)
class Token:
    at: Point
    kind: str = "?"  # any word: it picks the colour, and its first letter is printed
    radius: float = 0.17  # a wound token has about 0.1


def slot(space: Space, number: int = 0) -> Point:
    """A place in a space. Figures take 0 and 1; 2 and 3 suit tokens."""
    x, y = SLOTS[number % len(SLOTS)]
    return space[0] + x, space[1] + y


class BoardPicture:
    def __init__(
        self,
        spaces: Collection[Space],
        walls: Iterable[tuple[Space, Space]] = (),
        size: tuple[int, int] = (960, 800),
        seed: int = 0,
        grid: tuple[int, int] | None = None,
    ) -> None:
        """`spaces` are all that lie on a tile, blocked ones included. `grid` is what the camera takes in."""
        self.size, self.light, self.skin = size, 1.0, SKIN
        self.seat: Point | None = None  # where arms come from; None is the nearest edge
        self._rng = np.random.default_rng(seed)
        self._grid = np.array(grid) if grid else np.max(list(spaces), axis=0) + 1
        self._scale = float((np.array(size) / (self._grid + 1.6)).min())
        self._turn, self._slide = 0.02, np.zeros(2)
        self._tiles = _tiles(self._rng, set(spaces), {frozenset(wall) for wall in walls}, round(self._scale))
        grain = cv2.resize(self._rng.normal(1, 0.05, (size[1] // 6, 8)), size, interpolation=cv2.INTER_CUBIC)
        self._table = (grain[..., None] * (62, 92, 130)).astype(np.uint8)
        self._noise = self._rng.integers(0, 5, (size[1] + 16, size[0], 3), np.uint8)
        self.bump(0, 0)

    def pixel_of(self, point: Point) -> Point:
        """Where a person would tap for a grid point."""
        x, y = self._pixels(np.array(point, float)).tolist()
        return x, y

    def bump(self, across: float, down: float, degrees: float = 0) -> None:
        """Knock the board, by spaces and degrees. It has 0.8 spaces of room on each side."""
        self._slide, self._turn = self._slide + np.array([across, down]), self._turn + math.radians(degrees)
        step = 1 / round(self._scale)
        origin, right, below = self._pixels(np.array([(0, 0), (step, 0), (0, step)]) + step / 2)
        tiles = cv2.warpAffine(self._tiles, np.c_[right - origin, below - origin, origin], self.size)
        self._ground = (
            (tiles[..., :3] + self._table * (1 - tiles[..., 3:] / np.float32(255)))
            .clip(0, 255)
            .astype(np.uint8)
        )

    def draw(
        self,
        figures: Iterable[Miniature] = (),
        doors: Iterable[Door] = (),
        tokens: Iterable[Token] = (),
        hand: Point | None = None,
        noise: bool = True,
        finger: Point | None = None,
    ) -> Picture:
        """One frame. `hand` is where an open hand's fingers are, and `finger` what another hand points at."""
        picture = self._ground.copy()
        for door in doors:
            self._door(picture, door)
        for token in tokens:
            self._token(picture, token)
        standing = sorted(figures, key=lambda figure: -math.dist(figure.at, self._grid / 2))
        for figure in standing:
            self._shadow(picture, figure)
        for figure in standing:
            self._figure(picture, figure)
        if hand:
            self._hand(picture, np.array(hand, float))
        if finger:
            self._hand(picture, np.array(finger, float), pointing=True)
        if noise:
            picture = np.asarray(
                cv2.add(picture, self._noise[self._rng.integers(16) :][: self.size[1]]), np.uint8
            )
        return (
            picture
            if self.light == 1
            else np.asarray(cv2.convertScaleAbs(picture, alpha=self.light), np.uint8)
        )

    def _pixels(self, points: Floats, height: float = 0) -> Floats:
        cos, sin = math.cos(self._turn), math.sin(self._turn)
        flat = (points - self._grid / 2) @ np.array([[cos, sin], [-sin, cos]]) + self._slide
        return np.asarray(
            flat * self._scale * CAMERA_HEIGHT / (CAMERA_HEIGHT - height) + np.array(self.size) / 2
        )

    def _disc(self, picture: Picture, at: Floats, height: float, radius: float, colour: Colour) -> None:
        middle = (self._pixels(at, height) * 8).astype(int).tolist()
        cv2.circle(picture, middle, int(radius * self._scale * 8), colour, -1, cv2.LINE_AA, 3)

    def _stroke(
        self, picture: Picture, ends: Iterable[Floats], height: float, width: float, colour: Colour
    ) -> None:
        start, end = (self._pixels(np.array(list(ends)), height) * 8).astype(int).tolist()
        cv2.line(picture, start, end, colour, max(1, round(width * self._scale)), cv2.LINE_AA, 3)

    def _door(self, picture: Picture, door: Door) -> None:
        one, other = np.array(door.between, float)
        middle, through = (one + other) / 2 + 0.5, other - one
        shape = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ np.array(
            [through[::-1] * 0.32, through * 0.1]
        )
        wood = (130, 175, 205) if door.open else (35, 55, 110)
        for share, colour in ((1, (85, 85, 90)), (0.8, wood)):
            cv2.fillConvexPoly(
                picture, self._pixels(middle + shape * share).astype(np.int32), colour, cv2.LINE_AA
            )
        if not door.open:
            self._disc(picture, middle + through[::-1] * 0.15, 0, 0.035, (60, 190, 230))

    def _token(self, picture: Picture, token: Token) -> None:
        at, colour = np.array(token.at), TOKENS[zlib.crc32(token.kind.encode()) % len(TOKENS)]
        self._disc(picture, at, 0, token.radius, _shaded(colour, 0.5))
        self._disc(picture, at, 0, token.radius - 0.03, colour)
        if token.radius < 0.14:
            return
        corner = self._pixels(at + np.array([-0.07, 0.08])).astype(int).tolist()
        cv2.putText(
            picture, token.kind[:1].upper(), corner, 0, self._scale / 130, (235, 240, 240), 2, cv2.LINE_AA
        )

    def _shadow(self, picture: Picture, figure: Miniature) -> None:
        x, y = self._pixels(np.array(figure.at) + SUN * 0.3).astype(int).tolist()
        reach = int(self._scale * 0.4 * figure.size)
        patch = picture[max(y - reach, 0) : max(y + reach, 0), max(x - reach, 0) : max(x + reach, 0)]
        if patch.shape[:2] == (2 * reach, 2 * reach):
            bell = np.hanning(2 * reach).astype(np.float32)
            patch[:] = patch * (1 - 0.55 * np.outer(bell, bell))[..., None]

    def _figure(self, picture: Picture, figure: Miniature) -> None:
        at, size, edge = (
            np.array(figure.at),
            figure.size,
            RIMS[figure.rim] if figure.rim else _shaded(PLASTIC, 0.8),
        )
        ahead = np.array([math.cos(figure.turn), math.sin(figure.turn)]) * size
        aside = np.array([-ahead[1], ahead[0]])
        if figure.lying:
            foot = at - ahead * 0.25
            self._stroke(picture, (foot - aside * 0.19, foot + aside * 0.19), 0.1, 0.07, edge)
        else:
            self._disc(picture, at, 0, 0.21 * size, _shaded(edge, 0.7))
            self._disc(picture, at, 0.05, 0.205 * size, edge)
            self._disc(picture, at, 0.05, 0.165 * size, _shaded(PLASTIC, 0.88))
        self._stroke(
            picture, (at + aside * 0.17, at + aside * 0.2 + ahead * 0.25), 0.3, 0.035, _shaded(PLASTIC, 0.8)
        )
        for out, height, radius in (
            (0, 0.18, 0.115),
            (0.16, 0.28, 0.05),
            (-0.16, 0.28, 0.05),
            (0, 0.45, 0.115),
        ):
            middle = at + aside * out + (ahead * (height - 0.28) if figure.lying else 0)
            for share, tone in ((1, 0.66), (0.85, 0.92), (0.5, 1.1)):
                lit = middle - SUN * (1 - share) * radius
                self._disc(
                    picture,
                    lit,
                    0.1 if figure.lying else height * size,
                    radius * share * size,
                    _shaded(figure.paint, tone),
                )

    def _hand(self, picture: Picture, at: Floats, pointing: bool = False) -> None:
        out = (at - self._grid / 2 if self.seat is None else self.seat - at) + 0.01
        out /= np.linalg.norm(out)
        aside, palm = np.array([-out[1], out[0]]), at + out * 1.4
        parts = [
            (palm + aside * n * 0.3, at + aside * n * 0.42 + out * abs(n) * 0.2, 0.27)
            for n in (-1.5, -0.5, 0.5, 1.5)
        ]
        thumb = aside * 1.05 - out * 0.3
        if pointing:
            palm, thumb = at + out * 1.7 - aside * 0.4, aside * 0.7 - out * 0.1
            parts = [(palm + aside * 0.4, at + out * 0.1, 0.27)]
            parts += [(palm, palm + aside * n - out * 0.55, 0.3) for n in (0.12, -0.16, -0.44)]
        parts += [(palm + out * 0.5, palm + thumb, 0.32), (palm, palm + out * 0.4, 1.2)]
        parts += [(palm, palm + out * 12, 0.9)]
        for share, tone in ((1, 0.8), (0.75, 1)):
            for start, end, width in parts:
                self._stroke(picture, (start, end), 0.6, width * share, _shaded(self.skin, tone))
        self._stroke(picture, (palm + out * 2.4, palm + out * 12), 0.6, 1.25, (110, 70, 50))


def _shaded(colour: Colour, tone: float) -> Colour:
    return colour[0] * tone, colour[1] * tone, colour[2] * tone


def _tiles(rng: np.random.Generator, spaces: set[Space], walls: set[frozenset[Space]], side: int) -> Picture:
    """Cobbled streets and planked rooms from straight above. The fourth channel is 255 on a tile."""
    columns, rows = (np.max(list(spaces), axis=0) + 1).tolist()
    seeds = (rng.random((rows * side, columns * side)) > 45 / side**2).astype(np.uint8)
    stones = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1].astype(
        np.int32
    )
    shades = rng.normal(1, 0.08, (stones.max() + 1, 1)) * (135, 178, 200) + rng.normal(
        0, 4, (stones.max() + 1, 3)
    )
    street = shades.clip(0, 255).astype(np.uint8)[stones]
    street[(stones != np.roll(stones, 1, 0)) | (stones != np.roll(stones, 1, 1))] = (95, 125, 145)
    tiles = np.zeros((*seeds.shape, 4), np.uint8)
    for number, area in enumerate(_areas(spaces, walls)):
        for col, row in area:
            cell = np.s_[row * side : (row + 1) * side, col * side : (col + 1) * side]
            floor = street[cell] if len(area) > 9 else _planks(rng, FLOORS[number % len(FLOORS)], side)
            floor[[0, -1]] = floor[:, [0, -1]] = (60, 75, 85)
            tiles[cell] = np.dstack([floor, np.full((side, side), 255, np.uint8)])
    for width, colour in ((0.13, (45, 50, 45, 255)), (0.07, (135, 150, 125, 255))):
        for one, other in map(sorted, walls):
            end = (other[0] + other[1] - one[1], other[1] + other[0] - one[0])
            cv2.line(
                tiles,
                (other[0] * side, other[1] * side),
                (end[0] * side, end[1] * side),
                colour,
                round(width * side),
            )
    return tiles


def _planks(rng: np.random.Generator, colour: Colour, side: int) -> Picture:
    floor = cv2.resize(rng.normal(1, 0.07, (7, 2, 1)) * colour, (side, side), interpolation=cv2.INTER_NEAREST)
    floor[side // 7 :: side // 7] = np.multiply(colour, 0.75)
    return np.asarray(floor.clip(0, 255), np.uint8)


def _areas(spaces: set[Space], walls: set[frozenset[Space]]) -> list[list[Space]]:
    """The spaces, grouped by what the walls enclose."""
    areas, unseen = [], set(spaces)
    while unseen:
        area = [min(unseen)]
        unseen.remove(area[0])
        for col, row in area:
            for near in ((col + 1, row), (col - 1, row), (col, row + 1), (col, row - 1)):
                if near in unseen and frozenset({(col, row), near}) not in walls:
                    unseen.remove(near)
                    area.append(near)
        areas.append(area)
    return areas
