import math
import random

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


def faces(reading):
    return [die.face for die in reading.dice]
