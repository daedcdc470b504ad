"""A monster's payback: where it goes, and whether it attacks."""

from table.rules.answers import PayBack
from table.rules.combat import reach
from table.rules.questions import Payback
from ui.i18n import _
from ui.pages.build import (
    Button,
    Row,
    Tile,
)
from ui.pages.cards import portrait
from ui.pages.parts import (
    TOUCH,
    Arrow,
    Mark,
    Part,
)
from ui.pages.play.ask import Ask, Showing, trail
from ui.pages.play.pad import Pad

MOST_TILES = 5


class AskPayback(Ask[Payback]):
    def prepare(self) -> None:
        self.options = reach.paybacks(self.referee, self.question)
        self.monster = self.options[0].monster if self.options else self.question.monsters[0]
        self.attacking = self.on_the_spot = True
        self._pads: dict[PayBack, Pad | None] = {}

    def _by_space(self) -> dict[str, PayBack]:
        """The shortest way to each space, the best first; attacking from there if it can and should."""
        origin = self.referee.figures[self.monster].space
        found: dict[str, PayBack] = {}
        for option in sorted(self.options, key=lambda option: (not option.attack, len(option.steps))):
            if option.monster == self.monster and (self.attacking or not option.attack):
                found.setdefault(trail(origin, option.steps)[-1], option)
        return found

    def on_space(self, space: str) -> None:
        others = [
            figure.id for figure in self.referee.at.get(space, ()) if figure.id in self.question.monsters
        ]
        if others and self.monster not in others:
            self.change(monster=others[0])()
        elif option := self._by_space().get(space):
            self.viewer.answer(option)
        else:
            super().on_space(space)

    def show(self) -> Showing:
        options, monster = self._by_space(), self.referee.figures[self.monster]
        showing = Showing(rings={self.monster: "gold", self.question.hero: "aim"})
        for space, option in options.items():
            showing.marks[space] = Mark("aim", icon="swords") if option.attack else Mark("point", icon="boot")
        space, best = next(iter(options.items()), ("", None))
        attack = None
        if best and best.attack:
            label = _("Move up and attack") if space != monster.space else _("Attack")
            answer = self.answers(best)
            attack = Button(label, answer, "swords", "primary", name="payback")
            showing.arrows.append(Arrow(trail(monster.space, best.steps), "aim"))
            showing.sheet = self._pad(best) if space == monster.space and self.on_the_spot else None
        can_attack = any(option.attack and option.monster == self.monster for option in self.options)
        only_move = self.change(attacking=not self.attacking)
        toggle = Button(
            _("Only move"), only_move, style="label", chosen=not self.attacking, weight=0.7, name="only-move"
        )
        last = Row(toggle if can_attack else None, self.done("plain", ""), height=TOUCH)
        showing.controls = [self._monsters(), attack, last]
        return showing

    def _pad(self, payback: PayBack) -> Part | None:
        if payback not in self._pads:
            self._pads[payback] = Pad.after(self.viewer, self.game, payback)
        pad = self._pads[payback]
        return pad.sheet(self.words.name(payback.monster), self.step(on_the_spot=False)) if pad else None

    def _monsters(self) -> Part | None:
        shown, figures = list(self.question.monsters), self.referee.figures
        if len(shown) > MOST_TILES:  # the others are reached by their space on the map
            shown.sort(key=lambda monster: figures[monster].space != figures[self.monster].space)
        tiles = [
            Tile(
                portrait(self.viewer, monster, side=None),
                on_tap=self.change(monster=monster),
                chosen=monster == self.monster,
                name=monster,
            )
            for monster in shown[:MOST_TILES]
        ]
        return Row(*tiles, height=TOUCH) if len(tiles) > 1 else None
