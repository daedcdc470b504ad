"""`--listen`, for `play` and `demo`."""

import argparse
import json
import signal
import socket
import threading
import time
from collections.abc import Callable
from ipaddress import ip_address
from typing import TYPE_CHECKING

from hardware.network import listen_on

if TYPE_CHECKING:
    from table.controller.core import Controller
    from table.controller.view import View


def address_and_port(text: str) -> tuple[str, int]:
    address, colon, port = text.rpartition(":")
    address = {"": "0.0.0.0", "localhost": "127.0.0.1"}.get(address, address.strip("[]"))
    try:
        if colon and port.isdecimal() and int(port) < 2**16:
            return str(ip_address(address)), int(port)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not an address and a port, such as 0.0.0.0:8780")


def add_listen(parser: argparse.ArgumentParser) -> None:
    text = "let phones in here, and print their links; port 0 picks a free one"
    parser.add_argument("--listen", type=address_and_port, metavar="ADDRESS:PORT", help=text)


def open_port(wanted: tuple[str, int] | None) -> socket.socket | None:
    return listen_on(*wanted) if wanted else None


def print_links(controller: "Controller") -> threading.Event:
    """Whenever they are new. The event is set once the table has tried to open."""
    opened, printed = threading.Event(), ""

    def follow(view: "View") -> None:
        nonlocal printed
        phones = view.phones
        if phones.site and phones.join_link != printed:
            printed = phones.join_link
            print(json.dumps({"join": phones.join_link, "watch": phones.watch_link}), flush=True)
        if phones.site or phones.problem:
            opened.set()

    controller.followers.append(follow)
    return opened


def wait_until(ended: Callable[[], bool]) -> None:
    """Or until told to stop."""
    signals: list[int] = []  # no Event: a handler must not wait for a lock that it has interrupted
    signal.signal(signal.SIGTERM, lambda number, _frame: signals.append(number))
    while not (signals or ended()):
        time.sleep(0.25)
