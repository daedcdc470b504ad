"""Saving, resuming and undoing in the last scenario of a campaign, and of one ten times as long."""

import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from table.bots.matches import answer_of
from table.content.packs import base_box
from table.rules.answers import Done, EndScenario, Rest
from table.rules.campaign import start
from table.rules.state import GUILDS, Player
from table.saves import SUFFIX, Library, SavedGame
from ui.bench import Figure, milliseconds

STEPS = 500  # answers in each scenario: about what four people give
SCENARIOS = 6


def measure() -> Iterator[Figure]:
    for length, label in ((1, "a campaign"), (10, "ten times the journal")):
        # Not the temporary folder, which may be in memory: a commit's cost is mostly the disk's.
        with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, Library(Path(folder)) as library:
            yield from _figures(library, STEPS * length, label)


def _figures(library: Library, steps: int, label: str) -> Iterator[Figure]:
    saved = library.create(base_box(), start.new_campaign([Player(guild) for guild in GUILDS]))
    waits = _play(saved, steps)
    yield Figure(f"{label}: answers", saved.position, "")
    yield Figure(f"{label}: an answer, with the disk's wait (median)", statistics.median(waits), "ms")
    undos = [milliseconds(saved.undo) for _ in range(100)]
    yield Figure(f"{label}: undo (slowest of 100)", max(undos), "ms", at_most=20)
    resumes = []
    for _ in range(20):
        saved.redo()
        library.close()
        resumes.append(milliseconds(partial(library.open, saved.id)))
        saved = library.open(saved.id)
    yield Figure(f"{label}: resume (slowest of 20)", max(resumes), "ms", at_most=200)
    copy = library.data / f"copy{SUFFIX}"
    yield Figure(f"{label}: a verified backup", milliseconds(lambda: library.export(saved.id, copy)), "ms")
    yield Figure(f"{label}: size", copy.stat().st_size / 1e6, "MB")


def _play(saved: SavedGame, steps: int) -> list[float]:
    """At random, until the last scenario has had its share of answers."""
    rng, waits, resting_in = random.Random(1), [], -1
    while saved.game.question:
        state = saved.game.state
        if state.phase == "turn" and saved.position >= steps * (len(state.sheet) + 1):
            if len(state.sheet) == SCENARIOS - 1:
                break
            saved.answer(EndScenario(state.scene.active))
            continue
        rests = [
            each
            for each in (Rest(), Done())
            if resting_in == len(state.sheet) and state.phase == "turn" and saved.game.allows(each)
        ]
        answer = rests[0] if rests else answer_of("random", saved.game, rng)
        began = time.perf_counter()
        saved.answer(answer)
        waits.append((time.perf_counter() - began) * 1000)
        if saved.game.state.phase == "result":  # a win must not cut the journal short, so they rest instead
            saved.undo_to(saved.position - 20)
            resting_in = len(saved.game.state.sheet)
    return waits
