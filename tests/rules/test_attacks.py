"""Rules 4 and 5."""

from collections import Counter

from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.combat.dice import ATTACK_DIE, DEFENSE_DIE
from table.rules.effects.conditions import flanked
from table.rules.events import Struck
from tests.rules.board import Table


def test_4_1_melee_needs_a_close_enemy_ranged_needs_sight_and_the_card_must_be_fresh():
    t = Table("A . X | Y")
    with t.refuses("out_of_reach"):
        t.attack("A", "X")
    with t.refuses("no_sight"):
        t.attack("A", "Y", "s-03")
    t.attack("A", "X", "s-03").score(0).turn_of("blue")
    with t.refuses("exhausted"):
        t.attack("A", "X", "s-03")


def test_4_2_the_card_and_its_boosts_are_exhausted():
    t = Table("A X", cards={"A": "s-01 s-03 01-07"})
    with t.refuses("bad_boost"):
        t.attack("A", "X", "s-01", "04-08")
    t.attack("A", "X", "s-01", "01-07")
    assert t.exhausted("A") == ["s-01", "01-07"]


def test_4_3_swords_hit_in_melee_bows_at_range_and_shields_save():
    assert Table("A X").attack("A", "X").throw("sword sword bow", "blank")["X"].wounds == 2
    assert Table("A X").attack("A", "X", "s-03").throw("sword bow", "blank")["X"].wounds == 1
    assert Table("A X").attack("A", "X").throw("sword sword bow", "shield")["X"].wounds == 1
    t = Table("A X").attack("A", "X")
    with t.refuses("wrong_face"):
        t.throw("shield sword sword")


def test_4_4_a_crit_succeeds_and_adds_a_die_without_limit():
    t = Table("A X").attack("A", "X")
    t.throw("crit bow bow", "crit", "crit", "sword")
    t.throw("crit", "crit", "blank")
    assert t.told(e.Struck) == [e.Struck("A", "X", hits=4, saves=2, wounds=2)]


def test_4_5_wounds_are_never_below_zero():
    t = Table("A X", heroes={"X": "diva"}).wound("X", 1)
    assert t.attack("A", "X").score(1).score(4)["X"].wounds == 1


def test_4_6_the_dice_have_these_faces_and_a_roll_may_take_several_throws():
    assert Counter(ATTACK_DIE) == {"sword": 3, "bow": 2, "attack-crit": 1}
    assert Counter(DEFENSE_DIE) == {"shield": 1, "defense-crit": 1, "blank": 4}
    t = Table("A X").attack("A", "X").throw("sword")
    with t.refuses("too_many_dice"):
        t.throw("sword sword sword")
    with t.refuses("dice_owed"):
        t.done()
    assert t.throw("sword bow").question.hits == 2


def test_4_7_rerolls_add_up_count_when_exhausted_and_are_full_for_every_roll():
    t = Table("A o", cards={"A": "01-01 01-06"}).attack("A", "o", "01-01").throw("bow bow bow")
    assert t.question.rerolls == 2
    t.answer(a.Rerolled(0, "bow"), a.Rerolled(0, "sword"))  # the same die twice
    t.pay_back("o").score(1)
    assert (t["o"].wounds, t.question.rerolls) == (1, 2)


def test_4_7_a_crit_can_be_rerolled_only_before_its_extra_die():
    t = Table("A X", cards={"A": "01-01"}).attack("A", "X", "01-01").throw("crit bow bow")
    assert 0 in t.question.rerollable
    t.throw("bow")
    assert t.question.rerollable == (1, 2, 3)
    with t.refuses("no_reroll"):
        t.answer(a.Rerolled(0, "sword"))


def test_4_8_exhausted_cards_still_defend():
    t = Table("A o", cards={"A": "s-02"}).attack("A", "o", "s-02").score(0).pay_back("o").score(1)
    assert t.rolling() == ("A", "defense", 2)


def test_4_9_several_targets_face_one_roll_and_defend_separately():
    t = Table("X A Y", cards={"A": "s-01 04-14"}).attack("A", "Y").score(2)
    assert t.rolling() == ("Y", "defense", 1)
    t.score(1).score(0)
    assert (t["Y"].wounds, t["X"].wounds) == (1, 2)


def test_4_10_the_attack_and_its_rerolls_are_settled_before_the_defense():
    t = Table("A X", cards={"A": "01-01"}).attack("A", "X", "01-01").throw("sword bow bow")
    assert t.rolling() == ("A", "attack", 0)
    assert t.done().rolling() == ("X", "defense", 1)


def test_4_11_a_dazed_figure_rolls_no_defense_but_still_pays_back():
    t = Table("A t")
    t.answer(a.SetFigure(t["t"].id, "dazed", 1), a.SetFigure("A", "dazed", 1))
    t.attack("A", "t").score(2).pay_back("t").score(1)
    assert (t["t"].wounds, t["A"].wounds) == (2, 1)
    t.turn_of("blue").answer(a.Rest())
    assert (t["A"].dazed, t["t"].dazed) == (False, True)


