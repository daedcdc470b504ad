"""What a figure's own card, its other cards, its curse and its markers add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from table.content import vocabulary as v
from table.content.model import Card, Content, Entry, MonsterCard
from table.rules.state import Figure, Mark

Ability = tuple[str, v.Effect]  # the id of the card, hero, monster or curse, and one of its effects
ATTACK_TRIGGERS = ("attack", "attack_roll", "strike", "attack_end")


@dataclass(slots=True)
class Profile:
    life: int
    defense: int
    rerolls: int
    move: int = 0  # beyond its usual points
    magic_slots: int = 0
    potions: bool = True
    free_steps: str = ""  # the source
    abilities: dict[str, list[Ability]] = field(default_factory=dict)  # by trigger; none of the following
    modifiers: dict[str, list[Ability]] = field(default_factory=dict)  # free ones, by "attack" and "defend"
    declared: list[Ability] = field(default_factory=list)
    auras: list[tuple[str, v.Modifier]] = field(default_factory=list)  # modifiers for allies
    dodges: list[tuple[str, v.Dodge]] = field(default_factory=list)
    reaches: dict[str, list[tuple[str, v.Reaches]]] = field(default_factory=dict)  # by attack card, each one
    uses: list[tuple[str, v.Uses]] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)  # the sources that have changed its numbers


def hero_profile(content: Content, hero: Figure, held: Sequence[str], marks: Iterable[Mark] = ()) -> Profile:
    """4.7, 4.8: icons count on exhausted cards too, so only *which* cards are held matters."""
    own, cards = content.heroes[hero.kind], [content.cards[key] for key in held]
    abilities: list[Ability] = [
        (key, effect)
        for key, card in zip(held, cards, strict=True)
        for effect in card.effects
        if not only_when_used(card, effect)
    ]
    profile = Profile(own.life, own.defense, 0)
    for card in cards:
        profile.life += card.life
        profile.defense += card.defense
        profile.rerolls += card.rerolls
    if hero.curse:
        profile.life += content.curses[hero.curse].life
        abilities += abilities_of(hero.curse, content.curses[hero.curse])
    abilities += _given(content, marks)
    if not _loses_ability(abilities):
        by_hand: list[Ability] = [(hero.kind, v.Remind(when="activation_start", text={}))]
        abilities = (by_hand if own.by_hand else abilities_of(hero.kind, own)) + abilities
    for key, card in zip(held, cards, strict=True):
        if card.attacks:
            ways = [
                (source, e) for source, e in abilities + abilities_of(key, card) if isinstance(e, v.Reaches)
            ]
            profile.reaches[key] = [(source, each) for source, each in ways if each.suits(card.group)]
    return _with(profile, abilities, cards)


def monster_profile(content: Content, kind: str, card: MonsterCard, marks: Iterable[Mark] = ()) -> Profile:
    given = _given(content, marks)
    effects = () if _loses_ability(given) else content.monsters[kind].effects + card.effects
    own: list[Ability] = [(kind, effect) for effect in effects]
    return _with(Profile(0, 0, 0), own + given, [])  # on top of the card that the attacker faces


def abilities_of(key: str, entry: Entry) -> list[Ability]:
    return [(key, effect) for effect in entry.effects]


def only_when_used(card: Card, effect: v.Effect) -> bool:
    """A weapon's or boost's effects on an attack count only in the attack that it is used for."""
    return card.kind != "permanent" and (effect.when in ATTACK_TRIGGERS or isinstance(effect, v.Reaches))


def declared(effect: v.Effect) -> bool:
    """Whether it counts only when named with the attack, like a boost."""
    return effect.when == "attack" and effect.cost is not None


def counted(cards: Iterable[Card], per: str) -> int:
    if per == "magic_card":
        return sum(card.attacks and card.group == "magic" for card in cards)
    return sum(card.kind == "ranged" and card.group != "magic" for card in cards) if per != "once" else 1


def marker(content: Content, mark: Mark) -> v.PutMark:
    entry = content.entry(mark.source)
    effect = entry.effects[mark.effect] if entry else None
    assert isinstance(effect, v.PutMark)
    return effect


def _given(content: Content, marks: Iterable[Mark]) -> list[Ability]:
    return [(mark.source, effect) for mark in marks for effect in marker(content, mark).gives]


def _loses_ability(abilities: list[Ability]) -> bool:
    return any(isinstance(effect, v.Lose) and effect.what == "ability" for _, effect in abilities)


def _with(profile: Profile, abilities: list[Ability], cards: list[Card]) -> Profile:
    for source, effect in abilities:
        match effect:
            case v.Stat(what=what):
                if more := effect.amount * counted(cards, effect.per):
                    setattr(profile, what, getattr(profile, what) + more)
                    profile.stats.append(source)
            case v.Lose():
                profile.potions &= effect.what != "potions"
            case v.FreeSteps():
                profile.free_steps = source
            case v.Dodge():
                profile.dodges.append((source, effect))
            case v.Reaches():
                pass  # a hero's are listed by card
            case v.Uses():
                profile.uses.append((source, effect))
            case _ if declared(effect):
                profile.declared.append((source, effect))
            case v.Modifier(cost=None):
                if effect.to != "self":
                    profile.auras.append((source, effect))
                for side in ("attack", "defend") if effect.to != "allies" else ():
                    if effect.when in (side, "roll"):
                        profile.modifiers.setdefault(side, []).append((source, effect))
            case _:
                profile.abilities.setdefault(effect.when, []).append((source, effect))
    return profile
