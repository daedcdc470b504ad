"""Players with no camera and no buttons: they think like the greedy bot, and tell the screen everything."""

from collections import Counter
from random import Random

from table.bots.matches import answer_of
from table.rules import answers as a
from table.rules import questions as q
from table.rules.game import Game
from ui.virtual.players import up_to_a_side_door
from ui.virtual.thumb import Thumb


class ByTouch:
    def __init__(self, thumb: Thumb, rng: Random) -> None:
        self.thumb, self.rng = thumb, rng
        self.touches = Counter[tuple[int, str]]()  # in the turns, by level and by what they were for
        self.turns = Counter[int]()
        self.between = 0

    def play_on(self) -> None:
        """Answers one question, or two where one touch does both."""
        thumb, game, before = self.thumb, self.thumb.game, self.thumb.touches
        question, state = game.question, game.state
        answer = self._decide(game)
        if isinstance(question, q.PlaceHeroes):
            thumb.clear()
            thumb.tap("place-all")
        else:
            thumb.give(up_to_a_side_door(answer) if isinstance(answer, a.Move) else answer, self._throw)
        assert thumb.game is not game, f"{answer} to {question} did nothing"
        if state.phase == "turn":
            self.touches[state.level, f"{type(question).__name__}: {type(answer).__name__}"] += (
                thumb.touches - before
            )
            self.turns[state.level] += thumb.game.state.scene.turn - state.scene.turn
        else:
            self.between += thumb.touches - before
            self.turns[state.level] += thumb.game.state.phase == "turn"

    def _decide(self, game: Game) -> a.Answer:
        if isinstance(game.question, q.Roll) and game.question.owed:
            return self._throw(game)
        return answer_of("greedy", game.fork(), self.rng)

    def _throw(self, game: Game) -> a.Thrown:
        """All the dice as they lie at last, with the rerolls made and the crits' extra dice thrown."""
        game, first = game.fork(), game.question
        assert isinstance(first, q.Roll)
        faces = list(first.faces)
        while isinstance(roll := game.question, q.Roll) and roll.serial == first.serial:
            answer = answer_of("greedy", game, self.rng)
            if isinstance(answer, a.Thrown):
                faces += answer.faces
            elif isinstance(answer, a.Rerolled):
                faces[answer.die] = answer.face
            game.play(answer)
        return a.Thrown(tuple(faces[len(first.faces) :]))
