"""Make training scenes: scenes.py SEED COUNT OUT.npz

A scene is four spaces square, pictured three times: empty, before and now.
"""

import sys
from dataclasses import dataclass, replace

import art
import cv2
import models
import numpy as np
from art import SIDE, SPACE, colour, dark, earthy, pale, smooth

SEEN = SIDE // 2
MOST_MARKS = 48
PRESENT, ARRIVED, LEFT = 1, 2, 3


@dataclass
class Light:
    sun: np.ndarray  # where the top of a thing one space tall casts its shadow
    depth: float
    softness: float
    relief: float
    gloss: float
    fill: float  # how bright a figure is against the board

    @staticmethod
    def random(rng):
        sun = rng.normal(0, rng.uniform(0.15, 0.8), 2)
        return Light(
            sun,
            rng.uniform(0.05, 0.7),
            rng.uniform(0.7, 4),
            rng.uniform(0.1, 1.1),
            rng.random() ** 3,
            rng.uniform(0.8, 1.15),
        )


def lit(ground, canvas, shade, light):
    """The things on `canvas`, shaded by their height, over the ground with their shadows."""
    height = canvas[..., 3]
    soft = cv2.GaussianBlur(height.astype(np.float32), (0, 0), 1.0)
    toward = light.sun / (np.hypot(*light.sun) + 0.2)
    dx, dy = cv2.Sobel(soft, -1, 1, 0, scale=1 / 24), cv2.Sobel(soft, -1, 0, 1, scale=1 / 24)
    flatness = 1 / np.sqrt(1 + dx * dx + dy * dy)
    facing = (dx * float(toward[0]) + dy * float(toward[1])) * flatness
    hollow = ((cv2.blur(soft, (9, 9)) - soft) / 25).clip(0, 1)
    tone = 1 + light.relief * (0.45 * facing + 0.4 * (flatness - 0.8) - 0.5 * hollow)
    shadow = cv2.GaussianBlur(shade.astype(np.float32), (0, 0), light.softness) * (light.depth / 255)
    thing = height > 0
    tone = np.where(thing, tone * light.fill, (1 - shadow) * (1 - 0.35 * hollow)).astype(np.float32)
    picture = cv2.copyTo(canvas[..., :3], height, ground.copy())
    picture = cv2.multiply(picture, cv2.merge([tone] * 3), dtype=cv2.CV_32F)
    glint = (thing & (facing > 0.35) & (flatness > 0.65)) * np.float32(130 * light.gloss)
    return picture + cv2.merge([glint] * 3)


def picture_of(ground, figures, lean, light):
    canvas, shade = np.zeros((SIDE, SIDE, 4), np.uint8), np.zeros((SIDE, SIDE), np.uint8)
    for figure in sorted(figures, key=lambda figure: -figure.at @ lean):
        models.draw_base(canvas, shade, figure, lean, light.sun)
    if figures:
        models.draw_balls(canvas, shade, np.vstack([models.posed(f) for f in figures]), lean, light.sun)
    return lit(ground, canvas, shade, light) if figures else ground.astype(np.float32)


def free_spot(rng, figures, radius, on_squares):
    for _ in range(12):
        if on_squares:
            at = rng.integers(4, size=2) + 0.5 + rng.normal(0, min(0.12, (0.52 - radius) / 2), 2)
        elif figures and rng.random() < 0.4:  # shoulder to shoulder
            other, turn = figures[rng.integers(len(figures))], rng.uniform(0, 7)
            at = other.at + np.array([np.cos(turn), np.sin(turn)]) * (radius + other.radius) * rng.uniform(
                1, 1.3
            )
        else:
            at = rng.uniform(0, 4, 2)
        if all(np.hypot(*(at - f.at)) > max(0.97 * (radius + f.radius), 0.7 * on_squares) for f in figures):
            return at
    return None


def box_of_pieces(rng, style):
    """A function that makes one more piece of the same game."""
    if style == "miniatures":
        grey = colour(rng, rng.uniform(0, 0.2), rng.uniform(0.45, 0.92), rng.normal(0.11, 0.06))
        plastic = grey if rng.random() < 0.85 else colour(rng)
        painted = rng.choice([0, 0.5, 1], p=[0.5, 0.1, 0.4])
        return lambda: models.miniature(rng, None if rng.random() < painted else plastic)
    sides = [[pale, pale, earthy][rng.integers(3)](rng), dark(rng) if rng.random() < 0.8 else colour(rng)]
    if style == "turned":
        width, tall = rng.uniform(0.19, 0.36), rng.uniform(0.7, 1.5)
        return lambda: models.turned(rng, sides[rng.integers(2)], width, tall)
    if style == "discs":
        width = rng.uniform(0.27, 0.45)
        return lambda: models.flat(rng, sides[rng.integers(2)], width, False)
    width, ink = rng.uniform(0.42, 0.5), sides[rng.integers(2)]
    return lambda: models.flat(rng, ink, width, True)


