"""Many heroes, shelved by their initials: one touch for the shelf, and one for the hero."""

from collections.abc import Callable
from itertools import groupby

from table.content.reading import slug
from ui.pages.build import Button, Column, Pager, Row
from ui.pages.parts import TOUCH, Part
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

COLUMNS, ROWS = 4, 4
SHELF = COLUMNS * ROWS
MOST_SHELVES = 13  # that fit across the screen; with more heroes than they hold, a shelf has several leaves


def shelved(names: dict[str, str]) -> dict[str, list[str]]:
    """The keys in the order of their names, under their first and last initials. One is never split."""

    def filed(key: str) -> str:
        return slug(names[key]).casefold()

    letters = [
        (a.upper(), list(keys)) for a, keys in groupby(sorted(names, key=filed), lambda k: filed(k)[:1])
    ]
    room = SHELF
    while True:
        shelves: list[tuple[str, str, list[str]]] = []
        for letter, keys in letters:
            if shelves and len(shelves[-1][2]) + len(keys) <= room:
                shelves[-1] = shelves[-1][0], letter, shelves[-1][2] + keys
            else:
                shelves.append((letter, letter, keys))
        if len(shelves) <= MOST_SHELVES:
            return {first if first == last else f"{first}–{last}": keys for first, last, keys in shelves}
        room += SHELF


class Alphabet(Screen):
    """A part of a screen."""

    def __init__(self, viewer: Viewer, names: dict[str, str], tile: Callable[[str], Part]) -> None:
        super().__init__(viewer)
        self.shelves, self.tile = shelved(names), tile
        self.shelf = next(iter(self.shelves), "")

    def build(self) -> Part:
        tabs = [
            Button(
                shelf,
                self.change(shelf=shelf),
                style="label",
                chosen=shelf == self.shelf,
                name=f"letters:{shelf}",
            )
            for shelf in self.shelves
        ]
        keys = self.shelves.get(self.shelf, ())
        heroes = Pager(keys, self.tile, self.bookmark(self.shelf), COLUMNS, row_height=62)
        return Column(Row(*tabs, height=TOUCH, gap=4) if len(tabs) > 1 else None, heroes)
