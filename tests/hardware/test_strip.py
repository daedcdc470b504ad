import os

import pytest

from hardware.device import State
from hardware.strip import Strip, adalight
from table.settings import changed
from table.virtual.wled import OWN_COLOUR, VirtualWled


@pytest.fixture
def rig(make_rig):
    rig = make_rig()
    rig.lights.show("turn", (255, 0, 0), seat=2)
    rig.run(0.2)
    return rig


def showing_the_turn(rig):
    return rig.state("lights") is State.OK and rig.lit().get(20) == (58, 0, 0)


def test_a_frame_on_the_wire():
    assert adalight(bytes([1, 2, 3] * 300)) == b"Ada\x01\x2b\x7f" + bytes([1, 2, 3] * 300)


def test_a_still_picture_is_resent_just_often_enough_to_hold_wled(rig):
    before = rig.wled.frames
    for _ in range(20):
        rig.run(0.5)
        assert showing_the_turn(rig)
    assert rig.wled.frames - before <= 11


def test_an_animation_never_outruns_the_baud_rate(make_rig):
    rig = make_rig({"lights.border.sides": (200,) * 4}, leds=800)
    rig.lights.show("victory")
    before = rig.wled.frames
    rig.run(5)
    assert 15 <= rig.wled.frames - before <= 5 * 115200 / (10 * 2406)


@pytest.mark.parametrize("seconds", [1, 7.3, 60])
def test_unplugged_it_says_so_and_plugged_in_it_is_back_at_once(rig, seconds):
    rig.wled.unplug()
    rig.run(seconds)
    assert rig.state("lights") is State.MISSING
    rig.wled.plug_in()
    rig.run(2)
    assert showing_the_turn(rig)


@pytest.mark.parametrize("seconds", [4, 9, 10, 30])
def test_stalled_it_says_so_and_comes_back(rig, seconds):
    rig.wled.stalled = True
    rig.run(seconds)
    assert rig.state("lights") is State.STALLED
    rig.wled.stalled = False
    rig.run(1.5)
    assert showing_the_turn(rig)


def test_a_port_that_takes_no_more_bytes_is_a_stall(make_rig, clock):
    long = {"lights.border.sides": (300,) * 4, "lights.baud": 1_000_000, "lights.max_milliamps": 60_000}
    rig = make_rig(long | {"lights.answers": False}, leds=1200, answers=False)
    rig.lights.show("victory")
    states = set()
    for _ in range(200):  # and nobody reads the far end
        clock.now += 0.05
        rig.devices.tick()
        states.add(rig.state("lights"))
    assert State.STALLED in states
    rig.run(5)
    assert rig.state("lights") is State.OK
    assert len(rig.lit()) == 1200


def test_a_board_left_waiting_in_mid_frame_is_brought_back_in_step(rig):
    rig.wled.unplug()
    rig.run(1)
    rig.wled.plug_in()
    rig.wled.receive(adalight(bytes(504))[:9])
    rig.run(1)
    assert showing_the_turn(rig)


def test_a_board_that_reboots_in_mid_frame_is_not_sent_to_another_baud_rate(rig):
    rig.wled.reboot()
    rig.wled.receive(adalight(bytes(range(0xA0, 0xD0)))[7:])
    rig.run(2.5)
    assert showing_the_turn(rig)


def test_a_plain_adalight_sketch_works_without_ever_answering(make_rig):
    rig = make_rig({"lights.answers": False}, answers=False)
    rig.lights.show("turn", (255, 0, 0), seat=2)
    rig.run(3)
    assert showing_the_turn(rig)
    rig.run(10)
    assert showing_the_turn(rig)


def test_a_controller_that_never_answers_is_a_fault_until_it_does(make_rig):
    rig = make_rig({"lights.port": ""})
    rig.wled.stalled = True  # as the wrong one of two USB sockets is
    rig.devices.configure(changed(rig.settings, {"lights.port": rig.wled.port}))
    assert {rig.run(0.5) or rig.state("lights") for _ in range(30)} == {State.STARTING, State.SILENT}
    assert rig.devices.status()["lights"].faulty
    rig.wled.stalled = False
    rig.lights.show("turn", (255, 0, 0), seat=2)
    rig.run(2)
    assert showing_the_turn(rig)


def test_a_silent_sketch_still_gets_its_frames_and_one_that_greets_is_healthy(make_rig):
    rig = make_rig(answers=False)
    rig.lights.show("turn", (255, 0, 0), seat=2)
    rig.run(7)
    assert (rig.state("lights"), rig.lit().get(20)) == (State.SILENT, (58, 0, 0))
    os.write(rig.wled._ends[0], b"Ada\n")
    rig.run(1)
    assert showing_the_turn(rig)


def test_on_exit_it_goes_dark_and_stays_dark(rig, clock):
    rig.devices.close()
    rig.wled.poll()
    assert rig.lit() == {}
    clock.now += 10
    assert rig.lit() == {}


def test_no_port_is_written_to_until_it_is_picked(make_rig):
    rig = make_rig({"lights.port": ""})
    assert (rig.state("lights"), rig.wled.frames, rig.wled.colours[0]) == (State.OFF, 0, OWN_COLOUR)
    rig.devices.configure(changed(rig.settings, {"lights.port": rig.wled.port}))
    rig.run(0.5)
    assert rig.state("lights") is State.OK


def test_a_port_that_another_copy_holds_is_busy(rig, clock):
    second = Strip(rig.wled.port, 115200, lambda: bytes(3), clock)
    second.step()
    assert second.status.state is State.BUSY


def test_a_file_named_as_the_port_is_left_alone(tmp_path, clock):
    (tmp_path / "notes").write_text("mine")
    strip = Strip(str(tmp_path / "notes"), 115200, lambda: bytes(3), clock)
    strip.step()
    assert (strip.status.state, (tmp_path / "notes").read_text()) == (State.FAILED, "mine")


def test_the_virtual_controller_ignores_a_frame_with_a_wrong_checksum(clock):
    wled = VirtualWled(1, clock, answers=False)
    wled.receive(b"Ada\0\0\x55\1\2\3" + b"Ada\0\0\x54\7\7\7")
    wled.close()
    assert wled.colours == [(1, 2, 3)]
