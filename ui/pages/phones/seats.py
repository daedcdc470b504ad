"""On a phone: the seats that it holds, its language and its files."""

from functools import partial

from table.rules.state import GUILDS
from ui.i18n import _, language, languages, own_name
from ui.pages.build import Button, Choices, Column, Row, Tile, frame
from ui.pages.parts import FIT, Emblem, Icon, Part, Space, Text
from ui.pages.phones.files import PhoneFiles
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer


def free_to_play(viewer: Viewer) -> list[str]:
    """The guilds that are people's."""
    if viewer.game is None:
        return list(GUILDS)
    return [key for key, guild in viewer.referee.state.guilds.items() if not guild.player.rival]


def is_seated(viewer: Viewer) -> bool:
    return not viewer.guilds.isdisjoint(free_to_play(viewer))


class Seats(Screen):
    def build(self) -> Part:
        viewer, seated = self.viewer, is_seated(self.viewer)
        spoken = Choices(
            {code: own_name(code) for code in languages()}, language(), viewer.speak, name="language"
        )
        hint = _("One phone can hold several seats.") if seated else _("Which guild do you play?")
        body = Column(Text(hint, "bold", align="center", height=FIT), *map(self._seat, free_to_play(viewer)))
        if not seated:
            return frame([Space(width=2), Text(_("Take a seat"), "title", "gold")], body, [spoken])
        files = Button(_("Files"), lambda: viewer.open(PhoneFiles(viewer)), "share", name="files")
        return self.page(_("This phone"), Column(body, spoken), files)

    def _seat(self, guild: str) -> Part:
        viewer, phones, guest = self.viewer, self.viewer.view.phones, self.viewer.guest
        mine, name = guild in viewer.guilds, viewer.words.player(guild)
        state, tap = _("Free"), partial(viewer.call, lambda table: table.reception.sit(guest, guild))
        if mine:
            state = _("Yours. Touch to give it up.")
            tap = partial(viewer.call, lambda table: table.reception.stand_up(guest, guild))
        elif guild in phones.seated and phones.may_take(guest, guild):
            state = _("Its phone is away")
            text = _("That phone loses the seat, and this one sees its secret cards.")
            tap = partial(viewer.confirm, name, text, _("Take a seat"), tap)
        elif guild in phones.seated:
            state = _("On another phone")
        about = Column(
            Text(name, "prompt", shorten=True, height=FIT), Text(state, "small", height=FIT), gap=0
        )
        return Tile(
            Row(Emblem(guild, 60), about, Icon("check") if mine else None, gap=12),
            on_tap=tap,
            look=guild,
            enabled=phones.may_take(guest, guild),
            chosen=mine,
            pad=10,
            name=f"sit:{guild}",
        )
