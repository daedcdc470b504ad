"""Heroes of the other boxes, played by hand with no word to the screen."""

from table.rules import questions as q
from tests.evidence.story import Story
from ui.text import Words, doubts


def announced(s):
    assert s.questions == []
    return [doubts.headline(Words(s.game.referee), doubt) for doubt in s.doubts]


def test_a_hero_who_turns_up_beside_an_ally_has_jumped():
    s = Story("A | . B", heroes={"A": "koba"}).see(A="B1")
    assert (s["A"].space, s["A"].exhausted) == ("B1", True)
    assert "Koba" in announced(s)[0]


def test_a_move_that_needs_no_ability_spends_none():
    s = Story("A . B", heroes={"A": "koba"}).see(A="B1")
    assert (s["A"].space, s["A"].exhausted, s.doubts) == ("B1", False, ())


def test_a_move_that_the_ability_cannot_explain_is_still_refused():
    s = Story("A | . | . B", heroes={"A": "koba"}).see(A="B1")
    s.wait(10)
    assert (s["A"].space, s["A"].exhausted, [doubt.kind for doubt in s.doubts]) == ("A1", False, ["illegal"])


def test_five_steps_are_mercurys_flight():
    s = Story("A . . . . .", heroes={"A": "mercury"}).see(A="F1")
    assert (s["A"].space, s["A"].exhausted, len(announced(s))) == ("F1", True, 1)


def test_a_monster_that_moves_by_itself_was_pushed():
    s = Story("A o . .", heroes={"A": "jaimie"}).see(o="D1")
    assert (s["o"].space, s["A"].exhausted, s.chores, s.questions) == ("D1", True, (), [])


def test_dice_that_fit_no_card_are_an_attack_without_one():
    s = Story("A t", heroes={"A": "tao"}).throw("sword bow bow bow")
    assert (s["A"].exhausted, s.spent("A"), s.question.hits, s.questions) == (True, [], 1, [])


def test_the_number_of_dice_says_that_an_ability_was_paid_for():
    s = Story("A t", heroes={"A": "montoya"}).throw("sword bow bow bow bow")
    assert (s["A"].exhausted, s.spent("A"), s.questions) == (True, ["s-01"], [])


def test_a_roll_thrown_anew_is_kuruks_and_white_dice_say_that_he_kept_it():
    def shot():
        return Story("A . X", heroes={"A": "kuruk"}).throw("bow sword")

    again, kept = shot().throw("bow bow", "blank"), shot().throw("blank")
    assert [(s["A"].exhausted, s["X"].wounds, s.questions) for s in (again, kept)] == [
        (True, 2, []),
        (False, 1, []),
    ]


def test_a_roll_of_nothing_but_hits_is_not_waited_on_and_a_hit_thrown_again_still_counts():
    s = Story("A . X", cards={"A": "s-03 01-06"}).throw("bow bow")
    assert (s.question.purpose, s.question.hits, s.questions) == ("defense", 2, [])
    s.throw("sword", lifted="bow").throw("blank")
    assert (s["X"].wounds, type(s.question), s.questions) == (1, q.ChooseAction, [])
