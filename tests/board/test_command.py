"""`arcadia-table board`, and the recordings that it replays."""

import json
import shutil
from pathlib import Path

import cv2
import pytest

from table.virtual.board_picture import Door
from tests.board.table import START, Table
from ui import i18n
from ui.cli import main
from vision.board.markers import find_markers
from vision.board.recording import Recorder
from vision.pictures import load_picture

SAMPLE = Path(__file__).parents[1] / "samples" / "recording" / "version-1"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    i18n.set_language("en")


def track(capsys, setup, *frames, words=False):
    status = main(["board", "track", *([] if words else ["--json"]), "--setup", *map(str, (setup, *frames))])
    out, error = capsys.readouterr()
    return error if status else [line if words else json.loads(line) for line in out.splitlines()]


def record(folder, **limits):
    table = Table()
    recorder = Recorder(folder, table.tracker, table.picture(), table.empty, **limits)
    table.put("red-1", (3, 4))
    for picture in (table.picture(hand=(3, 4)), table.picture()):
        recorder.add(picture, table.tracker.see(picture))
    return recorder


def test_a_recording_replays_to_its_own_labels(tmp_path, capsys):
    record(tmp_path / "game")
    for folder in (tmp_path / "game", SAMPLE):
        labels = json.loads((folder / "labels.json").read_text())["frames"]
        told = track(capsys, folder / "setup.json", *(folder / frame["file"] for frame in labels))
        assert (
            [line["settled"] for line in told] == [not f["obstructed"] for f in labels] == [True, False, True]
        )
        assert [line["figures"] for line in told] == [frame["figures"] for frame in labels]
        assert told[2]["changed"] == [[1, 3], [3, 4]]


def test_doors_tokens_and_pointing_are_recorded_and_replayed(tmp_path, capsys):
    table = Table().lay()
    recorder = Recorder(tmp_path / "game", table.tracker, table.picture(), table.empty)
    pointing = table.picture(finger=table.figures["orc-1"].at)
    table.doors[0], table.tokens = Door(table.doors[0].between, open=True), table.tokens[:1]
    for picture in (pointing, table.picture()):
        recorder.add(picture, table.tracker.see(picture))
    files = tmp_path / "game" / "setup.json", *sorted((tmp_path / "game").glob("0*.jpg"))
    told, labels = (
        track(capsys, *files),
        json.loads((tmp_path / "game" / "labels.json").read_text())["frames"],
    )
    for lines in (told, labels):
        assert [line.get("pointing") for line in lines] == [None, [2, 1], None]
        assert (lines[2]["doors_open"], lines[2]["tokens"]) == ([[[0, 0], [0, 1]]], [[1, 1]])
    assert [line.partition(": ")[2] for line in track(capsys, *files, words=True)[1:]] == [
        "a finger points at orc-1 on C2",
        "door A1|A2 opened; token taken from D5",
    ]


def test_a_correction_relabels_the_last_settled_frame(tmp_path):
    record(tmp_path / "game").correct(START | {"red-1": (4, 4)})
    last = json.loads((tmp_path / "game" / "labels.json").read_text())["frames"][-1]
    assert last["figures"]["red-1"] == [4, 4] and last["corrected"]


def test_a_recording_stops_at_its_cap_and_stays_whole(tmp_path):
    record(tmp_path / "whole")
    cap = sum(path.stat().st_size for path in (tmp_path / "whole").iterdir()) - 5000
    assert record(tmp_path / "game", most_bytes=cap).full
    assert sum(path.stat().st_size for path in (tmp_path / "game").iterdir()) <= cap
    assert len(json.loads((tmp_path / "game" / "labels.json").read_text())["frames"]) == 2


def test_a_recording_that_cannot_be_written_does_not_stop_the_game(tmp_path):
    recorder = record(tmp_path / "game")
    shutil.rmtree(tmp_path / "game")
    recorder.correct(START)
    assert recorder.full


def test_a_video_gets_a_line_for_each_frame(tmp_path, capsys):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (560, 520))
    for number in (0, 0, 0, 1, 2, 2, 2):
        writer.write(load_picture(SAMPLE / f"{number:04}.jpg"))
    writer.release()
    told = track(capsys, SAMPLE / "setup.json", tmp_path / "a.avi")
    assert [(line["frame"], line["changed"]) for line in told if line["changed"]] == [(5, [[1, 3], [3, 4]])]
    assert len(told) == 7 and not told[3]["settled"] and told[6]["settled"]


@pytest.mark.parametrize(("language", "said"), [("en", "red-1 from B4 to D5"), ("es", "red-1 de B4 a D5")])
def test_without_json_it_speaks(capsys, monkeypatch, language, said):
    monkeypatch.setenv("LANGUAGE", language)
    assert track(capsys, SAMPLE / "setup.json", *sorted(SAMPLE.glob("0*.jpg")), words=True)[2].endswith(said)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_set_up_reads_however_it_was_saved(tmp_path, capsys, encoding):
    setup = json.loads((SAMPLE / "setup.json").read_text()) | {"empty": None, "figures": {"dragón-1": [2, 1]}}
    text = json.dumps(setup, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "setup.json").write_bytes(text.encode(encoding))
    assert track(capsys, tmp_path / "setup.json", SAMPLE / "0000.jpg")[0]["figures"] == {"dragón-1": [2, 1]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"grid": [0, 6]}, "grid"),
        ({"grid": [6000, 6000]}, "grid"),
        ({"corners": [[0, 0]] * 3}, "corners"),
        ({"corners": [[9, 9], [9, 400], [400, 400], [400, 9]]}, "clockwise"),
        ({"corners": [[0, 0], [4000, 0], [4000, 4000], [0, 4000]]}, "outside the first frame"),
        ({"figures": {"orc-1": [9, 9]}}, "orc-1 is at [9, 9]"),
        ({"tokens": [[9, 9]]}, "a token is at [9, 9]"),
        ({"doors": [[[0, 0], [2, 0]]]}, "not between neighbouring spaces"),
        ({"doors_open": [[[0, 0], [1, 0]]]}, "not among doors"),
        ({"empty": "gone.jpg"}, "gone.jpg"),
        ({"version": 2}, "newer"),
    ],
)
def test_a_bad_set_up_gets_one_line_that_names_the_cause(tmp_path, capsys, change, cause):
    (tmp_path / "setup.json").write_text(json.dumps(json.loads((SAMPLE / "setup.json").read_text()) | change))
    error = track(capsys, tmp_path / "setup.json", SAMPLE / "0000.jpg")
    assert cause in error and error.count("\n") == 1 and "unexpected" not in error


def test_the_marker_sheet_holds_eight_markers(tmp_path):
    assert main(["board", "markers", "--out", str(tmp_path / "sheet.png")]) == 0
    assert len(find_markers(load_picture(tmp_path / "sheet.png"))) == 8
