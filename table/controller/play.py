"""The open game. Every answer passes through here: to the disk first, then to whoever follows the game."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

from hardware.device import Clock
from table.controller.implied import Stage, stages
from table.rules.answers import Answer
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import Question, Roll
from table.rules.rulebook import Refused
from table.saves import SavedGame, Source

RECENT_EVENTS = 60


class Listener(Protocol):
    def answered(self, question: Question, answer: Answer, events: list[Event], by: Source) -> None: ...

    def jumped(self) -> None:
        """After an undo or a redo."""


class Play:
    def __init__(self, saved: SavedGame, clock: Clock, told: int = 0) -> None:
        self.saved, self.told = saved, told
        self.listeners: list[Listener] = []
        self.events: deque[Event] = deque(maxlen=RECENT_EVENTS)
        self.changed_at = clock()
        self._clock = clock
        self._fork: Game | None = None
        self._stages: list[Stage] = []
        self._recall()

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def fork(self) -> Game:
        """A copy for the screen's thread."""
        self._fork = self._fork or self.game.fork()
        return self._fork

    @property
    def stages(self) -> list[Stage]:
        self._stages = self._stages or stages(self.game.fork())
        return self._stages

    def give(self, answers: Iterable[Answer], by: Source, follows: bool = False) -> None:
        """One gesture, which one undo takes back."""
        for answer in answers:
            question = self.game.question
            if question is None:
                raise Refused("not_asked")
            events = self.saved.answer(answer, by=by, follows=follows)
            follows = True
            self._changed()
            self.events.extend(events)
            self.told += len(events)
            for listener in self.listeners:
                listener.answered(question, answer, events, by)

    def undo_to(self, step: int) -> None:
        if self.saved.undo_to(step):
            self._jumped()

    def redo(self) -> None:
        if self.saved.redo():
            self._jumped()

    def amend(self, number: int, answer: Answer) -> None:
        """Replaces one step's answer, and keeps those after it while they meet the same questions."""
        steps = self.saved.undo_to(number)
        self._jumped()
        as_it_was = self.game.fork()
        with suppress(Refused):
            for step in steps:
                if step.answer is None or _gist(as_it_was.question) != _gist(self.game.question):
                    return
                as_it_was.answer(step.answer)
                self.give([answer if step.number == number else step.answer], step.by, step.follows)

    def _changed(self) -> None:
        self._fork, self._stages, self.changed_at = None, [], self._clock()

    def _jumped(self) -> None:
        self._changed()
        self._recall()
        for listener in self.listeners:
            listener.jumped()

    def _recall(self) -> None:
        self.events.clear()
        self.events.extend(event for step in self.saved.history(RECENT_EVENTS)[::-1] for event in step.events)


def _gist(question: Question | None) -> object:
    if isinstance(question, Roll):
        return question.purpose, question.figure, question.owed
    return question
