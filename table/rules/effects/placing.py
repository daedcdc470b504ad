"""The actions that put figures on spaces without walking. None of them draws a guard."""

from collections.abc import Callable
from typing import Literal

from table.content import vocabulary as v
from table.rules import resting
from table.rules.board import routes, tokens
from table.rules.combat import damage
from table.rules.effects.conditions import Moment, in_sight
from table.rules.events import Moved, MoveKind, Placed
from table.rules.questions import ChooseFigure, ChooseSpace
from table.rules.referee import Referee
from table.rules.state import Figure

Placing = v.Push | v.Place | v.Swap | v.Resurrect | v.Summon


def concerns(r: Referee, effect: Placing, moment: Moment, figure: Figure) -> object:
    match effect:
        case v.Push():
            return _stays(r, moment, figure)
        case v.Place():
            return _stays(r, moment, figure) and _spots(r, effect, moment, figure)
        case v.Swap():
            return figure.space and moment.figure.space not in ("", figure.space) and not r.turn.heading
        case v.Resurrect():
            return figure.guild and not figure.space and resting.return_spaces(r, figure)
        case v.Summon():
            return r.scene.spawn_tile


async def do(r: Referee, source: str, effect: Placing, moment: Moment, figure: Figure, amount: int) -> None:
    owner = moment.figure

    async def space(
        why: Literal["push", "place", "resurrect"], options: Callable[[], tuple[str, ...]], optional: bool
    ) -> str:
        return await r.choose(
            lambda: ChooseSpace(
                who=figure.guild if why == "resurrect" else r.player_of(owner),
                for_monsters=not owner.guild and why != "resurrect",
                rule="6.3" if why == "resurrect" else "",
                why=why,
                options=options() if bool(figure.space) != (why == "resurrect") else (),
                optional=optional,
                figure=figure.id,
                source=source,
            )
        )

    match effect:
        case v.Push():
            goal = await space("push", lambda: routes.pushes(r, figure, amount, effect.through), True)
            _shift(r, figure, goal, "pushed")
        case v.Place():
            agreed = effect.cost or effect.pick != "all"  # the player has said yes already
            _shift(
                r,
                figure,
                await space("place", lambda: _spots(r, effect, moment, figure), not agreed),
                "placed",
            )
        case v.Swap():
            here, there = owner.space, figure.space
            _shift(r, owner, there, "swapped")
            _shift(r, figure, here, "swapped")
        case v.Resurrect():
            if goal := await space("resurrect", lambda: resting.return_spaces(r, figure), figure is owner):
                resting.resurrect(r, figure, goal)
                if not r.first_edition:
                    resting.refresh(figure)  # 6.3
                await resting.risen(r, figure)
        case v.Summon():
            await _summon(r, source, owner, amount)
    await tokens.collect_now(r)


def _stays(r: Referee, moment: Moment, figure: Figure) -> bool:
    """A monster that is about to pay back can be moved; one that is about to be removed is left alone."""
    if figure.id not in r.turn.dying:
        return bool(figure.space)
    return not (figure.guild or damage.overkills(r, figure, moment.wounds, moment.figure, moment.attack))


def _shift(r: Referee, figure: Figure, space: str, how: MoveKind) -> None:
    if space:
        r.say(Moved(figure.id, figure.space, space, how))
        r.put(figure, space)


def _spots(r: Referee, effect: v.Place, moment: Moment, figure: Figure) -> tuple[str, ...]:
    owner = moment.figure
    match effect.at:
        case "close":
            anchors = [owner.space]
        case "close_to_ally":
            anchors = [f.space for f in r.on_board() if f.guild == owner.guild and f not in (owner, figure)]
        case "close_to_seen":
            anchors = [f.space for f in r.on_board() if f not in (owner, figure) and in_sight(r, owner, f)]
        case "close_to_target" | "target_space":
            anchors = [moment.target_space]
    exact = effect.at == "target_space"
    spaces = {space for anchor in anchors if anchor for space in ([anchor] if exact else r.close(anchor))}
    return tuple(sorted(space for space in spaces - {figure.space} if r.has_room(space)))


async def _summon(r: Referee, source: str, owner: Figure, amount: int) -> None:
    who, tile = r.player_of(owner), r.scene.spawn_tile

    def which() -> ChooseFigure:
        one_of_each = {r.figures[monster].kind: monster for monster in reversed(tile)}
        options = tuple(reversed(one_of_each.values()))
        return ChooseFigure(who=who, rule="", why="summon", options=options, optional=True, source=source)

    def where() -> ChooseSpace:
        options = tuple(space for space in r.at if r.has_room(space) and monster in tile)
        return ChooseSpace(who=who, rule="", why="summon", options=options, figure=monster, source=source)

    for _ in range(amount):
        if not (monster := await r.choose(which)) or not (space := await r.choose(where)):
            return
        tile.remove(monster)
        r.put(r.figures[monster], space)
        r.say(Placed(monster, space, "summon"))
