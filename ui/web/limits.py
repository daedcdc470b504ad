"""What one device may ask of the table. The manual quotes these."""

import time
from collections.abc import Callable

CONNECTIONS, CONNECTIONS_OF_ONE = 256, 128  # in all, and from one address
ONLOOKERS = 100
TABS = 4  # of one phone: another closes its oldest
MESSAGE_BYTES = 2048
IDLE_SECONDS = 10  # for a connection that asks for nothing
SLOW_SECONDS = 10  # for one that takes nothing of a page, or sends nothing of an upload
TRANSFER_SECONDS = 600
AWAY_SECONDS = 60  # after which a phone counts as gone
REQUESTS, MESSAGES, JOINS = (50, 300), (30, 60), (1, 20)  # a second, and at once


class Rate:
    """A token bucket."""

    def __init__(self, limit: tuple[int, int], clock: Callable[[], float] = time.monotonic) -> None:
        self._each_second, self._most = limit
        self._clock = clock
        self._left, self._at = float(self._most), clock()

    def allows(self) -> bool:
        now = self._clock()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._each_second), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
