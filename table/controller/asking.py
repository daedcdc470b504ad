"""A doubt that is put to the players, with what each of its options would do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from table.controller.view import Doubt, Option

Way = tuple[Option, Callable[[], None]]
MOST_OPTIONS = 12  # three pages
_ids = count(1)


def fresh_id() -> int:
    return next(_ids)


class Asking:
    def __init__(self) -> None:
        self.doubt: Doubt | None = None
        self._ways: Sequence[Way] = ()

    def ask(self, doubt: Doubt, ways: Sequence[Way]) -> None:
        """The same doubt keeps its id, so that a tap on its way is not lost. The last way always stays."""
        self._ways = [*ways[:-1][: MOST_OPTIONS - 1], ways[-1]]
        doubt = replace(doubt, options=tuple(option for option, _ in self._ways))
        if self.doubt is None or replace(doubt, id=self.doubt.id) != self.doubt:
            self.doubt = replace(doubt, id=fresh_id())

    def drop(self) -> None:
        self.doubt, self._ways = None, ()

    def settle(self, doubt: int, option: int) -> None:
        if self.doubt and self.doubt.id == doubt and 0 <= option < len(self._ways):
            self._ways[option][1]()
            self.drop()
