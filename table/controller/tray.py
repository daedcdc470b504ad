"""The tray camera: dice at rest become the roll that was asked for, or say which roll is meant."""

from dataclasses import dataclass, replace
from functools import partial

from hardware.cameras.frame import Frame
from table import rolls
from table.controller import throws
from table.controller.asking import Asking, Way, fresh_id
from table.controller.eye import content_of
from table.controller.play import Play
from table.controller.recording import Recordings
from table.controller.rig import Rig, tray_region
from table.controller.view import DiceRead, DieRead, Doubt, Option, TrayState
from table.rolls.faces import colour_of
from table.rules.answers import Answer, Attack, Rerolled, Rest, Thrown
from table.rules.events import Event
from table.rules.questions import Question, Roll
from table.rules.rulebook import Refused
from table.saves import Source
from vision.pictures import Picture, PictureError

JUST_THROWN = 4.0  # seconds: dice that have lain longer were not thrown for the present question


@dataclass(frozen=True)
class Counted:
    """A die that the journal holds."""

    seen: rolls.Seen
    step: int
    answer: Thrown | Rerolled


class Tray:
    def __init__(self, play: Play, rig: Rig, recordings: Recordings) -> None:
        self.state: TrayState = "off"
        self.dice: DiceRead | None = None
        self.asking = Asking()
        self._play, self._rig, self._recordings = play, rig, recordings
        self._follower = rolls.Follower(rig.settings.dice)
        self._camera: rolls.TrayCamera | None = None
        self._frame: Frame | None = None
        self._look: rolls.Look | None = None
        self._doubt: rolls.Doubt | None = None
        self._counted: list[Counted] = []
        self._fixed: dict[tuple[float, float], str] = {}  # by place, in the last look
        self._recorded = False
        self._looked_at = -1  # the game's revision at the last look
        self._considered: object = None
        self._meant = False  # a player has said what the waiting dice are for

    def step(self, frame: Frame | None, now: float, board_busy: bool) -> None:
        if frame is None or self._rig.dice is None or self._rig.settings.dice.rolls != "tray":
            self._camera, self._look, self.state = None, None, "off"
            self._follower.reset()
            self._drop_doubt()
            return
        if self._camera is None or (self._frame and self._frame.size != frame.size):
            self._camera = rolls.TrayCamera(self._rig.dice, tray_region(self._rig.settings, frame.size))
        self._watch(frame, self._camera)
        if not self._camera.moving or (self._look and self._look.at == frame.time):
            self._consider(now, board_busy)
        question = self._play.game.question
        waiting = isinstance(question, Roll) and question.owed > 0
        reading = self._camera.moving and self._look is not None
        self.state = "reading" if reading else "unsure" if self._doubt else "waiting" if waiting else "idle"

    def answered(self, question: Question, answer: Answer, events: list[Event], by: Source) -> None:
        self._follower.answered(question, answer, events)
        self._drop_doubt()
        throw = self._follower.throw
        if isinstance(answer, Thrown | Rerolled) and throw and self._look:
            same_look = self._counted if self._recorded else []
            self._counted = same_look + [
                Counted(die, self._play.saved.position, answer) for die in throw.dice
            ]
            self._show([each.seen for each in self._counted], throw.picture)
            self._record()
        elif isinstance(answer, Thrown | Rerolled | Attack | Rest):
            self._counted, self.dice = [], None

    def jumped(self) -> None:
        self._follower.reset()
        self._drop_doubt()
        self._counted, self.dice = [], None

    def fix(self, dice: int, die: int, face: str) -> None:
        if self.dice is None or self.dice.id != dice or die < 0:
            return
        if self._doubt:
            if face and face not in self._doubt.faces:
                raise Refused("wrong_face", face)
            seen = self._doubt.dice[die] if die < len(self._doubt.dice) else None
            self._follower.mend(seen, face or None)
            self._considered = None
            if seen:
                self._learn(seen, face)
        elif die < len(self._counted) and face != self._counted[die].seen.face:
            self._recount(die, face)

    def _recount(self, die: int, face: str) -> None:
        counted, picture = list(self._counted), self.dice.picture if self.dice else None
        wrong = counted[die]
        if colour_of(face) != colour_of(wrong.seen.face):
            raise Refused("wrong_face", face)
        answer = throws.with_face(wrong.answer, wrong.seen.face, face)
        self._play.amend(wrong.step, answer)
        counted[die] = replace(wrong, seen=replace(wrong.seen, face=face, sure=True))
        kept = (each for each in counted if each.step <= self._play.saved.position)
        self._counted = [replace(each, answer=answer) if each.step == wrong.step else each for each in kept]
        self._show([each.seen for each in self._counted], picture)
        self._learn(wrong.seen, face)
        if self._recorded:
            self._record(again=True)

    def _watch(self, frame: Frame, camera: rolls.TrayCamera) -> None:
        if frame is self._frame:
            return
        self._frame = frame
        try:
            look = None if (content := content_of(frame)) is None else camera.see(content, frame.time)
        except PictureError:
            return
        if look:
            self._look, self._looked_at = look, self._play.saved.revision
            self._fixed, self._recorded, self._meant = {}, False, False
            self._follower.see(look)

    def _consider(self, now: float, board_busy: bool) -> None:
        play = self._play
        waited = self._look is not None and now > self._look.at + JUST_THROWN
        follows = self._meant
        while self._considered != (situation := (self._look, play.saved.revision, board_busy, waited)):
            match proposal := self._follower.propose(play.game.question, now):
                case Thrown() | Rerolled():
                    play.give([proposal], "camera", follows)
                case rolls.Doubt(why="early") if self._meant:
                    self._follower.accept()
                    continue
                case rolls.Doubt():
                    self._ask(proposal)
                case rolls.Unasked() if waited or not board_busy:
                    untouched = self._looked_at == play.saved.revision
                    self._infer(proposal, follows, sure=not board_busy and (untouched or not waited))
                case _:
                    self._drop_doubt()
            self._considered, follows = situation, True
        self._meant = False

    def _infer(self, unasked: rolls.Unasked, follows: bool, sure: bool) -> None:
        if self._doubt:
            self._drop_doubt()
        owned, stages = self._rig.settings.dice, self._play.stages
        thrown = unasked.attack or unasked.either
        found = throws.meanings(stages, black=True, most_dice=owned.attack_dice) if thrown else []
        if not unasked.attack or not found:
            defenses = throws.meanings(stages, black=False, most_dice=owned.defense_dice)
            if unasked.defense and defenses and defenses[0].safe and sure:
                self._play.give(defenses[0].answers, "camera", follows)
                return
            found += defenses if unasked.either else []
        if sure and (meaning := throws.beyond_doubt(found, thrown)):
            self._play.give(meaning.answers, "camera", follows)
        elif likely := throws.likely(found, thrown):
            ways: list[Way] = [(Option("play", each.answers), partial(self._mean, each)) for each in likely]
            doubt = Doubt("attack", likely[0].who, dice=thrown)
            self.asking.ask(doubt, [*ways, (Option("ignore_dice"), self._follower.reset)])
        else:
            self._drop_doubt()

    def _mean(self, meaning: throws.Meaning) -> None:
        self._play.give(meaning.answers, "touch")
        self._meant = True

    def _ask(self, doubt: rolls.Doubt) -> None:
        question = self._play.game.question
        if doubt != self._doubt or self.dice is None:
            self._doubt, self._counted = doubt, []
            self._show(
                [replace(d, sure=n not in doubt.ringed) for n, d in enumerate(doubt.dice)], doubt.picture
            )
        assert self.dice is not None
        rings = tuple(die.ring for die in self.dice.dice if not die.sure)
        kind = "face" if doubt.why == "unsure" else doubt.why
        ways: list[Way] = [(Option("use_dice"), partial(self._accept, doubt))] if doubt.acceptable else []
        self.asking.ask(
            Doubt(
                kind,
                question.who if question else "",
                dice=doubt.wanted,
                picture=self.dice.picture,
                rings=rings,
            ),
            [*ways, (Option("ignore_dice"), self._dismiss)],
        )

    def _accept(self, doubt: rolls.Doubt) -> None:
        self._follower.accept()
        self._considered = None
        for number in doubt.ringed if doubt.why == "unsure" else ():
            if doubt.dice[number].face:
                self._learn(doubt.dice[number], doubt.dice[number].face)

    def _dismiss(self) -> None:
        self._follower.dismiss()
        self._considered = None

    def _drop_doubt(self) -> None:
        if self._doubt:
            self._doubt, self.dice = None, None
        self.asking.drop()

    def _show(self, dice: list[rolls.Seen], picture: Picture | None) -> None:
        region = tray_region(self._rig.settings, self._frame.size) if self._frame else None
        left, top = region[:2] if region else (0, 0)
        if region and picture is not None and self._frame and picture.shape[1::-1] == self._frame.size:
            picture = picture[top : top + region[3], left : left + region[2]]
        rings = [(round(die.x - left), round(die.y - top), round(die.size * 0.8)) for die in dice]
        shown = (DieRead(die.face, ring, die.sure) for die, ring in zip(dice, rings, strict=True))
        self.dice = DiceRead(fresh_id(), tuple(shown), picture)

    def _learn(self, die: rolls.Seen, face: str) -> None:
        if self._rig.settings.dice.kind != "pips" or not face:
            self._fixed[die.x, die.y] = face
        if die.crop is not None and self._camera:
            self._camera.dice = self._rig.teach(die.crop, face) or self._camera.dice

    def _record(self, again: bool = False) -> None:
        if self._look and again == self._recorded:
            self._recorded = True
            dice = self._look.reading.dice
            named = [replace(die, face=self._fixed.get((die.x, die.y), die.face)) for die in dice]
            self._recordings.throw(self._look.picture, [die for die in named if die.face], again)
