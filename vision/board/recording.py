"""A game on disk: setup.json, its still frames and labels.json. `board track` replays one."""

import math
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated

import msgspec

from vision.board.calibration import Calibration, CalibrationError, Point, Space, size_of
from vision.board.flat import grid_of
from vision.board.tracker import Door, Reading, Tracker
from vision.pictures import Picture, encode, load_picture

VERSION = 1
MOST_SETUP_BYTES = 1_000_000
_Count = Annotated[int, msgspec.Meta(ge=1, le=32)]
_Pixel = Annotated[float, msgspec.Meta(ge=-1e5, le=1e5)]


class Setup(msgspec.Struct, frozen=True):
    grid: tuple[_Count, _Count]
    corners: Annotated[list[tuple[_Pixel, _Pixel]], msgspec.Meta(min_length=4, max_length=4)]
    figures: Annotated[dict[str, Space], msgspec.Meta(max_length=1024)] = {}
    empty: str | None = None
    bare: str | None = None
    gaps: list[Space] = []  # spaces of the grid that have no tile
    lens: Annotated[float, msgspec.Meta(ge=-0.6, le=0.6)] = 0.0
    doors: Annotated[list[Door], msgspec.Meta(max_length=1024)] = []
    doors_open: Annotated[list[Door], msgspec.Meta(max_length=1024)] = []
    tokens: Annotated[list[Space], msgspec.Meta(max_length=1024)] = []
    version: int = VERSION

    @property
    def spaces(self) -> set[Space]:
        return _all_spaces(self.grid) - set(self.gaps)


class _Versioned(msgspec.Struct):
    version: int = VERSION


def load_setup(path: Path) -> Setup:
    if path.exists() and not path.is_file():
        raise ValueError(f"{path}: not an ordinary file")
    if path.stat().st_size > MOST_SETUP_BYTES:
        raise ValueError(f"{path}: too large for a set-up")
    text = _text(path.read_bytes())
    if not text.strip():
        raise ValueError(f"{path}: the file is empty")
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise ValueError(f"{path}: version {version} is from a newer release")
        setup = msgspec.json.decode(text, type=Setup)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(f"{path}: not a board set-up: {error}") from None
    if not (spaces := setup.spaces):
        raise ValueError(f"{path}: the gaps leave no board")
    for name, space in setup.figures.items():
        if space not in spaces:
            raise ValueError(f"{path}: {name} is at {list(space)}, which is not on the board")
    for space in setup.tokens:
        if space not in spaces:
            raise ValueError(f"{path}: a token is at {list(space)}, which is not on the board")
    doors = {frozenset(door) for door in setup.doors}
    for one, other in [*setup.doors, *setup.doors_open]:
        door = f"{path}: the door between {list(one)} and {list(other)}"
        if math.dist(one, other) != 1 or not {one, other} & spaces:
            raise ValueError(f"{door} is not between neighbouring spaces of the board")
        if {one, other} not in doors:
            raise ValueError(f"{door} is among doors_open and not among doors")
    return setup


def start_tracker(path: Path, setup: Setup, first: Picture) -> Tracker:
    """A tracker for the set-up that was loaded from `path`, begun at its first frame."""
    taps = dict(zip(_outline(setup.grid), setup.corners, strict=True))
    try:
        calibration = Calibration.from_points(taps, size_of(first), setup.lens)
    except CalibrationError:
        raise ValueError(f"{path}: the corners must go clockwise round the grid from its top left") from None
    if not calibration.shows(setup.spaces):
        width, height = size_of(first)
        raise ValueError(
            f"{path}: the corners put the board outside the first frame, of {width}x{height} pixels"
        )
    empty = setup.empty or setup.bare
    tracker = Tracker(
        calibration, setup.spaces, first, setup.figures, load_picture(path.parent / empty) if empty else None
    )
    opened = {frozenset(door) for door in setup.doors_open}
    tracker.lay({door: frozenset(door) in opened for door in setup.doors}, setup.tokens)
    return tracker


def _text(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _all_spaces(grid: tuple[int, int]) -> set[Space]:
    return {(col, row) for col in range(grid[0]) for row in range(grid[1])}


def _outline(grid: tuple[int, int]) -> list[Space]:
    return [(0, 0), (grid[0], 0), grid, (0, grid[1])]


class _Frame(msgspec.Struct, omit_defaults=True):
    file: str
    obstructed: bool
    figures: dict[str, Space]
    corrected: bool = False
    doors_open: list[Door] = []
    tokens: tuple[Space, ...] = ()
    pointing: Space | None = None


class Recorder:
    """Keeps each still frame and where the figures stood. At its size cap, or a full disk, it stops."""

    def __init__(
        self,
        folder: Path,
        tracker: Tracker,
        picture: Picture,
        empty: Picture | None = None,
        most_bytes: int = 500 * 2**20,
    ) -> None:
        """Call it just after `tracker` has started or restarted from `picture`. `folder` must be new."""
        self.full, self._folder, self._room = False, folder, most_bytes
        self._frames: list[_Frame] = []
        folder.mkdir(parents=True)
        if empty is not None:
            self._write("empty.jpg", encode(empty))
        self._write("setup.json", msgspec.json.encode(_setup_of(tracker, empty is not None)))
        self.add(picture, tracker.reading())

    def add(self, picture: Picture, reading: Reading) -> None:
        name = f"{len(self._frames):04}.jpg"
        if not self.full and self._write(name, encode(picture)):
            frame = _Frame(name, not reading.settled, reading.figures)
            frame.doors_open, frame.tokens = sorted(reading.doors_open), reading.tokens
            frame.pointing = reading.pointing.space if reading.pointing and reading.pointing.figure else None
            self._frames.append(frame)
            self._write_labels()

    def correct(self, figures: Mapping[str, Space]) -> None:
        """What the players said that the last settled frame really showed."""
        settled = [frame for frame in self._frames if not frame.obstructed]
        if settled and not self.full:
            settled[-1].figures, settled[-1].corrected = dict(figures), True
            self._write_labels()

    def _write_labels(self) -> None:
        labels = {"version": VERSION, "labelled_by": "the table, as the players accepted or corrected it"}
        self._write("labels.json", msgspec.json.encode(labels | {"frames": self._frames}))

    def _write(self, name: str, data: bytes) -> bool:
        path, draft = self._folder / name, self._folder / "draft"
        try:
            self._room += (path.stat().st_size if path.exists() else 0) - len(data)
            self.full |= self._room < 0
            if not self.full:
                draft.write_bytes(data)
                draft.replace(path)
        except OSError:  # a recording is never worth stopping the game for
            self.full = True
        return not self.full


def _setup_of(tracker: Tracker, has_empty: bool) -> Setup:
    grid = grid_of(tracker.spaces)
    corners: list[Point] = [
        (x, y) for x, y in tracker.calibration.to_pixels(_outline(grid)).round(2).tolist()
    ]
    gaps: Collection[Space] = _all_spaces(grid) - tracker.spaces
    empty = "empty.jpg" if has_empty else None
    reading = tracker.reading()
    return Setup(
        grid, corners, reading.figures, empty, gaps=sorted(gaps), lens=tracker.calibration.lens,
        doors=sorted(tracker.doors), doors_open=sorted(reading.doors_open), tokens=list(reading.tokens),
    )  # fmt: skip
