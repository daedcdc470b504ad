"""Each kind of question has an `Ask`: it says what to show, and turns touches into an answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from table.rules.answers import Answer, Done
from table.rules.board.routes import PORTAL, is_door
from table.rules.questions import Question
from table.rules.rulebook import Refused
from ui.pages.build import Button, Do
from ui.pages.lookup.sheets import SpaceSheet
from ui.pages.parts import Arrow, Mark, Part
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

Asked = TypeVar("Asked", bound=Question)
ROWS = 4  # of a list beside the map


@dataclass
class Showing:
    controls: list[Part | None] = field(default_factory=list)  # beside the map, under the prompt
    marks: dict[str, Mark] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    rings: dict[str, str] = field(default_factory=dict)
    sheet: Part | None = None  # lies over the map
    keep_in_sight: str = ""  # a space that the sheet should not cover
    prompt: str | None = None  # in place of the question's own; "" leaves the room to the controls
    who: str = ""  # the guild to address, if not the one that the question names
    rule: str = ""  # in place of the question's own, for "Why?"


class Ask(Screen, Generic[Asked]):
    def __init__(self, viewer: Viewer, question: Asked) -> None:
        super().__init__(viewer)
        assert viewer.game
        self.question, self.game = question, viewer.game
        self.referee, self.words = viewer.referee, viewer.words
        self.prepare()

    def prepare(self) -> None:
        """Sets the state in which the question begins."""

    def show(self) -> Showing:
        return Showing()

    def on_space(self, space: str) -> None:
        if SpaceSheet.has_news(self.referee, space):
            self.viewer.open(SpaceSheet(self.viewer, space))

    def answers(self, answer: Answer, *then: Answer) -> Do:
        return partial(self.viewer.answer, answer, *then)

    def done(self, look: str = "primary", icon: str = "check") -> Part:
        return Button(self.words.decline(self.question), self.answers(Done()), icon, look, name="done")

    def refusal(self, answer: Answer) -> Refused | None:
        try:
            self.game.check(answer)
        except Refused as refused:
            return refused
        return None

    def step(self, **state: object) -> Callable[[], None]:
        """As `change`, for when it puts new buttons under the finger."""

        def act() -> None:
            vars(self).update(state)
            self.viewer.hold_taps()

        return act


def trail(origin: str, steps: Iterable[str]) -> tuple[str, ...]:
    """The spaces that a figure passes through."""
    return (origin, *(step.removeprefix(PORTAL) for step in steps if not is_door(step)))
