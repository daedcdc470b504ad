"""Every question, event and verdict has its spoken line, in every language."""

import re
import typing
from dataclasses import replace
from itertools import count, product
from random import Random

import pytest
from msgspec.structs import fields

from table.bots import matches
from table.content.packs import base_box
from table.controller.guide import Lesson
from table.controller.view import View
from table.evidence import doubts as d
from table.evidence.meanings import Kind, Meaning
from table.evidence.pointing import Proposal
from table.highlights import Highlight
from table.rules import answers as a
from table.rules import events as e
from table.rules import questions as q
from table.rules.board.routes import Route
from table.rules.campaign import start
from table.rules.game import Game
from table.rules.rulebook import Refused
from table.settings import Settings
from tests.ui.scenes import first_turn
from ui import i18n
from ui.text import Words, speech
from ui.voice import news
from ui.voice.narrator import Narrator
from ui.voice.pronunciation import sentences

BOX, ORC = base_box(), "orc_marauder#1"
GAME = Game(BOX, first_turn())
VIEW = View(0, BOX, Settings(), GAME, "save", devices={"buttons": View(0, BOX, Settings()).voice.speaker})
SAMPLES = {
    **dict.fromkeys(("guild", "who", "by"), "blue"),
    **dict.fromkeys(("hero", "attacker", "figure"), "diva"),
    **dict.fromkeys(("monster", "target"), ORC),
    **dict.fromkeys(("targets", "monsters", "against"), (ORC,)),
    **dict.fromkeys(("space", "origin"), "E2"),
    **dict.fromkeys(("card", "source"), "s-01"),
    "active": "diva",
    "heroes": ("diva", "maya"),
    "spaces": ("E2",),
    "scenario": "district_of_hammers",
    "edge": "E1|E2",
    "token": "blue",
    "quest": next(iter(BOX.scenarios["district_of_hammers"].quests)),
    "title": next(iter(BOX.titles)),
    "curse": list(BOX.curses)[-1],
    "grade": "futile",
    "override": a.SetCoins("blue", 1),
    "success": "sword",
    "points": {"diva": 2},
}
RAW = re.compile(r"[{}#_|]|\b[a-z]-\d\d\b")  # a field that was not filled in, or a key


def kinds_of(base):
    return [kind for each in base.__subclasses__() for kind in kinds_of(each) or [each]]


def variants(kind):
    """With each of its fields' few values, and a sample for the others."""

    def values(field):
        if typing.get_origin(field.type) is typing.Literal:
            return typing.get_args(field.type)
        plain = {bool: (False, True), int: (1, 2), str: ("",)}.get(field.type, ((),))
        return (SAMPLES[field.name],) if field.name in SAMPLES else plain

    names = [field.name for field in fields(kind)]
    return [kind(**dict(zip(names, each, strict=True))) for each in product(*map(values, fields(kind)))]


def assert_spoken(say):
    lines = []
    for language in i18n.languages():
        with i18n.speaking(language):
            text = say()
            assert sentences(text, language) and not RAW.search(text), text
            lines.append(text)
    assert len(set(lines)) == len(lines), lines


def narrated(**changes):
    narrator = Narrator()
    narrator.follow(VIEW)
    return " ".join(line.text for line in narrator.follow(replace(VIEW, **changes)))


@pytest.mark.parametrize("kind", kinds_of(q.Question), ids=lambda kind: kind.__name__)
def test_every_question(kind):
    for question in variants(kind):
        assert_spoken(lambda question=question: speech.question(Words(GAME.referee), question))


@pytest.mark.parametrize("kind", kinds_of(e.Event), ids=lambda kind: kind.__name__)
def test_every_event_has_a_line_which_is_said_unless_it_is_routine_or_secret(kind):
    words = Words(GAME.referee)
    for event in (each for each in variants(kind) if not speech.is_secret(words, each)):
        for variety in range(3):
            assert_spoken(lambda event=event, variety=variety: speech.event(words, event, variety))
        said = any(line.text for line in news.told(words, [(0, event)], count()))
        assert said == (not news.is_routine(event) and kind is not e.TurnStarted), event


