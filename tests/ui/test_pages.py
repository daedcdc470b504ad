"""Pages as data, with no Kivy: each thing has one, for every kind of viewer, and none holds a secret."""

import re
import typing
from concurrent.futures import Future
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from table.bots import matches
from table.controller import commands
from table.controller.core import Controller
from table.controller.guide import Lesson
from table.evidence import doubts as d
from table.evidence.pointing import Proposal
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.campaign import start
from table.rules.rulebook import Refused
from tests.ui.scenes import first_turn, which_attack
from tests.voice.test_lines import FITTING, MEANINGS, VIEW, kinds_of, variants
from ui import i18n
from ui.pages.parts import words_on
from ui.pages.routes import viewer_of
from ui.text import doubts, lessons
from ui.virtual.thumb import Thumb

SHOWN_OTHERWISE = e.TurnStarted, e.Activated, e.Moved, e.DoorUsed, e.Placed, e.CardExhausted  # map or prompt


@pytest.fixture
def table(tmp_path):
    table = Controller(tmp_path / "settings.toml", tmp_path, seed=1)
    yield table
    table.close()
    i18n.set_language("en")


def assert_shown(expected, **changes):
    """In each language, on a seat's page and an onlooker's, once the view has changed so."""
    for language in i18n.languages():
        for kind in ("seat", "onlooker"):
            table = SimpleNamespace(view=VIEW, send=lambda _command: Future())
            viewer = viewer_of(table, kind, ["blue"], language)
            viewer.update()
            table.view = replace(VIEW, game=VIEW.game.fork(), **changes)
            page = viewer.update()
            with i18n.speaking(language):
                assert set(expected(viewer)) <= set(words_on(page.body)), (language, changes)
            assert msgspec.json.encode(page) and not re.search("[{}#]", " ".join(words_on(page.body)))
            assert bool(page.actions) == (kind == "seat")


@pytest.mark.parametrize("kind", [each for each in kinds_of(e.Event) if each not in SHOWN_OTHERWISE])
def test_every_event_is_in_the_news(kind):
    for event in variants(kind)[:1] + variants(kind)[1:][-1:]:
        assert_shown(lambda viewer, event=event: [viewer.words.event(event)], events=(event,), told=1)


@pytest.mark.parametrize("kind", typing.get_args(d.DoubtKind))
def test_every_verdict_is_shown_as_a_question_and_as_a_guess(kind):
    for meant in (each for each in MEANINGS if each.kind in FITTING.get(kind, ["nothing"])):
        options = d.Option("play", meant), d.Option("play", replace(meant, figure="maya"))
        seen, refused = (d.Chore("diva", "E2", "D1"),), Refused("no_points", "diva")
        doubt = d.Doubt(kind, "blue", options, True, True, about=(1,), seen=seen, refused=refused, thrown=2)

        def asked(viewer, doubt=doubt):
            words = viewer.words
            return [
                doubts.question(words, doubt),
                *(doubts.option(words, doubt, each) for each in doubt.options),
            ]

        assert_shown(asked, doubt=doubt)
        guess = replace(doubt, asked=False, pressing=False)
        assert_shown(lambda viewer, guess=guess: [doubts.headline(viewer.words, guess)], guesses=(guess,))


def test_every_proposal_and_lesson_is_shown():
    for named in (Proposal("blue", each, ("E2", "E3")) for each in MEANINGS if each.kind != "reach"):
        assert_shown(
            lambda viewer, named=named: [viewer.words.fluent(doubts.proposal(viewer.words, named))],
            proposal=named,
        )
    for lesson in typing.get_args(Lesson):
        assert_shown(lambda viewer: [lessons.text(viewer.view)], lesson=lesson)


def within_reach(viewer):
    """Its page, and those that it can open about the game."""
    thumb = Thumb(viewer)
    yield thumb.page
    for way in (["menu", "history"], ["menu", "scroll"], *([id] for id in thumb.offered("guild:"))):
        for id in way:
            if thumb.offers(id):
                thumb.tap(id)
        yield thumb.page
        viewer.close_all()


