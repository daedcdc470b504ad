"""The open game. Every answer passes through here: to the disk first, then to whoever follows the game."""

from collections import deque
from collections.abc import Container, Sequence
from typing import Protocol

from hardware.device import Clock
from table.rules.answers import Answer
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import Question
from table.saves import SavedGame, Source
from table.saves.saved_game import Given

RECENT_EVENTS = 60


class Listener(Protocol):
    def answered(self, question: Question, answer: Answer, events: list[Event], by: Source) -> None: ...

    def jumped(self) -> None:
        """After answers were taken back, or brought back."""


class Play:
    def __init__(self, saved: SavedGame, clock: Clock, told: int = 0) -> None:
        self.saved, self.told = saved, told
        self.listeners: list[Listener] = []
        self.events: deque[Event] = deque(maxlen=RECENT_EVENTS)
        self.changed_at = clock()
        self._clock = clock
        self._fork: Game | None = None
        self._recall()

    @property
    def now(self) -> float:
        return self._clock()

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def fork(self) -> Game:
        """A copy for the screen's thread."""
        self._fork = self._fork or self.game.fork()
        return self._fork

    def revise(self, step: int, answers: Sequence[Given] = (), heard: Container[Answer | None] = ()) -> None:
        """From just after this step. An answer that was `heard` before it was taken back is no news."""
        back = step < self.saved.position
        told = self.saved.revise(step, answers)
        if back:
            self._jumped()
        self._changed()
        for given, (question, events) in zip(answers, told, strict=True):
            news = [] if given.answer in heard else events
            self.events.extend(() if back else events)
            self.told += len(news)
            for listener in self.listeners:
                listener.answered(question, given.answer, news, given.by)

    def undo_to(self, step: int) -> bool:
        return bool(self.saved.undo_to(step)) and self._jumped()

    def redo(self) -> bool:
        return bool(self.saved.redo()) and self._jumped()

    def _changed(self) -> None:
        self._fork, self.changed_at = None, self._clock()

    def _jumped(self) -> bool:
        self._changed()
        self._recall()
        for listener in self.listeners:
            listener.jumped()
        return True

    def _recall(self) -> None:
        self.events.clear()
        self.events.extend(event for step in self.saved.history(RECENT_EVENTS)[::-1] for event in step.events)
