"""What people will remember of a scenario, worked out from its events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from table.rules.events import Event, Rolled, Struck
from table.rules.state import State

CRIT_CHANCE = 1 / 6  # on either die


@dataclass(frozen=True)
class Highlight:
    kind: Literal["best_roll", "feud", "luck"]
    who: tuple[str, ...]  # a hero, two guilds, or a guild
    count: int  # hits, wounds or crits
    out_of: int  # dice, attacks or dice


def highlights(state: State, events: Sequence[Event]) -> tuple[Highlight, ...]:
    """Each is left out if there is nothing to boast of."""
    guild_of = {hero: guild for guild, each in state.guilds.items() for hero in each.heroes}
    rolls = [each for each in events if isinstance(each, Rolled) and each.figure in guild_of]
    return (*_best_roll(rolls), *_feud(events, guild_of), *_luck(rolls, guild_of))


def _best_roll(rolls: list[Rolled]) -> Iterator[Highlight]:
    attacks = [each for each in rolls if each.purpose == "attack" and each.total > 1]
    if best := max(attacks, key=lambda roll: (roll.total, -len(roll.faces)), default=None):
        yield Highlight("best_roll", (best.figure,), best.total, len(best.faces))


def _feud(events: Sequence[Event], guild_of: dict[str, str]) -> Iterator[Highlight]:
    attacks, wounds = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for event in events:
        if isinstance(event, Struck) and event.attacker in guild_of and event.target in guild_of:
            pair = tuple(sorted({guild_of[event.attacker], guild_of[event.target]}))
            attacks[pair] += len(pair) == 2
            wounds[pair] += event.wounds
    pair = max(attacks, key=lambda pair: (attacks[pair], wounds[pair]), default=())
    if attacks[pair] > 1:
        yield Highlight("feud", pair, wounds[pair], attacks[pair])


def _luck(rolls: list[Rolled], guild_of: dict[str, str]) -> Iterator[Highlight]:
    crits, dice = Counter[str](), Counter[str]()
    for roll in rolls:
        crits[guild_of[roll.figure]] += roll.crits
        dice[guild_of[roll.figure]] += len(roll.faces)
    guild = max(dice, key=lambda guild: crits[guild] - dice[guild] * CRIT_CHANCE, default="")
    if crits[guild] > max(1, dice[guild] * CRIT_CHANCE):
        yield Highlight("luck", (guild,), crits[guild], dice[guild])
