"""Reading a throw, beside a plain pip counter."""

import statistics
from collections.abc import Iterator
from functools import partial
from random import Random

import cv2

from table.virtual.tray_picture import LyingDie, TrayPicture
from ui.bench import Figure, milliseconds
from vision.dice import ARCADIA, HOLD, PIPS, DiceSet, read_dice
from vision.pictures import Picture

DICE = 14


def throw(dice: DiceSet, seed: int) -> Picture:
    rng, tray = Random(seed), TrayPicture((1152, 864), die=64)
    places = rng.sample([(x, y) for x in range(150, 1050, 110) for y in range(150, 760, 110)], DICE)
    return tray.draw([LyingDie(rng.choice(dice.faces), x, y, rng.uniform(0, 90)) for x, y in places])


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    read = statistics.median(
        milliseconds(partial(read_dice, throw(ARCADIA, seed), ARCADIA)) for seed in range(15)
    )
    yield Figure(f"reading {DICE} dice in one megapixel", read, "ms", at_most=60)
    yield Figure("from stillness to a throw being read", HOLD + read / 1000, "s", at_most=0.4)
    pictures, counter = [throw(PIPS, seed) for seed in range(10)], cv2.SimpleBlobDetector.create()
    ours = sum(milliseconds(partial(read_dice, picture, PIPS)) for picture in pictures)
    theirs = sum(milliseconds(partial(counter.detect, picture)) for picture in pictures)
    yield Figure("reading pip dice, over a plain blob counter", ours / theirs, "times", at_most=2)
