import pytest

from table.controller import commands
from ui.virtual.evening import Evening
from ui.virtual.games import demo_game

SCENARIOS = ["district_of_hammers", "university_plaza", "evershadow_district"]


def wait(evening):
    for _ in range(15):
        evening.pass_time()


def lay_tiles_and_tokens(evening):
    while getattr(evening.table.view.game.question, "why", "") != "set_up":
        evening.tick()
    referee = evening.table.view.game.referee
    evening.top.lay_tiles(referee)
    evening.top.lay_cardboard(referee)
    return referee


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_monsters_that_were_placed_early_are_not_taken_for_the_empty_board(scenario):
    with Evening(demo_game(3, scenario=scenario), seed=1, calibrated=True) as evening:
        for monster in lay_tiles_and_tokens(evening).on_board():
            evening.top.put(monster.kind, "", monster.space)
        evening.table.send(commands.SetUpStep("tokens"))
        wait(evening)
        assert (evening.table.view.tracking, evening.table._rig.empty_board(scenario)) == ("watching", None)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_empty_board_is_pictured_and_only_a_forgotten_monster_is_pointed_out(scenario):
    with Evening(demo_game(3, scenario=scenario), seed=1, calibrated=True) as evening:
        table, top = evening.table, evening.top
        referee = lay_tiles_and_tokens(evening)
        table.send(commands.SetUpStep("tokens"))
        wait(evening)
        assert table._rig.empty_board(scenario)
        forgotten, *others = referee.on_board()
        for monster in others:
            top.put(monster.kind, "", monster.space)
        wait(evening)
        [chore] = table.view.chores
        assert (chore.origin, chore.space) == ("", forgotten.space)


@pytest.mark.parametrize("quarters", [1, 2])
def test_the_map_is_found_any_way_round_with_no_calibration_and_a_figure_is_seen_on_it(quarters):
    with Evening(demo_game(), seed=1) as evening:
        table, top = evening.table, evening.top
        referee = lay_tiles_and_tokens(evening)
        top.turn_map(quarters)
        wait(evening)
        table.send(commands.SetUpStep("tokens"))
        wait(evening)
        assert (table.view.tracking, table.view.way_round) == ("watching", None)
        first = next(iter(referee.on_board()))
        top.put(first.kind, "", first.space)
        wait(evening)
        assert len(table.view.chores) == len(list(referee.on_board())) - 1
