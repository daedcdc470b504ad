"""Taking up the board afresh: where it lies, and which figures are not where the game has them."""

from collections.abc import Iterable
from typing import Protocol

from table.content.drawing import position, space_at
from table.evidence.cardboard import Facts, facts, spaces_of
from table.evidence.pieces import Places, rim_of
from table.rules.board.geometry import apart
from table.rules.board.routes import is_door
from table.settings import Settings
from vision.board import lines
from vision.board.calibration import Calibration, Space, size_of
from vision.board.tracker import Census, Door, Reading, Tracker
from vision.pictures import Picture


class Boards(Protocol):
    """What is known of the board between games."""

    settings: Settings
    calibration: Calibration | None  # made by hand

    def keep_empty_board(self, scenario: str, picture: Picture, calibration: Calibration) -> None: ...

    def empty_board(self, scenario: str) -> tuple[Picture, Calibration] | None: ...


def on_grid(pieces: Places) -> dict[str, Space]:
    return {label: position(space) for label, space in pieces.items()}


def as_kept(
    boards: Boards, scenario: str, spaces: set[Space], picture: Picture, figures: dict[str, Space]
) -> tuple[Tracker, Reading] | None:
    """By the picture that was taken when this board was set up, if it still lies about there."""
    if kept := boards.empty_board(scenario):
        tracker = Tracker(kept[1], spaces, kept[0], {}, kept[0])
        if not (reading := tracker.restart(picture, figures)).lost:
            return tracker, reading
    return None


def as_calibrated(
    calibration: Calibration,
    spaces: set[Space],
    picture: Picture,
    figures: dict[str, Space],
    empty: Picture | None,
    vouched: bool,
) -> Tracker | None:
    """By a grid from another day, if the board's printed lines or its figures bear it out."""
    calibration = calibration.resized(size_of(picture))
    if not calibration.shows(spaces):
        return None
    checked = lines.check(calibration, picture, spaces)
    tracker = Tracker(checked or calibration, spaces, picture, figures, empty)
    fits = checked or vouched or len(tracker.census().against(figures)[0]) < len(figures) / 4
    return tracker if fits else None


def lay(tracker: Tracker, doors: Iterable[str], cardboard: Facts) -> None:
    tokens = [position(spaces_of(fact)[0]) for fact in cardboard if not is_door(fact)]
    tracker.lay({sides(door): door in cardboard for door in doors}, tokens)


def cardboard_of(reading: Reading, doors: Iterable[str]) -> Facts:
    is_open = (door for door in doors if sides(door) in reading.doors_open)
    return facts(is_open, (space_at(*space) for space in reading.tokens))


def sides(door: str) -> Door:
    one, other = sorted(map(position, spaces_of(door)))
    return one, other


def looks_empty(census: Census, monsters: int, said_empty: bool) -> bool:
    """A few tokens may pass for figures, so the players' word outweighs those."""
    seen = [one for there in census.seen.values() for one in there]
    return not seen or (said_empty and sum(one.clear for one in seen) < monsters / 3)


def differences(census: Census, believed: Places, heroes_too: bool) -> dict[str, str]:
    """Where the pieces are that are not where they are believed to be; and heroes that nobody expects."""
    spare = [(space_at(*space), one.rim or "") for space, there in census.seen.items() for one in there]
    missing = []
    for label, space in believed.items():
        if (space, rim_of(label)) in spare:
            spare.remove((space, rim_of(label)))
        else:
            missing.append(label)
    for label in list(missing):  # a base in the right space is that figure, whatever its rim looks like
        if sighting := next((each for each in spare if each[0] == believed[label]), None):
            spare.remove(sighting)
            missing.remove(label)
    found = {}
    for label in missing:
        alike = [each for each in spare if each[1] == rim_of(label)]
        nearest = min(alike, key=lambda each: apart(each[0], believed[label]), default=None)
        found[label] = nearest[0] if nearest else ""
        if nearest:
            spare.remove(nearest)
    return found | {f"{rim}-early{n}": space for n, (space, rim) in enumerate(spare) if rim and heroes_too}
