"""What the whole program uses while the players think."""

from collections.abc import Iterator

from ui.bench import Figure
from ui.bench.screen import in_own_process


def measure() -> Iterator[Figure]:
    share = in_own_process("idle")["idle"]
    yield Figure("the screen, and both cameras sending still MJPEG", share, "% of a core", at_most=8)
