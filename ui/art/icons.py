"""Draws the icons that icons.txt describes, at any size."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
SUPERSAMPLE = 4
CURVE = np.linspace(0, 1, 10)[1:, None]


@cache
def drawings() -> dict[str, list[str]]:
    shapes: dict[str, list[str]] = {}
    name = ""
    for line in Path(__file__).with_name("icons.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            shapes[name] += line.split(";")
        elif line and not line.startswith("#"):
            name, _, rest = line.partition(":")
            shapes[name] = [shape for shape in rest.split(";") if shape.strip()]
    return shapes


def coverage(name: str, side: int) -> NDArray[np.uint8]:
    """How much of each pixel the icon covers, from 0 to 255."""
    large = np.zeros((side * SUPERSAMPLE, side * SUPERSAMPLE), np.uint8)
    angle = 0.0
    for shape in drawings()[name]:
        kind, *words = shape.split()
        if kind == "turn":
            angle = float(words[0])
        else:
            for mirrored in (False, True) if "=" in kind else (False,):
                _draw(large, kind, words, angle, mirrored)
    return np.asarray(cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA), np.uint8)


def _draw(picture: NDArray[np.uint8], kind: str, words: list[str], angle: float, mirrored: bool) -> None:
    scale, ink = len(picture) / 100, 0 if "-" in kind else 255
    numbers = [float(word) for word in words if "," not in word]
    points = _outline([word for word in words if "," in word]) - 50
    if mirrored:
        points[:, 0] *= -1
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    pixels = np.rint((points @ np.array([[cosine, sine], [-sine, cosine]]) + 50) * scale).astype(np.int32)
    sizes = [max(1, round(number * scale)) for number in numbers]
    match kind.strip("-="):
        case "fill":
            cv2.fillPoly(picture, [pixels], ink)
        case "line":
            cv2.polylines(picture, [pixels], False, ink, sizes[0])
        case "dot":
            for x, y in pixels.tolist():
                cv2.circle(picture, (x, y), sizes[0], ink, -1)
        case "ring":
            cv2.circle(picture, pixels[0].tolist(), sizes[0], ink, sizes[1])
        case other:
            raise ValueError(f"icons.txt: no shape is called {other}")


def _outline(words: list[str]) -> Points:
    points: list[Points] = []
    pull = None
    for word in words:
        point = np.array([float(number) for number in word.lstrip("~").split(",")])
        if word.startswith("~"):
            pull = point
        elif pull is None:
            points.append(point)
        else:
            points.extend((1 - CURVE) ** 2 * points[-1] + 2 * CURVE * (1 - CURVE) * pull + CURVE**2 * point)
            pull = None
    return np.array(points)
