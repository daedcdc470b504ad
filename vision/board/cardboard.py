"""The doors and tokens of one board, read round the figures that stand among them."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.board.base_detector import CLEAR, Base, Spotted
from vision.board.calibration import Calibration, Floats, Point, Space
from vision.board.change import Change, silhouettes
from vision.board.doors import Door, Doors
from vision.board.hypotheses import Figure
from vision.board.tokens import Tokens

USUAL, LARGEST = 0.5, 0.9  # spaces across a figure


class Cardboard:
    def __init__(self, spaces: Collection[Space], empty: Floats | None) -> None:
        self.doors, self.tokens = Doors(), Tokens()
        self._spaces, self._empty = spaces, empty

    def lay(
        self,
        doors: Mapping[Door, bool],
        tokens: Iterable[Space],
        picture: Floats,
        figures: Sequence[Figure],
        calibration: Calibration,
    ) -> None:
        """What the figures hide is taken from the picture of the empty board."""
        somewhere = [(f.space[0] + 0.5, f.space[1] + 0.5) for f in figures if not f.at]
        hidden = np.maximum(
            silhouettes(picture.shape, [f.at for f in figures if f.at], calibration, USUAL),
            silhouettes(picture.shape, somewhere, calibration, 1),
        )
        if self._empty is not None:
            picture, hidden = np.where(hidden[..., None], self._empty, picture), np.zeros_like(hidden)
        self.doors.lay(doors, picture)
        self.tokens.lay(tokens, picture, hidden)

    def see(self, spotted: Spotted, change: Change, feet: list[Point], calibration: Calibration) -> Spotted:
        """Returns what was spotted, less the tokens that passed for figures. `feet` are where those stood."""

        def shapes(places: list[Point], width: float = USUAL) -> Floats:
            return silhouettes(change.now.shape, places, calibration, width)

        dropped = self.tokens.dropped(change, self._spaces, feet)
        arrived = [base for base in spotted.arrived if not _near(base.at, dropped)]
        present = [base for base in spotted.present if not _near(base.at, dropped)]
        present = [base for base in present if not self.tokens.shows_one(change, base.at)]
        come, gone = _clear(arrived), _clear(spotted.left)
        hidden = shapes(_clear(present) + come + [at for at in feet if not _near(at, gone)])
        handled = shapes(come + gone)
        self.doors.see(change, hidden, handled)
        monsters = _clear([base for base in arrived if base.rims[0] > 0.9])  # may be large, and take nothing
        self.tokens.see(change, dropped, np.maximum(hidden, shapes(monsters, LARGEST)), handled)
        left = [
            base for base in spotted.left if _near(base.at, feet) or not _near(base.at, self.tokens.handled)
        ]
        return replace(spotted, present=present, arrived=arrived, left=left)


def _clear(bases: Iterable[Base]) -> list[Point]:
    return [base.at for base in bases if base.strength >= CLEAR]


def _near(at: Point, places: Iterable[Point]) -> bool:
    return any(math.dist(at, place) < 0.17 for place in places)
