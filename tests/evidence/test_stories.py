"""People at their own pace, as the arbiter follows them. Heroes have a blade (3 dice) and a sling (2)."""

from table.evidence import search
from table.evidence.doubts import Chore
from table.evidence.observations import Moved, Told
from table.evidence.pieces import places
from table.rules import answers as a
from table.rules import questions as q
from tests.evidence.story import Story

TWO_SLINGS = {"A": "s-03 s-05"}  # both ranged, with two dice


def test_a_throw_that_only_one_attack_fits_is_that_attack():
    s = Story("A o").throw("sword bow bow")
    assert (s["o"].wounds, s.spent("A"), type(s.question), s.questions) == (1, ["s-01"], q.Payback, [])


def test_a_crits_extra_die_and_the_payback_do_not_break_the_open_question_of_which_attack():
    s = Story("A o", cards=TWO_SLINGS).throw("crit sword")
    [which] = (each for each in s.doubts if len({option.meaning.cards for option in each.options}) > 2)
    s.throw("sword", "sword sword bow", "blank")
    [still] = (each for each in s.doubts if each.about == which.about)
    assert (s["o"].wounds, s["A"].wounds) == (1, 2)
    s.choose(still, cards=("s-05",))
    assert (s.spent("A"), s["o"].wounds, s["A"].wounds, s.questions) == (["s-05"], 1, 2, [])


def test_a_question_waits_until_nothing_else_is_likely_to_settle_it():
    s = Story("X . A . Y").throw("bow bow")
    assert [each.pressing for each in s.questions] == [False]
    s.throw("blank").wait(3)
    assert [each.pressing for each in s.questions] == [True]


def test_taking_the_monster_off_says_which_was_the_target():
    s = Story("g . A . g").throw("bow bow")
    assert len(s.questions) == 1
    s.see(g2="")
    assert (s["g"].space, s["g2"].space, s.questions, s.chores) == ("A1", "", [], ())


def test_defense_dice_say_that_the_target_was_a_hero():
    s = Story("g . A . X").throw("bow sword", "blank")
    assert (s["X"].wounds, s["g"].wounds, s.questions) == (1, 0, [])


def test_nothing_is_asked_when_the_answer_would_change_nothing():
    s = Story("X . A . Y").throw("sword sword")  # a sling that misses, whoever it was aimed at
    s.wait(10)
    assert (s.spent("A"), s.questions) == (["s-03"], [])


def test_the_next_players_throw_is_not_given_to_the_previous_one():
    s = Story("A . . | X o").see(A="B1").throw("sword sword sword")
    assert (s.spent("A"), s.spent("X"), s["o"].space) == ([], ["s-01"], "")


def test_a_throw_that_either_player_could_have_made_is_not_given_to_one_in_silence():
    s = Story("A . o | X o").see(A="B1").throw("sword bow bow")
    [doubt] = [each for each in s.doubts if each.kind == "throw"]
    assert {option.meaning.figure for option in doubt.options} >= {"A", "X"}
    s.see(o2="D1")  # it pays back, so it was the one attacked
    assert (s.spent("A"), s.spent("X"), s["o2"].wounds) == ([], ["s-01"], 1)


def test_a_door_opened_for_a_shot_is_supposed_and_said():
    s = Story("A [] . o").throw("bow sword")
    assert (s.game.state.scene.open_doors, s["o"].wounds) == ({"A1|B1": True}, 1)
    assert [doubt.options[0].meaning.route.steps for doubt in s.doubts] == [("A1|B1",)]


def test_a_throw_that_is_for_nothing_is_said_to_be():
    s = Story("A | o").throw("sword sword bow")
    assert [(doubt.kind, doubt.options[0].meaning.kind, doubt.asked) for doubt in s.doubts] == [
        ("throw", "nothing", False)
    ]


def test_a_forgotten_payback_is_named():
    s = Story("A o | X .").throw("bow bow bow").see(X="D1")
    assert (s.question.active, s.skipped) == ("X", [("payback", "orc_marauder")])


def test_a_forgotten_guard_is_named():
    s = Story("o A . . | X .").see(A="D1").see(X="F1")
    assert (s["A"].space, s["A"].wounds, s.skipped) == ("D1", 0, [("guard", "orc_marauder")])


