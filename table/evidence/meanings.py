"""What an act meant in the game, as a player would put it. Monsters go by kind and place, not by number."""

from dataclasses import dataclass, field
from typing import Literal

from table.rules import questions as q
from table.rules.answers import Answer, Attack, Pick
from table.rules.board.routes import Route
from table.rules.referee import Referee
from table.rules.state import Figure, kind_of

Kind = Literal["nothing", "attack", "roll", "more", "reroll", "move", "put", "pick", "skip", "reach"]


@dataclass(frozen=True, slots=True)
class Meaning:
    kind: Kind
    figure: str = ""
    space: str = ""  # where it stands, or goes
    why: str = ""  # of a roll, a choice or a skip: "guard", "payback", "defense", "spawn", "rest"...
    target: str = ""  # or the option picked
    target_space: str = ""
    wounds: int = 0  # that the monster in question had, to tell it from its twin
    cards: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    way: tuple[object, ...] = ()  # what a route brings with it
    route: Route | None = field(default=None, compare=False)  # for an attack: a door opened for it
    origin: str = field(default="", compare=False)  # of a move
    dice: int = field(default=0, compare=False)  # that an attack takes

    @property
    def place(self) -> str:
        """What a player would point at."""
        if self.kind == "roll":
            return self.space
        return self.target_space or (self.target if self.kind == "pick" else self.space)

    @property
    def aim(self) -> tuple[str, str, int]:
        return self.target, self.target_space, self.wounds


NOTHING = Meaning("nothing")


def who_is(figure: Figure) -> tuple[str, str, int]:
    """As `Meaning.aim` has it."""
    return figure.kind, figure.space, 0 if figure.guild else figure.wounds


def of_attack(r: Referee, attack: Attack, door: Route | None = None, dice: int = 0) -> Meaning:
    target = r.figures[attack.target]
    return Meaning(
        "attack",
        attack.hero,
        r.figures[attack.hero].space,
        target=target.kind,
        target_space=target.space,
        wounds=0 if target.guild else target.wounds,
        cards=(attack.card, *sorted(attack.boosts)),
        route=door,
        dice=dice,
    )


def of_roll(r: Referee, roll: q.Roll) -> Meaning:
    roller, attack = r.figures[roll.figure], r.turn.attack
    why = attack.why if attack and roll.purpose == "attack" else roll.purpose
    if roll.faces:
        return Meaning("more", roller.kind, why=why)
    space = "" if roller.guild else roller.space
    target = kind_of(roll.against[0]) if roll.against else ""
    # One monster may guard at each step of a way, and a hero falls where it is hit.
    passing = r.figures[roll.against[0]].space if why == "guard" and roll.against else ""
    return Meaning("roll", roller.kind, space, why, target, passing)


def of_reroll(roll: q.Roll) -> Meaning:
    return Meaning("reroll", kind_of(roll.figure))


def of_move(r: Referee, figure: str, route: Route) -> Meaning:
    mover = r.figures[figure]
    guards = tuple(sorted(map(kind_of, route.guards)))
    way = (guards, route.hazards, route.pickups, route.doors) if mover.guild else (route.doors,)
    return Meaning(
        "move",
        mover.kind,
        route.end,
        wounds=0 if mover.guild else mover.wounds,
        way=way,
        route=route,
        origin=mover.space,
    )


def of_put(figure: str, space: str) -> Meaning:
    return Meaning("put", kind_of(figure), space)


def of_pick(r: Referee, question: q.Choice | q.Reveal, answer: Answer) -> Meaning:
    option = answer.option if isinstance(answer, Pick) else ""
    if isinstance(question, q.Reveal):
        return Meaning("pick", question.hero, question.space, "reveal", option)
    picked = r.figures.get(option) if isinstance(question, q.ChooseFigure) else None
    return Meaning(
        "pick",
        kind_of(question.figure),
        why=question.why,
        target=picked.kind if picked else option,
        target_space=picked.space if picked else "",
        wounds=picked.wounds if picked and not picked.guild else 0,
        cards=(kind_of(question.source),) if question.source else (),
    )


def of_skip(r: Referee, question: q.Question) -> Meaning:
    """A payback, a roll, or a turn spent resting."""
    if isinstance(question, q.Payback):
        return Meaning("skip", kind_of(question.monsters[0]), why="payback", target=question.hero)
    if isinstance(question, q.Roll):
        roll = of_roll(r, question)
        return Meaning("skip", roll.figure, why=roll.why, target=roll.target)
    return Meaning("skip", why="rest", target=question.who)


def gist(question: q.Question | None) -> tuple[object, ...]:
    """Enough to know a question again in a game that went a little differently."""
    match question:
        case q.Roll():
            return q.Roll, question.purpose, kind_of(question.figure), question.owed > 0
        case q.Choice():
            return type(question), question.why, kind_of(question.figure)
        case q.Reveal():
            return q.Reveal, question.hero, question.space
        case q.ChooseAction():
            return q.ChooseAction, question.who, question.may_rest
        case q.Resting() | q.Payback():
            return type(question), question.who
    return (type(question),)
