"""The first start: the language, the devices, and the offer of a guided game. Any of it can be skipped."""

from functools import partial

from table.rules.state import GUILDS
from ui.i18n import _, languages, own_name
from ui.pages.build import Button, Column, Panel, Row
from ui.pages.campaign.players import NewGame
from ui.pages.parts import TABLE_ONLY, Emblem, Icon, Part, Space, Text
from ui.pages.screen import Screen
from ui.pages.settings.devices import DeviceList
from ui.pages.viewer import Viewer


class Welcome(Screen):
    who = TABLE_ONLY

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.step, self.devices = 0, DeviceList(viewer)

    def build(self) -> Part:
        return (self._language, self._devices, self._offer)[self.step]()

    def _go(self, step: int) -> None:
        self.step = step
        self.viewer.hold_taps()

    def _language(self) -> Part:
        spoken = (
            Button(
                own_name(code),
                partial(self._speak, code),
                look="primary",
                style="large",
                height=110,
                name=code,
            )
            for code in languages()
        )
        return Column(
            Space(),
            Row(Space(), *(Emblem(guild, 66) for guild in GUILDS), Space(), height=70),
            Text("Arcadia Table", "hero", "gold", "center", height=80),
            Icon("language", 44, "muted"),
            Row(*spoken, height=110, gap=20),
            Space(),
            pad=40,
            gap=14,
        )

    def _speak(self, code: str) -> None:
        self.viewer.speak(code)  # which writes the settings, so the next start is not the first
        self.devices.look()
        self._go(1)

    def _devices(self) -> Part:
        return self.page(
            _("What is plugged in?"),
            self.devices.build(self.bookmark("devices")),
            Button(_("Skip all this"), self.viewer.back, name="skip"),
            Button(_("Next"), partial(self._go, 2), "next", "primary", name="next"),
            back=partial(self._go, 0),
        )

    def _offer(self) -> Part:
        viewer = self.viewer
        text = _(
            "Bring the box, and we will play District of Hammers on the real board. I explain each rule "
            "when it comes up, and how to tell me what you do. You can stop me at any time."
        )
        return self.page(
            _("Is this your first game?"),
            Panel(Text(text, "large", align="center"), look="parchment", pad=24),
            Button(_("We know the game"), viewer.back, name="skip"),
            Button(_("Teach us"), self._guide, "play", "primary", name="guide"),
            back=partial(self._go, 1),
        )

    def _guide(self) -> None:
        self.viewer.back()
        self.viewer.open(NewGame(self.viewer, campaign=False, guided=True))
