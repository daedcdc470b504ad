import pytest

from tests.dice.throwing import TRAY, faces, row, scattered
from vision.dice import ARCADIA, PIPS, Doubt, Lesson, read_dice

NAMES = dict(zip(ARCADIA.faces, ["espada", "arco", "¡zas!", "escudo", "nada", "¡uf!"], strict=True))


@pytest.fixture(scope="module")
def lesson():
    lesson = Lesson(empty=TRAY.draw())
    for seed in range(3):
        assert lesson.add_throw(TRAY.draw(scattered(ARCADIA.faces, seed))) == 6
    return lesson


@pytest.fixture(scope="module")
def taught(lesson):
    return lesson.finish({place: NAMES[group.guess] for place, group in enumerate(lesson.groups)})


def read(dice, *shown):
    return read_dice(TRAY.draw(row(*shown)), dice)


def test_three_throws_make_a_group_for_each_face(lesson):
    assert sorted(group.guess for group in lesson.groups) == sorted(ARCADIA.faces)
    assert [len(group.crops) for group in lesson.groups] == [3] * 6


def test_taught_dice_are_read_by_their_names_even_when_two_differ_only_in_colour(taught):
    reading = read(taught, *ARCADIA.faces)
    assert faces(reading) == list(NAMES.values())
    assert reading.sure


def test_a_face_that_was_never_taught_is_a_doubt(taught):
    assert [die.doubt for die in read(taught, "bow", "5").dice] == [None, Doubt.UNKNOWN]


def test_groups_may_share_a_name_and_need_not_have_one(lesson):
    assert lesson.finish({0: "hit", 1: "hit", 3: "miss"}).faces == ("hit", "miss")


@pytest.mark.parametrize("names", [{}, {0: " "}, {0: "two\nlines"}, {0: "x" * 41}])
def test_a_lesson_needs_usable_names(lesson, names):
    with pytest.raises(ValueError, match="name"):
        lesson.finish(names)


def test_one_wrong_correction_spoils_nothing(taught):
    for dice, wrong in ((ARCADIA, "bow"), (taught, "arco")):
        before = read(dice, *ARCADIA.faces)
        after = read(dice.corrected(before.dice[0].crop, wrong), *ARCADIA.faces)
        assert faces(after) == faces(before)
        assert after.sure


def test_a_new_face_is_guessed_after_one_correction_and_sure_after_three(taught):
    for dice, face in ((ARCADIA, "shield"), (taught, "escudo")):
        seen = []
        for seed in range(3):
            dice = dice.corrected(read_dice(TRAY.draw(scattered(["5"], seed)), dice).dice[0].crop, face)
            seen += read(dice, "5").dice
        assert [die.face for die in seen] == [face] * 3
        assert (seen[0].sure, seen[2].sure) == (False, True)


def test_repeated_corrections_overturn_a_clear_face_and_one_contrary_takes_them_back():
    dice, crop = PIPS, read(PIPS, "2").dice[0].crop
    for _ in range(3):
        dice = dice.corrected(crop, "3")
    assert faces(read(dice, "2", "4")) == ["3", "4"]
    assert faces(read(dice.corrected(crop, "2"), "2", "4")) == ["2", "4"]


def test_corrections_do_not_pile_up():
    dice, crop = PIPS, read(PIPS, "2").dice[0].crop
    for _ in range(10):
        dice = dice.corrected(crop, "2")
    assert len(dice.corrections) == 6
