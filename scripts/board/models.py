"""Random figures and hands, modelled as heaps of balls: rows of x, y, height, radius, blue, green, red."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from art import SIDE, SPACE, colour, dark, earthy, pale

RIM_HUES = (None, 0.62, 0.37, 0.075, 0.995)  # none, blue, green, orange, red


@dataclass(frozen=True, eq=False)
class Model:
    balls: np.ndarray
    radius: float  # of the base, in spaces
    base: np.ndarray | None = None  # its colour
    edge: np.ndarray | None = None
    rim: int = 0
    thickness: float = 0.05
    square: bool = False
    mark: tuple | None = None  # a letter or ring printed on a flat piece, and its colour
    at: np.ndarray | None = None
    turn: float = 0.0
    lying: bool = False

    def placed(self, rng, at, lying=False):
        turn = rng.normal(0, 0.04) if self.square else rng.uniform(0, 2 * np.pi)
        return replace(self, at=at, turn=turn, lying=lying)


def limb(start, end, first, last, ink, steps):
    along = np.linspace(0, 1, steps)[:, None]
    line = np.array(start) * (1 - along) + np.array(end) * along
    return np.hstack([line, first * (1 - along) + last * along, np.tile(ink, (steps, 1))])


def miniature(rng, plastic):
    """A hero or monster, all of the colour `plastic` or, given None, painted."""

    def paint():
        if plastic is not None:
            return plastic * rng.uniform(0.93, 1.05)
        return [colour, colour, earthy, dark, pale][rng.integers(5)](rng) * rng.uniform(0.6, 1)

    big = rng.random() < 0.1
    radius = rng.uniform(0.27, 0.4) if big else rng.uniform(0.135, 0.24)
    height = rng.uniform(0.7, 1.05) if big else rng.uniform(0.3, 0.75)
    head, body = radius * rng.uniform(0.4, 0.8), radius * rng.uniform(0.35, 0.75)
    top, clothes, hair = np.array([*rng.normal(0, 0.02, 2), height - head]), paint(), paint()
    parts = [
        limb((0, 0, 0.1), top * 0.7, body * rng.uniform(0.6, 1.2), body, clothes, 4),
        limb(top, top + np.array([0, -0.02, 0.02]), head, head, hair, 2),
        limb(top + np.array([0, 0.03, -0.03]), top, head * 0.85, head * 0.8, paint(), 1),
    ]
    for side in (-1, 1):
        hand = np.array([side * radius * rng.uniform(0.6, 1.2), rng.normal(0.03, 0.07), height * 0.45])
        parts.append(limb((side * body, 0, height * 0.5), hand, 0.05, 0.035, clothes, 3))
        if rng.random() < 0.6:  # a weapon
            tip = hand + np.array([*rng.normal(0, 0.11, 2), rng.uniform(0, 0.5)])
            parts.append(limb(hand, tip, 0.018, 0.018, paint(), 10))
            parts.append(limb(tip, tip, rng.uniform(0.02, 0.07), 0, paint(), 1))
    for _ in range(rng.integers(7)):  # horns, spikes of hair, a pack or a cloak
        root = top * rng.uniform(0.5, 1) + rng.normal(0, head * 0.55, 3)
        ink = hair if rng.random() < 0.5 else paint()
        parts.append(limb(root, root + rng.normal(0, 0.06, 3), rng.uniform(0.03, 0.08), 0.02, ink, 3))
    base = plastic if plastic is not None else [dark, dark, earthy][rng.integers(3)](rng)
    rim = 0 if big or rng.random() < 0.5 else int(rng.integers(1, 5))
    edge = base
    if rim:
        value = rng.uniform(0.35, 0.75) if rim == 2 else rng.uniform(0.75 if rim == 3 else 0.5, 1)
        edge = colour(
            rng, rng.uniform(0.65, 1), value, RIM_HUES[rim] + rng.normal(0, 0.03 if rim < 3 else 0.01)
        )
    return Model(np.vstack(parts), radius, base, edge, rim, rng.uniform(0.04, 0.08))


def turned(rng, ink, width, tall):
    """A piece off a lathe, as in chess."""
    radius, height = width * rng.uniform(0.85, 1.15), tall * rng.uniform(0.6, 1.3)
    knots = [0, 0.12, 0.3, 0.58, 0.66, 0.73, 0.87, 1]
    shape = [
        1,
        0.92,
        rng.uniform(0.45, 0.65),
        0.35,
        rng.uniform(0.5, 0.75),
        0.35,
        rng.uniform(0.45, 0.7),
        0.25,
    ]
    along = np.linspace(0, 1, 20)
    balls = np.zeros((20, 7))
    balls[:, 2], balls[:, 3] = along * height, np.interp(along, knots, shape) * radius
    balls[:, 4:] = ink * rng.normal(1, 0.05, (20, 1))
    if rng.random() < 0.2:
        balls[11:, 0] = np.linspace(0, radius * 0.8, 9)
    if rng.random() < 0.4:
        balls[-1, 3:] = [radius * rng.uniform(0.25, 0.8), *colour(rng, value=rng.uniform(0.5, 1))]
    return Model(balls, radius, ink, ink)


def flat(rng, ink, width, square):
    """A draughtsman or a lettered tile."""
    if square:
        mark = (chr(rng.integers(65, 91)) if rng.random() < 0.5 else "#", colour(rng))
        mark = (mark[0], dark(rng)) if ink.mean() > 150 and rng.random() < 0.7 else mark
    else:
        mark = ("", ink * rng.uniform(0.6, 1.2))
    thickness = rng.uniform(0.08, 0.25) * (2 if rng.random() < 0.1 else 1)
    return Model(np.zeros((0, 7)), width, ink, ink * rng.uniform(0.55, 0.9), 0, thickness, square, mark)


def posed(model):
    balls = model.balls.copy()
    if model.lying:
        length = balls[:, 2].max()
        balls[:, 1], balls[:, 2] = model.balls[:, 2] - min(length, 0.7) / 2, 0.12 - model.balls[:, 1]
    c, s = np.cos(model.turn), np.sin(model.turn)
    balls[:, :2] = balls[:, :2] @ np.array([[c, s], [-s, c]]) + model.at
    return balls


def draw_base(canvas, shade, model, lean, sun):
    at, radius = model.at * SPACE, model.radius * SPACE
    if model.lying:
        along = np.array([-np.sin(model.turn), np.cos(model.turn)])
        foot = at - along * min(model.balls[:, 2].max(), 0.7) / 2 * SPACE + lean * radius
        axes = (int(radius), int(2 + abs(along @ lean) * radius))
        outline = cv2.ellipse2Poly(np.int32(foot), axes, int(np.degrees(model.turn)), 0, 360, 30)
        cv2.fillConvexPoly(canvas, outline, [*model.edge, 30])
        return
    turns = np.arange(4) * np.pi / 2 + np.pi / 4 if model.square else np.arange(20) * np.pi / 10
    ring = np.c_[np.cos(turns + model.turn), np.sin(turns + model.turn)] * (1.41 if model.square else 1)
    rise, level = model.thickness * SPACE, int(model.thickness * 100)
    top = at + lean * rise

    def disc(picture, middle, size, ink):
        cv2.fillConvexPoly(picture, np.int32((middle + ring * size) * 4), ink, shift=2)

    disc(shade, at + sun * rise, radius + 1, 255)
    disc(canvas, at, radius, [*(model.edge * 0.8), level // 2 + 1])
    disc(canvas, top, radius, [*model.edge, level])
    disc(canvas, top, radius * (0.79 if model.rim else 0.92), [*model.base, level])
    if model.mark:
        text, ink = model.mark[0], [*model.mark[1], level]
        if text == "#":
            spikes = np.arange(8) * np.pi / 4
            reach = np.tile([[0.8], [0.3 + model.mark[1][0] % 1 * 0.6]], (4, 1)) * radius
            cv2.fillPoly(canvas, [np.int32(top + np.c_[np.cos(spikes), np.sin(spikes)] * reach)], ink)
        elif text:
            cv2.putText(canvas, text, np.int32(top + np.array([-14, 14])), 0, 1.4, ink, 3)
        else:
            cv2.circle(canvas, np.int32(top), int(radius * 0.6), ink, 2)


def draw_balls(canvas, shade, balls, lean, sun):
    """Painted from the lowest up. The fourth channel of `canvas` keeps the height, for shading."""
    balls = balls[np.argsort(balls[:, 2] + 0.3 * balls[:, 3])]
    seen = ((balls[:, :2] + balls[:, 2:3] * lean) * SPACE * 4).astype(int).tolist()
    cast = ((balls[:, :2] + balls[:, 2:3] * sun) * SPACE).astype(int).tolist()
    radii = (balls[:, 3] * SPACE * 4).astype(int).tolist()
    levels = (balls[:, 2].clip(0.03, 2) * 100).tolist()
    for at, shadow, radius, level, ink in zip(seen, cast, radii, levels, balls[:, 4:].tolist(), strict=True):
        cv2.circle(shade, shadow, radius // 4, 255, -1)
        cv2.circle(canvas, at, radius, [*ink, level], -1, shift=2)
        if radius > 16:
            cv2.circle(canvas, at, radius * 3 // 4, [*ink, level + radius / 4], -1, shift=2)
            cv2.circle(canvas, at, radius * 2 // 5, [*ink, level + radius / 2.8], -1, shift=2)


def hand(rng):
    """A hand and its arm, as a picture whose fourth channel is its height."""
    canvas = np.zeros((SIDE, SIDE, 4), np.uint8)
    skin = colour(rng, rng.uniform(0.15, 0.6), rng.uniform(0.3, 0.98), rng.normal(0.045, 0.025))
    size, turn = SPACE * rng.uniform(0.8, 1.7), rng.uniform(0, 2 * np.pi)
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * size
    palm = rng.uniform(0, SIDE, 2) + axes[0] * rng.uniform(-1.5, 2.5 if rng.random() < 0.3 else 0)

    def capsule(start, end, width, ink):
        ends = [np.int32(palm + np.array(point) @ axes) for point in (start, end)]
        for share, level in ((1, 60), (0.75, 68), (0.4, 73)):
            cv2.line(canvas, *ends, [*ink, level], max(1, int(width * size * share)))

    spread, curled = rng.uniform(0, 0.3), rng.random() < 0.4
    for finger in (-1.5, -0.5, 0.5, 1.5):
        length = rng.uniform(0.1, 1.2) if curled else rng.uniform(1, 1.4)
        capsule((0.5, finger * 0.3), (0.6 + length, finger * (0.3 + spread * length)), 0.28, skin)
    side = rng.choice([-1, 1])
    capsule((-0.3, side * 0.4), (rng.uniform(0.3, 0.9), side * rng.uniform(0.8, 1.3)), 0.33, skin)
    capsule((-0.5, 0), (-8, rng.normal(0, 1)), rng.uniform(0.8, 1.1), skin)
    capsule((-0.2, 0), (0.2, 0), 1.25, skin)
    if rng.random() < 0.6:
        capsule((-rng.uniform(1.5, 3), 0), (-8, 0), rng.uniform(1.1, 1.6), colour(rng))
    return canvas
