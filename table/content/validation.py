"""Mistakes that only show when an entry is held against its map and the rest of the box."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from table.content import scenario as s
from table.content.drawing import Plan, read_plan
from table.content.limits import MAX_DICE, MAX_MOVE
from table.content.model import Card, Content, Entry, ExplorationToken, Monster
from table.content.reading import suggestion
from table.content.vocabulary import Effect, Modifier, Trait

RESERVED = ("face_down", "prize", *get_args(s.Colour))
_ONLY_WHEN: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(get_args(Trait), ("always",)),
    **dict.fromkeys(get_args(Modifier), ("attack",)),
    "dice": ("attack", "defend"),
    "double_dice": ("attack", "defend"),
    "saves_per_crit": ("defend",),
    "reroll_attack": ("defend",),
    "target": ("attack", "attack_roll"),
    "mines": ("attack_roll", "strike"),
}
_NEEDS_A_TARGET = ("target", "attacker", "enemies_by_target")
_HAS_NO_TARGET = ("always", "use", "turn_start", "activation_start", "activation_end", "move", "reveal")
_BEFORE_THE_ROLL = (*_HAS_NO_TARGET, "ally_activates", "enemy_leaves", "attack", "kill")


class Names:
    """What the entries make known besides their ids, gathered once for all of them."""

    def __init__(self, content: Content) -> None:
        self.groups = {card.group for card in content.cards.values()}
        self.tags = {tag for monster in content.monsters.values() for tag in monster.tags}
        self.foes = {"hero", "monster", *content.monsters, *self.tags}


def mistakes(content: Content, names: Names, section: str, key: str) -> Iterator[str]:
    entry = getattr(content, section)[key]
    others = [name for name in content.__struct_fields__ if name != section and key in getattr(content, name)]
    if others or key in RESERVED:
        yield f"this id is already used by {others[0] if others else 'the table itself'}"
    if isinstance(entry, s.Scenario):
        yield from _scenario(content, names, entry)
    elif isinstance(entry, Entry):
        yield from _entry(content, names, entry)


def _entry(content: Content, names: Names, entry: Entry) -> Iterator[str]:
    effects = entry.effects
    if isinstance(entry, Monster):
        effects += tuple(effect for card in entry.levels for effect in card.effects)
        yield from _known("figure", [entry.figure], content.monsters)
    if isinstance(entry, Card):
        if entry.attacks != bool(entry.dice):
            yield "dice: a melee or ranged card needs some, and other cards add theirs through an effect"
        if not (entry.dice or entry.defense or entry.life or entry.rerolls or effects):
            yield "this card does nothing"
    for number, effect in enumerate(effects, 1):
        for cause in _effect(names, effect, isinstance(entry, ExplorationToken)):
            yield f"effects no. {number}: {cause}"


def _effect(names: Names, effect: Effect, on_token: bool) -> Iterator[str]:
    allowed = _ONLY_WHEN.get(effect.do)
    if allowed and effect.when not in allowed:
        yield f'do = "{effect.do}" works only with when = {" or ".join(allowed)}'
    elif not allowed and effect.when in ("always", "defend"):
        yield f'do = "{effect.do}" does not work with when = "{effect.when}"'
    if effect.when != "use" and on_token != (effect.when == "reveal"):
        yield 'a token acts when = "use" or "reveal", and only a token is revealed'
    if effect.do == "reroll_attack" and not effect.optional:
        yield "reroll_attack needs a cost"
    if effect.to in _NEEDS_A_TARGET and effect.when in _HAS_NO_TARGET:
        yield f'there is no {effect.to} when = "{effect.when}"'
    if effect.when in _BEFORE_THE_ROLL and {effect.per, *effect.only} & {"crit", "hit", "wound", "save"}:
        yield f'no dice have been rolled when = "{effect.when}"'
    most = {"dice": MAX_DICE, "double_dice": 3, "move": MAX_MOVE}.get(effect.do)
    if most and effect.amount > most:
        yield f"amount: at most {most}"
    yield from _known("group", (*effect.group, *effect.not_group), names.groups)
    yield from _known("against", effect.against, names.foes)


def _known(key: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in dict.fromkeys(names):
        if name and name not in known:
            yield f"{key}: there is no {name}{suggestion(name, known)}"


def _on_map(key: str, spaces: Iterable[str], plan: Plan) -> Iterator[str]:
    for space in dict.fromkeys(spaces):
        if space not in plan.spaces:
            yield f"{key}: {space or 'an empty name'} is not a space of the map"


def _scenario(content: Content, names: Names, scenario: s.Scenario) -> Iterator[str]:
    try:
        plan = read_plan(scenario.map)
    except ValueError as error:
        yield str(error)
        return
    standing = Counter(space for spaces in scenario.monsters.values() for space in spaces)
    for area in "1234":
        if sum(max(0, 2 - standing[space]) for space in plan.start.get(area, ())) < 3:
            yield f"map: starting area {area} needs room for three heroes (two spaces marked {area})"
    yield from (f"monsters: more than two stand on {space}" for space, count in standing.items() if count > 2)
    yield from _known("monsters", (kind or '""' for kind in scenario.monsters), content.monsters)
    yield from _known("boxed", scenario.boxed, content.monsters)
    yield from _known("guild_tokens", scenario.guild_tokens, plan.start)
    yield from _on_map("monsters", standing, plan)
    yield from _on_map("exploration", scenario.exploration, plan)
    yield from _on_map("spawn", scenario.spawn, plan)
    yield from _on_map("quest_tokens", scenario.quest_tokens.values(), plan)
    yield from _on_map("guild_tokens", scenario.guild_tokens.values(), plan)
    yield from _on_map("portals", (space for spaces in scenario.portals.values() for space in spaces), plan)
    if len(scenario.spawn) > 5:
        yield "spawn: there are only five spawn tokens"
    if len(scenario.hidden_quest_tokens) > len(scenario.exploration):
        yield "hidden_quest_tokens: there are more of them than exploration spaces"
    yield from _tiles(scenario, plan)
    if not scenario.quests:
        yield "quests: nobody can win without one"
    arrivals = (rule.monster for rule in scenario.rules if isinstance(rule, s.Ambush | s.Summoning))
    met = {*scenario.monsters, *arrivals}
    laid = {*scenario.quest_tokens, *scenario.hidden_quest_tokens}
    for key, quest in scenario.quests.items():
        causes = [*_quest(content, plan, met, key, quest)]
        if not scenario.guild_tokens:
            causes += (
                f"tokens: no {colour} token is laid out" for colour in quest.tokens if colour not in laid
            )
        yield from (f"quests.{key}.{cause}" for cause in causes)
    for number, rule in enumerate(scenario.rules, 1):
        yield from (f"rules no. {number}: {cause}" for cause in _rule(content, names, scenario, plan, rule))


def _tiles(scenario: s.Scenario, plan: Plan) -> Iterator[str]:
    rows = [row.split() for row in scenario.tiles]
    if rows and (3 * len(rows) != plan.rows or any(3 * len(row) != plan.columns for row in rows)):
        yield f"tiles: they do not cover the map's {plan.columns} by {plan.rows} spaces"
    for tile in (tile for row in rows for tile in row):
        if not re.fullmatch(r"-|\d{1,2}[A-Z]@(0|90|180|270)", tile):
            yield f"tiles: write {tile} as number, side and turn, such as 8A@90, or as - for a gap"


def _quest(content: Content, plan: Plan, monsters: set[str], key: str, quest: s.Quest) -> Iterator[str]:
    if not re.fullmatch(r"[\w-]+", key):
        yield "id: use letters, digits, - and _"
    yield from _known("monsters", quest.monsters, monsters)
    yield from _known("reward", [quest.reward], content.cards)
    yield from _known("title", [quest.title], content.titles)
    yield from _on_map("to", quest.to, plan)
    if quest.goal != "kill" and not quest.tokens:
        yield f'tokens: goal = "{quest.goal}" needs some'


def _rule(content: Content, names: Names, scenario: s.Scenario, plan: Plan, rule: s.Rule) -> Iterator[str]:
    known: dict[str, Collection[str]] = {
        "title": content.titles,
        "unless_title": content.titles,
        "monster": content.monsters,
        "token": content.tokens,
        "colour": scenario.portals,
        "door": [door for door, state in plan.doors.items() if state == "locked"],
        "space": plan.spaces,
        "tag": names.tags,
    }
    for key in rule.__struct_fields__:
        if key in known and (getattr(rule, key) or key != "unless_title"):
            yield from _known(key, [getattr(rule, key) or '""'], known[key])
    if isinstance(rule, s.Hideout):
        yield from _known("prizes", (prize or '""' for prize in rule.prizes), content.cards)
    if isinstance(rule, s.Uprising):
        yield from _on_map("spaces", (space for spaces in rule.spaces.values() for space in spaces), plan)
    if isinstance(rule, s.Hazard):
        yield from (cause for effect in rule.effects for cause in _effect(names, effect, on_token=True))
