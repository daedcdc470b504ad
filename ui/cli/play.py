"""`arcadia-table play`: opens the table, or plays the narrated demo where there is no display."""

import argparse

from hardware.displays import displays, touch_display
from hardware.machine import is_appliance
from table.files import default_config, default_data
from ui.cli.content import add_places
from ui.logs import start_logging
from ui.touch.window import open_window, video_driver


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


def run(arguments: argparse.Namespace) -> int:
    driver = video_driver()
    if is_appliance() and not displays():
        raise OSError("no display is connected")  # the service tries again
    if driver is None:
        return _narrated_demo(arguments)
    start_logging()

    from table.controller.core import Controller
    from table.controller.thread import TableThread
    from ui.voice.voice import Voice

    controller = Controller(arguments.config or default_config(), arguments.data or default_data())
    wanted = controller.settings.screen.display
    table = TableThread(controller)
    voice = Voice(controller, table.send)
    table.start()
    try:
        display = touch_display(wanted)
        window = open_window(driver, arguments.size, arguments.fullscreen, display)
        from ui.touch.loop import Loop

        loop = Loop(window, table)
        if is_appliance():  # a touchscreen may wake after a monitor; the service starts us again, on it
            loop.stop_when(lambda: (touch_display(wanted) or display) != display)
        with voice.running():
            loop.run()
    finally:
        table.stop()
    return 0


def _narrated_demo(arguments: argparse.Namespace) -> int:
    from ui.cli import parse

    words = ["demo", *(["--config", str(arguments.config)] if arguments.config else [])]
    demo = parse(words)
    return int(demo.run(demo) or 0)
