"""Whether a face is really one of the game's.

The network must choose among what it was shown, so to it any spiky ring is a burst. Here its choice is
checked: the ink must fit our own drawings of that symbol, and fit them better than any plain shape.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from vision.dice.marks import Mark, mark_of, shape_gaps
from vision.dice.networks import CROP, FACE, KINDS, Floats, Look, Spot
from vision.dice.symbols import draw_symbol, plain_shapes
from vision.pictures import Picture

DRAWINGS = 32
# The largest shape gap to a drawing. A bow varies most between artists, and any blob is nearly a shield.
WIDEST_GAP = {"sword": 0.1, "bow": 0.22, "burst": 0.125, "shield": 0.05}
COLOURED = 0.62  # saturation that no lamp gives to a white die


def strangeness(looks: Sequence[Look], marks: Sequence[Mark], kind: str) -> Floats:
    """For each face, over 1 if it is no `kind` of the game's dice."""
    if kind == "blank":  # only the white dice have blanks
        bodies = np.array([mark.body for mark in marks])
        body = bodies.max(1)
        brightest = np.array([np.sort(look.crop[::4, ::4], axis=None)[-40] / 255 for look in looks])
        coloured, dark = np.ptp(bodies, axis=1) / (body + 0.1) / COLOURED, 0.5 * brightest / (body + 0.01)
        return np.asarray(np.maximum(coloured, dark), np.float32)
    gaps = shape_gaps(marks, _drawings(kind) + _plain())
    ours, plain = gaps[:, :DRAWINGS].min(1), gaps[:, DRAWINGS:].min(1)
    return np.asarray(np.maximum(ours / WIDEST_GAP[kind], (ours + 0.005) / (plain + 0.01)), np.float32)


@cache
def _drawings(kind: str) -> list[Mark]:
    return [_mark(draw_symbol(kind, FACE, Random(seed))) for seed in range(DRAWINGS)]


@cache
def _plain() -> list[Mark]:
    return [_mark(shape) for shape in plain_shapes(FACE)]


def _mark(drawing: Picture) -> Mark:
    ink = np.pad(drawing, (CROP - FACE) // 2).astype(np.float32) / np.float32(255)
    crop, kinds = np.zeros((2 * CROP, 2 * CROP, 3), np.uint8), np.zeros(len(KINDS), np.float32)
    return mark_of(Look(crop, Spot(0, 0, FACE), 0, 0, 0, 0, 1, kinds, ink))
