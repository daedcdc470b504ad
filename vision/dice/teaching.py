"""Learns a set of dice: from throws whose faces a player names, or from labelled photos."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from vision.dice.finding import Pyramid, Sighting, find_dice, gap, look_again
from vision.dice.marks import Mark, colour_gaps, mark_of, shape_gaps
from vision.dice.names import check_name, key
from vision.dice.networks import KINDS, Spot, look_at
from vision.dice.reader import Doubt, read_dice
from vision.dice.sets import ALIKE, MOST_EXAMPLES, MOST_FACES, PIPS, SAME_COLOUR, DiceSet, Example
from vision.pictures import Picture
from vision.stillness import Region

Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(eq=False)
class Group:
    """Faces that look the same."""

    crops: list[Picture] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list, repr=False)

    @property
    def guess(self) -> str | None:
        """The built-in face that it resembles, if any."""
        chances = np.mean([mark.kinds for mark in self.marks], axis=0)
        kind = KINDS[int(chances.argmax())]
        if kind == "other" or chances.max() < 0.8:
            return None
        if kind == "burst":
            return "attack-crit" if sum(mark.contrast for mark in self.marks) > 0 else "defense-crit"
        return kind


class Lesson:
    """The player throws a few times, and then names each group. Groups keep their places as they grow."""

    def __init__(self, region: Region | None = None, empty: Picture | None = None) -> None:
        self.region, self.empty = region, empty
        self.groups: list[Group] = []

    def add_throw(self, picture: Picture) -> int:
        """Sorts the dice that lie flat into groups, and says how many there were."""
        seen = read_dice(picture, PIPS, self.region, self.empty).dice
        crops = [die.crop for die in seen if die.doubt not in (Doubt.COCKED, Doubt.NOT_A_DIE)]
        for look in look_at(crops):
            mark = mark_of(look)
            group = self._group_for(mark)
            group.crops.append(look.crop)
            group.marks.append(mark)
        return len(crops)

    def _group_for(self, mark: Mark) -> Group:
        """Rather two groups for one face, which get the same name, than one group for two."""
        gaps = [
            float(np.quantile(shape_gaps([mark], group.marks), 0.3))
            + (colour_gaps([mark], group.marks).min() > SAME_COLOUR)
            for group in self.groups
        ]
        if gaps and min(gaps) < ALIKE:
            return self.groups[gaps.index(min(gaps))]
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
