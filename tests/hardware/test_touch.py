import fcntl

import pytest

from hardware import touch
from hardware.displays import touch_display
from tests.hardware.panels import KINDS, Plugged, ioctl
from ui import findings
from ui.touch.window import console_placement

PI_5 = {"card1-HDMI-A-1": "1920x1080", "card1-HDMI-A-2": "", "card2-DSI-1": "720x1280"}
PI_4 = {"card1-DSI-1": "800x480", "card1-HDMI-A-1": "1920x1080", "card1-Writeback-1": "1x1"}
TWO_HDMI = {"card0-HDMI-A-1": "3840x2160", "card0-HDMI-A-2": "1024x600"}


@pytest.fixture
def plug(sysfs, tmp_path, monkeypatch):
    monkeypatch.setattr(touch, "INPUT", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    monkeypatch.delenv("DISPLAY", raising=False)
    return lambda kind, number=3: Plugged(tmp_path, kind, number)


@pytest.fixture
def felt(plug, clock):
    def felt():
        clock.now += 1
        return [(each.phase, each.finger[1], each.x, each.y) for each in touches.read()]

    touches = touch.Touches(clock)
    yield felt
    touches.close()


def connect(sysfs, screens):
    for name, mode in screens.items():
        sysfs(f"class/drm/{name}/status", "connected\n" if mode else "disconnected\n")
        sysfs(f"class/drm/{name}/modes", f"{mode}\n640x480\n")


def test_panels_are_told_from_other_input_devices(plug):
    for number, kind in enumerate(KINDS):
        plug(kind, number)
    found = {panel.name: panel.multi for panel in touch.touch_panels()}
    assert found == {"display": True, "usb": True, "resistive": False, "pointer": False}


@pytest.mark.parametrize(("kind", "press"), [("resistive", "touch"), ("pointer", "click")])
def test_a_simple_panel_that_comes_late_is_felt(plug, felt, kind, press):
    assert felt() == []
    panel = plug(kind)
    panel.report(**{press: 1}, x=350, y=600)
    panel.report(x=2000)
    panel.report(**{press: 0}, x=0, y=0)
    assert felt() == [("begin", 0, 0.25, 0.5), ("update", 0, 1, 0.5), ("end", 0, 1, 0.5)]


def test_a_resting_hand_does_not_hide_a_tap_and_a_tap_on_the_same_spot_sends_no_place(plug, felt):
    panel = plug("display")
    panel.report(id=1, mx=100, my=100, touch=1, x=100, y=100)
    panel.report(slot=1, id=2, mx=600, my=850)
    panel.report(id=-1)
    panel.report(id=3)
    tap = [("begin", 1, 0.5, 0.75), ("end", 1, 0.5, 0.75)]
    assert felt() == [("begin", 0, 0, 0), *tap, tap[0]]
    panel.report(dropped=0)
    assert felt() == [("end", 0, 0, 0), tap[1]]


def test_a_panel_that_is_unplugged_lets_go_and_comes_back_under_any_number(plug, felt):
    for number in (3, 3, 7):
        panel = plug("usb", number)
        panel.report(id=1, mx=600, my=600)
        assert felt() == [("begin", 0, 0.5, 0.5)]
        panel.unplug()
        assert felt() == [("end", 0, 0.5, 0.5)]


@pytest.mark.parametrize(
    ("screens", "kind", "wanted", "chosen"),
    [
        (PI_5, "display", "", ("DSI-1", 2, 0)),
        (PI_5, "mouse", "", ("DSI-1", 2, 0)),
        (PI_5, "usb", "", ("HDMI-A-1", 1, 0)),
        (PI_4, "display", "", ("DSI-1", 1, 1)),
        (TWO_HDMI, "usb", "", ("HDMI-A-2", 0, 1)),
        (TWO_HDMI, "usb", "hdmi-a-1", ("HDMI-A-1", 0, 0)),
        (TWO_HDMI, "usb", "DSI-1", ("HDMI-A-2", 0, 1)),
    ],
)
def test_beside_a_monitor_the_game_opens_on_the_touchscreen(plug, sysfs, screens, kind, wanted, chosen):
    connect(sysfs, screens)
    plug(kind)
    display = touch_display(wanted)
    environment, options = console_placement(display)
    assert (
        display.name,
        int(environment["SDL_KMSDRM_DEVICE_INDEX"]),
        options.get("left", 0) & 0xFFFF,
    ) == chosen


def test_the_doctor_checks_touch_and_which_screen_is_used(plug, sysfs):
    connect(sysfs, PI_5)
    assert [(each.verdict, each.text) for each in findings.touch()] == [("fault", "Touch: no panel found")]
    panel = plug("display")
    assert [(each.verdict, each.text) for each in findings.touch()] == [("ok", "Touch: display")]
    panel.node.unlink()
    assert "group input" in next(findings.touch()).advice
    guess = findings.display("")
    assert (guess.text, guess.advice.endswith("HDMI-A-1, DSI-1.")) == ("Screen: DSI-1", True)
    assert [findings.display(name).verdict for name in ("DSI-1", "HDMI-A-2")] == ["ok", "fault"]
