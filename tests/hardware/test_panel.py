import gpiozero
import pytest

from hardware.device import State
from table.devices import Press
from table.settings import changed

BOTTOM, TOP, TOP_LAMP, UNDO, SHUTDOWN, STATUS, BUZZER = 5, 13, 20, 26, 17, 27, 18


@pytest.fixture
def rig(make_rig):
    return make_rig()


def samples(rig, read, seconds=1.0):
    return [rig.run(0.05) or read() for _ in range(round(seconds / 0.05))]


def test_presses_arrive_once_and_in_order(rig):
    for pin in (TOP, UNDO, BOTTOM):
        rig.pins.press(pin)
        rig.run(0.2)
    assert rig.devices.presses() == [Press("confirm", 2), Press("undo"), Press("confirm", 0)]
    assert rig.devices.presses() == []


def test_a_contact_that_bounces_on_the_way_down_and_up_is_one_press(rig, clock):
    for settle in (rig.pins.hold, rig.pins.release):
        for _ in range(3):
            clock.now += 0.003
            rig.pins.press(UNDO)
        settle(UNDO)
        rig.run(0.3)
    assert rig.devices.presses() == [Press("undo")]
    rig.pins.press(UNDO)
    assert rig.devices.presses() == [Press("undo")]


@pytest.mark.parametrize(("seconds", "press"), [(0.3, "confirm"), (1.5, "hold")])
def test_a_seats_button_is_pressed_or_held_and_never_both_however_it_bounces(rig, clock, seconds, press):
    for settle, stay in ((rig.pins.hold, seconds), (rig.pins.release, 0.3)):
        for _ in range(3):
            clock.now += 0.003
            rig.pins.press(TOP)
        settle(TOP)
        rig.run(stay)
    assert rig.devices.presses() == [Press(press, 2)]


def test_shutdown_needs_one_unbroken_hold(rig):
    for _ in range(2):
        rig.pins.hold(SHUTDOWN)
        rig.run(1.5)
        rig.pins.release(SHUTDOWN)
    rig.run(3)
    assert rig.devices.presses() == []
    rig.pins.hold(SHUTDOWN)
    rig.run(5)
    assert rig.devices.presses() == [Press("shutdown")]


def test_only_the_acting_seats_button_is_lit_and_none_after_exit(rig):
    rig.devices.light_buttons(2)
    rig.run(0.1)
    assert [rig.pins.lit(pin) for pin in rig.settings.buttons.lamps] == [False, False, True, False]
    rig.devices.close()
    assert not rig.pins.lit(TOP_LAMP)


def test_the_status_led_is_steady_until_a_device_goes_away(rig):
    assert set(samples(rig, lambda: rig.pins.lit(STATUS))) == {True}
    rig.wled.unplug()
    assert set(samples(rig, lambda: rig.pins.lit(STATUS))) == {True, False}


def test_the_buzzer_plays_a_tune_and_stops_unless_muted(rig):
    rig.devices.sound("quest")
    assert list(dict.fromkeys(samples(rig, lambda: rig.pins.hertz(BUZZER)))) == [784, 988, 1175, 0]
    rig.devices.configure(changed(rig.settings, {"sound.muted": True}))
    rig.devices.sound("quest")
    assert set(samples(rig, lambda: rig.pins.hertz(BUZZER))) == {0}


def test_a_silent_buzzers_pin_is_left_alone(rig):
    pin = rig.pins.factory.pin(BUZZER)
    assert pin.frequency is None
    rig.devices.sound("question")
    assert samples(rig, lambda: pin.frequency, 0.4) == [1047, None, 1397, 1397, 1397, None, None, None]


def test_an_active_buzzer_is_just_switched_on(make_rig):
    rig = make_rig({"sound.passive": False})
    rig.devices.sound("hit")
    assert samples(rig, lambda: (rig.pins.lit(BUZZER), rig.pins.hertz(BUZZER)), 0.1) == [
        (True, 0),
        (False, 0),
    ]


def test_a_pin_held_by_something_else_is_reported_and_taken_once_it_is_free(rig):
    with gpiozero.LED(23, pin_factory=rig.pins.factory):
        rig.devices.configure(changed(rig.settings, {"buttons.undo": 23}))
        rig.run(1)
        assert rig.state("buttons") is State.BUSY
    rig.run(1)
    rig.pins.press(23)
    assert rig.devices.presses() == [Press("undo")]
