"""`arcadia-table dice`: read dice in photos and videos, or teach new dice."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import msgspec

from table.files import read_text, write_atomically
from table.saves import SUFFIX
from vision.dice import (
    ARCADIA,
    PIPS,
    Doubt,
    Reading,
    annotate,
    dice_to_bytes,
    load_dice,
    read_dice,
    unknown_faces,
)
from vision.dice.sets import Example
from vision.dice.teaching import Box, labelled_examples, taught
from vision.dice.throws import settled_throws
from vision.pictures import Picture, PictureError, encode, is_video, load_picture, video_frames
from vision.stillness import Region

REASONS = {
    Doubt.FACE: "a face is unclear",
    Doubt.UNKNOWN: "a face is not one of these dice",
    Doubt.COCKED: "a die is cocked, stacked, moving or half hidden",
    Doubt.NOT_A_DIE: "one may not be a die",
    Doubt.STRAY: "something else is in the tray",
    Doubt.GLARE: "glare may hide a face",
    Doubt.EDGE: "the picture's edge cuts a die off",
    Doubt.HAND: "the dice lie on a hand",
}


class LabelledPhoto(msgspec.Struct):
    file: str
    faces: list[str | int]
    boxes: list[Box]


class Labels(msgspec.Struct):
    images: list[LabelledPhoto]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    summary = "say what the dice show in each photo, and in each throw of a video"
    reading = actions.add_parser("read", help=summary, description=summary)
    reading.add_argument("files", nargs="+", metavar="PHOTO_OR_VIDEO")
    reading.add_argument("--dice", default="arcadia", help="arcadia (the default), pips, or a taught file")
    reading.add_argument("--empty", type=Path, metavar="PHOTO", help="the same view without dice")
    reading.add_argument("--region", type=region, metavar="X,Y,W,H", help="the tray's part of the picture")
    reading.add_argument("--annotate", type=Path, metavar="FOLDER", help="also draw each reading there")
    reading.add_argument("--json", action="store_true", help="one JSON object per reading")
    summary = "learn a set of dice from labelled photos"
    teaching = actions.add_parser("teach", help=summary, description=summary)
    teaching.add_argument("labels", type=Path, metavar="LABELS.json")
    teaching.add_argument("--out", type=Path, required=True, metavar="FILE", help="the dice file to write")
    teaching.add_argument("--json", action="store_true", help="the summary as a JSON object")


def region(text: str) -> Region:
    left, top, wide, high = map(int, text.split(","))
    return left, top, wide, high


def run(arguments: argparse.Namespace) -> None:
    cv2.setNumThreads(1)  # on pictures this small, more threads mostly wait for each other
    if arguments.action == "read":
        read(arguments)
    else:
        teach(arguments)


def read(arguments: argparse.Namespace) -> None:
    dice = load_dice(arguments.dice)
    empty = load_picture(arguments.empty) if arguments.empty else None
    drawn: Counter[str] = Counter()
    for file in arguments.files:
        path, count = Path(file), 0
        readings: Iterator[tuple[Picture, Reading, float | None]]
        try:
            if is_video(path):
                throws = settled_throws(video_frames(path), dice, arguments.region, empty)
                readings = ((throw.picture, throw.reading, throw.seconds) for throw in throws)
            else:
                photo = load_picture(path)
                readings = iter([(photo, read_dice(photo, dice, arguments.region, empty), None)])
            for picture, reading, seconds in readings:
                count += 1
                print((as_json if arguments.json else as_text)(file, reading, seconds), flush=True)
                if arguments.annotate:
                    drawn[path.stem] += 1
                    target = arguments.annotate / f"{path.stem}-read-{drawn[path.stem]}.jpg"
                    write_atomically(target, encode(annotate(picture, reading, arguments.region, name=str)))
        except PictureError:
            raise
        except ValueError as error:
            raise ValueError(f"{file}: {error}") from None
        if not count and not arguments.json:
            print(f"{file}: no dice came to rest")


def as_json(file: str, reading: Reading, seconds: float | None) -> str:
    dice = [
        {
            "face": die.face,
            **{key: round(getattr(die, key), 1) for key in ("x", "y", "size", "angle")},
            "sure": die.sure,
            "doubt": die.doubt,
            "runner_up": die.runner_up,
        }
        for die in reading.dice
    ]
    when = {} if seconds is None else {"seconds": round(seconds, 2)}
    return json.dumps({"file": file, **when, "sure": reading.sure, "doubts": reading.doubts, "dice": dice})


def as_text(file: str, reading: Reading, seconds: float | None) -> str:
    when = "" if seconds is None else f" at {seconds:.1f} s"
    faces = " ".join(die.face + ("" if die.sure else "?") for die in reading.dice) or "no dice"
    why = f"  (unsure: {'; '.join(REASONS[doubt] for doubt in reading.doubts)})" if reading.doubts else ""
    return f"{file}{when}: {faces}{why}"


def teach(arguments: argparse.Namespace) -> None:
    if arguments.out.suffix.lower() == SUFFIX and arguments.out.exists():
        raise ValueError(f"{arguments.out}: that is a saved game; give the dice a name of their own")
    dice = taught(examples_in(arguments.labels))
    write_atomically(arguments.out, dice_to_bytes(dice))
    counts = Counter(example.face for example in dice.examples)
    if arguments.json:
        print(json.dumps({"file": str(arguments.out), "examples": counts}))
    else:
        print(f"{arguments.out}: learnt " + ", ".join(f"{face} ({counts[face]})" for face in sorted(counts)))
        if unknown := unknown_faces(dice, ARCADIA.faces + PIPS.faces):
            usable = ", ".join(ARCADIA.faces)
            print(f"The game cannot use {', '.join(unknown)}. Its faces are {usable} and 1 to 6.")


def examples_in(path: Path) -> Iterator[Example]:
    text = read_text(path)
    try:
        labels = msgspec.json.decode(text, type=Labels, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"{path}: not a list of labelled photos: {error}") from None
    for photo in labels.images:
        picture = load_picture(path.parent / photo.file.replace("\\", "/"))
        try:
            if len(photo.faces) != len(photo.boxes):
                raise ValueError(f"{len(photo.faces)} faces, but {len(photo.boxes)} boxes")
            yield from labelled_examples(picture, [str(face) for face in photo.faces], photo.boxes)
        except ValueError as error:
            raise ValueError(f"{path}: {photo.file}: {error}") from None
