"""A story for each hero of the other boxes. The last test fails on any that has none."""

import pytest

from table.content.corrections import Correction
from table.content.packs import base_box, every_box
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.board import routes
from table.rules.combat import reach
from tests.rules.board import Table
from ui.text import Words

HEROES = {key: hero for key, hero in every_box().heroes.items() if key not in base_box().heroes}
SWORD, BOW, MAGIC, AXE, HAMMER, LANCE = "s-01", "s-03", "r-oh", "01-02", "02-14", "r-tr"
BOMB, MELEE_MAGIC, RING = "r-ad", "03-06", "01-06"  # the ring gives a reroll
TOLD = set()


def story(*cases):
    """Each case is a hero, or a tuple of a hero and the test's other arguments."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    TOLD.update(row[0] for row in rows)

    def parametrized(test):
        names = test.__code__.co_varnames[: test.__code__.co_argcount]
        return pytest.mark.parametrize(names, rows, ids=[row[0] for row in rows])(test)

    return parametrized


def being(hero, drawing, cards=f"{SWORD} {BOW} {MAGIC}", **others):
    """A is that hero. `others` are the cards of other heroes."""
    return Table(drawing, heroes={"A": hero}, cards={"A": cards, **others})


def more_dice(t, card=SWORD, target="X", hero="A"):
    return t.forecast(hero, target, card).dice - t.r.content.cards[card].dice


def more_defense(t, attacker="X", card=SWORD, hero="A"):
    return t.forecast(attacker, hero, card).defense_dice - t.r.defense(t[hero])


def attacked(t, card=SWORD, hits=1):
    """By X, up to A's defense."""
    return t.turn_of("red").attack("X", "A", card).score(hits)


def slay(t, target="X", card=SWORD):
    t.wound(target, t.r.life(t[target]) - 1).attack("A", target, card).score(1)
    return t.score(0) if t[target].guild else t.done()  # the monster does not pay back


def can_use(t):
    return a.Use("A", "A") in t.question.uses


# More dice


@story(
    ("darryn", lambda t: t.wound("X", 1), -1),
    ("chaz", lambda t: t.wound("A", 1), -2),
    ("black_newt", lambda t: t.wound("X", 1), 1),
    ("king_of_thieves", lambda t: t.give("X", "chest_1"), 2),
    ("sarya", lambda t: t.give("A", "chest_1").give("A", "healing").give("A", "red"), 2),
    ("lucas", lambda t: t.answer(a.SetQuest("blue", "pvp:red", True)), 2),
    ("lord_tyron", lambda t: t.spend("A", BOW, MAGIC), 2),
    ("sonja", lambda t: t.answer(a.AddMonster("troll", "A1")), 1),
    ("tigris", lambda t: t.answer(a.SetSpace("B", "A1")), 1),
    ("raven", lambda t: t.remove("B", "C"), 4),
    ("leeroy", lambda t: t.answer(a.SetSpace("B", "C1")), -1),
)
def test_a_sword_attack_gains_or_loses_dice_when(hero, change, dice):
    t = being(hero, "A X .")
    before = more_dice(t)
    assert before == max(0, -dice) + (hero == "sonja")  # her target is a Close enemy too
    assert more_dice(change(t)) == before + dice


@story(("chaz", BOW), ("sonja", MELEE_MAGIC), ("lord_tyron", BOW), ("tigris", MELEE_MAGIC))
def test_but_not_with_this_card(hero, card):
    assert more_dice(being(hero, "AB X", f"{card} {AXE}").spend("A", AXE), card) == 0


@story(("sting", "t", "X"), ("tyrek", "X", "t"))
def test_one_more_die_against_some(hero, prey, other):
    t = being(hero, "A tX")
    assert (more_dice(t, target=prey), more_dice(t, target=other)) == (1, 0)


@story("kragor")
def test_magic_at_close_quarters(hero):
    t = being(hero, "A X Y")
    assert [more_dice(t, MAGIC), more_dice(t, MAGIC, "Y"), more_dice(t, SWORD)] == [1, 0, 0]


@story("haldor")
def test_a_die_for_each_hero_that_he_has_killed(hero):
    t = slay(being(hero, "A XY o", f"{SWORD} {AXE}"))
    assert more_dice(t, AXE, "Y") == 1


