"""From the pages' units to the screen's pixels."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from ui.art.theme import HEIGHT, WIDTH

Box = tuple[float, float, float, float]  # left, bottom, width and height, in pixels
Point = tuple[float, float]
Function = TypeVar("Function", bound=Callable[..., Any])

_scale = 1.0
_forgetters: list[Callable[[], None]] = []


def px(units: float) -> float:
    return units * _scale


def fit_to(width: float, height: float) -> None:
    global _scale
    if (scale := max(0.25, min(width / WIDTH, height / HEIGHT))) != _scale:
        _scale = scale
        for forget in _forgetters:
            forget()


def kept(most: int) -> Callable[[Function], Function]:
    """A cache of the latest results, for a function that goes by the scale."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(maxsize=most)(function)
        _forgetters.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


def centre(box: Box) -> Point:
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def within(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[0] + box[2] and box[1] <= y <= box[1] + box[3]


def inset(box: Box, pixels: float) -> Box:
    return box[0] + pixels, box[1] + pixels, max(0, box[2] - 2 * pixels), max(0, box[3] - 2 * pixels)


def turn(across: float, up: float, quarters: int) -> Point:
    """Anticlockwise."""
    return ((across, up), (-up, across), (-across, -up), (up, -across))[quarters % 4]
