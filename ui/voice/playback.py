"""The lines that wait their turn, and the one that is being heard."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from math import inf

from hardware.device import State
from hardware.speaker import Clip, Speaker
from ui.voice import sounds
from ui.voice.lines import Line, Weight

SHELF_LIFE = {Weight.COLOUR: 4.0, Weight.RESULT: 15.0}  # seconds; what is owed lasts for as long as it holds
AHEAD = 3  # pieces that are made before their turn


@dataclass(eq=False)
class Piece:
    """A sentence, or else a sound."""

    sentence: str = ""
    sound: str = ""
    clip: "Future[Clip] | None" = None


@dataclass(eq=False)
class Waiting:
    line: Line
    due: float
    pieces: list[Piece]  # still to be played
    begun: bool = False


class Playback:
    def __init__(self, speaker: Speaker, make: Callable[[Piece], "Future[Clip]"]) -> None:
        self.speaker, self.volume = speaker, 100
        self.on_piece: Callable[[Waiting, Piece], None] = lambda waiting, piece: None  # as it starts
        self.problem = ""  # why the last sentence could not be made
        self._make = make
        self._lines: list[Waiting] = []
        self._playing: tuple[Waiting, Piece] | None = None

    def speaking(self, now: float) -> bool:
        return bool(self._playing or self._due(now))

    def add(self, waiting: Waiting) -> None:
        if waiting.line.weight is not Weight.URGENT:
            self._lines.append(waiting)
            return
        if self._playing:  # the sentence that is cut short is said again afterwards, if it still holds
            self._playing[0].pieces.insert(0, self._playing[1])
            self._hush()
        self._lines.insert(0, waiting)

    def keep(self, wanted: Callable[[Line], bool], now: float) -> list[Line]:
        """Drops what is stale, even in mid-word, or too late to matter. Returns what was never begun."""
        if self._playing and not wanted(self._playing[0].line):
            self._hush()
        dropped = [
            each
            for each in self._lines
            if not wanted(each.line)
            or (not each.begun and now - each.due > SHELF_LIFE.get(each.line.weight, inf))
        ]
        for clip in filter(None, (piece.clip for each in dropped for piece in each.pieces)):
            clip.cancel()
        self._lines = [each for each in self._lines if each not in dropped]
        return [each.line for each in dropped if not each.begun]

    def step(self, now: float) -> None:
        self.speaker.step()
        if not self.speaker.busy:
            self._playing = None
            self._lines = [each for each in self._lines if each.pieces and not self.speaker.status.faulty]
        due = self._due(now)
        for piece in [piece for each in due for piece in each.pieces][:AHEAD]:
            piece.clip = piece.clip or self._make(piece)
        if due and not self.speaker.busy and self.speaker.status.state is State.OK:
            self._play(due[0])

    def _due(self, now: float) -> list[Waiting]:
        return [each for each in self._lines if each.due <= now and each.pieces]

    def _play(self, waiting: Waiting) -> None:
        piece = waiting.pieces[0]
        if not (piece.clip and piece.clip.done()):
            return
        del waiting.pieces[0]
        error = piece.clip.exception()
        if piece.sentence:
            self.problem = str(error or "")
        if not error:
            self.speaker.play(sounds.at_volume(piece.clip.result(), self.volume))
            self._playing, waiting.begun = (waiting, piece), True
            self.on_piece(waiting, piece)

    def _hush(self) -> None:
        self._playing = None
        self.speaker.hush()
