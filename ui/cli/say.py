"""`arcadia-table say`: speak with the table's voice, or write the sound to a file."""

import argparse
import json
import logging
from contextlib import closing
from pathlib import Path

from hardware.speaker import Clip
from table.files import default_config, default_data, write_atomically
from ui.cli.content import add_places, settings_of
from ui.i18n import chosen, languages, set_language
from ui.text.devices import advice, status_line
from ui.voice import models
from ui.voice.aloud import engine_for, play, recorded

LONGEST = 2000  # letters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_places(parser)
    parser.add_argument("text", nargs="+", metavar="TEXT")
    parser.add_argument("--language", type=str.lower, choices=languages(), help="default: the table's")
    parser.add_argument("--out", type=Path, metavar="WAV", help="write this file, and use no speaker")
    parser.add_argument("--json", action="store_true", help="print which voice spoke, and for how long")


def run(arguments: argparse.Namespace) -> int:
    settings, text = settings_of(arguments), " ".join(arguments.text)
    if len(text) > LONGEST:
        raise ValueError(f"the text is too long: {len(text)} letters, and the most is {LONGEST}")
    logging.getLogger("hardware").setLevel(logging.ERROR)  # the error says it better
    language = arguments.language or chosen(settings.screen.language)
    folder = models.folder_of(
        settings, (arguments.config or default_config()).parent, arguments.data or default_data()
    )
    with closing(engine_for(settings.voice, language, folder)) as engine:
        clip: Clip = recorded(engine, text)
    if arguments.out:
        write_atomically(arguments.out, clip.wav())
    elif (status := play(clip, settings.voice)).faulty:
        set_language(settings.screen.language)
        detail = f" ({status.detail})" if status.detail else ""
        raise OSError(f"{status_line('speaker', status)}{detail}. {advice('speaker', status)}")
    if arguments.json:
        print(json.dumps({"voice": engine.name, "language": language, "seconds": round(clip.seconds, 2)}))
    return 0
