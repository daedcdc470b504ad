"""What the arbiter has to say: the answers to go by, its guesses, its questions, and the chores."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import exp, inf

from table.evidence import costs, misfits, throws
from table.evidence.arbiter import Arbiter
from table.evidence.doubts import Chore, Doubt, DoubtKind, Option
from table.evidence.explanation import About, Claim, Explanation
from table.evidence.meanings import NOTHING, Meaning
from table.evidence.rivals import Rival, rival
from table.rules.questions import Payback, Roll

# Seconds since the last act, after which no more is expected to settle a point:
QUIET = 2.5
LONG_QUIET = 8.0  # while dice are owed, or a figure is yet to be taken off
MOST_OPTIONS = 48
NO_THROW = 2  # its place among the options at the latest: no touch on the map leads to it
KINDS: dict[object, DoubtKind] = {
    "throw": "throw",
    "piece": "move",
    "door": "move",
    "unseen": "move",
    "choice": "choice",
}


@dataclass(frozen=True)
class Verdict:
    best: Explanation  # its answers are accepted, for now
    chores: tuple[Chore, ...]
    points: tuple[Doubt, ...]
    ripe_at: float  # when no more is expected that could settle them

    def doubts(self, now: float) -> tuple[Doubt, ...]:
        """The oldest first. A question presses only once it is ripe, so as late as it can."""
        ripe = now >= self.ripe_at
        points = (replace(each, pressing=True) if each.asked and ripe else each for each in self.points)
        return tuple(sorted((*points, *misfits.doubts(self.best, now)), key=lambda doubt: doubt.at))


def verdict(arbiter: Arbiter) -> Verdict:
    best = arbiter.best
    position = best.position
    chores = best.pieces.chores(position.places) if best.pieces.watched and position.playing else ()
    owed = isinstance(position.question, Payback | Roll) or any(
        turn >= position.begun for _, turn in best.chores
    )
    last = arbiter.moments[-1].at if arbiter.moments and position.playing else -inf
    guesses = _beside_stretches(_guesses(arbiter), arbiter)
    points = (*_of_dice(arbiter), *guesses, *_of_stretches(arbiter))
    return Verdict(best, chores, points, last + (LONG_QUIET if owed else QUIET))


def _beside_stretches(guesses: Iterable[Doubt], arbiter: Arbiter) -> list[Doubt]:
    """Hidden turns are checked as a whole. What they skipped is named after that, or going back to it would
    accept all that came before it unchecked."""
    chosen, kept = arbiter.settled.chosen, list(guesses)
    for stretch in arbiter.hidden_stretches():
        picture, checked = stretch.picture, stretch.about in chosen
        if checked or stretch.in_question(chosen):
            kept = [
                each
                for each in kept
                if each.asked
                or (checked and each.kind == "skipped")
                or not picture.since < each.at <= picture.at
            ]
    return kept


def _guesses(arbiter: Arbiter) -> Iterator[Doubt]:
    best, settled = arbiter.best, arbiter.settled
    claims = {claim.about: claim for claim in best.claims if claim.at > settled.horizon}
    rivals = _rivals(arbiter, claims)
    thrown = {
        throws.about(landed): max(len(cast.faces) for cast in landed.casts) for landed in arbiter.throws
    }
    for about in {**claims, **rivals}:
        others = sorted(rivals.get(about, {}).values(), key=lambda each: each.gap)
        claim = claims.get(about) or others[0].claim._replace(meaning=NOTHING, voice="")
        gaps = [each.gap for each in others if each.matters]
        near = bool(gaps) and gaps[0] < costs.ANNOUNCED
        if about in settled.chosen or not (near or claim.voice in ("say", "ask")):
            continue
        apart = sum(exp(-each.gap - each.lag) for each in others if each.matters and each.shows)
        chance = 1 - apart / (1 + sum(exp(-each.gap - each.lag) for each in others))
        ends = not best.position.playing and claim.turn == best.position.turn
        asked = claim.voice == "ask" or chance < (costs.SURE_OF_VICTORY if ends else costs.SURE_ENOUGH)
        pressing = asked and best.position.begun > claim.turn
        claim = claim._replace(at=min(each.at for each in (claim, *(other.claim for other in others))))
        yield _doubt(claim, [each.claim.meaning for each in others], asked, pressing, thrown.get(about, 0))


def _rivals(arbiter: Arbiter, claims: dict[About, Claim]) -> dict[About, dict[Meaning, Rival]]:
    """For each point, what else it may have been, beside the best explanation."""
    found: dict[About, dict[Meaning, Rival]] = {}
    carried_on = (each for line in arbiter.lines for each in rival(arbiter.best, line))
    for each in (*carried_on, *reversed(arbiter.understudies)):
        about, meaning = each.claim.about, each.claim.meaning
        if each.claim.at <= arbiter.settled.horizon or (
            about[0] in ("choice", "unseen") and about not in claims
        ):
            continue
        ours, others = claims[about].meaning if about in claims else NOTHING, found.get(about, {})
        if each.behind != ours:
            if (ahead := others.get(each.behind)) is None:
                continue  # the one that it waited behind is refuted
            each = each._replace(
                gap=each.gap + ahead.gap,
                lag=ahead.lag,
                matters=each.matters or ahead.matters,
                shows=each.shows or ahead.shows,
            )
        known = others.get(meaning, each)
        if meaning != ours and each.gap <= costs.KEPT and (each.gap, each.lag) <= (known.gap, known.lag):
            found.setdefault(about, {})[meaning] = each
    return found


def _doubt(claim: Claim, others: list[Meaning], asked: bool, pressing: bool, thrown: int) -> Doubt:
    if claim.back:
        options = Option("go_on", claim.meaning), Option("go_back", claim.meaning)
        return Doubt("skipped", claim.who, options, asked, pressing, claim.at, claim.about)
    kind = KINDS[claim.about[0]]
    meant = [claim.meaning, *others][: MOST_OPTIONS - 1]
    if kind == "throw" and NOTHING not in meant[:NO_THROW]:
        meant = [each for each in meant if each != NOTHING]
        meant.insert(NO_THROW, NOTHING)
    return Doubt(
        kind,
        claim.who,
        tuple(Option("play", each) for each in meant),
        asked,
        pressing,
        claim.at,
        claim.about,
        thrown=thrown,
    )


def _of_dice(arbiter: Arbiter) -> Iterator[Doubt]:
    """An unsure face, and a wrong number of dice. They need the dice still lying, so they cannot wait."""
    best, question = arbiter.best, arbiter.best.position.question
    claims = {claim.about: claim for claim in best.claims}
    landings = arbiter.throws
    if (
        len(best.banked) > 1 and isinstance(question, Roll) and question.owed
    ):  # play has gone on without a die
        landed, cast = best.banked[0]
        options: tuple[Option, ...] = (Option("play", NOTHING),)
        about = throws.about(landed)
        yield Doubt("throw", question.who, options, at=landed.at, about=about, thrown=len(cast.faces))
    for landed in landings:
        claim = claims.get(about := throws.about(landed))
        if claim is None or arbiter.settled.chosen.get(about) == NOTHING:
            continue
        cast, nothing = landed.casts[0], Option("play", NOTHING)
        if claim.meaning != NOTHING and not landed.sure:
            options = Option("use_dice", claim.meaning), nothing
            yield Doubt("face", claim.who, options, True, True, landed.at, about, thrown=len(landed.dice))
        elif claim.meaning == NOTHING and landed is landings[-1] and isinstance(question, Roll):
            fits = (question.purpose == "defense") == (cast.colour == "defense")
            if fits and 0 < question.owed < len(cast.faces) and best.trail.at < landed.at:
                yield Doubt(
                    "count",
                    claim.who,
                    (nothing,),
                    True,
                    True,
                    landed.at,
                    about,
                    thrown=len(cast.faces),
                    wanted=question.owed,
                )


def _of_stretches(arbiter: Arbiter) -> Iterator[Doubt]:
    """Turns played out of sight are a guess as a whole, and a question unless they add up easily."""
    chosen, options = arbiter.settled.chosen, (Option("go_on"), Option("go_back"))
    for stretch in arbiter.hidden_stretches():
        lost, picture = stretch.in_question(chosen), stretch.picture
        if lost or (stretch.claims and stretch.turns > 1 and stretch.about not in chosen):
            yield Doubt("hidden", "", options, lost, lost, picture.at + 1e-6, stretch.about)
