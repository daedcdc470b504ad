"""What hands do on the board, seen only through the camera."""

from table.controller import commands
from table.evidence.doubts import Chore
from table.rules import answers as a
from table.rules import questions as q
from table.virtual import hands
from ui.virtual.evening import Evening
from ui.virtual.games import demo_game

MISSES = ("bow",) * 3


def test_a_move_picks_the_hero_and_its_route_through_a_door(seated):
    t = seated()
    t.carry("greensleeves", "E2")
    assert (t.question.active, t.question.points, t.space_of("greensleeves")) == (
        "greensleeves",
        {"greensleeves": 1},
        "E2",
    )
    assert t.game.state.scene.open_doors["E1|E2"]


def test_a_move_away_from_a_monster_draws_its_guard_and_the_dice_answer_it(seated):
    t = seated("E2")
    t.carry("diva", "D3")
    assert (t.view.doubt, t.question.figure, t.question.owed) == (None, "orc_marauder#1", 3)
    t.throw("sword", "sword", "bow")
    t.throw("shield", "blank", "blank", "blank")
    assert t.game.state.figures["diva"].wounds == 1


def test_a_move_in_hops_is_one_move_and_putting_it_back_is_none(seated):
    t = seated()
    t.carry("diva", "E1")
    t.carry("diva", "D1")
    assert (t.question.may_rest, t.view.doubt) == (True, None)
    t = seated()
    t.carry("diva", "E1")
    t.carry("diva", "F1")
    assert (t.space_of("diva"), t.question.points) == ("F1", {"diva": 1})


def test_the_next_players_move_ends_a_turn_with_nothing_pending(seated):
    t = seated()
    t.carry("diva", "E1")
    t.carry("scarlet", "E9")
    assert (t.question.who, t.question.active) == ("red", "scarlet")


def test_nudges_a_resting_hand_and_a_bump_are_no_moves(seated):
    t = seated()
    for piece in t.top.pieces[::4]:
        t.top.nudge(piece)
    t.act(hands.linger(t.top, "E5"))
    t.top.bump()
    t.wait(12)
    assert (t.game.question_id, t.view.doubt, t.view.tracking) == (
        t.table.journal.game.question_id,
        None,
        "watching",
    )
    assert t.table.journal.position == 0


def test_an_illegal_move_gets_its_reason_and_goes_away_when_put_back(seated):
    t = seated()
    t.carry("diva", "H5")
    assert (t.view.doubt.refused.reason, t.view.doubt.seen) == ("no_points", (Chore("diva", "H5", "D1"),))
    t.carry("diva", "D1")
    assert (t.view.doubt, t.table.journal.position) == (None, 0)


def test_an_illegal_move_can_be_allowed_anyway(seated):
    t = seated()
    t.carry("diva", "H5")
    t.settle("allow")
    assert (t.space_of("diva"), t.question.active, t.view.doubt) == ("H5", "diva", None)


def test_an_undo_says_which_figure_goes_where(seated):
    t = seated()
    t.carry("greensleeves", "E2")
    t.send(commands.Undo())
    assert t.view.chores == (Chore("greensleeves", "E2", "E1"),)
    t.carry("greensleeves", "E1")
    assert (t.view.chores, t.view.doubt, t.question.may_rest) == ((), None, True)


def test_a_dead_monster_left_standing_holds_nothing_up(seated):
    t = seated("E2")
    t.throw("sword", "sword", "sword")  # only the Rusty blade throws three
    if t.view.doubt:
        t.settle("play")
    assert t.view.chores == (Chore("orc_marauder#1", "E3", ""),)
    t.carry("scarlet", "E9")
    assert t.question.active == "scarlet"


def test_a_paybacks_move_is_read_from_the_board(seated):
    t = seated("E2")
    t.touch(a.Attack("diva", "s-01", "orc_marauder#1"))
    t.throw(*MISSES)
    assert isinstance(t.question, q.Payback)
    t.carry("orc_marauder#1", "E2", origin="E3")
    assert (t.space_of("orc_marauder#1"), t.question.figure) == ("E2", "orc_marauder#1")


def test_a_forced_misread_is_back_in_step_after_one_tap(seated):
    t = seated()
    truth = t.top.pieces
    t.top.pieces = [piece for piece in truth if piece.kind != "maya"]
    t.top.put("maya", "blue", "H5")  # the camera is shown a move that nobody made
    t.wait(1)
    t.top.pieces, wrong = truth, t.view.doubt
    assert wrong.seen == (Chore("maya", "H5", "F1"),)
    t.settle("nothing_moved")
    t.wait(1)
    t.carry("greensleeves", "E2")
    assert (t.space_of("greensleeves"), t.space_of("maya"), t.view.doubt, t.view.chores) == (
        "E2",
        "F1",
        None,
        (),
    )


