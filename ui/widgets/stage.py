"""The root widget: the screens on show, a toast above them, and the guard on every touch."""

from collections.abc import Callable
from typing import Any

from ui.widgets import paint, theme
from ui.widgets.buttons import Action, Button, Tile
from ui.widgets.layout import FIT, Part, Row, Space, Stack
from ui.widgets.pictures import Icon
from ui.widgets.text import Text
from ui.widgets.theme import px


class Veil(Stack):
    """Darkens what lies under a dialog, and keeps touches from it."""

    def __init__(self, part: Part, on_tap_beside: Action | None) -> None:
        super().__init__(part, pad=6)
        self.beside = on_tap_beside

    def draw(self) -> None:
        paint.block(self.box, theme.faded(theme.BLACK, 0.66))

    def on_touch_down(self, touch: Any) -> bool:
        if self.parts[0].collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif self.beside:
            self.beside()
        return True


class Toast(Tile):
    def __init__(self, text: str, icon: str, close: Action, label: str, action: Action | None) -> None:
        def act() -> None:
            close()
            if action:
                action()

        button = Button(label, act, look="primary", width=FIT, name="toast-action") if action else None
        words = Text(text, "body", shorten=True)
        row = Row(Space(width=0), Icon(icon), words, button or Icon("close", 16), Space(width=0))
        super().__init__(row, on_tap=close, look="parchment", name="toast")


class Stage(Stack):
    def __init__(self, admits: Callable[[Any], bool]) -> None:
        self.screens = Stack()
        self.toasts = _TopEdge()
        self.shade = _Shade()
        super().__init__(self.screens, self.toasts, self.shade)
        self.admits = admits
        self.size_hint = None, None  # or the window would resize it without placing it

    def place(self, x: float, y: float, width: float, height: float) -> None:
        theme.fit_to(width, height)
        super().place(x, y, width, height)

    def draw(self) -> None:
        paint.backdrop(self.box)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if self.admits(touch):
            super().on_touch_down(touch)
        return True


class _TopEdge(Stack):
    """Keeps clear of a title bar's buttons."""

    def arrange(self) -> None:
        for part in self.parts:
            width = self.width - px(190)
            height = min(part.needs(1, width), px(110))
            part.place(self.x + px(64), self.top - height - px(3), width, height)


class _Shade(Part):
    darkness = 0.0

    def darken(self, darkness: float) -> None:
        self.darkness = darkness
        self.redraw()

    def draw(self) -> None:
        if self.darkness:
            paint.block(self.box, theme.faded(theme.BLACK, self.darkness))
