"""Whole campaigns on the virtual table, with players of real habits: what they cost, and what goes wrong."""

from collections import Counter
from collections.abc import Iterator

import cv2

from ui.bench import Figure, megabytes
from ui.virtual.evening import Evening
from ui.virtual.games import demo_game, play_out

PLAYERS = (2, 3, 4)  # a campaign of each
COMMONEST = 6


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    touches, totals, memory = Counter[str](), Counter[str](), []
    for seed, players in enumerate(PLAYERS, 1):
        with Evening(demo_game(players, scenario=""), seed) as evening:
            play_out(evening)
            tally, game = evening.tally, evening.table.view.game
            touches += tally.touches
            totals.update(turns=tally.turns, wrong=tally.wrong, guesses=tally.wrong_guesses)
            totals.update(finished=game is not None and game.question is None)
            memory.append(megabytes())
    turns = totals["turns"]
    yield Figure("campaigns finished", totals["finished"], "", at_least=len(PLAYERS))
    yield Figure("turns", turns, "")
    yield Figure("touches a turn", touches.total() / turns, "")
    for why, count in touches.most_common(COMMONEST):
        yield Figure(f"  of which, {why}", count / turns, "")
    yield Figure("turns in 200 that went wrong unannounced", 200 * totals["wrong"] / turns, "", at_most=1)
    yield Figure("wrong guesses in ten turns", 10 * totals["guesses"] / turns, "", at_most=1)
    yield Figure("memory after the first campaign, with no screen", memory[0], "MB", at_most=400)
    yield Figure("memory after the third", memory[-1], "MB", at_most=400)
