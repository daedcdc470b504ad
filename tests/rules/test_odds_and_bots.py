from collections import Counter
from random import Random

import pytest

from table import chance, odds
from table.bots import matches, seats
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.state import Player
from tests.rules.board import Table
from tests.rules.test_rest_to_victory import FIND, HUNT
from ui.text import Words
from ui.text.rivals import explain

LEVELS = pytest.mark.parametrize("level", ["easy", "hard"])


def test_one_die_has_the_odds_that_a_pencil_gives():
    assert odds.wounds(1, "sword", 0)[:3] == pytest.approx([1 / 3, 1 / 2 + 1 / 18, 1 / 12 + 1 / 108])
    assert odds.wounds(1, "bow", 0, rerolls=1)[0] == pytest.approx(1 / 4)
    assert sum(odds.wounds(60, "sword", 60, 20)) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [("01-01 01-06", "s-02"), ("02-04", "05-10"), ("05-01", "01-08"), ("02-02", "01-08")],
)
def test_the_odds_are_what_the_rules_deal_out(attacker, defender):
    card, rng, dealt = attacker.split()[0], Random(1), Counter()
    t = Table("A X", cards={"A": attacker, "X": defender})
    expected = odds.distribution(t.forecast("A", "X", card))
    for _ in range(1500):
        game = t.game.fork()
        events = game.answer(a.Attack("A", card, "X"))
        while isinstance(game.question, q.Roll):
            events = game.answer(matches.answer_of("greedy", game, rng))
        dealt[next(event.wounds for event in events if isinstance(event, e.Struck))] += 1 / 1500
    assert [dealt[wounds] for wounds in range(6)] == pytest.approx(expected[:6], abs=0.035)


def decision(t, level):
    return seats.decide(t.r, t.question, level)


@LEVELS
def test_a_rival_goes_for_the_quest_round_the_guard_and_says_why(level):
    t = Table(
        """
        .  .  .
        A  .  .
        .  o  .
        """,
        quests={"find": FIND},
        tokens={"red": "C1"},
        pvp=False,
    )
    decided = decision(t, level)
    assert decided.answer == a.Move("A", ("A1", "B1", "C1"))
    said = explain(Words(t.r), t.question, decided)
    assert said == "Plain ends up on the red token (C1), for the quest “Find”."


@LEVELS
def test_a_rival_attacks_with_its_best_card_and_rests_when_all_are_spent(level):
    t = Table("A o", quests={"hunt": HUNT})
    assert decision(t, level).answer == a.Attack("A", "s-01", t["o"].id)
    t.answer(*(a.SetCard(hero, card, "exhausted") for hero in "ABC" for card in ("s-01", "s-03")))
    assert decision(t, level).answer == a.Rest()


@LEVELS
def test_thinking_changes_nothing(level):
    t = Table("A [] . o ? X", quests={"hunt": HUNT})
    before = t.game.snapshot()
    decision(t, level)
    assert t.game.snapshot() == before


def test_the_table_moves_a_monster_into_reach_to_pay_back():
    t = Table("A . o").attack("A", "o", "s-03").score(0)
    assert not seats.table_decides(t.r, t.question)
    t.answer(a.SetOptions(False, table_plays_monsters=True))
    assert seats.table_decides(t.r, t.question)
    assert decision(t, "").answer == a.PayBack(t["o"].id, ("B1",))


def test_a_person_flips_a_rivals_token_so_the_rival_cannot_know_it():
    t = Table("A ?").answer(a.SetPlayers((Player("blue", rival="hard"), Player("red"))))
    assert seats.table_decides(t.r, t.question)
    assert not seats.table_decides(t.r, t.move("A", "B1").question)
    assert chance.draw(t.question, Random(1)).option in t.question.options
