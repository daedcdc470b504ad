"""About how many turns a guild still needs to win, and how a move or a blow would change that."""

from table import odds
from table.bots.aims import Aim, Ways, quest_aims, remaining, spoils
from table.rules.answers import Attack
from table.rules.board.routes import Route
from table.rules.campaign import quests
from table.rules.combat import reach
from table.rules.combat.attack import forecast
from table.rules.referee import MOVEMENT_POINTS, Referee
from table.rules.state import Figure

Times = dict[str, float]  # turns, by quest

NEVER = 25.0
TOLL = 1.0  # movement points that a guard attack is worth avoiding
LATER = 0.75  # how much a quest counts that comes after another: things will have changed by then
SPARE = 0.1  # and one that is not needed to win


class Prospects:
    def __init__(self, r: Referee, guild: str) -> None:
        self._r, self._ways = r, Ways(r, guild, TOLL)
        region = self._ways.to(hero.space for hero in r.heroes(guild) if hero.space)
        self._aims: dict[str, list[Aim]] = {}
        wanted = [aim for aim in quest_aims(r, guild) if aim.space in region]
        done = r.scene.scores[guild].quests
        self._needed = max(1, quests.needed(r) - len(done))
        self._needs_pve = all(quest.startswith(quests.PVP) for quest in done)
        if not wanted or (self._needs_pve and all(aim.quest.startswith(quests.PVP) for aim in wanted)):
            wanted += [aim for aim in spoils(r, guild) if aim.space in region]
        for aim in wanted:
            self._aims.setdefault(aim.quest, []).append(aim)
        self._maps: dict[tuple[str, bool], dict[str, dict[str, float]]] = {}
        self._fights: dict[tuple[str, str], float] = {}

    def times(self, hero: Figure, route: Route, fresh: bool | None = None) -> Times:
        """For this hero, from the route's end. `fresh` is whether it would have an attack card."""
        r = self._r
        fresh = bool(reach.fresh_attack_cards(r, hero)) if fresh is None else fresh
        if (hero.id, fresh) not in self._maps:
            self._maps[hero.id, fresh] = {
                key: self._map(hero, aims, fresh) for key, aims in self._aims.items()
            }
        maps = self._maps[hero.id, fresh].items()
        return {quest: remaining(r, points, route) / MOVEMENT_POINTS for quest, points in maps}

    def reached(self, hero: Figure, route: Route) -> Times:
        """For the quests that the route itself advances."""
        times: Times = {}
        for key, aims in self._aims.items():
            stays = key in self._r.scenario.quests and self._r.scenario.quests[key].goal == "claim"
            for aim in aims:
                there = aim.space == route.end or (aim.space in route.pickups and not stays)
                if there and not aim.prey and aim.carrier in ("", hero.id):
                    times[key] = min(times.get(key, NEVER), aim.more)
        return times

    def left(self, times: list[Times], blow: tuple[Attack, float, float] | None = None) -> tuple[float, str]:
        """The turns left, and the quest that comes first. `blow` has the chance to kill, and the damage."""
        best = {key: min([NEVER, *(each[key] for each in times if key in each)]) for key in self._aims}
        first = ""
        if blow:
            attack, kill, damage = blow
            for key, aims in self._aims.items():
                for aim in aims:
                    if aim.prey and aim.prey.id == attack.target:
                        fight = self._fight(self._r.figures[attack.hero], aim.prey)
                        wounded = max(best[key] - fight * (damage - kill) / (1.001 - kill), aim.more + 1)
                        after = kill * aim.more + (1 - kill) * min(best[key], wounded)
                        if after < best[key]:
                            best[key], first = after, key
        order = sorted(best, key=best.__getitem__)
        if self._needs_pve and all(key.startswith(quests.PVP) for key in order[: self._needed]):
            pve = [key for key in order if not key.startswith(quests.PVP)][:1]
            order = list(dict.fromkeys([*order[: self._needed - 1], *pve, *order]))
        weights = (1.0 if n == 0 else LATER if n < self._needed else SPARE for n in range(len(order)))
        left = sum(weight * best[key] for weight, key in zip(weights, order, strict=True))
        return left, first or next((key for key in order if best[key]), next(iter(order), ""))

    def _map(self, hero: Figure, aims: list[Aim], fresh: bool) -> dict[str, float]:
        goals = []
        for aim in aims:
            if aim.prey:
                turns = aim.more + self._fight(hero, aim.prey) + (not fresh)
                goals += [(turns * MOVEMENT_POINTS, space) for space in self._r.close(aim.space)]
            elif aim.carrier in ("", hero.id):
                goals.append(((aim.more + 0.7) * MOVEMENT_POINTS, aim.space))
        return self._ways.to_best(goals)

    def _fight(self, hero: Figure, prey: Figure) -> float:
        """The turns that it takes to kill it, rests included."""
        key = hero.id, prey.id
        if key not in self._fights:
            cards = [held.card for held in hero.cards if self._r.content.cards[held.card].attacks]
            seen = [forecast(self._r, hero, prey, card) for card in cards]
            paces = sorted((odds.odds(each).wounds / each.life_left for each in seen), reverse=True)[:2]
            self._fights[key] = (
                min(len(paces) / sum(paces), 12) * (1 + 0.5 / len(cards)) if any(paces) else NEVER
            )
        return self._fights[key]
