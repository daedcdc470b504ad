"""Piper's voices: finding one in a folder, and fetching one from the model hub."""

import http.client
import os
import shutil
import subprocess
import urllib.request
from contextlib import closing, suppress
from pathlib import Path

from hardware import machine
from table.files import resolve
from table.settings import Settings
from ui.voice.engines import Piper
from ui.voice.pronunciation import accent

HUB = "https://huggingface.co"
ARRIVING = ".arriving"  # a folder beside the voices, so that half a voice is never taken for one
USUAL_BYTES = 63_500_000
MOST_BYTES = 300_000_000
PATIENCE = 30  # seconds of silence from the hub


def folder_of(settings: Settings, config_folder: Path, data: Path) -> Path:
    return resolve(config_folder, settings.voice.folder) if settings.voice.folder else data / "voices"


def find(folder: Path, language: str) -> Path | None:
    """A voice that the owner has put there goes before the one that we fetch."""
    with suppress(OSError, ValueError):
        models = [
            path for path in sorted(folder.glob(f"{language}[_-]*.onnx")) if Path(f"{path}.json").exists()
        ]
        return min(models, key=lambda path: path.stem == accent(language).piper, default=None)
    return None


def fetch(folder: Path, language: str) -> Path:
    """The voice is put in place only once it has spoken. Raises OSError, and then leaves nothing behind."""
    name = accent(language).piper
    if not name:
        raise OSError(f"no natural voice is known for the language {language!r}")
    place = "/".join([language, *name.split("-")])
    url = f"{os.environ.get('HF_ENDPOINT', HUB)}/rhasspy/piper-voices/resolve/main/{place}/{name}.onnx"
    model = folder / ARRIVING / f"{name}.onnx"
    model.parent.mkdir(parents=True, exist_ok=True)
    try:
        for ending in (".json", ""):
            _download(url + ending, Path(f"{model}{ending}"))
        with closing(Piper(model)) as piper:
            piper.speak("1.")
        for ending in (".json", ""):
            Path(f"{model}{ending}").replace(folder / f"{model.name}{ending}")
    finally:
        shutil.rmtree(model.parent, ignore_errors=True)
    return folder / model.name


def _download(url: str, path: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE) as answer, path.open("wb") as file:
            while part := answer.read(1 << 16):
                if file.write(part) + file.tell() > MOST_BYTES:
                    raise OSError("it is too large for a voice")
            if file.tell() < int(answer.headers.get("Content-Length", 0)):
                raise OSError("the connection broke")
            file.flush()
            os.fsync(file.fileno())
    except (OSError, http.client.HTTPException) as error:
        raise OSError(f"could not fetch {path.name}: {getattr(error, 'reason', error)}") from None


def fetch_for_table(folder: Path, language: str) -> None:
    """The installed table has no network, so it asks systemd for a service that has."""
    if not machine.is_appliance():
        fetch(folder, language)
        return
    unit = f"arcadia-table-voice@{language}.service"
    if subprocess.run(["systemctl", "--no-ask-password", "start", unit], capture_output=True).returncode:
        raise OSError(f"journalctl -u {unit}")


def percent_fetched(folder: Path) -> int:
    with suppress(OSError):
        return min(99, 100 * sum(path.stat().st_size for path in folder.glob(f"{ARRIVING}/*")) // USUAL_BYTES)
    return 99
