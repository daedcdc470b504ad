import json

import cv2
import pytest

from tests.dice.throwing import TRAY, row
from ui.cli import main
from vision.pictures import encode, load_picture


@pytest.fixture(autouse=True)
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, dice in {"throw": row("sword", "blank"), "again": row("blank", "sword"), "empty": []}.items():
        (tmp_path / f"{name}.jpg").write_bytes(encode(TRAY.draw(dice)))


def labels(**changes):
    photo = {
        "file": "throw.jpg",
        "faces": ["señal", "nada"],
        "boxes": [[75, 215, 125, 265], [155, 215, 205, 265]],
    }
    return json.dumps({"images": [photo | changes]}, ensure_ascii=False)


def test_each_photo_gets_a_line_of_json(capsys):
    assert main(["dice", "read", "--json", "--empty", "empty.jpg", "throw.jpg", "empty.jpg"]) == 0
    throw, empty = map(json.loads, capsys.readouterr().out.splitlines())
    assert (throw["file"], throw["sure"], empty["dice"]) == ("throw.jpg", True, [])
    assert [die["face"] for die in throw["dice"]] == ["sword", "blank"]
    assert [die["x"] for die in throw["dice"]] == pytest.approx([100, 180], abs=3)


def test_text_says_why_a_reading_is_unsure(capsys):
    main(["dice", "read", "--dice", "pips", "--region", "0,0,140,480", "throw.jpg"])
    assert capsys.readouterr().out.endswith("?  (unsure: a face is not one of these dice)\n")


def test_an_annotated_picture_is_written_on_request(tmp_path):
    main(["dice", "read", "--annotate", "seen", "throw.jpg"])
    drawn = load_picture(tmp_path / "seen/throw-read-1.jpg").astype(int)
    changed = abs(drawn - load_picture(tmp_path / "throw.jpg")).max(2) > 60
    assert changed[200:300, 60:220].sum() == changed.sum() > 200


def test_a_video_gets_a_line_for_each_throw(capsys):
    video = cv2.VideoWriter("throws.avi", cv2.VideoWriter.fourcc(*"MJPG"), 10, TRAY.size)
    for dice in (row("bow"), [], row("shield", "sword")):
        for _ in range(5):
            video.write(TRAY.draw(dice))
    video.release()
    main(["dice", "read", "throws.avi"])
    assert capsys.readouterr().out == "throws.avi at 0.3 s: bow\nthrows.avi at 1.3 s: shield sword\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_dice_are_taught_from_labelled_photos(tmp_path, capsys, encoding):
    (tmp_path / "labels.json").write_text(labels(), encoding)
    assert main(["dice", "teach", "labels.json", "--out", "mine.dice"]) == 0
    main(["dice", "read", "--dice", "mine.dice", "again.jpg"])
    assert capsys.readouterr().out.endswith("again.jpg: nada señal\n")


def test_teaching_never_writes_over_a_saved_game(tmp_path, capsys):
    (tmp_path / "labels.json").write_text(labels())
    (tmp_path / "ours.arcadia").write_text("a campaign")
    assert main(["dice", "teach", "labels.json", "--out", "ours.arcadia"]) == 1
    assert "a saved game" in capsys.readouterr().err
    assert (tmp_path / "ours.arcadia").read_text() == "a campaign"


def test_teaching_names_the_labels_that_the_game_cannot_use(tmp_path, capsys):
    boxes = [["75", "215", "125", "265"], [155, 215, 205, 265]]
    (tmp_path / "labels.json").write_text(labels(faces=["swrod", 6], boxes=boxes))
    assert main(["dice", "teach", "labels.json", "--out", "mine.dice"]) == 0
    assert "learnt 6 (1), swrod (1)\nThe game cannot use swrod. " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "labels.json: not a list of labelled photos"),
        (labels()[:40], "labels.json: not a list of labelled photos"),
        ('{"images": []}', "named faces"),
        (labels(faces=["one"]), "1 faces, but 2 boxes"),
        (labels(boxes=[["nan", 1, 50, 50], [1, 1, 50, 50]]), "the box of 'señal'"),
        (labels(file="gone.jpg"), "gone.jpg"),
        (labels(boxes=[[0, 0, 0, 0], [1, 1, 50, 50]]), "the box of 'señal'"),
        (labels(boxes=[[1, 1, 50, 50], [900, 1, 950, 50]]), "the box of 'nada'"),
    ],
)
def test_bad_labels_get_one_line_and_leave_the_old_file(tmp_path, capsys, text, cause):
    (tmp_path / "labels.json").write_text(text)
    (tmp_path / "mine.dice").write_text("old")
    assert main(["dice", "teach", "labels.json", "--out", "mine.dice"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert (tmp_path / "mine.dice").read_text() == "old"


@pytest.mark.parametrize("length", [0, 3, 2000])
def test_a_photo_that_is_cut_short_gets_one_line(tmp_path, capsys, length):
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "throw.jpg").read_bytes()[:length])
    assert main(["dice", "read", "--json", "cut.jpg"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), err.count("cut.jpg")) == ("", 1, 1)