MEANINGS = [
    Meaning(kind, "diva", "E2", why, "orc_marauder", "E3", cards=("s-01",), origin="D1", dice=2)
    for kind in typing.get_args(Kind)
    for why in {"roll": ("guard", "payback", "defense", "spawn"), "skip": ("guard", "payback")}.get(
        kind, [""]
    )
]
MEANINGS = [
    replace(each, route=Route(("E1", "E2"), "E2")) if each.kind == "move" else each for each in MEANINGS
]
FITTING = {
    "throw": ("attack", "roll", "more", "reroll", "nothing"),
    "move": ("move", "put", "nothing"),
    "choice": ("pick",),
    "skipped": ("skip",),
}


@pytest.mark.parametrize("kind", typing.get_args(d.DoubtKind))
def test_every_verdict_as_a_guess_and_as_a_question(kind):
    meant = [each for each in MEANINGS if each.kind in FITTING.get(kind, ["nothing"])]
    others = {"figure": "maya"}, {"target_space": "D4"}, {"cards": ("s-03",)}, {"space": "F2"}
    seen, refused = (d.Chore("diva", "E2", "D1"),), Refused("no_points", "diva")
    for first, change in product(meant, others):
        options = d.Option("play", first), d.Option("play", replace(first, **change))
        doubt = d.Doubt(kind, "blue", options, True, seen=seen, refused=refused, thrown=2, wanted=1)
        assert_spoken(lambda doubt=doubt: narrated(doubt=doubt))
        if kind in (*FITTING, "hidden"):
            assert_spoken(lambda doubt=doubt: narrated(guesses=(replace(doubt, asked=False),)))


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ({"cards": ("s-03",)}, "My guess: with Rusty blade."),
        ({"target": "grom"}, "My guess: the target is the Orc Marauder."),
        ({"kind": "nothing"}, "My guess: Rusty blade on the Orc Marauder."),
        ({"figure": "maya"}, "My guess: Diva attacks the Orc Marauder with Rusty blade."),
    ],
)
def test_a_guess_names_only_what_is_in_doubt(other, said):
    attack = next(each for each in MEANINGS if each.kind == "attack")
    options = d.Option("play", attack), d.Option("play", replace(attack, **other))
    with i18n.speaking("en"):
        assert narrated(guesses=(d.Doubt("throw", "blue", options),)) == said


def test_every_proposal_lesson_highlight_and_goal():
    for meaning in MEANINGS:
        assert_spoken(lambda meaning=meaning: narrated(proposal=Proposal("blue", meaning)))
    assert_spoken(lambda: narrated(retelling=2))
    for lesson in typing.get_args(Lesson):
        assert_spoken(lambda lesson=lesson: narrated(lesson=lesson))
    for kind, who in {"best_roll": ("diva",), "feud": ("blue", "red"), "luck": ("red",)}.items():
        assert_spoken(lambda each=Highlight(kind, who, 3, 4): narrated(highlights=(each,)))  # noqa: B008
    for scenario, language in product(BOX.scenarios, i18n.languages()):
        with i18n.speaking(language):
            assert len(sentences(Words(GAME.referee).goal(scenario), language)) == 2


def test_a_campaign_tells_each_curse_and_no_card_of_the_secret_draft():
    game, rng, narrator = Game(BOX, start.new_campaign(matches.players(3))), Random(2), Narrator()
    events, said, curses = [], [], []
    with i18n.speaking("es"):
        while len(game.state.sheet) < 2:
            between = game.state.phase == "upgrade"
            new = game.answer(matches.answer_of("greedy", game, rng))
            events += new
            view = replace(VIEW, game=game.fork(), events=tuple(events[-60:]), told=len(events))
            lines = [line.text for line in narrator.follow(view)]
            assert not any(RAW.search(re.sub(r"\(.*?\)", "", line)) for line in lines), lines
            said += lines if between or game.state.phase == "upgrade" else []
            curses += [each for each in new if isinstance(each, e.Cursed) and not game.state.sheet[1:]]
        words, text = Words(game.referee), " ".join(said)
        assert curses and all(words.event(each) in text for each in curses)
        assert "Quédate 2 cartas" in text
        assert [key for key in BOX.cards if words.name(key) in text] == []
