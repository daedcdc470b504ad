"""One picture from a camera, decoded only if someone looks at it."""

import re
import struct

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Picture = bytes | Pixels  # a JPEG, or BGR pixels

LARGEST_JPEG = 16_000_000
LARGEST_PICTURE = 70_000_000  # pixels; a damaged header must not be believed
_START_OR_END = re.compile(rb"\xff[\xd8\xd9]")
_GREY = {
    1: cv2.IMREAD_GRAYSCALE,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
}


class Frame:
    def __init__(self, picture: Picture, number: int, time: float) -> None:
        """Raises ValueError for bytes that are no JPEG."""
        self.number = number
        self.time = time
        self.jpeg = picture if isinstance(picture, bytes) else None
        self._pixels = None if isinstance(picture, bytes) else picture
        self.size = jpeg_size(picture) if isinstance(picture, bytes) else (picture.shape[1], picture.shape[0])

    def pixels(self) -> Pixels | None:
        """BGR at full size, shared between callers; None if the JPEG turns out to be damaged."""
        if self._pixels is None:
            self._pixels = self._decode(cv2.IMREAD_COLOR)
        return self._pixels

    def grey(self, shrink: int = 8) -> Pixels | None:
        """Grey and 1, 2, 4 or 8 times smaller, which spares much of the decoding."""
        if self.jpeg is not None or self._pixels is None:
            return self._decode(_GREY[shrink])
        size = (-(-self.size[0] // shrink), -(-self.size[1] // shrink))  # rounded up, as JPEG does
        grey = cv2.cvtColor(self._pixels, cv2.COLOR_BGR2GRAY)
        return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)

    def _decode(self, flags: int) -> Pixels | None:
        decoded = cv2.imdecode(np.frombuffer(self.jpeg or b"", np.uint8), flags)
        return None if decoded is None else np.asarray(decoded, np.uint8)


def jpeg_size(data: bytes) -> tuple[int, int]:
    """Width and height, found by walking the headers as far as the picture's data."""
    width = height = 0
    at = 2 if data.startswith(b"\xff\xd8") else len(data)
    while at + 9 <= len(data) and data[at] == 0xFF:
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in (0xC0, 0xC1, 0xC2):
            height, width = struct.unpack_from(">HH", data, at + 5)
        elif marker == 0xDA and 0 < width * height <= LARGEST_PICTURE:
            return width, height
        at += 1 if marker == 0xFF else 2 + length  # 0xFF is padding
    raise ValueError("not a JPEG picture")


class JpegSplitter:
    """Cuts an MJPEG stream, arriving in any pieces, into pictures. One that is cut short is dropped."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._inside = False

    def feed(self, piece: bytes) -> list[bytes]:
        searched = max(len(self._buffer) - 1, 0)  # a marker may straddle two pieces
        self._buffer += piece
        start, pictures = 0, []
        for marker in _START_OR_END.finditer(self._buffer, searched):
            opening = marker.group() == b"\xff\xd8"
            if opening:
                start = marker.start()
            elif self._inside:
                pictures.append(bytes(self._buffer[start : marker.end()]))
            self._inside = opening
        self._inside = self._inside and len(self._buffer) - start <= LARGEST_JPEG
        del self._buffer[: start if self._inside else -1]
        return pictures
