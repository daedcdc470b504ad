"""What the table answers by itself: secret draws, its own dice, rivals and monsters, at a human pace."""

from collections.abc import Callable
from random import Random

from table import chance
from table.bots import seats
from table.controller.play import Play
from table.controller.view import Hold, Intent
from table.rules.answers import Answer, Done, Move, PayBack, Pick, Put
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import ChooseSpace, Draw, PlaceHeroes, Question, Roll
from table.saves import Source
from table.settings.model import Dice

BEAT = 1.2  # seconds to take in what has just happened
LAPSE = 3.0  # to take up what is only offered
MOVING = 4.0  # to move a figure, when no camera can tell that it has been
TELLING = 8.0  # at most, for the voice to say what a rival or a monster has just done
PATIENCE = 20.0  # for a figure that the camera does not see arrive: a misread must not stop the game


def table_throws(game: Game, dice: Dice) -> bool:
    """Whether the roll that is being asked for is the table's to make."""
    state, question = game.state, game.question
    assert question
    rival = question.who in state.guilds and bool(state.guilds[question.who].player.rival)
    its_own = rival or (question.for_monsters and state.table_plays_monsters)
    return dice.rolls == "table" or (its_own and dice.rivals == "table")


class Autoplay:
    def __init__(self, play: Play, tell: Callable[[Answer, Source], None], rng: Random, dice: Dice) -> None:
        self.dice = dice
        self.intent: Intent | None = None
        self.being_told = False
        self._play, self._tell, self._rng = play, tell, rng
        self._moved = False  # the table's last answer has given someone a figure to move
        self._reroll_asked = self.taken_up = False
        self.paused = self._lined_up = False

    @property
    def hold(self) -> Hold:
        if self._play.game.state.phase != "turn":
            return ""
        return "line_up" if self._lined_up else "pause" if self.paused else ""

    @property
    def pending(self) -> bool:
        """Whether the table will answer the present question."""
        question = self._play.game.question
        if question is None or self._reroll_asked:
            return False
        if isinstance(question, Draw):
            return question.by_table
        if isinstance(question, Roll) and question.owed:
            return table_throws(self._play.game, self.dice)
        return seats.table_decides(self._play.game.referee, question)

    @property
    def lapsing(self) -> bool:
        """Whether people are offered something that the table will decline for them, if they let it be."""
        question = self._play.game.question
        return bool(
            question and question.lapses and not (self.taken_up or self.pending or self._reroll_asked)
        )

    def step(self, now: float, figures_to_move: bool | None) -> None:
        """`figures_to_move` is None when no camera is watching the board."""
        if self.hold == "line_up" and figures_to_move is False:
            self._lined_up = False
        if self.lapsing and now >= self._play.changed_at + LAPSE:
            self._tell(Done(), "table")
        while (
            self.pending
            and not self.hold
            and now >= self._play.changed_at + self._pause(figures_to_move) - 1e-6
        ):
            self._answer()
            now = max(now, self._play.changed_at)

    def hurry(self) -> None:
        if self.hold == "line_up":
            self._lined_up = False
        elif self.pending:
            self._answer()

    def roll(self, die: int | None) -> None:
        """At a player's wish."""
        question = self._play.game.question
        if isinstance(question, Roll) and die is not None:
            self._tell(chance.reroll(question, die, self._rng), "touch")
        elif isinstance(question, Roll) and question.owed:
            self._tell(chance.draw(question, self._rng), "touch")

    def answered(self, question: Question, answer: Answer, events: list[Event], by: Source) -> None:
        self._reroll_asked = self.taken_up = False
        self._lined_up = isinstance(question, PlaceHeroes) and (self._lined_up or by == "table")
        moves = isinstance(answer, Move | Put) or (isinstance(answer, PayBack) and bool(answer.steps))
        self._moved = by == "table" and (
            moves or (isinstance(answer, Pick) and isinstance(question, ChooseSpace))
        )
        if by != "table" and not isinstance(question, Roll):
            self.intent = None

    def jumped(self) -> None:
        self.intent, self._moved, self._reroll_asked = None, False, False
        self._lined_up = self.taken_up = False

    def _pause(self, figures_to_move: bool | None) -> float:
        game = self._play.game
        if game.state.phase != "turn" or isinstance(game.question, Draw):
            return 0.0
        if figures_to_move:
            return PATIENCE
        if self.intent and self.being_told:
            return TELLING
        return MOVING if self._moved and figures_to_move is None else BEAT

    def _answer(self) -> None:
        game = self._play.game
        question = game.question
        assert question is not None
        if isinstance(question, Draw) or (isinstance(question, Roll) and question.owed):
            self._tell(chance.draw(question, self._rng), "table")
            return
        decision = seats.decide(game.referee, question)
        answer = decision.answer
        if isinstance(question, Roll) and decision.reroll is not None and table_throws(game, self.dice):
            answer = chance.reroll(question, decision.reroll, self._rng)
        intent = Intent(game.fork(), decision)
        if answer is None:
            self._reroll_asked = True
        else:
            self._tell(answer, "table")
        if not isinstance(answer, Done):  # going on is no news, and the last reason stays readable
            self.intent = intent