def test_a_forgotten_spawn_is_named_and_its_monsters_stay_on_the_tile():
    s = Story("A g | X . .", spawn={"sword+sword": "E1"}).throw("sword sword bow").see(g="").see(X="D1")
    assert (s.game.state.scene.spawn_tile, s.skipped) == (["goblin_archer#1"], [("spawn", "goblin_archer")])


def test_a_rest_that_nobody_told_is_named():
    s = Story("A . | X .", lambda t: t.answer(a.SetCard("A", "s-01", "exhausted"))).see(X="D1")
    assert (s.spent("A"), s.question.active, s.skipped) == ([], "X", [("rest", "blue")])


def test_three_turns_in_one_picture_are_recovered_with_their_dice():
    s = Story("A . o | X . .\nB . . | Y . .").hide()
    s.throw("sword sword sword").see(A="B1", o="", X="F1", B="C2")
    assert [s[mark].space for mark in "AoXB"] == ["B1", "", "F1", "C2"]
    assert (s.game.state.scene.turn, s.game.state.guilds["blue"].coins, s.chores) == (3, 1, ())


def test_a_hero_that_moved_twice_unseen_is_followed_and_the_stretch_is_asked_about():
    s = Story("A . . . . . . | X .").hide().see(A="G1", X="I1")
    assert (s["A"].space, s["X"].space, [each.kind for each in s.questions]) == ("G1", "I1", ["hidden"])


def test_a_hero_that_is_put_back_never_moved():
    s = Story("o A . .\n. . . B").see(A="D1").see(A="B1").see(B="C2")
    assert (s.question.active, s["A"].space, s.skipped, s.questions) == ("B", "B1", [], [])


def test_dice_that_were_toyed_with_are_taken_back_when_the_real_turn_comes():
    s = Story("A o | B .").throw("bow bow bow").see(B="D1")
    s.see(X="D2")
    assert (s.spent("A"), s["B"].space, s.skipped) == ([], "D1", [])


def test_a_monster_taken_off_before_its_payback_still_pays_back():
    s = Story("A o").throw("sword sword bow").see(o="")
    assert (type(s.question), s.questions) == (q.Payback, [])
    s.throw("sword bow bow", "blank")
    assert (s["A"].wounds, s["o"].space, s.chores) == (1, "", ())


def test_a_dead_monster_left_standing_is_a_chore_for_as_long_as_it_stands():
    s = Story("A o | X .").throw("sword sword sword").see(X="D1")
    assert (s.question.active, s.chores) == ("X", (Chore("orc_marauder#1", "B1", ""),))
    assert s.see(o="").chores == ()


def test_a_monster_that_survived_and_is_taken_off_is_missed_and_not_killed():
    s = Story("A o").throw("sword bow bow", "bow bow bow").see(o="")
    s.wait(9)
    assert (s["o"].space, [each.seen for each in s.questions]) == (
        "B1",
        [(Chore("orc_marauder#1", "", "B1"),)],
    )
    assert s.see(o="B1").questions == []


def test_a_die_that_comes_late_completes_the_attack_that_it_belongs_to():
    s = Story("A X").throw("sword sword", "sword", "blank")
    assert (s.spent("A"), s["X"].wounds) == (["s-01"], 3)


def test_a_throw_with_a_die_too_many_that_is_made_again_counts_once():
    s = Story("A X").throw("sword sword sword sword", "sword bow bow", "blank")
    assert (s.spent("A"), s["X"].wounds) == (["s-01"], 1)


def test_the_attacks_on_offer_all_fit_the_dice():
    s = Story("A o . g", cards={"A": "s-01 s-03 s-05"}).throw("sword sword")
    assert {option.meaning.cards for option in s.questions[0].options} == {("s-03",), ("s-05",), ()}


def test_play_goes_on_past_a_token_that_nobody_named_and_the_answer_is_worked_in_later():
    s = Story("A ? | X .").see(A="B1").see(X="D1")
    [asked] = s.questions
    assert (s.question.active, asked.kind) == ("X", "choice")
    s.choose(asked, target="trap")
    assert (s.question.active, s["A"].wounds, s.questions) == ("X", 1, [])


