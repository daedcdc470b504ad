"""A screen keeps its own state, and builds its widgets afresh whenever that or the game changes."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from ui.widgets import paint, theme
from ui.widgets.buttons import Button
from ui.widgets.layout import FIT, Column, Panel, Part, Row, Space
from ui.widgets.pager import Bookmark
from ui.widgets.pictures import Emblem
from ui.widgets.text import Text
from ui.widgets.theme import TOUCH, px

if TYPE_CHECKING:
    from ui.app import App


class Screen:
    fleeting = False  # it is about the present question, and closes when that is answered

    def __init__(self, app: "App") -> None:
        self.app = app
        self.bookmarks: defaultdict[str, Bookmark] = defaultdict(Bookmark)

    def build(self) -> Part:
        raise NotImplementedError

    def refresh(self) -> None:
        self.app.refresh()

    def change(self, **state: object) -> Callable[[], None]:
        """An action that sets these attributes and shows the result."""

        def act() -> None:
            vars(self).update(state)
            self.refresh()

        return act

    def tick(self) -> None:
        """Called several times a second while this is on top, for live pictures and slow work."""

    def leave(self) -> None:
        """Called once, as the screen is closed."""

    def page(self, title: str, body: Part, *actions: Part | None, back: bool = True, guild: str = "") -> Part:
        """The usual frame: a title bar with a way back (or undo and the menu), and actions at the foot."""
        app = self.app
        bar = _TitleBar(
            Button(icon="back", on_tap=app.back) if back else None,
            Emblem(guild, 46) if guild else Space(width=2),
            Text(title, "title", theme.CREAM if guild else theme.GOLD, shorten=bool(guild)),
            *(app.game_buttons() if not back and app.game else ()),
            height=TOUCH + 10,
            pad=5,
            gap=8,
        )
        bar.guild = guild
        foot = Row(*actions, height=TOUCH) if any(actions) else None
        return Column(bar, Column(body, foot, pad=8, gap=8), gap=0)


class _TitleBar(Row):
    guild = ""

    def draw(self) -> None:
        colour = theme.mixed(theme.guild_colour(self.guild), theme.NIGHT, 0.25)
        paint.block((self.x, self.y - px(3), self.width, px(3)), (0, 0, 0, 0.35))
        paint.block(self.box, colour if self.guild else theme.faded(theme.NIGHT, 0.85))
        paint.block((self.x, self.y, self.width, px(1.5)), theme.BRONZE)


class Dialog(Screen):
    """A screen that floats over the one below. A tap beside it closes it."""

    def frame(
        self,
        title: str,
        body: Part | None,
        *actions: Part | None,
        width: float = 560,
        height: float = FIT,
    ) -> Part:
        close = Button(icon="close", on_tap=self.app.back)
        head = Row(Space(width=0), Text(title, "title", theme.GOLD, shorten=True), close, height=TOUCH)
        foot = Row(*actions, height=TOUCH) if any(actions) else None
        return Panel(head, body, foot, width=width, height=height, gap=8)
