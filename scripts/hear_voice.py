"""How well a speech recogniser understands the table: the word error rate on 30 of its lines.

The recogniser is not among the project's packages:

    pip install faster-whisper jiwer num2words
    python -m scripts.hear_voice es [--voices FOLDER] [--model small] [--seed 3]
"""

import argparse
import io
import re
import unicodedata
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import jiwer
from faster_whisper import WhisperModel
from num2words import num2words

from table.bots import matches
from table.content.packs import base_box
from table.controller.view import View
from table.rules.campaign import start
from table.rules.game import Game
from table.rules.state import Player
from table.settings import Settings
from ui.i18n import set_language
from ui.voice import aloud, models
from ui.voice.engines import Engine
from ui.voice.narrator import Narrator

LINES = 30
PLAYERS = {"blue": "Ana", "green": "David", "orange": "Laura", "red": "Daniel"}


def typical_lines(seed: int) -> list[str]:
    """Drawn from all that is said in a campaign, so the common ones are the likeliest."""
    players = [Player(guild, name, seat) for seat, (guild, name) in enumerate(PLAYERS.items())]
    game, rng, narrator = Game(base_box(), start.new_campaign(players)), Random(seed), Narrator()
    view, said = View(0, game.content, Settings()), []
    while game.question:
        new = game.answer(matches.answer_of("greedy", game, rng))
        view = replace(view, game=game.fork(), events=(*view.events, *new)[-60:], told=view.told + len(new))
        said += [
            re.sub(r" \([A-Z0-9][\w|-]+\)", "", line.text) for line in narrator.follow(view) if line.text
        ]
    rng.shuffle(said)
    return list(dict.fromkeys(said))[:LINES]


def plain(text: str, language: str) -> str:
    """Without case, accents or punctuation, and with numbers as words. "Un" and "una" are "uno"."""
    text = re.sub(r"\d+", lambda number: f" {num2words(int(number[0]), lang=language)} ", text.lower())
    text = "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
    return re.sub(r"\buna?\b", "uno", " ".join(re.findall(r"[\w']+", text.replace("ø", "o"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    parser.add_argument("--voices", type=Path, help="a folder of Piper voices (default: espeak-ng)")
    parser.add_argument("--model", default="small")
    parser.add_argument("--seed", type=int, default=3)
    options = parser.parse_args()
    language = options.language
    set_language(language)
    recogniser, said, heard = WhisperModel(options.model, compute_type="int8", cpu_threads=1), [], []
    with closing(Engine(language, options.voices and models.find(options.voices, language))) as engine:
        engine.warm_up()
        for line in typical_lines(options.seed):
            sound = io.BytesIO(aloud.recorded(engine, line).wav())
            parts, _about = recogniser.transcribe(sound, language, temperature=0, max_new_tokens=100)
            text = "".join(part.text for part in parts)
            said.append(plain(line, language))
            heard.append(plain(text, language))
            print("ok" if said[-1] == heard[-1] else "--", line, "|", text, flush=True)
        print(f"{engine.name}: {jiwer.wer(said, heard):.1%} of {len(' '.join(said).split())} words wrong")


if __name__ == "__main__":
    main()
