"""The count of an evening on the virtual table."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    turns: int = 0
    moves_read: int = 0
    throws_read: int = 0
    asked: int = 0  # readings put to the players as doubtful
    misread: int = 0  # readings accepted unasked that were not what the hands did
    out_of_step: int = 0  # turns at whose end the game's figures were not where the real ones stood
    touches: Counter[str] = field(default_factory=Counter)  # in the turns, by what they were for
    fumbles: Counter[str] = field(default_factory=Counter)

    @property
    def taps(self) -> int:
        return self.touches.total()
