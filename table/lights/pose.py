"""How a map lies among the LEDs.

The LEDs' home is kept as a calibration: that of a map of 9 by 9 in the middle of them, the way up that their
settings describe. The camera's calibration of any other map then says where it lies from there.
"""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from table.files import read_text, write_atomically
from vision.board.calibration import Calibration, Floats, Point

FRAME = 9  # spaces
HOME = "lights.json"
FIRST_HOME = "calibration.json"  # stands in until the lights have been lined up
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pose:
    calibration: Calibration | None = None
    home: Calibration | None = None

    def of_map(self, columns: int, rows: int) -> tuple[Floats, Floats | None]:
        """The matrix that turns it, and how many spaces its middle is from the LEDs', if that is known."""
        if self.calibration is None:
            return np.eye(2), None
        pixels = self.calibration.to_pixels(
            np.array([(0, 0), (1, 0), (0, 1)]) + np.array([columns, rows]) / 2
        )
        if self.home is None or self.home.mirrored != self.calibration.mirrored:
            # Then the picture's top is the LEDs', though a camera never hangs quite straight.
            across = (pixels[1] - pixels[0]) * (-1 if self.calibration.mirrored else 1, 1)
            return _turn(across, np.pi / 2), None
        there = self.home.resized(self.calibration.size).to_grid(pixels)
        return _turn(there[1] - there[0], np.radians(3)), there[0] - FRAME / 2


SQUARE = Pose()


def home_from(calibration: Calibration, grid: tuple[int, int], top: Point) -> Calibration:
    """From a map that lies in the middle of the LEDs, and a pixel toward their top side."""
    middle = np.array(grid) / 2
    x, y = calibration.to_grid(top) - middle
    turn = _turn(np.array([-y, x]), np.pi / 2)
    return calibration.shifted(np.vstack([np.c_[turn, middle - turn @ (FRAME / 2, FRAME / 2)], (0, 0, 1)]))


def load_home(data: Path) -> Calibration | None:
    for path in (data / HOME, data / FIRST_HOME):
        try:
            if path.exists():
                return Calibration.from_json(read_text(path))
        except (OSError, ValueError) as error:  # lights are not worth stopping the game
            log.warning("cannot read %s: %s", path, error)
    return None


def keep_home(data: Path, home: Calibration) -> None:
    write_atomically(data / HOME, home.to_json())


def _turn(across: Floats, step: float) -> Floats:
    """The matrix that turns the first axis toward `across`, by a whole number of steps."""
    angle = np.round(np.arctan2(across[1], across[0]) / step) * step
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]).round(9)
