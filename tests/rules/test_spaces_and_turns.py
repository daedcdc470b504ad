"""Rules 2 and 3."""

from table.rules import answers as a
from table.rules import questions as q
from table.rules.rulebook import Refused
from tests.rules.board import Table


def test_2_1_close_is_the_same_space_or_one_beside_it_with_no_wall_or_closed_door():
    t = Table("""
        .  .  .
        .  -  .
        . ][ A [] .
        .  .  .
    """)
    assert set(t.r.close("B2")) == {"B2", "A2", "B3"}


def test_2_1_portals_make_nothing_close():
    t = Table("A . . X", portals={"blue": ("A1", "D1")})
    with t.refuses("out_of_reach"):
        t.attack("A", "X")


def test_2_2_heroes_of_a_guild_are_allies_and_everyone_else_an_enemy():
    t = Table("B A Xo")
    with t.refuses("not_an_enemy"):
        t.attack("A", "B")
    t.game.check(a.Attack("A", "s-01", "X"))
    t.game.check(a.Attack("A", "s-01", t["o"].id))


def test_2_3_a_full_space_can_be_crossed_with_an_ally_in_it_but_not_stopped_in():
    t = Table("A BX .")
    with t.refuses("full"):
        t.move("A", "B1")
    assert t.move("A", "B1 C1")["A"].space == "C1"


def test_2_4_two_enemies_block_crossing_and_sight_but_can_be_targeted():
    t = Table("A XY Z")
    with t.refuses("blocked"):
        t.move("A", "B1 C1")
    with t.refuses("no_sight"):
        t.attack("A", "Z", "s-03")
    assert t.attack("A", "X", "s-03").rolling() == ("A", "attack", 2)


def test_2_5_one_enemy_can_be_joined_crossed_and_seen_through():
    t = Table("A X . Y")
    assert t.sees("A", "D1")
    assert t.move("A", "B1").move("A", "C1")["A"].space == "C1"


def test_2_6_sight_has_any_range_and_stops_at_walls_closed_doors_and_blocked_spaces():
    assert Table("A . . . . . . . .").sees("A", "I1")
    assert Table("A ][ .").sees("A", "B1")
    assert not Table("A | .").sees("A", "B1")
    assert not Table("A [] .").sees("A", "B1")
    assert not Table("A # .").sees("A", "C1")


def test_2_7_a_line_through_a_corner_needs_one_clear_way_round_it():
    assert Table("A | . \n . .").sees("A", "B2")
    assert not Table("A | . \n . | .").sees("A", "B2")
    assert Table("A . . . \n . # . . \n").sees("A", "D2")  # the corner of B1, B2, C1 and C2


def test_2_8_figures_in_one_space_see_each_other():
    assert Table("AX").attack("A", "X", "s-03").rolling() == ("A", "attack", 2)


def test_3_1_a_turn_activates_one_hero_or_rests():
    t = Table("A . B .")
    with t.refuses("must_act"):
        t.done()
    t.move("A", "B1")
    with t.refuses("not_your_hero"):
        t.move("B", "D1")
    with t.refuses("too_late_to_rest"):
        t.answer(a.Rest())
    t.done().answer(a.Rest()).done()
    assert t.move("A", "A1")["A"].space == "A1"  # the same hero again


def test_3_2_move_and_attack_in_either_order_but_never_a_move_round_the_attack():
    t = Table("A X . .")
    t.attack("A", "X").score(0)
    with t.refuses("already_attacked"):
        t.attack("A", "X", "s-03")
    assert t.move("A", "B1 C1 D1")["A"].space == "D1"

    t = Table("A . X .")
    t.move("A", "B1").attack("A", "X").score(0)
    assert t.question.who == "red"


def test_3_3_three_points_buy_steps_and_doors():
    t = Table("A [] . . .")
    with t.refuses("door_closed"):
        t.move("A", "B1")
    with t.refuses("no_points"):
        t.move("A", "A1|B1 B1 C1 D1")
    t.move("A", "A1|B1 B1 A1|B1")
    assert (t["A"].space, t.r.scene.open_doors) == ("B1", {"A1|B1": False})


def test_3_3_a_door_must_be_on_an_edge_of_the_heros_space():
    t = Table("A . [] . | .")
    with t.refuses("no_door"):
        t.move("A", "B1|C1")
    with t.refuses("not_close"):
        t.move("A", "D1")


def test_3_4_a_portal_leads_to_an_unblocked_one_of_its_colour():
    t = Table("A | XY | BC . | .", portals={"blue": ("A1", "B1", "C1"), "red": ("E1", "D1")})
    with t.refuses("blocked"):
        t.move("A", "@B1")
    with t.refuses("no_portal"):
        t.move("A", "@E1")
    with t.refuses("full"):
        t.move("A", "@C1")
    assert t.move("A", "@C1 D1")["A"].space == "D1"


def test_3_5_tokens_are_picked_up_in_passing_and_for_free():
    t = Table("A ? . .")
    t.move("A", "B1 C1 D1").pick("healing")
    assert (t.carried("A"), t["A"].space) == (["healing"], "D1")


def test_3_5_an_enemy_keeps_a_token_until_it_is_killed():
    t = Table("Ag? .")
    t.attack("A", "g").score(2)
    assert isinstance(t.question, q.Reveal)


def test_3_5_only_the_active_hero_picks_up():
    t = Table("A . B?")
    t.move("A", "B1").done()
    assert t.question.who == "red"
    assert t.carried("B") == []


def test_a_refusal_cites_the_rulebooks_page():
    assert [Refused(reason).page for reason in ("no_points", "no_sight", "too_dear")] == [14, 15, 24]


def test_an_answer_to_an_earlier_question_is_stale():
    t = Table("A . .")
    asked = t.game.question_id
    t.move("A", "B1")
    with t.refuses("stale"):
        t.game.answer(a.Move("A", ("C1",)), asked)
