"""Rules 1, 11 and 12."""

import pytest

from table.bots.matches import players
from table.content.packs import base_box
from table.rules import answers as a
from table.rules import questions as q
from table.rules.campaign import loadout, progress, start
from table.rules.game import Game
from table.rules.rulebook import Refused
from table.rules.state import ACHIEVEMENTS, Player, Record
from tests.rules.board import Table
from tests.rules.campaigns import HEROES, Real, about_to_set_up, asking, until

BOX = base_box()


def new(count=2, **options):
    return Game(BOX, start.new_campaign(players(count), **options))


def after_a_scenario(*overrides, by_hand=False):
    t = Real("district_of_hammers")
    return t.answer(*overrides, a.SetOptions(by_hand, False), a.EndScenario("green")).done()


def test_1_1_two_to_four_players_each_with_a_guild():
    for wrong in (players(1), [Player("red"), Player("red")]):
        with pytest.raises(Refused):
            start.new_campaign(wrong)
    assert len(start.new_campaign(players(4)).guilds) == 4


def test_1_2_heroes_are_dealt_evenly_kept_in_secret_and_passed_left():
    game = new(3)
    drafts = [each for each in until(game, asking(q.Distribute)) if isinstance(each, q.Draft)]
    assert [len(each.hand) for each in drafts] == [4] * 3 + [3] * 3 + [2] * 3
    assert all(each.secret for each in drafts)
    assert (drafts[4].who, drafts[4].hand) == ("green", drafts[0].hand[1:])
    assert [len(guild.heroes) for guild in game.state.guilds.values()] == [3, 3, 3]


def test_1_2_by_hand_only_the_outcome_is_entered():
    game = new(by_hand=True)
    game.answer(a.PickMany(HEROES["blue"]))
    assert (game.question.keep, game.question.secret, len(game.question.hand)) == (3, False, 9)


def test_1_3_each_guild_shares_the_five_starting_cards():
    game = new()
    until(game, asking(q.ChooseScenario))
    for guild in game.state.guilds:
        assert sorted(loadout.pooled(loadout.held_by(game.referee, guild))) == [
            f"s-0{n}" for n in range(1, 6)
        ]


def test_1_4_the_lowest_starting_areas_are_drawn_and_heroes_start_in_their_own():
    game = about_to_set_up("district_of_hammers")
    game.answer(a.PickMany(("green", "blue")))
    until(game, asking(q.PlaceHeroes))
    assert (game.question.spaces["grom"], game.question.spaces["diva"]) == (
        ("D1", "E1", "F1"),
        ("D9", "E9", "F9"),
    )
    with pytest.raises(Refused, match="not start"):
        game.answer(a.Put("diva", "D1"))


def test_1_5_the_first_player_is_drawn_and_later_sits_left_of_the_winner():
    t = Real("district_of_hammers", count=3)
    assert any(getattr(question, "why", "") == "first_player" for question in t.set_up)
    t.answer(a.EndScenario("green"))
    until(t.game, asking(q.ChooseAction))
    assert t.question.who == "orange"
    assert t.answer(a.Rest()).done().question.who == "blue"


def test_11_1_a_hero_draws_a_curse_for_each_death_keeps_the_highest_and_loses_the_old_one():
    t = after_a_scenario(a.SetFigure("diva", "deaths", 2), a.SetCurse("maya", "amnesia"))
    assert t.question.count == 2
    t.answer(a.PickMany(("nosebleed", "hydrophobia")))
    assert (t["diva"].curse, t["maya"].curse) == ("nosebleed", "")


def test_11_1_by_hand_only_the_kept_curse_is_entered():
    t = after_a_scenario(a.SetFigure("diva", "deaths", 3), by_hand=True).pick("amnesia")
    assert t["diva"].curse == "amnesia"


def test_11_2_six_cards_of_the_next_deck_are_drafted_two_at_a_time():
    t = after_a_scenario(a.SetCoins("blue", 20))
    drafts = [each for each in until(t.game, asking(q.Shop)) if isinstance(each, q.Draft)]
    assert [(len(each.hand), each.keep) for each in drafts] == [(6, 2), (6, 2), (4, 2), (4, 2)]
    assert [card[:2] for card in t.question.hand] == ["01"] * 6


def test_11_3_at_most_three_cards_are_bought_and_one_coin_kept():
    t = after_a_scenario(a.SetCoins("blue", 9), by_hand=True)
    with t.refuses("buys_too_many"):
        t.answer(a.PickMany(("01-01", "01-01", "01-06", "01-11")))
    with t.refuses("too_dear"):
        t.answer(a.PickMany(("01-03", "01-02")))
    assert t.answer(a.PickMany(("01-02", "01-01"))).coins("blue") == 1


