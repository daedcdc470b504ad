import math
import random

import cv2
import numpy as np
import pytest

from table.virtual.tray_picture import LyingDie, TrayPicture
from tests.dice.throwing import TRAY, faces, row, scattered
from vision.dice import ARCADIA, PIPS, Doubt, annotate, read_dice
from vision.dice.throws import settled_throws


@pytest.mark.parametrize("dice", [ARCADIA, PIPS], ids=["arcadia", "pips"])
@pytest.mark.parametrize("seed", range(4))
def test_built_in_dice_are_read_with_no_teaching(dice, seed):
    lying = scattered(random.Random(seed).choices(dice.faces, k=14), seed)
    reading = read_dice(TRAY.draw(lying), dice, empty=TRAY.draw())
    assert reading.sure
    assert len(reading.dice) == 14
    for true in lying:
        die = min(reading.dice, key=lambda die: math.hypot(die.x - true.x, die.y - true.y))
        assert die.face == true.face != die.runner_up
        assert (die.x, die.y) == pytest.approx((true.x, true.y), abs=4)
        assert die.size == pytest.approx(TRAY.die, rel=0.15)  # a black die's sides blend with its top
        assert abs((die.angle - true.angle + 45) % 90 - 45) < 8


@pytest.mark.parametrize(("size", "side"), [((1600, 1200), 25), ((320, 240), 25), ((640, 480), 150)])
def test_dice_are_found_whatever_their_size(size, side):
    tray = TrayPicture(size, side)
    lying = [
        LyingDie(face, size[0] / 2 + n * side * 0.8, size[1] / 2, 20)
        for n, face in ((-1, "bow"), (1, "shield"))
    ]
    assert faces(read_dice(tray.draw(lying), ARCADIA)) == ["bow", "shield"]


def test_twenty_five_dice_that_touch():
    shown = random.Random(1).choices(PIPS.faces, k=25)
    lying = [LyingDie(face, 200 + n % 5 * 46, 140 + n // 5 * 46) for n, face in enumerate(shown)]
    assert sorted(faces(read_dice(TRAY.draw(lying), PIPS))) == sorted(shown)


def test_an_empty_tray_is_surely_empty():
    reading = read_dice(TRAY.draw(), ARCADIA)
    assert reading.sure
    assert reading.dice == ()


def test_only_the_trays_region_is_read_and_places_are_the_whole_pictures():
    reading = read_dice(TRAY.draw(row("sword", "bow", "shield")), ARCADIA, region=(140, 150, 400, 200))
    assert faces(reading) == ["bow", "shield"]
    assert (reading.dice[0].x, reading.dice[0].y) == pytest.approx((180, 240), abs=3)


def test_what_was_in_the_empty_picture_is_not_part_of_the_throw():
    reading = read_dice(TRAY.draw(row("sword", "bow")), ARCADIA, empty=TRAY.draw(row("sword")))
    assert faces(reading) == ["bow"]


def test_a_change_of_light_since_the_empty_picture_is_no_doubt():
    dimmed = (TRAY.draw(row("sword", "blank")) * np.array([0.5, 0.6, 0.7])).astype(np.uint8)
    reading = read_dice(dimmed, ARCADIA, empty=TRAY.draw())
    assert reading.sure
    assert faces(reading) == ["sword", "blank"]


def test_a_hand_in_the_tray_is_a_doubt():
    reading = read_dice(TRAY.draw(row("sword"), hand=(420, 330)), ARCADIA, empty=TRAY.draw())
    assert Doubt.STRAY in reading.doubts
    assert faces(reading) == ["sword"]


@pytest.mark.parametrize("colour", [(40, 40, 200), (200, 80, 30), (150, 150, 150), (30, 30, 30)])
def test_a_token_in_the_tray_is_a_doubt(colour):
    picture = cv2.circle(TRAY.draw(row("sword", "blank")), (420, 330), 22, colour, -1)
    assert not read_dice(picture, ARCADIA, empty=TRAY.draw()).sure


@pytest.mark.parametrize("face", ARCADIA.faces)
def test_a_spinning_die_is_a_doubt(face):
    picture = TRAY.draw([*row("sword"), LyingDie(face, 400, 300, spinning=True)])
    assert not read_dice(picture, ARCADIA, empty=TRAY.draw()).sure


def test_a_die_of_another_game_is_a_doubt():
    reading = read_dice(TRAY.draw(row("sword", "5")), ARCADIA)
    assert [die.doubt for die in reading.dice] == [None, Doubt.UNKNOWN]


def test_only_the_doubtful_die_is_ringed():
    picture = TRAY.draw(row("sword", "blank", "5"))
    before = picture.copy()
    columns = np.flatnonzero((annotate(picture, read_dice(picture, ARCADIA)) != before).any((0, 2)))
    assert (columns.min() + columns.max()) / 2 == pytest.approx(260, abs=4)
    assert (picture == before).all()


def test_a_region_or_an_empty_picture_from_another_camera_is_refused():
    with pytest.raises(ValueError, match="region"):
        read_dice(TRAY.draw(), ARCADIA, region=(700, 0, 100, 100))
    with pytest.raises(ValueError, match="320x240"):
        read_dice(TRAY.draw(), ARCADIA, empty=TrayPicture((320, 240)).draw())


def test_a_video_gives_each_throw_once():
    first, second = row("sword", "bow", "blank"), scattered(["sword", "bow", "blank"], 3)
    rests = [
        TRAY.draw(),
        TRAY.draw(first[:2], hand=(300, 300)),
        TRAY.draw(first),
        TRAY.draw(first, hand=(280, 280)),
        TRAY.draw(first),
        TRAY.draw(first[:1]),
        TRAY.draw(second),
        TRAY.draw(),
        TRAY.draw(second),
    ]
    frames = [(n / 10, rests[n // 5]) for n in range(5 * len(rests))]
    throws = list(settled_throws(frames, ARCADIA))
    assert [throw.seconds for throw in throws] == pytest.approx([1.3, 3.3, 4.3])
    assert all(throw.reading.sure and len(throw.reading.dice) == 3 for throw in throws)
