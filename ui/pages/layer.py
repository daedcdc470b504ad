"""What a viewer has open is a pile of layers. Each keeps its own half-made choices, and builds its parts."""

from collections.abc import Callable
from itertools import count

from ui.pages.parts import ANYONE, Part

_serials = count(1)


class Layer:
    floats = False  # over the one below, as a dialog
    fleeting = False  # it is about the present question, and closes when that is answered
    who = ANYONE  # may take its actions, where a group does not say otherwise

    def __init__(self) -> None:
        self._serial = next(_serials)

    def build(self) -> Part:
        raise NotImplementedError

    def facing(self) -> int | None:
        """The seat that it turns to, if it does turn."""
        return None

    def tick(self) -> None:
        """Called several times a second while this is on top, for live pictures and slow work."""

    def leave(self) -> None:
        """Called once, as it is closed."""

    def change(self, **state: object) -> Callable[[], None]:
        """An action that sets these attributes."""
        return lambda: vars(self).update(state)

    def bookmark(self, name: str) -> str:
        """The key of one of its lists."""
        return f"{self._serial}:{name}"
