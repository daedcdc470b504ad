"""Each scenario's quests, special rules and titles, on its own map."""

import pytest

from table.content.packs import base_box
from table.content.scenario import AnyRule
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.board.spawning import SPAWN_PAIRS
from tests.rules.campaigns import Real, about_to_set_up, asking, until

BOX = base_box()
HUNTS = [
    (scenario, key, quest)
    for scenario, entry in BOX.scenarios.items()
    for key, quest in entry.quests.items()
    if quest.goal == "kill"
]


def clear(t, *spaces):
    """Of face-down tokens."""
    for space in spaces:
        while any(token.space == space and token.kind == "face_down" for token in t.r.scene.tokens):
            t.answer(a.SetToken("face_down", space, False))
    return t


def cards_of(t, hero):
    return [held.card for held in t[hero].cards]


@pytest.mark.parametrize(("scenario", "key", "quest"), HUNTS, ids=[f"{each[0]}/{each[1]}" for each in HUNTS])
def test_killing_completes_a_quest_with_its_reward_and_title(scenario, key, quest):
    t = Real(scenario)
    for _ in range(quest.count):
        assert t.done_by("blue") == []
        t.slay("diva", (*quest.monsters, "goblin_archer")[0])
    if quest.reward:
        assert quest.reward in cards_of(t.pick("diva"), "diva")
    assert (t.done_by("blue"), t.titles("blue")) == ([key], [quest.title] * bool(quest.title))


def test_district_of_hammers_two_guilds_can_find_the_weapons():
    t = Real("district_of_hammers").enter("diva", "D4").pick("maya").enter("grom", "F6").pick("grom")
    assert (t.done_by("blue"), t.done_by("green")) == (["find_weapons"], ["find_weapons"])
    assert "r-dh" in cards_of(t, "maya")


@pytest.mark.parametrize("spaces", [["I6"] * 5, ["I6", "D9", "A6", "F1"]])
def test_brightsun_arena_is_ruled_by_five_stays_on_one_token_or_one_on_each(spaces):
    t = clear(Real("brightsun_arena"), *spaces)
    for space in spaces:
        assert t.done_by("blue") == []
        t.enter("diva", space).done()
    assert "r-ba" in cards_of(t.pick("diva"), "diva")


def test_moon_gate_closes_a_spawn_for_each_guild_but_only_the_first_is_gatekeeper():
    t = Real("moon_gate").enter("diva", "D4").pick("E5").enter("grom", "F4").pick("E7")
    assert (t.titles("blue"), t.titles("green"), t.done_by("green")) == (["gatekeeper"], [], ["close_gate"])
    assert set(t.r.scene.spawn_tokens.values()) == {"D2", "E2", "F2"}


def test_moon_gate_its_captains_never_come_back():
    assert Real("moon_gate").slay("diva", "orc_captain").told(e.PutAway)[0].where == "box"


def test_rookery_one_eagle_at_a_time_is_carried_to_a_blue_portal():
    t = clear(Real("rookery"), "B2").enter("diva", "F3")
    assert t.carried("diva") == ["red"]
    assert t.enter("diva", "B2").titles("blue") == ["eagle_lord"]


def test_manor_a_noble_is_saved_and_the_named_trolls_numbers_are_confirmed():
    t = Real("manor").enter("diva", "D4").pick("diva")
    assert "r-tm" in cards_of(t, "diva")
    assert q.Confirm(who="", rule="", why="numbers", monster="schmetterling") in t.set_up


def test_orcs_hive_a_stone_is_destroyed():
    assert Real("orcs_hive").enter("diva", "D4").titles("blue") == ["bloodstone_destroyer"]


def test_alchemists_district_only_the_guilds_own_bomb_counts():
    t = Real("alchemists_district")
    lying = {token.kind: token.space for token in t.r.scene.tokens}
    assert t.enter("diva", lying["green"]).done_by("blue") == []
    assert t.enter("diva", lying["blue"]).titles("blue") == ["fire_protector"]


def test_red_dawn_square_a_rebel_is_escorted():
    t = Real("red_dawn_square").enter("diva", "D5")
    assert t.enter("diva", "G5").titles("blue") == ["rebel_leader"]


def test_red_dawn_square_each_summoning_token_rolls_once_for_the_shadow():
    t = Real("red_dawn_square").answer(a.SetSpawnToken(SPAWN_PAIRS[0], "B3"), a.SetSpace("diva", "B5"))
    t.move("diva", "A5").throw("crit crit")
    assert t["lord_fang#1"].space == ""
    t.answer(a.SetSpace("diva", "H5")).move("diva", "I5").throw("sword sword")
    assert t["lord_fang#1"].space == "B3"


def test_university_plaza_two_tomes_are_held_and_some_lie_face_down():
    t = Real("university_plaza").enter("diva", "G4")
    assert t.done_by("blue") == []
    assert t.enter("maya", "C1").pick("orange").titles("blue") == ["loremaster"]


def test_evershadow_district_royalty_is_led_home_and_false_tokens_are_ambushes():
    t = Real("evershadow_district").enter("diva", "E1").pick("blue")
    assert t.rolling() == ("sister_of_pleasure#1", "attack", 3)
    home = t["maya"].space
    t.answer(a.SetSpace("maya", "")).enter("wisp", "A4").pick("red").enter("wisp", home).pick("wisp")
    assert "r-ed" in cards_of(t, "wisp")


