"""Follows a roll from its first throw to its last. Proposing changes nothing; an answer uses dice up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from table.rolls.camera import Look
from table.rolls.faces import FACES, colour_of
from table.rolls.plans import EARLY, Plan, Planner, Why
from table.rolls.tray import Lying, Seen, Tray
from table.rules.answers import Answer, Rerolled, Thrown
from table.rules.events import Attacked, Event, Struck, TurnStarted
from table.rules.questions import Question, Roll
from table.settings.model import Dice
from vision.pictures import Picture

PATIENCE = {"die": 0.0, "unsettled": 1.5, "hand": 5.0}  # seconds before the players are asked about it


@dataclass(frozen=True)
class Throw:
    picture: Picture = field(repr=False, compare=False)
    dice: tuple[Seen, ...]


@dataclass(frozen=True)
class Doubt(Throw):
    why: Why
    ringed: tuple[int, ...]
    wanted: int
    faces: tuple[str, ...]  # that a die of this roll can show
    acceptable: bool


@dataclass(frozen=True)
class Unasked:
    """Dice were thrown that this question has no use for."""

    attack: int = 0
    defense: int = 0
    either: int = 0


class Follower:
    def __init__(self, owned: Dice) -> None:
        self.owned = owned  # the settings: how many dice there are, and what pips mean
        self.throw: Throw | None = None  # the dice that gave the last answer
        self._tray = Tray()
        self._offered: tuple[Planner, Plan] | None = None  # what `propose` last made of the tray
        self._accepted = False

    def see(self, look: Look) -> None:
        self._tray.see(look)
        self._offered, self._accepted = None, False

    def propose(self, question: Question | None, now: float) -> Thrown | Rerolled | Doubt | Unasked | None:
        if self._accepted and self._offered and self._offered[0].roll == question:
            return self._offered[1].answer
        self._offered, self._accepted = None, False
        tray = self._tray
        unused = [thing for thing in tray.lying() if thing.unused and not thing.mended]
        if tray.look is None or any(tray.look.at - each.look.at < PATIENCE[each.kind] for each in unused):
            return None
        hands = [thing for thing in unused if thing.kind == "hand"]
        planner = Planner(tray, question, self.owned) if isinstance(question, Roll) else None
        plan = planner.plan(now) if planner else None
        if planner is None or plan is None:
            return None if hands else self._unasked(now)
        if hands:  # it may hide more dice
            plan = Plan(
                plan.dice + hands, None, "unsure", [each for each in plan.dice if not each.sure] + hands
            )
        self._offered = planner, plan
        if plan.why is None:
            return plan.answer
        dice = planner.shown(plan.dice)
        return Doubt(
            tray.look.picture,
            dice,
            plan.why,
            ringed=tuple(map(plan.dice.index, plan.ringed)),
            wanted=planner.roll.owed or 1,
            faces=FACES[planner.colour],
            acceptable=plan.answer is not None or (plan.why == "unsure" and any(die.face for die in dice)),
        )

    def answered(self, question: Question, answer: Answer, events: Sequence[Event]) -> None:
        """Takes every answer, whoever gave it."""
        tray = self._tray
        if isinstance(question, Roll) and isinstance(answer, Thrown | Rerolled):
            self._use_up(Planner(tray, question, self.owned), answer)
        for batch in self._batches():
            if tray.only_pushed(batch) and not any(die.state == "banked" for die in batch):
                for old, new in tray.as_pushed(batch):
                    tray.merge(old, new)
        over = any(isinstance(event, Attacked | Struck | TurnStarted) for event in events)
        for thing in tray.things:
            thing.waited = True
            if thing.state == "withdrawn" or (over and thing.state == "banked"):
                thing.state = "old"
        self._offered, self._accepted = None, False

    def reset(self) -> None:
        """Whatever lies in the tray is old."""
        for thing in self._tray.things:
            thing.state = "old"
            thing.lifted = bool(thing.vanished)
        self.throw, self._offered, self._accepted = None, None, False

    def mend(self, die: Seen | None, face: str | None) -> None:
        """This die of the doubt shows `face`. No face drops it; no die adds one that the camera missed."""
        if self._offered is None:
            return
        dice = self._offered[1].dice
        if die is None:
            last = max(dice, key=lambda each: each.arrived)
            unseen = replace(last, seen=Seen("", 0, 0, last.seen.size, sure=False), kind="die")
            self._tray.things.insert(self._tray.things.index(last) + 1, unseen)
            _mend(unseen, face)
        else:
            for thing in dice:
                if (thing.seen.x, thing.seen.y) == (die.x, die.y):
                    _mend(thing, face)
        self._accepted = self._offered[1].why in ("moved", "early") and bool(die and face)
        if self._accepted:  # to name the face is to say that the die counts
            planner, plan = self._offered
            self._offered = planner, planner.mended(plan)

    def accept(self) -> None:
        """The doubt's dice are as shown."""
        if self._offered is None:
            return
        planner, plan = self._offered
        self._accepted = plan.answer is not None
        if plan.why == "unsure":
            for thing in plan.ringed:
                _mend(thing, planner.face(thing))

    def dismiss(self) -> None:
        """The doubt's dice were no throw."""
        if self._offered is None:
            return
        plan = self._offered[1]
        for old, new in plan.pushed + self._tray.as_pushed(plan.dice):
            if new.unused and old.vanished and new in self._tray.things:
                self._tray.merge(old, new)
        for thing in plan.dice:
            thing.state = "old"
        self._offered, self._accepted = None, False

    def _batches(self) -> list[list[Lying]]:
        """Each of one colour."""
        split = (
            [die for die in batch if die.colour == colour]
            for batch in self._tray.batches(None)
            for colour in (*FACES, None)
        )
        return [batch for batch in split if batch]

    def _unasked(self, now: float) -> Unasked | None:
        """The last throw of each colour."""
        counts: dict[str, int] = {}
        for batch in self._batches():
            die = batch[0]
            if die.state == "fresh" and now - die.look.at <= EARLY:
                count = sum(each.seen.face != "" for each in batch)
                if count and not self._tray.only_pushed(batch):
                    counts[die.colour or "either"] = count
        return Unasked(**counts) if counts else None

    def _use_up(self, planner: Planner, answer: Thrown | Rerolled) -> None:
        tray, roll = self._tray, planner.roll
        plan = self._offered[1] if self._offered and self._offered[0].roll == roll else None
        if not roll.faces:
            for thing in tray.things:
                if thing.state == "counted":
                    thing.state = "old"
        if plan and plan.answer == answer and tray.look:
            self.throw = Throw(tray.look.picture, planner.shown(plan.dice))
            for old, new in plan.pushed:
                tray.merge(old, new)
            if plan.replaced:
                plan.replaced.state = "old"
            used = plan.dice
        else:
            self.throw, used = None, self._entered_by_touch(planner, answer)
        for thing in tray.missing(used):
            thing.lifted = True
        for thing in used:
            thing.state = "counted"
        last = max((die.arrived for die in used), default=0)
        for thing in tray.things:
            if thing.state != "fresh" or thing.vanished or thing.kind == "hand":
                continue
            beside_black_pips = thing.colour is None and thing.arrived == last and isinstance(answer, Thrown)
            if roll.purpose == "attack" and (thing.colour == "defense" or beside_black_pips):
                thing.state, thing.colour = "banked", "defense"
            elif thing.may_be(planner.colour) and thing.arrived < last:
                thing.state = "old"  # passed over

    def _entered_by_touch(self, planner: Planner, answer: Thrown | Rerolled) -> list[Lying]:
        """The unused dice are what was typed in, or else void. Those that match can still be rerolled."""
        typed = Counter(answer.faces if isinstance(answer, Thrown) else [answer.face])
        used = []
        for thing in self._tray.things:
            if thing.unused and thing.may_be(planner.colour) and thing.kind != "hand":
                thing.state, face = "old", planner.face(thing)
                if typed[face]:
                    typed[face] -= 1
                    used.append(thing)
        return used


def _mend(thing: Lying, face: str | None) -> None:
    if face:
        thing.mended, thing.colour, thing.kind = face, colour_of(face), "die"
    else:
        thing.state = "old"
