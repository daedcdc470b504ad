"""Flipping, picking up and dropping tokens (3.5, 7.4, section 8)."""

from table.content.scenario import Ambush, Hazard, Summoning
from table.rules.answers import Pick
from table.rules.board import movement, spawning
from table.rules.campaign import loadout, purse, quests
from table.rules.combat import reactions
from table.rules.effects import triggers
from table.rules.effects.conditions import Moment
from table.rules.events import Placed, Revealed, TokenDropped, TokenTaken
from table.rules.questions import ChooseToken, Reveal
from table.rules.referee import Referee
from table.rules.state import FACE_DOWN, PRIZE, Figure, Token


def undisturbed(r: Referee, hero: Figure) -> bool:
    if hero.space in r.full:
        return all(other.guild == hero.guild for other in r.at[hero.space])
    return bool(hero.space)


def awaited(r: Referee, hero: Figure) -> bool:
    """A quick look, which most steps fail: whether `collect` may have anything to do."""
    space = hero.space
    for token in r.scene.tokens:
        if token.space == space:
            return True
    return "deliver" in r.goals


async def collect(r: Referee, hero: Figure) -> None:
    """All that the active hero must pick up or accomplish where it stands."""
    while undisturbed(r, hero):
        for token in r.scene.tokens:
            if token.space == hero.space and quests.may_take(r, hero, token):
                break
        else:
            await quests.stand(r, hero)
            return
        await (_flip if token.kind == FACE_DOWN else take)(r, hero, token)


async def collect_now(r: Referee) -> None:
    """3.5: a figure has gone or been moved, which may have left the active hero alone with a token."""
    if r.turn.active and not r.first_edition:
        await collect(r, r.figures[r.turn.active])


async def _flip(r: Referee, hero: Figure, token: Token) -> None:
    answer = await r.ask(_reveal_question(r, hero))
    if not isinstance(answer, Pick):
        return
    kind = token.kind = answer.option
    r.say(Revealed(hero.id, kind, token.space))
    if entry := r.content.tokens.get(kind):
        hazards = [
            h for h in r.rules(Hazard) if h.token == kind and not r.has_title(hero.guild, h.unless_title)
        ]
        listed = [*(effect for hazard in hazards for effect in hazard.effects), *entry.effects]
        await take(r, hero, token)
        await triggers.run(r, [(kind, effect) for effect in listed if effect.when == "reveal"], Moment(hero))
    for ambush in r.rules(Ambush):
        if kind in ambush.tokens and token.space:
            await _ambush(r, hero, token, ambush.monster)


def _reveal_question(r: Referee, hero: Figure) -> Reveal:
    seen = [token.kind for token in r.scene.tokens]
    hidden = [colour for colour in r.scenario.hidden_quest_tokens if colour not in seen]
    left = [max(0, entry.copies - seen.count(kind)) for kind, entry in r.content.tokens.items()]
    left = left if any(left) else [1] * len(left)
    ordinary = max(0 if hidden else 1, seen.count(FACE_DOWN) - len(hidden))
    return Reveal(
        who=hero.guild,
        rule="3.5",
        hero=hero.id,
        space=hero.space,
        options=(*r.content.tokens, *hidden),
        weights=(*(ordinary * copies / sum(left) for copies in left), *(1.0 for _ in hidden)),
    )


async def _ambush(r: Referee, hero: Figure, token: Token, kind: str) -> None:
    space, token.space = token.space, ""
    monster = r.new_monster(kind)
    r.put(monster, space)
    r.say(Placed(monster.id, space, "ambush"))
    await movement.make_room(r, monster)
    await reactions.attack(r, monster, hero, "ambush")


async def take(r: Referee, hero: Figure, token: Token) -> None:
    token.space = ""
    entry = r.content.tokens.get(token.kind)
    if entry and entry.kind == "trap":
        return
    r.say(TokenTaken(hero.id, token.kind))
    if token.kind == PRIZE:
        await loadout.reward(r, hero.guild, token.card)
        return
    token.holder = hero.id
    purse.try_barrier(r, hero.guild)
    await quests.took(r, hero, token)


async def enter(r: Referee, hero: Figure) -> None:
    """A summoning token answers to any hero who enters, whoever else is there."""
    for rule in r.rules(Summoning):
        for token in [t for t in r.scene.tokens if t.kind in rule.tokens]:
            if hero.space and token.space == hero.space:
                r.say(Revealed(hero.id, token.kind, token.space))
                token.space = ""
                await _summon(r, rule.monster)


async def _summon(r: Referee, kind: str) -> None:
    """Its figure waits off the board until it comes, and it comes only once."""
    monster = next((each for each in r.figures.values() if each.kind == kind), None) or r.new_monster(kind)
    if monster.space or monster.deaths:
        return
    space = await spawning.roll_for_space(r, monster)
    if space and not monster.space and monster.id not in r.scene.spawn_tile:
        r.put(monster, space)
        r.say(Placed(monster.id, space, "summon"))


def hand_over(r: Referee, giver: Figure, taker: Figure, kind: str) -> None:
    next(token for token in r.tokens_of(giver) if token.kind == kind).holder = taker.id
    purse.try_barrier(r, taker.guild)


def drop(r: Referee, hero: Figure, space: str) -> list[Token]:
    dropped = r.tokens_of(hero)
    for token in dropped:
        token.holder, token.space = "", space
        r.say(TokenDropped(token.kind, space))
    return dropped


async def loot(r: Referee, killer: Figure, dropped: list[Token], space: str) -> None:
    def within_reach() -> dict[str, Token]:
        return {
            t.kind: t for t in dropped if killer.space and t.space == space and quests.may_take(r, killer, t)
        }

    kind = await r.choose(
        lambda: ChooseToken(
            who=killer.guild,
            rule="7.4",
            why="loot",
            options=tuple(within_reach()),
            optional=True,
            figure=killer.id,
        )
    )
    if kind:
        await take(r, killer, within_reach()[kind])
