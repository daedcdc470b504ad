"""The count of an evening on the virtual table."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    turns: int = 0
    moves_read: int = 0
    throws_read: int = 0
    asked: int = 0  # readings put to the players as doubtful
    misread: int = 0  # faces and places accepted unasked that were not the real ones
    wrong: int = 0  # turns after which the games differ on a point that was neither asked nor announced
    wrong_guesses: int = 0  # announced, and not what the players had done
    untold: int = 0  # guards, paybacks and spawns that were forgotten, and that the table never named
    out_of_step: int = 0  # times that the players had to mend the game by hand
    not_offered: int = 0  # times that they looked for something on the screen and did not find it
    taps_between: int = 0  # outside the turns
    touches: Counter[str] = field(default_factory=Counter)  # in the turns, by what they were for
    habits: Counter[str] = field(default_factory=Counter)

    @property
    def taps(self) -> int:
        return self.touches.total()
