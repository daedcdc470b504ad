"""Quests and winning (section 10)."""

from table.content.scenario import Hideout, Quest, Summoning
from table.rules.campaign import loadout, purse
from table.rules.events import QuestAdvanced, QuestCompleted, SpawnTokenRemoved, TitleWon
from table.rules.questions import ChooseSpace
from table.rules.referee import Referee
from table.rules.state import FACE_DOWN, GUILDS, PRIZE, Figure, Token

PVP = "pvp:"


def in_play(r: Referee) -> list[str]:
    return [*r.scenario.quests, *(PVP + guild for guild in r.order() if r.scenario.pvp)]


def needed(r: Referee) -> int:
    return 1 if not r.scenario.pvp else 2 if len(r.state.guilds) == 2 else 3


def completed_by(r: Referee, quest: str) -> list[str]:
    return [guild for guild, score in r.scene.scores.items() if quest in score.quests]


def is_open(r: Referee, guild: str, quest: str) -> bool:
    if quest in r.scene.scores[guild].quests or quest == PVP + guild:
        return False
    if quest.startswith(PVP):
        return r.scenario.pvp
    return len(completed_by(r, quest)) < r.scenario.quests[quest].guilds


def _open(r: Referee, guild: str, goal: str) -> list[tuple[str, Quest]]:
    if goal not in r.goals:
        return []
    quests = r.scenario.quests.items()
    return [(key, quest) for key, quest in quests if quest.goal == goal and is_open(r, guild, key)]


def progress(r: Referee, guild: str, key: str) -> tuple[int, int]:
    quest, score = r.scenario.quests.get(key), r.scene.scores[guild]
    need = quest.count if quest else 1
    marks = score.progress.get(key, [])
    if key in score.quests:
        return need, need
    if quest and quest.goal == "hold":
        return len(_carried(r, guild, quest)), need
    if quest and quest.goal == "claim":  # whichever way is nearer its end
        ways = [(max(map(marks.count, marks), default=0), need), (len(set(marks)), len(quest.tokens))]
        return min(ways, key=lambda way: way[1] - way[0])
    return len(marks), need


def has_won(r: Referee, guild: str) -> bool:
    done = r.scene.scores[guild].quests
    pve = [r.scenario.quests[quest] for quest in done if not quest.startswith(PVP)]
    return bool(pve) and (len(done) >= needed(r) or any(quest.ends_scenario for quest in pve))


def ended(r: Referee) -> bool:
    """Whether play stops at once, without finishing the turn."""
    if not r.scene.winner:
        return False
    done = r.scene.scores[r.scene.winner].quests
    return any(quest.ends_scenario and key in done for key, quest in r.scenario.quests.items())


def may_take(r: Referee, hero: Figure, token: Token) -> bool:
    if token.kind == PRIZE:
        return any(r.has_title(hero.guild, rule.title) for rule in r.rules(Hideout))
    if token.kind not in GUILDS:
        return True
    for key, quest in r.scenario.quests.items():
        if token.kind in quest.tokens:
            return (
                quest.goal in ("pick_up", "hold", "deliver")
                and is_open(r, hero.guild, key)
                and (token.kind == hero.guild or not quest.own_colour)
                and len(_carried(r, hero.guild, quest)) < quest.carry_limit
            )
    return not any(token.kind in rule.tokens for rule in r.rules(Summoning))


def _carried(r: Referee, guild: str, quest: Quest) -> list[Token]:
    return [token for hero in r.heroes(guild) for token in r.tokens_of(hero) if token.kind in quest.tokens]


def destinations(r: Referee, guild: str, quest: Quest) -> tuple[str, ...]:
    return quest.to or r.board.plan.start[r.scene.scores[guild].area]


def stops(r: Referee, hero: Figure) -> set[str]:
    """The spaces where merely passing through would make a difference to this hero."""
    lying = [token for token in r.scene.tokens if token.space]
    spaces = {token.space for token in lying if token.kind == FACE_DOWN or may_take(r, hero, token)}
    for _, quest in _open(r, hero.guild, "visit"):
        spaces |= {token.space for token in lying if token.kind in quest.tokens}
    for _, quest in _open(r, hero.guild, "deliver"):
        if any(token.kind in quest.tokens for token in r.tokens_of(hero)):
            spaces.update(destinations(r, hero.guild, quest))
    spaces = {space for space in spaces if all(other.guild == hero.guild for other in r.at[space])}
    return spaces | {t.space for rule in r.rules(Summoning) for t in lying if t.kind in rule.tokens}


