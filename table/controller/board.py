"""The board camera: finds the board, keeps the tracker in step, and tells `Moves` what it sees."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from hardware.cameras.frame import Frame
from table.content.drawing import position, space_at
from table.controller.explain import destinations
from table.controller.eye import Eye
from table.controller.moves import Moves
from table.controller.play import Play
from table.controller.recording import Recordings
from table.controller.rig import Rig
from table.controller.standing import Places, Standing, guild_of, is_stranger, places
from table.controller.view import Doubt, Tracking
from table.rules.questions import Confirm
from table.rules.state import GUILDS
from vision.board import lines
from vision.board.calibration import Space, size_of
from vision.board.tracker import Move, Reading, Tracker
from vision.pictures import Picture
from vision.stillness import Region

HOLD = 0.5
FEW = 3  # differences that are asked about; more than these are a board to rebuild
LIKELY = 0.05  # the least chance of another reading that is worth offering


class Board:
    def __init__(self, play: Play, moves: Moves, rig: Rig, recordings: Recordings) -> None:
        self.tracking: Tracking = "off"
        self.covered = False
        self.eye = Eye(HOLD)
        self._play, self._moves, self._rig, self._recordings = play, moves, rig, recordings
        self._scenario = ""
        self._tracker: Tracker | None = None
        self._following = False  # the tracker has seen every still picture since it was started
        self._vouched = False  # the players say that the next picture matches the game
        self._said_empty = False
        self._picture: Picture | None = None
        self._empty: Picture | None = None
        self._strangers = count(1)
        self._odd: tuple[str, str] | None = None
        self._excused: set[tuple[str, str]] = set()
        self._healed_at = -1
        self._recording_due = False
        self._region: tuple[tuple[int, int], Region] | None = None  # a frame's size, and the board in it
        self._shown: tuple[Doubt, Doubt] | None = None

    @property
    def doubt(self) -> Doubt | None:
        """With the part of the picture that it is about."""
        doubt = self._moves.asking.doubt
        if doubt is None or self._tracker is None or self._picture is None:
            return doubt
        if self._shown is None or self._shown[0] is not doubt:
            self._shown = doubt, _illustrated(doubt, self._tracker, self._picture)
        return self._shown[1]

    def vouch(self) -> None:
        self._moves.trust_game()
        self._vouched = not self._following
        self.eye.look_again()

    def picture_empty_board(self) -> None:
        """Tiles, doors and tokens are laid, and no figure yet."""
        self._said_empty = True
        self.eye.look_again()

    def step(self, frame: Frame | None, paused: bool) -> None:
        game = self._play.game
        scenario = game.state.scene.scenario if game.state.phase in ("set_up", "turn") else ""
        if scenario != self._scenario:
            self._scenario, self._tracker, self._empty, self._region = scenario, None, None, None
            self._excused.clear()
            self._stop("idle")
        if frame is None or paused:
            self._stop("paused" if paused else "off")
        elif self._rig.calibration is None or not scenario:
            self._stop("idle" if self._rig.calibration else "uncalibrated")
        else:
            self._watch(frame)

    def _stop(self, why: Tracking) -> None:
        if self._moves.watched:
            self._moves.trust_game()
        self.tracking, self._following, self._moves.watched, self.covered = why, False, False, False
        if why != "lost":
            self.eye.look_again()

    def _watch(self, frame: Frame) -> None:
        assert self._rig.calibration is not None
        if self.tracking not in ("watching", "lost"):
            self.tracking = "idle"
        if self._region is None or self._region[0] != frame.size:
            self._tracker, self._following = None, False
            self._region = frame.size, self._rig.calibration.resized(frame.size).region(self._spaces())
        self._keep_in_step()
        if (picture := self.eye.still(frame, self._region[1])) is not None:
            self._read(picture)
        if self._following and self._healed_at != self._play.saved.revision and not self.eye.moving:
            self._heal()

    def _read(self, picture: Picture) -> None:
        question = self._play.game.question
        if isinstance(question, Confirm):  # tiles, doors and tokens are still being laid
            self._tracker, self._following = None, False
        if self._tracker is None or not self._following:
            self._start(picture)
            return
        reading = self._tracker.see(picture, self._hints())
        if recorder := self._recordings.board(picture):
            recorder.add(picture, reading)
        if self._settled(reading, picture):
            self._follow(reading)
            self._audit()
            self._healed_at = -1

    def _settled(self, reading: Reading, picture: Picture) -> bool:
        self.tracking = "lost" if reading.lost else "watching"
        self.covered = not reading.settled and not reading.lost
        self._moves.watched = self._following and not reading.lost
        if reading.lost:
            self._stop("lost")
        if reading.settled:
            self._picture = picture
        return reading.settled

    def _start(self, picture: Picture) -> None:
        game = self._play.game
        wanted = places(game)
        self._tracker, reading = self._find(picture, self._named(wanted))
        self._following = reading.settled
        if not self._settled(reading, picture) or self._tracker is None:
            return
        if isinstance(game.question, Confirm) and self._looks_empty(self._tracker, len(wanted)):
            self._empty = picture
            self._rig.keep_empty_board(self._scenario, picture, self._tracker.calibration)
            self._tracker = Tracker(self._tracker.calibration, self._spaces(), picture, {}, picture)
        self._said_empty = False
        standing = Standing(dict(wanted), dict(wanted))
        if not self._vouched:
            standing.see(self._differences(wanted))
        acts = standing.acts()
        if game.state.phase == "set_up" or len(acts) > FEW:
            standing.agree(act.figure for act in acts if not is_stranger(act.figure))
        else:
            standing.unsure = {act.figure for act in acts}
        standing.mixed = {space for space in wanted.values() if list(wanted.values()).count(space) > 1}
        self._moves.standing, self._vouched = standing, False
        self._moves.look()
        self._tracker.correct(self._named(standing.seen))
        self._recording_due = True

    def _looks_empty(self, tracker: Tracker, monsters: int) -> bool:
        """A few tokens may pass for figures, so the players' word outweighs those."""
        seen = [one for there in tracker.census().seen.values() for one in there]
        return not seen or (self._said_empty and sum(one.clear for one in seen) < monsters / 3)

    def _find(self, picture: Picture, figures: dict[str, Space]) -> tuple[Tracker | None, Reading]:
        """Where the board last lay; else by its printed lines; else by its picture from another day."""
        assert self._rig.calibration is not None
        spaces, calibration = self._spaces(), self._rig.calibration.resized(size_of(picture))
        if self._tracker and not (reading := self._tracker.restart(picture, figures)).lost:
            return self._tracker, reading
        kept = self._rig.empty_board(self._scenario)
        empty = self._empty if self._empty is not None else kept[0] if kept else None
        checked = lines.check(calibration, picture, spaces) if calibration.shows(spaces) else None
        if checked is None and kept:
            tracker = Tracker(kept[1], spaces, kept[0], {}, kept[0])
            if not (reading := tracker.restart(picture, figures)).lost:
                return tracker, reading
        if calibration.shows(spaces):
            tracker = Tracker(checked or calibration, spaces, picture, figures, empty)
            missing = tracker.census().against(figures)[0]
            if checked or self._vouched or len(missing) < len(figures) / 4:
                return tracker, tracker.restart(picture, figures)
        return self._tracker, Reading(False, False, {}, lost=True)

    def _differences(self, believed: Places) -> Places:
        """Where the last picture has the figures that are not where they are believed to be."""
        assert self._tracker is not None
        game, census = self._play.game, self._tracker.census()
        spare = [(space_at(*space), one.rim or "") for space, there in census.seen.items() for one in there]
        missing = []
        for figure, space in believed.items():
            if (space, guild_of(game, figure)) in spare:
                spare.remove((space, guild_of(game, figure)))
            else:
                missing.append(figure)
        found = {}
        for figure in list(missing):  # a base in the right space is that figure, whatever its rim looks like
            if sighting := next((each for each in spare if each[0] == believed[figure]), None):
                spare.remove(sighting)
                missing.remove(figure)
        for figure in missing:
            alike = [each for each in spare if each[1] == guild_of(game, figure)]
            nearest = min(alike, key=lambda each: _apart(each[0], believed[figure]), default=None)
            found[figure] = nearest[0] if nearest else ""
            if nearest:
                spare.remove(nearest)
        if game.state.phase == "set_up":
            found |= {self._stranger(rim): space for space, rim in spare if rim}
        return found

    def _follow(self, reading: Reading) -> None:
        assert self._tracker is not None
        standing = self._moves.standing
        before = dict(standing.seen)
        moved = self._moved(reading.moves, before)
        standing.see(moved)
        standing.mixed |= {space_at(*move.start) for move in reading.moves if move.or_else and move.start}
        standing.unsure = standing.unsure - set(moved) if reading.sure else standing.unsure | set(moved)
        if moved or not reading.sure:
            undone = {figure: before.get(figure, "") for figure in moved}
            others = () if reading.sure else reading.others
            self._moves.runners_up = [
                undone | self._moved(g.moves, before) for g in others if g.chance >= LIKELY
            ]
        self._moves.look()

    def _moved(self, moves: Iterable[Move], before: Places) -> Places:
        figures = {self._name(figure): figure for figure in before}
        return {
            figures.get(move.name) or self._stranger(move.name.partition("-")[0]): (
                space_at(*move.end) if move.end else ""
            )
            for move in moves
        }

    def _audit(self) -> None:
        """Following changes cannot notice its own slip. A count of the whole board, twice running, can."""
        standing = self._moves.standing
        misplaced = [(figure, space) for figure, space in self._differences(standing.seen).items() if space]
        odd = misplaced[0] if len(misplaced) == 1 and not is_stranger(misplaced[0][0]) else None
        if odd and odd == self._odd and odd not in self._excused:
            self._excused.add(odd)
            standing.see(dict([odd]))
            standing.unsure.add(odd[0])
        self._odd = odd

    def _heal(self) -> None:
        """A chore that the picture shows to be done already was a misread, which a touch has put right."""
        self._healed_at = self._play.saved.revision
        standing, game = self._moves.standing, self._play.game
        for chore in self._moves.chores:
            if chore.space and chore.origin and standing.seen.get(chore.figure) == chore.origin:
                others = {figure: space for figure, space in standing.seen.items() if figure != chore.figure}
                if self._differences(others | {chore.figure: chore.origin}).get(chore.figure) == chore.space:
                    standing.settle(chore.figure, places(game)[chore.figure])

    def _keep_in_step(self) -> None:
        if self._tracker is None or not self._following or self._picture is None:
            return
        figures = self._named(self._moves.standing.seen)
        if figures != self._tracker.figures:
            self._tracker.correct(figures)
            if recorder := self._recordings.board():
                recorder.correct(figures)
        if self._recording_due and self._play.game.state.phase == "turn":
            self._recording_due = False
            self._recordings.start_board(self._tracker, self._picture, self._empty)

    def _hints(self) -> dict[str, set[Space | None]]:
        hints: dict[str, set[Space | None]] = {}
        bound = [(chore.figure, chore.space) for chore in self._moves.chores]
        bound += [(act.figure, act.origin) for act in self._moves.standing.acts()]
        for stage in self._play.stages:
            bound += destinations(stage.game) if stage.safe else ()
        for figure, space in bound:
            hints.setdefault(self._name(figure), set()).add(position(space) if space else None)
        return hints

    def _spaces(self) -> set[Space]:
        plan = self._play.game.referee.board.plan
        return {position(space) for space in (*plan.spaces, *plan.blocked)}

    def _stranger(self, rim: str) -> str:
        return f"?{rim if rim in GUILDS else 'figure'}-new{next(self._strangers)}"

    def _name(self, figure: str) -> str:
        """The tracker knows a hero by its rim's colour before a dash."""
        if is_stranger(figure):
            return figure[1:]
        guild = guild_of(self._play.game, figure)
        return f"{guild}-{figure}" if guild else figure.replace("#", "-")

    def _named(self, figures: Places) -> dict[str, Space]:
        return {self._name(figure): position(space) for figure, space in figures.items()}


def _apart(one: str, other: str) -> int:
    return sum(abs(a - b) for a, b in zip(position(one), position(other), strict=True))


def _illustrated(doubt: Doubt, tracker: Tracker, picture: Picture) -> Doubt:
    spaces = [position(space) for each in doubt.seen if (space := each.origin or each.space)]
    around = {(col + x, row + y) for col, row in spaces for x in (-1, 1) for y in (-1, 1)} or tracker.spaces
    left, top, width, height = tracker.calibration.region(around)
    right, bottom, left, top = left + width, top + height, max(left, 0), max(top, 0)
    rings = []
    for ringed in spaces:
        x, y, across, down = tracker.calibration.region([ringed])
        rings.append((x + across // 2 - left, y + down // 2 - top, max(across, down) * 6 // 10))
    return replace(doubt, picture=picture[top:bottom, left:right].copy(), rings=tuple(rings))
