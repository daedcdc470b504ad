"""Entering dice by touch. Only crits and successes matter, so a roll is one cell of a fixed grid."""

from functools import partial
from itertools import combinations_with_replacement

from table.controller.autoplay import table_throws
from table.rules.answers import Answer, Done, Thrown
from table.rules.combat.dice import ATTACK_CRIT, DEFENSE_CRIT, die_for
from table.rules.game import Game
from table.rules.questions import Roll
from ui.i18n import _, ngettext
from ui.pages.build import Button, Column, Do, Grid, Panel, Row, Tile
from ui.pages.parts import FIT, TOUCH, Die, Icon, Part, Space, Text
from ui.pages.viewer import Viewer

ACROSS, DOWN = 7, 4  # successes and crits that are on show at once
HEIGHT = 4 * TOUCH + 3 * 4
MOST_CRITS = 12


class Pad:
    def __init__(self, viewer: Viewer, game: Game, first: tuple[Answer, ...] = ()) -> None:
        """`game` is at the roll. `first` are the answers that lead there from the table's question."""
        assert isinstance(game.question, Roll)
        self.viewer, self.game, self.roll, self.first = viewer, game, game.question, first
        self.crit = DEFENSE_CRIT if self.roll.purpose == "defense" else ATTACK_CRIT
        self.whole = viewer.view.tray == "off"  # or else the camera will see the rerolls and the extra dice
        self.rerolls = self.roll.rerolls * self.whole * self._theirs_to_reroll()
        self.left = self.top = 0  # the grid's first column and row

    @classmethod
    def after(cls, viewer: Viewer, game: Game, answer: Answer) -> "Pad | None":
        """For the roll that this answer would bring, so that entering it gives both."""
        if viewer.view.tray != "off" or viewer.settings.dice.rolls == "table":
            return None
        ahead = game.fork()
        ahead.play(answer)
        roll = ahead.question
        if not (isinstance(roll, Roll) and roll.owed and roll.purpose == "attack" and viewer.may(roll.who)):
            return None
        own = roll.figure == getattr(answer, "hero", getattr(answer, "monster", ""))
        return (
            cls(viewer, ahead, (answer,)) if own and not table_throws(ahead, viewer.settings.dice) else None
        )

    def _theirs_to_reroll(self) -> bool:
        state = self.game.state
        guild = state.guilds.get(self.roll.who)
        return not (guild and guild.player.rival) and not (
            self.roll.for_monsters and state.table_plays_monsters
        )

    def sheet(self, title: str = "", hide: Do | None = None) -> Part:
        """`hide` is for when the map under it may be wanted instead."""
        roll = self.roll
        count = (
            ngettext("{n} white die", "{n} white dice", roll.owed)
            if roll.purpose == "defense"
            else ngettext("{n} black die", "{n} black dice", roll.owed)
        )
        title = ": ".join(filter(None, (title, count.format(n=roll.owed))))
        words = Column(
            Text(title, "bold", shorten=True, height=22),
            Text(self._hint(), "small", "gold", shorten=True),
            gap=0,
        )
        show_map = Button(icon="map", on_tap=hide, name="show-map") if hide else None
        head = Row(words, *self._more(), show_map, height=TOUCH, gap=4)
        body = self._pairs() if roll.purpose == "spawn" else self._grid()
        return Panel(head, body, pips(self.viewer, roll), height=FIT, pad=8, name="pad")

    def _hint(self) -> str:
        if self.roll.purpose == "spawn":
            return _("Touch the two faces.")
        notes = (
            [_("Row: crits. Column: {face}.").format(face=self.viewer.words.face(self.roll.success))]
            if self.roll.success
            else [_("Only crits count.")]
        )
        notes += [_("Reroll up to {n} first.").format(n=self.rerolls)] * bool(self.rerolls)
        return " ".join(notes + [_("Add a die for each crit first.")] * (self.whole and self.roll.explodes))

    def _more(self) -> list[Part]:
        """Each moves the grid on, and round to its start."""
        roll = self.roll
        if roll.purpose == "spawn":
            return []
        left = self.left + ACROSS if roll.success and self.left + ACROSS <= roll.owed else 0
        top = (
            self.top + DOWN
            if self.top + DOWN <= (MOST_CRITS if self.whole and roll.explodes else roll.owed)
            else 0
        )
        moves = (("more-hits", roll.success, "left", left), ("more-crits", self.crit, "top", top))
        return [
            Tile(
                Row(Die(face, 24), Text(f"{first}+", "label"), gap=2),
                on_tap=partial(setattr, self, edge, first),
                width=TOUCH + 10,
                pad=4,
                name=name,
            )
            for name, face, edge, first in moves
            if first != getattr(self, edge)
        ]

    def _grid(self) -> Part:
        rows = (
            Row(self._crits(crits), *(self._cell(crits, self.left + n) for n in range(ACROSS)), gap=4)
            for crits in range(self.top, self.top + DOWN)
        )
        return Column(*rows, gap=4, height=HEIGHT)

    def _crits(self, count: int) -> Part:
        die = Die(self.crit, 32, dim=not count)
        return Row(Text(str(count), "bold", "gold" if count else "muted", "right"), die, gap=3, width=56)

    def _cell(self, crits: int, successes: int) -> Part:
        """Each crit has brought another die, so a whole roll ends with as many others as were owed."""
        roll = self.roll
        others = roll.owed if self.whole and roll.explodes else roll.owed - crits
        if successes > (others if roll.success else min(others, 0)):
            return Space()
        label = Text(str(successes), "prompt", align="center") if roll.success else Icon("check")
        return Tile(
            label,
            Icon(roll.success, 16) if roll.success else None,
            on_tap=partial(self._count, crits, successes, others - successes),
            look="plain" if crits else "primary",
            pad=3,
            gap=0,
            name=f"roll:{successes}+{crits}",
        )

    def _pairs(self) -> Part:
        throws = combinations_with_replacement(dict.fromkeys(die_for(self.roll)), min(2, self.roll.owed))
        tiles = (faces_tile(faces, partial(self._enter, faces)) for faces in throws)
        return Grid(*tiles, columns=3, rows=2, height=HEIGHT)

    def _count(self, crits: int, successes: int, misses: int) -> None:
        roll = self.roll
        miss = next(side for side in reversed(die_for(roll)) if side not in (roll.success, self.crit))
        self._enter((self.crit,) * crits + (roll.success,) * successes + (miss,) * misses)

    def _enter(self, faces: tuple[str, ...]) -> None:
        answers = [*self.first, Thrown(faces)]
        if self.rerolls:  # they have been made already
            after = self.game.fork()
            after.answer(answers[-1])
            asked = after.question
            if isinstance(asked, Roll) and asked.serial == self.roll.serial:
                answers.append(Done())
        self.viewer.answer(*answers)


def faces_tile(faces: tuple[str, ...], action: Do) -> Part:
    row = Row(Space(), *(Die(face, 46) for face in faces), Space(), gap=4)
    return Tile(row, on_tap=action, look="primary", name="+".join(faces))


def pips(viewer: Viewer, roll: Roll) -> Part | None:
    """What ordinary dice stand for."""
    dice = viewer.settings.dice
    if dice.kind != "pips":
        return None
    meaning = dice.defense_pips if roll.purpose == "defense" else dice.attack_pips
    parts: list[Part] = [Space()]
    for side in dict.fromkeys(die_for(roll)):
        shown = [Die(str(number), 24) for number, face in enumerate(meaning, 1) if face == side]
        parts += [*shown, Text("=", "label", width=FIT), Die(side, 28), Space()] if shown else []
    return Row(*parts, height=28, gap=3)
