"""What only the installed table meets: a touch panel of its own, and names in any letters."""

import fcntl

import pytest

from tests.ui.driver import window  # isort: skip  (it opens the window before Kivy is imported)

from kivy.base import EventLoop

from hardware import machine, touch
from tests.hardware.panels import Plugged, ioctl
from ui.art import theme
from ui.touch import paint, units
from ui.touch.fallback import font_for
from ui.touch.fingers import Fingers


def test_a_tap_on_a_panel_presses_the_button_under_it(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "SYS", tmp_path)
    monkeypatch.setattr(touch, "INPUT", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    panel, fingers = Plugged(tmp_path, "resistive"), Fingers(touch.Touches())
    x, y = units.centre(ui.find("settings").box)
    panel.report(touch=1, x=100 + round(1000 * x / window.width), y=1100 - round(1000 * y / window.height))
    panel.report(touch=0)
    ui.now += 1
    fingers.update(EventLoop.post_dispatch_input)
    fingers.stop()
    ui.wait()
    assert ui.screen == "SettingsScreen"


@pytest.mark.parametrize("font", [theme.REGULAR, theme.BOLD, theme.DISPLAY])
def test_cyrillic_and_greek_are_letters_not_boxes(font):
    def drawn(text):
        return paint.lettering(text, font, 20).pixels

    assert len({drawn(name) for name in ("Жд", "Юя", "Ωψ", "ξλ", "אב", "გდ")}) == 6
    assert font_for("Begoña · “Łukasz”…", font) == font
