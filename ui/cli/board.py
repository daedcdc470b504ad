"""`arcadia-table board`: follow figures in photos or a video, find the map, or make the marker sheet."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import cv2

from table.files import write_atomically
from ui import i18n
from ui.cli import locate
from ui.i18n import _
from vision.board import markers
from vision.board.calibration import Space
from vision.board.recording import load_setup, start_tracker
from vision.board.tracker import Move, Pointing, Reading
from vision.board.watcher import Stall, Watcher
from vision.pictures import is_video, load_picture, video_frames

VIDEO_HOLD = 0.1  # seconds. Shorter than at the live table, since videos are often sped up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    track = actions.add_parser(
        "track", help="say which figures moved where, and read doors, tokens and pointing"
    )
    track.add_argument(
        "--setup",
        type=Path,
        required=True,
        metavar="SETUP.json",
        help="the grid and the figures in the first frame",
    )
    track.add_argument("--json", action="store_true", help="one JSON object per frame")
    track.add_argument("frames", type=Path, nargs="+", metavar="FRAME", help="photos in order, or one video")
    locate.add_arguments(actions.add_parser("locate", help="find a scenario's map in photos"))
    sheet = actions.add_parser("markers", help="make the sheet of calibration markers to print")
    sheet.add_argument(
        "--out", type=Path, default=Path("markers.png"), metavar="FILE.png", help="default: markers.png"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "locate":
        return locate.run(arguments)
    i18n.set_language("auto")
    if arguments.action == "markers":
        write_sheet(arguments.out)
        return 0
    setup, frames = arguments.setup, arguments.frames
    video = len(frames) == 1 and is_video(frames[0])
    told = track_video(setup, frames[0]) if video else track_photos(setup, frames)
    last, stalled = None, False
    for number, (reading, stall) in enumerate(told):
        frame = number if video else str(frames[number])
        if arguments.json:
            print(as_json(frame, reading, stall), flush=True)
        elif stall and not stalled:
            print(f"{frame}: {stall_in_words(stall)}", flush=True)
        elif not video or last is None or news(reading, last) or reading.lost:
            print(f"{frame}: {in_words(reading, last or reading)}", flush=True)
        last, stalled = reading, stall is not None
    return 0


def track_photos(setup: Path, photos: list[Path]) -> Iterator[tuple[Reading, Stall | None]]:
    tracker = start_tracker(setup, load_setup(setup), load_picture(photos[0]))
    yield tracker.reading(), None
    for photo in photos[1:]:
        yield tracker.see(load_picture(photo)), None


def track_video(path: Path, video: Path) -> Iterator[tuple[Reading, Stall | None]]:
    setup, frames = load_setup(path), video_frames(video)
    tracker = start_tracker(path, setup, next(frames)[1])
    watcher = Watcher(tracker, VIDEO_HOLD)
    yield watcher.reading, None
    for seconds, frame in frames:
        if (reading := watcher.see(frame, seconds)) is None:
            last = watcher.reading
            settled = last.settled and not watcher.moving
            reading = replace(
                last, settled=settled, sure=settled and last.sure, changed=frozenset(), moves=()
            )
        yield reading, watcher.stall


def as_json(frame: int | str, reading: Reading, stall: Stall | None) -> str:
    moves = [{"figure": move.name, "from": move.start, "to": move.end} for move in reading.moves]
    state: dict[str, object] = {
        "frame": frame,
        "settled": reading.settled,
        "sure": reading.sure,
        "lost": reading.lost,
    }
    pointing = reading.pointing
    state["pointing"] = pointing.space if pointing and pointing.figure else None
    state["finger"] = pointing and asdict(pointing)
    state |= {"doors_open": sorted(reading.doors_open), "unsure_doors": sorted(reading.unsure_doors)}
    state |= {"tokens": reading.tokens, "unsure_tokens": sorted(reading.unsure_tokens)}
    if stall:
        state["stall"] = {"cause": stall.cause, "spaces": sorted(stall.spaces)}
    return json.dumps(
        state | {"changed": sorted(reading.changed), "moves": moves, "figures": reading.figures}
    )


def in_words(reading: Reading, last: Reading) -> str:
    if pointing := reading.pointing:
        text, sure = pointing_in_words(pointing), pointing.sure
    elif not reading.settled:
        return _("the board is lost") if reading.lost else _("something is in the way")
    else:
        text = "; ".join(news(reading, last)) or _("no figure moved")
        sure = reading.sure and not reading.unsure_doors and not reading.unsure_tokens
    return text if sure else _("{reading} (not sure)").format(reading=text)


def news(reading: Reading, last: Reading) -> list[str]:
    told = list(map(move_in_words, reading.moves))
    for door in sorted(reading.doors_open ^ last.doors_open):
        text = _("door {door} opened") if door in reading.doors_open else _("door {door} closed")
        told.append(text.format(door="|".join(map(label, door))))
    now, before = Counter(reading.tokens), Counter(last.tokens)
    told += [_("token taken from {space}").format(space=label(space)) for space in (before - now).elements()]
    told += [_("token dropped on {space}").format(space=label(space)) for space in (now - before).elements()]
    if reading.pointing and reading.pointing != last.pointing:
        told.append(pointing_in_words(reading.pointing))
    return told


def pointing_in_words(pointing: Pointing) -> str:
    text = _("a finger points at {figure} on {space}") if pointing.figure else _("a finger points at {space}")
    return text.format(figure=pointing.figure, space=label(pointing.space))


def stall_in_words(stall: Stall) -> str:
    if stall.cause == "lost":
        return _("the board is lost")
    text = (
        _("something keeps moving at {spaces}") if stall.cause == "moving" else _("something covers {spaces}")
    )
    return text.format(spaces=", ".join(map(label, sorted(stall.spaces))))


def move_in_words(move: Move) -> str:
    if move.start and move.end:
        text = _("{figure} from {start} to {end}")
    else:
        text = _("{figure} taken off {start}") if move.start else _("{figure} put on {end}")
    return text.format(figure=move.name, start=label(move.start), end=label(move.end))


def label(space: Space | None) -> str:
    if space is None:
        return ""
    col, row = space
    return f"{'A' * (col // 26)}{chr(ord('A') + col % 26)}{row + 1}"


def write_sheet(out: Path) -> None:
    if out.suffix.lower() != ".png":
        raise ValueError(f"{out}: the sheet is a PNG picture, so its name must end in .png")
    heading = [
        _("Arcadia Table: calibration markers"),
        _("Print this page at any size and cut out the cards."),
        _("Lay each card where the screen shows its number, with its four ticks on the grid's lines."),
        _("Four cards are enough. Six or more also correct a wide lens."),
    ]
    write_atomically(out, cv2.imencode(".png", markers.sheet(heading))[1].tobytes())
    print(_("Wrote {file}").format(file=out))
