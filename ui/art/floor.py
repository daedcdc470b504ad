"""The picture under the map: flagstones, and walls that cast a shadow."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from table.content.drawing import position, read_plan, space_at

STONE, JOINT = (222, 203, 163), (160, 138, 102)
ROCK, WALL, COPING = (66, 56, 52), (30, 21, 18), (74, 62, 60)
MARGIN = 0.1  # of a space, on every side, for the outer walls


def _walls(drawing: str) -> Iterator[tuple[int, int, int, int, bool]]:
    """Each wall from corner to corner, and whether it has a doorway."""
    plan = read_plan(drawing)
    for space in plan.spaces:
        column, row = position(space)
        for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            other = space_at(column + across, row + down)
            edge = f"{space}|{other}"
            if other not in plan.spaces or edge in plan.walls:
                x, y = column + (across > 0), row + (down > 0)
                yield x, y, x + abs(down), y + abs(across), edge in plan.doors


def floor(drawing: str, cell: int, bare: bool = False) -> NDArray[np.uint8]:
    """In RGBA, with spaces of `cell` pixels. A `bare` one is only walls, to lie over a photograph."""
    plan, margin = read_plan(drawing), round(cell * MARGIN)
    height, width = plan.rows * cell + 2 * margin, plan.columns * cell + 2 * margin
    picture = np.zeros((height, width, 4), np.uint8)
    random = np.random.default_rng(3)
    for space in (*plan.spaces, *plan.blocked):
        column, row = position(space)
        x, y = margin + column * cell, margin + row * cell
        tone = random.uniform(0.95, 1.02) - 0.045 * ((column + row) % 2)
        stone = ROCK if space in plan.blocked else STONE
        picture[y : y + cell, x : x + cell] = (*(part * tone for part in stone), 255)
        if space not in plan.blocked:
            cv2.rectangle(picture, (x, y), (x + cell, y + cell), (*JOINT, 255), max(1, cell // 60))
    walls = np.zeros((height, width), np.uint8)
    for x, y, far_x, far_y, doorway in _walls(drawing):
        start, end = np.array([x, y]) * cell + margin, np.array([far_x, far_y]) * cell + margin
        for begin, finish in ((0, 0.14), (0.86, 1)) if doorway else ((0, 1),):
            thick = max(1, round(cell * 0.06))
            one, other = start + (end - start) * begin - thick, start + (end - start) * finish + thick - 1
            cv2.rectangle(walls, one.astype(int).tolist(), other.astype(int).tolist(), 255, -1)
    mottle = cv2.resize(random.integers(236, 256, (60, 60), np.uint8), (width, height))
    shadow = cv2.blur(walls, (max(1, cell // 4),) * 2)
    light = cv2.addWeighted(mottle, 1, shadow, -0.6, 0)
    cv2.multiply(picture, cv2.merge([light, light, light, np.full_like(light, 255)]), picture, 1 / 255)
    if bare:
        picture[..., 3] //= 6
    picture[walls > 0] = (*WALL, 255)
    picture[cv2.erode(walls, np.ones((2 * max(1, cell // 30) + 1,) * 2, np.uint8)) > 0] = (*COPING, 255)
    return picture
