"""The game's future, as far as anyone has asked. Each position is played and looked over only once."""

from collections import Counter, OrderedDict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from table import odds
from table.bots import seats
from table.evidence import costs, meanings
from table.evidence.cardboard import Facts, facts_of
from table.evidence.meanings import Meaning
from table.evidence.pieces import places
from table.rules.answers import Answer, Attack, Done, Move, PayBack
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.campaign import quests
from table.rules.combat import reach
from table.rules.combat.attack import Forecast, forecast
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import Choice, ChooseAction, Payback, Reveal, Roll
from table.rules.referee import Referee
from table.rules.state import Figure

GAMES_AT_HAND = 40  # the others are played again when needed: thousands would slow the garbage collector
AHEAD = 4
AtHand = OrderedDict[object, Game]


class Shot(NamedTuple):
    """An attack that could be made now."""

    attack: Attack
    dice: int
    cost: float
    meaning: Meaning


class Position:
    def __init__(self, game: Game, events: Sequence[Event] = (), at_hand: AtHand | None = None) -> None:
        """Takes the game for its own."""
        referee, state, question = game.referee, game.state, game.question
        self._at_hand = OrderedDict() if at_hand is None else at_hand
        self._name = object()
        self._keep(game)
        self._recipe = game.content, game.checkpoint, tuple(game.answers)
        self._after: dict[Answer, Position | None] = {}
        self._routes: dict[str, list[Route]] = {}
        self.question, self.events, self.gist = question, events, meanings.gist(question)
        self.places, self.cardboard = places(game), facts_of(game)
        self.guilds = {hero: guild for guild, each in state.guilds.items() for hero in each.heroes}
        self.playing, self.turn = state.phase in ("set_up", "turn"), state.scene.turn
        self.begun = self.turn - (not referee.turn.activated)  # the last turn in which a hero has acted
        self.dying = tuple(referee.turn.dying)
        self.automatic = question is not None and seats.table_decides(referee, question)
        answered, state.answered = state.answered, 0
        self.outcome: tuple[object, ...] = (game.snapshot(),)  # what the players would care about
        state.answered = answered
        # The same, but for which cards were used: that may never come to matter.
        hurts = (each.wounds + 100 * each.dazed for each in state.figures.values())
        self.effect = (
            self.gist,
            self.places,
            self.cardboard,
            *hurts,
            *(each.coins for each in state.guilds.values()),
        )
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
        self._way: tuple[str, ...] = (question.space,) if isinstance(question, Reveal) else ()
        if referee.turn.heading or referee.turn.bound_for:  # the rest of the way is still to come
            move = next(each for each in reversed(game.answers) if isinstance(each, Move | PayBack))
            self.outcome += (move,)
            self._way += tuple(step.removeprefix(routes.PORTAL) for step in move.steps)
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
        game = self._at_hand.pop(self._name, None)
        return self._keep(game or Game.again(*self._recipe))

    def _keep(self, game: Game) -> Game:
        self._at_hand[self._name] = game
        if len(self._at_hand) > GAMES_AT_HAND:
            self._at_hand.popitem(last=False)
        return game

    @property
    def referee(self) -> Referee:
        return self.game.referee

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
            del self._at_hand[self._name]
        else:
            game = game.fork()
        return Position(game, game.play(answer), self._at_hand)

    def ahead(self) -> Iterator["Position"]:
        """This and the next few, if nobody answers: a turn is seldom closed before the next player begins."""
        position: Position | None = self
        for _ in range(AHEAD):
            if position is None or position.automatic or not position.playing:
                return
            yield position
            owed = isinstance(position.question, Roll) and position.question.owed
            position = None if owed else position.after(Done())

    def prepare(self) -> None:
        """Works out, while nothing happens, what the next act is likely to need."""
        if isinstance(self.question, ChooseAction):
            _ = self.shots, self.door_shots, self.can_attack
        for figure in self.movers:
            self.routes(figure)

    # Moves

    @cached_property
    def movers(self) -> dict[str, int]:
        """Who may move in answer to the question, and how far."""
        match question := self.question:
            case ChooseAction():
                return question.points
            case Payback():
                r, versus = self.referee, self.guilds[question.hero]
                return {key: r.movement(r.figures[key], versus) for key in question.monsters}
        return {}

    def not_on_the_way(self, handled: Facts) -> Facts:
        """Hands turn a door or take a token while the rules are still at the guard that comes before."""
        return frozenset(fact for fact in handled if fact.partition("*")[0] not in self._way)

    def began_on(self, figure: str) -> str:
        """Its space at the turn's start."""
        return Game.resume(*self._recipe[:2]).state.figures[figure].space

    def routes(self, figure: str) -> list[Route]:
        if figure not in self._routes:
            self._routes[figure] = routes.routes(
                self.referee, self.referee.figures[figure], self.movers[figure]
            )
        return self._routes[figure]

    def routes_to(self, figure: str, space: str, turned: Facts = frozenset()) -> list[tuple[float, Route]]:
        """Each with its cost beside the likeliest. A door is walked through, or else seen `turned`."""
        found = [way for way in self.routes(figure) if way.end == space and _shows_its_doors(way, turned)]
        priced = [
            (
                _price(way, turned)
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


def _price(route: Route, turned: Facts) -> float:
    return (
        costs.STEP * (len(route.steps) - len(turned.intersection(route.doors)))
        + costs.GUARD * len(route.guards)
        + costs.HAZARD * len(route.hazards)
        + costs.PICKUP * len(route.pickups)
    )


def _shows_its_doors(route: Route, turned: Facts) -> bool:
    steps = zip(route.steps, (*route.steps[1:], ""), strict=True)
    return all(step in turned or then in step.split("|") for step, then in steps if "|" in step)


def _outdoes(one: Route, other: Route) -> bool:
    """The other is no shorter, and brings only more trouble."""
    return (
        len(one.steps) <= len(other.steps)
        and (one.pickups, one.doors) == (other.pickups, other.doors)
        and Counter(one.guards) <= Counter(other.guards)
        and set(one.hazards) <= set(other.hazards)
    )
