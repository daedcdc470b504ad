"""Whatever can be tapped."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from ui.widgets import paint, theme
from ui.widgets.layout import FIT, Column, Part, Row, Space
from ui.widgets.pictures import Icon
from ui.widgets.text import Text
from ui.widgets.theme import TOUCH, px

Action = Callable[[], object]
Value = TypeVar("Value")


class Tile(Column):
    """A column of anything on a plate that can be tapped. With no action it is only shown."""

    def __init__(
        self,
        *parts: Part | None,
        on_tap: Action | None = None,
        look: str = "plain",
        chosen: bool = False,
        enabled: bool = True,
        pad: float = 6,
        gap: float = 2,
        **size: Any,
    ) -> None:
        super().__init__(*parts, look=look if enabled else "disabled", pad=pad, gap=gap, **size)
        self.action = on_tap if enabled else None
        self.chosen = chosen
        self._pressed = False

    def needs(self, axis: int, across: float) -> float:
        return max(px(TOUCH), super().needs(axis, across))

    def draw(self) -> None:
        if self.look:
            paint.plate(self.box, theme.LOOKS[self.look], raised=self.look not in ("parchment", "dark"))
        if self._pressed:
            paint.rounded(self.box, (1, 1, 1, 0.25))

    def redraw(self) -> None:
        super().redraw()
        if self.chosen:  # a frame and a tick, so that it does not rest on colour
            self.canvas.after.clear()
            with self.canvas.after:
                paint.rounded(self.box, theme.GOLD, stroke=3.5)
                corner = self.right - px(9), self.top - px(9)
                paint.medallion("check", *corner, px(22), theme.LOOKS["chosen"].fill)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if not super().on_touch_down(touch) and self.action:
            touch.grab(self)
            self._pressed = True
            self.redraw()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._pressed = False
        self.redraw()
        # A tile that left the screen while the finger was down belongs to a question that has passed.
        if self.action and self.collide_point(*touch.pos) and self.get_root_window():
            self.action()
        return True


class Button(Tile):
    """Text, an icon, or both. An icon alone makes a square, named after the icon."""

    def __init__(
        self,
        text: str = "",
        on_tap: Action | None = None,
        icon: str = "",
        look: str = "plain",
        style: str = "bold",
        shorten: bool = False,
        **options: Any,
    ) -> None:
        options = {"height": TOUCH, "name": icon, "pad": 4, **({} if text else {"width": TOUCH}), **options}
        if options.get("chosen") and look == "plain":
            look = "chosen"
        content: Part = (
            Text(text, style, align="center", shorten=shorten) if text else Icon(icon, height=None)
        )
        if text and icon:
            content = Row(Icon(icon, 26, width=34), content, gap=2)
        super().__init__(content, on_tap=on_tap, look=look, **options)
        self.text = text

    def needs(self, axis: int, across: float) -> float:
        return super().needs(axis, across) + (px(24) if axis == 0 else 0)


class Choices(Row):
    """One of a few values, side by side."""

    def __init__(
        self, labels: Mapping[Value, str], value: Value, on_choose: Callable[[Value], object], **size: Any
    ) -> None:
        buttons = (
            Button(label, partial(on_choose, option), chosen=option == value)
            for option, label in labels.items()
        )
        super().__init__(*buttons, **{"height": TOUCH, **size})


class Switch(Tile):
    def __init__(self, text: str, on: bool, on_change: Callable[[bool], object], **options: Any) -> None:
        row = Row(Space(width=2), Text(text), _Lever(on))
        super().__init__(
            row, on_tap=partial(on_change, not on), **{"height": TOUCH, "look": "dark", **options}
        )


class _Lever(Part):
    def __init__(self, on: bool) -> None:
        super().__init__(width=60, height=32)
        self.on = on

    def draw(self) -> None:
        paint.rounded(self.box, theme.LOOKS["chosen"].fill if self.on else theme.NIGHT, 16)
        paint.rounded(self.box, theme.BRONZE, 16, stroke=1.5)
        x = self.center_x + px(14 if self.on else -14)
        paint.disc(x, self.center_y, px(26), theme.GOLD if self.on else theme.BRONZE, shade=0.3)
        paint.icon("check" if self.on else "close", x, self.center_y, px(14), theme.INK)


class Stepper(Row):
    """A whole number between a minus and a plus."""

    def __init__(
        self, value: int, on_change: Callable[[int], object], least: int = 0, most: int = 99, **size: Any
    ) -> None:
        super().__init__(
            Button(icon="minus", on_tap=partial(on_change, value - 1), enabled=value > least),
            Text(str(value), "prompt", align="center", width=44),
            Button(icon="plus", on_tap=partial(on_change, value + 1), enabled=value < most),
            **{"gap": 2, "width": FIT, "height": TOUCH, **size},
        )
