"""Teaching the table any dice: throw them a few times, and say what each face stands for."""

from functools import partial

from table.controller.commands import ReloadSettings
from table.controller.core import Controller
from table.controller.eye import Eye
from table.controller.rig import TAUGHT_DICE, tray_region
from table.files import write_atomically
from table.rules.combat.dice import ATTACK_DIE, DEFENSE_DIE
from ui.i18n import _
from ui.pages.build import (
    Button,
    Column,
    Pager,
    Row,
    Tile,
)
from ui.pages.parts import (
    TOUCH,
    Die,
    Part,
    Text,
)
from ui.pages.settings.cameras import tray_camera
from ui.pages.settings.watching import Watching
from ui.pages.viewer import Viewer
from vision.dice import HOLD, Group, Lesson, dice_to_bytes

FACES = tuple(dict.fromkeys((*ATTACK_DIE, *DEFENSE_DIE)))


class TeachDice(Watching):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer, tray_camera(viewer))
        self.lesson, self.eye = Lesson(), Eye(HOLD)
        self.groups: list[Group] = []
        self.names: dict[int, str] = {}
        self.chosen: int | None = None

    def tick(self) -> None:
        super().tick()
        if frame := self.viewer.view.frame:
            self.lesson.region = tray_region(self.viewer.settings, frame.size)
            if (picture := self.eye.still(frame, self.lesson.region)) is not None:
                self.viewer.call(lambda _table: self.lesson.add_throw(picture), self._sorted)

    def _sorted(self, _dice: int) -> None:
        self.groups = [group for group in self.lesson.groups if group.marks]
        for place, group in enumerate(self.groups):
            self.names.setdefault(place, group.guess if group.guess in FACES else "")
        self._next()

    def _next(self) -> None:
        if self.chosen is None:
            self.chosen = next((place for place, name in self.names.items() if not name), None)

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
                width=TOUCH + 8,
                pad=4,
                name=f"face:{face}",
            )
            for face in FACES
        )
        groups = Pager(
            range(len(self.groups)),
            self._group,
            self.bookmark("groups"),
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
        row = Row(
            self.viewer.pictures.photo(self.groups[place].crops[0], name=""),
            Die(self.names[place] or "defense", 40),
            gap=2,
        )
        return Tile(
            row, on_tap=self.change(chosen=place), chosen=place == self.chosen, pad=4, name=f"group:{place}"
        )

    def _name(self, face: str) -> None:
        if self.chosen is not None:
            self.names[self.chosen], self.chosen = face, None
            self._next()

    def _save(self) -> None:
        viewer, names = self.viewer, {place: name for place, name in self.names.items() if name in FACES}

        def write(table: Controller) -> None:
            write_atomically(table.data / TAUGHT_DICE, dice_to_bytes(self.lesson.finish(names)))

        def use(_written: None) -> None:
            viewer.change_settings({"dice.kind": "taught", "dice.taught": ""})
            viewer.send(ReloadSettings())

        viewer.call(write, use)
        viewer.back()
