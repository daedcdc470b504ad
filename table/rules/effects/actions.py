"""What each action of the vocabulary does to a figure, and which figures it can concern."""

from typing import Literal, NamedTuple

from table.content import vocabulary as v
from table.rules import resting
from table.rules.board import tokens
from table.rules.campaign import curses, purse
from table.rules.combat import damage, declaring, reach
from table.rules.effects import placing
from table.rules.effects.conditions import Moment, in_sight
from table.rules.events import (
    CardExhausted,
    CardRefreshed,
    Dazed,
    Marked,
    MinesLaid,
    Reminded,
    Rid,
    TokenTaken,
)
from table.rules.questions import ChooseCard, ChooseToken
from table.rules.referee import Grant, Referee
from table.rules.state import Figure, Held, Mark, Mine


class Call(NamedTuple):
    source: str
    effect: v.Action
    moment: Moment
    figure: Figure  # to whom it is done

    @property
    def owner(self) -> Figure:
        return self.moment.figure


def concerns(r: Referee, call: Call) -> bool:
    """Whether it would do anything to this figure."""
    effect, moment, figure, owner = call.effect, call.moment, call.figure, call.owner
    attack, lives = moment.attack, damage.lives(r, figure)
    found: object
    match effect:
        case v.Heal():
            found = lives and figure.wounds
        case v.Wound() | v.Kill() | v.PutMark():
            found = lives
        case v.AddTarget():
            found = figure.space and attack and figure not in attack.targets
        case v.Daze():
            found = lives and not figure.dazed
        case v.Refresh():
            found = _spent(figure) or (
                effect.hero and (figure.exhausted or (figure.dazed and r.first_edition))
            )
        case v.Exhaust():
            found = lives and _exhaustible(r, figure, effect)
        case v.Push() | v.Place() | v.Swap() | v.Resurrect() | v.Summon():
            found = placing.concerns(r, effect, moment, figure)
        case v.GivePoints():
            found = figure.space and figure.guild == r.scene.active
        case v.Mines():
            found = figure.space and attack and attack.attacker is owner and attack.card
        case v.BareAttack():
            near = figure in r.close_to(owner) if effect.reach == "melee" else in_sight(r, owner, figure)
            found = lives and near and (attack or r.turn.may_attack)
        case v.ExtraAttack():
            found = lives and figure.id == r.turn.active and reach.fresh_attack_cards(r, figure)
        case v.ExtraActivation():
            found = len(_activatable(r, effect, figure)) > len(r.turn.grants)
        case v.ExtraTurn():
            found = figure.guild == r.scene.active
        case v.DrawCurse() | v.Demand():
            found = lives and figure.guild
        case v.LiftCurse():
            found = figure.curse
        case v.Redeem():
            found = figure.guild and figure.deaths
        case _:
            found = isinstance(effect, v.Earn | v.Remind)
    return bool(found)


async def do(r: Referee, call: Call, amount: int) -> None:
    source, effect, moment, figure = call
    owner, attack = call.owner, moment.attack
    match effect:
        case v.Heal():
            damage.heal(r, figure, amount)
        case v.Wound():
            await damage.wound(r, figure, amount, owner, source)
        case v.Kill():
            await damage.kill(r, figure, owner)
        case v.AddTarget() if attack:
            attack.targets.append(figure)
        case v.Daze():
            figure.dazed = True
            r.say(Dazed(figure.id))
        case v.Refresh():
            await _refresh(r, call, effect, amount)
        case v.Exhaust():
            while amount and (card := await _choose(r, call, "exhaust", amount)):
                exhaust(r, figure, card)
                amount -= 1
        case v.Push() | v.Place() | v.Swap() | v.Resurrect() | v.Summon():
            await placing.do(r, source, effect, moment, figure, amount)
        case v.GivePoints():
            r.turn.points[figure.id] = r.turn.points.get(figure.id, 0) + amount
        case v.Mines() if attack:
            spaces = tuple(r.close(figure.space))
            mines = [Mine(space, owner.id, attack.card) for space in spaces]
            r.scene.mines += [mine for mine in mines if mine not in r.scene.mines]
            r.say(MinesLaid(owner.id, spaces))
        case v.BareAttack():
            await declaring.without_card(r, owner, figure, effect.reach, amount)
        case v.ExtraAttack():
            r.turn.attacks += 1
        case v.ExtraActivation():
            named = () if effect.who == "another" else _activatable(r, effect, figure)
            r.turn.grants.append(Grant(named, effect.attacks))
        case v.ExtraTurn():
            r.scene.extra_turns += 1
        case v.Earn():
            purse.pay(r, owner.guild, amount, "ability")
        case v.DrawCurse():
            await curses.suffer(r, figure)
        case v.LiftCurse():
            curses.lift(r, figure)
        case v.Redeem():
            for _ in range(min(amount, figure.deaths)):
                figure.deaths -= 1
                r.say(Rid(figure.id, "death"))
        case v.Demand():
            await _demand(r, call, amount)
        case v.PutMark():
            r.scene.marks += [Mark(figure.id, owner.id, source, _place_of(r, source, effect))] * amount
            r.forget()
            r.say(Marked(figure.id, source, amount))
        case v.Remind():
            r.say(Reminded(figure.id, source))


