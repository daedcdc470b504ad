"""The whole program, off screen: how soon it starts, how fast it takes a tap, and what it uses when idle."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ui.bench import Figure, megabytes

IDLE_SECONDS = 10


def measure() -> Iterator[Figure]:
    began = time.time()
    found = _in_own_process("plain")
    yield Figure("first screen", found["shown"] - began, "s", at_most=3)
    yield Figure("an idle screen", found["idle"], "% of a core", at_most=5)
    yield Figure("a tap's new screen, drawing aside: median", found["median"], "ms")
    yield Figure("a tap's new screen, drawing aside: 99th percentile", found["slow"], "ms", at_most=30)
    found = _in_own_process("cameras")
    yield Figure("idle, with both cameras sending MJPEG", found["idle"], "% of a core", at_most=12)
    yield Figure("memory with both cameras, after one scenario", found["early"], "MB", at_most=400)
    yield Figure("memory with both cameras, after the campaign", found["memory"], "MB", at_most=400)


def _in_own_process(kind: str) -> dict[str, float]:
    done = subprocess.run([sys.executable, "-m", __name__, kind], capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(f"the screen could not be measured: {done.stderr.strip().splitlines()[-1]}")
    return dict(json.loads(done.stdout.splitlines()[-1]))


def _run(folder: Path, cameras: bool) -> dict[str, float]:
    from ui.touch.window import FRAMES_A_SECOND, open_window

    window = open_window("offscreen", (800, 480))
    from kivy.base import EventLoop
    from kivy.clock import Clock

    from table.bots.matches import answer_of
    from table.content.packs import base_box
    from table.controller import commands
    from table.controller.core import Controller
    from table.controller.thread import TableThread
    from ui.bench._still_life import first_turn, still_devices
    from ui.touch.loop import TICK, Loop

    devices = still_devices(folder) if cameras else None
    table = TableThread(Controller(folder / "settings.toml", folder, devices=devices))
    table.start()
    loop = Loop(window, table)
    EventLoop.idle()
    found = {"shown": time.time()}
    table.send(commands.NewGame(first_turn(base_box()))).result()
    Clock.schedule_interval(lambda _seconds: loop.app.tick(), TICK)
    Clock._max_fps = FRAMES_A_SECOND  # as on a real display
    for seconds in (3, IDLE_SECONDS):
        began, used = time.monotonic(), time.process_time()
        while time.monotonic() < began + seconds:
            EventLoop.idle()
    found["idle"] = 100 * (time.process_time() - used) / IDLE_SECONDS
    if cameras and (table.view.tracking, table.view.tray) != ("watching", "idle"):
        raise OSError("the cameras were not being watched")

    def working() -> float:
        """The CPU time of Python's threads. The others are the graphics driver's."""
        clocks = (time.pthread_getcpuclockid(each.ident) for each in threading.enumerate() if each.ident)
        return sum(map(time.clock_gettime, clocks))

    rng, waits = Random(1), list[float]()
    Clock._max_fps = 0
    while (game := table.view.game) and game.question:
        answer = answer_of("greedy", game.fork(), rng)
        used = working()
        table.send(commands.Reply(answer, game.question_id)).result()
        loop.app.update()
        waits.append(1000 * (working() - used))
        loop.app.tick()  # as it does between any two taps
        EventLoop.idle()
        if game.state.sheet:
            found.setdefault("early", megabytes())
    found |= {"median": statistics.median(waits), "slow": statistics.quantiles(waits, n=100)[-1]}
    table.stop()
    return found | {"memory": megabytes()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(_run(Path(scratch), sys.argv[1] == "cameras")), flush=True)
    os._exit(0)
