"""Each tap leaves a screen's widgets to Python's collector, which would stall some later tap for them.

So the collector runs between taps, and by itself only as a backstop.
"""

import gc

ENOUGH = 60_000  # new objects: about two screens


def take_over() -> None:
    gc.collect()
    gc.freeze()  # what start-up made stays, and need not be looked at again
    gc.set_threshold(10 * ENOUGH, 2, 2)


def sweep() -> None:
    if gc.get_count()[0] > ENOUGH:
        gc.collect()
