"""Answers are kept, and any of them can be taken back."""

import random
import resource
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from table.rules.answers import Pick, SetCoins
from table.rules.events import TurnStarted
from table.rules.rulebook import Refused
from table.saves import Library, StorageError
from tests.saves.playing import any_answer, file_of, new_campaign, new_scenario, play, rewrite, step, where


def test_starting_again_resumes_at_the_same_question(library):
    saved, rng = new_campaign(library), random.Random(2)
    for _ in range(80):
        step(saved, rng)
        before = where(saved)
        library.close()
        saved = library.open(saved.id)
        assert where(saved) == before
    assert saved.game.state.scene.turn > 2


def test_undo_goes_back_across_turns_to_the_first_choice_and_redo_all_the_way(library):
    saved, rng = new_campaign(library), random.Random(3)
    seen = {}
    for _ in range(120):
        step(saved, rng)
        seen[saved.position] = where(saved)
    while saved.can_undo:
        assert saved.undo()
        assert where(saved) == seen[saved.position]
    assert saved.game.state.phase == "draft"
    assert saved.undo() == []
    saved = library.open(saved.id)
    while saved.can_redo:
        assert saved.redo()
        assert where(saved) == seen[saved.position]
    assert saved.position == 120


def test_one_undo_takes_back_a_gesture_with_all_that_followed_it(library):
    saved = new_scenario(library)
    before = where(saved)
    saved.answer(SetCoins("blue", 1), by="camera")
    saved.answer(SetCoins("blue", 2), by="camera", follows=True)
    saved.answer(SetCoins("blue", 3), by="table")
    after = where(saved)
    saved.answer(SetCoins("blue", 4), by="button")

    assert [each.by for each in saved.undo()] == ["button"]
    assert [each.answer.coins for each in saved.undo()] == [1, 2, 3]
    assert where(saved) == before
    assert len(saved.redo()) == 3
    assert where(saved) == after
    saved.undo_to(saved.position - 1)
    assert where(saved) == before


def test_the_tables_own_first_draw_cannot_be_undone(library):
    saved = play(new_campaign(library), 1)
    assert saved.history(1)[0].by == "table"
    assert not saved.can_undo
    assert not library.open(saved.id).can_undo


def test_a_new_answer_ends_redo_and_a_long_stretch_is_backed_up_first(library):
    saved = new_scenario(library)
    first = saved.position
    end = where(play(saved, 40))
    saved.undo_to(first + 1)
    saved.answer(SetCoins("red", 9))
    assert not saved.can_redo
    assert saved.redo() == []

    library.restore(saved.id)
    saved = library.open(saved.id)
    while saved.redo():
        pass
    assert where(saved) == end


def test_the_history_tells_who_answered_what_and_what_came_of_it(library):
    saved, rng = new_scenario(library), random.Random(4)
    told = []
    for _ in range(30):
        who, answer = saved.game.question.who, any_answer(saved.game, rng)
        told.append((who, answer, tuple(saved.answer(answer, by="camera")), "camera"))
    page = saved.history(20)
    page += saved.history(10, before=page[-1].number)
    assert [(each.who, each.answer, each.events, each.by) for each in page] == told[::-1]
    assert any(isinstance(event, TurnStarted) for each in page for event in each.events)
    assert [each.number for each in saved.history(1000)] == [*range(saved.position, -1, -1)]


def test_a_refused_or_stale_answer_leaves_no_trace(library):
    saved = new_scenario(library)
    before, revision = where(saved), saved.revision
    with pytest.raises(Refused):
        saved.answer(Pick("nothing"))
    with pytest.raises(Refused, match="stale"):
        saved.answer(SetCoins("blue", 5), saved.game.question_id - 1)
    assert (where(saved), saved.revision) == (before, revision)
    assert where(library.open(saved.id)) == before


def test_with_no_room_play_stops_at_its_question_and_goes_on_when_there_is(library):
    saved, rng = play(new_scenario(library), 5), random.Random(5)
    saved._journal._db.execute("PRAGMA max_page_count = 1")  # SQLite's own way to be out of room
    with pytest.raises(StorageError) as failure:
        for _ in range(100):
            before, answer = where(saved), any_answer(saved.game, rng)
            saved.answer(answer)
    assert failure.value.full
    assert where(saved) == before

    saved._journal._db.execute("PRAGMA max_page_count = 100000")
    saved.answer(answer)
    assert saved.position == before[0] + 1
    assert where(saved) == where(library.open(saved.id))


def test_a_write_that_the_system_refuses_changes_nothing(library):
    saved = play(new_scenario(library), 5)
    before, limits = where(saved), resource.getrlimit(resource.RLIMIT_FSIZE)
    for change in (saved.undo, lambda: saved.answer(SetCoins("blue", 7))):
        with pytest.raises(StorageError):
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
            try:
                change()
            finally:
                resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert where(saved) == before
    saved.answer(SetCoins("blue", 7))
    assert library.open(saved.id).game.state.guilds["blue"].coins == 7


def test_a_fault_in_the_rules_leaves_the_game_at_its_question(library, monkeypatch):
    saved = new_scenario(library)
    before = where(saved)
    monkeypatch.setattr(saved.game, "_run", lambda answer: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        saved.answer(SetCoins("blue", 7))
    assert where(saved) == before


def test_an_answer_that_newer_rules_refuse_is_resumed_up_to_and_reported(library):
    saved = new_scenario(library)
    saved.answer(SetCoins("blue", 1))
    before = where(saved)
    saved.answer(SetCoins("blue", 2))
    saved.answer(SetCoins("blue", 3))
    library.close()

    def illegal(record):
        return msgspec.json.encode(msgspec.json.decode(record) | {"answer": Pick("nothing")})

    rewrite(file_of(library), "steps", before[0] + 1, illegal)
    saved = library.open(saved.id)
    assert (where(saved), saved.skipped, saved.can_redo) == (before, 2, False)
    saved.answer(SetCoins("blue", 4))
    assert library.backups(saved.id)[0].steps == before[0] + 2
    assert library.open(saved.id).skipped == 0


@settings(max_examples=15)
@given(
    st.lists(st.sampled_from(["play", "play", "undo", "redo", "jump", "reopen"]), max_size=30), st.integers()
)
def test_whatever_is_done_the_game_is_its_history_played_again(actions, seed):
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder)) as library:
        saved = new_campaign(library)
        fresh = saved.game.fork()
        for action in actions:
            if action == "play":
                play(saved, rng.randint(1, 12), rng.random())
            elif action == "jump":
                saved.undo_to(rng.randint(0, saved.position + 1))
            elif action == "reopen":
                saved = library.open(saved.id)
            else:
                assert getattr(saved, f"can_{action}") == bool(getattr(saved, action)())
        for each in saved.history(10_000)[-2::-1]:
            assert tuple(fresh.answer(each.answer)) == each.events
        assert (fresh.snapshot(), fresh.question) == where(saved)[1:]
