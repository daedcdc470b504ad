"""Gives any answer by taps alone, and a monkey that taps anything."""

from random import Random

from table.bots.matches import answer_of
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board import routes
from ui.play.board import BoardMap
from ui.widgets import Photo


def play_on(ui, rng):
    """One answer, the greedy bot's as near as the screen offers it."""
    question, asked = ui.question, ui.game.question_id
    answer = answer_of("greedy", ui.game.fork(), rng)
    if ui.find("reveal"):
        ui.tap("reveal")
    if isinstance(question, q.ChooseAction):
        _act(ui, question, answer)
    else:
        _reply(ui, question, answer)
    assert ui.game.question_id > asked, (question, answer, ui.texts())


def _act(ui, question, answer):
    figures = ui.game.state.figures
    if isinstance(answer, a.Move | a.Attack | a.Activate) and ui.app.top.ask.hero.id != answer.hero:
        ui.tap(answer.hero)
    match answer:
        case a.Move(hero, steps) if routes.end_of(figures[hero].space, steps) == figures[hero].space:
            ui.tap("door")
            if ui.question == question:
                ui.tap(f"option:{a.Move(hero, steps[:1])}")
        case a.Move(hero, steps):
            asked = ui.game.question_id
            if not question.active:
                ui.tap(hero)
            ui.tap_space(routes.end_of(figures[hero].space, steps))
            if ui.game.question_id == asked:
                ui.tap("move")
        case a.Attack(_, card, target, boosts):
            ui.tap_space(figures[target].space)
            if ui.app.top.ask.target != target:
                ui.tap(target)
            for boost in dict.fromkeys(boosts):
                ui.tap(f"boost:{boost}")
            ui.tap(f"attack:{card}")
        case a.Activate(hero):
            ui.tap_space(figures[hero].space)
            ui.tap("stay")
        case a.Use():
            ui.tap("use")
            ui.tap(f"option:{answer}")
        case _:
            ui.tap("rest" if answer == a.Rest() else "done")


def _reply(ui, question, answer):
    match question, answer:
        case q.Confirm(why="set_up"), _:
            ui.tap("all-set")
        case q.Distribute() | q.Confirm(), _:
            ui.tap("done")
        case _, a.Done():
            ui.tap("done")
        case q.Draft() | q.Shop(), a.PickMany(cards):
            hand = list(question.hand)
            for card in cards:
                ui.tap(f"pick:{hand.index(card)}")
                hand[hand.index(card)] = ""
            if ui.question == question:
                ui.tap("buy" if isinstance(question, q.Shop) else "keep")
        case q.PlaceHeroes(), _:
            ui.tap("place-all")
            for _ in range(12):
                ui.wait(0)
            ui.wait()
        case q.Resting(), a.Put(_, space):
            ui.tap_space(space)
        case q.Roll(), a.Rerolled(die, face):
            alike = [n for n in question.rerollable if question.faces[n] == question.faces[die]]
            ui.tap(next(filter(None, (ui.find(f"die:{n}") for n in alike))))
            if ui.question == question:
                ui.tap(face)
        case q.Roll(), a.Thrown(faces):
            _enter(ui, question, faces)
        case q.Payback(), a.PayBack(monster, steps):
            if len(question.monsters) > 1:
                if not ui.find(monster):
                    ui.tap_space(ui.game.state.figures[monster].space)
                ui.tap(monster)
            ui.tap_space(routes.end_of(ui.game.state.figures[monster].space, steps))
            if ui.question == question:
                ui.tap("payback" if ui.find("payback") else "done")
        case q.ChooseSpace(), a.Pick(space):
            ui.tap_space(space)
        case q.ChooseScenario(), a.Pick(scenario):
            ui.tap(f"option:{scenario}")
            ui.tap("play")
        case _, a.Pick(option):
            ui.tap(f"option:{option}")


def _enter(ui, question, faces):
    if question.purpose == "spawn" or question.owed == 1:
        ui.tap(next(tile for tile in ui.targets() if sorted(tile.name.split("+")) == sorted(faces)))
        return
    faces = faces[:13]
    crits = sum(face.endswith("crit") for face in faces)
    if crits or not question.success:
        ui.tap(f"crits:{crits}")
    if question.success:
        ui.tap(f"hits:{faces.count(question.success)}")


def monkey(ui, taps, seed):
    """Every screen must offer a way on. Undo and leaving are tapped less, so that the game gets somewhere."""
    rng, seen = Random(seed), set()
    for _ in range(taps):
        targets = ui.targets()
        assert targets, f"a dead end: {ui.texts()}"
        seen.add(type(ui.app.top).__name__)
        areas = [part for part in ui.parts() if isinstance(part, BoardMap | Photo) and part.tapped]
        if rng.random() < (0.35 if areas else 0.02):
            area = rng.choice(areas or [ui.app.stage])
            ui.touch(area.x + rng.random() * area.width, area.y + rng.random() * area.height)
        else:
            weights = [
                0.15 if tile.name in ("undo", "home", "menu", "why") else 4 if tile.look == "primary" else 1
                for tile in targets
            ]
            ui.tap(rng.choices(targets, weights)[0], then=rng.choice((0.5, 0.5, 0.5, 0.1)))
    return seen
