"""The open game. Every answer passes through here: to the disk first, then to whoever follows the game."""

from collections import deque
from collections.abc import Container, Sequence
from typing import Protocol

from hardware.device import Clock
from table.highlights import Highlight, highlights
from table.rules.answers import Answer
from table.rules.events import Event, ScenarioStarted
from table.rules.game import Game
from table.rules.picks import Picking, open_picks
from table.rules.questions import Question
from table.saves import SavedGame, Source
from table.saves.saved_game import Given

RECENT_EVENTS = 60
PAGE = 200  # steps that are read from the journal at a time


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
        self._picks: tuple[Game | None, dict[str, Picking]] = None, {}
        self._clock = clock
        self._fork: Game | None = None
        self._highlights: tuple[Highlight, ...] | None = None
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

    @property
    def highlights(self) -> tuple[Highlight, ...]:
        """Of a scenario that has just been won."""
        if self._highlights is None:
            won = self.game.state.phase in ("result", "over")
            self._highlights = highlights(self.game.state, self._scenario_events()) if won else ()
        return self._highlights

    def _scenario_events(self) -> list[Event]:
        events: list[Event] = []
        steps = self.saved.history(PAGE)
        while steps:
            for event in (event for step in steps for event in reversed(step.events)):
                if isinstance(event, ScenarioStarted):
                    return events[::-1]
                events.append(event)
            steps = self.saved.history(PAGE, before=steps[-1].number)
        return events[::-1]

    @property
    def picks(self) -> dict[str, Picking]:
        """Those of people: a rival makes its own when it is asked."""
        if self._picks[0] is not self.fork:
            guilds, found = self.game.state.guilds, open_picks(self.game).items()
            self._picks = self.fork, {key: each for key, each in found if not guilds[key].player.rival}
        return self._picks[1]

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
        self._fork, self._highlights, self.changed_at = None, None, self._clock()

    def _jumped(self) -> bool:
        self._changed()
        self._recall()
        for listener in self.listeners:
            listener.jumped()
        return True

    def _recall(self) -> None:
        self.events.clear()
        self.events.extend(event for step in self.saved.history(RECENT_EVENTS)[::-1] for event in step.events)
