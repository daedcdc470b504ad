import errno
import fcntl
import itertools
import os
import queue
import struct
import sys
import threading
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.cameras import usb
from hardware.cameras.camera import Camera, Capture, DrawnSource
from hardware.cameras.frame import Frame, JpegSplitter
from hardware.cameras.metering import Metering
from hardware.cameras.pi import PiSource
from hardware.device import State
from table.devices import Devices, find_cameras
from table.settings import Settings, changed
from ui.text.devices import advice


def flat(shade):
    return np.full((50, 70, 3), shade, np.uint8)


def jpeg(shade):
    return cv2.imencode(".jpg", flat(shade))[1].tobytes()


def shade(frame):
    return frame and round(float(frame.pixels().mean()))


def step_until(camera, happened):
    """The child process is real, so each step waits for its next bytes."""
    for _ in range(300):
        camera.step()
        if happened():
            return
    pytest.fail(f"it never happened: {camera.status}")


@pytest.mark.parametrize("picture", [jpeg(90), flat(90)], ids=["jpeg", "pixels"])
def test_a_frame_looks_the_same_from_jpeg_or_pixels(picture):
    frame = Frame(picture, 1, 0)
    assert (frame.size, shade(frame), frame.grey().shape, frame.grey(2)[0, 0]) == ((70, 50), 90, (7, 9), 90)


@given(st.lists(st.integers(0, 2500), max_size=12), st.integers(2, 600), st.binary(max_size=20))
def test_whole_pictures_come_out_however_the_stream_is_cut(cuts, kept, junk):
    stream = junk.replace(b"\xd8", b"") + jpeg(10) + jpeg(20)[:kept] + jpeg(30)
    splitter = JpegSplitter()
    pieces = [stream[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), None])]
    assert [picture for piece in pieces for picture in splitter.feed(piece)] == [jpeg(10), jpeg(30)]


@given(st.integers(0, 650), st.binary(max_size=6), st.integers(1, 700))
def test_a_mangled_jpeg_is_refused_or_decodes_to_its_stated_size(at, junk, length):
    whole = jpeg(90)
    try:
        frame = Frame((whole[:at] + junk + whole[at + len(junk) :])[:length], 1, 0)
    except ValueError:
        return
    assert frame.grey(1) is None or frame.grey(1).shape == frame.size[::-1]


