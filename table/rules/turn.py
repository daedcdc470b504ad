"""A turn: activate one hero, or rest (section 3)."""

from table.content import vocabulary as v
from table.rules import resting
from table.rules.answers import Activate, Answer, Attack, Done, Move, Rest, Use
from table.rules.board import movement, routes, spawning, tokens
from table.rules.campaign import quests
from table.rules.combat import declaring, reach
from table.rules.effects import marks, triggers
from table.rules.effects.conditions import Moment
from table.rules.effects.profiles import Ability, abilities_of
from table.rules.events import Activated, TurnStarted
from table.rules.questions import ChooseAction
from table.rules.referee import ANY_HERO, Grant, Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure


async def play_turn(r: Referee) -> None:
    scene, turn = r.scene, r.turn
    heroes = r.heroes(scene.active)
    scene.turn += 1
    r.say(TurnStarted(scene.active, scene.turn))
    turn.began_with = tuple([hero.id for hero in heroes if hero.space])
    marks.end_turn(r)  # of a turn that an override cut short
    for hero in heroes if "turn_start" in r.triggers(scene.active) else ():
        await triggers.fire(r, "turn_start", Moment(hero))
    grant = ANY_HERO
    while await _activation(r, grant) and turn.grants:
        grant = turn.grants.pop(0)
    marks.end_turn(r)
    if scene.spawn_tile and not scene.winner:
        await spawning.spawn(r)
    if scene.winner:
        r.state.phase = "result"
    elif scene.extra_turns:
        scene.extra_turns -= 1
    else:
        scene.active = r.left_of(scene.active)


async def _activation(r: Referee, grant: Grant) -> bool:
    """Whether the player made use of it."""
    turn = r.turn
    turn.begin_activation(grant)
    while not (r.scene.winner and quests.ended(r)):
        question = _choices(r, grant)
        answer = (None if question.points else _forced(r, question)) or await r.ask(question)
        if isinstance(answer, Rest):
            turn.rested = True
            await resting.rest(r, question.who)
            return True
        if isinstance(answer, Done):
            break
        if answer is not None:
            await _act(r, answer)
        if turn.active and tokens.awaited(r, hero := r.figures[turn.active]):
            await tokens.collect(r, hero)
    if turn.active:
        hero = r.figures[turn.active]
        await _end_move(r, hero)
        if r.abilities(hero, "activation_end"):
            await triggers.fire(r, "activation_end", Moment(hero, turn.own_attack))
        if "claim" in r.goals and tokens.undisturbed(r, hero):
            await quests.claim(r, hero)
    return bool(turn.active)


def _choices(r: Referee, grant: Grant) -> ChooseAction:
    turn, guild = r.turn, r.scene.active
    able, points, uses = [], {}, []
    carriers = {token.holder for token in r.scene.tokens}
    able_to_use = not r.triggers(guild).isdisjoint(("use", "action"))
    for hero in r.heroes(guild):
        if not hero.space:
            continue
        key = hero.id
        if turn.active:
            acts, left = key == turn.active, turn.points.get(key, 0)
        else:
            acts = key not in turn.activated and (not grant.heroes or key in grant.heroes)
            left = r.movement(hero) if acts else 0
        if acts:
            able.append(key)
        if left:
            points[key] = left
        if key in carriers or able_to_use:
            for source in _usable(r, hero, acts and grant.attacks):
                uses.append(Use(key, source))
    return ChooseAction(
        who=guild,
        rule="3.2" if turn.activated else "3.1",
        active=turn.active,
        heroes=tuple(able) if turn.attacks > 0 else (),
        points=points,
        uses=tuple(uses),
        may_rest=not (turn.activated or turn.rested),
    )


def _forced(r: Referee, question: ChooseAction) -> Answer | None:
    if question.uses or (question.heroes and not question.active):
        return None
    if question.heroes and any(reach.attacks(r, r.figures[question.active])):
        return None
    return Rest() if question.may_rest else Done()


