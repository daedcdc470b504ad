"""Shorthands for building pages, named like the parts that they make. None is left out of any group."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from ui.pages import parts as p
from ui.pages.parts import FIT, TOUCH, Die, Group, Icon, Items, Lever, Mark, Part, Space, Text

Do = Callable[[], object]
Value = TypeVar("Value")


def _given(parts: Iterable[Part | None]) -> tuple[Part, ...]:
    return tuple([part for part in parts if part is not None])


def Row(*parts: Part | None, **options: Any) -> Group:
    return Group("row", _given(parts), **options)


def Column(*parts: Part | None, **options: Any) -> Group:
    return Group("column", _given(parts), **options)


def Grid(*parts: Part | None, columns: int, **options: Any) -> Group:
    return Group("grid", _given(parts), columns=max(1, columns), **options)


def Panel(*parts: Part | None, look: str = "dark", pad: float = 10, **options: Any) -> Group:
    return Group("column", _given(parts), look, pad, **options)


def Pager(
    items: Iterable[Value], make: Callable[[Value], Part], key: str, columns: int = 1, **options: Any
) -> Items:
    return Items("grid", tuple(map(make, items)), columns=columns, key=key, **options)


def Listing(parts: Iterable[Part], key: str, **options: Any) -> Items:
    return Items("grid", tuple(parts), key=key, **options)


def Tile(
    *parts: Part | None,
    on_tap: Do | None = None,
    look: str = "plain",
    enabled: bool = True,
    pad: float = 6,
    gap: float = 2,
    **options: Any,
) -> p.Tile:
    look, on_tap = (look, on_tap) if enabled else ("disabled", None)
    return p.Tile("column", _given(parts), look, pad, gap, on_tap=on_tap, **options)


def Button(
    text: str = "",
    on_tap: Do | None = None,
    icon: str = "",
    look: str = "plain",
    style: str = "bold",
    shorten: bool = False,
    **options: Any,
) -> p.Tile:
    """Text, an icon, or both. An icon alone makes a square, named after the icon."""
    options = {"height": TOUCH, "name": icon, "pad": 4, **({} if text else {"width": TOUCH}), **options}
    if options.get("chosen") and look == "plain":
        look = "chosen"
    content: Part = Text(text, style, align="center", shorten=shorten) if text else Icon(icon)
    if text and icon:
        content = Row(Icon(icon, 26, width=34), content, gap=2)
    return Tile(content, on_tap=on_tap, look=look, **options)


def Choices(
    labels: Mapping[Value, str], value: Value, on_choose: Callable[[Value], object], **size: Any
) -> Group:
    """One of a few values, side by side."""
    buttons = (
        Button(
            label, partial(on_choose, option), chosen=option == value, name=f"{size.get('name', '')}={option}"
        )
        for option, label in labels.items()
    )
    return Row(*buttons, **{"height": TOUCH, **size})


def Switch(text: str, on: bool, on_change: Callable[[bool], object], **options: Any) -> p.Tile:
    row = Row(Space(width=2), Text(text), Lever(on, width=60, height=32))
    return Tile(row, on_tap=partial(on_change, not on), **{"height": TOUCH, "look": "dark", **options})


def Stepper(
    value: int, on_change: Callable[[int], object], least: int = 0, most: int = 99, **size: Any
) -> Group:
    """A whole number between a minus and a plus."""
    return Row(
        Button(icon="minus", on_tap=partial(on_change, value - 1), enabled=value > least),
        Text(str(value), "prompt", align="center", width=44),
        Button(icon="plus", on_tap=partial(on_change, value + 1), enabled=value < most),
        **{"gap": 2, "width": FIT, "height": TOUCH, **size},
    )


def paragraphs(texts: Iterable[str], key: str) -> Group:
    return Panel(Listing((Text(text, height=FIT) for text in texts), key, row_height=None), look="parchment")


def dice_row(faces: Sequence[str], side: float = 50, room: float = 440, **size: Any) -> Group:
    """As large as will fit."""
    side = min(side, room / max(1, len(faces)) * 0.92)
    return Row(Space(), *(Die(face, side) for face in faces), Space(), gap=side * 0.08, height=side, **size)


def badge(mark: Mark) -> Part:
    """On a button: the number that its candidate has on the map."""
    return Row(Text(mark.label, "bold", align="center"), look=mark.colour, width=32, height=32)


def frame(bar: Sequence[Part | None], body: Part, actions: Sequence[Part | None], guild: str = "") -> Group:
    """A title bar, the body, and actions at the foot."""
    foot = Row(*actions, height=TOUCH, role="foot") if any(actions) else None
    return Column(
        Row(*bar, height=TOUCH + 10, pad=5, gap=8, look=guild, role="bar"),
        Column(body, foot, pad=8, gap=8, role="body"),
        gap=0,
    )


def dialog(
    title: str, close: Do, body: Part | None, *actions: Part | None, width: float = 560, height: float = FIT
) -> Group:
    heading = Text(title, "title", "gold", shorten=True)
    head = Row(Space(width=0), heading, Button(icon="close", on_tap=close), height=TOUCH)
    foot = Row(*actions, height=TOUCH, role="foot") if any(actions) else None
    return Panel(head, body, foot, width=width, height=height, gap=8)
