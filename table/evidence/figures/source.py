"""The board camera: finds the board, and reports the pieces that move on it."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import log
from typing import Literal

from hardware.cameras.frame import Frame
from table.content.drawing import position, space_at
from table.evidence.figures import survey
from table.evidence.frames import Stall, content_of
from table.evidence.observations import Moved, Observation, Ring, Surveyed
from table.evidence.pieces import Pieces, Places
from table.evidence.recording import Recordings
from table.rules.game import Game
from table.rules.questions import Confirm
from vision.board.calibration import Space
from vision.board.hypotheses import Hints
from vision.board.tracker import Move, Reading, Tracker
from vision.board.watcher import HOLD, Watcher
from vision.pictures import Picture, PictureError
from vision.stillness import Stillness

Tracking = Literal["off", "uncalibrated", "idle", "paused", "watching", "lost"]
FEW = 3  # differences that may be moves; more than these are a board to rebuild
LIKELY = 0.05  # the least chance of another reading that is worth weighing
NOTHING_MOVED = 2.5  # its cost, when the camera is unsure


class FigureSource:
    def __init__(self, boards: survey.Boards, recordings: Recordings) -> None:
        self.tracking: Tracking = "off"
        self.seen_at = 0.0  # when the board last lay still and in plain view
        self._boards, self._recordings = boards, recordings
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

    def step(
        self, frame: Frame | None, now: float, paused: bool, game: Game, hints: Callable[[], Hints]
    ) -> list[Observation]:
        """`game` only says which board to look for, and what to call the figures found on it."""
        # The scenario's result can still be taken back, so its board is watched until that is confirmed.
        scenario = game.state.scene.scenario if game.state.phase in ("set_up", "turn", "result") else ""
        if scenario != self._scenario:
            plan = game.referee.board.plan
            self._scenario, self._tracker, self._empty, self._watcher = scenario, None, None, None
            self._spaces = {position(space) for space in (*plan.spaces, *plan.blocked)}
            return self._stop("idle", now) or [Surveyed(now, Pieces())]
        if frame is None or paused:
            return self._stop("paused" if paused else "off", now)
        if self._boards.calibration is None or not scenario:
            return self._stop("idle" if self._boards.calibration else "uncalibrated", now)
        if frame is self._frame or (content := content_of(frame)) is None:
            self.seen_at = self.seen_at if self.busy else now
            return []
        resized, self._frame = self._frame is None or self._frame.size != frame.size, frame
        laying = isinstance(game.question, Confirm) and game.state.phase == "set_up"
        if resized or laying:
            self._tracker = self._watcher = None
        if self.tracking not in ("watching", "lost"):
            self.tracking = "idle"
        try:
            if self._watcher:
                return self._follow(self._watcher, self._watcher.see(content, frame.time, hints), now)
            self._stillness.region = self._boards.calibration.resized(frame.size).region(self._spaces)
            picture = self._stillness.see(content, frame.time)
        except PictureError:
            return []
        return [] if picture is None else self._start(picture, now, game, laying)

    def believe(self, pieces: Places, in_play: bool) -> None:
        """The arbiter, or the players, may know better than the camera where its pieces are."""
        if self._watcher is None or self._picture is None:
            return
        tracker, figures = self._watcher.tracker, survey.on_grid(pieces)
        if figures != tracker.figures:
            tracker.correct(figures)
            if recorder := self._recordings.board():
                recorder.correct(figures)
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

    def _stop(self, why: Tracking, now: float) -> list[Observation]:
        watched, self.tracking, self._watcher = self.tracking == "watching", why, None
        if why != "lost":
            self._stillness.look_again()
        return [Surveyed(now, Pieces())] if watched else []

    def _follow(self, watcher: Watcher, reading: Reading | None, now: float) -> list[Observation]:
        since = self.seen_at
        if not self.busy:
            self.seen_at = now
        if reading is None or watcher.picture is None:
            return []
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
            others.append((NOTHING_MOVED, {}))
        arrivals = Counter(changes.values())
        mixed = {name for move in reading.moves if move.or_else for name in (move.name, *move.or_else)}
        mixed |= {label for label, space in changes.items() if space and arrivals[space] > 1}
        return [Moved(now, since, changes, tuple(others), frozenset(mixed))] if changes or others else []

    def _start(self, picture: Picture, now: float, game: Game, laying: bool) -> list[Observation]:
        pieces = Pieces.as_in(game)
        figures, tracker = survey.on_grid(pieces.seen), self._tracker
        if tracker is None or (reading := tracker.restart(picture, figures)).lost:  # not where it last lay
            found = survey.find(
                self._boards, self._scenario, self._spaces, picture, figures, self._empty, self._vouched
            )
            if found is None:
                return self._stop("lost", now)
            tracker, reading = found
        self._tracker = tracker
        if not reading.settled:
            return []
        if laying and survey.looks_empty(tracker.census(), len(figures), self._said_empty):
            self._empty = picture
            self._boards.keep_empty_board(self._scenario, picture, tracker.calibration)
            tracker = self._tracker = Tracker(tracker.calibration, self._spaces, picture, {}, picture)
        setting_up = game.state.phase == "set_up"
        changes = {} if self._vouched else survey.differences(tracker.census(), pieces.seen, setting_up)
        self.tracking, self.seen_at, self._picture, self._watcher = "watching", now, picture, Watcher(tracker)
        self._said_empty, self._vouched, self._recording_due = False, False, True
        if setting_up or len(changes) > FEW:
            return [Surveyed(now, pieces.see(changes, now).agreed(pieces.labels))]
        moved = [Moved(now, now, changes, ((NOTHING_MOVED, {}),))] if changes else []
        return [Surveyed(now, pieces), *moved]


def _changes(moves: Iterable[Move]) -> dict[str, str]:
    return {move.name: space_at(*move.end) if move.end else "" for move in moves}
