"""`arcadia-table campaign`, and the sheet that it prints."""

import json
from html.parser import HTMLParser

import pytest

from table.rules.state import Player
from tests.saves.playing import file_of, new_campaign, new_scenario, play_until
from ui import i18n
from ui.cli import main

ODD_NAME = "<b>Íñigo</b> & {0} %s\x1b[2J"


@pytest.fixture
def campaign(library, capsys):
    def run(*words):
        status = main(["campaign", *map(str, words), "--data", str(library.data)])
        printed = capsys.readouterr()
        assert (status, printed.err.count("\n")) in ((0, 0), (1, 1))
        return printed.err or printed.out

    yield run
    i18n.set_language("en")


def test_list_export_and_import(library, campaign, tmp_path):
    assert "no saved games" in campaign("list")
    assert not library.data.exists()
    new_scenario(library)
    assert "Begoña, red: single scenario, District of Hammers, turn 1" in campaign("list")
    assert campaign("export", 1, tmp_path / "out.arcadia") == ""
    assert "already there" in campaign("export", 1, tmp_path / "out.arcadia")
    assert campaign("export", 1, tmp_path / "out.arcadia", "--force") == ""
    assert "outside the folder" in campaign("export", 1, file_of(library), "--force")
    assert campaign("import", tmp_path / "out.arcadia").startswith("  2  ")
    listed = [json.loads(line) for line in campaign("list", "--json").splitlines()]
    assert [(each["id"], each["scenario"]) for each in listed] == [(id, "district_of_hammers") for id in "21"]


def test_a_sheet_replaces_only_an_earlier_sheet(library, campaign, tmp_path):
    new_scenario(library)
    campaign("export", 1, tmp_path / "ours")
    exported = (tmp_path / "ours").read_bytes()
    assert "not a campaign sheet" in campaign("print", 1, "--html", tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == exported
    for kept in (file_of(library), library.data / "backups/1/1.arcadia"):
        assert "outside the folder" in campaign("print", 1, "--html", kept, "--force")
        assert "outside the folder" in campaign("export", 1, kept, "--force")
    assert campaign("print", 1, "--html", tmp_path / "ours", "--force") == ""
    assert campaign("print", 1, "--html", tmp_path / "ours", "--language", "es") == ""
    assert 'lang="es"' in (tmp_path / "ours").read_text()


def test_mistakes_get_one_line(campaign, tmp_path):
    assert "no game '../7'" in campaign("print", "../7")
    assert "No such file" in campaign("import", tmp_path / "missing")


def test_a_damaged_game_is_listed_with_the_way_back(library, campaign):
    new_scenario(library)
    assert "another copy" in campaign("restore", 1)
    library.close()
    file_of(library).write_bytes(b"")
    assert "`campaign restore 1`" in campaign("list")
    assert "single scenario, set up" in campaign("restore", 1)


def test_the_sheet_of_a_whole_campaign_in_both_languages(library, campaign):
    saved = play_until(new_campaign(library), "over")
    english, spanish = (campaign("print", 1, "--language", code) for code in ("en", "es"))
    assert "Begoña wins the campaign" in english
    assert "Begoña gana la campaña" in spanish
    for number, record in enumerate(saved.game.state.sheet, 1):
        name = saved.game.content.scenarios[record.scenario].name
        assert f"{number}. {name['en']}" in english
        assert f"{number}. {name['es']}" in spanish
    assert english.count("Cards: ") == spanish.count("Cartas: ") == 6


def test_typed_names_stay_text(library, campaign, tmp_path):
    play_until(new_campaign(library, [Player("blue", ODD_NAME), Player("red", seat=2)]), "upgrade")
    for printed in (campaign("list"), campaign("print", 1)):
        assert ODD_NAME.replace("\x1b", " ") in printed
    campaign("print", 1, "--html", tmp_path / "sheet.html")
    texts, page = [], HTMLParser()
    page.handle_data = texts.append
    page.feed((tmp_path / "sheet.html").read_text())
    assert any(text.startswith(ODD_NAME) for text in texts)
