"""Finding how the LEDs were laid, by lighting some and asking what the owner sees."""

from functools import partial

from table.lights import wizard
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Grid,
    Row,
)
from ui.pages.parts import (
    Part,
    Space,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from ui.text import devices as device_words


class LedWizard(Screen):
    def __init__(self, viewer: Viewer, part: wizard.Part) -> None:
        super().__init__(viewer)
        self.part = part
        self.wizard: wizard.LayoutWizard | None = None
        viewer.call(
            lambda table: wizard.LayoutWizard(part, table.settings.lights, table.devices.lights),
            partial(setattr, self, "wizard"),
        )

    def leave(self) -> None:
        self.viewer.call(lambda table: table.devices.lights.probe(None))

    def build(self) -> Part:
        if self.wizard is None or (step := self.wizard.step) is None:
            return self.page(_("Lights"), Space())
        if step.choices:
            order = sorted(step.choices, key=lambda choice: ("bottom" in choice, "right" in choice))
            answers: Part = Grid(
                *(
                    Button(
                        device_words.wizard_choice(choice),
                        partial(self._answer, choice),
                        height=None,
                        name=choice,
                    )
                    for choice in order
                ),
                columns=2,
            )
        else:
            moves = [
                Button(f"{leds:+}", partial(self._move, leds), style="prompt", height=90, name=f"{leds:+}")
                for leds in (-10, -1, 1, 10)
            ]
            answers = Row(*moves[:2], Text(str(self.wizard.dot + 1), "hero", align="center"), *moves[2:])
        return self.page(
            _("Lights"),
            Column(Text(device_words.wizard_prompt(step), "prompt", align="center", height=90), answers),
            Button(_("One step back"), self._back, "undo", name="step-back"),
            Button(
                _("There is none"), partial(self._finish, wizard.NO_PART[self.part]), "close", name="none"
            ),
            None
            if step.choices
            else Button(_("It is there"), self._answer, "check", "primary", name="there"),
        )

    def _move(self, leds: int) -> None:
        assert self.wizard
        self.wizard.move(leds)

    def _back(self) -> None:
        if not (self.wizard and self.wizard.back()):
            self.viewer.back()

    def _answer(self, choice: str | None = None) -> None:
        assert self.wizard
        self.wizard.answer(choice)
        self.viewer.hold_taps()
        if self.wizard.step is None:
            self._finish(self.wizard.changes)

    def _finish(self, changes: dict[str, object]) -> None:
        self.viewer.change_settings(changes)
        self.viewer.back()
