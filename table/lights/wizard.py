"""Finds how a strip was laid by lighting LEDs and asking what the owner sees. The screen words the steps."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Literal

from table.lights.effects import GREEN, WHITE, Colour
from table.lights.layout import CORNERS, SIDES, side_order
from table.lights.show import LightShow
from table.settings.model import MOST_LEDS, Lights

Part = Literal["border", "ring", "grid"]
TRAIL: Colour = (0, 70, 160)
NO_PART: dict[str, dict[str, object]] = {
    "border": {"lights.border.sides": (0, 0, 0, 0)},
    "ring": {"lights.ring.count": 0},
    "grid": {"lights.grid.columns": 0},
}


@dataclass(frozen=True)
class Step:
    """With `choices`, one is picked. Without, the white dot is moved and its place is the answer."""

    name: str
    first: int = 0  # the part's first LED, lit green, with a blue trail from it to the dot
    dot: int = 0
    least: int = 0
    choices: tuple[str, ...] = ()
    side: str = ""


Steps = Generator[Step, Any, dict[str, object]]


def _border(first: int, lights: Lights) -> Steps:
    start = yield Step("corner", first, first, choices=CORNERS)
    way = yield Step("direction", first, first + 4, choices=("clockwise", "anticlockwise"))
    sides, last = [0] * 4, first - 1
    for index in side_order(start, way == "clockwise"):
        guess = sides[(index + 2) % 4] or max(sides) or lights.border.sides[index] or 1
        end = yield Step("side-end", first, last + guess, least=max(last, first), side=SIDES[index])
        sides[index], last = end - last, end
    return {"sides": tuple(sides), "start": start, "clockwise": way == "clockwise"}


def _ring(first: int, lights: Lights) -> Steps:
    last = yield Step("last", first, first + (lights.ring.count or 24) - 1, least=first)
    return {"count": last - first + 1}


def _grid(first: int, lights: Lights) -> Steps:
    start = yield Step("corner", first, first, choices=CORNERS)
    along = yield Step("along", first, first + 2, choices=("rows", "columns"))
    end = yield Step("line-end", first, first + 8, least=first)
    length = end - first + 1
    turn = yield Step("turn", first, end + 1, choices=("zigzag", "restart"))
    last = yield Step("last", first, first + length * length - 1, least=end)
    lines = round((last - first + 1) / length)
    columns, rows = (length, lines) if along == "rows" else (lines, length)
    return {"columns": columns, "rows": rows, "start": start, "along": along, "zigzag": turn == "zigzag"}


class LayoutWizard:
    """Answer each `step` until it is None; `changes` are then the settings to change."""

    def __init__(self, part: Part, lights: Lights, show: LightShow) -> None:
        self._part, self._lights, self._show = part, lights, show
        self._answers: list[object] = []
        self.step: Step | None = None
        self.dot = 0
        self.changes: dict[str, object] = {}
        self._replay()

    def move(self, leds: int) -> None:
        if self.step is not None and not self.step.choices:
            self._light(self.step, self.dot + leds)

    def answer(self, choice: str | None = None) -> None:
        if self.step is None or (self.step.choices and choice not in self.step.choices):
            raise ValueError(f"{choice} does not answer this step")
        self._answers.append(choice if self.step.choices else self.dot)
        self._replay()

    def back(self) -> bool:
        """False at the first step."""
        if not self._answers:
            return False
        answer = self._answers.pop()
        self._replay()
        if isinstance(answer, int):
            self.move(answer - self.dot)
        return True

    def close(self) -> None:
        self._show.probe(None)

    def _steps(self) -> Steps:
        parts = self._lights.parts
        free = max((leds.stop for leds in parts.values()), default=0)
        first = yield Step("first", dot=parts[self._part].start if self._part in parts else free)
        found = yield from {"border": _border, "ring": _ring, "grid": _grid}[self._part](first, self._lights)
        changes = {f"lights.{self._part}.{key}": value for key, value in {"first": first, **found}.items()}
        last = max(answer for answer in self._answers if isinstance(answer, int))
        for name, leds in parts.items():  # what the owner has just seen outranks what was stored
            if name != self._part and leds.start <= last and first < leds.stop:
                changes |= NO_PART[name]
        return changes

    def _replay(self) -> None:
        steps = self._steps()
        try:
            step = next(steps)
            for answer in self._answers:
                step = steps.send(answer)
        except StopIteration as end:
            self.step, self.changes = None, end.value
            self.close()
        else:
            self.step, self.changes = step, {}
            self._light(step, step.dot)

    def _light(self, step: Step, dot: int) -> None:
        self.dot = min(max(dot, step.least), MOST_LEDS - 1)
        if step.name == "first":
            self._show.probe({self.dot: WHITE})
        else:
            trail = dict.fromkeys(range(step.first, self.dot), TRAIL)
            self._show.probe(trail | {self.dot: WHITE, step.first: GREEN})
