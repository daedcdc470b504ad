"""How long the arbiter takes over each observation of real play, with the last turns still open."""

import time
from collections.abc import Iterator, Sequence
from statistics import quantiles
from unittest.mock import patch

import cv2

from table.evidence.arbiter import HIDDEN, SLICE, Arbiter
from table.evidence.observations import Landed, Moved, Observation
from table.evidence.verdict import verdict
from ui.bench import Figure
from ui.virtual.evening import Evening
from ui.virtual.games import demo_game, play_out

GAMES = ((2, "district_of_hammers"), (3, "university_plaza"), (4, "temple_of_dawning_twilight"))


class Timed(Arbiter):
    verdicts: list[float] = []  # noqa: RUF012
    stretches: list[float] = []  # noqa: RUF012
    afterwards: list[float] = []  # noqa: RUF012

    def observe(self, seen: Observation, thrown: Sequence[Landed] = ()) -> None:
        began = time.thread_time()
        super().observe(seen, thrown)
        stretch = isinstance(seen, Moved) and seen.at - seen.since >= HIDDEN
        self.catch_up()
        verdict(self)
        if self.best.position.playing and self.best.position.turn > 1:
            (self.stretches if stretch else self.verdicts).append(1000 * (time.thread_time() - began))
        self.afterwards.append(0.0)

    def ponder(self, steps: float = SLICE) -> None:
        began = time.thread_time()
        super().ponder(steps)
        if self.afterwards:
            self.afterwards[-1] += 1000 * (time.thread_time() - began)


def measure() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    with patch("table.controller.books.Arbiter", Timed):
        for seed, (players, scenario) in enumerate(GAMES, 1):
            with Evening(demo_game(players, scenario), seed) as evening:
                play_out(evening)
    verdicts, afterwards = quantiles(Timed.verdicts, n=100), quantiles(Timed.afterwards, n=100)
    yield Figure("verdicts", len(Timed.verdicts), "")
    yield Figure("a verdict, median", verdicts[49], "ms")
    yield Figure("a verdict, 99th percentile", verdicts[98], "ms", at_most=15)
    yield Figure("a verdict, slowest", max(Timed.verdicts), "ms")
    every = quantiles(Timed.verdicts + Timed.stretches, n=100)
    yield Figure("pictures that came after several turns out of sight", len(Timed.stretches), "")
    yield Figure("such a picture, slowest; it is worked out in slices", max(Timed.stretches, default=0), "ms")
    yield Figure("a verdict, 99th percentile with those pictures", every[98], "ms")
    yield Figure("weighing the other explanations afterwards, median", afterwards[49], "ms")
    yield Figure("the same, 99th percentile", afterwards[98], "ms")
