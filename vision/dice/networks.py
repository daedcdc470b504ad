"""The two small networks: one finds top faces in a picture, the other looks closely at each.

scripts/dice/ trains both on rendered scenes alone.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture

Floats = NDArray[np.float32]

KINDS = ("blank", "1", "2", "3", "4", "5", "6", "sword", "bow", "burst", "shield", "other")
CROP, FACE = 48, 28  # pixels: a close look's picture, and the top face in the middle of it
CELL = 4  # pixels of the finder's picture for each of its answers
LARGE = 3 * 400_000  # numbers in a network's input
FAINTEST = 0.2  # the weakest response of the finder that deserves a close look

_one_at_a_time = threading.Lock()  # a network keeps its input and output inside itself


@dataclass(frozen=True)
class Spot:
    """Where a top face is, or may be."""

    x: float
    y: float
    size: float  # the face's side
    angle: float = 0.0  # radians, clockwise
    strength: float = 0.0  # the finder's response, up to 1


@dataclass(frozen=True, eq=False)
class Look:
    """What a crop shows. Places are in the crop's pixels, from its middle; beliefs are log-odds."""

    crop: Picture
    spot: Spot
    stretch: complex  # perspective moves the face's point z to z + stretch * conjugate(z)
    lean: complex  # where the face's normal points in the picture; 0 is straight at the camera
    die: float
    odd: float  # cocked, stacked, moving or half hidden
    square: float  # near 1 if its corners are clear
    kinds: Floats  # the log of the chance of each of KINDS
    ink: Floats  # 0 to 1 for each pixel, on the top face only


def _load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(Path(__file__).with_name(f"{name}.onnx"), np.uint8))


_kept = cache(_load)


def _run(name: str, pictures: Floats, outputs: list[str]) -> list[Floats]:
    with _one_at_a_time:
        # A kept network would hold on to the 50 MB that a large picture takes.
        network = _load(name) if pictures.size > LARGE else _kept(name)
        network.setInput(np.ascontiguousarray(pictures.transpose(0, 3, 1, 2)))
        return [np.array(output, np.float32) for output in network.forward(outputs)]


def _unfolded(maps: Floats) -> Floats:
    """Both networks give each map as four interleaved quarters."""
    count, _, high, wide = maps.shape
    quarters = maps.reshape(count, -1, 2, 2, high, wide)
    return quarters.transpose(0, 1, 4, 2, 5, 3).reshape(count, -1, 2 * high, 2 * wide)


def find_spots(picture: Picture) -> list[Spot]:
    """Top faces from about 9 to 60 pixels wide."""
    high, wide = picture.shape[:2]
    brightest = max(30.0, float(np.sort(picture[::5, ::5], axis=None)[-1 - high * wide // 2500]))
    padded = cv2.copyMakeBorder(picture, 0, -high % 16, 0, -wide % 16, cv2.BORDER_REPLICATE)
    levels = padded.astype(np.float32) * np.float32(3.5 / brightest) - np.float32(1.8)
    odds, across, down, sizes = _unfolded(_run("finder", levels[None], ["cells"])[0])[0]
    peaks = (odds > np.log(FAINTEST / (1 - FAINTEST))) & (odds >= cv2.dilate(odds, np.ones((3, 3))))
    spots = []
    for row, column in np.argwhere(peaks).tolist():
        size = 20 * float(np.exp(sizes[row, column] / 2))
        x = (column + 0.5) * CELL - 0.5 + float(across[row, column]) * size / 4
        y = (row + 0.5) * CELL - 0.5 + float(down[row, column]) * size / 4
        spots.append(Spot(x, y, size, strength=1 / (1 + float(np.exp(-odds[row, column])))))
    return spots


def look_at(crops: Sequence[Picture]) -> list[Look]:
    """Each crop is twice CROP wide, so that it also serves as a thumbnail."""
    if not crops:
        return []
    levels = np.stack([halved(crop) for crop in crops]).astype(np.float32)
    levels -= levels.mean((1, 2, 3), keepdims=True)
    levels /= np.sqrt((levels * levels).mean((1, 2, 3), keepdims=True)) + 5
    numbers, drawn = _run("face", levels, ["numbers", "ink"])
    inks = 0.5 + 0.5 * np.tanh(_unfolded(drawn)[:, 0] / 2)
    kinds = numbers[:, 11:] - np.logaddexp.reduce(numbers[:, 11:], axis=1, keepdims=True)
    looks = []
    for crop, row, kind, ink in zip(crops, numbers[:, :11].tolist(), kinds, inks, strict=True):
        x, y, size, cosine, sine, wide, skew, lean_x, lean_y, die, odd = row
        side = FACE * float(np.exp(np.clip(size / 6, -1, 1)))
        spot = Spot(x * FACE / 8, y * FACE / 8, side, float(np.arctan2(sine, cosine)) / 4)
        stretch, lean = complex(wide, skew) / 10, complex(lean_x, lean_y) / 3
        looks.append(Look(crop, spot, stretch, lean, die, odd, float(np.hypot(cosine, sine)), kind, ink))
    return looks


def halved(picture: Picture) -> Picture:
    even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
    return np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
