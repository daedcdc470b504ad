"""The on-screen keyboard, with accents."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ui.i18n import _
from ui.widgets.buttons import Button
from ui.widgets.layout import Column, Panel, Part, Row
from ui.widgets.screen import Screen
from ui.widgets.text import Text

if TYPE_CHECKING:
    from ui.app import App

LETTERS = ("áéíóúüçàèò", "qwertyuiop", "asdfghjklñ", "zxcvbnm'-.")
SIGNS = ("âêîôûäëïöø", "1234567890", "ãõåæœß¿?¡!", "()[]%&/:_,")
SHOWN = 36  # letters; a longer text shows its end


class Keyboard(Screen):
    def __init__(
        self, app: "App", title: str, text: str, on_done: Callable[[str], object], longest: int = 200
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.on_done, self.longest = title, text, on_done, longest
        self.capital = not text
        self.signs = False

    def build(self) -> Part:
        self.field = Text(self._shown(), "prompt", shorten=True)
        erase = Button(icon="erase", on_tap=self.erase, width=84)
        clear = Button(icon="trash", on_tap=self.change(text="", capital=True))
        entry = Row(Panel(self.field, look="parchment", pad=8), erase, clear, height=56)
        rows = (Row(*map(self._key, keys)) for keys in (SIGNS if self.signs else LETTERS))
        shift = self.change(capital=not self.capital)
        last = Row(
            Button(icon="shift", on_tap=shift, chosen=self.capital, width=84, height=None),
            Button("abc" if self.signs else "123", self.change(signs=not self.signs), width=84, height=None),
            Button(_("Space"), partial(self.type, " "), height=None, name="key: "),
            Button(_("Done"), self.finish, "check", "primary", width=190, height=None, name="done"),
        )
        return self.page(self.title, Column(entry, *rows, last))

    def _key(self, letter: str) -> Part:
        if self.capital and len(letter.upper()) == 1:
            letter = letter.upper()
        return Button(letter, partial(self.type, letter), style="prompt", height=None, name=f"key:{letter}")

    def _shown(self) -> str:
        return ("…" + self.text[-SHOWN:] if len(self.text) > SHOWN else self.text) + "|"

    def type(self, letters: str) -> None:
        self._write((self.text + letters)[: self.longest])

    def erase(self) -> None:
        self._write(self.text[:-1])

    def _write(self, text: str) -> None:
        self.text = text
        if self.capital != (not text):
            self.capital = not text
            self.refresh()
        else:
            self.field.say(self._shown())

    def finish(self) -> None:
        self.app.back()
        self.on_done(unicodedata.normalize("NFC", self.text.strip()))
