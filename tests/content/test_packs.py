import itertools
import json
import sys
import unicodedata
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from table.bots import matches
from table.content.boxes import switched_on
from table.content.drawing import read_plan
from table.content.limits import MAX_PACK_BYTES, MAX_PROBLEMS
from table.content.packs import base_box, every_box, load_content
from table.rules.campaign import start
from table.saves import Library
from ui.cli import main

SAMPLES = Path(__file__).parents[1] / "samples" / "packs"
PACK = (SAMPLES / "version-1.toml").read_text(encoding="utf-8")


def load(folder, data):
    (folder / "mine.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_content(folder)


def test_the_kept_sample_adds_to_the_box_and_can_be_played(capsys):
    content, problems, *_ = load_content(SAMPLES)
    assert (problems, content.cards["flail"].dice, len(switched_on(content).heroes)) == ([], 4, 13)
    assert (
        main(
            [
                "simulate",
                "--players",
                "4",
                "--scenario",
                "el sótano",
                "--games",
                "3",
                "--packs",
                str(SAMPLES),
                "--json",
            ]
        )
        == 0
    )
    assert json.loads(capsys.readouterr().out)["finished"] == 3


def test_a_pack_replaces_an_entry_of_the_box(tmp_path):
    content = load(tmp_path, '[heroes.Diva]\nname = "Diva"\ndefense = 3\nlife = 5').content
    assert (content.heroes["diva"].life, base_box().heroes["diva"].life) == (5, 4)


@pytest.mark.parametrize(
    "saved",
    [
        PACK.encode("utf-8-sig"),
        PACK.replace("\n", "\r\n").encode("cp1252"),
        PACK.encode("utf-16"),
        unicodedata.normalize("NFD", PACK),
        PACK.replace('"C2"', '"c2"')
        .replace('["giant_rat"]', '["Giant Rat"]')
        .replace("[cards.", "[Cards.")
        .replace('"melee"', '"Melee"'),
    ],
    ids=["bom", "windows", "utf-16", "decomposed", "letter case"],
)
def test_a_pack_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert load(tmp_path, saved).content == load_content(SAMPLES).content


@pytest.mark.parametrize(
    ("right", "wrong", "entry", "cause"),
    [
        ("defense = 2", "defence = 2", "heroes.beekeeper", "unknown key defence (did you mean defense?)"),
        ('do = "daze"', 'do = "dase"', "cards.flail", "did you mean daze?"),
        ("dice = 4", 'dice = "four"', "cards.flail", "a whole number"),
        ("dice = 4", "dice = 61", "cards.flail", "<= 60"),
        (
            'reward = "flail"',
            'reward = "flial"',
            "scenarios.cellar",
            "there is no flial (did you mean flail?)",
        ),
        ('goblin_archer = ["A2"]', 'goblin_archer = ["Z9"]', "scenarios.cellar", "Z9 is not a space"),
        ("| 4   4 D", "| 4   x D", "scenarios.cellar", "'X' in B3"),
        ("[monsters.", "[monstres.", "monstres", "did you mean monsters?"),
        pytest.param(PACK, "\n", "", "the file is empty", id="empty"),
        ("version = 1", "version = 3", "version", "this table reads versions 1 to 2"),
        ("version = 1", 'version = "1"', "version", "with no quotes"),
        ("dice = 4", "dice =\xa04", "", "no-break"),
        ("[heroes.beekeeper]", "[heroes.beekeeper", "", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_entry_and_the_box_still_loads(
    tmp_path, capsys, right, wrong, entry, cause
):
    content, problems, *_ = load(tmp_path, PACK.replace(right, wrong))
    assert (Path(problems[0].file).name, problems[0].entry, content) == ("mine.toml", entry, every_box())
    assert main(["check", "--packs", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err


def test_past_the_limits_is_refused(tmp_path):
    assert "large" in load(tmp_path, "#" * (MAX_PACK_BYTES + 1)).problems[0].cause
    with pytest.raises(ValueError, match="larger than 18"):
        read_plan("\n".join(["+" + "---+" * 19, "|" + " . |" * 19, "+" + "---+" * 19]))


def test_a_missing_folder_is_a_problem_only_if_it_was_named(tmp_path):
    assert load_content(tmp_path / "gone").problems == []
    content, [problem], *_ = load_content(tmp_path / "gone", named=True)
    assert (content, problem.cause) == (every_box(), "there is no such folder of packs")


def test_a_folder_of_everything_is_not_searched_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr("table.content.packs.MAX_PACK_FOLDER_FILES", 3)
    for name in "abcd":
        (tmp_path / name).touch()
    assert "more than 3 files" in load_content(tmp_path).problems[0].cause


def write_chain(folder, packs, cards, first_needs):
    """Each pack's cards build on the group of the pack before."""
    for pack in range(packs):
        needs = f"g{pack - 1}x" if pack else first_needs
        effect = f'{{when = "attack", do = "dice", amount = 1, group = ["{needs}"]}}'
        card = f'name = "Card"\nkind = "boost"\ndeck = 1\ngroup = "g{pack}x"\neffects = [{effect}]\n'
        (folder / f"{pack:03}.toml").write_text("".join(f"[cards.c{pack}_{n}]\n{card}" for n in range(cards)))


def test_packs_that_build_on_a_broken_one_are_left_out_in_turn(tmp_path):
    write_chain(tmp_path, 4, 50, first_needs="g0x")
    assert len(load_content(tmp_path).packs) == 4
    write_chain(tmp_path, 4, 50, first_needs="nothing")
    content, problems, *_ = load_content(tmp_path)
    assert (content, len(problems)) == (every_box(), 4 * MAX_PROBLEMS)
    assert "there is no g2x" in problems[-1].cause


def test_checking_twice_the_cards_is_twice_the_work(tmp_path):
    def lines_run(cards):
        def trace(*_event):
            next(counter)
            return trace

        write_chain(tmp_path, 1, cards, first_needs="g0x")
        counter, before = itertools.count(), sys.gettrace()
        sys.settrace(trace)
        try:
            assert load_content(tmp_path).packs
        finally:
            sys.settrace(before)
        return next(counter)

    every_box()
    assert lines_run(400) < 2.05 * lines_run(200)


def test_a_game_outlives_its_pack(tmp_path):
    content, rng = load(tmp_path, PACK).content, Random(1)
    with Library(tmp_path / "data") as library:
        saved = library.create(content, start.new_scenario(matches.players(2), "cellar"))
        for _ in range(40):
            saved.answer(matches.answer_of("greedy", saved.game, rng))
    (tmp_path / "mine.toml").unlink()
    with Library(tmp_path / "data") as library:
        assert library.open(saved.id).game.snapshot() == saved.game.snapshot()


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(PACK)), st.integers(0, 6), st.text('+-|.#[]{}"=,\n 019DLaZé\t', max_size=4)
        ),
        max_size=4,
    )
)
def test_any_mangled_pack_is_read_or_reported(tmp_path_factory, edits):
    text = PACK
    for at, cut, put in edits:
        text = text[:at] + put + text[at + cut :]
    content, problems, packs, _notes = load(tmp_path_factory.mktemp("pack"), text)
    assert bool(problems) != bool(packs)
    for scenario in content.scenarios.keys() - base_box().scenarios.keys():
        assert start.laid_out(content, scenario).board.plan.spaces
