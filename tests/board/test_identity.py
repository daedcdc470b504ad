"""Who is who, and the check of the whole board against what is believed."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from table.virtual.board_picture import slot
from tests.board.table import SPACES, START, Table
from vision.board import base_detector, tracker
from vision.board.tracker import Move, Tracker

TWINS = {"blue-1": (1, 2), "blue-2": (4, 4), "orc-1": (0, 5)}
PAINTS = {"blue-1": (40, 190, 230), "blue-2": (130, 40, 110)}


def exchange(table):
    table.figures.clear()
    for name, space in (TWINS | {"blue-1": (4, 4), "blue-2": (1, 2)}).items():
        table.put(name, space)
        table.change(name, turn=table.figures[name].turn + (name != "orc-1"))
    return table.look()


def test_painted_heroes_of_a_guild_change_places():
    reading = exchange(Table(TWINS, paints=PAINTS))
    assert reading.sure and (reading.figures["blue-1"], reading.figures["blue-2"]) == ((4, 4), (1, 2))


def test_unpainted_ones_may_have():
    reading = exchange(Table(TWINS))
    assert not reading.sure and {len(reading.moves), len(reading.others[0].moves)} == {0, 2}


@pytest.mark.parametrize("leaver", PAINTS)
def test_two_in_one_space_are_known_again_after_a_pause(leaver):
    table = Table(TWINS, paints=PAINTS)
    for name in PAINTS:
        table.put(name, (2, 3))
    table.tracker.restart(table.picture(), TWINS | dict.fromkeys(PAINTS, (2, 3)))
    table.put(leaver, (5, 3))
    assert table.look().moves == (Move(leaver, (2, 3), (5, 3)),)


@pytest.mark.parametrize(("paints", "back"), [(PAINTS, "blue-1"), (PAINTS, "blue-2"), (None, "blue-2")])
def test_one_of_two_that_is_put_back_is_known_by_its_paint_or_else_unsure(paints, back):
    table = Table(TWINS, paints=paints)
    del table.figures["blue-1"], table.figures["blue-2"]
    table.look()
    table.put(back, (2, 4))
    reading = table.look({name: {(2, 4)} for name in PAINTS})
    (move,) = reading.moves
    assert reading.sure == bool(paints)
    assert {move.name} | move.or_else == ({back} if paints else set(PAINTS))


def blind(monkeypatch, *maps):
    """The network all but misses what these maps should show."""
    spot = tracker.spot

    def faintly(*pictures):
        spotted = spot(*pictures)
        return replace(spotted, **{m: [replace(b, strength=0.05) for b in getattr(spotted, m)] for m in maps})

    monkeypatch.setattr(tracker, "spot", faintly)


@pytest.mark.parametrize("maps", [["arrived"], ["arrived", "present"]])
def test_an_arrival_that_the_network_misses_is_never_a_sure_nothing(monkeypatch, maps):
    table = Table()
    blind(monkeypatch, *maps)
    table.put("orc-2", (1, 5))
    reading = table.look()
    ways = [reading.moves, *(guess.moves for guess in reading.others)]
    assert not reading.sure and [(None, (1, 5))] in [[(m.start, m.end) for m in moves] for moves in ways]


def test_a_move_that_the_network_misses_is_still_read(monkeypatch):
    table = Table()
    blind(monkeypatch, "left", "arrived")
    table.put("orc-1", (1, 5))
    assert table.look().moves == (Move("orc-1", (2, 1), (1, 5)),)


def test_a_figure_that_nobody_knew_of_is_brought_up_once():
    table = Table()
    known = {name: space for name, space in START.items() if name != "orc-1"}
    table.tracker = Tracker(table.calibration(), SPACES, table.picture(), known, table.empty)
    reading = table.look()
    assert not reading.sure and [(move.start, move.end) for move in reading.moves] == [(None, (2, 1))]
    table.tracker.correct(known)  # the players say that it is not in the game
    assert table.look().sure and table.tracker.figures == known


def test_a_figure_of_which_a_trace_is_left_is_never_surely_gone(monkeypatch):
    table = Table()
    spot = tracker.spot

    def half_hidden(*pictures):
        spotted = spot(*pictures)
        return replace(spotted, present=[*spotted.present, spotted.arrival(slot(START["orc-1"]), 0.3)])

    del table.figures["orc-1"]
    monkeypatch.setattr(tracker, "spot", half_hidden)
    reading = table.look()
    assert reading.moves == (Move("orc-1", (2, 1), None),) and not reading.sure


def test_what_the_network_sees_only_one_way_round_is_no_figure(monkeypatch):
    table = Table()
    table.tracker = Tracker(table.calibration(), SPACES, table.picture(), START)  # so no audit helps
    run = base_detector._run

    def fanciful(planes):
        logits = run(planes)
        if len(planes) == 1:  # the whole board, and not the second looks
            logits[0, :2, 41:44, 17:20] = [[-1.5, -0.7, -1.5], [-0.7, 0.8, -0.7], [-1.5, -0.7, -1.5]]
        return logits

    monkeypatch.setattr(base_detector, "_run", fanciful)
    reading = table.look()
    assert reading.sure and not reading.moves


def test_a_shadow_that_the_network_takes_for_a_figure_is_none(monkeypatch):
    table = Table()
    spot, at = tracker.spot, (1.3, 5.4)

    def fooled(*pictures):
        spotted = spot(*pictures)
        return replace(spotted, arrived=[spotted.arrival(at, 0.9), *spotted.arrived])

    monkeypatch.setattr(tracker, "spot", fooled)
    shade = cv2.circle(np.ones(table.view.size[::-1]), np.int32(table.view.pixel_of(at)), 22, 0.6, -1)
    reading = table.tracker.see((table.picture() * cv2.blur(shade, (7, 7))[..., None]).astype(np.uint8))
    assert reading.sure and not reading.moves
