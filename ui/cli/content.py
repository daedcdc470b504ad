"""`arcadia-table content`, and the options that say which settings, data and content a command uses."""

import argparse
import json
import sys
from pathlib import Path

from table.content import boxes
from table.content.model import CORE, Content, Hero
from table.content.packs import Loaded, load_content
from table.content.reading import slug
from table.files import default_config, default_data, nearest, resolve
from table.settings import Settings, changed, load_settings
from ui.i18n import set_language
from ui.text import Words, effects

SECTIONS = ("heroes", "cards", "monsters")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="a line for each hero, card and monster, with * if switched on")
    add_packs(listing)
    listing.add_argument("--json", action="store_true", help="one JSON object per entry")


def run(arguments: argparse.Namespace) -> None:
    settings = settings_of(arguments)
    set_language(settings.screen.language)
    content = _every_box(arguments, settings)
    on, words = boxes.switched_on(content, settings.play.boxes, settings.play.heroes), Words.of(content)
    for section in SECTIONS:
        for key, entry in getattr(content, section).items():
            facts = {"id": key, "section": section, "box": getattr(entry, "box", CORE)}
            facts |= {"automatic": entry.automatic, "on": key in getattr(on, section)}
            facts |= {"name": words.title(key), "text": words.describe(key), "attested": entry.attested}
            facts |= {"doubt": effects.doubt(entry)} if isinstance(entry, Hero) else {}
            line = "{section:<9}{box:<12}{switch:<2}{id:<22}{name}. {text}"
            switch = "*" if facts["on"] else ""
            print(json.dumps(facts) if arguments.json else line.format(**facts, switch=switch).rstrip())


def add_places(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of saved games and packs")


def add_packs(parser: argparse.ArgumentParser) -> None:
    add_places(parser)
    parser.add_argument("--packs", type=Path, metavar="DIR", help="another folder of content packs")


def add_boxes(parser: argparse.ArgumentParser) -> None:
    def names(text: str) -> list[str]:
        return [name.strip() for name in text.split(",") if name.strip()]

    about = "besides the core, or all (default: as in the settings)"
    parser.add_argument("--boxes", type=names, metavar="NAME,...", help=f"the boxes to play with {about}")
    parser.add_argument("--heroes", type=names, metavar="NAME,...", help="single heroes of other boxes")


def settings_of(arguments: argparse.Namespace) -> Settings:
    """A file that was named must be there, except for `demo`, which starts on the defaults as `play` does."""
    path = arguments.config or default_config()
    needed = arguments.config and getattr(arguments, "command", "") != "demo"
    settings = load_settings(path) if needed or path.exists() else Settings()
    owned = {f"play.{key}": getattr(arguments, key, None) for key in ("boxes", "heroes")}
    if any(names is not None for names in owned.values()):
        return changed(settings, {key: names or [] for key, names in owned.items()})
    return settings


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
    """What is switched on."""
    settings = settings_of(arguments)
    owned = _every_box(arguments, settings), settings.play.boxes, settings.play.heroes
    for cause in boxes.strangers(*owned):
        if getattr(arguments, "boxes", None) or getattr(arguments, "heroes", None):
            raise ValueError(cause)
        print(f"arcadia-table: a name in the settings was left out: {cause}", file=sys.stderr)
    return boxes.switched_on(*owned)


def _every_box(arguments: argparse.Namespace, settings: Settings) -> Content:
    loaded = packs_of(arguments, settings)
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
