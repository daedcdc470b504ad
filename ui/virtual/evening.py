"""The real controller at a virtual table, on a clock of its own."""

import tempfile
from collections import deque
from collections.abc import Mapping
from functools import partial
from math import dist
from pathlib import Path
from random import Random
from typing import Self

from table.controller import commands
from table.controller.core import Controller
from table.controller.rig import CALIBRATION
from table.devices import GUIDE_WIRING, Devices
from table.files import write_atomically
from table.rules.state import State
from table.settings import Settings, changed, to_toml
from table.virtual.pins import VirtualPins
from table.virtual.tray_picture import LyingDie
from table.virtual.wled import VirtualWled
from table.virtual.world import Tabletop
from ui.virtual import players
from ui.virtual.habits import REAL, Habits
from ui.virtual.seat import Seat
from ui.virtual.tally import Tally
from vision.dice import ARCADIA, dice_to_bytes
from vision.pictures import Picture

TICK = 0.1  # seconds: one frame of each camera
RECENT_DICE = 400
STILL, LONG_TICK = 1.0, 0.5  # at full speed, a table that has been still so long gets fewer frames


class Evening:
    """Its saves go to a temporary folder, in `data` if given. It takes `owners`' screen, voice and boxes."""

    def __init__(
        self,
        state: State,
        seed: int,
        owners: Settings | None = None,
        data: Path | None = None,
        habits: Mapping[str, float] = REAL,
        packs: Path | None = None,
        calibrated: bool = False,
    ) -> None:
        self.now, self.tally, self.top = 0.0, Tally(), Tabletop(seed)
        self._hurry = False
        self._sent: dict[str, tuple[Picture | None, float, float]] = {}
        self.pins = VirtualPins()
        self.wled = VirtualWled(Settings().lights.border.count, self._clock)
        if data:
            data.mkdir(parents=True, exist_ok=True)
        self._folder = tempfile.TemporaryDirectory(prefix="demo-", dir=data)
        folder = Path(self._folder.name)
        wanted = {**GUIDE_WIRING, "lights.port": self.wled.port, "sound.muted": True}
        wanted["cameras.find_board"] = not calibrated
        wanted |= {"play.packs": str(packs.resolve())} if packs and packs.exists() else {}
        owners = owners or Settings()
        wanted |= {"play.boxes": owners.play.boxes, "play.heroes": owners.play.heroes}
        settings = changed(Settings(screen=owners.screen, voice=owners.voice), wanted)
        write_atomically(folder / "settings.toml", to_toml(settings))
        if calibrated:
            write_atomically(folder / CALIBRATION, self.top.calibration().to_json())
        write_atomically(folder / "arcadia.dice", dice_to_bytes(ARCADIA))  # this table has tried its dice
        self.cameras = {"board": self.top.board_picture, "tray": self.top.tray_picture}
        cameras = {name: partial(self._picture, name) for name in self.cameras}
        devices = Devices(
            settings, clock=self._clock, threads=False, pictures=cameras, pin_factory=self.pins.factory
        )
        self.table = Controller(folder / "settings.toml", folder, self._clock, seed, devices)
        self.table.send(commands.NewGame(state)).result()
        rng, seat = Random(seed), Seat(self.table, self.pins, self.tally, self._clock)
        their_habits = Habits(habits, rng, self.tally.habits)
        self._acts = players.evening(seat, self.top, self.tally, their_habits, rng, self._clock)
        self.over = False
        self._due = self._acted = 0.0
        self._shown_dice = 0
        self._lain: deque[LyingDie] = deque(maxlen=RECENT_DICE)

    def _clock(self) -> float:
        return self.now

    def _picture(self, camera: str) -> Picture | None:
        """At full speed, a view that has long been unchanged is sent only once a second."""
        picture = self.cameras[camera]()
        last, changed, sent = self._sent.get(camera, (None, 0.0, 0.0))
        changed = changed if picture is last else self.now
        if self._hurry and self.now - changed > STILL and self.now - sent < 1:
            return None
        self._sent[camera] = picture, changed, self.now
        return picture

    def pass_time(self, seconds: float = TICK) -> None:
        self.now += seconds
        while self.table.step() == 0:  # it has more to think over
            pass
        self.wled.poll()

    def tick(self, hurry: bool = False) -> None:
        """Lets the players act for one frame's time."""
        if self.now >= self._due - 1e-6 and not self.over:
            pause = next(self._acts, None)
            self._due, self._acted = self.now + (pause or 0), self.now
            self._lain.extend(die for die in self.top.dice if die not in self._lain and not die.spinning)
            self.over = pause is None
        self._hurry = hurry
        idle = hurry and self.now - self._acted >= STILL
        self.pass_time(max(TICK, min(LONG_TICK, self._due - self.now)) if idle else TICK)
        self._check_dice()

    def _check_dice(self) -> None:
        read = self.table.view.dice
        if read and read.id != self._shown_dice:
            self._shown_dice = read.id
            self.tally.misread += any(
                not any(
                    real.face == die.face and dist((real.x, real.y), die.ring[:2]) < die.ring[2]
                    for real in self._lain
                )
                for die in read.dice
                if die.sure
            )

    def close(self) -> None:
        self.table.close()
        self.wled.close()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
