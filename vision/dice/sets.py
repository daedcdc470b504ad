"""A set of dice: which faces there are, and how to tell them apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.dice.details import Detail
from vision.dice.finding import Sighting
from vision.dice.foreign import strangeness
from vision.dice.glare import dazzled
from vision.dice.lookalikes import Lookalikes, shares
from vision.dice.marks import Mark, colour_gaps, mark_of, shape_gaps
from vision.dice.names import check_name, key, tidy
from vision.dice.networks import KINDS, Floats, Look, look_at
from vision.pictures import Picture

MOST_FACES, MOST_EXAMPLES, MOST_CORRECTIONS = 64, 12, 6  # examples and corrections: a face
ALIKE, UNLIKE = 0.15, 0.35  # shape gaps: surely the same mark, and surely another
SAME_COLOUR = 0.5
STEEPNESS = 60  # log-odds for each unit of shape gap
SURE = 3.5  # log-odds: by which a face must beat the next
STRANGEST = 3  # log-odds: two confirmations make a strange drawing of a face sure
FIRMEST = 12  # log-odds: no face is so far ahead that a few corrections cannot overtake it
ONE_CORRECTION = 3.4  # log-odds: too little to overturn a clear face, or to make a doubtful one sure

# Each built-in face: the kind of mark, and whether it is light on dark (1), dark on light (-1) or either.
BUILT_IN_FACES = {
    "arcadia": {
        "sword": ("sword", 1),
        "bow": ("bow", 1),
        "attack-crit": ("burst", 1),
        "shield": ("shield", -1),
        "blank": ("blank", 0),
        "defense-crit": ("burst", -1),
    },
    "pips": {count: (count, 0) for count in "123456"},
}


@dataclass(frozen=True, eq=False)
class Example:
    face: str  # as it was typed: several spellings may mean one face
    crop: Picture


@dataclass(frozen=True, eq=False)
class DiceSet:
    """Never changes: learning gives a new set."""

    built_in: str | None = None
    examples: tuple[Example, ...] = ()
    corrections: tuple[Example, ...] = ()

    @cached_property
    def faces(self) -> tuple[str, ...]:
        """Each once: as the game spells it, or else as it was first typed."""
        taught = (example.face for example in self.examples + self.corrections)
        spelt: dict[str, str] = {}
        for name in (*BUILT_IN_FACES.get(self.built_in or "", ()), *taught):
            known = any(key(name) in faces for faces in BUILT_IN_FACES.values())
            spelt.setdefault(key(name), key(name) if known else tidy(name))
        return tuple(spelt.values())

    def corrected(self, crop: Picture, face: str) -> "DiceSet":
        """This set, having been told that a die's `crop` shows `face`. Confirming a face counts too."""
        check_name(face)
        if key(face) not in map(key, self.faces) and len(self.faces) >= MOST_FACES:
            raise ValueError(f"a set of dice can have at most {MOST_FACES} faces")
        (look,) = look_at([crop])
        if dazzled(look):  # it would teach that a white patch is this face
            return self
        kept = list(self.corrections)
        same = [old for old in kept if key(old.face) == key(face)]
        if kept:
            marks = [mark_of(look)]
            likeness = self._likeness([look], marks, self._untold([look], marks, look.kinds[None]))[0]
            kept = [old for old, like in zip(kept, likeness, strict=True) if old in same or like < 0.9]
        stale = same[: 1 - MOST_CORRECTIONS]
        return replace(self, corrections=(*(old for old in kept if old not in stale), Example(face, crop)))

    def beliefs(self, sightings: Sequence[Sighting]) -> Floats:
        """For each die, log-odds against its likeliest face: for each face, and last for none of them."""
        looks = [sighting.looks[-1] for sighting in sightings]
        marks = [mark_of(look) for look in looks]
        beliefs = self._untold(looks, marks, np.array([sighting.kinds for sighting in sightings]))
        if self.corrections:
            agreeing = self._likeness(looks, marks, beliefs) @ self._of_face(self.corrections).T
            beliefs[:, :-1] += ONE_CORRECTION * np.maximum(agreeing, agreeing**2)
        return np.asarray(beliefs - beliefs[:, :-1].max(1, keepdims=True), np.float32)

    def _untold(self, looks: Sequence[Look], marks: Sequence[Mark], kinds: Floats) -> Floats:
        """The beliefs without any correction."""
        beliefs = np.full((len(marks), len(self.faces) + 1), -np.inf, np.float32)
        if self.built_in:
            self._recognise(beliefs, looks, marks, kinds)
        else:
            self._compare(beliefs, looks, marks, kinds)
        beliefs -= beliefs.max(1, keepdims=True)
        floor = -FIRMEST + beliefs.clip(-1000) / 1000  # the order survives
        return np.asarray(np.maximum(beliefs, floor), np.float32)

    def _recognise(
        self, beliefs: Floats, looks: Sequence[Look], marks: Sequence[Mark], kinds: Floats
    ) -> None:
        light_on_dark = np.array([mark.contrast for mark in marks]) * 60
        known = list(BUILT_IN_FACES[self.built_in or ""].values())
        for column, (kind, ink) in enumerate(known):
            beliefs[:, column] = kinds[:, KINDS.index(kind)] + (light_on_dark * ink).clip(-8, 0)
        # The owner said which dice these are, so a mark must be clearly foreign to count as such.
        foreign = [index for index, name in enumerate(KINDS) if all(name != kind for kind, _ in known)]
        beliefs[:, -1] = np.maximum(kinds[:, foreign].max(1) - 3, -7)
        if self.built_in == "arcadia":
            best = np.array([known[face][0] for face in beliefs[:, : len(known)].argmax(1)])
            for kind in set(best.tolist()):
                dice = np.flatnonzero(best == kind).tolist()
                strange = strangeness([looks[n] for n in dice], [marks[n] for n in dice], kind)
                ahead = np.minimum(STRANGEST, 20 * (strange - 1) - SURE)
                beliefs[dice, -1] = np.maximum(beliefs[dice, -1], beliefs[dice, :-1].max(1) + ahead)

    def _compare(self, beliefs: Floats, looks: Sequence[Look], marks: Sequence[Mark], kinds: Floats) -> None:
        gaps = shape_gaps(marks, self._taught)
        # Pips and blanks are known far better than a few examples could teach them.
        plain = KINDS.index("sword")
        taught_kinds = np.array([mark.kinds for mark in self._taught])
        same_kind = np.exp(kinds[:, :plain]) @ taught_kinds[:, :plain].T
        other_kind = 1 - same_kind - np.outer(np.exp(kinds[:, plain:]).sum(1), taught_kinds[:, plain:].sum(1))
        fit = -STEEPNESS * gaps * (1 - 0.8 * same_kind) + np.log((1 - other_kind).clip(1e-3))
        beliefs[:, :-1] = np.where(self._members, fit[:, None], -np.inf).max(2)
        beliefs[:, -1] = -STEEPNESS * UNLIKE
        miscoloured = np.zeros_like(beliefs)
        if self._twins.any():
            odd = 25 * (colour_gaps(marks, self._taught) - 0.3).clip(0) * self._twins
            miscoloured[:, :-1] = np.where(self._members, odd[:, None], np.inf).min(2)
        second, first = np.sort(beliefs - miscoloured)[:, -2:].T
        for die in np.flatnonzero(
            (second > first - FIRMEST) & (np.exp(kinds[:, :plain]).sum(1) < 0.5)
        ).tolist():
            self._lookalikes.weigh(beliefs[die], Detail(looks[die]), SURE)
        beliefs -= miscoloured

    def _likeness(self, looks: Sequence[Look], marks: Sequence[Mark], beliefs: Floats) -> Floats:
        """From 0 to 1, of each die to each correction."""
        shape = ((UNLIKE - shape_gaps(marks, self._corrected)) / (UNLIKE - ALIKE)).clip(0, 1)
        likeness = np.asarray(shape * (colour_gaps(marks, self._corrected) < SAME_COLOUR), np.float32)
        faces = self._of_face(self.corrections).argmax(0)
        for row, look, mark, belief in zip(likeness, looks, marks, beliefs, strict=True):
            alike = np.flatnonzero(row)
            settled = np.sort(belief)[-2] < belief.max() - SURE and (faces[alike] == belief.argmax()).all()
            if len(alike) and mark.blank < 0.5 and not settled:
                detail = Detail(look)
                least = self._lookalikes.least_misfit(belief, detail) if self.examples else np.inf
                row[alike] *= shares(detail, [self._corrected_details[n] for n in alike], least)
        return likeness

    def _of_face(self, examples: Sequence[Example]) -> NDArray[np.bool_]:
        keys = np.array([key(example.face) for example in examples])
        return np.array([keys == key(face) for face in self.faces])

    @cached_property
    def _members(self) -> NDArray[np.bool_]:
        return self._of_face(self.examples)

    @cached_property
    def _looks(self) -> list[Look]:
        """At the examples, and then at the corrections."""
        crops = [example.crop for example in self.examples + self.corrections]
        return [look for start in range(0, len(crops), 32) for look in look_at(crops[start : start + 32])]

    @cached_property
    def _taught(self) -> list[Mark]:
        return [mark_of(look) for look in self._looks[: len(self.examples)]]

    @cached_property
    def _lookalikes(self) -> Lookalikes:
        return Lookalikes(self._looks[: len(self.examples)], self._members)

    @cached_property
    def _corrected(self) -> list[Mark]:
        return [mark_of(look) for look in self._looks[len(self.examples) :]]

    @cached_property
    def _corrected_details(self) -> list[Detail]:
        return [Detail(look) for look in self._looks[len(self.examples) :]]

    @cached_property
    def _twins(self) -> Floats:
        """1 for each example whose mark another face has in another colour: only there colour counts."""
        names = np.array([key(example.face) for example in self.examples])
        alike = (shape_gaps(self._taught, self._taught) < ALIKE) & (names[:, None] != names)
        twins = (alike & (colour_gaps(self._taught, self._taught) > SAME_COLOUR)).any(1)
        return np.isin(names, names[twins]).astype(np.float32)


ARCADIA, PIPS = DiceSet("arcadia"), DiceSet("pips")
BUILT_IN = {"arcadia": ARCADIA, "pips": PIPS}


def unknown_faces(dice: DiceSet, known: Iterable[str]) -> list[str]:
    """The set's faces that are none of `known`, however either is spelt."""
    keys = {key(name) for name in known}
    return [face for face in dice.faces if key(face) not in keys]
