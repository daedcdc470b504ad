"""Many games, their backups, and what outlasts a game."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from table.content.corrections import Correction
from table.content.packs import base_box
from table.controller import commands
from table.controller.core import Controller
from table.rules.answers import Correct, Thrown
from table.saves import AlreadyRunning, DamagedSave, Library
from table.saves.backups import KEPT
from tests.saves.playing import PLAYERS, file_of, new_campaign, new_scenario, play, play_until, sql, where

SAMPLES = Path(__file__).parents[1] / "samples"
TOUGH_DIVA = Correction("diva", "life", 9)


def test_the_game_played_last_is_listed_first_whatever_the_clock_says(library, monkeypatch):
    first, second = new_scenario(library).id, new_campaign(library).id
    assert [each.id for each in library.summaries()] == [second, first]
    monkeypatch.setattr("time.time", lambda: 86_400.0)  # a Pi that has woken in 1970
    saved = play(library.open(first), 1)
    summary = library.latest()
    assert (summary.id, summary.players, summary.campaign) == (first, PLAYERS, False)
    assert (summary.scenario_name["en"], summary.steps) == ("District of Hammers", saved.position)


def test_a_finished_game_names_its_winner_and_is_not_offered_to_continue(library):
    saved = play_until(new_scenario(library), "over")
    assert [(each.over, each.winner) for each in library.summaries()] == [(True, "blue")]
    assert library.latest() is None
    library.open(saved.id).undo()
    assert library.latest().id == saved.id


def test_a_deleted_game_can_be_brought_back_and_its_number_is_not_reused(library):
    before = where(new_scenario(library))
    library.delete("1")
    assert library.summaries() == []
    assert [each.id for each in library.deleted()] == ["1"]
    assert new_campaign(library).id == "2"
    library.undelete("1")
    assert where(library.open("1")) == before


def test_backups_are_made_as_a_scenario_starts_and_ends_and_rotate(library):
    saved = play_until(new_campaign(library), "upgrade")
    assert [each.phase for each in library.backups(saved.id)] == ["result", "set_up"]
    play_until(play_until(saved, "turn"), "result")
    for _ in range(KEPT):
        saved.undo()
        play_until(saved, "result")
    assert [int(each.backup) for each in library.backups(saved.id)] == [*range(KEPT + 4, 4, -1)]


def test_a_damaged_save_is_set_aside_and_the_newest_good_backup_takes_its_place(library):
    saved = play_until(new_campaign(library), "result")
    ended = where(saved)
    play_until(saved, "turn")
    library.close()
    wreck = file_of(library).read_bytes()[:9000]
    file_of(library).write_bytes(wreck)
    (library.data / "backups/1/3.arcadia").write_bytes(wreck)

    assert [each.problem for each in library.summaries()] == ["damaged"]
    with pytest.raises(DamagedSave):
        library.open("1")
    assert library.backups("1")[0].backup == "2"
    library.restore("1")
    assert where(library.open("1")) == ended
    library.restore("1", backup="1")
    assert library.open("1").game.state.phase == "set_up"
    assert (library.data / "set-aside/1.arcadia").read_bytes() == wreck


def test_damage_in_old_turns_stops_neither_play_nor_pushes_out_good_backups(library):
    saved = play(new_scenario(library), 30)
    library.close()
    sql(file_of(library), "UPDATE steps SET data = x'00' WHERE number = 5")
    saved = play_until(library.open(saved.id), "result")
    assert len([*library.data.glob("backups/1/*.arcadia")]) == 1
    with pytest.raises(DamagedSave):
        saved.undo_to(4)
    assert saved.game.state.phase == "result"


def test_with_no_backup_restoring_changes_nothing(library):
    saved = new_campaign(library)
    with pytest.raises(ValueError, match="no good backup"):
        library.restore(saved.id)
    assert play(saved, 1).position == 1


def test_a_second_copy_is_refused_but_may_look(library):
    new_campaign(library)
    with Library(library.data) as second:
        with pytest.raises(AlreadyRunning, match="another copy"):
            second.open("1")
        assert [each.id for each in second.summaries()] == ["1"]
        library.close()
        assert second.open("1").position == 0


def test_exporting_from_another_process_during_play_gets_every_answer(library, tmp_path):
    saved = play(new_scenario(library), 10)
    library.summaries()
    exported, file = where(saved), tmp_path / "campaña.arcadia"
    command = [sys.executable, "-m", "ui", "campaign", "export", "1", file, "--data", library.data]
    subprocess.run(command, check=True)
    play(saved, 10)
    assert library.peek("1").snapshot() == saved.game.snapshot()

    imported = library.import_file(file)
    assert (imported.id, library.latest().id) == ("2", "2")
    assert where(library.open("2")) == exported
    assert [path.name for path in tmp_path.glob("campaña*")] == [file.name]


def test_a_game_outlives_the_pack_that_it_was_started_with(library):
    box = base_box()
    pack = replace(box, heroes={f"fan_{key}": hero for key, hero in box.heroes.items()})
    before = where(play_until(new_campaign(library, content=pack), "turn"))
    saved = library.open("1")
    assert (where(saved), saved.game.content) == (before, pack)


def test_a_corrected_card_is_right_in_every_new_game_unless_that_is_undone(library):
    first = new_scenario(library)
    first.answer(Correct(TOUGH_DIVA))
    second = new_scenario(library)
    assert second.game.referee.content.heroes["diva"].life == 9
    second.answer(Correct(replace(TOUGH_DIVA, value=7)))
    assert new_campaign(library).game.referee.content.heroes["diva"].life == 7
    library.open(second.id).undo()
    assert new_campaign(library).game.state.corrections == [TOUGH_DIVA]
    library.open(first.id).undo()
    assert new_campaign(library).game.state.corrections == []


def test_kept_corrections_are_read_and_those_of_missing_cards_left_out(library):
    library.lock()
    sample = (SAMPLES / "corrections/version-1.json").read_text()
    (library.data / "corrections.json").write_bytes(sample.replace("\n", "\r\n").encode("utf-8-sig"))
    assert new_campaign(library).game.state.corrections == [TOUGH_DIVA]


@pytest.mark.parametrize("text", ["{", "[" * 5000, '{"version": 2, "corrections": []}'])
def test_a_broken_or_newer_corrections_file_is_left_alone(library, text):
    library.lock()
    (library.data / "corrections.json").write_text(text)
    saved = new_scenario(library)
    saved.answer(Correct(TOUGH_DIVA))
    assert saved.game.state.corrections == [TOUGH_DIVA]
    assert (library.data / "corrections.json").read_text() == text


def test_a_campaign_that_the_first_release_saved_in_mid_payback_opens_and_plays_on(library, tmp_path):
    save = library.import_file(SAMPLES / "save/version-1-mid-payback.arcadia").id
    library.close()
    table = Controller(tmp_path / "settings.toml", library.data)
    table.send(commands.OpenGame(save)).result()
    game = table.view.game
    assert (game.referee.turn.attack.why, game.question.faces, game.question.owed) == (
        "payback",
        ("attack-crit", "sword", "bow"),
        1,
    )
    hero = game.question.against[0]
    wounds = game.state.figures[hero].wounds
    table.send(commands.Reply(Thrown(("bow",)), game.question_id)).result()
    game = table.view.game
    table.send(commands.Reply(Thrown(("blank",) * game.question.owed), game.question_id)).result()
    assert table.view.game.state.figures[hero].wounds == wounds + 2
    play(table.journal, 50)
    table.close()


def test_the_kept_sample_opens_and_plays_on(library):
    summary = library.import_file(SAMPLES / "save/version-1.arcadia")
    assert (summary.players, summary.scenarios_played, summary.phase) == (PLAYERS, 1, "turn")
    saved = library.open(summary.id)
    assert (saved.skipped, saved.game.state.sheet[0].winner) == (0, "blue")
    assert len(saved.history(10_000)) == summary.steps + 1
    play(saved, 20)
