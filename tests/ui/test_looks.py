"""Every screen, question, event and refusal, in each language, at 800x480."""

import re
import typing
from itertools import chain
from pathlib import Path
from random import Random
from string import Formatter

import pytest
from babel.messages import extract, pofile

from table.bots import matches
from table.content import vocabulary
from table.content.packs import base_box, every_box
from table.controller.photos import Album
from table.rules import events, questions
from table.rules.campaign import start
from table.rules.game import Game
from table.rules.rulebook import Reason, Refused
from tests.rules.board import Table
from tests.ui import rigged, scenes, tour
from tests.ui.driver import LARGE, MEDIUM, SMALL, Driver
from ui import i18n
from ui.pages.parts import Map, Text, words_on
from ui.pages.routes import viewer_of
from ui.text import Words, phrases, prompts, rules
from ui.text import events as told
from ui.touch.text import fitted
from ui.touch.units import px
from ui.web import render

LANGUAGES = pytest.mark.parametrize("language", i18n.languages())
UI = Path(i18n.__file__).parent


def kinds_of(base):
    return {kind for each in base.__subclasses__() for kind in kinds_of(each) or [each]}


@pytest.mark.parametrize("language", [code for code in i18n.languages() if code != "en"])
def test_every_message_is_translated_with_the_same_fields_and_none_is_left_over(language):
    def forms(message):
        return (message,) if isinstance(message, str) else tuple(filter(None, message))

    def fields(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field}

    wanted = {forms(found[2]) for found in extract.extract_from_dir(UI)}
    catalogue = {}
    for path in (UI / "locale" / language).glob("*.po"):
        with path.open("rb") as file:
            catalogue |= {forms(each.id): forms(each.string) for each in pofile.read_po(file) if each.id}
    assert wanted == set(catalogue)
    for english, translated in catalogue.items():
        assert all(translated) and list(map(fields, english)) == list(map(fields, translated)), english
    hidden = re.compile(r"""\bf".*\{N?_\('""")  # from the extractor
    assert [path.name for path in UI.rglob("*.py") if hidden.search(path.read_text())] == []


@pytest.mark.parametrize(("language", "size"), [("es", SMALL), ("en", SMALL), ("es", MEDIUM), ("en", LARGE)])
def test_no_screen_clips_text_or_has_a_small_target(tmp_path, language, size):
    with Driver(tmp_path, size, language) as ui:
        for name in chain(scenes.play_scenes(ui), tour.screens(ui)):
            assert (name, ui.problems()) == (name, [])
            if size == MEDIUM:
                browsers_can_show_it(ui)


def browsers_can_show_it(ui):
    """To whoever is asked, to another seat, and to an onlooker, who gets nothing to touch."""
    assert b"<main" in render.message(ui.app.page, "seat")
    assert b"<main" in render.message(viewer_of(ui.viewer.table, "seat", ["red"]).update(), "seat")
    watched = render.message(viewer_of(ui.viewer.table, "onlooker").update(), "onlooker")
    assert b"<main" in watched and b"<button" not in watched


@pytest.mark.parametrize("seat", [1, 2])
def test_the_play_screen_turns_to_a_seat_and_the_map_stays_as_the_board_lies(tmp_path, monkeypatch, seat):
    monkeypatch.setitem(scenes.SEATS, "blue", seat)
    monkeypatch.setitem(scenes.SEATS, "green" if seat == 1 else "red", 0)
    with Driver(tmp_path, SMALL, "es", "face_seat = true") as ui:
        for name in scenes.play_scenes(ui):
            assert (name, ui.problems()) == (name, [])
        ui.start(scenes.first_turn())
        (board,) = ui.widgets(Map)
        centre = ui.stage.chart(board.part, board.box).centre
        (x, y), (right, level) = (ui.stage.turned(*centre(space), back=True) for space in ("D1", "E1"))
        assert (ui.app.page.facing, right > x, level) == (seat, True, y)


def test_the_map_and_the_heroes_can_be_this_tables_own_pictures(tmp_path):
    with rigged.rigged(tmp_path) as ui:
        steps = rigged.photographed(ui)
        next(steps)
        (board,) = ui.widgets(Map)
        assert ui.viewer.pictures[board.part.picture].std() > 10
        assert {piece.id for piece in board.part.pieces if piece.picture} == {
            "maya",
            "wisp",
        }  # who stand alone
        next(steps)
        assert ui.problems() == []
    (tmp_path / "data/portraits/grom.jpg").write_text("spoilt")
    assert set(Album(tmp_path / "data").photos.heroes) == {"diva", "maya", "wisp"}


