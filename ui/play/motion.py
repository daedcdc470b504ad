"""The map's short animations. They are only a function of the time, so nothing ever waits for them."""

from collections.abc import Callable, Iterable, Iterator

from table.content.drawing import position
from table.rules import events
from table.rules.referee import Referee
from ui.widgets import theme
from ui.widgets.theme import Colour

STEP_SECONDS = 0.13
FLOAT_SECONDS = 1.3


class Motion:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.began = 0.0
        self.walks: dict[str, list[str]] = {}
        self.signs: list[tuple[str, str, str, Colour]] = []  # space, icon, text, colour

    def start(self, referee: Referee, happened: Iterable[events.Event]) -> None:
        self.began, self.walks, self.signs = self.clock(), {}, []
        for event in happened:
            match event:
                case events.Moved(figure=figure, origin=origin, space=space) if origin and space:
                    self.walks.setdefault(figure, [origin]).append(space)
                case events.Wounded(figure=figure, wounds=wounds):
                    self._sign(referee, figure, "wound", f"{wounds}", theme.BLOOD)
                case events.Healed(figure=figure, wounds=wounds):
                    self._sign(referee, figure, "heart", f"+{wounds}", theme.GUILD["green"])
                case events.Struck(target=figure, wounds=0):
                    self._sign(referee, figure, "shield", "", theme.GUILD["blue"])
                case events.Killed(space=space) if space:
                    self.signs = [sign for sign in self.signs if sign[0] != space]
                    self.signs.append((space, "skull", "", theme.NIGHT))

    def _sign(self, referee: Referee, figure: str, icon: str, text: str, colour: Colour) -> None:
        if figure in referee.figures and referee.figures[figure].space:
            self.signs.append((referee.figures[figure].space, icon, text, colour))

    @property
    def running(self) -> bool:
        steps = max(map(len, self.walks.values()), default=0)
        return self.clock() - self.began < (FLOAT_SECONDS if self.signs else steps * STEP_SECONDS)

    def lag(self, figure: str) -> tuple[float, float]:
        """How far, in columns and rows, a walking figure still is from its space."""
        walk = [position(space) for space in self.walks.get(figure, ())]
        step, share = divmod((self.clock() - self.began) / STEP_SECONDS, 1)
        if step >= len(walk) - 1:
            return 0, 0
        (column, row), (next_column, next_row) = walk[int(step) : int(step) + 2]
        return column + (next_column - column) * share - walk[-1][0], row + (next_row - row) * share - walk[
            -1
        ][1]

    def floating(self) -> Iterator[tuple[str, str, str, Colour, float]]:
        """Each sign, and how far through its flight it is."""
        age = (self.clock() - self.began) / FLOAT_SECONDS
        if age < 1:
            yield from ((*sign, age) for sign in self.signs)
