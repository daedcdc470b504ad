"""Sight against an oracle that walks the line in exact fractions."""

from fractions import Fraction
from itertools import pairwise, product
from math import floor
from random import Random

import pytest

from table.content.drawing import edge_between, position, space_at
from table.content.packs import base_box
from table.rules.campaign import start
from table.rules.state import Figure


def spaces_along(origin, goal):
    (x0, y0), (x1, y1) = ((x + Fraction(1, 2), y + Fraction(1, 2)) for x, y in map(position, (origin, goal)))
    cuts = {Fraction(0), Fraction(1)}
    for start_at, end_at in ((x0, x1), (y0, y1)):
        low, high = sorted((start_at, end_at))
        cuts |= {(line - start_at) / (end_at - start_at) for line in range(floor(low) + 1, floor(high) + 1)}
    middles = ((one + other) / 2 for one, other in pairwise(sorted(cuts)))
    return [(floor(x0 + (x1 - x0) * t), floor(y0 + (y1 - y0) * t)) for t in middles]


def oracle(r, line, goal):
    plan = r.board.plan

    def passes(one, other):
        here, there = space_at(*one), space_at(*other)
        edge = edge_between(here, there)
        clear = there in plan.spaces and (there == goal or len(r.at[there]) < 2)
        return clear and (edge not in plan.walls or r.scene.open_doors.get(edge, False))

    def crosses(one, other):
        if one[0] == other[0] or one[1] == other[1]:
            return passes(one, other)
        return any(
            passes(one, side) and passes(side, other) for side in ((one[0], other[1]), (other[0], one[1]))
        )

    return all(crosses(one, other) for one, other in pairwise(line))


LINES = {}


@pytest.mark.parametrize("scenario", base_box().scenarios)
def test_every_pair_of_spaces_bare_and_with_monsters_and_random_doors(scenario):
    bare, crowded, rng = (
        start.laid_out(base_box(), scenario, False),
        start.laid_out(base_box(), scenario),
        Random(1),
    )
    crowded.scene.open_doors = {door: rng.random() < 0.7 for door in crowded.scene.open_doors}
    hero = Figure("hero", "hero", "blue")
    for pair in product(bare.board.plan.spaces, repeat=2):
        line = LINES.get(pair) or LINES.setdefault(pair, spaces_along(*pair))
        for r in (bare, crowded):
            assert r.sees(hero, pair[1], pair[0]) == oracle(r, line, pair[1]), pair
