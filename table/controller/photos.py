"""This table's own pictures, for the screens: the board from above, and a portrait of each hero."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote

import cv2
import numpy as np

from table.content.drawing import position
from table.files import write_atomically
from table.rules.referee import Referee
from vision.board.calibration import Calibration, Point
from vision.pictures import Picture, encode, load_picture

SPACE = 64  # pixels, in the picture of the board
PORTRAIT = 96
log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Photos:
    board: Picture | None = None  # cut to the map's grid
    heroes: Mapping[str, Picture] = field(default_factory=dict)


NONE = Photos()


class Album:
    """Portraits are kept in the data folder, so a picture of one's own can be put there."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "portraits"
        self._photos: Photos | None = None
        self._seen: Picture | None = None

    @property
    def photos(self) -> Photos:
        self._photos = self._photos or Photos(None, dict(self._load()))
        return self._photos

    def see(self, picture: Picture | None, calibration: Calibration | None, agreed: Referee | None) -> None:
        """`agreed` is the game, if every figure is known to stand where it says."""
        if picture is None or calibration is None:
            if self.photos.board is not None:
                self._photos, self._seen = replace(self.photos, board=None), None
        elif agreed and picture is not self._seen:
            plan, self._seen = agreed.board.plan, picture
            self._photos = replace(
                self.photos, board=_from_above(picture, calibration, plan.columns, plan.rows)
            )
            for space, there in agreed.at.items():
                if len(there) == 1 and there[0].guild and there[0].kind not in self.photos.heroes:
                    x, y, width, height = calibration.region([position(space)])
                    self.portray(there[0].kind, picture, (x + width / 2, y + height / 2), max(width, height))

    def portray(self, hero: str, picture: Picture, middle: Point, side: int) -> None:
        portrait = _shrunk(np.asarray(cv2.getRectSubPix(picture, (side, side), middle), np.uint8))
        self._photos = replace(self.photos, heroes={**self.photos.heroes, hero: portrait})
        try:
            write_atomically(self._folder / f"{quote(hero, safe='')}.jpg", encode(portrait))
        except OSError as error:  # not worth stopping the game
            log.warning("cannot keep the portrait of %s: %s", hero, error)

    def _load(self) -> Iterable[tuple[str, Picture]]:
        for path in sorted(self._folder.glob("*.jpg")):
            with suppress(OSError, ValueError):
                yield unquote(path.stem), _shrunk(load_picture(path))


def _shrunk(picture: Picture) -> Picture:
    """Its middle square."""
    side = min(picture.shape[:2])
    top, left = ((length - side) // 2 for length in picture.shape[:2])
    square = picture[top : top + side, left : left + side]
    return np.asarray(cv2.resize(square, (PORTRAIT, PORTRAIT), interpolation=cv2.INTER_AREA), np.uint8)


def _from_above(picture: Picture, calibration: Calibration, columns: int, rows: int) -> Picture:
    step = 8  # the lens bends gently, so it is worked out at every eighth pixel
    nodes = np.meshgrid(*((np.arange(side * SPACE // step) + 0.5) * step / SPACE for side in (columns, rows)))
    pixels = cv2.resize(calibration.to_pixels(np.dstack(nodes)).astype(np.float32), None, fx=step, fy=step)
    return np.asarray(cv2.remap(picture, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR), np.uint8)
