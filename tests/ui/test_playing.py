"""Playing by taps alone."""

import os
from random import Random

import pytest

from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.campaign import progress
from tests.ui import scenes
from tests.ui.driver import Driver, words_on
from tests.ui.fingers import OnGlass, monkey
from ui.pages.parts import Map
from ui.virtual.by_touch import ByTouch


def at_first_turn(ui, **options):
    ui.start(scenes.first_turn(**options))
    ui.answer(a.SetSpace("diva", "E2"))
    return ui.game.state.figures


def test_turns_with_a_guard_a_crit_a_payback_and_an_undo(ui):
    at_first_turn(ui)
    first = ui.game.state.scene.turn
    ui.tap("diva")
    ui.tap_space("E3")
    ui.tap("move")
    assert ui.sees("Guard! Orc Marauder attacks: 3 black dice.")
    ui.tap("roll:2+0")
    ui.tap("roll:1+0")
    assert ui.game.state.figures["diva"].wounds == 1

    ui.tap_space("E3")
    assert ui.sees("wound 96% · kill 78% · overkill 44%")
    ui.tap("roll:0+1")  # the best card's dice, with the crit's extra die
    assert ui.sees("Orc Marauder: 1\xa0wound") and ui.sees("Payback!") and ui.question.who == "red"
    ui.tap("roll:0+0")

    ui.tap("rest")
    assert (ui.question.who, ui.game.state.scene.turn, ui.taps) == ("blue", first + 2, 9)
    for _ in range(2):
        ui.tap("undo")
    assert (type(ui.question), ui.game.state.scene.turn) == (q.Payback, first)


def test_a_whole_campaign_for_two_from_the_home_screen_to_the_medals(ui):
    ui.tap("campaign")
    ui.tap("start")
    players = ByTouch(OnGlass(ui), Random(2))
    while ui.question:
        players.play_on()
    assert len(ui.game.state.sheet) == 6
    assert ui.taps - 2 == players.thumb.touches  # as counted through the pages alone
    assert ui.sees(ui.viewer.words.grade(progress.grade(ui.game.state)))
    ui.tap("home")
    assert ui.find("campaign") and not ui.find("continue")


