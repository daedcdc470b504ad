"""`arcadia-table play`: opens the table, or plays the narrated demo where there is no display."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hardware.displays import displays, touch_display
from hardware.machine import is_appliance
from hardware.memory import be_thrifty
from table.files import default_config, default_data
from ui.cli.content import add_places
from ui.cli.listening import add_listen, open_port, print_links, wait_until
from ui.i18n import set_language
from ui.logs import keep_log, start_logging
from ui.touch.window import open_window, video_driver

if TYPE_CHECKING:
    from table.controller.thread import TableThread


def window_size(text: str) -> tuple[int, int]:
    width, _by, height = text.lower().partition("x")
    if not (
        width.isdecimal() and height.isdecimal() and all(240 <= int(side) <= 8192 for side in (width, height))
    ):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x720")
    return int(width), int(height)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_places(parser)
    parser.add_argument("--size", type=window_size, default=(1280, 720), metavar="WxH", help="of the window")
    parser.add_argument("--fullscreen", action="store_true", help="fill the desktop's screen")
    add_listen(parser)
    parser.add_argument("--headless", action="store_true", help="with --listen: no window, only phones")
    parser.add_argument("--carry", action="store_true", help="let phones download and upload files")
    parser.add_argument("--json", action="store_true", help="changes nothing: the links are always JSON")


def run(arguments: argparse.Namespace) -> int:
    if arguments.headless and not arguments.listen:
        raise ValueError("--headless needs --listen ADDRESS:PORT, or nobody could play")
    driver = None if arguments.headless else video_driver()
    if is_appliance() and not (displays() or arguments.headless):
        raise OSError("no display is connected")  # the service tries again
    if driver is None and not arguments.listen:
        return _narrated_demo(arguments)
    start_logging()
    be_thrifty()

    from table.controller.core import Controller
    from table.controller.thread import TableThread
    from ui.voice.voice import Voice
    from ui.web.service import PhoneService

    listener = open_port(arguments.listen)
    controller = Controller(arguments.config or default_config(), arguments.data or default_data())
    keep_log(controller.data)
    controller.reception.phones = replace(
        controller.reception.phones, screenless=not driver, carrying=arguments.carry
    )
    table = TableThread(controller)
    voice, phones = Voice(controller, table.send), PhoneService(controller, table, listener)
    if listener:
        print_links(controller)
    table.start()
    try:
        show = _window(driver, arguments, table) if driver else partial(_no_window, table)
        with voice.running(), phones.running():
            show()
    finally:
        table.stop()
    return 0


def _window(driver: str, arguments: argparse.Namespace, table: "TableThread") -> Callable[[], None]:
    wanted = table.view.settings.screen.display
    display = touch_display(wanted)
    window = open_window(driver, arguments.size, arguments.fullscreen, display)
    from ui.touch.loop import Loop

    loop = Loop(window, table)
    if is_appliance():  # a touchscreen may wake after a monitor; the service starts us again, on it
        loop.stop_when(lambda: (touch_display(wanted) or display) != display)
    return loop.run


def _no_window(table: "TableThread") -> None:
    set_language(table.view.settings.screen.language)
    table.watchdog.ready()
    wait_until(lambda: table.view.stopped)
    table.watchdog.stopping()


def _narrated_demo(arguments: argparse.Namespace) -> int:
    from ui.cli import parse

    words = ["demo", *(["--config", str(arguments.config)] if arguments.config else [])]
    demo = parse(words)
    return int(demo.run(demo) or 0)
