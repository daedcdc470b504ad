"""The commands whose form scripts rely on. Those for dice, boards and campaigns are tested beside them."""

import json
import os
import subprocess
import sys

import pytest

from ui.cli import main


def printed(capsys, line):
    assert main([*line.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_odds_add_up_to_one(capsys):
    chances = printed(capsys, "odds --attack 3 --melee --defense 0")["wounds"]
    assert chances[0] == pytest.approx(1 / 27)
    assert 0 <= 1 - sum(chances) < 1e-9


def test_scenario_show_tells_what_a_space_sees(capsys):
    shown = printed(capsys, "scenario show district_of_hammers --sight-from d1")
    assert shown["visible"] == ["D1", "E1", "F1", "D2"]
    assert printed(capsys, "scenario show manor")["monsters"]["troll"] == ["E3"]


@pytest.mark.parametrize("bots", ["random", "greedy", "hard"])
def test_the_same_seed_simulates_the_same_games(capsys, bots):
    line = f"simulate --seed 5 --players 2 --scenario district_of_hammers --games 1 --bots {bots}"
    first, second = ({**printed(capsys, line), "seconds": 0} for _ in range(2))
    assert first == second
    assert first["finished"] == sum(first["winners"].values())
    assert first["decisions"] > first["turns"] > 0


def test_a_scenario_is_given_up_after_the_turns_allowed(capsys):
    line = "simulate --seed 5 --players 2 --scenario district_of_hammers --bots random --turns "
    short, long = (printed(capsys, line + turns) for turns in ("3", "100000"))
    assert (short["finished"], short["turns"], long["finished"]) == (0, 3, 1)


def test_content_list_names_every_hero_whether_it_is_switched_on_or_not(capsys, tmp_path):
    (tmp_path / "ours.toml").write_text('play.boxes = ["Grave"]\nplay.heroes = ["Luke the Lucky"]')
    assert main(["content", "list", "--json", "--config", f"{tmp_path}/ours.toml"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    heroes = [line for line in lines if line["section"] == "heroes"]
    assert [len(heroes), *(sum(hero[key] for hero in heroes) for key in ("automatic", "on"))] == [
        144,
        134,
        15,
    ]
    assert {line["section"] for line in lines if line["box"] == "core"} == {"heroes", "cards", "monsters"}


def test_simulate_plays_with_the_boxes_named_and_counts_their_abilities(capsys):
    line = "simulate --players 4 --scenario district_of_hammers --games 2 --check"
    core, every = (printed(capsys, line + more)["abilities"] for more in ("", " --boxes all"))
    assert len(core) == 11
    assert any(times for hero, times in every.items() if hero not in core)


def test_an_empty_settings_file_is_valid_and_the_settings_in_effect_are_printed(capsys, tmp_path):
    (tmp_path / "empty.toml").touch()
    assert printed(capsys, f"check --config {tmp_path}/empty.toml")["lights"]["brightness"] == 50


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scenario show manr", "did you mean manor?"),
        ("scenario show manor --sight-from Z1", "'Z1' is not a space"),
        ("simulate --players 5 --campaigns 1", "from 2 to 4"),
        ("simulate --campaigns 1 --games 2", "go with --scenario"),
        ("odds --attack 9999 --melee --defense 0", "from 0 to 60"),
        ("check --config missing.toml", "missing.toml"),
        ("simulate --campaigns 1 --config missing.toml", "missing.toml"),
        ("simulate --campaigns 1 --boxes grave,infreno", "did you mean inferno?"),
        ("demo --headless --heroes leroy", "did you mean leeroy?"),
        ("bench nothing", "no benchmark called"),
    ],
)
def test_bad_input_gets_one_clear_line(capsys, line, cause):
    try:
        status = main(line.split())
    except SystemExit as ended:
        status = ended.code
    out, err = capsys.readouterr()
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert cause in err


def test_the_demo_plays_to_a_winner_through_the_cameras(capsys, tmp_path):
    count = printed(capsys, f"demo --headless --seed 1 --habits careful --config {tmp_path}/not-yet.toml")
    assert count["winner"] in ("blue", "green")
    assert (count["misread"], count["wrong"], count["out_of_step"], count["habits"]) == (0, 0, 0, {})
    assert min(count["taps"], count["taps_between"]) > 0
    assert min(count["moves_read"], count["throws_read"], count["led_frames"]) > 5


def test_numpy_starts_no_threads_that_would_spin():
    code = "import os, ui.cli; ui.cli.main(['scenario', 'list']); import numpy; "
    code += "print(os.listdir('/proc/self/task'))"
    clean = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    done = subprocess.run([sys.executable, "-c", code], env=clean, capture_output=True, text=True, check=True)
    assert "," not in done.stdout.splitlines()[-1]
