"""A file that is no good save is refused, with its cause, and left as it was."""

import os
import random
import zlib

import pytest

from table.saves import DamagedSave, Library, NewerSave
from tests.saves.playing import file_of, new_scenario, play, rewrite, sql, where


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    folder = tmp_path_factory.mktemp("good")
    with Library(folder) as library:
        saved = play(new_scenario(library), 60)
        library.export(saved.id, folder / "export")
        return (folder / "export").read_bytes(), where(saved)


@pytest.fixture
def file(library, good):
    path = file_of(library)
    path.parent.mkdir(parents=True)
    path.write_bytes(good[0])
    return path


def other_database(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def newer_state(path):
    [(number,)] = sql(path, "SELECT max(number) FROM checkpoints")
    rewrite(path, "checkpoints", number, lambda text: text.replace(b'"version":2', b'"version":3'))


def newer_words(path):
    rewrite(path, "content", 0, lambda text: text.replace(b'"daze"', b'"petrify"'))


@pytest.mark.parametrize(
    ("spoil", "error", "cause"),
    [
        (lambda path: os.truncate(path, 0), DamagedSave, "empty"),
        (lambda path: os.truncate(path, 50), DamagedSave, "cut short|not a saved game"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), DamagedSave, "cut short"),
        (lambda path: os.truncate(path, 3_000_000_000), DamagedSave, "too large"),
        (lambda path: path.write_bytes(b"\xff\xd8\xff\xe0 a photo" * 999), DamagedSave, "not a saved game"),
        (other_database, DamagedSave, "not a saved game"),
        (lambda path: sql(path, "CREATE VIEW extra AS SELECT 1"), DamagedSave, "its tables"),
        (lambda path: sql(path, "DELETE FROM checkpoints"), DamagedSave, "no checkpoints"),
        (lambda path: sql(path, "DELETE FROM steps WHERE number > 0"), DamagedSave, "history is missing"),
        (lambda path: sql(path, "UPDATE content SET data = 7"), DamagedSave, "checksum"),
        (
            lambda path: sql(path, "UPDATE content SET data = ?", zlib.compress(bytes(17_000_000), 1)),
            DamagedSave,
            "damaged",
        ),
        (lambda path: sql(path, "PRAGMA user_version = 3"), NewerSave, "newer version"),
        (newer_state, NewerSave, "newer version"),
        (newer_words, NewerSave, "newer version"),
    ],
)
def test_a_bad_save_is_refused_untouched(library, file, spoil, error, cause):
    spoil(file)
    before = file.stat().st_size, file.stat().st_mtime_ns
    for attempt in (lambda: library.open("1"), lambda: library.import_file(file), lambda: library.peek("1")):
        with pytest.raises(error, match=cause) as refusal:
            attempt()
        assert str(file) in str(refusal.value)
    assert (file.stat().st_size, file.stat().st_mtime_ns) == before
    assert [each.id for each in library.summaries()] == ["1"]


def test_a_folder_or_a_pipe_is_not_waited_on(library, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(DamagedSave, match="not a saved game"):
            library.import_file(path)


def test_changed_bytes_give_a_refusal_or_the_true_game_never_another(library, file, good):
    rng, refused = random.Random(6), 0
    for _ in range(200):
        data = bytearray(good[0])
        for _ in range(rng.choice([1, 3, 30])):
            page = rng.randrange(0, len(data), 4096)
            data[page + rng.randrange(rng.choice([120, 4096]))] = rng.randrange(256)
        file.write_bytes(data)
        try:
            assert where(library.open("1")) == good[1]
        except (DamagedSave, NewerSave):
            refused += 1
        library.close()
    assert 20 < refused < 200
