"""Turns what hands do on the board into answers, chores and doubts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from table.controller.asking import Asking, Way
from table.controller.explain import Explanation, allows, explanations, objection
from table.controller.implied import Stage
from table.controller.play import Play
from table.controller.standing import Act, Standing, guild_of, is_stranger, places
from table.controller.view import Chore, Doubt, DoubtKind, Option
from table.rules import events as told
from table.rules.answers import Activate, Answer, Move, PayBack, Put, SetSpace
from table.rules.events import Event
from table.rules.questions import ChooseAction, Payback, Question, Reveal, Roll
from table.rules.rulebook import Refused
from table.saves import Source

GRACE = 8.0  # seconds that a figure may stay in a hand, or ahead of the rules, before anyone is asked
# A move that led to anything else has been played, and putting the figure back is a second move.
HARMLESS = (
    *(told.Activated, told.Moved, told.DoorUsed, told.Attacked),
    *(told.TurnStarted, told.Placed, told.PutAway),
)


@dataclass(frozen=True)
class Hop:
    """The camera's last move, which may still be put down elsewhere while nothing has come of it."""

    figure: str
    origin: str
    stages: list[Stage]  # as they were before it
    mixed: set[str]
    first_step: int


class Moves:
    def __init__(self, play: Play) -> None:
        self.standing = Standing(places(play.game), places(play.game))
        self.asking = Asking()
        self.watched = False
        self.runners_up: list[Mapping[str, str]] = []  # other moves that the last unsure picture may show
        self._play = play
        self._hop: Hop | None = None
        self._before = places(play.game)
        self._harmless = False
        self._undone = False
        self._due: float | None = None  # when the acts should be looked at
        self._acts: list[Act] = []
        self._since = 0.0

    @property
    def chores(self) -> tuple[Chore, ...]:
        return (
            self.standing.chores(self._play.game) if self._play.game.state.phase in ("set_up", "turn") else ()
        )

    def look(self) -> None:
        self._due = 0.0

    def answered(self, question: Question, answer: Answer, events: list[Event], by: Source) -> None:
        self._hop, self._undone = None, False
        self._harmless = all(isinstance(event, HARMLESS) for event in events)
        before, self._before = self._before, places(self._play.game)
        if not self.watched and by != "table":  # whoever answers has done the chores, and their own move
            self.standing = Standing(before, dict(before))
            if figure := _mover(answer):
                self.standing.settle(figure, self._before.get(figure, ""))
        if not self.watched and self._play.game.state.phase != "turn" and not isinstance(answer, Put):
            self.trust_game()
        self.look()

    def jumped(self) -> None:
        self._hop, self._undone, self._before = None, True, places(self._play.game)
        self._leave_as_chores()
        self.look()

    def trust_game(self) -> None:
        wanted = places(self._play.game)
        self.standing = Standing(wanted, dict(wanted), self.standing.mixed)
        self.runners_up = []
        self.look()

    def step(self, now: float) -> None:
        if self._due is None or now < self._due:
            return
        while self._take_one(now):
            pass

    def _take_one(self, now: float) -> bool:
        """Gives the one answer that is beyond doubt, or else asks or waits."""
        standing, game = self.standing, self._play.game
        standing.reconcile(game)
        acts = standing.acts()
        if acts != self._acts:
            self._acts, self._since = acts, now
        found = {act: explanations(self._play.stages, standing, act) for act in acts}
        if self._revise(found):
            return True
        # The active guild's own figures come first: the turn must not end over a move that is in doubt.
        acts.sort(key=lambda act: (guild_of(game, act.figure) != game.state.scene.active, not found[act]))
        held_up = False
        for act in acts:
            safe = [each for each in found[act] if each.safe]
            if len(safe) == 1 and self._clear(act) and not (held_up and safe[0].passes):
                self._play_out(safe[0], "camera")
                return True
            mine = guild_of(game, act.figure) == game.state.scene.active
            held_up |= bool(found[act] or (mine and act.space))
        self._due = None
        self._doubt(acts, found, now)
        return False

    def _clear(self, act: Act) -> bool:
        """A figure that was on its way somewhere may only have been put down in the wrong place."""
        on_its_way = act.origin != places(self._play.game).get(act.figure, act.origin) and not self._undone
        return act.figure not in self.standing.unsure and not on_its_way

    def _play_out(self, explanation: Explanation, by: Source) -> None:
        play, standing, figure = self._play, self.standing, explanation.figure
        hop = self._hop if self._hop and self._hop.figure == figure else None
        origin = places(play.game).get(figure, "")
        hop = hop or Hop(figure, origin, play.stages, set(standing.mixed), play.saved.position + 1)
        play.give(explanation.answers, by)
        standing.identify(explanation.act.figure, figure, play.game)
        if explanation.complete:
            standing.agree([figure])
            moved = _mover(explanation.answers[-1]) == figure
            self._hop = (
                hop if moved and self._harmless and not isinstance(play.game.question, Reveal) else None
            )
        self.runners_up = []

    def _revisions(self, act: Act) -> list[Explanation] | None:
        """As if the last hop had never been made; None if this is not its figure."""
        hop = self._hop
        if hop is None or hop.figure != act.figure:
            return None
        every = explanations(hop.stages, Standing(), replace(act, origin=hop.origin)) if act.space else []
        return [each for each in every if each.complete]

    def _revise(self, found: Mapping[Act, list[Explanation]]) -> bool:
        for act, onward in found.items():
            revisions = self._revisions(act)
            if self._hop is None or revisions is None or act.figure in self.standing.unsure or not act.space:
                continue
            if act.space == self._hop.origin:
                self._go_back(None, "camera")
                return True
            if not any(each.safe for each in onward) and len(revisions) == 1 and revisions[0].safe:
                self._go_back(revisions[0], "camera")
                return True
        return False

    def _go_back(self, instead: Explanation | None, by: Source) -> None:
        assert self._hop is not None
        hop, standing = self._hop, self.standing.copy()
        self._play.undo_to(hop.first_step)
        self.standing = standing
        standing.agreed.pop(hop.figure)
        if hop.origin:
            standing.agreed[hop.figure] = hop.origin
        standing.mixed |= hop.mixed & {hop.origin}
        if instead:
            self._play_out(instead, by)

    def _doubt(self, acts: list[Act], found: Mapping[Act, list[Explanation]], now: float) -> None:
        game, stages = self._play.game, self._play.stages
        wanted = places(game)
        for act in acts:
            on_its_way = act.origin != wanted.get(act.figure, act.origin)
            if on_its_way and not any(each.safe for each in found[act]):
                self.standing.agree([act.figure])  # still a chore, from its new place
        acts = [act for act in acts if act in self.standing.acts()]
        late = now >= self._since + GRACE
        for act in acts:
            ways = self._ways(act, found[act])
            hopped = self._hop and self._hop.figure == act.figure and isinstance(game.question, ChooseAction)
            refused = (
                objection(self._hop.stages if self._hop and hopped else stages, act) if act.space else None
            )
            if any(each.safe for each in [*found[act], *(self._revisions(act) or ())]):
                alone = len({each.figure for each in found[act]}) <= 1 and self._clear(act)
                self._ask("route" if alone and len(ways) > 1 else "move", [act], ways)
            elif ways and (
                refused is None or act.figure in self.standing.unsure or isinstance(game.question, Payback)
            ):
                self._ask("move", [act], [*ways, *self._mends([act], "trust_board")])
            elif refused:
                self._ask("illegal", [act], [*ways, *self._mends([act], "allow")], refused)
            else:
                continue
            return
        if others := self._other_readings():
            self._ask("move", acts, others)
        elif (
            acts and late and not (isinstance(game.question, Roll | Reveal) and now < self._since + 3 * GRACE)
        ):
            self._ask("difference", acts, self._mends(acts, "trust_board"))
        else:
            self.asking.drop()
            self._due = now + 1 if acts else None

    def _ways(self, act: Act, found: Sequence[Explanation]) -> list[Way]:
        ways = [_way(each, partial(self._play_out, each, "touch")) for each in found]
        if not any(each.safe for each in found):
            again = self._revisions(act) or ()
            ways = [*(_way(each, partial(self._go_back, each, "touch")) for each in again), *ways]
        return ways + self._other_readings()

    def _other_readings(self) -> list[Way]:
        """The legal moves that the camera thought less likely."""
        ways = []
        for moves in self.runners_up:
            other = self.standing.copy()
            other.see(moves)
            for act in other.acts():
                if act not in self.standing.acts():
                    for each in explanations(self._play.stages, other, act):
                        if each.safe and each.complete:
                            ways.append(_way(each, partial(self._prefer, other, each)))
        return list({option: (option, do) for option, do in reversed(ways)}.values())[::-1]

    def _prefer(self, standing: Standing, explanation: Explanation) -> None:
        self.standing = standing.copy()
        self._play_out(explanation, "touch")

    def _mends(self, acts: Sequence[Act], kind: str) -> list[Way]:
        game, question = self._play.game, self._play.game.question
        known = [act for act in acts if not is_stranger(act.figure)]
        answers: list[Answer] = [
            SetSpace(act.figure, act.space) for act in sorted(known, key=lambda a: a.space)
        ]
        if kind == "allow" and known and isinstance(question, ChooseAction) and question.may_rest:
            activate = Activate(known[0].figure)
            answers += [activate] if allows(game, activate) else []
        ways: list[Way] = []
        if answers and self._playable(answers):
            option = Option("allow" if kind == "allow" else "trust_board", tuple(answers))
            ways.append((option, partial(self._play.give, answers, "touch")))
        if known:
            ways.append((Option("put_back"), partial(self.standing.agree, [act.figure for act in known])))
        return ways

    def _playable(self, answers: Sequence[Answer]) -> bool:
        trial = self._play.game.fork()
        try:
            for answer in answers:
                trial.answer(answer)
        except Refused:
            return False
        return True

    def _ask(
        self, kind: DoubtKind, acts: Sequence[Act], ways: list[Way], refused: Refused | None = None
    ) -> None:
        game = self._play.game
        wanted = places(game)
        seen = tuple(
            Chore("" if is_stranger(a.figure) else a.figure, a.space, wanted.get(a.figure, "")) for a in acts
        )
        who = next((guild for act in acts if (guild := guild_of(game, act.figure))), "")
        who = who or (game.question.who if game.question else "")
        ways = list({option: (option, do) for option, do in ways}.values())
        self.asking.ask(
            Doubt(kind, who, seen, refused), [*ways, (Option("nothing_moved"), partial(self._forget, acts))]
        )

    def _forget(self, acts: Sequence[Act]) -> None:
        wanted = places(self._play.game)
        for act in acts:
            self.standing.settle(act.figure, wanted.get(act.figure, act.origin))
        self.runners_up = []

    def _leave_as_chores(self) -> None:
        self.standing.agree(act.figure for act in self.standing.acts() if not is_stranger(act.figure))
        self.runners_up = []


def _way(explanation: Explanation, do: Callable[[], None]) -> Way:
    return Option("play", explanation.answers, explanation.route), do


def _mover(answer: Answer) -> str:
    match answer:
        case Move() | Put():
            return answer.hero
        case PayBack():
            return answer.monster
        case SetSpace():
            return answer.figure
    return ""
