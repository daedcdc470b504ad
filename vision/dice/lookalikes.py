"""Decides between taught faces whose ink is much the same."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vision.dice.details import Detail
from vision.dice.networks import Floats, Look

RIVALS, TRIED = 6, 3  # faces that are compared closely, and examples of each
GRAIN = 0.02  # added to every misfit: smaller differences are noise
POOR_FIT = 0.35  # details say nothing about a die that fits no example better
STEEPNESS = 10  # log-odds for each unit of the log of a ratio of misfits
INK_SAYS = 2  # log-odds, at most, once details are known
NEAR = 0.72  # of the misfit between two faces: a sure die is nearer than this to its own


class Lookalikes:
    def __init__(self, examples: Sequence[Look], members: NDArray[np.bool_]) -> None:
        """`members` has a row for each face, which marks its examples."""
        self._details, self._members = [Detail(look) for look in examples], members
        self._apart: dict[int, float] = {}

    def weigh(self, beliefs: Floats, detail: Detail, sure: float) -> None:
        """Mends one die's log-odds: for each face, and last for none, which is `sure` behind when in doubt.

        What counts is how many times better a face fits than the next. A new example can only bring a
        die nearer to its face, so each one helps, however small the detail that tells the faces apart.
        """
        rivals = self._rivals(beliefs)
        if len(rivals) < 2:
            return
        misfits, nearest = self._misfits(detail, rivals)
        best = int(misfits.argmin())
        if misfits[best] > POOR_FIT:
            return
        by_ink = beliefs[rivals].clip(beliefs[rivals[0]] - INK_SAYS)
        beliefs[rivals] = by_ink - STEEPNESS * np.log(misfits / misfits[best])
        # A face that was never taught is as far from its likeliest as the taught ones are from each other.
        far = misfits[best] / (NEAR * self._from_other_faces(nearest[best]))
        beliefs[-1] = beliefs[rivals[best]] - sure + STEEPNESS * np.log(far)

    def least_misfit(self, beliefs: Floats, detail: Detail) -> float:
        return float(self._misfits(detail, self._rivals(beliefs))[0].min())

    def _rivals(self, beliefs: Floats) -> list[int]:
        taught = np.flatnonzero(self._members.any(1))
        return [int(face) for face in taught[np.argsort(-beliefs[taught])[:RIVALS]]]

    def _misfits(self, detail: Detail, faces: list[int]) -> tuple[Floats, list[int]]:
        """For each of these faces, the misfit of its best example, and which that is."""
        tried: list[int] = []
        for face in faces:
            own = np.flatnonzero(self._members[face])
            tried += own[np.argsort(-detail.nearness([self._details[n] for n in own]))[:TRIED]].tolist()
        misfits = detail.misfits([self._details[n] for n in tried]) + GRAIN
        by_face = np.where(self._members[faces][:, tried], misfits, np.inf)
        return by_face.min(1), [tried[n] for n in by_face.argmin(1)]

    def _from_other_faces(self, example: int) -> float:
        if example not in self._apart:
            others = np.flatnonzero(self._members.any(1) & ~self._members[:, example]).tolist()
            self._apart[example] = float(self._misfits(self._details[example], others)[0].min())
        return self._apart[example]


def shares(detail: Detail, corrections: Sequence[Detail], least: float) -> Floats:
    """From 0 to 1: a correction does not count for a die that another picture fits clearly better.

    `least` is the die's misfit to the taught examples.
    """
    misfits = detail.misfits(corrections) + GRAIN
    return np.asarray(((1.8 - misfits / min(least, float(misfits.min()))) / 0.4).clip(0, 1), np.float32)
