"""Saved games: opening, exporting, importing, restoring and deleting them."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from table.controller import commands
from table.controller.core import Controller
from table.files import unused_name, write_atomically
from table.saves import SUFFIX, Summary
from ui import sheet
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Do,
    Pager,
    Row,
    Tile,
)
from ui.pages.parts import (
    TABLE_ONLY,
    Emblem,
    Icon,
    Part,
    Text,
)
from ui.pages.phones.files import Stick
from ui.pages.screen import Screen
from ui.pages.summaries import summary_lines
from ui.pages.viewer import Viewer

EXPORTS = "exports"  # in the data folder


def _tell_written(viewer: Viewer, path: Path) -> None:
    viewer.tell(_("Saved"), _("The file is {path}").format(path=path))


def write_sheet(viewer: Viewer, save: str) -> None:
    def write(table: Controller) -> Path:
        path = table.data / EXPORTS / f"campaign-{save}.html"
        write_atomically(path, sheet.html(table.saves.peek(save)))
        return path

    viewer.call(write, partial(_tell_written, viewer))


class SavedGames(Screen):
    def __init__(self, viewer: Viewer, on_leave: Callable[[], None]) -> None:
        super().__init__(viewer)
        self.on_leave = on_leave
        self.games: list[Summary] = []
        self.deleted: list[Summary] = []
        self._do(lambda table: None)

    def leave(self) -> None:
        if self.viewer.game is None:
            self.on_leave()

    def _do(self, job: "Callable[[Controller], object]") -> None:
        def then_list(table: Controller) -> dict[str, list[Summary]]:
            job(table)
            return {"games": table.saves.summaries(), "deleted": table.saves.deleted()}

        self.viewer.call(then_list, vars(self).update)

    def build(self) -> Part:
        games: Part = Pager(self.games, self._row, self.bookmark("games"), row_height=62)
        if not self.games:
            games = Text(_("There are no saved games yet."), align="center")
        find = partial(
            self.viewer.call,
            lambda table: (table.data / EXPORTS, sorted((table.data / EXPORTS).glob(f"*{SUFFIX}"))),
            self._import,
        )
        return self.page(
            _("Saved games"),
            games,
            Button(
                _("USB stick"),
                lambda: self.viewer.open(Stick(self.viewer, partial(self._do, lambda table: None))),
                "usb",
                name="stick",
                who=TABLE_ONLY,
            ),
            Button(_("Import"), find, "share", name="import", who=TABLE_ONLY),
            Button(
                _("Deleted games"),
                self._undelete,
                "trash",
                enabled=bool(self.deleted),
                name="deleted",
                who=TABLE_ONLY,
            ),
        )

    def _row(self, game: Summary) -> Part:
        where, who = summary_lines(self.viewer, game)
        about = Column(Text(where, "bold", shorten=True), Text(who, "small", shorten=True), gap=0)
        row = Row(
            about,
            *(Emblem(player.guild, 34) for player in game.players),
            Icon("warning") if game.problem else None,
        )
        tap: Do = partial(self.viewer.send, commands.OpenGame(game.id))
        if game.problem == "damaged":
            tap = partial(
                self.viewer.call, lambda table: table.saves.backups(game.id), partial(self._backups, game)
            )
        more = Button(
            icon="menu", on_tap=partial(self._more, game), height=None, name=f"more:{game.id}", who=TABLE_ONLY
        )
        return Row(
            Tile(
                row, on_tap=tap, look="spent" if game.problem else "parchment", pad=7, name=f"game:{game.id}"
            ),
            more,
        )

    def _more(self, game: Summary) -> None:
        viewer = self.viewer

        def export(table: Controller) -> Path:
            # One of that name may be waiting there to be imported.
            path = unused_name(table.data / EXPORTS / f"campaign-{game.id}{SUFFIX}")
            path.parent.mkdir(exist_ok=True)
            table.saves.export(game.id, path)
            return path

        actions: dict[Callable[[], object], str] = {
            partial(viewer.call, export, partial(_tell_written, viewer)): _("Export"),
            partial(write_sheet, viewer, game.id): _("Save a page to print"),
            partial(viewer.call, lambda table: table.saves.backups(game.id), partial(self._backups, game)): _(
                "Backups"
            ),
            partial(self._do, lambda table: table.saves.delete(game.id)): _(
                "Delete (it can be brought back)"
            ),
        }
        viewer.choose(summary_lines(viewer, game)[0], actions, lambda action: action())

    def _backups(self, game: Summary, backups: list[Summary]) -> None:
        def restore(backup: str) -> None:
            text = _("The game goes back to this backup. Its present file is set aside, not deleted.")
            job = partial(self._do, lambda table: table.saves.restore(game.id, backup))
            self.viewer.confirm(_("Restore"), text, _("Restore"), job)

        if backups:
            self.viewer.choose(
                _("Backups, newest first"), {each.backup: self._label(each) for each in backups}, restore
            )
        else:
            self.viewer.tell(_("Backups"), _("This game has no backup yet."))

    def _label(self, game: Summary) -> str:
        when = time.strftime("%m-%d %H:%M", time.localtime(game.played))
        return f"{summary_lines(self.viewer, game)[0]} · {when}"

    def _undelete(self) -> None:
        labels = {game.id: self._label(game) for game in self.deleted}
        self.viewer.choose(
            _("Bring back"), labels, lambda id: self._do(lambda table: table.saves.undelete(id))
        )

    def _import(self, found: tuple[Path, list[Path]]) -> None:
        folder, files = found
        if files:
            labels = {path: path.name for path in files}
            self.viewer.choose(
                _("Import"), labels, lambda path: self._do(lambda table: table.saves.import_file(path))
            )
        else:
            self.viewer.tell(
                _("Import"),
                _("Copy an exported game into {folder}, and touch Import again.").format(folder=folder),
            )