@story(("montoya", SWORD, BOW), ("annika", MAGIC, SWORD))
def test_two_dice_for_exhausting_the_hero(hero, card, other):
    t = being(hero, "A X", f"{card} {card} {other}")
    assert reach.boosts(t.r, a.Attack("A", other, "X")) == ()
    assert t.attack("A", "X", card, "A").question.owed == t.r.content.cards[card].dice + 2
    with t.score(0).turn_of("blue").refuses("bad_boost"):
        t.attack("A", "X", card, "A")


@story("valma")
def test_two_dice_for_a_wound(hero):
    t = being(hero, "A X").attack("A", "X", SWORD, "A")
    assert (t.question.owed, t["A"].wounds, t["A"].exhausted) == (5, 1, False)


@story("sybbyl")
def test_a_die_for_a_curse(hero):
    t = being(hero, "A X").attack("A", "X", MAGIC, "A").answer(a.PickMany(("hydrophobia",)))
    assert (t.question.owed, t["A"].curse) == (4, "hydrophobia")


@story("nina")
def test_a_die_for_a_point_left_unspent(hero):
    t = being(hero, "A . . . X").attack("A", "X", BOW, "A")
    assert t.question.owed == 3
    assert t.score(0).question.points == {"A": 2}
    with (t := being(hero, "A . . . X").move("A", "B1 C1 D1")).refuses("bad_boost"):
        t.attack("A", "X", BOW, "A")


# Hits, wounds and the opponent's roll


@story(("phyx", SWORD, HAMMER), ("britney", LANCE, SWORD))
def test_a_crit_hits_twice(hero, card, other):
    hits = [being(hero, "A X", each).attack("A", "X", each).crit().question.hits for each in (card, other)]
    assert hits == [2, 1]


@story("annabelle")
def test_a_crit_hits_a_monster_twice(hero):
    assert [being(hero, "A tX").attack("A", each).crit().question.hits for each in "tX"] == [2, 1]


@story(("cassius", LANCE, SWORD), ("the_heartless", SWORD, AXE), ("blossom", BOW, MAGIC))
def test_no_defense_roll(hero, card, other):
    assert being(hero, "A X", card).attack("A", "X", card).score(1)["X"].wounds == 1
    assert being(hero, "A X", other).attack("A", "X", other).score(1).rolling() == ("X", "defense", 1)


@story("viola")
def test_no_defense_roll_when_flanked(hero):
    assert being(hero, "A X B").attack("A", "X").score(1)["X"].wounds == 1
    assert being(hero, "A X").attack("A", "X").score(1).rolling() == ("X", "defense", 1)


@story("natasha")
def test_one_more_wound_when_flanked_if_any_gets_through(hero):
    assert [being(hero, "A X B").attack("A", "X").score(1).score(n)["X"].wounds for n in (0, 1)] == [2, 0]
    assert being(hero, "A X").attack("A", "X").score(1).score(0)["X"].wounds == 1


@story("tosh")
def test_a_wound_for_a_wound_after_melee(hero):
    t = being(hero, "A X").attack("A", "X").score(0).pick("A")
    assert (t["A"].wounds, t["X"].wounds) == (1, 1)


@story("dris")
def test_his_bows_hit_on_swords(hero):
    assert being(hero, "A . X").attack("A", "X", BOW).throw("sword bow").told(e.Rolled)[0].total == 1
    assert [being(hero, "A . X").forecast("A", "X", card).symbol for card in (BOW, MAGIC)] == ["sword", "bow"]


@story("tiaret")
def test_a_lance_is_thrown_and_still_hits_on_swords(hero):
    assert being(hero, "A . . X", LANCE).attack("A", "X", LANCE).question.success == "sword"
    with (t := being(hero, "A . . X")).refuses("out_of_reach"):
        t.attack("A", "X")


@story("crash")
def test_a_minion_that_he_kills_never_pays_back(hero):
    t = being(hero, "A o").attack("A", "o").score(2)
    assert [each.overkill for each in t.told(e.Killed)] == [True]
    t = being(hero, "A t").wound("t", 3).attack("A", "t").score(1).score(0)
    assert isinstance(t.question, q.Payback)


