"""Where the table keeps what can be carried."""

from pathlib import Path
from typing import NamedTuple, Self

from table.controller.core import Controller
from table.controller.view import View
from table.files import resolve


class Shelves(NamedTuple):
    config: Path
    data: Path
    packs: Path
    view: View

    @classmethod
    def of(cls, table: Controller) -> Self:
        named = table.settings.play.packs
        packs = resolve(table.config.parent, named) if named else table.data / "packs"
        return cls(table.config, table.data, packs, table.view)
