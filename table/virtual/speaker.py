"""A sound card on a simulated clock: it takes as long over a clip as a real one would."""

from hardware.device import Clock, State, Status
from hardware.speaker import LISTEN_SECONDS, Clip, Speaker


class VirtualSpeaker(Speaker):
    def __init__(self, card: str, clock: Clock) -> None:
        super().__init__(card, clock)
        self.cut_short = 0
        self.seconds = self.silent_since = 0.0  # of sound in all; and before the latest clip
        self._ends = 0.0

    @property
    def busy(self) -> bool:
        return self._clock() < self._ends

    def play(self, clip: Clip) -> None:
        assert not self.busy, "two clips at once"
        self.silent_since, self._ends = self._ends, self._clock() + clip.seconds
        self.seconds += clip.seconds

    def hush(self) -> None:
        if self.busy:
            self.cut_short += 1
            self.seconds -= self._ends - self._clock()
            self._ends = self._clock()

    def _connect(self) -> None:
        self._report(Status(State.OK))

    def _work(self, now: float) -> float:
        return LISTEN_SECONDS