@LANGUAGES
def test_the_wizards_find_the_grid_the_tray_the_dice_and_the_strip(tmp_path, language):
    with rigged.rigged(tmp_path, SMALL, language) as ui:
        for name in rigged.wizards(ui):
            assert (name, ui.problems()) == (name, [])
        settings, rig = ui.viewer.settings, ui.core._rig
        assert rig.calibration.to_pixels((4, 4)) == pytest.approx(
            ui.top.calibration().to_pixels((4, 4)), abs=3
        )
        assert settings.cameras.tray_region == pytest.approx((0.025, 0.025, 0.975, 0.975), abs=0.01)
        assert (settings.dice.kind, len(rig.dice.faces), rig.dice.built_in) == ("taught", 6, None)
        assert (
            settings.lights.border.start,
            settings.lights.border.clockwise,
            settings.lights.border.sides,
        ) == ("bottom-left", False, (32,) * 4)


@pytest.fixture(scope="module")
def played():
    """A game at each kind of question, and an event of each kind with its game, from whole campaigns."""
    asked, happened = {}, {}
    for seed in range(4):
        players, rng = matches.players(4 - seed % 2), Random(seed)
        game = Game(base_box(), start.new_campaign(players, by_hand=seed == 1))
        while question := game.question:
            kind = type(question), getattr(question, "why", getattr(question, "purpose", ""))
            if kind not in asked:
                asked[kind] = game.fork()
            for event in game.answer(matches.answer_of("greedy", game, rng)):
                happened.setdefault(
                    (type(event), getattr(event, "why", getattr(event, "how", ""))), (event, game)
                )
    asked[questions.Offer, "defend"] = Table("A X", cards={"X": "04-10"}).attack("A", "X").score(1).game
    rare = Table("A X").answer(scenes.a.SetCoins("blue", 1))
    for event in (
        *rare.events,
        events.MinesLaid("A", ("A1",)),
        events.BarrierOpened("blue"),
        events.SpawnTokenRemoved("A1"),
        events.CardRefreshed("A", "s-01"),
        events.Marked("X", "A", 1),
        events.Rid("A", "death"),
        events.Reminded("A", "01-10"),
    ):
        happened.setdefault((type(event), ""), (event, rare.game))
    return asked, happened


@LANGUAGES
def test_every_kind_of_question_is_shown_whole(tmp_path, played, language):
    asked, _happened = played
    assert {kind for kind, _ in asked} == kinds_of(questions.Question)
    with Driver(tmp_path, SMALL, language) as ui:
        for kind, game in asked.items():
            with ui.pretending(game=game, save=str(kind)):
                assert (kind, ui.problems(), bool(ui.targets())) == (kind, [], True)
                for other in (("seat", ["blue"]), ("seat", ["red"]), ("onlooker", [])):
                    page = viewer_of(ui.viewer.table, *other).update()
                    assert words_on(page.body) and page.waits_for == game.question.who
        ui.start(scenes.first_turn())
        long = {"figure": "sister_of_pleasure#1", "source": "r-up", "options": ("D1",)}
        for kind, why in prompts._CHOICES:
            text = ui.viewer.words.prompt(kind(who="blue", rule="", why=why, **long))
            assert fits(text, "prompt", 296, 84), text


def fits(text, style, width, height):
    return bool(text) and "{" not in text and not fitted(Text(text, style), (0, 0, px(width), px(height)))[2]


@LANGUAGES
def test_every_kind_of_event_refusal_rule_and_card_is_worded_and_fits(tmp_path, played, language):
    _asked, happened = played
    assert {kind for kind, _ in happened} == kinds_of(events.Event)
    with Driver(tmp_path, SMALL, language) as ui:
        for event, game in happened.values():
            assert fits(Words(game.referee).event(event), "small", 296, 60), event
        for reason in typing.get_args(Reason):
            ui.viewer.refuse(Refused(reason, "sister_of_pleasure#1"))
            ui.wait()
            assert [each.part.text for each in ui.widgets(Text) if fitted(each.part, each.box)[2]] == []
        for number in rules.RULES:
            ui.viewer.why(number)
            ui.wait()
            ui.check()
            ui.viewer.back()
        for key in (*base_box().cards, *(key for key, hero in every_box().heroes.items() if hero.effects)):
            assert fits(Words.of(every_box()).describe(key), "small", 220, 84), key


def test_every_word_of_the_vocabulary_can_be_said():
    verbs = {kind.__struct_config__.tag for kind in typing.get_args(vocabulary.AnyEffect)}
    assert {verb for verb, _ in phrases.DO} | {"dodge", "remind"} == verbs
    for said, words in (
        (phrases.WHEN, vocabulary.Trigger),
        (phrases.ONLY, vocabulary.Condition),
        (phrases.UNLESS, vocabulary.Condition),
        (phrases.TESTS, vocabulary.Test),
        ([*phrases.PER, "once"], vocabulary.Per),
        ([*phrases.WHOM, "self", "target"], vocabulary.Whom),
    ):
        assert set(said) == set(typing.get_args(words))
    assert set(told._COINS) == set(typing.get_args(events.CoinReason))
