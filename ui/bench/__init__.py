"""Benchmarks. Each module here has `measure()`, which yields the figures that the manual quotes."""

from dataclasses import dataclass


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
