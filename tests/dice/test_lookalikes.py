"""Symbols that share a heavy ring, and differ in a small letter."""

import pytest

from table.virtual.tray_picture import TrayPicture
from tests.dice.throwing import faces, printed
from vision.dice import PIPS, Lesson, read_dice
from vision.dice.sets import Example
from vision.dice.teaching import taught

TRAY, LETTERS = TrayPicture(die=60), "EFPK"


def read(dice, letters, seed):
    return read_dice(printed(letters, seed, TRAY), dice)


@pytest.fixture(scope="module")
def dice():
    throws = [read(PIPS, LETTERS, seed).dice for seed in range(3)]
    return taught(Example(name, die.crop) for dice in throws for name, die in zip(LETTERS, dice, strict=True))


@pytest.mark.parametrize("seed", [10, 11, 12])
def test_look_alikes_are_told_apart_surely(dice, seed):
    reading = read(dice, LETTERS, seed)
    assert (faces(reading), reading.sure) == (list(LETTERS), True)


def test_a_look_alike_that_was_never_taught_is_a_doubt(dice):
    assert [die.sure for die in read(dice, "ES4", 13).dice] == [True, False, False]


def test_confirming_one_face_does_not_make_its_look_alikes_that_face(dice):
    for die in read(dice, "EEEE", 14).dice:
        dice = dice.corrected(die.crop, "E")
    dice = dice.corrected(read(dice, "K", 15).dice[0].crop, "K")
    assert [each.face for each in dice.corrections] == list("EEEEK")
    assert faces(read(dice, LETTERS, 16)) == list(LETTERS)


def test_a_lesson_keeps_look_alikes_apart_and_names_none_of_them():
    lesson = Lesson()
    for seed in range(3):
        lesson.add_throw(printed("ESK4", seed, TRAY))
    seen = [pair for seed in range(3) for pair in zip("ESK4", read(PIPS, "ESK4", seed).dice, strict=True)]
    letter_of = {die.crop.tobytes(): letter for letter, die in seen}
    groups = [{letter_of[crop.tobytes()] for crop in group.crops} for group in lesson.groups]
    assert {"".join(letters) for letters in groups} == set("ESK4")
    assert len(groups) <= 6
    assert not any(group.guess for group in lesson.groups)
