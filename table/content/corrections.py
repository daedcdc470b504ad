"""Numbers that an owner's own cards print differently."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from table.content import grammar
from table.content.model import Card, Content, Curse, Entry, ExplorationToken, Hero, Monster
from table.content.vocabulary import ALL, Amend, Counted, Uses

NUMBERS: dict[type[Entry], tuple[str, ...]] = {
    Hero: ("defense", "life"),
    Card: ("dice", "defense", "life", "rerolls", "cost"),
    Monster: ("life", "overkill", "dice", "defense", "rerolls", "move", "coins"),
    Curse: ("life",),
    ExplorationToken: ("coins",),
}


ABILITY = ("amount", "by_hand")  # of a hero: one effect's amount, and 1 if the table is only to remind


class Correction(msgspec.Struct, frozen=True):
    entry: str
    number: str
    value: int
    card: int = 0  # which of a monster's four level cards, or of a hero's effects


def corrected(content: Content, corrections: Iterable[Correction]) -> Content:
    for correction in corrections:
        entry = content.entry(correction.entry)
        if entry is None or correction.number not in NUMBERS[type(entry)] + ABILITY * isinstance(entry, Hero):
            raise ValueError(f"{correction.entry} has no number called {correction.number}")
        fixed = _fixed(entry, correction)
        msgspec.convert(msgspec.to_builtins(fixed), type(fixed))  # the same limits as in a pack
        for section in content.__struct_fields__:
            entries = getattr(content, section)
            if entries.get(correction.entry) is entry:
                content = replace(content, **{section: {**entries, correction.entry: fixed}})
    return content


def _fixed(entry: Entry, correction: Correction) -> Entry:
    change = {correction.number: correction.value, "attested": "owner"}
    if isinstance(entry, Hero) and correction.number in ABILITY:
        return replace(_with_ability(entry, correction), attested="owner")
    if not isinstance(entry, Monster):
        return replace(entry, **change)
    if correction.card not in range(len(entry.levels)):
        raise ValueError(f"{correction.entry} has no card number {correction.card}")
    levels = list(entry.levels)
    levels[correction.card] = replace(levels[correction.card], **change)
    return replace(entry, levels=tuple(levels))


def amounts(hero: Hero) -> dict[int, int]:
    """Those of its ability that can be corrected, by the place of their effect."""
    return {
        number: effect.amount
        for number, effect in enumerate(hero.effects)
        if isinstance(effect, Counted | Uses | Amend)
        and effect.amount != ALL
        and not any(grammar.mistakes(replace(effect, amount=2 if effect.amount > 0 else -2), "hero"))
    }


def _with_ability(hero: Hero, correction: Correction) -> Hero:
    if correction.number == "by_hand":
        if correction.value not in (0, 1):
            raise ValueError("by_hand is 0 or 1")
        return replace(hero, by_hand=bool(correction.value))
    if correction.card not in amounts(hero):
        raise ValueError(f"{correction.entry} has no amount number {correction.card}")
    effects = list(hero.effects)
    effects[correction.card] = replace(effects[correction.card], amount=correction.value)
    for cause in grammar.mistakes(effects[correction.card], "hero"):
        raise ValueError(cause)
    return replace(hero, effects=tuple(effects))
