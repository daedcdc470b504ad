"""The real gpiozero on a stand-in for lgpio, and a folder for /dev."""

import os
import sys
from unittest.mock import MagicMock

import pytest

from hardware import pins
from hardware.device import State
from hardware.panel import Panel, Wiring

NEW_PI_5 = {10: "gpio-brcmstb@107d508500", 11: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
OLD_PI_5 = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
PI_4 = {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}


@pytest.fixture
def boot(tmp_path, monkeypatch, clock):
    def boot(chips):
        lgpio.gpio_get_chip_info = lambda chip: [0, 54, f"gpiochip{chip}", chips[chip]]
        for number in chips:
            (tmp_path / f"gpiochip{number}").touch()
        panel.step()
        return lgpio, panel

    lgpio = MagicMock(error=RuntimeError)
    lgpio.gpiochip_open.side_effect = lambda number: number
    lgpio.gpio_get_mode.return_value = 2  # an output
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory.pins", {})
    monkeypatch.setattr(pins, "DEV", tmp_path)
    panel = Panel(Wiring(lamps={"status": 27}, buzzer=18), clock=clock)
    yield boot
    panel.close()
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(("chips", "number"), [(NEW_PI_5, 15), (OLD_PI_5, 4), (PI_4, 0)])
def test_the_headers_chip_is_found_by_its_label_and_given_back(boot, chips, number):
    lgpio, panel = boot(chips)
    assert panel.status.state is State.OK
    assert {call.args[:2] for call in lgpio.gpio_claim_output.call_args_list} == {(number, 27), (number, 18)}
    panel.close()
    assert lgpio.gpiochip_close.call_count == lgpio.gpiochip_open.call_count


def test_the_pwm_runs_only_while_a_note_sounds(boot, clock):
    lgpio, panel = boot(PI_4)
    lgpio.tx_pwm.assert_not_called()
    panel.play([(880, 0.1)])
    panel.step()
    lgpio.tx_pwm.assert_called_with(0, 18, 880, 50)
    clock.now += 0.2
    panel.step()
    lgpio.tx_pwm.assert_called_with(0, 18, 0, 0)
    lgpio.gpio_write.assert_called_with(0, 18, False)


def test_with_no_such_chip_it_says_which_there_are(boot):
    status = boot({0: "INT34C5:00"})[1].status
    assert (status.state, status.detail) == (State.NO_DRIVER, "no GPIO chip of a Pi; found INT34C5:00")


def test_a_chip_that_may_not_be_opened_is_named(boot, monkeypatch, tmp_path):
    def refuse(path, flags):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        (tmp_path / "gpiochip0").touch()
        patch.setattr(os, "open", refuse)
        status = boot({})[1].status
    assert (status.state, status.detail) == (State.DENIED, f"{tmp_path}/gpiochip0: Permission denied")


def test_without_lgpio_it_says_so(boot, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    status = boot(PI_4)[1].status
    assert status.state is State.NO_DRIVER and "lgpio" in status.detail
