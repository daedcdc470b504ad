"""A turn: activate one hero, or rest (section 3)."""

from table.rules import resting
from table.rules.answers import Activate, Answer, Attack, Done, Move, Rest, Use
from table.rules.board import movement, routes, spawning, tokens
from table.rules.campaign import quests
from table.rules.combat import reach, reactions, resolution
from table.rules.combat.attack import boost_effects, is_boost, prepare
from table.rules.effects import actions, triggers
from table.rules.effects.conditions import Moment, suits
from table.rules.effects.profiles import Ability, abilities_of
from table.rules.events import Activated, TurnStarted
from table.rules.questions import ChooseAction
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure

MOVEMENT_POINTS = 3


async def play_turn(r: Referee) -> None:
    scene, turn = r.scene, r.turn
    heroes = r.heroes(scene.active)
    scene.turn += 1
    r.say(TurnStarted(scene.active, scene.turn))
    turn.began_with = tuple(hero.id for hero in heroes if hero.space)
    for hero in heroes:
        await triggers.fire(r, "turn_start", Moment(hero))
    while await _activation(r) and turn.extra_activations:
        turn.extra_activations -= 1
    if not scene.winner:
        await spawning.spawn(r)
    if scene.winner:
        r.state.phase = "result"
    elif scene.extra_turns:
        scene.extra_turns -= 1
    else:
        scene.active = r.left_of(scene.active)


async def _activation(r: Referee) -> bool:
    """Whether a hero was activated."""
    turn = r.turn
    turn.active, turn.points, turn.moved, turn.walked, turn.own_attack = "", {}, set(), set(), None
    while not quests.ended(r):
        question = _choices(r)
        answer = _forced(r, question) or await r.ask(question)
        if isinstance(answer, Rest):
            await resting.rest(r, question.who)
        if isinstance(answer, Rest | Done):
            break
        if answer is not None:
            await _act(r, answer)
        if turn.active:
            await tokens.collect(r, r.figures[turn.active])
    if turn.active:
        hero = r.figures[turn.active]
        await triggers.fire(r, "activation_end", Moment(hero, turn.own_attack))
        if tokens.undisturbed(r, hero):
            await quests.claim(r, hero)
    return bool(turn.active)


def _choices(r: Referee) -> ChooseAction:
    turn, guild = r.turn, r.scene.active
    living = [hero for hero in r.heroes(guild) if hero.space]
    heroes: tuple[str, ...]
    if turn.active:
        heroes = (turn.active,) if r.figures[turn.active].space and not turn.own_attack else ()
        points = {hero.id: left for hero in living if (left := turn.points.get(hero.id))}
    else:
        heroes = tuple([hero.id for hero in living if hero.id not in turn.activated])
        points = dict.fromkeys(heroes, MOVEMENT_POINTS)
    return ChooseAction(
        who=guild,
        rule="3.2" if turn.activated else "3.1",
        active=turn.active,
        heroes=heroes,
        points=points,
        uses=tuple([Use(hero.id, source) for hero in living for source in _usable(r, hero)]),
        may_rest=not turn.activated,
    )


def _forced(r: Referee, question: ChooseAction) -> Answer | None:
    if question.points or question.uses:
        return None
    if question.heroes and any(reach.attacks(r, r.figures[question.active])):
        return None
    return Rest() if question.may_rest else Done()


def _usable(r: Referee, hero: Figure) -> dict[str, list[Ability]]:
    """By source: the potions and abilities that would do something now. An ability works once a turn."""
    abilities = [each for each in r.abilities(hero, "use") if (hero.id, each[0]) not in r.turn.used]
    if "no_potions" not in r.profile(hero).traits:
        for kind in dict.fromkeys([token.kind for token in r.scene.tokens if token.holder == hero.id]):
            abilities += abilities_of(kind, r.content.tokens[kind]) if kind in r.content.tokens else ()
    usable: dict[str, list[Ability]] = {}
    for source, effect in dict.fromkeys(abilities):
        if effect.when == "use" and triggers.applies(r, effect, Moment(hero)):
            usable.setdefault(source, []).append((source, effect))
    return usable


async def _act(r: Referee, answer: Answer) -> None:
    if isinstance(answer, Use):
        await _use(r, r.figures[answer.hero], answer.source)
        return
    assert isinstance(answer, Activate | Move | Attack)
    hero = r.figures[answer.hero]
    if not r.turn.active:
        if isinstance(answer, Move):
            r.turn.bound_for = hero.id, routes.end_of(hero.space, answer.steps)
        await _activate(r, hero)
        r.turn.bound_for = None
        if not hero.space or quests.ended(r):
            return
    if isinstance(answer, Move):
        r.turn.points[hero.id] -= await movement.walk(r, hero, answer.steps)
    elif isinstance(answer, Attack):
        try:
            reach.check_attack(r, answer)
        except Refused:
            return  # activating the hero has killed the target already
        await _attack(r, hero, answer)


async def _activate(r: Referee, hero: Figure) -> None:
    r.turn.active = hero.id
    r.turn.activated.append(hero.id)
    r.turn.points[hero.id] = r.turn.points.get(hero.id, 0) + MOVEMENT_POINTS
    r.say(Activated(hero.id))
    await triggers.fire(r, "activation_start", Moment(hero))
    for ally in r.heroes(hero.guild):
        if ally is not hero and r.abilities(ally, "ally_activates"):
            await triggers.fire(r, "ally_activates", Moment(ally, target=hero))
    await tokens.collect(r, hero)


async def _use(r: Referee, hero: Figure, source: str) -> None:
    abilities = _usable(r, hero)[source]
    if source in r.content.tokens:
        next(token for token in r.tokens_of(hero) if token.kind == source).holder = ""
    else:
        r.turn.used.add((hero.id, source))
    for _, effect in abilities:
        if effect.optional:
            await triggers.pay(r, hero, source, effect)
    await triggers.run(r, abilities, Moment(hero), paid=True)


async def _attack(r: Referee, hero: Figure, attack: Attack) -> None:
    target = r.figures[attack.target]
    for source in attack.boosts:
        if is_boost(r, source):
            actions.exhaust(r, hero, source)
    costs = [
        (source, effect) for source in attack.boosts for effect in boost_effects(r, source) if effect.optional
    ]
    unpaid = sum(effect.costs_wounds for _, effect in costs)
    ongoing = r.turn.own_attack = prepare(r, hero, target, "action", attack.card, attack.boosts, unpaid)
    if "spare_card" not in ongoing.modifiers:
        _spend(r, hero, attack.card)
    if hero.id in r.turn.moved:
        r.turn.points[hero.id] = 0  # 3.2: the move cannot be split round the attack
    for source, effect in costs:
        await triggers.pay(r, hero, source, effect)
    if hero.space:
        neighbours = r.close_to(hero)
        await resolution.resolve(r, ongoing)
        await reactions.react(r, ongoing, neighbours)


def _spend(r: Referee, hero: Figure, card: str) -> None:
    group = r.content.cards[card].group
    spare = sum(e.amount for _, e in r.abilities(hero, "always") if e.do == "second_use" and suits(e, group))
    held = next(held for held in hero.cards if held.card == card and not held.exhausted)
    if held.uses < spare:
        held.uses += 1
    else:
        actions.exhaust(r, hero, card)
