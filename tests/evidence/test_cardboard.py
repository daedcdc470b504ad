"""Doors that are turned over and tokens that are taken, as the arbiter follows them."""

from table.rules import answers as a
from table.rules import questions as q
from tests.evidence.story import Story

DOOR = "A1|B1"


def is_open(s, door=DOOR):
    return s.game.state.scene.open_doors[door]


def test_a_door_turned_beside_a_hero_is_opened_by_that_hero():
    s = Story("A [] . g").handle(DOOR)
    assert (is_open(s), s.question.active, s.question.points["A"], s.questions) == (True, "A", 2, [])


def test_a_shot_through_a_door_that_was_seen_to_open_is_no_guess():
    s = Story("A [] . g").handle(DOOR).throw("bow sword")
    assert (is_open(s), s["g"].wounds, s.questions) == (True, 1, [])
    assert not any(option.meaning.route for doubt in s.doubts for option in doubt.options)


def test_a_door_that_is_turned_back_was_never_opened():
    s = Story("A [] . g").handle(DOOR).handle(DOOR)
    assert (is_open(s), s.question.may_rest) == (False, True)


def test_a_door_may_be_turned_before_the_hero_walks_through_or_after():
    first, last = Story("A [] . .").handle(DOOR).see(A="C1"), Story("A [] . .").see(A="C1").handle(DOOR)
    for s in (first, last):
        s.wait(30)
        assert (is_open(s), s["A"].space, s.questions) == (True, "C1", [])


def test_a_door_that_nobody_could_have_turned_is_asked_about_after_a_while():
    s = Story("A . . . . . . [] .").handle("G1|H1")
    assert not s.doubts
    s.wait(10)
    [asked] = s.questions
    assert (asked.spaces, asked.options[0].answers) == (["G1", "H1"], (a.SetDoor("G1|H1", True),))
    assert not is_open(s, "G1|H1")


def test_a_far_door_that_the_camera_is_unsure_of_bothers_nobody():
    s = Story("A . . . . . . [] .").handle("G1|H1", unsure=True)
    s.wait(30)
    assert (s.doubts, is_open(s, "G1|H1")) == ((), False)


def test_a_token_left_lying_says_that_the_hero_went_round_it():
    board = """A ?
               . ."""
    took = Story(board).see(A="B2").handle("B1*1")
    assert isinstance(took.question, q.Reveal)
    left = Story(board).see(A="B2").see(X="B3").see(A="A2")
    assert "B1*1" in left.arbiter.best.position.cardboard


def test_a_token_taken_before_the_guard_is_thrown_for_does_not_skip_the_guard():
    s = Story("o A ?").see(A="C1").handle("C1*1")
    s.wait(60)
    assert (s.question.purpose, s.doubts) == ("attack", ())


def test_a_token_that_is_gone_with_nobody_near_is_asked_about():
    s = Story("A . . . . . ?").handle("G1*1")
    s.wait(10)
    assert [each.spaces for each in s.questions] == [["G1"]]


def test_coins_and_wounds_put_down_on_the_board_are_no_news():
    s = Story("A . .").handle("C1*1")
    s.wait(30)
    assert s.doubts == ()


def test_a_doubtful_reading_of_a_door_is_not_pinned_on_whoever_comes_by_much_later():
    s = Story("X . . . . . [] . \n A . . . . . .").handle("F1|G1", unsure=True)
    s.wait(30)
    s.see(A="C2").see(X="D1").see(A="F2").see(X="F1").see(A="E2").see(X="F1")
    assert not is_open(s, "F1|G1")
