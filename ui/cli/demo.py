"""`arcadia-table demo`: simulated players on the virtual table, on the screen or narrated."""

import argparse
import json
import math
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import cv2

from table.controller.thread import TableThread
from table.rules.campaign import progress
from ui.cli.content import add_boxes, add_places, content_of, packs_folder, scenario_called, settings_of
from ui.cli.listening import add_listen, open_port, print_links, wait_until
from ui.cli.numbers import whole_number
from ui.i18n import _, set_language
from ui.logs import start_logging
from ui.touch.window import video_driver
from ui.virtual.evening import TICK, Evening
from ui.virtual.games import FIRST_SCENARIO, demo_game, play_out, ticks
from ui.virtual.habits import HABITS
from ui.web.service import PhoneService

OPENING_SECONDS = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_places(parser)
    add_boxes(parser)
    parser.add_argument("--headless", action="store_true", help="play at full speed, with no window")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="the same seed gives the same game")
    parser.add_argument("--players", type=whole_number(2, 4), default=2, metavar="P")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--scenario", default=FIRST_SCENARIO, metavar="NAME")
    what.add_argument("--campaign", action="store_true", help="play all six scenarios")
    parser.add_argument(
        "--habits", choices=HABITS, default="real", help="players who slip and never wait, or careful ones"
    )
    parser.add_argument("--json", action="store_true", help="print only the count at the end, as JSON")
    add_listen(parser)


def run(arguments: argparse.Namespace) -> int:
    settings = settings_of(arguments)
    set_language(settings.screen.language)
    content, packs = content_of(arguments), packs_folder(arguments, settings)
    scenario = "" if arguments.campaign else scenario_called(content, arguments.scenario)
    state = demo_game(arguments.players, scenario, content)
    evening = partial(
        Evening, state, arguments.seed, settings, arguments.data, HABITS[arguments.habits], packs
    )
    listener = open_port(arguments.listen)
    driver = None if arguments.headless or arguments.json else video_driver()
    if driver:
        from ui.touch.window import open_window

        window = open_window(driver, (1280, 600))
        from ui.touch.loop import Loop

        shown = evening()
        Loop(window).run_demo(shown, partial(_phones, shown, listener))
        return 0
    if not (arguments.headless or arguments.json):
        print(
            _(
                "No display was found, so here is the demo, narrated. With a display this opens the "
                "touchscreen."
            )
        )
    cv2.setNumThreads(1)
    with evening() as played:
        if listener:
            _serve(played, listener, narrate=not arguments.json, hurry=arguments.headless or arguments.json)
        else:
            play_out(played, narrate=not arguments.json)
        count = counted(played)
    print(json.dumps(count) if arguments.json else _summary(count))
    return 0 if count["winner"] else 1


@contextmanager
def _phones(evening: Evening, listener: socket.socket | None, table: TableThread) -> Iterator[None]:
    if listener is None:
        yield
        return
    opened = print_links(evening.table)
    with PhoneService(evening.table, table, listener).running():
        opened.wait(OPENING_SECONDS)
        yield


def _serve(evening: Evening, listener: socket.socket, narrate: bool, hurry: bool) -> None:
    """Phones need the table on a thread of its own. Without `hurry` the players go at a pace to follow."""
    start_logging()
    playing, due, ended = ticks(evening, narrate, hurry), math.inf, threading.Event()

    def step() -> float:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0 if hurry else TICK)
            if next(playing, ended) is ended:
                ended.set()
        return 0 if hurry and due < math.inf and not ended.is_set() else TICK / 2

    table = TableThread(evening.table, step, lambda: None)
    table.start()
    try:
        with _phones(evening, listener, table):
            due = 0
            wait_until(ended.is_set)
    finally:
        table.stop()


def counted(evening: Evening) -> dict[str, object]:
    game, tally = evening.table.view.game, evening.tally
    return {
        "winner": (game and progress.winner(game.state)) or None,
        **vars(tally),
        "fumbles": tally.habits,  # the name that the first release gave them
        "taps": tally.taps,
        "led_frames": evening.wled.frames,
    }


def _summary(count: dict[str, object]) -> str:
    text = _(
        "{turns} turns took {taps} touches. The cameras read {moves_read} moves and {throws_read} "
        "throws. The table asked {asked} times, guessed wrong {wrong_guesses} times, and went wrong "
        "unnoticed in {wrong} turns."
    )
    return "\n" + text.format(**count)
