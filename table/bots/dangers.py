"""What guards, paybacks and rival heroes would cost a guild, in turns."""

from collections.abc import Iterable

from table import odds
from table.bots.aims import supposing
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.campaign import quests
from table.rules.combat import reach
from table.rules.combat.attack import forecast
from table.rules.effects.conditions import dodges
from table.rules.referee import Referee
from table.rules.state import Figure

DEATH = 0.3  # besides the ground that is lost
DROPPED_QUEST_TOKEN = 3.0
WOUNDS = 0.6  # for all of a hero's life
DUEL = 6.0  # giving a rival its quest
HAZARD = 0.6


class Dangers:
    def __init__(self, r: Referee, guild: str) -> None:
        self._r, self._guild = r, guild
        self._harms: dict[tuple[str, tuple[str, ...]], tuple[float, float]] = {}
        self._exposures: dict[tuple[str, str], float] = {}
        self._paybacks: dict[str, list[tuple[str, ...]]] = {}
        self._hunters = [
            (enemy, card, spaces)
            for enemy in r.on_board()
            if enemy.guild and quests.is_open(r, enemy.guild, quests.PVP + guild)
            for card, spaces in self._within_reach(enemy).items()
        ]

    def on_the_way(self, hero: Figure, route: Route) -> tuple[float, float]:
        """The chance of getting there alive, and the cost."""
        death, cost = self._harm(hero, route.guards)
        return 1 - death, cost + HAZARD * len(route.hazards)

    def of_reactions(self, hero: Figure, target: Figure) -> tuple[float, float]:
        """The cost of the guards that an attack draws, and of its payback."""
        r = self._r
        close = [other for other in r.close_to(hero) if not other.guild]
        guards = (
            ()
            if target in close
            else tuple(m.id for m in close if not dodges(r, hero, "guard_on_attacking", m))
        )
        cost = self._fight(hero, guards)
        if target.guild or dodges(r, hero, "payback", target):
            return cost, 0.0
        if not any(reach.monster_reaches(r, target, hero, way) for way in self._ways(target)):
            return cost, 0.0
        return cost, self._fight(hero, (*guards, target.id)) - cost

    def _ways(self, monster: Figure) -> list[tuple[str, ...]]:
        if monster.id not in self._paybacks:
            found = routes.routes(self._r, monster, self._r.movement(monster, self._guild))
            self._paybacks[monster.id] = [(), *(route.steps for route in found)]
        return self._paybacks[monster.id]

    def _fight(self, hero: Figure, monsters: tuple[str, ...]) -> float:
        death, cost = self._harm(hero, monsters)
        return cost + death * DEATH

    def exposure(self, hero: Figure, space: str) -> float:
        """To the worst that a rival who still wants to kill one of us can do next turn."""
        key = hero.id, space
        if key not in self._exposures:
            risks = (self._threat(enemy, card, hero) for enemy, card, at in self._hunters if space in at)
            self._exposures[key] = max(risks, default=0.0)
        return self._exposures[key]

    def from_hero(self, enemy: Figure) -> float:
        """What it is worth to be rid of this figure."""
        if not enemy.guild:
            return 0.0
        return DEATH + DROPPED_QUEST_TOKEN * _carries(self._r, enemy)

    def _threat(self, enemy: Figure, card: str, hero: Figure) -> float:
        seen = forecast(self._r, enemy, hero, card)
        chances = odds.odds(seen)
        return DUEL * (0.7 * chances.kill + 0.3 * chances.wounds / seen.life_left)

    def _within_reach(self, enemy: Figure) -> dict[str, set[str]]:
        r = self._r
        spaces: dict[str, set[str]] = {card: set() for card in reach.fresh_attack_cards(r, enemy)}
        ends = (
            {route.end: route for route in reversed(routes.routes(r, enemy, r.movement(enemy)))}
            if spaces
            else {}
        )
        for route in (Route((), enemy.space), *ends.values()):
            with supposing(r, enemy, route):
                for card, covered in spaces.items():
                    covered.update(reach.covered(r, enemy, card))
        return spaces

    def _harm(self, hero: Figure, monsters: tuple[str, ...]) -> tuple[float, float]:
        """The chance of dying under their attacks, and the cost."""
        key = hero.id, monsters
        if key not in self._harms:
            r = self._r
            life = r.life(hero)
            attacks = (odds.distribution(forecast(r, r.figures[monster], hero)) for monster in monsters)
            survived = _added(attacks, life - hero.wounds)
            death = 1 - sum(survived)
            wounds = sum(count * chance for count, chance in enumerate(survived)) + death * (
                life - hero.wounds
            )
            cost = WOUNDS * wounds / life + death * (DEATH + DROPPED_QUEST_TOKEN * _carries(r, hero))
            self._harms[key] = death, cost
        return self._harms[key]


def _carries(r: Referee, hero: Figure) -> bool:
    return any(token.kind not in r.content.tokens for token in r.tokens_of(hero))


def _added(attacks: Iterable[odds.Distribution], below: int) -> list[float]:
    """The chance of each total of wounds under `below`."""
    total = [1.0] + [0.0] * (below - 1)
    for attack in attacks:
        total = [
            sum(total[count - more] * chance for more, chance in enumerate(attack[: count + 1]))
            for count in range(len(total))
        ]
    return total
