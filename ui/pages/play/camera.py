"""What the cameras read: the dice as seen, and pausing them."""

from functools import partial

from table.controller import commands
from table.controller.view import DiceRead
from ui.i18n import _
from ui.pages import finding
from ui.pages.build import (
    Button,
    Column,
    Pager,
    Row,
    Tile,
    paragraphs,
)
from ui.pages.parts import (
    TOUCH,
    Die,
    Part,
    Text,
)
from ui.pages.screen import Dialog
from ui.pages.settings.teaching import FACES
from ui.pages.viewer import Viewer
from ui.text import notices


class DiceFixer:
    """The camera's picture, the dice it read, and the faces that one of them may be changed to."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.throw: int | None = None
        self.die: int | None = None

    def build(self, read: DiceRead) -> Part:
        if read.id != self.throw:
            self.throw = read.id
            self.die = next((number for number, die in enumerate(read.dice) if not die.sure), None)
        rings = tuple(die.ring for number, die in enumerate(read.dice) if number == self.die or not die.sure)
        dice = Pager(range(len(read.dice) + 1), partial(self._die, read), f"dice:{read.id}", 3, width=232)
        faces = (
            Tile(Die(face, None), on_tap=partial(self._fix, read, face), look="primary", pad=4, name=face)
            for face in FACES
        )
        drop = Button(icon="trash", on_tap=partial(self._fix, read, ""), enabled=self.die != len(read.dice))
        caption = _("Touch a die that was read wrongly.") if self.die is None else _("What does it show?")
        return Column(
            Row(self.viewer.pictures.photo(read.picture, rings, partial(self._touched, read)), dice),
            Text(caption, "label", "gold", "center", height=20),
            None if self.die is None else Row(*faces, drop, height=TOUCH + 4, gap=4),
        )

    def _die(self, read: DiceRead, number: int) -> Part:
        pick = partial(self._pick, number)
        if number == len(read.dice):
            return Button(
                icon="plus",
                on_tap=pick,
                chosen=number == self.die,
                width=None,
                height=None,
                name=f"read:{number}",
            )
        die = read.dice[number]
        look = "plain" if die.sure else "danger"
        return Tile(
            Die(die.face, None), on_tap=pick, look=look, chosen=number == self.die, name=f"read:{number}"
        )

    def _touched(self, read: DiceRead, x: float, y: float) -> None:
        away = [abs(die.ring[0] - x) + abs(die.ring[1] - y) for die in read.dice]
        if away:
            self._pick(away.index(min(away)))

    def _pick(self, number: int) -> None:
        self.die = number

    def _fix(self, read: DiceRead, face: str) -> None:
        if self.die is not None:
            self.viewer.send(commands.FixFace(read.id, self.die, face))
            self.throw = None
            self.viewer.hold_taps()


class DiceSheet(Dialog):
    """The last throw, which can be corrected even after it was accepted."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.fixer = DiceFixer(viewer)

    def build(self) -> Part:
        read = self.viewer.view.dice
        body = self.fixer.build(read) if read else Text(_("No dice have been read since the last answer."))
        return self.frame(_("The dice as read"), body, width=640, height=460)


class CameraSheet(Dialog):
    def build(self) -> Part:
        viewer, view = self.viewer, self.viewer.view
        lines = [notices.tracking(view.tracking), notices.tray(view.tray)]
        lines += [notices.notice(viewer.words, notice) for notice in view.notices if not notice.refused]
        text = paragraphs(filter(None, lines), self.bookmark("lines"))
        photo = viewer.pictures.photo(*view.close_up) if view.close_up else None
        lost = view.tracking in ("lost", "uncalibrated")
        paused, tracks = view.tracking == "paused", view.tracking not in ("off", "uncalibrated")
        pause = _("Watch the board") if paused else _("Pause the camera")
        buttons = [
            finding.by_hand(viewer) if lost else None,
            self._button(pause, commands.Track(paused), "play" if paused else "pause") if tracks else None,
            self._button(_("The board is right"), commands.BoardIsRight(), "check") if tracks else None,
            Button(_("The dice as read"), self._dice, "dice", style="label") if view.dice else None,
        ]
        body = Row(photo, text)
        return self.frame(_("Cameras and notices"), body, *buttons, width=740, height=400)

    def _button(self, label: str, command: commands.Command, icon: str) -> Part:
        def send() -> None:
            self.viewer.back()
            self.viewer.send(command)

        return Button(label, send, icon, style="label")

    def _dice(self) -> None:
        self.viewer.back()
        self.viewer.open(DiceSheet(self.viewer))
