"""What hands do on the virtual table. Each act yields the seconds that its steps take."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from table.rolls.faces import colour_of
from table.virtual.tabletop import Piece, Tabletop
from table.virtual.tray_picture import LyingDie

Act = Iterator[float]
BOX = {"attack": 8, "defense": 6}  # dice


def carry(top: Tabletop, piece: Piece | None, kind: str, guild: str, space: str) -> Act:
    """From its place or from the box, to a space or (with none) off the board."""
    if piece:
        top.reach_for(piece.space)
        yield 0.2
        top.lift(piece)
    if space:
        top.reach_for(space)
        yield 0.2
        top.put(kind, guild, space)
    top.reach_for(None)


def linger(top: Tabletop, space: str) -> Act:
    top.reach_for(space)
    yield 2.0
    top.reach_for(None)
    yield 0.8


def pick_up(top: Tabletop, dice: Sequence[LyingDie]) -> Act:
    if dice:
        top.reach_into_tray(True)
        yield 0.2
        top.dice = [die for die in top.dice if die not in dice]
        top.reach_into_tray(False)
        yield 0.7


def spare_dice(top: Tabletop, colour: str) -> int:
    return BOX[colour] - sum(colour_of(die.face) == colour for die in top.dice)


def throw(top: Tabletop, faces: Sequence[str]) -> Act:
    lying, thrown = list(top.dice), list[LyingDie]()
    for face in faces:
        thrown.append(top.landing(face, lying + thrown))
    for away in (70, 30):
        top.dice = lying + [
            replace(die, x=die.x + (away if die.x < 320 else -away), spinning=True) for die in thrown
        ]
        yield 0.1
    top.dice = lying + thrown
