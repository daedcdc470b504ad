"""The calibration screen, by taps, at a virtual table."""

import numpy as np
import pytest

from table.lights import load_home
from tests.locate.boards import half_turned, miss
from tests.ui.rigged import rigged
from ui.pages.parts import Photo
from ui.pages.settings.calibrating import LOUPE, ZOOM
from vision.board.calibration import Calibration


@pytest.fixture
def ui(tmp_path):
    with rigged(tmp_path) as ui:
        for button in ("settings", "tab:camera", "Calibrate"):
            ui.tap(button)
        ui.wait()
        yield ui


def touch(ui, pixel):
    ui.tap_photo(*np.multiply(pixel, ui.widgets(Photo)[0].part.size[0] / 960).tolist())


def touch_corners(ui, calibration):
    for point in ui.viewer.top.points[:4]:
        touch(ui, calibration.to_pixels(point))
        ui.tap_photo(*[960 * LOUPE * ZOOM / 2] * 2)


def test_corners_touched_half_a_turn_out_are_told_of_and_put_right(ui, tmp_path):
    true, plan = ui.top.calibration(), ui.viewer.top.layout
    assert ui.sees("The board is found")
    touch_corners(ui, half_turned(true, plan))
    assert ui.sees("The grid is turned") and ui.problems() == []
    ui.tap("mend")
    ui.viewer.change_settings({"lights.port": ui.wled.port})
    ui.wait()
    ui.tap("lights")
    touch(ui, true.to_pixels((9, 4)))
    ui.tap("save")
    assert (
        miss(Calibration.from_json((tmp_path / "data" / "calibration.json").read_text()), true, plan) < 0.05
    )
    assert load_home(tmp_path / "data").to_grid(true.to_pixels((9, 0))) == pytest.approx((0, 0), abs=0.1)
