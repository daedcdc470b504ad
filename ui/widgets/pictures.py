"""Icons, guild emblems, dice faces and camera pictures as widgets."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from numpy.typing import NDArray

from ui.widgets import paint, theme
from ui.widgets.layout import FIT, Part, Row
from ui.widgets.text import Text
from ui.widgets.theme import Colour, px, rgb

BLACK_DIE, WHITE_DIE = theme.Look(rgb("26242b"), rgb("8d8798")), theme.Look(rgb("fffdf5"), rgb("b9ad94"))
FACES = {
    "sword": (BLACK_DIE, "sword", theme.WHITE),
    "bow": (BLACK_DIE, "bow", theme.WHITE),
    "attack-crit": (BLACK_DIE, "crit", theme.GOLD),
    "attack": (BLACK_DIE, "question", rgb("5d5866")),  # still to be thrown
    "shield": (WHITE_DIE, "shield", rgb("23406e")),
    "blank": (WHITE_DIE, "", theme.INK),
    "defense-crit": (WHITE_DIE, "crit", rgb("c9661a")),
    "defense": (WHITE_DIE, "question", rgb("c9c0ad")),
}
PIPS = {"1": "4", "2": "08", "3": "048", "4": "0268", "5": "02468", "6": "023568"}  # places on a 3 by 3 grid


class _Square(Part):
    """`side` None fills the room that it is given."""

    def __init__(self, side: float | None, **size: Any) -> None:
        super().__init__(**{"width": side, "height": side, **size})

    @property
    def spot(self) -> tuple[float, float, float]:
        return self.center_x, self.center_y, min(self.width, self.height)


class Icon(_Square):
    def __init__(self, icon: str, side: float | None = 28, colour: Colour | None = None, **size: Any) -> None:
        super().__init__(side, **size)
        self.icon, self.colour = icon, colour

    def draw(self) -> None:
        paint.icon(self.icon, *self.spot, self.colour or self.ink)


class Emblem(_Square):
    """A guild's beast on its colour. With no guild, or with `icon`, another symbol in the same frame."""

    def __init__(self, guild: str, side: float | None = 40, icon: str = "", **size: Any) -> None:
        super().__init__(side, **size)
        self.icon = icon or theme.EMBLEM.get(guild, "players")
        self.colour = theme.MONSTER if guild == "monster" else theme.guild_colour(guild)

    def draw(self) -> None:
        paint.medallion(self.icon, *self.spot, self.colour)


class Die(_Square):
    """A face of the game's dice, pips from "1" to "6", or any other face by its name."""

    def __init__(self, face: str, side: float | None = 44, dim: bool = False, **size: Any) -> None:
        super().__init__(side, **size)
        self.face = face
        self.opacity = 0.5 if dim else 1

    def draw(self) -> None:
        x, y, side = self.spot
        look, symbol, colour = FACES.get(self.face, (WHITE_DIE, "", theme.INK))
        box = x - side / 2, y - side / 2, side, side
        corner = side / px(5)
        paint.rounded(box, look.fill, corner, shade=0.2)
        paint.rounded(box, look.rim, corner, stroke=1.5, shade=0.3)
        if symbol:
            paint.icon(symbol, x, y, side * 0.7, colour)
        elif self.face in PIPS:
            for place in PIPS[self.face]:
                row, column = divmod(int(place), 3)
                paint.disc(x + (column - 1) * side / 4, y + (row - 1) * side / 4, side / 5, colour)
        elif self.face and self.face not in FACES:
            paint.word(self.face[:3], x, y, side * 0.42, colour)


class Stat(Row):
    """An icon and its number."""

    def __init__(
        self, icon: str, value: object, colour: Colour | None = None, style: str = "label", **size: Any
    ) -> None:
        side = theme.STYLES[style][1] + 1
        parts = Icon(icon, side, colour), Text(str(value), style, width=FIT)
        super().__init__(*parts, **{"gap": 2, "width": FIT, **size})


class Photo(Part):
    """A camera's BGR picture. Rings and taps are in the picture's own pixels, from its top left."""

    def __init__(
        self,
        picture: NDArray[np.uint8] | None = None,
        rings: tuple[tuple[float, float, float, Colour], ...] = (),
        on_tap: Callable[[float, float], object] | None = None,
        **size: Any,
    ) -> None:
        super().__init__(**size)
        self.rings, self.tapped = rings, on_tap
        self.texture: Any = None
        if picture is not None:
            self.show(picture)

    def show(self, picture: NDArray[np.uint8]) -> None:
        height, width = picture.shape[:2]
        if self.texture is None or self.texture.size != (width, height):
            self.texture = Texture.create(size=(width, height), colorfmt="rgb")
            self.texture.flip_vertical()
        self.texture.blit_buffer(picture[..., ::-1].tobytes(), colorfmt="rgb")
        self.redraw()

    @property
    def zoom(self) -> float:
        return float(min(self.width / self.texture.width, self.height / self.texture.height))

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        across, down = x - self.texture.width / 2, y - self.texture.height / 2
        return self.center_x + across * self.zoom, self.center_y - down * self.zoom

    def draw(self) -> None:
        paint.rounded(self.box, theme.NIGHT)
        if self.texture is None:
            paint.icon("camera", self.center_x, self.center_y, px(48), theme.BRONZE)
            return
        width, height = self.texture.size
        Color(1, 1, 1, 1)
        size = width * self.zoom, height * self.zoom
        Rectangle(texture=self.texture, pos=self.on_screen(0, height), size=size)
        for x, y, radius, colour in self.rings:
            paint.disc(*self.on_screen(x, y), min(2 * radius * self.zoom, self.height), colour, stroke=3)

    def on_touch_down(self, touch: Any) -> bool:
        if self.tapped is None or self.texture is None or not self.collide_point(*touch.pos):
            return False
        left, top = self.on_screen(0, 0)
        x, y = (touch.x - left) / self.zoom, (top - touch.y) / self.zoom
        if 0 <= x < self.texture.width and 0 <= y < self.texture.height:
            self.tapped(x, y)
        return True