def test_a_monkey_finds_no_crash_and_no_dead_end(ui):
    """MONKEY_TAPS=20000 is the long run."""
    taps = int(os.environ.get("MONKEY_TAPS", 600))
    seen = monkey(ui, taps // 2, seed=1)
    at_first_turn(ui, guilds=scenes.TEAMS)
    assert len(seen | monkey(ui, taps // 2, seed=2)) > 12


def test_a_double_tap_answers_one_question(ui):
    at_first_turn(ui)
    ui.answer(a.Attack("diva", "s-01", "orc_marauder#1"), a.Thrown(("bow",) * 3), a.PayBack("orc_marauder#1"))
    asked, button = ui.game.question_id, ui.find("roll:1+0")
    ui.tap(button, then=0.15)
    ui.tap(button)
    assert ui.game.question_id == asked + 1


def test_the_tap_that_wakes_the_screen_answers_nothing(ui):
    at_first_turn(ui)
    ui.wait(301)
    assert ui.app.dimmed
    ui.tap("rest")
    assert (ui.app.dimmed, ui.question.may_rest) == (False, True)


def test_starting_again_continues_at_the_same_question(tmp_path):
    with Driver(tmp_path) as ui:
        at_first_turn(ui)
        ui.answer(a.Attack("diva", "s-01", "orc_marauder#1"), a.Thrown(("sword",)))
        question = ui.question
    with Driver(tmp_path) as ui:
        ui.tap("continue")
        assert ui.question == question


def test_the_history_goes_back_to_any_point(ui):
    at_first_turn(ui)
    first = ui.game.state.scene.turn
    ui.answer(a.Rest(), a.Done(), a.Rest(), a.Done())
    ui.tap("menu")
    ui.tap("history")
    ui.tap("Eagle rests.")
    ui.tap("confirm")
    assert (ui.game.state.scene.turn, ui.question.may_rest, ui.viewer.view.can_redo) == (first, True, True)


def test_overrides_by_touch(ui):
    at_first_turn(ui)
    for label in ("menu", "edit"):
        ui.tap(label)
    ui.tap_space("E2")
    for label in ("Diva", "plus", "add-card", "shelf:1", "01-08", "move"):
        ui.tap(label)
    ui.tap_space("E5")
    diva = ui.game.state.figures["diva"]
    assert (diva.space, diva.wounds, diva.cards[-1].card) == ("E5", 1, "01-08")
    assert isinstance(ui.viewer.view.events[-1], e.Overridden)


def test_a_secret_pick_hides_until_its_player_has_the_screen(ui):
    ui.tap("campaign")
    ui.tap("start")
    for player in ("Eagle", "Fox"):
        first = ui.viewer.words.name(ui.question.hand[0])
        assert ui.sees(f"Pass the screen to {player}") and not ui.sees(first)
        ui.tap("reveal")
        ui.tap(first)


def test_the_language_changes_in_mid_game(ui):
    at_first_turn(ui)
    for label in ("menu", "settings", "Español", "back"):
        ui.tap(label)
    assert ui.sees("Tu turno")


def test_hints_can_be_turned_off(ui):
    at_first_turn(ui)
    ui.viewer.change_settings({"play.hints": False})
    ui.wait()
    ui.tap_space("E3")
    assert ui.find("attack:s-01") and not ui.sees("%")


@pytest.mark.parametrize("name", ["[b]%s{x}", "Ñ" * 200, "á " * 100])
def test_any_name_stays_text_and_breaks_no_layout(ui, name):
    at_first_turn(ui, names=dict.fromkeys(scenes.TEAMS, name))
    for step in ("guild:blue", "back", "quests", "back"):
        ui.tap(step)
        ui.check()
        assert ui.sees(name[:8])


def test_the_keyboard_takes_accents(ui):
    ui.tap("campaign")
    ui.tap("name:red")
    ui.type("Añá 2")
    ui.tap("done")
    ui.tap("start")
    assert ui.game.state.guilds["red"].player.name == "Añá 2"


def test_an_error_in_a_screen_is_explained_and_the_game_stays_at_its_question(ui):
    at_first_turn(ui)
    question = ui.question
    ui.viewer.fail(KeyError("oops"))
    assert ui.errors.records.pop().exc_info
    ui.wait()
    assert ui.sees("Nothing is lost")
    ui.tap("ok")
    assert (ui.screen, ui.question) == ("PlayScreen", question)


def test_a_deleted_game_can_be_brought_back_and_an_exported_one_imported(ui):
    at_first_turn(ui)
    for label in ("menu", "home", "saves", "more:1", "Export", "ok", "more:1", "Delete"):
        ui.tap(label)
    assert not ui.find("game:1")
    for label in ("deleted", "option:1", "import", "campaign-1", "game:2"):
        ui.tap(label)
    assert ui.game.state.figures["diva"].space == "E2"


def test_a_damaged_save_is_set_aside_for_its_newest_backup(tmp_path):
    with Driver(tmp_path) as ui:
        at_first_turn(ui)
        ui.answer(a.EndScenario("blue"))
    (tmp_path / "data/saves/1.arcadia").write_bytes(b"spoilt" * 999)
    with Driver(tmp_path) as ui:
        for label in ("toast-action", "game:1", "Campaign, scenario 1", "confirm", "game:1"):
            ui.tap(label)
        assert ui.sees("Eagle wins!")
    assert (tmp_path / "data/set-aside/1.arcadia").read_bytes().startswith(b"spoilt")


def test_touching_the_target_on_the_map_answers_which_attack(ui):
    ui.start(scenes.first_turn())
    ui.answer(a.SetSpace("diva", "E2"), a.SetSpace("grom", "E2"), a.SetCard("diva", "s-01", "exhausted"))
    doubt = scenes.which_attack(ui.viewer.referee)
    with ui.pretending(doubt=doubt) as sent:
        ui.tap_space("E2")
    [settled] = sent
    assert (settled.doubt, doubt.options[settled.option].meaning.target) == (doubt.id, "grom")


def test_touching_a_target_that_two_cards_fit_leaves_just_those_two(ui):
    ui.start(scenes.first_turn())
    ui.answer(a.SetSpace("diva", "E2"), a.SetSpace("grom", "E2"))
    with ui.pretending(doubt=scenes.which_attack(ui.viewer.referee)) as sent:
        ui.tap_space("E2")
        offered = [words_on(tile)[-1] for tile in ui.targets() if tile.part.name.startswith("settle:")]
    assert (sent, offered) == ([], ["Diva, Rusty blade at Grom", "Diva, Slingshot at Grom"])


def test_a_doubled_touch_types_one_letter(ui):
    ui.tap("campaign")
    ui.tap("name:red")
    key = ui.find("key:A")
    ui.tap(key, then=0.15)
    ui.tap(key)
    ui.tap(key)
    assert ui.sees("Aa|")


def test_a_result_is_shown_large_and_goes_away_by_itself(ui):
    at_first_turn(ui)
    ui.tap_space("E3")
    ui.tap("roll:3+0")
    assert words_on(ui.find("result")) == ["Orc Marauder dies!", "+1", "1/3", "Kill 3 monsters"]
    ui.wait(6)
    assert not ui.find("result")


def test_the_table_waits_for_its_rivals_figures_and_can_be_paused(ui):
    ui.start(scenes.ready(scenes.TEAMS, rivals=("red", "green", "orange")))
    ui.answer(a.Done())
    ui.tap("place-all")
    asked = ui.game.question_id
    ui.wait(60)
    (board,) = ui.widgets(Map)
    assert (sum(bool(piece.ring) for piece in board.part.pieces), ui.game.question_id) == (9, asked)
    ui.tap("next")
    ui.answer(a.GiveTurn("red"))
    ui.tap("pause")
    asked = ui.game.question_id
    ui.wait(60)
    assert ui.game.question_id == asked
    ui.tap("next")
    assert ui.game.question_id == asked + 1


def test_curses_are_shown_and_then_listed_with_the_cards_to_fetch(ui):
    at_first_turn(ui)
    ui.answer(a.SetFigure("grom", "deaths", 9), a.SetCoins("blue", 9), a.EndScenario("blue"))
    ui.tap("done")
    curse = ui.viewer.words.name(ui.game.state.figures["grom"].curse)
    assert ui.screen == "Curses" and ui.sees(curse)
    players = ByTouch(OnGlass(ui), Random(1))
    while getattr(ui.question, "why", "") != "set_up":
        players.play_on()
    ui.tap("next")
    bought = {
        held.card for hero in ui.viewer.referee.heroes("blue") for held in hero.cards if held.card[0] != "s"
    }
    assert bought and all(ui.sees(ui.viewer.words.name(card)) for card in bought) and ui.sees(curse)
