"""What a pointing finger and a seat's button propose, and when that takes effect."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

from table.controller.books import Books
from table.controller.play import Play
from table.evidence import meanings, pointing
from table.evidence.arbiter import POINTING
from table.evidence.doubts import Doubt
from table.evidence.meanings import Meaning
from table.evidence.observations import Pointed
from table.evidence.pointing import Proposal
from table.rules import questions as q
from table.rules.answers import Answer, Done, Pick
from table.rules.events import Event
from table.saves import Source

DWELL = 2.5  # seconds for which a choice that no throw can confirm must stay unchanged
Choice = tuple[Proposal, Callable[[], None] | None]  # and what to do once it has stayed


class Gestures:
    def __init__(self, play: Play, books: Books) -> None:
        self._play, self._books = play, books
        self._choices: list[Choice] = []  # the one on show comes first
        self._about: object = None  # the doubt that they answer
        self._until = inf

    @property
    def proposal(self) -> Proposal | None:
        return self._choices[0][0] if self._choices else None

    def answered(self, question: q.Question, answer: Answer, events: list[Event], by: Source) -> None:
        self.jumped()

    def jumped(self) -> None:
        self._choices, self._about, self._until = [], None, inf

    def step(self, now: float, doubt: Doubt | None) -> None:
        if self._about not in (None, doubt and doubt.id):
            self.jumped()
        elif now >= self._until:
            if act := self._choices[0][1]:
                act()
            self.jumped()

    def point(self, seen: Pointed, doubt: Doubt | None) -> None:
        arbiter = self._books.arbiter
        spots = pointing.spots(doubt, arbiter.best.position.places) if doubt else []
        picked = [number for number, each in enumerate(spots) if seen.space in each]
        if doubt and picked:
            arbiter.favour(doubt, [doubt.options[number].meaning for number in picked])
            return
        found = pointing.proposals(arbiter.likeliest, seen, arbiter.usual)
        self._books.observe(replace(seen, proposed=found[0].meaning if found else None))
        self._show([(each, None) for each in found], seen.at)

    def press(self, guild: str, asked: bool, doubt: Doubt | None, throws_seen: bool, now: float) -> bool:
        """Whether there was a choice to step to. `asked`: the table is waiting for this seat."""
        shown = self.proposal
        if shown and shown.who == guild and shown.meaning.kind != "reach":
            choices = [*self._choices[1:], self._choices[0]]
        elif asked and doubt:
            choices, self._about = self._options(doubt), doubt.id
        else:
            choices = (self._picks() if asked else []) or (self._attacks(guild, asked) if throws_seen else [])
        self._show(choices, now)
        if choices and not self._about:
            self._books.observe(Pointed(now, proposed=choices[0][0].meaning))
        return bool(choices)

    def _show(self, choices: list[Choice], now: float) -> None:
        self._choices = choices
        self._until = now + (DWELL if choices[0][1] else POINTING) if choices else inf

    def _options(self, doubt: Doubt) -> list[Choice]:
        places = self._books.arbiter.best.position.places
        return [
            (pointing.of_option(doubt, number, places), partial(self._books.settle, doubt, option))
            for number, option in enumerate(doubt.options)
            if doubt.kind in ("throw", "move", "choice")
        ]

    def _picks(self) -> list[Choice]:
        game = self._play.game
        question = game.question
        if not isinstance(question, q.Choice | q.Reveal) or game.state.phase != "turn":
            return []
        answers = [*[Done()] * game.allows(Done()), *map(Pick, question.options)]
        choices: list[Choice] = []
        for nth, answer in enumerate(answers):
            meaning = meanings.of_pick(game.referee, question, answer)
            lit = (meaning.place,) if meaning.place in game.referee.at else ()
            tell = partial(self._books.tell, answer, "button")
            choices.append((Proposal(question.who, meaning, lit, nth, len(answers)), tell))
        return choices

    def _attacks(self, guild: str, asked: bool) -> list[Choice]:
        arbiter, game = self._books.arbiter, self._play.game
        if asked and not (isinstance(game.question, q.ChooseAction) and game.question.heroes):
            return []  # not those of its extra turn: this press ends the first
        choices: list[Choice] = [
            (each, None) for each in pointing.attacks(arbiter.likeliest, guild, arbiter.usual)
        ]
        if choices and asked and game.allows(Done()):
            end = Proposal(guild, Meaning("skip", why="turn"), (), len(choices), len(choices) + 1)
            choices.append((end, partial(self._books.tell, Done(), "button")))
        return choices
