import json
from pathlib import Path

import pytest

from tests.dice.throwing import TRAY, faces, row
from vision.dice import ARCADIA, PIPS, dice_to_bytes, read_dice, unknown_faces
from vision.dice.files import dice_from_bytes
from vision.dice.sets import Example
from vision.dice.teaching import taught

SAMPLE = Path(__file__).parents[1] / "samples/dice/version-1.dice"
THROW = TRAY.draw(row("sword", "bow"))


@pytest.fixture(scope="module")
def crops():
    return [die.crop for die in read_dice(THROW, ARCADIA).dice]


@pytest.mark.parametrize(
    ("typed", "face"),
    [
        (["Sword", "sword", "SWORD\xa0", "sword.", "\uff53word"], "sword"),
        (["Attack crit", "attack_crit"], "attack-crit"),
        (["sen\u0303al", "señal", " SEÑAL"], "señal"),
        (["G", "g"], "G"),
    ],
)
def test_all_spellings_of_a_name_are_one_face(crops, typed, face):
    dice = taught([*(Example(name, crops[0]) for name in typed), Example("-", crops[1])])
    reading = read_dice(THROW, dice)
    assert (faces(reading), reading.sure) == ([face, "-"], True)
    assert dice.corrected(crops[0], typed[0].upper()).faces == (face, "-")


def test_a_stored_file_with_two_spellings_keeps_every_picture_and_reads_sure(crops):
    stored = json.loads(SAMPLE.read_bytes())
    sword, *_ = stored["examples"]
    others = [example for example in stored["examples"] if example["face"] != sword["face"]]
    stored["examples"] = [sword | {"face": name} for name in ("Sword", "sword") for _ in range(12)] + others
    opened = dice_from_bytes(json.dumps(stored).encode())
    dice = dice_from_bytes(dice_to_bytes(opened.corrected(crops[0], "sword")))
    assert [each.face for each in dice.examples] == [each["face"] for each in stored["examples"]]
    reading = read_dice(THROW, dice)
    assert (faces(reading), reading.sure) == (["sword", "arco"], True)


def test_labels_that_the_game_cannot_use_are_named(crops):
    dice = taught(Example(name, crops[0]) for name in ("Sword", "Espada", "3", "swrod", "espada"))
    assert unknown_faces(dice, ARCADIA.faces + PIPS.faces) == ["Espada", "swrod"]
    assert unknown_faces(ARCADIA, ARCADIA.faces) == []
