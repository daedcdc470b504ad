"""At the table: the codes to scan, who sits where, and what phones may do."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
import segno
from segno.helpers import make_wifi_data

from table.guests import Reception
from table.rules.state import GUILDS
from ui.i18n import N_, _
from ui.pages.build import Button, Choices, Column, Panel, Row, Switch, Tile
from ui.pages.parts import FIT, TABLE_ONLY, Emblem, Icon, Part, Space, Text
from ui.pages.phones.files import Stick
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer
from vision.pictures import Picture

CODES = {"wifi": N_("Wi-Fi"), "join": N_("Players"), "watch": N_("TV")}
PROBLEMS = {
    "": N_("Starting…"),
    "network": N_("The table is on no network. Connect it to yours, or let it make its own Wi-Fi."),
    "port": N_("Phones cannot reach the table. Another program may be using its port."),
    "hotspot": N_("The table could not make its own Wi-Fi."),
}


@lru_cache(maxsize=3)
def qr_code(text: str) -> Picture:
    dark = np.array(list(segno.make_qr(text, error="m").matrix_iter(scale=12, border=4)), bool)
    return np.repeat(np.where(dark, 0, 255).astype(np.uint8)[..., None], 3, axis=2)


class Joining(Screen):
    who = TABLE_ONLY

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.code = ""

    def build(self) -> Part:
        viewer = self.viewer
        stick = Button(_("USB stick"), lambda: viewer.open(Stick(viewer)), "usb", name="stick")
        if not (viewer.settings.phones.enabled or viewer.view.phones.site):
            text = _(
                "Each player can have their heroes, the map and their secret picks on their own phone, and "
                "a TV can show the game. There is no app, and no need for the internet."
            )
            turn_on = Button(
                _("Turn phones on"), partial(self._set, "enabled", True), "phone", "primary", name="on"
            )
            return self.page(_("Phones"), Panel(Text(text), look="parchment", pad=30), stick, turn_on)
        controls = Column(*self._controls(), Row(stick, *self._ways_out(), height=FIT))
        return self.page(_("Phones"), Row(self._code(), controls, gap=10))

    def _set(self, key: str, value: bool) -> None:
        self.viewer.change_settings({f"phones.{key}": value})

    def _ask(self, job: Callable[[Reception], object]) -> None:
        self.viewer.call(lambda table: job(table.reception))

    @property
    def _shown(self) -> str:
        wifi = self.viewer.view.phones.wifi
        return self.code if self.code and (wifi or self.code != "wifi") else "wifi" if wifi else "join"

    def _code(self) -> Part:
        phones = self.viewer.view.phones
        if not phones.site:
            text = Text(_(PROBLEMS[phones.problem]), "bold", align="center")
            detail = Text(phones.detail, "small", align="center", shorten=True) if phones.detail else None
            return Panel(text, detail, look="parchment", width=330)
        code, caption = phones.join_link, _("Scan it with a phone that is on the same Wi-Fi as the table.")
        if self._shown == "watch":
            code, caption = phones.watch_link, phones.watch_link.removeprefix("http://").removesuffix("/")
        elif self._shown == "wifi" and phones.wifi:
            code = make_wifi_data(*phones.wifi, "WPA")
            caption = _("First join “{name}”, with the password {password}").format(
                name=phones.wifi[0], password=phones.wifi[1]
            )
        photo = self.viewer.pictures.photo(qr_code(code), name="code")
        return Column(photo, Text(caption, "small", align="center", height=44), width=330)

    def _controls(self) -> list[Part | None]:
        viewer, phones = self.viewer, self.viewer.view.phones
        codes = {code: _(label) for code, label in CODES.items() if code != "wifi" or phones.wifi}
        guilds = viewer.referee.state.guilds if viewer.game else GUILDS
        hotspot = viewer.settings.phones.hotspot

        def allow(on: bool) -> None:
            self._ask(lambda reception: reception.report(carrying=on))

        return [
            Choices(codes, self._shown, lambda code: self.change(code=code)(), name="code"),
            Row(*map(self._seat, guilds)),
            Switch(_("Phones may send and fetch files"), phones.carrying, allow, name="carrying"),
            Switch(
                _("The table makes its own Wi-Fi"), hotspot, partial(self._set, "hotspot"), name="hotspot"
            ),
        ]

    def _seat(self, guild: str) -> Part:
        viewer, phones = self.viewer, self.viewer.view.phones
        name, taken = viewer.words.player(guild), guild in phones.seated
        state = _("Away") if guild in phones.away else _("Phone") if taken else _("Screen")
        text = _("Another phone can then take this seat. Until one does, it is played on this screen.")
        free = partial(self._ask, lambda reception: reception.free(guild))
        return Tile(
            Emblem(guild, 44),
            Text(name, "label", align="center", shorten=True),
            Icon("phone" if taken else "screen", 24),
            Text(state, "small", align="center"),
            Space(height=2),
            on_tap=partial(viewer.confirm, name, text, _("Free the seat"), free) if taken else None,
            look=guild if taken else "dark",
            name=f"seat:{guild}",
        )

    def _ways_out(self) -> list[Part]:
        text = _("The old codes stop working, and every phone and TV must scan again.")
        renew = partial(
            self.viewer.confirm, _("New codes"), text, _("New codes"), partial(self._ask, Reception.renew)
        )
        enabled = self.viewer.settings.phones.enabled  # or else --listen keeps them on
        return [
            Button(_("New codes"), renew, style="label", weight=0.8, name="renew"),
            Button(
                _("Turn off"),
                partial(self._set, "enabled", False),
                style="label",
                weight=0.7,
                enabled=enabled,
                name="off",
            ),
        ]
