"""From the hero draft to the medals (sections 1 and 12)."""

from collections import Counter
from collections.abc import Callable

from table.rules.campaign import dealing, loadout, purse, upgrade
from table.rules.events import CampaignWon, HeroesDrafted, ScenarioWon
from table.rules.questions import ChooseScenario, Confirm
from table.rules.referee import Referee
from table.rules.state import ACHIEVEMENTS, Figure, Record, State

HEROES = 3
LARGEST_HAND = 6  # of heroes: what two players are dealt of the core box
FREE_CARDS = 2
CIRCLES = ("outer", "outer", "outer", "inner", "inner", "final")  # by level


async def draft(r: Referee) -> None:
    heroes = await _draft_heroes(r)
    for guild, kept in heroes.items():
        r.state.guilds[guild].heroes = kept
        r.state.figures |= {hero: Figure(hero, hero, guild) for hero in kept}
        r.say(HeroesDrafted(guild, tuple(kept)))
    r.reload()
    cards = {guild: list(dict.fromkeys(r.content.deck("start"))) for guild in heroes}
    for level in range(1, r.state.level):  # 12.7
        deck, secret = r.content.deck(level), r.table_deals
        hands = await dealing.deal(r, "upgrades", "12.7", deck, upgrade.HAND) if secret else {}
        for guild, kept in cards.items():
            kept += await dealing.keep(
                r, "upgrades", "12.7", guild, hands.get(guild, deck), FREE_CARDS, kept, secret
            )
    for guild, kept in cards.items():
        await loadout.distribute(r, guild, kept, "1.3")
    r.state.phase = "choose_scenario"


async def _draft_heroes(r: Referee) -> dict[str, list[str]]:
    deck = list(r.content.heroes)
    if r.table_deals:
        hands = await dealing.deal(r, "heroes", "1.2", deck, len(deck) if r.first_edition else LARGEST_HAND)
        return await dealing.pass_round(r, "heroes", "1.2", hands, count=1, rounds=HEROES)
    return {
        guild: list(await dealing.keep(r, "heroes", "1.2", guild, deck, HEROES, (), False))
        for guild in r.order()
    }


def playable(r: Referee) -> tuple[str, ...]:
    if not r.state.campaign:
        return tuple(r.content.scenarios)
    circle = [key for key, each in r.content.scenarios.items() if each.circle == CIRCLES[r.state.level - 1]]
    played = [record.scenario for record in r.state.sheet]
    return tuple([key for key in circle if key not in played] or circle or r.content.scenarios)


async def choose_scenario(r: Referee) -> None:
    state = r.state
    if state.scenario not in playable(r):
        who = state.sheet[-1].winner if state.sheet else ""
        state.scenario = await r.choose(
            lambda: ChooseScenario(who=who, rule="12.1", why="next", options=playable(r))
        )
    state.phase = "set_up"


async def close_scenario(r: Referee) -> None:
    state, scene = r.state, r.scene
    for guild, score in scene.scores.items():
        purse.pay(r, guild, len(score.quests), "quests")
        purse.pay(r, guild, purse.in_chests(r, guild), "chest")
    state.sheet.append(_record(r))
    r.say(ScenarioWon(scene.winner, scene.scenario))
    last = not state.campaign or state.level >= len(CIRCLES)
    if last and state.campaign:
        r.say(CampaignWon(scene.winner, grade(state)))
    while await r.ask(Confirm(who="", rule="10.2", why="result")) is None:
        pass
    state.phase = "over" if last else "upgrade"


def _record(r: Referee) -> Record:
    scores = r.scene.scores
    coins = {guild: score.coins for guild, score in scores.items()}
    deaths = {guild: sum(hero.deaths for hero in r.heroes(guild)) for guild in scores}
    achievers = (
        [r.scene.winner],
        _best(deaths, min),
        _best(coins, max),
        [guild for guild, score in scores.items() if score.won_reward],
        [guild for guild, score in scores.items() if score.won_title],
    )
    return Record(
        r.scene.scenario, r.scene.winner, dict(zip(ACHIEVEMENTS, achievers, strict=True)), coins, deaths
    )


def _best(counts: dict[str, int], best: Callable[[list[int]], int]) -> list[str]:
    return [guild for guild, count in counts.items() if count == best(list(counts.values()))]


def medals(state: State) -> dict[str, list[str]]:
    """12.5"""
    return {
        key: _best(Counter(guild for line in state.sheet for guild in line.achievements.get(key, ())), max)
        for key in ACHIEVEMENTS
    }


def winner(state: State) -> str:
    finished = len(state.sheet) >= (len(CIRCLES) if state.campaign else 1)
    return state.sheet[-1].winner if finished else ""


def grade(state: State) -> str:
    """12.6"""
    won = sum(winner(state) in guilds for guilds in medals(state).values())
    return ("futile", "decisive", "definitive")[won // 2]
