"""Keeps the journal equal to the arbiter's verdict. A touch is an observation too, so it passes here."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from table.controller.play import Play
from table.controller.retelling import Retelling
from table.controller.usual import LOOKED_AT, usual_cards
from table.evidence.arbiter import Arbiter
from table.evidence.doubts import Chore, Doubt, Option
from table.evidence.explanation import Trail
from table.evidence.meanings import gist
from table.evidence.observations import Landed, Moved, Observation, Surveyed, Told
from table.evidence.pieces import Pieces, Places, places, rim_of
from table.evidence.verdict import Verdict, verdict
from table.rules.answers import Answer, Move, PayBack, Put, Rest, SetSpace
from table.rules.questions import ChooseAction, Roll
from table.saves import Source
from table.saves.saved_game import Given

INSTANT = 0.002  # seconds: the arbiter tells observations apart by their times


class Books:
    verdict: Verdict
    doubts: tuple[Doubt, ...]
    _judged: object

    def __init__(self, play: Play) -> None:
        self._play = play
        self._now = -inf
        self._joined: deque[float] = deque(maxlen=LOOKED_AT)  # the times of answers that followed another
        self._unwatched: Places = places(play.game)  # where the figures must be, with no camera to tell
        self.retelling: Retelling | None = None
        self.arbiter = Arbiter(play.game)
        self._begin(Pieces())

    @property
    def pieces(self) -> Pieces:
        return self.arbiter.best.pieces

    @property
    def chores(self) -> tuple[Chore, ...]:
        if self.retelling:
            return ()  # the figures stay where they are, and the game comes to them
        if self.pieces.watched or not self.arbiter.best.position.playing:
            return self.verdict.chores
        real, wanted = self._unwatched, self.arbiter.best.position.places
        every = (Chore(figure, real.get(figure, ""), wanted.get(figure, "")) for figure in {**wanted, **real})
        return tuple(chore for chore in every if chore.origin != chore.space)

    def use(self, box: tuple[int, int]) -> None:
        """The cameras start afresh."""
        self.arbiter.box = box
        self.vouch(Pieces())

    def observe(self, seen: Observation, thrown: Sequence[Landed] = ()) -> None:
        if isinstance(seen, Moved | Landed):
            self.end_retelling()
        if isinstance(seen, Surveyed):
            self._unwatched = self.arbiter.best.position.places
        self._now = max(self._now, seen.at)
        self.arbiter.observe(seen, thrown)

    def tell(self, answer: Answer, by: Source, follows: bool = False) -> None:
        """Raises Refused for an illegal answer. If the disk fails, it was not told.

        One that `follows` came with the same touch as the last, and is undone with it.
        """
        self.arbiter.catch_up()
        self.write()
        game = self._play.game
        game.check(answer)
        before, phase = self.arbiter.best.position.places, game.state.phase
        told = Told(self._next_instant(), answer, gist(game.question), by)
        self._joined.extend([told.at] * follows)
        self.observe(told)
        try:
            self.write()
        except OSError:
            self.arbiter.retract(told)
            raise
        now = self.arbiter.best.position.places
        if self.retelling:
            self.retelling.waits = False
        if by != "table":  # whoever answers has done the chores, and their own move
            mover = _mover(answer)
            self._unwatched = {
                **before,
                **({mover: now.get(mover, "")} if mover else {}),
            }
        if self._play.game.state.phase != "turn" and not isinstance(answer, Put):
            self._unwatched = now
        if phase == "result" != self._play.game.state.phase:  # the scenario is closed, and its doubts with it
            self._begin(Pieces())

    def rest(self, guild: str) -> None:
        """Whatever the player before has left open is passed over."""
        self.observe(Told(self._next_instant(), Rest(), (ChooseAction, guild, True), "button"))
        self.write()

    def settle(self, doubt: Doubt, option: Option) -> None:
        figures = [each.figure for each in doubt.seen if each.figure]
        match option.kind:
            case "play" | "go_on":
                self.arbiter.choose(doubt, option.meaning)
            case "go_back":
                self._go_back(doubt)
            case "allow" | "trust_board":
                for answer in option.answers:
                    self.tell(answer, "touch")
            case "put_back":
                self.vouch(self.pieces.agreed(figures))
            case "nothing_moved" if doubt.cardboard:
                unchanged = self.pieces.cardboard.see(frozenset([doubt.cardboard]), frozenset(), self._now)
                self.vouch(replace(self.pieces, cardboard=unchanged))
            case "nothing_moved":
                back = {self.pieces.labels[each.figure]: each.space for each in doubt.seen if each.figure}
                self.vouch(self.pieces.see(dict.fromkeys(map(str, doubt.about[1:]), "") | back, self._now))
        self.write()

    def vouch(self, pieces: Pieces) -> None:
        self.observe(Surveyed(self._next_instant(), pieces))

    def jumped(self) -> None:
        """After an undo or a redo, whatever differs from the game is for the players to put right."""
        pieces = self.pieces
        self._begin(pieces.agreed(pieces.labels) if pieces.watched else pieces)
        if self.retelling:
            self.retelling.undone_to(self._play.saved.position)

    def retell(self) -> None:
        """Gives the game the dice that it has come to."""
        saved = self._play.saved
        while self.retelling and self.retelling.give_next(self.arbiter, self._next_instant(), saved.position):
            self.write()
        over = not self.arbiter.best.position.playing
        if self.retelling and (over or (not self.retelling.throws and self._board_agrees())):
            self.end_retelling()

    def end_retelling(self, all_told: bool = False) -> None:
        """The players have watched each step, so no guess stays open."""
        if self.retelling:
            self.retelling, pieces = None, self.pieces
            trusted = pieces.watched and (all_told or self._board_agrees())
            self._begin(pieces.retold(self._play.game) if trusted else pieces)

    def _board_agrees(self) -> bool:
        def rims(pieces: Pieces) -> Counter[tuple[str, str]]:
            return Counter((rim_of(label), space) for label, space in pieces.seen.items())

        return self.pieces.watched and rims(self.pieces) == rims(self.pieces.retold(self._play.game))

    def write(self) -> None:
        """Takes back what the verdict no longer holds, and gives what it adds."""
        written, new = self._written, list[Trail]()
        trail: Trail | None = self.arbiter.best.trail
        while trail and (trail.length >= len(written) or trail is not written[trail.length]):
            new.append(trail)
            trail = trail.before
        kept = trail.length + 1 if trail else 1
        while new and kept < len(written) and new[-1].answer == written[kept].answer:
            written[kept], kept = new.pop(), kept + 1
        new.reverse()
        if new or kept < len(written):
            answers = [
                Given(
                    each.answer,
                    each.by,
                    before.answer is not None and (each.at == before.at or each.at in self._joined),
                )
                for before, each in pairwise([written[kept - 1], *new])
                if each.answer
            ]
            self._play.revise(self._base + kept - 1, answers, [each.answer for each in written[kept:]])
            written[kept:] = new
            if any(each.answer == Rest() for each in new):
                self._learn()

    def judge(self, now: float) -> None:
        self._now = max(self._now, now)
        if self._judged != (self.arbiter, self.arbiter.revision) and not self.arbiter.behind:
            self._judged, self.verdict = (self.arbiter, self.arbiter.revision), verdict(self.arbiter)
        self.doubts = self.verdict.doubts(now)

    def _go_back(self, doubt: Doubt) -> None:
        """Figures that have moved since may stay: they are explained once the skipped roll is done."""
        if doubt.kind == "hidden":
            picture, before, _ = next(
                each for each in self.arbiter.hidden_stretches() if each.about == doubt.about
            )
            since = [act for each in self.arbiter.moments if each.at >= picture.at for act in each.acts]
            self._play.revise(self._base + _shared(before.trail, self._written).length)
            self.jumped()
            self.retelling = Retelling(since)
            self.retelling.waits = not isinstance(self._play.game.question, Roll)
            return
        back = next(claim.back for claim in self.arbiter.best.claims if claim.about == doubt.about)
        assert back
        trail, then, now = *back, self.pieces
        self._play.revise(self._base + trail.length)
        self._begin(replace(now, labels=then.labels, stands=then.stands), held=True)

    def _begin(self, pieces: Pieces, held: bool = False) -> None:
        self.arbiter = Arbiter(self._play.game, pieces, self.arbiter.box, held)
        self._written, self._base = [self.arbiter.best.trail], self._play.saved.position
        self._judged = None
        self._learn()
        self.judge(self._now)

    def _learn(self) -> None:
        self.arbiter.usual = usual_cards(self._play.saved.history(LOOKED_AT)[::-1])

    def _next_instant(self) -> float:
        self._now = max(self._now + INSTANT, self._play.now)
        return self._now


def _mover(answer: Answer) -> str:
    match answer:
        case Move() | Put():
            return answer.hero
        case PayBack():
            return answer.monster
        case SetSpace():
            return answer.figure
    return ""


def _shared(trail: Trail, written: list[Trail]) -> Trail:
    """The last of its answers that the journal holds too."""
    while trail.before and (trail.length >= len(written) or trail is not written[trail.length]):
        trail = trail.before
    return trail