# Rerolls and second chances


@story(
    ("luke_the_lucky", "A X", SWORD, 2),
    ("miyamoto_usagi", "A X", SWORD, 3),
    ("miyamoto_usagi", "A X", BOW, 0),
    ("raffi", "A X B", BOW, 2),
    ("raffi", "A X", BOW, 0),
    ("kisha", "A X", SWORD, 1),  # for the bow, and not for the spell
    ("smiley_faceless", "A X", SWORD, 1),
    ("smiley_faceless", "A X", MAGIC, 3),
)
def test_rerolls(hero, drawing, card, rerolls):
    assert being(hero, drawing, B=RING, C=RING).attack("A", "X", card).question.rerolls == rerolls


@story("hassan")
def test_his_opponent_has_no_rerolls(hero):
    t = being(hero, "A X", X=f"{SWORD} {RING}")
    assert (t.forecast("X", "A", SWORD).rerolls, t.forecast("A", "X", SWORD).defense_rerolls) == (0, 0)
    assert t.forecast("X", "B", SWORD).rerolls == 1


@story("kuruk")
def test_a_bow_roll_is_thrown_anew_and_the_new_one_stands(hero):
    t = being(hero, "A X").attack("A", "X", BOW).score(1).pick("A")
    assert (t.rolling(), t.question.faces, t["A"].exhausted) == (("A", "attack", 2), (), True)
    assert t.score(0).told(e.Struck)[0].hits == 0


@story("tomrick")
def test_a_miss_becomes_a_crit_and_earns_its_die(hero):
    t = being(hero, "A X").attack("A", "X", MAGIC).score(1).pick("A")
    assert t.throw("bow").question.hits == 3


@story("stump")
def test_three_more_defense_dice_once_he_has_seen_his_roll(hero):
    t = attacked(being(hero, "A X"), hits=3).score(1).pick("A").throw("shield blank blank")
    assert (t["A"].wounds, t["A"].exhausted) == (1, True)
    assert not isinstance(attacked(being(hero, "A X")).score(1).question, q.Offer)


# Defense


@story(
    ("aeric", "A X", BOW, 2),
    ("aeric", "A X", SWORD, 0),
    ("tyrek", "A X", SWORD, 1),
    ("tigris", "B AC X", BOW, 2),
    ("leeroy", "A X", SWORD, 1),
    ("azure", "A X", SWORD, 0),
)
def test_more_defense_dice(hero, drawing, card, dice):
    assert more_defense(being(hero, drawing), card=card) == dice


@story("azure")
def test_a_defense_die_for_each_point_left(hero):
    t = being(hero, "o A . .").move("A", "C1").score(1)
    assert t.rolling() == ("A", "defense", 3 + 3)


@story("master_pim")
def test_monsters_throw_one_die_less_at_him(hero):
    t = being(hero, "A oX")
    assert (t.forecast("o", "A").dice, t.forecast("X", "A", SWORD).dice) == (2, 3)


@story("johnny")
def test_crits_against_him_earn_no_dice(hero):
    t = being(hero, "A X").turn_of("red").attack("X", "A").throw("crit crit bow")
    assert (t.rolling(), t.question.hits) == (("A", "defense", 3), 2)


@story("sir_bryce")
def test_one_wound_less(hero):
    assert [attacked(being(hero, "A X"), hits=hits).score(0)["A"].wounds for hits in (1, 2)] == [0, 1]


@story("thornwood")
def test_his_crits_heal_before_the_wounds_land(hero):
    assert attacked(being(hero, "A X").wound("A", 3), hits=2).crit()["A"].wounds == 3


@story("julie")
def test_her_crit_heals_a_figure_in_sight_but_not_herself(hero):
    t = attacked(being(hero, "B . A X").wound("B", 3).wound("C", 1).wound("A", 1)).crit()
    assert t.question.options == ("B",)
    assert t.pick("B")["B"].wounds == 0


@story("yun")
def test_her_crit_refreshes_a_card(hero):
    assert attacked(being(hero, "A X").spend("A", SWORD, BOW)).crit().pick(BOW).exhausted("A") == [SWORD]


