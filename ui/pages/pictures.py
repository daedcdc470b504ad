"""A page names its pictures. The viewer holds their pixels, for as long as they are on its page."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from ui.pages.parts import Photo
from vision.pictures import Picture

_keys = count(1)


class Pictures:
    def __init__(self) -> None:
        self._shown: dict[str, Picture] = {}
        self._wanted: dict[str, Picture] = {}

    def __getitem__(self, key: str) -> Picture:
        """In BGR. A key never stands for other pixels, so a front end may keep what it made of them."""
        return self._shown[key]

    def key(self, picture: Picture | None) -> str:
        if picture is None:
            return ""
        known = (key for key, each in (self._shown | self._wanted).items() if each is picture)
        key = next(known, "") or str(next(_keys))
        self._wanted[key] = picture
        return key

    def photo(
        self,
        picture: Picture | None,
        rings: Iterable[tuple[float, float, float]] = (),
        on_tap: Callable[[float, float], object] | None = None,
        name: str = "photo",
        **size: Any,
    ) -> Photo:
        if picture is None:
            return Photo(name=name, **size)
        height, width = picture.shape[:2]
        ringed = tuple((float(x), float(y), float(radius)) for x, y, radius in rings)
        return Photo(self.key(picture), (width, height), ringed, on_tap=on_tap, name=name, **size)

    def sweep(self) -> None:
        """Once a page is built."""
        self._shown, self._wanted = self._wanted, {}
