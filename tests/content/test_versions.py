"""Packs and saves of version 1 mean what they meant; version 2 refuses what would not play as it reads."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from table.bots import matches
from table.content import validation
from table.content import vocabulary as v
from table.content.boxes import switched_on
from table.content.packs import SECTIONS, base_box, every_box, load_content
from table.rules import answers as a
from table.rules import questions as q
from table.rules.game import Game
from table.saves import Library
from tests.rules.board import Table
from ui.cli import main

SAMPLES = Path(__file__).parents[1] / "samples"


def pack(folder, effect, version):
    hero = '[heroes.mine]\nname = "Mine"\ndefense = 1\nlife = 4'
    (folder / "mine.toml").write_text(f"version = {version}\n{hero}\neffects = [{{ {effect} }}]")
    return load_content(folder)


def test_every_shipped_entry_would_pass_check():
    box = every_box()
    names = validation.Names(box)
    entries = [(section, key) for section in SECTIONS for key in getattr(box, section)]
    assert [(entry, cause) for entry in entries for cause in validation.mistakes(box, names, *entry, 2)] == []


def test_the_first_releases_whole_box_translates_into_todays(tmp_path):
    with Library(tmp_path) as library:
        old = library.open(library.import_file(SAMPLES / "save/version-1.arcadia").id).game.content
    [effect] = old.cards["04-01"].effects  # only heroes hold cards, so today's needs no `against`
    old.cards["04-01"] = replace(old.cards["04-01"], effects=(replace(effect, against=()),))
    assert old == replace(base_box(), boxes={})


def test_the_kept_packs_of_both_versions_agree():
    old, new = (load_content(SAMPLES / folder) for folder in ("packs", "packs-2"))
    assert (old.problems, old.notes, new.problems) == ([], [], [])
    assert old.content.cards == new.content.cards
    assert old.content.heroes["beekeeper"].effects == new.content.heroes["beekeeper"].effects[:1]
    assert ["beekeeper" in switched_on(new.content, boxes).heroes for boxes in ([], ["Farm"])] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("old", "today", "note"),
    [
        (
            'when = "always", do = "ignore_guard", only = ["wounded"]',
            v.Dodge(what=("guard_on_moving",)),
            "only",
        ),
        ('when = "attack", do = "dice", to = "close_allies"', v.MoreDice(when="attack"), "to"),
        (
            'when = "strike", do = "daze", to = "target", amount = 3',
            v.Daze(when="strike", to="target"),
            "amount",
        ),
    ],
)
def test_a_key_that_version_1_ignored_still_is_and_check_says_so(tmp_path, capsys, old, today, note):
    assert pack(tmp_path, old, 1).content.heroes["mine"].effects == (today,)
    assert main(["check", "--packs", str(tmp_path)]) == 0
    assert f"heroes.mine: effects no. 1 plays without its {note}" in capsys.readouterr().err


def test_an_owners_card_keeps_an_id_that_a_hero_of_another_box_now_has(tmp_path):
    (tmp_path / "mine.toml").write_text('[cards.anvil]\nname = "Anvil"\nkind = "melee"\ndeck = 1\ndice = 3')
    content, problems, *_ = load_content(tmp_path)
    assert (problems, content.entry("anvil").dice, "anvil" in content.heroes) == ([], 3, False)


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ('do = "stat", what = "life", only = ["own_wound"]', "only: stat holds at all times"),
        ('when = "attack", do = "dice", to = "enemies"', "unknown value enemies"),
        (
            'when = "attack", do = "dice", pick = "one"',
            "unknown key pick: this kind of effect has no use for it",
        ),
        ('when = "attack", do = "dice", only = ["crit"]', "there is no crit to go by"),
        ('when = "rest", do = "daze", to = "target"', "there is no living target"),
        ('when = "attack", do = "dice", only = ["melee", "ranged"]', "can never happen"),
        ('when = "strike", do = "daze", to = "target", only = ["hit", "wound"]', "hit follows from the rest"),
        ('when = "defend", do = "dice", against = ["monster"], group = ["bow"]', "can never happen"),
        ('when = "attack", do = "dice", group = ["swords"]', "did you mean sword?"),
        ('when = "kill", do = "dice"', "works only with when = roll or attack or defend"),
    ],
)
def test_what_would_not_play_as_it_reads_is_refused_with_file_entry_and_cause(tmp_path, effect, cause):
    [problem] = pack(tmp_path, effect, 2).problems
    assert (Path(problem.file).name, problem.entry) == ("mine.toml", "heroes.mine")
    assert cause in problem.cause


def test_todays_words_without_the_version_are_told_to_add_it(tmp_path):
    [problem] = pack(tmp_path, 'when = "roll", do = "dice"', 1).problems
    assert "needs version = 2" in problem.cause


def test_a_turn_that_was_begun_in_version_1_is_finished_by_its_rules_and_the_next_by_todays():
    t = Table("A . B X").give("B", "healing").wound("B", 2).give("X", "healing").wound("X", 2).turn_of("blue")
    old = Game.resume(t.game.content, t.game.checkpoint.replace(b'"version":2', b'"version":1'))
    for answer in (a.Use("B", "healing"), a.Move("A", ("B1",)), a.Done(), a.Use("X", "healing")):
        old.answer(answer)
    assert (old.state.version, old.question.active) == (2, "X")


def test_the_kept_save_of_version_2_opens_with_its_markers_and_plays_on(tmp_path):
    with Library(tmp_path) as library:
        saved, rng = library.open(library.import_file(SAMPLES / "save/version-2.arcadia").id), Random(1)
        assert (saved.skipped, type(saved.game.question)) == (0, q.Roll)
        assert [(mark.source, mark.figure) for mark in saved.game.state.scene.marks] == [("papa_ruk", "diva")]
        for _ in range(30):
            saved.answer(matches.answer_of("greedy", saved.game, rng))
