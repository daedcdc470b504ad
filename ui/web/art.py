"""The table's own colours, type, icons and floor, for a browser.

The content security policy allows no style attribute, so every length that a part may have is a class.
"""

import hashlib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import cv2

from table.content.limits import MAX_MAP_SIDE
from ui.art import icons, theme
from ui.art.dice import FACES, PIPS
from ui.art.floor import floor

STATIC = Path(__file__).with_name("static")
LONGEST, HEAVIEST, WIDEST_GAP = 260, 40, 16  # units, tenths and units
FONTS = {"regular": theme.REGULAR, "bold": theme.BOLD, "display": theme.DISPLAY}
FLOOR_CELL = 110  # pixels


class File(NamedTuple):
    content: bytes
    type: str


@cache
def files() -> dict[str, File]:
    return {
        "table.js": File((STATIC / "table.js").read_bytes(), "text/javascript"),
        "table.css": File("\n".join(_rules()).encode() + (STATIC / "table.css").read_bytes(), "text/css"),
        "icon.svg": File(_svg("swords", _css(theme.GOLD)).encode(), "image/svg+xml"),
        **{f"{name}.ttf": File(Path(path).read_bytes(), "font/ttf") for name, path in FONTS.items()},
    }


@cache
def version() -> str:
    """Part of each file's address, so that a browser may keep it for ever."""
    return hashlib.sha256(b"".join(file.content for file in files().values())).hexdigest()[:10]


def floor_key(drawing: str) -> str:
    return "floor-" + hashlib.sha256(drawing.encode()).hexdigest()[:12]


@lru_cache(maxsize=16)
def floor_picture(drawing: str) -> bytes:
    picture = cv2.cvtColor(floor(drawing, FLOOR_CELL), cv2.COLOR_RGBA2BGRA)
    return cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, 80])[1].tobytes()


def _rules() -> Iterator[str]:
    font_of = {path: name for name, path in FONTS.items()}
    yield from (f"@font-face{{font-family:{name};src:url({name}.ttf);font-display:swap}}" for name in FONTS)
    yield ":root{" + ";".join(f"--{name}:{_css(each)}" for name, each in theme.COLOURS.items()) + "}"
    yield from (f".c-{name}{{--c:var(--{name})}}" for name in theme.COLOURS)
    for name, (font, size) in theme.STYLES.items():
        yield f".t-{name}{{font-family:{font_of[font]},sans-serif;--size:{size}}}"
    for name, look in theme.LOOKS.items():
        yield f".look-{name}{{--fill:{_css(look.fill)};--rim:{_css(look.rim)};color:{_css(look.ink)}}}"
    for name in icons.drawings():
        yield f".i-{name}{{--icon:{_url(_svg(name))}}}"
    for face, (look, icon, colour) in FACES.items():
        symbol = f";--icon:{_url(_svg(icon))}" if icon else ""
        yield f".die-{face}{{--fill:{_css(look.fill)};--rim:{_css(look.rim)};--c:{_css(colour)}{symbol}}}"
    for face, places in PIPS.items():
        pips = (
            f"<circle cx='{15 + 35 * (int(n) % 3)}' cy='{15 + 35 * (int(n) // 3)}' r='14'/>" for n in places
        )
        yield f".die-{face}{{--icon:{_url(_document(''.join(pips)))}}}"
    yield from (f".{key}{n}{{--{key}:{n}}}" for key in "wsh" for n in range(0, LONGEST + 1, 2))
    yield from (f".f{n}{{--f:{n / 10}}}" for n in range(HEAVIEST + 1))
    yield from (f".{key}{n}{{--{key}:{n}}}" for key in "gp" for n in range(WIDEST_GAP + 1))
    for key in ("x", "y", "across", "down"):
        yield from (f".{key}{n}{{--{key}:{n}}}" for n in range(MAX_MAP_SIDE + 1))


def _css(colour: theme.Colour) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in colour)


def _url(svg: str) -> str:
    return 'url("data:image/svg+xml,' + quote(svg, safe=" '=/:,()") + '")'


def _document(content: str) -> str:
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>"


def _svg(name: str, colour: str = "#000") -> str:
    """Some shapes erase, so the icon is drawn as a mask."""
    shapes, angle = [], "0"
    for shape in icons.drawings()[name]:
        kind, *words = shape.split()
        if kind == "turn":
            angle = words[0]
            continue
        drawn = _shape(kind.strip("-="), words, "#000" if "-" in kind else "#fff")
        drawn += f"<g transform='matrix(-1 0 0 1 100 0)'>{drawn}</g>" if "=" in kind else ""
        shapes.append(drawn if angle == "0" else f"<g transform='rotate({angle} 50 50)'>{drawn}</g>")
    mask = f"<mask id='m' stroke-linecap='round' stroke-linejoin='round'>{''.join(shapes)}</mask>"
    return _document(f"{mask}<rect width='100' height='100' fill='{colour}' mask='url(#m)'/>")


def _shape(kind: str, words: list[str], ink: str) -> str:
    sizes, points = [w for w in words if "," not in w], [w for w in words if "," in w]
    paint = (
        f"fill='{ink}'"
        if kind in ("fill", "dot")
        else f"fill='none' stroke='{ink}' stroke-width='{sizes[-1]}'"
    )
    if kind in ("dot", "ring"):
        centres = (point.split(",") for point in points)
        return "".join(f"<circle cx='{x}' cy='{y}' r='{sizes[0]}' {paint}/>" for x, y in centres)
    path = "M" + points[0]
    for before, point in pairwise(points):
        path += f"Q{point[1:]}" if point[0] == "~" else f" {point}" if before[0] == "~" else f"L{point}"
    return f"<path d='{path}' {paint}/>"
