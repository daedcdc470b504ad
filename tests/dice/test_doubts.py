"""What can hide a face or a die must never give a sure, wrong throw."""

import cv2
import numpy as np
import pytest

from table.virtual.tray_picture import FELT, LyingDie, TrayPicture
from tests.dice.throwing import TRAY, faces, printed, row
from vision.dice import ARCADIA, PIPS, Doubt, Lesson, read_dice

EMPTY = TRAY.draw()
either_way = pytest.mark.parametrize("empty", [None, EMPTY], ids=["no empty picture", "empty picture"])


def lit(picture, x, y, reach, fade, strength=1.0):
    """White light, even out to `reach` pixels and then fading."""
    down, across = np.indices(picture.shape[:2], np.float32)
    veil = strength * np.exp(-(((np.hypot(across - x, down - y) - reach).clip(0) / fade) ** 2))
    return (picture + veil[..., None] * (255 - picture)).astype(np.uint8)


@either_way
@pytest.mark.parametrize("face", ["sword", "attack-crit", "shield", "defense-crit"])
@pytest.mark.parametrize(("reach", "fade"), [(16, 6), (21, 12)])
def test_glare_over_a_symbol_is_a_doubt(face, reach, fade, empty):
    picture = lit(TRAY.draw(row("bow", face)), 180, 240, reach, fade)
    assert Doubt.GLARE in read_dice(picture, ARCADIA, empty=empty).doubts


def test_glare_that_hides_a_die_among_others_is_a_doubt():
    around = [LyingDie("blank", 300 + x, 240 + y) for x, y in ((-48, 0), (48, 0), (0, -48))]
    picture = lit(TRAY.draw([*around, LyingDie("bow", 300, 240)]), 300, 240, 21, 8)
    assert Doubt.GLARE in read_dice(picture, ARCADIA).doubts


def test_glare_over_some_pips_is_a_doubt():
    picture = lit(TRAY.draw([LyingDie("5", 180, 240)]), 180, 240, 7, 3)
    assert read_dice(picture, PIPS).doubts == (Doubt.GLARE,)


@pytest.mark.parametrize("strength", [0.5, 0.7, 0.85])
def test_a_die_under_a_sheen_is_read_or_doubted_but_never_dropped(strength):
    reading = read_dice(lit(TRAY.draw(row("bow", "blank", "sword")), 260, 240, 12, 34, strength), ARCADIA)
    assert not reading.sure or faces(reading) == ["bow", "blank", "sword"]


def test_white_dice_that_are_merely_overexposed_are_sure():
    picture = cv2.convertScaleAbs(TRAY.draw(row("blank", "shield", "sword")), alpha=1.4)
    reading = read_dice(picture, ARCADIA)
    assert picture[240, 100].min() == 255
    assert (faces(reading), reading.sure) == (["blank", "shield", "sword"], True)


def test_a_reflection_that_the_empty_tray_has_too_is_no_doubt():
    picture, empty = (lit(each, 450, 120, 16, 10) for each in (TRAY.draw(row("bow")), EMPTY))
    assert read_dice(picture, ARCADIA, empty=empty).sure


def test_nothing_is_learnt_from_a_face_under_glare():
    picture = lit(TRAY.draw(row("shield")), 100, 240, 16, 6)
    (die,) = read_dice(picture, ARCADIA).dice
    assert not die.legible
    assert ARCADIA.corrected(die.crop, "shield").corrections == ()
    assert Lesson().add_throw(picture) == 0


@either_way
@pytest.mark.parametrize("face", ["sword", "shield"])
@pytest.mark.parametrize("edge", [246, 255, 266])
def test_a_die_that_the_edge_cuts_off_is_a_doubt(face, edge, empty):
    picture = TRAY.draw(row("bow", "blank", face))
    assert Doubt.EDGE in read_dice(picture, ARCADIA, (0, 0, edge, 480), empty).doubts


def test_a_whole_die_at_the_edge_and_a_wall_that_crosses_it_are_no_doubt():
    reading = read_dice(TRAY.draw(row("bow", "blank", "sword")), ARCADIA, (0, 0, 292, 480))
    assert (faces(reading), reading.sure) == (["bow", "blank", "sword"], True)


@pytest.mark.parametrize("skin", [(128, 158, 212), (185, 200, 240), (48, 70, 112)])
def test_dice_on_a_palm_are_a_doubt(skin):
    picture = TRAY.draw()
    cv2.circle(picture, (320, 260), 115, skin, -1)
    cv2.line(picture, (320, 260), (340, 480), skin, 130)
    cv2.line(picture, (0, 470), (640, 470), (120, 50, 30), 40)  # a sleeve
    for x in range(245, 400, 50):
        cv2.line(picture, (x, 200), (2 * x - 320, 50), skin, 34)
    dice = TRAY.draw([LyingDie("sword", 300, 250, 20), LyingDie("shield", 355, 280)])
    on_top = cv2.absdiff(dice, EMPTY).max(2) > 45
    picture[on_top] = dice[on_top]
    assert Doubt.HAND in read_dice(picture, ARCADIA).doubts


def test_a_wooden_tray_on_a_green_cloth_is_no_palm():
    picture = TRAY.draw(row("sword", "shield"))
    picture[np.abs(picture.astype(int) - FELT).max(2) < 25] = (128, 158, 212)
    assert read_dice(cv2.copyMakeBorder(picture, *[80] * 4, cv2.BORDER_CONSTANT, value=FELT), ARCADIA).sure


def test_another_games_rings_are_no_crits_until_they_are_confirmed():
    tray = TrayPicture(die=60)
    rings = read_dice(printed("    ", tray=tray), ARCADIA).dice
    assert [die.doubt for die in rings] == [Doubt.UNKNOWN] * 4
    dice = ARCADIA.corrected(rings[0].crop, "defense-crit").corrected(rings[1].crop, "defense-crit")
    reading = read_dice(printed("  ", seed=1, tray=tray), dice)
    assert (faces(reading), reading.sure) == (["defense-crit"] * 2, True)


@pytest.mark.parametrize("tint", [(0.1, 0.55, 1), (1, 0.3, 0.1), (0.17, 0.17, 0.17)])
def test_only_a_white_die_has_a_blank(tint):
    picture = TRAY.draw(row("shield", "blank"))
    die = picture[200:280, 140:220]
    die[die.min(2) > 110] = die[die.min(2) > 110] * tint
    assert [die.doubt for die in read_dice(picture, ARCADIA).dice] == [None, Doubt.UNKNOWN]


@pytest.mark.parametrize("size", [(16, 16), (16, 900), (300, 300)])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (128, 158, 212)])
def test_a_picture_of_one_colour_has_no_dice(size, colour):
    assert read_dice(np.full((*size, 3), colour, np.uint8), ARCADIA).dice == ()
