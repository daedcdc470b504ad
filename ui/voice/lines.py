"""One thing to say, and how much it matters."""

from dataclasses import dataclass
from enum import IntEnum


class Weight(IntEnum):
    COLOUR = 1  # left out when the voice falls behind
    RESULT = 2
    STORY = 3  # it keeps, however late
    OWED = 4  # somebody has to act on it, so it is said at either level
    URGENT = 5  # somebody is waiting to hear it, so it goes first


@dataclass(frozen=True)
class Line:
    about: tuple[object, ...]  # it is stale once the narrator no longer vouches for this
    text: str
    weight: Weight = Weight.OWED
    sound: str = ""  # played just before it
    after: float = 0.0  # seconds to hold it back: a reminder is not needed if people act first
