"""Doors and tokens: how they lie on the real board, and which of them a hand has changed for no known reason.

Each fact is a text: "B2|B3" is a door that is open, and "B2*1" the first token on that space.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from table.rules.board.routes import is_door
from table.rules.game import Game

Facts = frozenset[str]
BORNE_OUT = 20.0  # seconds


def facts(open_doors: Iterable[str], tokens: Iterable[str]) -> Facts:
    """`tokens` has a space for each."""
    lying = (f"{space}*{nth + 1}" for space, count in Counter(tokens).items() for nth in range(count))
    return frozenset((*open_doors, *lying))


def facts_of(game: Game) -> Facts:
    scene = game.state.scene
    doors = [door for door, is_open in scene.open_doors.items() if is_open]
    return facts(doors, [token.space for token in scene.tokens if token.space])


def spaces_of(fact: str) -> list[str]:
    return fact.split("|") if is_door(fact) else [fact.partition("*")[0]]


class Cardboard(NamedTuple):
    """What differs from the game is *loose* if a hand changed it. Otherwise the players just lag behind."""

    seen: Facts = frozenset()
    loose: Facts = frozenset()
    unsure: Facts = frozenset()  # the camera may have made these up
    at: float = 0.0  # of the last change

    def see(self, changed: Facts, unsure: Facts, at: float) -> "Cardboard":
        if not changed:
            return self
        return Cardboard(self.seen ^ changed, self.loose ^ changed, self.unsure - changed | unsure, at)

    def settled(self, wanted: Facts) -> "Cardboard":
        """A token too many is never loose: wounds and coins are put down anywhere."""
        if not self.loose:
            return self
        differing = self.loose & (self.seen ^ wanted)
        return self._replace(loose=frozenset(each for each in differing if is_door(each) or each in wanted))

    def forgotten(self, now: float) -> "Cardboard":
        """What the camera was unsure of, and nothing has borne out for a while, did not happen."""
        if now - self.at < BORNE_OUT or not (stale := self.loose & self.unsure):
            return self
        return Cardboard(self.seen ^ stale, self.loose - stale, self.unsure - stale, self.at)

    def lagging(self, wanted: Facts) -> Facts:
        return (self.seen ^ wanted) - self.loose
