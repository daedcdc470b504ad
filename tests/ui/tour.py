"""Every screen outside play, reached by taps, for the tests and the screenshots."""

import time
from random import Random
from unittest.mock import patch

from table.bots.matches import answer_of
from table.content.packs import base_box
from table.controller import commands
from table.rules import answers as a
from table.rules import questions as q
from table.rules.campaign import start
from table.rules.game import Game
from table.rules.state import Player
from tests.ui import scenes
from ui.pages.welcome import Welcome


def screens(ui):
    """Yields a name each time the screen shows something new."""
    yield from welcome(ui)
    yield from new_campaign(ui)
    yield from between_scenarios(ui)
    yield from game_menu(ui)
    yield from by_hand(ui)
    yield from boxes(ui)
    yield from paper(ui)
    yield from phones(ui)
    yield from home(ui)


def go_on(ui, until):
    random = Random(4)
    while not until(ui.question):
        ui.answer(answer_of("greedy", ui.game, random))


def welcome(ui):
    ui.send(commands.CloseGame())
    ui.viewer.open(Welcome(ui.viewer))
    ui.wait()
    yield "welcome"
    ui.tap(ui.app.page.language)
    yield "welcome-devices"
    ui.tap("next")
    yield "welcome-offer"
    ui.tap("skip")


def new_campaign(ui):
    ui.send(commands.CloseGame())
    ui.tap("campaign")
    ui.tap("name:blue")
    ui.type("Mamá")
    yield "keyboard"
    ui.tap("done")
    ui.tap("join:green")
    ui.tap("kind:green")
    yield "kind"
    ui.tap("option:hard")
    yield "players"
    ui.tap("start")
    yield "curtain"
    ui.tap("reveal")
    yield "hero-draft"
    go_on(ui, lambda question: isinstance(question, q.Distribute))
    yield "starting-cards"
    go_on(ui, lambda question: isinstance(question, q.ChooseScenario))
    ui.tap("option:district_of_hammers")
    yield "briefing"
    ui.tap("play")
    for step in ("goal", "cards", "tiles", "doors", "tokens", "monsters", "quests"):
        yield f"set-up-{step}"
        ui.tap("next")


def between_scenarios(ui):
    ui.start(scenes.first_turn(scenes.TEAMS))
    go_on(ui, lambda question: ui.game.state.scene.turn > 16 and isinstance(question, q.ChooseAction))
    ui.answer(a.SetCoins("blue", 9), a.SetFigure("grom", "deaths", 2), a.SetTitle("blue", "gatekeeper", True))
    ui.answer(a.SetQuest("blue", "kill_monsters", True), a.EndScenario("blue"))
    yield "result"
    ui.tap("done")
    yield "curses"
    ui.tap("seen")
    ui.tap("reveal")
    ui.tap("pick:1")
    yield "upgrade-draft"
    go_on(ui, lambda question: isinstance(question, q.Shop))
    ui.tap("reveal")
    ui.tap("pick:0")
    yield "shop"
    go_on(ui, lambda question: isinstance(question, q.ChooseScenario))
    yield "campaign-map"
    ui.tap("option:manor")
    ui.tap("play")
    yield "villain"
    ui.start(finished_campaign())
    yield "medals"
    ui.tap("sheet")
    yield "campaign-sheet"


def finished_campaign():
    game, random = Game(base_box(), scenes.first_turn(scenes.TEAMS)), Random(3)
    while game.question:
        ending = a.EndScenario(random.choice(game.referee.order())) if game.state.scene.turn > 6 else None
        game.answer(ending if ending and game.state.phase == "turn" else answer_of("random", game, random))
    return game.state


def game_menu(ui):
    ui.start(scenes.first_turn())
    go_on(ui, lambda question: isinstance(question, q.Roll) and ui.game.state.scene.turn > 3)
    ui.tap("menu")
    yield "menu"
    ui.tap("history")
    yield "history"
    ui.tap("back")
    ui.tap("menu")
    ui.tap("edit")
    yield "overrides"
    ui.tap_space("I3")
    yield "override-space"
    ui.tap("close")
    ui.tap("guild:blue")
    yield "override-guild"
    ui.tap("diva")
    yield "override-hero"
    ui.tap("add-card")
    ui.tap("shelf:3")
    yield "catalogue"
    for _ in range(3):
        ui.tap("back")
    ui.tap("cards")
    ui.tap("shelf:monsters")
    ui.tap("troll")
    yield "correction"
    ui.viewer.close_all()
    ui.wait()
    ui.tap("menu")
    ui.tap("players")
    yield "reseat"
    ui.viewer.close_all()
    ui.answer(a.GiveTurn("blue"), a.SetToken("healing", "diva", True), a.Rest())
    ui.tap("trade")
    ui.tap("diva:0")
    yield "trade"


