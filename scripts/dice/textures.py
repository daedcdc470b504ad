"""Random symbols for faces, random floors, and a random camera's flaws."""

import colorsys
import random
import string
from functools import cache
from random import choice, randint
from random import random as chance
from random import uniform as between

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.networks import KINDS
from vision.dice.symbols import CANVAS, Pen, draw_symbol

Floats = NDArray[np.float32]
TEXELS = 64
VARIANTS = {kind: 1 if kind == "blank" else 2500 if kind == "other" else 300 for kind in KINDS}
FIRST = {kind: sum(VARIANTS[k] for k in KINDS[: KINDS.index(kind)]) for kind in KINDS}


def spread(low: float, high: float) -> float:
    """As likely to be doubled as halved."""
    return float(low * (high / low) ** chance())


def any_face(kind: str) -> int:
    return FIRST[kind] + random.randrange(VARIANTS[kind])


def unknown_symbol() -> NDArray[np.uint8]:
    pen, style = Pen(), chance()
    if style < 0.5:
        page = np.zeros((400, 400), np.uint8)
        letter = choice(string.ascii_uppercase * 2 + string.digits + "?#&%$aeghk")
        font = cv2.FontFace(choice(["sans", "sans", "italic", "uni"]))
        cv2.putText(page, letter, (80, 300), (255,), font, 200, randint(200, 750))
        x, y, w, h = cv2.boundingRect(page)
        zoom = between(0.4, 0.75) * CANVAS / max(w, h)
        wide = zoom * between(0.85, 1.15)
        place = [[wide, 0, CANVAS / 2 - wide * (x + w / 2)], [0, zoom, CANVAS / 2 - zoom * (y + h / 2)]]
        return np.asarray(cv2.warpAffine(page, np.array(place), (CANVAS, CANVAS)))
    if style < 0.62:
        reach, width = between(0.3, 0.65), between(0.05, 0.14)
        pen.fill([(-reach, -width), (reach, -width), (reach, width), (-reach, width)])
        return np.maximum(pen.ink, pen.ink.T) if chance() < 0.5 else pen.ink
    reach = between(0.5, 0.8)
    for stroke in range(randint(3, 9)):
        points = [(between(-reach, reach), between(-reach, reach)) for _ in range(randint(3, 5))]
        ink = 0 if stroke > 2 and chance() < 0.4 else 255
        if chance() < 0.35:
            pen.fill(points, ink)
        elif chance() < 0.3:
            pen.dot(points[0][0] / 2, points[0][1] / 2, between(0.1, 0.4), ink)
        else:
            pen.line(points[: randint(2, 4)], between(0.04, 0.18), ink)
    if chance() < 0.6:
        pen.ink[:, CANVAS // 2 :] = pen.ink[:, : CANVAS // 2][:, ::-1]
    return pen.ink if pen.ink.mean() > 10 else unknown_symbol()


@cache
def atlas() -> NDArray[np.uint8]:
    """Every face: its ink, and the slope of its engraving both ways."""
    faces = []
    for kind in KINDS:
        for _ in range(VARIANTS[kind]):
            drawn = (
                draw_symbol(kind, CANVAS, random.Random(chance())) if kind != "other" else unknown_symbol()
            )
            if not kind.isdigit():
                turn = choice([0, 0, 45, between(0, 90)]) if kind != "other" else choice([0, 0, 0, 45])
                zoom = between(0.8, 1.12) if kind != "other" else 1
                place = cv2.getRotationMatrix2D((CANVAS / 2, CANVAS / 2), turn, zoom)
                drawn = cv2.warpAffine(drawn, place, (CANVAS, CANVAS))
            ink = cv2.resize(drawn, (TEXELS, TEXELS), interpolation=cv2.INTER_AREA)
            inside = cv2.distanceTransform((ink > 127).astype(np.uint8), cv2.DIST_L2, 5)
            deepest = max(1.0, float(inside.max()))
            depth = cv2.GaussianBlur(inside * (2 - inside / deepest), (0, 0), 0.7)
            down, across = np.gradient(depth)
            faces.append(np.dstack([ink, 128 + 60 * across, 128 + 60 * down]).clip(0, 255).astype(np.uint8))
    return np.stack(faces)


def colour(grey: float = 0.3) -> tuple[float, ...]:
    """As a camera would show it, from 0 to 1."""
    saturation = between(0, 0.2) if chance() < grey else between(0.3, 1)
    return colorsys.hsv_to_rgb(chance(), saturation, between(0.1, 1))


@cache
def _static() -> Floats:
    return np.random.standard_normal((1024, 1024, 3)).astype(np.float32)


def static(high: int, wide: int) -> Floats:
    y, x = randint(0, 1024 - high), randint(0, 1024 - wide)
    return _static()[y : y + high, x : x + wide]


def clouds(size: int, high: float, wide: float) -> Floats:
    """Smooth noise with patches of about this many pixels."""
    coarse = static(min(size, int(size / high) + 2), min(size, int(size / wide) + 2))[..., 0]
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC))


