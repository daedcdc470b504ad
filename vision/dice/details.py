"""Tells apart symbols that differ only in a detail, by laying their pictures exactly over one another.

The ink that marks.py compares has half this resolution, and a frame that all faces share outweighs the rest.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.dice.networks import CROP, Floats, Look
from vision.dice.overview import sample

WIDE, REACH = 40, 16  # pixels: a detail's picture, and the radius in it of what is compared
SHARE = 0.42  # that radius, in face widths
FINE, COARSE = 0.7, 3.5  # pixels: what is finer is noise, and what is coarser is light
RINGS, TURNS = 12, 72
STEPS = 3  # of fitting one picture to another, for each guess at the turn

Places = NDArray[np.complex64]  # in radii from the middle, as x + iy

_MIDDLE = (WIDE - 1) / 2 * (1 + 1j)
_PIXELS = ((np.arange(WIDE) + 1j * np.arange(WIDE)[:, None] - _MIDDLE) / REACH).astype(np.complex64)
_INSIDE = np.abs(_PIXELS) < 1
_RADII = (np.arange(RINGS, dtype=np.float32)[:, None] + 0.5) / RINGS
_DISC = (_RADII * np.exp(2j * np.pi * np.arange(TURNS) / TURNS)).astype(np.complex64).ravel()
_AS_IT_IS = np.array([[0, 1, 1j]], np.complex64)  # a pose: where the middle goes, and the two axes


class Detail:
    """A top face from straight above, with uneven light taken out."""

    def __init__(self, look: Look) -> None:
        points = _PIXELS * SHARE * look.spot.size
        points = complex(look.spot.x, look.spot.y) + points + look.stretch * points.conj()
        grey = sample(cv2.cvtColor(look.crop, cv2.COLOR_BGR2GRAY), 2 * points + (CROP - 0.5) * (1 + 1j))
        picture = cv2.GaussianBlur(grey, (0, 0), FINE) - cv2.GaussianBlur(grey, (0, 0), COARSE)
        self._picture = picture / (np.linalg.norm(picture[_INSIDE]) + 1e-3)
        self._rings = self._spectra(_AS_IT_IS)[0]
        self._levels = _normal(self._picture[_INSIDE][None])[0]

    @property
    def variety(self) -> float:
        """The share of the picture that changes as it turns: little of a ring, and most of a letter."""
        rings = self._at(_AS_IT_IS, _DISC).reshape(RINGS, TURNS) * np.sqrt(_RADII)
        return float(rings.var(1).mean() / ((rings**2).mean() + 1e-9))

    def nearness(self, others: Sequence["Detail"]) -> Floats:
        """A quick guess at which of `others` will fit best."""
        return np.asarray(_by_turn(self._rings[None], others).max(1), np.float32)

    def misfits(self, others: Sequence["Detail"]) -> Floats:
        """For each, from 0 for the same picture to about 1, at the turn, shift and slant that fit best."""
        wanted, solvers = np.stack([o._levels for o in others]), np.stack([o._solver for o in others])
        poses = np.repeat(_AS_IT_IS, len(others), axis=0)
        for again in (False, True):  # once a shared frame is lined up, the turn of what is in it shows
            rings = self._spectra(poses) if again else self._rings[None]
            turn = (_by_turn(rings, others).argmax(1) * 2 * np.pi / TURNS).astype(np.float32)
            poses = _moved(poses, np.exp(1j * turn)[:, None] * _AS_IT_IS)
            for _ in range(STEPS):
                seen = _normal(self._at(poses, _PIXELS[_INSIDE]))
                fit = (seen * wanted).sum(1, keepdims=True)
                move = (solvers @ (seen / fit.clip(0.4) - wanted)[..., None])[..., 0].clip(-0.1, 0.1)
                poses = _moved(poses, _AS_IT_IS - move[:, :3] - 1j * move[:, 3:])
        return np.asarray(1 - fit[:, 0], np.float32)

    def _at(self, poses: Places, places: Places) -> Floats:
        points = poses @ np.stack([np.ones_like(places.real), places.real, places.imag])
        return sample(self._picture, points * REACH + _MIDDLE)

    def _spectra(self, poses: Places) -> NDArray[np.complex64]:
        """Round each ring, without what is the same at every turn."""
        rings = np.fft.rfft(self._at(poses, _DISC).reshape(-1, RINGS, TURNS) * np.sqrt(_RADII))
        rings[..., 0] = 0
        rings[:, RINGS // 2 :, 1:3] *= (
            0.2  # a frame that is a little off centre or oval would outvote its content
        )
        return np.asarray(rings / (np.linalg.norm(rings, axis=(1, 2), keepdims=True) + 1e-6), np.complex64)

    @cached_property
    def _solver(self) -> Floats:
        """From another picture's differences to the small move that caused them (Lucas and Kanade)."""
        down, across = (slope[_INSIDE] * REACH for slope in np.gradient(self._picture))
        at = _PIXELS[_INSIDE]
        moves = np.stack([slope * along for slope in (across, down) for along in (1, at.real, at.imag)])
        return np.asarray(np.linalg.solve(moves @ moves.T + 0.05 * np.eye(6), moves), np.float32)


def _by_turn(rings: NDArray[np.complex64], others: Sequence[Detail]) -> Floats:
    return np.asarray(
        np.fft.irfft((np.stack([o._rings for o in others]).conj() * rings).sum(1), TURNS), np.float32
    )


def _moved(poses: Places, by: Places) -> Places:
    moved = poses[:, 1:2] * by.real + poses[:, 2:] * by.imag
    moved[:, 0] += poses[:, 0]
    return np.asarray(moved, np.complex64)


def _normal(rows: Floats) -> Floats:
    rows = rows - rows.mean(1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)
