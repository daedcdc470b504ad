"""A roll: the faces so far, the dice still owed, and the rerolls."""

from functools import partial

from table.controller.commands import RollForMe, TakeUp
from table.rules.answers import Rerolled
from table.rules.combat.dice import die_for
from table.rules.questions import Roll
from ui.i18n import _
from ui.pages.build import Button, Column, Do, Panel, Row, Tile, dice_row
from ui.pages.parts import FIT, TOUCH, Arrow, Die, Part, Space, Stat, Text
from ui.pages.play.ask import Ask, Showing
from ui.pages.play.pad import Pad, faces_tile, pips

ACROSS = 7  # dice that are buttons, in a row


class AskRoll(Ask[Roll]):
    def prepare(self) -> None:
        self.die: int | None = None  # the one being rerolled
        self.by_hand = False
        self.pad = Pad(self.viewer, self.game)

    @property
    def theirs(self) -> bool:
        return not self.viewer.view.automatic and self.viewer.may(self.question.who)

    def show(self) -> Showing:
        question, tray = self.question, self.viewer.view.tray
        roller = self.referee.figures.get(question.figure)
        here = roller.space if roller else ""
        showing = Showing(rings={question.figure: "gold"})
        for other in filter(None, map(self.referee.figures.get, question.against)):
            showing.rings[other.id] = "aim"
            if here and other.space:
                ends = (other.space, here) if question.purpose == "defense" else (here, other.space)
                showing.arrows.append(Arrow(ends, "aim", dotted=True))
        entering = self.theirs and question.owed and self.die is None and (self.by_hand or tray == "off")
        if entering:
            if self.pad.whole != (tray == "off"):  # the camera has come or gone
                self.pad = Pad(self.viewer, self.game)
            showing.sheet = self.pad.sheet(self.words.name(question.figure))
        else:
            legend = pips(self.viewer, question) if question.owed or self.die is not None else None
            showing.sheet = Panel(self._dice(), self._sum(), self._new_face(), legend, height=FIT, pad=8)
            showing.keep_in_sight = here
        if self.theirs:
            by_hand = Button(_("Enter by hand"), self.step(by_hand=True), "edit", name="by-hand")
            throws = question.owed or self.die is not None
            showing.controls = [
                dice_row(question.faces, 36, 290) if entering and question.faces else None,
                by_hand if question.owed and not entering and self.die is None else None,
                Button(_("Roll for me"), self._roll(self.die), "dice", name="roll") if throws else None,
                None if question.owed else self.done(),
                self.done("plain", "next") if question.waivable else None,
            ]
        return showing

    def _roll(self, die: int | None) -> Do:
        return partial(self.viewer.send, RollForMe(self.game.question_id, die))

    def _dice(self) -> Part:
        """Dice that may be rerolled are buttons; the others are only shown, and may be small."""
        question = self.question
        owed = ["defense" if question.purpose == "defense" else "attack"] * question.owed
        rerollable = question.rerollable if self.theirs and question.rerolls else ()
        if rerollable and len(question.faces) + question.owed <= ACROSS:
            dice = [
                self._reroll(die) if die in rerollable else Die(face, 44, width=TOUCH + 4)
                for die, face in enumerate((*question.faces, *owed))
            ]
            return Row(Space(), *dice, Space(), height=TOUCH + 4, gap=4)
        one_of_each = {question.faces[die]: die for die in rerollable}.values()
        buttons = (Space(), Text(_("Reroll:"), "label", width=FIT), *map(self._reroll, one_of_each), Space())
        return Column(
            dice_row((*question.faces, *owed)),
            Row(*buttons, height=TOUCH + 4) if rerollable else None,
            height=FIT,
        )

    def _reroll(self, die: int) -> Part:
        pick = self._roll(die) if self.viewer.settings.dice.rolls == "table" else partial(self._lift, die)
        face = Die(self.question.faces[die], None)
        return Tile(face, on_tap=pick, chosen=die == self.die, width=TOUCH + 4, pad=5, name=f"die:{die}")

    def _lift(self, die: int) -> None:
        self.die = die
        if self.question.lapses:
            self.viewer.send(TakeUp())

    def _sum(self) -> Part | None:
        question = self.question
        if not question.faces and not question.rerolls:
            return None
        rerolls = Stat("reroll", question.rerolls, "gold", "bold") if question.rerolls else None
        return Row(Text(self.words.roll(question), "bold", align="center"), rerolls, height=46)

    def _new_face(self) -> Part | None:
        if self.die is None or not self.theirs:
            return None
        sides = dict.fromkeys(die_for(self.question))
        tiles = [faces_tile((side,), self.answers(Rerolled(self.die, side))) for side in sides]
        caption = Text(_("Throw it again. What does it show now?"), "label", "gold", "center", height=20)
        return Column(caption, Row(*tiles, height=60), height=FIT)
