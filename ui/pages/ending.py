"""A scenario's result. Until the players go on, they can still open the table's last guesses."""

from ui.i18n import _
from ui.pages.campaign.results import Outcome
from ui.pages.parts import Part
from ui.pages.play.doubts import other_guesses
from ui.pages.play.screen import PlayScreen
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer


class Result(Screen):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self._outcome, self._play = Outcome(viewer), PlayScreen(viewer)

    def build(self) -> Part:
        if self._play.doubt:
            return self._play.build()
        return self._outcome.build(other_guesses(self.viewer, self._play.open, None, _("My last guesses")))
