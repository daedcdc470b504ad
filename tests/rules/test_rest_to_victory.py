"""Rules 6 to 10."""

from table.content.scenario import Quest
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.board.spawning import SPAWN_PAIRS
from tests.rules.board import Table

HUNT = Quest(name={"en": "Hunt"}, goal="kill")
FIND = Quest(name={"en": "Find"}, goal="pick_up", tokens=("red", "blue"), reward="r-dh", rewards=1)
PLAIN_CARDS = ("s-01", "s-03")


def kill(t, hero, target, card="s-01"):
    if t[target].guild:
        return t.wound(target, 3).attack(hero, target, card).score(1).score(0)
    return t.attack(hero, target, card).score(t.question.owed)


def test_6_1_resting_refreshes_all_cards_and_heals_nobody():
    t = Table("A .").wound("A", 2)
    t.answer(
        a.SetCard("A", "s-01", "exhausted"),
        a.SetCard("B", "s-03", "exhausted"),
        a.SetSpace("B", ""),
        a.Rest(),
    )
    assert (t.exhausted("A"), t.exhausted("B"), t["A"].wounds) == ([], [], 2)


def test_6_2_cards_and_exploration_tokens_may_change_hands_but_not_quest_tokens():
    t = Table("A .").give("A", "healing").give("A", "red").answer(a.Rest())
    t.answer(a.Equip({"A": (), "B": PLAIN_CARDS * 2, "C": PLAIN_CARDS}), a.HandOver("healing", "A", "C"))
    assert (len(t["B"].cards), t.carried("C")) == (4, ["healing"])
    with t.refuses("not_an_option"):
        t.answer(a.HandOver("red", "A", "C"))


def test_6_2_a_trade_that_would_kill_is_refused():
    t = Table("A .", cards={"A": "03-10"}).wound("A", 4).answer(a.Rest())
    with t.refuses("would_die"):
        t.answer(a.Equip({"A": (), "B": (*PLAIN_CARDS, "03-10"), "C": PLAIN_CARDS}))


def test_6_3_the_dead_return_to_the_start_or_close_to_an_ally_who_began_the_turn():
    t = Table("A . . .").wound("B", 2).answer(a.SetSpace("B", ""), a.SetSpace("C", "")).turn_of("blue")
    t.answer(a.Rest())
    assert set(t.question.returns["B"]) == {"A1", "B1", "A2", "B2"}
    t.answer(a.Put("B", "B1"))
    with t.refuses("cannot_return"):
        t.answer(a.Put("C", "C1"))
    assert t["B"].wounds == 0


def test_7_1_a_villain_pays_every_guild_that_wounded_it_and_only_the_killer_gets_the_quest():
    t = Table("A t X", quests={"hunt": HUNT}).turn_of("red").attack("X", "t").score(1).score(0).done()
    t.turn_of("blue").attack("A", "t").score(3).score(0).done()
    assert (t.coins("red"), t.coins("blue")) == (3, 3 + 1)
    assert (t.done_by("red"), t.done_by("blue")) == ([], ["hunt"])


def test_7_2_killing_a_hero_pays_one_coin():
    assert kill(Table("A X", pvp=False), "A", "X").coins("blue") == 1


def test_7_3_a_neutral_kill_pays_every_other_guild():
    t = Table("o A . P").wound("A", 3).move("A", "C1").score(1).score(0)
    assert [t.coins(guild) for guild in ("blue", "green", "red")] == [0, 1, 1]


def test_7_4_the_dead_drop_their_tokens_and_the_killer_may_take_one():
    t = kill(Table("A X").give("X", "healing").give("X", "chest_2"), "A", "X").pick("chest_2")
    assert t.carried("A") == ["chest_2"]
    assert [token.kind for token in t.r.scene.tokens if token.space == "B1"] == ["healing"]
    assert (t["X"].deaths, len(t["X"].cards)) == (1, 2)


def test_7_5_the_first_to_complete_a_quest_gets_a_coin_and_each_quest_pays_at_the_end():
    t = Table("A g g X", quests={"hunt": HUNT})
    kill(kill(t, "A", "g").turn_of("red"), "X", "g2")
    assert (t.coins("blue"), t.coins("red")) == (2, 1)
    t.answer(a.EndScenario("blue"))
    assert (t.coins("blue"), t.coins("red")) == (3, 2)


def test_7_6_a_chest_pays_its_holder_at_the_end():
    t = Table("A ?").move("A", "B1").pick("chest_3")
    assert t.coins("blue") == 0
    assert t.answer(a.EndScenario("red")).coins("blue") == 3


def test_7_7_a_kill_by_an_ability_counts_out_of_turn_and_ones_own_cost_is_neutral():
    t = (
        Table("A X", heroes={"X": "spike"})
        .wound("A", 3)
        .attack("A", "X")
        .score(1)
        .throw("crit blank", "blank")
    )
    assert (t.done_by("red"), t.coins("red")) == (["pvp:blue"], 2)
    t = Table("A X", cards={"A": "s-01 01-09"}).wound("A", 3).attack("A", "X", "s-01", "01-09")
    assert (t["A"].space, t.done_by("red"), t.coins("red")) == ("", [], 1)


def test_8_1_a_trap_wounds_with_no_defense_and_is_gone():
    t = Table("A ?").move("A", "B1").pick("trap")
    assert (t["A"].wounds, t.carried("A"), t.told(e.Rolled)) == (1, [], [])


