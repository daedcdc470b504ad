"""The options that say which settings, data and content a command uses."""

import argparse
import sys
from pathlib import Path

from table.content.model import Content
from table.content.packs import Loaded, load_content
from table.content.reading import slug
from table.files import default_config, default_data, nearest, resolve
from table.settings import Settings, load_settings


def add_places(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of saved games and packs")


def add_packs(parser: argparse.ArgumentParser) -> None:
    add_places(parser)
    parser.add_argument("--packs", type=Path, metavar="DIR", help="another folder of content packs")


def settings_of(arguments: argparse.Namespace) -> Settings:
    """A file that was named must be there, except for `demo`, which starts on the defaults as `play` does."""
    path = arguments.config or default_config()
    needed = arguments.config and getattr(arguments, "command", "") != "demo"
    return load_settings(path) if needed or path.exists() else Settings()


def packs_folder(arguments: argparse.Namespace, settings: Settings) -> Path:
    if named := getattr(arguments, "packs", None):
        if not named.exists():
            raise ValueError(f"{named}: there is no such folder of packs")
        return Path(named)
    if settings.play.packs:
        return resolve((arguments.config or default_config()).parent, settings.play.packs)
    return Path(arguments.data or default_data()) / "packs"


def packs_of(arguments: argparse.Namespace, settings: Settings) -> Loaded:
    named = bool(getattr(arguments, "packs", None) or settings.play.packs)
    return load_content(packs_folder(arguments, settings), named)


def content_of(arguments: argparse.Namespace) -> Content:
    loaded = packs_of(arguments, settings_of(arguments))
    if loaded.problems:
        print(f"arcadia-table: a pack was left out: {loaded.problems[0]}", file=sys.stderr)
    return loaded.content


def scenario_called(content: Content, name: str) -> str:
    """By its id, or its name in any language."""
    known = {
        slug(text): key for key, each in content.scenarios.items() for text in (*each.name.values(), key)
    }
    if slug(name) in known:
        return known[slug(name)]
    guess = nearest(slug(name), known)
    hint = f"did you mean {known[guess]}?" if guess else "`arcadia-table scenario list` names them all"
    raise ValueError(f"there is no scenario {name!r}; {hint}")
