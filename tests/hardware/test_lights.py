"""Effects and layouts are checked on the far side of the pty, as WLED would show them."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from table.lights import EFFECTS, GUILD_COLOURS, LayoutWizard, LightShow
from table.settings import Settings, changed
from tests.hardware.conftest import Clock
from ui.text.devices import wizard_choice, wizard_prompt

RAW = {"lights.gamma": 1, "lights.brightness": 100, "lights.max_milliamps": 60_000}
# For a map of 3 by 2 spaces, on one chain:
#      0  1  2          grid  10 11 12       ring 16 17
#    9         3              15 14 13
#    8         4
#      7  6  5
SMALL = RAW | {
    "lights.border.sides": (3, 2, 3, 2),
    **{"lights.grid.first": 10, "lights.grid.columns": 3, "lights.grid.rows": 2},
    **{"lights.ring.first": 16, "lights.ring.count": 2},
}
SPACE = {0, 7, 8, 4, 15}  # column 0, row 1
BOARD = set(range(16))
RED, BLUE = GUILD_COLOURS["red"], GUILD_COLOURS["blue"]
EXPECTED = {
    "turn": ({5, 6, 7}, (178, 178, 178)),
    "reach": (SPACE, (127, 127, 127)),
    "targets": (SPACE, (255, 0, 170)),
    "proposed": (SPACE, (255, 0, 170)),
    "point": (SPACE, (255, 255, 255)),
    "guard-warning": (SPACE, (255, 170, 0)),
    "guard-attack": (SPACE, (255, 0, 0)),
    "payback": (SPACE, (190, 0, 255)),
    "spawn": (SPACE, (0, 255, 60)),
    "hit": (SPACE, (255, 0, 0)),
    "wrong-move": (SPACE, (255, 0, 0)),
    "crit": (BOARD, (255, 220, 60)),
    "death": (BOARD, (255, 0, 0)),
    "quest": (BOARD, (255, 220, 60)),
    "victory": (BOARD, (255, 220, 60)),
    "tray-waiting": ({16, 17}, (178, 178, 178)),
    "tray-reading": ({16, 17}, (255, 255, 255)),
    "tray-unsure": ({16, 17}, (255, 170, 0)),
}


@pytest.fixture
def small(make_rig):
    def make(changes=None):
        rig = make_rig(SMALL | (changes or {}), leds=18)
        rig.lights.set_board(3, 2)
        return rig

    return make


@pytest.mark.parametrize("effect", sorted(EFFECTS.keys() - {"fault"}))
def test_each_effect_lights_its_leds_in_its_colour(small, effect):
    rig = small()
    rig.lights.show(effect, seat=0, spaces=[(0, 1)])
    rig.devices.tick()
    rig.wled.poll()
    leds, colour = EXPECTED[effect]
    assert rig.lit().keys() == leds
    assert rig.lit()[min(leds)] == pytest.approx(colour, abs=3)
    rig.run(3.1)
    assert bool(rig.lit()) == (effect not in ("hit", "crit", "death", "spawn", "quest"))


def test_a_device_that_is_away_marks_the_corners_in_amber(small):
    rig = small({"cameras.board.source": "file:no such video"})
    assert rig.lit().keys() == {0, 2, 3, 4, 5, 7, 8, 9}
    assert all(red > green > blue == 0 for red, green, blue in rig.lit().values())


@pytest.mark.parametrize(
    ("start", "clockwise", "bottom_side", "top_left_space"),
    [
        ("top-left", True, {5, 6, 7}, {0, 7, 9, 3}),
        ("top-right", True, {2, 3, 4}, {7, 4, 6, 0}),
        ("bottom-right", True, {0, 1, 2}, {5, 2, 4, 8}),
        ("bottom-left", True, {7, 8, 9}, {2, 9, 1, 5}),
        ("top-left", False, {2, 3, 4}, {9, 2, 0, 6}),
        ("top-right", False, {5, 6, 7}, {2, 5, 3, 9}),
        ("bottom-right", False, {7, 8, 9}, {4, 7, 5, 1}),
        ("bottom-left", False, {0, 1, 2}, {7, 0, 8, 4}),
    ],
)
def test_a_border_may_start_in_any_corner_and_run_either_way(
    small, start, clockwise, bottom_side, top_left_space
):
    rig = small({"lights.border.start": start, "lights.border.clockwise": clockwise, "lights.grid.rows": 0})
    rig.lights.show("turn", RED, seat=0)
    rig.run(0.5)
    assert rig.lit().keys() == bottom_side
    rig.lights.clear()
    rig.lights.show("targets", spaces=[(0, 0), (7, 7)])  # the second is off the map
    rig.run(0.5)
    assert rig.lit().keys() == top_left_space


@pytest.mark.parametrize(
    ("start", "along", "zigzag", "in_reading_order"),
    [
        ("top-left", "rows", False, [10, 11, 12, 13, 14, 15]),
        ("top-right", "rows", True, [12, 11, 10, 13, 14, 15]),
        ("bottom-left", "columns", True, [11, 12, 15, 10, 13, 14]),
        ("bottom-right", "columns", False, [15, 13, 11, 14, 12, 10]),
    ],
)
def test_a_grid_has_one_led_for_each_space(small, start, along, zigzag, in_reading_order):
    grid = {"lights.grid.start": start, "lights.grid.along": along, "lights.grid.zigzag": zigzag}
    rig = small(grid | {"lights.border.sides": (0, 0, 0, 0)})
    for (row, column), led in zip(itertools.product(range(2), range(3)), in_reading_order, strict=True):
        rig.lights.show("targets", spaces=[(column, row)])
        rig.run(0.1)
        assert rig.lit().keys() == {led}
    rig.lights.clear()
    rig.lights.show("turn", seat=2)
    rig.run(0.5)
    assert rig.lit().keys() == set(in_reading_order[:3])


def test_a_small_map_is_pointed_at_where_it_lies_in_the_middle_of_the_frame(make_rig):
    rig = make_rig()
    rig.lights.set_board(6, 6)  # 42 cm in a frame of 70: its first column is from 14 to 21 cm
    rig.lights.show("targets", spaces=[(0, 0)])
    rig.run(0.2)
    assert [led for led in rig.lit() if led < 42] == [8, 9, 10, 11, 12]


def test_a_higher_layer_covers_a_lower_one_and_gives_it_back(small):
    rig = small()
    rig.lights.show("targets", spaces=[(0, 1)])
    rig.lights.show("turn", RED, seat=0)
    rig.run(0.1)
    assert rig.lit()[7] == (255, 0, 170) != rig.lit()[6]
    rig.lights.clear("targets")
    rig.run(0.1)
    assert rig.lit()[7] == rig.lit()[6]


def test_effects_cued_together_are_shown_one_after_another(small):
    rig = small()
    rig.lights.show("crit")
    rig.lights.show("death")
    rig.run(0.1)
    assert rig.lit()[1][1] > 150
    rig.run(0.7)
    assert rig.lit()[1][0] > 150 > 0 == rig.lit()[1][1]


def test_gamma_and_the_brightness_cap_are_applied(small):
    rig = small({"lights.gamma": 2, "lights.brightness": 40})
    rig.lights.show("targets", (255, 128, 0), spaces=[(0, 0)])
    rig.run(0.1)
    assert rig.lit()[0] == (102, 25, 0)


CUES = st.tuples(
    st.sampled_from([*EFFECTS, "clear"]),
    st.sampled_from([None, RED, BLUE, (0, 255, 0), (255, 255, 255)]),
    st.integers(1, 4),
)


@settings(max_examples=40)
@given(st.lists(CUES, min_size=20, max_size=40))
def test_no_storm_of_cues_flashes_more_than_three_times_a_second_or_overdraws(cues):
    clock = Clock()
    show = LightShow(changed(Settings(), SMALL | {"lights.max_milliamps": 200}).lights, clock)
    show.set_board(3, 2)
    frames = [bytes(54)]
    for effect, colour, frames_until_next in cues:
        show.clear() if effect == "clear" else show.show(effect, colour, 0, [(0, 1)])
        for _ in range(frames_until_next):
            clock.now += 0.04
            frames.append(show.paint())
    levels = np.array([list(frame) for frame in frames]).reshape(len(frames), 18, 3)
    assert levels.sum(axis=(1, 2)).max() / 255 * 20 + 18 <= 200
    for signal in (*levels.reshape(len(frames), -1).T, *levels.sum(axis=2).T):
        changes = [(at, step) for at, step in enumerate(np.diff(signal)) if abs(step) > 2]  # above rounding
        flashes = [at for (_, before), (at, step) in itertools.pairwise(changes) if before < 0 < step]
        assert all(fourth - first > 25 for first, fourth in zip(flashes, flashes[3:], strict=False))


def follow(rig, part, answers):
    """A number is the LED to which the owner moves the white dot, watching the strip."""
    wizard = LayoutWizard(part, rig.settings.lights, rig.lights)
    for answer in answers:
        assert wizard_prompt(wizard.step) and all(map(wizard_choice, wizard.step.choices))
        if isinstance(answer, int):
            wizard.move(answer - wizard.dot)
            rig.run(0.5)
            assert rig.lit()[answer] == (255, 255, 255)
        wizard.answer(answer)
    rig.run(0.5)
    assert (wizard.step, rig.lit()) == (None, {})
    return changed(rig.settings, wizard.changes).lights


def test_the_wizard_finds_a_border_longer_than_the_one_it_knew(make_rig):
    rig = make_rig(RAW, leds=200)
    border = follow(rig, "border", [2, "bottom-left", "anticlockwise", 61, 96, 157, 191]).border
    assert (border.first, border.start, border.clockwise) == (2, "bottom-left", False)
    assert border.sides == (61, 35, 60, 34)


def test_the_wizard_adds_a_ring_after_the_border(make_rig):
    assert follow(make_rig(RAW, leds=200), "ring", [168, 183]).parts == {
        "border": range(168),
        "ring": range(168, 184),
    }


def test_a_grid_found_where_the_border_was_replaces_it(make_rig):
    lights = follow(make_rig(RAW), "grid", [0, "top-right", "columns", 8, "restart", 53])
    assert lights.parts == {"grid": range(54)}
    assert (lights.grid.columns, lights.grid.rows, lights.grid.zigzag) == (6, 9, False)


def test_the_wizard_goes_back_to_the_answer_given(clock):
    wizard = LayoutWizard("border", Settings().lights, LightShow(Settings().lights, clock))
    wizard.move(-10)
    wizard.move(3)
    wizard.answer()
    assert wizard.back()
    assert (wizard.step.name, wizard.dot, wizard.back()) == ("first", 3, False)
