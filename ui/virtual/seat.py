"""A person's view of the product: its screen and its buttons. Every touch is counted."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hardware.device import Clock
from table.controller import commands
from table.controller.core import Controller
from table.controller.view import View
from table.devices import LONG_PRESS
from table.evidence.doubts import Doubt
from table.rules import answers as a
from table.rules import questions as q
from table.rules.game import Game
from table.saves import Step
from ui.pages.routes import viewer_of
from ui.virtual.tally import Tally
from ui.virtual.thumb import NotOffered, Thumb

if TYPE_CHECKING:
    from table.virtual.pins import VirtualPins

TO_OVERRIDES, AN_OVERRIDE = 2, 3  # touches: the menu and "Correct the game"; a figure, its change, and back


class Seat:
    def __init__(self, table: Controller, pins: "VirtualPins", tally: Tally, clock: Clock) -> None:
        self._table, self._pins, self._tally = table, pins, tally
        self._thumb = Thumb(viewer_of(table, clock=clock))

    @property
    def view(self) -> View:
        return self._table.view

    @property
    def game(self) -> Game:
        assert self.view.game
        return self.view.game

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """The question and the guesses on the screen, the oldest first."""
        return tuple(sorted(filter(None, (self.view.doubt, *self.view.guesses)), key=lambda each: each.at))

    @property
    def steps(self) -> int:
        return self._table.journal.position if self._table.journal else 0

    def dealt_since(self, step: int) -> list[a.PickMany]:
        """The cards that the table has drawn, as its history shows them. The oldest come first."""
        return [s.answer for s in reversed(self._steps_since(step)) if isinstance(s.answer, a.PickMany)]

    def count_readings(self, since: int) -> int:
        """Returns the step up to which they are now counted."""
        for step in self._steps_since(since):
            if step.by == "camera":
                self._tally.throws_read += isinstance(step.answer, a.Thrown | a.Rerolled)
                self._tally.moves_read += isinstance(step.answer, a.Put) or bool(
                    getattr(step.answer, "steps", ())
                )
        return max(since, self.steps)

    def _steps_since(self, step: int) -> list[Step]:
        journal = self._table.journal
        return journal.history(journal.position - step) if journal and journal.position > step else []

    @contextmanager
    def touching(self, why: str) -> Iterator[Thumb]:
        """The touches made meanwhile are counted. What a page does not offer is left to the judge."""
        in_turn, before = self.game.state.phase == "turn", self._thumb.touches
        try:
            yield self._thumb
        except NotOffered:
            if not (in_turn or self.view.doubt or self.view.guesses):
                raise  # between the turns there is no other way on
            self._tally.not_offered += 1
        self._count(why, self._thumb.touches - before, in_turn)

    def answer(self, answer: a.Answer, why: str = "") -> None:
        """One that the screen would refuse costs the touch that finds that out."""
        why = why or f"{type(self.game.question).__name__}: {type(answer).__name__}"
        if not self.game.allows(answer):
            self._count(why, 1)
            return
        with self.touching(why) as thumb:
            thumb.give(answer)

    def settle(self, doubt: Doubt, option: int) -> None:
        with self.touching(f"{'question' if doubt.asked else 'guess'}: {doubt.kind}") as thumb:
            thumb.settle(doubt, option)

    def press_button(self, guild: str, why: str) -> None:
        self._count(why, 1)
        self._pins.press(self._button_of(guild))

    def hold_button(self, guild: str, why: str) -> Iterator[float]:
        self._count(why, 1)
        self._pins.hold(self._button_of(guild))
        yield LONG_PRESS + 0.3
        self._pins.release(self._button_of(guild))

    def _button_of(self, guild: str) -> int:
        return self.view.settings.buttons.confirm[self.game.state.guilds[guild].player.seat if guild else 0]

    def mend(self, since: int, answers: list[a.Answer], points: int) -> None:
        """Makes the game theirs. It costs what the overrides would, but is done by entering their answers."""

        save = self.view.save

        def enter(table: Controller) -> None:
            journal = table.saves.open(save)
            held = [step.answer for step in journal.history(journal.position - since)[::-1]]
            same = next(
                (n for n, pair in enumerate(zip(held, answers, strict=False)) if pair[0] != pair[1]), None
            )
            journal.undo_to(since + 1 + (min(len(held), len(answers)) if same is None else same))
            for answer in answers[journal.position - since :]:
                journal.answer(answer)

        self._count("mending the game", TO_OVERRIDES + AN_OVERRIDE * points)
        self._table.send(commands.CloseGame())
        self._table.send(commands.Call(enter)).result()
        self._table.send(commands.OpenGame(save)).result()
        self._table.send(commands.BoardIsRight())

    def _count(self, why: str, taps: int, in_turn: bool | None = None) -> None:
        if (self.game.state.phase == "turn" if in_turn is None else in_turn) or why.startswith(
            ("mending", "question", "guess")
        ):
            self._tally.touches[why] += taps
        else:
            self._tally.taps_between += taps


def as_shown(answer: a.Answer, theirs: Game, shown: Game) -> a.Answer:
    """People point at a monster; the screen may know it by its twin's number."""

    def same(key: str) -> str:
        meant = theirs.state.figures.get(key)
        if meant is None or meant.guild:
            return key
        tile = shown.state.scene.spawn_tile
        alike = [f for f in shown.state.figures.values() if (f.kind, f.space) == (meant.kind, meant.space)]
        alike = [figure for figure in alike if figure.space or figure.id in tile]
        return min(alike, key=lambda f: (f.wounds != meant.wounds, f.id != key), default=meant).id

    match answer:
        case a.Attack():
            return replace(answer, target=same(answer.target))
        case a.PayBack():
            return replace(answer, monster=same(answer.monster))
        case a.Rerolled(die) if isinstance(theirs.question, q.Roll) and isinstance(shown.question, q.Roll):
            alike = (
                n for n in shown.question.rerollable if shown.question.faces[n] == theirs.question.faces[die]
            )
            return replace(answer, die=next(alike, die))
        case a.Pick() if isinstance(shown.question, q.Choice):
            options = shown.question.options
            picked = same(answer.option)
            return a.Pick(picked if picked in options else answer.option)
    return answer
