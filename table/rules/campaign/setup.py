"""Setting a scenario up (section 1)."""

from table.content.scenario import Hideout, Privilege, Uprising
from table.rules.answers import Put
from table.rules.board.spawning import SPAWN_PAIRS
from table.rules.campaign import dealing, loadout, purse
from table.rules.combat import damage
from table.rules.events import Placed, ScenarioStarted, TitleHelps
from table.rules.questions import ChooseCard, Confirm, PlaceHeroes
from table.rules.referee import Referee
from table.rules.state import FACE_DOWN, PRIZE, Scene, Score, Token


async def set_up(r: Referee) -> None:
    state, guilds = r.state, r.order()
    state.scene = Scene(state.scenario, state.level, scores={guild: Score() for guild in guilds})
    state.scenario = ""
    r.reload()
    r.scene.active = r.left_of(state.sheet[-1].winner) if state.sheet else guilds[0]
    r.say(ScenarioStarted(r.scene.scenario, state.level))
    lay_out(r)
    areas = list(r.board.plan.start)[: len(guilds)]
    for area, guild in zip(
        areas, await dealing.draw(r, "areas", "1.4", guilds, len(guilds), areas), strict=True
    ):
        r.scene.scores[guild].area = area
        if area in r.scenario.guild_tokens:
            r.scene.tokens.append(Token(guild, r.scenario.guild_tokens[area]))
    if not state.sheet:
        (r.scene.active,) = await dealing.draw(r, "first_player", "1.5", guilds, 1)
    spaces = r.scenario.spawn
    pairs = await dealing.draw(r, "spawn_tokens", "9.4", SPAWN_PAIRS, len(spaces), spaces)
    r.scene.spawn_tokens = dict(zip(pairs, spaces, strict=True))
    await _honour_titles(r)
    for kind in r.scenario.monsters:
        if r.content.monsters[kind].figure and not any(fix.entry == kind for fix in state.corrections):
            await _confirm(r, Confirm(who="", rule="", why="numbers", monster=kind))
    await _confirm(r, Confirm(who="", rule="1.4", why="set_up"))
    await _place_heroes(r)
    state.phase = "turn"


def lay_out(r: Referee) -> None:
    r.scene.open_doors = {door: how == "open" for door, how in r.board.plan.doors.items()}
    for kind, spaces in r.scenario.monsters.items():
        for space in spaces:
            r.put(r.new_monster(kind), space)
    r.scene.tokens = [Token(FACE_DOWN, space) for space in r.scenario.exploration]
    r.scene.tokens += [Token(colour, space) for colour, space in r.scenario.quest_tokens.items()]


async def _confirm(r: Referee, question: Confirm) -> None:
    while await r.ask(question) is None:
        pass


async def _honour_titles(r: Referee) -> None:
    titles = [
        rule.title if isinstance(rule, Privilege) else getattr(rule, "unless_title", "")
        for rule in r.scenario.rules
    ]
    for title in dict.fromkeys(titles):
        for guild in r.holders(title):
            r.say(TitleHelps(guild, title))
    for uprising in r.rules(Uprising):
        for guild in r.holders(uprising.title):
            for space in uprising.spaces.get(r.scene.scores[guild].area, ()):
                for monster in [each for each in r.at[space] if each.kind == uprising.monster][:1]:
                    damage.lift(r, monster)
                    purse.pay(r, guild, r.monster_card(monster).coins, "title")
    for hideout in r.rules(Hideout):
        for guild in r.holders(hideout.title)[:1]:
            await _hide_prize(r, guild, hideout)


async def _hide_prize(r: Referee, guild: str, hideout: Hideout) -> None:
    prizes = tuple(loadout.in_box(r, hideout.prizes))
    card = await r.choose(
        lambda: ChooseCard(who=guild, rule="12.3", why="prize", options=prizes, source=hideout.title)
    )
    if card:
        r.scene.tokens.append(Token(PRIZE, hideout.space, card=card))


async def _place_heroes(r: Referee) -> None:
    while spaces := _places(r):
        hero = next(iter(spaces))
        forced = Put(hero, spaces[hero][0]) if len(spaces[hero]) == 1 else None
        answer = forced or await r.ask(PlaceHeroes(who=r.figures[hero].guild, rule="1.4", spaces=spaces))
        if isinstance(answer, Put):
            r.put(r.figures[answer.hero], answer.space)
            r.say(Placed(answer.hero, answer.space, "start"))


def _places(r: Referee) -> dict[str, tuple[str, ...]]:
    places: dict[str, tuple[str, ...]] = {}
    for guild, score in r.scene.scores.items():
        area = r.board.plan.start[score.area]
        free = tuple(space for space in area if r.has_room(space)) or r.nearest_room(area[0])
        places |= {hero.id: free for hero in r.heroes(guild) if free and not hero.space}
    return places
