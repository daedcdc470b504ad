"""Each tap leaves a screen's widgets to Python's collector, which would stall some later tap for them.

So the collector runs between taps, and by itself only as a backstop.
"""

import ctypes
import gc
from itertools import count

ENOUGH = 60_000  # new objects: about two screens
TRIM_EVERY = 64  # sweeps. The tap after a trim waits a little for its memory
_sweeps = count()
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # glibc's, which otherwise keeps what was freed


def take_over() -> None:
    gc.collect()
    gc.freeze()  # what start-up made stays, and need not be looked at again
    gc.set_threshold(10 * ENOUGH, 2, 2)


def sweep() -> None:
    if gc.get_count()[0] > ENOUGH:
        gc.collect()
        if _trim and next(_sweeps) % TRIM_EVERY == 0:
            _trim(0)
