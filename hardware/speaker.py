"""A loudspeaker, through ALSA's `aplay`. One clip plays at a time, since the HDMI cards cannot mix."""

import io
import re
import subprocess
import tempfile
import time
import wave
from dataclasses import dataclass
from pathlib import Path

from hardware import machine
from hardware.device import Clock, Device, DeviceError, State, Status

CARDS = Path("/proc/asound/cards")
OVERRUN = 3.0  # seconds past a clip's end, after which the card is taken to hang
LOOK_SECONDS = 1.0
LISTEN_SECONDS = 0.01
_CAUSES = {
    "Device or resource busy": State.BUSY,
    "Permission denied": State.DENIED,
    "No such": State.MISSING,
    "Input/output error": State.MISSING,
    "error 524": State.MISSING,  # an HDMI socket with no sound behind it
}


@dataclass(frozen=True)
class Clip:
    samples: bytes  # 16 bits, mono
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / 2 / self.rate

    def wav(self) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, self.rate, 0, "NONE", ""))
            sound.writeframes(self.samples)
        return file.getvalue()


SILENCE = Clip(bytes(882), 22050)


def sound_cards() -> dict[str, str]:
    """A label for each card, by its name, which unlike its number survives a replug. The likeliest first."""
    found = re.findall(r"^ *\d+ \[(\S+) *\]: (.*?) - (.*)$", machine.read(CARDS), re.MULTILINE)
    found.sort(key=lambda card: ("USB" not in card[1], "hdmi" in card[1].lower()))
    playing = [
        card for card in found if any((CARDS.parent / card[0]).glob("pcm*p"))
    ]  # not a webcam's microphone
    return {name: label.strip() for name, _driver, label in playing}


class Speaker(Device):
    """Has no thread: its owner calls `step`. With no `card` it takes the desktop's, or the likeliest."""

    def __init__(self, card: str = "", clock: Clock = time.monotonic) -> None:
        super().__init__("speaker", clock)
        self._card, self._using = card, ""
        self._player: subprocess.Popen[bytes] | None = None
        self._hangs_at = self._look_at = 0.0

    @property
    def busy(self) -> bool:
        return self._player is not None

    def play(self, clip: Clip) -> None:
        """Returns at once. If it fails, the status tells after the next `step`."""
        self.hush()
        device = f"sysdefault:CARD={self._using}" if self._using else "default"
        with tempfile.TemporaryFile() as file:  # a pipe would hold us until the clip is nearly over
            file.write(clip.wav())
            file.seek(0)
            self._player = subprocess.Popen(
                ["env", "LC_ALL=C", "aplay", "-q", "-D", device],
                stdin=file,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        self._hangs_at = self._clock() + clip.seconds + OVERRUN

    def hush(self) -> None:
        if player := self._player:
            self._player = None
            player.kill()
            player.communicate()

    def _connect(self) -> None:
        self._using = self._choose()
        self.play(SILENCE)

    def _choose(self) -> str:
        if not (self._card or machine.is_appliance()):
            return ""
        # A service has no sound server, and a Pi's default card is an HDMI socket that may lead nowhere.
        fitting = [name for name in sound_cards() if self._card.casefold() in ("", name.casefold())]
        if not fitting:
            raise DeviceError(State.MISSING, self._card)
        return fitting[0]

    def _work(self, now: float) -> float:
        if player := self._player:
            if player.poll() is None:
                if now > self._hangs_at:
                    raise DeviceError(State.STALLED)
                return LISTEN_SECONDS
            self._player = None
            complaint = player.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            if player.returncode:
                state = next((state for text, state in _CAUSES.items() if text in complaint), State.FAILED)
                raise DeviceError(State.NO_DRIVER if player.returncode == 127 else state, complaint)
            self._report(Status(State.OK, self._using))
        if now >= self._look_at:
            self._look_at = now + LOOK_SECONDS
            if self._choose() != self._using:  # a better one has been plugged in
                self._connect()
        return LOOK_SECONDS

    def _disconnect(self) -> None:
        self.hush()
