"""The base box, with the owner's packs laid over it. A pack with a mistake is left out whole."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from table.content.limits import MAX_PACK_BYTES, MAX_PACK_FOLDER_FILES, MAX_PACKS, MAX_PROBLEMS
from table.content.model import Content
from table.content.reading import Pack, Problem, read_pack, slug
from table.content.validation import Names, mistakes
from table.files import read_text

BOX = Path(__file__).with_name("box")
EXPANSIONS = Path(__file__).with_name("expansions")
SECTIONS = Content.__struct_fields__
__all__ = ["Loaded", "Problem", "base_box", "every_box", "load_content", "pack_files"]


class Loaded(NamedTuple):
    content: Content  # of every box: see `boxes.switched_on`
    problems: list[Problem]
    packs: list[str]  # the files in use
    notes: Sequence[Problem] = ()


@cache
def base_box() -> Content:
    return _shipped(BOX)


@cache
def every_box() -> Content:
    return _merged([base_box(), _shipped(EXPANSIONS)])


def _shipped(folder: Path) -> Content:
    packs, problems = _read(sorted(folder.rglob("*.toml")))
    assert not problems, problems
    return _merged(pack.content for pack in packs.values())


def load_content(folder: Path | None, named: bool = False) -> Loaded:
    """Packs are read in the order of their names, and a later entry replaces an earlier one.

    A folder that the owner has `named` must be there; the usual one need not.
    """
    try:
        packs, problems = _read(pack_files(folder) if folder and (named or folder.exists()) else [])
    except (OSError, ValueError) as error:
        return Loaded(every_box(), [Problem(str(folder), "", _cause(error))], [])
    content = _laid_over(packs.values())
    names = Names(content)
    for file, pack in packs.items():
        unread = [slug(each.entry.partition(".")[2]) for each in problems if each.file == file]
        problems += [each for each in _mistakes(content, names, file, pack) if not _echoes(each, unread)]
    words: dict[str, set[str]] = {}
    while broken := {problem.file for problem in problems} & packs.keys():
        # Leaving a pack out may break another that builds on it.
        lost = {key for file in broken for each in SECTIONS for key in getattr(packs[file].content, each)}
        packs = {file: pack for file, pack in packs.items() if file not in broken}
        content = _laid_over(packs.values())
        before, names = names, Names(content)
        lost |= (before.groups - names.groups) | (before.tags - names.tags)
        words = words or {
            file: set(_words(msgspec.to_builtins(pack.content))) for file, pack in packs.items()
        }
        for file, pack in packs.items():
            if not words[file].isdisjoint(lost):
                problems += _mistakes(content, names, file, pack)
    return Loaded(content, problems, list(packs), [note for pack in packs.values() for note in pack.notes])


def _laid_over(packs: Iterable[Pack]) -> Content:
    """An expansion's hero gives way to an owner's card or monster with its id, which may be the older."""
    own = _merged(pack.content for pack in packs)
    content = _merged([every_box(), own])
    for key in every_box().heroes.keys() - base_box().heroes.keys() - own.heroes.keys():
        if any(key in getattr(own, section) for section in SECTIONS if section != "boxes"):
            del content.heroes[key]
    return content


def _echoes(problem: Problem, unread: list[str]) -> bool:
    """Whether it only says that an entry is missing whose own mistake has been told."""
    return any(f"there is no {key}" in problem.cause for key in unread if key)


def _words(value: object) -> Iterator[str]:
    """Every id, group and tag that is mentioned, among other text."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.items() if isinstance(value, dict) else value:
            yield from _words(inner)


def pack_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError("this is not a folder" if folder.exists() else "there is no such folder of packs")
    list(folder.iterdir())  # rglob would hide a folder that we may not read
    found = list(islice(folder.rglob("*"), MAX_PACK_FOLDER_FILES + 1))
    if len(found) > MAX_PACK_FOLDER_FILES:
        raise ValueError(
            f"it holds more than {MAX_PACK_FOLDER_FILES:,} files; give the packs a folder of their own"
        )
    # Windows may add .txt unseen; macOS and editors leave hidden copies about.
    files = [
        path
        for path in found
        if path.name.lower().endswith((".toml", ".toml.txt"))
        and not path.name.startswith((".", "~"))
        and not path.is_dir()
    ]
    if len(files) > MAX_PACKS:
        raise ValueError(f"it holds more than {MAX_PACKS} packs")
    return sorted(files, key=lambda path: str(path).casefold())


def _read(files: list[Path]) -> tuple[dict[str, Pack], list[Problem]]:
    packs, problems = {}, []
    for path in files:
        try:
            if not path.is_file():
                raise ValueError("this is not a file that can be read")
            packs[str(path)] = read_pack(str(path), read_text(path, MAX_PACK_BYTES))
            found = packs[str(path)].problems
        except (OSError, ValueError) as error:
            found = [Problem(str(path), "", _cause(error).removeprefix(f"{path}: "))]
        problems += found
    return packs, problems


def _cause(error: OSError | ValueError) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)


def _merged(packs: Iterable[Content]) -> Content:
    content = Content()
    for pack in packs:
        for section in SECTIONS:
            getattr(content, section).update(getattr(pack, section))
    return content


def _mistakes(content: Content, names: Names, file: str, pack: Pack) -> Iterator[Problem]:
    found = (
        Problem(file, f"{section}.{key}", cause)
        for section in SECTIONS
        for key, entry in getattr(pack.content, section).items()
        if getattr(content, section)[key] is entry
        for cause in mistakes(content, names, section, key, pack.version)
    )
    return islice(found, MAX_PROBLEMS)
