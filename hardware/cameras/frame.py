"""One picture from a camera, decoded only if someone looks at it."""

import io
import re

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.JpegImagePlugin import JpegImageFile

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
    try:
        width, height = JpegImageFile(io.BytesIO(data)).size
    except (SyntaxError, OSError) as error:  # Pillow's words for a bad header
        raise ValueError("not a JPEG picture") from error
    if width * height > LARGEST_PICTURE:
        raise ValueError("too large a picture")
    return width, height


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
