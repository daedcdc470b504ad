"""USB cameras, by the name that stays the same when they are plugged in again."""

import contextlib
import fcntl
import os
import struct
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras.camera import Capture, Source
from hardware.cameras.frame import Frame, Picture
from hardware.device import DeviceError, State

BY_ID = Path("/dev/v4l/by-id")
BY_SOCKET = Path("/dev/v4l/by-path")
SETTLE_FRAMES = 30
MANUAL_EXPOSURE, AUTO_EXPOSURE = 1, 3  # V4L2's numbers
SET_CONTROL, POWER_LINE, POWER_LINE_CHOICES = 0xC008561C, 0x00980918, {50: 1, 60: 2}
EXPOSURE_UNIT = 100  # microseconds
AUTOMATIC: dict[int, float] = {
    cv2.CAP_PROP_AUTO_EXPOSURE: AUTO_EXPOSURE,
    cv2.CAP_PROP_AUTO_WB: 1,
    cv2.CAP_PROP_AUTOFOCUS: 1,
}


def usb_cameras() -> list[str]:
    """Two cameras of one model may share an id; the one left without goes by its USB socket."""
    named: dict[Path, str] = {}
    for link in [*sorted(BY_ID.glob("*-index0")), *sorted(BY_SOCKET.glob("*-usb-*-index0"))]:
        named.setdefault(link.resolve(), link.name)
    return list(named.values())


class UsbSource(Source):
    def __init__(self, name: str, capture: Capture) -> None:
        self._name = name
        self._capture = capture
        self._video: cv2.VideoCapture | None = None
        self._locked: dict[int, float] | None = None

    def forget_exposure(self) -> None:
        self._locked = None

    def open(self) -> None:
        self._path = BY_SOCKET / self._name if (BY_SOCKET / self._name).exists() else BY_ID / self._name
        self._tell_mains()
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # or a stall holds a read for 10 s
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)  # or it warns at each retry
        self._video = video = cv2.VideoCapture(str(self._path), cv2.CAP_V4L2)
        if not video.isOpened():
            raise DeviceError(State.BUSY, "the camera would not open")
        mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
        video.set(cv2.CAP_PROP_FOURCC, mjpeg)
        video.set(cv2.CAP_PROP_FRAME_WIDTH, self._capture.width)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, self._capture.height)
        video.set(cv2.CAP_PROP_FPS, self._capture.fps)
        if video.get(cv2.CAP_PROP_FOURCC) == mjpeg:
            video.set(cv2.CAP_PROP_CONVERT_RGB, 0)  # hand over the JPEG undecoded
        # Many cameras offer only 30 frames a second: drop the ones that were not asked for.
        self._stride = max(round(video.get(cv2.CAP_PROP_FPS) / self._capture.fps), 1)
        if self._locked is None:
            self._set(AUTOMATIC)
            self._locked = AUTOMATIC | (self._measure(video) if self._capture.lock else {})
        self._set(self._locked)

    def _tell_mains(self) -> None:
        """OpenCV has no name for this control. Nor would it say why the camera cannot be opened."""
        device = os.open(self._path, os.O_RDWR | os.O_NONBLOCK)
        with contextlib.suppress(OSError):  # not every camera has it
            choice = POWER_LINE_CHOICES[self._capture.mains_hz]
            fcntl.ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE, choice))
        os.close(device)

    def read(self) -> Picture:
        return self._after(self._stride)

    def close(self) -> None:
        video, self._video = self._video, None
        if video is not None:
            video.release()

    def _after(self, frames: int) -> Picture:
        assert self._video is not None
        grabbed = all(self._video.grab() for _ in range(frames))
        found, picture = self._video.retrieve() if grabbed else (False, None)
        if not found or picture is None:
            raise DeviceError(State.STALLED if self._path.exists() else State.MISSING)
        if picture.ndim == 3:
            return np.asarray(picture, np.uint8)
        jpeg: bytes = picture.tobytes()
        return jpeg.rstrip(b"\0")  # some cameras pad every frame to one length

    def _set(self, controls: dict[int, float]) -> None:
        assert self._video is not None
        for control, value in controls.items():
            self._video.set(control, value)

    def _measure(self, video: cv2.VideoCapture) -> dict[int, float]:
        wanted = self._brightness(SETTLE_FRAMES)
        locked: dict[int, float] = {}
        for switch, control in (
            (cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_WB_TEMPERATURE),
            (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS),
        ):
            if (value := video.get(control)) >= 0:
                locked |= {switch: 0, control: value}
        # Many cameras report a default, not what they chose: search for the exposure that looks the same.
        exposure = video.get(cv2.CAP_PROP_EXPOSURE)
        for _ in range(6 if exposure > 0 and wanted else 0):
            manual: dict[int, float] = {cv2.CAP_PROP_AUTO_EXPOSURE: MANUAL_EXPOSURE}
            manual[cv2.CAP_PROP_EXPOSURE] = round(exposure)
            self._set(manual)
            ratio = wanted / max(self._brightness(6), 1)
            if 0.88 < ratio < 1.12:
                return locked | manual | {cv2.CAP_PROP_EXPOSURE: self._whole_flickers(exposure)}
            exposure = max(exposure * min(max(ratio, 0.25), 4) ** 1.5, 1)
        return locked

    def _whole_flickers(self, exposure: float) -> int:
        """The camera minds the mains only while its exposure is automatic. Daylight needs less than one."""
        flicker = self._capture.flicker / EXPOSURE_UNIT
        return round(max(round(exposure / flicker), 1) * flicker if exposure > 0.6 * flicker else exposure)

    def _brightness(self, frames: int) -> float:
        try:
            grey = Frame(self._after(frames), 0, 0).grey()
        except ValueError:
            return 0.0
        return 0.0 if grey is None else float(grey.mean())
