"""Drawing on the canvas that is open: plates, discs, icons and words. Lengths here are pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, Self

import cv2
import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics import BorderImage, Color, Ellipse, PopMatrix, PushMatrix, Rectangle, Rotate
from kivy.graphics.instructions import CanvasBase
from kivy.graphics.texture import Texture
from numpy.typing import NDArray

from ui.art import icons, theme
from ui.art.theme import Colour, Look
from ui.touch.fallback import font_for
from ui.touch.units import Box, px

CORNER = 9


class Drawing:
    """What is painted inside its `with`. It never changes afterwards, so any page may show it again."""

    __slots__ = ("canvas",)

    def __enter__(self) -> Self:
        self.canvas = CanvasBase()
        self.canvas.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self.canvas.__exit__(*error)

    def __del__(self) -> None:
        """Each instruction points back at the canvas, which would leave them all to the collector."""
        try:  # noqa: SIM105  (at exit this module's names are gone)
            self.canvas.clear()
        except TypeError:  # collected on another thread, which Kivy does not let touch them
            pass


@contextmanager
def turned(degrees: float, x: float, y: float) -> Iterator[None]:
    """Anticlockwise, about that point."""
    PushMatrix()
    Rotate(angle=degrees, origin=(x, y))
    yield
    PopMatrix()


def texture_of(picture: NDArray[np.uint8]) -> Any:
    """Of RGBA, or else of a camera's BGR."""
    height, width, channels = picture.shape
    form, pixels = ("rgba", picture) if channels == 4 else ("rgb", cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
    texture = Texture.create(size=(width, height), colorfmt=form)
    texture.blit_buffer(pixels.tobytes(), colorfmt=form)
    texture.flip_vertical()
    return texture


def picture(texture: Any, box: Box) -> None:
    Color(1, 1, 1, 1)
    Rectangle(texture=texture, pos=box[:2], size=box[2:])


def cameo(texture: Any, x: float, y: float, side: float) -> None:
    Color(1, 1, 1, 1)
    Ellipse(texture=texture, pos=(x - side / 2, y - side / 2), size=(side, side), segments=32)


def _texture(alpha: NDArray[Any], light: NDArray[Any] | float = 1.0) -> Any:
    """White, to be tinted as it is drawn."""
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    pixels[..., :3] = np.clip(np.asarray(light) * 255, 0, 255)[..., None]
    pixels[..., 3] = np.clip(alpha * 255, 0, 255)
    texture = Texture.create(size=alpha.shape[::-1])
    texture.blit_buffer(pixels[::-1].tobytes(), colorfmt="rgba")
    return texture


@lru_cache(maxsize=256)
def _rounded(side: int, radius: int, stroke: float = 0, shade: float = 0) -> Any:
    offsets = np.maximum(np.abs(np.arange(side) - (side - 1) / 2) - (side / 2 - radius), 0)
    depth = radius - np.hypot(offsets[:, None], offsets)
    alpha = np.clip(depth + 0.5, 0, 1) - (np.clip(depth - stroke + 0.5, 0, 1) if stroke else 0)
    return _texture(alpha, 1 - shade * np.linspace(0, 1, side)[:, None])


@lru_cache(maxsize=320)
def _icon(name: str, side: int) -> Any:
    return _texture(icons.coverage(name, side) / 255)


@cache
def _grain() -> Any:
    """Planks of wood, darker towards the edges."""
    random = np.random.default_rng(7)
    fibres = cv2.resize(random.random((240, 10), np.float32), (800, 480), interpolation=cv2.INTER_CUBIC)
    planks = np.repeat(random.random(5), 96)[:, None]
    light = 0.72 + 0.16 * fibres + 0.12 * planks
    light[::96] *= 0.55
    across, down = np.linspace(-1, 1, 800), np.linspace(-1, 1, 480)[:, None]
    return _texture(np.ones((480, 800)), light * (1 - 0.3 * (across**2 + down**2)))


def backdrop(box: Box) -> None:
    Color(*theme.WOOD)
    Rectangle(texture=_grain(), pos=box[:2], size=box[2:])


def block(box: Box, colour: Colour) -> None:
    Color(*colour)
    Rectangle(pos=box[:2], size=box[2:])


def rounded(box: Box, colour: Colour, corner: float = CORNER, stroke: float = 0, shade: float = 0) -> None:
    """A box with round corners: filled, or outlined if `stroke` is given. Corner and stroke are units."""
    x, y, width, height = (round(length) for length in box)
    radius = max(1, min(round(px(corner)), min(width, height) // 2 - 1))
    texture = _rounded(max(2 * radius + 4, 64), radius, px(stroke), shade)
    Color(*colour)
    BorderImage(texture=texture, pos=(x, y), size=(width, height), border=(radius + 1,) * 4)


def plate(box: Box, look: Look, raised: bool = False) -> None:
    x, y, width, height = box
    rounded((x, y - px(2), width, height), (0, 0, 0, 0.45))
    rounded(box, look.fill, shade=0.3 if raised else 0.1)
    rounded(box, look.rim, stroke=1.5, shade=0.35)


def disc(x: float, y: float, side: float, colour: Colour, stroke: float = 0, shade: float = 0) -> None:
    even = max(2, 2 * round(side / 2))
    _centred(_rounded(even, even // 2, px(stroke), shade), x, y, colour)


def icon(name: str, x: float, y: float, side: float, colour: Colour) -> None:
    _centred(_icon(name, max(2, round(side))), x, y, colour)


@lru_cache(maxsize=64)
def pen(font: str, size: int) -> Any:
    """Kivy looks for the font's file anew for each label, so one label writes all the lines."""
    return CoreLabel(font_name=font, font_size=size, font_hinting="light")


@lru_cache(maxsize=400)  # more than the largest map's screen shows at once
def lettering(text: str, font: str, size: int) -> Any:
    label = pen(font_for(text, font), size)
    label.text, label.texture = text, None
    label.refresh()
    label.texture.bind()  # which fills it, before the label goes on to another line
    return label.texture


def word(text: str, x: float, y: float, size: float, colour: Colour, font: str = theme.BOLD) -> None:
    _centred(lettering(text, font, max(1, round(size))), x, y, colour)


def _centred(texture: Any, x: float, y: float, colour: Colour) -> None:
    Color(*colour)
    corner = round(x - texture.width / 2), round(y - texture.height / 2)
    Rectangle(texture=texture, pos=corner, size=texture.size)


def medallion(name: str, x: float, y: float, side: float, colour: Colour, rim: Colour = theme.GOLD) -> None:
    disc(x, y - side * 0.05, side, (0, 0, 0, 0.4))
    disc(x, y, side, rim, shade=0.35)
    disc(x, y, side * 0.88, colour, shade=0.3)
    if name:
        icon(name, x, y, side * 0.62, theme.WHITE)
