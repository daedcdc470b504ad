"""Resting (section 6)."""

from table.rules.answers import Done, Equip, HandOver, Put
from table.rules.campaign import loadout
from table.rules.effects import marks, triggers
from table.rules.effects.conditions import Moment
from table.rules.events import Placed, Rested, TokenTaken
from table.rules.questions import Resting
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure, Token


async def rest(r: Referee, guild: str) -> None:
    r.say(Rested(guild))
    heroes = r.heroes(guild)
    for hero in heroes:
        refresh(hero)
    r.scene.mines = [mine for mine in r.scene.mines if r.figures[mine.owner].guild != guild]
    if r.scene.marks:
        marks.rest(r, guild)
    for hero in heroes if "rest" in r.triggers(guild) else ():
        await triggers.fire(r, "rest", Moment(hero))
    answer = None
    while not isinstance(answer, Done):
        returns = {hero.id: return_spaces(r, hero) for hero in heroes if not hero.space}
        answer = await r.ask(Resting(who=guild, rule="6.3" if returns else "6.2", returns=returns))
        if isinstance(answer, Put):
            resurrect(r, r.figures[answer.hero], answer.space)
            await risen(r, r.figures[answer.hero])
        elif isinstance(answer, Equip):
            loadout.equip(r, guild, answer)
        elif isinstance(answer, HandOver):
            handed_over(r, guild, answer).holder = answer.taker
            r.say(TokenTaken(answer.taker, answer.token))


def refresh(hero: Figure) -> None:
    hero.exhausted = hero.dazed = False
    refresh_cards(hero)


def refresh_cards(hero: Figure) -> None:
    for held in hero.cards:
        held.exhausted, held.uses = False, 0


def return_spaces(r: Referee, hero: Figure) -> tuple[str, ...]:
    allies = [ally for ally in r.heroes(hero.guild) if ally.space and ally.id in r.turn.began_with]
    start = r.board.plan.start[r.scene.scores[hero.guild].area]
    spaces = dict.fromkeys([*start, *(space for ally in allies for space in r.close(ally.space))])
    return tuple(space for space in spaces if r.has_room(space))


def resurrect(r: Referee, hero: Figure, space: str) -> None:
    r.put(hero, space)
    r.say(Placed(hero.id, space, "resurrect"))


async def risen(r: Referee, hero: Figure) -> None:
    await triggers.fire(r, "resurrected", Moment(hero))


def handed_over(r: Referee, guild: str, answer: HandOver) -> Token:
    living = [hero.id for hero in r.heroes(guild) if hero.space]
    for hero in (answer.giver, answer.taker):
        if hero not in living:
            raise Refused("off_board" if hero in r.state.guilds[guild].heroes else "not_your_hero", hero)
    for token in r.tokens_of(r.figures[answer.giver]):
        if token.kind == answer.token and token.kind in r.content.tokens and answer.giver != answer.taker:
            return token
    raise Refused("not_an_option", answer.token)