class TestPiCamera:
    @pytest.fixture(autouse=True)
    def rig(self, tmp_path, program, clock):
        stand_in = Path(__file__).with_name("rpicam_vid.py")
        program("rpicam-vid", f'exec "{sys.executable}" -IS "{stand_in}" "{tmp_path}" "$@"')
        os.mkfifo(tmp_path / "video")
        self.video = os.open(tmp_path / "video", os.O_RDWR)
        self.camera = Camera("board", PiSource(1, Capture(1280, 720, 10)), clock)
        self.calls = lambda: (tmp_path / "calls").read_text().replace("--list-cameras\n", "").splitlines()
        yield
        self.camera.close()
        os.close(self.video)

    def see(self, value, before=b""):
        os.write(self.video, before + jpeg(value))
        step_until(self.camera, lambda: shade(self.camera.latest()) == value)
        assert self.camera.status.state is State.OK

    def test_it_is_found(self):
        assert find_cameras()["pi:0"] == "Raspberry Pi imx708_wide (0)"

    def test_it_is_measured_then_locked_on_the_sensors_full_view(self):
        self.see(40)
        measuring, streaming = self.calls()
        assert "--shutter" not in measuring
        assert "--camera 1 " in streaming and "--mode 2304:1296:10:P" in streaming
        assert "--shutter 20000 --gain 2.400 --awbgains 2.100,1.700" in streaming
        assert "--autofocus-mode manual --lens-position 1.050" in streaming

    @pytest.mark.parametrize(
        ("number", "capture", "mode"),
        [
            (2, Capture(2304, 1296, 10), "3280:2464:10:P --framerate 10"),
            (2, Capture(1280, 720, 10), "1640:1232:10:P --framerate 10"),
            (2, Capture(2304, 1296, 60), "1640:1232:10:P --framerate 41"),
            (3, Capture(1920, 1080, 10), "2028:1520:12:P --framerate 10"),
            (1, Capture(3000, 1688, 10), "4608:2592:10:P --framerate 10"),
        ],
    )
    def test_each_sensor_gets_a_mode_of_its_whole_view(self, clock, number, capture, mode):
        self.camera = Camera("board", PiSource(number, capture), clock)
        self.see(40)
        assert [f"--mode {mode} " in call for call in self.calls()] == [True, True]

    def test_focus_is_held_only_once_a_slow_scan_has_ended(self, clock, tmp_path):
        (tmp_path / "focus").write_text("scan")
        self.see(40)
        assert "--lens-position 1.050" in self.calls()[1]
        assert self.camera.status.cautions == ()

    def test_a_long_search_for_focus_is_no_stall(self, clock, tmp_path):
        (tmp_path / "focus").write_text("fed")
        for _ in range(6):
            clock.now += 4
            os.write(self.video, b"AfState=1\nLensPosition=3.0\n\n")
            step_until(self.camera, lambda: self.camera._source.measuring)
            assert self.camera.status.state is State.STARTING
        clock.now += 11
        step_until(self.camera, lambda: self.camera.status.state is State.STALLED)

    @pytest.mark.parametrize("focus", ["fail", "hunt"])
    def test_a_lens_that_finds_no_focus_is_left_automatic_and_told_of(self, tmp_path, focus):
        (tmp_path / "focus").write_text(focus)
        self.see(40)
        assert "--shutter 20000" in self.calls()[1] and "--lens-position" not in self.calls()[1]
        assert "nothing to focus on" in advice("board", self.camera.status)

    def test_a_noir_camera_is_told_of_and_an_unlocked_one_minds_the_mains(self, clock):
        self.camera = Camera("board", PiSource(4, Capture(1280, 720, 10, lock=False, mains_hz=60)), clock)
        self.see(40)
        assert "NoIR" in advice("board", self.camera.status)
        assert ["--flicker-period 8333us" in call for call in self.calls()] == [True]

    def test_split_frames_are_joined_and_corrupt_ones_skipped(self):
        self.see(40, before=b"\xff\xd8 nonsense \xff\xd9" + jpeg(200)[:300])
        assert (self.camera.latest().number, self.camera.latest().jpeg) == (1, jpeg(40))

    def test_a_stall_is_reported_and_it_restarts_with_the_same_exposure(self, clock):
        self.see(40)
        clock.now += 2.1
        assert self.camera.latest() is None
        self.camera.step()
        assert self.camera.status.state is State.STALLED
        clock.now += 0.5
        self.see(80)
        assert self.calls()[1:] == [self.calls()[1]] * 2

    def test_it_dies_stays_away_and_comes_back(self, clock, tmp_path):
        self.see(40)
        (tmp_path / "unplugged").touch()
        os.write(self.video, b"die")
        step_until(self.camera, lambda: self.camera.status.faulty)
        assert self.camera.latest() is None
        clock.now += 0.5
        step_until(self.camera, lambda: self.camera.status.state is State.MISSING)
        assert self.camera.status.detail == "no cameras available"
        (tmp_path / "unplugged").unlink()
        clock.now += 0.5
        self.see(80)

    def test_it_measures_again_when_asked(self):
        self.see(40)
        self.camera.measure_again()
        self.camera.step()
        assert self.camera.status.state is State.STARTING
        self.see(80)
        assert ["--metadata" in call for call in self.calls()] == [True, False, True, False]

    def test_without_the_program_it_says_so(self, tmp_path):
        (tmp_path / "bin/rpicam-vid").unlink()
        self.camera.step()
        assert self.camera.status.state is State.NO_DRIVER


@pytest.mark.parametrize(
    ("metadata", "hertz", "options"),
    [
        ("ExposureTime=20000\nAnalogueGain=1.0", 60, "--shutter 16667 --gain 1.200"),
        ("ExposureTime=6000\nAnalogueGain=2.0", 50, "--shutter 10000 --gain 1.200"),
        ("ExposureTime=2000\nAnalogueGain=1.0", 50, "--shutter 2000 --gain 1.000"),  # daylight
        ("ExposureTime=\nnonsense", 50, ""),
    ],
)
def test_the_shutter_spans_whole_flickers_where_the_light_allows(metadata, hertz, options):
    metering = Metering()
    metering.feed(metadata.encode(), last=True)
    assert " ".join(metering.options(Capture(1280, 720, 10, mains_hz=hertz))) == options


class Webcam:
    """OpenCV's V4L2 capture, for a camera that reports a default exposure and not the one it chose."""

    def __init__(self):
        self.stalled = False
        self.controls = {}

    def open(self, path, backend):
        self.path = Path(path)
        self.controls = {cv2.CAP_PROP_EXPOSURE: 60, cv2.CAP_PROP_FOCUS: 25, cv2.CAP_PROP_CONVERT_RGB: 1}
        return self

    def isOpened(self):
        return True

    def set(self, control, value):
        self.controls[control] = value

    def get(self, control):
        return self.controls.get(control, -1)

    def grab(self):
        return self.path.exists() and not self.stalled

    def retrieve(self):
        manual = self.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        value = min(120 * (self.get(cv2.CAP_PROP_EXPOSURE) / 300) ** 0.45, 255) if manual else 120
        raw = np.frombuffer(jpeg(value) + bytes(9), np.uint8)[None]
        return True, flat(value) if self.get(cv2.CAP_PROP_CONVERT_RGB) else raw

    def release(self):
        pass


