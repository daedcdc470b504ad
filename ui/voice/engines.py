"""Text into sound: Piper where there is a voice for it, and espeak-ng otherwise."""

import json
import logging
import subprocess
import sys
import tempfile
import threading
from functools import lru_cache
from pathlib import Path

from hardware.speaker import Clip
from ui.i18n import LOCALE
from ui.voice import piper_child
from ui.voice.pronunciation import accent
from ui.voice.sounds import trimmed

log = logging.getLogger(__name__)
WORDS_A_MINUTE = 160
WAV_HEADER = 44
PATIENCE = 30.0  # seconds: a Pi 4 takes several to load a voice
REMEMBERED = 150  # sentences, of about 70 kB each


def espeak(text: str, language: str, speed: float = 1.0) -> Clip:
    """Raises OSError if it is not installed, or lacks the language."""
    voice = accent(language).espeak
    own = voice.endswith(".txt")  # it cuts a long path short, so it is run in the file's folder
    command = ["espeak-ng", *["--load"] * own, "-v", voice, "-s", str(round(WORDS_A_MINUTE * speed))]
    try:
        done = subprocess.run(
            [*command, "-g", str(accent(language).gap), "-b", "1", "--stdin", "--stdout"],
            input=f"{text}\n".encode(),
            capture_output=True,
            cwd=LOCALE / language if own else None,
            timeout=PATIENCE,
        )
    except FileNotFoundError:
        raise OSError("espeak-ng is not installed: sudo apt install espeak-ng") from None
    except subprocess.TimeoutExpired:
        raise OSError("espeak-ng did not answer") from None
    if done.returncode or len(done.stdout) < WAV_HEADER:
        raise OSError(f"espeak-ng failed: {done.stderr.decode(errors='replace').strip()}")
    return Clip(done.stdout[WAV_HEADER:], int.from_bytes(done.stdout[24:28], "little"))


class Piper:
    def __init__(self, model: Path) -> None:
        self.model = model
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the child
        command = [sys.executable, "-P", piper_child.__file__, str(model.absolute())]
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._complaints, bufsize=0
        )

    @property
    def pid(self) -> int:
        return self._child.pid

    def speak(self, text: str, speed: float = 1.0) -> Clip:
        """Raises OSError if the child dies or hangs, and is then of no more use."""
        assert self._child.stdin
        alarm = threading.Timer(PATIENCE, self._child.kill)
        alarm.start()
        try:
            self._child.stdin.write(json.dumps([text, speed]).encode() + b"\n")
            rate, length = piper_child.HEADER.unpack(self._read(piper_child.HEADER.size))
            return Clip(self._read(length), rate)
        except (EOFError, BrokenPipeError):
            self._complaints.seek(0)
            cause = self._complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise OSError(f"{self.model.name}: {cause[-200:] or 'Piper stopped'}") from None
        finally:
            alarm.cancel()

    def _read(self, length: int) -> bytes:
        assert self._child.stdout
        data = bytearray()
        while len(data) < length:
            if not (more := self._child.stdout.read(length - len(data))):
                raise EOFError
            data += more
        return bytes(data)

    def close(self) -> None:
        with self._child, self._complaints:
            self._child.kill()


class Engine:
    """For one language and speed. espeak-ng stands in while Piper warms up, and for good if Piper fails."""

    def __init__(self, language: str, model: Path | None = None, speed: float = 1.0) -> None:
        self.language, self.model, self.speed = language, model, speed
        self.problem = ""
        self.ready = False
        self.piper = Piper(model) if model else None
        self._natural = lru_cache(REMEMBERED)(self._by_piper)

    @property
    def name(self) -> str:
        return self.model.stem if self.model and self.ready else "espeak-ng"

    def warm_up(self) -> None:
        """Waits until Piper has loaded its voice."""
        self.ready = self.piper is not None and self._try_piper("1.") is not None

    def speak(self, sentence: str) -> Clip:
        clip = self._try_piper(sentence) if self.ready else None
        return clip or trimmed(espeak(sentence, self.language, self.speed))

    def _try_piper(self, sentence: str) -> Clip | None:
        try:
            return self._natural(sentence)
        except (OSError, ValueError) as error:  # a ValueError is a pipe that `close` has closed
            log.warning("the natural voice is out of use: %s", error)
            self.problem, self.ready = str(error), False
            return None

    def _by_piper(self, sentence: str) -> Clip:
        assert self.piper
        return trimmed(self.piper.speak(sentence, self.speed))

    def close(self) -> None:
        if self.piper:
            self.piper.close()
