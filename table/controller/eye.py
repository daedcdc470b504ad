"""One camera's frames, reduced to a picture each time its view comes to rest."""

from hardware.cameras.frame import Frame
from table.evidence.frames import content_of
from vision.pictures import Picture, PictureError
from vision.stillness import Region, Stillness


class Eye:
    def __init__(self, hold: float) -> None:
        self._stillness = Stillness(hold)
        self._frame: Frame | None = None

    @property
    def moving(self) -> bool:
        return self._stillness.moving

    def look_again(self) -> None:
        self._stillness.look_again()

    def still(self, frame: Frame, region: Region | None) -> Picture | None:
        if frame is self._frame:
            return None
        self._frame, self._stillness.region = frame, region
        content = content_of(frame)
        try:
            return None if content is None else self._stillness.see(content, frame.time)
        except PictureError:
            return None
