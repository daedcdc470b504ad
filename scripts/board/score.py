"""Score the tracker on recorded games, and on copies of them as other cameras and lamps would show them.

A folder holds setup.json, still frames and labels.json, as the table records them. Nothing is corrected on
the way. A step runs from one clear frame to the next, and is right if the same routes were taken.
"""

import argparse
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.board.calibration import Calibration, Floats, Space, project
from vision.board.hypotheses import guild_of
from vision.board.recording import load_setup
from vision.board.tracker import Reading, Tracker
from vision.pictures import Picture, decode, encode, load_picture

Frame = dict[str, Any]
CHANGES = (
    "plain", "backwards", "flipped", "smaller", "slanted", "dimmed", "glaring", "tinted", "faded", "blurred",
)  # fmt: skip


def placing(change: str, side: int) -> Floats:
    """From the picture's pixels to the copy's."""
    square = side * np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    slanted = side * np.array([(0.16, 0.1), (0.88, 0.16), (0.99, 0.9), (0, 0.95)], np.float32)
    moved = {"flipped": square[:, ::-1], "smaller": 0.55 * square, "slanted": slanted}.get(change, square)
    return np.asarray(cv2.getPerspectiveTransform(square, moved.copy()), float)


def changed(change: str, path: Path) -> Picture:
    picture = load_picture(path)
    if change in ("plain", "backwards"):
        return picture
    side = max(picture.shape)
    if change == "smaller":
        copy = cv2.resize(picture, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA)
    else:
        copy = cv2.warpPerspective(
            picture, placing(change, side), (side, side), borderMode=cv2.BORDER_REPLICATE
        )
    light = copy.astype(np.float32)
    if change == "dimmed":
        grain = np.random.default_rng(zlib.crc32(path.name.encode())).standard_normal(copy.shape, np.float32)
        light = light * np.float32(0.4) + 4 * grain
    elif change == "glaring":
        light *= np.linspace(1, 1.7, side, dtype=np.float32)[:, None]
    elif change == "tinted":
        light *= np.array([0.62, 0.92, 1.15], np.float32)
    elif change == "faded":
        light = 0.45 * light + 0.3 * cv2.transform(light, np.full((3, 3), 1 / 3)) + 40
    elif change == "blurred":
        light = np.asarray(cv2.GaussianBlur(light, (0, 0), side / 450), np.float32)
    return decode(encode(light.clip(0, 255).astype(np.uint8), 85))


def readings(folder: Path, change: str) -> Iterator[tuple[Frame, Reading]]:
    """Each frame's labels, with what the tracker made of it."""
    setup = load_setup(folder / "setup.json")

    def space(at: Space) -> Space:
        return (at[1], at[0]) if change == "flipped" else (at[0], at[1])

    def door(sides: tuple[Space, Space]) -> tuple[Space, Space]:
        return min(map(space, sides)), max(map(space, sides))

    frames = [
        frame
        | {
            "figures": {name: space(at) for name, at in frame["figures"].items()},
            "doors_open": frozenset(map(door, frame.get("doors_open", []))),
            "tokens": tuple(map(space, frame.get("tokens", []))),
            "pointing": frame.get("pointing") and space(frame["pointing"]),
        }
        for frame in json.loads((folder / "labels.json").read_text())["frames"]
    ]
    if change == "backwards":  # from the last clear frame that the corners still fit
        del frames[next((n for n, each in enumerate(frames) if each.get("event") == "bump"), len(frames)) :]
        frames = [each for each in reversed(frames) if not each["obstructed"]]
    first = changed(change, folder / frames[0]["file"])
    columns, rows = setup.grid
    outline = map(space, [(0, 0), (columns, 0), (columns, rows), (0, rows)])
    corners = project(placing(change, max(load_picture(folder / frames[0]["file"]).shape)), setup.corners)
    taps = {at: (x, y) for at, (x, y) in zip(outline, corners.tolist(), strict=True)}
    tracker = Tracker(
        Calibration.from_points(taps, (first.shape[1], first.shape[0]), setup.lens),
        set(map(space, setup.spaces)),
        first,
        frames[0]["figures"],
        changed(change, folder / setup.empty) if setup.empty else None,
    )
    tracker.lay(
        {each: each in frames[0]["doors_open"] for each in map(door, setup.doors)}, frames[0]["tokens"]
    )
    yield frames[0], tracker.reading()
    for frame in frames[1:]:
        yield frame, tracker.see(changed(change, folder / frame["file"]))


def routes(before: dict[str, Space], after: dict[str, Space]) -> Counter[object]:
    """Only a hero's guild is known by sight, and only once it has a place on the board."""
    return Counter(
        (before.get(name), after.get(name), name in before and guild_of(name))
        for name in before | after
        if before.get(name) != after.get(name)
    )


def token_changes(before: tuple[Space, ...], after: tuple[Space, ...]) -> set[object]:
    old, new = Counter(before), Counter(after)
    return {("taken", at) for at in old - new} | {("dropped", at) for at in new - old}


def tallies(folder: Path, change: str) -> Iterator[tuple[Frame, Reading, Counter[str]]]:
    frames = readings(folder, change)
    was, told = next(frames)
    for true, read in frames:
        count = Counter[str]()
        named = read.pointing.space if read.pointing and read.pointing.figure else None
        if true["pointing"]:
            count.update(
                points=1, points_missed=not named, points_wrong=named not in (None, true["pointing"])
            )
        elif true["obstructed"]:
            count.update(reaches=1, reaches_pointed=bool(named))
        else:
            wrong = not read.settled or routes(was["figures"], true["figures"]) != routes(
                told.figures, read.figures
            )
            count.update(steps=1, wrong=wrong, unsure=not read.sure, sure_wrong=wrong and read.sure)
            count.update(asked=bool(read.unsure_doors or read.unsure_tokens))
            for name, real, seen in (
                ("flips", was["doors_open"] ^ true["doors_open"], told.doors_open ^ read.doors_open),
                (
                    "tokens",
                    token_changes(was["tokens"], true["tokens"]),
                    token_changes(told.tokens, read.tokens),
                ),
            ):
                count.update(
                    {name: len(real), f"{name}_missed": len(real - seen), f"{name}_false": len(seen - real)}
                )
            was, told = true, read
        yield true, read, +count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--changes", nargs="+", choices=CHANGES, default=CHANGES)
    parser.add_argument("--faults", action="store_true", help="also list each frame that was misread")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for change in arguments.changes:
        for folder in arguments.folders:
            total = Counter[str]()
            for true, read, count in tallies(folder, change):
                total += count
                faults = sorted(count.keys() - {"steps", "points", "reaches", "flips", "tokens"})
                if faults and arguments.faults:
                    moves = [(move.name, move.start, move.end) for move in read.moves]
                    print("   ", true["file"], true.get("event"), faults, read.pointing or moves)
            print(json.dumps({"set": folder.name, "change": change, **total}), flush=True)


if __name__ == "__main__":
    main()
