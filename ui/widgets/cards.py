"""Cards, heroes and monsters as the screens show them."""

from typing import Any

from table.content.model import Card, Content, Hero
from table.rules.state import FACE_DOWN, PRIZE, kind_of
from ui.text import Words
from ui.widgets import icons, theme
from ui.widgets.buttons import Tile
from ui.widgets.layout import FIT, Column, Part, Row, Space
from ui.widgets.pictures import Emblem, Icon, Stat
from ui.widgets.text import Text
from ui.widgets.theme import px, rgb

GROUP_ICONS = {"thrown": "bomb", "lance": "sword"}
KIND_ICONS = {"melee": "sword", "ranged": "bow", "boost": "ring", "permanent": "gem"}
KIND_COLOURS = {
    "melee": rgb("9c3326"),
    "ranged": rgb("2f6b45"),
    "boost": rgb("6b3f8f"),
    "permanent": rgb("2d5686"),
}
MONSTER_ICONS = ("goblin", "orc", "beastman", "sister", "troll", "minotaur")
RANGED_MONSTER = rgb("a0478f")
STEEL = rgb("3b5f8a")


def icon_for(content: Content, key: str) -> str:
    key = kind_of(key)
    if card := content.cards.get(key):
        group = GROUP_ICONS.get(card.group, card.group)
        return group if group in icons.drawings() else KIND_ICONS[card.kind]
    if monster := content.monsters.get(key):
        hints = " ".join((key, monster.figure, *monster.tags))
        known = (icon for icon in MONSTER_ICONS if icon in hints)
        return next(known, "vampire" if monster.villain else "monster")
    if token := content.tokens.get(key):
        return token.kind
    for entries, icon in ((content.heroes, "hero"), (content.curses, "skull"), (content.titles, "crown")):
        if key in entries:
            return icon
    return {FACE_DOWN: "question", PRIZE: "cards"}.get(key, "flag")


def colour_for(content: Content, key: str) -> theme.Colour:
    key = kind_of(key)
    if card := content.cards.get(key):
        return KIND_COLOURS[card.kind]
    if monster := content.monsters.get(key):
        return RANGED_MONSTER if monster.attack == "ranged" else theme.MONSTER
    return theme.guild_colour(key)  # a quest token is named after its colour


class Portrait(Emblem):
    """A medallion for any figure, card or token. A guild's hero wears its emblem."""

    def __init__(self, content: Content, key: str, guild: str = "", side: float | None = 40) -> None:
        super().__init__(guild, side, "" if guild else icon_for(content, key))
        if not guild:
            self.colour = colour_for(content, key)


def card_numbers(card: Card) -> list[Part]:
    numbers = (
        (KIND_ICONS[card.kind] if card.attacks else "dice", card.dice, None),
        ("shield", card.defense, STEEL),
        ("heart", card.life, theme.BLOOD),
        ("reroll", card.rerolls, None),
    )
    return [Stat(icon, number, colour) for icon, number, colour in numbers if number]


def hero_numbers(hero: Hero) -> list[Part]:
    return [Stat("shield", hero.defense), Stat("heart", hero.life, theme.BLOOD)]


class _Face(Tile):
    """A name, its numbers and, when it is given the height, what it does."""

    def __init__(self, portrait: Part, title: str, numbers: list[Part], text: str, **options: Any) -> None:
        super().__init__(**{"look": "parchment", "pad": 5, **options})
        self.portrait, self.title, self.numbers, self.text = portrait, title, numbers, text

    def arrange(self) -> None:
        roomy, narrow = self.height >= px(96), self.width < px(170)
        self.pad = 9 if roomy else 5
        self.clear_widgets()
        for part in (self.portrait, *self.numbers):
            if part.parent:
                part.parent.remove_widget(part)
        title = Text(self.title, "label" if narrow or not roomy else "bold", shorten=True)
        portrait = None if narrow else self.portrait
        tall = self.height >= px(130 if roomy else 70)
        numbers = Row(*self.numbers, Space(), height=19) if self.numbers else None
        if roomy:
            head = Row(portrait, title, height=40 if tall else 30)
            self._adopt([head, numbers, Text(self.text, "body" if tall else "small", top=True, shorten=True)])
        else:
            self._adopt([Row(portrait, Column(title, numbers, gap=0))])
        super().arrange()


class CardTile(_Face):
    """A card, or else a hero, a monster, a curse or a token."""

    def __init__(
        self,
        words: Words,
        content: Content,
        card: str,
        exhausted: bool = False,
        price: bool = False,
        **options: Any,
    ) -> None:
        entry, hero = content.cards.get(card), content.heroes.get(card)
        numbers = card_numbers(entry) if entry else hero_numbers(hero) if hero else []
        numbers += [Text(code, "small", width=FIT)] if (code := words.code(card)) else []
        if entry and price:
            numbers.insert(0, Stat("coin", entry.cost, rgb("b57a10")))
        if exhausted:
            numbers.insert(0, Icon("hourglass", 17))
            options["look"] = "spent"
        portrait = Portrait(content, card, side=36)
        super().__init__(
            portrait, words.title(card), numbers, words.describe(card), **{"name": card, **options}
        )


class HeroTile(_Face):
    def __init__(self, words: Words, content: Content, hero: str, guild: str = "", **options: Any) -> None:
        numbers = hero_numbers(content.heroes[hero])
        portrait = Portrait(content, hero, guild, 36)
        super().__init__(
            portrait, words.name(hero), numbers, words.describe(hero), **{"name": hero, **options}
        )
