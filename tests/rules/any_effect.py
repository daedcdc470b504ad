"""Effects made up at random, and a search for a position in which two of them play differently."""

from functools import cache
from random import Random
from typing import get_args

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from table.content import grammar
from table.content import vocabulary as v
from table.content.model import Card, ExplorationToken
from table.rules import answers as a
from table.rules import events as e
from table.rules import legal
from table.rules import questions as q
from table.rules.board import routes
from table.rules.campaign import loadout
from table.rules.combat import dice, reach
from table.rules.game import Game
from table.rules.state import FACE_DOWN, Figure, Held, State, Token
from tests.rules.board import PLAIN, Table

KINDS = get_args(v.AnyEffect)
VARIED = [kind for kind in KINDS if kind is not v.FreeSteps]  # which accepts no key at all
BEARERS = ("hero", "hero", "hero", "card", "weapon", "boost", "monster", "potion", "trap")
WORDS = {
    **dict.fromkeys(("group", "not_group"), ("sword", "bow", "magic")),
    **dict.fromkeys(("against", "among"), ("hero", "monster", "minion", "villain", "orc")),
}
COSTS = (None, v.Cost(wounds=1), v.Cost(wounds=2), v.Cost(exhaust=True), v.Cost(points=1), v.Cost(curse=True))
SHAPE = ("when", "to", "pick")  # few effects are accepted unless these are set


# Making effects up


@cache
def keys_of(kind):
    """A reminder's text is for people; the engine has no use for it."""
    return {field.name: field for field in inspect.type_info(kind).fields if field.name != "text"}


def any_value(rng, kind, key):
    node = keys_of(kind)[key].type
    if key in ("also", "gives"):
        family = v.Action if key == "also" else v.Trait | v.Modifier
        return (
            made_up(rng, rng.choice([each for each in KINDS if issubclass(each, family)]), key == "gives"),
        )
    if key in ("cost", "amount"):
        return rng.choice(COSTS if key == "cost" else (1, 1, 2, 3, -1, v.ALL))
    if isinstance(node, inspect.CollectionType):
        words = rng.sample(WORDS.get(key) or node.item_type.values, rng.choice((0, 1, 1, 1, 2)))
        return tuple(sorted(words))  # in another order they would be the same key
    return rng.random() < 0.5 if isinstance(node, inspect.BoolType) else rng.choice(node.values)


def made_up(rng, kind, shaped=True):
    keys = keys_of(kind)
    chosen = [key for key in keys if keys[key].required or (shaped and key in SHAPE and rng.random() < 0.7)]
    chosen += rng.sample(list(keys), rng.randint(0, 2))
    values = {key: any_value(rng, kind, key) for key in chosen}
    return kind(**values, **{"text": {"en": "Do it"}} if kind is v.Remind else {})


def accepted(effect, bearer):
    """As `check` has it: the limits of each key, then the grammar."""
    if any(grammar.mistakes(effect, bearer)):
        return False
    try:
        return msgspec.convert(msgspec.to_builtins(effect), v.AnyEffect) == effect
    except msgspec.ValidationError:
        return False


def any_accepted(rng, kind):
    while not accepted(effect := made_up(rng, kind), bearer := rng.choice(BEARERS)):
        pass
    return effect, bearer


def with_a_key_changed(rng, effect):
    while True:
        key = rng.choice(list(keys_of(type(effect))))
        if (changed := replace(effect, **{key: any_value(rng, type(effect), key)})) != effect:
            return changed


def any_pair(seed):
    """Two accepted effects that differ in one key, and their bearer. The seeds go through the verbs."""
    rng = Random(seed)
    while True:
        effect, bearer = any_accepted(rng, VARIED[seed % len(VARIED)])
        for _ in range(10):
            if accepted(changed := with_a_key_changed(rng, effect), bearer):
                return effect, changed, bearer


# Positions. The effect is that of blue's hero A, of something that it holds, or of the orcs.

