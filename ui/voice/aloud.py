"""Speech outside a game, for `say` and `doctor`. Each call waits until it is done."""

import time
from contextlib import closing
from pathlib import Path

from hardware.device import Status
from hardware.speaker import Clip, Speaker
from table.settings.model import Voice
from ui.voice import models, sounds
from ui.voice.engines import Engine
from ui.voice.pronunciation import phrases


def engine_for(wanted: Voice, language: str, folder: Path) -> Engine:
    engine = Engine(language, models.find(folder, language) if wanted.natural else None, wanted.speed / 100)
    engine.warm_up()
    return engine


def recorded(engine: Engine, text: str) -> Clip:
    parts = phrases(text, engine.language)
    if not parts:
        raise ValueError("there are no words to say")
    clips = list(map(engine.speak, parts))
    if len({clip.rate for clip in clips}) > 1:  # Piper failed half way
        clips = list(map(engine.speak, parts))
    return Clip(b"".join(clip.samples for clip in clips), clips[0].rate)


def play(clip: Clip, wanted: Voice) -> Status:
    with closing(Speaker(wanted.speaker)) as speaker:
        _finish(speaker)
        if not speaker.status.faulty:
            speaker.play(sounds.at_volume(clip, wanted.volume))
            _finish(speaker)
        return speaker.status


def _finish(speaker: Speaker) -> None:
    while (pause := speaker.step()) and speaker.busy:
        time.sleep(pause)
