"""Says the narrator's lines, one at a time. The table only hands it views, so it never waits for it."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hardware.device import Clock, State, Status
from hardware.speaker import Speaker
from table.controller import commands
from table.controller.core import Controller
from table.controller.speech import VoiceState, Wish
from table.controller.view import View
from ui.i18n import chosen, speaking
from ui.text.speech import greeting
from ui.voice import models
from ui.voice.lines import Line, Weight
from ui.voice.narrator import Narrator
from ui.voice.playback import Piece, Playback, Waiting
from ui.voice.pronunciation import phrases
from ui.voice.studio import Studio

log = logging.getLogger(__name__)
BUSY_SECONDS, IDLE_SECONDS = 0.01, 0.5  # between steps
ASKED_FOR = ("asked for",)
Send = Callable[[commands.Command], object]


class Voice:
    """`follow` takes each view. `running` calls `step` on a thread; on a simulated clock, you do."""

    def __init__(
        self,
        table: Controller,
        send: Send,
        clock: Clock = time.monotonic,
        speaker: Callable[[str, Clock], Speaker] = Speaker,
        data: Path | None = None,
    ) -> None:
        """`data` is where the natural voices are, if not in the table's own data folder."""
        self.on_piece: Callable[[Waiting, Piece], None] = lambda waiting, piece: None
        self._places = table.config.parent, data or table.data
        self._send, self._clock, self._open_speaker = send, clock, speaker
        self._wake, self._closing = threading.Event(), False
        self.studio = Studio(self._wake.set)
        self._views: queue.SimpleQueue[View] = queue.SimpleQueue()
        self._view, self._language = table.view, ""
        self._narrator = Narrator()
        self._playback: Playback | None = None
        self._last: Line | None = None
        self._to_greet = False
        self._reported = commands.VoiceReport(VoiceState(), speaking=False)
        self.follow(table.view)
        table.followers.append(self.follow)

    def follow(self, view: View) -> None:
        """From any thread. Returns at once."""
        self._views.put(view)
        self._wake.set()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="voice", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._closing = True
            self._wake.set()
            thread.join(2)
            self.close()

    def close(self) -> None:
        self._let_go()
        self.studio.close()

    def _run(self) -> None:
        while not self._closing:
            try:
                pause = self.step()
            except Exception:  # the game matters more than its commentary
                log.exception("unexpected error in the voice")
                pause = IDLE_SECONDS
            if self._wake.wait(pause):
                self._wake.clear()

    def step(self) -> float:
        """Does what is due, and returns the seconds until there may be more."""
        while not self._views.empty():
            view = self._views.get()
            with speaking(code := chosen(view.settings.screen.language)):
                self._take(view, code)
        if self.studio.has_fetched():
            self._choose_engine()
            self._to_greet = True
        if self._to_greet and not self.studio.warming:
            self._to_greet = False
            with speaking(self._language):
                self._queue(Line(ASKED_FOR, greeting(), Weight.URGENT, "quest"))
        now, playback, status = self._clock(), self._playback, Status(State.OFF)
        if playback:
            self._drop(lambda line: not self._holds(line))
            playback.step(now)
            status = playback.speaker.status
            if playback.problem and status.state is State.OK:
                status = Status(State.NO_DRIVER, playback.problem)
        report = commands.VoiceReport(self.studio.state(status), bool(playback and playback.speaking(now)))
        if report != self._reported:
            self._reported = report
            self._send(report)
        return BUSY_SECONDS if report.speaking or (playback and playback.speaker.busy) else IDLE_SECONDS

    def _take(self, view: View, language: str) -> None:
        before, self._view = self._view, view
        wanted = view.settings.voice
        if (wanted, language) != (before.settings.voice, self._language):
            if wanted.level == "off" or (wanted.speaker, language) != (
                before.settings.voice.speaker,
                self._language,
            ):
                self._let_go()
            self._language = language
            self._configure()
        for line in self._narrator.follow(view):
            self._queue(line)
        if view.for_voice != before.for_voice:
            self._grant(view.for_voice.wish)

    def _configure(self) -> None:
        wanted = self._view.settings.voice
        self._choose_engine()
        if wanted.level != "off":
            self._playback = self._playback or Playback(
                self._open_speaker(wanted.speaker, self._clock), self.studio.make
            )
            self._playback.volume, self._playback.on_piece = wanted.volume, self._started

    def _choose_engine(self) -> None:
        settings = self._view.settings
        self.studio.use(settings.voice, self._language, models.folder_of(settings, *self._places))

    def _let_go(self) -> None:
        if self._playback:
            self._playback.speaker.close()
        self._playback = self._last = None

    def _grant(self, wish: Wish) -> None:
        if wish == "fetch":
            self.studio.fetch()
            return
        self._drop(lambda line: line.about == ASKED_FOR)
        if wish == "test":
            self._choose_engine()  # a voice may have been copied in meanwhile
            self._to_greet = True
            return
        last = self._last
        lines = [last] if last and self._holds(last) else self._narrator.where_play_stands
        self._drop(lambda line: line in lines)
        for line in reversed(lines):
            self._queue(Line(line.about, line.text, Weight.URGENT))

    def _queue(self, line: Line) -> None:
        wanted = self._view.settings.voice
        wordy = line.weight >= Weight.OWED or wanted.level == "all"
        pieces = [Piece(sound=line.sound)] if line.sound and wanted.sounds else []
        pieces += map(Piece, phrases(line.text, self._language) if wordy else ())
        if self._playback and pieces:
            self._playback.add(Waiting(line, self._clock() + line.after, pieces))

    def _holds(self, line: Line) -> bool:
        return line.about == ASKED_FOR or self._narrator.holds(line)

    def _drop(self, unwanted: Callable[[Line], bool]) -> None:
        for line in (
            self._playback.keep(lambda line: not unwanted(line), self._clock()) if self._playback else ()
        ):
            self._narrator.unheard(line)

    def _started(self, waiting: Waiting, piece: Piece) -> None:
        if piece.sentence and waiting.line.about != ASKED_FOR:
            self._last = waiting.line
        self.on_piece(waiting, piece)
