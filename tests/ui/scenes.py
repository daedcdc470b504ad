"""Games brought to each state of the play screen, for the tests and the screenshots."""

from dataclasses import replace
from random import Random

import numpy as np

from hardware.device import State, Status
from table import chance
from table.content.packs import base_box
from table.controller.speech import VoiceState
from table.controller.view import DiceRead, Notice
from table.evidence import meanings
from table.evidence.doubts import Chore, Doubt, Option
from table.evidence.figures.finder import WayRound
from table.evidence.observations import DieRead
from table.evidence.pointing import Proposal
from table.rules import answers as a
from table.rules import legal
from table.rules import questions as q
from table.rules.board import routes
from table.rules.campaign import start
from table.rules.combat import reach
from table.rules.game import Game
from table.rules.rulebook import Refused
from table.rules.state import Player
from vision.locate import Location

TEAMS = {
    "blue": ("diva", "greensleeves", "maya"),
    "red": ("grom", "scarlet", "wisp"),
    "green": ("johan", "kanga", "seth"),
    "orange": ("hobsbawm", "spike", "zazu"),
}
HANDS = (("s-01", "s-03"), ("s-02", "s-04"), ("s-05",))
NAMES = dict.fromkeys(TEAMS, "")
SEATS = {"blue": 0, "red": 2, "green": 1, "orange": 3}


def ready(guilds=("blue", "red"), scenario="district_of_hammers", names=NAMES, rivals=()):
    """A game about to be set up, with known heroes and cards."""
    players = [Player(guild, names[guild], SEATS[guild], "easy" * (guild in rivals)) for guild in guilds]
    papers = {guild: start.PaperGuild(dict(zip(TEAMS[guild], HANDS, strict=True))) for guild in guilds}
    state = start.from_paper(base_box(), players, [], papers)
    state.scenario, state.phase = scenario, "set_up"
    return state


def first_turn(*arguments, **options):
    """The same, set up and with blue to play."""
    game = Game(base_box(), ready(*arguments, **options))
    while game.state.phase != "turn":
        game.answer(legal.options(game.referee, game.question)[0])
    game.answer(a.GiveTurn("blue"))
    return Game.resume(game.content, game.checkpoint).state


def monster_in(ui, space):
    return next(figure.id for figure in ui.viewer.referee.at[space] if not figure.guild)


def throw(ui, *faces):
    ui.answer(a.Thrown(faces))


def play_scenes(ui):
    """Yields a name each time the screen shows something new."""
    yield from set_up(ui)
    yield from fight(ui)
    yield from sheets(ui)
    yield from rich_hero(ui)
    yield from rest(ui)
    yield from camera(ui)
    yield from pointing(ui)
    yield from rival(ui)
    yield from guided(ui)


def set_up(ui):
    ui.start(ready())
    while not isinstance(ui.question, q.PlaceHeroes):
        ui.answer(legal.options(ui.viewer.referee, ui.question)[0])
    yield "place-heroes"


def fight(ui):
    ui.start(first_turn(TEAMS))
    ui.answer(a.SetSpace("diva", "E2"), a.SetSpace("grom", "G5"), a.SetFigure("grom", "wounds", 2))
    ui.answer(a.SetFigure(monster_in(ui, "C5"), "dazed", 1), a.SetCoins("blue", 3))
    yield "turn"
    ui.tap_space("E3")
    yield "attack"
    ui.tap("attack:s-01")
    yield "roll"
    throw(ui, "sword", "attack-crit", "bow")
    yield "roll-crit"
    throw(ui, "bow")
    yield "payback"
    ui.tap("payback")
    throw(ui, "sword", "sword", "bow")
    yield "defense"
    throw(ui, "shield", "blank", "blank", "blank")
    yield "after-attack"
    ui.wait(6)
    ui.tap_space("I9" if "I9" in ui.viewer.referee.at else "A9")
    yield "refusal"
    ui.tap("toast")
    ui.tap("why")
    yield "why"
    ui.viewer.close_all()
    ui.answer(a.Move("diva", ("F2",)))
    yield "reveal"
    ui.answer(a.Pick("healing"))


