import numpy as np
import pytest

from table.virtual.board_picture import BoardPicture, Miniature
from tests.board.table import SPACES
from vision import stillness
from vision.pictures import PictureError, decode, encode
from vision.stillness import Stillness

VIEW = BoardPicture(SPACES, size=(560, 520))


def frame(x=1.3, hand=None):
    return VIEW.draw([Miniature((x, 3.5), "red")], hand=hand)


def rests(frames, watcher=None):
    """The numbers of the frames that are handed back, at ten frames a second."""
    watcher = watcher or Stillness(0.5)
    return [n for n, one in enumerate(frames) if watcher.see(one, n / 10) is not None]


@pytest.mark.parametrize("form", [np.asarray, encode], ids=["pictures", "JPEG"])
def test_one_picture_comes_half_a_second_into_each_rest(form):
    frames = [frame()] * 8 + [frame(hand=(x, 3)) for x in (1, 2, 3)] + [frame(3.3) for _ in range(12)]
    assert rests(map(form, frames)) == [5, 16]


def test_a_figure_slid_slowly_never_rests():
    assert rests(frame(1.3 + n * 0.03) for n in range(40)) == []


def test_noise_and_flicker_are_not_motion():
    rng = np.random.default_rng(0)
    frames = [frame() * rng.uniform(0.85, 1.1) + rng.normal(0, 8, (520, 560, 3)) for _ in range(12)]
    assert rests(one.clip(0, 255).astype(np.uint8) for one in frames) == [5]


def test_motion_outside_the_region_is_ignored():
    frames = [frame(hand=(4.5, 1 + n % 2 * 0.4)) for n in range(10)]
    assert rests(frames) == [] and rests(frames, Stillness(0.5, (0, 280, 560, 240))) == [5]


def test_a_view_that_never_rests_says_where_it_moves():
    watcher = Stillness(0.5)
    frames = [frame(1.3 + n % 2 * 0.3) for n in range(2)]
    rests(frames * 25, watcher)
    assert watcher.unrest is None
    watcher = Stillness(0.5)
    rests(frames * 35, watcher)
    left, top, width, height = watcher.unrest.region
    x, y = VIEW.pixel_of((1.45, 3.5))
    assert left < x < left + width < left + 80 and top < y < top + height < top + 80
    watcher.see(frames[1], 8)
    assert watcher.unrest is None


def test_a_still_table_is_seldom_decoded_yet_a_quiet_change_is_caught(monkeypatch):
    before, after = encode(frame()), encode(frame(3.3))
    length = max(len(before), len(after))
    decoded = []
    monkeypatch.setattr(stillness, "decode", lambda *how: decoded.append(how) or decode(*how))
    assert rests([before.ljust(length, b"\0")] * 53 + [after.ljust(length, b"\0")] * 17) == [5, 60]
    assert len(decoded) < 27


def test_looking_again_needs_no_motion():
    watcher = Stillness(0.5)
    rests([encode(frame())] * 7, watcher)
    watcher.look_again()
    assert watcher.see(encode(frame()), 0.7).shape == (520, 560, 3)


def test_a_damaged_frame_is_refused_and_the_rest_goes_on():
    watcher, good = Stillness(0.5), encode(frame())
    watcher.see(good, 0)
    with pytest.raises(PictureError):
        watcher.see(good[:5000], 0.3)
    assert watcher.see(good, 0.5) is not None
