"""Running the effects of cards, abilities, curses and tokens: when, at what cost, and on whom."""

from collections.abc import Sequence
from typing import Literal

from table.content import vocabulary as v
from table.rules.campaign import curses
from table.rules.combat import damage
from table.rules.effects import actions
from table.rules.effects.conditions import Moment, affords, amount, figures_for, holds
from table.rules.effects.profiles import Ability
from table.rules.events import AbilityUsed
from table.rules.questions import ChooseFigure, Offer
from table.rules.referee import Referee
from table.rules.state import Figure

_IN_AN_ATTACK = ("attack_roll", "strike", "attack_end", "kill")


async def fire(r: Referee, trigger: v.Trigger, moment: Moment) -> None:
    """A figure's standing abilities for this trigger. They cannot set themselves off again."""
    abilities = r.abilities(moment.figure, trigger)
    if abilities and (key := (moment.figure.id, trigger)) not in r.turn.firing:
        r.turn.firing.add(key)
        await run(r, abilities, moment)
        r.turn.firing.discard(key)


async def run(r: Referee, abilities: Sequence[Ability], moment: Moment, paid: bool = False) -> None:
    """`paid`: the costs have been, so those effects go ahead whatever paying has changed."""
    told = set()
    for source, effect in abilities:
        if not isinstance(effect, v.Action) or not applies(r, source, effect, moment, paid):
            continue
        asks = not paid if effect.cost else effect.optional and effect.pick == "all"
        if asks and not await offer(r, moment.figure, source, "ability"):
            continue
        if effect.cost:
            told.add(source)
            if not paid:
                await pay(r, moment.figure, source, effect.cost)
        if effect.pick == "shared":
            await _share(r, source, effect, moment, told)
        else:
            figures = await _pick(r, source, effect, moment)
            await _do(r, source, effect, moment, figures, told)


def applies(r: Referee, source: str, effect: v.Action, moment: Moment, paid: bool = False) -> bool:
    """Whether it would do anything just now."""
    if not (moment.figure.space or _outlives(r, effect, moment)):
        return False
    if effect.limit == "turn" and (moment.figure.id, source, "") in r.turn.done:
        return False
    return (
        bool((paid and effect.cost) or (holds(r, effect, moment) and affords(r, effect.cost, moment)))
        and amount(r, effect, moment) > 0
        and bool(candidates(r, source, effect, moment))
    )


def _outlives(r: Referee, effect: v.Action, moment: Moment) -> bool:
    """4.14: an attack once rolled resolves in full, even if its attacker has died."""
    if isinstance(effect, v.Resurrect) and effect.to == "self":
        return True
    return bool(moment.attack) and effect.when in _IN_AN_ATTACK and not (effect.cost or r.first_edition)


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


async def pay(r: Referee, figure: Figure, source: str, cost: v.Cost) -> None:
    r.say(AbilityUsed(figure.id, source))
    r.worked.add(source)
    figure.exhausted |= cost.exhaust
    if cost.points:
        r.turn.points[figure.id] = max(0, r.turn.points.get(figure.id, 0) - cost.points)
    if cost.curse:
        await curses.suffer(r, figure)
    await damage.wound(r, figure, cost.wounds, None, source)


def candidates(r: Referee, source: str, effect: v.Action, moment: Moment) -> list[Figure]:
    figures = figures_for(r, effect, moment)
    if effect.limit == "figure":
        figures = [each for each in figures if (moment.figure.id, source, each.id) not in r.turn.done]
    parts = [part for part in (effect, *effect.also) if isinstance(part, v.Action)]
    return [
        figure
        for figure in figures
        if any(actions.concerns(r, actions.Call(source, part, moment, figure)) for part in parts)
    ]


async def _do(
    r: Referee,
    source: str,
    effect: v.Action,
    moment: Moment,
    figures: list[Figure],
    told: set[str],
    share: int | None = None,
) -> None:
    if figures and source not in told and not isinstance(effect, v.Remind):
        told.add(source)
        r.say(AbilityUsed(moment.figure.id, source))
    for figure in figures:
        r.worked.add(source)
        if effect.limit != "none":
            r.turn.done.add((moment.figure.id, source, figure.id if effect.limit == "figure" else ""))
        for part in (effect, *effect.also):
            assert isinstance(part, v.Action)
            call = actions.Call(source, part, moment, figure)
            how_much = share if share and part is effect else amount(r, part, moment)
            if how_much and actions.concerns(r, call):
                await actions.do(r, call, how_much)


async def _share(r: Referee, source: str, effect: v.Action, moment: Moment, told: set[str]) -> None:
    """The amount is handed out point by point, for as long as there is a choice."""
    left = amount(r, effect, moment)
    while left and (figures := await _pick(r, source, effect, moment)):
        alone = not effect.optional and len(candidates(r, source, effect, moment)) == 1
        share = left if alone and effect.limit != "figure" else 1
        await _do(r, source, effect, moment, figures, told, share)
        left -= share


async def _pick(r: Referee, source: str, effect: v.Action, moment: Moment) -> list[Figure]:
    if effect.pick == "all":
        return candidates(r, source, effect, moment)
    picked: list[Figure] = []

    def question() -> ChooseFigure:
        adds = isinstance(effect, v.AddTarget)
        return ChooseFigure(
            who=r.player_of(moment.figure),
            for_monsters=not moment.figure.guild,
            rule="4.9" if adds else "",
            why="target" if adds else "effect",
            options=tuple(each.id for each in candidates(r, source, effect, moment) if each not in picked),
            optional=effect.optional or effect.pick == "any",
            figure=moment.figure.id,
            source=source,
        )

    while (not picked or effect.pick == "any") and (choice := await r.choose(question)):
        picked.append(r.figures[choice])
    return picked
