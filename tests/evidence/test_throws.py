"""A real roll is several throws. Each way of making one is followed on frames, with no touch."""

from dataclasses import replace

import pytest

from table.rules.answers import Done, Thrown
from table.settings.model import Dice
from tests.evidence.hands import BLANK, BOW, CRIT, SAVE, SHIELD, SWORD, Hands
from vision.dice import PIPS

either_way = pytest.mark.parametrize("pause", [True, False], ids=["tray rests between", "in one motion"])


@pytest.fixture
def hands():
    hands = Hands()
    yield hands
    assert hands.asked == []


def test_attacker_and_defender_throw_together(hands):
    hands.ask(attack=3, defense=2)
    hands.throw(SWORD, BLANK, BOW, SHIELD, SWORD)
    assert hands.rolled == [[BOW, SWORD, SWORD], [BLANK, SHIELD]]


@pytest.mark.parametrize("order", [1, -1], ids=["attacker first", "defender first"])
def test_one_after_the_other(hands, order):
    hands.ask(attack=2, defense=2)
    for faces in [(SWORD, BOW), (SHIELD, BLANK)][::order]:
        hands.throw(*faces)
    assert hands.rolled == [[BOW, SWORD], [BLANK, SHIELD]]


def test_early_defense_dice_wait_with_their_extra_die_even_if_they_are_cleared_away(hands):
    hands.ask(attack=2, defense=2, rerolls=1)
    *_, save, blank = hands.throw(SWORD, BOW, SAVE, BLANK)
    assert hands.question.rerolls == 1  # the attacker may still reroll: these dice don't say "keep"
    hands.pick_up(save, blank)
    hands.throw(SHIELD)
    hands.answer(Done())
    assert hands.rolled == [[BOW, SWORD], [BLANK, SAVE, SHIELD]]


def test_defense_dice_that_were_not_needed_count_for_nothing_and_are_no_news(hands):
    hands.ask(attack=1, defense=1)
    hands.throw(BOW, SHIELD)
    assert (hands.rolled, hands.arbiter.best.banked, hands.doubts) == ([[BOW]], (), ())


def test_a_crits_extra_die_is_thrown_in_beside_the_others(hands):
    hands.ask(attack=2)
    hands.throw(CRIT, BOW)
    hands.throw(CRIT)
    hands.throw(SWORD)
    assert hands.rolled == [[CRIT, CRIT, BOW, SWORD]]


@either_way
def test_the_crit_die_itself_is_thrown_again(hands, pause):
    hands.ask(attack=2)
    crit, _ = hands.throw(CRIT, BOW)
    for face in (CRIT, SWORD):
        hands.pick_up(crit, pause=pause)
        [crit] = hands.throw(face, avoid=[crit])
    assert hands.rolled == [[CRIT, CRIT, BOW, SWORD]]


@either_way
def test_a_reroll_picks_one_die_up_and_throws_it_again_perhaps_to_the_same_face(hands, pause):
    hands.ask(attack=3, rerolls=2)
    _, miss, _ = hands.throw(SWORD, BOW, BOW)
    hands.pick_up(miss, pause=pause)
    [miss] = hands.throw(BOW, avoid=[miss])
    assert hands.question.rerolls == 1
    hands.pick_up(miss, pause=pause)
    hands.throw(SWORD)
    assert hands.rolled == [[BOW, SWORD, SWORD]]


def test_two_dice_are_rerolled_at_once_and_one_crits(hands):
    hands.ask(attack=2, rerolls=2)
    hands.throw(BOW, BOW)
    hands.pick_up()
    hands.throw(CRIT, BOW)
    hands.throw(SWORD)
    assert hands.rolled == [[CRIT, BOW, SWORD]]


def test_hits_are_set_aside_before_a_reroll(hands):
    hands.ask(attack=3, rerolls=1)
    *hits, miss = hands.throw(SWORD, SWORD, BOW)
    hands.push(*hits)
    hands.pick_up(miss)
    assert hands.question.rerolls == 1
    hands.throw(SWORD)
    assert hands.rolled == [[SWORD] * 3]


def test_the_roll_needs_more_dice_than_the_box_has(hands):
    hands.ask(attack=11)
    thrown = hands.throw(*[SWORD] * 5, *[BOW] * 3)
    hands.pick_up(*thrown[:3])
    hands.throw(SWORD, BOW, BOW)
    assert hands.rolled == [[BOW] * 5 + [SWORD] * 6]


def test_the_last_rolls_dice_are_still_lying_there(hands):
    hands.ask(attack=2, defense=1)
    hands.throw(SWORD, BOW, BLANK)
    hands.ask(attack=2)
    hands.rest(0.2, hand=(240, 200))
    hands.rest()
    assert hands.rolled == []
    hands.throw(SWORD, SWORD)
    assert hands.rolled == [[SWORD, SWORD]]