def by_hand(ui):
    ui.start(
        start.new_scenario(
            [Player("blue"), Player("red", seat=1), Player("green", seat=2)], "moon_gate", by_hand=True
        )
    )
    yield "draft-by-hand"
    for why in ("areas", "first_player", "spawn_tokens"):
        go_on(ui, lambda question, why=why: getattr(question, "why", "") == why)
        yield f"draw-{why}"


def boxes(ui):
    ui.send(commands.CloseGame())
    ui.tap("campaign")
    ui.tap("boxes")
    ui.tap("box:inferno")
    ui.tap("singly")
    ui.tap("letters:L")
    ui.tap("leeroy")
    yield "single-heroes"
    ui.tap("back")
    yield "boxes"
    ui.tap("all")
    ui.tap("back")
    ui.tap("by-hand")
    ui.tap("start")
    ui.tap("letters:T")
    ui.tap(f"pick:{ui.question.hand.index('tigris')}")
    yield "draft-of-all"
    ui.answer(a.PickMany(("tigris", "hitch", "papa_ruk")))
    go_on(ui, lambda question: isinstance(question, q.ChooseAction))
    ui.answer(a.GiveTurn("blue"), a.Activate("hitch"))
    ui.wait()
    yield "reminder"
    ui.tap("reminder")
    ui.tap("cards")
    ui.tap("shelf:heroes")
    ui.tap("letters:T")
    ui.tap("tigris")
    yield "hero-correction"
    ui.viewer.close_all()
    ui.viewer.change_settings({"play.boxes": []})
    ui.wait()


def paper(ui):
    ui.send(commands.CloseGame())
    ui.tap("campaign")
    ui.tap("paper")
    ui.tap("add")
    ui.tap("option:rookery")
    ui.tap("most_coins:red")
    yield "paper-sheet"
    ui.tap("next")
    ui.tap("add-hero")
    ui.tap("diva")
    ui.tap("add-card:diva")
    ui.tap("s-01")
    yield "paper-guild"
    ui.viewer.close_all()
    ui.wait()


def phones(ui):
    """No port is opened: the table is only told what its server would tell it."""
    reception = ui.core.reception
    ui.tap("phone")
    yield "phones-off"
    ui.tap("on")
    reception.report(problem="network")
    ui.wait()
    yield "phones-no-network"
    reception.report(site="http://192.168.100.120:8780", problem="", away=frozenset({"red"}))
    for guild in ("blue", "red"):
        reception.admit(reception.phones.guests.join, guild, "")
        reception.sit(guild, guild)
    reception.report(away=frozenset({"red"}))
    ui.wait()
    yield "phones"
    ui.tap("code=watch")
    yield "phones-tv"
    reception.report(wifi=("Arcadia Table", "abcdefghijkmnp"))
    ui.wait()
    ui.tap("code=wifi")
    yield "phones-hotspot"
    with patch("ui.pages.phones.files.sticks", lambda: [ui.core.data]):
        ui.tap("stick")
        while not ui.viewer.top.parcels:
            time.sleep(0.01)
            ui.wait(0)
        yield "usb-stick"
    ui.start(start.new_campaign([Player("blue"), Player("red"), Player("green", rival="easy")]))
    yield "waiting-for-phones"
    ui.send(commands.CloseGame())
    ui.viewer.change_settings({"phones.enabled": False})
    reception.report(site="", wifi=None)
    ui.wait()


def home(ui):
    yield "home"
    ui.tap("saves")
    yield "saves"
    ui.tap("more:1")
    yield "save-menu"
    ui.viewer.close_all()
    ui.wait()
    ui.tap("book")
    yield "rules"
    ui.tap("section:5")
    yield "rules-monsters"
    ui.viewer.close_all()
    ui.wait()
    ui.tap("power")
    yield "shut-down"
    ui.tap("cancel")
    ui.tap("settings")
    ui.viewer.change_settings({"dice.kind": "pips"})
    for tab in ("screen", "play", "sound", "dice", "camera", "light", "button"):
        ui.tap(f"tab:{tab}")
        yield f"settings-{tab}"
    ui.viewer.change_settings({"dice.kind": "arcadia"})
    ui.viewer.close_all()
