"""How soon the voice speaks. The virtual players play at their own pace, and never wait for it.

The clock is simulated, but each sentence is really made, and arrives after the processor time it took.
"""

import os
import resource
import shutil
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from hardware.device import Clock
from hardware.speaker import SILENCE, Clip
from table.controller.core import Controller
from table.controller.view import View
from table.files import default_data
from table.settings import Settings, changed
from table.virtual.speaker import VirtualSpeaker
from ui.bench import Figure
from ui.i18n import languages
from ui.virtual.evening import Evening
from ui.virtual.games import demo_game, play_out
from ui.voice import models, sounds
from ui.voice.playback import Piece, Waiting
from ui.voice.voice import Voice

GAMES = ((2, 11), (4, 12))  # players and seed


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    voices = default_data() / "voices"
    opening, games = _opening(), [_played(*game) for game in GAMES]
    yield Figure("starting aplay, which every figure below includes", 1000 * opening, "ms")
    turns = sum(views[-1][1].game.state.scene.turn for views in games if views[-1][1].game)
    yield Figure("a turn of the virtual players", sum(views[-1][0] for views in games) / turns, "s")
    for language, natural in [(code, False) for code in languages()] + [
        (code, True) for code in languages() if models.find(voices, code)
    ]:
        wanted = {"screen.language": language, "voice.natural": natural, "voice.folder": str(voices)}
        runs = [Listening(views, wanted) for views in games]
        name = f"{'Piper' if natural else 'espeak-ng'}, {language}"
        every = [wait + opening for run in runs for wait in run.waits.values()]
        quiet = [wait + opening for run in runs for at, wait in run.waits.items() if at not in run.behind]
        share = sum(run.speaker.seconds for run in runs) / sum(views[-1][0] for views in games)
        yield Figure(f"{name}: first word if it is silent, 95th percentile", _p95(quiet), "s", at_most=0.3)
        yield Figure("  first word of all news: median", median(every), "s")
        yield Figure("  first word of all news: 95th percentile", _p95(every), "s", at_most=0.3)
        yield Figure("  news that let an earlier line finish", 100 - 100 * len(quiet) / len(every), "%")
        yield Figure("  news heard", len(every), "")
        yield Figure("  time spent speaking", 100 * share, "%")


def _p95(values: list[float]) -> float:
    return float(np.percentile(values, 95))


def _opening() -> float:
    """On ALSA's null device. A real card adds its own time to open."""
    if not shutil.which("aplay"):
        raise OSError("aplay is not installed: sudo apt install alsa-utils")
    began = _spent(None)
    for _run in range(20):
        subprocess.run(["aplay", "-q", "-D", "null"], input=SILENCE.wav(), check=True)
    return (_spent(None) - began) / 20


def _spent(piper: int | None) -> float:
    """Processor seconds of this process, the children that have ended, and the one that has not."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    ticks = Path(f"/proc/{piper}/stat").read_text().rpartition(")")[2].split()[11:13] if piper else []
    return (
        time.process_time()
        + ended.ru_utime
        + ended.ru_stime
        + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    )


def _played(players: int, seed: int) -> list[tuple[float, View]]:
    views: list[tuple[float, View]] = []
    with Evening(demo_game(players), seed) as evening:
        evening.table.followers.append(lambda view: views.append((evening.now, view)))
        play_out(evening)
    return views


class Listening:
    """For each moment with news, how long it was until the first word of it."""

    def __init__(self, views: list[tuple[float, View]], wanted: dict[str, object]) -> None:
        self.waits: dict[float, float] = {}  # by when the news came
        self.behind: set[float] = set()  # the news that had to let earlier news finish
        self._now = self._free = self._earlier = self._began = 0.0
        self._making: list[tuple[float, Future[Clip], Clip]] = []
        settings = changed(Settings(), wanted)
        with TemporaryDirectory() as folder, closing(Controller(Path(folder, "none"), Path(folder))) as table:
            self._voice = voice = Voice(table, lambda command: None, lambda: self._now, self._card)
            voice.studio.make = self._make  # type: ignore[method-assign]
            voice.on_piece = self._heard
            voice.follow(replace(table.view, settings=settings))
            voice.step()
            while voice.studio.warming:
                time.sleep(0.05)
            for at, view in views:
                self._wait_until(at)
                voice.follow(replace(view, settings=settings))
                self._step()
            voice.close()

    def _wait_until(self, moment: float) -> None:
        while self._now < moment:
            self._now = min(
                moment, self._now + self._step(), *(at for at, _future, _clip in self._making[:1])
            )

    def _step(self) -> float:
        while self._making and self._making[0][0] <= self._now:
            _at, future, clip = self._making.pop(0)
            if not future.cancelled():
                future.set_result(clip)
        self._began = time.thread_time()
        return self._voice.step()

    def _make(self, piece: Piece) -> "Future[Clip]":
        engine, future = self._voice.studio.engine, Future[Clip]()
        if piece.sound:
            future.set_result(sounds.sound(piece.sound))
            return future
        wording, piper = time.thread_time() - self._began, engine.piper.pid if engine.piper else None
        before = _spent(piper)
        clip = engine.speak(piece.sentence)
        self._free = max(self._free, self._now + wording) + _spent(piper) - before
        self._making.append((self._free, future, clip))
        self._began = time.thread_time()
        return future

    def _card(self, name: str, clock: Clock) -> VirtualSpeaker:
        self.speaker = VirtualSpeaker(name, clock)
        return self.speaker

    def _heard(self, waiting: Waiting, piece: Piece) -> None:
        if waiting.due not in self.waits and not waiting.line.after:
            if self._earlier != waiting.due and self.speaker.silent_since > waiting.due:
                self.behind.add(waiting.due)
            if piece.sentence:
                self.waits[waiting.due] = self._now - waiting.due
        self._earlier = waiting.due
