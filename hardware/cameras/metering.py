"""What a Pi camera's automatic modes choose, frame by frame, and when that is fit to be held."""

import re

from hardware.cameras.camera import Capture

LEAST_FRAMES = 25  # for exposure and white balance
MOST_FRAMES = 150  # over a plain surface a scan for focus begins late, and takes dozens of frames
FOCUSED, FAILED = 2, 3  # libcamera's AfState
STEADY_FRAMES = {FOCUSED: 5, FAILED: 30}
STEADY_LENS = 0.05  # dioptres


class Metering:
    def __init__(self) -> None:
        self.settled = False
        self._frames: list[dict[str, list[float]]] = []
        self._unread = ""

    def feed(self, piece: bytes, last: bool = False) -> None:
        """Takes `--metadata-format txt`, in any pieces. `last` settles for what there is."""
        *blocks, self._unread = (self._unread + piece.decode(errors="replace") + "\n\n" * last).split("\n\n")
        for block in filter(str.strip, blocks):
            if not self.settled:
                lines = (line.partition("=") for line in block.splitlines())
                self._frames.append(
                    {name: [*map(float, re.findall(r"\d+(?:\.\d+)?", value))] for name, _, value in lines}
                )
                focus_done = not self._chosen("LensPosition") or self._steady(FOCUSED) or self._steady(FAILED)
                self.settled = len(self._frames) >= (LEAST_FRAMES if focus_done else MOST_FRAMES)
        self.settled = self.settled or last

    @property
    def unfocused(self) -> bool:
        """Its lens moves, but has found no place to stay."""
        return bool(self._chosen("LensPosition")) and not self._steady(FOCUSED)

    def options(self, capture: Capture) -> list[str]:
        """For rpicam-vid, to hold what was chosen. A lens that has not focused stays automatic."""
        chosen, options = self._chosen, []
        if chosen("ExposureTime") and chosen("AnalogueGain"):
            shutter = chosen("ExposureTime")[0]
            light = shutter * chosen("AnalogueGain")[0] * (chosen("DigitalGain") or [1.0])[0]
            if light >= capture.flicker:
                shutter = max(shutter // capture.flicker, 1) * capture.flicker
            options += ["--shutter", f"{shutter:.0f}", "--gain", f"{light / max(shutter, 1):.3f}"]
        if len(chosen("ColourGains")) == 2:
            options += ["--awbgains", "{:.3f},{:.3f}".format(*chosen("ColourGains"))]
        if chosen("LensPosition") and not self.unfocused:
            options += ["--autofocus-mode", "manual", "--lens-position", f"{chosen('LensPosition')[0]:.3f}"]
        return options

    def _chosen(self, name: str) -> list[float]:
        return next((frame[name] for frame in reversed(self._frames) if frame.get(name)), [])

    def _steady(self, state: int) -> bool:
        frames = self._frames[-STEADY_FRAMES[state] :]
        places = [place for frame in frames for place in frame.get("LensPosition", ())] or [0]
        return (
            all(frame.get("AfState") == [state] for frame in frames)
            and max(places) - min(places) <= STEADY_LENS
        )
