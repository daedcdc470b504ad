"""When the markers that abilities put on figures come off."""

from collections.abc import Callable

from table.rules.effects.profiles import marker
from table.rules.referee import Referee
from table.rules.state import Figure, Mark


def end_turn(r: Referee) -> None:
    if r.scene.marks:
        clear(r, lambda mark: marker(r.content, mark).until == "turn_end")


def rest(r: Referee, guild: str) -> None:
    """Monsters never rest, so theirs come off when the guild that put them on does."""

    def ends(mark: Mark) -> bool:
        resting = r.figures[mark.figure].guild or r.figures[mark.owner].guild
        return resting == guild and marker(r.content, mark).until == "rest"

    clear(r, ends)


def leave(r: Referee, figure: Figure) -> None:
    """It is off the board."""

    def ends(mark: Mark) -> bool:
        return mark.figure == figure.id or (
            mark.owner == figure.id and marker(r.content, mark).until == "owner_dies"
        )

    clear(r, ends)


def clear(r: Referee, ends: Callable[[Mark], bool]) -> None:
    kept = [mark for mark in r.scene.marks if not ends(mark)]
    if len(kept) < len(r.scene.marks):
        r.scene.marks = kept
        r.forget()
