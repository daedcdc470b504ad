"""`kill -9` at random moments of play, and what is left on the disk. KILLS=500 runs the long version."""

import itertools
import multiprocessing
import os
import random
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from table.rules.answers import EndScenario
from table.saves import DamagedSave, Library
from table.saves.journal import Journal
from table.saves.saved_game import replay
from tests.saves.playing import file_of, new_campaign, new_scenario, play, sql, step, where

KILLS = int(os.environ.get("KILLS", "20"))


def play_for_ever(data, screen, seed):
    """Tells the screen of each undo before it begins, and of each change once it has been made."""
    rng, library = random.Random(seed), Library(data)
    latest = library.latest()
    saved = library.open(latest.id) if latest else new_campaign(library)
    while True:
        screen.send((saved.id, saved.position, zlib.crc32(saved.game.snapshot())))
        if saved.game.question is None:
            saved = new_campaign(library)
        elif rng.random() < 0.05:
            screen.send("undoing")
            saved.undo()
        elif saved.game.state.phase == "turn" and rng.random() < 0.05:  # to be caught making backups too
            saved.answer(EndScenario("red"))
        else:
            step(saved, rng)


def shown_until_killed(data, rng):
    processes = multiprocessing.get_context("fork")
    watcher, screen = processes.Pipe(duplex=False)
    table = processes.Process(target=play_for_ever, args=(data, screen, rng.random()))
    table.start()
    screen.close()
    shown = [watcher.recv() for _ in range(rng.randint(1, 15))]
    sum(range(rng.randrange(300_000)))  # a moment of any length, up to a few answers
    table.kill()
    table.join()
    assert table.exitcode == -9
    try:
        while True:
            shown.append(watcher.recv())
    except EOFError:
        return shown


def imported_alone(data, folder):
    """The game in a file that was copied with nothing beside it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "copy.arcadia").write_bytes(data)
    with Library(folder / "another table") as library:
        return where(library.open(library.import_file(folder / "copy.arcadia").id))


def test_every_answer_that_was_shown_survives_a_kill_also_in_a_copy_of_the_one_file(library, tmp_path):
    rng, refused = random.Random(9), 0
    for _ in range(KILLS):
        shown = shown_until_killed(library.data, rng)
        undoing = shown[-1] == "undoing"
        id, position, state = shown[-1 - undoing]

        try:
            copied = imported_alone(file_of(library, id).read_bytes(), tmp_path / "stick")
        except DamagedSave as refusal:
            assert "-journal beside it" in str(refusal)
            refused += 1
        else:
            assert copied[0] <= position if undoing else copied[0] in (position, position + 1)
            assert copied[0] != position or zlib.crc32(copied[1]) == state
        assert not any(summary.problem for summary in library.summaries())

        saved = library.open(id)
        assert saved.skipped == 0
        assert saved.position <= position if undoing else saved.position in (position, position + 1)
        with Journal(file_of(library, id)) as journal:
            journal.verify()
            assert zlib.crc32(replay(journal, journal.content(), position)[0].snapshot()) == state
        library.close()
        assert {path.suffix for path in library.data.glob("saves/[0-9]*")} == {".arcadia"}
    print(f"{refused} of {KILLS} copies were refused")
    assert refused <= 1 + KILLS // 10


def pages(data):
    return [data[at : at + 4096] for at in range(0, len(data), 4096)]


def test_a_copy_with_any_part_of_a_commit_is_the_game_before_or_after_it_or_is_refused(library, tmp_path):
    """Where the power goes, a disk may have written any of a commit's pages."""
    saved, outcomes = play(new_scenario(library), 30), set()
    for seed in range(4):
        saved.undo()
        before, old = where(saved), pages(file_of(library).read_bytes())
        after, new = where(play(saved, 1, seed)), pages(file_of(library).read_bytes())
        both = [{one, other} - {None} for one, other in itertools.zip_longest(old, new)]
        for mixed in itertools.product(*both):
            try:
                outcomes.add([before, after].index(imported_alone(b"".join(mixed), tmp_path / "stick")))
            except DamagedSave as refusal:
                outcomes.add("only partly written" in str(refusal) and "refused")
    assert outcomes >= {0, 1, "refused"}


def left_by_a_power_cut(library, folder, mode):
    """A game's files as they lie while the first release has a log, or a commit is half done."""
    play(new_campaign(library), 12)
    library.close()
    path = file_of(library)
    rows = {table: sql(path, f"SELECT * FROM {table}") for table in ("steps", "checkpoints", "summary")}
    whole = where(library.open("1"))
    if mode == "WAL":
        new_campaign(library)
        path = file_of(library, "2")
    library.close()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(f"PRAGMA journal_mode = {mode}")
        if mode == "WAL":
            for table, values in rows.items():
                db.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", values)
        else:
            db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM steps; DELETE FROM content")
            db.execute("INSERT INTO steps VALUES (1, zeroblob(200000))")  # more than the cache holds
        (folder / "saves").mkdir(parents=True)
        for file in path.parent.glob(f"{path.name}*"):
            shutil.copy(file, folder / "saves" / file.name.replace(path.stem, "1", 1))
    return whole


@pytest.mark.parametrize(("mode", "needs"), [("WAL", "-wal"), ("DELETE", "-journal")])
def test_a_file_parted_from_what_it_needs_is_refused_and_a_start_makes_it_whole(
    library, tmp_path, mode, needs
):
    whole = left_by_a_power_cut(library, tmp_path / "card", mode)
    with Library(tmp_path / "card") as card:
        with pytest.raises(DamagedSave, match=f"copy.arcadia{needs}"):
            imported_alone(file_of(card).read_bytes(), tmp_path / "stick")
        assert [path.name for path in tmp_path.glob("stick/copy*")] == ["copy.arcadia"]
        assert where(library.open(library.import_file(file_of(card)).id)) == whole
        card.lock()
        assert imported_alone(file_of(card).read_bytes(), tmp_path / "stick") == whole


def read_as_a_stranger(folder, results):
    """Root may write anywhere, so it becomes a user who may not."""
    if os.geteuid() == 0:
        os.setuid(65534)
    with Library(folder / "card") as card:
        card.export("1", folder / "out" / "1.arcadia")
        results.send(([each.problem for each in card.summaries()], card.peek("1").snapshot()))


@pytest.mark.parametrize("left", ["closed", "closed by the first release", "WAL", "DELETE"])
def test_on_a_disk_that_cannot_be_written_a_game_is_listed_printed_and_exported(library, tmp_path, left):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folder is closed to other users
        folder = Path(name)
        whole = left_by_a_power_cut(library, folder / "card", left if left.isupper() else "WAL")
        if not left.isupper():
            sql(
                folder / "card/saves/1.arcadia",
                f"PRAGMA journal_mode = {'DELETE' if left == 'closed' else 'WAL'}",
            )
        (folder / "out").mkdir()
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o777 if path.name == "out" else 0o555)
        processes = multiprocessing.get_context("fork")
        watcher, results = processes.Pipe(duplex=False)
        reader = processes.Process(target=read_as_a_stranger, args=(folder, results))
        reader.start()
        results.close()
        assert watcher.recv() == ([""], whole[1])
        reader.join()
        assert imported_alone((folder / "out/1.arcadia").read_bytes(), tmp_path / "stick") == whole
