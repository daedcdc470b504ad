"""Mistakes that only show when an entry is held against its map and the rest of the box."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import get_args

from table.content import grammar
from table.content import scenario as s
from table.content.boxes import EVERY_BOX
from table.content.drawing import Plan, read_plan
from table.content.model import Card, Content, Entry, Hero, Monster
from table.content.reading import suggestion
from table.content.vocabulary import Action, Effects, nested

RESERVED = ("face_down", "prize", *get_args(s.Colour))
# Those of the expansions' weapons too: heroes name them, and an owner's pack may hold such cards.
WEAPONS = ("sword", "axe", "hammer", "lance", "exotic", "bow", "thrown", "bomb", "magic")


class Names:
    """What the entries make known besides their ids, gathered once for all of them."""

    def __init__(self, content: Content) -> None:
        self.groups = {card.group for card in content.cards.values()} | set(WEAPONS)
        self.tags = {tag for monster in content.monsters.values() for tag in monster.tags}
        self.foes = {"hero", "monster", "minion", "villain", *content.monsters, *self.tags}


def mistakes(content: Content, names: Names, section: str, key: str, version: int) -> Iterator[str]:
    """Version 1 had a looser grammar, which was checked as its effects were translated."""
    entry = getattr(content, section)[key]
    sections = [name for name in content.__struct_fields__ if name not in (section, "boxes")]
    others = [name for name in sections if section != "boxes" and key in getattr(content, name)]
    if others or key in RESERVED or (section, key) == ("boxes", EVERY_BOX):
        yield f"this id is already used by {others[0] if others else 'the table itself'}"
    if isinstance(entry, s.Scenario):
        yield from _scenario(content, names, entry)
        for number, rule in enumerate(entry.rules, 1):
            if isinstance(rule, s.Hazard):
                causes = _effects(names, rule.effects, "trap", version)
                yield from (f"rules no. {number}: {cause}" for cause in causes)
    elif isinstance(entry, Entry):
        yield from _entry(content, names, entry, version)


def _entry(content: Content, names: Names, entry: Entry, version: int) -> Iterator[str]:
    effects = entry.effects
    if isinstance(entry, Monster):
        effects += tuple(effect for card in entry.levels for effect in card.effects)
        yield from _known("figure", [entry.figure], content.monsters)
    if isinstance(entry, Hero | Card):
        yield from _known("box", [entry.box or '""'], content.boxes)
    if isinstance(entry, Card):
        if entry.attacks != bool(entry.dice):
            yield "dice: a melee or ranged card needs some, and other cards add theirs through an effect"
        if version > 1 and not (entry.dice or entry.defense or entry.life or entry.rerolls or effects):
            yield "this card does nothing"
    yield from _effects(names, effects, grammar.bearer_of(entry), version)


def _effects(names: Names, effects: Effects, bearer: grammar.Bearer, version: int) -> Iterator[str]:
    for number, effect in enumerate(effects, 1):
        causes = [*islice(grammar.mistakes(effect, bearer), 1)] if version > 1 else []
        for part in (effect, *nested(effect)):
            causes += _known("group", (*part.group, *part.not_group), names.groups)
            causes += _known("against", part.against, names.foes)
            causes += _known("among", part.among if isinstance(part, Action) else (), names.foes)
        yield from (f"effects no. {number}: {cause}" for cause in causes)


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
