"""The hard rival. A scenario is a race, so it prices every move and attack in the turns that it saves."""

from collections.abc import Iterator
from typing import NamedTuple

from table import odds
from table.bots import greedy
from table.bots.abilities import worth_using
from table.bots.aims import supposing
from table.bots.dangers import Dangers
from table.bots.decision import Decision
from table.bots.prospects import Prospects, Times
from table.rules.answers import Activate, Answer, Attack, Done, Move, Rest
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.combat import reach
from table.rules.combat.attack import forecast
from table.rules.questions import ChooseAction
from table.rules.referee import Referee
from table.rules.state import FACE_DOWN, Figure

# In turns.
COIN = 0.05
TOKEN = 0.2
CARD = 0.03  # keeping an attack card fresh
FALLEN = 0.3  # bringing a hero back
STEP = 0.001  # so that it takes no needless one
HASTE = 1.0  # for getting on: a risk that is put off has still to be run
PATIENCE = 120  # turns, after which it stops holding back


class Plan(NamedTuple):
    cost: float
    decision: Decision


class Blow(NamedTuple):
    attack: Attack
    kill: float
    overkill: float
    damage: float  # the share of the target's remaining life
    cost: float  # apart from quests


def act(r: Referee, question: ChooseAction) -> Decision:
    if r.scene.turn > PATIENCE:
        return greedy.act(r, question)
    if use := worth_using(r, question):
        return Decision(use)
    return min(Planner(r, question).plans(), key=lambda plan: plan.cost).decision


