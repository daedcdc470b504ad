"""Doors and tokens on the virtual board."""

import math
from random import Random

import numpy as np
import pytest

from table.virtual.board_picture import Door, Token, slot
from tests.board.table import WALLS, Table
from vision.board.change import around
from vision.board.flat import flatten
from vision.board.tracker import Move

DOOR, TOKENS = WALLS[1], ((1, 1), (3, 4))


@pytest.fixture
def table():
    return Table().lay()


def cardboard(reading):
    assert reading.sure and not reading.unsure_doors and not reading.unsure_tokens
    return set(reading.doors_open), reading.tokens


@pytest.mark.parametrize("opened", [[Door(DOOR, open=True)], []], ids=["turned over", "stood aside"])
def test_a_door_is_opened_and_closed_again(table, opened):
    table.doors[:1] = opened
    assert cardboard(table.look()) == ({DOOR}, TOKENS)
    table.doors = [Door(DOOR), table.doors[-1]]
    assert cardboard(table.look()) == (set(), TOKENS)


def test_a_hero_opens_a_door_and_takes_a_token_in_one_go(table):
    table.doors[0] = Door(DOOR, open=True)
    table.put("blue-1", (1, 1))
    del table.tokens[0]
    reading = table.look()
    assert cardboard(reading) == ({DOOR}, ((3, 4),)) and reading.moves == (Move("blue-1", (0, 0), (1, 1)),)


def test_a_token_is_dropped_and_picked_up_and_is_never_a_figure(table):
    table.tokens.append(Token(slot((1, 4), 1), "?"))
    reading = table.look()
    assert cardboard(reading) == (set(), ((1, 1), (1, 4), (3, 4))) and not reading.moves
    table.tokens.pop()
    assert cardboard(table.look()) == (set(), TOKENS)


def test_a_token_that_is_stood_on_stays_until_it_is_pulled_out(table):
    table.change("orc-1", at=(3.4, 4.62))
    assert cardboard(table.look()) == (set(), TOKENS)
    table.tokens.pop()
    assert table.look().tokens == ((1, 1),)


NOTHING = {
    "a wound token": lambda table: table.tokens.append(Token((2.6, 1.6), "wound", 0.1)),
    "a wound token on a token": lambda table: table.tokens.append(Token((3.3, 4.7), "wound", 0.1)),
    "a token pushed": lambda table: table.tokens.__setitem__(1, Token((3.36, 4.68), "?")),
    "dimmed light": lambda table: setattr(table.view, "light", 0.55),
    "a bump": lambda table: table.view.bump(-0.3, 0.25, -4),
}


@pytest.mark.parametrize("act", NOTHING)
def test_what_changes_nothing(table, act):
    NOTHING[act](table)
    reading = table.look()
    assert cardboard(reading) == (set(), TOKENS) and not reading.moves


def test_a_disc_of_no_known_kind_is_asked_about(table):
    table.tokens.append(Token(slot((1, 4), 1), "portal"))
    reading = table.look()
    assert (reading.tokens, reading.unsure_tokens, reading.moves) == (TOKENS, {(1, 4)}, ())
    table.lay()  # the players say that it is one
    table.tokens.pop()
    assert cardboard(table.look()) == (set(), TOKENS)


def test_a_corrected_door_is_followed_from_there(table):
    table.tracker.lay({DOOR: True, WALLS[2]: False}, TOKENS)  # as a misread would leave it
    table.lay()
    table.doors[0] = Door(DOOR, open=True)
    assert cardboard(table.look()) == ({DOOR}, TOKENS)


def test_a_token_pushed_across_its_space_during_a_pause_is_found_again(table):
    table.tokens[1] = Token(slot((3, 4), 2), "?")
    table.tracker.restart(table.picture(), table.tracker.figures)
    table.lay().tokens.pop()
    assert cardboard(table.look()) == (set(), ((1, 1),))


def test_cardboard_off_the_tiles_is_refused(table):
    with pytest.raises(ValueError, match="a token is at"):
        table.tracker.lay({}, [(5, 0)])
    assert table.tracker.reading().tokens == TOKENS


@pytest.mark.parametrize("stood_by", [False, True])
def test_a_token_that_is_taken_leaves_the_picture_of_the_empty_board(table, stood_by):
    def unlike_the_floor():
        floor = flatten(table.view.draw((), table.doors, table.tokens), table.tracker.calibration, (6, 6))
        return np.abs(around(table.tracker._floor.flat - floor.astype(float), token.at, 9)).mean()

    token = table.tokens.pop()
    at_first = unlike_the_floor()
    if stood_by:
        table.change("orc-1", at=(3.72, 4.3))
    table.look()
    assert unlike_the_floor() < at_first / 2
    table.put("orc-1", (2, 1))
    table.look()
    assert unlike_the_floor() < at_first / 10


def doors_among_figures(seed, steps):
    """For each picture, how many doors are believed to lie otherwise than they do."""
    rng, table = Random(seed), Table(seed=seed)
    table.doors = [Door(WALLS[1], open=bool(seed % 2)), Door(WALLS[2], open=not seed % 2)]
    table.look()
    table.lay()
    for _ in range(steps):
        if rng.random() < 0.3:
            door = table.doors[number := rng.randrange(2)]
            table.doors[number] = Door(door.between, open=not door.open)
        else:
            name, (one, other) = rng.choice(list(table.figures)), rng.choice(WALLS[1:3])
            across = np.subtract(other, one)
            at = (
                (np.add(one, other) + 1) / 2
                + across * rng.choice((-0.2, 0.2))
                + across[::-1] * rng.choice((-0.22, 0.22))
            )
            table.put(name, (2, 4) if rng.random() < 0.5 else (1, 2))
            if all(math.dist(at, each.at) > 0.38 for each in table.figures.values()):
                table.change(name, at=tuple(at), turn=rng.uniform(0, 6))
        table.look()
        yield sum(table.tracker.doors[door.between] != door.open for door in table.doors)
        table.lay()


def test_doors_are_followed_while_figures_crowd_on_both_sides():
    assert sum(sum(doors_among_figures(seed, 25)) for seed in (1, 2)) == 0
