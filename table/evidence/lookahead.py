"""The game's future, as far as anyone has asked. Each position is played and looked over only once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from table import odds
from table.bots import seats
from table.evidence import costs, meanings
from table.evidence.meanings import Meaning
from table.evidence.pieces import places
from table.rules.answers import Answer, Attack, Move, PayBack
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.campaign import quests
from table.rules.combat import reach
from table.rules.combat.attack import Forecast, forecast
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import Choice, ChooseAction, Payback, Roll
from table.rules.referee import Referee
from table.rules.state import Figure


class Shot(NamedTuple):
    """An attack that could be made now."""

    attack: Attack
    dice: int
    cost: float
    meaning: Meaning


class Position:
    def __init__(self, game: Game, events: Sequence[Event] = ()) -> None:
        """Takes the game for its own."""
        referee, state, question = game.referee, game.state, game.question
        self._game: Game | None = game
        self._recipe = game.content, game.checkpoint, tuple(game.answers)
        self._after: dict[Answer, Position | None] = {}
        self._routes: dict[str, list[Route]] = {}
        self.question, self.events, self.gist = question, events, meanings.gist(question)
        self.places = places(game)
        self.guilds = {hero: guild for guild, each in state.guilds.items() for hero in each.heroes}
        self.playing, self.turn = state.phase in ("set_up", "turn"), state.scene.turn
        self.begun = self.turn - (not referee.turn.activated)  # the last turn in which a hero has acted
        self.dying = tuple(referee.turn.dying)
        self.automatic = question is not None and seats.table_decides(referee, question)
        answered, state.answered = state.answered, 0
        self.outcome: tuple[object, ...] = (game.snapshot(),)  # what the players would care about
        state.answered = answered
        if isinstance(question, Roll):
            self.roll, self.skip = meanings.of_roll(referee, question), meanings.of_skip(referee, question)
            self.outcome += (
                self.roll,
                *sorted(question.faces),
                question.owed,
                question.rerolls,
                question.hits,
            )
        if isinstance(question, Payback):
            self.outcome += question.monsters
        if referee.turn.heading or referee.turn.bound_for:  # the rest of the way is still to come
            self.outcome += (
                next(each for each in reversed(game.answers) if isinstance(each, Move | PayBack)),
            )
        own = referee.turn.own_attack if not isinstance(question, ChooseAction) else None
        provoked = tuple(each.id for each in own.targets) if own else ()  # it decides who reacts
        self.outcome += provoked
        if attack := referee.turn.attack:
            self.outcome += (
                attack.attacker.id,
                attack.card,
                attack.hits,
                *(each.id for each in attack.targets),
            )
        fighting = (
            (attack.attacker.id, attack.why, *(each.id for each in attack.targets), *provoked)
            if attack
            else provoked
        )
        owed = question.owed if isinstance(question, Roll) else getattr(question, "monsters", ())
        self.shape = (
            self.gist,
            self.turn,
            self.dying,
            fighting,
            owed,
            frozenset(self.places.items()),
        )  # what comes next
        match question:
            case ChooseAction():
                left: object = question.heroes, *question.points.items()
            case _:
                left = question if isinstance(question, Choice) else None
        self.key = (self.outcome, self.gist, left, self.dying, referee.turn.heading)

    @property
    def game(self) -> Game:
        if self._game is None:
            self._game = Game.again(*self._recipe)
        return self._game

    @property
    def referee(self) -> Referee:
        return self.game.referee

    def forget(self) -> None:
        self._game = None

    def after(self, answer: Answer) -> "Position | None":
        """None if the answer is refused."""
        try:
            return self._after[answer]
        except KeyError:
            self._after[answer] = self._play(answer)
            return self._after[answer]
        except TypeError:  # an answer that holds a dict; only a touch gives one, so it is asked for once
            return self._play(answer)

    def _play(self, answer: Answer) -> "Position | None":
        if not (game := self.game).allows(answer):
            return None
        if isinstance(self.question, Roll):  # it seldom has a second answer, so its game can go on
            self._game = None
        else:
            game = game.fork()
        return Position(game, game.play(answer))

    # Moves

    @cached_property
    def movers(self) -> dict[str, int]:
        """Who may move in answer to the question, and how far."""
        match question := self.question:
            case ChooseAction():
                return question.points
            case Payback():
                r, versus = self.referee, self.guilds[question.hero]
                return {key: r.monster_card(r.figures[key], versus).move for key in question.monsters}
        return {}

    def began_on(self, figure: str) -> str:
        """Its space at the turn's start."""
        return Game.resume(*self._recipe[:2]).state.figures[figure].space

    def routes(self, figure: str) -> list[Route]:
        if figure not in self._routes:
            self._routes[figure] = routes.routes(
                self.referee, self.referee.figures[figure], self.movers[figure]
            )
        return self._routes[figure]

    def routes_to(self, figure: str, space: str) -> list[tuple[float, Route]]:
        """Each with its cost beside the likeliest. A door that is not walked through leaves no trace."""
        found = [way for way in self.routes(figure) if way.end == space and _walks_through_its_doors(way)]
        priced = [
            (
                _price(way)
                + costs.NEEDLESS * any(_outdoes(other, way) for other in found if other is not way),
                way,
            )
            for way in found
        ]
        return [(price - min(priced)[0], way) for price, way in priced]

    # Attacks

    @cached_property
    def can_attack(self) -> bool:
        heroes = self.question.heroes if isinstance(self.question, ChooseAction) else ()
        return any(any(reach.attacks(self.referee, self.referee.figures[hero])) for hero in heroes)

    @cached_property
    def shots(self) -> list[Shot]:
        assert isinstance(self.question, ChooseAction)
        r = self.referee
        return _ranked([shot for hero in self.question.heroes for shot in _shots(r, r.figures[hero])])

    @cached_property
    def door_shots(self) -> list[tuple[Route, Shot]]:
        """The attacks that opening a door on the spot would allow."""
        assert isinstance(self.question, ChooseAction)
        r, found = self.referee, []
        for key in self.question.heroes:
            hero = r.figures[key]
            for door in r.board.doors_at[hero.space] if key in self.question.points else ():
                if r.scene.open_doors[door] or not routes.may_work(r, hero, door, False):
                    continue
                known, way = set(reach.attacks(r, hero)), Route((door,), hero.space, doors=(door,))
                r.scene.open_doors[door] = True
                found += [(way, shot) for shot in _ranked(list(_shots(r, hero, known, way)))]
                r.scene.open_doors[door] = False
        return found


