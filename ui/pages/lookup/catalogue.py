"""Finding one card, hero or monster among all that there are."""

from collections.abc import Callable, Sequence
from functools import partial

from ui.i18n import N_, _
from ui.pages.build import (
    Button,
    Pager,
)
from ui.pages.cards import CardTile
from ui.pages.lookup.alphabet import Alphabet
from ui.pages.parts import (
    Part,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

SHELVES = {
    "start": N_("Starting"),
    "reward": N_("Rewards"),
    "heroes": N_("Heroes"),
    "monsters": N_("Monsters"),
}


class Catalogue(Screen):
    """`stay` keeps it open under whatever the choice opens."""

    def __init__(
        self,
        viewer: Viewer,
        title: str,
        keys: Sequence[str],
        on_choose: Callable[[str], object],
        stay: bool = False,
    ) -> None:
        super().__init__(viewer)
        self.title, self.on_choose, self.stay = title, on_choose, stay
        content = viewer.words.content
        self.shelves: dict[str, list[str]] = {}
        for key in keys:
            card = content.cards.get(key)
            shelf = str(card.deck) if card else "heroes" if key in content.heroes else "monsters"
            self.shelves.setdefault(shelf, []).append(key)
        self.shelf = next(iter(self.shelves))
        heroes = {key: viewer.words.title(key) for key in self.shelves.get("heroes", ())}
        self.heroes = Alphabet(viewer, heroes, self._tile)

    def build(self) -> Part:
        tabs = [
            Button(
                _(SHELVES[shelf]) if shelf in SHELVES else shelf,
                self.change(shelf=shelf),
                style="label",
                chosen=shelf == self.shelf,
                weight=1.9 if shelf in SHELVES else 1,
                name=f"shelf:{shelf}",
            )
            for shelf in self.shelves
        ]
        cards = (
            self.heroes.build()
            if self.shelf == "heroes"
            else Pager(
                self.shelves[self.shelf], self._tile, self.bookmark(self.shelf), columns=3, row_height=62
            )
        )
        return self.page(self.title, cards, *(tabs if len(tabs) > 1 else ()))

    def _tile(self, key: str) -> Part:
        return CardTile(self.viewer, key, on_tap=partial(self._choose, key))

    def _choose(self, key: str) -> None:
        if not self.stay:
            self.viewer.back()
        self.on_choose(key)
