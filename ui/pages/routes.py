"""Which screen each viewer has for the present question."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial

from table.controller import commands
from table.controller.view import View
from table.rules import questions as q
from table.rules.events import Cursed, Event
from table.rules.picks import Picking
from ui.i18n import _
from ui.pages.build import Button, Do, Panel
from ui.pages.campaign import drafting, errands, laying_out, results, scenarios, sharing
from ui.pages.campaign.waiting import NoGame, Waiting
from ui.pages.corrections.numbers import Numbers
from ui.pages.ending import Result
from ui.pages.home import Home
from ui.pages.layer import Layer
from ui.pages.menu import GameMenu
from ui.pages.parts import Part, Text
from ui.pages.phones.seats import Seats, is_seated
from ui.pages.play.screen import PlayScreen
from ui.pages.screen import Screen
from ui.pages.viewer import Kind, Routes, Table, Viewer
from ui.pages.welcome import Welcome


def viewer_of(
    table: Table,
    kind: Kind = "table",
    guilds: Collection[str] = (),
    language: str = "",
    clock: Callable[[], float] = time.monotonic,
    wake: Do = lambda: None,
    guest: str = "",
) -> Viewer:
    """A seat acts for its `guilds`. With no `language` it has the table's."""
    routes = Routes(_base, _announce, GameMenu, Broken)
    viewer = Viewer(table, routes, kind, guilds, language, clock, wake, guest)
    if kind == "table" and table.view.first_start and not viewer.game:
        viewer.open(Welcome(viewer))
    return viewer


def _base(viewer: Viewer, kept: Layer | None, before: View) -> Layer:
    """One that is still right keeps its half-made choices."""
    game = viewer.game
    if viewer.guest and not is_seated(viewer):
        return Seats(viewer)
    if game is None:
        return NoGame(viewer) if viewer.kind == "onlooker" else Home(viewer)
    if pick := viewer.pick:
        return kept if kept and getattr(kept, "question", None) == pick else _for_pick(viewer, pick)
    if viewer.view.picks:
        return Waiting(viewer)
    disputed = game.state.phase == "result" and viewer.view.doubt is not None  # has it really been won?
    same = before.game and before.game.question == game.question
    if game.state.phase == "result" and disputed != isinstance(kept, PlayScreen):
        same = False
    if kept and same and not isinstance(kept, Broken | Seats):
        return kept
    screen = None if disputed else _for_question(viewer, game.question)
    return screen or (kept if isinstance(kept, PlayScreen) else PlayScreen(viewer))


def _announce(viewer: Viewer, news: Sequence[Event]) -> Layer | None:
    """In mid-scenario a curse is part of an attack's result."""
    if viewer.guest and not is_seated(viewer):
        return None
    between = viewer.referee.state.phase != "turn"
    cursed = [each for each in news if isinstance(each, Cursed)] if between else []
    if cursed and viewer.kind == "seat":  # a phone goes straight on to its cards
        own = (each for each in cursed if viewer.referee.figures[each.hero].guild in viewer.guilds)
        text = " ".join(map(viewer.words.event, own)) or _("Death curses")
        viewer.toast(text, _("More"), partial(viewer.open, errands.Curses(viewer)), "skull")
        return None
    return errands.Curses(viewer) if cursed else None


def _for_question(viewer: Viewer, question: q.Question | None) -> Screen | None:
    """None for those that the play screen asks."""
    match question:
        case None:
            return results.Finale(viewer)
        case q.Draw(by_table=False) if viewer.may(question.who):
            return drafting.DrawScreen(viewer, question)
        case q.Draft() | q.Shop() | q.Distribute() | q.Draw():  # a rival's hand, or the table's deck
            return Waiting(viewer)
        case q.ChooseScenario():
            return scenarios.CampaignMap(viewer, question)
        case q.Confirm(why="set_up"):
            return laying_out.SetUp(viewer)
        case q.Confirm(why="numbers"):
            return Numbers(viewer, question.monster, asked=True)
        case q.Confirm():
            return Result(viewer)
    return None


def _for_pick(viewer: Viewer, pick: Picking) -> Screen:
    match pick:
        case q.Draft():
            return drafting.DraftScreen(viewer, pick)
        case q.Shop():
            return drafting.ShopScreen(viewer, pick)
    return sharing.Share(viewer, pick)


class Broken(Screen):
    """Stands in for a screen that cannot be built, so that there is always a way on."""

    def build(self) -> Part:
        viewer = self.viewer
        text = _("This screen could not be shown. Undo the last step, or leave the game: it is saved.")
        undo = Button(_("Undo"), viewer.undo, "undo", enabled=viewer.view.can_undo)
        leave = Button(_("Leave the game"), partial(viewer.send, commands.CloseGame()), "home")
        return self.page(
            _("Something went wrong"), Panel(Text(text), look="parchment"), undo, leave, back=False
        )