def sheets(ui):
    ui.tap("guild:blue")
    yield "guild"
    ui.tap("back")
    ui.tap("quests")
    yield "quests"
    ui.tap("spawn")
    yield "spawn-tokens"
    ui.viewer.close_all()
    ui.wait()
    ui.tap_space("G5")
    yield "out-of-reach"
    ui.tap("details")
    yield "space"
    ui.viewer.close_all()


def rich_hero(ui):
    ui.start(first_turn())
    ui.answer(a.SetSpace("maya", "F2"), a.SetSpace("grom", "E2"))
    ui.answer(*(a.SetCard("maya", card, "gained") for card in ("05-06", "05-15", "03-13")))
    ui.answer(a.SetToken("face_down", "F2", False), a.SetCard("grom", "04-10", "gained"))
    ui.tap("maya")
    ui.tap_space("E2")
    ui.tap("boost:05-15")
    yield "boost"
    ui.tap("attack:05-06")
    while isinstance(ui.question, q.ChooseFigure | q.Offer):
        yield type(ui.question).__name__.lower()
        ui.answer(a.Done())
    yield "roll-many"
    throw(ui, *["bow", "sword"] * 4)
    ui.tap("die:7")
    yield "reroll"
    ui.tap("done")
    random = Random(2)
    while not isinstance(ui.question, q.ChooseAction):
        if isinstance(ui.question, q.Offer):
            yield "offer"
        owed = isinstance(ui.question, q.Roll) and ui.question.owed
        ui.answer(
            chance.draw(ui.question, random) if owed else legal.options(ui.viewer.referee, ui.question)[-1]
        )


def rest(ui):
    ui.start(first_turn())
    ui.answer(a.SetSpace("maya", ""), a.SetSpace("diva", "E2"), a.Rest())
    yield "rest"


def asked(kind, *options, **fields):
    return Doubt(kind, "blue", options, asked=True, pressing=True, about=(kind,), **fields)


def which_attack(referee):
    attacks = reach.attacks(referee, referee.figures["diva"])
    meant = (replace(meanings.of_attack(referee, attack), faces=("bow", "sword")) for attack in attacks)
    return asked("throw", *(Option("play", each) for each in meant), Option("play"), thrown=2)


