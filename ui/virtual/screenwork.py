"""What the players do at the screen: answer it, correct it, and tell it what no camera can see."""

from itertools import dropwhile, takewhile
from math import dist

from table.evidence.doubts import Doubt
from table.evidence.meanings import gist, of_skip
from table.rules import answers as a
from table.rules import questions as q
from table.virtual.hands import Act
from ui.virtual import judge
from ui.virtual.figures import Figures
from ui.virtual.habits import Habits
from ui.virtual.judge import Dispute, Unsaid
from ui.virtual.own_game import OwnGame
from ui.virtual.seat import Seat, as_shown
from ui.virtual.tally import Tally

GLANCE = 1.0  # seconds
FEW_POINTS = 4  # that they would rather override than tell the hidden turns for
MOST_RETOLD = 60  # answers
MOST_TOUCHES = 16  # in one go, before they give the screen up as lost


class Screenwork:
    def __init__(self, own: OwnGame, seat: Seat, figures: Figures, tally: Tally, habits: Habits) -> None:
        self._figures = figures
        self.own, self.seat, self.tally, self.habits = own, seat, tally, habits
        self.deaf_until = 0  # the turn whose start ends their ignoring the screen
        self._met: set[tuple[str, float]] = set()
        self._told: set[tuple[str, float]] = set()
        self._faulted: set[tuple[str, float]] = set()
        self._unoffered: list[Dispute] = []
        self._wrong_turns: set[int] = set()
        self._counted = own.since

    @property
    def deaf(self) -> bool:
        game = self.own.game
        return game.state.phase == "turn" and game.state.scene.turn < self.deaf_until

    def ignores_question(self) -> bool:
        if not self.deaf and self.own.game.state.phase == "turn" and self.habits("ignore_question"):
            self.deaf_until = self.own.game.state.scene.turn + 2
        return self.deaf

    # Looking

    def look(self, may_ignore: bool = True, questions_only: bool = False) -> Act:
        """Deals with each question and each wrong guess, and gives what the screen is still waiting for."""
        passed: set[int] = set()
        touches = 0
        while touches < MOST_TOUCHES:
            shown = [each for each in self.seat.doubts if each.pressing or not questions_only]
            doubt = next((each for each in shown if each.id not in passed), None)
            if doubt and doubt.asked and (doubt.kind, doubt.at) not in self._met:
                self._met.add((doubt.kind, doubt.at))
                self.tally.asked += 1
                if may_ignore:
                    self.ignores_question()
            if may_ignore and self.deaf:
                return
            if doubt:
                passed.add(doubt.id)
                touched = self._reply(doubt)
            elif not (touched := self._give(needed_only=True)):
                return
            if touched:
                touches += 1
                yield GLANCE

    def _reply(self, doubt: Doubt) -> bool:
        if doubt.kind == "face":
            return self._mend_faces(doubt)
        if doubt.kind == "skipped":
            return self._hear_of_skip(doubt)
        if doubt.kind == "hidden":
            return self._check_stretch(doubt)
        if doubt.kind in ("illegal", "difference"):
            self._figures.missed |= {each.space for each in doubt.seen if not each.origin}
            self._unoffered.append(Dispute(doubt))
            return False
        meant = self.own.meant(doubt)
        right = next((n for n, option in enumerate(doubt.options) if option.meaning in meant), None)
        if right is None:
            self._unoffered.append(Dispute(doubt, meant))
        elif right or doubt.asked:
            if right:
                self._fault(doubt)
            self.seat.settle(doubt, right)
            return True
        return False

    def _check_stretch(self, doubt: Doubt) -> bool:
        """The table asks them to hold its screen against their board and cards."""
        if judge.differences(self.own.game, self.seat.game, self.own.unsaid):
            self._unoffered.append(Dispute(doubt))
            return False
        if doubt.asked:
            self.seat.settle(doubt, 0)
        return doubt.asked

    def _fault(self, doubt: Doubt) -> None:
        if not doubt.asked and (doubt.kind, doubt.at) not in self._faulted:
            self._faulted.add((doubt.kind, doubt.at))
            self.tally.wrong_guesses += 1

    def _hear_of_skip(self, doubt: Doubt) -> bool:
        what, kinds = doubt.options[0].meaning, [option.kind for option in doubt.options]
        lapses = [each for each in self.own.lapses if each.what == what and each.at <= doubt.at]
        if lapse := lapses[0] if lapses and (doubt.kind, doubt.at) not in self._told else None:
            self.own.lapses.remove(lapse)
            self._told.add((doubt.kind, doubt.at))
        if lapse is None and what not in self.own.meant(doubt):
            self._unoffered.append(Dispute(doubt))
            return False
        fresh = lapse and self.own.game.state.scene.turn <= lapse.game.state.scene.turn + 1
        if lapse and fresh and self.habits("go_back_when_told"):
            self.seat.settle(doubt, kinds.index("go_back"))
            self.own.go_back(lapse)
            return True
        if doubt.asked:
            self.seat.settle(doubt, 0)
        return doubt.asked

    def _mend_faces(self, doubt: Doubt) -> bool:
        read, throw = self.seat.view.dice, self.own.throw_at(doubt)
        unmatched = list(throw.dice) if throw else []
        for number, die in enumerate(read.dice if read else ()):
            ringed = (each for each in unmatched if dist((each.x, each.y), die.ring[:2]) < die.ring[2])
            added = (each for each in unmatched if each.face == die.face)  # by touch, so it has no ring
            real = next(ringed if die.ring[2] else added, None)
            if real:
                unmatched.remove(real)
            if read and (face := real.face if real else "") != die.face:
                self._fix_face(doubt, number, face)
                return True
        if read and unmatched:
            self._fix_face(doubt, len(read.dice), unmatched[0].face)
        else:
            self.seat.settle(doubt, 0)
        return True

    def _fix_face(self, doubt: Doubt, die: int, face: str) -> None:
        with self.seat.touching("question: face") as thumb:
            thumb.fix_face(doubt, die, face)

    # Telling

    def _give(self, needed_only: bool) -> bool:
        """Answers the screen's question as they did in their own game. It never takes a move or an attack
        that the table should have seen: that is for the judge."""
        shown, own = self.seat.game, self.own
        if self.seat.view.automatic:
            return False
        if (said := own.answered(shown)) is None:
            return self._wave_on()
        if isinstance(said.answer, a.Thrown) and self._wave_on():
            return True  # those dice were read, for the other of two guards alike
        question = said.question
        asks = isinstance(question, q.Choice | q.Reveal) or (
            isinstance(question, q.Roll) and question.owed > 0
        )
        unsaid = any(said is each for each in own.unsaid)
        waves_on = said.answer == a.Done() and isinstance(question, q.Roll | q.Payback)
        if needed_only and unsaid and said.answer == a.Done():
            return False  # nobody has gone past it yet, so they think nothing of it
        if not (asks or (not needed_only and (unsaid or said.answer in (a.Done(), a.Rest())))):
            return False
        if waves_on:
            own.lapses = [each for each in own.lapses if gist(each.game.question) != gist(question)]
        answer = self._all_thrown(said) if isinstance(said.answer, a.Thrown) else said.answer
        if answer:
            self.seat.answer(as_shown(answer, said.game, shown))
        return self.seat.game is not shown

    def _all_thrown(self, said: Unsaid) -> a.Thrown | None:
        """The pad takes all the dice that are owed, even if they were thrown a few at a time."""
        assert isinstance(said.question, q.Roll)
        serial, owed = said.question.serial, said.question.owed
        since = dropwhile(lambda each: each is not said, self.own.recent)
        throws = takewhile(lambda each: getattr(each.question, "serial", None) == serial, since)
        faces = [face for each in throws if isinstance(each.answer, a.Thrown) for face in each.answer.faces]
        return a.Thrown(tuple(faces[:owed])) if len(faces) >= owed else None

    def _wave_on(self) -> bool:
        """They forgot one of two guards alike, so the screen still asks for one."""
        own, shown = self.own, self.seat.game
        if not (isinstance(shown.question, q.Roll) and shown.question.waivable) or self._is_there():
            return False
        if isinstance(own.game.question, q.Roll):
            return False  # they are still at their dice, and the guard on the screen is a new one
        lapse = next(
            (each for each in own.lapses if each.what == of_skip(shown.referee, shown.question)), None
        )
        if lapse:
            own.lapses.remove(lapse)
            self.seat.answer(a.Done())
        return lapse is not None

    def reach(self) -> Act:
        """Brings the screen to the question that they are at, or else mends the game."""
        self.deaf_until = 0
        for waited in range(3):
            if not self._is_there():
                yield GLANCE
            yield from self.look(may_ignore=False)
            for _ in range(MOST_TOUCHES if waited else 0):
                if self._is_there() or not self._give(needed_only=False):
                    break
                yield GLANCE / 2
                yield from self.look(may_ignore=False)
            if self._is_there():
                return
        yield from self.judge([self.own.game.state.scene.turn], must_agree=True)

    def _is_there(self) -> bool:
        shown, game = self.seat.game, self.own.game
        return gist(shown.question) == gist(game.question) and not judge.differences(game, shown)

    def tell(self, answer: a.Answer) -> Act:
        """By touch, once the screen is at their question."""
        before = self.seat.game
        self.seat.answer(as_shown(answer, self.own.game, before))
        self.own.answer(answer, traced=True)
        yield GLANCE / 2
        if self.seat.game is before:  # refused: say, the table has the hero with fewer points left
            yield from self._mend(1)

    def learn_draw(self) -> Act:
        """Whatever the table deals is the deal, in their game too."""
        yield GLANCE
        yield from self.look(may_ignore=False)
        own = self.own
        if not isinstance(own.game.question, q.Draw):
            return  # the screen has sent them back to something that they forgot
        nth = sum(isinstance(answer, a.PickMany) for answer in own.answers)
        for _ in range(3):
            dealt = self.seat.dealt_since(own.since)[nth:]
            if dealt and own.game.allows(dealt[0]):
                own.answer(dealt[0], traced=True)
                return
            yield from self._mend(len(judge.differences(own.game, self.seat.game)) or 1)
            yield GLANCE
        raise RuntimeError("the table does not deal the cards that are owed")

    def close_turn(self) -> Act:
        """With the seat's button, for as long as the screen shows what they have finished with."""
        for _ in range(4):
            said = self.own.answered(self.seat.game)
            if self.seat.view.doubt or said is None or said.answer != a.Done():
                return
            if any(gist(each.game.question) == gist(said.question) for each in self.own.lapses):
                yield from self._notice_lapse(said.question)
                return
            why = f"{type(said.question).__name__}: Done"
            if isinstance(said.question, q.ChooseAction) and said.question.heroes:  # it could still attack
                yield from self.seat.hold_button(said.question.who, why)
            else:
                self.seat.press_button(said.question.who, why)
            yield GLANCE * 0.7

    def _notice_lapse(self, question: q.Question) -> Act:
        """The prompt itself tells them what they forgot."""
        lapse = next(each for each in self.own.lapses if gist(each.game.question) == gist(question))
        self.own.lapses.remove(lapse)
        if self.habits("go_back_when_told"):
            self.own.go_back(lapse)
        else:
            self.seat.answer(a.Done())
            yield GLANCE * 0.7
            yield from self.close_turn()

    # Being judged

    def judge(self, turns: list[int], must_agree: bool = False) -> Act:
        own, tally = self.own, self.tally
        self._counted = self.seat.count_readings(self._counted)
        points = judge.differences(own.game, self.seat.game, own.unsaid)
        shown = {doubt.id for doubt in self.seat.doubts}
        self._unoffered = [each for each in self._unoffered if each.doubt.id in shown]
        disputes = self._unoffered + (self._ignored() if self.deaf else [])
        if silent := judge.unannounced(points, disputes, own.game):
            tally.wrong += len(set(turns) - self._wrong_turns)
            tally.misread += any(point.what == "position" for point in silent)
            self._wrong_turns |= set(turns)
        if points and not self.deaf:
            for dispute in self._unoffered:
                self._fault(dispute.doubt)
        if must_agree or silent or (points and not self.deaf):
            yield from self._mend(max(1, len(points)), must_agree)
        self._unoffered = []

    def _ignored(self) -> list[Dispute]:
        disputes = (Dispute(doubt, self.own.meant(doubt)) for doubt in self.seat.doubts)
        return [
            each
            for each in disputes
            if each.doubt.asked
            or each.doubt.kind == "hidden"
            or each.doubt.options[0].meaning not in each.done
        ]

    def _retell(self, hidden: Doubt) -> Act:
        """They touch what they did, but they do not remember their dice."""
        own, seat = self.own, self.seat
        seat.settle(hidden, [option.kind for option in hidden.options].index("go_back"))
        for _ in range(MOST_RETOLD):
            yield GLANCE / 2
            shown = seat.game
            if (said := own.answered(shown)) is None or isinstance(said.answer, a.Thrown | a.Rerolled):
                break
            if not seat.view.automatic:
                seat.answer(as_shown(said.answer, said.game, shown), "telling hidden turns")
            if seat.game is shown:
                break
        if seat.view.retelling is not None:
            with seat.touching("telling hidden turns") as thumb:
                thumb.clear()
                thumb.tap("all-told")

    def _mend(self, points: int, exactly: bool = True) -> Act:
        own = self.own
        self.tally.out_of_step += 1
        hidden = next((each for each in self.seat.doubts if each.kind == "hidden"), None)
        if hidden and points > FEW_POINTS:
            yield from self._retell(hidden)
            if not (points := len(judge.differences(own.game, self.seat.game, own.unsaid))) and (
                not exactly or self._is_there()
            ):
                own.lapses, self.deaf_until, self._counted = [], 0, self.seat.steps
                return
            points = max(1, points)
        self.tally.untold += sum(each.answers < len(own.answers) - len(own.unsaid) for each in own.lapses)
        yield from self._figures.tidy(own.game, strictly=True)
        self.seat.mend(own.since, own.answers, points)
        own.unsaid, own.lapses, self.deaf_until, self._counted = [], [], 0, self.seat.steps
        yield 2 * GLANCE
