"""The arbiter explains all observations together. It has no clock, and touches nothing outside itself.

It keeps the likely explanations of the last few turns. Play goes on by the best, and a later observation
may put another in its place. `observe` finds the best at once; `ponder` then works out the others.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from table.evidence import passes, throws
from table.evidence.doubts import Doubt
from table.evidence.explanation import Explanation, Scene, Trail, Usual
from table.evidence.lookahead import Position
from table.evidence.meanings import NOTHING, Meaning
from table.evidence.observations import Landed, Moved, Observation, Pointed, Surveyed, Told
from table.evidence.pieces import Pieces
from table.evidence.rivals import Rival
from table.evidence.search import Search, Settled, tidied
from table.evidence.stretches import Stretch
from table.rules.answers import Attack, Move, PayBack, Use
from table.rules.game import Game

OPEN_TURNS = 4  # for which an observation can still get another meaning
ASKED_TURNS = 12  # likewise, when only the players can know it
REVISED_TURNS = 2  # at the least, after the table has changed its mind about it
HIDDEN = 6.0  # seconds without a picture, in which a whole turn may have been played
EARLY = 20.0  # seconds for which dice may lie before their attack is declared by touch
POINTING = 25.0  # seconds for which a finger speaks of the next throw
SLICE = 60  # steps of pondering between two looks at the cameras
HASTE = 30  # steps spent on older acts before a verdict is given; pondering does the rest
NEAR = 2.5
PREPARED = 3  # explanations whose next questions are looked over in advance


class Moment(NamedTuple):
    """A picture of the board with all that was thrown and told while it was not seen; or one act."""

    at: float
    board: Moved | Surveyed | None = None
    acts: tuple[Landed | Told | Pointed, ...] = ()


class Arbiter:
    def __init__(
        self, game: Game, pieces: Pieces | None = None, box: tuple[int, int] = (8, 6), held: bool = False
    ) -> None:
        """With `held`, the game's question is not passed over: the players have come back to it."""
        position = Position(game.fork())
        self.best = tidied(
            Explanation(position, pieces or Pieces(), Trail(), held=position if held else None), position.turn
        )
        self.box = box
        self.usual: Usual = {}
        self.moments: list[Moment] = []
        self._pointed: list[Pointed] = []
        self._revised: dict[float, int] = {}  # by the time of each act, the turn in which its meaning changed
        self.settled = Settled()
        self.revision = 0  # grows when there may be something new to say
        self.pondering = False
        self.behind = False  # turns that were played out of sight are still being worked out
        self._work: Iterator[None] = iter(())
        self._start = [self.best]  # before the first moment
        self._searches: list[list[Search]] = []  # for each moment

    @property
    def lines(self) -> list[Explanation]:
        """Every explanation of all the observations that has been found."""
        return self._searches[-1][-1].found if self._searches else self._start

    @property
    def likeliest(self) -> list[Explanation]:
        """The best, and the few that are near enough to be what the players have in mind."""
        near = (line for line in self.lines if line.rank < self.best.rank + NEAR)
        return sorted(near, key=lambda line: line.rank)[:PREPARED]

    @property
    def understudies(self) -> list[Rival]:
        return [each for search in self._chain() for each in search.understudies]

    @property
    def throws(self) -> list[Landed]:
        return [act for moment in self.moments for act in moment.acts if isinstance(act, Landed)]

    def hidden_stretches(self) -> Iterator[Stretch]:
        before = min(self._start, key=lambda line: line.rank)
        for moment, searches in zip(self.moments, self._searches, strict=True):
            after = searches[-1].best or before
            if isinstance(moment.board, Moved) and searches[-1].scene.hidden:
                yield Stretch(moment.board, before, after)
            before = after

    def observe(self, seen: Observation, thrown: Sequence[Landed] = ()) -> None:
        """`thrown` are throws that have waited for this picture of the board."""
        self.catch_up()
        if isinstance(seen, Pointed):
            self._pointed = [each for each in self._pointed if each.at > self.settled.horizon - POINTING]
            self._pointed.append(seen)
            if not passes.pointed_options(self.best, seen):
                return
        self._close()
        moments, first = self.moments, len(self.moments)
        if isinstance(seen, Moved):
            while first and moments[first - 1].board is None and moments[first - 1].at > seen.since:
                first -= 1
            acts = (*(act for each in moments[first:] for act in each.acts), *thrown)
            self._hear(first, [Moment(seen.at, seen, acts)], at_once=seen.at - seen.since < HIDDEN)
        elif isinstance(seen, Surveyed):
            self._hear(first, [Moment(seen.at, seen)])
        elif isinstance(seen, Landed) and seen.at in (each.at for each in self.throws):
            self._swap(seen.at, (seen,))
        elif not (isinstance(seen, Told) and self._declares_late(seen)):
            self._hear(first, [Moment(seen.at, None, (seen,))])

    def retract(self, act: Told | Landed) -> None:
        self._swap(act.at, ())

    def choose(self, doubt: Doubt, meaning: Meaning) -> None:
        """The players say what an act meant. All that came after is explained afresh."""
        self.catch_up()
        lines = sorted(self.lines, key=lambda line: line.rank)
        meant = (each for line in lines for each in line.claims if each[:2] == (doubt.about, meaning))
        self.settled.chosen[doubt.about] = meaning
        self.settled.chosen_at[doubt.about] = next((each.at for each in meant), -inf)
        self._hear_again(doubt)

    def favour(self, doubt: Doubt, meanings: list[Meaning]) -> None:
        """A finger answers the question. It may have been idle, so the others stay possible."""
        self.settled.favoured[doubt.about] = meanings
        self._hear_again(doubt)

    def _hear_again(self, doubt: Doubt) -> None:
        self.catch_up()
        first = next((n for n, moment in enumerate(self.moments) if moment.at >= doubt.at), len(self.moments))
        shown = self.best.position.outcome
        self._hear(first, self.moments[first:], thoroughly=1)
        if doubt.kind != "choice" and self.best.position.outcome != shown:
            for stretch in self.hidden_stretches():
                if stretch.picture.at >= doubt.at:  # it is no longer what the players said yes to
                    self.settled.chosen.pop(stretch.about, None)

    def ponder(self, steps: float = SLICE) -> None:
        """Goes on with the explanations that cannot be the best yet, the oldest first."""
        for _ in islice(self._work, None if steps == inf else int(steps)):
            pass

    def catch_up(self) -> None:
        while self.behind:
            next(self._work)

    def _pondered(self) -> Iterator[None]:
        for search in self._chain():
            while search.pending < inf:
                search.step()
                yield
        self._conclude()
        for line in sorted(self.lines, key=lambda line: line.rank)[:PREPARED]:
            for position in line.position.ahead():
                position.prepare()
                yield
        self.pondering = False

    def _chain(self) -> list[Search]:
        return [search for searches in self._searches for search in searches]

    def _swap(self, at: float, acts: tuple[Landed | Told | Pointed, ...]) -> None:
        first, moment = next(
            (n, each) for n, each in enumerate(self.moments) if any(act.at == at for act in each.acts)
        )
        swapped = tuple(each for act in moment.acts for each in (acts if act.at == at else (act,)))
        self._hear(first, [moment._replace(acts=swapped), *self.moments[first + 1 :]])

    def _declares_late(self, told: Told) -> bool:
        """Dice that were for nothing may be for the attack that is now touched."""
        last = self.moments[-1] if self.moments else None
        if not (last and last.acts and isinstance(told.answer, Attack | PayBack | Move | Use)):
            return False
        landed, first = last.acts[-1], len(self.moments) - 1
        if not isinstance(landed, Landed) or told.at - landed.at > EARLY or not self._ignores(landed):
            return False
        self._hear(first, [last._replace(at=told.at, acts=(*last.acts[:-1], told, landed))])
        if self._ignores(landed):
            self._hear(first, [last, Moment(told.at, None, (told,))])
        return True

    def _ignores(self, landed: Landed) -> bool:
        return any(
            each.about == throws.about(landed) and each.meaning == NOTHING for each in self.best.claims
        )

    def _hear(self, first: int, moments: list[Moment], thoroughly: int = 0, at_once: bool = True) -> None:
        """These take the place of the moments from `first` on. So many of them are searched to the end."""
        self.behind = self.pondering = True
        self._work = chain(self._heard(first, moments, thoroughly), self._pondered())
        if at_once:
            self.catch_up()
        else:
            self.ponder()

    def _heard(self, first: int, moments: list[Moment], thoroughly: int) -> Iterator[None]:
        del self.moments[first:], self._searches[first:]
        before = self._searches[-1][-1] if self._searches else None
        if before:
            before.next = None
        for number, moment in enumerate(moments):
            board, searches = moment.board, []
            hidden = isinstance(board, Moved) and board.at - board.since >= HIDDEN
            pause = inf if hidden or not self.moments else moment.at - self.moments[-1].at
            for act in (*moment.acts, None):
                at = act.at if act else moment.at
                pointed = tuple(each for each in reversed(self._pointed) if 0 <= at - each.at < POINTING)
                search = Search(
                    board, act, Scene(at, hidden, self.box, pause, pointed, self.usual), self.settled
                )
                yield from self._start_up(search, before, number < thoroughly)
                searches.append(search)
                board, before = None, search
            self.moments.append(moment)
            self._searches.append(searches)
        every = self._chain()
        for _ in range(HASTE if every else 0):  # an explanation that was behind may now be ahead
            cheapest = min(every, key=lambda search: search.pending)
            if cheapest.pending >= _rank(every[-1]):
                break
            cheapest.step()
        self._conclude()
        self.behind = False
        yield

    def _start_up(self, search: Search, before: Search | None, thoroughly: bool) -> Iterator[None]:
        """Until it has its best."""
        lines = before.found if before else self._start
        for line in lines:
            search.give(line)
        while search.pending < (inf if thoroughly else _rank(search)):
            search.step()
            yield
        if search.best is None:  # what the players chose cannot be, after all that has changed
            search.give(min(lines, key=lambda line: line.rank), anyhow=True)
            while search.pending < _rank(search):
                search.step()
                yield
        if before:
            before.next = search

    def _conclude(self) -> None:
        said = {claim.about: claim.meaning for claim in self.best.claims}
        self.best = best = min(self.lines, key=lambda line: line.rank)
        self._revised |= {
            claim.at: best.position.turn
            for claim in best.claims
            if claim.about not in self.settled.chosen
            and said.get(claim.about, claim.meaning) != claim.meaning
        }
        self.revision += 1

    def _close(self) -> None:
        """What is old enough stands as the best explanation has it."""
        best = self.best
        turns = [min(each[-1].found, key=lambda line: line.rank).position.turn for each in self._searches]
        old = next((n for n, turn in enumerate(turns) if 0 <= best.position.turn - turn < OPEN_TURNS), 0)
        chosen = self.settled.chosen
        asked = [
            (each.at, each.turn) for each in best.claims if each.voice == "ask" and each.about not in chosen
        ]
        asked += [
            (each.picture.at, each.after.position.turn)
            for each in self.hidden_stretches()
            if each.in_question(chosen)
        ]
        self._revised = {
            at: turn for at, turn in self._revised.items() if 0 <= best.position.turn - turn < REVISED_TURNS
        }
        waiting = (at for at, turn in asked if best.position.turn - turn < ASKED_TURNS)
        open_from = min(chain(waiting, self._revised), default=inf)
        old = min(old, sum(moment.at < open_from for moment in self.moments))
        if len(self.lines) == 1 and not best.claims and not best.banked:
            old = len(self.moments)  # nothing is open, as when all is given by touch
        if old:
            self.settled.horizon = horizon = self.moments[old - 1].at
            self.settled.closed |= {
                claim.about: claim.meaning for claim in best.claims if claim.at <= horizon
            }
            self._start = self._searches[old - 1][-1].found
            del self.moments[:old], self._searches[:old]


def _rank(search: Search) -> float:
    return search.best.rank if search.best else inf
