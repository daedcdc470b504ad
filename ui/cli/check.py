"""`arcadia-table check`: validates the settings and content packs, touching no device."""

import argparse
import json
import sys

import msgspec

from table.settings import to_toml
from ui.cli.content import add_packs, packs_of, settings_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_packs(parser)
    parser.add_argument("--json", action="store_true", help="print the settings as JSON")


def run(arguments: argparse.Namespace) -> int:
    settings = settings_of(arguments)
    loaded = packs_of(arguments, settings)
    for problem in loaded.problems:
        print(f"arcadia-table: {' '.join(str(problem).split())}", file=sys.stderr)
    if loaded.problems:
        return 1
    if arguments.json:
        print(json.dumps({**msgspec.to_builtins(settings), "packs": loaded.packs}))
    else:
        print(to_toml(settings).rstrip())
        print(f"\n# All is well. Content packs in use: {', '.join(loaded.packs) or 'none'}")
    return 0
