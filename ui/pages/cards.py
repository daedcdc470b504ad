"""Cards, heroes and monsters as the pages show them."""

from typing import Any

from table.content.model import Card, Content, Hero
from table.rules.state import FACE_DOWN, GUILDS, PRIZE, kind_of
from ui.art import icons
from ui.pages.build import Tile
from ui.pages.parts import FIT, Emblem, Face, Icon, Part, Stat, Text
from ui.pages.viewer import Viewer
from ui.text import Words

GROUP_ICONS = {"thrown": "bomb", "lance": "sword"}
KIND_ICONS = {"melee": "sword", "ranged": "bow", "boost": "ring", "permanent": "gem"}
MONSTER_ICONS = ("goblin", "orc", "beastman", "sister", "troll", "minotaur")
HERO_ICONS = ("hero", "hat", "hood")  # by place in the guild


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


def colour_for(content: Content, key: str) -> str:
    key = kind_of(key)
    if card := content.cards.get(key):
        return card.kind
    if monster := content.monsters.get(key):
        return "archer" if monster.attack == "ranged" else "monster"
    return key if key in GUILDS else ""  # a quest token is named after its colour


def portrait(viewer: Viewer, key: str, side: float | None = 40) -> Emblem:
    """A medallion for any figure, card or token. A guild's hero wears its colour."""
    content = viewer.referee.content if viewer.game else viewer.view.content
    content = (
        viewer.view.every_box if key in viewer.view.every_box.heroes and not content.entry(key) else content
    )
    figure = viewer.referee.figures.get(key) if viewer.game else None
    picture = viewer.pictures.key(viewer.view.photos.heroes.get(key))
    if figure and figure.guild:
        place = viewer.referee.state.guilds[figure.guild].heroes.index(key)
        return Emblem(figure.guild, side, HERO_ICONS[place % len(HERO_ICONS)], picture)
    return Emblem(colour_for(content, key), side, icon_for(content, key), picture)


def card_numbers(card: Card) -> list[Part]:
    numbers = (
        (KIND_ICONS[card.kind] if card.attacks else "dice", card.dice, ""),
        ("shield", card.defense, "steel"),
        ("heart", card.life, "blood"),
        ("reroll", card.rerolls, ""),
    )
    return [Stat(icon, number, colour) for icon, number, colour in numbers if number]


def hero_numbers(hero: Hero) -> list[Part]:
    return [Stat("shield", hero.defense), Stat("heart", hero.life, "blood")]


def CardTile(
    viewer: Viewer,
    key: str,
    exhausted: bool = False,
    price: bool = False,
    words: Words | None = None,
    **options: Any,
) -> Part:
    """A card, or else a hero, a monster, a curse or a token."""
    words = words or viewer.words
    card, hero = words.content.cards.get(key), words.content.heroes.get(key)
    numbers = card_numbers(card) if card else hero_numbers(hero) if hero else []
    numbers += [Text(code, "small", width=FIT)] if (code := words.code(key)) else []
    if card and price:
        numbers.insert(0, Stat("coin", card.cost, "brass"))
    if exhausted:
        numbers.insert(0, Icon("hourglass", 17))
    face = Face(portrait(viewer, key, 36), words.title(key), tuple(numbers), words.describe(key))
    look = "primary" if options.get("chosen") else "spent" if exhausted else "parchment"
    return Tile(face, **{"look": look, "pad": 5, "name": key, **options})
