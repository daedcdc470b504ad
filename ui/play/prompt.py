"""The one prompt: who must act, and what they are to do."""

from typing import Any

from kivy.graphics import PopMatrix, PushMatrix, Rotate

from ui.i18n import _
from ui.widgets import FIT, Column, Emblem, Icon, Part, Row, Space, Text, Tile, paint, theme
from ui.widgets.buttons import Action
from ui.widgets.theme import px

RIBBON = 38
SHORTEST, TALLEST, SIDEWAYS = 100, 136, 168


class _Ribbon(Row):
    def draw(self) -> None:
        look = theme.LOOKS[self.look]
        paint.rounded(self.box, look.fill, 7, shade=0.3)


class Prompt(Tile):
    """Touching it asks why. `seat` turns it to face that side of the table."""

    def __init__(
        self, guild: str, name: str, text: str, why: Action | None, monsters: bool, seat: int
    ) -> None:
        ribbon = _Ribbon(
            Emblem(guild, 34),
            Text(name, "heading", shorten=True),
            Emblem("monster", 30, "monster") if monsters else None,
            Text(_("Why?"), "small", width=FIT) if why and seat % 2 == 0 else None,
            Icon("info", 18) if why else None,
            Space(width=1),
            look=guild or "plain",
            height=RIBBON,
            pad=2,
            gap=4,
        )
        body = Column(Text(text, "prompt", align="center"), pad=4)
        self.face = Turned(Column(ribbon, body, gap=0), seat)
        super().__init__(
            self.face, on_tap=why, look="parchment", pad=3, height=SIDEWAYS if seat % 2 else FIT, name="why"
        )

    def needs(self, axis: int, across: float) -> float:
        return min(max(super().needs(axis, across), px(SHORTEST)), px(TALLEST))


class Turned(Column):
    """Its child, in quarter turns clockwise. It takes no touches, since they would need turning too."""

    def __init__(self, part: Part, quarters: int) -> None:
        super().__init__(part)
        self.quarters = quarters

    def draw(self) -> None:
        PushMatrix()
        Rotate(angle=-90 * self.quarters, origin=(round(self.center_x), round(self.center_y)))

    def redraw(self) -> None:
        super().redraw()
        self.canvas.after.clear()  # not in `draw`: made there, Kivy would put it in both canvases
        with self.canvas.after:
            PopMatrix()

    def arrange(self) -> None:
        width, height = self.size[::-1] if self.quarters % 2 else self.size
        self.parts[0].place(self.center_x - width / 2, self.center_y - height / 2, width, height)

    def on_touch_down(self, _touch: Any) -> bool:
        return False
