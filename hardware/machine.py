"""The computer itself: its power, its screen's backlight, and what a Pi says of its own health."""

import contextlib
import os
import subprocess
from pathlib import Path

SYS = Path("/sys")


def is_appliance() -> bool:
    """True under the installed service. Anywhere else the computer is not ours to dim or switch off."""
    return os.environ.get("ARCADIA_APPLIANCE") == "1"


def power_off() -> None:
    """Asks logind, which the installer's polkit rule allows without root. Raises OSError if refused."""
    if not is_appliance():
        raise OSError("only the installed table switches its computer off")
    try:
        command = ["systemctl", "--no-ask-password", "poweroff"]
        result = subprocess.run(command, capture_output=True, errors="replace", timeout=20, check=False)
    except subprocess.TimeoutExpired:
        raise OSError("could not switch off: systemctl did not answer") from None
    if result.returncode > 0:  # below 0, the shutdown itself ended it
        raise OSError(f"could not switch off: {result.stderr.strip()}")


def set_backlight(level: float) -> bool:
    """From 0 to 1, never quite dark. False if there is none to set, as on HDMI."""
    done = False
    for panel in SYS.glob("class/backlight/*") if is_appliance() else ():
        with contextlib.suppress(OSError, ValueError):
            most = int((panel / "max_brightness").read_text())
            (panel / "brightness").write_text(str(max(round(level * most), 1)))
            done = True
    return done


def pi_model() -> str | None:
    model = read(SYS / "firmware/devicetree/base/model")
    return model if model.startswith("Raspberry Pi") else None


def power_troubles() -> set[str] | None:
    """Any of "under-voltage" and "hot", now or since boot; None if the firmware cannot be asked."""
    try:
        answer = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, timeout=5, check=True)
        flags = int(answer.stdout.partition(b"=")[2], 16)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    flags |= flags >> 16  # the upper half is "has happened"
    return {name for name, bits in (("under-voltage", 0b0001), ("hot", 0b1000)) if flags & bits}


def read(path: Path) -> str:
    """A file of sysfs, which may not exist on this kernel, or any more."""
    try:
        return path.read_text(errors="replace").strip("\0\n")
    except OSError:
        return ""