@story("monkey_king")
def test_his_crit_saves_twice_and_lets_him_jump(hero):
    t = attacked(being(hero, ". A X"), hits=2).crit().pick("A1")
    assert (t["A"].wounds, t["A"].space) == (0, "A1")


@story("luna")
def test_her_crit_takes_her_beside_any_figure_in_sight(hero):
    t = attacked(being(hero, "A X . . . o .")).crit()
    assert "D1" not in t.question.options
    assert t.pick("G1")["A"].space == "G1"


@story("damian")
def test_an_attacker_who_fails_to_wound_him_is_dazed(hero):
    assert [attacked(being(hero, "A X")).score(saves)["X"].dazed for saves in (1, 0)] == [True, False]


@story("morgan")
def test_defense_and_life_for_each_spell(hero):
    t = being(hero, "A X", f"{MAGIC} s-04 {SWORD}")
    assert (t.r.defense(t["A"]), t.r.life(t["A"])) == (3, 3)


@story("bjor_of_oros")
def test_only_life(hero):
    t = attacked(being(hero, "A X"), hits=3)
    assert (t["A"].wounds, t.r.life(t["A"])) == (3, 7)


# Auras


@story("benjamin")
def test_allies_in_his_sight_throw_one_more_die(hero):
    t = being(hero, "A . B X | C Y")
    assert [more_dice(t, hero=each) for each in "ABC"] == [0, 1, 0]
    assert [more_defense(t, hero=each) for each in "ABC"] == [0, 1, 0]


@story("prince_aaron")
def test_enemies_close_to_him_defend_with_two_dice_less(hero):
    t = being(hero, "B X A . Y", X="01-08", Y="01-08")
    assert [t.forecast(by, at, BOW).defense_dice for by, at in ("AX", "BX", "AY")] == [1, 1, 3]


@story("rivet")
def test_allies_deal_two_more_wounds_to_enemies_close_to_him(hero):
    assert [being(hero, "B X A").attack(by, "X").score(1).score(0)["X"].wounds for by in "BA"] == [3, 1]


# More targets and more attacks


@story("colette")
def test_a_hammer_takes_one_more_close_target(hero):
    t = being(hero, "Y A X", HAMMER).attack("A", "X", HAMMER).pick("Y")
    assert t.question.against == ("X", "Y")


@story("trandir")
def test_a_spell_takes_one_more_target_beside_the_first(hero):
    t = being(hero, "A . X Y").attack("A", "X", MAGIC, "A")
    assert (t.question.against, t["A"].exhausted) == (("X", "Y"), True)


@story("diana")
def test_each_crit_at_close_quarters_adds_a_target(hero):
    t = being(hero, "YZ A Xo").attack("A", "X", BOW).crit(2).pick("Y").pick("Z").score(0).score(0).score(0)
    assert [t[each].wounds for each in "XYZo"] == [2, 2, 2, 0]


@story("mchammer")
def test_each_crit_wounds_a_bystander(hero):
    t = being(hero, "Y A X").attack("A", "X").crit(2)
    assert (t["X"].wounds, t["Y"].wounds) == (0, 2)


@story("gaston")
def test_a_second_attack_after_melee(hero):
    t = being(hero, "A X").attack("A", "X").score(0).pick("A").attack("A", "X", BOW).score(0)
    assert (t.question.heroes, t["A"].exhausted) == ((), True)


@story("jay")
def test_a_second_attack_after_a_miss_but_no_third(hero):
    t = being(hero, "A X").attack("A", "X").score(0).attack("A", "X", BOW).score(0)
    assert t.question.heroes == ()
    assert being(hero, "A X").attack("A", "X").score(1).score(0).question.heroes == ()


@story("viktor")
def test_a_second_attack_after_a_kill(hero):
    assert slay(being(hero, "A XY")).attack("A", "Y", BOW).rolling() == ("A", "attack", 2)
    assert being(hero, "A XY").attack("A", "X").score(1).score(0).question.heroes == ()


