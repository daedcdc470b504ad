"""A person's view of the product: its screen and its buttons. Every touch is counted."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from table.controller import commands
from table.controller.core import Controller
from table.controller.view import Doubt, View
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board.routes import is_door
from table.rules.combat.dice import CRITS
from table.rules.game import Game
from table.virtual.tally import Tally

if TYPE_CHECKING:
    from table.virtual.pins import VirtualPins

ON_A_PAGE = 4  # of a doubt's options


class Seat:
    def __init__(self, table: Controller, pins: "VirtualPins", tally: Tally) -> None:
        self._table, self._pins, self._tally = table, pins, tally

    @property
    def view(self) -> View:
        return self._table.view

    @property
    def game(self) -> Game:
        assert self.view.game
        return self.view.game

    def touch(self, command: commands.Command, why: str, taps: int = 1) -> None:
        self._count(why, taps)
        self._table.send(command)

    def answer(self, answers: Iterable[a.Answer], why: str = "") -> None:
        for answer in answers:
            if question := self.game.question:
                reply = commands.Reply(answer, self.game.question_id)
                self.touch(reply, why or _purpose(question, answer), _taps(self.game, question, answer))

    def settle(self, doubt: Doubt, option: int) -> None:
        self._tally.asked += 1
        self.touch(commands.Settle(doubt.id, option), f"doubt: {doubt.kind}", 1 + option // ON_A_PAGE)

    def press_confirm(self) -> None:
        question, guilds = self.game.question, self.game.state.guilds
        assert question
        self._count(_purpose(question, a.Done()), 1)
        seat = guilds[question.who].player.seat if question.who else 0
        self._pins.press(self.view.settings.buttons.confirm[seat])

    def _count(self, why: str, taps: int) -> None:
        if self.game.state.phase == "turn":
            self._tally.touches[why] += taps


def _purpose(question: q.Question, answer: a.Answer) -> str:
    return f"{type(question).__name__}: {type(answer).__name__}"


def _taps(game: Game, question: q.Question, answer: a.Answer) -> int:
    """What the play screen takes for this answer, at worst."""
    choosing = isinstance(question, q.ChooseAction) and not question.active  # the hero comes first
    match answer:
        case a.Attack():
            return choosing + 2 + len(answer.boosts)
        case a.Move(steps=(step,)) if is_door(step):  # its button; then a list, in a space with two doors
            return (
                choosing + 1 + (len(game.referee.board.doors_at[game.referee.figures[answer.hero].space]) > 1)
            )
        case a.Move():
            return choosing + 2
        case a.Activate():
            return 3
        case a.Use() | a.Rerolled():
            return 2
        case a.Thrown():
            return 1 + any(face in CRITS for face in answer.faces)
    return 1
