"""The `arcadia-table` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

COMMANDS = {
    "play": "open the table (the default)",
    "demo": "watch simulated players on a virtual table",
    "dice": "read dice in photos and videos, or teach new dice",
    "board": "follow figures in photos and videos, or make the marker sheet",
    "scenario": "list scenarios or show one",
    "content": "list the heroes, cards and monsters of every box",
    "odds": "exact chances of an attack",
    "simulate": "let bots play scenarios or campaigns",
    "campaign": "list, export, import or print saved campaigns",
    "check": "validate the settings and content packs",
    "say": "speak with the table's voice, or write the sound to a file",
    "voice": "list the voices and speakers, or fetch a natural voice",
    "doctor": "test each device and say how to fix it",
    "bench": "measure this machine",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(prog="arcadia-table", description="A smart table for Arcadia Quest (unofficial).")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # import only what runs: Kivy and OpenCV are slow to load on a Pi
            module = importlib.import_module(f"ui.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    # Before NumPy loads. Its helper threads gain nothing on our small sums, and spin on after each.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an accent must not end a command in an ASCII terminal
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and words[0] != "--help"):
        words.insert(0, "play")
    try:
        arguments = parse(words)
        return int(arguments.run(arguments) or 0)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit
        return 141
    except Exception as error:
        if os.environ.get("ARCADIA_DEBUG"):
            raise
        print(f"arcadia-table: {one_line(error)}", file=sys.stderr)
        return 1


def one_line(error: Exception) -> str:
    """Bad input is a ValueError or an OSError; anything else is our own fault."""
    if isinstance(error, OSError) and error.filename:
        text = f"{error.filename}: {error.strerror}"
    elif isinstance(error, ValueError | OSError):
        text = str(error)
    else:
        text = f"unexpected {type(error).__name__}: {error} (ARCADIA_DEBUG=1 shows where)"
    return " ".join(text.split())
