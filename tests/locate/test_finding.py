import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import pytest

from table.content.packs import base_box
from tests.locate.boards import half_turned, laid, layout, mirrored, miss, through
from ui.cli import main
from vision.locate import Layout, check, locate, telling_space, way_shown

FOOTAGE = Path(__file__).parents[3] / "shared" / "footage" / "locate" / "anywhere"
MANOR = layout("manor")  # 9 by 6, and its own mirror image but for eight edges
SQUARE = frozenset((col, row) for col in range(6) for row in range(6))


@pytest.fixture(scope="module")
def manor():
    return laid(MANOR, 5)


@pytest.mark.parametrize(("number", "scenario"), list(enumerate(base_box().scenarios)))
def test_every_map_is_found_any_way_round(number, scenario):
    plan = layout(scenario)
    picture, true = laid(plan, 97 * number if plan.grid[1] == 6 else 91 * number, figures=number % 2)
    found = locate(picture, plan)
    assert found.sure and miss(found.calibration, true, plan) < 0.08


def test_a_dim_slanted_picture_through_a_wide_lens(manor):
    picture, true = through(*manor, [[1.25, 0.1, -50], [0, 1.3, -30], [0, 0.0006, 1]], lens=-0.25)
    found = locate(picture // 4, MANOR)
    assert found.sure and miss(found.calibration, true, MANOR) < 0.1


def test_another_map_of_the_same_outline_is_not_taken_for_it(manor):
    assert locate(manor[0], layout("orcs_hive")).doubt == "not-found"


@pytest.mark.parametrize("size", [(16, 16), (16, 900), (240, 320)])
def test_a_picture_of_nothing_has_no_board(size, manor):
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    for picture in (noise, noise * 0):
        assert locate(picture, MANOR).calibration is None
    assert check(manor[1], noise * 0, MANOR).fault == "unconfirmed"


def test_a_board_partly_out_of_view_is_not_sure(manor):
    assert locate(manor[0][:, :440], MANOR).doubt == "cut-off"


def test_a_tile_laid_the_wrong_way_is_named():
    def turned(edge):
        inside = all(col < 3 and row >= 3 for col, row in edge)
        return tuple(sorted((2 - col, 8 - row) for col, row in edge)) if inside else edge

    found = locate(laid(replace(MANOR, walls=frozenset(map(turned, MANOR.walls))))[0], MANOR)
    assert (found.doubt, [MANOR.tiles[tile] for tile in found.odd_tiles]) == ("tiles", ["6A"])


def test_a_mirrored_camera_is_caught_and_once_accepted_is_no_doubt(manor):
    picture, true = mirrored(*manor)
    found = locate(picture, MANOR)
    assert found.doubt == "mirrored" and miss(found.calibration, true, MANOR) < 0.08
    assert locate(picture, MANOR, found.calibration).sure


def test_one_touch_settles_a_map_that_is_the_same_every_way_round():
    walls = {
        ((col, row), (col, row + 1)) for col, row in [*product((0, 5), (0, 4)), *product((2, 3), (1, 3))]
    }
    plan = Layout(SQUARE, frozenset(walls | {(one[::-1], other[::-1]) for one, other in walls}))
    picture, true = laid(plan, 180)
    found = locate(picture, plan)
    assert (found.doubt, len(found.ways), found.calibration.mirrored) == ("way-round", 8, False)
    space = telling_space(found.ways, plan)
    assert miss(way_shown(found.ways, space, true.to_pixels(np.add(space, (0.3, 0.7)))), true, plan) < 0.08
    assert way_shown(found.ways, space, true.to_pixels((3, 3))) is None
    assert check(true, picture, plan).fault == "unconfirmed"


def test_a_map_without_walls_is_found_by_its_outline():
    plan = Layout(frozenset((col, row) for col, row in SQUARE if col < 3 or row >= 3))
    picture, true = laid(plan, 90, figures=False)
    found = locate(picture, plan)
    assert len(found.ways) == 2 and miss(found.calibration, true, plan) < 0.08


def test_a_calibration_a_little_off_passes_and_is_made_exact(manor):
    picture, true = manor
    fault, found = check(true.from_square(0.2, -0.1).resized((1120, 1040)), picture, MANOR)
    assert fault is None and miss(found.calibration, true, MANOR) < 0.05


@pytest.mark.parametrize("off", [(0.75, 0), (0, -1), (0.5, 0.5)])
def test_a_shifted_calibration_is_caught(manor, off):
    picture, true = manor
    fault, found = check(true.from_square(*off), picture, MANOR)
    assert fault == "shifted" and miss(found.calibration, true, MANOR) < 0.08


def test_a_turned_calibration_is_caught(manor):
    assert check(half_turned(manor[1], MANOR), manor[0], MANOR).fault == "turned"


def test_a_calibration_made_on_a_mirrored_picture_is_caught(manor):
    picture, true = mirrored(*manor)
    as_it_looks = true.shifted(np.array([[-1, 0, 9], [0, 1, 0], [0, 0, 1]]))
    assert not as_it_looks.mirrored and check(as_it_looks, picture, MANOR).fault == "mirrored"


def test_the_command_prints_the_corners_from_the_maps_own_top_left(tmp_path, capsys):
    picture, true = laid(MANOR, 180)
    photos = [str(tmp_path / name) for name in ("board.png", "nothing.png")]
    cv2.imwrite(photos[0], picture)
    cv2.imwrite(photos[1], picture * 0)
    command = ["board", "locate", "--data", str(tmp_path), "--json", "--scenario"]
    assert main([*command, "manor", *photos]) == 0
    board, nothing = map(json.loads, capsys.readouterr().out.splitlines())
    assert board["sure"] and board["corners"] == pytest.approx(true.to_pixels(MANOR.corners), abs=3)
    assert (nothing["file"], nothing["sure"], nothing["corners"]) == (photos[1], False, [])
    assert main([*command, "manner", *photos]) == 1 and "manor" in capsys.readouterr().err


@pytest.mark.skipif(not FOOTAGE.exists(), reason="the footage is not part of the project")
@pytest.mark.parametrize("number", [1, 4])  # a nearly symmetrical map full of figures; a strong grain
def test_the_real_tiles_are_found(number):
    image = json.loads((FOOTAGE / "labels.json").read_text())["images"][number]
    plan = layout(image["scenario"])
    found = locate(cv2.imread(str(FOOTAGE / image["file"])), plan)
    assert found.sure and found.calibration.to_grid(image["corners"]) == pytest.approx(
        np.array(plan.corners), abs=0.06
    )
