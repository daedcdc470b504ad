"""The real controller at a virtual table, on a clock of its own."""

import tempfile
from functools import partial
from pathlib import Path
from random import Random
from typing import Self

from table.controller import commands
from table.controller.core import Controller
from table.controller.rig import CALIBRATION
from table.devices import GUIDE_WIRING, Devices
from table.files import write_atomically
from table.rules import answers as a
from table.rules.events import TurnStarted
from table.rules.state import State
from table.saves import Step
from table.settings import Settings, changed, to_toml
from table.virtual.people import People
from table.virtual.pins import VirtualPins
from table.virtual.seat import Seat
from table.virtual.tabletop import Tabletop
from table.virtual.tally import Tally
from table.virtual.wled import VirtualWled
from vision.pictures import Picture

TICK = 0.1  # seconds: one frame of each camera
CLUMSINESS = 0.08  # the chance of each kind of fumble, where there is one to make


class Evening:
    """Its saves go to a temporary folder, inside `data` if given. Of `owners`, only [screen] counts."""

    def __init__(
        self,
        state: State,
        seed: int,
        owners: Settings | None = None,
        data: Path | None = None,
        clumsiness: float = CLUMSINESS,
    ) -> None:
        self.now, self.tally, self.top = 0.0, Tally(), Tabletop(seed)
        self.pins = VirtualPins()
        self.wled = VirtualWled(Settings().lights.border.count, self._clock)
        if data:
            data.mkdir(parents=True, exist_ok=True)
        self._folder = tempfile.TemporaryDirectory(prefix="demo-", dir=data)
        folder = Path(self._folder.name)
        wanted = {**GUIDE_WIRING, "lights.port": self.wled.port, "sound.muted": True}
        settings = changed(Settings(screen=(owners or Settings()).screen), wanted)
        write_atomically(folder / "settings.toml", to_toml(settings))
        write_atomically(folder / CALIBRATION, self.top.calibration().to_json())
        self.cameras = {"board": self.top.board_picture, "tray": self.top.tray_picture}
        cameras = {name: partial(self._picture, name) for name in self.cameras}
        devices = Devices(
            settings, clock=self._clock, threads=False, pictures=cameras, pin_factory=self.pins.factory
        )
        self.table = Controller(folder / "settings.toml", folder, self._clock, seed, devices)
        self.table.send(commands.NewGame(state)).result()
        self.people = People(
            Seat(self.table, self.pins, self.tally), self.top, self.tally, Random(seed), clumsiness
        )
        self._acts, self._due, self._seen = self.people.play(), 0.0, 0

    def _clock(self) -> float:
        return self.now

    def _picture(self, camera: str) -> Picture:
        return self.cameras[camera]()

    @property
    def over(self) -> bool:
        game = self.table.view.game
        return game is None or game.question is None

    def pass_time(self) -> None:
        self.now += TICK
        self.table.step()
        self.wled.poll()

    def tick(self) -> list[Step]:
        """Lets the people act for one frame's time, and returns what the journal has gained."""
        if self.now >= self._due - 1e-6 and not self.over:
            self._due = self.now + next(self._acts, TICK)
        self.pass_time()
        journal = self.table.journal
        if journal is None:
            return []
        steps = journal.history(journal.position - self._seen)[::-1] if journal.position > self._seen else []
        self._seen = journal.position
        for step in steps:
            self._judge(step)
        return steps

    def _judge(self, step: Step) -> None:
        tally, answer = self.tally, step.answer
        tally.turns += sum(isinstance(event, TurnStarted) for event in step.events)
        if step.by == "camera" and answer and not isinstance(answer, a.Done | a.Rest):
            tally.throws_read += isinstance(answer, a.Thrown | a.Rerolled)
            tally.moves_read += isinstance(answer, a.Move | a.Put) or bool(getattr(answer, "steps", ()))
            tally.misread += not self.people.meant(answer)

    def close(self) -> None:
        self.table.close()
        self.wled.close()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
