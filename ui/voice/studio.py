"""Keeps an engine for the language and the settings, and does all that is slow on other threads."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from hardware.device import Status
from hardware.speaker import Clip
from table.controller.speech import VoiceState
from table.settings.model import Voice
from ui.voice import models, sounds
from ui.voice.engines import Engine
from ui.voice.playback import Piece


class Studio:
    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` is called, on any thread, when something is ready."""
        self.engine = Engine("en")
        self._wake, self._folder = wake, Path()
        self._maker = ThreadPoolExecutor(1, "speech")
        self._warming: Future[None] | None = None
        self._fetching: Future[None] | None = None
        self._problem = ""

    @property
    def warming(self) -> bool:
        return self._warming is not None and not self._warming.done()

    def use(self, wanted: Voice, language: str, folder: Path) -> None:
        """Also looks afresh for a voice in the folder, and gives one that failed another try."""
        old, self._folder = self.engine, folder
        model = models.find(folder, language) if wanted.natural and wanted.level != "off" else None
        choice = (language, model, wanted.speed / 100)
        if (old.language, old.model, old.speed) != choice or old.problem:
            old.close()
            self.engine = Engine(*choice)
            self._warming = self._in_background(self.engine.warm_up) if model else None

    def make(self, piece: Piece) -> "Future[Clip]":
        if piece.sound:  # at once, so that it covers the making of the words
            clip: Future[Clip] = Future()
            clip.set_result(sounds.sound(piece.sound))
            return clip
        clip = self._maker.submit(self.engine.speak, piece.sentence)
        clip.add_done_callback(lambda _clip: self._wake())
        return clip

    def fetch(self) -> None:
        folder, language = self._folder, self.engine.language
        self._fetching = self._fetching or self._in_background(
            lambda: models.fetch_for_table(folder, language)
        )

    def has_fetched(self) -> bool:
        """True once, when a voice has arrived."""
        if not (self._fetching and self._fetching.done()):
            return False
        self._problem, self._fetching = str(self._fetching.exception() or ""), None
        return not self._problem

    def state(self, speaker: Status) -> VoiceState:
        if self._fetching:
            return VoiceState(speaker, "fetching", models.percent_fetched(self._folder))
        if problem := self.engine.problem or ("" if self.engine.model else self._problem):
            return VoiceState(speaker, "failed", problem=problem)
        return VoiceState(speaker, "ready" if self.engine.model else "none")

    def close(self) -> None:
        self._maker.shutdown(wait=False, cancel_futures=True)
        self.engine.close()

    def _in_background(self, job: Callable[[], None]) -> "Future[None]":
        """On a thread that does not keep the program from ending."""
        future: Future[None] = Future()

        def run() -> None:
            try:
                job()
                future.set_result(None)
            except Exception as error:
                future.set_exception(error)
            self._wake()

        threading.Thread(target=run, name="voice-errand", daemon=True).start()
        return future