@story("lang_lang")
def test_a_crit_in_melee_brings_three_more_dice_once(hero):
    t = being(hero, "A X").attack("A", "X").crit().score(0).pick("A")
    assert t.rolling() == ("A", "attack", 3)
    assert (t.crit().score(0)["X"].wounds, type(t.question)) == (2, q.ChooseAction)


@story(("tao", "A X", 3, "sword"), ("algus", "A . . X", 1, "bow"))
def test_an_attack_with_no_card(hero, drawing, dice, symbol):
    t = being(hero, drawing).wound("A", 1).use("A")
    assert (t.question.owed, t.question.success, t["A"].exhausted) == (dice, symbol, True)
    assert (t.score(0).question.heroes, t.exhausted("A")) == ((), [])


# Cards that last


@story(("hoshi", SWORD), ("hyldir", AXE), ("hyldir", HAMMER))
def test_two_uses(hero, card):
    t = being(hero, "A X", f"{card} {BOW}")
    assert [
        t.turn_of("blue").attack("A", "X", each).score(0).exhausted("A") for each in (card, BOW, card)
    ] == [
        [],
        [BOW],
        [card, BOW],
    ]


@story(
    ("mark", SWORD, lambda t: t.answer(a.SetSpace("B", "A1"))),
    ("frowny_faceless", MAGIC, lambda t: t.wound("X", 1)),
)
def test_the_card_stays_fresh_when(hero, card, change):
    assert being(hero, "A X").attack("A", "X", card).exhausted("A") == [card]
    assert change(being(hero, "A X")).attack("A", "X", card).exhausted("A") == []


@story("angel_eyes")
def test_each_crit_refreshes_an_allys_card(hero):
    t = (
        being(hero, "A X")
        .spend("B", SWORD, BOW)
        .spend("C", BOW)
        .attack("A", "X")
        .crit(2)
        .pick("C")
        .pick(SWORD)
    )
    assert (t.exhausted("B"), t.exhausted("C")) == ([BOW], [])


@story("quan")
def test_refreshes_two_of_his_cards(hero):
    assert being(hero, "A .").spend("A", SWORD, BOW, MAGIC).use("A").pick(BOW).pick(MAGIC).exhausted("A") == [
        SWORD
    ]


@story("princess_pearl")
def test_refreshes_an_ally_in_sight(hero):
    t = (
        being(hero, "A . B")
        .spend("B", SWORD, BOW)
        .spend("C", BOW)
        .answer(a.SetFigure("B", "exhausted", 1))
        .use("A")
    )
    assert (t.exhausted("B"), t["B"].exhausted, t.exhausted("C")) == ([], False, [BOW])


# Healing


@story(("lilith", MAGIC, SWORD), ("lydia", AXE, HAMMER))
def test_heals_by_the_wounds_dealt(hero, card, other):
    games = [being(hero, "A X", each).wound("A", 3).attack("A", "X", each) for each in (card, other)]
    assert [t.score(3).score(1)["A"].wounds for t in games] == [1, 3]


@story("the_wanderer")
def test_shares_out_healing_by_the_wounds_dealt(hero):
    t = being(hero, "A X").wound("B", 2).wound("C", 2).attack("A", "X").score(2).score(0).pick("B").pick("C")
    assert (t["B"].wounds, t["C"].wounds) == (1, 1)


@story("justicar")
def test_takes_death_tokens_off_by_the_wounds_dealt(hero):
    t = being(hero, "A X").answer(a.SetFigure("B", "deaths", 3))
    assert t.attack("A", "X").score(2).score(0)["B"].deaths == 1


@story("nibbles", "toghor")
def test_a_kill_heals_fully(hero):
    assert slay(being(hero, "A o").wound("A", 3), "o")["A"].wounds == 0


@story("valerie")
def test_a_kill_heals_the_guild(hero):
    t = slay(being(hero, "A X").wound("A", 2).wound("C", 2))
    assert (t["A"].wounds, t["C"].wounds) == (1, 1)


@story("pigsy")
def test_a_rest_heals_him(hero):
    t = being(hero, "A .").wound("A", 3).wound("B", 3).answer(a.Rest())
    assert (t["A"].wounds, t["B"].wounds) == (0, 3)