def test_4_12_flanked_takes_another_enemy_close_to_the_target():
    for drawing, expected in (("A X .", False), ("A X Y", False), ("A X B", True), ("A X o", True)):
        t = Table(drawing)
        assert flanked(t.r, t["X"], t["A"]) == expected


def test_4_13_wounding_a_villain_marks_its_card():
    assert Table("A t").attack("A", "t").score(1).score(0)["t"].wounded_by == ["blue"]
    assert Table("A t").attack("A", "t").score(1).score(1)["t"].wounded_by == []


def test_5_1_the_player_on_the_right_plays_the_monsters_which_keep_their_wounds():
    t = Table("A o . P").attack("A", "o").score(1)
    assert (t.r.order(), t.question.who, t.question.for_monsters) == (["blue", "green", "red"], "red", True)
    t.done().done()
    assert (t.question.who, t["o"].wounds) == ("green", 1)


def test_5_2_every_close_monster_attacks_before_each_step_away():
    t = Table("""
        . A . .
        . o g .
    """)
    t.move("A", "C1 D1")
    assert (t.rolling(), t["A"].space) == (("o", "attack", 3), "B1")
    t.score(0)
    assert (t.rolling(), t["A"].space) == (("g", "attack", 2), "C1")
    assert t.score(0)["A"].space == "D1"


def test_5_2_guards_attack_even_when_the_next_space_is_close_too():
    assert Table("A o").move("A", "B1").rolling() == ("o", "attack", 3)


def test_5_2_entering_portals_and_doors_draw_no_guard():
    t = Table("A . [] . | . \n . o | . | .", portals={"blue": ("B1", "D1")})
    t.move("A", "B1 B1|C1 @D1")
    assert (t["A"].space, t.told(e.Attacked)) == ("D1", [])


def test_5_2_a_hero_killed_by_a_guard_dies_in_the_space_it_was_leaving():
    t = Table("o A . .").wound("A", 3).move("A", "C1 D1").score(1).score(0)
    assert t.told(e.Killed) == [e.Killed("A", "B1", "", False)]


def test_5_3_attacking_none_of_the_close_monsters_draws_them_all_afterwards():
    t = Table("og A X").attack("A", "X").score(0).score(0).score(0)
    assert [event.why for event in t.told(e.Attacked)] == ["action", "guard", "guard"]
    t = Table("og A X").attack("A", "o").score(0)
    assert isinstance(t.question, q.Payback)


def test_5_4_even_after_a_miss_the_monster_may_move_and_attack():
    t = Table("A . o").attack("A", "o", "s-03").score(0)
    with t.refuses("out_of_reach"):
        t.pay_back("o")
    with t.refuses("no_points"):
        t.pay_back("o", "B1 A1")
    assert t.pay_back("o", "B1").rolling() == ("o", "attack", 3)


def test_5_4_either_part_may_be_skipped_and_doors_cost_a_monster_too():
    t = Table("A . t [] .").attack("A", "t", "s-03").score(0).pay_back("t", "C1|D1 D1", attack=False)
    assert (t["t"].space, len(t.told(e.Attacked))) == ("D1", 1)


def test_5_5_only_one_of_several_monsters_pays_back():
    t = Table("o A o", cards={"A": "s-01 04-14"}).attack("A", "o").score(0)
    assert len(t.question.monsters) == 2
    t.pay_back("o2").score(0)
    assert isinstance(t.question, q.ChooseAction)


def test_5_6_a_killed_monster_pays_back_first_and_healing_cannot_save_it():
    t = Table("A l").attack("A", "l").score(3).pay_back("l")
    assert t["l"].space == "B1"
    t.throw("crit sword sword", "sword").score(1)
    assert (t["l"].space, t.coins("blue")) == ("", 2)


def test_5_7_overkill_counts_this_attacks_wounds_alone():
    t = Table("A o").attack("A", "o").score(3)
    assert t["o"].space == "" and t.told(e.Killed)[0].overkill
    t = Table("A o").wound("o", 1).attack("A", "o").score(2)
    assert isinstance(t.question, q.Payback)


def test_5_8_a_monsters_sweep_hits_its_own_players_heroes_too():
    t = Table("A t X").attack("A", "t").score(0).pay_back("t").score(1).score(0).score(0)
    assert (t["A"].wounds, t["X"].wounds) == (1, 1)


def test_5_9_guards_come_before_the_payback_and_stop_when_the_hero_is_dead():
    t = Table("o A . g").attack("A", "g", "s-03").score(0)
    assert t.rolling()[0] == "o"
    assert isinstance(t.score(0).question, q.Payback)
    t = Table("o A . g").wound("A", 3).attack("A", "g", "s-03").score(0).score(1).score(0)
    assert t.question == Table("o . . g").turn_of("red").question


def test_a_guard_or_payback_may_be_waved_on_until_its_dice_are_thrown():
    t = Table("A . .\no . .").move("A", "B1").done()
    assert (t["A"].space, t["A"].wounds, t.told(Struck)) == ("B1", 0, [])
    t = Table("A o").attack("A", "o").score(0).pay_back("o").throw("sword")
    with t.refuses("dice_owed"):
        t.done()
