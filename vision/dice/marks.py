"""Compares the marks on two faces, however each is turned, lit or seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.networks import CROP, FACE, Floats, Look, halved

RINGS, TURNS = 14, 72
SPECK = 0.012  # of a face's area: less ink than this counts as none

_PIXELS = (np.arange(CROP) + 1j * np.arange(CROP)[:, None] - (CROP - 1) / 2 * (1 + 1j)).astype(np.complex64)
_RADII = (np.arange(RINGS, dtype=np.float32)[:, None] + 0.5) / RINGS
_DISC = (_RADII * np.exp(2j * np.pi * np.arange(TURNS) / TURNS)).astype(np.complex64)


@dataclass(frozen=True, eq=False)
class Mark:
    rings: NDArray[np.complex64]  # the spectrum of the ink round each ring; turning only shifts its phase
    blank: float  # 1 with no ink, 0 with a clear mark
    reach: float  # the ink's spread, in face widths
    body: Floats  # blue, green and red, from 0 to 1
    contrast: float  # above 0 if the ink is lighter than the body
    kinds: Floats


def mark_of(look: Look) -> Mark:
    ink = look.ink * (look.ink > 0.1)
    amount = float(ink.sum())
    speck = SPECK * FACE**2
    centre = complex(look.spot.x, look.spot.y)
    middle = (complex((ink * _PIXELS).sum()) + centre * 0.1) / (amount + 0.1)
    spread = float(np.sqrt(((ink * np.abs(_PIXELS - middle) ** 2).sum() + 4) / (amount + 0.1)))
    disc = _DISC * max(1.75 * spread, 0.25 * FACE)
    points = middle + disc + look.stretch * disc.conj() + (CROP - 1) / 2 * (1 + 1j)
    smooth = cv2.GaussianBlur(ink, (0, 0), 0.6)
    rings = cv2.remap(
        smooth, points.real.astype(np.float32), points.imag.astype(np.float32), cv2.INTER_LINEAR
    )
    rings = (rings - (rings * _RADII).mean() / _RADII.mean()) * np.sqrt(_RADII)
    inked = amount**4 / (amount**4 + speck**4)
    rings *= np.sqrt(inked) / (np.linalg.norm(rings) + 1e-6)

    colours = halved(look.crop).reshape(-1, 3).astype(np.float32) / 255
    bare = ((np.abs(_PIXELS - centre) < 0.45 * look.spot.size) * (1 - ink) ** 4).ravel()
    body = bare @ colours / (bare.sum() + 1e-6)
    paint = (ink.ravel() ** 2 @ colours + body) / ((ink**2).sum() + 1)
    contrast = float((paint.sum() - body.sum()) / (paint.sum() + body.sum() + 0.05))
    spectrum = np.fft.rfft(rings).astype(np.complex64)
    return Mark(
        spectrum, float(np.sqrt(1 - inked)), spread / look.spot.size, body, contrast, np.exp(look.kinds)
    )


def shape_gaps(these: Sequence[Mark], those: Sequence[Mark]) -> Floats:
    """For each pair, 0 for the same shape and about 1 for unrelated ones, at the turn that fits best."""
    ours, theirs = (np.stack([mark.rings for mark in marks]) for marks in (these, those))
    by_turn = np.fft.irfft(ours.transpose(2, 0, 1) @ theirs.conj().transpose(2, 1, 0), TURNS, axis=0)
    blank = np.outer([mark.blank for mark in these], [mark.blank for mark in those])
    larger = np.log(np.divide.outer([mark.reach for mark in these], [mark.reach for mark in those]))
    gaps = 1 - by_turn.max(0) - blank + 0.5 * (np.abs(larger) - 0.12).clip(0, 1) * (1 - blank)
    return np.asarray(gaps, np.float32)


def colour_gaps(these: Sequence[Mark], those: Sequence[Mark]) -> Floats:
    """For each pair, under 0.3 for one die in another light, and about 1 for black against white."""
    ours, theirs = (np.array([_colour(mark) for mark in marks]) for marks in (these, those))
    return np.asarray(np.linalg.norm(ours[:, None] - theirs, axis=2), np.float32)


def _colour(mark: Mark) -> list[float]:
    brightest = float(mark.body.max())
    hue = (mark.body - mark.body.mean()) / (brightest + 0.2)
    return [*hue * 1.2, 0.7 * brightest, 0.4 * float(np.tanh(6 * mark.contrast))]
