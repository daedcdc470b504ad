"""The tracker on the virtual board. This proves the plumbing, and says nothing of accuracy."""

import cv2
import numpy as np
import pytest

from table.virtual.board_picture import Door, Token, slot
from tests.board.table import SPACES, START, WALLS, Table
from vision.board.tracker import Move, Tracker


@pytest.fixture
def table():
    return Table()


def test_a_move_is_read_by_name(table):
    table.put("red-1", (3, 4))
    reading = table.look()
    assert (reading.settled, reading.sure) == (True, True)
    assert reading.moves == (Move("red-1", (1, 3), (3, 4)),)
    assert reading.changed == {(1, 3), (3, 4)}
    assert reading.figures == START | {"red-1": (3, 4)}


def test_two_in_a_space_stay_distinct(table):
    table.put("goblin-1", (2, 1))
    assert table.look().moves == (Move("goblin-1", (4, 3), (2, 1)),)
    table.put("orc-1", (0, 4))
    assert table.look().moves == (Move("orc-1", (2, 1), (0, 4)),)


def test_rims_tell_apart_two_heroes_who_cross_over(table):
    table.put("blue-1", (2, 3))
    table.put("red-1", (1, 0))
    assert table.look().figures == START | {"blue-1": (2, 3), "red-1": (1, 0)}


def test_rims_tell_apart_two_who_start_in_one_space():
    table = Table({"orc-1": (1, 2), "orange-1": (1, 2)})
    table.put("orange-1", (4, 4))
    assert table.look().moves == (Move("orange-1", (1, 2), (4, 4)),)


def test_look_alikes_who_start_in_one_space_are_owned_up_to():
    table = Table({"blue-1": (1, 2), "blue-2": (1, 2)})
    table.put("blue-2", (4, 4))
    (move,) = table.look().moves
    assert {move.name} | move.or_else == {"blue-1", "blue-2"}


def test_a_figure_taking_the_place_of_another_changes_the_space(table):
    del table.figures["orc-1"]
    table.put("red-1", (2, 1))
    assert set(table.look().moves) == {Move("red-1", (1, 3), (2, 1)), Move("orc-1", (2, 1), None)}


def test_an_arrival_gets_a_name_never_used_before(table):
    del table.figures["blue-1"]
    assert table.look().moves == (Move("blue-1", (0, 0), None),)
    table.put("blue-1", (1, 5))
    assert table.look().moves == (Move("blue-2", None, (1, 5)),)


def test_an_arrival_that_the_rules_await_gets_their_name(table):
    table.put("orc-7", (1, 5))
    assert table.look({"red-2": {(1, 5)}, "orc-7": {(1, 5)}}).moves == (Move("orc-7", None, (1, 5)),)


def test_hints_settle_which_of_two_like_monsters_went_where():
    for orc, goblin in (((0, 4), (1, 5)), ((1, 5), (0, 4))):
        table = Table()
        table.put("orc-1", (0, 4))
        table.put("goblin-1", (1, 5))
        assert table.look({"orc-1": {orc}, "goblin-1": {goblin}}).figures["orc-1"] == orc


def test_without_hints_that_is_doubtful_and_the_other_way_is_offered(table):
    table.put("orc-1", (0, 4))
    table.put("goblin-1", (1, 5))
    reading = table.look()
    assert not reading.sure
    ways = [{move.name: move.end for move in moves} for moves in (reading.moves, reading.others[0].moves)]
    assert {way["orc-1"] for way in ways} == {(0, 4), (1, 5)}


def test_an_illegal_move_is_still_read(table):
    table.put("green-1", (0, 5))
    reading = table.look({"blue-1": {(0, 1)}})
    assert reading.sure and reading.moves == (Move("green-1", (5, 5), (0, 5)),)


def test_a_base_on_a_line_is_doubtful(table):
    table.change("red-1", at=(3.0, 4.3))
    reading = table.look()
    assert not reading.sure and reading.figures["red-1"] in {(2, 4), (3, 4)}


NOT_MOVES = {
    "a token taken": lambda table: table.tokens.pop(),
    "a token dropped": lambda table: table.tokens.append(Token(slot((2, 1), 1), "wound")),
    "a door flipped": lambda table: table.doors.__setitem__(0, Door(WALLS[1], open=True)),
    "a nudge": lambda table: table.change("orc-1", at=(2.42, 1.4)),
    "a turn": lambda table: table.change("red-1", turn=2.2),
    "laid down": lambda table: table.change("red-1", lying=True, at=(1.4, 3.4)),
    "dimmed light": lambda table: setattr(table.view, "light", 0.55),
    "a small bump": lambda table: table.view.bump(0.1, -0.15, 1.5),
    "a hard bump": lambda table: table.view.bump(-0.55, 0.45, -6),
}


