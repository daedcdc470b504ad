"""The game in the players' heads, and what they remember doing."""

from dataclasses import dataclass, field, replace
from itertools import chain
from typing import cast

from table.evidence import meanings
from table.evidence.doubts import Doubt
from table.evidence.meanings import NOTHING, Meaning, gist
from table.rules import questions as q
from table.rules.answers import Answer
from table.rules.combat.dice import ATTACK_DIE
from table.rules.game import Game
from table.virtual.tray_picture import LyingDie
from ui.virtual.judge import Unsaid, differences

REMEMBERED = 90  # answers, and acts
READ_WITHIN = 4.0  # seconds


@dataclass
class Deed:
    at: float
    meant: tuple[Meaning, ...]  # each a true way to put it
    dice: list[LyingDie] = field(default_factory=list)
    in_view: float = 0.0  # since when the camera could have seen it
    asked_as: object = None  # of a choice: the doubt that they have taken to be about it


@dataclass(frozen=True)
class Lapse:
    """A guard, payback or spawn that they forgot, and the way back to it."""

    what: Meaning
    game: Game
    answers: int
    at: float


class OwnGame:
    def __init__(self, game: Game, since: int) -> None:
        """`since` is the journal's step at which the two games part ways: the end of the set-up."""
        self.game, self.since = game, since
        self.answers: list[Answer] = []
        self.recent: list[Unsaid] = []
        self.unsaid: list[Unsaid] = []
        self.deeds: list[Deed] = []
        self.lapses: list[Lapse] = []
        self._minded = -1

    @property
    def reminded(self) -> bool:
        """They have just come back to this question, so they will not forget it again."""
        return self._minded == len(self.answers)

    def answer(self, answer: Answer, traced: bool = False) -> None:
        """`traced`: a hand shows it, and so all that led to it."""
        assert self.game.question
        said = Unsaid(self.game.fork(), self.game.question, answer)
        self.game.answer(answer)
        self.answers.append(answer)
        self.recent = [*self.recent[-REMEMBERED:], said]
        self.unsaid = [] if traced else [*self.unsaid, said]

    def note(self, at: float, *meant: Meaning, dice: list[LyingDie] | None = None) -> None:
        self.deeds = [*self.deeds[-REMEMBERED:], Deed(at, meant, dice or [], at)]

    def uncover(self, since: float, now: float) -> None:
        for deed in self.deeds:
            if deed.at >= since:
                deed.in_view = now

    def forget(self, at: float) -> None:
        assert self.game.question
        what = meanings.of_skip(self.game.referee, self.game.question)
        self.lapses.append(Lapse(what, self.game.fork(), len(self.answers), at))
        self.note(at, what)

    def go_back(self, lapse: Lapse) -> None:
        del self.recent[max(0, len(self.recent) - len(self.answers) + lapse.answers) :]
        del self.answers[lapse.answers :]
        self.game, self.unsaid, self._minded = lapse.game, [], lapse.answers
        self.lapses = [each for each in self.lapses if each.at < lapse.at]
        self.deeds = [each for each in self.deeds if each.at < lapse.at]

    def answered(self, shown: Game) -> Unsaid | None:
        """What they said to the question on the screen, if they have been just where it is."""
        if self.game.question and _same_place(self.game, shown):
            return None
        return next((said for said in reversed(self.recent) if _same_place(said.game, shown)), None)

    def throw_at(self, doubt: Doubt) -> Deed | None:
        """The throw that a doubt shows: the last before it, of that colour."""
        throws = [deed for deed in self.deeds if deed.dice and deed.at <= doubt.at]
        shown = next((option.meaning.faces for option in doubt.options if option.meaning.faces), ())
        alike = [
            deed
            for deed in throws[-2:]
            if shown and (deed.dice[0].face in ATTACK_DIE) == (shown[0] in ATTACK_DIE)
        ]
        return (alike or throws)[-1] if throws else None

    def meant(self, doubt: Doubt) -> tuple[Meaning, ...]:
        """What they did, of all that a doubt may be about."""
        if doubt.kind in ("throw", "count"):
            deed = self.throw_at(doubt)
            return deed.meant if deed else (NOTHING,)
        offered = [option.meaning for option in doubt.options]
        if doubt.kind == "choice" and (deed := self._choice_behind(doubt, offered)):
            return deed.meant
        lately = doubt.at - READ_WITHIN if doubt.kind == "move" else 0
        done = [
            each
            for deed in self.deeds
            if deed.at <= doubt.at and deed.in_view >= lately
            for each in deed.meant
        ]
        if doubt.kind == "move" and (whole := self._hops_as_one(doubt)):
            return whole
        if latest := [each for each in done if each in offered and each != NOTHING][-1:]:
            return tuple(latest)
        about = {(each.kind, each.space, each.why) for each in offered}
        return tuple(each for each in done if (each.kind, each.space, each.why) in about)[-1:] or (NOTHING,)

    def _hops_as_one(self, doubt: Doubt) -> tuple[Meaning, ...]:
        """A hero's last moves, if the table has seen them as one: all that it met on the way counts."""
        shown, hops = doubt.options[0].meaning, list[Meaning]()
        for hop in (deed.meant[0] for deed in reversed(self.deeds) if deed.at <= doubt.at):
            if hop.kind == "pick":
                continue
            if (hop.kind, hop.figure) != ("move", shown.figure) or not hop.route:
                break
            hops.append(hop)
            if hop.origin == shown.origin:
                break
        if len(hops) < 2 or (hops[-1].origin, hops[0].space) != (shown.origin, shown.space):
            return ()
        options = (option.meaning for option in doubt.options)
        alike = (each for each in options if replace(each, way=()) == replace(hops[0], way=()))
        return tuple(each for each in alike if _met(each) == _met(*hops)) or (
            replace(hops[0], way=_met(*hops)),
        )

    def _choice_behind(self, doubt: Doubt, offered: list[Meaning]) -> Deed | None:
        """The table may come to it a little before they do. Two alike are answered in their order."""
        made = [
            deed for deed in self.deeds if deed.meant[0] in offered and deed.asked_as in (None, doubt.about)
        ]
        late = offered[0].why == "reveal"  # it may come to a token only with the next turn's first move
        deed = next((each for each in made if late or doubt.at < each.in_view + READ_WITHIN), None)
        if deed:
            deed.asked_as = doubt.about
        return deed


def _met(*moves: Meaning) -> tuple[object, ...]:
    """The guards, hazards, tokens and doors on their way, in any order."""
    parts = zip(*(cast(tuple[tuple[str, ...], ...], each.way) for each in moves), strict=True)
    return tuple(tuple(sorted(chain(*part))) for part in parts)


def _same_place(theirs: Game, shown: Game) -> bool:
    def marks(game: Game) -> object:
        roll = game.question if isinstance(game.question, q.Roll) else None
        rolling = roll and (meanings.of_roll(game.referee, roll), sorted(roll.faces), roll.hits)
        return gist(game.question), rolling

    return marks(theirs) == marks(shown) and not differences(theirs, shown)
