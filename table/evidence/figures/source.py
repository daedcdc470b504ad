"""The board camera: finds the board, and reports the pieces that move on it and the fingers that point."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import log
from typing import Literal

from hardware.cameras.frame import Frame
from table.content.drawing import position, space_at
from table.evidence.cardboard import Facts, spaces_of
from table.evidence.figures import survey
from table.evidence.figures.finder import Finder, Meanwhile, usable
from table.evidence.frames import Stall, content_of
from table.evidence.observations import Moved, Observation, Pointed, Ring, Surveyed
from table.evidence.pieces import Pieces
from table.evidence.recording import Recordings
from table.layout import layout_of
from table.rules.board.routes import is_door
from table.rules.game import Game
from table.rules.questions import Confirm
from vision.board.calibration import Calibration, Point, Space
from vision.board.hypotheses import Hints
from vision.board.tracker import Move, Reading, Tracker
from vision.board.watcher import HOLD, Watcher
from vision.pictures import Picture, PictureError
from vision.stillness import Region, Stillness

Tracking = Literal["off", "uncalibrated", "idle", "paused", "watching", "lost"]
FEW = 3  # differences that may be moves; more than these are a board to rebuild
LIKELY = 0.05  # the least chance of another reading that is worth weighing
NOTHING_MOVED = 2.5  # its cost for each piece, when the camera is unsure


class FigureSource:
    def __init__(self, boards: survey.Boards, recordings: Recordings, meanwhile: Meanwhile) -> None:
        self.tracking: Tracking = "off"
        self.seen_at = 0.0  # when the board last lay still and in plain view
        self._boards, self._recordings, self._meanwhile = boards, recordings, meanwhile
        self.finder: Finder | None = None
        self._doors: tuple[str, ...] = ()
        self._cardboard: Facts = frozenset()  # as last reported
        self._stills: list[tuple[Picture, bool]] = []  # yet to be taken up, and whether said to be empty
        self._scenario = ""
        self._spaces: set[Space] = set()
        self._tracker: Tracker | None = None
        self._watcher: Watcher | None = None  # while the tracker has seen every still picture
        self._stillness = Stillness(HOLD)  # until then
        self._frame: Frame | None = None
        self._picture: Picture | None = None
        self._empty: Picture | None = None
        self._vouched = False  # the players say that the next picture matches the game
        self._said_empty = self._recording_due = False

    @property
    def watching(self) -> bool:
        return self._watcher is not None

    @property
    def calibration(self) -> Calibration | None:
        return self._tracker.calibration if self._tracker else None

    @property
    def picture(self) -> Picture | None:
        """The last in which the board lay still and in plain view."""
        return self._picture

    @property
    def busy(self) -> bool:
        """A move may have been made that is not read yet."""
        return self._watcher is not None and (self._watcher.moving or not self._watcher.reading.settled)

    @property
    def stall(self) -> Stall | None:
        if self._watcher is None:
            return Stall("moving") if self.tracking == "idle" and self._stillness.unrest else None
        stall = self._watcher.stall
        return (
            Stall(stall.cause, tuple(sorted(space_at(*space) for space in stall.spaces))) if stall else None
        )

    def vouch(self) -> None:
        self._vouched = not self.watching
        self._stillness.look_again()

    def picture_empty_board(self) -> None:
        """Tiles, doors and tokens are laid, and no figure yet."""
        self._said_empty = True
        self._stillness.look_again()

    def show_way(self, pixel: Point) -> None:
        if self.finder and self.finder.show(pixel):
            self._stillness.look_again()

    def step(
        self, frame: Frame | None, now: float, paused: bool, game: Game, hints: Callable[[], Hints]
    ) -> list[Observation]:
        """`game` only says which board to look for, and what to call the figures found on it."""
        # The scenario's result can still be taken back, so its board is watched until that is confirmed.
        scenario = game.state.scene.scenario if game.state.phase in ("set_up", "turn", "result") else ""
        if scenario != self._scenario:
            self._open(scenario, game)
            return self._stop("idle", now) or [Surveyed(now, Pieces())]
        if frame is None or paused:
            return self._stop("paused" if paused else "off", now)
        if not (self._boards.calibration or self._boards.settings.cameras.find_board):
            return self._stop("uncalibrated", now)
        if not scenario:
            return self._stop("idle", now)
        laying = isinstance(game.question, Confirm) and game.state.phase == "set_up"
        if frame is self._frame or (content := content_of(frame)) is None:
            self.seen_at = self.seen_at if self.busy else now
            return self._take_up(now, game, laying)
        resized, self._frame = self._frame is None or self._frame.size != frame.size, frame
        if resized or laying:
            self._tracker = self._watcher = None
        if self.tracking not in ("watching", "lost"):
            self.tracking = "idle"
        try:
            if self._watcher:
                return self._follow(self._watcher, self._watcher.see(content, frame.time, hints), now)
            self._stillness.region = self._region(frame.size)
            if (picture := self._stillness.see(content, frame.time)) is not None:
                self._stills[1:] = [each for each in self._stills[1:] if each[1]]
                self._stills.append((picture, self._said_empty))
                self._said_empty = False
        except PictureError:
            return []
        return self._take_up(now, game, laying)

    def believe(self, pieces: Pieces, in_play: bool) -> None:
        """The arbiter, or the players, may know better than the camera where its pieces are."""
        if self._watcher is None or self._picture is None:
            return
        tracker, figures = self._watcher.tracker, survey.on_grid(pieces.seen)
        if figures != tracker.figures:
            tracker.correct(figures)
            if recorder := self._recordings.board():
                recorder.correct(figures)
        if pieces.cardboard.seen != self._cardboard:
            self._lay(tracker, pieces.cardboard.seen)
        if self._recording_due and in_play:
            self._recording_due = False
            self._recordings.start_board(tracker, self._picture, self._empty)

    def picture_of(self, spaces: Iterable[str]) -> tuple[Picture, tuple[Ring, ...]] | None:
        """The part of the last picture round these spaces, and a ring on each."""
        if self._tracker is None or self._picture is None:
            return None
        calibration, ringed = self._tracker.calibration, [position(space) for space in spaces]
        around = {(col + x, row + y) for col, row in ringed for x in (-1, 1) for y in (-1, 1)} or self._spaces
        left, top, width, height = calibration.region(around)
        right, bottom, left, top = left + width, top + height, max(left, 0), max(top, 0)
        rings = tuple(
            (x + across // 2 - left, y + down // 2 - top, max(across, down) * 6 // 10)
            for x, y, across, down in (calibration.region([space]) for space in ringed)
        )
        return self._picture[top:bottom, left:right], rings

    def _open(self, scenario: str, game: Game) -> None:
        near = (self.finder and self.finder.near) or self._boards.calibration
        self._scenario, self._tracker, self._empty, self._watcher = scenario, None, None, None
        self._stills, self.finder = [], None
        if scenario:
            layout = layout_of(game.referee.scenario)
            self._spaces, self._doors = set(layout.spaces), tuple(game.state.scene.open_doors)
            if self._boards.settings.cameras.find_board:
                self.finder = Finder(layout, self._meanwhile, near)

    def _region(self, size: tuple[int, int]) -> Region:
        """Until the map is found, the picture's middle: people move along its edges."""
        if near := self.finder.near if self.finder else self._boards.calibration:
            return near.resized(size).region(self._spaces)
        return size[0] // 5, size[1] // 8, size[0] * 3 // 5, size[1] * 3 // 4

    def _lay(self, tracker: Tracker, cardboard: Facts) -> None:
        self._cardboard = cardboard
        survey.lay(tracker, self._doors, cardboard)

    def _stop(self, why: Tracking, now: float) -> list[Observation]:
        watched, self.tracking, self._watcher = self.tracking == "watching", why, None
        if why != "lost":
            self._stillness.look_again()
        return [Surveyed(now, Pieces())] if watched else []

    def _follow(self, watcher: Watcher, reading: Reading | None, now: float) -> list[Observation]:
        since = self.seen_at
        if not self.busy:
            self.seen_at = now
        if reading is None or reading.pointing or watcher.picture is None:
            return self._finger(reading, now)
        if recorder := self._recordings.board(watcher.picture):
            recorder.add(watcher.picture, reading)
        if reading.lost:
            return self._stop("lost", now)
        if not reading.settled:
            return []
        self._picture, changes = watcher.picture, _changes(reading.moves)
        others = (
            []
            if reading.sure
            else [(-log(g.chance), _changes(g.moves)) for g in reading.others if g.chance >= LIKELY]
        )
        if not reading.sure and changes and all(other for _, other in others):
            others.append((NOTHING_MOVED * len(changes), {}))
        arrivals = Counter(changes.values())
        mixed = {name for move in reading.moves if move.or_else for name in (move.name, *move.or_else)}
        mixed |= {label for label, space in changes.items() if space and arrivals[space] > 1}
        before, self._cardboard = self._cardboard, survey.cardboard_of(reading, self._doors)
        handled = before ^ self._cardboard
        unsure = frozenset(fact for fact in handled if _unsure(fact, reading))
        moved = Moved(now, since, changes, tuple(others), frozenset(mixed), handled, unsure)
        return [moved] if changes or others or handled else []

    def _finger(self, reading: Reading | None, now: float) -> list[Observation]:
        finger = reading.pointing if reading else None
        return [Pointed(now, space_at(*finger.space), finger.figure or "")] if finger else []

    def _take_up(self, now: float, game: Game, laying: bool) -> list[Observation]:
        """Starts from the oldest still picture, once the map has been looked for in it."""
        if not self._stills:
            return []
        picture, said_empty = self._stills[0]
        figures = survey.on_grid(Pieces.as_in(game).seen)
        if self._tracker and not (reading := self._tracker.restart(picture, figures)).lost:
            found: tuple[Tracker, Reading] | None = self._tracker, reading
        elif (found := self._find(picture, figures, laying)) is None and self.finder and self.finder.busy:
            self._tracker = None
            return []
        del self._stills[0]
        if found is None:
            return self._stop("lost", now)
        return self._start(picture, now, game, *found, said_empty if laying or said_empty else None)

    def _find(
        self, picture: Picture, figures: dict[str, Space], laying: bool
    ) -> tuple[Tracker, Reading] | None:
        """Where it lay at set-up; else wherever it is seen; else where it was calibrated by hand."""
        boards, finder = self._boards, self.finder
        fresh = finder is not None and (laying or finder.busy)
        if not fresh and (found := survey.as_kept(boards, self._scenario, self._spaces, picture, figures)):
            return found
        if finder and ((located := finder.look(picture)) is None or finder.question):
            return None
        kept = boards.empty_board(self._scenario)
        empty = self._empty if self._empty is not None or kept is None else kept[0]
        tracker = None
        if finder and located and located.calibration and usable(located):
            tracker = Tracker(located.calibration, self._spaces, picture, figures, empty)
        elif near := finder.near if finder else boards.calibration:
            tracker = survey.as_calibrated(near, self._spaces, picture, figures, empty, self._vouched)
        return (tracker, tracker.restart(picture, figures)) if tracker else None

    def _start(
        self, picture: Picture, now: float, game: Game, tracker: Tracker, reading: Reading, empty: bool | None
    ) -> list[Observation]:
        """`empty` is whether the board is said to be; None once it is set up."""
        pieces = Pieces.as_in(game)
        self._tracker = tracker
        if not reading.settled:
            return []
        if empty is not None and survey.looks_empty(tracker.census(), len(pieces.seen), empty):
            self._empty = picture
            self._boards.keep_empty_board(self._scenario, picture, tracker.calibration)
            tracker = self._tracker = Tracker(tracker.calibration, self._spaces, picture, {}, picture)
        self._lay(tracker, pieces.cardboard.seen)
        setting_up = game.state.phase == "set_up"
        changes = {} if self._vouched else survey.differences(tracker.census(), pieces.seen, setting_up)
        self.tracking, self.seen_at, self._picture = "watching", now, picture
        self._watcher, self._vouched, self._recording_due = (
            None if self._stills else Watcher(tracker),
            False,
            True,
        )
        if setting_up or len(changes) > FEW:
            return [Surveyed(now, pieces.see(changes, now).agreed(pieces.labels))]
        moved = [Moved(now, now, changes, ((NOTHING_MOVED, {}),))] if changes else []
        return [Surveyed(now, pieces), *moved]


def _changes(moves: Iterable[Move]) -> dict[str, str]:
    return {move.name: space_at(*move.end) if move.end else "" for move in moves}


def _unsure(fact: str, reading: Reading) -> bool:
    if is_door(fact):
        return survey.sides(fact) in reading.unsure_doors
    return position(spaces_of(fact)[0]) in reading.unsure_tokens
