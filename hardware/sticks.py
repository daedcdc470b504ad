"""USB sticks, where the installer's udev rule or a desktop has mounted them."""

import os
from pathlib import Path

PLACES = (Path("/media"), Path("/run/media"))


def sticks() -> list[Path]:
    """Looking at one mounts it, so this may take a moment."""
    found = (path for place in PLACES for owner in _inside(place) for path in _inside(owner))
    return [path for path in found if os.path.ismount(path) and os.access(path, os.R_OK)]


def _inside(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
