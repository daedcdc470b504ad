"""The greedy bot, which is also the easy rival: straight at the nearest quest, hitting what it can."""

from table import odds
from table.bots.abilities import worth_using
from table.bots.aims import FAR, Aim, Ways, quest_aims, remaining, spoils, supposing
from table.bots.decision import Decision
from table.rules.answers import Activate, Attack, Done, Move, Rest
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.combat import reach
from table.rules.questions import ChooseAction
from table.rules.referee import Referee
from table.rules.state import Figure


def act(r: Referee, question: ChooseAction) -> Decision:
    if use := worth_using(r, question):
        return Decision(use)
    guild, ways = question.who, Ways(r, question.who)
    heroes = [r.figures[hero] for hero in dict.fromkeys((*question.heroes, *question.points))]
    aims = _reachable(ways, heroes, quest_aims(r, guild)) or _reachable(ways, heroes, spoils(r, guild))
    if question.may_rest and (rest := _rest(r, guild)):
        return rest
    prey = {aim.prey.id: aim for aim in aims if aim.prey}
    attacks = [attack for hero in question.heroes for attack in reach.attacks(r, r.figures[hero])]
    if wanted := [attack for attack in attacks if attack.target in prey]:
        attack = _best(r, wanted)
        return Decision(attack, prey[attack.target].why, prey[attack.target].quest)
    if move := _advance(r, question, ways, aims):
        return move
    if attacks:
        return Decision(_best(r, attacks), "clear_way")
    return Decision(Rest(), "spent") if question.may_rest else Decision(Done())


def _reachable(ways: Ways, heroes: list[Figure], aims: list[Aim]) -> list[Aim]:
    region = ways.to(hero.space for hero in heroes)
    return [aim for aim in aims if aim.space in region]


def _rest(r: Referee, guild: str) -> Decision | None:
    heroes = r.heroes(guild)
    if sum(not hero.space for hero in heroes) > 1:
        return Decision(Rest(), "fallen")
    if not any(reach.fresh_attack_cards(r, hero) for hero in heroes if hero.space):
        spent = any(held.exhausted for hero in heroes for held in hero.cards)
        if spent or not all(hero.space for hero in heroes):
            return Decision(Rest(), "spent")
    return None


def _best(r: Referee, attacks: list[Attack]) -> Attack:
    return odds.rank_attacks(r, [odds.boosted(r, attack) for attack in attacks])[0].attack


def _advance(r: Referee, question: ChooseAction, ways: Ways, aims: list[Aim]) -> Decision | None:
    """The move that ends nearest to an aim, past the fewest guards, if it gets any nearer."""
    best: tuple[tuple[float, ...], str, Route, list[Aim]] | None = None
    for key, points in question.points.items():
        hero = r.figures[key]
        armed = bool(reach.fresh_attack_cards(r, hero))
        own = [aim for aim in aims if aim.carrier in ("", key) and (armed or not aim.prey)]
        if not own:
            continue
        distances = ways.to(aim.space for aim in own)
        underfoot = next((aim for aim in own if aim.space == hero.space and not aim.prey), None)
        if underfoot and not question.active:
            return Decision(Activate(key), underfoot.why, underfoot.quest)
        prey = {aim.prey.id for aim in own if aim.prey} if key in question.heroes else set()
        for route in routes.routes(r, hero, points):
            left = 0.0 if prey and _can_attack(r, hero, route, prey) else remaining(r, distances, route)
            rank = left, len(route.guards) + len(route.hazards), len(route.steps)
            if left < distances.get(hero.space, FAR) and (best is None or rank < best[0]):
                best = rank, key, route, own
    if best is None:
        return None
    _, key, route, own = best
    from_end = ways.to([route.end])
    aim = min(own, key=lambda aim: from_end.get(aim.space, FAR))
    return Decision(Move(key, route.steps), aim.why, aim.quest)


def _can_attack(r: Referee, hero: Figure, route: Route, prey: set[str]) -> bool:
    with supposing(r, hero, route):
        return any(attack.target in prey for attack in reach.attacks(r, hero))
