"""A scenario's map, described for the camera, which knows no rules."""

from collections.abc import Iterable

from table.content.drawing import position, read_plan
from table.content.scenario import Scenario
from vision.locate.layout import TILE, Edge, Layout


def layout_of(scenario: Scenario) -> Layout:
    plan = read_plan(scenario.map)
    tokens = [*scenario.exploration, *scenario.spawn, *scenario.quest_tokens.values()]
    tokens += [space for spaces in scenario.portals.values() for space in spaces]
    return Layout(
        spaces=frozenset(map(position, plan.spaces + plan.blocked)),
        walls=_edges(plan.walls),
        doors=_edges(plan.doors),
        blocked=frozenset(map(position, plan.blocked)),
        tokens=frozenset(map(position, tokens)),
        tiles={
            (col * TILE, row * TILE): tile.partition("@")[0]
            for row, line in enumerate(scenario.tiles)
            for col, tile in enumerate(line.split())
            if tile != "-"
        },
    )


def _edges(names: Iterable[str]) -> frozenset[Edge]:
    return frozenset((position(one), position(other)) for one, other in (name.split("|") for name in names))
