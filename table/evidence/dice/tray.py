"""The tray's memory: from one look to the next, which dice have landed and which were picked up."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from table.evidence.dice.camera import Look, is_hand
from table.evidence.dice.faces import FACES, colour_of, meaning
from table.evidence.observations import Cast, Colour, DieRead, Landed
from table.settings.model import Dice
from vision.dice import Die, Doubt

STILL, NUDGED = 0.25, 1.3  # in dice
TURNED = 15  # degrees
HAND_PATIENCE, DIE_PATIENCE = 5.0, 1.5  # seconds for a hand to leave, and for a die to stop spinning
BLACK, WHITE = 90, 150  # a pip die's body is darker, or lighter, than this
UNLIKELY, IN_THE_SAME_PLACE, VERY_UNLIKELY = 2.5, 4.5, 6.0  # costs, as in costs.py
AFTER = 0.001  # seconds: white dice come after the black ones that they landed with

Pair = tuple[Die, Die]  # one that vanished, and one that arrived


class Tray:
    def __init__(self, owned: Dice) -> None:
        self._owned = owned
        self._lying: list[Die] = []
        self._lifted: list[Die] = []  # since the last throw of their colour
        self._last: list[tuple[Landed, list[Die]]] = []  # the last throw, while nothing else has happened
        self._unclear: Look | None = None  # the first of the looks that are being waited out

    def see(self, look: Look) -> list[Landed]:
        if look.first:
            self._lying, self._lifted, self._last, self._unclear = _things(look), [], [], None
            return []
        waited, self._unclear = self._unclear, None
        new = _unpaired(_things(look), _pair_up(self._lying, _things(look), _in_place))
        hand = any(is_hand(stray.size, look.reading.dice, look.picture) for stray in look.reading.strays)
        earlier = []
        if (
            waited and not hand and not self._still_there(waited, look)
        ):  # it was cleared before it got clearer
            earlier, waited = self._take(waited, hidden=True), None
        unsettled = any(
            not die.face or die.doubt in (Doubt.COCKED, Doubt.NOT_A_DIE, Doubt.EDGE) for die in new
        )
        patience = HAND_PATIENCE if hand else DIE_PATIENCE if unsettled else 0
        if look.at - (waited or look).at < patience:
            self._unclear = waited or look
            return earlier
        return earlier + self._take(look, hand)

    def _still_there(self, waited: Look, look: Look) -> bool:
        new = _unpaired(waited.reading.dice, _pair_up(self._lying, waited.reading.dice, _in_place))
        sure = [die for die in new if die.sure]
        return not sure or bool(_pair_up(sure, look.reading.dice, _in_place))

    def _take(self, look: Look, hidden: bool) -> list[Landed]:
        things = _things(look)
        staying = _pair_up(self._lying, things, _in_place)
        new, gone = _unpaired(things, staying), _unpaired(self._lying, staying)
        back = _pair_up(self._lifted, new, _in_place)
        if back and len(back) == len(new) and not look.tumbled():  # they were only hidden, or in the dark
            staying, new, self._lifted = staying + back, [], _unpaired(self._lifted, back)
        kept = [replace(old, x=now.x, y=now.y) if old.sure else now for old, now in staying]
        self._lying = kept + new
        if not any(die.face for die in new):
            self._lifted += gone
            return self._thinned(kept) if gone else []
        heaps = self._by_colour(new)
        self._last = []
        for number, (colour, dice) in enumerate(heaps):
            lifted, vanished, stayed = (
                [d for d in each if _may_be(d, colour)] for each in (self._lifted, gone, kept)
            )
            casts = [
                cast
                for cost, thrown, pushed in _readings(look, dice, vanished, bool(stayed), len(heaps) > 1)
                for cast in self._casts(
                    colour, thrown, cost, lifted + _unpaired(vanished, pushed), len(stayed)
                )
            ]
            if len(stayed) == 1 < len(vanished + lifted):  # all were thrown, and one fell where its like lay
                casts += self._casts(colour, dice + stayed, IN_THE_SAME_PLACE, lifted + vanished + stayed, 0)
            shown = tuple(_shown(die, hidden) for die in dice)
            landed = Landed(look.at + number * AFTER, tuple(casts), shown, look.picture, together=number > 0)
            self._last.append((landed, dice))
        self._lifted = [d for d in self._lifted + gone if not any(_may_be(d, colour) for colour, _ in heaps)]
        return [landed for landed, _ in self._last]

    def _thinned(self, kept: list[Die]) -> list[Landed]:
        """One die taken from a throw is either about to be thrown again, or was one too many."""
        amended = []
        for landed, dice in self._last:
            left = [old for old, _ in _pair_up(dice, kept, _in_place)]
            if left and len(left) == len(dice) - 1:
                first = landed.casts[0]
                lifted = self._casts(_colour(left[0]), left, UNLIKELY, [], first.stayed)
                amended.append(
                    replace(landed, casts=(*(each._replace(thinned=True) for each in landed.casts), *lifted))
                )
        self._last = [each for each in self._last if len(_pair_up(each[1], kept, _in_place)) == len(each[1])]
        return amended

    def corrected(self, landed: Landed, dice: Sequence[DieRead]) -> Landed:
        """The throw as the players say it is."""
        casts = []
        for colour in FACES:
            faces = tuple(meaning(die.face, colour, self._owned) for die in dice)
            like = next((cast for cast in landed.casts if cast.colour == colour), Cast(colour, ()))
            casts += [like._replace(faces=faces, cost=0.0)] if all(faces) else []
        return replace(landed, casts=tuple(casts) or landed.casts, dice=tuple(dice))

    def _by_colour(self, dice: list[Die]) -> list[tuple[Colour | None, list[Die]]]:
        """Pip dice stand for either colour, unless black and white ones land together."""
        colours = {id(die): _colour(die) for die in dice}
        if not any(colours.values()):
            shades = {id(die): float(np.median(die.crop[30:-30, 30:-30])) for die in dice if die.face}
            dark = [shade < BLACK for shade in shades.values() if not BLACK <= shade <= WHITE]
            if len(dark) < len(shades) or len(set(dark)) < 2:
                return [(None, dice)]
            colours = {key: "attack" if shade < BLACK else "defense" for key, shade in shades.items()}
        usual = next(colour for colour in FACES if colour in colours.values())
        heaps = [
            (colour, [die for die in dice if (colours.get(id(die)) or usual) == colour]) for colour in FACES
        ]
        return [(colour, heap) for colour, heap in heaps if heap]

    def _casts(
        self, colour: Colour | None, dice: list[Die], cost: float, lifted: list[Die], stayed: int
    ) -> list[Cast]:
        """A thing that could not be read is either no die, or one whose face the players must give."""
        casts = []
        for each in [colour] if colour else list(FACES):
            faces = [self._face(die, each) for die in dice]
            up = tuple(filter(None, (self._face(die, each) for die in lifted)))
            casts.append(Cast(each, tuple(filter(None, faces)), cost, up, stayed))
            if not all(faces):
                casts.append(
                    Cast(each, tuple(face or FACES[each][0] for face in faces), cost + 1, up, stayed)
                )
        return casts

    def _face(self, die: Die, colour: Colour) -> str:
        return meaning(die.face, colour, self._owned) or meaning(die.runner_up or "", colour, self._owned)


def _readings(
    look: Look, dice: list[Die], vanished: list[Die], stayed: bool, others: bool
) -> list[tuple[float, list[Die], list[Pair]]]:
    """Which of the dice that arrived were thrown, and which only pushed there. The likeliest first."""
    pushed = _pair_up(vanished, dice, lambda old, new: old.face == new.face)
    if not pushed:
        return [(0, dice, [])]
    near = [pair for pair in pushed if _distance(*pair) < NUDGED]
    if len(pushed) == len(dice) and not others:  # nothing new to be seen: only the frames between can tell
        thrown = look.tumbled()
        found = [(0 if thrown else UNLIKELY, dice, []), (VERY_UNLIKELY if thrown else 0, [], pushed)]
    elif len(near) == len(vanished):  # whatever left its place lies beside it, as when a throw knocks it
        found = [(0, _unpaired(dice, near), near), (1 if len(dice) > len(near) else UNLIKELY, dice, [])]
    else:
        knocked = UNLIKELY if len(vanished) == 1 or (near and stayed) else VERY_UNLIKELY
        found = [(0, dice, []), (knocked, _unpaired(dice, pushed[:1]), pushed[:1])]
    return sorted(found, key=lambda reading: reading[0])


def _things(look: Look) -> list[Die]:
    """The dice, and with no face whatever else is about their size."""
    small = [each for each in look.reading.strays if not is_hand(each.size, look.reading.dice, look.picture)]
    return [*look.reading.dice, *(Die("", each.x, each.y, each.size, 0, doubt=Doubt.STRAY) for each in small)]


def _shown(die: Die, hidden: bool) -> DieRead:
    ring = round(die.x), round(die.y), round(die.size * 0.8)
    return DieRead(die.face, ring, die.sure and not hidden, die.crop if die.face and die.legible else None)


def _colour(die: Die) -> Colour | None:
    colour = colour_of(die.face)
    either = die.doubt == Doubt.GLARE or (die.doubt == Doubt.FACE and colour_of(die.runner_up) != colour)
    return None if either else colour


def _may_be(die: Die, colour: Colour | None) -> bool:
    return bool(die.face) and (colour is None or _colour(die) in (None, colour))


def _distance(old: Die, new: Die) -> float:
    return math.dist((old.x, old.y), (new.x, new.y)) / old.size


def _in_place(old: Die, new: Die) -> bool:
    if _distance(old, new) > STILL:
        return False
    if not (old.sure and new.sure):
        return True
    return old.face == new.face and abs((old.angle - new.angle + 45) % 90 - 45) < TURNED


def _pair_up(before: Iterable[Die], after: Sequence[Die], alike: Callable[[Die, Die], bool]) -> list[Pair]:
    """The nearest first, and each die once."""
    pairs: list[Pair] = []
    for old, new in sorted(
        ((a, b) for a in before for b in after if alike(a, b)), key=lambda pair: _distance(*pair)
    ):
        if not any(old is one or new is other for one, other in pairs):
            pairs.append((old, new))
    return pairs


def _unpaired(dice: Iterable[Die], pairs: list[Pair]) -> list[Die]:
    return [die for die in dice if not any(die in pair for pair in pairs)]
