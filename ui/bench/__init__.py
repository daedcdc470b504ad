"""Benchmarks. Each module here has `measure()`, which yields the figures that the manual quotes."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None  # the target on a development core; a Pi is several times slower
    at_least: float | None = None

    @property
    def on_target(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return not (too_high or too_low)


def milliseconds(work: Callable[[], object]) -> float:
    """Of processor time."""
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def megabytes() -> float:
    """That this process holds in memory now."""
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
