"""Text that wraps and shrinks to fit its room, and is never read as markup."""

import unicodedata
from functools import cache, lru_cache
from typing import Any, Literal

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle

from ui.widgets import paint, theme
from ui.widgets.fallback import font_for
from ui.widgets.layout import Part
from ui.widgets.theme import Colour, px

LINE = 1.16  # a line's height, in font sizes
LONGEST = 4000  # characters; no screen holds more


@cache
def _ruler(font: str, size: int) -> Any:
    return CoreLabel(font_name=font, font_size=size, font_hinting="light").get_cached_extents()


@lru_cache(maxsize=16384)
def measure(text: str, font: str, size: int) -> int:
    return int(_ruler(font_for(text, font), size)(text)[0])


@lru_cache(maxsize=4096)
def wrap(text: str, font: str, size: int, width: int) -> tuple[tuple[str, ...], bool]:
    """The lines, and whether a word had to be broken to make them."""
    lines, broken = [], False
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if measure(longer, font, size) <= width:
                line = longer
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and measure(line, font, size) > width:
                head = _head(line, "", font, size, width) or line[0]
                lines.append(head)
                line, broken = line[len(head) :], True
        lines.append(line)
    return tuple(lines), broken


def _head(text: str, tail: str, font: str, size: int, width: int) -> str:
    """As much of the text as fits before the tail."""
    fits, fails = 0, len(text) + 1
    while fails - fits > 1:
        middle = (fits + fails) // 2
        if measure(text[:middle] + tail, font, size) <= width:
            fits = middle
        else:
            fails = middle
    return text[:fits] + tail


@lru_cache(maxsize=4096)
def fit(
    text: str, font: str, size: int, least: int, width: int, height: int
) -> tuple[tuple[str, ...], int, bool]:
    """The lines at the largest size that fits, that size, and whether the end had to go."""
    while True:
        lines, broken = wrap(text, font, size, width)
        room = int(height / (size * LINE) + 0.1)
        if len(lines) <= room and (not broken or size <= least):
            return lines, size, False
        if size <= least:
            last = max(1, room) - 1
            if len(lines) == 1:
                return lines, size, True
            return (
                (*lines[:last], _head(" ".join(lines[last : last + 2]), "…", font, size, width)),
                size,
                True,
            )
        size = max(least, size - max(1, size // 14))


def printable(text: str) -> str:
    text = unicodedata.normalize("NFC", text[:LONGEST])
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() or letter in "\n\xa0" else " " for letter in text)


class Text(Part):
    """`shorten` marks text that may lose its end, such as a name that someone typed."""

    def __init__(
        self,
        text: str,
        style: str = "body",
        colour: Colour | None = None,
        align: Literal["left", "center", "right"] = "left",
        top: bool = False,
        shorten: bool = False,
        **size: Any,
    ) -> None:
        super().__init__(**size)
        self.text, self.colour, self.align, self.at_top, self.shorten = (
            printable(text),
            colour,
            align,
            top,
            shorten,
        )
        self.font, self.font_size = theme.STYLES[style]
        self.cut = False  # its end did not fit
        self._labels: list[Any] = []

    def say(self, text: str) -> None:
        self.text = printable(text)
        self.redraw()

    def needs(self, axis: int, across: float) -> float:
        size = round(px(self.font_size))
        if axis == 0:
            return max(measure(line, self.font, size) for line in self.text.split("\n")) + 1
        return len(wrap(self.text, self.font, size, int(across))[0]) * size * LINE + 1

    def draw(self) -> None:
        if not self.text:
            return
        largest = round(px(self.font_size))
        least = round(px(max(theme.SMALLEST_TEXT, self.font_size * (0.75 if self.shorten else 0))))
        lines, size, self.cut = fit(self.text, self.font, largest, least, int(self.width), int(self.height))
        step = size * LINE
        spare = 0 if self.at_top else (self.height - step * len(lines)) / 2
        lean = {"left": 0, "center": 0.5, "right": 1}[self.align]
        Color(*(self.colour or self.ink))
        self._labels = [paint.lettering(line or " ", self.font, size) for line in lines]
        for number, label in enumerate(self._labels):
            width, height = label.texture.size
            x = self.x + (self.width - width) * lean
            y = self.y + self.height - spare - step * (number + 0.5) - height / 2
            Rectangle(texture=label.texture, pos=(round(x), round(y)), size=(width, height))
