"""Random play, beside python-chess's if that is installed (the `bench` extra)."""

import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import count, islice
from random import Random

from table.bots import matches
from table.content.packs import base_box
from table.rules import start
from table.rules.game import Game
from ui.bench import Figure

DECISIONS = 40_000


def ours(rng: Random) -> Iterator[object]:
    players = matches.players(4)
    for _ in count():
        game = Game(base_box(), start.new_scenario(players, "district_of_hammers"))
        yield from matches.play_out(game, {player.guild: "random" for player in players}, rng)


def theirs(rng: Random) -> Iterator[object]:
    import chess

    for _ in count():
        board = chess.Board()
        while board.fullmove_number < 150 and (moves := list(board.legal_moves)):
            yield board.push(rng.choice(moves))


def rate(play: Callable[[Random], Iterator[object]]) -> float:
    began = time.process_time()
    return sum(1 for _ in islice(play(Random(1)), DECISIONS)) / (time.process_time() - began)


def measure() -> Iterator[Figure]:
    base_box()
    speed = rate(ours)
    yield Figure("random play", speed, "decisions/s")
    if find_spec("chess"):
        yardstick = rate(theirs)
        yield Figure("python-chess's random play", yardstick, "decisions/s")
        yield Figure("ours over python-chess's", speed / yardstick, "times", at_least=0.5)
