"""The board as if seen from straight above, at one scale whatever the camera."""

from collections.abc import Collection

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.board.calibration import Calibration, Floats, Space
from vision.pictures import Picture

SPACE = 32  # pixels
MARGIN = 24  # pixels round the grid, where figures lean and arms come in

# Grid to the flat picture's pixels, whose middles are whole numbers.
TO_FLAT = np.array([[SPACE, 0, MARGIN - 0.5], [0, SPACE, MARGIN - 0.5], [0, 0, 1]])
FROM_FLAT = np.linalg.inv(TO_FLAT)


def grid_of(spaces: Collection[Space]) -> tuple[int, int]:
    return max(col for col, _ in spaces) + 1, max(row for _, row in spaces) + 1


def flatten(
    picture: Picture, calibration: Calibration, grid: tuple[int, int], rough: bool = False
) -> Picture:
    """`rough` is quicker on a large picture, and lets some moire through."""
    width, height = (side * SPACE + 2 * MARGIN for side in grid)
    # The map is smooth, so work it out at every fourth pixel only. Sampling at double size avoids moire.
    nodes = np.meshgrid(
        *((np.arange(-1, side // 4 + 1) * 4 + 2 - MARGIN) / SPACE for side in (width, height))
    )
    pixels = calibration.to_pixels(np.dstack(nodes))
    middle = pixels[len(pixels) // 2]
    stride = float(np.median(np.linalg.norm(np.diff(middle, axis=0), axis=1))) / 8
    while not rough and stride > 2.5 and min(picture.shape[:2]) > 64:
        picture, pixels, stride = np.asarray(cv2.pyrDown(picture), np.uint8), pixels / 2, stride / 2
    across, down = (
        np.ascontiguousarray(cv2.resize(axis, None, fx=8, fy=8)[8:-8, 8:-8])
        for axis in cv2.split(pixels.clip(-1e4, 3e4).astype(np.float32))
    )
    double = cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def mask_of(spaces: Collection[Space], grow: int = 0) -> Picture:
    """255 on the spaces of a flat picture, and for `grow` pixels round them."""
    columns, rows = grid_of(spaces)
    mask = np.zeros((rows * SPACE + 2 * MARGIN, columns * SPACE + 2 * MARGIN), np.uint8)
    for col, row in spaces:
        left, top = MARGIN + col * SPACE, MARGIN + row * SPACE
        mask[top - grow : top + SPACE + grow, left - grow : left + SPACE + grow] = 255
    return mask


def relit(flat: Picture, like: Picture) -> Floats:
    """`flat` under the light of `like`: a gain for each colour that varies slowly over the board."""
    small = [
        cv2.resize(picture, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
        for picture in (flat, like)
    ]
    ratio = np.log((small[1].astype(np.float32) + 6) / (small[0].astype(np.float32) + 6))
    overall = np.median(ratio.reshape(-1, 3), axis=0)
    # A median over three spaces or so, which figures and fingers are too small to sway.
    local = cv2.medianBlur(((ratio - overall) * 160 + 128.5).clip(0, 255).astype(np.uint8), 15)
    gain = np.exp((cv2.blur(local.astype(np.float32), (5, 5)) - 128) / 160 + overall)
    return np.asarray((flat * cv2.resize(gain, flat.shape[1::-1])).clip(0, 255), np.float32)


def unbanded(flat: Picture, like: Picture, calibration: Calibration) -> Picture:
    """`flat` without the bands that a mains lamp and a rolling shutter have added since `like`."""
    now, then = (
        cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=0.5, fy=0.5).astype(np.float32) + 4
        for picture in (flat, like)
    )
    nodes = np.meshgrid(*((np.arange(side // 8) * 8 + 4 - MARGIN) / SPACE for side in flat.shape[1::-1]))
    rows = cv2.resize(calibration.to_pixels(np.dstack(nodes))[..., 1].astype(np.float32), flat.shape[1::-1])
    order = np.argsort(rows[::2, ::2].ravel()[::3])
    order = order[: len(order) - len(order) % len(now)].reshape(len(now), -1)  # a line for each sensor row
    ratios = np.log(now / then).ravel()[::3][order]
    bands = np.median(ratios, axis=1, keepdims=True)
    ripple = bands - cv2.blur(bands, (1, 3 * SPACE // 2))
    if np.median(np.abs(ripple)) < max(0.012, 0.5 * np.median(np.abs(ratios - bands))):
        return flat
    heights = rows[::2, ::2].ravel()[::3][order].mean(1)
    gain = np.interp(rows, heights, np.exp(bands.mean() - bands.ravel()))
    return np.asarray((flat * gain[..., None] + 0.5).clip(0, 255), np.uint8)


def lean_at(calibration: Calibration, at: ArrayLike) -> Floats:
    """How far from its foot the top of a thing one space tall is seen. It assumes a usual lens."""
    (width, height), focal = calibration.size, max(calibration.size)
    camera = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
    pose = np.linalg.solve(camera, calibration.homography)
    across, down, origin = pose.T / np.linalg.norm(pose[:, :2], axis=0).mean()
    *under, above = np.linalg.solve(np.c_[across, down, np.cross(across, down)], -origin)
    return np.asarray((np.asarray(at) - under) / abs(above))