def camera(ui):
    ui.start(first_turn())
    ui.answer(a.SetSpace("diva", "E2"))
    referee = ui.viewer.referee
    ways = [route for route in routes.routes(referee, referee.figures["diva"], 3) if route.end == "E3"][:2]
    options = [Option("play", meanings.of_move(referee, "diva", way)) for way in ways]
    with ui.pretending(doubt=asked("move", *options), tracking="watching"):
        yield "doubt-route"
    with ui.pretending(doubt=which_attack(referee), tracking="watching"):
        yield "doubt-attack"
    guards = (meanings.Meaning("roll", "orc_marauder", "E3", "guard", "diva", at) for at in ("E2", "E3"))
    twins = asked("throw", *(Option("play", each) for each in guards), Option("play"), thrown=3)
    with ui.pretending(doubt=twins, tracking="watching"):
        yield "doubt-guards"
    skip = meanings.Meaning("skip", "orc_marauder", why="payback", target="grom")
    skipped = Doubt(
        "skipped", "blue", (Option("go_on", skip), Option("go_back", skip)), at=2, about=("skip",)
    )
    guess = replace(which_attack(referee), asked=False, pressing=False)
    with ui.pretending(guesses=(guess,), tracking="watching"):
        yield "guess"
        ui.tap("doubt")
        yield "guess-opened"
        ui.tap("leave")
    with ui.pretending(guesses=(guess, skipped), tracking="watching"):
        yield "skipped"
        ui.tap("guesses")
        yield "guesses"
        ui.viewer.close_all()
    with ui.pretending(doubt=asked("hidden", Option("go_on"), Option("go_back")), tracking="watching"):
        yield "doubt-hidden"
    with ui.pretending(retelling=12, tracking="watching"):
        yield "retelling"
    covered = Notice(999, "board_covered", detail="(E5, E6)")
    with ui.pretending(stalled=("E5", "E6"), notices=(covered,), tracking="watching"):
        yield "stalled"
        ui.tap("toast")
    options = Option("allow"), Option("put_back"), Option("nothing_moved")
    illegal = asked(
        "illegal", *options, seen=(Chore("diva", "H2", "E2"),), refused=Refused("no_points", "diva")
    )
    with ui.pretending(doubt=illegal, tracking="watching"):
        yield "doubt-illegal"
    chores = Chore("diva", "F2", "E2"), Chore("grom", "", "E9")
    lost = Notice(1000, "device", "lights", status=Status(State.MISSING))
    with ui.pretending(chores=chores, tracking="watching", notices=(lost,)):
        yield "chores"
        ui.tap("toast")
        ui.tap("camera")
        yield "cameras"
        ui.viewer.close_all()
    ui.answer(a.Attack("diva", "s-01", monster_in(ui, "E3")))
    with ui.pretending(tray="waiting"):
        yield "roll-in-tray"
    dice = (
        DieRead("sword", (80, 70, 34)),
        DieRead("bow", (210, 110, 34), False),
        DieRead("sword", (130, 180, 34)),
    )
    doubt = asked("face", Option("use_dice"), Option("play"), thrown=3)
    with ui.pretending(doubt=doubt, dice=DiceRead(1, dice, tray_picture(dice)), tray="unsure"):
        yield "doubt-face"
    with ui.pretending(doubt=doubt, dice=DiceRead(2, dice, tray_picture(dice), on_trial=True), tray="unsure"):
        yield "doubt-trial"
    with ui.pretending(notices=(Notice(1001, "disk_full", "data"),)):
        yield "disk-full"


def tray_picture(dice):
    picture = np.full((240, 320, 3), (60, 96, 50), np.uint8)
    for die in dice:
        x, y, _radius = die.ring
        picture[y - 20 : y + 20, x - 20 : x + 20] = 30
    return picture


def rival(ui):
    ui.start(first_turn(rivals=("red",)))
    ui.answer(a.GiveTurn("red"))
    while not ui.viewer.view.intent:
        ui.wait()
    yield "rival"
    ui.tap("pause")
    yield "paused"
    ui.start(ready(TEAMS, rivals=("red", "green", "orange")))
    ui.answer(a.Done())
    ui.tap("place-all")
    yield "line-up"


def pointing(ui):
    ui.start(first_turn())
    ui.answer(a.SetSpace("diva", "E2"))
    referee, voice = ui.viewer.referee, VoiceState(Status(State.OK))
    meant = replace(meanings.of_attack(referee, a.Attack("diva", "s-01", monster_in(ui, "E3"))), dice=3)
    with ui.pretending(
        proposal=Proposal("blue", meant, ("E2", "E3"), 0, 2), tracking="watching", voice=voice
    ):
        yield "proposal"
    options = Option("trust_board"), Option("put_back")
    for name, fact in (("door", "E6|F6"), ("token", "E4*1")):
        with ui.pretending(doubt=asked("difference", *options, cardboard=fact), tracking="watching"):
            yield f"doubt-{name}"
    picture = np.full((240, 320, 3), 120, np.uint8)
    with ui.pretending(way_round=WayRound("D1", ((60, 40), (260, 200)), picture), tracking="lost"):
        yield "way-round"
    ui.start(ready())
    ui.tap("next")
    with ui.pretending(located=Location(None, "not-found"), tracking="lost"):
        yield "board-not-found"


def guided(ui):
    ui.viewer.change_settings({"play.guided": True})
    ui.start(ready())
    yield "guided-goal"
    ui.start(first_turn())
    yield "lesson"
    ui.answer(a.SetSpace("diva", "E2"), a.Attack("diva", "s-01", "orc_marauder#1"))
    yield "lesson-dice"
    ui.tap("stop-guide")
