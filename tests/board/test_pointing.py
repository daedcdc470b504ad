"""Fingers over the virtual board."""

import cv2
import numpy as np
import pytest

from tests.board.table import START, Table
from vision.board.pointer import Found, Pointer
from vision.board.tracker import Move, Pointing

SKINS = {
    "pale": (185, 200, 235),
    "brown": (70, 100, 150),
    "dark": (35, 50, 80),
    "a blue glove": (210, 140, 60),
}
SEATS = [(-4, 2), (3, 10), (10, 4), (1, -4)]


@pytest.fixture(scope="module")
def table():
    return Table()


@pytest.mark.parametrize("skin", SKINS)
def test_any_hand_names_any_figure_from_any_side(table, skin):
    table.view.skin = SKINS[skin]
    for table.view.seat, name in zip(SEATS, ["goblin-1", "orc-1", "red-1", "goblin-1"], strict=True):
        reading = table.tracker.see(table.picture(finger=table.figures[name].at))
        assert (reading.pointing, reading.settled) == (Pointing(START[name], name, True), False)


def test_an_open_hand_names_nothing(table):
    for table.view.seat in SEATS:
        assert table.tracker.point(table.picture(hand=table.figures["red-1"].at)) is None


def test_an_empty_space_can_be_pointed_at_and_a_gap_cannot(table):
    table.view.seat = SEATS[1]
    assert table.tracker.point(table.picture(finger=(2.5, 4.5))) == Pointing((2, 4), None, True)
    assert table.tracker.point(table.picture(finger=(4.5, 1.5))) is None


def test_a_finger_between_two_figures_is_not_sure():
    table = Table({"orc-1": (1, 3), "orc-2": (2, 3)})
    table.change("orc-1", at=(1.7, 3.3))
    table.look()
    table.view.seat = (2, 10)
    assert not table.tracker.point(table.picture(finger=(2.0, 3.3))).sure


def test_a_pencil_or_the_shadow_of_a_finger_names_nothing(table):
    table.view.seat, at = SEATS[1], table.figures["red-1"].at
    ends = (np.int32(table.view.pixel_of(end)) for end in (at, (1.5, 9)))
    assert table.tracker.point(cv2.line(table.picture(), *ends, (20, 200, 240), 14)) is None
    hand = cv2.absdiff(table.picture(finger=at), table.picture()).max(2) > 8
    shade = 1 - 0.5 * cv2.blur(hand.astype(np.float32), (5, 5))
    assert table.tracker.point((table.picture() * shade[..., None]).astype(np.uint8)) is None


def test_a_thing_that_is_taken_for_a_finger_does_not_blind_the_table(monkeypatch):
    table = Table()
    monkeypatch.setattr(Pointer, "find", lambda *_: Found(Pointing((0, 5), None, True), plain=True))
    assert not table.look().settled
    table.put("orc-1", (1, 5))
    assert table.look().moves == (Move("orc-1", (2, 1), (1, 5)),)


def test_a_finger_that_stays_keeps_its_figure(table):
    table.view.seat = SEATS[1]
    for _ in range(4):
        assert table.tracker.see(table.picture(finger=table.figures["red-1"].at)).pointing.figure == "red-1"