def test_the_guards_that_are_thrown_for_say_which_way_a_hero_went():
    board = "A . o\n. . ."  # to B2 by B1 passes the orc, and by A2 does not
    assert Story(board).see(A="B2").question.active == "A"
    s = Story(board).see(A="B2").throw("sword bow bow", "blank")
    assert (s["A"].space, s["A"].wounds, s.spent("A")) == ("B2", 1, [])


def test_a_touch_given_after_a_guess_survives_its_correction():
    s = Story("A . X", cards=TWO_SLINGS).throw("bow bow", "blank").touch(a.Done()).touch(a.Rest())
    s.choose(s.doubts[0], cards=("s-05",))
    assert (s.spent("A"), type(s.question), s.question.who) == (["s-05"], q.Resting, "red")


def test_dice_thrown_for_an_attack_that_is_only_then_made_possible_by_touch_are_used():
    s = Story("A . . . X", cards={"A": "s-01"}, before=lambda t: t.move("A", "B1 C1")).throw(
        "sword sword bow"
    )
    s.touch(a.Move("A", ("D1",)))
    assert (s.spent("A"), s.question.hits) == (["s-01"], 2)


def test_a_move_that_the_camera_is_unsure_of_is_never_taken_in_silence():
    s = Story("A . .")
    s.observe(Moved(1, 0, {"blue-A": "B1"}, ((2.0, {"blue-A": "C1"}),)))
    [doubt] = s.doubts
    assert [option.meaning.space for option in doubt.options] == ["B1", "C1"]