def play(rng, make, on_squares):
    """Figures before and now, and the marks to learn: rows of what, x, y, rim, nudged."""
    before, marks = [], []

    def add(figures):
        model = make()
        at = free_spot(rng, figures, model.radius, on_squares)
        return [] if at is None else [model.placed(rng, at, not on_squares and rng.random() < 0.06)]

    for _ in range(rng.integers(1, 16 if on_squares else 12)):
        before += add(before)
    now = list(before)
    for old in before:
        fate = rng.random()
        if fate > 0.4:
            if fate > 0.93:  # touched, too little to matter
                now[now.index(old)] = replace(old, at=old.at + rng.normal(0, 0.015, 2))
            continue
        now.remove(old)
        marks.append([LEFT, *old.at, 0, 0])
        if fate < 0.17:
            nudged = fate < 0.09
            model = old if nudged else make()
            if on_squares and not nudged and np.abs(model.base - old.base).sum() < 1:
                continue  # a piece is taken by one of the other colour
            at = old.at + rng.normal(0, 0.08 if on_squares else 0.12, 2)
            if model.square or (on_squares and nudged and np.hypot(*(at - old.at)) < 0.08):
                marks.pop()
                now.append(replace(old, at=old.at + rng.normal(0, 0.035, 2)))
            elif all(np.hypot(*(at - f.at)) > 0.9 * (model.radius + f.radius) for f in now):
                now.append(
                    model.placed(rng, at, not on_squares and rng.random() < (0.35 if nudged else 0.03))
                )
                marks.append([ARRIVED, *at, 0, nudged])
    for _ in range(rng.integers(10 if make().square else 5)):
        for new in add(now + before if on_squares else now):
            now.append(new)
            marks.append([ARRIVED, *new.at, 0, 0])
    return before, now, marks + [[PRESENT, *f.at, f.rim, 0] for f in now]


def grounds(rng, board, flats, figures):
    """The board with its tokens and doors, three times: some are taken, added or flipped on the way."""
    three = [board.copy() for _ in range(3)]
    for _ in range(rng.integers(7) if flats else 0):
        sprite, at = flats["tokens"][rng.integers(len(flats["tokens"]))], rng.uniform(0, SIDE, 2)
        if figures and rng.random() < 0.45:
            at = figures[rng.integers(len(figures))].at * SPACE + rng.normal(0, 13, 2)
        lives = ["111", "110", "100", "011", "001", "010"][
            rng.choice(6, p=[0.52, 0.1, 0.1, 0.08, 0.14, 0.06])
        ]
        for picture, there in zip(three, lives, strict=True):
            if there == "1":
                art.paste(picture, sprite, at)
    for _ in range(rng.integers(4) if flats else 0):
        faces, turn = flats["doors"][rng.integers(len(flats["doors"]))], rng.integers(2)
        at = (rng.integers(4, size=2) + np.array([0, 0.5] if turn else [0.5, 0])) * SPACE
        face, slip = 0, rng.normal(0, 3, 2)
        for picture in three:
            art.paste(picture, np.rot90(faces[face], turn), at + slip)
            if rng.random() < 0.2:
                face, slip = 1 - face, rng.normal(0, 3, 2)
    return three


def with_hand(rng, picture, light):
    canvas = models.hand(rng)
    slide = np.float32([[1, 0, light.sun[0] * 70], [0, 1, light.sun[1] * 70]])
    shade = cv2.warpAffine((canvas[..., 3] > 0).astype(np.uint8) * 255, slide, (SIDE, SIDE))
    if rng.random() < 0.3:  # only its shadow is in view
        canvas[:] = 0
    picture = lit(art.to_bytes(picture), canvas, shade, replace(light, softness=light.softness * 2))
    mask = (canvas[..., 3] > 0).astype(np.float32)
    picture *= 1 + mask[..., None] * smooth(rng, SIDE, int(rng.integers(6, 40))) * 0.05
    if rng.random() < 0.4:  # in motion
        streak = tuple(rng.integers(1, 18, 2).tolist())
        blend = cv2.blur(mask, streak)[..., None]
        picture += (cv2.blur(picture, streak) - picture) * np.minimum(1, 3 * blend)
    return picture, mask


