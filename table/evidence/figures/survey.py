"""Taking up the board afresh: where it lies, and which figures are not where the game has them."""

from typing import Protocol

from table.content.drawing import position, space_at
from table.evidence.pieces import Places, rim_of
from table.rules.board.geometry import apart
from vision.board import lines
from vision.board.calibration import Calibration, Space, size_of
from vision.board.tracker import Census, Reading, Tracker
from vision.pictures import Picture


class Boards(Protocol):
    """What is known of the board between games."""

    calibration: Calibration | None

    def keep_empty_board(self, scenario: str, picture: Picture, calibration: Calibration) -> None: ...

    def empty_board(self, scenario: str) -> tuple[Picture, Calibration] | None: ...


def on_grid(pieces: Places) -> dict[str, Space]:
    return {label: position(space) for label, space in pieces.items()}


def find(
    boards: Boards,
    scenario: str,
    spaces: set[Space],
    picture: Picture,
    figures: dict[str, Space],
    empty: Picture | None,
    vouched: bool,
) -> tuple[Tracker, Reading] | None:
    """By the board's printed lines; else by its picture from another day."""
    assert boards.calibration is not None
    calibration, kept = boards.calibration.resized(size_of(picture)), boards.empty_board(scenario)
    empty = empty if empty is not None else kept[0] if kept else None
    checked = lines.check(calibration, picture, spaces) if calibration.shows(spaces) else None
    if checked is None and kept:
        tracker = Tracker(kept[1], spaces, kept[0], {}, kept[0])
        if not (reading := tracker.restart(picture, figures)).lost:
            return tracker, reading
    if calibration.shows(spaces):
        tracker = Tracker(checked or calibration, spaces, picture, figures, empty)
        if checked or vouched or len(tracker.census().against(figures)[0]) < len(figures) / 4:
            return tracker, tracker.restart(picture, figures)
    return None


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
