"""The judge can fail: each fault is planted in the table's game, and must be caught."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from table.controller.commands import Reply
from table.evidence.doubts import Doubt, Option
from table.evidence.meanings import Meaning
from table.rules import answers as a
from tests.rules.board import Table
from tests.ui.scenes import first_turn
from ui.virtual import judge
from ui.virtual.evening import Evening
from ui.virtual.figures import Figures
from ui.virtual.habits import REAL, Habits
from ui.virtual.judge import Dispute, Point, Unsaid
from ui.virtual.own_game import OwnGame
from ui.virtual.screenwork import Screenwork
from ui.virtual.seat import Seat

ORC = "orc_marauder#1"
BLADE, SLING = a.Attack("diva", "s-01", ORC), a.Attack("diva", "s-03", ORC)
ONE_HIT, NO_SAVE = a.Thrown(("sword", "bow", "bow")), a.Thrown(("blank",) * 4)
PAYBACK = [a.PayBack(ORC), ONE_HIT, NO_SAVE]
PLANTED = {
    "route": (
        [a.Move("greensleeves", ("F1",))],
        [a.Move("greensleeves", ("E1|E2", "F1"))],  # to the same space, but it opens a door on the way
    ),
    "target": ([BLADE, ONE_HIT], [a.Attack("diva", "s-01", "grom"), ONE_HIT, a.Thrown(("blank",))]),
    "card": ([BLADE, ONE_HIT, *PAYBACK], [SLING, a.Thrown(("bow", "sword")), *PAYBACK]),
    "face": ([BLADE, ONE_HIT, *PAYBACK], [BLADE, a.Thrown(("bow",) * 3), *PAYBACK]),
    "skipped payback": ([BLADE, ONE_HIT, *PAYBACK], [BLADE, ONE_HIT, a.Done()]),
}


def judged(theirs, tables):
    state = first_turn()
    state.figures["diva"].space, state.figures["grom"].space = "E2", "E2"
    state.figures["greensleeves"].space, state.figures["maya"].space = "E1", "D1"
    with Evening(state, seed=1) as evening:
        seat, habits = (
            Seat(evening.table, evening.pins, evening.tally, lambda: evening.now),
            Habits({}, Random(1), Counter()),
        )
        own = OwnGame(seat.game.fork(), seat.steps)
        evening.top.lay_cardboard(own.game.referee)
        for answer in theirs:
            own.answer(answer, traced=True)
        for answer in tables:
            evening.table.send(Reply(answer, seat.game.question_id)).result()
        assert seat.steps == len(tables)
        list(Screenwork(own, seat, Figures(evening.top, habits), evening.tally, habits).judge([1]))
        assert not judge.differences(own.game, seat.game)  # they have mended it
        return evening.tally


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_makes_the_turn_wrong_and_costs_touches(fault):
    theirs, tables = PLANTED[fault]
    planted, faithful = judged(theirs, tables), judged(theirs, theirs)
    assert (planted.wrong, faithful.wrong) == (1, 0)
    assert planted.touches["mending the game"] >= 5 > faithful.touches["mending the game"]


@pytest.mark.parametrize(
    ("override", "what"),
    [
        (a.SetSpace("A", "C1"), "position"),
        (a.SetFigure("orc_marauder#1", "wounds", 1), "wounds"),
        (a.SetCard("A", "s-01", "exhausted"), "cards"),
        (a.SetCoins("red", 3), "coins"),
        (a.SetDoor("B1|C1", True), "doors"),
        (a.SetToken("healing", "A", True), "tokens"),
        (a.SetQuest("blue", "pvp:red", True), "quests"),
        (a.GiveTurn("red"), "turn"),
    ],
)
def test_every_point_is_compared(override, what):
    theirs, tables = Table("A o [] ."), Table("A o [] .").answer(override)
    assert {point.what for point in judge.differences(theirs.game, tables.game)} == {what}


def test_markers_are_compared_too():
    theirs, tables = (Table("A X Y", heroes={"A": "papa_ruk"}).use("A").pick(hero) for hero in "XY")
    assert {point.what for point in judge.differences(theirs.game, tables.game)} == {"markers"}


def test_twins_are_interchangeable_only_while_they_differ_in_nothing():
    def hit(board, orc):
        return Table(board).attack("A", orc).score(1).done().game

    assert judge.differences(hit("A oo", "o"), hit("A oo", "o2")) == set()
    assert judge.differences(hit("o A o", "o"), hit("o A o", "o2")) == {Point("wounds", "orc_marauder")}


def test_a_turn_that_nobody_closed_is_no_difference_but_a_move_that_was_missed_is():
    theirs, tables = Table("A . .").move("A", "B1"), Table("A . .").move("A", "B1")
    unsaid = [Unsaid(theirs.game.fork(), theirs.question, a.Done())]
    theirs.done()
    assert judge.differences(theirs.game, tables.game, unsaid) == set()
    assert judge.differences(theirs.game, tables.game) == {Point("turn")}
    assert Point("position", "A") in judge.differences(theirs.game, Table("A . .").game, unsaid)


def test_an_announced_guess_excuses_only_what_it_is_about():
    attack = Meaning("attack", "A", target="orc_marauder", cards=("s-01",))
    guess = Dispute(Doubt("throw", options=(Option("play", attack),)), (replace(attack, cards=("s-03",)),))
    points = {
        Point("cards", "A"),
        Point("cards", "B"),
        Point("wounds", "X"),
        Point("coins", "red"),
        Point("doors"),
    }
    assert judge.unannounced(points, [guess], Table("A o").game) == points - {Point("cards", "A")}


def test_every_real_habit_comes_at_least_once_in_twenty_chances():
    assert min(REAL.values()) >= 1 / 20


def test_players_know_two_quick_moves_again_when_the_table_shows_them_as_one():
    def move(origin, space, tokens=()):
        return Meaning("move", "A", space, way=((), (), tokens, ()), route=object(), origin=origin)

    own = OwnGame(Table("A . .").game, 0)
    own.note(1, move("A1", "C1", ("C1",)))
    own.note(2, move("C1", "B1"))
    straight, by_the_token = move("A1", "B1"), move("A1", "B1", ("C1",))
    doubt = Doubt("move", options=(Option("play", straight), Option("play", by_the_token)), at=3)
    assert own.meant(doubt) == (by_the_token,)
