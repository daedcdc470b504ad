"""The settings, by subject. Each change is saved at once."""

from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from hardware.strip import serial_ports
from table.controller import commands
from table.devices import GUIDE_WIRING, NO_WIRING
from ui.i18n import N_, _, languages, own_name
from ui.pages.build import (
    Button,
    Choices,
    Column,
    Row,
    Switch,
)
from ui.pages.parts import (
    FIT,
    TABLE_ONLY,
    TOUCH,
    Die,
    Part,
    Space,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.settings.boxes import Boxes
from ui.pages.settings.calibrating import Calibrate
from ui.pages.settings.cameras import CameraWizard
from ui.pages.settings.devices import DeviceList
from ui.pages.settings.leds import LedWizard
from ui.pages.settings.portraits import Portraits
from ui.pages.settings.teaching import TeachDice
from ui.pages.viewer import Viewer
from ui.text import devices as device_words

TABS = {
    "screen": N_("Screen"),
    "play": N_("Play"),
    "sound": N_("Voice"),
    "dice": N_("Dice"),
    "camera": N_("Cameras"),
    "light": N_("Lights"),
    "button": N_("Devices"),
}
Rows = list[Part | None]


class SettingsScreen(Screen):
    who = TABLE_ONLY

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.tab, self.devices = "screen", DeviceList(viewer)

    def build(self) -> Part:
        tabs = (
            Button(
                _(label),
                partial(self._show, tab),
                tab,
                style="label",
                chosen=tab == self.tab,
                height=None,
                name=f"tab:{tab}",
            )
            for tab, label in TABS.items()
        )
        pages = {
            "screen": self._screen,
            "play": self._play,
            "sound": self._voice,
            "dice": self._dice,
            "camera": self._cameras,
            "light": self._lights,
            "button": self._devices,
        }
        return self.page(
            _("Settings"), Row(Column(*tabs, width=170), Column(*pages[self.tab](), gap=8), gap=14)
        )

    def _show(self, tab: str) -> None:
        self.tab = tab
        if tab == "button":
            self.devices.look()

    def _value(self, key: str) -> Any:
        return attrgetter(key)(self.viewer.settings)

    def _set(self, key: str, value: object) -> None:
        self.viewer.change_settings({key: value})

    def _switch(self, label: str, key: str) -> Part:
        return Switch(label, self._value(key), partial(self._set, key), name=key)

    def _choices(self, label: str, key: str, labels: Mapping[Any, str]) -> Part:
        choices = Choices(labels, self._value(key), partial(self._set, key), weight=3.2, name=key)
        return Row(Text(label, "label"), choices, height=TOUCH)

    def _wizard(self, label: str, icon: str, make: Callable[..., Screen], *arguments: object) -> Part:
        return Button(
            label,
            lambda: self.viewer.open(make(self.viewer, *arguments)),
            icon,
            name=":".join([make.__name__, *map(str, arguments)]),
        )

    def _screen(self) -> Rows:
        spoken = {"auto": _("System"), **{code: own_name(code) for code in languages()}}
        dimming = {0: _("Never"), **{minutes: f"{minutes} min" for minutes in (2, 5, 15)}}
        return [
            self._choices(_("Language"), "screen.language", spoken),
            self._choices(
                _("Brightness"), "screen.brightness", {level: f"{level}%" for level in (40, 60, 80, 100)}
            ),
            self._choices(_("Dim after"), "screen.dim_after_minutes", dimming),
            self._choices(_("Turn the picture"), "screen.rotation", {0: "0°", 180: "180°"}),
            self._switch(_("Turn the screen to face each player"), "screen.face_seat"),
            self._switch(_("Show the board and the heroes as photographed"), "screen.photos"),
        ]

    def _play(self) -> Rows:
        deciders = {"players": _("Players"), "table": _("The table")}
        return [
            self._wizard(_("The boxes that we own"), "hero", Boxes),
            self._switch(_("Hints: guards and odds"), "play.hints"),
            self._switch(_("Explain each rule as it comes up"), "play.guided"),
            self._switch(_("Mute the buzzer"), "sound.muted"),
            self._choices(_("Monsters in new games"), "play.monsters", deciders),
            self._choices(_("Who rolls for rivals"), "dice.rivals", deciders),
        ]

    def _voice(self) -> Rows:
        viewer, voice = self.viewer, self.viewer.view.voice
        levels = {"off": _("Nothing"), "owed": _("What is owed"), "all": _("Everything")}
        natural = self._switch(_("Use the natural voice"), "voice.natural")
        if voice.natural == "fetching":
            natural = Button(_("Fetching the natural voice: {n}%").format(n=voice.percent), enabled=False)
        elif voice.natural != "ready":
            fetch = partial(viewer.send, commands.AskVoice("fetch"))
            natural = Button(_("Fetch a natural voice"), fetch, "save", name="fetch")
        return [
            self._choices(_("It says"), "voice.level", levels),
            self._choices(_("Volume"), "voice.volume", {level: f"{level}%" for level in (25, 50, 75, 100)}),
            self._choices(_("Speed"), "voice.speed", {level: f"{level}%" for level in (85, 100, 115, 130)}),
            self._switch(_("Sounds for hits, coins and victory"), "voice.sounds"),
            natural,
            Button(_("Try it"), partial(viewer.send, commands.AskVoice("test")), "sound", name="try"),
            Text(voice.problem, "small", "warning", shorten=True) if voice.problem else None,
        ]

    def _dice(self) -> Rows:
        rolls = {"tray": _("Camera"), "hand": _("By touch"), "table": _("The table")}
        kinds = {"arcadia": _("The game's"), "pips": _("Pips"), "taught": _("Taught")}
        dice = self.viewer.settings.dice
        meanings = [
            Row(
                Space(),
                *(
                    Row(Die(str(pips), 30), Die(face, 40), width=FIT, gap=2)
                    for pips, face in enumerate(faces, 1)
                ),
                Space(),
                height=44,
                gap=18,
            )
            for faces in ((dice.attack_pips, dice.defense_pips) if dice.kind == "pips" else ())
        ]
        return [
            self._choices(_("Rolls"), "dice.rolls", rolls),
            self._choices(_("Your dice"), "dice.kind", kinds),
            self._wizard(_("Teach the table your dice"), "dice", TeachDice),
            *meanings,
        ]

    def _cameras(self) -> Rows:
        return [
            self._wizard(device_words.device_name("board"), "camera", CameraWizard, "board"),
            self._wizard(_("Calibrate the board"), "grid", Calibrate),
            self._wizard(_("Dice tray"), "dice", CameraWizard, "tray"),
            self._wizard(_("Photograph the heroes"), "hero", Portraits),
            self._choices(_("Mains frequency"), "cameras.mains_hz", {50: "50 Hz", 60: "60 Hz"}),
            self._switch(_("Record pictures, for bug reports"), "recording.enabled"),
        ]

    def _lights(self) -> Rows:
        viewer, port = self.viewer, self.viewer.settings.lights.port

        def choose(ports: dict[str, str]) -> None:
            viewer.choose(
                _("LED controller"), {**ports, "": _("None")}, partial(self._set, "lights.port"), port
            )

        parts = {
            "border": _("Strip round the board"),
            "ring": _("Ring round the tray"),
            "grid": _("One LED for each space"),
        }
        label = _("LED controller") + ": " + (port.rpartition("/")[2] or _("None"))
        return [
            Button(
                label,
                partial(viewer.call, lambda _table: serial_ports(), choose),
                "light",
                shorten=True,
                name="port",
            ),
            self._choices(
                _("Brightness"), "lights.brightness", {level: f"{level}%" for level in (10, 25, 50, 100)}
            ),
            *(self._wizard(text, "search", LedWizard, part) for part, text in parts.items() if port),
            self._switch(_("The controller runs WLED"), "lights.answers") if port else None,
        ]

    def _devices(self) -> Rows:
        viewer = self.viewer
        wired = any(viewer.settings.buttons.confirm) or bool(viewer.settings.buttons.undo)
        label = _("Buttons are wired as in the build guide")
        return [
            self.devices.build(self.bookmark("devices")),
            Switch(
                label,
                wired,
                lambda on: viewer.change_settings(GUIDE_WIRING if on else NO_WIRING),
                name="wired",
            ),
        ]
