"""A game: one question at a time, until the campaign or scenario is over.

The rules are coroutines that await questions. A paused one cannot be copied, so each *stage* (a turn, a
set-up, an upgrade phase) runs its own. A game is its stage's checkpoint plus the answers since.
"""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import msgspec

from table.content.model import Content
from table.rules import legal, overrides, turn
from table.rules.answers import Answer, Early, Override
from table.rules.campaign import progress, setup, upgrade
from table.rules.events import Event
from table.rules.questions import Distribute, Draft, Question, Shop
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import STATE_VERSION, Phase, State

Stage = Coroutine[Any, Any, None]
STAGES: dict[Phase, Callable[[Referee], Stage]] = {
    "draft": progress.draft,
    "choose_scenario": progress.choose_scenario,
    "set_up": setup.set_up,
    "turn": turn.play_turn,
    "result": progress.close_scenario,
    "upgrade": upgrade.upgrade,
}
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(State).decode


class Game:
    def __init__(self, content: Content, state: State) -> None:
        """Plays on from a state between two stages, such as `start.new_campaign` gives."""
        self.content = content  # without corrections; `referee.content` has them
        self.state = state
        self.referee = Referee(content, state)
        self.question: Question | None = None  # None once the game is over
        self.checkpoint = b""  # the state as this stage began
        self.answers: list[Answer] = []  # since the checkpoint
        self._stage: Stage | None = None
        self._early: list[Early] = []
        self._run(None)
        self.opening = self.referee.take_events()  # what happened before the first question

    @classmethod
    def resume(cls, content: Content, checkpoint: bytes, answers: Iterable[Answer] = ()) -> "Game":
        state = _decode(checkpoint)
        if state.version > STATE_VERSION:
            raise ValueError(f"this game was saved by a newer version (format {state.version})")
        game = cls(content, state)
        for answer in answers:
            game.answer(answer)
        return game

    @classmethod
    def again(cls, content: Content, checkpoint: bytes, answers: Iterable[Answer]) -> "Game":
        """As `resume`, but quicker: these answers have been accepted before."""
        game = cls(content, _decode(checkpoint))
        for answer in answers:
            game.play(answer)
        return game

    def fork(self) -> "Game":
        return Game.again(self.content, self.checkpoint, self.answers)

    def snapshot(self) -> bytes:
        """The state right now, for comparing. Only a checkpoint can be resumed."""
        return _encode(self.state)

    @property
    def question_id(self) -> int:
        return self.state.answered

    def check(self, answer: Answer) -> None:
        """Raises Refused unless `answer` is legal now."""
        if self.question is None:
            raise Refused("not_asked")
        if isinstance(answer, Override):
            overrides.check(self.referee, self.question, answer)
        elif isinstance(answer, Early):  # the rest is checked when its turn comes
            others = self.state.guilds.keys() - {self.question.who}
            if not offered(self.question) or answer.guild not in others:
                raise Refused("not_asked")
        else:
            legal.check(self.referee, self.question, answer)

    def allows(self, answer: Answer) -> bool:
        try:
            self.check(answer)
        except Refused:
            return False
        return True

    def answer(self, answer: Answer, question_id: int | None = None) -> list[Event]:
        """Plays until the next question, and tells what happened."""
        if question_id is not None and question_id != self.question_id:
            raise Refused("stale")
        self.check(answer)
        return self.play(answer)

    def play(self, answer: Answer) -> list[Event]:
        """For an answer that `check` has passed. Never one from outside."""
        self.state.answered += 1
        self.answers.append(answer)
        if isinstance(answer, Override):
            if overrides.apply(self.referee, answer) and self._stage:
                self._stage.close()
                self._stage = None
            self._run(None)
        elif isinstance(answer, Early):
            self._early.append(answer)
        else:
            self._run(answer)
        return self.referee.take_events()

    def _run(self, answer: Answer | None) -> None:
        while True:
            if self._stage is None:
                if self.checkpoint:  # the journal holds no answers to a stage that is yet to begin
                    self.state.version = STATE_VERSION
                self.checkpoint, self.answers, answer = _encode(self.state), [], None
                self._early = []
                if self.state.phase == "over":
                    self.question = None
                    return
                self.referee.begin_stage()
                self._stage = STAGES[self.state.phase](self.referee)
            try:
                self.question = self._stage.send(answer)
            except StopIteration:
                self._stage = None
            else:
                if not self._early or (answer := self._given_early(self.question)) is None:
                    return

    def _given_early(self, question: Question) -> Answer | None:
        early = next((each for each in self._early if each.guild == question.who), None)
        if early is None or not offered(question):
            return None
        self._early.remove(early)
        return early.answer if early.cards == offered(question) and self.allows(early.answer) else None


def offered(question: Question) -> tuple[str, ...]:
    """The cards of a question that may be answered early."""
    if isinstance(question, Draft | Shop):
        return question.hand
    return question.cards if isinstance(question, Distribute) else ()