def test_8_2_potions_heal_refresh_or_give_a_turn_and_are_offered_only_when_of_use():
    t = Table("A .").give("A", "healing").give("A", "refreshing").give("A", "extra_turn")
    assert t.question.uses == (a.Use("A", "extra_turn"),)
    t.wound("A", 3).answer(a.SetCard("A", "s-01", "exhausted"))
    t.answer(a.Use("A", "healing"), a.Use("A", "refreshing"), a.Use("A", "extra_turn"))
    assert (t["A"].wounds, t.exhausted("A"), t.carried("A")) == (0, [], [])
    assert (t.done().question.who, t.question.may_rest) == ("blue", True)


def test_8_3_tokens_take_no_slot_and_a_drawn_one_follows_the_assumed_mix():
    t = Table("A ?", cards={"A": "s-01 s-02 s-03 s-04"}).move("A", "B1")
    assert [round(14 * weight) for weight in t.question.weights] == [3, 3, 2, 2, 2, 1, 1]
    assert t.pick("healing").carried("A") == ["healing"]


def test_9_1_a_minion_waits_on_the_spawn_tile_and_a_villain_goes_in_the_box():
    t = kill(Table("A g o", spawn={"bow+bow": "C1"}), "A", "g")
    assert t.r.scene.spawn_tile == [t["g"].id]
    t = Table("A t o", spawn={"bow+bow": "C1"}).wound("t", 3).attack("A", "t").score(1).score(0).done()
    assert t.told(e.PutAway) == [e.PutAway(t["t"].id, "box")]


def five_on_the_tile():
    t = Table("A g . XY | oo oo o c", spawn={"sword+bow": "C1", "bow+bow": "D1"})
    return t.answer(*(a.SetOnSpawnTile(t[mark].id, True) for mark in ("o", "o2", "o3", "o4", "o5")))


def test_9_1_with_the_tile_full_a_minion_goes_in_the_box():
    assert kill(five_on_the_tile(), "A", "g").told(e.PutAway)[0].where == "box"


def test_9_2_monsters_spawn_after_a_turn_with_the_tile_full_or_the_board_empty():
    assert five_on_the_tile().answer(a.Rest()).done().rolling() == ("o", "spawn", 2)
    assert kill(Table("A g .", spawn={"bow+bow": "C1"}), "A", "g").done().rolling() == ("g", "spawn", 2)
    assert kill(Table("A g o", spawn={"bow+bow": "C1"}), "A", "g").done().question.who == "red"


def test_9_3_each_goes_to_its_pairs_token_if_that_is_there_and_has_room():
    t = five_on_the_tile().answer(a.Rest()).done()
    t.throw("bow sword", "bow bow", "crit crit", "sword bow")
    assert [t[mark].space for mark in ("o", "o2", "o3", "o4", "o5")] == ["C1", "", "", "C1", ""]
    assert t.question.who == "red"


def test_9_4_there_are_five_spawn_tokens():
    assert set(SPAWN_PAIRS) == {"sword+sword", "sword+bow", "bow+bow", "sword+crit", "bow+crit"}


def test_10_1_a_guild_completes_each_quest_once():
    t = kill(Table("X A Y"), "A", "X").turn_of("blue")
    assert kill(t, "A", "Y", "s-03").done_by("blue") == ["pvp:red"]


def test_10_2_two_players_need_two_quests_and_the_turn_is_finished_first():
    t = kill(Table("X A g .", quests={"hunt": HUNT}), "A", "g").turn_of("blue")
    kill(t, "A", "X", "s-03")
    assert (t.r.scene.winner, t.question.points) == ("blue", {"A": 3})
    assert t.done().question == q.Confirm(who="", rule="10.2", why="result")


def test_10_2_three_players_need_three_quests_one_of_them_against_the_board():
    t = kill(kill(Table("X A P", quests={"hunt": HUNT}), "A", "X").turn_of("blue"), "A", "P", "s-03")
    assert t.r.scene.winner == ""
    assert t.answer(a.SetQuest("blue", "hunt", True)).r.scene.winner == "blue"


def test_10_3_a_reward_is_equipped_at_once_and_with_none_left_the_quest_still_counts():
    t = Table(
        "A . . X",
        quests={"find": FIND},
        tokens={"red": "B1", "blue": "C1"},
        cards={"B": "s-01 s-02 s-03 s-04"},
    )
    t.move("A", "B1").pick("B").pick("s-02")
    assert [held.card for held in t["B"].cards] == ["s-01", "s-03", "s-04", "r-dh"]
    t.turn_of("red").move("X", "C1")
    assert (t.done_by("red"), len(t.told(e.CardGained))) == (["find"], 1)


def test_10_4_a_guild_leaves_the_second_token_of_a_quest_it_has_completed():
    t = Table("A . .", quests={"find": FIND}, tokens={"red": "B1", "blue": "C1"}).move("A", "B1 C1").pick("A")
    assert [token.kind for token in t.r.scene.tokens if token.space] == ["blue"]


def test_10_5_the_players_may_end_a_scenario_and_name_its_winner():
    t = Table("A o").attack("A", "o").answer(a.EndScenario("red"))
    assert t.game.state.sheet[-1].winner == "red"
