"""Dice, buttons, lights and rivals at the table, and devices that fail in mid-attack."""

import errno

import pytest

from hardware.device import State
from table.controller import commands
from table.devices import GUIDE_WIRING
from table.rules import answers as a
from table.rules import questions as q
from table.saves import StorageError
from table.saves.journal import Journal

ORC = "orc_marauder#1"


def attacking(seated):
    t = seated("E2")
    t.touch(a.Attack("diva", "s-01", ORC))
    return t


def test_a_face_that_was_read_can_be_corrected_with_a_tap(seated):
    t = attacking(seated)
    t.throw("sword", "bow", "bow")
    read = t.view.dice
    t.send(commands.FixFace(read.id, [die.face for die in read.dice].index("bow"), "sword"))
    assert t.game.state.figures[ORC].wounds == 2


def test_too_many_dice_get_one_question_with_the_picture(seated):
    t = attacking(seated)
    t.throw("sword", "bow", "bow", "bow")
    assert (t.view.doubt.kind, t.view.dice.picture is not None, t.question.faces) == ("count", True, ())
    t.send(commands.FixFace(t.view.dice.id, [die.face for die in t.view.dice.dice].index("bow"), ""))
    assert (t.view.doubt, t.game.state.figures[ORC].wounds) == (None, 1)


def test_the_first_throws_of_the_built_in_dice_are_shown_to_be_confirmed_and_never_again(seated):
    t = seated("E2")
    (t.table.data / "arcadia.dice").unlink()
    shown = []
    for reload in (True, False, False, False, False, True):
        if reload:
            t.send(commands.ReloadSettings())
            t.wait(1)
        for answer in (
            a.GiveTurn("blue"),
            a.SetCard("diva", "s-01", "fresh"),
            a.Attack("diva", "s-01", ORC),
        ):
            t.touch(answer)
        t.throw("bow", "bow", "bow")
        shown.append(t.view.doubt is not None and t.view.dice.on_trial)
        if shown[-1]:
            t.settle("use_dice")
        assert isinstance(t.question, q.Payback)
    assert shown == [True] * 4 + [False] * 2


def test_the_acting_seats_button_confirms_and_the_undo_button_undoes(seated):
    t = seated()
    t.touch(a.Move("diva", ("E1",)))
    blue, _, red, _ = GUIDE_WIRING["buttons.confirm"]
    for pin, turn in ((red, "blue"), (blue, "red"), (GUIDE_WIRING["buttons.undo"], "blue")):
        t.wait(1)
        t.evening.pins.press(pin)
        t.wait(0.2)
        assert t.question.who == turn


def test_the_strip_shows_whose_turn_it_is(seated):
    t = seated()
    top, bottom = 20, 104

    def strongest(led):
        return "rgb"[t.wled.colours[led].index(max(t.wled.colours[led]))] if any(t.wled.colours[led]) else ""

    assert (strongest(bottom), strongest(top)) == ("b", "")
    t.touch(a.GiveTurn("red"))
    t.wait(3)
    assert (strongest(bottom), strongest(top)) == ("", "r")


def test_a_guard_a_hit_and_a_death_each_change_the_lights(seated):
    t = seated("E2")
    seen = [t.wled.colours]
    t.touch(a.SetFigure("diva", "wounds", 3))
    for answer in (a.Move("diva", ("E3",)), a.Thrown(("sword",) * 3), a.Thrown(("blank",) * 4)):
        t.touch(answer)
        t.wait(0.4)
        assert t.wled.colours not in seen
        seen.append(t.wled.colours)


def test_a_rival_waits_for_its_figure_to_be_moved_and_says_what_it_does(seated):
    t = seated(rivals=("red",))
    t.touch(a.GiveTurn("red"))
    while not t.view.chores:
        t.wait(0.5)
        if isinstance(t.question, q.Roll):
            t.touch(a.GiveTurn("red"))
    (chore,), asked = t.view.chores, t.game.question_id
    t.wait(5)
    assert (t.view.intent.decision.answer.hero, t.game.question_id) == (chore.figure, asked)
    t.carry(chore.figure, chore.space)
    assert (t.view.chores, t.view.doubt) == ((), None)


def unplugged():
    raise OSError(errno.ENODEV, "No such device")


@pytest.mark.parametrize(
    ("device", "fault"),
    [
        ("tray", State.MISSING),
        ("tray", State.STALLED),
        ("board", State.MISSING),
        ("board", State.STALLED),
        ("lights", State.MISSING),
        ("lights", State.STALLED),
    ],
)
def test_a_device_that_fails_in_mid_attack_is_told_of_played_round_and_back_in_five_seconds(
    seated, device, fault
):
    t = attacking(seated)
    working = t.evening.cameras.get(device)
    if working:
        t.evening.cameras[device] = unplugged if fault is State.MISSING else lambda: None
    elif fault is State.MISSING:
        t.wled.unplug()
    else:
        t.wled.stalled = True
    t.wait(5)
    assert [(notice.subject, notice.status.state) for notice in t.view.notices] == [(device, fault)]
    t.touch(a.Thrown(("sword", "bow", "bow")))
    assert isinstance(t.question, q.Payback)
    if working:
        t.evening.cameras[device] = working
    else:
        t.wled.plug_in()
    t.wait(5)
    assert (t.view.notices, t.view.devices[device].state) == ((), State.OK)
    t.throw("sword", "bow", "bow")
    assert t.question.purpose == "defense"


def test_a_full_disk_stops_play_at_a_notice_until_there_is_room(seated, monkeypatch):
    def full(*_arguments):
        raise StorageError(errno.ENOSPC, "No space left on device")

    t = seated()
    with monkeypatch.context() as disk:
        disk.setattr(Journal, "append", full)
        t.carry("greensleeves", "E2")
        assert ([notice.kind for notice in t.view.notices], t.space_of("greensleeves")) == (
            ["disk_full"],
            "E1",
        )
    t.wait(2)
    assert (t.view.notices, t.space_of("greensleeves")) == ((), "E2")
