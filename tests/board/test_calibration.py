from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.board.table import SPACES, Table
from vision.board import lines, markers
from vision.board.calibration import Calibration, CalibrationError, corners_of, suggested_points

SIZE = (1280, 960)
SLANTED = (110, 12, 280, -6, 105, 160, 0.004, 0.012, 1)
SAMPLE = Path(__file__).parents[1] / "samples" / "calibration" / "version-1.json"


def taps_on(camera, points):
    return {point: tuple(camera.to_pixels(point)) for point in points}


def worst_miss(calibration, camera):
    grid = np.array(corners_of(SPACES))
    return np.abs(calibration.to_grid(camera.to_pixels(grid)) - grid).max()


def test_any_four_points_will_do():
    camera = Calibration(SIZE, SLANTED)
    found = Calibration.from_points(taps_on(camera, [(1, 0), (3, 3), (6, 5), (0, 6)]), SIZE)
    assert worst_miss(found, camera) < 0.001


def test_more_points_measure_a_wide_lens():
    camera = Calibration(SIZE, SLANTED, lens=-0.25)
    four, eight = (
        Calibration.from_points(taps_on(camera, suggested_points(SPACES, n)), SIZE) for n in (4, 8)
    )
    assert worst_miss(four, camera) > 0.05 and worst_miss(eight, camera) < 0.02


def test_suggested_points_lie_on_tiles_whatever_the_map():
    for spaces in (SPACES, {(0, 0)}, {(col, row) for col in range(9) for row in range(3)}):
        points = suggested_points(spaces)
        assert set(points) <= set(corners_of(spaces))
        Calibration.from_points(taps_on(Calibration(SIZE, SLANTED), points), SIZE)


SQUARE = {(0, 0): (100, 100), (6, 0): (700, 100), (6, 6): (700, 700), (0, 6): (100, 700)}


@pytest.mark.parametrize(
    ("taps", "cause"),
    [
        (dict(list(SQUARE.items())[:3]), "too-few"),
        ({(0, 0): (0, 0), (1, 0): (50, 0), (2, 0): (100, 0), (0, 3): (0, 150)}, "in-line"),
        (SQUARE | {(6, 0): (100, 700), (0, 6): (700, 100)}, "crossed"),
        (SQUARE | {(6, 6): (100, 700), (0, 6): (700, 700)}, "crossed"),
        (dict.fromkeys(SQUARE, (5, 5)), "crossed"),
        (SQUARE | {(3, 3): (500, 400)}, "uneven"),
    ],
)
def test_bad_taps_are_refused_with_their_cause(taps, cause):
    with pytest.raises(CalibrationError) as refusal:
        Calibration.from_points(taps, SIZE)
    assert refusal.value.cause == cause


def test_the_kept_sample_opens_and_a_new_one_round_trips():
    camera = Calibration(SIZE, SLANTED, lens=-0.25)
    assert Calibration.from_json(SAMPLE.read_bytes()) == camera == Calibration.from_json(camera.to_json())


def test_a_newer_calibration_is_refused():
    with pytest.raises(CalibrationError, match="newer"):
        Calibration.from_json('{"version": 2, "shape": "unheard of"}')


@given(st.integers(0, 200), st.binary(max_size=4))
def test_a_damaged_calibration_is_refused_or_usable(at, junk):
    data = SAMPLE.read_bytes()
    try:
        calibration = Calibration.from_json(data[:at] + junk + data[at + 2 :])
    except CalibrationError as error:
        assert error.cause in {"damaged", "newer"}
    else:
        assert np.isfinite(calibration.to_pixels((1, 1))).all()


def test_it_follows_a_change_of_resolution():
    half = Calibration(SIZE, SLANTED, -0.2).resized((640, 480))
    assert half.to_pixels((3, 3)) == pytest.approx(
        Calibration(SIZE, SLANTED, -0.2).to_pixels((3, 3)) / 2, abs=0.5
    )


def test_the_overlay_draws_only_where_tiles_are():
    camera, blank = Calibration(SIZE, SLANTED), np.zeros((960, 1280, 3), np.uint8)
    drawn = camera.overlay(blank, SPACES)
    on, off = (tuple(camera.to_pixels(point).round().astype(int)[::-1]) for point in ((1, 1), (5, 1)))
    assert drawn[on].any() and not drawn[off].any() and not blank.any()


def test_cards_cut_from_the_sheet_calibrate_with_one_hidden():
    camera, points = Calibration(SIZE, SLANTED), suggested_points(SPACES, markers.COUNT)
    page, picture = markers.sheet(["A heading"]), np.full((960, 1280, 3), 120, np.uint8)
    middles = markers.find_markers(page)
    assert sorted(middles) == list(range(1, 9))
    for number, point in list(enumerate(points, 1))[1:]:
        card = cv2.resize(
            cv2.getRectSubPix(page, (480, 480), middles[number]), (120, 120), interpolation=cv2.INTER_AREA
        )
        lay = np.array([[1 / 140, 0, point[0] - 59.5 / 140], [0, 1 / 140, point[1] - 59.5 / 140], [0, 0, 1]])
        cv2.warpPerspective(card, camera.homography @ lay, SIZE, picture, borderMode=cv2.BORDER_TRANSPARENT)
    assert worst_miss(markers.from_markers(picture, points), camera) < 0.04
    with pytest.raises(CalibrationError, match="in view"):
        markers.from_markers(picture, points[:4])


def test_the_check_at_start_follows_tiles_laid_a_little_off():
    table = Table()
    kept = table.calibration()
    table.view.bump(0.2, -0.12, 1)
    assert worst_miss(lines.check(kept, table.picture(), SPACES), table.calibration()) < 0.06


def test_the_check_at_start_fails_for_a_turned_board_or_none():
    table = Table()
    kept = table.calibration()
    table.view.bump(0, 0, 25)
    assert lines.check(kept, table.picture(), SPACES) is None
    assert lines.check(kept, np.zeros_like(table.empty), SPACES) is None
