"""The hard rival. It weighs every move and attack of the turn: what it gains, risks and lays open."""

from collections.abc import Iterator
from typing import NamedTuple

from table import odds
from table.bots import greedy
from table.bots.aims import Aim, Ways, quest_aims, remaining, spoils, supposing
from table.bots.dangers import Dangers
from table.bots.decision import Decision
from table.bots.routine import potion
from table.rules import quests, reach, routes
from table.rules.answers import Activate, Answer, Attack, Done, Move, Rest
from table.rules.assault import forecast
from table.rules.questions import ChooseAction
from table.rules.referee import Referee
from table.rules.routes import Route
from table.rules.state import FACE_DOWN, Figure

# A quest is worth 100.
SPOILS = 15  # worth going after when no quest is
COIN = 4
TOKEN = 5
CARD = 4  # keeping an attack card fresh
FALLEN = 8  # bringing a hero back
PROMISE = 0.75  # of an aim's worth, for standing ready to take it next turn
DISCOUNT = 0.75  # for each turn more
OTHER_QUESTS = 0.5  # how much those count that are not the most promising
PATIENCE = 150  # turns, after which it stops holding back


class Plan(NamedTuple):
    worth: float
    decision: Decision


class Blow(NamedTuple):
    attack: Attack
    kill: float
    damage: float  # the share of the target's remaining life
    worth: float  # apart from quests


def act(r: Referee, question: ChooseAction) -> Decision:
    if r.scene.turn > PATIENCE:
        return greedy.act(r, question)
    if use := potion(r, question):
        return Decision(use)
    return max(Planner(r, question).plans(), key=lambda plan: plan.worth).decision


