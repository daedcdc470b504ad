"""Explains the dice in the tray as an answer to a roll's question."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from table.rolls.faces import colour_for, meaning
from table.rolls.tray import NUDGED, Lying, Pair, Seen, Tray, pair_up, same_face, unpaired
from table.rules.answers import Rerolled, Thrown
from table.rules.combat.dice import CRITS, misses
from table.rules.questions import Roll
from table.settings.model import Dice

Why = Literal["unsure", "too_many", "too_few", "moved", "early"]
EARLY = 20.0  # seconds for which dice may lie before they are asked for
BLACK, WHITE = 90, 150  # a die's body is darker, or lighter, than this


@dataclass(frozen=True)
class Plan:
    dice: list[Lying]  # those that count
    answer: Thrown | Rerolled | None  # none if they cannot, as they are
    why: Why | None = None  # a person must first look
    ringed: list[Lying] = field(default_factory=list)
    pushed: list[Pair] = field(default_factory=list)
    replaced: Lying | None = None  # the die that was picked up to be rerolled


class Planner:
    def __init__(self, tray: Tray, roll: Roll, owned: Dice) -> None:
        self.tray, self.roll, self.owned = tray, roll, owned
        self.colour = colour_for(roll)

    def plan(self, now: float) -> Plan | None:
        """None if the tray has nothing for this roll. Dice that are owed come before rerolls: if a
        miss is thrown again first, and the extra die after it, the faces come to the same."""
        batches = self.tray.batches(self.colour)
        thrown = [batch for batch in batches if not self.tray.only_pushed(batch)]
        if self.roll.owed and thrown:
            return self._throw(thrown, now)
        if self.roll.owed and batches and len(dice := batches[-1]) == self.roll.owed:
            return self._unsure(dice) or Plan(dice, self._thrown(dice), "moved", dice)
        if not self.roll.owed and self.roll.rerolls and batches:
            return self._reroll((thrown or batches)[0], sure=bool(thrown))
        return None

    def face(self, die: Lying) -> str:
        return meaning(die.face, self.colour, self.owned)

    def shown(self, dice: list[Lying]) -> tuple[Seen, ...]:
        return tuple(replace(die.seen, face=self.face(die), sure=die.sure) for die in dice)

    def mended(self, plan: Plan) -> Plan:
        """The same plan, with the faces as they are now."""
        if isinstance(plan.answer, Rerolled):
            return replace(plan, answer=Rerolled(plan.answer.die, self.face(plan.dice[0])))
        return replace(plan, answer=self._thrown(plan.dice))

    def _throw(self, batches: list[list[Lying]], now: float) -> Plan | None:
        owed = self.roll.owed
        since_asked = [batch for batch in batches if not batch[0].waited]
        exact = _first(since_asked, owed) or _first(batches, owed)
        dice = exact or [die for batch in since_asked or batches for die in batch if not die.vanished]
        stale = any(die.waited and die.state == "fresh" and now - die.look.at > EARLY for die in dice)
        if not dice or (stale and not exact):
            return None
        if unsure := self._unsure(dice):
            return unsure
        if len(dice) > owed:
            return self._black_pips(dice) or self._knocked(dice) or self._too_many(dice)
        answer = self._thrown(dice)
        owned = self.owned.attack_dice if self.colour == "attack" else self.owned.defense_dice
        if len(dice) < owed <= owned and not self.roll.faces:  # extra dice may come one by one
            return Plan(dice, answer, "too_few")
        if len(dice) > 1 and (knocked := self._counted_again(dice)):
            return Plan(dice, answer, "moved", [new for _, new in knocked])
        if stale:
            return Plan(dice, answer, "early")
        return Plan(dice, answer, "moved", dice) if self.tray.tipped_over(dice) else Plan(dice, answer)

    def _counted_again(self, dice: list[Lying]) -> list[Pair]:
        """Dice of this roll that were not seen to be picked up, and may only have been knocked."""
        counted = (die for die in self.tray.missing(dice) if die.state == "counted" and self.roll.faces)
        return pair_up(counted, dice, same_face)

    def _black_pips(self, dice: list[Lying]) -> Plan | None:
        """Of black and white pip dice thrown together, the black are the attacker's."""
        crops = {die: die.seen.crop for die in dice if die.colour is None and die.seen.crop is not None}
        if self.roll.purpose != "attack" or len(crops) < len(dice):
            return None
        shades = {die: float(np.median(crop[30:-30, 30:-30])) for die, crop in crops.items()}
        black = [die for die in dice if shades[die] < BLACK]
        white = [die for die in dice if shades[die] > WHITE]
        apart = len(black) == self.roll.owed == len(dice) - len(white)
        return Plan(black, self._thrown(black)) if apart else None

    def _knocked(self, dice: list[Lying]) -> Plan | None:
        """The dice that are too many are resting ones, which the throw knocked away or over."""
        extra, missing = len(dice) - self.roll.owed, self.tray.missing(dice)
        pushed = self.tray.as_pushed(dice)[:extra]
        if len(missing) == extra:
            pushed += pair_up(unpaired(missing, pushed), unpaired(dice, pushed), lambda old, new: True)
        thrown, rethrown = unpaired(dice, pushed), unpaired(missing, pushed)
        if len(pushed) < extra or len(rethrown) > len(thrown) or any(die.state == "old" for die in rethrown):
            return None
        clear = all(_clearly(old, new, thrown, bool(rethrown)) for old, new in pushed)
        return Plan(thrown, self._thrown(thrown), None if clear else "moved", thrown, pushed)

    def _too_many(self, dice: list[Lying]) -> Plan:
        """Unless the extra dice of its crits landed before the throw came to rest."""
        answer = self._thrown(dice)
        earned = sum(face in CRITS for face in answer.faces) if self.roll.purpose != "spawn" else 0
        return Plan(dice, answer if len(dice) <= self.roll.owed + earned else None, "too_many")

    def _reroll(self, batch: list[Lying], sure: bool) -> Plan | None:
        roll, tray = self.roll, self.tray
        pushed = tray.as_pushed(batch)
        if len(pushed) == len(batch):  # all show what they showed; successes are often only set aside
            again = [pair for pair in pushed if self._failed(pair[0])]
            if not again and not (sure and len(batch) == 1):
                return None
            pushed.remove((again or pushed)[-1])
        dice, failed = unpaired(batch, pushed), misses(roll)
        gone = unpaired((each for each in tray.things if each.state == "counted" and each.vanished), pushed)
        gone.sort(key=lambda die: (not self._failed(die), -die.vanished))
        index = next((i for i in roll.rerollable if gone and roll.faces[i] == self.face(gone[0])), None)
        others_stay = any(each.state == "counted" for each in tray.lying())
        if index is not None and len(dice) <= roll.rerolls:
            picked_misses = len(dice) <= sum(map(self._failed, gone))
            if picked_misses or (others_stay and len(dice) == len(gone)):
                clear = sure and not tray.tipped_over(dice) and not tray.thinned(dice)
                clear &= picked_misses or len(dice) == 1
                answer = Rerolled(index, self.face(dice[0]))
                plan = Plan(dice[:1], answer, None if clear else "moved", dice[:1], pushed, gone[0])
                return self._unsure(dice) or plan
        if len(dice) > min(roll.rerolls, len(failed)):
            return None
        # A spare die: it may replace a miss, or begin the next roll.
        answer = Rerolled(failed[0], self.face(dice[0]))
        return self._unsure(dice) or Plan(dice[:1], answer, "moved", dice[:1], pushed)

    def _failed(self, die: Lying) -> bool:
        return self.face(die) not in (self.roll.success, *CRITS)

    def _unsure(self, dice: list[Lying]) -> Plan | None:
        unsure = [die for die in dice if not die.sure or not self.face(die)]
        return Plan(dice, None, "unsure", unsure) if unsure else None

    def _thrown(self, dice: list[Lying]) -> Thrown:
        faces = [self.face(die) for die in dice]
        if len(dice) > self.roll.owed:
            faces.sort(key=lambda face: face not in CRITS)  # before the dice that they earned
        return Thrown(tuple(faces))


def _first(batches: list[list[Lying]], count: int) -> list[Lying]:
    """The first throws, if they make exactly so many dice. The later ones are extra dice and rerolls."""
    dice: list[Lying] = []
    for batch in batches:
        dice += batch
        if len(dice) == count:
            return dice
    return []


def _clearly(old: Lying, new: Lying, thrown: list[Lying], rethrown: bool) -> bool:
    """No other die could be the one that was knocked, or it would make no difference."""
    others = [die for die in thrown if die.face != new.face]
    nearest = all(old.distance(die) > old.distance(new) for die in others)
    return not others or (same_face(old, new) and nearest and (not rethrown or old.distance(new) < NUDGED))
