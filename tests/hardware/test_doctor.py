import json

import numpy as np
import pytest

from hardware import machine
from ui import i18n
from ui.cli import doctor, main
from ui.findings import power


@pytest.fixture
def consult(tmp_path, capsys, program, monkeypatch):
    def run(settings, *options):
        (tmp_path / "settings.toml").write_text(settings)
        code = main(["doctor", "--config", f"{tmp_path}/settings.toml", "--data", str(tmp_path), *options])
        return code, capsys.readouterr().out

    monkeypatch.setattr(machine, "SYS", tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    yield run
    i18n.set_language("en")


def test_a_table_with_no_devices_is_healthy(consult):
    code, output = consult("", "--json")
    verdicts = {finding["part"]: finding["verdict"] for finding in map(json.loads, output.splitlines())}
    assert (code, verdicts["settings"], verdicts["board"], verdicts["lights"]) == (0, "ok", "note", "note")


def test_it_says_in_the_owners_language_what_is_wrong_and_how_to_mend_it(consult, tmp_path):
    settings = f'screen.language = "es"\nlights.port = "{tmp_path}/gone"\ncameras.board.source = "pi:0"'
    code, output = consult(settings)
    assert code == 1
    assert "[!!] Luces: sin conexión" in output and "Revisa el cable USB" in output
    assert "sudo apt install rpicam-apps" in output


def test_broken_settings_are_a_fault(consult):
    code, output = consult("[ligts]")
    assert code == 1 and "did you mean lights?" in output


@pytest.mark.parametrize(("shade", "advice"), [(5, "Too dark"), (120, ""), (250, "Too bright")])
def test_it_looks_at_the_picture_and_shows_three_colours(make_rig, shade, advice):
    def pause(seconds):
        rig.clock.now += seconds
        rig.wled.poll()
        shown.append(tuple(map(bool, rig.wled.colours[100])))

    rig, shown = make_rig(pictures={"board": lambda: np.full((16, 16, 3), shade, np.uint8)}), []
    findings = list(doctor.examine(rig.devices, rig.settings, pause))
    assert findings[1].advice.partition(":")[0] == advice
    assert [finding.part for finding in findings if finding.verdict == "fault"] == ["board"] * bool(advice)
    assert [colour for colour in dict.fromkeys(shown) if any(colour)] == [(1, 0, 0), (0, 1, 0), (0, 0, 1)]


def test_it_names_the_button_pressed(make_rig):
    rig = make_rig()
    rig.pins.press(13)
    rig.run(0.2)
    assert [finding.text for finding in doctor.listen(rig.devices, id)][1:] == ["Pressed: buttons.confirm[2]"]


@pytest.mark.parametrize(
    ("flags", "word"), [("0x0", "fine"), ("0x50000", "voltage"), ("0x5", "voltage"), ("0x80000", "heat")]
)
def test_it_reports_under_voltage_and_heat_now_or_since_boot(program, flags, word):
    program("vcgencmd", f"echo throttled={flags}")
    (finding,) = power()
    assert word in finding.text
