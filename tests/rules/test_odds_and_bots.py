import os
from collections import Counter
from random import Random

import pytest

from table import chance, odds
from table.bots import matches, seats
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.combat.attack import forecast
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


ROLLS = int(os.environ.get("ROLLS", "500"))  # 100000 runs the long version


@pytest.mark.parametrize(
    ("hero", "role", "card"),
    [
        ("phyx", "A", "01-01"),
        ("dris", "A", "01-04"),
        ("natasha", "A", "s-01"),
        ("miyamoto_usagi", "A", "s-01"),
        ("prince_aaron", "A", "s-01"),
        ("benjamin", "B", "01-02"),
        ("johnny", "X", "01-02"),
        ("sir_bryce", "X", "05-01"),
        ("monkey_king", "X", "02-04"),
        ("hassan", "X", "01-01"),
    ],
)
def test_the_odds_shown_for_a_hero_who_alters_rolls_are_what_the_rules_deal_out(hero, role, card):
    """A attacks X, with B looking on. Each chance must be within four standard errors."""
    cards = {"A": card, "X": "01-08 01-06", **dict.fromkeys("BCYZ", "")}
    t, rng, dealt = Table("A X B", heroes={role: hero}, cards=cards), Random(hero), Counter()
    shown = odds.distribution(t.forecast("A", "X", card))
    without = t.game.fork()
    without.answer(a.SetCurse(role, "amnesia"))
    assert shown != odds.distribution(forecast(without.referee, *map(without.state.figures.get, "AX"), card))
    for _ in range(ROLLS):
        game = t.game.fork()
        events = game.play(a.Attack("A", card, "X"))
        while isinstance(game.question, q.Roll):
            events = game.play(matches.answer_of("greedy", game, rng))
        dealt[next(event.wounds for event in events if isinstance(event, e.Struck))] += 1
    errors = [
        abs(dealt[wounds] - ROLLS * chance) / (ROLLS * chance * (1 - chance) + 1) ** 0.5
        for wounds, chance in enumerate(shown)
    ]
    print(hero, f"{max(errors):.1f} errors;", max(abs(dealt[n] / ROLLS - p) for n, p in enumerate(shown)))
    assert max(errors) < 4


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
@pytest.mark.parametrize(
    ("hero", "drawing", "prepare"),
    [
        ("hilda", "A B o", lambda t: t.wound("B", 3)),
        ("yona", "A . o", lambda t: t.remove("B")),
        ("tao", "A o", lambda t: t),
        ("travis", "A X o", lambda t: t.answer(a.Activate("A"))),
    ],
)
def test_a_rival_uses_an_ability_that_pays(level, hero, drawing, prepare):
    t = prepare(Table(drawing, heroes={"A": hero}, quests={"hunt": HUNT}))
    assert decision(t, level).answer == a.Use("A", "A")


@LEVELS
def test_a_rival_neither_heals_an_enemy_nor_pays_with_its_last_life(level):
    kind = Table("A X", heroes={"A": "hilda"}).wound("X", 3)
    frail = Table("A X", heroes={"A": "tyndall"}).wound("A", 3).answer(a.Activate("A"))
    for t in (kind, frail):
        assert t.question.uses and decision(t, level).answer not in t.question.uses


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
