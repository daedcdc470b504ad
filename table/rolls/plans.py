"""Explains the dice in the tray as an answer to a roll's question."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

import numpy as np

from table.rolls.faces import CRITS, IN_THE_BOX, Colour, colour_for, meaning
from table.rolls.tray import NUDGED, Lying, Pair, Tray, pair_up, same_face
from table.rules.answers import Rerolled, Thrown
from table.rules.questions import Roll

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


def plan(tray: Tray, roll: Roll, now: float) -> Plan | None:
    """None if the tray has nothing for this roll."""
    colour = colour_for(roll)
    dice = [thing for thing in tray.things if is_usable(thing) and thing.may_be(colour)]
    batches = batches_of(dice)
    thrown = [batch for batch in batches if not only_pushed(tray, batch)]
    doubtful = [batch for batch in batches if batch not in thrown and not batch[0].waited]
    if roll.owed:
        return _throw(tray, roll, thrown, now) if thrown else _same_faces(roll, batches)
    if roll.rerolls and (thrown or doubtful):
        return _reroll(tray, roll, (thrown or doubtful)[0], sure=bool(thrown))
    return None


def as_mended(roll: Roll, plan: Plan) -> Plan:
    if isinstance(plan.answer, Rerolled):
        return replace(plan, answer=Rerolled(plan.answer.die, meaning(plan.dice[0].face, colour_for(roll))))
    return replace(plan, answer=_thrown(roll, plan.dice))


def is_usable(thing: Lying) -> bool:
    return thing.kind != "hand" and (
        thing.state == "banked" or (thing.state == "fresh" and not thing.vanished)
    )


def batches_of(dice: list[Lying]) -> list[list[Lying]]:
    """Those that landed together."""
    return [list(batch) for _, batch in groupby(dice, lambda die: die.arrived)]


def as_pushed(tray: Tray, dice: list[Lying]) -> list[Pair]:
    return pair_up((each for each in tray.missing(dice) if each not in dice), dice, same_face)


def only_pushed(tray: Tray, batch: list[Lying]) -> bool:
    """They show the faces of dice that vanished, and nothing says that they were thrown."""
    if len(as_pushed(tray, batch)) < len(batch):
        return False
    return _in_company(tray, batch) or not batch[0].look.tumbled()


def _in_company(tray: Tray, batch: list[Lying]) -> bool:
    """A few dice among others that stayed, as something else landed: that may have knocked them."""
    colour, arrived = batch[0].colour, batch[0].arrived
    others = any(each.arrived == arrived and each not in batch and each.kind == "die" for each in tray.things)
    stayed = any(each.arrived < arrived and each.may_be(colour) for each in tray.lying())
    return others and (stayed or len(tray.missing(batch)) == 1)


def _throw(tray: Tray, roll: Roll, batches: list[list[Lying]], now: float) -> Plan | None:
    since_asked = [batch for batch in batches if not batch[0].waited]
    dice = _first(since_asked, roll.owed) or _first(batches, roll.owed)
    pool = dice or [die for batch in since_asked or batches for die in batch if not die.vanished]
    stale = any(die.waited and die.state == "fresh" and now - die.look.at > EARLY for die in pool)
    if not pool or (stale and not dice):
        return None
    if unsure := _unsure(roll, pool):
        return Plan(pool, None, "unsure", unsure)
    if len(pool) > roll.owed:
        return _too_many(tray, roll, pool)
    answer = _thrown(roll, pool)
    if len(pool) < roll.owed <= IN_THE_BOX[colour_for(roll)]:
        return Plan(pool, answer, "too_few")
    if stale:
        return Plan(pool, answer, "early")
    return Plan(pool, answer, "moved", pool) if _tipped_over(tray, pool) else Plan(pool, answer)


def _first(batches: list[list[Lying]], count: int) -> list[Lying]:
    """The first throws, if they make exactly so many dice. The later ones are extra dice and rerolls."""
    dice: list[Lying] = []
    for batch in batches:
        dice += batch
        if len(dice) == count:
            return dice
    return []


def _too_many(tray: Tray, roll: Roll, dice: list[Lying]) -> Plan:
    extra, missing = len(dice) - roll.owed, tray.missing(dice)
    if black := _black_pips(roll, dice):
        return Plan(black, _thrown(roll, black))
    same = as_pushed(tray, dice)
    pushed = same[:extra]
    pushed += pair_up(
        set(missing) - {old for old, _ in pushed},
        [die for die in dice if all(die is not new for _, new in pushed)],
        lambda old, new: len(missing) == extra and old.may_be(new.colour),
    )
    unexplained = [each for each in missing if all(each is not old for old, _ in pushed)]
    rethrown = all(each.state == "counted" for each in unexplained) and len(unexplained) <= roll.owed
    if len(pushed) == extra and rethrown:
        thrown = [die for die in dice if all(die is not new for _, new in pushed)]
        clear = all(_clearly(pair, thrown) for pair in pushed)
        clear &= not unexplained or all(old.distance(new) < NUDGED for old, new in pushed)
        return Plan(thrown, _thrown(roll, thrown), None if clear else "moved", thrown, pushed)
    answer = _thrown(roll, dice)  # the extra dice of crits may have landed before the first came to rest
    crits = sum(face in CRITS for face in answer.faces) if roll.purpose != "spawn" else 0
    return Plan(dice, answer if extra <= crits else None, "too_many")


def _clearly(pair: Pair, thrown: list[Lying]) -> bool:
    """No other die could be the one that was knocked, or it would make no difference."""
    old, new = pair
    others = [die for die in thrown if die.face != new.face]
    return not others or (
        same_face(old, new) and all(old.distance(die) > old.distance(new) for die in others)
    )


def _black_pips(roll: Roll, dice: list[Lying]) -> list[Lying]:
    """Of black and white pip dice thrown together, the attacker's."""
    crops = {die: die.seen.crop for die in dice if die.colour is None and die.seen.crop is not None}
    if roll.purpose != "attack" or len(crops) < len(dice):
        return []
    shades = {die: float(np.median(crop[30:-30, 30:-30])) for die, crop in crops.items()}
    black = [die for die in dice if shades[die] < BLACK]
    white = [die for die in dice if shades[die] > WHITE]
    return black if len(black) == roll.owed == len(dice) - len(white) else []


