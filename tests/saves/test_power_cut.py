"""`kill -9` at random moments of play. KILLS=500 runs the long version."""

import multiprocessing
import os
import random
import zlib

from table.rules.answers import EndScenario
from table.saves import Library
from table.saves.journal import Journal
from table.saves.saved_game import replay
from tests.saves.playing import file_of, new_campaign, step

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


def test_every_answer_that_was_shown_survives_a_kill(library):
    rng = random.Random(9)
    for _ in range(KILLS):
        shown = shown_until_killed(library.data, rng)
        undoing = shown[-1] == "undoing"
        id, position, state = shown[-1 - undoing]

        saved = library.open(id)
        assert saved.skipped == 0
        assert saved.position <= position if undoing else saved.position in (position, position + 1)
        with Journal(file_of(library, id)) as journal:
            journal.verify()
            assert zlib.crc32(replay(journal, journal.content(), position)[0].snapshot()) == state
        assert not any(summary.problem for summary in library.summaries())
        library.close()
