"""The tray's memory: which dice are new, which were counted, and which have been picked up."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from table.rolls.camera import Look, is_hand
from table.rolls.faces import Colour, colour_of
from vision.dice import Die, Doubt
from vision.pictures import Picture

# In dice:
STILL = 0.25
NUDGED = 1.3
TURNED = 15  # degrees
REMEMBERED = 12  # looks for which a die that is out of sight may turn out never to have left


@dataclass(frozen=True)
class Seen:
    face: str  # "" for something that could not be read
    x: float
    y: float
    size: float
    sure: bool = True
    crop: Picture | None = field(default=None, repr=False, compare=False)


@dataclass(eq=False)
class Lying:
    """One thing, from when it lands until it is forgotten."""

    seen: Seen
    angle: float
    colour: Colour | None
    kind: Literal["die", "unsettled", "hand"]  # unsettled: spinning, cocked, or perhaps no die
    look: Look  # the one that it arrived in
    arrived: int
    # fresh: thrown, and not yet used. banked: defense dice that wait for the attack to be settled.
    # withdrawn: picked up unused. counted: in the roll being made. old: of no account.
    state: Literal["fresh", "banked", "withdrawn", "counted", "old"] = "fresh"
    waited: bool = False  # it was already there when the question was asked
    mended: str = ""  # the face that a player gave it
    vanished: int = 0  # the look that first missed it
    lifted: bool = False  # known to have left the tray, so it was not merely pushed

    @property
    def face(self) -> str:
        return self.mended or self.seen.face

    @property
    def sure(self) -> bool:
        return bool(self.mended) or self.seen.sure

    @property
    def unused(self) -> bool:
        return self.state in ("fresh", "banked")

    def distance(self, other: "Lying") -> float:
        return math.dist((self.seen.x, self.seen.y), (other.seen.x, other.seen.y)) / self.seen.size

    def may_be(self, colour: Colour | None) -> bool:
        return None in (self.colour, colour) or self.colour == colour


Pair = tuple[Lying, Lying]  # a die that vanished, and one that arrived


def pair_up(
    before: Iterable[Lying], after: Iterable[Lying], alike: Callable[[Lying, Lying], bool]
) -> list[Pair]:
    """The nearest first, and each die once."""
    arrivals = list(after)
    candidates = [(old, new) for old in before for new in arrivals if alike(old, new)]
    pairs: list[Pair] = []
    taken: set[Lying] = set()
    for old, new in sorted(candidates, key=lambda pair: pair[0].distance(pair[1])):
        if old not in taken and new not in taken:
            pairs.append((old, new))
            taken |= {old, new}
    return pairs


def unpaired(things: Iterable[Lying], pairs: list[Pair]) -> list[Lying]:
    return [thing for thing in things if not any(thing in pair for pair in pairs)]


def same_face(old: Lying, new: Lying) -> bool:
    return new.seen.face in (old.seen.face, old.mended) and bool(new.seen.face)


class Tray:
    def __init__(self) -> None:
        self.things: list[Lying] = []  # in the order of their arrival
        self.look: Look | None = None
        self.looks = 0

    def see(self, look: Look) -> None:
        self.look, self.looks = look, self.looks + 1
        new = _things(look, self.looks)
        if look.first:
            self.things = [replace(thing, state="old") for thing in new]
            return
        known = [thing for thing in self.things if not thing.lifted]
        staying = pair_up(known, new, _in_place)
        back = self._come_back(unpaired(new, staying))
        if back and not look.tumbled():  # a thrown die may fall where another lay
            staying += back
        for old, now in staying:
            _follow(old, now)
            new.remove(now)
        for thing in unpaired(known, staying):
            thing.vanished = thing.vanished or self.looks
        self.things += new
        for old, now in self._nudged(new):
            self.merge(old, now)
        if not any(thing.kind != "die" and thing.unused for thing in self.lying()):
            self._take_stock()
        self.things = [thing for thing in self.things if not self._forgotten(thing)]

    def lying(self) -> list[Lying]:
        return [thing for thing in self.things if not thing.vanished]

    def batches(self, colour: Colour | None) -> list[list[Lying]]:
        """The unused dice that may be of this colour, by the look that they landed in."""
        dice = (
            thing
            for thing in self.things
            if thing.state == "banked" or (thing.state == "fresh" and not thing.vanished)
            if thing.kind != "hand" and thing.may_be(colour)
        )
        return [list(batch) for _, batch in groupby(dice, lambda die: die.arrived)]

    def missing(self, arrivals: list[Lying]) -> list[Lying]:
        """The dice that may be among these arrivals without having been thrown."""
        looks = [each.arrived for each in arrivals] or [0]
        gone = [
            thing
            for thing in self.things
            if 0 < thing.vanished <= max(looks)
            and not thing.lifted
            and thing.kind != "hand"
            and thing not in arrivals
            and any(thing.may_be(each.colour) for each in arrivals)
        ]
        earlier = [each for each in self.lying() if each.unused and each.arrived < min(looks)]
        set_aside = pair_up(
            gone, earlier, lambda old, new: same_face(old, new) and old.vanished == new.arrived
        )
        return unpaired(gone, set_aside)

    def as_pushed(self, dice: list[Lying]) -> list[Pair]:
        return pair_up(self.missing(dice), dice, same_face)

    def only_pushed(self, dice: list[Lying]) -> bool:
        """They show the faces of dice that vanished, and nothing says that they were thrown."""
        return len(self.as_pushed(dice)) == len(dice) and not self._seen_thrown(dice)

    def tipped_over(self, dice: list[Lying]) -> bool:
        """Each lies beside where another vanished, and nothing says that they were thrown."""
        beside = pair_up(self.missing(dice), dice, lambda old, new: old.distance(new) < NUDGED)
        return len(beside) == len(dice) and not self._seen_thrown(dice)

    def thinned(self, dice: list[Lying]) -> bool:
        """Others landed with them, and were picked up unused."""
        withdrawn = (each for each in self.things if each.state == "withdrawn")
        return any(each.arrived == dice[0].arrived and each.may_be(dice[0].colour) for each in withdrawn)

    def merge(self, old: Lying, new: Lying) -> None:
        """They are one die, which was pushed."""
        _follow(old, new)
        self.things.remove(new)

    def _seen_thrown(self, dice: list[Lying]) -> bool:
        """A die that another knocks tumbles too; but a knock does not move all of several."""
        colour, arrived = dice[0].colour, dice[0].arrived
        others = any(
            each.arrived == arrived and each not in dice and each.kind == "die" for each in self.things
        )
        stayed = any(each.arrived < arrived and each.may_be(colour) for each in self.lying())
        knocked = others and len(dice) <= 2 and (stayed or len(self.missing(dice)) == 1)
        return not knocked and dice[0].look.tumbled()

    def _come_back(self, new: list[Lying]) -> list[Pair]:
        """Dice that were only hidden or in the dark. One among others that were thrown is chance."""
        lifted = [thing for thing in self.things if thing.lifted]
        pairs = pair_up(lifted, new, _in_place)
        back = {old for old, _ in pairs}
        if len(pairs) == sum(each.kind == "die" for each in new):
            return pairs
        return [
            pair
            for pair in pairs
            if all(each in back for each in lifted if each.vanished == pair[0].vanished)
        ]

    def _nudged(self, new: list[Lying]) -> list[Pair]:
        """Only if that accounts for all the missing of a colour: else some were thrown, and fell near."""
        pairs: list[Pair] = []
        for colour in {each.colour for each in new}:
            arrivals = [each for each in new if each.colour == colour]
            missing = [each for each in self.missing(arrivals) if each.kind == "die"]
            near = pair_up(
                missing, arrivals, lambda old, now: same_face(old, now) and old.distance(now) < NUDGED
            )
            if len(near) in (len(missing), len(arrivals)):
                pairs += [pair for pair in near if all(pair[0] is not taken for taken, _ in pairs)]
        # If dice were seen tumbling, some were thrown, however near to their old places they fell.
        colours = {now.colour for _, now in pairs}
        spared = {c for c in colours if any(now.colour == c for now in unpaired(new, pairs))}
        others_knocked = bool(unpaired(new, pairs)) and len(pairs) == 1 == len(self.missing([pairs[0][1]]))
        if colours - spared and not others_knocked and new[0].look.tumbled():
            return [pair for pair in pairs if pair[1].colour in spared]
        return pairs

    def _take_stock(self) -> None:
        """With nothing in the way, what is missing and cannot have been pushed has been picked up."""
        fresh = [thing for thing in self.lying() if thing.unused]
        for thing in self.things:
            if thing.vanished:
                thing.lifted |= not any(
                    each.arrived >= thing.vanished and thing.may_be(each.colour) for each in fresh
                )
                if thing.state == "fresh" or (thing.state == "banked" and not thing.sure):
                    thing.state, thing.lifted = "withdrawn", True

    def _forgotten(self, thing: Lying) -> bool:
        if not thing.vanished or (thing.state == "banked" and thing.kind == "die"):
            return False
        return (thing.kind != "die" and thing.unused) or self.looks - thing.vanished > REMEMBERED


def _things(look: Look, number: int) -> list[Lying]:
    things = [_die(die, look, number) for die in look.reading.dice]
    for stray in look.reading.strays:
        hand = is_hand(stray.size, look.reading.dice, look.picture)
        seen = Seen("", stray.x, stray.y, stray.size, sure=False)
        things.append(Lying(seen, 0, None, "hand" if hand else "unsettled", look, number))
    return things


def _die(die: Die, look: Look, number: int) -> Lying:
    colour = colour_of(die.face)
    if die.doubt == Doubt.FACE and colour_of(die.runner_up) != colour:
        colour = None
    unsettled = die.doubt in (Doubt.COCKED, Doubt.NOT_A_DIE)
    seen = Seen(die.face, die.x, die.y, die.size, die.sure, die.crop)
    return Lying(seen, die.angle, colour, "unsettled" if unsettled else "die", look, number)


def _in_place(old: Lying, new: Lying) -> bool:
    if old.distance(new) > STILL or (old.kind == "hand") != (new.kind == "hand"):
        return False
    if not (old.seen.sure and new.seen.sure):
        return True
    return same_face(old, new) and abs((old.angle - new.angle + 45) % 90 - 45) < TURNED


def _follow(old: Lying, new: Lying) -> None:
    if old.state == "withdrawn":
        old.state = "fresh"
    old.vanished, old.lifted = 0, False
    if old.seen.sure and not new.seen.sure:  # a shadow or a finger over a die that was read well
        old.seen = replace(old.seen, x=new.seen.x, y=new.seen.y)
    else:
        old.seen, old.angle, old.kind = new.seen, new.angle, new.kind
        if old.state == "fresh" and not old.mended:
            old.colour = new.colour