def _shots(
    r: Referee, hero: Figure, known: set[Attack] | None = None, door: Route | None = None
) -> Iterator[Shot]:
    """Their costs are not yet relative to the best. Of twins, only one is attacked."""
    met = set()
    for plain in reach.attacks(r, hero):
        target = r.figures[plain.target]
        twin = plain.card, target.kind, target.space, target.wounds, target.dazed
        if twin in met or (known and plain in known):
            continue
        met.add(twin)
        boosts = reach.boosts(r, plain)
        usual = Counter(odds.boosted(r, plain).boosts) if boosts else None
        for chosen in dict.fromkeys(
            c for count in range(len(boosts) + 1) for c in combinations(boosts, count)
        ):
            attack, seen = replace(plain, boosts=chosen), forecast(r, hero, target, plain.card, chosen)
            unusual = usual is not None and usual != Counter(chosen)
            cost = costs.BOOST_UNUSUAL * unusual - _appeal(r, hero, target, seen)
            yield Shot(attack, seen.dice, cost, meanings.of_attack(r, attack, door, seen.dice))


def _appeal(r: Referee, hero: Figure, target: Figure, seen: Forecast) -> float:
    """People go for a kill, for wounds, and for what a quest asks."""
    chances = odds.odds(seen)
    return 4 * chances.kill + 2 * chances.wounds + 2 * quests.wants_dead(r, hero.guild, target)


def _ranked(shots: list[Shot]) -> list[Shot]:
    """Even the worst attack is made now and then, so costs level off."""
    best, worst = min((shot.cost for shot in shots), default=0.0), costs.WORST_ATTACK
    return [Shot(s.attack, s.dice, worst * (s.cost - best) / (s.cost - best + 1), s.meaning) for s in shots]


def _price(route: Route) -> float:
    return (
        costs.STEP * len(route.steps)
        + costs.GUARD * len(route.guards)
        + costs.HAZARD * len(route.hazards)
        + costs.PICKUP * len(route.pickups)
    )


def _walks_through_its_doors(route: Route) -> bool:
    following = (*route.steps[1:], "")
    return all(
        then in step.split("|") for step, then in zip(route.steps, following, strict=True) if "|" in step
    )


def _outdoes(one: Route, other: Route) -> bool:
    """The other is no shorter, and brings only more trouble."""
    return (
        len(one.steps) <= len(other.steps)
        and (one.pickups, one.doors) == (other.pickups, other.doors)
        and Counter(one.guards) <= Counter(other.guards)
        and set(one.hazards) <= set(other.hazards)
    )
