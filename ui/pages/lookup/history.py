"""The history in plain sentences. Touching a line goes back to just before it."""

from functools import partial

from table.controller import commands
from table.controller.core import Controller
from table.rules import events
from table.saves import Step
from ui.i18n import _
from ui.pages.build import (
    Button,
    Pager,
    Row,
    Tile,
)
from ui.pages.parts import (
    Emblem,
    Icon,
    Part,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

BATCH = 120
UNSAID = events.CardExhausted, events.Activated


class History(Screen):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.steps: list[Step] = []
        self.more = False
        self._load(None)

    def _load(self, before: int | None) -> None:
        def read(table: Controller) -> list[Step]:
            return table.journal.history(BATCH, before) if table.journal else []

        self.viewer.call(read, self._loaded)

    def _loaded(self, steps: list[Step]) -> None:
        self.steps, self.more = steps, bool(steps) and steps[-1].number > 0

    def _text(self, step: Step) -> str:
        told = [event for event in step.events if not isinstance(event, UNSAID)] or step.events
        return " ".join(map(self.viewer.words.event, told))

    def build(self) -> Part:
        steps = [step for step in self.steps if step.events]
        older = Button(_("Older"), lambda: self._load(self.steps[-1].number), "history", name="older")
        lines = Pager(steps, self._line, self.bookmark(str(steps[0].number if steps else 0)))
        hint = Text(_("Newest first. Touch a line to go back to before it."), "small", weight=2)
        return self.page(_("History"), lines, hint, older if self.more else None)

    def _line(self, step: Step) -> Part:
        text = self._text(step)
        row = Row(
            Emblem(step.who, 36),
            Text(text, "small", shorten=True),
            Icon("camera", 20) if step.by == "camera" else None,
        )
        ask = partial(
            self.viewer.confirm, _("Undo up to here?"), text[:500], _("Undo"), partial(self._undo, step)
        )
        return Tile(row, on_tap=ask, look="parchment", pad=4, name=f"step:{step.number}")

    def _undo(self, step: Step) -> None:
        self.viewer.close_all()
        self.viewer.send(commands.UndoTo(step.number))
