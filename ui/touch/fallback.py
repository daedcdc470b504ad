"""A font for text in letters that the table's own fonts lack."""

import subprocess
from functools import cache, lru_cache
from pathlib import Path

from kivy import kivy_data_dir

from ui.art import theme

_KIVY_FONTS = Path(kivy_data_dir, "fonts")  # always there, and with Cyrillic and Greek


@lru_cache(maxsize=4096)
def font_for(text: str, font: str) -> str:
    """`font` if it has every letter, or else the font that lacks the fewest."""
    letters = frozenset(ord(letter) for letter in text if letter > "\xff")
    if not letters or letters <= _letters_of(font):
        return font
    roboto = "Roboto-Regular.ttf" if font == theme.REGULAR else "Roboto-Bold.ttf"
    fonts = [font, str(_KIVY_FONTS / roboto), str(_KIVY_FONTS / "DejaVuSans.ttf")]
    if lacking := letters - _letters_of(fonts[1]) - _letters_of(fonts[2]):
        fonts += _system_font(min(lacking))
    return min(fonts, key=lambda each: len(letters - _letters_of(each)))


@cache
def _letters_of(font: str) -> frozenset[int]:
    from fontTools.ttLib import TTFont  # slow to load, and seldom needed

    with TTFont(font, fontNumber=0, lazy=True) as opened:
        return frozenset(opened.getBestCmap() or ())


@cache
def _system_font(letter: int) -> list[str]:
    command = ["fc-match", "--format=%{file}", f"sans-serif:charset={letter:x}:outline=true:color=false"]
    try:
        found = subprocess.run(command, capture_output=True, text=True, timeout=5, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    return [found] if found.lower().endswith((".ttf", ".otf", ".ttc")) else []
