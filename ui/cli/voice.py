"""`arcadia-table voice`: list the natural voices and the speakers, or fetch a voice."""

import argparse
import json

from hardware.speaker import sound_cards
from table.files import default_config, default_data
from ui.cli.content import add_places, settings_of
from ui.i18n import languages
from ui.voice import models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_places(parser)
    parser.add_argument("action", nargs="?", choices=("list", "fetch"), default="list")
    parser.add_argument("--language", type=str.lower, choices=languages(), help="default: all of them")
    parser.add_argument("--json", action="store_true", help="one JSON object per voice or speaker")


def run(arguments: argparse.Namespace) -> int:
    settings = settings_of(arguments)
    folder = models.folder_of(
        settings, (arguments.config or default_config()).parent, arguments.data or default_data()
    )
    failures = []
    for language in [arguments.language] if arguments.language else languages():
        if arguments.action == "fetch" and not models.find(folder, language):
            try:
                models.fetch(folder, language)
            except OSError as error:  # the other language may still come
                failures.append(str(error))
        voice = str(models.find(folder, language) or "espeak-ng")
        print(
            json.dumps({"language": language, "voice": voice}) if arguments.json else f"{language}: {voice}",
            flush=True,
        )
    for name, label in sound_cards().items() if arguments.action == "list" else ():
        print(
            json.dumps({"speaker": name, "label": label})
            if arguments.json
            else f'speaker = "{name}": {label}'
        )
    if failures:
        raise OSError("; ".join(failures))
    return 0
