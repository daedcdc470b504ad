"""A space lights the LEDs that face it, however the map lies and the camera hangs."""

import numpy as np
import pytest

from table.lights import LightShow, load_home
from table.lights.pose import home_from, keep_home
from table.settings import Settings, changed
from vision.board.calibration import Calibration

# One LED a space, clockwise from the top left, round a frame of 9 by 9. Then a grid in reading order.
FRAME = {"lights.border.sides": (9,) * 4, "lights.border.leds_per_metre": 0, "lights.grid.first": 36}
FRAME |= {"lights.grid.columns": 9, "lights.grid.rows": 9, "lights.grid.zigzag": False}
UPRIGHT = Calibration((1000, 1000), (100, 0, 50, 0, 100, 50, 0, 0, 1))
SIDEWAYS = Calibration((1000, 1000), (0, -90, 900, 90, 0, 20, 0.003, 0, 1))
MIRROR = Calibration((1000, 1000), (-100, 0, 950, 0, 100, 50, 0, 0, 1))
QUARTER = np.array([[0, -1, 9], [1, 0, 0], [0, 0, 1]])


def lit(calibration, home, size=(9, 9), **cue):
    show = LightShow(changed(Settings(), FRAME).lights, lambda: 5.0)
    show.show("turn" if "seat" in cue else "targets", **cue)
    show.follow(calibration, home)
    show.set_board(*size)
    return set(np.flatnonzero(np.frombuffer(show.paint(), np.uint8).reshape(-1, 3).any(1)).tolist())


def facing(column, row):
    return {column, 9 + row, 26 - column, 35 - row, 36 + 9 * row + column}


@pytest.mark.parametrize(
    ("camera", "home"), [(UPRIGHT, None), (MIRROR, None), (SIDEWAYS, SIDEWAYS), (MIRROR, MIRROR)]
)
def test_the_lights_turn_with_the_map(camera, home):
    for quarters, place in enumerate([(1, 0), (8, 1), (7, 8), (0, 7)]):
        turned = camera.shifted(np.linalg.matrix_power(QUARTER, quarters))
        assert lit(turned, home, spaces=[(1, 0)]) == facing(*place)


def test_the_seats_do_not_turn():
    assert lit(UPRIGHT.shifted(QUARTER), UPRIGHT, seat=2) == set(range(9))


def test_a_small_map_is_followed_to_a_side_of_the_frame_but_not_beyond():
    settings = changed(Settings(), {"lights.gamma": 1})  # 42 LEDs a side: ten spaces
    for column, leds in [(0, {2, 3, 4, 5}), (3, {15, 16, 17, 18}), (30, {17, 18, 19, 20})]:
        show = LightShow(settings.lights, lambda: 5.0)
        show.set_board(6, 6)
        show.follow(UPRIGHT.from_square(column, 0), UPRIGHT)
        show.show("targets", spaces=[(0, 0)])
        assert set(np.flatnonzero(np.frombuffer(show.paint(), np.uint8)[: 3 * 42 : 3]).tolist()) == leds


def test_one_touch_on_the_top_side_lines_the_lights_up_for_good(tmp_path):
    assert load_home(tmp_path) is None
    (tmp_path / "calibration.json").write_text(UPRIGHT.to_json())
    assert load_home(tmp_path) == UPRIGHT
    lying = SIDEWAYS.shifted(QUARTER).from_square(0, 1.5)  # 9 by 6, in the middle
    keep_home(tmp_path, home_from(lying, (9, 6), SIDEWAYS.to_pixels((3, 0.5))))
    assert lit(SIDEWAYS, load_home(tmp_path), spaces=[(1, 0)]) == facing(1, 0)
    (tmp_path / "lights.json").write_text("{")
    assert load_home(tmp_path) == UPRIGHT
