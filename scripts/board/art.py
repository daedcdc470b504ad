"""Random boards, tokens and doors to train on. Nothing here comes from a photograph."""

import colorsys

import cv2
import numpy as np

SPACE = 64  # pixels to a space while drawing; the network sees half of that
SIDE = 4 * SPACE


def colour(rng, saturation=None, value=None, hue=None):
    hue = rng.random() if hue is None else hue % 1
    saturation = rng.random() if saturation is None else saturation
    value = rng.uniform(0.08, 1) if value is None else value
    return np.array(colorsys.hsv_to_rgb(hue, saturation, value)[::-1]) * 255


def earthy(rng):
    return colour(rng, rng.uniform(0.05, 0.55), rng.uniform(0.35, 0.95), rng.normal(0.1, 0.05))


def pale(rng):
    return colour(rng, rng.uniform(0, 0.35), rng.uniform(0.7, 1), rng.normal(0.13, 0.05))


def dark(rng):
    return colour(rng, rng.uniform(0, 0.6), rng.uniform(0.06, 0.33))


def smooth(rng, size, cells, channels=1):
    """Noise of about unit size that changes `cells` times across the picture."""
    cells = (cells, cells) if np.isscalar(cells) else cells
    noise = rng.standard_normal((*cells, channels), dtype=np.float32)
    return cv2.resize(noise, (size, size), interpolation=cv2.INTER_CUBIC).reshape(size, size, channels)


def cobbles(rng, size):
    seeds = np.ones((size, size), np.uint8)
    count = int((size / rng.uniform(6, 18)) ** 2)
    seeds[rng.integers(size, size=count), rng.integers(size, size=count)] = 0
    _, stones = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
    main = earthy(rng) if rng.random() < 0.7 else colour(rng, rng.uniform(0, 0.5))
    shades = main * rng.normal(1, 0.1, (count + 1, 1)) + rng.normal(0, rng.uniform(2, 14), (count + 1, 3))
    odd = rng.random(count + 1) < 0.08
    shades[odd] = (shades[odd] + colour(rng)) / 2
    picture = shades[stones].astype(np.float32)
    joints = (stones != np.roll(stones, 1, 0)) | (stones != np.roll(stones, 1, 1))
    picture[joints] *= rng.uniform(0.45, 0.85)
    return picture


def wood(rng, size, main):
    grain = smooth(rng, size, (int(rng.integers(20, 120)), int(rng.integers(3, 12))))
    picture = (main * (1 + rng.uniform(0.01, 0.12) * grain)).astype(np.float32)
    return np.ascontiguousarray(np.rot90(picture, rng.integers(2)))


def scribble(rng, picture, count, reach):
    """Furniture, rugs and lettering: shapes with dark outlines, many as round as a base."""
    size = len(picture)
    for _ in range(count):
        at = rng.integers(size, size=2)
        ink = [earthy, colour, colour, pale, dark][rng.integers(5)](rng)
        kind = rng.random()
        if kind < 0.1:
            text = chr(rng.integers(48, 90))
            cv2.putText(picture, text, at.tolist(), 0, rng.uniform(0.4, 1.3), ink.tolist(), 2)
            continue
        if kind < 0.4:
            a = int(rng.uniform(2, reach))
            b = a if rng.random() < 0.6 else int(rng.uniform(2, reach))
            points = cv2.ellipse2Poly(at.tolist(), (a, b), int(rng.integers(180)), 0, 360, 20)
        elif kind < 0.7:
            turn = rng.uniform(0, 90) * rng.integers(2)
            points = cv2.boxPoints((at.tolist(), rng.uniform(3, 2.2 * reach, 2).tolist(), float(turn)))
        else:
            points = at + rng.normal(0, reach / 2, (int(rng.integers(3, 7)), 2))
        points = [np.int32(points)]
        if rng.random() < 0.85:
            cv2.fillPoly(picture, points, ink.tolist(), cv2.LINE_AA)
        cv2.polylines(picture, points, True, (ink * rng.uniform(0.1, 0.7)).tolist(), 1, cv2.LINE_AA)


def to_bytes(picture):
    return np.ascontiguousarray(picture.clip(0, 255).astype(np.uint8))