def _usable(r: Referee, hero: Figure, acting: bool) -> dict[str, list[Ability]]:
    """By source: the potions and abilities that would do something now. An ability works once a turn.

    `acting`: the hero is the active one, or may become it.
    """
    profile = r.profile(hero)
    abilities = [*profile.abilities.get("use", ()), *(profile.abilities.get("action", ()) if acting else ())]
    if abilities:
        abilities = [each for each in abilities if (hero.id, each[0]) not in r.turn.used]
    if profile.potions and (acting or r.first_edition):  # 8.2
        for kind in dict.fromkeys([token.kind for token in r.scene.tokens if token.holder == hero.id]):
            abilities += abilities_of(kind, r.content.tokens[kind]) if kind in r.content.tokens else ()
    usable: dict[str, list[Ability]] = {}
    for source, effect in abilities:
        if not isinstance(effect, v.Action) or effect.when not in ("use", "action"):
            continue
        second_copy = source in usable and (source, effect) in usable[source]
        if not second_copy and triggers.applies(r, source, effect, Moment(hero)):
            usable.setdefault(source, []).append((source, effect))
    return usable


def activates(r: Referee, use: Use) -> bool:
    """Whether only the active hero can use it, so that using it activates the hero (8.2)."""
    if use.source in r.content.tokens:
        return not r.first_edition
    return any(source == use.source for source, _ in r.abilities(r.figures[use.hero], "action"))


async def _act(r: Referee, answer: Answer) -> None:
    assert isinstance(answer, (Activate, Move, Attack, Use))
    hero = r.figures[answer.hero]
    if not r.turn.active and (not isinstance(answer, Use) or activates(r, answer)):
        if isinstance(answer, Move):
            r.turn.bound_for = hero.id, routes.end_of(hero.space, answer.steps)
        await _activate(r, hero)
        r.turn.bound_for = None
        if not hero.space or quests.ended(r):
            return
    if isinstance(answer, Move):
        await movement.walk(r, hero, answer.steps)
        if hero.id == r.turn.active and not r.turn.points[hero.id]:
            await _end_move(r, hero)
    elif isinstance(answer, Use):
        await _use(r, hero, answer.source)
    elif isinstance(answer, Attack):
        await _end_move(r, hero)
        try:
            reach.check_attack(r, answer)
        except Refused:
            return  # activating the hero, or ending its move, has killed the target already
        await declaring.with_card(r, hero, answer)


async def _activate(r: Referee, hero: Figure) -> None:
    r.turn.active = hero.id
    r.turn.activated.append(hero.id)
    r.turn.points[hero.id] = r.turn.points.get(hero.id, 0) + r.movement(hero)
    r.say(Activated(hero.id))
    profile = r.profile(hero)
    if profile.move:
        r.worked.update(profile.stats)
    if "activation_start" in profile.abilities:
        await triggers.fire(r, "activation_start", Moment(hero))
    for ally in r.heroes(hero.guild) if "ally_activates" in r.triggers(hero.guild) else ():
        if ally is not hero:
            await triggers.fire(r, "ally_activates", Moment(ally, target=hero))
    if tokens.awaited(r, hero):
        await tokens.collect(r, hero)


async def _end_move(r: Referee, hero: Figure) -> None:
    """A move ends when its points run out, when the hero attacks, or with the activation; and only once."""
    if hero.id in r.turn.walked and not r.turn.move_ended:
        r.turn.move_ended = True
        if r.abilities(hero, "move_end"):
            await triggers.fire(r, "move_end", Moment(hero))


async def _use(r: Referee, hero: Figure, source: str) -> None:
    if not (abilities := _usable(r, hero, hero.id == r.turn.active).get(source)):
        return  # activating the hero has done the job already
    if source in r.content.tokens:
        next(token for token in r.tokens_of(hero) if token.kind == source).holder = ""
    elif not all(isinstance(effect, v.Action) and effect.limit == "figure" for _, effect in abilities):
        r.turn.used.add((hero.id, source))
    for _, effect in abilities:
        if effect.cost:
            await triggers.pay(r, hero, source, effect.cost)
    await triggers.run(r, abilities, Moment(hero), paid=True)
