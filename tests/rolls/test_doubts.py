"""What is not certain is asked, and one tap or the hands themselves put it right."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from table.rolls import Look
from tests.rolls.hands import BLANK, BOW, CRIT, EMPTY, SHIELD, SWORD, TRAY, Hands, SureEyes
from vision.dice import Die, Doubt, Reading


@pytest.fixture
def hands():
    return Hands()


def tap(hands, action, *arguments):
    getattr(hands.follower, action)(*arguments)
    hands.follow()


def shown(hands, face):
    return next(die for die in hands.proposal.dice if die.face == face)


def read(hands, *dice):
    hands.follower.see(Look(Reading(dice), EMPTY, hands.now))
    hands.follow()


@pytest.mark.parametrize("by_hand", [True, False])
def test_too_many_dice(hands, by_hand):
    hands.ask(attack=2)
    *_, bow = hands.throw(SWORD, SWORD, BOW)
    doubt = hands.proposal
    assert (doubt.why, len(doubt.dice), doubt.wanted, doubt.acceptable) == ("too_many", 3, 2, False)
    assert np.array_equal(doubt.picture, TRAY.draw(hands.lying))
    if by_hand:
        hands.pick_up(bow)
    else:
        tap(hands, "mend", shown(hands, BOW), None)
    assert (hands.rolled, hands.proposal) == ([[SWORD, SWORD]], None)


def test_a_crits_extra_die_that_lands_with_the_throw_needs_one_tap(hands):
    hands.ask(attack=2)
    hands.throw(SWORD, CRIT, BOW)
    assert hands.proposal.why == "too_many"
    tap(hands, "accept")
    assert hands.rolled == [[CRIT, BOW, SWORD]]


@pytest.mark.parametrize("way", ["throw one more", "throw all again", "accept", "add by touch"])
def test_too_few_dice(hands, way):
    hands.ask(attack=3)
    hands.throw(SWORD, BOW)
    assert hands.proposal.why == "too_few"
    if way == "throw all again":
        hands.pick_up(pause=False)
        hands.throw(BOW, SWORD, SWORD)
    elif way == "add by touch":
        tap(hands, "mend", None, SWORD)
    else:
        if way == "accept":
            tap(hands, "accept")
            assert hands.question.owed == 1
        hands.throw(SWORD)
    assert (hands.rolled, hands.proposal) == ([[BOW, SWORD, SWORD]], None)


def test_a_die_that_cannot_be_read_is_ringed_and_one_tap_gives_its_face(hands):
    hands.ask(attack=2)
    clear, blurred = hands.throw(BOW, SWORD, rest=False)
    hands.show([clear, replace(blurred, spinning=True)], frames=30)
    doubt = hands.proposal
    [ringed] = (doubt.dice[index] for index in doubt.ringed)
    assert (doubt.why, doubt.faces) == ("unsure", (SWORD, BOW, CRIT))
    assert math.dist((ringed.x, ringed.y), (blurred.x, blurred.y)) < TRAY.die / 2
    tap(hands, "mend", ringed, SWORD)
    hands.rest()
    assert (hands.rolled, hands.proposal) == ([[BOW, SWORD]], None)


def test_something_that_is_no_die_is_asked_about_once(hands, monkeypatch):
    draw = TRAY.draw
    monkeypatch.setattr(TRAY, "draw", lambda *what: cv2.circle(draw(*what), (36, 36), 14, (40, 40, 230), -1))
    hands.ask(attack=1, defense=1)
    hands.throw(SWORD)
    hands.rest(3)
    tap(hands, "accept")
    hands.throw(BLANK)
    assert (hands.rolled, hands.doubts) == ([[SWORD], [BLANK]], ["unsure"])


def test_a_doubtful_face_may_be_of_the_other_colour():
    hands = SureEyes()
    hands.ask(attack=2)
    read(hands, Die(BOW, 100, 100, 30, 0), Die(SHIELD, 200, 100, 30, 0, SWORD, Doubt.FACE))
    tap(hands, "mend", hands.proposal.dice[hands.proposal.ringed[0]], SWORD)
    assert hands.rolled == [[BOW, SWORD]]


def test_black_and_white_pip_dice_are_thrown_together():
    hands = SureEyes()
    hands.ask(attack=2, defense=1)
    black, white = (np.full((96, 96, 3), shade, np.uint8) for shade in (40, 220))
    faces = [("1", black), ("5", white), ("4", black)]
    read(hands, *(Die(face, 60 * n, 100, 30, 0, crop=crop) for n, (face, crop) in enumerate(faces)))
    assert (hands.rolled, hands.doubts) == ([[BOW, SWORD], [SHIELD]], [])


def test_a_resting_die_that_is_knocked_over_is_not_guessed_at(hands):
    hands.ask(attack=2)
    _, bow = hands.throw(CRIT, BOW)
    hands.throw(CRIT, knocks={bow: replace(bow, face=SWORD, x=bow.x + 10)}, avoid=[bow])
    assert (hands.proposal.why, [die.face for die in hands.proposal.dice]) == ("moved", [CRIT])
    tap(hands, "accept")
    assert (sorted(hands.question.faces), hands.proposal) == ([CRIT, CRIT, BOW], None)


def test_a_crit_that_is_slid_aside_is_not_its_own_extra_die(hands):
    hands.ask(attack=2)
    crit, _ = hands.throw(CRIT, BOW)
    hands.push(crit)
    assert hands.proposal.why == "moved"
    hands.throw(SWORD)
    assert (hands.rolled, hands.proposal) == ([[CRIT, BOW, SWORD]], None)


def test_old_dice_that_are_swept_aside_are_not_the_next_throw(hands):
    hands.ask(attack=2)
    old = hands.throw(SWORD, BOW)
    hands.ask(attack=2)
    hands.push(*old)
    tap(hands, "dismiss")
    assert (hands.rolled, hands.proposal) == ([], None)
    hands.throw(BOW, BOW)
    assert hands.rolled == [[BOW, BOW]]


def test_a_spare_die_may_be_a_reroll_or_the_next_roll(hands):
    hands.ask(attack=2, rerolls=1)
    hands.throw(SWORD, BOW)
    hands.throw(SWORD)
    assert hands.proposal.why == "moved"
    tap(hands, "accept")
    assert hands.rolled == [[SWORD, SWORD]]


def test_what_is_left_of_too_many_dice_is_no_sure_reroll(hands):
    hands.ask(attack=2, rerolls=1)
    hands.throw(BOW, BOW)
    hands.pick_up()
    one, _ = hands.throw(SWORD, BOW)
    hands.pick_up(one)
    assert (hands.rolled, hands.proposal.why) == ([], "moved")


@pytest.mark.parametrize("thrown_again", [True, False])
def test_dice_thrown_long_before_are_only_offered(hands, thrown_again):
    hands.throw(SWORD, SWORD)
    hands.now += 60
    hands.ask(attack=2)
    assert hands.proposal.why == "early"
    if thrown_again:
        hands.throw(BOW, BOW)
    else:
        tap(hands, "accept")
    assert (hands.rolled, hands.proposal) == ([[BOW if thrown_again else SWORD] * 2], None)
