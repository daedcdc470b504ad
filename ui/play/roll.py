"""A roll: the faces so far, the dice still owed, and the quickest way to tell the table about them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations_with_replacement
from math import ceil

from table.controller.commands import RollForMe
from table.rules.answers import Rerolled, Thrown
from table.rules.combat.dice import ATTACK_CRIT, DEFENSE_CRIT, die_for
from table.rules.questions import Roll
from ui.i18n import _, ngettext
from ui.play.ask import Ask, Showing
from ui.play.board import AIM, Arrow
from ui.widgets import FIT, Button, Column, Die, Grid, Panel, Part, Row, Space, Stat, Text, Tile, theme
from ui.widgets.buttons import Action
from ui.widgets.theme import TOUCH

ACROSS = 7  # buttons in a row
BATCH = 2 * ACROSS - 1  # the most dice that are entered at once


class AskRoll(Ask[Roll]):
    def prepare(self) -> None:
        self.defends = self.question.purpose == "defense"
        self.sides = list(dict.fromkeys(die_for(self.question)))
        self.crit = DEFENSE_CRIT if self.defends else ATTACK_CRIT
        self.crits = 0
        self.die: int | None = None  # the one being rerolled
        self.by_hand = False

    @property
    def entering(self) -> bool:
        view = self.app.view
        return not view.automatic and (self.by_hand or view.tray == "off")

    def show(self) -> Showing:
        question, view = self.question, self.app.view
        roller = self.referee.figures.get(question.figure)
        here = roller.space if roller else ""
        showing = Showing(rings={question.figure: theme.GOLD}, keep_in_sight=here)
        for other in filter(None, map(self.referee.figures.get, question.against)):
            showing.rings[other.id] = AIM
            if here and other.space:
                ends = (other.space, here) if self.defends else (here, other.space)
                showing.arrows.append(Arrow(ends, AIM, dotted=True))
        showing.sheet = Panel(self._dice(), self._sum(), self._pad(), self._pips(), height=FIT, pad=8)
        if not view.automatic:
            by_hand = Button(_("Enter by hand"), self.step(by_hand=True), "edit", name="by-hand")
            throws = question.owed or self.die is not None
            showing.controls = [
                by_hand if question.owed and not self.entering else None,
                Button(_("Roll for me"), self._roll(self.die), "dice", name="roll") if throws else None,
                None if question.owed else self.done(),
                self.done("plain", "next") if question.waivable else None,
            ]
        return showing

    def _roll(self, die: int | None) -> Action:
        assert self.app.game
        return partial(self.app.send, RollForMe(self.app.game.question_id, die))

    def _dice(self) -> Part:
        """Dice that may be rerolled are buttons; the others are only shown, and may be small."""
        question = self.question
        owed = ["defense" if self.defends else "attack"] * question.owed
        rerollable = () if self.app.view.automatic or not question.rerolls else question.rerollable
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
        pick = self._roll(die) if self.app.settings.dice.rolls == "table" else self.change(die=die)
        face = Die(self.question.faces[die], None)
        return Tile(face, on_tap=pick, chosen=die == self.die, width=TOUCH + 4, pad=5, name=f"die:{die}")

    def _sum(self) -> Part | None:
        question = self.question
        if not question.faces and not question.rerolls:
            return None
        rerolls = Stat("reroll", question.rerolls, theme.GOLD, "bold") if question.rerolls else None
        return Row(Text(self.words.roll(question), "bold", align="center"), rerolls, height=46)

    def _pad(self) -> Part | None:
        question = self.question
        if self.die is not None and not self.app.view.automatic:
            reroll = partial(Rerolled, self.die)
            tiles = (self._faces((side,), self.answers(reroll(side))) for side in self.sides)
            caption = Text(
                _("Throw it again. What does it show now?"), "label", theme.GOLD, "center", height=20
            )
            return Column(caption, Row(*tiles, height=60), height=FIT)
        if not question.owed or not self.entering:
            return None
        if question.purpose == "spawn" or question.owed == 1:
            throws = combinations_with_replacement(self.sides, min(2, question.owed))
            tiles = (self._faces(faces, self.answers(Thrown(faces))) for faces in throws)
            return Grid(*tiles, columns=3, height=60 if question.owed == 1 else 126)
        return self._counts(min(question.owed, BATCH))

    def _faces(self, faces: tuple[str, ...], action: Action) -> Part:
        row = Row(Space(), *(Die(face, 46) for face in faces), Space(), gap=4)
        return Tile(row, on_tap=action, look="primary", name="+".join(faces))

    def _counts(self, dice: int) -> Part:
        """Only crits and successes matter, so most rolls take one tap, and those with a crit two."""
        success = self.question.success
        miss = next(side for side in reversed(self.sides) if side not in (success, self.crit))

        def throw(crits: int, successes: int) -> Action:
            faces = (self.crit,) * crits + (success,) * successes + (miss,) * (dice - crits - successes)
            return self.answers(Thrown(faces))

        def crits(count: int) -> Part:
            action = self.change(crits=count) if success else throw(count, 0)
            look, chosen = "plain" if success else "primary", bool(success) and count == self.crits
            return Button(str(count), action, look=look, style="prompt", chosen=chosen, name=f"crits:{count}")

        def successes(count: int) -> Part:
            action, possible = throw(self.crits, count), count <= dice - self.crits
            return Button(
                str(count), action, look="primary", style="prompt", enabled=possible, name=f"hits:{count}"
            )

        caption = _("How many of each? Any crits first.") if success else _("How many crits?")
        if dice < self.question.owed:
            caption = (
                ngettext("The first {count} die:", "The first {count} dice:", dice).format(count=dice)
                + " "
                + caption
            )
        return Column(
            Text(caption, "label", theme.GOLD, "center", height=20),
            _count_row(self.crit, dice, crits),
            _count_row(success, dice, successes) if success else None,
            height=FIT,
        )

    def _pips(self) -> Part | None:
        """What ordinary dice stand for."""
        dice = self.app.settings.dice
        if dice.kind != "pips" or not (self.question.owed or self.die is not None):
            return None
        meaning = dice.defense_pips if self.defends else dice.attack_pips
        parts: list[Part] = [Space()]
        for side in self.sides:
            pips = [Die(str(number), 24) for number, face in enumerate(meaning, 1) if face == side]
            parts += [*pips, Text("=", "label", width=FIT), Die(side, 28), Space()] if pips else []
        return Row(*parts, height=28, gap=3)


def _count_row(face: str, dice: int, make: Callable[[int], Part]) -> Part:
    rows = ceil((dice + 1) / ACROSS)
    buttons = Grid(*map(make, range(dice + 1)), columns=ceil((dice + 1) / rows), gap=4)
    return Row(Die(face, 44), buttons, height=rows * (TOUCH + 4) - 4)


def dice_row(faces: Sequence[str], side: float = 50, width: float = 440) -> Part:
    """As large as will fit."""
    side = min(side, width / max(1, len(faces)) * 0.92)
    return Row(Space(), *(Die(face, side) for face in faces), Space(), gap=side * 0.08, height=side)
