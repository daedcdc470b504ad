"""Typing a name, with keys for a viewer that has none of its own."""

import unicodedata
from collections.abc import Callable
from functools import partial

from ui.i18n import _
from ui.pages.build import Button, Column, Do, Panel, Row, frame
from ui.pages.layer import Layer
from ui.pages.parts import Field, Part, Text

LETTERS = ("áéíóúüçàèò", "qwertyuiop", "asdfghjklñ", "zxcvbnm'-.")
SIGNS = ("âêîôûäëïöø", "1234567890", "ãõåæœß¿?¡!", "()[]%&/:_,")
LONGEST = 200


class Keyboard(Layer):
    def __init__(
        self, close: Do, title: str, text: str, on_done: Callable[[str], object], keys: bool
    ) -> None:
        super().__init__()
        self.close, self.title, self.text, self.on_done, self.keys = close, title, text, on_done, keys
        self.capital = not text
        self.signs = False

    def build(self) -> Part:
        bar = Button(icon="back", on_tap=self.close), Text(self.title, "title", "gold")
        field = Panel(Field(self.text, on_tap=self._write, name="text"), look="parchment", pad=8)
        done = partial(Button, _("Done"), self._finish, "check", "primary", name="done")
        if not self.keys:
            return frame(bar, Row(field, height=56), [done()])
        erase = Button(icon="erase", on_tap=partial(self._write, self.text[:-1]), width=84)
        entry = Row(field, erase, Button(icon="trash", on_tap=partial(self._write, "")), height=56)
        rows = (Row(*map(self._key, keys)) for keys in (SIGNS if self.signs else LETTERS))
        shift = self.change(capital=not self.capital)
        last = Row(
            Button(icon="shift", on_tap=shift, chosen=self.capital, width=84, height=None),
            Button("abc" if self.signs else "123", self.change(signs=not self.signs), width=84, height=None),
            Button(_("Space"), partial(self._write, self.text + " "), height=None, name="key: "),
            done(width=190, height=None),
        )
        return frame(bar, Column(entry, *rows, last), ())

    def _key(self, letter: str) -> Part:
        if self.capital and len(letter.upper()) == 1:
            letter = letter.upper()
        write = partial(self._write, self.text + letter)
        return Button(letter, write, style="prompt", height=None, name=f"key:{letter}")

    def _write(self, text: str) -> None:
        self.text, self.capital = text[:LONGEST], not text

    def _finish(self) -> None:
        self.close()
        self.on_done(unicodedata.normalize("NFC", self.text.strip()))