def exhaust(r: Referee, hero: Figure, card: str) -> None:
    next(held for held in hero.cards if held.card == card and not held.exhausted).exhausted = True
    r.say(CardExhausted(hero.id, card))


def _place_of(r: Referee, source: str, effect: v.PutMark) -> int:
    """Among its source's effects, whose amounts the owner may have corrected meanwhile."""
    entry = r.content.entry(source)
    assert entry
    markers = [(each.gives, each.until) if isinstance(each, v.PutMark) else None for each in entry.effects]
    return markers.index((effect.gives, effect.until))


def _spent(hero: Figure) -> list[Held]:
    return [held for held in hero.cards if held.exhausted or held.uses]


def _exhaustible(r: Referee, hero: Figure, effect: v.Exhaust) -> list[Held]:
    kinds = ("melee", "ranged") if effect.cards == "attack" else ("melee", "ranged", "boost")
    return [held for held in hero.cards if not held.exhausted and r.content.cards[held.card].kind in kinds]


async def _refresh(r: Referee, call: Call, effect: v.Refresh, amount: int) -> None:
    hero = call.figure
    if effect.hero:
        hero.exhausted = False
        hero.dazed &= not r.first_edition  # 4.11: only a rest ends a daze
    if amount >= v.ALL:
        resting.refresh_cards(hero)
    while amount and (card := await _choose(r, call, "refresh", amount)):
        held = max((held for held in _spent(hero) if held.card == card), key=lambda held: held.exhausted)
        held.exhausted, held.uses = False, 0
        r.say(CardRefreshed(hero.id, card))
        amount -= 1


async def _choose(r: Referee, call: Call, why: Literal["exhaust", "refresh"], left: int) -> str:
    hero, effect = call.figure, call.effect

    def question() -> ChooseCard:
        held = _exhaustible(r, hero, effect) if isinstance(effect, v.Exhaust) else _spent(hero)
        options = tuple(dict.fromkeys(each.card for each in held))
        all_go = len(options if r.first_edition else held) <= left
        return ChooseCard(
            who=r.player_of(call.owner),
            for_monsters=not call.owner.guild,
            rule="",
            why=why,
            options=options[:1] if all_go else options,
            figure=hero.id,
            source=call.source,
        )

    return await r.choose(question)


def _activatable(r: Referee, effect: v.ExtraActivation, hero: Figure) -> tuple[str, ...]:
    idle = [ally for ally in r.heroes(r.scene.active) if ally.space and ally.id not in r.turn.activated]
    if effect.who == "itself":
        return (hero.id,) if hero in idle else ()
    if hero.id != r.turn.active:
        return ()
    return tuple(ally.id for ally in idle if effect.who == "another" or ally.space == hero.space)


async def _demand(r: Referee, call: Call, wounds: int) -> None:
    victim, owner = call.figure, call.owner

    def carried() -> tuple[str, ...]:
        kinds = (token.kind for token in r.tokens_of(victim) if token.kind in r.content.tokens)
        return tuple(dict.fromkeys(kinds)) if owner.space else ()

    kind = await r.choose(
        lambda: ChooseToken(
            who=victim.guild,
            rule="",
            why="demand",
            options=carried(),
            optional=True,
            figure=victim.id,
            source=call.source,
        )
    )
    if kind:
        tokens.hand_over(r, victim, owner, kind)
        r.say(TokenTaken(owner.id, kind))
    else:
        await damage.wound(r, victim, wounds, owner, call.source)