def test_a_missing_figure_is_shown_as_a_difference_and_mended_either_way(seated):
    for mend, space in (("trust_board", ""), ("put_back", "C5")):
        t = seated()
        t.carry("orc_marauder#4", "", origin="C5")
        t.wait(9)
        assert t.view.doubt.kind == "difference"
        t.settle(mend)
        assert (t.space_of("orc_marauder#4"), t.view.doubt) == (space, None)


def test_tracking_can_be_paused_and_taken_up_again(seated):
    t = seated()
    t.send(commands.Track(False))
    t.carry("greensleeves", "E2")
    assert (t.view.tracking, t.space_of("greensleeves")) == ("paused", "E1")
    t.touch(a.Move("greensleeves", ("E1|E2", "E2")))
    t.send(commands.Track(True))
    t.wait(1)
    t.carry("scarlet", "E9")
    assert (t.question.active, t.view.doubt) == ("scarlet", None)


def test_a_game_resumed_on_a_cleared_board_lists_where_each_figure_goes(seated):
    t = seated()
    save, standing = t.view.save, len(t.top.pieces)
    t.send(commands.CloseGame())
    t.top.pieces = []
    t.send(commands.OpenGame(save))
    t.wait(2)
    assert len(t.view.chores) == standing
    t.carry("diva", "D1")
    assert len(t.view.chores) == standing - 1


def test_a_returning_hero_is_the_one_that_the_screen_names_and_is_announced_as_a_guess(seated):
    t = seated()
    t.touch(a.SetSpace("greensleeves", ""))
    t.carry("greensleeves", "", origin="E1")
    t.touch(a.SetSpace("maya", ""))
    t.carry("maya", "", origin="F1")
    t.touch(a.Rest())
    t.act(hands.carry(t.top, None, "greensleeves", "blue", "D1"))
    [guess] = t.view.guesses
    assert [option.meaning.figure for option in guess.options if option.meaning.figure] == [
        "greensleeves",
        "maya",
    ]


def test_a_forgotten_payback_is_named_and_one_touch_goes_back_while_the_next_move_waits(seated):
    t = seated("E2")
    t.touch(a.Attack("diva", "s-01", "orc_marauder#1"))
    t.throw(*MISSES)
    t.carry("scarlet", "E9")
    skipped = t.view.headline
    assert (t.question.active, skipped.options[0].meaning.why) == ("scarlet", "payback")
    t.settle("go_back", skipped)
    assert (type(t.question), t.view.doubt, t.view.chores) == (q.Payback, None, ())
    t.throw(*MISSES)
    assert (t.question.active, t.space_of("scarlet")) == ("scarlet", "E9")


def test_an_arm_that_stays_is_told_of_and_what_was_played_under_it_is_caught_up_with(seated):
    t = seated()
    t.top.lean_on("E5")
    t.wait(1)
    t.carry("diva", "E1")
    t.carry("scarlet", "E9")
    t.wait(5)
    assert ([notice.kind for notice in t.view.notices], "E5" in t.view.stalled) == (["board_covered"], True)
    t.top.lean_on(None)
    t.wait(1.5)
    assert (t.space_of("diva"), t.question.active, t.view.notices) == ("E1", "scarlet", ())


def test_placing_heroes_takes_the_one_that_the_screen_names_and_asks_nothing():
    with Evening(demo_game(), seed=1, habits={}) as evening:
        while evening.table.view.game.state.phase != "turn":
            evening.tick(hurry=True)
            assert not any(
                each.asked for each in (evening.table.view.doubt, *evening.table.view.guesses) if each
            )
        assert evening.tally.taps == 0


def test_hidden_turns_are_told_by_touch_and_the_table_supplies_their_dice(seated):
    t = seated("E2")
    orc = "orc_marauder#1"
    t.top.lean_on("E5")
    t.wait(1)
    t.throw("sword", "bow", "bow")
    t.throw(*MISSES)
    t.carry("scarlet", "E9")
    t.throw("bow", "bow", "bow", "bow", "bow")  # toyed with
    t.top.lean_on(None)
    t.wait(2)
    t.settle(
        "go_back", next(each for each in (t.view.doubt, *t.view.guesses) if each and each.kind == "hidden")
    )
    assert (t.view.retelling, t.view.chores, t.game.state.figures[orc].wounds) == (3, (), 0)

    t.touch(a.Attack("diva", "s-01", orc))
    assert (t.view.retelling, t.game.state.figures[orc].wounds) == (2, 1)
    t.send(commands.Undo())
    assert (t.view.retelling, t.game.state.figures[orc].wounds) == (3, 0)
    t.send(commands.Undo())
    for answer in (a.Attack("diva", "s-01", orc), a.PayBack(orc, ()), a.Done(), a.Move("scarlet", ("E9",))):
        t.touch(answer)
    assert (t.view.retelling, t.game.state.figures[orc].wounds) == (1, 1)
    t.send(commands.AllTold())
    assert (t.view.retelling, t.view.chores, t.view.guesses, t.space_of("scarlet")) == (None, (), (), "E9")
