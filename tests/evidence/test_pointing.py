"""A finger names a figure, and only ever proposes. Heroes have a blade (3 dice) and a sling (2)."""

from table.controller.usual import usual_cards
from table.rules import answers as a
from table.rules import questions as q
from table.saves import Step
from tests.evidence.story import Story

TWO_SLINGS = {"A": "s-03 s-05"}


def test_a_finger_on_an_enemy_is_answered_with_the_attack_and_its_dice():
    [shot] = Story("A . g").point("g").proposed
    assert (shot.figure, shot.cards, shot.target, shot.dice) == ("A", ("s-03",), "goblin_archer", 2)


def test_the_throw_confirms_the_target_that_was_pointed_at():
    for target, other in ("XY", "YX"):
        s = Story("X . A . Y").point(target).throw("bow bow", "blank")
        assert (s[target].wounds, s[other].wounds, s.questions) == (2, 0, [])


def test_the_last_of_two_fingers_counts():
    s = Story("X . A . Y").point("X").point("Y").throw("bow bow", "blank")
    assert (s["X"].wounds, s["Y"].wounds, s.questions) == (0, 2, [])


def test_pointing_while_talking_changes_nothing():
    s = Story("X . A . g")
    before = s.game.snapshot()
    s.point("g").point("X").point("A").wait(30)
    assert (s.game.snapshot(), s.doubts) == (before, ())


def test_dice_that_do_not_fit_the_pointed_target_go_to_the_one_that_they_fit():
    s = Story("g . A o").point("g").throw("sword bow bow")
    assert (s["o"].wounds, s["g"].space, s.spent("A")) == (1, "A1", ["s-01"])


def test_a_finger_is_forgotten_after_a_while():
    s = Story("X . A . Y").point("Y")
    s.wait(40)
    assert len(s.throw("bow bow", "blank").questions) == 1


def test_the_next_player_may_point_before_the_last_turn_is_closed():
    s = Story("A . . | g . X . g").see(A="B1").point("g2")
    assert s.proposed[0].figure == "X"
    s.throw("bow sword")
    assert (s["g"].wounds, s["g2"].wounds, s.questions) == (0, 1, [])


def test_a_finger_on_ones_own_hero_is_answered_with_its_reach():
    assert [each.kind for each in Story("A . . g").point("A").proposed] == ["reach"]


def test_a_finger_says_which_monster_pays_back():
    s = Story("A o").throw("sword bow bow").point("o")
    assert [(each.why, each.figure, each.target) for each in s.proposed] == [("payback", "orc_marauder", "A")]
    assert isinstance(s.question, q.Payback)


def test_two_cards_with_the_same_effect_are_a_guess_and_no_question():
    s = Story("A . X", cards=TWO_SLINGS).throw("bow bow", "blank")
    s.wait(10)
    [guess] = s.doubts
    assert (guess.asked, {each.meaning.cards for each in guess.options}) == (
        False,
        {("s-03",), ("s-05",), ()},
    )


def test_the_guess_is_the_card_that_this_hero_reaches_for_first():
    for first, then in (("s-03", "s-05"), ("s-05", "s-03")):
        habit = [a.Attack("A", first, "X"), a.Attack("A", then, "X"), a.Rest()] * 3
        s = Story("A . X", cards=TWO_SLINGS)
        s.arbiter.usual = usual_cards(Step(0, "touch", 0, answer, who="blue") for answer in habit)
        assert s.throw("bow bow", "blank").spent("A") == [first]


def test_if_it_is_open_which_hero_moved_the_attacks_of_both_are_on_offer():
    s = Story("AB . . . g").see(A="B1").point("g")
    assert [each.figure for each in s.proposed] == ["A", "B"]


def test_a_finger_on_one_of_two_that_the_camera_cannot_tell_apart_may_mean_either():
    s = Story("A . o . g", lambda t: t.answer(a.SetSpace("goblin_archer#1", "C1"))).point("o")
    assert {each.target for each in s.proposed} == {"orc_marauder", "goblin_archer"}
