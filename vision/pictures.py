"""Pictures and videos from files and cameras. Bad ones are refused before they cost time or memory."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import cv2
import filetype
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile

Picture = NDArray[np.uint8]  # rows x columns x (blue, green, red)

MOST_PICTURE_BYTES = 64 * 2**20
MOST_PICTURE_PIXELS = 52_000_000  # a phone's largest usual photo
MOST_VIDEO_BYTES = 4 * 2**30
MOST_VIDEO_PIXELS = 4096 * 3072
SHORTEST_SIDE = 16

_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP")
_CONTAINERS = "format_whitelist;avi,mov,matroska"  # FFmpeg would open much else, playlists of addresses too
_LEAST_PLAYED = 0.9  # of a video's stated length, which may be an estimate

# Pillow only reads headers here. The limits are ours, and a fault in a caption is none in the picture.
Image.MAX_IMAGE_PIXELS = None
ImageFile.LOAD_TRUNCATED_IMAGES = True


class PictureError(ValueError):
    """A picture or video that cannot be used."""


def load_picture(path: Path) -> Picture:
    with _opened(path, MOST_PICTURE_BYTES) as file, _quiet():
        return decode(file.read())


def decode(data: bytes, reduce: int = 1) -> Picture:
    """A JPEG, PNG, WebP or BMP picture, with its sides divided by `reduce` (1, 2, 4 or 8)."""
    _check_size(*picture_size(data), MOST_PICTURE_PIXELS)
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), _REDUCED[reduce])
    except cv2.error:
        picture = None
    if picture is None:
        raise PictureError("the picture is cut short or damaged")
    return np.asarray(picture, np.uint8)


def encode(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def picture_size(data: bytes) -> tuple[int, int]:
    """Width and height, from the header alone."""
    try:
        return Image.open(_Header(data), formats=_FORMATS).size
    except (OSError, ValueError):
        if filetype.is_video(data):
            raise PictureError("this is a video, where a picture is needed") from None
        if getattr(filetype.guess(data), "extension", "") in ("jpg", "png", "webp", "bmp"):
            raise PictureError("the picture is cut short or damaged") from None
        raise PictureError("not a JPEG, PNG, WebP or BMP picture") from None


class _Header(io.BytesIO):
    """Ends early for a reader that crawls: Pillow would search a whole file of junk, byte by byte."""

    reads_left = 300_000

    def read(self, size: int | None = -1) -> bytes:
        self.reads_left -= 1
        return super().read(size) if self.reads_left > 0 else b""


def _check_size(width: int, height: int, most: int) -> None:
    if width * height > most:
        raise PictureError(f"{width}x{height} pixels is too large; the most is {most // 10**6} megapixels")
    if min(width, height) < SHORTEST_SIDE:
        raise PictureError(f"{width}x{height} pixels is too small to show anything")


def is_video(path: Path) -> bool:
    """By what the file holds, whatever its name."""
    with _opened(path, MOST_VIDEO_BYTES) as file, _quiet():
        return not filetype.is_image(file) and (bool(filetype.is_video(file)) or _video(path).isOpened())


def video_frames(path: Path) -> Iterator[tuple[float, Picture]]:
    """Each frame of an AVI, MP4, MOV, MKV or WebM video, with its time in seconds."""
    with _opened(path, MOST_VIDEO_BYTES) as file:
        with _quiet():
            video = _video(path)
        if not video.isOpened():
            if filetype.is_video(file):
                raise PictureError("the video is cut short or damaged, or in a format that cannot be played")
            raise PictureError("not an AVI, MP4, MOV, MKV or WebM video")
        width, height = int(video.get(cv2.CAP_PROP_FRAME_WIDTH)), int(video.get(cv2.CAP_PROP_FRAME_HEIGHT))
        _check_size(width, height, MOST_VIDEO_PIXELS)
        rate = video.get(cv2.CAP_PROP_FPS)
        if _cut_short(path, rate):
            raise PictureError("the video is cut short")
        rate = rate if 0.1 <= rate <= 1000 else 25
        count = 0
        for picture in _pictures(video):
            yield count / rate, picture
            count += 1
        if not count:
            raise PictureError("the video has no frame that can be read")


def _pictures(video: cv2.VideoCapture) -> Iterator[Picture]:
    while True:
        with _quiet():
            found, picture = video.read()
        if not found:
            return
        yield np.asarray(picture, np.uint8)


def _cut_short(path: Path, rate: float) -> bool:
    """Runs through the frames without decoding them. Their times count too, as cameras drop some."""
    with _quiet() as complaints:
        video, count, reached = _video(path, cv2.CAP_PROP_FORMAT, -1), 0, 0.0
        while video.grab():
            count += 1
            reached = max(reached, count, video.get(cv2.CAP_PROP_POS_MSEC) / 1000 * rate + 1)
        short = video.isOpened() and reached < _LEAST_PLAYED * video.get(cv2.CAP_PROP_FRAME_COUNT)
        # Matroska states only the length of its longest track, which may be the sound.
        return short and (filetype.guess_extension(path) not in ("mkv", "webm") or complaints.tell() > 0)


def _video(path: Path, *options: int) -> cv2.VideoCapture:
    os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = _CONTAINERS
    try:
        return cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1, *options])
    finally:
        del os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"]


@contextmanager
def _opened(path: Path, most: int) -> Iterator[BinaryIO]:
    """Opens a plain file of a sane size, and puts its name to every complaint about it."""
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise PictureError("a folder, not a file" if path.is_dir() else "not an ordinary file")
        if not facts.st_size:
            raise PictureError("the file is empty")
        if facts.st_size > most:
            raise PictureError(
                f"the file is too large: {facts.st_size >> 20} MB, and the most is {most >> 20}"
            )
        with path.open("rb") as file:
            yield file
    except PictureError as error:
        raise PictureError(f"{path}: {error}") from None


@contextmanager
def _quiet() -> Iterator[BinaryIO]:
    """Catches the complaints that the decoders write straight to standard error."""
    sys.stderr.flush()
    kept = os.dup(2)
    try:
        with os.fdopen(os.memfd_create("complaints"), "wb", buffering=0) as caught:
            os.dup2(caught.fileno(), 2)
            yield caught
    finally:
        os.dup2(kept, 2)
        os.close(kept)
