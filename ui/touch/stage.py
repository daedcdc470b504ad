"""Kivy's one widget: it shows a page, turned to face a seat, and says what was touched."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any, Protocol

from kivy.clock import Clock
from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Rotate
from kivy.uix.widget import Widget as KivyWidget

from ui.art import theme
from ui.pages.parts import Emblem, Map, Part, Photo, Tile
from ui.touch import board, fitting, paint, sizes, symbols
from ui.touch.board import Chart
from ui.touch.paint import Drawing
from ui.touch.units import Box, Point, centre, inset, px, turn, within
from ui.touch.widgets import Setting, Widget, action_of, widget
from vision.pictures import Picture

TURNED_LISTS = 12  # whose place is remembered
VEIL = theme.faded(theme.BLACK, 0.66)


class Hand(Protocol):
    """Whoever hears of the touches."""

    def begins(self, x: float, y: float) -> bool:
        """Whether this touch counts."""

    def takes(self, action: str, value: object) -> None: ...

    def dismisses(self) -> None:
        """A touch beside a dialog."""


class Stage(KivyWidget):
    def __init__(self, hand: Hand, pictures: Callable[[str], Picture], clock: Callable[[], float]) -> None:
        super().__init__(size_hint=(None, None))
        self.hand, self._pictures, self._clock = hand, pictures, clock
        self.box: Box = (0, 0, theme.WIDTH, theme.HEIGHT)
        self.setting = Setting()
        self.body: Widget | None = None
        self.dialog: Widget | None = None
        self.toast: Widget | None = None
        self._parts: tuple[Part, Part | None, Part | None] | None = None
        self._darkness = 0.0
        self._pressed: Widget | None = None
        self._motion = 0, -inf  # the serial of the last, and when it began
        self._textures: dict[str, Any] = {}
        self._shown: list[Drawing] = []
        self._next_frame = Clock.create_trigger(lambda _seconds: self.paint())
        with self.canvas.before:
            PushMatrix()
            self._rotation = Rotate()
        with self.canvas.after:
            PopMatrix()
        self._drawings = InstructionGroup()
        self.canvas.add(self._drawings)

    def show(
        self, body: Part, dialog: Part | None = None, toast: Part | None = None, facing: int = 0
    ) -> None:
        self._parts, self.setting = (body, dialog, toast), self.setting._replace(quarters=facing)
        self._lay_out()

    def place(self, box: Box) -> None:
        self.box = box
        self._lay_out()

    def darken(self, darkness: float) -> None:
        if darkness != self._darkness:
            self._darkness = darkness
            self.paint()

    def let_go(self) -> None:
        """What the finger is on belongs to a question that has passed."""
        self._pressed = None

    @property
    def room(self) -> Box:
        """The box, as the player whom it faces sees it."""
        (x, y), (width, height) = centre(self.box), self.box[2:]
        return (
            (round(x - height / 2), round(y - width / 2), height, width)
            if self.setting.quarters % 2
            else self.box
        )

    def turned(self, x: float, y: float, back: bool = False) -> Point:
        """A point of the window among the widgets; or `back` again."""
        middle_x, middle_y = centre(self.box)
        across, up = turn(
            x - middle_x, y - middle_y, -self.setting.quarters if back else self.setting.quarters
        )
        return middle_x + across, middle_y + up

    def chart(self, part: Map, box: Box) -> Chart:
        return Chart(part.drawing, box, self.setting.quarters)

    def _lay_out(self) -> None:
        if self._parts is None:
            return
        (body, dialog, toast), room, setting = self._parts, self.room, self.setting
        self.body = widget(body, room, setting)
        self.dialog = widget(dialog, sizes.centred(dialog, inset(room, px(6))), setting) if dialog else None
        self.toast = widget(toast, _top_edge(toast, room), setting) if toast else None
        self._rotation.angle, self._rotation.origin = -90 * setting.quarters, centre(self.box)
        self.paint()

    def paint(self) -> None:
        known, self._textures = self._textures, {}

        def texture(key: str) -> Any:
            if key and key not in self._textures:
                self._textures[key] = known.get(key) or paint.texture_of(self._pictures(key))
            return self._textures.get(key)

        room = self.room
        shown = [symbols.backdrop(room), *self._layers(self.body, texture)]
        if self.dialog:
            shown += [symbols.wash(room, VEIL), *self._layers(self.dialog, texture)]
        shown += self._layers(self.toast, texture)
        if self._pressed:
            shown.append(symbols.wash(self._pressed.box, (1, 1, 1, 0.25), paint.CORNER))
        if self._darkness:
            shown.append(symbols.wash(room, theme.faded(theme.BLACK, self._darkness)))
        self._drawings.clear()
        for drawing in shown:
            self._drawings.add(drawing.canvas)
        self._shown = shown

    def _layers(self, root: Widget | None, texture: Callable[[str], Any]) -> Iterator[Drawing]:
        for layer in root.layers if root else ():
            if isinstance(layer, Drawing):
                yield layer
                continue
            match layer:
                case Map() as part, box:
                    yield from board.layers(part, self.chart(part, box), self._age(part), texture)
                case Photo() as part, box:
                    yield symbols.photo(part, box, texture(part.picture))
                case Emblem() as part, box:
                    yield symbols.portrait(part, box, texture(part.picture))

    def _age(self, part: Map) -> float:
        if part.motion.serial not in (0, self._motion[0]):
            self._motion = part.motion.serial, self._clock()
        age = self._clock() - self._motion[1]
        if age < board.seconds(part.motion) and self.get_root_window():
            self._next_frame()
        return min(age, board.FLOAT_SECONDS * 10)

    def on_touch_down(self, touch: Any) -> bool:
        if not within(self.box, *touch.pos):
            return False
        x, y = self.turned(*touch.pos)
        if not self.hand.begins(x, y):
            return True
        roots = filter(None, (self.toast, self.dialog or self.body))
        found = next(filter(None, (root.under(x, y) for root in roots)), None)
        if found is None:
            if self.dialog:
                self.hand.dismisses()
        elif not (action := action_of(found)):
            pass
        elif isinstance(found.part, Map):
            self.hand.takes(action, self.chart(found.part, found.box).place_at(x, y, found.part.doors_too))
        elif isinstance(found.part, Photo):
            self.hand.takes(action, symbols.in_picture(found.part, found.box, x, y))
        elif isinstance(found.part, Tile):
            touch.grab(self)
            self._pressed = found
            self.paint()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        pressed, self._pressed = self._pressed, None
        action = action_of(pressed) if pressed and within(pressed.box, *self.turned(*touch.pos)) else ""
        if action.startswith(fitting.TURN):
            _turn, leaf, key = action.split(":", 2)
            others = [each for each in self.setting.leaves if each[0] != key]
            self.setting = self.setting._replace(leaves=(*others[-TURNED_LISTS:], (key, int(leaf))))
            self._lay_out()
        else:
            self.paint()
            if action:
                self.hand.takes(action, None)
        return True


def _top_edge(toast: Part, room: Box) -> Box:
    """Clear of a title bar's buttons."""
    x, y, width, height = room
    left, wide = (px(64), width - px(190)) if width > height else (px(5), width - px(10))
    tall = min(sizes.needs(toast, 1, wide), px(110))
    return x + left, y + height - tall - px(3), wide, tall
