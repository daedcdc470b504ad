import base64
import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dice.throwing import TRAY, faces, row
from vision.dice import ARCADIA, PIPS, dice_to_bytes, load_dice, read_dice
from vision.dice.files import dice_from_bytes
from vision.pictures import encode

SAMPLE = Path(__file__).parents[1] / "samples/dice/version-1.dice"
NAMES = ["espada", "arco", "crítico negro", "escudo", "nada", "crítico blanco"]


def edited(**changes):
    return json.dumps(json.loads(SAMPLE.read_bytes()) | changes).encode()


def test_the_kept_sample_of_version_1_still_reads_its_dice():
    dice = load_dice(SAMPLE)
    assert faces(read_dice(TRAY.draw(row(*ARCADIA.faces)), dice)) == NAMES
    assert [correction.face for correction in dice.corrections] == ["arco"]


def test_a_built_in_set_keeps_its_corrections():
    picture = TRAY.draw(row("sword"))
    dice = PIPS.corrected(read_dice(picture, PIPS).dice[0].crop, "1")
    loaded = dice_from_bytes(dice_to_bytes(dice))
    assert loaded.faces == PIPS.faces
    assert abs(loaded.corrections[0].crop.astype(int) - dice.corrections[0].crop).mean() < 3


def test_a_file_that_went_through_a_windows_editor_opens():
    assert list(dice_from_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n")).faces) == NAMES


BAD = {
    "is empty": lambda: b"",
    "cut short": lambda: SAMPLE.read_bytes()[:5000],
    "not a dice file": lambda: encode(TRAY.draw()),
    "makes one": lambda: b'{"images": ' + b"[" * 100_000,
    "too large": lambda: b"[" * (17 * 2**20),
    "newer": lambda: edited(version=2, examples="in some new form"),
    "either": lambda: edited(examples=[]),
    "built_in": lambda: edited(built_in="runes"),
    "more than 12 pictures": lambda: edited(examples=[{"face": "a", "picture": ""}] * 13),
    "more than 64 faces": lambda: edited(examples=[{"face": str(n), "picture": ""} for n in range(65)]),
    "96 pixels": lambda: edited(
        examples=[{"face": "a", "picture": base64.b64encode(encode(TRAY.draw())).decode()}]
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, cause):
    path = tmp_path / "mine.dice"
    path.write_bytes(BAD[cause]())
    with pytest.raises(ValueError, match=f"mine.dice: .*{cause}"):
        load_dice(path)


def test_a_misspelt_set_names_the_built_in_ones():
    with pytest.raises(ValueError, match="arcadia, pips"):
        load_dice("pip")


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(0, 6000), st.integers(0, 8), st.binary(max_size=8)), min_size=1, max_size=3
    )
)
def test_a_mangled_file_is_refused_or_usable(edits):
    data = bytearray(SAMPLE.read_bytes())
    for at, length, new in edits:
        data[at : at + length] = new
    with contextlib.suppress(ValueError):
        assert all(example.crop.shape == (96, 96, 3) for example in dice_from_bytes(bytes(data)).examples)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["face", "picture"]), inner),
    max_leaves=5,
)


@settings(max_examples=100)
@given(st.sampled_from(["format", "version", "built_in", "examples", "corrections"]), JSON)
def test_any_value_under_any_key_is_refused_or_usable(key, value):
    with contextlib.suppress(ValueError):
        assert list(dice_from_bytes(edited(**{key: value})).faces) == NAMES
