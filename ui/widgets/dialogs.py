"""The stock dialogs: telling, confirming and choosing."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ui.i18n import _
from ui.widgets.buttons import Action, Button
from ui.widgets.layout import FIT, Panel, Part
from ui.widgets.pager import Pager
from ui.widgets.screen import Dialog
from ui.widgets.text import Text
from ui.widgets.theme import GAP, TOUCH

if TYPE_CHECKING:
    from ui.app import App

LONG_TEXT = 560  # characters; more than this fills the screen


class Message(Dialog):
    """Text on parchment. With an action it asks first, and the way out is as large as the way on."""

    def __init__(
        self,
        app: "App",
        title: str,
        text: str,
        label: str = "",
        action: Action | None = None,
        danger: bool = False,
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.label, self.action, self.danger = title, text, label, action, danger

    def build(self) -> Part:
        long = len(self.text) + 40 * self.text.count("\n") > LONG_TEXT
        height = None if long else FIT
        body = Panel(Text(self.text, height=height), look="parchment", pad=14, height=height)
        if self.action:
            look = "danger" if self.danger else "primary"
            buttons = [
                Button(_("Cancel"), self.app.back, name="cancel"),
                Button(self.label, self._go_on, look=look, name="confirm"),
            ]
        else:
            buttons = [Button(_("OK"), self.app.back, look="primary", name="ok")]
        return self.frame(self.title, body, *buttons, width=760 if long else 600, height=464 if long else FIT)

    def _go_on(self) -> None:
        self.app.back()
        if self.action:
            self.action()


class Menu(Dialog):
    def __init__(
        self,
        app: "App",
        title: str,
        labels: Mapping[Any, str],
        on_choose: Callable[[Any], object],
        value: object = None,
    ) -> None:
        super().__init__(app)
        self.title, self.labels, self.on_choose, self.value = title, labels, on_choose, value

    def build(self) -> Part:
        columns = 1 if len(self.labels) <= 4 else 2
        rows = min(6, max(1, -(-len(self.labels) // columns)))
        height = rows * (TOUCH + GAP) - GAP
        pager = Pager(list(self.labels), self._button, self.bookmarks["menu"], columns, height=height)
        return self.frame(self.title, pager, width=500 if columns == 1 else 740)

    def _button(self, option: Any) -> Part:
        choose = partial(self._choose, option)
        return Button(self.labels[option], choose, chosen=option == self.value, name=f"option:{option}")

    def _choose(self, option: Any) -> None:
        self.app.back()
        self.on_choose(option)
