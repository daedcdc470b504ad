"""Teaching the table any dice: throw them a few times, and say what each face stands for."""

from functools import partial
from typing import TYPE_CHECKING

from table.controller.commands import ReloadSettings
from table.controller.eye import Eye
from table.controller.rig import TAUGHT_DICE, tray_region
from table.files import write_atomically
from ui.i18n import _
from ui.play.camera import FACES
from ui.screens.preferences.cameras import tray_camera
from ui.screens.preferences.watching import Watching
from ui.widgets import Button, Column, Die, Pager, Part, Photo, Row, Text, Tile, theme
from vision.dice import HOLD, Group, Lesson, dice_to_bytes

if TYPE_CHECKING:
    from table.controller.core import Controller
    from ui.app import App


class TeachDice(Watching):
    def __init__(self, app: "App") -> None:
        super().__init__(app, tray_camera(app))
        self.lesson, self.eye = Lesson(), Eye(HOLD)
        self.groups: list[Group] = []
        self.names: dict[int, str] = {}
        self.chosen: int | None = None

    def tick(self) -> None:
        super().tick()
        if frame := self.app.view.frame:
            self.lesson.region = tray_region(self.app.settings, frame.size)
            if (picture := self.eye.still(frame, self.lesson.region)) is not None:
                self.app.call(lambda _table: self.lesson.add_throw(picture), self._sorted)

    def _sorted(self, _dice: int) -> None:
        self.groups = [group for group in self.lesson.groups if group.marks]
        for place, group in enumerate(self.groups):
            self.names.setdefault(place, group.guess if group.guess in FACES else "")
        self._next()

    def _next(self) -> None:
        if self.chosen is None:
            self.chosen = next((place for place, name in self.names.items() if not name), None)
        self.refresh()

    def build(self) -> Part:
        missing = [face for face in FACES if face not in self.names.values()]
        hint = _("Throw all your dice, again and again, until every face has been seen.")
        if self.chosen is not None:
            hint = _("What does the marked face stand for?")
        faces = (
            Tile(
                Die(face, None, dim=face not in missing),
                on_tap=partial(self._name, face),
                enabled=self.chosen is not None,
                width=theme.TOUCH + 8,
                pad=4,
                name=f"face:{face}",
            )
            for face in FACES
        )
        groups = Pager(
            range(len(self.groups)),
            self._group,
            self.bookmarks["groups"],
            columns=3,
            row_height=62,
            weight=1.3,
        )
        return self.page(
            _("Teach the table your dice"),
            Row(Column(self.photo(), Text(hint, "label", height=62)), groups, gap=10),
            *faces,
            Button(icon="trash", on_tap=partial(self._name, "-"), enabled=self.chosen is not None),
            Button(_("Save"), self._save, "check", "primary", enabled=not missing, name="save"),
        )

    def _group(self, place: int) -> Part:
        row = Row(Photo(self.groups[place].crops[0]), Die(self.names[place] or "defense", 40), gap=2)
        return Tile(
            row, on_tap=self.change(chosen=place), chosen=place == self.chosen, pad=4, name=f"group:{place}"
        )

    def _name(self, face: str) -> None:
        if self.chosen is not None:
            self.names[self.chosen], self.chosen = face, None
            self._next()

    def _save(self) -> None:
        app, names = self.app, {place: name for place, name in self.names.items() if name in FACES}

        def write(table: "Controller") -> None:
            write_atomically(table.data / TAUGHT_DICE, dice_to_bytes(self.lesson.finish(names)))

        def use(_written: None) -> None:
            app.change_settings({"dice.kind": "taught", "dice.taught": ""})
            app.send(ReloadSettings())

        app.call(write, use)
        app.back()
