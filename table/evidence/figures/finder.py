"""Where the scenario's map lies in the picture. Looking for it takes seconds, so it is done on the side."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from table.content.drawing import position, space_at
from vision.board.calibration import Calibration, Point
from vision.board.tracker import Tracker
from vision.locate import Layout, Location, locate, telling_space, way_shown
from vision.pictures import Picture

Meanwhile = Callable[[Callable[[], Location]], "Future[Location]"]


@dataclass(frozen=True)
class WayRound:
    """The map is found, but not which way round. It is settled by showing where `space` lies."""

    space: str
    pixels: tuple[Point, ...]  # where it may be
    picture: Picture = field(compare=False)


class Finder:
    def __init__(self, layout: Layout, meanwhile: Meanwhile, near: Calibration | None) -> None:
        self.layout, self._meanwhile = layout, meanwhile
        self.near = near  # where a map last lay
        self.found: Location | None = None  # by the last look
        self.question: WayRound | None = None
        self._job: tuple[Picture, Future[Location]] | None = None
        self._shown: tuple[str, Point] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def look(self, picture: Picture) -> Location | None:
        """None until the answer is there: ask again, with the same picture."""
        if self._job is None or self._job[0] is not picture:
            if self._pointed_at(picture):
                return self.found
            near = self.near
            self._job = picture, self._meanwhile(lambda: locate(picture, self.layout, near))
        if not (future := self._job[1]).done():
            return None
        self._job = None
        self._take(future.result(), picture)
        return self.found

    def show(self, pixel: Point) -> bool:
        """The players say where the space in question lies. Returns whether that settles it."""
        if self.question and self.found:
            self._shown = self.question.space, pixel
            self._take(self.found, self.question.picture)
        return self.question is None

    def _take(self, found: Location, picture: Picture) -> None:
        if found.ways and self._shown:
            way = way_shown(found.ways, position(self._shown[0]), self._shown[1])
            found = Location(way) if way else found
        if self.question and found.doubt == "unclear":
            return  # an arm on its way to the space
        self.found, self.question = found, None
        if found.ways:
            space = telling_space(found.ways, self.layout)
            pixels = (way.to_pixels((space[0] + 0.5, space[1] + 0.5)).tolist() for way in found.ways)
            self.question = WayRound(space_at(*space), tuple((x, y) for x, y in pixels), picture)
        elif usable(found):
            self.near = found.calibration

    def _pointed_at(self, picture: Picture) -> bool:
        """Whether there is a finger in the picture, which may settle the question."""
        if not (self.question and self.found and (grid := self.found.calibration)):
            return False
        if finger := Tracker(grid, self.layout.spaces, self.question.picture, {}).point(picture):
            x, y = grid.to_pixels((finger.space[0] + 0.5, finger.space[1] + 0.5)).tolist()
            self.show((x, y))
        return finger is not None


def usable(found: Location) -> bool:
    """A tile that looks odd is told of, and a mirror allowed for."""
    return found.doubt in (None, "tiles", "mirrored")