def town(rng, size):
    """Streets and furnished rooms."""
    picture = to_bytes(cobbles(rng, size))
    spaces = size // SPACE
    for _ in range(int(spaces * spaces * rng.uniform(0.1, 0.4))):
        x, y = rng.integers(spaces, size=2) * SPACE
        w, h = rng.integers(1, 3, 2) * SPACE
        main = [earthy, earthy, colour, dark, pale][rng.integers(5)](rng)
        room = to_bytes(cobbles(rng, 2 * SPACE) if rng.random() < 0.3 else wood(rng, 2 * SPACE, main))
        if rng.random() < 0.9:
            scribble(rng, room, int(rng.integers(10, 70)), rng.uniform(6, 18))
            wall = colour(rng, rng.uniform(0, 0.4), rng.uniform(0.3, 0.8)).tolist()
            cv2.rectangle(room, (3, 3), (int(w) - 4, int(h) - 4), (30, 30, 30), 8)
            cv2.rectangle(room, (3, 3), (int(w) - 4, int(h) - 4), wall, 4)
        target = picture[y : y + h, x : x + w]
        target[:] = room[: target.shape[0], : target.shape[1]]
    scribble(rng, picture, spaces * spaces // 2, 14)
    picture[::SPACE] //= 2
    picture[:, ::SPACE] //= 2
    return picture


def squares(rng, size, share_chequered=0.85):
    """Chequered or plain squares, some of them coloured or lettered."""
    spaces = size // SPACE
    light = pale(rng) if rng.random() < 0.7 else colour(rng)
    chequered = rng.random() < share_chequered
    other = [dark, earthy, colour][rng.integers(3)](rng) * rng.uniform(0.6, 1) if chequered else light
    odd = (np.indices((size, size)) // SPACE).sum(0)[..., None] % 2
    picture = to_bytes(np.where(odd, wood(rng, size, other), wood(rng, size, light * 0.5) + light * 0.5))
    if not chequered:
        for x, y in rng.integers(spaces, size=(spaces * spaces // 3, 2)) * SPACE:
            corner = np.array([x, y])
            fill = -1 if rng.random() < 0.5 else int(rng.integers(2, 7))
            cv2.rectangle(picture, corner + 2, corner + SPACE - 2, colour(rng).tolist(), fill)
            if rng.random() < 0.7:
                text, ink = chr(rng.integers(48, 90)), colour(rng).tolist()
                cv2.putText(picture, text, corner + np.array([14, 50]), 0, 1.6, ink, 4)
    if not chequered or rng.random() < 0.4:
        ink, width = (dark(rng) if rng.random() < 0.7 else colour(rng)).tolist(), int(rng.integers(1, 4))
        for at in range(0, size, SPACE):
            cv2.line(picture, (at, 0), (at, size), ink, width)
            cv2.line(picture, (0, at), (size, at), ink, width)
    if rng.random() < 0.4:  # the board's frame
        frame = to_bytes(wood(rng, size, [earthy, dark][rng.integers(2)](rng)))
        picture[:SPACE], picture[:, :SPACE] = frame[:SPACE], frame[:, :SPACE]
    return picture


def token(rng, radius=None):
    """A flat printed disc, as a picture with an alpha channel."""
    radius = int(radius or rng.uniform(0.12, 0.21) * SPACE)
    sprite = np.zeros((2 * radius + 3, 2 * radius + 3, 4), np.uint8)
    middle = (radius + 1, radius + 1)
    main = colour(rng, rng.uniform(0.4, 1), rng.uniform(0.4, 1)) if rng.random() < 0.6 else earthy(rng)
    ink = [pale, pale, dark, colour][rng.integers(4)](rng).tolist()
    cv2.circle(sprite, middle, radius, [*(main * rng.uniform(0.3, 1)), 255], -1)
    cv2.circle(sprite, middle, radius - int(rng.integers(1, 4)), [*main, 255], -1)
    kind = rng.integers(6)
    if kind == 0:
        for ring in range(2, radius - 1, int(rng.integers(3, 5))):
            cv2.circle(sprite, middle, ring, [*ink, 255], 1)
    elif kind == 1:
        text = chr(rng.integers(48, 90))
        cv2.putText(sprite, text, (radius // 2, radius * 3 // 2), 0, radius / 20, [*ink, 255], 2)
    elif kind == 2:
        turns = np.arange(10) * np.pi / 5
        star = np.c_[np.cos(turns), np.sin(turns)] * np.tile([[0.8], [0.35]], (5, 1)) * radius
        cv2.fillPoly(sprite, [np.int32(star + middle)], [*ink, 255])
    elif kind < 5:  # an emblem, which from above is much like a head on a coloured base
        strokes = rng.uniform(-0.45, 0.45, (rng.integers(3, 8), 2)) * radius + middle
        cv2.polylines(sprite, [np.int32(strokes)], False, [*ink, 255], int(rng.integers(2, 5)))
    else:
        cv2.circle(sprite, middle, int(radius * 0.75), [*dark(rng), 255], -1)
        cv2.circle(sprite, middle, int(radius * 0.4), [*pale(rng), 255], -1)
    return sprite


def door(rng, width, height):
    main = earthy(rng) * rng.uniform(0.4, 1) if rng.random() < 0.7 else colour(rng)
    face = to_bytes(wood(rng, SPACE, main))
    scribble(rng, face, 14, 7)
    face = np.ascontiguousarray(face[:height, :width])
    if rng.random() < 0.7:
        face[:, :6] = face[:, -6:] = rng.uniform(70, 170)
    cv2.rectangle(face, (0, 0), (width - 1, height - 1), (main * 0.4).tolist(), 1)
    return np.dstack([face, np.full((height, width), 255, np.uint8)])


def paste(picture, sprite, at):
    h, w = sprite.shape[:2]
    x, y = int(at[0]) - w // 2, int(at[1]) - h // 2
    left, top, right, bottom = max(x, 0), max(y, 0), min(x + w, SIDE), min(y + h, SIDE)
    if left < right and top < bottom:
        part = sprite[top - y : bottom - y, left - x : right - x]
        np.copyto(picture[top:bottom, left:right], part[..., :3], where=part[..., 3:] > 0)
