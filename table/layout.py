"""A scenario's map, described for the camera, which knows no rules."""

from table.content.drawing import position, read_plan
from table.content.scenario import Scenario
from vision.locate.layout import TILE, Layout


def layout_of(scenario: Scenario) -> Layout:
    plan = read_plan(scenario.map)
    walls = (wall.split("|") for wall in plan.walls)
    return Layout(
        spaces=frozenset(map(position, plan.spaces + plan.blocked)),
        walls=frozenset((position(one), position(other)) for one, other in walls),
        blocked=frozenset(map(position, plan.blocked)),
        tiles={
            (col * TILE, row * TILE): tile.partition("@")[0]
            for row, line in enumerate(scenario.tiles)
            for col, tile in enumerate(line.split())
            if tile != "-"
        },
    )