def wants_dead(r: Referee, guild: str, victim: Figure) -> bool:
    """Whether killing it would count for a quest."""
    if victim.guild:
        return is_open(r, guild, PVP + victim.guild)
    return any(not quest.monsters or victim.kind in quest.monsters for _, quest in _open(r, guild, "kill"))


async def count_kill(r: Referee, guild: str, victim: Figure) -> None:
    if victim.guild:
        if is_open(r, guild, PVP + victim.guild):
            await _complete(r, guild, PVP + victim.guild)
        return
    for key, quest in _open(r, guild, "kill"):
        if not quest.monsters or victim.kind in quest.monsters:
            await _advance(r, guild, key, victim.kind)


async def took(r: Referee, hero: Figure, token: Token) -> None:
    for key, quest in _open(r, hero.guild, "pick_up"):
        if token.kind in quest.tokens:
            token.holder = ""  # traded in at once
            await _advance(r, hero.guild, key, token.kind)
    for key, quest in _open(r, hero.guild, "hold"):
        if token.kind in quest.tokens:
            await _advance(r, hero.guild, key)


async def stand(r: Referee, hero: Figure) -> None:
    """The active hero is in a space with no enemy."""
    for key, quest in _open(r, hero.guild, "visit"):
        for token in _underfoot(r, hero, quest):
            if token.kind not in r.scene.scores[hero.guild].progress.get(key, ()):
                await _advance(r, hero.guild, key, token.kind)
    for key, quest in _open(r, hero.guild, "deliver"):
        for token in r.tokens_of(hero):
            arrived = hero.space in destinations(r, hero.guild, quest)
            if arrived and token.kind in quest.tokens and is_open(r, hero.guild, key):
                token.holder = ""
                await _advance(r, hero.guild, key, token.kind)


async def claim(r: Referee, hero: Figure) -> None:
    """The active hero ends its activation in a space with no enemy."""
    for key, quest in _open(r, hero.guild, "claim"):
        for token in _underfoot(r, hero, quest):
            await _advance(r, hero.guild, key, token.kind)


def _underfoot(r: Referee, hero: Figure, quest: Quest) -> list[Token]:
    return [t for t in r.scene.tokens if hero.space and t.space == hero.space and t.kind in quest.tokens]


async def _advance(r: Referee, guild: str, key: str, mark: str = "") -> None:
    if not is_open(r, guild, key):
        return
    if mark:
        r.scene.scores[guild].progress.setdefault(key, []).append(mark)
    have, need = progress(r, guild, key)
    if have >= need:
        await _complete(r, guild, key)
    else:
        r.say(QuestAdvanced(guild, r.scene.scenario, key, have, need))


async def _complete(r: Referee, guild: str, key: str) -> None:
    earlier, score = len(completed_by(r, key)), r.scene.scores[guild]
    score.quests.append(key)
    r.say(QuestCompleted(guild, r.scene.scenario, key))
    # 10.2: of two guilds that get there in one and the same attack, the active one wins.
    together = r.turn.attack and r.turn.won_in is r.turn.attack and not r.first_edition
    if (not r.scene.winner or (together and guild == r.scene.active)) and has_won(r, guild):
        r.scene.winner, r.turn.won_in = guild, r.turn.attack
    if not earlier:
        purse.pay(r, guild, 1, "first")
    if (quest := r.scenario.quests.get(key)) is None:
        return
    if quest.title and not (earlier and quest.title_for_first):
        score.won_title = True
        if not r.has_title(guild, quest.title):
            r.state.guilds[guild].titles.append(quest.title)
            r.forget()
        r.say(TitleWon(guild, quest.title))
    if quest.reward and earlier < quest.rewards:
        await loadout.reward(r, guild, quest.reward)
    if quest.removes_spawn_token:
        await _remove_spawn_token(r, guild)


async def _remove_spawn_token(r: Referee, guild: str) -> None:
    lying = r.scene.spawn_tokens
    space = await r.choose(
        lambda: ChooseSpace(
            who=guild, rule="10.1", why="remove_spawn_token", options=tuple(sorted(set(lying.values())))
        )
    )
    if space:
        del lying[next(pair for pair, there in lying.items() if there == space)]
        r.say(SpawnTokenRemoved(space))