MAP = Table(
    """
    .  .  .  .  .
    .  . | .  .  .
    .  .  .  . [] .
    """
).game
SPACES = [space for space in MAP.referee.at if space[1] != "4"]
WEAPONS = {
    f"{kind}_{group}": Card(name={"en": group}, kind=kind, group=group, deck=1, dice=3)
    for kind, group in (
        ("melee", "sword"),
        ("ranged", "sword"),
        ("melee", "axe"),
        ("ranged", "bow"),
        ("melee", "magic"),
        ("ranged", "magic"),
    )
}
RING, BOOST, CLEAVE, APOCALYPSE = "01-06", "01-07", "04-14", "05-13"
HELPERS = {  # some effects tell only beside another
    effect.verb: Card(name={"en": "Helper"}, kind="permanent", deck=1, effects=(effect,))
    for effect in (
        v.ExtraAttack(when="activation_start"),
        v.ExtraActivation(when="activation_start"),
        v.Uses(),
        v.Reaches(how="diagonal"),
    )
}
MONSTERS = ("orc_marauder", "orc_marauder", "orc_captain", "goblin_archer", "schmetterling")


def content_with(effect, bearer):
    box, effects, name = MAP.content, (effect,), {"en": "It"}
    heroes = dict.fromkeys(box.heroes, replace(PLAIN, life=6, defense=2))
    cards, monsters, tokens = box.cards | WEAPONS | HELPERS, dict(box.monsters), dict(box.tokens)
    armoured = tuple(replace(card, defense=1) for card in monsters["orc_captain"].levels)
    monsters["orc_captain"] = replace(monsters["orc_captain"], attack="ranged", levels=armoured)
    cards["it"] = Card(name=name, kind="boost" if bearer == "boost" else "permanent", deck=1)
    if bearer == "hero":
        heroes["A"] = replace(heroes["A"], effects=effects)
    elif bearer in ("card", "boost"):
        cards["it"] = replace(cards["it"], effects=effects)
    elif bearer == "weapon":
        cards |= {f"its_{key}": replace(card, effects=effects) for key, card in WEAPONS.items()}
    elif bearer == "monster":
        for key in ("orc_marauder", "orc_captain"):
            levels = tuple(replace(card, defense=2, life=5, overkill=7) for card in monsters[key].levels)
            monsters[key] = replace(monsters[key], effects=effects, levels=levels)
    else:
        tokens["its"] = ExplorationToken(name=name, kind=bearer, effects=effects)
    return replace(box, heroes=heroes, cards=cards, monsters=monsters, tokens=tokens)


def any_position(rng, bearer):
    state = msgspec.json.decode(MAP.checkpoint, type=State)
    scene, crowd, hardship = state.scene, rng.uniform(0.3, 1), rng.choice((0.15, 0.5, 0.8))
    room = rng.sample(SPACES[: rng.choice((6, 10, 15))] * 2, 11)

    def maybe(chance=hardship):
        return rng.random() < chance

    for hero in state.figures.values():
        it = hero.id == "A"
        weapons = rng.sample(list(WEAPONS), rng.randint(1, 3) + it)
        weapons[0] = "its_" * (it and bearer == "weapon") + weapons[0]
        others = [RING] * maybe(0.4) + [card for card in (BOOST, CLEAVE, APOCALYPSE, *HELPERS) if maybe(0.15)]
        others += ["it"] * (it and bearer == "boost" and maybe())
        hero.cards = [Held(card, card != weapons[0] and maybe()) for card in weapons + others] + [
            Held("it")
        ] * it
        hero.exhausted, hero.deaths = maybe(0.1 if it else hardship), rng.randint(1, 3) * maybe(hardship / 2)
        hero.curse = "system_shock" * maybe(hardship / 2)
        if maybe(0.1 if it else hardship / 2):
            hero.space, hero.deaths = "", 1 + hero.deaths
            continue
        hero.space, hero.wounds = (
            room.pop() if it or maybe(crowd) else hero.space,
            rng.randint(1, 5) * maybe(),
        )
        scene.tokens += [Token(kind, holder=hero.id) for kind in ("chest_1", "healing") if maybe(0.3)]
    for number, kind in enumerate(MONSTERS):
        monster = state.figures[f"{kind}#{number}"] = Figure(f"{kind}#{number}", kind)
        if maybe(crowd if bearer != "monster" or number else 1):
            monster.space, monster.wounds = (
                room.pop(),
                rng.randint(1, 4 if bearer == "monster" else 1) * maybe(),
            )
            monster.wounds *= kind != "goblin_archer"
        elif len(scene.spawn_tile) < 4:
            scene.spawn_tile.append(monster.id)
    if bearer == "potion" and state.figures["A"].space:
        scene.tokens.append(Token("its", holder="A"))
    scene.tokens += [Token(FACE_DOWN, space) for space in SPACES if bearer in ("trap", "potion")]
    for guild, score in scene.scores.items():
        score.quests = [f"pvp:{other}" for other in ("blue", "red", "green") if other != guild and maybe()]
    scene.slayers, scene.active, scene.level = (
        ["A"] * rng.randrange(3),
        rng.choice(("blue", "blue", "red")),
        3,
    )
    return msgspec.json.encode(state)


