"""Fingers, doors and seat buttons, through the cameras and the pins."""

from table.controller.gestures import DWELL
from table.devices import GUIDE_WIRING, LONG_PRESS
from table.rules import answers as a
from table.rules import questions as q
from table.virtual import hands

ORC = "orc_marauder#1"


def button_of(t, guild):
    return GUIDE_WIRING["buttons.confirm"][t.game.state.guilds[guild].player.seat]


def press(t, guild):
    t.wait(0.6)
    t.evening.pins.press(button_of(t, guild))
    t.wait(0.2)
    return t.view.proposal


def test_a_finger_on_the_orc_is_answered_on_the_screen_and_the_strip_and_the_throw_confirms_it(seated):
    t = seated("E2")
    before = list(t.wled.colours)
    t.top.point_at(t.top.find(ORC, t.space_of(ORC)))
    t.wait(0.9)
    named = t.view.proposal.meaning
    assert (named.figure, named.target, named.target_space) == ("diva", "orc_marauder", t.space_of(ORC))
    assert (list(t.wled.colours) != before, t.view.can_undo) == (True, False)
    t.top.point_at(None)
    t.throw("sword", *["bow"] * (named.dice - 1))
    assert (t.game.state.figures[ORC].wounds > 0, t.view.proposal, t.view.doubt) == (True, None, None)


def test_a_door_that_is_turned_over_is_opened(seated):
    t = seated("E1")
    t.carry("greensleeves", "D1", origin="E1")
    t.act(hands.turn_door(t.top, "E1|E2"))
    t.wait(1)
    assert t.game.state.scene.open_doors["E1|E2"]


def test_a_button_steps_through_the_attacks_and_the_throw_takes_the_one_on_show(seated):
    t = seated("E2")
    first, second = press(t, "blue"), press(t, "blue")
    assert (first.nth, second.nth, first.meaning != second.meaning) == (0, 1, True)
    t.wait(DWELL + 0.5)
    assert not t.view.can_undo
    t.throw(*["bow"] * second.meaning.dice)
    spent = [held.card for held in t.game.state.figures[second.meaning.figure].cards if held.exhausted]
    assert spent == list(second.meaning.cards)


def test_a_long_press_rests_but_only_for_the_player_whose_turn_it_is(seated):
    t = seated()
    for guild, resting in (("red", False), ("blue", True)):
        t.evening.pins.hold(button_of(t, guild))
        t.wait(LONG_PRESS + 0.3)
        t.evening.pins.release(button_of(t, guild))
        t.wait(0.6)
        assert isinstance(t.question, q.Resting) == resting


def test_a_long_press_that_bounces_is_not_also_a_short_one(seated):
    t = seated()
    t.touch(a.Activate("diva"))
    t.touch(a.Done())
    t.touch(a.Rest())  # a short press would end this
    t.wait(0.6)
    pins, pin = t.evening.pins, button_of(t, "red")
    pins.press(pin)
    pins.hold(pin)
    t.wait(LONG_PRESS + 0.3)
    pins.release(pin)
    t.wait(0.6)
    assert isinstance(t.question, q.Resting)
    press(t, "red")
    assert t.question.who == "blue"


def test_a_press_ends_a_turn_that_the_same_guilds_extra_turn_follows(seated):
    t = seated("E2")
    for answer in (a.SetToken("extra_turn", "diva", True), a.Attack("diva", "s-01", "orc_marauder#1")):
        t.touch(answer)
    t.throw("bow", "bow", "bow")
    for answer in (a.Done(), a.Use("diva", "extra_turn")):
        t.touch(answer)
    t.carry("diva", "E3")  # which may as well be the first move of the extra turn
    t.throw("bow", "bow", "bow")
    turn = t.game.state.scene.turn
    assert (press(t, "blue"), t.game.state.scene.turn, t.question.who) == (None, turn + 1, "blue")


def test_a_long_press_after_a_rest_that_nobody_told_rests_both(seated):
    t = seated()
    t.touch(a.SetCard("diva", "s-01", "exhausted"))
    t.evening.pins.hold(button_of(t, "red"))
    t.wait(LONG_PRESS + 0.3)
    t.evening.pins.release(button_of(t, "red"))
    t.wait(0.6)
    assert not any(held.exhausted for held in t.game.state.figures["diva"].cards)
    assert (t.game.state.scene.turn > 1, t.view.guesses[0].options[0].meaning.target) == (True, "blue")
