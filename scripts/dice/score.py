"""Score the reader on labelled photos, and on turned, scaled, dimmed, tinted and blurred copies of them.

Dice are taught from the unchanged photos. A folder holds labels.json, in the form of `dice teach`'s labels
plus `dice` (a built-in set or a labels file to teach from) and, if there is one, the `empty` tray's photo.
"""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ui.cli.dice import examples_in
from vision.dice import Reading, load_dice, read_dice
from vision.dice.teaching import taught
from vision.dice.throws import settled_throws
from vision.pictures import Picture, decode, encode, is_video, load_picture, video_frames

CHANGES = ("plain", "turned", "smaller", "larger", "dimmed", "tinted", "blurred")
Truth = list[tuple[str, float, float, float]]  # face, x, y and the box's side


def placing(change: str, picture: Picture, box: float) -> tuple[NDArray[np.float64], tuple[int, int]]:
    high, wide = picture.shape[:2]
    turn, zoom = {"turned": (33, 1), "smaller": (0, max(0.6, 31 / box)), "larger": (90, 1.4)}.get(
        change, (0, 1)
    )
    place = np.asarray(cv2.getRotationMatrix2D((wide / 2, high / 2), turn, zoom), np.float64)
    size = np.abs(place[:, :2]) @ (wide, high)
    place[:, 2] += (size - (wide, high)) / 2
    return place, (round(size[0]), round(size[1]))


def changed(change: str, picture: Picture, box: float) -> Picture:
    if change == "plain":
        return picture
    place, size = placing(change, picture, box)
    copy = cv2.warpAffine(picture, place, size, borderValue=cv2.mean(picture))
    if change == "dimmed":
        grain = np.random.default_rng(int(picture[::9, ::9].sum())).standard_normal(copy.shape, np.float32)
        copy = copy * np.float32(0.45) + 2 * grain
    elif change == "tinted":
        copy = copy * np.array([0.72, 0.95, 1.18], np.float32)
    elif change == "blurred":
        copy = cv2.GaussianBlur(copy, (0, 0), max(1, box / 40))
    return decode(encode(copy.clip(0, 255).astype(np.uint8), 85))


def readings(folder: Path, change: str, every: int = 1) -> Iterator[tuple[str, Picture, Truth, Reading]]:
    labels: dict[str, Any] = json.loads((folder / "labels.json").read_text())
    name = labels["dice"]
    dice = taught(examples_in(folder / name)) if name.endswith(".json") else load_dice(name)
    box = float(np.median([b[2] - b[0] for image in labels["images"] for b in image["boxes"]]))
    empty = changed(change, load_picture(folder / labels["empty"]), box) if "empty" in labels else None
    for image in labels["images"][::every]:
        path = folder / image["file"]
        if is_video(path):
            original = next(video_frames(path))[1]
            frames = ((at, changed(change, frame, box)) for at, frame in video_frames(path))
            throws = list(settled_throws(frames, dice))
            picture = throws[0].picture if throws else original
            seen = [throw.reading for throw in throws]
            reading = Reading(sum((r.dice for r in seen), ()), sum((r.strays for r in seen), ()))
        else:
            original = load_picture(path)
            picture = changed(change, original, box)
            reading = read_dice(picture, dice, empty=empty)
        place, _ = placing(change, original, box)
        zoom = math.hypot(*place[0, :2])
        truth = [
            (face, *place @ ((x0 + x1) / 2, (y0 + y1) / 2, 1), zoom * max(x1 - x0, y1 - y0))
            for face, (x0, y0, x1, y1) in zip(image["faces"], image["boxes"], strict=True)
        ]
        yield image["file"], picture, truth, reading


def tally(truth: Truth, reading: Reading) -> Counter[str]:
    """A die found where there is none counts as one more die, read wrong."""
    spare, right = list(reading.dice), 0
    for face, x, y, side in truth:
        nearest = min(spare, key=lambda die: math.hypot(die.x - x, die.y - y), default=None)
        if nearest and math.hypot(nearest.x - x, nearest.y - y) <= 0.6 * side:
            spare.remove(nearest)
            right += nearest.face == face
    exact = sorted(die.face for die in reading.dice) == sorted(face for face, *_ in truth)
    sure = int(reading.sure)
    return Counter(
        dice=len(truth) + len(spare), right=right, throws=1, sure=sure, sure_wrong=sure * (not exact)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--changes", nargs="+", choices=CHANGES, default=CHANGES)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for change in arguments.changes:
        for folder in arguments.folders:
            total: Counter[str] = Counter()
            for _, _, truth, reading in readings(folder, change):
                total.update(tally(truth, reading))
            print(json.dumps({"set": folder.name, "change": change, **total}), flush=True)


if __name__ == "__main__":
    main()
