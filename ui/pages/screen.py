"""A layer that reads the game and acts on it, through its viewer."""

from ui.pages import build
from ui.pages.build import Button, Do
from ui.pages.layer import Layer
from ui.pages.parts import ANYONE, FIT, Emblem, Part, Space, Text
from ui.pages.viewer import Viewer


class Screen(Layer):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer

    def page(
        self, title: str, body: Part, *actions: Part | None, back: bool | Do = True, guild: str = ""
    ) -> Part:
        """The usual frame: a title bar with a way back (or undo and the menu), and actions at the foot."""
        viewer = self.viewer
        bar = (
            Button(icon="back", on_tap=back if callable(back) else viewer.back, who=ANYONE) if back else None,
            Emblem(guild, 46) if guild else Space(width=2),
            Text(title, "title", "cream" if guild else "gold", shorten=bool(guild)),
            *(viewer.game_buttons() if not back and viewer.game else ()),
        )
        return build.frame(bar, body, actions, guild)


class Dialog(Screen):
    floats = True

    def frame(
        self, title: str, body: Part | None, *actions: Part | None, width: float = 560, height: float = FIT
    ) -> Part:
        return build.dialog(title, self.viewer.back, body, *actions, width=width, height=height)
