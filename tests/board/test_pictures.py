import os
import struct

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.pictures import PictureError, decode, encode, is_video, load_picture, picture_size, video_frames

PICTURE = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
FILES = {kind: cv2.imencode(f".{kind}", PICTURE)[1].tobytes() for kind in ("jpg", "png", "webp", "bmp")}
VIDEOS = [("avi", "MJPG"), ("mp4", "mp4v"), ("mkv", "MJPG")]


def video(folder, kind, codec):
    path = folder / f"vídeo.{kind}"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (64, 48))
    for _ in range(5):
        writer.write(PICTURE)
    writer.release()
    return path


@pytest.mark.parametrize("kind", FILES)
def test_a_picture_loads_whatever_its_name_and_is_refused_when_cut_short(tmp_path, kind):
    path = tmp_path / "año 1.dat"
    path.write_bytes(FILES[kind])
    assert load_picture(path).shape == PICTURE.shape and picture_size(FILES[kind]) == (64, 48)
    assert not is_video(path)
    for length in (20, len(FILES[kind]) // 2, len(FILES[kind]) - 2):
        path.write_bytes(FILES[kind][:length])
        with pytest.raises(PictureError, match=r"año 1\.dat: the picture is cut short"):
            load_picture(path)


def test_grey_and_transparent_pictures_come_out_in_colour():
    for picture in (PICTURE[..., 0], np.dstack([PICTURE, PICTURE[..., 0]])):
        assert decode(cv2.imencode(".png", picture)[1].tobytes()).shape == PICTURE.shape


def test_a_huge_picture_is_refused_by_its_header():
    data = bytearray(encode(PICTURE))
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, 30_000, 30_000)
    with pytest.raises(PictureError, match="30000x30000 pixels is too large"):
        decode(bytes(data))


def test_a_picture_with_a_damaged_caption_or_padding_loads():
    png, jpg = FILES["png"], FILES["jpg"]
    assert (decode(png[:33] + b"\0\0\0\3tEXta\0b" + bytes(4) + png[33:]) == PICTURE).all()
    assert (decode(jpg[:20] + bytes(500) + jpg[20:] + b"a phone's trailer") == decode(jpg)).all()


def test_a_playlist_is_not_followed(tmp_path):
    clip = video(tmp_path, "avi", "MJPG").rename(tmp_path / "clip.avi")
    (tmp_path / "list").write_text(f"ffconcat version 1.0\nfile {clip.name}\n")
    assert cv2.VideoCapture(str(tmp_path / "list")).isOpened()
    assert not is_video(tmp_path / "list")
    with pytest.raises(PictureError, match="not an AVI"):
        next(video_frames(tmp_path / "list"))


def test_what_is_no_picture_is_refused_with_the_cause(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("#EXTM3U\n")
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(5 * 2**30)
    causes = {
        "empty": "is empty",
        "text": "not an? [A-Z]",
        "pipe": "ordinary file",
        "huge": "too large",
        ".": "folder",
    }
    for name, cause in causes.items():
        for load in (load_picture, lambda path: next(video_frames(path))):
            with pytest.raises(PictureError, match=cause):
                load(tmp_path / name)


def test_the_decoder_adds_no_complaint_of_its_own(tmp_path, capfd):
    (tmp_path / "a.png").write_bytes(FILES["png"][:60] + bytes(50) + FILES["png"][110:])
    with pytest.raises(PictureError, match="damaged"):
        load_picture(tmp_path / "a.png")
    assert capfd.readouterr().err == ""


@given(st.sampled_from(sorted(FILES)), st.integers(0, 200), st.binary(min_size=1, max_size=4))
def test_a_damaged_header_is_refused_or_read(kind, at, junk):
    data = FILES[kind]
    try:
        assert decode(data[:at] + junk + data[at + len(junk) :]).shape[2] == 3
    except PictureError as error:
        assert str(error)


@pytest.mark.parametrize(("kind", "codec"), VIDEOS)
def test_a_video_plays_with_its_times_and_is_refused_when_cut_short(tmp_path, kind, codec):
    path = video(tmp_path, kind, codec)
    assert is_video(path)
    assert [seconds for seconds, _ in video_frames(path)] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    with pytest.raises(PictureError, match="this is a video"):
        load_picture(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(PictureError, match="cut short"):
        next(video_frames(path))


def test_a_video_whose_sound_outlasts_its_pictures_is_whole(tmp_path):
    path = video(tmp_path, "mkv", "MJPG")
    half, three = (b"\x44\x89\x88" + struct.pack(">d", milliseconds) for milliseconds in (500, 3000))
    assert half in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(half, three))
    assert len(list(video_frames(path))) == 5


@given(
    st.sampled_from([b"RIFF\0\0\0\0AVI ", b"\0\0\0\x10ftypisom", b"\x1aE\xdf\xa3"]), st.binary(max_size=40)
)
def test_junk_after_a_videos_first_bytes_is_refused(tmp_path, head, junk):
    (tmp_path / "junk").write_bytes(head + junk)
    with pytest.raises(PictureError):
        next(video_frames(tmp_path / "junk"))
