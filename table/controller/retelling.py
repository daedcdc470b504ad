"""The players tell, by touch, the turns that the table could not see. It still has their dice."""

from collections.abc import Iterable
from dataclasses import replace

from table.evidence.arbiter import Arbiter
from table.evidence.explanation import Explanation
from table.evidence.meanings import NOTHING
from table.evidence.observations import Landed, Told
from table.rules.answers import Answer, Done, Rerolled, Thrown
from table.rules.questions import Roll


class Retelling:
    def __init__(self, acts: Iterable[object]) -> None:
        """Of all that happened since, it keeps the throws and what the table itself drew or decided."""
        self._left: list[Landed | Told] = [
            act
            for act in acts
            if (isinstance(act, Landed) and act.casts[0].faces)
            or (isinstance(act, Told) and act.by == "table")
        ]
        self._given: list[tuple[int, Landed | Told]] = []  # each with the journal's step that it followed
        self.waits = True  # for a touch

    @property
    def throws(self) -> int:
        return sum(isinstance(act, Landed) for act in self._left)

    def give_next(self, arbiter: Arbiter, at: float, step: int) -> bool:
        """Whether there was something for the question that the game is at."""
        if self.waits:
            return False
        position = arbiter.best.position
        told = (act for act in self._left if isinstance(act, Told) and act.question == position.gist)
        landed = (act for act in self._left if isinstance(act, Landed))
        act = next((each for each in told if position.after(each.answer)), None) or next(landed, None)
        if act is None:
            return False
        before = arbiter.best
        arbiter.observe(again := replace(act, at=at))
        if isinstance(again, Landed) and not _belongs(again, before, arbiter.best):
            arbiter.retract(again)
            self.waits = True
            return False
        self._left.remove(act)
        self._given.append((step, act))
        return True

    def undone_to(self, step: int) -> None:
        self._left[:0] = [act for given, act in self._given if given >= step]
        self._given = [each for each in self._given if each[0] < step]
        self.waits = True  # or dice that were just undone would come straight back


def _belongs(landed: Landed, before: Explanation, after: Explanation) -> bool:
    """To the attack in hand, and not to something that the players have yet to tell."""

    def deeds(line: Explanation) -> list[Answer]:
        answers = (trail.answer for trail in line.trail.back())
        return [each for each in answers if each and not isinstance(each, Thrown | Rerolled | Done)]

    def skips(line: Explanation) -> int:
        return sum(claim.back is not None for claim in line.claims)

    if deeds(before) != deeds(after) or skips(after) > skips(before):
        return False
    roll = before.position.question
    unused = any(claim.at == landed.at and claim.meaning == NOTHING for claim in after.claims)
    return (isinstance(roll, Roll) and roll.owed > 0) or not (
        unused or len(after.banked) > len(before.banked)
    )
