"""The whole program, off screen: how soon it starts, how fast it takes a tap, and what it uses when idle."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from hardware.memory import be_thrifty
from ui.bench import Figure, megabytes

IDLE_SECONDS = 10


def measure() -> Iterator[Figure]:
    began = time.time()
    found = in_own_process("plain")
    yield Figure("first screen", found["shown"] - began, "s", at_most=3)
    yield Figure("an idle screen", found["idle"], "% of a core", at_most=5)
    yield Figure("a tap, until its page is ready to be drawn: median", found["median"], "ms", at_most=5)
    yield Figure("a tap: 99th percentile", found["slow"], "ms", at_most=15)
    yield Figure("  of the median, the table's own share", found["table"], "ms")
    found = in_own_process("cameras")
    yield Figure("memory with both cameras, after one campaign", found["first"], "MB", at_most=350)
    yield Figure("memory after three", found["last"], "MB", at_most=min(350, 1.05 * found["first"]))


def in_own_process(kind: str) -> dict[str, float]:
    done = subprocess.run([sys.executable, "-m", __name__, kind], capture_output=True, text=True, check=False)
    if done.returncode:
        raise OSError(f"the screen could not be measured: {done.stderr.strip().splitlines()[-1]}")
    return dict(json.loads(done.stdout.splitlines()[-1]))


def _run(folder: Path, kind: str) -> dict[str, float]:
    from ui.touch.window import FRAMES_A_SECOND, open_window

    window = open_window("offscreen", (800, 480))
    from kivy.base import EventLoop
    from kivy.clock import Clock

    from table.bots import matches
    from table.content.packs import base_box
    from table.controller import commands
    from table.controller.core import Controller
    from table.controller.thread import TableThread
    from table.rules.campaign.start import new_campaign
    from ui.bench._still_life import first_turn, still_devices
    from ui.bench._timed import Timed
    from ui.touch.loop import TICK, Loop
    from ui.virtual.by_touch import ByTouch

    devices = None if kind == "plain" else still_devices(folder)
    table = TableThread(Controller(folder / "settings.toml", folder, seed=1, devices=devices))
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
    if devices and (table.view.tracking, table.view.tray) != ("watching", "idle"):
        raise OSError("the cameras were not being watched")
    if kind == "idle":
        table.stop()
        return found

    Clock._max_fps = 0
    table.send(commands.ChangeSettings({"dice.rolls": "hand"})).result()
    thumb = Timed(loop.app, table, EventLoop.idle)
    for seed in range(1, 4 if devices else 2):
        table.send(commands.NewGame(new_campaign(matches.players(4)))).result()
        players = ByTouch(thumb, Random(seed))
        while thumb.game.question:
            players.play_on()
        found["last"] = megabytes()
        found.setdefault("first", found["last"])
    table.stop()
    slow = statistics.quantiles(thumb.waits, n=100)[-1]
    return found | {
        "median": statistics.median(thumb.waits),
        "slow": slow,
        "table": statistics.median(thumb.tables),
    }


if __name__ == "__main__":
    be_thrifty()
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(_run(Path(scratch), sys.argv[1])), flush=True)
    os._exit(0)
