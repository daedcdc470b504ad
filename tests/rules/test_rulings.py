"""Cases in which the rules are easy to get wrong. docs/rules.md lists each under its rule."""

import pytest

from table.content.scenario import Quest
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.combat import reach
from tests.rules.board import Table

NOVA_BOLT, SUN_RING, MOON_RING, KNIGHT_SHIELD, SOUL_SHIELD = "s-04", "01-06", "01-07", "02-07", "r-ba"
CLEAVE, CLEAVE_II, FACE_SMASHER, GAUNTLET, SPEAR = "01-10", "04-14", "02-01", "02-13", "r-tr"


def test_4_7_a_hit_may_be_rerolled_for_a_crit_and_that_is_only_offered():
    t = Table("A . X Y", cards={"A": f"{NOVA_BOLT} {SUN_RING}"}).attack("A", "X", NOVA_BOLT).throw("bow bow")
    assert (t.question.rerollable, t.question.lapses) == ((0, 1), True)
    assert t.answer(a.Rerolled(0, "attack-crit")).throw("sword").question.options == ("Y",)


def test_4_7_a_save_may_be_rerolled_only_if_a_crit_would_do_more():
    def saved(hero):
        t = Table("A X", heroes={"X": hero}, cards={"X": SUN_RING}).attack("A", "X").score(1)
        return t.throw(" ".join(["shield"] * t.question.owed))

    assert saved("spike").answer(a.Rerolled(1, "defense-crit")).throw("blank")["A"].wounds == 1
    assert isinstance(saved("diva").question, q.ChooseAction)


def test_6_3_a_hero_revived_outside_a_rest_comes_back_fresh():
    t = Table("A .", cards={"A": SOUL_SHIELD}).spend("B", "s-01").answer(a.SetFigure("B", "exhausted", 1))
    t.remove("B").use("A", SOUL_SHIELD).pick("B1")
    assert (t.exhausted("B"), t["B"].exhausted, t["A"].exhausted) == ([], False, True)


@pytest.mark.parametrize(
    ("boosts", "wounds", "exhausted"),
    [
        ((MOON_RING,), 0, ["s-01", MOON_RING]),
        ((MOON_RING, "A"), 1, [MOON_RING]),
        ((f"A:{MOON_RING}",), 1, ["s-01"]),
        ((MOON_RING, f"A:{MOON_RING}"), 1, ["s-01"]),
        (("A", f"A:{MOON_RING}"), 2, []),
    ],
)
def test_4_2_kanga_chooses_for_each_card(boosts, wounds, exhausted):
    t = Table("A X", heroes={"A": "kanga"}, cards={"A": f"s-01 {MOON_RING}"}).attack(
        "A", "X", "s-01", *boosts
    )
    assert (t.question.owed, t["A"].wounds, t.exhausted("A")) == (4, wounds, exhausted)


def test_4_11_a_refreshing_potion_does_not_end_a_daze():
    t = Table("A .").give("A", "refreshing").answer(a.SetFigure("A", "dazed", 1))
    assert t.question.uses == ()
    t.spend("A", "s-01").answer(a.SetFigure("A", "exhausted", 1)).use("A", "refreshing")
    assert (t.exhausted("A"), t["A"].exhausted, t["A"].dazed) == ([], False, True)


def test_4_10_the_second_targets_shield_rerolls_the_one_roll_before_anyone_defends():
    t = Table("X A Y", cards={"A": f"s-01 {CLEAVE}", "Y": KNIGHT_SHIELD}).attack("A", "X").pick("Y").score(3)
    assert (type(t.question), t.question.figure) == (q.Offer, "Y")
    t.pick(KNIGHT_SHIELD).score(0)
    assert (t["X"].wounds, t["Y"].wounds, type(t.question)) == (0, 0, q.ChooseAction)


def nova_bolt_with_a_shield_on(bearer):
    return Table("A . X Y", cards={"A": NOVA_BOLT, bearer: KNIGHT_SHIELD}).attack("A", "X", NOVA_BOLT)


