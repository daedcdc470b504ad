"""What both sources need of a camera."""

from typing import NamedTuple

from hardware.cameras.frame import Frame
from vision.pictures import Picture


class Stall(NamedTuple):
    """A view that has not been readable for some seconds."""

    cause: str  # "moving" or "covered"
    spaces: tuple[str, ...] = ()  # where, on the board


def content_of(frame: Frame) -> Picture | bytes | None:
    """Still undecoded, if it came so."""
    return frame.pixels() if frame.jpeg is None else frame.jpeg