@either_way
def test_a_new_throw_shows_the_same_faces_as_the_last(hands, pause):
    last = ()
    for _ in range(2):
        hands.ask(attack=2, defense=2)
        last = hands.throw(SWORD, BOW, BLANK, BLANK, avoid=last)
        assert hands.rolled == [[BOW, SWORD], [BLANK, BLANK]]
        hands.pick_up(pause=pause)


@pytest.mark.parametrize("far", [False, True])
def test_a_thrown_die_knocks_a_resting_one(hands, far):
    hands.lying = [bow := replace(hands.place(BOW), x=200, y=180), replace(hands.place(CRIT), x=400, y=280)]
    hands.ask(attack=2)
    hands.rest()
    knocked = replace(bow, x=bow.x + (60 if far else 15), angle=bow.angle + 25)
    hands.throw(SWORD, knocks={bow: knocked}, avoid=[replace(bow, x=bow.x + step) for step in (-40, 0)])
    assert hands.rolled == [[CRIT, BOW, SWORD]]


def test_the_defenders_dice_knock_a_miss_and_no_reroll_is_spent(hands):
    hands.ask(attack=2, defense=1, rerolls=1)
    _, bow = hands.throw(SWORD, BOW)
    hands.throw(SHIELD, knocks={bow: replace(bow, angle=bow.angle + 40)})
    assert (hands.question.rerolls, len(hands.arbiter.best.banked)) == (1, 1)


def test_a_hand_hovers_over_some_of_the_dice(hands):
    hands.ask(attack=3)
    hidden, *_ = hands.throw(SWORD, BOW, CRIT, rest=False)
    hands.rest(3, hand=(hidden.x, hidden.y))
    assert hands.question.faces == ()
    hands.rest()
    hands.rest(3, hand=(hidden.x, hidden.y))
    hands.rest()
    assert (sorted(hands.question.faces), hands.question.owed) == ([CRIT, BOW, SWORD], 1)


def test_a_die_is_still_spinning(hands):
    hands.ask(attack=2)
    still, spinning = hands.throw(BOW, CRIT, rest=False)
    hands.show([still, replace(spinning, spinning=True)], frames=12)
    assert hands.question.faces == ()
    hands.lying = [still, replace(spinning, face=SWORD, x=spinning.x + 5)]
    hands.rest()
    assert hands.rolled == [[BOW, SWORD]]


def test_the_light_goes_out_and_comes_back(hands):
    hands.ask(attack=2)
    hands.throw(SWORD, BOW)
    hands.ask(attack=2)
    hands.show([], frames=6)
    hands.rest()
    assert hands.question.faces == ()


def test_dice_thrown_before_they_are_asked_for_declare_their_attack(hands):
    hands.ask(attack=2, defense=1, declared=False)
    hands.throw(CRIT, BOW, SHIELD)
    hands.throw(SWORD)
    assert hands.rolled == [[CRIT, BOW, SWORD], [SHIELD]]


def test_what_lies_there_as_the_camera_starts_is_not_thrown(hands):
    hands.ask(attack=1)
    hands.camera = type(hands.camera)(hands.camera.dice)
    hands.lying.append(hands.place(BOW))
    hands.rest()
    assert hands.rolled == []
    hands.throw(SWORD)
    assert hands.rolled == [[SWORD]]


def test_a_roll_finished_by_touch_can_still_be_rerolled_in_the_tray(hands):
    hands.ask(attack=3, rerolls=1)
    _, miss = hands.throw(SWORD, BOW)  # the third fell on the floor
    hands.answer(Thrown((SWORD,)))
    hands.pick_up(miss)
    hands.throw(SWORD)
    assert hands.rolled == [[SWORD] * 3]


def test_pip_dice_stand_in_through_the_owners_mapping():
    hands = Hands(PIPS, Dice(defense_pips=(SHIELD, SAVE, *[BLANK] * 4)))
    hands.ask(attack=3, defense=2, declared=False)
    hands.throw("1", "4", "6")
    hands.throw("3")
    hands.throw("1", "6")
    assert (hands.rolled, hands.asked) == ([[CRIT, BOW, SWORD, SWORD], [BLANK, SHIELD]], [])


def test_a_die_that_lands_where_its_like_lay_is_counted_once_the_defense_shows_that_the_roll_is_over():
    hands = Hands()
    first, *others = hands.throw(SWORD, BOW, BOW)
    hands.ask(attack=3, defense=2)
    hands.pick_up(*others, pause=False)
    hands.throw(SWORD, SWORD, avoid=[first, *others])
    hands.throw(SAVE, BLANK)
    hands.throw(BLANK)
    assert hands.rolled == [[SWORD] * 3, [BLANK, BLANK, SAVE]]
