"""Where the real figures stand, beside where the game has them.

A figure that differs from the game is a *chore* if the game changed, and an *act* if a hand did.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from table.controller.view import Chore
from table.rules.game import Game
from table.rules.state import GUILDS, kind_of

Places = dict[str, str]  # the space of each figure that is on the board


def places(game: Game) -> Places:
    """A figure whose move is still being resolved belongs at its end."""
    if game.state.phase not in ("set_up", "turn"):
        return {}
    found = {figure.id: figure.space for figure in game.state.figures.values() if figure.space}
    heading = game.referee.turn.heading if game.state.phase == "turn" else None
    if heading and heading[0] in found:
        found[heading[0]] = heading[1]
    return found


def is_stranger(figure: str) -> bool:
    """A piece that comes onto the board is "?<rim>-<number>" until the rules tell who it is."""
    return figure.startswith("?")


def guild_of(game: Game, figure: str) -> str:
    known = game.state.figures.get(figure)
    rim = figure[1:].partition("-")[0]
    return known.guild if known else rim if is_stranger(figure) and rim in GUILDS else ""


@dataclass(frozen=True)
class Act:
    figure: str
    origin: str
    space: str


@dataclass
class Standing:
    seen: Places = field(default_factory=dict)
    agreed: Places = field(default_factory=dict)  # as seen when the last act was dealt with
    mixed: set[str] = field(default_factory=set)  # spaces whose two figures may be each other
    unsure: set[str] = field(default_factory=set)  # figures whose act the camera would not swear to

    def copy(self) -> "Standing":
        return Standing(dict(self.seen), dict(self.agreed), set(self.mixed), set(self.unsure))

    def acts(self) -> list[Act]:
        every = (Act(f, self.agreed.get(f, ""), self.seen.get(f, "")) for f in self.agreed | self.seen)
        return [act for act in every if act.origin != act.space]

    def chores(self, game: Game) -> tuple[Chore, ...]:
        wanted = places(game)
        every = (Chore(f, self.agreed.get(f, ""), wanted.get(f, "")) for f in wanted | self.agreed)
        return tuple(c for c in every if c.origin != c.space and c.figure in game.state.figures)

    def mates(self, act: Act) -> list[str]:
        """Those that the figure left behind in its space."""
        return [f for f, space in self.seen.items() if space == act.origin == self.agreed.get(f)]

    def see(self, moves: Mapping[str, str]) -> None:
        for figure, space in moves.items():
            _put(self.seen, figure, space)

    def agree(self, figures: Iterable[str]) -> None:
        for figure in list(figures):
            if self.agreed.get(figure) != self.seen.get(figure):  # whoever stays behind is known
                self.mixed.discard(self.agreed.get(figure, ""))
            _put(self.agreed, figure, self.seen.get(figure, ""))
            self.unsure.discard(figure)

    def settle(self, figure: str, space: str) -> None:
        self.see({figure: space})
        self.agree([figure])

    def identify(self, seen_as: str, figure: str, game: Game) -> None:
        """The piece seen as one figure is really another, so the two change places."""
        if seen_as == figure:
            return
        space, other = self.seen.get(seen_as, ""), self.seen.get(figure, "")
        self.see({figure: space, seen_as: other})
        if seen_as in self.unsure:
            self.unsure = self.unsure - {seen_as} | {figure}
        guild = guild_of(game, figure)
        if any(is_stranger(f) and at == space and guild_of(game, f) == guild for f, at in self.seen.items()):
            self.mixed.add(space)

    def reconcile(self, game: Game) -> None:
        """Agrees to every act that tells the rules nothing new."""
        wanted = places(game)
        for act in self.acts():
            unmoved = self.seen.get(act.figure, "") == act.space
            if unmoved and wanted.get(act.figure, "") != act.space:
                self.identify(act.figure, self._meant(act, game, wanted), game)
        dying = game.referee.turn.dying if game.state.phase == "turn" else ()
        for act in self.acts():
            figure, belongs = act.figure, wanted.get(act.figure, "")
            under_way = not act.space and belongs != act.origin  # lifted, to be put where it belongs
            laid_aside = not belongs and not is_stranger(figure) and not guild_of(game, figure)
            if act.space == belongs or under_way or laid_aside or (not act.space and figure in dying):
                self._mind_twins(act, game, wanted)
                self.agree([figure])
        self.unsure &= {act.figure for act in self.acts()}

    def _meant(self, act: Act, game: Game, wanted: Places) -> str:
        """Which figure this piece must be: one that was due where it went, or the only one in a hand."""
        guild = guild_of(game, act.figure)
        alike = [f for f in game.state.figures if guild_of(game, f) == guild]
        due = [f for f in alike if wanted.get(f, "") == act.space != self.seen.get(f, "")]
        for mate in self.mates(act) if act.origin else ():
            if mate in due and (act.origin in self.mixed or kind_of(mate) == kind_of(act.figure)):
                return mate
        if not act.space or act.figure in wanted:
            return act.figure
        absent = [f for f in due if f not in self.seen]
        lifted = [f for f in alike if f in wanted and f in self.agreed and f not in self.seen]
        if not absent and not guild and is_stranger(act.figure):  # a rim is easily missed
            absent = [f for f, space in wanted.items() if space == act.space and f not in self.seen]
        if absent:
            return absent[0]
        return lifted[0] if len(lifted) == 1 and is_stranger(act.figure) else act.figure

    def _mind_twins(self, act: Act, game: Game, wanted: Places) -> None:
        """Two that were both due in one space may have been put there in either order."""
        if act.space and not act.origin:
            company = [f for f, at in wanted.items() if at == act.space and f not in self.agreed]
            if sum(guild_of(game, f) == guild_of(game, act.figure) for f in company) > 1:
                self.mixed.add(act.space)


def _put(where: Places, figure: str, space: str) -> None:
    if space:
        where[figure] = space
    else:
        where.pop(figure, None)
