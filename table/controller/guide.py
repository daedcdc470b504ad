"""A first game: which rule or gesture to explain now. Each comes up once, and only one at a time."""

from collections.abc import Iterator, Sequence
from typing import Literal

from table.bots import seats
from table.rules import events as e
from table.rules import questions as q
from table.rules.combat import dice, reach
from table.rules.game import Game

Lesson = Literal[
    "lay_out",
    "place",
    "turn",
    "attack",
    "dice",
    "crit",
    "defense",
    "reroll",
    "guard",
    "payback",
    "token",
    "kill",
    "death",
    "quest",
    "go_back",
    "doors",
    "buttons",
    "rest",
    "resting",
    "spawn",
    "guess",
    "farewell",
]


class Guide:
    def __init__(self) -> None:
        self.lesson: Lesson | None = None
        self._given: set[Lesson] = set()
        self._at: object = None

    def follow(self, game: Game, events: Sequence[e.Event], guessing: bool, buttons: bool) -> None:
        """A lesson stays until play moves on. What was passed by meanwhile waits for its next chance."""
        at = game.question_id, guessing
        if at == self._at:
            return
        self._at = at
        fitting = _fitting(game, events, guessing, buttons)
        if isinstance(game.question, q.PlaceHeroes) and self.lesson == "place":
            return
        self.lesson = next((each for each in fitting if each not in self._given), None)
        self._given.update(filter(None, [self.lesson]))


def _fitting(game: Game, events: Sequence[e.Event], guessing: bool, buttons: bool) -> Iterator[Lesson]:
    """The most pressing first."""
    if guessing:
        yield "guess"
    question = game.question
    if question and not isinstance(question, q.Roll) and seats.table_decides(game.referee, question):
        return  # it would be gone before it was heard
    match question:
        case q.Confirm(why="set_up"):
            yield "lay_out"
        case q.Confirm(why="result"):
            yield "farewell"
        case q.PlaceHeroes():
            yield "place"
        case q.Roll():
            yield from _of_roll(game, question)
        case q.Payback():
            yield "payback"
        case q.Reveal():
            yield "token"
        case q.Resting():
            yield "resting"
        case q.ChooseAction():
            yield from _of_turn(game, question, events, buttons)


def _of_roll(game: Game, roll: q.Roll) -> Iterator[Lesson]:
    attack = game.referee.turn.attack
    if roll.purpose == "spawn":
        yield "spawn"
    elif not roll.owed:
        yield "reroll"
    elif any(face in dice.CRITS for face in roll.faces):
        yield "crit"
    elif roll.purpose == "defense":
        yield "defense"
    else:
        if attack and attack.why == "guard":
            yield "guard"
        yield "dice"


def _of_turn(
    game: Game, question: q.ChooseAction, events: Sequence[e.Event], buttons: bool
) -> Iterator[Lesson]:
    r = game.referee
    yield "turn"
    if any(any(reach.attacks(r, r.figures[hero])) for hero in question.heroes):
        yield "attack"
    if question.active:
        return
    for event in reversed(events):
        if isinstance(event, e.Killed):
            yield "kill" if "#" in event.figure else "death"
        elif isinstance(event, e.QuestCompleted):
            yield "quest"
    if sum(held.exhausted for hero in r.heroes(question.who) for held in hero.cards) > 1:
        yield "rest"
    yield "doors"
    yield "go_back"
    if buttons:
        yield "buttons"
