"""The box against the transcriptions that it was made from, where those lie beside the project."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from table.content.packs import base_box, every_box
from ui.cli import main

SOURCE = Path(__file__).parents[3] / "shared" / "game"
BOX = base_box()
needs_source = pytest.mark.skipif(not SOURCE.exists(), reason="the transcriptions are not beside the project")


def test_the_box_is_complete():
    counts = [len(each) for each in (BOX.heroes, BOX.monsters, BOX.scenarios, BOX.titles)]
    assert counts == [12, 12, 11, 8]
    assert [sum(entry.copies for entry in each.values()) for each in (BOX.cards, BOX.curses, BOX.tokens)] == [
        161,
        24,
        14,
    ]


def test_every_entry_has_a_spanish_name_and_says_how_well_it_is_attested():
    for section in BOX.__struct_fields__:
        for key, entry in getattr(BOX, section).items():
            assert entry.attested != "owner", key
            assert "es" in entry.name or section == "heroes" or key in ("schmetterling", "bullroarer"), key


@needs_source
@pytest.mark.parametrize("name", BOX.scenarios)
def test_scenario_show_agrees(name, capsys):
    source = tomllib.loads((SOURCE / "scenarios" / f"{name}.toml").read_text())
    assert main(["scenario", "show", name, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    source["doors_closed"] += source.get("doors_locked", [])
    source["spaces"] = [
        space
        for row, tiles in enumerate(source["tiles"])
        for column, tile in enumerate(tiles.split())
        for space in (f"{'ABCDEFGHI'[3 * column + x]}{3 * row + y + 1}" for x in range(3) for y in range(3))
        if tile != "-" and space not in source.get("blocked", [])
    ]
    for key in ("spaces", "walls", "doors_closed", "doors_open", "exploration", "spawn", "tiles"):
        assert sorted(shown[key]) == sorted(source[key]), key
    for key in ("monsters", "start", "portals"):
        ours, theirs = ({k: sorted(v) for k, v in each[key].items() if v} for each in (shown, source))
        assert ours == theirs, key


def rows(pattern, page="cards.md"):
    lines = (SOURCE / page).read_text().splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if re.match(pattern, line)]


@needs_source
def test_the_cards_numbers_agree():
    listed = rows(r"\| (\d\d|R)-")
    assert len(listed) == len(BOX.cards) - 5
    for code, _name, copies, cost, kind, text in listed:
        card = BOX.cards[code.lower()]
        icons = [
            int((re.search(pattern, text) or "00")[1])
            for pattern in (r"\+(\d)D(?! per)", r"\+(\d)L", r"\br(\d)")
        ]
        assert [card.defense, card.life, card.rerolls] == icons, code
        assert (card.copies, str(card.cost)) == (int(copies), cost.replace("-", "0")), code
        assert card.kind[0].upper() + str(card.dice or "") == kind.split()[0], code


@needs_source
def test_the_monsters_numbers_agree():
    listed = rows(r"\|[^|]+\| m..or ")
    assert len(listed) == 10
    for name, _tier, reach, move, coins, *levels, _ability in listed:
        monster = BOX.monsters[name.lower().replace(" ", "_")]
        assert (monster.attack, monster.levels[0].move, monster.levels[0].coins) == (
            reach,
            int(move),
            int(coins[0]),
        )
        for card, cell in zip(monster.levels, levels, strict=True):
            rerolls = f" r{card.rerolls}" if card.rerolls else ""
            assert f"{card.life}/{card.overkill or 'none'}/{card.dice}/{card.defense}{rerolls}" == cell, name


@needs_source
def test_the_other_boxes_heroes_agree_and_keep_their_doubts():
    listed = rows(r"\| \w\w[^|]+\|[^|]+\| \d\?? \| \d \|[^|]+\|[^|]+\|[^|]+\|$", "expansions.md")
    heroes = {hero.name["en"]: hero for hero in every_box().heroes.values()}
    assert len(listed) == 132
    for name, box, defense, life, _ability, mechanics, _needs in listed:
        hero = heroes[name]
        assert (hero.defense, hero.life) == (int(defense[0]), int(life)), name
        assert hero.box == ("uncertain" if "?" in box else box.lower().replace(" ", "_")), name
        assert (hero.attested == "confirmed") == (box == "Inferno" and name != "Justicar"), name
        assert set(hero.doubt) == ({"en", "es"} if "?" in box + defense + mechanics else set()), name
