"""Random play, beside python-chess's if that is installed (the `bench` extra)."""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count
from random import Random

from table.bots import matches
from table.content.packs import base_box
from table.rules.campaign import start
from table.rules.game import Game
from ui.bench import Figure

DECISIONS = 40_000
ROUNDS = 20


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


def rates(*plays: Iterator[object]) -> list[float]:
    """In short turns, so that a busy moment of the machine slows each alike."""
    seconds = [0.0] * len(plays)
    for _ in range(ROUNDS):
        for n, play in enumerate(plays):
            began = time.process_time()
            for _ in range(DECISIONS // ROUNDS):
                next(play)
            seconds[n] += time.process_time() - began
    return [DECISIONS / each for each in seconds]


def measure() -> Iterator[Figure]:
    base_box()
    plays = (ours, theirs) if find_spec("chess") else (ours,)
    speed, *others = rates(*(play(Random(1)) for play in plays))
    yield Figure("random play", speed, "decisions/s")
    for yardstick in others:
        yield Figure("python-chess's random play", yardstick, "decisions/s")
        yield Figure("ours over python-chess's", speed / yardstick, "times", at_least=0.59)