def test_what_is_some_turns_old_is_closed_so_that_memory_stays_bounded():
    s = Story("A . | X .")
    for turn in range(40):
        s.see(**({"X": "DC"[turn // 2 % 2] + "1"} if turn % 2 else {"A": "BA"[turn // 2 % 2] + "1"}))
    assert (s.game.state.scene.turn, len(s.arbiter.moments) <= 6, len(s.arbiter.best.claims) <= 8) == (
        40,
        True,
        True,
    )


def test_a_spawn_rolls_crit_adds_no_die():
    s = (
        Story("A g | X . .", spawn={"sword+crit": "E1"})
        .throw("sword sword bow")
        .see(g="")
        .throw("crit sword")
    )
    assert (s.question.who, s.chores) == ("red", (Chore("goblin_archer#1", "", "E1"),))


def test_white_dice_that_keep_coming_while_an_attack_lacks_a_die_are_said_not_to_count():
    s = Story("A X", before=lambda t: t.game.answer(a.Attack("A", "s-01", "X"))).throw("sword sword", "save")
    assert not any(each.options[0].meaning.kind == "nothing" for each in s.doubts)
    s.throw("blank")
    assert (s.question.owed, [each.options[0].meaning.kind for each in s.doubts][-1]) == (1, "nothing")


def test_a_question_that_only_the_players_can_answer_outlasts_the_guesses():
    s = Story("A ? | X . | . .").see(A="B1")
    for turn in range(8):
        s.see(**({"A": "AB"[turn // 2 % 2] + "1"} if turn % 2 else {"X": "DC"[turn // 2 % 2] + "1"}))
    assert [each.kind for each in s.questions] == ["choice"]


def test_a_survivor_that_is_taken_off_is_said_to_be_alive_before_anyone_is_asked():
    s = Story("A o").throw("sword bow bow", "bow bow bow").see(o="")
    assert [each for each in s.doubts if each.kind == "difference"] == []
    s.wait(2.5)
    [remark] = (each for each in s.doubts if each.kind == "difference")
    assert (remark.asked, remark.seen) == (False, (Chore("orc_marauder#1", "", "B1"),))


def test_play_that_goes_on_without_a_die_that_is_owed_is_not_all_taken_for_miscounts():
    s = Story("g . A . X").point("g").throw("crit sword")  # an idle finger, and dice toyed with
    assert s.spent("A") == ["s-03"]
    s.throw("bow bow", "blank", "bow sword", "blank")
    assert (s.spent("X"), "skipped" in [each.kind for each in s.questions]) == (["s-03"], True)


def test_many_moves_behind_one_picture_do_not_use_up_the_effort_that_its_throws_need(monkeypatch):
    monkeypatch.setattr(search, "HIDDEN_EFFORT", 30)
    s = Story("g . A . X . .\n- - - - - - -\n. . B . . . Y\n. . C . . . Z").hide()
    s.throw("bow bow", "blank").see(B="B2", C="B3", Y="F2", Z="F3")
    assert (s.spent("B"), s["Y"].wounds, s.game.state.scene.turn) == (["s-03"], 2, 4)


def test_after_hidden_turns_are_told_only_the_cameras_word_on_monsters_stands():
    s = Story("A B g o")
    muddled = s.arbiter.best.pieces.see({"blue-A": "B1", "blue-B": "", "red-1": "A1"}, 0)
    s.table.answer(a.SetSpace("goblin_archer#1", ""))
    told = muddled.retold(s.table.game)
    assert (told.loose, told.away) == ({}, [])
    assert told.chores(places(s.table.game)) == (Chore("goblin_archer#1", "C1", ""),)


def test_two_tokens_of_one_space_keep_their_own_answers_when_the_first_has_grown_old():
    s = Story("A ? | X . | . .", tokens={"face_down": "B1"}).see(A="B1").handle("B1*2")
    for turn in range(8):
        s.see(**({"A": "AB"[turn // 2 % 2] + "1"} if turn % 2 else {"X": "DC"[turn // 2 % 2] + "1"}))
        if turn == 5:
            s.choose(s.questions[0], target="healing")
    [second] = s.questions
    s.choose(second, target="refreshing")
    assert sorted(token.kind for token in s.game.state.scene.tokens) == ["healing", "refreshing"]


def test_a_question_about_hidden_turns_outlasts_the_guesses():
    s = Story("A . . . . . . | X .").hide().see(A="G1", X="I1")
    for turn in range(8):
        s.see(**({"A": "FG"[turn // 2 % 2] + "1"} if turn % 2 else {"X": "HI"[turn // 2 % 2] + "1"}))
    assert "hidden" in [each.kind for each in s.questions]


def test_at_which_of_two_guards_alike_a_hero_fell_is_a_guess_when_it_drops_something():
    def laden(t):
        t.answer(a.SetFigure("A", "wounds", 3))
        t.answer(a.SetToken("healing", "A", True))

    s = Story("A o . | X .", laden).see(A="C1").throw("sword sword sword", "blank").see(A="")
    [guess] = (each for each in s.doubts if each.at == 3.0)
    assert [each.space for each in s.game.state.scene.tokens] == ["A1"]
    s.choose(guess, target_space="B1")
    assert [each.space for each in s.game.state.scene.tokens] == ["B1"]
    assert s.skipped == [("guard", "orc_marauder")]


def test_a_guard_forgotten_in_hidden_turns_is_named_once_those_are_said_to_be_right():
    s = Story("o A . . . . . . | X .").hide().see(A="H1", X="J1")
    assert [each.kind for each in s.doubts] == ["hidden"]
    s.choose(s.questions[0])
    assert (s.questions, s.skipped) == ([], [("guard", "orc_marauder")])


def test_hidden_turns_are_asked_about_again_when_a_correction_changes_what_was_said_to_be_right():
    s = Story("A o . . . . . | X .\n- - - - - - - - -\nB . . . . . . | . .", cards=TWO_SLINGS)
    s.throw("bow sword", "bow bow bow").see(X="I1").hide().see(B="G2", X="H1")
    s.choose(*s.questions)
    [card] = s.doubts
    s.choose(card, cards=card.options[1].meaning.cards)
    assert [each.kind for each in s.questions] == ["hidden"]


def test_a_guess_that_the_table_changes_late_can_still_be_put_right():
    s = Story("A o | X .\n- - - -\nB . | . .", cards=TWO_SLINGS).throw("sword sword", "bow bow bow")
    s.see(X="D1").see(B="B2").see(X="C1")
    assert s.doubts[0].options[0].meaning.cards == ("s-03",)
    again = a.Attack("A", "s-03", "orc_marauder#1")  # so the earlier attack was with the other sling
    s.observe(Told(s.wait(), again, (q.ChooseAction, "blue", True)))
    s.throw("sword sword", "bow bow bow")
    assert (s.arbiter.throws[0].at, s.arbiter.best.claims[0].meaning.cards) == (1.5, ("s-05",))