@story("hilda")
def test_heals_a_hero_in_sight_and_never_herself(hero):
    t = being(hero, "A . B").wound("A", 2)
    assert not can_use(t)
    assert t.wound("B", 3).use("A")["B"].wounds == 0


@story("thereon")
def test_heals_one_ally_a_turn_in_passing(hero):
    t = being(hero, "A B C .").wound("B", 2).wound("C", 2).move("A", "B1 C1 D1")
    assert (t["B"].wounds, t["C"].wounds) == (1, 2)


@story("magu")
def test_mends_an_ally_in_three_ways(hero):
    t = being(hero, "A .").wound("B", 2).spend("B", BOW).answer(a.SetCurse("B", "amnesia")).use("A")
    assert (t["B"].wounds, t.exhausted("B"), t["B"].curse) == (1, [], "")


# Harm with no roll


@story(("chooloo", "A . X"), ("travis", "A X Y"))
def test_dazes_an_enemy_once_between_rests(hero, drawing):
    t = being(hero, drawing).use("A")
    assert (t["X"].dazed, t.question.active, t.question.heroes) == (True, "A", ("A",))
    assert not can_use(t.answer(a.SetFigure("X", "dazed", 0)).turn_of("blue"))


@story("surprised_faceless")
def test_a_spells_wound_dazes(hero):
    games = [being(hero, "A X").attack("A", "X", MAGIC).score(1).score(saves) for saves in (0, 1)]
    assert [t["X"].dazed for t in games] == [True, False]


@story(("tyndall", "A . X", [2, 0]), ("brenna", "Y A X", [1, 1]))
def test_takes_a_wound_to_deal_some_once_a_turn(hero, drawing, wounds):
    t = being(hero, drawing).use("A")
    assert (t["A"].wounds, [t["X"].wounds, t["Y"].wounds], can_use(t)) == (1, wounds, False)
    assert can_use(t.turn_of("blue"))


@story("neffar")
def test_wounds_a_hero_in_sight_and_exhausts_a_weapon(hero):
    t = being(hero, "A o X").use("A").pick(BOW)
    assert (t["X"].wounds, t.exhausted("X")) == (1, [BOW])


@story("mittens")
def test_claws_each_enemy_that_leaves_once_a_turn(hero):
    assert being(hero, "X A . .").turn_of("red").move("X", "B1 C1 D1")["X"].wounds == 1


@story("mika")
def test_exhausts_a_card_of_the_enemy_whose_space_she_enters(hero):
    t = being(hero, "A B X").move("A", "B1 C1").pick(SWORD)
    assert (t.exhausted("B"), t.exhausted("X")) == ([], [SWORD])


@story("mamba")
def test_exhausts_a_card_of_each_enemy_close_to_where_her_move_ends(hero):
    t = being(hero, "A . Z . XY").move("A", "B1 C1 D1").pick(BOW).pick(BOW).pick(SWORD)
    assert sorted(t.exhausted("X") + t.exhausted("Y") + t.exhausted("Z")) == [SWORD, BOW, BOW]


@story("queen_of_beggars")
def test_a_token_or_a_wound(hero):
    def asked():
        return being(hero, "A . X").give("X", "chest_1").move("A", "B1").done()

    assert asked().question.who == "red"
    assert (asked().pick("chest_1").carried("A"), asked().done()["X"].wounds) == (["chest_1"], 1)


@story("hellen")
def test_a_spells_crit_curses_a_hero(hero):
    t = being(hero, "A X").attack("A", "X", MAGIC).crit().answer(a.PickMany(("nosebleed",)))
    assert t.r.life(t["X"]) == 3


# Markers


@story("elysia")
def test_each_crit_slows_the_target_until_its_guild_rests(hero):
    t = being(hero, "A X").attack("A", "X").crit(2).score(1).turn_of("red")
    assert t.question.points["X"] == 1
    assert t.answer(a.Rest()).done().turn_of("red").question.points["X"] == 3
    assert being(hero, "A t").attack("A", "t").crit().r.scene.marks == []


@story("papa_ruk")
def test_each_marker_costs_a_die_until_he_dies(hero):
    t = being(hero, "A . X B").use("A").answer(a.SetFigure("A", "exhausted", 0)).turn_of("blue").use("A")
    assert (more_dice(t, target="B", hero="X"), t.forecast("B", "X", SWORD).defense_dice) == (-2, 0)
    assert more_dice(t.remove("A"), target="B", hero="X") == 0


