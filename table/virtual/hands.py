"""What hands do on the virtual table. Each act yields the seconds that its steps take."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from table.rules.combat.dice import ATTACK_DIE
from table.virtual.tray_picture import LyingDie
from table.virtual.world import Piece, Tabletop

Act = Iterator[float]
BLACK_DICE, WHITE_DICE = 8, 6  # in the box


def carry(
    top: Tabletop, piece: Piece | None, kind: str, guild: str, space: str
) -> Generator[float, None, Piece | None]:
    """From its place or from the box, to a space or (with none) off the board."""
    if piece:
        top.reach_for(piece.space)
        yield 0.2
        top.lift(piece)
    if space:
        top.reach_for(space)
        yield 0.2
    top.reach_for(None)
    return top.put(kind, guild, space) if space else None


def turn_door(top: Tabletop, door: str) -> Act:
    top.reach_for(door.partition("|")[0])
    yield 0.4
    top.doors[door] = not top.doors[door]
    top.reach_for(None)


def put_tokens(top: Tabletop, space: str, tokens: list[tuple[str, str]]) -> Act:
    """Takes those on a space, and leaves these there."""
    top.reach_for(space)
    yield 0.3
    top.tokens = [each for each in top.tokens if each[0] != space] + tokens
    top.reach_for(None)


def point(top: Tabletop, what: Piece | str, seat: int, seconds: float) -> Act:
    top.point_at(what, seat)
    yield seconds
    top.point_at(None)
    yield 0.3


def linger(top: Tabletop, space: str) -> Act:
    top.reach_for(space)
    yield 2.0
    top.reach_for(None)
    yield 0.8


def pick_up(top: Tabletop, dice: Sequence[LyingDie], pause: float = 0.7) -> Act:
    """With no pause, the tray does not come to rest before the next throw."""
    if dice:
        top.reach_into_tray(True)
        yield 0.2
        top.dice = [die for die in top.dice if die not in dice]
        top.reach_into_tray(False)
        yield pause


def lying(top: Tabletop, black: bool) -> list[LyingDie]:
    return [die for die in top.dice if (die.face in ATTACK_DIE) == black]


def spare_dice(top: Tabletop, black: bool) -> int:
    return (BLACK_DICE if black else WHITE_DICE) - len(lying(top, black))


def throw(top: Tabletop, faces: Sequence[str]) -> Generator[float, None, list[LyingDie]]:
    resting, thrown = list(top.dice), list[LyingDie]()
    for face in faces:
        thrown.append(top.landing(face, resting + thrown))
    for away in (70, 30):
        top.dice = resting + [
            replace(die, x=die.x + (away if die.x < 320 else -away), spinning=True) for die in thrown
        ]
        yield 0.1
    top.dice = resting + thrown
    return thrown
