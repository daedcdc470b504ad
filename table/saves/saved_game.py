"""A game in play, and its journal: answers go to disk first, and any of them can be taken back."""

import logging
import time
from collections.abc import Sequence
from typing import NamedTuple, cast

from table.content.model import Content
from table.rules.answers import Answer, AnyAnswer
from table.rules.events import AnyEvent, Event, ScenarioStarted, ScenarioWon
from table.rules.game import Game
from table.rules.questions import Question
from table.rules.rulebook import Refused
from table.saves.backups import Backups
from table.saves.corrections import Corrections
from table.saves.errors import DamagedSave
from table.saves.journal import Journal
from table.saves.records import Source, Step, summarise

LONG_UNDO = 25  # steps: more than these are backed up before a new answer replaces them
log = logging.getLogger(__name__)


class Given(NamedTuple):
    answer: Answer
    by: Source = "touch"
    follows: bool = False  # undone together with the one before it


def replay(journal: Journal, content: Content, step: int) -> tuple[Game, int]:
    """The game after this step, or as near to it as today's rules allow; and the step reached."""
    start, checkpoint = journal.checkpoint(step)
    answers = [each.answer for each in journal.steps(start + 1, step) if each.answer]
    try:
        game = Game.resume(content, checkpoint)
    except Exception as error:
        raise DamagedSave(journal.path, "damaged (its game cannot be set up)") from error
    for count, answer in enumerate(answers):
        try:
            game.answer(answer)
        except Exception as error:  # whatever stops one answer must not lock the players out of the rest
            log.warning("%s: step %d cannot be replayed: %r", journal.path, start + count + 1, error)
            return Game.resume(content, checkpoint, answers[:count]), start + count
    return game, start + len(answers)


class SavedGame:
    def __init__(self, journal: Journal, backups: Backups, corrections: Corrections, recency: int) -> None:
        self.id = journal.path.stem
        self._journal, self._backups, self._corrections = journal, backups, corrections
        self._recency = recency
        saved = journal.summary().steps
        self.game, self.position = replay(journal, journal.content(), saved)
        self.skipped = saved - self.position
        self.revision = 0
        self._last = journal.last_step()
        self._first_gesture = self._next_gesture(0)

    @property
    def can_undo(self) -> bool:
        return self.position >= self._first_gesture

    @property
    def can_redo(self) -> bool:
        return self.position < self._last and not self.skipped

    def close(self) -> None:
        self._journal.close()

    def answer(
        self, answer: Answer, question_id: int | None = None, by: Source = "touch", follows: bool = False
    ) -> list[Event]:
        """When this returns the answer is on disk. When it raises, the game is still at its question."""
        if question_id is not None and question_id != self.game.question_id:
            raise Refused("stale")
        self.game.check(answer)
        return self.revise(self.position, [Given(answer, by, follows)])[0][1]

    def revise(self, step: int, answers: Sequence[Given]) -> list[tuple[Question, list[Event]]]:
        """Goes back to just after this step and gives these answers, all in one write or not at all.

        Returns each answer's question, and what came of it.
        """
        if not answers:
            self._go(step)
            return []
        if self.skipped or self._last - self.position > LONG_UNDO:
            self._backups.add(self._journal)
        game = self.game
        checkpoint, given, corrections = game.checkpoint, list(game.answers), list(game.state.corrections)
        try:
            if step != self.position:
                game, step = replay(self._journal, game.content, step)
            with self._journal.transaction():
                told = [self._append(game, number, each) for number, each in enumerate(answers, step + 1)]
        except BaseException:
            self.game = Game.resume(game.content, checkpoint, given)
            raise
        for number, each in enumerate(answers, step + 1):
            if self._first_gesture >= number:
                self._first_gesture = number + (each.follows or each.by == "table")
        self.game, self.skipped = game, 0
        self.position = self._last = step + len(answers)
        self.revision += 1
        self._corrections.follow(corrections, game.state.corrections)
        if any(isinstance(event, ScenarioStarted | ScenarioWon) for _, events in told for event in events):
            self._backups.add(self._journal)
        return told

    def _append(self, game: Game, number: int, given: Given) -> tuple[Question, list[Event]]:
        question, events = game.question, game.answer(given.answer)
        assert question
        step = Step(
            number=number,
            by=given.by,
            at=int(time.time()),
            answer=cast(AnyAnswer, given.answer),
            events=cast(tuple[AnyEvent, ...], tuple(events)),
            who=question.who,
            follows=given.follows or given.by == "table",
        )
        summary = summarise(game, number, step.at, self._recency)
        self._journal.append(step, None if game.answers else game.checkpoint, summary)
        return question, events

    def undo(self) -> list[Step]:
        """Takes back the last thing that a person did, and all that followed from it."""
        return self.undo_to(self.position)

    def undo_to(self, number: int) -> list[Step]:
        """Goes back to just before the gesture that holds this step. Returns the steps taken back."""
        number = max(number, self._first_gesture)
        if number > self.position:
            return []
        while self._step(number).follows:  # or the table would at once answer again
            number -= 1
        steps = self._journal.steps(number, self.position)
        self._go(number - 1)
        return steps

    def redo(self) -> list[Step]:
        if not self.can_redo:
            return []
        start = self.position
        steps = self._journal.steps(start + 1, self._next_gesture(start + 1) - 1)
        self._go(start + len(steps))
        return steps[: self.position - start]

    def history(self, limit: int = 50, before: int | None = None) -> list[Step]:
        """The steps in effect, newest first."""
        last = self.position if before is None else min(before - 1, self.position)
        return self._journal.steps(max(last - limit + 1, 0), last)[::-1]

    def _step(self, number: int) -> Step:
        return self._journal.steps(number, number)[0]

    def _next_gesture(self, after: int) -> int:
        number = after + 1
        while number <= self._last and self._step(number).follows:
            number += 1
        return number

    def _go(self, step: int) -> None:
        game, reached = replay(self._journal, self.game.content, step)
        self._journal.set_summary(summarise(game, reached, int(time.time()), self._recency))
        self._corrections.follow(self.game.state.corrections, game.state.corrections)
        self.game, self.position, self.skipped = game, reached, step - reached
        self.revision += 1
