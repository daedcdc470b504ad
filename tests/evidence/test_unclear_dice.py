"""What is not certain is asked or said, and one tap or the hands themselves put it right."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from table.evidence.dice.camera import Look
from table.evidence.observations import DieRead
from tests.evidence.hands import BLANK, BOW, CRIT, EMPTY, SHIELD, SWORD, TRAY, Hands, SureEyes
from vision.dice import Die, Doubt, Reading


@pytest.fixture
def hands():
    return Hands()


def say(hands, *faces):
    """The last throw showed these."""
    hands.observe(
        hands.tray.corrected(hands.arbiter.throws[-1], [DieRead(face, (0, 0, 0)) for face in faces])
    )


def read(hands, *dice):
    hands.now += 1
    hands.see(Look(Reading(dice), EMPTY, hands.now))


def open_questions(hands):
    return [doubt.kind for doubt in hands.doubts if doubt.asked]


@pytest.mark.parametrize("by_hand", [True, False])
def test_too_many_dice(hands, by_hand):
    hands.ask(attack=2)
    *_, bow = hands.throw(SWORD, SWORD, BOW)
    [doubt] = [each for each in hands.doubts if each.pressing]
    assert (doubt.kind, doubt.thrown, doubt.wanted) == ("count", 3, 2)
    assert np.array_equal(hands.arbiter.throws[-1].picture, TRAY.draw(hands.lying))
    if by_hand:
        hands.pick_up(bow)
    else:
        say(hands, SWORD, SWORD)
    assert (hands.rolled, open_questions(hands)) == ([[SWORD, SWORD]], [])


def test_a_crits_extra_die_that_lands_with_the_throw_can_be_counted_with_one_tap(hands):
    hands.ask(attack=2)
    hands.throw(SWORD, CRIT, BOW)
    doubt = next(each for each in hands.doubts if each.kind == "throw")
    hands.arbiter.choose(doubt, next(each.meaning for each in doubt.options if each.meaning.faces))
    assert hands.rolled == [[CRIT, BOW, SWORD]]


@pytest.mark.parametrize("way", ["throw one more", "throw all again", "add by touch"])
def test_too_few_dice(hands, way):
    hands.ask(attack=3)
    hands.throw(SWORD, BOW)
    assert hands.question.owed == 1
    if way == "throw all again":
        hands.pick_up(pause=False)
        hands.throw(BOW, SWORD, SWORD)
    elif way == "add by touch":
        say(hands, SWORD, BOW, SWORD)
    else:
        hands.throw(SWORD)
    assert (hands.rolled, open_questions(hands)) == ([[BOW, SWORD, SWORD]], [])


def test_a_die_that_cannot_be_read_is_ringed_and_one_tap_gives_its_face(hands):
    hands.ask(attack=2)
    clear, blurred = hands.throw(BOW, SWORD, rest=False)
    hands.show([clear, replace(blurred, spinning=True)], frames=30)
    [ringed] = (die for die in hands.arbiter.throws[-1].dice if not die.sure)
    assert "face" in hands.asked
    assert math.dist(ringed.ring[:2], (blurred.x, blurred.y)) < TRAY.die / 2
    say(hands, BOW, SWORD)
    hands.rest()
    assert (hands.rolled, open_questions(hands)) == ([[BOW, SWORD]], [])


def test_something_that_is_no_die_is_asked_about_once(hands, monkeypatch):
    draw = TRAY.draw
    monkeypatch.setattr(TRAY, "draw", lambda *what: cv2.circle(draw(*what), (36, 36), 14, (40, 40, 230), -1))
    hands.ask(attack=1, defense=1)
    hands.throw(SWORD)
    hands.rest(3)
    assert open_questions(hands) == ["face"]
    say(hands, SWORD)
    hands.throw(BLANK)
    assert (hands.rolled, open_questions(hands)) == ([[SWORD], [BLANK]], [])


def test_a_doubtful_face_may_be_of_the_other_colour():
    hands = SureEyes()
    hands.ask(attack=2)
    read(hands, Die(BOW, 100, 100, 30, 0), Die(SHIELD, 200, 100, 30, 0, SWORD, Doubt.FACE))
    assert (hands.rolled, open_questions(hands)) == ([[BOW, SWORD]], ["face"])


def test_black_and_white_pip_dice_are_thrown_together():
    hands = SureEyes()
    hands.ask(attack=2, defense=1)
    black, white = (np.full((96, 96, 3), shade, np.uint8) for shade in (40, 220))
    faces = [("1", black), ("5", white), ("4", black)]
    read(hands, *(Die(face, 60 * n, 100, 30, 0, crop=crop) for n, (face, crop) in enumerate(faces)))
    assert (hands.rolled, hands.asked) == ([[BOW, SWORD], [SHIELD]], [])


def test_a_resting_die_that_is_knocked_over_is_not_taken_in_silence(hands):
    hands.ask(attack=2)
    _, bow = hands.throw(CRIT, BOW)
    hands.throw(CRIT, knocks={bow: replace(bow, face=SWORD, x=bow.x + 10)}, avoid=[bow])
    assert (hands.asked, sorted(hands.question.faces)) == (["count"], [CRIT, BOW])
    say(hands, CRIT)
    assert (sorted(hands.question.faces), open_questions(hands)) == ([CRIT, CRIT, BOW], [])


def test_a_crit_that_is_slid_aside_is_not_its_own_extra_die(hands):
    hands.ask(attack=2)
    crit, _ = hands.throw(CRIT, BOW)
    hands.push(crit)
    assert hands.question.owed == 1
    hands.throw(SWORD)
    assert (hands.rolled, open_questions(hands)) == ([[CRIT, BOW, SWORD]], [])


def test_old_dice_that_are_swept_aside_are_not_the_next_throw(hands):
    hands.ask(attack=2)
    old = hands.throw(SWORD, BOW)
    hands.ask(attack=2)
    hands.push(*old)
    assert hands.rolled == []
    hands.throw(BOW, BOW)
    assert hands.rolled == [[BOW, BOW]]


def test_a_spare_die_that_is_taken_for_a_reroll_is_said_to_be(hands):
    hands.ask(attack=2, rerolls=1)
    hands.throw(SWORD, BOW)
    hands.throw(SWORD)
    assert (hands.rolled, hands.doubts[-1].options[0].meaning.kind) == ([[SWORD, SWORD]], "reroll")


def test_what_is_left_of_too_many_dice_is_no_sure_reroll(hands):
    hands.ask(attack=2, rerolls=1)
    hands.throw(BOW, BOW)
    hands.pick_up()
    one, _ = hands.throw(SWORD, BOW)
    hands.pick_up(one)
    assert hands.doubts[-1].at == hands.arbiter.throws[-1].at