def photograph(rng, picture, blur, relit, rough):
    """What is left of lens, light and misalignment once the tracker has corrected what it can."""
    slip = rng.normal(0, 0.5 if rng.random() < 0.75 else 1.5, 2) * rough
    slide = np.float32([[1, 0, slip[0]], [0, 1, slip[1]]])
    picture = cv2.warpAffine(picture, slide, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)
    picture = cv2.resize(picture, (SEEN, SEEN), interpolation=cv2.INTER_AREA)
    picture = cv2.GaussianBlur(picture, (0, 0), blur * rng.uniform(0.8, 1.25) ** rough)
    uneven = 0.09 if relit else 0.015
    picture *= 1 + uneven * (smooth(rng, SEEN, int(rng.integers(2, 5))) + 0.35 * smooth(rng, SEEN, 2, 3))
    if rng.random() < 0.12:  # glare, or the glow of a lamp
        glow = (smooth(rng, SEEN, int(rng.integers(3, 6))) - 0.3).clip(0, 1.5)
        picture += glow * np.float32(colour(rng, rng.random() ** 2, 1) * rng.uniform(0.05, 0.3))
    if relit:
        picture = 150 * (picture.clip(0) / 150) ** float(rng.uniform(0.8, 1.25))
    picture += rng.standard_normal(picture.shape, dtype=np.float32) * float(rng.uniform(0.5, 4) * rough)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 100))]
    picture = art.to_bytes(picture)
    return (
        cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1) if rng.random() < 0.4 * rough else picture
    )


def scene(rng, stock):
    style = rng.choice(["miniatures", "turned", "discs", "tiles"], p=[0.6, 0.22, 0.03, 0.15])
    on_squares = style != "miniatures"
    boards = stock["squares" if rng.random() < (0.93 if on_squares else 0.07) else "towns"]
    boards = stock["printed"] if style == "tiles" else boards
    board = boards[rng.integers(len(boards))]
    x, y = rng.integers(len(board) // SPACE - 3, size=2) * SPACE
    before, now, marks = play(rng, box_of_pieces(rng, style), on_squares)
    three = grounds(rng, board[y : y + SIDE, x : x + SIDE], None if on_squares else stock, before + now)
    turn = rng.uniform(0, 7)
    lean = np.array([np.cos(turn), np.sin(turn)]) * rng.uniform(0, 0.6 if style == "miniatures" else 0.8)
    light, blur, pictures = Light.random(rng), rng.uniform(0.25, 0.9 if on_squares else 0.6), []
    cover, rough = np.zeros((SIDE, SIDE), np.float32), min(1.0, rng.uniform(0.1, 1.1))
    for ground, figures in zip(three, ([], before, now), strict=True):
        relit = rng.random() < (0.2 if pictures else 0.5)
        light = Light.random(rng) if relit else light
        lean = lean + rng.normal(0, 0.04, 2) * (rng.random() < 0.2)
        picture = picture_of(ground, figures, lean, light)
        if len(pictures) == 2 and rng.random() < 0.17:
            picture, cover = with_hand(rng, picture, light)
        elif len(pictures) == 1 and rng.random() < 0.04:
            picture *= 1 - 0.4 * (smooth(rng, SIDE, 4) * 2).clip(0, 1)
        pictures.append(photograph(rng, picture, blur, relit, rough))
    padded = np.zeros((MOST_MARKS, 5), np.float32)
    padded[: len(marks)] = np.reshape(marks[:MOST_MARKS], (-1, 5))
    cover = cv2.resize(cover, (SEEN // 4, SEEN // 4), interpolation=cv2.INTER_AREA)
    return np.dstack(pictures), padded, art.to_bytes(cover * 255), on_squares


def main(seed, count, out):
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    sizes = zip(rng.integers(36, 60, 100).tolist(), rng.integers(12, 22, 100).tolist(), strict=True)
    stock = {
        "towns": [art.town(rng, 6 * SPACE) for _ in range(count // 15 + 1)],
        "squares": [art.squares(rng, 5 * SPACE) for _ in range(count // 12 + 1)],
        "printed": [art.squares(rng, 5 * SPACE, 0.1) for _ in range(count // 15 + 1)],
        "tokens": [art.token(rng) for _ in range(1000)],
        "doors": [(art.door(rng, *size), art.door(rng, *size)) for size in sizes],
    }
    columns = zip(*(scene(rng, stock) for _ in range(count)), strict=True)
    np.savez(
        out, **dict(zip(("pictures", "marks", "cover", "on_squares"), map(np.stack, columns), strict=True))
    )


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
