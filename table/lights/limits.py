"""The last word on every frame: gamma, the brightness cap, the current budget and the flash limit."""

import numpy as np
from numpy.typing import NDArray

from table.settings.model import Lights

Levels = NDArray[np.float64]  # R, G and B from 0 to 1, for each LED
CHANNEL_MILLIAMPS = 20.0  # a WS2812B's worst case
IDLE_MILLIAMPS = 1.0
FLASH_SECONDS = 0.35  # between one brightening and the next: under three a second


def within_power(colours: Levels, lights: Lights) -> Levels:
    levels: Levels = colours**lights.gamma * (lights.brightness / 100)
    drawn = float(levels.sum()) * CHANNEL_MILLIAMPS
    allowed = max(lights.max_milliamps - len(levels) * IDLE_MILLIAMPS, 0)
    return levels if drawn <= allowed else levels * (allowed / drawn)


class FlashLimit:
    """Keeps an LED that has dimmed from brightening again too soon, in any colour or in their sum.

    It only ever lowers a level, so the power limits still hold.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self._shown = np.zeros((count, 3))
        self._rising = np.zeros((count, 4), bool)
        self._rose_at = np.full((count, 4), -np.inf)

    def apply(self, levels: Levels, now: float) -> Levels:
        resting = ~self._rising & (now - self._rose_at < FLASH_SECONDS)
        too_soon = (resting & (self._change(levels) > 0)).any(axis=1, keepdims=True)
        levels = np.where(too_soon, np.minimum(levels, self._shown), levels)
        change = self._change(levels)
        self._rose_at[(change > 0) & ~self._rising] = now
        self._rising = np.where(change == 0, self._rising, change > 0)
        self._shown = levels
        return levels

    def _change(self, levels: Levels) -> Levels:
        change = levels - self._shown
        return np.column_stack([change, change.sum(axis=1)])
