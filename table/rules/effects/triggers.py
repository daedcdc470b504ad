"""Running the effects of cards, abilities, curses and tokens: when, at what cost, and on whom."""

from collections.abc import Sequence
from typing import Literal

from table.content.vocabulary import Effect, Trigger
from table.rules.combat import damage
from table.rules.effects import actions
from table.rules.effects.conditions import Moment, amount, holds
from table.rules.effects.profiles import Ability
from table.rules.events import AbilityUsed
from table.rules.questions import ChooseFigure, Offer
from table.rules.referee import Referee
from table.rules.state import Figure


async def fire(r: Referee, trigger: Trigger, moment: Moment) -> None:
    """A figure's standing abilities for this trigger. They cannot set themselves off again."""
    abilities = r.abilities(moment.figure, trigger)
    if abilities and (key := (moment.figure.id, trigger)) not in r.turn.firing:
        r.turn.firing.add(key)
        await run(r, abilities, moment)
        r.turn.firing.discard(key)


async def run(r: Referee, abilities: Sequence[Ability], moment: Moment, paid: bool = False) -> None:
    told = set()
    for source, effect in abilities:
        if not applies(r, effect, moment, paid):
            continue
        if effect.optional and not paid:
            if not await offer(r, moment.figure, source, "ability"):
                continue
            await pay(r, moment.figure, source, effect)
            told.add(source)
        recipients = await _pick(r, source, effect, moment)
        if recipients and source not in told and not (paid and effect.optional):
            told.add(source)
            r.say(AbilityUsed(moment.figure.id, source))
        action = actions.ACTIONS[effect.do]
        for figure in recipients:
            if action.concerns(r, moment, figure):
                await action.do(r, actions.Call(source, moment, figure, amount(r, effect, moment)))


def applies(r: Referee, effect: Effect, moment: Moment, paid: bool = False) -> bool:
    """Whether it would do anything just now."""
    return (
        effect.do in actions.ACTIONS
        and bool(moment.figure.space)
        and ((paid and effect.optional) or holds(r, effect, moment))
        and amount(r, effect, moment) > 0
        and bool(_candidates(r, effect, moment))
    )


async def offer(r: Referee, figure: Figure, source: str, why: Literal["defend", "ability"]) -> bool:
    def question() -> Offer:
        return Offer(
            who=r.player_of(figure),
            for_monsters=not figure.guild,
            rule="",
            why=why,
            options=(source,) if figure.space else (),
            optional=True,
            figure=figure.id,
            source=source,
        )

    return bool(await r.choose(question))


async def pay(r: Referee, figure: Figure, source: str, effect: Effect) -> None:
    r.say(AbilityUsed(figure.id, source))
    figure.exhausted |= effect.exhausts_hero
    await damage.wound(r, figure, effect.costs_wounds, None, source)


def _candidates(r: Referee, effect: Effect, moment: Moment) -> list[Figure]:
    concerns = actions.ACTIONS[effect.do].concerns
    return [figure for figure in _group(r, effect, moment) if concerns(r, moment, figure)]


def _group(r: Referee, effect: Effect, moment: Moment) -> list[Figure]:
    me, target = moment.figure, moment.target
    match effect.to:
        case "self":
            return [me]
        case "target" | "attacker":  # to a defender, the other party is the attacker
            return [target] if target else []
        case "close_enemies":
            return [other for other in r.close_to(me) if other.guild != me.guild]
        case "enemies_by_target":
            return [other for other in r.close_to(target) if other.guild != me.guild] if target else []
        case "close_allies":
            return [other for other in r.close_to(me) if other.guild == me.guild]
        case "allies" | "dead_allies":
            allies = [other for other in r.figures.values() if other.guild == me.guild and other is not me]
            return [ally for ally in allies if bool(ally.space) == (effect.to == "allies")]


async def _pick(r: Referee, source: str, effect: Effect, moment: Moment) -> list[Figure]:
    if effect.pick == "all":
        return _candidates(r, effect, moment)
    picked: list[Figure] = []

    def question() -> ChooseFigure:
        return ChooseFigure(
            who=r.player_of(moment.figure),
            for_monsters=not moment.figure.guild,
            rule="4.9" if effect.do == "target" else "",
            why="target" if effect.do == "target" else "effect",
            options=tuple(figure.id for figure in _candidates(r, effect, moment) if figure not in picked),
            optional=effect.pick != "one",
            figure=moment.figure.id,
            source=source,
        )

    while (not picked or effect.pick == "any") and (choice := await r.choose(question)):
        picked.append(r.figures[choice])
    return picked
