"""Learns a set of dice: from throws whose faces a player names, or from labelled photos."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from vision.dice.details import Detail
from vision.dice.finding import Pyramid, Sighting, find_dice, gap, look_again
from vision.dice.foreign import WIDEST_GAP, strangeness
from vision.dice.marks import Mark, colour_gaps, mark_of, shape_gaps
from vision.dice.names import check_name, key
from vision.dice.networks import KINDS, Look, Spot, look_at
from vision.dice.reader import read_dice
from vision.dice.sets import ALIKE, MOST_EXAMPLES, MOST_FACES, PIPS, SAME_COLOUR, DiceSet, Example
from vision.pictures import Picture
from vision.stillness import Region

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(eq=False)
class Group:
    """Faces that look the same."""

    crops: list[Picture] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list, repr=False)
    details: list[Detail] = field(default_factory=list, repr=False)
    named: list[str | None] = field(default_factory=list, repr=False)  # the built-in face of each, if any

    @property
    def guess(self) -> str | None:
        """The built-in face that it resembles, if any."""
        return Counter(self.named).most_common(1)[0][0]


def _built_in_face(look: Look, mark: Mark) -> str | None:
    kind = KINDS[int(mark.kinds.argmax())]
    if (
        mark.kinds.max() < 0.8
        or kind == "other"
        or (kind in WIDEST_GAP and strangeness([look], [mark], kind)[0] > 1)
    ):
        return None
    return kind if kind != "burst" else "attack-crit" if mark.contrast > 0 else "defense-crit"


class Lesson:
    """The player throws a few times, and then names each group. Groups keep their places as they grow."""

    def __init__(self, region: Region | None = None, empty: Picture | None = None) -> None:
        self.region, self.empty = region, empty
        self.groups: list[Group] = []

    def add_throw(self, picture: Picture) -> int:
        """Sorts the dice that can be seen well into groups, and says how many there were."""
        seen = read_dice(picture, PIPS, self.region, self.empty).dice
        crops = [die.crop for die in seen if die.legible]
        for look in look_at(crops):
            mark, detail = mark_of(look), Detail(look)
            face = _built_in_face(look, mark)
            group = self._group_for(mark, detail, face)
            group.details.append(detail)
            group.named.append(face)
            group.crops.append(look.crop)
            group.marks.append(mark)
        return len(crops)

    def _group_for(self, mark: Mark, detail: Detail, face: str | None) -> Group:
        """Rather two groups for one face, which get the same name, than one group for two."""
        gaps = [
            float(np.quantile(shape_gaps([mark], group.marks), 0.3))
            + (colour_gaps([mark], group.marks).min() > SAME_COLOUR)
            for group in self.groups
        ]
        alike = [self.groups[int(place)] for place in np.argsort(gaps) if gaps[place] < ALIKE]
        for group in alike:
            if face and group.guess == face:
                return group
        misfits = [float(detail.misfits(group.details[-MOST_EXAMPLES:]).min()) for group in alike]
        # The more of two symbols is a round frame, the less they can differ.
        if misfits and min(misfits) < min(0.06, 0.012 + 0.08 * detail.variety):
            return alike[misfits.index(min(misfits))]
        self.groups.append(Group())
        return self.groups[-1]

    def finish(self, names: Mapping[int, str]) -> DiceSet:
        """`names` is by place in `groups`. Groups may share a name; those without one are left out."""
        return taught(
            Example(name, crop) for place, name in names.items() for crop in self.groups[place].crops
        )


def taught(examples: Iterable[Example]) -> DiceSet:
    by_face: dict[str, list[Example]] = {}
    for example in examples:
        check_name(example.face)
        by_face.setdefault(key(example.face), []).append(example)
    if not 1 <= len(by_face) <= MOST_FACES:
        raise ValueError(f"a set of dice needs 1 to {MOST_FACES} named faces, not {len(by_face)}")
    kept = []
    for same in by_face.values():
        count = min(len(same), MOST_EXAMPLES)
        kept += [same[step * len(same) // count] for step in range(count)]
    spelt = {key(face): face for face in DiceSet(examples=tuple(kept)).faces}
    return DiceSet(examples=tuple(Example(spelt[key(each.face)], each.crop) for each in kept))


def labelled_examples(picture: Picture, faces: Sequence[str], boxes: Sequence[Box]) -> list[Example]:
    """A box may be round the top face or round the whole die."""
    pyramid = Pyramid(picture)
    found = [sighting for sighting in find_dice(pyramid) if sighting.die > 0]
    examples = []
    for face, (left, top, right, bottom) in zip(faces, boxes, strict=True):
        box = Spot((left + right) / 2, (top + bottom) / 2, 0.75 * max(right - left, bottom - top))
        if not (0 <= box.x < pyramid.wide and 0 <= box.y < pyramid.high and 6 <= box.size <= pyramid.wide):
            raise ValueError(f"the box of {face!r} is too small, too large or outside the picture")
        sighting = min(found, key=lambda s: gap(s.spot, box), default=None)
        if sighting is None or gap(sighting.spot, box) > 0.6 * box.size:
            sighting = Sighting(box)
            for _ in range(2):
                look_again(pyramid, [sighting])
        examples.append(Example(face, pyramid.crop(sighting.spot)))
    return examples