def test_11_4_four_slots_one_armour_one_bomb_and_a_curse_may_take_a_slot():
    t = Table("A .").answer(a.SetCurse("B", "system_shock"))
    problems = {
        "no_slot": {"A": ["s-01"] * 5},
        "two_armours": {"A": ["01-08", "02-06"]},
        "two_bombs": {"A": ["03-04"], "C": ["r-ad"]},
    }
    assert [loadout.problem(t.r, "blue", cards).reason for cards in problems.values()] == list(problems)
    assert loadout.problem(t.r, "blue", {"A": ["s-01"] * 4, "B": ["s-01"] * 3}) is None
    assert loadout.problem(t.r, "blue", {"B": ["s-01"] * 4}).reason == "no_slot"


def test_11_5_tokens_and_wounds_leave_the_heroes_and_the_winner_picks():
    t = after_a_scenario(a.SetToken("healing", "diva", True), a.SetFigure("diva", "wounds", 2))
    until(t.game, asking(q.ChooseScenario))
    assert (t.question.who, t.carried("diva"), t["diva"].wounds) == ("green", [], 0)


def whole_campaign():
    game, played = new(), []
    while (
        until(game, lambda question: question is None or isinstance(question, q.ChooseAction))
        and game.question
    ):
        r = game.referee
        goblin = r.new_monster("goblin_archer")
        played.append((r.scene.scenario, r.scenario.circle, r.life(goblin)))
        game.answer(a.EndScenario("blue"))
    return played


def test_12_1_three_outer_scenarios_two_inner_and_the_final_none_twice():
    played = whole_campaign()
    assert [circle for _, circle, _ in played] == ["outer"] * 3 + ["inner"] * 2 + ["final"]
    assert len({name for name, *_ in played}) == 6


def test_12_2_monsters_grow_with_the_campaign():
    assert [life for *_, life in whole_campaign()] == [1, 2, 2, 3, 3, 4]


def test_12_3_a_title_is_carried_into_later_scenarios():
    t = Real("manor").slay("diva", "schmetterling")
    until(t.game, asking(q.ChooseAction))
    t.answer(a.EndScenario("blue"))
    until(t.game, asking(q.ChooseAction))
    assert t.titles("blue") == ["troll_hunter"]


def test_12_4_five_achievements_are_recorded_and_ties_shared():
    t = after_a_scenario(a.SetCoins("blue", 3))
    assert t.game.state.sheet[0].achievements == {
        "winner": ["green"],
        "least_deaths": ["blue", "green"],
        "most_coins": ["blue"],
        "won_reward": [],
        "won_title": [],
    }


def sheet_where_blue_leads_in(count):
    state = start.new_campaign(players(2))
    line = {key: ["blue" if number < count else "green"] for number, key in enumerate(ACHIEVEMENTS)}
    state.sheet = [Record("manor", "green", line)] * 5 + [Record("temple", "blue", {})]
    return state


def test_12_5_a_medal_goes_to_whoever_has_the_achievement_most_often_if_anyone():
    state = start.new_campaign(players(2))
    lines = (
        {"winner": ["blue"], "most_coins": ["blue"]},
        {"winner": ["green"], "most_coins": ["blue", "green"]},
    )
    state.sheet = [Record("manor", "blue", line) for line in lines]
    medals = progress.medals(state)
    assert (medals["winner"], medals["most_coins"], medals["won_title"]) == (["blue", "green"], ["blue"], [])


def test_12_6_the_finals_winner_wins_the_campaign_graded_by_medals():
    assert progress.winner(sheet_where_blue_leads_in(0)) == "blue"
    grades = [progress.grade(sheet_where_blue_leads_in(count)) for count in range(6)]
    assert grades == ["futile"] * 2 + ["decisive"] * 2 + ["definitive"] * 2


def test_12_7_a_single_scenario_gives_two_free_cards_from_each_lower_deck():
    game = Game(BOX, start.new_scenario(players(2), "manor", level=3))
    until(game, asking(q.Distribute))
    assert sorted(card[:2] for card in game.question.cards) == ["01", "01", "02", "02"] + ["s-"] * 5


def test_a_campaign_begun_on_paper_goes_on_from_its_sheet():
    guilds = {
        "blue": start.PaperGuild(
            dict.fromkeys(HEROES["blue"], ("01-01",)), 1, ["eagle_lord"], {"diva": "amnesia"}
        ),
        "green": start.PaperGuild(dict.fromkeys(HEROES["green"], ())),
    }
    game = Game(BOX, start.from_paper(BOX, players(2), [Record("rookery", "green", {})], guilds))
    assert (game.question.who, game.state.level, game.state.figures["diva"].curse) == ("green", 2, "amnesia")
    assert "rookery" not in game.question.options