@story("zsa_zsa")
def test_a_spells_wound_takes_a_heros_ability_until_a_rest_or_an_override(hero):
    t = Table("A X", heroes={"A": hero, "X": "luke_the_lucky"}, cards={"A": MAGIC})
    assert t.attack("A", "X", MAGIC).score(1).score(0).r.rerolls(t["X"]) == 0
    assert t.answer(a.SetFigure("X", "marks", 0)).r.rerolls(t["X"]) == 2


@story("lotus")
def test_no_guard_and_no_payback_for_a_turn(hero):
    t = being(hero, "o A . t").use("A").move("A", "C1").attack("A", "t").score(0)
    assert ([each.why for each in t.told(e.Attacked)], t.question.who) == (["action"], "red")
    assert t.turn_of("blue").move("A", "B1").rolling() == ("t", "attack", 4)


# Moving


@story("greenhood")
def test_a_flanked_monster_does_not_guard(hero):
    assert being(hero, "B o A .").move("A", "D1")["A"].space == "D1"
    assert being(hero, "o A .").move("A", "C1").rolling() == ("o", "attack", 3)


@story("the_fallen_angel")
def test_one_more_point(hero):
    assert being(hero, "A . . . .").move("A", "B1 C1 D1 E1")["A"].space == "E1"


@story("mercury")
def test_two_more_points(hero):
    assert being(hero, "A .").use("A").question.points == {"A": 5}


@story(("bowie", BOW), ("serious_faceless", MAGIC))
def test_two_points_after_the_attack(hero, card):
    assert being(hero, "A . X").move("A", "B1").attack("A", "X", card).score(0).question.points == {"A": 2}
    assert being(hero, "A . X").move("A", "B1").attack("A", "X").score(0).question.who == "red"


@story("zahra")
def test_a_step_into_a_heros_space_is_free(hero):
    t = being(hero, "A B X . . . .")
    assert {route.end for route in routes.routes(t.r, t["A"], 3)} == {"B1", "C1", "D1", "E1", "F1"}
    assert t.move("A", "B1 C1 D1").question.points == {"A": 2}


@story("prince_grenouille")
def test_leaps_over_a_blocked_space_with_no_guard(hero):
    t = being(hero, "A oo .").use("A").pick("C1")
    assert (t["A"].space, t.question.points, t.told(e.Attacked)) == ("C1", {"A": 3}, [])


@story("koba")
def test_jumps_to_an_ally(hero):
    assert being(hero, "A | . B").use("A").pick("B1")["A"].space == "B1"


@story("lord_fang_hero")
def test_calls_a_hero_in_sight_to_him(hero):
    assert being(hero, "A . o X").use("A").pick("B1")["X"].space == "B1"


@story("jaimie")
def test_pushes_a_close_figure(hero):
    t = being(hero, "A o . . .").use("A")
    assert (t.question.options, t.pick("D1")["o"].space) == (("A1", "C1", "D1"), "D1")


@story("leah")
def test_each_close_ally_may_step_once(hero):
    t = being(hero, ". B A C o").use("A").pick("C").pick("E1").use("A").pick("C1")
    assert (t["B"].space, t["C"].space, can_use(t), t.told(e.Attacked)) == ("C1", "E1", False, [])


@story("pluck")
def test_a_hit_pushes_all_in_the_targets_space(hero):
    t = being(hero, "A . XY . .").attack("A", "X", BOW).score(1).score(1).pick("E1").pick("D1")
    assert (t["X"].space, t["Y"].space) == ("E1", "D1")


@story("makumba")
def test_a_spells_crit_moves_a_hero_in_sight(hero):
    assert being(hero, "B A X").attack("A", "X", MAGIC).crit().pick("B").pick("B1")["B"].space == "B1"


@story("bob")
def test_a_spells_crit_puts_one_of_the_guild_beside_the_target(hero):
    assert being(hero, "A . . X .").attack("A", "X", MAGIC).crit().pick("C").pick("E1")["C"].space == "E1"


