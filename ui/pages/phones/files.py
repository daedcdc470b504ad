"""Carrying saves, packs, sheets and bug reports: by phone, or by USB stick."""

from functools import partial
from pathlib import Path

from hardware.sticks import sticks
from table.controller import commands
from ui.carrying import incoming, outgoing
from ui.carrying.outgoing import Parcel
from ui.carrying.shelves import Shelves
from ui.i18n import N_, _
from ui.pages.build import Button, Choices, Column, Do, Listing, Pager, Panel, Row, Tile
from ui.pages.cards import portrait
from ui.pages.parts import FIT, TABLE_ONLY, TOUCH, Icon, Link, Part, Text
from ui.pages.screen import Screen
from ui.pages.summaries import summary_lines
from ui.pages.viewer import Viewer

LOOK_SECONDS = 2.0
KINDS = {
    "save": (N_("Saved game"), "save"),
    "sheet": (N_("Campaign sheet"), "scroll"),
    "pack": (N_("Pack"), "cards"),
    "report": (N_("Bug report"), "warning"),
}


class _Carrying(Screen):
    """Its list keeps up with what arrives."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.parcels: list[Parcel] = []
        self.shelves: Shelves | None = None
        self._due: float | None = 0.0  # None while it is looking
        viewer.call(Shelves.of, self._begin)

    def _begin(self, shelves: Shelves) -> None:
        self.shelves = shelves
        self.tick()

    def tick(self) -> None:
        if self.shelves and self._due is not None and self.viewer.clock() >= self._due:
            self._due = None
            self.viewer.work(partial(self.look, self.shelves), self._found)

    def look(self, shelves: Shelves) -> dict[str, object]:
        """On a worker."""
        return {"parcels": outgoing.parcels(shelves)}

    def _found(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._due = self.viewer.clock() + LOOK_SECONDS

    def label(self, parcel: Parcel) -> Part:
        title, icon = KINDS[parcel.kind]
        detail = " · ".join(summary_lines(self.viewer, parcel.game)) if parcel.game else parcel.name
        if parcel.kind == "report":
            detail = _("The log, the settings, the last game and any recordings")
        return _label(icon, _(title), detail)


def _label(icon: str, title: str, detail: str) -> Part:
    about = Column(Text(title, "bold", shorten=True), Text(detail, "small", shorten=True), gap=0)
    return Row(Icon(icon), about, gap=10)


def _note(text: str) -> Part:
    return Panel(Text(text, "bold", align="center"), look="parchment", pad=20)


class PhoneFiles(_Carrying):
    def build(self) -> Part:
        phones = self.viewer.view.phones
        if not phones.carrying:
            how = (
                _("Start the table with --carry.") if phones.screenless else _("On its screen, open Phones.")
            )
            text = _("Carrying files must first be allowed at the table.")
            return self.page(_("Files"), _note(f"{text} {how}"))
        links = (
            Link("column", (self.label(each),), "parchment", 7, file=each.name, name=f"fetch:{each.name}")
            for each in self.parcels
        )
        label = Row(Icon("share", 26), Text(_("Send a saved game or a pack"), "bold", align="center"))
        send = Link("column", (label,), "primary", 4, height=TOUCH, name="send")
        photos = Button(_("Photograph a hero"), lambda: self.viewer.open(Photograph(self.viewer)), "camera")
        return self.page(_("Files"), Listing(links, self.bookmark("files"), row_height=62), photos, send)


class Photograph(Screen):
    def build(self) -> Part:
        viewer = self.viewer
        guilds = viewer.referee.state.guilds if viewer.game else {}
        own_first = sorted(guilds, key=lambda guild: guild not in viewer.guilds)
        heroes = [hero for guild in own_first for hero in guilds[guild].heroes] or viewer.words.content.heroes
        hint = _("Photograph the figure or the card. The middle of the picture is kept.")
        links = Pager(heroes, self._link, self.bookmark("heroes"), columns=3)
        return self.page(_("Photograph a hero"), Column(Text(hint, height=FIT), links))

    def _link(self, hero: str) -> Part:
        row = Row(portrait(self.viewer, hero, 52), Text(self.viewer.words.name(hero), "bold", shorten=True))
        return Link("column", (row,), "parchment", 7, hero=hero, name=f"photo:{hero}")


class Stick(_Carrying):
    who = TABLE_ONLY

    def __init__(self, viewer: Viewer, on_leave: Do = lambda: None) -> None:
        self.on_leave = on_leave
        self.stick: Path | None = None
        self.found: list[Path] = []
        self.way, self.busy = "out", False
        super().__init__(viewer)

    def leave(self) -> None:
        self.on_leave()

    def look(self, shelves: Shelves) -> dict[str, object]:
        stick = next(iter(sticks()), None)
        try:
            return super().look(shelves) | {
                "stick": stick,
                "found": incoming.on_stick(stick) if stick else [],
            }
        except OSError:  # it has just been pulled out
            return {"stick": None}

    def build(self) -> Part:
        if self.busy or not (self.stick and self.shelves):
            text = _("Copying. Leave the stick in.") if self.busy else _("Plug a USB stick into the table.")
            return self.page(_("USB stick"), _note(text))
        tile = partial(Tile, look="parchment", pad=7)
        rows = [
            tile(
                self.label(each),
                on_tap=partial(self._write, self.shelves, each, self.stick),
                name=f"fetch:{each.name}",
            )
            for each in self.parcels
        ]
        if self.way == "in":
            rows = [
                tile(
                    self._file(self.stick, path),
                    on_tap=partial(self._take, self.shelves, path),
                    name=f"send:{path.name}",
                )
                for path in self.found
            ]
        nothing = _note(_("There is no saved game (.arcadia) or pack (.toml) on this stick."))
        ways = {"out": _("Copy to the stick"), "in": _("Bring from the stick")}
        tabs = Choices(ways, self.way, lambda way: self.change(way=way)(), name="way")
        return self.page(
            _("USB stick"), Listing(rows, self.bookmark(self.way), row_height=62) if rows else nothing, tabs
        )

    def _file(self, stick: Path, path: Path) -> Part:
        title, icon = KINDS[incoming.kind_of(path.name) or "pack"]
        return _label(icon, _(title), "/".join(map(incoming.plain_name, path.relative_to(stick).parts)))

    def _write(self, shelves: Shelves, parcel: Parcel, stick: Path) -> None:
        def write() -> tuple[str, str]:
            try:
                path = outgoing.write_to_stick(shelves._replace(view=self.viewer.view), parcel, stick)
            except (OSError, ValueError) as error:
                return _("That did not work"), incoming.cause(error)
            return _("Saved"), _("The file is {path}. You can pull the stick out.").format(
                path=path.relative_to(stick)
            )

        self.busy = True
        self.viewer.work(write, self._done)

    def _take(self, shelves: Shelves, path: Path) -> None:
        def take() -> tuple[str, str]:
            try:
                return _("Received"), incoming.take(shelves, path)
            except (OSError, ValueError) as error:
                return _("That did not work"), incoming.refusal(path.name, error)

        self.busy = True
        self.viewer.work(take, partial(self._done, reload=incoming.kind_of(path.name) == "pack"))

    def _done(self, told: tuple[str, str], reload: bool = False) -> None:
        if reload:
            self.viewer.send(commands.ReloadSettings())
        self.busy = False
        self.viewer.tell(*told)
