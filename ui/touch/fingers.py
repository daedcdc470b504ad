"""Hands the console's touch panels to Kivy."""

from collections.abc import Callable
from itertools import count
from typing import Any

from kivy.input.motionevent import MotionEvent
from kivy.input.provider import MotionEventProvider

from hardware.touch import Touches


class _Finger(MotionEvent):
    def depack(self, args: tuple[float, float]) -> None:
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class Fingers(MotionEventProvider):
    def __init__(self, touches: Touches) -> None:
        super().__init__("panel", None)
        self._touches, self._ids = touches, count(1)
        self._down: dict[object, _Finger] = {}

    def update(self, dispatch_fn: Callable[[str, Any], None]) -> None:
        for touch in self._touches.read():
            place = touch.x, 1 - touch.y
            if touch.phase == "begin":
                self._down[touch.finger] = _Finger(
                    "panel", next(self._ids), place, is_touch=True, type_id="touch"
                )
            finger = self._down[touch.finger]
            if touch.phase == "update":
                finger.move(place)
            elif touch.phase == "end":
                self._down.pop(touch.finger).update_time_end()
            dispatch_fn(touch.phase, finger)

    def stop(self) -> None:
        self._touches.close()
