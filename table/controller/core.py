"""The table itself, with no thread and no clock of its own: `send` it commands and call `step`."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from hardware import machine
from hardware.device import Clock, State
from hardware.watchdog import Watchdog
from table.content import boxes
from table.content.packs import load_content
from table.controller import commands as c
from table.controller.notices import Notices
from table.controller.photos import NONE, Album
from table.controller.play import Play
from table.controller.rig import Rig
from table.controller.sitting import Sitting
from table.controller.speech import Request, VoiceState
from table.controller.view import View
from table.devices import Devices
from table.guests import Reception
from table.rules.questions import Confirm
from table.rules.rulebook import Refused
from table.saves import Library, SavedGame, StorageError
from table.settings import Settings, SettingsFile

WATCHING = 0.05  # seconds between steps while a camera or a button may have news
RESTING = 0.2
RETRY_DISK = 1.0
STALLED_SPACES = 4  # that are named
RETRY_JOB = 10.0  # a part that failed waits this long, or until the game moves on
log = logging.getLogger(__name__)


class Controller:
    def __init__(
        self,
        config: Path,
        data: Path,
        clock: Clock = time.monotonic,
        seed: int | None = None,
        devices: Devices | None = None,
    ) -> None:
        self.config, self.data = config, data
        self.saves = Library(data)
        self.saves.lock()
        self.reception = Reception(data)
        self.album = Album(data)
        self.watchdog = Watchdog(clock)
        self.on_view: Callable[[View], None] = lambda view: None
        self.followers: list[Callable[[View], None]] = []  # the other front ends; none may keep us waiting
        self._voice, self._for_voice = VoiceState(), Request()
        self._clock, self._rng, self._notices = clock, Random(seed), Notices()
        self._settings = SettingsFile(config)
        self._first_start = not config.exists() and not self.saves.latest()
        self.devices = devices or Devices(self.settings, folder=config.parent, clock=clock)
        self._sitting: Sitting | None = None
        self._lent = ""
        self._unsaved: tuple[float, Callable[[], Any]] | None = None  # when to try what again
        self._failed: dict[str, tuple[int, float]] = {}
        self._activity = 0
        self._hands = self._stopped = False
        self._load_files()
        self.view = View(0, self.content, self.settings)
        self._publish()

    @property
    def settings(self) -> Settings:
        return self._settings.current

    @property
    def journal(self) -> SavedGame | None:
        return self._sitting.play.saved if self._sitting else None

    def send(self, command: c.Command, future: "Future[Any] | None" = None) -> "Future[Any]":
        """Whatever goes wrong ends up in the future, and in a notice."""
        future = future or Future()
        result, failure = None, None
        try:
            result = self._do(command)
        except Exception as error:
            failure = error
            self._explain(error, command)
        self._run_game()
        self._publish()
        if failure:
            future.set_exception(failure)
        else:
            future.set_result(result)
        return future

    def step(self) -> float:
        """Does all that is due, and returns the seconds until it should be called again."""
        self.watchdog.beat("game")
        self._attempt("devices", self.devices.tick)
        for press in self.devices.presses():
            self._activity += 1
            if press.button == "repeat":
                self.send(c.AskVoice())
            elif press.seat is None:
                self.send(c.Undo() if press.button == "undo" else c.ShutDown(machine.is_appliance()))
            elif (sitting := self._sitting) and not self._unsaved:
                act = sitting.hold if press.button == "hold" else sitting.confirm
                self._attempt("button", partial(act, press.seat, self._clock()))
        self._run_game()
        self._publish()
        if self._sitting and self._sitting.pondering and not (self._unsaved or self._failed):
            return 0.0
        listening = any(self.view.devices[name].state is State.OK for name in ("board", "tray", "buttons"))
        return WATCHING if listening else RESTING

    def close(self) -> None:
        self.watchdog.forget("game")
        self._sitting = None
        self.devices.close()
        self.saves.close()

    def _do(self, command: c.Command) -> Any:
        match command:
            case c.NewGame():
                self._sit(self.saves.create(self.content, command.state))
            case c.OpenGame():
                self._sit(self.saves.open(command.save))
            case c.CloseGame():
                self._sit(None)
            case c.Dismiss():
                self._notices.dismiss(command.notice)
            case c.ChangeSettings():
                self._settings.change(command.changes)
                self._settings.save()
                self._first_start = False
                self._reload(everything=False)
            case c.ReloadSettings():
                self._settings = SettingsFile(self.config)
                self._reload(everything=True)
            case c.Lend():
                self._lent = command.camera
            case c.ShutDown():
                self._shut_down(command.power_off)
            case c.AskVoice():
                self._for_voice = Request(self._for_voice.id + 1, command.wish)
            case c.VoiceReport():
                self._voice, self.devices.voiced = command.state, command.state.speaker.state is State.OK
                if self._sitting:
                    self._sitting.autoplay.being_told = command.speaking
            case c.Call():
                return command.job(self)
            case _ if self._sitting:
                before = self._sitting.play.saved.revision
                self._sitting.do(command)
                if self._sitting.play.saved.revision != before:
                    self._disk_works()
        return None

    def _sit(self, saved: SavedGame | None) -> None:
        if self._sitting:
            self._sitting.signals.close()
        self._sitting = None
        self._disk_works()
        self._failed.clear()
        self._notices.clear("cannot_open", "refused", "error")
        if saved:
            play = Play(saved, self._clock, self.view.told)
            self._sitting = Sitting(play, self._rig, self.devices, self._rng)

    def _shut_down(self, power_off: bool) -> None:
        try:
            if power_off:
                machine.power_off()
        except OSError as error:
            self._notices.tell("cannot_power_off", detail=str(error))
        else:
            self._stopped = True

    def _load_files(self) -> None:
        packs = self.settings.play.packs
        self._loaded = load_content(
            self._settings.resolve(packs) if packs else self.data / "packs", named=bool(packs)
        )
        self._switch_on()
        self._rig = Rig(self.settings, self.config.parent, self.data, self._notices)

    def _switch_on(self) -> None:
        owned = self._loaded.content, self.settings.play.boxes, self.settings.play.heroes
        self.content = boxes.switched_on(*owned)
        self._notices.clear("pack")
        if problems := [*map(str, self._loaded.problems), *boxes.strangers(*owned)]:
            self._notices.hold("pack", detail="\n".join(problems[:3]))

    def _reload(self, everything: bool) -> None:
        """Muting the buzzer or changing the language must not make the cameras start afresh."""
        old, new = self._rig.settings, self.settings
        self.devices.configure(new)
        watched = [(each.dice, each.cameras, each.recording, each.play.packs) for each in (old, new)]
        if everything or watched[0] != watched[1]:
            self._load_files()
            if self._sitting:
                self._sitting.use(self._rig)
        elif (old.play.boxes, old.play.heroes) != (new.play.boxes, new.play.heroes):
            self._switch_on()
        self._rig.settings = new

    def _run_game(self) -> None:
        now = self._clock()
        if self._unsaved and now >= self._unsaved[0]:
            again, self._unsaved = self._unsaved[1], None
            self._attempt("retry", again)
            if self._unsaved is None:
                self._disk_works()
        for name, job in self._sitting.jobs(now, self._lent) if self._sitting else ():
            if self._unsaved is None:
                self._attempt(name, job)
        if self.settings.screen.photos:
            self._attempt("photos", self._photograph)
        if self.view.lesson == "farewell" and not (
            self._sitting and self._sitting.guide.lesson == "farewell"
        ):
            self._do(c.ChangeSettings({"play.guided": False}))

    def _photograph(self) -> None:
        if (sitting := self._sitting) is None or not sitting.board.watching:
            self.album.see(None, None, None)
            return
        agreed = not (sitting.board.busy or sitting.books.chores or sitting.doubt)
        self.album.see(
            sitting.board.picture, sitting.board.calibration, sitting.play.game.referee if agreed else None
        )

    def _attempt(self, name: str, job: Callable[[], Any]) -> None:
        if self._is_down(name):
            return
        try:
            job()
        except StorageError as error:
            self._wait_for_disk(error, job)
        except Exception as error:
            self._failed[name] = self._revision(), self._clock() + RETRY_JOB
            self._tell_error(error, name)

    def _is_down(self, name: str) -> bool:
        revision, until = self._failed.get(name, (-1, 0.0))
        return revision == self._revision() and self._clock() < until

    def _revision(self) -> int:
        return self.journal.revision if self.journal else 0

    def _explain(self, error: Exception, command: c.Command) -> None:
        expected = isinstance(error, OSError | ValueError)
        if isinstance(error, Refused):
            self._notices.tell("refused", refused=error)
        elif isinstance(command, c.NewGame | c.OpenGame) and expected:
            self._notices.tell("cannot_open", detail=str(error))
        elif isinstance(command, c.Call | c.ChangeSettings) and expected:
            log.info("%s: %s", type(command).__name__, error)  # the screen that asked tells of it
        elif isinstance(error, StorageError):
            self._wait_for_disk(error, partial(self._do, command))
        else:
            self._tell_error(error, type(command).__name__)

    def _tell_error(self, error: Exception, where: str) -> None:
        log.error("unexpected error in %s", where, exc_info=error)
        self._notices.tell("error", detail=f"{type(error).__name__}: {error}")

    def _wait_for_disk(self, error: StorageError, again: Callable[[], Any]) -> None:
        self._unsaved = self._clock() + RETRY_DISK, again
        self._notices.clear("cannot_save" if error.full else "disk_full")
        self._notices.hold("disk_full" if error.full else "cannot_save", str(self.data), error.strerror or "")

    def _disk_works(self) -> None:
        self._unsaved = None
        self._notices.clear("disk_full", "cannot_save")

    def _publish(self) -> None:
        view = View(
            self.view.serial,
            self.content,
            self.settings,
            every_box=self._loaded.content,
            told=self.view.told,
            devices=self.devices.status() | {"speaker": self._voice.speaker},
            first_start=self._first_start,
            photos=self.album.photos if self.settings.screen.photos else NONE,
            voice=self._voice,
            for_voice=self._for_voice,
            phones=self.reception.phones,
            frame=self.devices.frame(self._lent) if self._lent else None,
            stopped=self._stopped,
        )
        if sitting := self._sitting:
            view = self._with_game(view, sitting)
        if view.game is not self.view.game and view.save == self.view.save:
            self._notices.clear("refused")
        self._hold_notices(view)
        view = replace(view, notices=self._notices.shown, activity=self._activity)
        if view != self.view:
            self.view = replace(view, serial=view.serial + 1)
            for follower in (*self.followers, self.on_view):
                follower(self.view)

    def _with_game(self, view: View, sitting: Sitting) -> View:
        play, board, doubt, tray = sitting.play, sitting.board, sitting.doubt, sitting.tray_state
        hands = board.busy or tray == "reading"
        spaces = board.stall.spaces if board.stall else doubt.spaces if doubt else ()
        self._activity += hands and not self._hands
        self._hands = hands
        return replace(
            view,
            game=play.fork,
            save=play.saved.id,
            picks=play.picks,
            events=tuple(play.events),
            told=play.told,
            can_undo=play.saved.can_undo,
            can_redo=play.saved.can_redo,
            automatic=not self._is_down("autoplay") and sitting.autoplay.pending,
            hold=sitting.autoplay.hold,
            intent=sitting.autoplay.intent,
            doubt=doubt,
            guesses=tuple(each for each in sitting.doubts if each is not doubt),
            retelling=sitting.books.retelling.throws if sitting.books.retelling else None,
            proposal=sitting.gestures.proposal,
            located=board.finder.found if board.finder else None,
            way_round=board.finder.question if board.finder else None,
            close_up=board.picture_of(spaces) if spaces else None,
            stalled=board.stall.spaces if board.stall else (),
            dice=sitting.dice,
            chores=sitting.books.chores,
            tracking=board.tracking,
            tray=tray,
            highlights=play.highlights,
            lesson=sitting.guide.lesson,
        )

    def _hold_notices(self, view: View) -> None:
        """Those that last for as long as their cause."""
        notices, sitting = self._notices, self._sitting
        for name, status in view.devices.items():
            if status.faulty:
                notices.hold("device", name, status=status)
            else:
                notices.clear("device", subject=name)
        laying = view.game is not None and isinstance(view.game.question, Confirm)
        notices.hold_while(self._settings.problem is not None, "settings", str(self._settings.problem))
        notices.hold_while(view.tracking == "lost" and not (laying or view.way_round), "board_lost")
        stall = sitting.board.stall if sitting and not laying else None
        where = f"({', '.join(stall.spaces[:STALLED_SPACES])})" if stall and stall.spaces else ""
        notices.hold_while(stall is not None and stall.cause == "moving", "board_moving", where)
        notices.hold_while(stall is not None and stall.cause == "covered", "board_covered", where)
        notices.hold_while(sitting is not None and sitting.tray.stall is not None, "tray_moving")
        notices.hold_while(view.tracking == "uncalibrated", "uncalibrated")
        notices.hold_while(sitting is not None and sitting.recordings.full, "recording_full")
        notices.hold_while(sitting is not None and sitting.play.saved.skipped > 0, "skipped")
