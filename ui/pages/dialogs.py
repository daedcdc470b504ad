"""The stock dialogs: telling, confirming and choosing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ui.i18n import _
from ui.pages.build import Button, Do, Pager, Panel, dialog
from ui.pages.layer import Layer
from ui.pages.parts import FIT, GAP, TOUCH, Part, Text

LONG_TEXT = 560  # characters; more than this fills the screen


class Message(Layer):
    """Text on parchment. With an action it asks first, and the way out is as large as the way on."""

    floats = True

    def __init__(
        self,
        close: Do,
        title: str,
        text: str,
        label: str = "",
        action: Do | None = None,
        danger: bool = False,
    ) -> None:
        super().__init__()
        self.close, self.title, self.text = close, title, text
        self.label, self.action, self.danger = label, action, danger

    def build(self) -> Part:
        long = len(self.text) + 40 * self.text.count("\n") > LONG_TEXT
        height = None if long else FIT
        body = Panel(Text(self.text, height=height), look="parchment", pad=14, height=height)
        if self.action:
            look = "danger" if self.danger else "primary"
            buttons = [
                Button(_("Cancel"), self.close, name="cancel"),
                Button(self.label, self._go_on, look=look, name="confirm"),
            ]
        else:
            buttons = [Button(_("OK"), self.close, look="primary", name="ok")]
        width, height = (760, 464) if long else (600, FIT)
        return dialog(self.title, self.close, body, *buttons, width=width, height=height)

    def _go_on(self) -> None:
        self.close()
        if self.action:
            self.action()


class Menu(Layer):
    floats = True

    def __init__(
        self,
        close: Do,
        title: str,
        labels: Mapping[Any, str],
        on_choose: Callable[[Any], object],
        value: object,
    ) -> None:
        super().__init__()
        self.close, self.title, self.labels, self.on_choose, self.value = (
            close,
            title,
            labels,
            on_choose,
            value,
        )

    def build(self) -> Part:
        columns = 1 if len(self.labels) <= 4 else 2
        rows = min(6, max(1, -(-len(self.labels) // columns)))
        height = rows * (TOUCH + GAP) - GAP
        options = enumerate(self.labels)
        pager = Pager(options, self._button, self.bookmark("menu"), columns, rows=rows, height=height)
        return dialog(self.title, self.close, pager, width=500 if columns == 1 else 740)

    def _button(self, numbered: tuple[int, Any]) -> Part:
        number, option = numbered
        name = f"option:{number if callable(option) else getattr(option, 'id', option)}"
        choose = partial(self._choose, option)
        return Button(self.labels[option], choose, chosen=option == self.value, name=name)

    def _choose(self, option: Any) -> None:
        self.close()
        self.on_choose(option)
