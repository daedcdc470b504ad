"""What each `do` of the vocabulary does, and whom it can concern."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from table.rules import resting
from table.rules.board import routes
from table.rules.combat import damage, reach
from table.rules.effects.conditions import Moment
from table.rules.events import CardExhausted, Dazed, MinesLaid, Moved, Placed
from table.rules.questions import ChooseCard, ChooseFigure, ChooseSpace
from table.rules.referee import Referee
from table.rules.state import Figure, Mine


class Call(NamedTuple):
    source: str
    moment: Moment
    figure: Figure  # to whom it is done
    amount: int

    @property
    def owner(self) -> Figure:
        return self.moment.figure


class Action(NamedTuple):
    do: Callable[[Referee, Call], Awaitable[None]]
    concerns: Callable[[Referee, Moment, Figure], object]


async def _target(r: Referee, call: Call) -> None:
    assert call.moment.attack
    call.moment.attack.targets.append(call.figure)


async def _wound(r: Referee, call: Call) -> None:
    await damage.wound(r, call.figure, call.amount, call.owner, call.source)


async def _kill(r: Referee, call: Call) -> None:
    await damage.kill(r, call.figure, call.owner)


async def _heal(r: Referee, call: Call) -> None:
    damage.heal(r, call.figure, call.amount)


async def _daze(r: Referee, call: Call) -> None:
    call.figure.dazed = True
    r.say(Dazed(call.figure.id))


async def _refresh(r: Referee, call: Call) -> None:
    resting.refresh(call.figure)


async def _refresh_cards(r: Referee, call: Call) -> None:
    resting.refresh_cards(call.figure)


def _exhaustible(r: Referee, hero: Figure) -> list[str]:
    cards = r.content.cards
    return [held.card for held in hero.cards if not held.exhausted and cards[held.card].kind != "permanent"]


def exhaust(r: Referee, hero: Figure, card: str) -> None:
    next(held for held in hero.cards if held.card == card and not held.exhausted).exhausted = True
    r.say(CardExhausted(hero.id, card))


async def _exhaust_cards(r: Referee, call: Call) -> None:
    for card in _exhaustible(r, call.figure):
        exhaust(r, call.figure, card)


async def _exhaust_attack(r: Referee, call: Call) -> None:
    hero = call.figure

    def question() -> ChooseCard:
        options = tuple(reach.fresh_attack_cards(r, hero))
        return ChooseCard(
            who=r.player_of(call.owner),
            for_monsters=not call.owner.guild,
            rule="",
            why="exhaust",
            options=options[:1] if len(options) <= left else options,  # no choice if they all go
            figure=hero.id,
            source=call.source,
        )

    left = call.amount
    while left and (card := await r.choose(question)):
        exhaust(r, hero, card)
        left -= 1


async def _push(r: Referee, call: Call) -> None:
    figure = call.figure
    space = await r.choose(
        lambda: ChooseSpace(
            who=r.player_of(call.owner),
            for_monsters=not call.owner.guild,
            rule="",
            why="push",
            options=routes.pushes(r, figure, call.amount) if figure.space else (),
            optional=True,
            figure=figure.id,
            source=call.source,
        )
    )
    if space:
        r.say(Moved(figure.id, figure.space, space, "pushed"))
        r.put(figure, space)


def _can_be_pushed(r: Referee, moment: Moment, figure: Figure) -> bool:
    """A monster that is about to pay back can be; one that is about to be removed is left alone."""
    about_to_go = figure.guild or damage.overkills(r, figure, moment.wounds, moment.figure)
    return bool(figure.space) and not (figure.id in r.turn.dying and about_to_go)


async def _move(r: Referee, call: Call) -> None:
    r.turn.points[call.figure.id] = r.turn.points.get(call.figure.id, 0) + call.amount


async def _swap(r: Referee, call: Call) -> None:
    here, there = call.owner.space, call.figure.space
    for figure, origin, space in ((call.owner, here, there), (call.figure, there, here)):
        r.put(figure, space)
        r.say(Moved(figure.id, origin, space, "swapped"))


async def _resurrect(r: Referee, call: Call) -> None:
    hero = call.figure
    space = await r.choose(
        lambda: ChooseSpace(
            who=hero.guild,
            rule="6.3",
            why="resurrect",
            options=() if hero.space else resting.return_spaces(r, hero),
            figure=hero.id,
            source=call.source,
        )
    )
    if space:
        resting.resurrect(r, hero, space)


async def _summon(r: Referee, call: Call) -> None:
    who, tile = r.player_of(call.owner), r.scene.spawn_tile

    def which() -> ChooseFigure:
        one_of_each = {r.figures[monster].kind: monster for monster in reversed(tile)}
        options = tuple(reversed(one_of_each.values()))
        return ChooseFigure(
            who=who, rule="", why="summon", options=options, optional=True, source=call.source
        )

    def where() -> ChooseSpace:
        options = tuple(space for space in r.at if r.has_room(space) and monster in tile)
        return ChooseSpace(
            who=who, rule="", why="summon", options=options, figure=monster, source=call.source
        )

    for _ in range(call.amount):
        if not (monster := await r.choose(which)) or not (space := await r.choose(where)):
            return
        tile.remove(monster)
        r.put(r.figures[monster], space)
        r.say(Placed(monster, space, "summon"))


async def _mines(r: Referee, call: Call) -> None:
    assert call.moment.attack
    spaces = tuple(r.close(call.figure.space))
    mines = [Mine(space, call.owner.id, call.moment.attack.card) for space in spaces]
    r.scene.mines += [mine for mine in mines if mine not in r.scene.mines]
    r.say(MinesLaid(call.owner.id, spaces))


async def _extra_activation(r: Referee, call: Call) -> None:
    r.turn.extra_activations += 1


def _has_idle_ally(r: Referee, moment: Moment, hero: Figure) -> bool:
    if hero.id != r.turn.active:
        return False
    idle = [ally for ally in r.heroes(hero.guild) if ally.space and ally.id not in r.turn.activated]
    return len(idle) > r.turn.extra_activations


async def _extra_turn(r: Referee, call: Call) -> None:
    r.scene.extra_turns += 1


def _spent(hero: Figure) -> bool:
    return any(held.exhausted or held.uses for held in hero.cards)


ACTIONS: dict[str, Action] = {
    "target": Action(_target, lambda r, m, f: f.space and m.attack and f not in m.attack.targets),
    "wound": Action(_wound, lambda r, m, f: damage.lives(r, f)),
    "kill": Action(_kill, lambda r, m, f: damage.lives(r, f)),
    "heal": Action(_heal, lambda r, m, f: f.wounds and damage.lives(r, f)),
    "daze": Action(_daze, lambda r, m, f: not f.dazed and damage.lives(r, f)),
    "refresh": Action(_refresh, lambda r, m, f: f.exhausted or f.dazed or _spent(f)),
    "refresh_cards": Action(_refresh_cards, lambda r, m, f: _spent(f)),
    "exhaust_cards": Action(_exhaust_cards, lambda r, m, f: damage.lives(r, f) and _exhaustible(r, f)),
    "exhaust_attack": Action(
        _exhaust_attack, lambda r, m, f: damage.lives(r, f) and reach.fresh_attack_cards(r, f)
    ),
    "push": Action(_push, _can_be_pushed),
    "move": Action(_move, lambda r, m, f: f.space and f.guild == r.scene.active),
    "swap": Action(
        _swap, lambda r, m, f: f.space and m.figure.space not in ("", f.space) and not r.turn.heading
    ),
    "resurrect": Action(_resurrect, lambda r, m, f: f.guild and not f.space and resting.return_spaces(r, f)),
    "summon": Action(_summon, lambda r, m, f: r.scene.spawn_tile),
    "mines": Action(
        _mines, lambda r, m, f: f.space and m.attack and m.attack.attacker is m.figure and m.attack.card
    ),
    "extra_activation": Action(_extra_activation, _has_idle_ally),
    "extra_turn": Action(_extra_turn, lambda r, m, f: f.guild == r.scene.active),
}
