"""The players tell, by touch, the turns that the table could not see. It still has their dice."""

from collections.abc import Iterable

from table.evidence.lookahead import Position
from table.evidence.observations import Landed, Told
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
        self.waits = False  # for a touch: dice that were just undone must not come straight back

    @property
    def throws(self) -> int:
        return sum(isinstance(act, Landed) for act in self._left)

    def next_for(self, position: Position, step: int) -> Landed | Told | None:
        """What answers the question that the game is at, if anything."""
        if self.waits:
            return None
        told = (act for act in self._left if isinstance(act, Told) and act.question == position.gist)
        act: Landed | Told | None = next((each for each in told if position.after(each.answer)), None)
        landed = next((each for each in self._left if isinstance(each, Landed)), None)
        if (
            act is None
            and landed
            and isinstance(position.question, Roll)
            and _fits(landed, position.question)
        ):
            act = landed
        if act:
            self._left.remove(act)
            self._given.append((step, act))
        return act

    def undone_to(self, step: int) -> None:
        self._left[:0] = [act for given, act in self._given if given >= step]
        self._given = [each for each in self._given if each[0] < step]
        self.waits = True


def _fits(landed: Landed, roll: Roll) -> bool:
    """A guard may have been forgotten and a reroll left unused, so those take only dice that suit them."""
    cast = landed.casts[0]
    if roll.owed and not roll.waivable:
        return True
    if (roll.purpose == "defense") != (cast.colour == "defense"):
        return False
    return (
        abs(len(cast.faces) - roll.owed) <= 1
        if roll.owed
        else bool(cast.stayed) and len(cast.faces) <= roll.rerolls
    )
