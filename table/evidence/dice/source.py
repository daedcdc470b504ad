"""The tray camera: reports each throw, and takes the players' corrections of it."""

from dataclasses import replace
from typing import Protocol

from hardware.cameras.frame import Frame
from table.evidence.dice.camera import Look, TrayCamera
from table.evidence.dice.faces import FACES, meaning
from table.evidence.dice.tray import Tray
from table.evidence.frames import Stall, content_of
from table.evidence.observations import DieRead, Landed
from table.evidence.recording import Recordings
from table.rules.rulebook import Refused
from table.settings import Settings
from vision.dice import DiceSet
from vision.pictures import Picture, PictureError
from vision.stillness import Region

TRIAL = 4  # throws that are shown as read, the first time that a table uses the built-in dice


class DiceBox(Protocol):
    """The dice that this table knows."""

    settings: Settings
    dice: DiceSet | None
    untried: bool

    def teach(self, crop: Picture, face: str) -> DiceSet | None: ...

    def keep_dice(self) -> None: ...


class DiceSource:
    def __init__(self, box: DiceBox, recordings: Recordings) -> None:
        self._box, self._recordings = box, recordings
        self._tray = Tray(box.settings.dice)
        self._camera: TrayCamera | None = None
        self._frame: Frame | None = None
        self._look: Look | None = None  # of the last throw
        self._fixed: dict[tuple[int, int], str] = {}  # by place, in that look
        self._corner = 0, 0
        self._trial = TRIAL * box.untried

    @property
    def on(self) -> bool:
        return self._camera is not None

    @property
    def moving(self) -> bool:
        return self._camera is not None and self._camera.moving and self._camera.has_looked

    @property
    def stall(self) -> Stall | None:
        return Stall("moving") if self._camera and self._camera.restless else None

    def step(self, frame: Frame | None, region: Region | None) -> list[Landed]:
        if frame is None or self._box.dice is None or self._box.settings.dice.rolls != "tray":
            self._camera = None
            return []
        if self._camera is None or (self._frame and self._frame.size != frame.size):
            self._camera = TrayCamera(self._box.dice, region)
        elif frame is self._frame:
            return []
        self._frame = frame
        try:
            look = None if (content := content_of(frame)) is None else self._camera.see(content, frame.time)
        except PictureError:
            return []
        landings = self._tray.see(look) if look else []
        if look and any(each.at >= look.at for each in landings):
            self._look, self._fixed = look, {}
            self._record(again=False)
        self._corner = region[:2] if region else (0, 0)
        return [replace(_cropped(each, region), on_trial=self._trial > 0) for each in landings]

    def fix(self, landed: Landed, die: int, face: str) -> Landed:
        """No face drops the die, and a number past the last adds one."""
        owned, dice = self._box.settings.dice, list(landed.dice)
        others = [each.face for number, each in enumerate(dice) if number != die and each.sure]
        if face and not any(
            all(meaning(each, colour, owned) for each in (face, *others)) for colour in FACES
        ):
            raise Refused("wrong_face", face)
        if die < len(dice):
            self._learn(landed, dice[die], face)
        fixed = replace(dice[die], face=face, sure=True) if die < len(dice) else DieRead(face, (0, 0, 0))
        dice[die : die + 1] = [fixed] if face else []
        return self._tray.corrected(landed, dice)

    def confirm(self, landed: Landed) -> Landed:
        for die in landed.dice:
            if die.face and not die.sure:
                self._learn(landed, die, die.face)
        if landed.on_trial and self._trial:
            self._trial -= 1
            if not self._trial:
                self._box.keep_dice()
        dice = [replace(die, sure=True) for die in landed.dice if die.face]
        return self._tray.corrected(replace(landed, on_trial=False), dice)

    def _learn(self, landed: Landed, die: DieRead, face: str) -> None:
        if face and die.crop is not None and self._camera:
            self._camera.dice = self._box.teach(die.crop, face) or self._camera.dice
        latest = self._look is not None and landed.at >= self._look.at
        if latest and (self._box.settings.dice.kind != "pips" or not face):
            self._fixed[die.ring[0] + self._corner[0], die.ring[1] + self._corner[1]] = face
            self._record(again=True)

    def _record(self, again: bool) -> None:
        assert self._look
        dice = self._look.reading.dice
        named = [replace(die, face=self._fixed.get((round(die.x), round(die.y)), die.face)) for die in dice]
        self._recordings.throw(self._look.picture, [die for die in named if die.face], again)


def _cropped(landed: Landed, region: Region | None) -> Landed:
    """A throw is kept for some turns, so it holds only the tray's part of the picture."""
    if region is None or landed.picture is None:
        return landed
    left, top, width, height = region
    dice = tuple(
        replace(die, ring=(die.ring[0] - left, die.ring[1] - top, die.ring[2])) for die in landed.dice
    )
    return replace(landed, dice=dice, picture=landed.picture[top : top + height, left : left + width].copy())
