"""What a figure's cards add up to."""

from dataclasses import dataclass

from table.content.model import Card, Content, Entry, MonsterCard
from table.content.vocabulary import Effect
from table.rules.state import Figure

Ability = tuple[str, Effect]  # the id of the card, hero, monster or curse, and one of its effects
ATTACK_TRIGGERS = ("attack", "attack_roll", "strike", "attack_end")
REACH_TRAITS = ("at_range", "diagonal", "via_ally")


@dataclass(frozen=True, slots=True)
class Profile:
    life: int
    defense: int
    rerolls: int
    abilities: dict[str, list[Ability]]  # by trigger
    traits: frozenset[str]


def hero_profile(content: Content, hero: Figure, held: list[str]) -> Profile:
    """4.7, 4.8: icons count on exhausted cards too, so only *which* cards are held matters."""
    card, cards = content.heroes[hero.kind], [content.cards[key] for key in held]
    abilities = [
        (key, effect)
        for key, each in zip(held, cards, strict=True)
        for effect in each.effects
        if not only_when_used(each, effect)
    ]
    life = card.life + sum(each.life for each in cards)
    if hero.curse:
        curse = content.curses[hero.curse]
        life += curse.life
        abilities += abilities_of(hero.curse, curse)
    if not any(effect.do == "no_ability" for _, effect in abilities):
        abilities = abilities_of(hero.kind, card) + abilities
    defense = card.defense + sum(each.defense for each in cards)
    return _profile(max(1, life), defense, sum(each.rerolls for each in cards), abilities)


def monster_profile(content: Content, kind: str, card: MonsterCard) -> Profile:
    effects = content.monsters[kind].effects + card.effects
    return _profile(card.life, card.defense, card.rerolls, [(kind, effect) for effect in effects])


def abilities_of(key: str, entry: Entry) -> list[Ability]:
    return [(key, effect) for effect in entry.effects]


def only_when_used(card: Card, effect: Effect) -> bool:
    """A weapon's or boost's effects on an attack count only in the attack that it is used for."""
    return card.kind != "permanent" and (effect.when in ATTACK_TRIGGERS or effect.do in REACH_TRAITS)


def _profile(life: int, defense: int, rerolls: int, abilities: list[Ability]) -> Profile:
    by_trigger: dict[str, list[Ability]] = {}
    for ability in abilities:
        by_trigger.setdefault(ability[1].when, []).append(ability)
    traits = frozenset(effect.do for _, effect in by_trigger.get("always", ()))
    return Profile(life, defense, rerolls, by_trigger, traits)
