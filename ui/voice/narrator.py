"""Turns each view into lines to say, and knows which of them still hold. No clock, and no sound."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from table.controller.view import View
from table.rules import events as e
from table.rules import questions as q
from table.rules.answers import Attack, PayBack
from table.rules.game import Game
from ui.i18n import _
from ui.text import Words, doubts, grammar, highlights, lessons, notices, rivals, speech
from ui.voice import news
from ui.voice.lines import Line, Weight

REMINDER = 8.0  # seconds that a figure may stand in the wrong place unremarked
REMEMBERED = 100
_NOTICES = (
    "device",
    "board_lost",
    "board_moving",
    "board_covered",
    "tray_moving",
    "disk_full",
    "cannot_save",
)


class Narrator:
    def __init__(self) -> None:
        self.where_play_stands: list[Line] = []
        self._view: View | None = None
        self._record = news.Record()
        self._holding: set[tuple[object, ...]] = set()
        self._standing: set[tuple[object, ...]] = set()
        self._guessed: deque[tuple[object, ...]] = deque(maxlen=REMEMBERED)
        self._variety = count()
        self._crit_called = False

    def holds(self, line: Line) -> bool:
        return line.about in self._holding

    def unheard(self, line: Line) -> None:
        """A guess is hidden while a hand is over the board. If it comes back, it is still to be said."""
        if line.about in self._guessed:
            self._guessed.remove(line.about)

    def follow(self, view: View) -> list[Line]:
        before, self._view = self._view, view
        if view.game is None:
            self._holding, self._standing, self.where_play_stands = set(), set(), []
            return []
        if before is None or before.save != view.save or before.game is None:
            before, self._record, self._standing = None, news.Record(), set()
            self._guessed.clear()
        words = Words(view.game.referee)
        lines = self._news(words, view, before) if before is None or view.game is not before.game else []
        lines, standing = _fluent(words, lines), _fluent(words, list(_standing(words, view, view.game)))
        fresh = [
            each for each in standing if each.about not in self._standing and each.about not in self._guessed
        ]
        self._guessed.extend(each.about for each in fresh if each.about[0] == "guess")
        causes = [each for each in fresh if each.about[0] in ("guess", "intent")]  # before what came of them
        said = list({each.text: each for each in causes}.values())
        lines = [each for each in lines if each.text not in {cause.text for cause in said}]
        lines = [*said, *lines, *(each for each in fresh if each not in causes)]
        self._standing = {each.about for each in standing}
        self._holding = self._standing | {("event", number) for number in self._record.valid}
        self._holding.add(("game", view.game.question_id))
        self._crit_called = any(each.sound == "crit" for each in standing)
        asking = [each for each in standing if each.about[0] in ("doubt", "question")]
        self.where_play_stands = asking or [each for each in standing if each.about[0] == "turn"]
        return lines

    def _news(self, words: Words, view: View, before: View | None) -> list[Line]:
        assert view.game
        new, gone = self._record.update(view.events)
        now = ("game", view.game.question_id)
        if before is None:  # of a game that is taken up again, only a scenario still to be laid out is news
            opening = [each for each in new if isinstance(each[1], e.ScenarioStarted)][-1:]
            return list(news.told(words, opening if view.game.state.phase == "set_up" else [], self._variety))
        if view.told == before.told:
            assert before.game
            if view.game.question_id >= before.game.question_id or not view.can_redo:
                return []
            self._standing = set()  # everybody needs to hear where play stands
            return [Line(now, _undone(Words(before.game.referee), [event for _number, event in gone]))]
        if any(isinstance(event, e.Overridden) for _number, event in new):
            self._record.void_before(new[0][0])  # what was still to be said may be wrong now
        if any(each.kind == "skipped" and not each.forgotten for each in view.guesses):
            new = [each for each in new if not isinstance(each[1], e.Rested)]  # that guess tells of it
        lines = list(news.told(words, new, self._variety))
        lines = [each for each in lines if not (each.sound == "crit" and self._crit_called)]
        if any(isinstance(event, e.Struck | e.Killed | e.QuestCompleted) for _number, event in gone):
            lines.insert(0, Line(now, _("I take that back."), Weight.RESULT))
        return lines


def _fluent(words: Words, lines: list[Line]) -> list[Line]:
    nouns = grammar.kinds(words.content)
    return [replace(each, text=grammar.with_articles(each.text, nouns)) for each in lines]


def _undone(words: Words, gone: list[e.Event]) -> str:
    plain = [each for each in gone if not isinstance(each, e.Activated | e.CardExhausted | e.ScenarioStarted)]
    if not plain or isinstance(plain[0], e.TurnStarted | e.Placed) or words.referee.state.phase != "turn":
        return _("Undone.")
    return _("Undone: {what}").format(what=speech.event(words, plain[0]))


def _standing(words: Words, view: View, game: Game) -> Iterator[Line]:
    """All that is worth saying about how things stand. Each line is said once, when it first appears."""
    scene, playing = game.state.scene, game.state.phase == "turn"
    guesses = () if game.state.phase == "set_up" else view.guesses  # most are settled by the last figure
    for doubt in (*guesses, *filter(None, [view.doubt])):
        about = "doubt" if doubt is view.doubt else "guess", doubt.kind, doubt.about, doubt.at, doubt.asked
        yield Line(about, speech.doubt(words, doubt))
    if view.retelling is not None:
        yield Line(("retelling",), doubts.retelling(0))
    if view.proposal:
        text = speech.proposal(words, view.proposal)
        yield Line(("proposal", view.proposal.nth, text), text, Weight.URGENT)
    if playing and not scene.winner:
        started = e.TurnStarted(scene.active, scene.turn)
        variety = sum(divmod(scene.turn, len(game.state.guilds)))  # nobody gets the same call twice running
        yield Line(("turn", started), speech.event(words, started, variety))
    if view.hold == "line_up" and view.automatic:
        yield Line(("question", "line up"), _("Touch the screen when my heroes are in place."))
    intent = view.intent if view.intent and view.intent.game.state.phase == "turn" else None
    if intent and intent.game.question:
        text = rivals.deed(Words(intent.game.referee), intent.game.question, intent.decision)
        yield Line(("intent", intent.game.question_id), text)
    if game.question and not (view.automatic or view.doubt or _goes_unsaid(game.question)):
        announced = intent is not None and isinstance(intent.decision.answer, Attack | PayBack)
        question = game.question
        roll = (question.serial, question.faces) if isinstance(question, q.Roll) else ()
        crit = isinstance(question, q.Roll) and speech.earned_by_crit(question)
        text = speech.question(words, question, announced)
        yield Line(("question", scene.turn, roll, text), text, sound="crit" if crit else "")
    for highlight in view.highlights:
        yield Line(("highlight", highlight), highlights.sentence(words, highlight), Weight.STORY)
    if view.lesson:
        yield Line(("lesson", view.lesson), lessons.text(view))
    for chore in view.chores[:1] if playing and view.tracking == "watching" else ():
        yield Line(("chore", chore), notices.chore(words, chore), after=REMINDER)
    for notice in view.notices:
        if notice.kind in _NOTICES and notice.subject != "speaker":
            yield Line(("notice", notice.id), notices.notice(words, notice).partition(". ")[0] + ".")


def _goes_unsaid(question: q.Question) -> bool:
    """Nobody needs telling that they may go on with their own turn, or that it has been won."""
    if isinstance(question, q.ChooseAction):
        return bool(question.active) or question.may_rest
    return question.lapses or (isinstance(question, q.Confirm) and question.why == "result")
