"""Input devices as the kernel shows them: a folder of sysfs, and a pipe of events."""

import os
import struct

# bustype, properties, capabilities/abs and capabilities/key
KINDS = {
    "display": ("0018", "2", "260800000000003", "400 0 0 0 0 0"),
    "usb": ("0003", "2", "260800000000003", "400 0 0 0 0 0"),
    "resistive": ("001c", "0", "1000003", "400 0 0 0 0 0"),
    "pointer": ("0003", "0", "3", "30000 0 0 0 0"),
    "touchpad": ("0003", "5", "260800000000003", "6420 10000 0 0 0 0"),
    "mouse": ("0003", "0", "0", "70000 0 0 0 0"),
    "gamepad": ("0003", "0", "30027", "7fdb000000000000 0 0 0 0"),
}
CODES = {
    **{"x": (3, 0), "y": (3, 1), "touch": (1, 330), "click": (1, 272)},
    **{"slot": (3, 47), "id": (3, 57), "mx": (3, 53), "my": (3, 54), "dropped": (0, 3)},
}


def ioctl(_file, request, _argument):
    """Every axis runs from 100 to 1100."""
    return struct.pack("6i", 0, 100, 1100, 0, 0, 0) if request >> 8 == 0x801845 else 0


class Plugged:
    def __init__(self, root, kind, number=3):
        self.folder, self.node = root / f"class/input/event{number}/device", root / f"event{number}"
        names = ("name", "id/bustype", "properties", "capabilities/abs", "capabilities/key")
        for name, text in zip(names, (kind, *KINDS[kind]), strict=True):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text + "\n")
        os.mkfifo(self.node)
        self._pipe = os.fdopen(os.open(self.node, os.O_RDWR), "wb", 0)

    def report(self, **values):
        events = [*((*CODES[name], value) for name, value in values.items()), (0, 0, 0)]
        self._pipe.write(b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))

    def unplug(self):
        self._pipe.close()
        self.node.unlink()
        (self.folder / "capabilities/abs").unlink()