@story("gabriel")
def test_an_ally_takes_the_place_of_a_spells_victim(hero):
    assert slay(being(hero, "A . X"), card=MAGIC).pick("B")["B"].space == "C1"


# More activations, and coming back


@story("the_nameless")
def test_a_spells_crit_lets_another_hero_move(hero):
    t = being(hero, "A X B .").attack("A", "X", MAGIC).crit().score(0).done()
    assert (t.question.heroes, set(t.question.points)) == ((), {"B", "C"})
    assert t.move("B", "D1").question.heroes == ()


@story("king_david_iii")
def test_without_attacking_he_activates_the_ally_in_his_space(hero):
    assert being(hero, "A B X").move("A", "B1").done().question.heroes == ("B",)
    assert being(hero, "A B X").move("A", "B1").attack("A", "X").score(0).question.who == "red"


@story("wanda")
def test_she_acts_in_the_turn_in_which_she_comes_back(hero):
    t = being(hero, "B X").remove("A").answer(a.Rest(), a.Put("A", "A1")).done()
    assert (t.question.who, t.question.heroes, t.question.may_rest) == ("blue", ("A",), False)


@story("rosh")
def test_he_comes_back_fresh_with_no_rest(hero):
    t = being(hero, "B .").spend("A", SWORD).remove("A").turn_of("blue").pick("B1")
    assert (t["A"].space, t.exhausted("A"), t.question.may_rest) == ("B1", [], True)


@story("yona")
def test_brings_an_ally_back_fresh(hero):
    t = being(hero, "A .").spend("B", SWORD).remove("B").use("A").pick("B1")
    assert (t["B"].space, t.exhausted("B"), t["A"].exhausted) == ("B1", [], True)


# Coins


@story(("baruk", 1), ("kitsune", 2))
def test_more_coins_for_a_hero_and_none_for_a_monster(hero, coins):
    def earned(target):
        t = slay(being(hero, "A Xo").answer(a.SetQuest("red", "pvp:blue", True)), target)
        return [each.amount for each in t.told(e.Coins) if each.why == "ability"]

    assert (earned("X"), earned("o")) == ([coins], [])


# By hand


def activated(t):
    return t.answer(a.Activate("A"))


@story(
    ("oak", lambda t: t.wound("A", 1).move("A", "C1"), "outdoor"),
    ("izzy", lambda t: slay(t.answer(a.AddMonster("orc_marauder", "C1")), "orc_marauder#1"), "potion"),
    ("jack-jack", lambda t: t.attack("A", "X").score(1), "swap"),
    ("anvil", slay, "coin"),
    ("farfalla", lambda t: t.attack("A", "X"), "in place of her own"),
    ("murakami_gennosuke", lambda t: t.attack("A", "X"), "+1 die"),
    ("hitch", activated, "in his space"),
    ("monkey_queen", activated, "ability of a hero in sight"),
    ("vexia_hero", activated, "pets"),
    ("greybark", activated, "minor minion"),
)
def test_its_player_is_reminded_at_the_right_moment(hero, moment, words):
    t = being(hero, "X A .")
    assert (HEROES[hero].automatic, t.told(e.Reminded)) == (False, [])
    [reminder] = moment(t).told(e.Reminded)
    assert words in Words(t.r).event(reminder)


def test_the_owner_corrects_an_amount_or_takes_an_ability_over():
    t = being("chaz", "A X").answer(a.Correct(Correction("A", "amount", 3)))
    assert more_dice(t) == 3
    with t.refuses("bad_number"):
        t.answer(a.Correct(Correction("A", "amount", 0)))
    t.answer(a.Correct(Correction("A", "by_hand", 1))).attack("A", "X")
    assert t.question.owed == 3
    assert "dice +3" in Words(t.r).event(*t.told(e.Reminded))


def test_an_ability_may_be_corrected_while_it_is_being_used():
    t = being("papa_ruk", "A X Y").use("A").answer(a.Correct(Correction("A", "amount", 2))).pick("Y")
    assert [mark.figure for mark in t.r.scene.marks] == ["Y"]


def test_every_hero_has_its_story():
    assert (len(HEROES), HEROES.keys() - TOLD) == (132, set())
