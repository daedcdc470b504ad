"""The boxes and single heroes that the table owns. Each change is saved at once, and counts for new games."""

from functools import partial

from table.content.boxes import EVERY_BOX, Owned
from table.content.model import CORE
from ui.i18n import _, ngettext
from ui.pages.build import Button, Column, Pager, Row, Tile
from ui.pages.cards import CardTile
from ui.pages.lookup.alphabet import Alphabet
from ui.pages.parts import TABLE_ONLY, Icon, Part, Text
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text import Words, spoken


def heroes_on(count: int) -> str:
    return ngettext("{n} hero", "{n} heroes", count).format(n=count)


class Boxes(Screen):
    who = TABLE_ONLY

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.content, play = viewer.view.every_box, viewer.settings.play
        self.owned = Owned(self.content, play.boxes, play.heroes)  # the settings follow a moment later
        self.words = Words.of(self.content)  # an open game knows only its own heroes
        self.singly: Alphabet | None = None

    def build(self) -> Part:
        count = Text(heroes_on(sum(map(self.owned.has, self.content.heroes))), "bold", "gold")
        if self.singly:
            return self.page(
                _("The heroes that we own"), self.singly.build(), count, back=self.change(singly=None)
            )
        boxes = [key for key in self.content.boxes if key != CORE]
        every = self.owned.boxes >= set(boxes)
        return self.page(
            _("The boxes that we own"),
            Pager(boxes, self._box, self.bookmark("boxes"), 3, row_height=58),
            count,
            Button(_("Core box only") if every else _("All"), partial(self._all, not every), name="all"),
            Button(_("Hero by hero"), self._hero_by_hero, "hero", name="singly"),
        )

    def _box(self, box: str) -> Part:
        heroes, on = self.owned.heroes_of(box), box in self.owned.boxes
        have = sum(map(self.owned.has, heroes))
        some = _("{have} of {all}").format(have=have, all=heroes_on(len(heroes)))
        about = Column(
            Text(spoken(self.content.boxes[box].name), "label", shorten=True),
            Text(some if have and not on else heroes_on(len(heroes)), "small"),
            gap=0,
        )
        return Tile(
            Row(Icon("check" if on else "plus", 24, width=30), about),
            on_tap=partial(self._switch, box, not on),
            look="primary" if on else "parchment",
            chosen=on,
            name=f"box:{box}",
        )

    def _hero_by_hero(self) -> None:
        heroes = {key: self.words.title(key) for key, hero in self.content.heroes.items() if hero.box != CORE}
        self.singly = Alphabet(self.viewer, heroes, self._hero)
        self.viewer.hold_taps()

    def _hero(self, hero: str) -> Part:
        return CardTile(
            self.viewer,
            hero,
            words=self.words,
            on_tap=partial(self._toggle, hero),
            chosen=self.owned.has(hero),
        )

    def _switch(self, box: str, on: bool) -> None:
        self.owned.switch_box(box, on)
        self._save()

    def _all(self, on: bool) -> None:
        self.owned = Owned(self.content, [EVERY_BOX] * on, ())  # also forgets those of a pack that is gone
        self._save()

    def _toggle(self, hero: str) -> None:
        self.owned.switch_hero(hero, not self.owned.has(hero))
        self._save()

    def _save(self) -> None:
        owned = self.owned
        self.viewer.change_settings({"play.boxes": sorted(owned.boxes), "play.heroes": sorted(owned.heroes)})
