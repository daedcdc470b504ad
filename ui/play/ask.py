"""Each kind of question has an `Ask`: it says what to show, and turns taps into an answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from table.rules.answers import Answer, Done
from table.rules.board.routes import PORTAL, is_door
from table.rules.questions import Question
from table.rules.rulebook import Refused
from ui.play.board import Arrow, Mark
from ui.play.sheets import SpaceSheet
from ui.widgets import Button, Part, Screen
from ui.widgets.buttons import Action
from ui.widgets.theme import Colour

if TYPE_CHECKING:
    from ui.app import App

Asked = TypeVar("Asked", bound=Question)


@dataclass
class Showing:
    controls: list[Part | None] = field(default_factory=list)  # beside the map, under the prompt
    marks: dict[str, Mark] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    rings: dict[str, Colour] = field(default_factory=dict)
    sheet: Part | None = None  # lies over the map
    keep_in_sight: str = ""  # a space that the sheet should not cover
    prompt: str | None = None  # in place of the question's own; "" leaves the room to the controls
    who: str = ""  # the guild to address, if not the one that the question names
    rule: str = ""  # in place of the question's own, for "Why?"


class Ask(Screen, Generic[Asked]):
    def __init__(self, app: "App", question: Asked) -> None:
        super().__init__(app)
        self.question = question
        self.referee, self.words = app.referee, app.words
        self.prepare()

    def prepare(self) -> None:
        """Sets the state in which the question begins."""

    def show(self) -> Showing:
        return Showing()

    def on_space(self, space: str) -> None:
        if SpaceSheet.has_news(self.referee, space):
            self.app.open(SpaceSheet(self.app, space))

    def answers(self, answer: Answer) -> Action:
        return partial(self.app.answer, answer)

    def done(self, look: str = "primary", icon: str = "check") -> Part:
        return Button(self.words.decline(self.question), self.answers(Done()), icon, look, name="done")

    def refusal(self, answer: Answer) -> Refused | None:
        assert self.app.game
        try:
            self.app.game.check(answer)
        except Refused as refused:
            return refused
        return None

    def step(self, **state: object) -> Callable[[], None]:
        """As `change`, for when it puts new buttons under the finger."""

        def act() -> None:
            self.change(**state)()
            self.app.hold_taps()

        return act


def trail(origin: str, steps: Iterable[str]) -> tuple[str, ...]:
    """The spaces that a figure passes through."""
    return (origin, *(step.removeprefix(PORTAL) for step in steps if not is_door(step)))
