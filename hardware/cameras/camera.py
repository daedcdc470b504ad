"""Keeps the newest frame of a source, and restarts the source when its frames stop."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from hardware.cameras.frame import Frame, Picture
from hardware.device import Clock, Device, DeviceError, State, Status

STALL_SECONDS = 2.0
# For a source's first frame: patient at first, then only as patient as it has shown that it needs.
FIRST_START_SECONDS, RESTART_SECONDS = 10.0, 3.0


@dataclass(frozen=True)
class Capture:
    width: int
    height: int
    fps: int
    lock: bool = True  # measure exposure, white balance and focus once, then hold them
    mains_hz: int = 50

    @property
    def flicker(self) -> float:
        """Microseconds. An exposure must span whole flickers of the lamps, or bands roll through it."""
        return 1e6 / (2 * self.mains_hz)


class Source:
    """Where pictures come from. It outlives its connections, so it can remember what it measured."""

    pause = 0.0  # seconds between reads, for a source whose `read` does not wait by itself
    measuring = False  # the last `read` got on with measuring the light, which may take long
    cautions: tuple[str, ...] = ()

    def open(self) -> None:
        pass

    def read(self) -> Picture | None:
        """The newest picture, or None if there is no new one yet."""
        raise NotImplementedError

    def close(self) -> None:
        pass

    def forget_exposure(self) -> None:
        pass


class DrawnSource(Source):
    """Pictures from a function, such as the virtual table's."""

    def __init__(self, draw: Callable[[], Picture | None], fps: int) -> None:
        self._draw = draw
        self.pause = 1 / fps

    def read(self) -> Picture | None:
        return self._draw()


class Camera(Device):
    def __init__(self, name: str, source: Source, clock: Clock = time.monotonic) -> None:
        super().__init__(name, clock)
        self._source = source
        self._frame: Frame | None = None
        self._count = 0
        self._deadline = self._opened_at = 0.0
        self._patience = FIRST_START_SECONDS
        self._measure_again = False

    @property
    def status(self) -> Status:
        """Stalled also while its own thread is stuck in the driver, and cannot say so."""
        status = self._status
        return (
            Status(State.STALLED) if status.state is State.OK and self._clock() > self._deadline else status
        )

    def latest(self) -> Frame | None:
        """The newest frame; None while the camera is away, so that an old picture never passes as live."""
        frame = self._frame
        return frame if frame and self._clock() - frame.time <= STALL_SECONDS else None

    def measure_again(self) -> None:
        """Finds exposure, white balance and focus anew. There are no frames for a few seconds."""
        self._measure_again = True

    def _connect(self) -> None:
        if self._measure_again:
            self._measure_again = False
            self._source.forget_exposure()
        self._source.open()
        self._opened_at = self._clock()
        self._deadline = self._opened_at + self._patience

    def _work(self, now: float) -> float:
        if self._measure_again:
            self._report(Status(State.STARTING))
            self._release()
            return 0.0
        picture = self._source.read()
        if picture is not None:
            self._keep(picture)
        elif self._source.measuring:
            self._opened_at, self._deadline = now, now + self._patience
        if now > self._deadline:
            raise DeviceError(State.STALLED)
        return self._source.pause

    def _keep(self, picture: Picture) -> None:
        try:
            frame = Frame(picture, self._count + 1, self._clock())
        except ValueError:
            return  # one damaged frame is no fault; nothing but damaged frames is a stall
        if self._frame is None:
            self._patience = max(RESTART_SECONDS, 2 * (frame.time - self._opened_at))
        self._frame, self._count, self._deadline = frame, frame.number, frame.time + STALL_SECONDS
        self._report(Status(State.OK, "{}x{}".format(*frame.size), self._source.cautions))

    def _disconnect(self) -> None:
        self._frame = None
        self._source.close()
