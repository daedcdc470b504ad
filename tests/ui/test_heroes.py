"""The other boxes' heroes, by taps alone."""

from table.content.packs import every_box
from table.controller import autoplay
from table.rules import answers as a
from table.rules import questions as q
from table.settings import load_settings
from tests.ui import scenes
from ui.pages.lookup.alphabet import MOST_SHELVES, SHELF, shelved


def test_boxes_and_single_heroes_are_switched_on_for_new_games_and_saved(ui):
    ui.tap("campaign")
    ui.tap("boxes")
    for name in ("box:grave", "box:usagi", "singly", "letters:C–G", "gaston", "letters:K", "kitsune"):
        ui.tap(name)
    play = load_settings(ui.core.config).play
    assert (play.boxes, play.heroes) == (("grave",), ("gaston", "miyamoto_usagi", "murakami_gennosuke"))
    ui.tap("kitsune")
    assert load_settings(ui.core.config).play.boxes == ("grave", "usagi")
    for name in ("back", "back", "start"):
        ui.tap(name)
    assert (len(ui.game.content.heroes), len(ui.question.hand)) == (12 + 2 + 3 + 1, 6)


def test_any_of_all_the_heroes_is_two_touches_away_and_more_still_fit_across():
    names = {key: hero.name["en"] for key, hero in every_box().heroes.items()}
    shelves = shelved(names)
    assert sorted(key for keys in shelves.values() for key in keys) == sorted(names)
    assert max(map(len, shelves.values())) <= SHELF
    assert len(shelved({f"{key}{n}": name for key, name in names.items() for n in range(9)})) <= MOST_SHELVES


def all_hits(ui):
    ui.start(scenes.first_turn())
    ui.answer(a.SetSpace("diva", "E2"), a.SetCard("diva", "01-06", "gained"))
    ui.answer(a.Attack("diva", "s-03", scenes.monster_in(ui, "E3")), a.Thrown(("bow", "bow")))
    assert ui.question.lapses and ui.find("die:0")


def test_a_reroll_that_is_merely_allowed_needs_no_touch(ui):
    all_hits(ui)
    ui.wait(autoplay.LAPSE + 1)
    assert isinstance(ui.question, q.Payback)


def test_but_the_table_waits_for_a_die_that_has_been_picked_up(ui):
    all_hits(ui)
    ui.tap("die:0")
    ui.wait(autoplay.LAPSE + 1)
    ui.tap("attack-crit")
    assert ui.question.faces == ("attack-crit", "bow")