class Planner:
    def __init__(self, r: Referee, question: ChooseAction) -> None:
        self.r, self.question, guild = r, question, question.who
        self.heroes = [hero for hero in r.heroes(guild) if hero.space]
        self.ways, self.dangers = Ways(r, guild), Dangers(r, guild)
        region = self.ways.to(hero.space for hero in self.heroes)
        self.aims = [aim for aim in quest_aims(r, guild) if aim.space in region]
        self.aims = self.aims or [aim for aim in spoils(r, guild) if aim.space in region]
        self._fights: dict[tuple[str, str], float] = {}
        self.promises = {hero.id: self._promise(hero, Route((), hero.space)) for hero in self.heroes}

    def plans(self) -> Iterator[Plan]:
        question = self.question
        if question.may_rest:
            yield self._rest()
        else:
            yield Plan(self._outlook(self.promises)[0] - self._exposure(), Decision(Done()))
        for key in dict.fromkeys((*question.heroes, *question.points)):
            yield from self._plans_for(self.r.figures[key])

    def _rest(self) -> Plan:
        fallen = len(self.r.heroes(self.question.who)) - len(self.heroes)
        spent = sum(held.exhausted for hero in self.heroes for held in hero.cards)
        promises = {hero.id: self._promise(hero, Route((), hero.space), armed=True) for hero in self.heroes}
        worth = self._outlook(promises)[0] - self._exposure() + CARD * spent + FALLEN * fallen
        return Plan(
            worth if spent or fallen else worth - 100, Decision(Rest(), "fallen" if fallen else "spent")
        )

    def _plans_for(self, hero: Figure) -> Iterator[Plan]:
        r, question = self.r, self.question
        attacks = hero.id in question.heroes
        before = self._blows(hero) if attacks else []
        first = before if hero.id not in r.turn.moved else []  # 3.2: no moving on after a move and an attack
        fresh = len(reach.fresh_attack_cards(r, hero))
        for route in self._routes(hero):
            alive, cost = self.dangers.on_the_way(hero, route)
            with supposing(r, hero, route):
                after = self._blows(hero) if attacks and route.steps else []
            cost += self._exposure(hero, route.end)
            cost -= TOKEN * sum(t.kind == FACE_DOWN and t.space in route.pickups for t in r.scene.tokens)
            reached = {
                aim.quest: aim.share * alive
                for aim in sorted(self.aims, key=lambda aim: aim.share)
                if not aim.prey and aim.carrier in ("", hero.id) and self._arrives(aim, route)
            }
            move: Answer = Move(hero.id, route.steps) if route.steps else Activate(hero.id)
            promises = self.promises | {hero.id: self._promise(hero, route, alive)}
            if route.steps or (reached and not question.active):
                yield self._plan(move, promises, reached, -cost)
            if fresh == 1:
                promises = promises | {hero.id: self._promise(hero, route, alive, armed=False)}
            for blow in after:
                yield self._plan(move, promises, self._with(reached, blow, alive), alive * blow.worth - cost)
            for blow in first if route.steps else before:
                spared = blow.kill * (cost - self._cost_without(hero, route, blow))
                yield self._plan(
                    blow.attack, promises, self._with(reached, blow, 1), blow.worth - cost + spared
                )

    def _routes(self, hero: Figure) -> list[Route]:
        """The safest way to each space, for each haul of tokens; and those that open a door there."""
        best: dict[object, Route] = {None: Route((), hero.space)}
        every = routes.routes(self.r, hero, self.question.points.get(hero.id, 0))
        for route in sorted(every, key=lambda route: len(route.guards) + len(route.hazards)):
            beside = tuple(door for door in route.doors if door in self.r.board.doors_at[route.end])
            best.setdefault((route.end, route.pickups, beside), route)
        return list(best.values())

    def _cost_without(self, hero: Figure, route: Route, blow: Blow) -> float:
        target = blow.attack.target
        guards = tuple(guard for guard in route.guards if guard != target)
        cost = self.dangers.on_the_way(hero, route._replace(guards=guards))[1] + self._exposure(
            hero, route.end
        )
        return cost - TOKEN * sum(
            t.kind == FACE_DOWN and t.space in route.pickups for t in self.r.scene.tokens
        )

    def _arrives(self, aim: Aim, route: Route) -> bool:
        quest = self.r.scenario.quests.get(aim.quest)
        return aim.space == route.end or (
            aim.space in route.pickups and not (quest and quest.goal == "claim")
        )

    def _blows(self, hero: Figure) -> list[Blow]:
        r, blows = self.r, []
        for plain in reach.attacks(r, hero):
            attack, target = odds.boosted(r, plain), r.figures[plain.target]
            seen = forecast(r, hero, target, attack.card, attack.boosts)
            chances = odds.odds(seen)
            coins = 1 if target.guild else r.monster_card(target, hero.guild).coins
            worth = COIN * coins * chances.kill - CARD * (not seen.spares_card) - 0.3 * seen.dice
            worth += chances.kill * self.dangers.from_hero(target)
            worth -= self.dangers.of_reactions(hero, target, chances.overkill)
            blows.append(Blow(attack, chances.kill, chances.wounds / seen.life_left, worth))
        return blows

    def _with(self, reached: dict[str, float], blow: Blow, alive: float) -> dict[str, float]:
        done = dict(reached)
        for aim in self.aims:
            if aim.prey and aim.prey.id == blow.attack.target:
                progress = alive * aim.share * (blow.kill + 0.5 * (blow.damage - blow.kill))
                done[aim.quest] = max(done.get(aim.quest, 0), progress)
        return done

    def _promise(
        self, hero: Figure, route: Route, alive: float = 1, armed: bool | None = None
    ) -> dict[str, float]:
        """For each quest, how much of it this hero stands to gain from the route's end."""
        armed = bool(reach.fresh_attack_cards(self.r, hero)) if armed is None else armed
        promise: dict[str, float] = {}
        for aim in self.aims:
            if aim.carrier in ("", hero.id):
                turns = remaining(self.r, self.ways.to([aim.space]), route) / 3
                if aim.prey:
                    turns = max(0.0, turns - 1 / 3) + self._fight(hero, aim.prey) + (not armed)
                worth = alive * PROMISE * aim.share**0.5 * DISCOUNT**turns
                promise[aim.quest] = max(promise.get(aim.quest, 0), worth)
        return promise

    def _fight(self, hero: Figure, prey: Figure) -> float:
        """About how many attacks more than one it takes to kill it."""
        key = hero.id, prey.id
        if key not in self._fights:
            cards = [held.card for held in hero.cards if self.r.content.cards[held.card].attacks]
            seen = [forecast(self.r, hero, prey, card) for card in cards]
            pace = max((odds.odds(each).wounds / each.life_left for each in seen), default=0)
            self._fights[key] = min(1 / (pace + 0.05) - 1, 8) * 0.6
        return self._fights[key]

    def _outlook(
        self, promises: dict[str, dict[str, float]], done: dict[str, float] | None = None
    ) -> tuple[float, str]:
        """What the quests are worth from here, and the one that counts most."""
        worths = {}
        for quest in dict.fromkeys(aim.quest for aim in self.aims):
            promise = max((each.get(quest, 0) for each in promises.values()), default=0)
            gained = done.get(quest, 0) if done else 0
            worths[quest] = (1.3 * gained + (1 - gained) * promise) * (100 if quest else SPOILS)
        best = max(worths, key=worths.__getitem__, default="")
        duel = (
            worths.get(quests.PVP + self.r.left_of(self.question.who), 0)
            if best in self.r.scenario.quests
            else 0
        )
        return OTHER_QUESTS * (sum(worths.values()) + 0.5 * duel) + (1 - OTHER_QUESTS) * worths.get(
            best, 0
        ), best

    def _exposure(self, mover: Figure | None = None, space: str = "") -> float:
        risks = [self.dangers.exposure(hero, space if hero is mover else hero.space) for hero in self.heroes]
        return max(risks, default=0) * max(0.0, 1 - self.r.scene.turn / PATIENCE)

    def _plan(
        self, answer: Answer, promises: dict[str, dict[str, float]], done: dict[str, float], worth: float
    ) -> Plan:
        outlook, quest = self._outlook(promises, done)
        if done:
            quest = max(done, key=done.__getitem__)
        elif isinstance(answer, Attack):
            return Plan(outlook + worth, Decision(answer, "clear_way"))
        elif outlook <= self._outlook(self.promises)[0]:
            return Plan(outlook + worth - 0.1, Decision(answer, "safety"))
        return Plan(outlook + worth, Decision(answer, "quest" if quest else "coins", quest))
