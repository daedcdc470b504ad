"""The players point at what they mean, and step on with their button if the table names something else."""

from random import Random

from table.evidence.meanings import Meaning
from table.rules import answers as a
from table.rules import questions as q
from table.virtual.hands import Act, point
from table.virtual.world import Piece, Tabletop
from ui.virtual.figures import Figures
from ui.virtual.own_game import OwnGame
from ui.virtual.seat import Seat

SHORTEST, LONGEST = 0.6, 1.5  # seconds that a finger rests
MOST_STEPS = 3  # presses, before they just throw


class Fingers:
    def __init__(self, own: OwnGame, seat: Seat, top: Tabletop, figures: Figures, rng: Random) -> None:
        self._own, self._seat, self._top, self._figures, self._rng = own, seat, top, figures, rng

    def point(self, what: Piece | str, guild: str) -> Act:
        side = self._own.game.state.guilds[guild].player.seat
        yield from point(self._top, what, side, self._rng.uniform(SHORTEST, LONGEST))

    def aim(self, attack: a.Attack, meant: Meaning, heed: bool) -> Act:
        guild = self._own.game.state.figures[attack.hero].guild
        yield from self.point(self._figures.piece(attack.target) or meant.target_space, guild)
        for _ in range(MOST_STEPS * heed):
            named = self._seat.view.proposal
            if (
                named is None
                or named.who != guild
                or named.meaning == meant
                or named.nth + 1 == named.choices
            ):
                return
            self._seat.press_button(guild, "stepping to an attack")
            yield 0.8

    def can_pick(self, question: q.Question, answer: a.Answer) -> bool:
        if not isinstance(answer, a.Pick) or not question.who:
            return False
        return isinstance(question, q.ChooseSpace) or (
            isinstance(question, q.ChooseFigure) and self._figures.stands(answer.option)
        )

    def pick(self, question: q.Question, answer: a.Answer) -> Act:
        assert isinstance(answer, a.Pick)
        yield from self.point(self._figures.piece(answer.option) or answer.option, question.who)
