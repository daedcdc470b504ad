"""Guilds that pick at the same time end where they would have one after another."""

from random import Random

import pytest

from table.bots.matches import answer_of, players
from table.content.packs import base_box
from table.controller import commands
from table.controller.core import Controller
from table.rules import answers as a
from table.rules import questions as q
from table.rules.campaign import start
from table.rules.game import Game, offered
from table.rules.picks import open_picks
from table.rules.rulebook import Refused
from tests.rules.campaigns import about_to_set_up, asking, until


def own_choice(question):
    """Depends on the question alone, and is seldom the first option."""
    rng = Random(repr(question))
    if isinstance(question, q.Draft):
        return a.PickMany(tuple(rng.sample(question.hand, question.keep)))
    if isinstance(question, q.Shop):
        affordable = [card for card in question.hand if base_box().cards[card].cost <= question.coins]
        return a.PickMany((rng.choice(affordable),))
    return question.suggested


def upgrading(count=3):
    game = about_to_set_up("district_of_hammers", count=count)
    until(game, asking(q.ChooseAction))
    for guild in game.state.guilds:
        game.answer(a.SetCoins(guild, 9))
    game.answer(a.EndScenario("blue"))
    until(game, asking(q.Draft))
    return game


BEGINNINGS = {
    "draft of 2": lambda: Game(base_box(), start.new_campaign(players(2))),
    "draft of 4": lambda: Game(base_box(), start.new_campaign(players(4))),
    "by hand": lambda: Game(base_box(), start.new_campaign(players(3), by_hand=True)),
    "level 3": lambda: Game(base_box(), start.new_scenario(players(3), level=3)),
    "upgrade": upgrading,
}


@pytest.mark.parametrize("beginning", BEGINNINGS)
@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_picking_gives_the_same_game_and_nobody_is_asked_twice(beginning, seed):
    def play(order):
        game, chance, asked = BEGINNINGS[beginning](), Random(seed), []
        while game.state.phase in ("draft", "upgrade"):
            if picks := open_picks(game):
                asked.append(question := order(list(picks.values())))
                answer, early = own_choice(question), question != game.question
                assert (
                    game.answer(a.Early(question.who, offered(question), answer) if early else answer) == []
                    or not early
                )
            else:
                game.answer(answer_of("random", game, chance))
            assert Game.resume(game.content, game.checkpoint, game.answers).question == game.question
        return game.snapshot(), sorted(map(repr, asked))

    assert play(Random(seed).choice) == play(lambda picks: picks[0])


def test_a_whole_round_is_open_at_once_but_not_the_next():
    game = upgrading()
    assert list(open_picks(game)) == list(game.referee.order())
    first, second, last = open_picks(game).values()
    game.answer(own_choice(first))
    game.answer(a.Early(last.who, last.hand, own_choice(last)))
    assert open_picks(game) == {second.who: second}
    game.answer(own_choice(second))
    assert [len(each.hand) for each in open_picks(game).values()] == [4, 4, 4]


def test_an_early_answer_that_does_not_fit_is_asked_for_after_all():
    game = upgrading()
    first, second, last = open_picks(game).values()
    game.answer(a.Early(second.who, second.hand, a.PickMany(("s-01", "s-02"))))
    game.answer(a.Early(last.who, first.hand, own_choice(last)))
    game.answer(own_choice(first))
    assert open_picks(game) == {second.who: second, last.who: last}
    until(game, asking(q.ChooseScenario))
    with pytest.raises(Refused):
        game.answer(a.Early(last.who, last.hand, own_choice(last)))


def test_an_early_pick_counts_once_outlasts_a_power_cut_and_can_be_undone(tmp_path):
    table = Controller(tmp_path / "settings.toml", tmp_path, seed=1)
    table.send(commands.NewGame(start.new_campaign(players(3)))).result()
    *others, last = table.view.picks.values()
    with pytest.raises(Refused):
        table.send(commands.Choose(last, own_choice(others[0]))).result()
    for _tap in range(2):
        table.send(commands.Choose(last, own_choice(last))).result()
    table.close()
    table = Controller(tmp_path / "settings.toml", tmp_path)
    table.send(commands.OpenGame("1")).result()
    assert list(table.view.picks.values()) == others
    table.send(commands.Undo())
    assert list(table.view.picks.values()) == [*others, last]
    for question in (last, *others):
        table.send(commands.Choose(question, own_choice(question))).result()
    assert table.view.picks[last.who].kept == own_choice(last).options
    table.close()
