"""An explanation that is behind stays possible, whatever later acts make cheaper or dearer for all alike."""

from tests.evidence.story import Story


def shot_at_one_of_two():
    return Story("X . A . Y").point("X").throw("bow sword", "blank")


def victims(s):
    """That the oldest guess offers."""
    return {option.meaning.target for option in s.doubts[0].options} - {""}


def test_a_guess_outlives_the_next_players_pointing():
    s = shot_at_one_of_two()
    s.wait(5)
    s.point("A").throw("bow sword", "blank")
    assert victims(s) == {"X", "Y"}


def test_a_guess_outlives_the_answer_to_a_later_one():
    s = shot_at_one_of_two()
    s.wait(30)
    s.throw("bow sword", "blank")
    s.choose(s.doubts[-1], figure="X")
    assert victims(s) == {"X", "Y"}


def test_toying_stays_possible_while_a_hero_is_moved_and_put_back():
    s = Story("X . . A . g")
    s.wait(5)
    s.throw("sword sword")
    assert any(line.trail.length == 0 for line in s.arbiter.lines)
    s.see(X="B1").see(X="A1")
    assert any(line.trail.length == 0 for line in s.arbiter.lines)
