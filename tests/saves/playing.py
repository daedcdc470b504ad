"""Games to save, and a person who plays them at random."""

import random
import sqlite3
import zlib
from contextlib import closing

from table.bots.matches import answer_of
from table.content.packs import base_box
from table.rules.answers import EndScenario
from table.rules.campaign import start
from table.rules.questions import Draw
from table.rules.state import Player

PLAYERS = (Player("blue", "Begoña", 0), Player("red", "", 2))


def new_campaign(library, players=PLAYERS, content=None):
    return library.create(content or base_box(), start.new_campaign(players))


def new_scenario(library):
    """At its first turn."""
    saved = library.create(base_box(), start.new_scenario(PLAYERS, scenario="district_of_hammers"))
    return play_until(saved, "turn")


def any_answer(game, rng):
    return answer_of("random", game, rng)


def step(saved, rng):
    question = saved.game.question
    by = "table" if isinstance(question, Draw) and question.by_table else "touch"
    return saved.answer(any_answer(saved.game, rng), by=by)


def play(saved, steps, seed=1):
    rng = random.Random(seed)
    for _ in range(steps):
        step(saved, rng)
    return saved


def play_until(saved, phase):
    rng = random.Random(1)
    while saved.game.state.phase != phase:
        if saved.game.state.phase == "turn":
            saved.answer(EndScenario("blue"))
        else:
            step(saved, rng)
    return saved


def where(saved):
    return saved.position, saved.game.snapshot(), saved.game.question


def file_of(library, id="1"):
    return library.data / "saves" / f"{id}.arcadia"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def rewrite(path, table, number, change):
    """Changes a record as another release would have written it, checksum and all."""
    [(data,)] = sql(path, f"SELECT data FROM {table} WHERE number = ?", number)
    changed = zlib.compress(change(zlib.decompress(data)))
    assert changed != data
    sql(path, f"UPDATE {table} SET data = ? WHERE number = ?", changed, number)
