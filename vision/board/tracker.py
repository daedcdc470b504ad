"""Follows figures by name, and doors, tokens and fingers, from one still picture of the board to the next."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np

from vision.board.alignment import Fit, Landmarks
from vision.board.audit import PLAIN, Audit, lingers, untouched
from vision.board.base_detector import CLEAR, STRIDE, Base, Spotted, spot
from vision.board.calibration import Calibration, Floats, Point, Space, size_of
from vision.board.cardboard import Cardboard
from vision.board.change import Change, tones
from vision.board.doors import Door
from vision.board.flat import MARGIN, SPACE, flatten, grid_of, mask_of, relit, unbanded
from vision.board.floor import Floor
from vision.board.hypotheses import Hints, Hypothesis, Teller, outcomes, spaces_under
from vision.board.pointer import Found, Pointer
from vision.board.reading import Census, Guess, Move, Pointing, Reading, Sighting
from vision.board.roster import FAINT, Roster
from vision.pictures import Picture

__all__ = ["Census", "Door", "Guess", "Move", "Pointing", "Reading", "Sighting", "Tracker"]

SURE = 0.9  # the least chance of a reading that is accepted unasked
COVERED_CELLS = 24  # 64 cells make a space
SOME_HAND = 0.3  # the chance of a hand that bears out a doubtful finger
MOST_CHANGES = 40


class Tracker:
    """`calibration` fits `picture`, in which `figures` stand. `empty` shows the same board without them."""

    def __init__(
        self,
        calibration: Calibration,
        spaces: Collection[Space],
        picture: Picture,
        figures: Mapping[str, Space],
        empty: Picture | None = None,
    ) -> None:
        self.calibration, self.spaces = calibration.resized(size_of(picture)), frozenset(spaces)
        self._board = mask_of(self.spaces)[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE] > 0
        self._first = self._last = Landmarks(flatten(picture, self.calibration, grid_of(spaces)), self.spaces)
        fit = None if empty is None else self._first.find(empty, self.calibration)
        first = self._first.flat
        self._floor = Floor(unbanded(fit.flat, first, fit.calibration), first) if fit else None
        bare = self._floor.tones if self._floor else None
        self._roster, self._audit = Roster(), Audit(bare, self.spaces)
        self._cardboard = Cardboard(self.spaces, bare)
        self._fingers: list[Found | None] = []  # the same one, in the last few still pictures
        fit = Fit(self.calibration, self._first.flat, 1)
        self._keep(picture, fit, self._toned(fit.flat), spot(fit.flat, fit.flat, self._empty))
        self.correct(figures)

    @property
    def figures(self) -> dict[str, Space]:
        return {figure.name: figure.space for figure in self._roster.figures}

    @property
    def doors(self) -> dict[Door, bool]:
        """Whether each is open."""
        return dict(self._cardboard.doors.open)

    def reading(self) -> Reading:
        """What is believed now, with no news."""
        doors_open = frozenset(door for door, is_open in self.doors.items() if is_open)
        return Reading(True, True, self.figures, doors_open=doors_open, tokens=self._cardboard.tokens.spaces)

    def see(self, picture: Picture, hints: Hints | None = None, long_hidden: bool = False) -> Reading:
        """Read a still picture. Hints tip a close call; a clear move is read whatever they say."""
        finger = self._pointer.find(picture, self._roster.figures)
        self._fingers = [*self._fingers[-2:], finger] if finger in self._fingers else [finger]
        # Seen twice, it may be a thing left lying, which must not blind the table: the network says.
        if finger and finger.plain and len(self._fingers) != 2:
            return self.pointed(finger.pointing)
        if (fit := self._find(picture)) is None:
            return replace(self.pointed(None), lost=True)
        spotted = spot(fit.flat, self._last.flat, self._empty, self._feet())
        if finger and spotted.cover.max() > SOME_HAND:
            return self.pointed(finger.pointing)
        if covered := self._covered(spotted):
            return replace(self.pointed(None), covered=covered)
        change = Change(self._toned(fit.flat), self._tones)
        self._roster.learn_looks()
        self._roster.looks.show(change.now, fit.calibration)
        spotted = self._cardboard.see(spotted, change, self._feet(), fit.calibration)
        doors, tokens = self._cardboard.doors, self._cardboard.tokens
        handled = doors.handled + tokens.handled
        spotted, doubts = self._audit.review(spotted, change, self._roster.figures, handled)
        reading = self._read_figures(spotted, change, doubts, hints, long_hidden)
        self._keep(picture, fit, change.now, spotted)
        if self._floor:
            standing = [f.at or (f.space[0] + 0.5, f.space[1] + 0.5) for f in self._roster.figures]
            standing += [base.at for base in spotted.present if base.strength >= PLAIN]
            self._floor.update(fit.flat, handled, tokens.taken, standing)
        return replace(reading, unsure_doors=frozenset(doors.unsure), unsure_tokens=frozenset(tokens.unsure))

    def point(self, picture: Picture) -> Pointing | None:
        """What a finger points at. It is quick, and the picture need not be a still one."""
        found = self._pointer.find(picture, self._roster.figures)
        return found.pointing if found else None

    def pointed(self, pointing: Pointing | None) -> Reading:
        """The reading while a hand is over the board, pointing or not."""
        covered = frozenset([pointing.space] if pointing else ())
        return replace(self.reading(), settled=False, sure=False, pointing=pointing, covered=covered)

    def correct(self, figures: Mapping[str, Space]) -> None:
        """Where the figures really stood in the last settled picture. Whatever was misread is forgotten."""
        self._refuse_off_the_board(figures.items())
        self._audit.excuse([figure.at for figure in self._roster.correct(figures) if figure.at])

    def lay(self, doors: Mapping[Door, bool], tokens: Iterable[Space]) -> None:
        """The doors, each open or not, and a space for each token, as they are in the last settled picture.

        Call it when they are laid out, after `restart`, and to correct a reading.
        """
        tokens = list(tokens)
        self._refuse_off_the_board([("a token", space) for space in tokens])
        sides = [min(door, key=lambda side: side not in self.spaces) for door in doors]  # one may be a gap
        self._refuse_off_the_board([("a door", side) for side in sides])
        self._cardboard.lay(doors, tokens, self._tones, self._roster.figures, self.calibration)

    def restart(self, picture: Picture, figures: Mapping[str, Space]) -> Reading:
        """Take up tracking from this picture, whatever happened since the last. Unsettled: try the next."""
        fit, spotted = self._survey(picture)
        if fit is None or spotted is None:
            return replace(self.reading(), settled=False, sure=False, lost=fit is None)
        self._roster.learn_looks()
        self._roster.figures = []
        self._cardboard.tokens.lose_sight()
        self._keep(picture, fit, self._toned(fit.flat), spotted)
        self.correct(figures)
        return self.reading()

    def census(self, picture: Picture | None = None) -> Census:
        """What seems to stand where in a picture, or in the last settled one. Tracking is not affected."""
        present = self._present
        if picture is not None:
            fit, spotted = self._survey(picture)
            if spotted is None:
                return Census(False, lost=fit is None)
            present = spotted.present
        seen: dict[Space, list[Sighting]] = {}
        standing = Counter(self.figures.values())
        for base in sorted(present, key=lambda base: -base.strength):
            if (space := self._space_of(base)) is None:
                continue
            # With no picture of the empty board, figures look faint: those expected get the benefit.
            expected = self._empty is None and len(seen.get(space, ())) < standing[space]
            if base.strength >= (FAINT if expected else CLEAR):
                seen.setdefault(space, []).append(Sighting(base.at, base.rim, base.strength >= CLEAR))
        return Census(True, seen)

    @property
    def _empty(self) -> Picture | None:
        return self._floor.flat if self._floor else None

    def _find(self, picture: Picture) -> Fit | None:
        """By the last picture, which is most alike; then by the first, so that small errors cannot add up."""
        fit = self._last.find(picture, self.calibration)
        if fit and self._first is not self._last:
            anchored = self._first.refine(picture, fit.calibration, fit.flat)
            if anchored and self._first.distance(anchored.calibration, fit.calibration) < 0.1:
                fit = anchored
        return fit and replace(fit, flat=unbanded(fit.flat, self._last.flat, fit.calibration))

    def _survey(self, picture: Picture) -> tuple[Fit | None, Spotted | None]:
        fit = self._find(picture)
        spotted = spot(fit.flat, self._last.flat, self._empty) if fit else None
        return fit, None if spotted is None or self._covered(spotted) else spotted

    def _covered(self, spotted: Spotted) -> frozenset[Space]:
        cells = np.argwhere(self._board & (spotted.cover > 0.6))
        if len(cells) < COVERED_CELLS:
            return frozenset()
        return frozenset((col, row) for row, col in ((cells * STRIDE - MARGIN) // SPACE).tolist())

    def _read_figures(
        self, spotted: Spotted, change: Change, doubts: list[Base], hints: Hints | None, long_hidden: bool
    ) -> Reading:
        roster = self._roster
        same = untouched(change, roster.figures, spotted.present)
        teller = Teller(roster.figures, self.spaces, hints, roster.strangeness, same, long_hidden)
        (chance, hypothesis), *others = outcomes(
            teller.hypotheses(spotted.left[:MOST_CHANGES], spotted.arrived[:MOST_CHANGES])
        )
        moves = roster.moves(hypothesis, hints)
        guesses = tuple(
            Guess(odds, tuple(roster.moves(other, hints).values()))
            for odds, other in others[:4]
            if odds > 0.005
        )
        strays = {self._space_of(step.origin) for step in hypothesis.steps if step.origin and not step.figure}
        changed = {space for move in moves.values() for space in (move.start, move.end)} | strays
        roster.follow(hypothesis, moves)
        nameless = any(move.or_else for move in moves.values() if move.start is None)
        unexplained = any(not _a_move_of(base, hypothesis) for base in doubts)
        removed = [step.origin for step in hypothesis.steps if step.origin and not step.base]
        unexplained |= any(lingers(origin, spotted.present, roster.figures) for origin in removed)
        return replace(
            self.reading(),
            sure=chance >= SURE and not (strays or nameless or unexplained),
            changed=frozenset(space for space in changed if space),
            moves=tuple(moves.values()),
            others=guesses,
        )

    def _keep(self, picture: Picture, fit: Fit, toned: Floats, spotted: Spotted) -> None:
        self.calibration, self._present, self._tones = fit.calibration, spotted.present, toned
        self._last = self._first if fit.flat is self._first.flat else Landmarks(fit.flat, self.spaces)
        self._pointer = Pointer(picture, fit.calibration, self.spaces)
        self._roster.looks.show(toned, fit.calibration)
        self._roster.find_bases(spotted.present)

    def _toned(self, flat: Picture) -> Floats:
        return tones(relit(flat, self._first.flat))

    def _feet(self) -> list[Point]:
        return [figure.at for figure in self._roster.figures if figure.at]

    def _space_of(self, base: Base) -> Space | None:
        return min(spaces_under(base, self.spaces), key=lambda place: place[1], default=(None, 0))[0]

    def _refuse_off_the_board(self, things: Iterable[tuple[str, Space]]) -> None:
        for name, space in things:
            if space not in self.spaces:
                raise ValueError(f"{name} is at {list(space)}, which is not on the board")


def _a_move_of(base: Base, hypothesis: Hypothesis) -> bool:
    """Whether the base is one end of a known figure's move, whose other end bears it out."""
    return any(
        step.figure and step.origin and step.base and (base is step.origin or base is step.base)
        for step in hypothesis.steps
    )
