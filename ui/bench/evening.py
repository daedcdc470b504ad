"""Whole campaigns on the virtual table, with players who fumble: the touches that they cost."""

from collections import Counter
from collections.abc import Iterator

import cv2

from table.virtual.evening import Evening
from ui.bench import Figure, megabytes
from ui.cli.demo import demo_game, play_out

PLAYERS = (2, 3, 4)  # a campaign of each
COMMONEST = 6


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    touches, totals, memory = Counter[str](), Counter[str](), []
    for seed, players in enumerate(PLAYERS, 1):
        with Evening(demo_game(players, scenario=""), seed) as evening:
            play_out(evening)
            tally = evening.tally
            touches += tally.touches
            totals.update(
                turns=tally.turns,
                misread=tally.misread,
                apart=tally.out_of_step,
                fumbles=tally.fumbles.total(),
            )
            totals.update(readings=tally.moves_read + tally.throws_read, finished=evening.over)
            memory.append(megabytes())
    yield Figure("campaigns finished", totals["finished"], "", at_least=len(PLAYERS))
    for name in ("turns", "readings", "fumbles"):
        yield Figure(name, totals[name], "")
    yield Figure("touches a turn", touches.total() / totals["turns"], "", at_most=2.5)
    for why, count in touches.most_common(COMMONEST):
        yield Figure(f"  of which, {why}", count / totals["turns"], "")
    yield Figure("misreads that went unquestioned", totals["misread"], "", at_most=0)
    yield Figure("turns that ended with game and board apart", totals["apart"], "", at_most=0)
    yield Figure("memory after the first campaign, with no screen", memory[0], "MB", at_most=400)
    yield Figure("memory after the third", memory[-1], "MB", at_most=400)
