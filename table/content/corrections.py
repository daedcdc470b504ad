"""Numbers that an owner's own cards print differently."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from table.content.model import Card, Content, Curse, Entry, ExplorationToken, Hero, Monster

NUMBERS: dict[type[Entry], tuple[str, ...]] = {
    Hero: ("defense", "life"),
    Card: ("dice", "defense", "life", "rerolls", "cost"),
    Monster: ("life", "overkill", "dice", "defense", "rerolls", "move", "coins"),
    Curse: ("life",),
    ExplorationToken: ("coins",),
}


class Correction(msgspec.Struct, frozen=True):
    entry: str
    number: str
    value: int
    card: int = 0  # which of a monster's four level cards


def corrected(content: Content, corrections: Iterable[Correction]) -> Content:
    for correction in corrections:
        entry = content.entry(correction.entry)
        if entry is None or correction.number not in NUMBERS[type(entry)]:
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
    if not isinstance(entry, Monster):
        return replace(entry, **change)
    if correction.card not in range(len(entry.levels)):
        raise ValueError(f"{correction.entry} has no card number {correction.card}")
    levels = list(entry.levels)
    levels[correction.card] = replace(levels[correction.card], **change)
    return replace(entry, levels=tuple(levels))
