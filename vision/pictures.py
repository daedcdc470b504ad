"""Pictures and videos from files and cameras. Bad ones are refused before they cost time or memory."""

import os
import stat
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray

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
_JPEG_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_PARTS = 100_000  # of a header or a container; more is junk, and slow to walk
_CUT_SHORT = "the picture is cut short"

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # we say what is wrong, in one line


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
        raise PictureError("the picture is damaged")
    return np.asarray(picture, np.uint8)


def encode(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def picture_size(data: bytes) -> tuple[int, int]:
    """Width and height, from the header alone."""
    try:
        if data.startswith(b"\xff\xd8"):
            return _jpeg_size(data)
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            if data.rfind(b"IEND\xaeB`\x82") < 0:
                raise PictureError(_CUT_SHORT)
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp_size(data)
        if data.startswith(b"BM") and data[15:18] == bytes(3):
            length, width, height = struct.unpack_from("<I12xii", data, 2)
            if length > len(data):
                raise PictureError(_CUT_SHORT)
            return width, abs(height)
    except struct.error:
        raise PictureError(_CUT_SHORT) from None
    if _container(data):
        raise PictureError("this is a video, where a picture is needed")
    raise PictureError("not a JPEG, PNG, WebP or BMP picture")


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at, size = 2, None
    for _ in range(_MOST_PARTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF or marker in (0, 0xFF):  # padding between parts, which some webcams send
            at += 1
            continue
        if marker in _JPEG_FRAME_MARKERS and size is None:
            height, width = struct.unpack_from(">HH", data, at + 5)
            size = width, height
        elif marker == 0xDA and size:
            if data.rfind(b"\xff\xd9", at) < 0:
                raise PictureError(_CUT_SHORT)
            return size
        at += 2 + length
    raise PictureError("the picture is damaged")


def _webp_size(data: bytes) -> tuple[int, int]:
    length, kind = struct.unpack_from("<I4x4s", data, 4)
    if length + 8 > len(data):
        raise PictureError(_CUT_SHORT)
    if kind == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _check_size(width: int, height: int, most: int) -> None:
    if width * height > most:
        raise PictureError(f"{width}x{height} pixels is too large; the most is {most // 10**6} megapixels")
    if min(width, height) < SHORTEST_SIDE:
        raise PictureError(f"{width}x{height} pixels is too small to show anything")


def is_video(path: Path) -> bool:
    """By what the file holds, whatever its name."""
    with _opened(path, MOST_VIDEO_BYTES) as file:
        return _container(file.read(16)) is not None


def video_frames(path: Path) -> Iterator[tuple[float, Picture]]:
    """Each frame of an AVI, MP4, MOV, MKV or WebM video, with its time in seconds."""
    with _opened(path, MOST_VIDEO_BYTES) as file:
        container = _container(file.read(16))
        if container is None:  # FFmpeg would open much else, playlists of addresses included
            raise PictureError("not an AVI, MP4, MOV, MKV or WebM video")
        length = os.fstat(file.fileno()).st_size
        if _promised_length(file, container, length) > length:
            raise PictureError("the video is cut short")
        with _quiet():
            video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        try:
            yield from _frames(video)
        finally:
            video.release()


def _frames(video: cv2.VideoCapture) -> Iterator[tuple[float, Picture]]:
    if not video.isOpened():
        raise PictureError("the video is damaged, or in a format that cannot be played")
    width, height = int(video.get(cv2.CAP_PROP_FRAME_WIDTH)), int(video.get(cv2.CAP_PROP_FRAME_HEIGHT))
    _check_size(width, height, MOST_VIDEO_PIXELS)
    rate = video.get(cv2.CAP_PROP_FPS)
    rate = rate if 0.1 <= rate <= 1000 else 25
    count = 0
    while (read := video.read())[0]:
        yield count / rate, np.asarray(read[1], np.uint8)
        count += 1
    if not count:
        raise PictureError("the video has no frame that can be read")


def _container(head: bytes) -> str | None:
    if head.startswith(b"RIFF") and head[8:12] == b"AVI ":
        return "avi"
    if head[4:8] in (b"ftyp", b"moov", b"mdat", b"wide") and head[8:12] not in (b"heic", b"mif1", b"avif"):
        return "mp4"
    return "mkv" if head.startswith(b"\x1aE\xdf\xa3") else None


def _promised_length(file: BinaryIO, container: str, length: int) -> int:
    """How long the file should be by the sizes of its outermost parts."""
    at = 0
    for _ in range(2 if container == "mkv" else _MOST_PARTS):
        if at + 8 > length:
            break
        file.seek(at)
        head = file.read(16).ljust(16, b"\0")
        if container == "avi":
            size = 8 + int.from_bytes(head[4:8], "little") if head.startswith(b"RIFF") else 0
        elif container == "mp4":
            size = int.from_bytes(head[:4]) if head[4:8].isalnum() else 0
            size = int.from_bytes(head[8:]) if size == 1 else size
        else:
            width = 9 - head[4].bit_length()
            unknown = (1 << 7 * width) - 1  # as a live recording leaves it
            size = int.from_bytes(head[4 : 4 + width]) & unknown
            size = 0 if size == unknown else size + 4 + width
        if not size:
            break
        at += size
    return at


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
def _quiet() -> Iterator[None]:
    """The decoders write their own complaints straight to standard error, and cannot be told not to."""
    sys.stderr.flush()
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
