"""`arcadia-table check`: validates the settings, content packs and taught dice, touching no device."""

import argparse
import json
import sys

import msgspec

from table.content import boxes
from table.files import default_config, default_data
from table.settings import Settings, to_toml
from ui.cli.content import add_packs, packs_of, settings_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_packs(parser)
    parser.add_argument("--json", action="store_true", help="print the settings as JSON")


def run(arguments: argparse.Namespace) -> int:
    settings = settings_of(arguments)
    loaded = packs_of(arguments, settings)
    problems = [
        *loaded.problems,
        *(f"play.boxes: {cause}" for cause in boxes.strangers(loaded.content, boxes=settings.play.boxes)),
        *(f"play.heroes: {cause}" for cause in boxes.strangers(loaded.content, heroes=settings.play.heroes)),
        *_dice_problems(arguments, settings),
    ]
    for problem in problems or loaded.notes:
        print(f"arcadia-table: {' '.join(str(problem).split())}", file=sys.stderr)
    if problems:
        return 1
    if arguments.json:
        print(json.dumps({**msgspec.to_builtins(settings), "packs": loaded.packs}))
    else:
        print(to_toml(settings).rstrip())
        print(f"\n# All is well. Content packs in use: {', '.join(loaded.packs) or 'none'}")
    return 0


def _dice_problems(arguments: argparse.Namespace, settings: Settings) -> list[str]:
    if settings.dice.kind != "taught":
        return []
    from table.controller.rig import dice_file, strange_faces  # OpenCV is slow to load
    from vision.dice import load_dice

    path = dice_file(
        settings, (arguments.config or default_config()).parent, arguments.data or default_data()
    )
    try:
        if not path.exists():  # those taught on the screen may be yet to come
            return [f"dice.taught: there is no file {path}"] if settings.dice.taught else []
        strange = strange_faces(load_dice(path.absolute()))
    except (OSError, ValueError) as error:
        return [f"dice.taught: {error}"]
    return [f"dice.taught: {path}: {strange}"] if strange else []
