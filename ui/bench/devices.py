"""What the devices cost, and how soon the lights come back, on the virtual LED controller."""

import logging
import time
from collections.abc import Callable, Iterator

import cv2
import numpy as np

from hardware.cameras.frame import Frame, JpegSplitter
from hardware.device import State
from table.devices import Devices
from table.settings import Settings, changed
from table.virtual.wled import VirtualWled
from ui.bench import Figure


def measure() -> Iterator[Figure]:
    yield Figure("taking a 2304x1296 JPEG from the stream, undecoded", _split_milliseconds(), "ms")
    logging.getLogger("hardware").setLevel(logging.ERROR)
    wled = VirtualWled(Settings().lights.border.count)
    with Devices(changed(Settings(), {"lights.port": wled.port})) as devices:

        def until(state: State) -> float:
            return _wait(wled, 15, lambda: devices.status()["lights"].state is state)

        until(State.OK)
        for effect, kind in (("turn", "still"), ("victory", "animated")):
            devices.lights.show(effect, seat=0)
            others = time.process_time() - time.thread_time()  # this thread only plays the controller
            seconds = _wait(wled, 3, lambda: False)
            used = time.process_time() - time.thread_time() - others
            yield Figure(f"driving {wled.count} LEDs, {kind}", 100 * used / seconds, "% of a core")
        wled.unplug()
        until(State.MISSING)
        wled.plug_in()
        yield Figure("lights back after being plugged in again", until(State.OK), "s", at_most=5)
        wled.stalled = True
        until(State.STALLED)
        wled.stalled = False
        yield Figure("lights back after a stall", until(State.OK), "s", at_most=5)
    wled.close()


def _wait(wled: VirtualWled, seconds: float, done: Callable[[], bool]) -> float:
    began = time.monotonic()
    while not done() and time.monotonic() - began < seconds:
        wled.poll()
        time.sleep(0.02)
    return time.monotonic() - began


def _split_milliseconds(frames: int = 100) -> float:
    blotches = np.random.default_rng(0).integers(0, 256, (108, 192, 3), np.uint8)
    jpeg = cv2.imencode(".jpg", cv2.resize(blotches, (2304, 1296)), [cv2.IMWRITE_JPEG_QUALITY, 90])[
        1
    ].tobytes()
    splitter = JpegSplitter()
    began = time.process_time()
    for number in range(frames):
        Frame(splitter.feed(jpeg)[0], number, 0)
    return (time.process_time() - began) * 1000 / frames