@pytest.mark.parametrize("act", NOT_MOVES)
def test_what_is_not_a_move(table, act):
    NOT_MOVES[act](table)
    reading = table.look()
    assert (reading.settled, reading.sure, reading.changed) == (True, True, set())
    table.put("red-1", (4, 5))
    assert table.look().moves == (Move("red-1", (1, 3), (4, 5)),)


@pytest.mark.parametrize("kind", ["wound", "?", "portal", "coin", "mark"])  # one of each colour
def test_no_token_is_taken_for_a_figure(table, kind):
    table.tokens.append(Token(slot((1, 3), 2), kind))
    assert table.look().moves == ()


@pytest.mark.parametrize("gain", [(0.55, 0.55, 0.55), (1.0, 1.1, 1.5)], ids=["a shadow", "our red LEDs"])
def test_light_on_part_of_the_board_is_not_a_move(table, gain):
    picture = table.picture()
    patch = np.zeros(picture.shape, np.float32)
    patch[:, :190] = 1
    lit = picture * (1 + cv2.blur(patch, (41, 41)) * (np.array(gain) - 1))
    reading = table.tracker.see(lit.clip(0, 255).astype(np.uint8))
    assert reading.settled and not reading.changed


def test_a_figure_under_a_hand_is_not_taken_at_a_space_it_only_passes(table):
    table.put("red-1", (2, 4))
    reading = table.look(hand=(2.5, 4.4))
    assert (reading.settled, reading.lost, reading.figures) == (False, False, START)
    table.put("red-1", (3, 4))
    assert table.look().moves == (Move("red-1", (1, 3), (3, 4)),)


def test_an_arm_resting_beside_the_tiles_does_not_hold_play_up(table):
    table.put("red-1", (2, 4))
    assert table.look(hand=(4.6, 1.2)).moves == (Move("red-1", (1, 3), (2, 4)),)


def test_a_lost_board_is_reported_and_found_again(table):
    rng = np.random.default_rng(0)
    for other in (np.zeros_like(table.empty), rng.integers(0, 255, table.empty.shape, np.uint8)):
        reading = table.tracker.see(other)
        assert (reading.lost, reading.settled, reading.sure) == (True, False, False)
    table.put("red-1", (3, 4))
    assert table.look().moves == (Move("red-1", (1, 3), (3, 4)),)


def test_a_board_pushed_out_of_view_is_lost(table):
    table.view.bump(2.2, 0)
    assert table.look().lost


def test_one_correction_mends_a_misread(table):
    table.put("red-1", (3, 4))
    table.look()
    table.tracker.correct(START | {"red-1": (0, 5), "orc-1": (3, 4)})  # as a misread would leave it
    table.tracker.correct(START | {"red-1": (3, 4)})
    table.put("red-1", (4, 5))
    table.put("orc-1", (2, 2))
    reading = table.look()
    assert reading.sure and reading.figures == START | {"red-1": (4, 5), "orc-1": (2, 2)}


def test_being_told_of_an_undo_before_the_hands_carry_it_out(table):
    table.put("red-1", (3, 4))
    table.look()
    table.tracker.correct(START)
    table.put("red-1", (1, 3))
    assert table.look().figures == START


def test_tracking_is_taken_up_again_after_a_pause(table):
    places = dict(zip(START, [(5, 3), (0, 5), (2, 0), (3, 3), (3, 3)], strict=True))
    for name, space in places.items():
        table.put(name, space)
    assert not table.tracker.restart(table.picture(hand=(2, 4)), places).settled
    assert table.tracker.restart(table.picture(), places).settled
    table.put("red-1", (1, 5))
    assert table.look().moves == (Move("red-1", (0, 5), (1, 5)),)


def test_a_census_points_out_missing_and_misplaced_figures():
    table = Table({})
    for name, space in (START | {"red-1": (2, 5)}).items():
        table.put(name, space)
    census = table.tracker.census(table.picture())
    assert census.against(START | {"orc-2": (2, 1)}) == (["red-1", "orc-2"], [(2, 5)])
    assert table.tracker.figures == {}


def test_it_works_with_no_empty_picture_or_a_wrong_one(table):
    for empty in (None, np.zeros_like(table.empty)):
        table.put("red-1", (1, 3))
        tracker = Tracker(table.calibration(), SPACES, table.picture(), START, empty)
        table.put("red-1", (3, 4))
        assert tracker.see(table.picture()).moves == (Move("red-1", (1, 3), (3, 4)),)


def test_a_figure_off_the_tiles_is_refused(table):
    with pytest.raises(ValueError, match="not on the board"):
        table.tracker.correct({"orc-1": (5, 0)})
    assert table.tracker.figures == START
