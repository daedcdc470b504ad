"""Carries explanations over one more act, the cheapest first. It can be left and taken up at any point."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from table.evidence import costs, moves, passes, throws
from table.evidence.explanation import About, Claim, Explanation, Scene, Step, Trail
from table.evidence.meanings import NOTHING, Meaning
from table.evidence.observations import Cast, Landed, Moved, Pointed, Surveyed, Told
from table.evidence.rivals import Rival, rival
from table.rules import questions as q
from table.rules.answers import Done, Override
from table.rules.events import Struck
from table.saves import Source

WIDTH, ALIKE = 40, 2  # explanations carried on, and of those that expect the same to happen next
EFFORT, HIDDEN_EFFORT = 300, 600  # answers tried for one act


@dataclass
class Settled:
    """The points that are no longer open."""

    chosen: dict[About, Meaning] = field(default_factory=dict)  # by the players
    # When that was done. An explanation that comes to the point sooner must not get ahead by it.
    chosen_at: dict[About, float] = field(default_factory=dict)
    favoured: dict[About, list[Meaning]] = field(default_factory=dict)  # by a finger
    closed: dict[About, Meaning] = field(default_factory=dict)  # by age
    horizon: float = -inf  # all up to then is closed

    def allows(self, claim: Claim) -> bool:
        return (
            self.chosen.get(claim.about) or self.closed.get(claim.about) or claim.meaning
        ) == claim.meaning


class Node(NamedTuple):
    line: Explanation
    cast: Cast | None = None  # the reading of the throw in hand
    declared: str = ""
    idle: bool = False  # its last step passed something over, and nothing has come of that yet


class Search:
    """For one act. With none, it looks for the meaning of the pieces that have moved.

    Each explanation that it finds goes on to the `next` search.
    """

    def __init__(
        self,
        board: Moved | Surveyed | None,
        act: Landed | Told | Pointed | None,
        scene: Scene,
        settled: Settled,
    ) -> None:
        self.found: list[Explanation] = []
        self.understudies: list[Rival] = []  # not carried on, but offered while the one ahead lives
        self.next: Search | None = None
        self.best: Explanation | None = None
        self.scene = scene
        self._board, self._act, self._settled = board, act, settled
        self._heap: list[tuple[float, int, Node, Step | None]] = []
        self._order = count()
        self._met: dict[object, float] = {}
        self._ends: dict[object, Explanation] = {}
        self._shapes: dict[object, list[Explanation]] = {}
        self._margin = costs.KEPT_HIDDEN if scene.hidden and act else costs.KEPT
        self._effort = HIDDEN_EFFORT if scene.hidden else EFFORT
        # The most that may yet come off a cost: for a finger, for a choice, or when a piece is put back.
        self._favour = costs.UNEXPLAINED if isinstance(board, Moved) and not scene.hidden else 0.0

    @property
    def pending(self) -> float:
        """The least that anything still untried can cost."""
        heap = self._heap
        while self.best and self._effort <= 0 and heap and heap[0][-1] is not DONE:
            heappop(heap)  # those that are finished cost no more effort, so they stay
        if heap and self.best and heap[0][0] > self.best.rank + self._margin + self._favour:
            heap.clear()
        return heap[0][0] if heap else inf

    def give(self, line: Explanation, anyhow: bool = False) -> None:
        if not anyhow and not all(map(self._settled.allows, line.claims)):
            return
        if line.claims and line.claims[0].at <= self._settled.horizon:
            line = line._replace(claims=tuple(each for each in line.claims if self._counts(each, line)))
        if (cardboard := line.pieces.cardboard.forgotten(self.scene.at)) is not line.pieces.cardboard:
            line = line._replace(
                pieces=replace(line.pieces, cardboard=cardboard), cost=line.cost + costs.HANDLED_MAYBE
            )
        for each in map(self._hoping, _seeing(line, self._board)):
            if not isinstance(self._act, Landed):
                self._push(Node(each))
                continue
            for cast in self._act.casts:
                node = Node(each._replace(cost=each.cost + cast.cost) if cast.cost else each, cast)
                if cast.faces:
                    self._push(node)
                for step in throws.unused(node.line, self._act, cast):
                    self._push(node, step, anyhow)

    def _counts(self, claim: Claim, line: Explanation) -> bool:
        """Skips and choices are numbered within their turn, so they are kept until it ends."""
        numbered = claim.about[0] in ("skip", "choice") and claim.turn == line.position.turn
        return claim.at > self._settled.horizon or numbered

    def step(self) -> None:
        cost, _, node, step = heappop(self._heap)
        spent = step is DONE or node.declared  # no favour is left for it, except that its debt may go
        if self.best and spent and cost - node.line.debt * (step is DONE) > self.best.rank + self._margin:
            return
        if step is None:
            self._expand(node)
        elif step is DONE:
            self._find(node.line)
        elif taken := self._take(node, step):
            self._effort -= bool(step.answers)
            self._arrive(node, step, taken)

    def _push(self, node: Node, step: Step | None = None, anyhow: bool = False) -> None:
        if step and step.claim and (chosen := self._settled.chosen.get(step.claim.about)):
            if chosen == step.claim.meaning:
                early = step.claim.at < self._settled.chosen_at.get(step.claim.about, -inf)
                step = step._replace(cost=step.cost + costs.CHOSEN * (not early))
            elif not anyhow:
                return
        elif step and step.claim and step.claim.meaning in self._settled.favoured.get(step.claim.about, ()):
            step = step._replace(cost=step.cost + costs.POINTED_OPTION)
        self._favour = max(self._favour, -step.cost if step else 0.0)
        cost = node.line.rank if step is DONE or self.scene.hidden else node.line.cost
        heappush(self._heap, (cost + (step.cost if step else 0), next(self._order), node, step))

    def _hoping(self, line: Explanation) -> Explanation:
        """Without its debt, every way on would seem cheap beside a finished explanation."""
        return line._replace(debt=_hope(line)) if self.scene.hidden else line

    def _expand(self, node: Node) -> None:
        line = node.line
        key = _key(line), node.cast, node.declared, node.idle
        if self._met.get(key, inf) > line.cost:
            self._met[key] = line.cost
            for step in self._steps(node):
                self._push(node, step)

    def _steps(self, node: Node) -> Iterator[Step]:
        line, act, scene = node.line, self._act, self.scene
        question = line.position.question
        if line.banked and isinstance(question, q.Roll) and question.purpose == "defense":
            early = [step._replace(role="unbank") for step in throws.steps(line, *line.banked[0], scene)]
            yield from early or [
                Step(costs.UNNEEDED_DEFENSE, claim=_unneeded(line, line.banked[0][0]), role="unbank")
            ]
            return
        if isinstance(act, Landed):
            assert node.cast
            yield from throws.steps(line, act, node.cast, scene, node.declared)
            if node.declared:
                yield from passes.steps(line, scene) if isinstance(question, q.Choice | q.Reveal) else ()
                return
            if node.cast.colour == "defense" and not isinstance(question, q.Roll | q.Choice | q.Reveal):
                return  # no white dice follow without black ones first
        elif isinstance(act, Told):
            if isinstance(act.answer, Override) or act.question == line.position.gist:
                yield Step(0, (act.answer,), role="use")
                if not (scene.hidden and line.pieces.loose) and line.position.after(act.answer):
                    return
            if not node.idle:
                yield Step(
                    costs.TABLES_ANSWER_DROPPED if act.by == "table" else costs.ANSWER_DROPPED, role="use"
                )
        elif isinstance(act, Pointed):
            yield Step(costs.IDLE_FINGER, role="use")
            if passes.pointed_options(line, act):
                yield from (step._replace(role="use") for step in passes.steps(line, scene))
            return
        else:
            if _only_offered(line):  # nobody waits for it; a success that is thrown again brings it back
                yield Step(0, (Done(),), role="lapse")
                line = line._replace(cost=line.cost + costs.SUCCESS_REROLLED)
            if not node.idle:
                self._push(Node(moves.weigh(line)), DONE)
            if line.position is line.held or not (_unsettled(line) or moves.strays(line)):
                return
        yield from moves.steps(line, scene)
        yield from passes.steps(line, scene)

    def _take(self, node: Node, step: Step) -> Explanation | None:
        line, act = node.line, self._act
        position, trail, pieces, banked = line.position, line.trail, line.pieces, line.banked
        claims, cost = line.claims + ((step.claim,) if step.claim else ()), line.cost + step.cost
        if step.role == "bank":
            assert isinstance(act, Landed) and node.cast
            banked += ((act, node.cast),)
        elif step.role == "unbank":
            banked = banked[1:]
        told = isinstance(act, Told) and step.role == "use"
        by: Source = (
            act.by
            if told and isinstance(act, Told)
            else "implied"
            if step.role in ("pass", "lapse")
            else "camera"
        )
        for answer in step.answers:
            if (after := position.after(answer)) is None:
                return None
            position, trail = (
                after,
                Trail(trail, answer, by, act.at if act else self.scene.at, trail.length + 1),
            )
        if banked and step.answers and _too_late(position.question, position.events):
            claims += tuple(_unneeded(line, landed) for landed, _ in banked)
            cost, banked = cost + costs.UNNEEDED_DEFENSE * len(banked), ()
        if step.carried:
            pieces = pieces.carried(*step.carried)
        if step.role == "use" and isinstance(act, Landed) and step.answers and not self.scene.hidden:
            cost += costs.OVERTAKEN * any(label in pieces.seen for label, _ in moves.strays(line))
        if step.role == "use" and node.cast and node.cast.faces:
            goes_on = isinstance(position.question, q.Roll) and position.question.faces
            cost += costs.DIE_TAKEN * (node.cast.thinned and not goes_on)
            line = line._replace(toyed=None if step.answers else (node.cast.colour, len(node.cast.faces)))
        return tidied(
            line._replace(
                position=position,
                trail=trail,
                pieces=pieces,
                banked=banked,
                claims=claims,
                cost=cost,
                held=line.held if position is line.held else None,
            ),
            line.position.turn,
        )

    def _arrive(self, node: Node, step: Step, line: Explanation) -> None:
        if step.role in ("use", "bank"):
            self._push(Node(line._replace(debt=_hope(line))), DONE)
            return
        declared = node.declared or (step.role == "declare" and ("attack" if step.claim else "payback")) or ""
        fewer = _unsettled(line) + len(line.pieces.away) < _unsettled(node.line) + len(node.line.pieces.away)
        idle = (step.role == "pass" or (node.idle and step.role == "unbank")) and not fewer
        self._push(Node(self._hoping(line), node.cast, declared, idle))

    def _find(self, line: Explanation) -> None:
        """Many near copies must not crowd out one that is different, so they wait behind their like."""
        key, position = _key(line), line.position
        if (same := self._ends.get(key)) and same.rank <= line.rank:
            self._wait_behind(same, line)
            return
        self._ends[key] = line
        if self.best is None or line.rank < self.best.rank:
            self.best = line
        alike = self._shapes.setdefault(
            (position.shape, line.position.cardboard, *line.pieces.loose, len(line.banked)), []
        )
        ahead = [each for each in alike if each.rank <= line.rank]
        if len(ahead) >= ALIKE:
            self._wait_behind(ahead[0], line)
        elif len(self.found) >= WIDTH and sum(each.rank <= line.rank for each in self.found) >= WIDTH:
            self._wait_behind(self.best, line)
        else:
            alike.append(line)
            self.found.append(line)
            if self.next:
                self.next.give(line)

    def _wait_behind(self, ahead: Explanation, line: Explanation) -> None:
        lag = ahead.rank - (self.best or ahead).rank
        self.understudies += (each._replace(lag=lag) for each in rival(ahead, line))


DONE = Step(0)


def tidied(line: Explanation, turn: int) -> Explanation:
    """With the chores that hands have done crossed off, and those that this turn has made noted."""
    wanted = line.position.places
    if not line.pieces.watched or not line.position.playing:
        return line
    pieces, cost = line.pieces.settled(wanted, line.position.guilds)
    known = dict(line.chores)
    due = {figure for figure, _ in wanted.items() ^ pieces.stands.items()}
    chores = tuple((figure, known.get(figure, turn)) for figure in sorted(due))
    if pieces.cardboard.loose:
        pieces = replace(pieces, cardboard=pieces.cardboard.settled(line.position.cardboard))
    known = dict(line.lagging)
    lagging = tuple(
        (fact, known.get(fact, turn)) for fact in pieces.cardboard.lagging(line.position.cardboard)
    )
    return line._replace(pieces=pieces, cost=line.cost + cost, chores=chores, lagging=lagging)


def _unsettled(line: Explanation) -> int:
    return len(line.pieces.loose) + len(line.pieces.cardboard.loose)


def _seeing(line: Explanation, board: Moved | Surveyed | None) -> list[Explanation]:
    """Once for each way to read the picture."""
    if board is None:
        return [line]
    if isinstance(board, Surveyed):
        return [tidied(line._replace(pieces=board.pieces), line.position.turn)]
    pieces = replace(
        line.pieces, cardboard=line.pieces.cardboard.see(board.cardboard, board.unsure, board.at)
    )
    return [
        tidied(
            line._replace(pieces=pieces.see(changes, board.at, board.mixed), cost=line.cost + cost),
            line.position.turn,
        )
        for cost, changes in ((0.0, board.changes), *board.others)
    ]


def _key(line: Explanation) -> object:
    pieces = line.pieces
    board = (*sorted(pieces.loose.items()), *sorted(pieces.away), line.chores, tuple(pieces.seen.values()))
    return line.position.key, board, pieces.cardboard.loose, tuple(landed.at for landed, _ in line.banked)


def _hope(line: Explanation) -> float:
    """Half way through a picture's acts, a piece that is still out of place may yet be explained."""
    unsettled = line.pieces.loose or line.pieces.away
    figures = len(moves.strays(line)) + len(line.chores) if unsettled else 0
    return costs.HOPE * (figures + len(line.pieces.cardboard.loose - line.pieces.cardboard.unsure))


def _only_offered(line: Explanation) -> bool:
    """A reroll of a success, after dice that the camera read."""
    question = line.position.question
    return isinstance(question, q.Roll) and question.lapses and line.trail.by == "camera" and not line.held


def _too_late(question: q.Question | None, events: Iterable[object]) -> bool:
    """For defense dice that were thrown early."""
    if isinstance(question, q.Roll) and question.purpose == "defense":
        return False
    return not isinstance(question, q.Roll | q.Choice) or any(isinstance(event, Struck) for event in events)


def _unneeded(line: Explanation, landed: Landed) -> Claim:
    return Claim(throws.about(landed), NOTHING, landed.at, "", line.position.turn, "hush")
