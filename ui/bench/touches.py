"""Whole campaigns by touch alone, with real dice: each touch on a page is counted."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from table.controller import commands
from table.controller.core import Controller
from ui.bench import Figure
from ui.pages.routes import viewer_of
from ui.virtual.by_touch import ByTouch
from ui.virtual.games import demo_game
from ui.virtual.thumb import Thumb

CAMPAIGNS = {101: 2, 102: 3, 103: 4, 104: 2, 105: 3, 106: 4}  # players, by seed
TARGETS = {1: 5, 4: 7}  # by level


def campaign(players: int, seed: int) -> ByTouch:
    with tempfile.TemporaryDirectory() as folder:
        table = Controller(Path(folder, "settings.toml"), Path(folder), seed=seed)
        table.send(commands.NewGame(demo_game(players, scenario=""))).result()
        played = ByTouch(Thumb(viewer_of(table)), Random(seed))
        while played.thumb.game.question:
            played.play_on()
        table.close()
    return played


def measure() -> Iterator[Figure]:
    played = [campaign(players, seed) for seed, players in CAMPAIGNS.items()]
    turns = sum((each.turns for each in played), Counter[int]())
    touches = sum((each.touches for each in played), Counter[tuple[int, str]]())
    for level, count in sorted(turns.items()):
        total = sum(made for (at, _why), made in touches.items() if at == level)
        yield Figure(
            f"touches a turn at level {level}, over {count} turns", total / count, "", TARGETS.get(level)
        )
    yield Figure(
        "touches between two scenarios", sum(each.between for each in played) / len(played) / len(turns), ""
    )