TEMPLE = "temple_of_dawning_twilight"


def test_the_temples_barrier_opens_for_good_at_six_coins_chests_included():
    t = Real(TEMPLE).answer(a.SetSpace("diva", "F5"), a.SetSpace("maya", "B4"), a.SetCoins("blue", 5))
    with t.refuses("door_closed"):
        t.move("diva", "G5")
    with t.refuses("no_portal"):
        t.move("maya", "@G4")
    t.enter("wisp", "B1").pick("chest_1").answer(a.SetCoins("blue", 0)).turn_of("blue")
    t.game.check(a.Move("maya", ("@G4",)))
    assert t.move("diva", "G5")["diva"].space == "G5"


def test_killing_lord_fang_ends_the_final_at_once():
    assert Real(TEMPLE).slay("diva", "lord_fang").question.why == "result"


@pytest.mark.parametrize(("titles", "dead", "wounds"), [((), True, 3), (("fire_protector",), False, 0)])
def test_the_temples_traps_kill_and_its_chests_wound_all_but_the_fire_protector(titles, dead, wounds):
    t = Real(TEMPLE, {"blue": titles}).enter("maya", "B1").pick("chest_3").enter("diva", "D2").pick("trap")
    assert (not t["diva"].space, t["maya"].wounds) == (dead, wounds)


@pytest.mark.parametrize(("titles", "cursed"), [((), True), (("soul_forger",), False)])
def test_a_death_in_the_temple_curses_at_once_all_but_the_soul_forger(titles, cursed):
    t = Real(TEMPLE, {"blue": titles}).enter("diva", "D2").pick("trap")
    assert isinstance(t.question, q.Draw) == cursed


def test_the_rebel_leader_starts_with_two_orcs_dead_and_their_coins():
    t = Real(TEMPLE, {"blue": ["rebel_leader"]}, monsters=True)
    assert (t.coins("blue"), sum(figure.kind == "orc_marauder" for figure in t.r.on_board())) == (2, 6)


def test_the_loremaster_is_told_to_arrange_the_tokens():
    game = about_to_set_up(TEMPLE, {"green": ["loremaster"]})
    events = [
        event
        for _ in range(2)
        for event in game.answer(a.PickMany(game.question.deck[: game.question.count]))
    ]
    assert e.TitleHelps("green", "loremaster") in events


@pytest.mark.parametrize("scenario", ["alchemists_district", "evershadow_district"])
def test_the_gatekeeper_chooses_where_monsters_spawn(scenario):
    t = Real(scenario, {"green": ["gatekeeper"]}).slay("diva", "goblin_archer").done()
    assert (t.question.who, set(t.question.options)) == ("green", set(BOX.scenarios[scenario].spawn))


@pytest.mark.parametrize(
    ("scenario", "outside", "door", "inside"),
    [("alchemists_district", "D1", "C1|D1", "C1"), ("red_dawn_square", "A5", "A5|A6", "A6")],
)
def test_only_the_troll_hunter_opens_the_hideout_and_takes_its_card(scenario, outside, door, inside):
    t = Real(scenario, {"blue": ["troll_hunter"]}).answer(
        a.SetSpace("diva", outside), a.SetSpace("grom", outside)
    )
    with t.turn_of("green").refuses("door_locked"):
        t.move("grom", door)
    assert "r-s1" in cards_of(t.turn_of("blue").move("diva", f"{door} {inside}").pick("diva"), "diva")


@pytest.mark.parametrize("scenario", ["university_plaza", "evershadow_district"])
def test_only_the_eagle_lord_flies_by_the_red_portals(scenario):
    here, there = BOX.scenarios[scenario].portals["red"][:2]
    t = Real(scenario, {"blue": ["eagle_lord"]}).answer(a.SetSpace("diva", here), a.SetSpace("grom", here))
    t.game.check(a.Move("diva", (f"@{there}",)))
    with t.turn_of("green").refuses("no_portal"):
        t.move("grom", f"@{there}")


@pytest.mark.parametrize("scenario", ["red_dawn_square", "university_plaza"])
def test_orcs_are_weaker_against_the_bloodstone_destroyer_alone(scenario):
    t = Real(scenario, {"blue": ["bloodstone_destroyer"]}, level=4, monsters=True)
    assert [t.forecast(hero, "orc_marauder#1", "s-01").life_left for hero in ("diva", "grom")] == [3, 4]
    assert [t.forecast("orc_marauder#1", hero).dice for hero in ("diva", "grom")] == [3, 4]


def test_every_title_is_won_somewhere_and_helps_somewhere_and_every_kind_of_rule_is_used():
    rules = [rule for scenario in BOX.scenarios.values() for rule in scenario.rules]
    won = {quest.title for scenario in BOX.scenarios.values() for quest in scenario.quests.values()}
    helps = {getattr(rule, name, "") for rule in rules for name in ("title", "unless_title")}
    assert won - {""} == helps - {""} == set(BOX.titles)
    assert {type(rule) for rule in rules} == set(AnyRule.__args__)


@pytest.mark.parametrize("scenario", BOX.scenarios)
def test_a_scenario_sets_up_for_three_with_every_hero_in_its_area(scenario):
    game = about_to_set_up(scenario, count=3)
    until(game, asking(q.ChooseAction))
    r = game.referee
    for guild, score in r.scene.scores.items():
        assert {hero.space for hero in r.heroes(guild)} <= set(r.board.plan.start[score.area])