def test_no_page_holds_a_card_of_another_guilds_hand(table):
    table.send(commands.NewGame(start.new_campaign(matches.players(3))))
    viewers = {guild: viewer_of(table, "seat", [guild]) for guild in table.view.game.state.guilds}
    viewers |= {kind: viewer_of(table, kind) for kind in ("table", "onlooker")}
    rng, known, checked = Random(1), {key: set() for key in viewers}, 0
    while (game := table.view.game).state.level < 2:
        question = game.question
        for guild, pick in {**table.view.picks, question.who: question}.items():
            known.get(guild, set()).update(getattr(pick, "hand", ()))
        if isinstance(question, q.Draft | q.Shop):
            public = set(game.state.figures) | {
                held.card for hero in game.state.figures.values() for held in hero.cards
            }
            for key, viewer in viewers.items():
                for page in within_reach(viewer):
                    data = msgspec.json.encode(page).decode()
                    titles = {viewer.words.title(card) for card in public | known[key]}
                    for card in set(question.hand) - public - known[key]:
                        title = viewer.words.title(card)
                        assert card not in data.lower() and (title in titles or f'"{title}"' not in data), (
                            key,
                            card,
                        )
                        checked += 1
            thumb = Thumb(viewers[question.who])
            thumb.clear()
            assert thumb.viewer.words.title(question.hand[0]) in words_on(thumb.page.body)
        ending = game.state.phase == "turn"
        for answer in [a.SetCoins(guild, 9) for guild in game.state.guilds] * ending:
            table.send(commands.Reply(answer, table.view.game.question_id)).result()
        answer = a.EndScenario("blue") if ending else matches.answer_of("greedy", game.fork(), rng)
        table.send(commands.Reply(answer, table.view.game.question_id)).result()
    assert checked > 200


def test_a_stale_or_foreign_action_does_nothing(table):
    table.send(commands.NewGame(first_turn()))
    blue, red = (viewer_of(table, "seat", [guild]) for guild in ("blue", "red"))
    assert not red.act("rest", red.update().moment)
    page = blue.update()
    assert not blue.act("map", page.moment, "Z99") and not blue.act("map", page.moment, [1, 2])
    assert blue.act("rest", page.moment) and not blue.act("rest", page.moment)
    assert table.view.game.question.who == "red"


@pytest.mark.parametrize(("space", "then"), [("E2", "blue"), ("D1", "red")])
def test_a_hero_that_stays_keeps_its_turn_only_if_it_can_attack(table, space, then):
    state = first_turn()
    state.figures["diva"].space = space
    table.send(commands.NewGame(state))
    Thumb(viewer_of(table)).give(a.Activate("diva"))
    assert table.view.game.question.who == then


def test_a_guess_can_still_be_put_right_from_the_result(table):
    table.send(commands.NewGame(first_turn()))
    guess = replace(which_attack(table.view.game.referee), asked=False, pressing=False)
    table.send(commands.Reply(a.EndScenario("blue"), table.view.game.question_id))
    sent = []
    shown = SimpleNamespace(
        view=replace(table.view, guesses=(guess,)), send=lambda command: sent.append(command) or Future()
    )
    thumb = Thumb(viewer_of(shown))
    assert thumb.page.screen == "Result"
    thumb.settle(guess, 0)
    assert sent == [commands.Settle(guess.id, 0)]


def test_one_touch_is_one_undo_even_if_it_gave_two_answers(table):
    table.send(commands.NewGame(first_turn()))
    Thumb(viewer_of(table)).tap("rest")
    assert table.view.game.question.who == "red"
    table.send(commands.Undo())
    assert (table.view.game.question.may_rest, table.view.can_undo) == (True, False)


def test_the_first_start_asks_the_language_and_leads_into_a_guided_game(table):
    thumb = Thumb(viewer_of(table))
    for id in ("es", "next", "guide", "start"):
        thumb.tap(id)
    assert (table.settings.screen.language, table.settings.play.guided) == ("es", True)
    assert table.view.game.state.scenario == "district_of_hammers"
    table.send(commands.CloseGame())
    assert viewer_of(table).update().screen == "Home"
