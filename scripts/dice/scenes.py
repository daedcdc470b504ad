"""Render random, labelled throws for training: scenes.py {finder,face,face-decoy} COUNT SEED FOLDER"""

import ctypes
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import choice, gauss, randint
from random import random as chance
from random import uniform as between

import cv2
import numpy as np
from numpy.typing import NDArray

from scripts.dice import textures
from scripts.dice.textures import any_face, colour, spread
from vision.dice.finding import Pyramid, Sighting, look_again
from vision.dice.networks import CROP, FACE, KINDS, find_spots, halved
from vision.pictures import Picture

Array = NDArray[np.float64]
SCENE, MOST_DICE = 128, 25
GAME = ["sword", "bow", "burst", "shield", "blank"]


@cache
def renderer() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("render.c"), f"{folder}/render.so"
        flags = ["-O3", "-march=native", "-ffast-math", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", built, "-lm"], check=True)
        return ctypes.CDLL(built)


def direction(from_above: float, bearing: float) -> Array:
    sideways = math.sin(from_above)
    return np.array([sideways * math.cos(bearing), sideways * math.sin(bearing), math.cos(from_above)])


def turned(turn: float, tip: float = 0) -> Array:
    """A thing's three axes, turned about the vertical, after tipping on an edge."""
    c, s = math.cos(turn), math.sin(turn)
    axes = np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])
    return cv2.Rodrigues(direction(math.pi / 2, gauss(0, 0.3)) * tip)[0] @ axes if tip else axes


@dataclass
class Thing:
    centre: tuple[float, ...]
    axes: Array
    half: tuple[float, ...]
    look: list[float]  # the rest of render.c's Thing
    kind: str | None = None  # of the top face, if it is a die
    odd: bool = False  # cocked or stacked


def linear(shown: tuple[float, ...]) -> list[float]:
    return [0.004 + 0.9 * level * level for level in shown]


def make_of_dice(family: str) -> list[float]:
    """The shape, colours and finish that the dice of one box share."""
    style = chance() * (0.5 if family == "game" and chance() < 0.7 else 1)
    white = tuple(between(0.9, 1) * level for level in (between(0.8, 1), 1, 1))
    black = (between(0.03, 0.25),) * 3
    body = white if style < 0.27 else black if style < 0.45 else colour(0.05)
    while True:
        ink = choice([white, white, black, black, colour(0), colour(0.1)])
        if math.dist(ink, body) > between(0.25, 0.6):
            break
    lighter = between(0.35, 1.6)
    vein = (
        tuple(min(1, level * lighter + between(0, 0.15)) for level in body) if chance() < 0.75 else colour()
    )
    marble = between(0.3, 1) if chance() < (0.55 if style > 0.45 else 0.1) else 0
    marble *= min(1, 0.6 * math.dist(ink, body) / (math.dist(vein, body) + 0.01))
    ball = between(0.66, 0.8) if chance() < (0.55 if family == "pips" else 0.2) else 9
    finish = [marble, spread(1, 6) if chance() < 0.9 else 20, spread(0.1, 2.5), spread(10, 1500)]
    glow = between(0.2, 0.9) if chance() < 0.35 else 0
    relief = between(0.3, 2.2) if chance() < 0.75 else 0
    finish += [glow, relief, between(0.05, 0.5) if chance() < 0.5 else 0]
    return [spread(0.03, 0.26), ball, *linear(body), *linear(vein), *linear(ink), *finish]


def die(
    x: float, y: float, side: float, turn: float, family: str, make: list[float], tip: float = 0
) -> Thing:
    kinds = {"pips": list("123456"), "game": GAME, "other": ["other"] * 5 + ["blank"]}[family]
    faces = [choice(kinds) for _ in range(6)]
    axes = turned(turn, tip)
    height = side / 2 * float(np.abs(axes[:, 2]).sum()) * (0.95 if tip else 1)
    look = [make[0] * side, make[1] * side, *make[2:], *map(any_face, faces)]
    return Thing((x, y, height), axes, (side / 2,) * 3, look, faces[0], odd=tip > 0)


