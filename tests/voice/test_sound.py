"""From words to the sound card. espeak-ng is real; aplay, Piper's library and the model hub stand in."""

import json
import os
import shutil
import threading
import time
import wave
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from hardware import machine, speaker
from hardware.device import State
from table.controller import commands
from table.controller.core import Controller
from table.controller.thread import TableThread
from ui import i18n
from ui.cli import main
from ui.voice import models, sounds
from ui.voice.engines import Engine
from ui.voice.pronunciation import sentences
from ui.voice.voice import Voice

VOICE = "en_US-ljspeech-medium.onnx"
TOOLS = {name: shutil.which(name) for name in ("espeak-ng", "env", "cat", "sleep")}
PIPER = """
import os, types
class PiperConfig(types.SimpleNamespace):
    from_dict = classmethod(lambda cls, config: cls(length_scale=1, **config))
SynthesisConfig = dict
class PiperVoice:
    def __init__(self, session, config): print("chatter")
    def synthesize(self, text, config):
        if "crash" in text: os.abort()
        yield types.SimpleNamespace(audio_int16_bytes=b"\\0\\x40" * 100 * len(text))
"""
RUNTIME = """
from unittest.mock import Mock as SessionOptions
def InferenceSession(path, *options):
    assert open(path).read() == "weights", "not a model"
"""


@pytest.fixture
def card(program, tmp_path):
    """Whatever is played ends up in this file."""
    for name, path in TOOLS.items():
        (tmp_path / "bin" / name).symlink_to(path)
    program("aplay", f"cat >> {tmp_path}/played")
    return tmp_path / "played"


@pytest.fixture
def run(tmp_path, capsys, card, monkeypatch):
    def command(name, *arguments):
        code = main([name, "--config", f"{tmp_path}/settings.toml", "--data", str(tmp_path), *arguments])
        return code, *capsys.readouterr()

    (tmp_path / "settings.toml").write_text('screen.language = "en"')
    (tmp_path / "piper.py").write_text(PIPER)
    (tmp_path / "onnxruntime.py").write_text(RUNTIME)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    yield command
    i18n.set_language("en")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The English voice's file on a hub of our own, which has no Spanish one."""
    folder = tmp_path / "hub/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
    folder.mkdir(parents=True)
    (folder / VOICE).write_text("weights")
    (folder / f"{VOICE}.json").write_text('{"sample_rate": 16000}')
    monkeypatch.setattr(SimpleHTTPRequestHandler, "log_message", lambda *line: None)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder / VOICE
        server.shutdown()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("language", i18n.languages())
def test_say_writes_speech(run, tmp_path, language):
    code, out, _ = run("say", "--language", language, "--out", f"{tmp_path}/a.wav", "--json", "Diva. Grom!")
    with wave.open(f"{tmp_path}/a.wav") as file:
        samples = np.frombuffer(file.readframes(10**6), "<i2")
        assert json.loads(out)["seconds"] == pytest.approx(len(samples) / file.getframerate(), abs=0.01)
    assert code == 0 and samples.std() > 1000 and len(samples) > 10_000


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["..."], "no words"), (["a" * 2001], "too long"), (["--out", "/", "a"], "/")]
)
def test_say_refuses_in_one_line(run, arguments, cause):
    code, _, error = run("say", *arguments)
    assert code and cause in error and error.count("\n") == 1


def test_typed_text_is_only_spoken():
    assert sentences("[[h@l'oU]] <break/> Put it (D4).", "en") == ["h l'oU break/ Put it."]
    assert sentences("1 herida y 1 dado. Quedan 21.", "es") == ["una herida y un dado.", "Quedan 21."]


def test_say_and_doctor_sound_the_speaker_and_a_missing_one_is_no_fault(run, card, program):
    def verdicts():
        code, out, _ = run("doctor", "--json")
        return code, [
            each["verdict"] for each in map(json.loads, out.splitlines()) if each["part"] == "speaker"
        ]

    assert run("say", "--", "-v hello")[0] == 0 and card.stat().st_size > 20_000
    assert verdicts() == (0, ["ok"])
    program("aplay", "echo 'audio open error: No such device' >&2; exit 1")
    assert verdicts() == (0, ["note"])
    assert "Plug in a USB speaker" in run("say", "hello")[2]


def test_a_fetched_voice_speaks_though_the_other_language_is_not_to_be_had(run, hub):
    code, out, error = run("voice", "fetch")
    assert code and VOICE in out and "could not fetch es_ES" in error
    assert json.loads(run("say", "--json", "hello")[1])["voice"] == "en_US-ljspeech-medium"


def test_a_download_that_does_not_speak_leaves_nothing_behind(run, hub, tmp_path):
    hub.write_text("<html>Log in to this network</html>")
    code, _, error = run("voice", "fetch", "--language", "en")
    assert code and "not a model" in error and os.listdir(tmp_path / "voices") == []  # noqa: PTH208


def test_when_piper_dies_espeak_says_that_very_sentence(run, hub):
    with closing(Engine("en", models.find(hub.parent, "en"))) as engine:
        engine.warm_up()
        assert [engine.speak(text).rate for text in ("Hello.", "A crash.", "Hello.")] == [16000, 22050, 22050]
        assert VOICE in engine.problem


def test_one_command_fetches_the_voice_while_the_table_runs_and_it_says_hello(run, hub, card, tmp_path):
    controller = Controller(tmp_path / "settings.toml", tmp_path)
    table, heard = TableThread(controller), []
    voice = Voice(controller, table.send)
    voice.on_piece = lambda _line, piece: heard.append(piece.clip.result().rate)
    table.start()
    try:
        with voice.running():
            table.send(commands.AskVoice("fetch"))
            until(lambda: heard[-1:] == [16000] and controller.view.voice.natural == "ready")
    finally:
        table.stop()
    assert card.read_bytes().startswith(b"RIFF")


def test_the_installed_table_takes_a_usb_speaker_before_hdmi_and_never_a_webcam(tmp_path, monkeypatch):
    cards = {"vc4hdmi0": ("vc4-hdmi", "p"), "Webcam": ("USB-Audio", "c"), "Speaker": ("USB-Audio", "p")}
    lines = [f" {n} [{name:15}]: {cards[name][0]} - {name}\n   more" for n, name in enumerate(cards)]
    (tmp_path / "cards").write_text("\n".join(lines))
    for name, (_driver, way) in cards.items():
        (tmp_path / name / f"pcm0{way}").mkdir(parents=True)
    monkeypatch.setattr(speaker, "CARDS", tmp_path / "cards")
    monkeypatch.setattr(machine, "is_appliance", lambda: True)
    assert list(speaker.sound_cards()) == ["Speaker", "vc4hdmi0"]
    gone = speaker.Speaker("Other")
    gone.step()
    assert gone.status.state is State.MISSING


def test_a_card_that_hangs_is_given_up(card, program, clock):
    program("aplay", "exec sleep 60")
    with closing(speaker.Speaker(clock=clock)) as hung:
        hung.step()
        clock.now += speaker.OVERRUN + 1
        hung.step()
        assert (hung.status.state, hung.busy) == (State.STALLED, False)


def test_the_sounds_differ_and_neither_click_nor_clip():
    waves = [np.frombuffer(sounds.sound(name).samples, "<i2") for name in sounds.SOUNDS]
    assert len({each.tobytes() for each in waves}) == 6
    assert all(each[0] == each[-1] == 0 and 10_000 < np.abs(each).max() < 30_000 for each in waves)
