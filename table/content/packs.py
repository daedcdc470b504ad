"""The base box, with the owner's packs laid over it. A pack with a mistake is left out whole."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from table.content.limits import MAX_PACK_BYTES, MAX_PACKS
from table.content.model import Content
from table.content.reading import Problem, read_pack, slug
from table.content.validation import mistakes
from table.files import read_text

BOX = Path(__file__).with_name("box")
SECTIONS = Content.__struct_fields__
__all__ = ["Loaded", "Problem", "base_box", "load_content"]


class Loaded(NamedTuple):
    content: Content
    problems: list[Problem]
    packs: list[str]  # the files in use


@cache
def base_box() -> Content:
    packs, problems = _read(sorted(BOX.rglob("*.toml")))
    assert not problems, problems
    return _merged(packs.values())


def load_content(folder: Path | None) -> Loaded:
    """Packs are read in the order of their names, and a later entry replaces an earlier one."""
    try:
        packs, problems = _read(_files(folder) if folder and folder.exists() else [])
    except (OSError, ValueError) as error:
        return Loaded(base_box(), [Problem(str(folder), "", _cause(error))], [])
    broken = {problem.file for problem in problems}
    while True:  # leaving one pack out may break another that builds on it
        content = _merged([base_box(), *packs.values()])
        found = _mistakes(content, packs)
        problems += [
            problem for problem in found if problem.file not in broken or not _echoes(problem, problems)
        ]
        broken |= {problem.file for problem in found}
        if not broken & set(packs):
            return Loaded(content, problems, list(packs))
        packs = {file: pack for file, pack in packs.items() if file not in broken}


def _echoes(problem: Problem, earlier: list[Problem]) -> bool:
    """Whether it only says that an entry is missing whose own mistake has been told."""
    unread = [slug(each.entry.partition(".")[2]) for each in earlier if each.file == problem.file]
    return any(f"there is no {key}" in problem.cause for key in unread if key)


def _files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError("this is not a folder")
    list(folder.iterdir())  # rglob would hide a folder that we may not read
    # Windows may add .txt unseen; macOS and editors leave hidden copies about.
    files = [
        path
        for path in folder.rglob("*")
        if path.name.lower().endswith((".toml", ".toml.txt"))
        and not path.name.startswith((".", "~"))
        and not path.is_dir()
    ]
    if len(files) > MAX_PACKS:
        raise ValueError(f"it holds more than {MAX_PACKS} packs")
    return sorted(files, key=lambda path: str(path).casefold())


def _read(files: list[Path]) -> tuple[dict[str, Content], list[Problem]]:
    packs, problems = {}, []
    for path in files:
        try:
            if not path.is_file():
                raise ValueError("this is not a file that can be read")
            packs[str(path)], found = read_pack(str(path), read_text(path, MAX_PACK_BYTES))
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


def _mistakes(content: Content, packs: dict[str, Content]) -> list[Problem]:
    return [
        Problem(file, f"{section}.{key}", cause)
        for file, pack in packs.items()
        for section in SECTIONS
        for key, entry in getattr(pack, section).items()
        if getattr(content, section)[key] is entry
        for cause in mistakes(content, section, key)
    ]