def test_4_10_only_the_final_rolls_crit_brings_a_second_target():
    lost = nova_bolt_with_a_shield_on("X").crit().pick(KNIGHT_SHIELD).score(1)
    gained = nova_bolt_with_a_shield_on("X").score(1).pick(KNIGHT_SHIELD).crit()
    assert (lost.rolling()[:2], gained.question.options) == (("X", "defense"), ("Y",))


def test_4_10_an_added_target_may_use_its_shield_and_gets_away_if_the_crit_is_lost():
    t = nova_bolt_with_a_shield_on("Y").crit().pick("Y").pick(KNIGHT_SHIELD).score(2).score(0)
    assert [each.target for each in t.told(e.Struck)] == ["X"]


def test_3_5_a_token_is_taken_as_soon_as_the_enemy_is_dead_and_before_the_guard():
    t = Table("AX? o").wound("X", 3).attack("A", "X").score(1).score(0)
    assert isinstance(t.question, q.Reveal)
    assert (t.pick("healing").carried("A"), t.rolling()) == (["healing"], ("o", "attack", 3))


def test_3_5_likewise_when_the_enemy_is_pushed_out():
    t = Table("AX? o .", cards={"A": "01-05"}).attack("A", "X", "01-05").score(1).score(1).pick("C1")
    assert isinstance(t.question, q.Reveal)


def test_3_5_on_a_walk_it_is_taken_before_the_guard_for_the_next_step():
    t = Table("A ? . \n . o .").move("A", "B1 C1")
    assert t.pick("healing").rolling() == ("o", "attack", 3)


def test_4_9_the_attacker_orders_all_the_targets_and_that_is_only_offered():
    def rolled(**heroes):
        return Table("X A YZ", heroes=heroes, cards={"A": f"s-01 {CLEAVE_II}"}).attack("A", "X").score(2)

    t = rolled(X="spike")
    assert (t.question.why, set(t.question.options), t.question.lapses) == ("order", {"X", "Y", "Z"}, True)
    t.pick("Z").score(0).pick("Y").score(0).score(0)
    assert [each.target for each in t.told(e.Struck)] == ["Z", "Y", "X"]
    assert rolled(X="spike").done().rolling()[0] == rolled().rolling()[0] == "X"


def test_8_2_only_the_active_hero_drinks_and_nobody_in_a_rest():
    def thirsty():
        return Table("A . B").give("B", "healing").wound("B", 2)

    with (t := thirsty().move("A", "B1")).refuses("cannot_use"):
        t.use("B", "healing")
    assert thirsty().answer(a.Rest()).done().question.who == "red"
    t = thirsty().use("B", "healing")
    assert (t["B"].wounds, t.question.active, t.question.may_rest) == (0, "B", False)


def test_10_2_on_a_mutual_kill_both_quests_count_and_the_active_guild_wins():
    t = Table("A X", heroes={"X": "spike"}, quests={"hunt": Quest(name={"en": "Hunt"}, goal="kill")})
    t.answer(a.SetQuest("blue", "hunt", True), a.SetQuest("red", "hunt", True)).wound("A", 3).wound("X", 2)
    t.attack("A", "X").score(3).crit()
    assert [each.guild for each in t.told(e.QuestCompleted)] == ["red", "blue"]
    assert t.r.scene.winner == "blue"


def test_4_14_an_attack_resolves_in_full_though_its_attacker_has_died():
    t = Table("A X", heroes={"X": "spike"}, cards={"A": FACE_SMASHER}).wound("A", 3)
    t.attack("A", "X", FACE_SMASHER).score(2).crit()
    assert (t["A"].space, t["X"].wounds, t["X"].dazed) == ("", 1, True)


def test_4_1_a_sword_that_is_thrown_makes_a_ranged_attack():
    t = Table("A X Y", heroes={"A": "johan"}, cards={"A": f"s-01 {GAUNTLET}"})
    assert [reach.boosts(t.r, a.Attack("A", "s-01", target)) for target in "XY"] == [(GAUNTLET,), ()]


def test_5_3_a_spears_diagonal_counts_for_reach_alone():
    t = Table("A g \n . o", cards={"A": SPEAR}).attack("A", "o", SPEAR).score(0)
    assert t.rolling() == ("g", "attack", 2)
    assert isinstance(t.score(0).question, q.Payback)