def test_a_usb_camera_is_locked_undecoded_and_found_again_under_another_number(
    make_rig, tmp_path, monkeypatch, program
):
    webcam, link = Webcam(), tmp_path / "usb-Acme_Cam-video-index0"
    monkeypatch.setattr(cv2, "VideoCapture", webcam.open)
    monkeypatch.setattr(usb, "BY_ID", tmp_path)
    monkeypatch.setattr(usb, "BY_SOCKET", tmp_path / "by-path")
    for node in ("video0", "video2"):
        (tmp_path / node).touch()
    link.symlink_to("video0")
    assert find_cameras() == {f"usb:{link.name}": "Acme Cam"}
    rig = make_rig({"cameras.tray.source": f"usb:{link.name}"})
    assert rig.devices.frame("tray").jpeg.endswith(b"\xff\xd9")
    assert shade(rig.devices.frame("tray")) == pytest.approx(120, abs=14)
    assert (webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE), webcam.get(cv2.CAP_PROP_AUTOFOCUS)) == (1, 0)
    locked = dict(webcam.controls)

    webcam.stalled = True
    rig.run(1)
    assert (rig.state("tray"), rig.devices.frame("tray")) == (State.STALLED, None)
    link.unlink()
    rig.run(1)
    assert rig.state("tray") is State.MISSING
    link.symlink_to("video2")
    webcam.stalled = False
    rig.run(1)
    assert (rig.state("tray"), webcam.controls) == (State.OK, locked)


@pytest.mark.parametrize(("hertz", "choice", "exposures"), [(50, 1, (300,)), (60, 2, (250, 333))])
def test_a_usb_camera_is_told_the_mains_and_held_at_whole_flickers(
    make_rig, tmp_path, monkeypatch, hertz, choice, exposures
):
    webcam, requests = Webcam(), []
    monkeypatch.setattr(cv2, "VideoCapture", webcam.open)
    monkeypatch.setattr(usb, "BY_ID", tmp_path)
    monkeypatch.setattr(fcntl, "ioctl", lambda _file, *request: requests.append(request))
    (tmp_path / "cam").touch()
    make_rig({"cameras.tray.source": "usb:cam", "cameras.mains_hz": hertz, "lights.port": ""})
    assert requests == [(0xC008561C, struct.pack("Ii", 0x980918, choice))]
    assert webcam.get(cv2.CAP_PROP_EXPOSURE) in exposures


def test_a_video_file_plays_at_its_own_pace_and_its_last_picture_stays(make_rig, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 2, (70, 50))
    for value in (40, 80, 120, 160):
        writer.write(flat(value))
    writer.release()
    rig = make_rig({"cameras.board.source": f"file:{tmp_path}/a.avi"})
    seen = [rig.run(seconds) or shade(rig.devices.frame("board")) for seconds in (0, 0.25, 0.5, 5)]
    assert seen == pytest.approx([40, 80, 120, 160], abs=4)


@pytest.mark.parametrize("content", [b"", b"not a video"])
def test_a_file_that_is_no_video_is_a_fault_with_its_name(make_rig, tmp_path, content):
    (tmp_path / "a.avi").write_bytes(content)
    status = make_rig({"cameras.board.source": f"file:{tmp_path}/a.avi"}).devices.status()["board"]
    assert (status.state, status.detail) == (State.FAILED, "a.avi is not a video")


def test_a_camera_that_hangs_holds_up_nobody_and_is_called_stalled(clock):
    pictures, asked = queue.SimpleQueue(), threading.Semaphore(0)

    def hang():
        asked.release()
        return pictures.get()

    with Devices(
        changed(Settings(), {"cameras.board.fps": 60}), clock=clock, pictures={"board": hang}
    ) as devices:
        pictures.put(jpeg(40))
        assert asked.acquire(timeout=30) and asked.acquire(timeout=30)
        devices.tick()
        assert shade(devices.frame("board")) == 40
        clock.now += 2.5
        assert (devices.frame("board"), devices.status()["board"].state) == (None, State.STALLED)
        for _ in range(100):
            pictures.put(None)


def test_a_fault_that_lasts_is_logged_once(clock, caplog):
    def unplugged():
        raise OSError(errno.ENODEV, "No such device")

    camera = Camera("board", DrawnSource(unplugged, 10), clock)
    for _ in range(100):
        clock.now += 1
        camera.step()
    assert caplog.messages == ["board: missing No such device"]
