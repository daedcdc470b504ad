"""What passes between the table and its voice, which follows the views as a screen does."""

from dataclasses import dataclass
from typing import Literal

from hardware.device import State, Status

Wish = Literal["repeat", "test", "fetch"]
OFF = Status(State.OFF)


@dataclass(frozen=True)
class VoiceState:
    speaker: Status = OFF
    natural: Literal["none", "fetching", "ready", "failed"] = "none"  # the Piper voice of this language
    percent: int = 0  # fetched
    problem: str = ""  # technical and untranslated


@dataclass(frozen=True)
class Request:
    id: int = 0
    wish: Wish = "repeat"
