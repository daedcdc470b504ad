"""Frames in, readings out, in a room that is never quite still."""

import math

import cv2
import numpy as np
import pytest

from tests.board.table import Table
from vision.board.tracker import Move
from vision.board.watcher import Watcher


@pytest.fixture
def table():
    return Table()


def film(watcher, frames, start=0):
    """The readings, at ten frames a second."""
    return [reading for n, frame in enumerate(frames) if (reading := watcher.see(frame, start + n / 10))]


def sway(table, picture, n):
    shift = np.array([[1, 0, math.sin(2.1 * n)], [0, 1, math.cos(1.3 * n)]])
    return cv2.warpAffine(picture, shift, table.view.size, borderMode=cv2.BORDER_REPLICATE)


def flicker(table, picture, n):
    bands = 0.85 + 0.15 * np.sin(np.linspace(0, 55, len(picture)) + 2 * n)
    return (picture * bands[:, None, None]).astype(np.uint8)


def card_in_the_gap(table, picture, n):
    middle = table.view.pixel_of((4.5 + 0.4 * math.sin(n), 1.5))
    return cv2.fillConvexPoly(picture, cv2.boxPoints((middle, (45, 65), 9 * n)).astype(int), (230, 220, 210))


def own_leds(table, picture, n):
    for number, row in enumerate(np.arange(0, 6, 0.25)):
        level = 255 * ((number + n) % 3 == 0)
        cv2.circle(picture, np.int32(table.view.pixel_of((-0.1, row))), 8, (level, level, 255), -1)
    return picture


@pytest.mark.parametrize("trouble", [sway, flicker, card_in_the_gap, own_leds])
def test_a_move_is_read_once_in_spite_of(table, trouble):
    watcher = Watcher(table.tracker)
    before = film(watcher, [trouble(table, table.picture(), n) for n in range(8)])
    table.put("red-1", (3, 4))
    after = film(watcher, [trouble(table, table.picture(), n) for n in range(8, 24)], 0.8)
    assert [(reading.sure, reading.moves) for reading in before + after] == [
        (True, ()),
        (True, (Move("red-1", (1, 3), (3, 4)),)),
    ]


def test_endless_motion_is_reported_with_its_space_until_it_ends(table):
    watcher, one = Watcher(table.tracker), table.picture()
    table.change("red-1", at=(1.6, 3.6))
    other = table.picture()
    assert not film(watcher, [one, other] * 35)
    assert (watcher.stall.cause, watcher.stall.spaces) == ("moving", {(1, 3)})
    assert film(watcher, [other] * 6, 7) and watcher.stall is None


def test_an_arm_left_lying_on_the_board_is_reported(table):
    watcher, covered = Watcher(table.tracker), table.picture(hand=(2.5, 4.4))
    film(watcher, [covered] * 10)
    assert watcher.stall is None
    watcher.see(covered, 7)
    assert watcher.stall.cause == "covered" and (2, 5) in watcher.stall.spaces


def test_a_trembling_finger_points_once_it_has_dwelt_and_stops_when_it_leaves(table):
    watcher = Watcher(table.tracker)
    film(watcher, [table.picture()] * 7)
    x, y = table.figures["orc-1"].at
    trembling = [table.picture(finger=(x + wobble, y)) for wobble in (-0.03, 0.03)] * 6
    assert not film(watcher, trembling[:4], 0.7)
    (reading,) = film(watcher, trembling[4:], 1.1)
    assert watcher.moving and reading.pointing.figure == "orc-1"
    left, settled = film(watcher, [table.picture()] * 7, 1.9)
    assert (left.pointing, settled.settled, settled.moves) == (None, True, ())


def test_a_board_out_of_sight_is_reported(table):
    watcher, dark = Watcher(table.tracker), np.zeros_like(table.empty)
    film(watcher, [dark] * 10)
    watcher.see(dark, 7)
    assert watcher.stall.cause == "lost"


def test_after_whole_turns_out_of_sight_a_hero_of_another_guild_is_not_taken_for_one_that_has_gone(table):
    watcher = Watcher(table.tracker)
    film(watcher, [table.picture(hand=(2.5, 4.4))] * 10)
    del table.figures["green-1"]
    table.put("red-2", (0, 2))
    hints = {"green-1": [(0, 2)]}  # as they were when the board was last seen
    readings = [watcher.see(table.picture(), 40 + n / 10, lambda: hints) for n in range(10)]
    [moves] = (each.moves for each in readings if each and each.settled)
    assert {(move.name.partition("-")[0], move.end) for move in moves} == {("green", None), ("red", (0, 2))}
