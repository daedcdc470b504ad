"""A game at the table: the sources, the books, and what commands and buttons do to them."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from random import Random

from hardware.cameras.frame import Frame
from hardware.device import State
from table.controller import buttons
from table.controller import commands as c
from table.controller.autoplay import Autoplay
from table.controller.books import Books
from table.controller.gestures import Gestures
from table.controller.guide import Guide
from table.controller.play import Play
from table.controller.rig import Rig, tray_region
from table.controller.signals import Signals
from table.controller.view import DiceRead, TrayState
from table.devices import Devices
from table.evidence.arbiter import HIDDEN
from table.evidence.dice.source import DiceSource
from table.evidence.doubts import Doubt
from table.evidence.figures.source import FigureSource
from table.evidence.moves import expected
from table.evidence.observations import Landed, Moved, Pointed
from table.evidence.pieces import Pieces
from table.evidence.recording import Recordings
from table.rules import legal
from table.rules.answers import Done, Early
from table.rules.game import offered
from table.rules.questions import Roll

DOUBLE_PRESS = 0.5  # seconds: a press this soon after the question changed was meant for the last one
BOARD_FIRST = 2.0  # seconds that a throw waits for a move that may have come before it


class Sitting:
    def __init__(self, play: Play, rig: Rig, devices: Devices, rng: Random) -> None:
        self.play, self._devices = play, devices
        self.books = Books(play)
        self.autoplay = Autoplay(play, self.books.tell, rng, rig.settings.dice)
        self.signals = Signals(play, devices)
        self.guide = Guide()
        self.gestures = Gestures(play, self.books)
        self.paused = False
        self._landed: list[Landed] = []
        play.listeners = [self.autoplay, self.signals, self.gestures]
        self.use(rig)

    def use(self, rig: Rig) -> None:
        """The cameras start afresh, since they may now see another view or other dice."""
        self.rig, self.autoplay.dice = rig, rig.settings.dice
        self.recordings = Recordings(rig.data, rig.settings)
        self.board = FigureSource(rig, self.recordings, self._devices.meanwhile)
        self.tray = DiceSource(rig, self.recordings)
        self.books.use((rig.settings.dice.attack_dice, rig.settings.dice.defense_dice))

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Not those that a picture of the board may be about to settle."""
        doubts, board = () if self.books.arbiter.behind else self.books.doubts, self.board
        return tuple(
            each for each in doubts if not board.busy or each.at <= board.seen_at or each.kind == "face"
        )

    @property
    def doubt(self) -> Doubt | None:
        """The one question on the screen. Those about dice that are still lying there come first."""
        asked = [each for each in self.doubts if each.pressing]
        return min(asked, key=lambda each: each.kind not in ("face", "count"), default=None)

    @property
    def dice(self) -> DiceRead | None:
        landed = self._throw_shown()
        return (
            DiceRead(hash((landed.at, landed.dice)), landed.dice, landed.picture, landed.on_trial)
            if landed
            else None
        )

    @property
    def tray_state(self) -> TrayState:
        question, doubt = self.play.game.question, self.doubt
        if not self.tray.on or self.tray.moving:
            return "reading" if self.tray.on else "off"
        if doubt and doubt.kind in ("face", "count"):
            return "unsure"
        return "waiting" if isinstance(question, Roll) and question.owed else "idle"

    @property
    def pondering(self) -> bool:
        """Not while the board is hidden: its next picture will have all that explained afresh.
        Nor with no camera, when there is nothing to be ready for."""
        return self.books.arbiter.behind or (
            self.books.arbiter.pondering
            and (self.board.watching or self.tray.on)
            and not (self.board.busy and self.play.now > self.board.seen_at + HIDDEN)
        )

    def jobs(self, now: float, lent: str) -> Iterator[tuple[str, Callable[[], None]]]:
        """One pass of the loop, in parts that may each fail without stopping the others."""
        yield "board", partial(self._watch_board, now, lent)
        yield "tray", partial(self._watch_tray, now, lent)
        yield "gestures", lambda: self.gestures.step(now, self.doubt)
        if self.pondering:
            yield "arbiter", lambda: self.books.arbiter.ponder()
        yield "books", self.books.write
        yield "retelling", self.books.retell
        yield "autoplay", partial(self._let_table_play, now)
        yield "verdict", partial(self.books.judge, now)
        yield "signals", self._signal
        yield "guide", self._teach

    def do(self, command: c.Command) -> None:
        play, books = self.play, self.books
        match command:
            case c.Reply() | c.RollForMe() if command.question_id != play.game.question_id:
                pass
            case c.Reply():
                books.tell(command.answer, "touch")
                for answer in takewhile(lambda answer: play.game.allows(answer), command.then):
                    books.tell(answer, "touch", follows=True)
            case c.Pause():
                self.autoplay.paused = command.on
            case c.TakeUp():
                self.autoplay.taken_up = True
            case c.Next():
                self.autoplay.hurry()
            case c.Choose(question=question) if question == play.game.question:
                books.tell(command.answer, "touch")
            case c.Choose(question=question) if question == play.picks.get(question.who):
                legal.check(play.game.referee, question, command.answer)
                books.tell(Early(question.who, offered(question), command.answer), "touch")
            case c.RollForMe():
                self.autoplay.roll(command.die)
            case c.Undo() | c.UndoTo():
                if play.undo_to(command.step if isinstance(command, c.UndoTo) else play.saved.position):
                    books.jumped()
            case c.Redo():
                if play.redo():
                    books.jumped()
            case c.Settle():
                self._settle(command.doubt, command.option)
            case c.FixFace():
                if (
                    (landed := self._throw_shown())
                    and self.dice
                    and self.dice.id == command.dice
                    and command.die >= 0
                ):
                    books.observe(self.tray.fix(landed, command.die, command.face))
            case c.AllTold():
                books.end_retelling(all_told=True)
            case c.Track():
                self.paused = not command.on
            case c.BoardIsRight():
                self.board.vouch()
                books.vouch(Pieces.as_in(play.game) if self.board.watching else Pieces())
            case c.SetUpStep(done="tiles"):
                self._devices.measure_light()
            case c.SetUpStep(done="tokens"):
                self.board.picture_empty_board()
            case c.ShowWay():
                self.board.show_way(command.pixel)
            case c.Point():
                self.signals.pointed = command.spaces

    def confirm(self, seat: int, now: float) -> None:
        """Steps to the next choice, if there are any; else says yes, or that the player has finished."""
        game, doubt, gestures = self.play.game, self.doubt, self.gestures
        who = doubt.who if doubt else game.question.who if game.question else ""
        asked = buttons.may_press(game, who, seat, self.rig.settings)
        if now < self.play.changed_at + DOUBLE_PRESS:
            return
        if asked and not doubt and self.autoplay.pending:
            self.autoplay.hurry()
        elif (
            gestures.press(who if asked else buttons.guild_at(game, seat), asked, doubt, self.tray.on, now)
            or not asked
        ):
            pass
        elif doubt:
            if buttons.confirms(doubt):
                self._settle(doubt.id, 0)
        elif answer := buttons.confirmed_answer(game):
            self.books.tell(answer, "button")

    def hold(self, seat: int, now: float) -> None:
        """Rests; or ends the turn of a hero that could still attack."""
        game = self.play.game
        guild = buttons.guild_at(game, seat)
        if buttons.may_rest(game, guild):
            self.books.rest(guild)
        elif buttons.is_acting(game, guild):
            self.books.tell(Done(), "button")

    def _settle(self, id: int, number: int) -> None:
        doubt = next((each for each in self.doubts if each.id == id), None)
        if doubt is None or not 0 <= number < len(doubt.options):
            return
        if doubt.options[number].kind == "use_dice":
            landed = next(each for each in self.books.arbiter.throws if each.at == doubt.at)
            self.books.observe(self.tray.confirm(landed))
        else:
            self.books.settle(doubt, doubt.options[number])

    def _throw_shown(self) -> Landed | None:
        """The one that is being asked about, or else the last."""
        throws, doubt = self.books.arbiter.throws, self.doubt
        asked = [
            each
            for each in throws
            if doubt and doubt.kind in ("face", "count", "throw") and each.at == doubt.at
        ]
        return (asked or throws)[-1] if throws else None

    def _watch_board(self, now: float, lent: str) -> None:
        books, game = self.books, self.play.game
        if books.arbiter.behind:
            return
        if books.pieces.watched:
            self.board.believe(books.pieces, game.state.phase == "turn")
        hints = partial(expected, books.arbiter.best)
        for seen in self.board.step(self._frame("board", lent), now, self.paused, game, hints):
            if isinstance(seen, Pointed):
                self.gestures.point(seen, self.doubt)
                continue
            known = {each.at for each in books.arbiter.throws}  # a correction of one of these can wait
            thrown = {
                each.at: each for each in self._landed if isinstance(seen, Moved) and each.at not in known
            }
            self._landed = [each for each in self._landed if each.at not in thrown]
            books.observe(seen, list(thrown.values()))
            if self.board.calibration:
                self.signals.follow(self.board.calibration, self.rig.lights_home)

    def _watch_tray(self, now: float, lent: str) -> None:
        shared = self.rig.settings.cameras.tray_region and self._devices.status()["tray"].state is State.OFF
        frame = self._frame("board" if shared else "tray", lent)
        self._landed += self.tray.step(frame, tray_region(self.rig.settings, frame.size) if frame else None)
        while (
            self._landed
            and not self.books.arbiter.behind
            and (not self.board.busy or now >= self._landed[0].at + BOARD_FIRST)
        ):
            self.books.observe(self._landed.pop(0))

    def _let_table_play(self, now: float) -> None:
        if self.books.arbiter.behind:
            return
        unmoved = any(chore.space for chore in self.books.chores) or self.doubt is not None
        self.autoplay.step(now, unmoved if self.board.watching else None)

    def _teach(self) -> None:
        if self.rig.settings.play.guided:
            buttons = any(self.rig.settings.buttons.confirm)
            guessing = any(not each.asked for each in self.doubts)
            self.guide.follow(self.play.game, self.play.events, guessing, buttons)
        elif self.guide.lesson:
            self.guide = Guide()

    def _signal(self) -> None:
        hints, stall = self.rig.settings.play.hints, self.board.stall
        self.signals.step(
            self.doubt,
            self.doubts,
            self.books.chores,
            self.tray_state,
            self.autoplay.pending,
            hints,
            stall.spaces if stall else (),
            self.gestures.proposal,
        )

    def _frame(self, camera: str, lent: str) -> Frame | None:
        return None if camera == lent else self._devices.frame(camera)