def any_answer(game, rng):
    """Chance is generous with crits, and the players are busy with A."""
    r, question = game.referee, game.question
    match question:
        case q.Roll(owed=0):
            return a.Done()
        case q.Roll():
            die = dice.die_for(question)
            faces = (*die, *dice.CRITS[question.purpose == "defense" :][:1], question.success or die[0])
            return a.Thrown(tuple(rng.choices(faces, k=question.owed)))
        case q.Draw():
            return a.PickMany(tuple(rng.sample(question.deck, question.count)))
        case q.Reveal():
            return a.Pick("its")
        case q.ChooseAction():
            return any_action(r, question, rng)
    options = legal.options(r, question)
    return rng.choice(options[: max(1, len(options) // 2)] if rng.random() < 0.5 else options)


def any_action(r, question, rng):
    able = list(dict.fromkeys((*question.heroes, *question.points)))
    hero = r.figures["A" if "A" in able and rng.random() < 0.75 else rng.choice(able)] if able else None
    attacks = list(reach.attacks(r, hero)) if hero and hero.id in question.heroes else []
    steps = routes.routes(r, hero, min(2, question.points.get(hero.id, 0))) if hero else []
    kinds = [
        *[[each for each in attacks if each.target == "A" or each.card.startswith("its")] or attacks] * 3,
        attacks,
        *[[a.Move(hero.id, route.steps) for route in steps]] * 3,
        *[[use for use in question.uses if use.source != "healing"]] * 4,
        list(question.uses),
        [a.Rest() if question.may_rest else a.Done()],
    ]
    answer = rng.choice(rng.choice([options for options in kinds if options]))
    if isinstance(answer, a.Attack):
        return replace(answer, boosts=tuple(each for each in reach.boosts(r, answer) if rng.random() < 0.8))
    return answer


def told_apart(one, other, bearer, rng, positions):
    """Whether the same answers lead to other questions or another state, or are refused by one alone."""
    contents = [content_with(effect, bearer) for effect in (one, other)]
    for number in range(positions):
        position = any_position(rng, bearer)
        games = [Game.resume(content, position) for content in contents[:: 1 if number % 2 else -1]]
        if (
            len(
                {
                    loadout.slots(game.referee, game.state.figures["A"], ["ranged_magic"] * 4 + held(game))
                    for game in games
                }
            )
            > 1
        ):
            return True
        said = [game.opening for game in games]
        while True:
            seen = [
                (game.question, game.snapshot(), [each for each in events if isinstance(each, e.Reminded)])
                for game, events in zip(games, said, strict=True)
            ]
            if seen[0] != seen[1]:
                return True
            if games[0].state.scene.turn > 3 or games[0].state.phase != "turn":
                break
            answer = any_answer(games[0], rng)
            if games[0].allows(answer) != games[1].allows(answer):
                return True
            if not games[0].allows(answer):  # two boosts that each exhaust the hero
                continue
            said = [game.play(answer) for game in games]
    return False


def held(game):
    return [each.card for each in game.state.figures["A"].cards]
