import math
import random

import cv2
import numpy as np

from table.virtual.tray_picture import LyingDie, TrayPicture

TRAY = TrayPicture()


def row(*shown):
    return [LyingDie(face, 100 + 80 * n, 240, 10 + 50 * n) for n, face in enumerate(shown)]


def scattered(shown, seed):
    chance, lying = random.Random(seed), []
    left, top, wide, high = TRAY.floor
    while len(lying) < len(shown):
        x, y = left + chance.random() * wide, top + chance.random() * high
        if all(math.hypot(x - die.x, y - die.y) > 1.45 * TRAY.die for die in lying):
            lying.append(LyingDie(shown[len(lying)], x, y, chance.uniform(0, 360)))
    return lying


def printed(symbols, seed=0, tray=TRAY):
    """A row of white dice, each with a symbol of another game: a letter in a ring, or a ring alone."""
    chance = random.Random(seed)
    lying = [LyingDie("blank", 110 + 105 * n, 240, chance.uniform(0, 360)) for n in range(len(symbols))]
    picture = tray.draw(lying)
    for die, letter in zip(lying, symbols, strict=True):
        ink = cv2.circle(np.zeros((128, 128), np.uint8), (64, 64), 42, 255, 12)
        cv2.putText(ink, letter, (46, 84), 255, cv2.FontFace("sans"), 54, 700)
        place = cv2.getRotationMatrix2D((64, 64), -die.angle, tray.die / 128)
        place[:, 2] += (die.x - 64, die.y - 64)
        cover = cv2.warpAffine(cv2.blur(ink, (3, 3)), place, tray.size)[..., None] / np.float32(255)
        picture = (picture * (1 - cover) + 40 * cover).astype(np.uint8)
    return picture


def faces(reading):
    return [die.face for die in reading.dice]