def material(size: int, die: float) -> Floats:
    """Felt, paper, wood or stone, under dice that are `die` pixels wide."""
    style = chance()
    base = colour()
    if style < 0.25:
        level = between(0.5, 0.95)
        base = tuple(level * between(0.95, 1.05) for _ in range(3))
    shade = (
        1 + clouds(size, die * 3, die * 3) * between(0, 0.06) + clouds(size, 1.5, 1.5) * spread(0.003, 0.07)
    )
    if style > 0.7:
        if chance() < 0.7:
            base = colorsys.hsv_to_rgb(between(0.55, 0.62), between(0.3, 0.75), between(0.3, 0.9))
        grain = clouds(size, spread(1, 4), spread(8, 60)) + clouds(size, spread(4, 20), spread(30, 100))
        turn = cv2.getRotationMatrix2D((size / 2, size / 2), between(0, 180), 1)
        shade += cv2.warpAffine(grain, turn, (size, size), borderMode=cv2.BORDER_REFLECT) * between(
            0.02, 0.14
        )
    elif style > 0.58:
        patch = spread(2, die)
        shade += clouds(size, patch, patch) * between(0.03, 0.2)
    return np.asarray(cv2.merge([shade * float(level) for level in base]), np.float32)


def clutter(floor: Floats, die: float, count: int) -> None:
    """Print, crumbs and patterns: everything flat that is no die."""
    size, palette = len(floor), [colour(0.5) for _ in range(randint(2, 6))]
    paint = (floor * 255).clip(0, 255).astype(np.uint8)
    for _ in range(count):
        ink = [255 * level for level in choice(palette)]
        x, y, reach, style = randint(0, size), randint(0, size), int(die * spread(0.05, 1.2)) + 1, chance()
        if style < 0.12:  # rings within rings: eyes, buttons, coins
            for share in sorted([1, *(chance() for _ in range(randint(0, 3)))], reverse=True):
                ink = [255 * level for level in choice(palette)]
                cv2.circle(paint, (x, y), int(die * 0.2 + reach * share * 0.6), ink, -1, cv2.LINE_AA)
        elif style < 0.35:
            axes = (reach, int(reach * choice([1, between(0.2, 1)])))
            cv2.ellipse(
                paint, (x, y), axes, between(0, 180), 0, 360, ink, choice([-1, -1, 1, 3]), cv2.LINE_AA
            )
        elif style < 0.6:
            corners = np.random.randint(-reach * 2, reach * 2 + 1, (randint(3, 5), 2)) + np.array([x, y])
            cv2.fillPoly(paint, [corners], ink, cv2.LINE_AA)
        elif style < 0.85:
            path = np.random.randint(-reach * 2, reach * 2 + 1, (randint(2, 5), 2)).cumsum(0) + np.array(
                [x, y]
            )
            cv2.polylines(paint, [path], False, ink, randint(1, 1 + int(die / 5)), cv2.LINE_AA)
        elif style < 0.93:
            words = "".join(random.choices(string.ascii_letters + string.digits, k=randint(1, 7)))
            cv2.putText(paint, words, (x, y), ink, cv2.FontFace("sans"), min(60, reach + 5))
        else:
            step, count = max(3, reach // 2), randint(3, 7)
            for row, column in np.ndindex(count, count + 2):
                cv2.circle(paint, (x + column * step, y + row * step), step // 3, ink, -1, cv2.LINE_AA)
    floor[:] = paint / np.float32(255)


def cloth(size: int, die: float) -> Floats:
    """Woven or printed, with a bold pattern."""
    woven = material(size, die)
    if chance() < 0.45:
        for _ in range(randint(1, 4)):
            patch = spread(die / 6, die)
            woven[clouds(size, patch, patch * between(0.6, 1.6)) > between(-0.3, 1)] = colour(0.6)
    clutter(woven, die * between(0.4, 1.2), randint(3, 40) * (1 + size // 200))
    if chance() < 0.6:
        bends = [clouds(size, die / 2, die / 2) * die * between(0, 0.1) for _ in range(2)]
        rows, columns = np.indices((size, size), np.float32)
        woven = cv2.remap(
            woven, columns + bends[0], rows + bends[1], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
        )
        thread = spread(0.6, 2.5)
        weave = np.sin((columns + bends[1]) * thread) * np.sin(rows * thread) * between(0, 0.4)
        woven *= cv2.merge([1 + weave + clouds(size, 2, 2) * between(0, 0.2)] * 3)
    if chance() < 0.35:  # out of focus, in the dark
        speckle = cv2.GaussianBlur(static(size, size), (0, 0), between(0.7, 2)) * between(0, 0.15)
        woven = cv2.GaussianBlur(woven, (0, 0), between(0.5, die / 12 + 0.6)) * spread(0.15, 1) + speckle
    return woven


def floor(size: int, die: float, busy: float) -> Floats:
    """A floor's colours in linear light; with a chance of `busy`, clutter covers a part."""
    ground = cloth(size, die) if chance() < busy**3 * 0.8 else material(size, die)
    for _ in range(choice([0, 0, 1, 1, 2, 3]) if chance() < busy * 2.5 else 0):
        other, where = material(size, die), np.zeros((size, size), np.uint8)
        if chance() < 0.2:
            clutter(other, die * between(0.3, 1.2), randint(10, 70))
        elif chance() < 0.4:
            other = cloth(size, die)
        centre = (between(0, size), between(0, size))
        if chance() < 0.3:
            radius, width = int(size * between(0.3, 2)), int(die * spread(0.1, 1.5)) + 1
            cv2.circle(where, (int(centre[0]) + radius, int(centre[1])), radius, (255,), width)
        else:
            box = (centre, (size * spread(0.5, 3), die * spread(0.1, 4)), between(0, 180))
            cv2.fillPoly(where, [cv2.boxPoints(box).astype(np.int32)], (255,))
        share = cv2.blur(where, (2, 2)).astype(np.float32) / 255
        ground = cv2.blendLinear(ground, other, 1 - share, share)
    if chance() < busy:
        clutter(ground, die * choice([0.15, 1]), randint(1, 8))
    return np.ascontiguousarray(ground * ground, np.float32)


def photograph(light: Floats, die: float, smear: float = 0) -> NDArray[np.uint8]:
    """What a camera makes of linear light. `smear` is motion blur, in pixels."""
    size = len(light)
    if chance() < 0.4:
        uneven = np.exp(clouds(size, die * 4, die * 4) * between(0, 0.35))
        light = light * cv2.merge([uneven] * 3)
    if smear:
        path = np.zeros((int(smear) | 1, int(smear) | 1), np.float32)
        slant = randint(0, len(path) - 1)
        cv2.line(path, (0, slant), (len(path) - 1, len(path) - 1 - slant), (1,))
        light = cv2.filter2D(light, -1, path / path.sum())
    if chance() < 0.6:
        light = cv2.GaussianBlur(light, (0, 0), 0.3 + die * 0.045 * chance() ** 3)
    bright = float(np.sort(light[::4, ::4], axis=None)[-size // 8])
    gain = min(8.0, spread(0.45, 1.7) / (bright + 1e-4))
    shown = cv2.pow(light.clip(0) * gain + spread(0.0003, 0.02), between(0.4, 0.65))
    grain = static(size, size)
    if chance() < 0.5:
        grain = cv2.blur(grain, (2, 2)) * 1.6
    shown = shown.clip(0, 1) + grain * spread(0.002, 0.03)
    if chance() < 0.3:
        shown += (shown - cv2.GaussianBlur(shown, (0, 0), 1)) * between(0.2, 1.2)
    picture = cv2.convertScaleAbs(shown.clip(0, 1), alpha=255)
    if chance() < 0.5:
        picture = cv2.imdecode(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, randint(55, 95)])[1], 1
        )
    return np.asarray(picture)