def not_a_die(x: float, y: float, style: str, turn: float) -> Thing:
    body, ball, lift, mark = colour(), 99.0, 0.0, any_face("blank")
    if style == "wall":
        half, edge = (12.0, spread(0.08, 0.8), between(0.2, 0.9)), 0.05
    elif style == "token":
        ball = spread(0.3, 1)
        half, edge = (ball, ball, between(0.02, 0.1)), 0.02
        mark = any_face(choice(["blank", "other"]))
    elif style == "finger":
        tone, edge = between(0.35, 1), between(0.3, 0.6)
        half, lift = (between(1.5, 4), edge, edge), choice([0, between(0, 1.2)])
        body = (tone * between(0.45, 0.7), tone * between(0.65, 0.8), tone)
    elif style == "bead":
        edge = spread(0.08, 0.6)
        half = (edge * choice([1, between(1, 3)]), edge, edge)
    else:
        wide = spread(0.15, 1.2)
        half, edge = (wide * between(1.8, 4), wide, spread(0.03, 0.4)), 0.03
    finish = [chance(), spread(1, 6), spread(0.05, 1.5), spread(8, 200), 0, 0, 0]
    vein = tuple(level * between(0.7, 0.9) for level in body)
    look = [
        edge,
        ball,
        *linear(body),
        *linear(vein),
        *linear(colour()),
        *finish,
        mark,
        *[any_face("blank")] * 5,
    ]
    return Thing((x, y, half[2] + lift), turned(turn), half, look)


def add_wall(things: list[Thing], beside: Thing) -> None:
    bearing = between(0, math.tau)
    out = direction(math.pi / 2, bearing)
    wall = not_a_die(0, 0, "wall", bearing + math.pi / 2)
    reach = float(np.abs(beside.axes @ out).sum()) * beside.half[0] + choice([0, 0, chance()])
    line = float(out @ beside.centre) + reach
    wall.centre = (*(out[:2] * (line + wall.half[1])), wall.centre[2])
    things[:] = [t for t in things if t is beside or out @ t.centre < line - 0.5] + [wall]


def has_room(new: Thing, things: list[Thing]) -> bool:
    for old in things:
        dx, dy = new.centre[0] - old.centre[0], new.centre[1] - old.centre[1]
        if math.hypot(dx, dy) < 1.5 * (new.half[0] + old.half[0]):
            sides = np.vstack([new.axes[:2, :2], old.axes[:2, :2]])
            reach = np.abs(sides @ sides.T) @ [*new.half[:2], *old.half[:2]]
            if (np.abs(sides @ (dx, dy)) < 0.96 * reach).all():
                return False
    return True


class Camera:
    """Looks at the top of a die at the origin, which it shows `die` pixels wide at `spot`."""

    def __init__(self, size: int, die: float, spot: tuple[float, float]) -> None:
        self.size, self.die = size, die
        slant, bearing = min(abs(gauss(0, 0.4)), between(0.55, 0.74)), between(0, math.tau)
        ray = -direction(slant, bearing) * max(spread(9, 45), 2.2 * size / die)
        self.eye = np.array([0, 0, 1]) - ray
        axis = direction(slant * choice([0, 1, 1, chance()]), bearing)
        right = np.array([1, 0, 0]) - axis * axis[0]
        self.right = right / np.linalg.norm(right) / die
        self.down = cv2.Rodrigues(axis * math.pi / 2)[0] @ self.right
        self.corner = ray - self.right * spot[0] - self.down * spot[1]
        self.inverse = np.linalg.inv(np.column_stack([self.right, self.down, self.corner]))

    def aim(self, point: Array) -> None:
        """Shifts the picture so that `point` is in its middle."""
        depth = (self.inverse @ (point - self.eye))[2]
        self.corner = (point - self.eye) / depth - (self.right + self.down) * self.size / 2
        self.inverse = np.linalg.inv(np.column_stack([self.right, self.down, self.corner]))

    def top_face(self, thing: Thing) -> list[float]:
        """x, y, side, angle, stretch (2) and lean (2), as networks.Look has them."""
        top = thing.centre + thing.axes[2] * thing.half[2]
        points = (np.vstack([top, top + thing.axes * thing.half[0] * 0.2]) - self.eye) @ self.inverse.T
        pixels = points[:, :2] / points[:, 2:]
        (a, c), (b, d), up = (pixels[1:] - pixels[0]) * 10
        side, angle = math.sqrt(abs(a * d - b * c)), math.atan2(c - b, a + d)
        stretch = complex(a - d, b + c) / complex(a + d, b - c)
        return [*pixels[0], side, angle, stretch.real, stretch.imag, *(up / side)]

    def shoot(
        self, things: list[Thing], busy: float, sun: Array | None = None
    ) -> tuple[textures.Floats, textures.Floats, NDArray[np.int8]]:
        view = [*self.eye, *self.corner, *self.right, *self.down]
        ambient = spread(0.1, 1.2)
        view += [ambient * between(0.85, 1.15) for _ in range(3)]
        for lamp in range(3):
            power = spread(0.2, 1.2) if lamp == 0 else spread(0.1, 0.7) * (chance() < 0.4)
            towards, soft = direction(between(0.05, 1.2), between(0, math.tau)), spread(0.015, 0.45)
            if lamp == 0 and sun is not None:
                towards, power, soft = sun, ambient * spread(2, 12), spread(0.01, 0.2)
            elif lamp == 1 and chance() < 0.3:  # mirrored in the top faces
                mirrored = self.eye * (-1, -1, 1) / np.linalg.norm(self.eye) + np.random.normal(0, 0.12, 3)
                towards, power = mirrored / np.linalg.norm(mirrored), spread(0.1, 0.7)
            view += [*towards, *(power * between(0.8, 1.2) for _ in range(3)), soft]
        packed = [[*t.centre, *t.axes.flat, *t.half, *t.look] for t in things]
        light = textures.floor(self.size, self.die, busy)
        ink, seen = np.zeros(light.shape[:2], np.float32), np.zeros(light.shape[:2], np.int8)
        arrays = [
            np.array(view, np.float32),
            np.array(packed, np.float32),
            textures.atlas(),
            light,
            ink,
            seen,
        ]
        at = [ctypes.c_void_p(array.ctypes.data) for array in arrays]
        renderer().render(at[0], at[1], len(things), at[2], self.size, *at[3:])
        return light, ink, seen


