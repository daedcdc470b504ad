"""Each device: whether it is there, and one touch to take it into use or to try it."""

from functools import partial
from typing import Literal

from hardware.device import State
from hardware.strip import serial_ports
from table.controller import commands
from table.devices import GUIDE_WIRING, find_cameras
from ui.i18n import _
from ui.pages.build import Button, Column, Do, Pager, Row, Tile
from ui.pages.parts import Icon, Part, Text
from ui.pages.screen import Dialog
from ui.pages.settings.cameras import CameraWizard
from ui.pages.settings.leds import LedWizard
from ui.pages.viewer import Viewer
from ui.text import devices as device_words

DEVICES = ("board", "tray", "lights", "buttons", "speaker")
KEYS = {"board": "cameras.board.source", "tray": "cameras.tray.source", "lights": "lights.port"}


class DeviceList:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.found: tuple[dict[str, str], dict[str, str]] | None = (
            None  # cameras and ports, with their labels
        )

    def look(self) -> None:
        self.found = None
        self.viewer.call(lambda _table: (find_cameras(), serial_ports()), partial(setattr, self, "found"))

    def build(self, key: str) -> Part:
        return Pager(DEVICES, self._row, key, row_height=60, gap=4)

    def _spare(self, name: str) -> tuple[str, str] | None:
        """One that is plugged in, and not in use."""
        if self.found is None or name not in KEYS:
            return None
        cameras = self.viewer.settings.cameras
        found = self.found[name == "lights"].items()
        return next(
            (each for each in found if each[0] not in (cameras.board.source, cameras.tray.source)), None
        )

    def _row(self, name: str) -> Part:
        viewer = self.viewer
        status, spare = viewer.view.devices[name], self._spare(name)
        icon, colour = ("check", "good") if status.state is State.OK else ("minus", "muted")
        if status.faulty or status.cautions:
            icon, colour = "warning", "warning"
        detail = " ".join(filter(None, [device_words.advice(name, status), status.detail]))
        button = Button(_("Try it"), self._trial(name), width=130, style="label", name=f"try:{name}")
        if status.state is State.OFF and name in KEYS:
            detail = (
                _("Looking…") if self.found is None else _("None is plugged in. The table works without.")
            )
            button = Button(_("Look again"), self.look, width=130, style="label", name=f"look:{name}")
            if spare:
                detail = _("Found: {device}").format(device=spare[1])
                use = partial(self._use, name, {KEYS[name]: spare[0]})
                button = Button(
                    _("Use it"), use, look="primary", width=130, style="label", name=f"use:{name}"
                )
        elif status.state is State.OFF and name == "buttons":
            detail = _("Are they wired as in the build guide?")
            button = Button(
                _("Use it"),
                partial(self._use, name, GUIDE_WIRING),
                width=130,
                style="label",
                name="use:buttons",
            )
        title = device_words.status_line(name, status)
        about = Column(Text(title, "label"), Text(detail, "small", shorten=True) if detail else None, gap=0)
        more = partial(viewer.tell, title, detail) if detail else None
        return Row(
            Tile(Row(Icon(icon, 28, colour), about, gap=10), on_tap=more, look="dark", name=f"about:{name}"),
            button,
        )

    def _use(self, name: str, changes: dict[str, object]) -> None:
        self.viewer.change_settings(changes)
        self._trial(name)()

    def _trial(self, name: str) -> Do:
        viewer = self.viewer
        camera: Literal["board", "tray"] = "board" if name == "board" else "tray"
        trials: dict[str, Do] = {
            "lights": lambda: viewer.open(LedWizard(viewer, "border")),
            "buttons": lambda: viewer.open(ButtonTrial(viewer)),
            "speaker": partial(viewer.send, commands.AskVoice("test")),
        }
        return trials.get(name, lambda: viewer.open(CameraWizard(viewer, camera)))


class ButtonTrial(Dialog):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.before = self.now = viewer.view.activity
        viewer.call(lambda table: table.devices.sound("turn"))

    def tick(self) -> None:
        if self.now != self.viewer.view.activity:
            self.now = self.viewer.view.activity
            self.viewer.call(lambda table: table.devices.sound("accepted"))
            self.viewer.refresh()

    def build(self) -> Part:
        text = Text(
            _("Press each seat's button. Each press is counted here, with a beep."), align="center", height=60
        )
        count = Text(str(self.now - self.before), "hero", "gold", "center", height=70)
        done = Button(_("Done"), self.viewer.back, "check", "primary", name="done")
        return self.frame(device_words.device_name("buttons"), Column(text, count, height=136), done)