def _tipped_over(tray: Tray, dice: list[Lying]) -> bool:
    """Each lies beside where another vanished, and nothing says that they were thrown."""
    beside = pair_up(tray.missing(dice), dice, lambda old, new: old is not new and old.distance(new) < NUDGED)
    return len(beside) == len(dice) and (_in_company(tray, dice) or not dice[0].look.tumbled())


def _same_faces(roll: Roll, batches: list[list[Lying]]) -> Plan | None:
    if not batches or len(dice := batches[-1]) != roll.owed:
        return None
    if unsure := _unsure(roll, dice):
        return Plan(dice, None, "unsure", unsure)
    return Plan(dice, _thrown(roll, dice), "moved", dice)


def _reroll(tray: Tray, roll: Roll, batch: list[Lying], sure: bool) -> Plan | None:
    colour = colour_for(roll)
    misses = [index for index in roll.rerollable if _is_miss(roll, roll.faces[index])]
    pushed = as_pushed(tray, batch)
    if len(pushed) == len(batch):  # all show what they showed: only a miss is worth throwing again
        again = [pair for pair in pushed if _is_miss(roll, meaning(pair[0].face, colour))]
        if not again and not (sure and len(batch) == 1):
            return None
        pushed.remove((again or pushed)[-1])
    dice = [die for die in batch if all(die is not new for _, new in pushed)]
    gone = [
        thing
        for thing in tray.things
        if thing.state == "counted" and thing.vanished and all(thing is not old for old, _ in pushed)
    ]
    gone.sort(key=lambda thing: (not _is_miss(roll, meaning(thing.face, colour)), -thing.vanished))
    if len(dice) > roll.rerolls:
        return None
    replaced = gone[0] if gone else None
    face = meaning(replaced.face, colour) if replaced else ""
    index = next((index for index in roll.rerollable if roll.faces[index] == face), None)
    if index in misses:
        sure &= len(dice) <= len(gone)
    else:  # a success thrown again, or a spare die: either may be the start of the next roll
        swept = not any(thing.state == "counted" for thing in tray.lying())
        if index is None or swept or len(dice) != len(gone):
            if len(dice) > len(misses):
                return None
            index, replaced, sure = misses[0], None, False
    if unsure := _unsure(roll, dice):
        return Plan(dice, None, "unsure", unsure)
    assert index is not None
    answer = Rerolled(index, meaning(dice[0].face, colour))
    why: Why | None = None if sure and not _tipped_over(tray, dice) else "moved"
    return Plan(dice[:1], answer, why, dice[:1], pushed, replaced)


def _is_miss(roll: Roll, face: str) -> bool:
    return face != roll.success and face not in CRITS


def _unsure(roll: Roll, dice: list[Lying]) -> list[Lying]:
    colour: Colour = colour_for(roll)
    return [die for die in dice if not die.sure or not meaning(die.face, colour)]


def _thrown(roll: Roll, dice: list[Lying]) -> Thrown:
    """Crits first, so that the dice which they earn follow them."""
    faces = [meaning(die.face, colour_for(roll)) for die in dice]
    return Thrown(
        tuple(sorted(faces, key=lambda face: face not in CRITS) if len(dice) > roll.owed else faces)
    )