def any_family() -> str:
    return choice(["pips", "pips", "game", "game", "other"])


def scatter(things: list[Thing], count: int, reach: float, family: str, make: list[float]) -> None:
    """Adds dice, many of them touching one that is there."""
    mixed, huddle = chance() < 0.5, chance()
    for _ in range(count):
        x, y, turn = between(-reach, reach), between(-reach, reach), between(0, math.tau)
        if things and chance() < huddle:
            other, gap, bearing = choice(things), between(0.98, 1.4), between(0, math.tau)
            if chance() < 0.35:
                turn = math.atan2(other.axes[0, 1], other.axes[0, 0]) + gauss(0, 0.03)
                gap, bearing = between(1, 1.1), turn + randint(0, 3) * math.pi / 2 + gauss(0, 0.15)
            x, y = other.centre[0] + gap * math.cos(bearing), other.centre[1] + gap * math.sin(bearing)
        side = between(0.8, 1.2) if mixed and family == "pips" else 1
        tip = between(0.3, 0.75) if chance() < 0.02 else 0
        new = die(x, y, side, turn, family, make_of_dice(family) if mixed else make, tip)
        if has_room(new, things):
            things.append(new)


def finder_sample() -> dict[str, NDArray[np.generic]]:
    """A part of a tray, with x, y, side and the visible share of each top face."""
    side, family = spread(8.5, 62), any_family()
    camera, reach = Camera(SCENE, side, (SCENE / 2, SCENE / 2)), SCENE / side / 2
    things: list[Thing] = []
    for _ in range(choice([0, 0, 1, 2, 4])):
        style = choice(["token", "finger", "bead", "bead", "slab"])
        things.append(not_a_die(between(-reach, reach), between(-reach, reach), style, between(0, math.tau)))
    count = randint(1, min(MOST_DICE, int(3 + 2 * reach * reach))) if chance() < 0.88 else 0
    scatter(things, count, reach, family, make_of_dice(family))
    for _ in range(choice([0, 0, 1, 2])):
        if dice := [thing for thing in things if thing.kind]:
            add_wall(things, max(random.choices(dice, k=3), key=lambda t: math.hypot(*t.centre)))
    sun = direction(between(0.6, 1.15), between(0, math.tau)) if chance() < 0.2 else None
    light, _, seen = camera.shoot(things, 0.38 if count else 1, sun)
    labels = np.zeros((MOST_DICE, 4), np.float32)
    for row, (index, thing) in enumerate((i, t) for i, t in enumerate(things) if t.kind):
        x, y, size = camera.top_face(thing)[:3]
        if 0 <= x < SCENE - 1 and 0 <= y < SCENE - 1:
            r = size * 0.35
            middle = seen[max(0, int(y - r)) : int(y + r) + 1, max(0, int(x - r)) : int(x + r) + 1]
            labels[row] = x, y, size, (middle == index).mean()
    return {"pictures": textures.photograph(light, side), "labels": labels}


