"""What is known about the cameras between games: the calibration, the empty boards and the dice."""

import logging
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from table.content.reading import suggestion
from table.controller.notices import Notices
from table.files import read_text, resolve, write_atomically
from table.lights import load_home
from table.rules.combat.dice import ATTACK_DIE, DEFENSE_DIE
from table.settings import Settings
from vision.board.calibration import Calibration
from vision.dice import ARCADIA, PIPS, DiceSet, dice_to_bytes, load_dice, unknown_faces
from vision.pictures import Picture, encode, load_picture
from vision.stillness import Region

CALIBRATION = "calibration.json"
TAUGHT_DICE = "taught.dice"
log = logging.getLogger(__name__)


class Rig:
    """A file that cannot be read is told of, left alone, and done without."""

    def __init__(self, settings: Settings, config_folder: Path, data: Path, notices: Notices) -> None:
        self.settings, self.data = settings, data
        self.calibration: Calibration | None = None
        self.lights_home = load_home(data)
        notices.clear("file")
        try:
            if (data / CALIBRATION).exists():
                self.calibration = Calibration.from_json(read_text(data / CALIBRATION))
        except (OSError, ValueError) as error:
            notices.hold("file", CALIBRATION, str(error))
        self.dice: DiceSet | None = {"arcadia": ARCADIA, "pips": PIPS}.get(settings.dice.kind)
        path = dice_file(settings, config_folder, data)
        self._dice_file: Path | None = path
        # The built-in symbols are our own drawings, so the real dice must be seen to read well first.
        self.untried = settings.dice.kind == "arcadia" and not path.exists()
        try:
            if self.dice is None or path.exists():
                self.dice = load_dice(path.absolute())
                if strange := strange_faces(self.dice):
                    notices.hold("file", path.name, strange)
        except (OSError, ValueError) as error:
            notices.hold("file", path.name, str(error))
            self._dice_file = None

    def teach(self, crop: Picture, face: str) -> DiceSet | None:
        if self.dice is not None and face in self.dice.faces:
            self.dice = self.dice.corrected(crop, face)
            self.keep_dice()
        return self.dice

    def keep_dice(self) -> None:
        self.untried = False
        if self._dice_file and self.dice:
            _keep(self._dice_file, dice_to_bytes(self.dice))

    def keep_empty_board(self, scenario: str, picture: Picture, calibration: Calibration) -> None:
        _keep(self._board_file(scenario, "jpg"), encode(picture))
        _keep(self._board_file(scenario, "json"), calibration.to_json())

    def empty_board(self, scenario: str) -> tuple[Picture, Calibration] | None:
        with suppress(OSError, ValueError):
            calibration = Calibration.from_json(read_text(self._board_file(scenario, "json")))
            return load_picture(self._board_file(scenario, "jpg")), calibration
        return None

    def _board_file(self, scenario: str, ending: str) -> Path:
        return self.data / "boards" / f"{quote(scenario, safe='')}.{ending}"


def dice_file(settings: Settings, config_folder: Path, data: Path) -> Path:
    """The taught dice, or the corrections to the built-in ones."""
    kind, taught = settings.dice.kind, settings.dice.taught
    if kind != "taught":
        return data / f"{kind}.dice"
    return resolve(config_folder, taught) if taught else data / TAUGHT_DICE


def strange_faces(dice: DiceSet) -> str:
    """What is wrong with faces that would be read as nothing in a game; empty if there are none."""
    known = [*dict.fromkeys((*ATTACK_DIE, *DEFENSE_DIE)), *PIPS.faces]
    strange = ", ".join(f'"{face}"{suggestion(face, known)}' for face in unknown_faces(dice, known))
    return strange and f"the game has no face called {strange}; its faces are {', '.join(known)}"


def tray_region(settings: Settings, size: tuple[int, int]) -> Region | None:
    if not (box := settings.cameras.tray_region):
        return None
    left, top, right, bottom = (round(part * side) for part, side in zip(box, size * 2, strict=True))
    return left, top, right - left, bottom - top


def _keep(path: Path, content: bytes | str) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:  # it only sharpens the cameras, so it is not worth stopping the game
        log.warning("cannot write %s: %s", path, error)
