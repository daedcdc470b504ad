"""Where one explanation parts from another."""

from dataclasses import replace
from typing import NamedTuple

from table.evidence import costs
from table.evidence.explanation import Claim, Explanation
from table.evidence.meanings import NOTHING, Meaning


class Rival(NamedTuple):
    """An explanation beside another, at their first point of difference."""

    behind: Meaning  # what the other says
    claim: Claim  # and what this one does
    gap: float
    matters: bool  # it leaves the game otherwise
    shows: bool  # and in more than which card is exhausted
    lag: float = 0.0  # how far the other was behind the best; it is then a guess sooner than a question


def rival(best: Explanation, other: Explanation) -> list[Rival]:
    if other.debt >= best.debt + costs.UNEXPLAINED:
        return []  # one that leaves a piece unexplained only waits for it to be put back
    if _miscounts(other) and not _miscounts(best):
        return []
    if other.banked and other.position.question and other.position.question.lapses:
        return []  # likewise one that only waits for a success to be thrown again
    shared = next(
        (n for n, (one, two) in enumerate(zip(best.claims, other.claims, strict=False)) if one is not two),
        min(len(best.claims), len(other.claims)),
    )
    ours, theirs = ({claim.about: claim for claim in line.claims[shared:]} for line in (best, other))
    pairs = [
        (ours[about].meaning if about in ours else _unclaimed(claim), claim)
        for about, claim in theirs.items()
    ]
    pairs += [
        (claim.meaning, claim._replace(meaning=_unclaimed(claim)))
        for about, claim in ours.items()
        if about not in theirs
    ]
    first = sorted((pair for pair in pairs if pair[0] != pair[1].meaning), key=lambda pair: pair[1].at)[:1]
    matters = other.position.outcome != best.position.outcome
    shows = other.position.effect != best.position.effect
    return [
        Rival(behind, claim, other.rank - best.rank, matters, shows or not _one_attack(behind, claim.meaning))
        for behind, claim in first
    ]


def _one_attack(one: Meaning, other: Meaning) -> bool:
    return one.kind == "attack" and one == replace(other, cards=one.cards)


def _miscounts(line: Explanation) -> bool:
    """It ends in an attack whose dice are not those thrown. Unless more come, nobody need hear of that."""
    meaning = line.claims[-1].meaning if line.claims else NOTHING
    return meaning.kind == "attack" and meaning.dice != len(meaning.faces)


def _unclaimed(claim: Claim) -> Meaning:
    """What an explanation says by not mentioning the point. Skips and choices follow from other points."""
    return NOTHING if claim.about[0] in ("throw", "piece", "door", "unseen") else claim.meaning
