"""What each hero, card, monster and curse does. The last test fails on any that has no story here."""

import pytest

from table.content.packs import base_box
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.campaign import loadout
from tests.rules.board import MONSTERS, Table

BOX = base_box()
SHOWN = set()


def shows(*cases):
    """Each case is an id, or a tuple of an id and the test's other arguments."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    SHOWN.update(row[0] for row in rows)

    def parametrized(test):
        names = test.__code__.co_varnames[: test.__code__.co_argcount]
        return pytest.mark.parametrize(names, rows, ids=[row[0] for row in rows])(test)

    return parametrized


def holding(drawing, key, hero="A", also="s-01 s-03 s-05", **options):
    """The hero is `key`, or holds it."""
    if key in BOX.heroes:
        return Table(drawing, heroes={hero: key}, cards={hero: also}, **options)
    return Table(drawing, cards={hero: f"{key} {also}"}, **options)


def crit_and_misses(t):
    miss = "bow" if t.question.success == "sword" else "sword"
    t.throw("crit" + f" {miss}" * (t.question.owed - 1), miss)
    return t.done() if isinstance(t.question, q.Roll) and t.question.purpose == "attack" else t


@pytest.mark.parametrize("key", BOX.cards)
def test_a_cards_printed_numbers_count(key):
    card, t = BOX.cards[key], Table("A B X", cards={"A": key})
    assert (t.r.defense(t["A"]), t.r.life(t["A"]), t.r.rerolls(t["A"])) == (
        1 + card.defense,
        4 + card.life,
        card.rerolls,
    )
    if card.attacks:
        seen = Table("A t", cards={"A": key}).forecast("A", "t", key)
        assert (seen.dice, seen.symbol) == (card.dice, "sword" if card.kind == "melee" else "bow")


# More dice


@shows(("01-03", "o", "t"), ("r-oh", "g", "X"), ("02-14", "X", "o"), ("r-dh", "X", "o"))
def test_one_more_die_against_some(key, prey, other):
    t = holding("A og tX", key)
    assert t.forecast("A", prey, key).dice == t.forecast("A", other, key).dice + 1


@shows(
    ("01-07", "s-01", 1, 0),
    ("04-08", "s-01", 2, 0),
    ("05-15", "s-03", 3, 0),
    ("03-15", "s-05", 1, 0),
    ("01-09", "s-01", 1, 1),
    ("03-09", "s-01", 2, 2),
    ("02-10", "s-03", 2, 1),
    ("02-13", "s-01", 2, 1),
)
def test_a_boost_adds_dice_and_may_cost_wounds(key, card, dice, wounds):
    t = holding("A X", key).attack("A", "X", card, key)
    assert (t.question.owed, t["A"].wounds) == (BOX.cards[card].dice + dice, wounds)


@shows(("02-10", "s-01"), ("02-13", "s-03"), ("03-15", "s-01"), ("04-12", "s-01"), ("05-14", "s-01"))
def test_a_boost_is_offered_only_where_it_would_help(key, card):
    t = holding("A X", key)
    with t.refuses("bad_boost"):
        t.attack("A", "X", card, key)


@shows("05-11")
def test_two_more_dice_always(key):
    assert holding("A X", key).attack("A", "X").question.owed == 5


@shows("05-14")
def test_a_die_for_each_own_wound(key):
    assert holding("A X", key).wound("A", 3).attack("A", "X", "s-01", key).question.owed == 6


@shows("04-11")
def test_a_die_for_each_death_in_the_guild(key):
    t = holding("A X", key).answer(a.SetFigure("B", "deaths", 2), a.SetFigure("X", "deaths", 5))
    assert t.forecast("A", "X", "s-01").dice == 5


@shows("04-01")
def test_two_more_dice_against_a_hero_with_an_exhausted_card(key):
    t = holding("A XY", key).answer(a.SetCard("X", "s-01", "exhausted"))
    assert (t.forecast("A", "X", key).dice, t.forecast("A", "Y", key).dice) == (6, 4)


@shows("grom")
def test_one_more_die_on_every_roll_while_wounded(key):
    t = holding("A X", key)
    for extra in (0, 1):
        t.wound("A", extra)
        assert (t.forecast("A", "X", "s-01").dice, t.forecast("X", "A", "s-01").defense_dice) == (
            3 + extra,
            1 + extra,
        )


@shows("scarlet")
def test_one_more_die_against_the_flanked(key):
    assert [holding(drawing, key).forecast("A", "X", "s-01").dice for drawing in ("A X", "A X B")] == [3, 4]


# Better dice


@shows(
    ("01-02", "", 2),
    ("02-04", "", 2),
    ("04-04", "", 3),
    ("r-s2", "", 2),
    ("05-12", "s-03", 2),
    ("greensleeves", "s-03", 2),
)
def test_a_crit_is_worth_more_hits(key, card, hits):
    assert crit_and_misses(holding("A X", key).attack("A", "X", card or key)).question.hits == hits


@shows("02-02", "04-02")
def test_only_crits_save(key):
    assert holding("A X", key).attack("A", "X", key).score(1).throw("shield")["X"].wounds == 1


@shows("05-01")
def test_a_crit_denies_defense(key):
    assert crit_and_misses(holding("A X", key).attack("A", "X", key))["X"].wounds == 1
    assert holding("A X", key).attack("A", "X", key).score(1).rolling() == ("X", "defense", 1)


@shows("seth")
def test_magic_allows_no_defense(key):
    assert holding("A X", key).attack("A", "X", "s-05").score(1)["X"].wounds == 1
    assert holding("A X", key).attack("A", "X").score(1).rolling() == ("X", "defense", 1)


# Reach and targets


@shows("johan")
def test_swords_work_at_range_and_still_hit_on_swords(key):
    assert holding("A . . X", key).attack("A", "X").question.success == "sword"


@shows("r-tr")
def test_a_lance_reaches_diagonally(key):
    assert holding("A . \n . X", key).attack("A", "X", key).question.owed == 3


@shows("03-06", "05-05")
def test_an_astral_strike_reaches_only_enemies_close_to_an_ally(key):
    t = holding("A X | B Y", key)
    with t.refuses("out_of_reach"):
        t.attack("A", "X", key)
    assert t.attack("A", "Y", key).question.against == ("Y",)


@shows("s-04", "03-05")
def test_a_crit_may_add_an_enemy_close_to_the_target_even_unseen(key):
    t = crit_and_misses(holding("A . X \n - - . \n . . | Y", key).attack("A", "X", key))
    t.pick("Y").score(0).score(0)
    assert (t["X"].wounds, t["Y"].wounds) == (1, 1)


@shows("04-03", "05-06")
def test_all_enemies_close_to_the_target_are_hit_too(key):
    assert set(holding("A . XB YZ", key).attack("A", "X", key).question.against) == {"X", "Y", "Z"}


@shows("01-10")
def test_cleave_adds_one_close_enemy(key):
    t = holding("XY A Z", key).attack("A", "Z")
    assert t.pick("Y").question.against == ("Z", "Y")


@shows("04-14")
def test_cleave_hits_all_close_enemies_with_a_sword_but_not_a_bow(key):
    assert len(holding("XY A Z", key).attack("A", "Z").question.against) == 3
    assert len(holding("XY A Z", key).attack("A", "Z", "s-03").question.against) == 1


# After the blow


@shows(("02-01", "X"), ("r-dh", "X"), ("03-03", "XY"), ("05-04", "XYZ"))
def test_a_wound_dazes(key, dazed):
    t = holding("A X YZ", key).attack("A", "X", key).score(1).score(0)
    if isinstance(t.question, q.ChooseFigure):
        t.pick("Y")
    assert "".join(hero for hero in "AXYZ" if t[hero].dazed) == dazed
    assert not holding("A X", key).attack("A", "X", key).score(1).score(1)["X"].dazed


@shows("01-05", "03-07")
def test_a_hit_pushes_up_to_three_spaces_past_guards(key):
    t = holding("A X o . . .", key).attack("A", "X", key).score(1).score(1)
    assert "F1" not in t.question.options
    assert (t.pick("E1")["X"].space, len(t.told(e.Attacked))) == ("E1", 1)


@shows(("s-05", [1, 3, 3]), ("02-03", [1, 1, 3]), ("04-09", [1, 1, 1]))
def test_each_hit_heals_even_if_saved(key, wounds):
    t = (
        holding("BC A X", key)
        .wound("A", 3)
        .wound("B", 3)
        .wound("C", 3)
        .attack("A", "X", key)
        .score(2)
        .score(1)
    )
    if isinstance(t.question, q.ChooseFigure):
        t.pick("B")
    assert [t[hero].wounds for hero in "ABC"] == wounds


@shows("04-12")
def test_each_wound_dealt_heals(key):
    t = holding("A X", key, also="s-04").wound("A", 3).attack("A", "X", "s-04", key).score(2).score(1)
    assert t["A"].wounds == 2


@shows("r-s2")
def test_each_crit_heals(key):
    assert crit_and_misses(holding("A X", key).wound("A", 2).attack("A", "X", key)).score(0)["A"].wounds == 1


@shows("r-s1")
def test_a_kill_heals(key):
    assert holding("A g", key).wound("A", 3).attack("A", "g").score(2)["A"].wounds == 1


@shows("02-05", "04-05")
def test_a_crit_exhausts_all_the_targets_cards(key):
    assert crit_and_misses(holding("A X", key).attack("A", "X", key)).score(1).exhausted("X") == [
        "s-01",
        "s-03",
    ]


@shows("03-04", "05-03", "r-ad")
def test_a_bomb_leaves_mines_until_they_go_off_or_the_owner_rests(key):
    t = holding("A . X . Y", key).attack("A", "X", key).score(1).score(1)
    assert {mine.space for mine in t.r.scene.mines} == {"B1", "C1", "D1"}
    assert t.turn_of("red").move("Y", "D1").rolling() == ("A", "attack", BOX.cards[key].dice)
    assert len(t.score(0).r.scene.mines) == 2
    assert t.turn_of("blue").answer(a.Rest()).r.scene.mines == []


@shows("04-06")
def test_a_crit_places_two_monsters_from_the_spawn_tile(key):
    t = holding("A X . oo", key)
    t.answer(a.SetOnSpawnTile(t["o"].id, True), a.SetOnSpawnTile(t["o2"].id, True))
    crit_and_misses(t.attack("A", "X", key)).score(1).pick("o").pick("C1").pick("o2").pick("B1")
    assert (t["o"].space, t["o2"].space, t.r.scene.spawn_tile) == ("C1", "B1", [])


# Defense


@shows(("05-08", 2), ("05-09", 4))
def test_more_defense_dice(key, dice):
    assert holding("A X", key, "X").wound("X", 3).attack("A", "X").score(1).question.owed == dice


@shows("05-10")
def test_a_defense_crit_saves_twice(key):
    assert holding("A X", key, "X").attack("A", "X").score(3).throw("crit", "blank")["X"].wounds == 1


@shows("04-10")
def test_two_more_defense_dice_once_between_rests(key):
    t = holding("A X", key, "X").attack("A", "X").score(1).pick(key)
    assert t.question.owed == 5
    assert t.score(1).turn_of("blue").attack("A", "X", "s-03").score(1).rolling() == ("X", "defense", 3)


@shows("02-07")
def test_the_attack_is_rolled_again(key):
    t = holding("A X", key, "X").attack("A", "X").score(3).pick(key).score(1)
    assert (t.question.hits, t["X"].exhausted) == (1, True)


@shows("02-08")
def test_each_saved_hit_wounds_the_attacker(key):
    assert holding("A X", key, "X").attack("A", "X").score(1).throw("crit", "shield")["A"].wounds == 1


@shows("spike")
def test_each_defense_crit_wounds_the_attacker(key):
    assert (
        holding("A X", key, "X").attack("A", "X").score(0).throw("crit crit", "blank blank")["A"].wounds == 2
    )


@shows("r-tm")
def test_being_wounded_heals_every_ally(key):
    t = holding("A X", key, "X").wound("Y", 2).wound("Z", 1).attack("A", "X").score(2).score(0)
    assert [t[hero].wounds for hero in "XYZ"] == [2, 1, 0]


# Keeping cards fresh


@shows("kanga")
def test_a_wound_in_place_of_exhausting(key):
    t = holding("A X", key).attack("A", "X", "s-01", "A")
    assert (t.exhausted("A"), t["A"].wounds) == ([], 1)


@shows("zazu")
def test_attacking_the_flanked_exhausts_nothing(key):
    assert [holding(drawing, key).attack("A", "X").exhausted("A") for drawing in ("A X B", "A X")] == [
        [],
        ["s-01"],
    ]


@shows("maya")
def test_two_uses_of_each_magic_card(key):
    t = holding("A X", key).attack("A", "X", "s-05").score(0)
    assert t.exhausted("A") == []
    assert t.turn_of("blue").attack("A", "X", "s-05").exhausted("A") == ["s-05"]


@shows("03-15")
def test_the_wand_is_exhausted_in_place_of_the_spell(key):
    assert holding("A X", key).attack("A", "X", "s-05", key).exhausted("A") == [key]


@shows("02-12")
def test_a_wound_refreshes_all_own_cards(key):
    t = holding("A X", key)
    assert t.question.uses == ()
    t.attack("A", "X").score(0).answer(a.Use("A", key))
    assert (t.exhausted("A"), t["A"].wounds) == ([], 1)


@shows("r-up")
def test_two_more_slots_for_magic(key):
    t = Table("A .")
    assert loadout.problem(t.r, "blue", {"A": [key, "s-01", "s-02", "s-03", "s-04", "s-05"]}) is None
    assert loadout.problem(t.r, "blue", {"A": [key, "s-01", "s-02", "s-03", "01-01"]}).reason == "no_slot"


# Moving and turns


@shows("wisp")
def test_moving_draws_no_guard(key):
    assert holding("A o .", key).move("A", "B1 C1").told(e.Attacked) == []


@shows(("01-11", 1), ("03-08", 2))
def test_a_move_when_an_ally_is_activated(key, points):
    t = holding("A . B . .", key, "B").move("A", "B1")
    assert t.question.points == {"A": 2, "B": points}
    assert t.move("B", "D1")["B"].space == "D1"


@shows("02-11")
def test_swapping_with_an_ally_as_the_turn_starts(key):
    t = holding("A . | B", key).answer(a.Use("A", key)).pick("B")
    assert (t["A"].space, t["B"].space) == ("C1", "A1")
    assert holding("A . | B", key).move("A", "B1").question.uses == ()


@shows("hobsbawm")
def test_magic_without_moving_lets_another_hero_act(key):
    assert holding("A X", key).attack("A", "X", "s-05").score(0).done().question.heroes == ("B", "C")
    assert holding("A . X", key).move("A", "B1").attack("A", "X", "s-05").score(0).question.who == "red"


@shows("03-14")
def test_a_crit_lets_another_hero_act(key):
    assert crit_and_misses(holding("A X", key).attack("A", "X")).score(0).done().question.heroes == ("B", "C")


@shows(("03-11", 1), ("05-16", 2))
def test_healing_as_the_turn_starts(key, healed):
    assert holding("A .", key).wound("A", 3).turn_of("red").turn_of("blue")["A"].wounds == 3 - healed


@shows("05-13")
def test_activating_wounds_all_close_enemies(key):
    t = holding("X AB g", key).answer(a.Activate("A"))
    assert (t["X"].wounds, t["B"].wounds, t["g"].space) == (1, 0, "")


@shows("r-ed")
def test_moving_wounds_each_close_enemy(key):
    t = holding("XY A .", key).move("A", "C1")
    assert (t["X"].wounds, t["Y"].wounds) == (1, 1)


@shows("r-rd")
def test_an_enemy_leaving_a_close_space_takes_two_wounds(key):
    assert holding("X A . .", key, "X").move("A", "C1 D1")["A"].wounds == 2


@shows("r-ba")
def test_exhausting_the_hero_brings_an_ally_back(key):
    t = holding("A .", key).answer(a.SetSpace("B", ""), a.Use("A", key)).pick("B1")
    assert (t["B"].space, t["A"].exhausted) == ("B1", True)


# Monsters


def paying_back(drawing, kind, level=1):
    mark = next(mark for mark, each in MONSTERS.items() if each == kind)
    t = Table(drawing.replace("*", mark), level).attack("A", mark).score(0).pay_back(mark)
    t.ids["*"] = t[mark].id
    return t


@pytest.mark.parametrize("kind", BOX.monsters)
@pytest.mark.parametrize(("level", "card"), [(1, 0), (3, 1), (4, 2), (6, 3)])
def test_a_monster_attacks_with_its_levels_card(kind, level, card):
    roll, printed = paying_back("A *", kind, level).question, BOX.monsters[kind].levels[card]
    assert (roll.owed, roll.rerolls) == (printed.dice, printed.rerolls)


@shows("hammer_beastman")
def test_its_wound_dazes(kind):
    assert paying_back("A *", kind).score(1).score(0)["A"].dazed


@shows("spear_beastman")
def test_one_more_die_beside_another_monster(kind):
    assert paying_back("A * g", kind).question.owed == 4


@shows("sister_of_pain")
def test_each_of_its_crits_exhausts_an_attack_card(kind):
    assert crit_and_misses(paying_back("A *", kind)).score(1).exhausted("A") == ["s-01", "s-03"]


@shows(("sister_of_pleasure", 1), ("lord_fang", 6))
def test_each_of_its_crits_heals_it(kind, level):
    assert crit_and_misses(paying_back("A *", kind, level).wound("*", 2)).score(1)["*"].wounds == 0


@shows("troll", "schmetterling")
def test_it_attacks_all_close_heroes(kind):
    assert set(paying_back("A * BX", kind).question.against) == {"A", "B", "X"}


@shows("minotaur", "bullroarer")
def test_its_crits_hit_twice(kind):
    assert crit_and_misses(paying_back("A *", kind)).question.hits == 2


@shows("lord_fang")
def test_it_may_add_any_enemies_close_to_its_target(kind):
    assert paying_back("BX A *", kind).pick("X").done().question.against == ("A", "X")


# Curses


def cursed(key, **options):
    return Table("A X", **options).answer(a.SetCurse("A", key))


@shows("hydrophobia")
def test_no_potions(key):
    assert cursed(key).wound("A", 1).give("A", "healing").question.uses == ()


@shows(("no_curse", 4, 4), ("system_shock", 4, 3), ("nosebleed", 3, 4), ("severe_nosebleed", 3, 3))
def test_less_life_or_fewer_slots(key, life, slots):
    t = cursed(key)
    assert (t.r.life(t["A"]), loadout.slots(t.r, t["A"], [])) == (life, slots)


@shows("amnesia")
def test_no_ability(key):
    assert cursed(key, heroes={"A": "grom"}).wound("A", 1).forecast("A", "X", "s-01").dice == 3


@shows("accident_prone")
def test_an_attack_that_wounds_nobody_wounds_the_attacker(key):
    assert [cursed(key).attack("A", "X").score(1).score(saves)["A"].wounds for saves in (0, 1)] == [0, 1]


@shows("dazed_and_confused")
def test_dazed_when_wounded(key):
    assert cursed(key).turn_of("red").attack("X", "A").score(1).score(0)["A"].dazed


def test_every_entry_does_something_and_every_effect_has_its_story():
    with_effects = {
        key for entries in (BOX.cards, BOX.heroes, BOX.monsters) for key in entries if entries[key].effects
    }
    assert (with_effects | set(BOX.curses)) - SHOWN == set()
    assert [
        key
        for key, card in BOX.cards.items()
        if not (card.effects or card.dice or card.defense or card.life or card.rerolls)
    ] == []
    assert [key for key, hero in BOX.heroes.items() if not hero.effects] == ["diva"]
    assert [key for key, token in BOX.tokens.items() if not (token.effects or token.coins)] == []
