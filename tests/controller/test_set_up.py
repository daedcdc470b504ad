import pytest

from table.controller import commands
from table.virtual.evening import Evening
from ui.cli.demo import demo_game


def wait(evening):
    for _ in range(15):
        evening.pass_time()


@pytest.mark.parametrize("scenario", ["district_of_hammers", "university_plaza", "evershadow_district"])
def test_the_empty_board_is_pictured_and_only_a_forgotten_monster_is_pointed_out(scenario):
    with Evening(demo_game(3, scenario=scenario), seed=1) as evening:
        table, top = evening.table, evening.top
        while getattr(table.view.game.question, "why", "") != "set_up":
            evening.tick()
        referee = table.view.game.referee
        top.lay_tiles(referee)
        top.tidy(referee)
        table.send(commands.SetUpStep("tokens"))
        wait(evening)
        assert table._rig.empty_board(scenario)
        forgotten, *others = referee.on_board()
        for monster in others:
            top.put(monster.kind, "", monster.space)
        wait(evening)
        [chore] = table.view.chores
        assert (chore.origin, chore.space) == ("", forgotten.space)
