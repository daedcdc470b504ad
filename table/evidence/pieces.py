"""Which real piece is which figure, and where each was last accounted for.

A figure that differs from the game is a *chore* if the game changed, and *loose* if a hand did.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from table.evidence import costs
from table.evidence.cardboard import Cardboard, facts_of
from table.evidence.doubts import Chore
from table.rules.game import Game
from table.rules.state import GUILDS, kind_of

Places = Mapping[str, str]  # the space of each figure or piece that is on the board


def places(game: Game) -> dict[str, str]:
    """A figure whose move is still being resolved belongs at its end."""
    if game.state.phase not in ("set_up", "turn"):
        return {}
    found = {figure.id: figure.space for figure in game.state.figures.values() if figure.space}
    turn = game.referee.turn
    heading = (turn.heading or turn.bound_for) if game.state.phase == "turn" else None
    if heading and heading[0] in found:
        found[heading[0]] = heading[1]
    return found


def label_for(figure: str, guild: str) -> str:
    """The camera knows a hero by its rim's colour before a dash."""
    return f"{guild}-{figure}" if guild else figure.replace("#", "-")


def rim_of(label: str) -> str:
    return rim if (rim := label.partition("-")[0]) in GUILDS else ""


@dataclass(frozen=True)
class Pieces:
    seen: Places = field(default_factory=dict)  # by the camera's label
    labels: Mapping[str, str] = field(default_factory=dict)  # each figure's piece
    stands: Places = field(default_factory=dict)  # by figure: where its piece was last accounted for
    changed: Mapping[str, float] = field(default_factory=dict)  # by label: when it was last seen to move
    mixed: frozenset[str] = frozenset()  # labels that may have been taken for a neighbour's
    watched: bool = False
    cardboard: Cardboard = Cardboard()  # noqa: RUF009

    @classmethod
    def as_in(cls, game: Game) -> "Pieces":
        """Every figure where the game has it."""
        wanted = places(game)
        labels = {figure: label_for(figure, game.state.figures[figure].guild) for figure in wanted}
        spaces = list(wanted.values())
        mixed = frozenset(labels[figure] for figure, space in wanted.items() if spaces.count(space) > 1)
        seen = {labels[figure]: space for figure, space in wanted.items()}
        return cls(seen, labels, wanted, {}, mixed, True, Cardboard(facts_of(game)))

    @cached_property
    def owners(self) -> dict[str, str]:
        return {label: figure for figure, label in self.labels.items()}

    @cached_property
    def loose(self) -> dict[str, str]:
        """The pieces that stand where nothing accounts for them."""
        owners, stands = self.owners, self.stands
        return {label: at for label, at in self.seen.items() if stands.get(owners.get(label, "")) != at}

    @cached_property
    def away(self) -> list[str]:
        """The figures whose piece has left its place."""
        seen, labels = self.seen, self.labels
        return [figure for figure, at in self.stands.items() if seen.get(labels.get(figure, "")) != at]

    def place_of(self, figure: str) -> str:
        return self.seen.get(self.labels.get(figure, ""), "")

    def named(self, wanted: Places, space: str, label: str) -> list[str]:
        """The figures on a space, the one that has this piece first."""
        there = [figure for figure, at in wanted.items() if at == space]
        return sorted(there, key=lambda figure: self.labels.get(figure) != label)

    def meant(self, wanted: Places, space: str, label: str) -> list[str]:
        """Whom a finger on this piece can mean: either, if two there may have been taken for each other."""
        return self.named(wanted, space, label)[: None if label in self.mixed else 1]

    def new_label(self, figure: str, guild: str) -> str:
        """For a piece that may come onto the board. Whoever has had a label keeps it."""
        label = label_for(figure, guild)
        while label in self.seen or label in self.owners:
            label += "+"
        return label

    def chores(self, wanted: Places) -> tuple[Chore, ...]:
        figures = [f for f in {**wanted, **self.stands} if wanted.get(f) != self.stands.get(f)]
        every = (Chore(figure, self.place_of(figure), wanted.get(figure, "")) for figure in figures)
        return tuple(chore for chore in every if chore.origin != chore.space)

    def see(self, changes: Places, at: float, mixed: frozenset[str] = frozenset()) -> "Pieces":
        seen = {label: space for label, space in {**self.seen, **changes}.items() if space}
        changed = {**self.changed, **dict.fromkeys(changes, at)}
        return replace(self, seen=seen, changed=changed, mixed=self.mixed | mixed)

    def carried(self, figure: str, label: str) -> "Pieces":
        """This piece is that figure, and is where it belongs. Whoever had the piece gets the figure's."""
        labels, stands, mixed = dict(self.labels), dict(self.stands), self.mixed
        if (other := self.owners.get(label)) and other != figure:
            labels[other] = labels.get(figure, "")
        labels[figure] = label
        if origin := stands.pop(figure, ""):  # whoever stays behind is now known
            mixed = mixed - {label, *(each for each, at in self.seen.items() if at == origin)}
        if label in self.seen:
            stands[figure] = self.seen[label]
        return Pieces(self.seen, labels, stands, self.changed, mixed, True, self.cardboard)

    def agreed(self, figures: Iterable[str]) -> "Pieces":
        """As they stand, so that whatever differs from the game is a chore."""
        stands = {**self.stands, **{figure: self.place_of(figure) for figure in figures}}
        stands = {figure: space for figure, space in stands.items() if space}
        return replace(self, stands=stands, cardboard=Cardboard(self.cardboard.seen))

    def retold(self, game: Game) -> "Pieces":
        """As the game has them: after long out of sight, the camera may have taken any for any other.

        Only its word on monsters stands, where a dead one is still there or a new one is not yet.
        """
        fresh, wanted = Pieces.as_in(game), places(game)
        surplus = Counter(self.seen.values())
        surplus.subtract(wanted.values())
        stands = dict(wanted)
        for key in (key for key, figure in game.state.figures.items() if not figure.guild):
            at, goal = self.place_of(key), wanted.get(key, "")
            if at and not goal and surplus[at] > 0:
                stands[key] = at
                surplus[at] -= 1
            elif goal and not at and surplus[goal] < 0:
                del stands[key]
                surplus[goal] += 1
        labels = {key: label_for(key, game.state.figures[key].guild) for key in stands}
        seen = {labels[key]: space for key, space in stands.items()}
        return Pieces(seen, labels, stands, {}, fresh.mixed, True, self.cardboard)

    def doubt_of(self, figure: str, guild: str, label: str, hidden: bool = False) -> float | None:
        """The cost of taking a loose piece for this figure; None if it cannot be."""
        owner = self.owners.get(label, "")
        if owner == figure:
            return 0.0
        rim = 0.0 if rim_of(label) == guild else costs.WRONG_RIM
        if figure not in self.stands or figure in self.away:
            lifted = owner not in self.stands and not self.place_of(figure)
            return rim + (0.0 if lifted else costs.OTHER_PAIRING)
        if self.stands.get(owner) == self.stands[figure]:
            return rim + self.mistake(figure, owner)
        return costs.MISTAKEN if hidden and not rim else None

    def mistake(self, figure: str, neighbour: str) -> float:
        """The cost of the camera having confused two that shared a space."""
        mixed = not self.mixed.isdisjoint((self.labels.get(figure), self.labels.get(neighbour)))
        return costs.MIXED_UP if mixed or kind_of(figure) == kind_of(neighbour) else costs.MISTAKEN

    def settled(self, wanted: Places, guilds: Mapping[str, str]) -> tuple["Pieces", float]:
        """Accounts for each piece that has gone where the game has it, and says what that costs."""
        pieces, cost = self, 0.0
        while (pieces.loose or pieces.away or pieces.stands != wanted) and (
            done := pieces._done(wanted, guilds)
        ):
            pieces, cost = pieces.carried(*done[:2]), cost + done[2]
        return pieces, cost

    def _done(self, wanted: Places, guilds: Mapping[str, str]) -> tuple[str, str, float] | None:
        due = list(dict.fromkeys(figure for figure, _ in sorted(wanted.items() ^ self.stands.items())))
        for figure in due:
            if self.place_of(figure) == wanted.get(figure, ""):
                return figure, self.labels.get(figure, ""), 0.0
        lifted = [figure for figure in self.away if not self.place_of(figure)]
        for figure in (*due, *lifted):
            guild, space = guilds.get(figure, ""), wanted.get(figure, "")
            for label, at in self.loose.items():
                free = figure in due or self.owners.get(label) not in wanted
                if at == space and free and rim_of(label) in (guild, ""):
                    return figure, label, 0.0
            for other in lifted if not space and figure not in self.away else ():
                if self.stands[other] == self.stands[figure] and guilds.get(other, "") == guild:
                    return figure, self.labels.get(other, ""), min(self.mistake(figure, other), costs.ODD)
        return None
