"""Long lists come in pages: a tap is surer than a swipe across a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ui.widgets.buttons import Button
from ui.widgets.layout import Column, Grid, Part, Row, Stack
from ui.widgets.text import Text
from ui.widgets.theme import GAP, TOUCH, px

Item = TypeVar("Item")


@dataclass
class Bookmark:
    """Kept by a screen, so that its pager stays on its page when it is built again. -1 is the last."""

    page: int = 0


class Pager(Stack):
    """Makes only the items on show. `row_height` None gives each the height it needs, in one column."""

    def __init__(
        self,
        items: Sequence[Item],
        make: Callable[[Item], Part],
        bookmark: Bookmark | None = None,
        columns: int = 1,
        row_height: float | None = TOUCH,
        **size: Any,
    ) -> None:
        super().__init__(**size)
        self.items: Sequence[Any] = items
        self.make: Callable[[Any], Part] = make
        self.bookmark = bookmark or Bookmark()
        self.columns, self.row_height = columns, row_height

    def arrange(self) -> None:
        self.clear_widgets()
        self._adopt([self._page()])
        super().arrange()

    def _page(self) -> Part:
        _x, _y, width, height = self.inside
        if self.row_height is None:
            return self._flowing(width, height)
        rows = max(1, int((height + px(GAP) + 1) / px(self.row_height + GAP)))
        count = rows * self.columns
        pages = -(-len(self.items) // count)
        first = self._open(pages) * count
        parts = (self.make(item) for item in self.items[first : first + count])
        return self._with_arrows(Grid(*parts, columns=self.columns, rows=rows), pages)

    def _flowing(self, width: float, height: float) -> Part:
        width -= px(TOUCH + GAP)
        pages: list[list[Part]] = [[]]
        used = 0.0
        for item in self.items:
            part = self.make(item)
            tall = min(height, part.length(1, width) or part.needs(1, width))
            part.wanted[1] = tall / px(1)
            if pages[-1] and used + tall > height:
                pages.append([])
                used = 0
            pages[-1].append(part)
            used += tall + px(GAP)
        return self._with_arrows(Column(*pages[self._open(len(pages))]), len(pages))

    def _open(self, pages: int) -> int:
        last = max(0, pages - 1)
        self.bookmark.page = last if self.bookmark.page < 0 else min(self.bookmark.page, last)
        return self.bookmark.page

    def _with_arrows(self, content: Part, pages: int) -> Part:
        if pages <= 1:
            return content
        page = self.bookmark.page
        arrows = Column(
            Button(icon="up", on_tap=partial(self._turn, -1), enabled=page > 0, height=None),
            Text(f"{page + 1}/{pages}", "small", align="center", height=18),
            Button(icon="down", on_tap=partial(self._turn, 1), enabled=page < pages - 1, height=None),
            width=TOUCH,
            gap=2,
        )
        return Row(content, arrows)

    def _turn(self, pages: int) -> None:
        self.bookmark.page += pages
        self.arrange()
