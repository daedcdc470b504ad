"""How well and how fast the hard rival plays."""

import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import quantiles

from table.bots import matches
from table.content.packs import base_box
from table.rules.campaign import progress, start
from table.rules.game import Game
from ui.bench import Figure

GAMES = 400


def duel(number: int) -> tuple[bool, list[float]]:
    """Whether the hard rival won, and its seconds for each turn. Scenarios and seats rotate."""
    content, players = base_box(), matches.players(2)
    key, scenario = list(content.scenarios.items())[number // 2 % len(content.scenarios)]
    game = Game(content, start.new_scenario(players, key, 1 + progress.CIRCLES.index(scenario.circle)))
    rival, rng = players[number % 2].guild, Random(number)
    thinking: Counter[int] = Counter()
    while game.question and game.state.scene.turn <= matches.LONGEST:
        its_own, began = game.question.who == rival, time.process_time_ns()
        answer = matches.answer_of("hard" if its_own else "greedy", game, rng)
        if its_own and game.state.scene.active == rival:
            thinking[game.state.scene.turn] += time.process_time_ns() - began
        game.answer(answer)
    return progress.winner(game.state) == rival, [spent / 1e9 for spent in thinking.values()]


def measure() -> Iterator[Figure]:
    duels = [duel(number) for number in range(GAMES)]
    won, turns = sum(won for won, _ in duels), [seconds for _, each in duels for seconds in each]
    yield Figure(
        f"hard rival's wins in {GAMES} scenarios against greedy", 100 * won / GAMES, "%", at_least=65
    )
    yield Figure(
        "hard rival's thinking a turn, 95th percentile", 1000 * quantiles(turns, n=20)[-1], "ms", 300
    )
