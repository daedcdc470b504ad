"""Turns parts that hold functions into plain data, and keeps the functions by id."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from table.content.drawing import read_plan
from ui.pages.parts import Action, Field, Group, Live, Map, Part, Photo, Tile, words_on

_TAKES: dict[type, Literal["text", "place", "point"]] = {Field: "text", Map: "place", Photo: "point"}


class Offer(NamedTuple):
    action: Action
    do: Callable[..., object]
    part: Live

    def values(self, value: object) -> tuple[object, ...] | None:
        """What to call `do` with. None for a value that it does not take: that may come from anywhere."""
        match self.part, value:
            case Field(), str():
                return (value,)
            case Map(drawing=drawing, doors_too=doors_too), str():
                plan = read_plan(drawing)
                return (value,) if value in plan.spaces or (doors_too and value in plan.doors) else None
            case Photo(size=(width, height)), [int(x) | float(x), int(y) | float(y)]:
                return (x, y) if 0 <= x < width and 0 <= y < height else None
        return None if self.action.takes else ()


class Seal:
    def __init__(self) -> None:
        self.offers: dict[str, Offer] = {}

    def part(self, part: Part, who: str, may: Callable[[str], bool]) -> Part:
        """An action that the viewer `may` not take is left out."""
        if not isinstance(part, Live):
            return part
        changes: dict[str, Any] = {}
        if isinstance(part, Group):
            who = who if part.who is None else part.who
            changes["parts"] = tuple(
                [self.part(each, who, may) if isinstance(each, Live) else each for each in part.parts]
            )
        if part.on_tap:
            changes["on_tap"] = None
            if may(who):
                changes["action"] = self._keep(part, who)
        return replace(part, **changes)

    def _keep(self, part: Live, who: str) -> str:
        id = name = part.name or (isinstance(part, Tile) and next(iter(words_on(part)), "")) or "touch"
        twins = 1
        while id in self.offers:
            twins += 1
            id = f"{name}~{twins}"
        self.offers[id] = Offer(Action(id, who, _TAKES.get(type(part), "")), part.on_tap, part)
        return id
