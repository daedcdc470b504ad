"""A game at the table: the parts that follow it, and what commands and buttons do to it."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from hardware.cameras.frame import Frame
from hardware.device import State
from table.controller import buttons
from table.controller import commands as c
from table.controller.autoplay import Autoplay
from table.controller.board import Board
from table.controller.moves import Moves
from table.controller.play import Play
from table.controller.recording import Recordings
from table.controller.rig import Rig
from table.controller.signals import Signals
from table.controller.tray import Tray
from table.controller.view import Doubt
from table.devices import Devices

DOUBLE_PRESS = 0.5  # seconds: a press this soon after the question changed was meant for the last one


class Sitting:
    def __init__(self, play: Play, rig: Rig, devices: Devices, rng: Random) -> None:
        self.play, self._devices = play, devices
        self.moves = Moves(play)
        self.autoplay = Autoplay(play, rng, rig.settings.dice)
        self.signals = Signals(play, devices)
        self.paused = False
        self.use(rig)

    def use(self, rig: Rig) -> None:
        """The cameras start afresh, since they may now see another view or other dice."""
        self.rig, self.autoplay.dice = rig, rig.settings.dice
        self.recordings = Recordings(rig.data, rig.settings)
        self.board = Board(self.play, self.moves, rig, self.recordings)
        self.tray = Tray(self.play, rig, self.recordings)
        self.play.listeners = [self.moves, self.tray, self.autoplay, self.signals]

    @property
    def doubt(self) -> Doubt | None:
        """Dice that are being asked for come before the board, and the board before unasked dice."""
        dice = self.tray.asking.doubt
        return dice if dice and dice.kind != "attack" else self.board.doubt or dice

    def jobs(self, now: float, lent: str) -> Iterator[tuple[str, Callable[[], None]]]:
        """One pass of the loop, in parts that may each fail without stopping the others."""
        yield "board", lambda: self.board.step(self._frame("board", lent), self.paused)
        yield "moves", partial(self.moves.step, now)
        yield "tray", lambda: self.tray.step(self._frame(self._tray_camera(), lent), now, self._board_busy())
        yield "autoplay", partial(self.let_table_play, now)
        yield "signals", self.signal

    def let_table_play(self, now: float) -> None:
        unmoved = any(chore.space for chore in self.moves.chores) or self.board.doubt is not None
        self.autoplay.step(now, unmoved if self.moves.watched else None)

    def signal(self) -> None:
        hints = self.rig.settings.play.hints
        self.signals.step(self.doubt, self.moves.chores, self.tray.state, self.autoplay.pending, hints)

    def do(self, command: c.Command) -> None:
        play = self.play
        match command:
            case c.Reply() | c.RollForMe() if command.question_id != play.game.question_id:
                pass
            case c.Reply():
                play.give([command.answer], "touch")
            case c.RollForMe():
                self.autoplay.roll(command.die)
            case c.Undo():
                play.undo_to(play.saved.position)
            case c.UndoTo():
                play.undo_to(command.step)
            case c.Redo():
                play.redo()
            case c.Settle():
                self.moves.asking.settle(command.doubt, command.option)
                self.tray.asking.settle(command.doubt, command.option)
            case c.FixFace():
                self.tray.fix(command.dice, command.die, command.face)
            case c.Track():
                self.paused = not command.on
            case c.BoardIsRight():
                self.board.vouch()
            case c.SetUpStep(done="tiles"):
                self._devices.measure_light()
            case c.SetUpStep(done="tokens"):
                self.board.picture_empty_board()
            case c.Point():
                self.signals.pointed = command.spaces
        self.moves.look()

    def confirm(self, seat: int | None, now: float) -> None:
        game, doubt = self.play.game, self.doubt
        who = doubt.who if doubt else game.question.who if game.question else ""
        if now < self.play.changed_at + DOUBLE_PRESS or not buttons.may_press(
            game, who, seat, self.rig.settings
        ):
            return
        if doubt:
            if (option := buttons.confirmed_option(doubt)) is not None:
                self.do(c.Settle(doubt.id, option))
        elif self.autoplay.pending:
            self.autoplay.hurry()
        elif answer := buttons.confirmed_answer(game):
            self.play.give([answer], "button")

    def _tray_camera(self) -> str:
        cameras = self.rig.settings.cameras
        shared = cameras.tray_region and self._devices.status()["tray"].state is State.OFF
        return "board" if shared else "tray"

    def _frame(self, camera: str, lent: str) -> Frame | None:
        return None if camera == lent else self._devices.frame(camera)

    def _board_busy(self) -> bool:
        """Dice may settle before the move that came first has been read."""
        doubt = self.moves.asking.doubt
        unread = self.board.eye.moving or self.board.covered
        return self.moves.watched and (
            unread or (doubt is not None and doubt.kind in ("move", "route", "illegal"))
        )
