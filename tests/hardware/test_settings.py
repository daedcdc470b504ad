import os
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.controller.core import Controller
from table.settings import Settings, SettingsError, SettingsFile, changed, load_settings, to_toml
from table.settings.checks import checked, keys
from table.settings.toml import parse
from ui.cli import main
from vision.dice import DiceSet, dice_to_bytes
from vision.dice.networks import CROP
from vision.dice.sets import Example

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/settings/version-1.toml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_an_empty_file_is_the_defaults(path):
    path.touch()
    assert load_settings(path) == Settings()


def test_choices_may_be_typed_in_capitals():
    settings = checked({"screen": {"language": "ES"}, "dice": {"kind": "Pips", "taught": "Ours.dice"}})
    assert (settings.screen.language, settings.dice.kind, settings.dice.taught) == ("es", "pips", "Ours.dice")


def test_a_version_1_file_opens():
    settings = load_settings(SAMPLE)
    assert settings.play.packs == "mis añadidos"
    assert settings.cameras.tray_region == (0.7, 0.2, 1.0, 0.8)
    assert settings.lights.parts == {"border": range(168), "ring": range(168, 192)}
    assert settings.buttons.confirm == (5, 6, 13, 19)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(path, encoding):
    path.write_bytes(SAMPLE.read_text().replace("\n", "\r\n").encode(encoding))
    assert load_settings(path) == load_settings(SAMPLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[ligths]", "ligths: no such setting; did you mean lights?"),
        ("lights.brightnes = 3", "lights.brightnes: no such setting; did you mean lights.brightness?"),
        ("muted = true", "muted: no such setting; did you mean sound.muted?"),
        ("sound.zebra = 1", "sound.zebra: no such setting; there are buzzer, passive, muted"),
        ("lights = 3", "lights: must be a [section], not 3"),
        ('sound.muted = "yes"', 'sound.muted: must be true or false, not "yes"'),
        ("lights.brightness = 101", "lights.brightness: must be a whole number from 0 to 100, not 101"),
        ("lights.brightness = true", "lights.brightness: must be a whole number from 0 to 100, not true"),
        ("lights.gamma = nan", "lights.gamma: must be a number from 1 to 3"),
        ("lights.gamma = 2,2", "lights.gamma = 2,2"),
        ("screen.rotation = 45", "screen.rotation: must be one of 0, 90, 180, 270, not 45"),
        ('screen.language = "español"', "screen.language: must be"),
        ("buttons.confirm = [5, 6]", "buttons.confirm: must have 4 values, not 2"),
        ("buttons.confirm = [5, 6, 7, 40]", "buttons.confirm: must be a whole number from 0 to 27, not 40"),
        ("buttons.undo = 5\nsound.buzzer = 5", "sound.buzzer: pin 5 is already used by buttons.undo"),
        ("buttons.lamps = [5, 5, 0, 0]", "buttons.lamps: pin 5 is already used by buttons.lamps"),
        ("lights.ring.count = 9", "lights.ring.first: shares LEDs with lights.border, which has 0 to 167"),
        ("lights.baud = 9600", "lights.baud: must be at least 10200 for 168 LEDs"),
        ("lights.max_milliamps = 150", "lights.max_milliamps: is less than 168 LEDs draw when dark"),
        ("version =\xa01", "retype its spaces"),
        ("lights.grid = {first = 200, rows = 99, columns = 99}", "lights.grid: ends at LED 10001"),
        ('cameras.board.source = "/dev/video0"', 'cameras.board.source: must be "pi:0", "usb:NAME"'),
        (
            'cameras = {board.source = "pi:0", tray.source = "pi:0"}',
            "cameras.tray.source: is the board camera",
        ),
        ("cameras.tray_region = [0.5, 0, 0.2, 1]", "cameras.tray_region: must be [left, top, right, bottom]"),
        (f"dice.attack_pips = {['sword'] * 6}", "dice.attack_pips: must have the real die's faces: 3 sword"),
        ("version = 2\nnovelty = 1", "version: 2 is from a newer Arcadia Table"),
        ("[screen]\nlanguage = es\n", "language = es"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("\0\1\2", "not a text file"),
        ("#" * 200_000, "too large"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_broken_file_names_key_and_cause_gives_defaults_and_is_never_overwritten(path, text, message):
    path.write_text(text)
    store = SettingsFile(path)
    assert message in str(store.problem)
    assert str(store.problem).count(str(path)) == 1
    assert store.current == Settings()
    assert store.change({"sound.muted": True}).sound.muted
    assert not store.save()
    assert path.read_text() == text


def test_the_first_save_writes_every_key_with_a_comment(path):
    store = SettingsFile(path)
    store.change({"play.packs": 'a "b" \\ ñ', "buttons.confirm": (5, 6, 0, 0)})
    assert store.save()
    assert load_settings(path) == store.current
    lines = path.read_text().splitlines()
    assert all(lines[at - 1].startswith("#") for at, line in enumerate(lines) if re.match(r"\w+ = ", line))


@pytest.mark.parametrize(
    "text",
    [
        "[lights]\nbaud = 57600  # mío\n",
        "lights.baud = 57600  # mío\n[sound]\n",
        "lights = {baud = 57600}  # mío\n",
        "[lights.ring]\n[sound]\n[lights]\nbaud = 57600  # mío\n",
    ],
)
def test_saving_keeps_what_the_owner_wrote_even_meanwhile(path, text):
    store = SettingsFile(path)
    path.write_text(text)
    changes = {"lights.border.first": 3, "lights.gamma": 2.0, "screen.language": "es"}
    store.change(changes)
    assert store.save()
    assert load_settings(path) == changed(Settings(), changes | {"lights.baud": 57600})
    assert "# mío" in path.read_text()


def test_a_refused_change_changes_nothing(path):
    store = SettingsFile(path)
    with pytest.raises(SettingsError) as refusal:
        store.change({"sound.muted": True, "lights.gamma": 9})
    assert (refusal.value.key, store.current) == ("lights.gamma", Settings())


def test_paths_start_from_the_files_folder(path):
    assert SettingsFile(path).resolve("~/packs") == Path.home() / "packs"
    assert SettingsFile(path).resolve("~old packs") == path.parent / "~old packs"


VALUES = st.recursive(
    st.booleans() | st.integers(-2, 200) | st.integers() | st.floats() | st.text(max_size=6) | st.dates(),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)


@given(st.sampled_from(sorted(keys())), VALUES)
def test_any_value_is_refused_clearly_or_survives_being_written(key, value):
    try:
        settings = changed(Settings(), {key: value})
    except SettingsError as refusal:
        assert refusal.key
    else:
        assert checked(tomllib.loads(to_toml(settings))) == settings


@given(st.integers(0, 4000), st.integers(0, 30), st.text(max_size=5))
def test_a_mangled_file_gives_settings_or_a_settings_error(at, cut, junk):
    text = SAMPLE.read_text()
    try:
        assert isinstance(checked(parse(text[:at] + junk + text[at + cut :])), Settings)
    except SettingsError as refusal:
        assert refusal.cause


def test_the_manual_lists_every_default_as_it_is():
    assert to_toml(Settings()) in (ROOT / "docs/settings.md").read_text()


@pytest.mark.parametrize(
    "text", ["~dice/ours.dice", "~", "/", "x" * 5000, "pips", "loop", "pipe", "settings.toml/x"]
)
def test_no_text_in_a_setting_stops_the_table_and_check_knows_what_it_will_miss(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("table.content.packs.MAX_PACK_FOLDER_FILES", 0)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("loop").symlink_to("loop")
    os.mkfifo("pipe")
    config = Path("settings.toml")
    changes = {"dice.kind": "taught", **dict.fromkeys(("dice.taught", "play.packs", "screen.display"), text)}
    config.write_text(to_toml(changed(Settings(), changes)))
    table = Controller(config, tmp_path / "data")
    table.step()
    table.close()
    assert "file" in [notice.kind for notice in table.view.notices]
    for key in ("dice.taught", "play.packs"):
        config.write_text(to_toml(changed(Settings(), {"dice.kind": "taught", key: text})))
        assert main(["check", "--config", str(config), "--data", "data"]) == 1


def test_a_taught_face_that_the_game_lacks_is_told_by_check_and_by_the_table(tmp_path, capsys):
    config = tmp_path / "settings.toml"
    config.write_text('dice.kind = "taught"')
    check = ["check", "--config", str(config), "--data", str(tmp_path)]
    for faces, code in ((("Sword", "6"), 0), (("sword", "sheild"), 1)):
        crop = np.zeros((2 * CROP, 2 * CROP, 3), np.uint8)
        dice = DiceSet(None, tuple(Example(face, crop) for face in faces))
        (tmp_path / "taught.dice").write_bytes(dice_to_bytes(dice))
        assert main(check) == code
        table = Controller(config, tmp_path)
        table.close()
        told = [notice.detail for notice in table.view.notices] + capsys.readouterr().err.splitlines()
        assert ['"sheild" (did you mean shield?)' in each for each in told] == [True, True] * code