def face_sample() -> dict[str, NDArray[np.generic]]:
    """A crop as the reader cuts it. Labels: the top face's place (8), its kind or -1 for no die, and odd."""
    family, fate, aligned = any_family(), chance(), chance() < 0.55
    side = FACE * math.exp(gauss(0, 0.06 if aligned else 0.16))
    off = FACE * (0.03 if aligned else 0.11)
    spot = (CROP / 2 - 0.5 + gauss(0, off), CROP / 2 - 0.5 + gauss(0, off))
    turn = randint(0, 3) * math.pi / 2 + (gauss(0, 0.07) if aligned else between(0, math.pi / 2))
    make, smear = make_of_dice(family), 0.0
    things = [die(0, 0, 1, turn, family, make, tip=between(0.4, 0.78) if 0.2 < fate < 0.23 else 0)]
    is_die, camera = fate > 0.2, Camera(CROP, side, spot)
    sun = direction(between(0.6, 1.15), between(0, math.tau)) if chance() < 0.15 or fate < 0.03 else None
    if fate < 0.07:  # beside a die: its shadow, its side, or the gap between two
        aim = direction(math.pi / 2, between(0, math.tau)) * between(0.7, 1.4) + (0, 0, 1)
        if sun is not None:
            aim = -sun / sun[2] * (1, 1, 0) * between(0.7, 1.1)
        elif fate < 0.055:
            facing = max([*things[0].axes[:2], *-things[0].axes[:2]], key=lambda axis: axis @ camera.eye)
            aim = facing * 0.5 + (0, 0, 0.45)
        camera.aim(aim)
    elif fate < 0.08:  # one pip or stroke, taken for a whole die
        camera = Camera(CROP, side * between(2.4, 4), spot)
        camera.aim(np.array([between(-0.3, 0.3), between(-0.3, 0.3), 1]))
    elif fate < 0.12:
        style = choice(["token", "token", "finger", "bead", "bead", "slab", "wall"])
        things = [not_a_die(gauss(0, 0.2), gauss(0, 0.2), style, between(0, math.tau))]
    elif fate < 0.2:
        things = []
    if things:
        scatter(things, choice([0, 0, 1, 3, 6]), 1.6, family, make)
    if things and chance() < 0.2:
        add_wall(things, things[0])
    if 0.23 < fate < 0.25:  # stacked: the floor sinks by one die
        gap, bearing = between(0.15, 0.5), between(0, math.tau)
        things.append(die(gap * math.cos(bearing), gap * math.sin(bearing), 1, chance() * 2, family, make))
        things[0].centre, things[0].odd = (0, 0, 1.5), True
        camera.eye[2] += 1
    elif 0.25 < fate < 0.26:
        smear, things[0].odd = side * between(0.3, 0.7), True
    elif 0.26 < fate < 0.275:
        finger = not_a_die(gauss(0, 0.4), gauss(0, 0.4), "finger", between(0, math.tau))
        finger.centre = (*finger.centre[:2], 1 + finger.half[2])
        things.append(finger)
    light, ink, seen = camera.shoot(things, 0.12 if things else 0.9, sun)
    labels = [0.0] * 8 + [-1, 0]
    if is_die:
        place = camera.top_face(things[0])
        x, y, r = round(place[0]), round(place[1]), round(side * 0.3)
        shown = float((seen[max(0, y - r) : y + r, max(0, x - r) : x + r] == 0).mean())
        if shown > 0.3:
            labels = [*place, KINDS.index(things[0].kind), things[0].odd or shown < 0.75]
    elif any(
        t.kind and math.dist(camera.top_face(t)[:2], (CROP / 2,) * 2) < FACE * 0.5
        for t in things[0.07 < fate < 0.08 :]
    ):
        return face_sample()
    picture = textures.photograph(light, FACE, smear)
    if chance() < 0.04:  # at the picture's edge
        edge = randint(3, 11)
        picture[:edge] = picture[edge]
    return {"pictures": picture, "ink": (ink * 255).astype(np.uint8), "labels": np.array(labels, np.float32)}


@cache
def _decoys() -> Iterator[Picture]:
    """Crops of whatever the finder takes for a die where there is none."""
    while True:
        side = spread(12, 40)
        light = Camera(2 * SCENE, side, (SCENE, SCENE)).shoot([], 1)[0]
        pyramid = Pyramid(textures.photograph(light, side))
        for spot in find_spots(pyramid.scaled(1))[:12]:
            sighting = Sighting(spot)
            for _ in range(2):
                look_again(pyramid, [sighting])
                yield halved(sighting.looks[-1].crop)


def decoy_sample() -> dict[str, NDArray[np.generic]]:
    labels = np.array([0] * 8 + [-1, 0], np.float32)
    return {"pictures": next(_decoys()), "ink": np.zeros((CROP, CROP), np.uint8), "labels": labels}


def main(network: str, count: str, seed: str, folder: str) -> None:
    random.seed(int(seed))
    np.random.seed(int(seed))
    cv2.setNumThreads(1)
    samples = [
        {"finder": finder_sample, "face": face_sample, "face-decoy": decoy_sample}[network]()
        for _ in range(int(count))
    ]
    np.savez(
        Path(folder, f"{network}-{seed}"), **{key: np.stack([s[key] for s in samples]) for key in samples[0]}
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
