"""Which heroes and cards are in play: the core box, and the boxes and single heroes that a table owns."""

from collections.abc import Collection

from msgspec.structs import replace

from table.content.model import CORE, Content
from table.content.reading import slug, suggestion

EVERY_BOX = "all"


def switched_on(content: Content, boxes: Collection[str] = (), heroes: Collection[str] = ()) -> Content:
    """Names that mean nothing are passed over: `strangers` tells of them."""
    on, singly = {CORE, *map(slug, boxes)}, set(map(slug, heroes))
    if EVERY_BOX in on:
        return content
    cast = {key: hero for key, hero in content.heroes.items() if hero.box in on or key in singly}
    # Quests and hideouts name their rewards, so those are there whichever box they came in.
    cards = {key: card for key, card in content.cards.items() if card.box in on or card.deck == "reward"}
    used = on | {hero.box for hero in cast.values()} | {card.box for card in cards.values()}
    return replace(
        content,
        heroes=cast,
        cards=cards,
        boxes={key: box for key, box in content.boxes.items() if key in used},
    )


def strangers(content: Content, boxes: Collection[str] = (), heroes: Collection[str] = ()) -> list[str]:
    """What is wrong with each name that is no box, or no hero."""
    known = [*content.boxes, EVERY_BOX]
    return [
        *(
            f"there is no box {name!r}{suggestion(slug(name), known) or '; there are ' + ', '.join(known)}"
            for name in boxes
            if slug(name) not in known
        ),
        *(
            f"there is no hero {name!r}{suggestion(slug(name), content.heroes)}"
            for name in heroes
            if slug(name) not in content.heroes
        ),
    ]


class Owned:
    """The two lists of the settings, as a screen edits them. A box whose heroes are all on is on."""

    def __init__(self, content: Content, boxes: Collection[str], heroes: Collection[str]) -> None:
        self._content = content
        self.boxes, self.heroes = set(map(slug, boxes)), set(map(slug, heroes))
        if EVERY_BOX in self.boxes:
            self.boxes = content.boxes.keys() - {CORE}

    def heroes_of(self, box: str) -> set[str]:
        return {key for key, hero in self._content.heroes.items() if hero.box == box}

    def has(self, hero: str) -> bool:
        box = self._content.heroes[hero].box
        return hero in self.heroes or box in self.boxes or box == CORE

    def switch_box(self, box: str, on: bool) -> None:
        self.boxes = self.boxes | {box} if on else self.boxes - {box}
        self.heroes -= self.heroes_of(box)

    def switch_hero(self, hero: str, on: bool) -> None:
        box = self._content.heroes[hero].box
        kept = {each for each in self.heroes_of(box) if (on if each == hero else self.has(each))}
        self.switch_box(box, kept == self.heroes_of(box))
        self.heroes |= set() if box in self.boxes else kept
