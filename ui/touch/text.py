"""Text that wraps and shrinks to fit its room, and is never read as markup."""

import unicodedata
from functools import cache, lru_cache
from typing import Any

from ui.art import theme
from ui.art.theme import Colour
from ui.pages.parts import Text
from ui.touch import paint
from ui.touch.fallback import font_for
from ui.touch.units import Box, px

LINE = 1.16  # a line's height, in font sizes
SHORTENED = 20  # large text shrinks to this before it loses its end
LONGEST = 4000  # characters; no screen holds more


@cache
def _ruler(font: str, size: int) -> Any:
    return paint.pen(font, size).get_extents


@lru_cache(maxsize=4096)
def measure(text: str, font: str, size: int) -> int:
    return int(_ruler(font_for(text, font), size)(text)[0])


@lru_cache(maxsize=1024)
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


@lru_cache(maxsize=1024)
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


def needs(part: Text, axis: int, across: float) -> float:
    font, units = theme.STYLES[part.style]
    text, size = printable(part.text), round(px(units))
    if axis == 0:
        return max(measure(line, font, size) for line in text.split("\n")) + 1
    return len(wrap(text, font, size, int(across))[0]) * size * LINE + 1


def fitted(part: Text, box: Box) -> tuple[tuple[str, ...], int, bool]:
    font, units = theme.STYLES[part.style]
    least = round(px(max(theme.SMALLEST_TEXT, min(units * 0.75, SHORTENED) if part.shorten else 0)))
    return fit(printable(part.text), font, round(px(units)), least, int(box[2]), int(box[3]))


def draw(part: Text, box: Box, ink: Colour) -> None:
    x, y, width, height = box
    lines, size, _cut = fitted(part, box)
    font, step = theme.STYLES[part.style][0], size * LINE
    top = y + height - (0 if part.top else (height - step * len(lines)) / 2)
    lean = {"left": 0, "center": 0.5, "right": 1}[part.align]
    for number, line in enumerate(lines):
        if line:
            wide = paint.lettering(line, font, size).width
            middle = x + (width - wide) * lean + wide / 2
            paint.word(line, middle, top - step * (number + 0.5), size, theme.colour(part.colour, ink), font)