class Planner:
    def __init__(self, r: Referee, question: ChooseAction) -> None:
        self.r, self.question = r, question
        self.heroes = [hero for hero in r.heroes(question.who) if hero.space]
        self.prospects, self.dangers = Prospects(r, question.who), Dangers(r, question.who)
        self.times = {hero.id: self.prospects.times(hero, Route((), hero.space)) for hero in self.heroes}
        self._known: dict[Attack, Blow] = {}
        self.as_it_is = self.prospects.left(list(self.times.values()))[0]

    def plans(self) -> Iterator[Plan]:
        question = self.question
        yield self._rest() if question.may_rest else Plan(self.as_it_is + self._exposure(), Decision(Done()))
        for key in dict.fromkeys((*question.heroes, *question.points)):
            yield from self._plans_for(self.r.figures[key])

    def _rest(self) -> Plan:
        fallen = [hero for hero in self.r.heroes(self.question.who) if not hero.space]
        spent = sum(held.exhausted for hero in self.heroes for held in hero.cards)
        times = [self.prospects.times(hero, Route((), hero.space), fresh=True) for hero in self.heroes]
        for hero in fallen:  # it comes back beside an ally
            times += [self.prospects.times(hero, Route((), ally.space), fresh=True) for ally in self.heroes]
        cost = self.prospects.left(times)[0] + self._exposure() - CARD * spent - FALLEN * len(fallen)
        return Plan(cost + (not (spent or fallen)), Decision(Rest(), "fallen" if fallen else "spent"))

    def _plans_for(self, hero: Figure) -> Iterator[Plan]:
        r, question, prospects = self.r, self.question, self.prospects
        attacks = hero.id in question.heroes
        before = self._blows(hero) if attacks else []
        others = [times for key, times in self.times.items() if key != hero.id]
        if_dead = min(prospects.left(others)[0], self.as_it_is + 3)
        for route in self._routes(hero):
            alive, harm = self.dangers.on_the_way(hero, route)
            tokens = sum(t.kind == FACE_DOWN and t.space in route.pickups for t in r.scene.tokens)
            cost = self._exposure(hero, route.end) - TOKEN * tokens + STEP * len(route.steps)
            there = [*others, prospects.times(hero, route)]
            risked = harm + (1 - alive) * if_dead
            reached = prospects.reached(hero, route) if route.steps or not question.active else {}
            if reached:
                there.append(reached)
            move: Answer = Move(hero.id, route.steps) if route.steps else Activate(hero.id)
            if route.steps or reached:
                yield self._plan(move, there, None, alive, cost + risked)
            if attacks and route.steps:
                with supposing(r, hero, route):
                    after = self._blows(hero)
                for blow in after:
                    yield self._plan(move, self._after(hero, route, blow, there), blow, alive, cost + risked)
            for blow in before if hero.id not in r.turn.moved or not route.steps else ():  # 3.2
                clearer = route._replace(guards=tuple(g for g in route.guards if g != blow.attack.target))
                safer, less = self.dangers.on_the_way(hero, clearer)
                chance = alive + blow.kill * (safer - alive)
                risk = harm + blow.kill * (less - harm) + (1 - chance) * if_dead
                yield self._plan(
                    blow.attack, self._after(hero, route, blow, there), blow, chance, cost + risk
                )

    def _after(self, hero: Figure, route: Route, blow: Blow, there: list[Times]) -> list[Times]:
        """With its last attack card spent, the hero must rest before it fights again."""
        if len(reach.fresh_attack_cards(self.r, hero)) > 1:
            return there
        place = len(self.heroes) - 1
        return [*there[:place], self.prospects.times(hero, route, fresh=False), *there[place + 1 :]]

    def _routes(self, hero: Figure) -> list[Route]:
        """The safest way to each space, for each haul of tokens; and those that open a door there."""
        r, best = self.r, dict[object, Route]({None: Route((), hero.space)})
        every = routes.routes(r, hero, self.question.points.get(hero.id, 0))
        for route in sorted(every, key=lambda route: len(route.guards) + len(route.hazards)):
            beside = tuple(door for door in route.doors if door in r.board.doors_at[route.end])
            best.setdefault((route.end, route.pickups, beside), route)
        return list(best.values())

    def _blows(self, hero: Figure) -> list[Blow]:
        """The best card against each target."""
        best: dict[str, Blow] = {}
        for attack in reach.attacks(self.r, hero):
            blow = self._known.get(attack) or self._known.setdefault(attack, self._blow(attack))
            if attack.target not in best or blow.damage > best[attack.target].damage:
                best[attack.target] = blow
        blows = []
        for target, blow in best.items():
            guards, payback = self.dangers.of_reactions(hero, self.r.figures[target])
            blows.append(blow._replace(cost=blow.cost + guards + (1 - blow.overkill) * payback))
        return blows

    def _blow(self, plain: Attack) -> Blow:
        r, attack = self.r, odds.boosted(self.r, plain)
        hero, target = r.figures[attack.hero], r.figures[attack.target]
        seen = forecast(r, hero, target, attack.card, attack.boosts)
        chances = odds.odds(seen)
        coins = 1 if target.guild else r.monster_card(target, hero.guild).coins
        cost = CARD * (not seen.spares_card) - chances.kill * (COIN * coins + self.dangers.from_hero(target))
        return Blow(attack, chances.kill, chances.overkill, chances.wounds / seen.life_left, cost)

    def _exposure(self, mover: Figure | None = None, space: str = "") -> float:
        risks = [self.dangers.exposure(hero, space if hero is mover else hero.space) for hero in self.heroes]
        return max(risks, default=0) * max(0.0, 1 - self.r.scene.turn / PATIENCE)

    def _plan(self, answer: Answer, times: list[Times], blow: Blow | None, alive: float, cost: float) -> Plan:
        struck = (blow.attack, blow.kill, blow.damage) if blow else None
        left, quest = self.prospects.left(times, struck)
        cost += alive * (left + (blow.cost if blow else 0)) - HASTE * max(0.0, min(1.0, self.as_it_is - left))
        if left < self.as_it_is:
            return Plan(cost, Decision(answer, "quest" if quest else "coins", quest))
        return Plan(cost, Decision(answer, "clear_way" if blow else "safety"))
