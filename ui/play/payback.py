"""A monster's payback: where it goes, and whether it attacks."""

from table.rules.answers import PayBack
from table.rules.combat import reach
from table.rules.questions import Payback
from ui.i18n import _
from ui.play.ask import Ask, Showing, trail
from ui.play.board import AIM, POINT, Arrow, Mark
from ui.widgets import Button, Part, Row, Tile, theme
from ui.widgets.cards import Portrait

MOST_TILES = 5


class AskPayback(Ask[Payback]):
    def prepare(self) -> None:
        self.options = reach.paybacks(self.referee, self.question)
        self.monster = self.options[0].monster if self.options else self.question.monsters[0]
        self.attacking = True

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
            self.app.answer(option)
        else:
            super().on_space(space)

    def show(self) -> Showing:
        options, monster = self._by_space(), self.referee.figures[self.monster]
        showing = Showing(rings={self.monster: theme.GOLD, self.question.hero: AIM})
        for space, option in options.items():
            showing.marks[space] = Mark(AIM, icon="swords") if option.attack else Mark(POINT, icon="boot")
        space, best = next(iter(options.items()), ("", None))
        attack = None
        if best and best.attack:
            label = _("Move to {space} and attack") if space != monster.space else _("Attack")
            answer = self.answers(best)
            attack = Button(label.format(space=space), answer, "swords", "primary", name="payback")
            showing.arrows.append(Arrow(trail(monster.space, best.steps), AIM))
        can_attack = any(option.attack and option.monster == self.monster for option in self.options)
        only_move = self.change(attacking=not self.attacking)
        toggle = Button(_("Only move"), only_move, style="label", chosen=not self.attacking, weight=0.7)
        last = Row(toggle if can_attack else None, self.done("plain", ""), height=theme.TOUCH)
        showing.controls = [self._monsters(), attack, last]
        return showing

    def _monsters(self) -> Part | None:
        shown, figures = list(self.question.monsters), self.referee.figures
        if len(shown) > MOST_TILES:  # the others are reached by their space on the map
            shown.sort(key=lambda monster: figures[monster].space != figures[self.monster].space)
        tiles = [
            Tile(
                Portrait(self.referee.content, monster, side=None),
                on_tap=self.change(monster=monster),
                chosen=monster == self.monster,
                name=monster,
            )
            for monster in shown[:MOST_TILES]
        ]
        return Row(*tiles, height=theme.TOUCH) if len(tiles) > 1 else None
