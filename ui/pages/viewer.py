"""One pair of eyes on the table: its language, what it has open, and the page that comes of that."""

import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Literal, Protocol

from hardware.watchdog import Watchdog
from table.controller import commands
from table.controller.view import Notice, View
from table.rules import legal
from table.rules.answers import Answer, Equip, PickMany
from table.rules.events import Event
from table.rules.game import Game
from table.rules.picks import Picking
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.settings import Settings
from ui import i18n
from ui.i18n import _
from ui.pages.build import Button, Do, Panel, Row, Tile
from ui.pages.dialogs import Menu, Message
from ui.pages.keyboard import Keyboard
from ui.pages.layer import Layer
from ui.pages.parts import ANYONE, FIT, TABLE_ONLY, Icon, Page, Part, Space, Text
from ui.pages.pictures import Pictures
from ui.pages.sealing import Seal
from ui.text import Words, notices

log = logging.getLogger(__name__)
_worker = ThreadPoolExecutor(1, "carrying")

TOAST_SECONDS = 6.0
WIDE = 700  # a dialog that is too wide to face a side seat
Kind = Literal["table", "seat", "onlooker"]


class Table(Protocol):
    """The controller, on its own thread or not."""

    on_view: Callable[[View], None]
    watchdog: Watchdog

    @property
    def view(self) -> View: ...

    def send(self, command: commands.Command) -> "Future[Any]": ...


@dataclass(frozen=True)
class Routes:
    """Given to the viewer, since every screen knows the viewer and so the viewer can know none."""

    base: "Callable[[Viewer, Layer | None, View], Layer]"  # given the one on show, and the view it was for
    announce: "Callable[[Viewer, Sequence[Event]], Layer | None]"  # what new events open by themselves
    menu: "Callable[[Viewer], Layer]"
    broken: "Callable[[Viewer], Layer]"


class Viewer:
    page: Page

    def __init__(
        self,
        table: Table,
        routes: Routes,
        kind: Kind = "table",
        guilds: Collection[str] = (),
        language: str = "",
        clock: Callable[[], float] = time.monotonic,
        wake: Do = lambda: None,
        guest: str = "",
    ) -> None:
        """`wake` is called, on any thread, when `update` has work to do other than a new view."""
        self.table, self.kind, self.guilds, self.language = table, kind, frozenset(guilds), language
        self.clock, self._wake, self._routes = clock, wake, routes
        self.guest = guest  # the id of a phone
        self._taken_over: Picking | None = None  # from a phone, by the screen
        self.view = table.view
        self.pictures = Pictures()
        self.on_demo: Do | None = None
        self.random = Random()  # for what the players leave to chance
        self._opened: list[Layer] = []
        self._results: deque[tuple[Callable[[Any], object], Future[Any]]] = deque()
        self._told: set[int] = set()
        self._toast: tuple[Part, float] | None = None
        self._seal = Seal()
        self._moment = self._fresh = 0
        self._stale = True
        self._take_language()
        with i18n.speaking(language):
            self._base = routes.base(self, None, self.view)

    # What a front end calls, always on the same thread

    def update(self) -> Page:
        """Catches up with the table. The page is the same object for as long as nothing has changed."""
        with i18n.speaking(self.language):
            results = [self._results.popleft() for _number in range(len(self._results))]
            before, self.view = self.view, self.table.view
            if self.view is not before:
                self._follow(before)
            for then, future in results:
                then(future)
            self._tell_notices()
            if self._stale:
                self.page = self._build()
                self._stale = False
        return self.page

    def act(self, id: str, moment: int, value: object = None) -> bool:
        """False, and nothing is done, unless the page of that moment still offers it for such a value."""
        self.update()
        offer = self._seal.offers.get(id)
        values = offer.values(value) if offer and moment == self._moment else None
        if offer is None or values is None:
            return False
        self._moment += 1
        self.refresh()
        with i18n.speaking(self.language):
            offer.do(*values)
        return True

    def tick(self) -> None:
        """Call it a few times a second."""
        if self._toast and self.clock() >= self._toast[1]:
            self._close_toast()
        with i18n.speaking(self.language):
            self.top.tick()

    def speak(self, language: str) -> None:
        """The table's own language is a setting; any other viewer's is its own."""
        if self.kind == "table":
            self.change_settings({"screen.language": language})
        else:
            self.language = language
            self.call(lambda table: table.reception.speak(self.guest, language))
            self.refresh()

    def sit(self, guilds: Collection[str]) -> None:
        """Takes other seats, and forgets all that was open."""
        self.guilds = frozenset(guilds)
        self._start_afresh(partial(self._routes.base, self, None, self.view))

    def stand_in(self, guild: str) -> None:
        """The screen makes this guild's pick, though it has a phone."""
        self._taken_over = self.view.picks.get(guild)
        self.sit(self.guilds)

    def fail(self, error: BaseException) -> None:
        """A fault of ours. The table has every answer, so only the screens start afresh."""
        log.error("the screen failed", exc_info=error)
        in_building = self._stale and not self._opened
        base = partial(self._routes.base, self, None, self.view)
        self._start_afresh(partial(self._routes.broken, self) if in_building else base)
        with i18n.speaking(self.language):
            text = _("Nothing is lost: the game is still at its last question. The log has the details.")
            self.tell(_("Something went wrong"), f"{text}\n\n{type(error).__name__}: {str(error)[:200]}")

    # What screens read

    @property
    def game(self) -> Game | None:
        return self.view.game

    @property
    def referee(self) -> Referee:
        assert self.game, "no game is open"
        return self.game.referee

    @property
    def words(self) -> Words:
        return Words(self.game.referee) if self.game else Words.of(self.view.content)

    @property
    def settings(self) -> Settings:
        return self.view.settings

    @property
    def top(self) -> Layer:
        return self._opened[-1] if self._opened else self._base

    @property
    def pick(self) -> Picking | None:
        """Of the picks that are open, the one to make here. The screen makes those of seats with no phone."""
        return self._pick_in(self.view)

    def _pick_in(self, view: View) -> Picking | None:
        own = view.picks.keys() - view.phones.seated if self.kind == "table" else self.guilds
        if self._taken_over in view.picks.values():
            return self._taken_over
        return next((view.picks[g] for g in view.picks if g in own), None)

    def check(self, answer: Answer) -> None:
        """Raises Refused unless it answers what this viewer is asked."""
        assert self.game and self.game.question
        legal.check(self.referee, self.pick or self.game.question, answer)

    def may(self, who: str) -> bool:
        """The table's screen may act for everyone, and any player for a rival."""
        if self.kind != "seat":
            return self.kind == "table"
        guild = self.game.state.guilds.get(who) if self.game else None
        return who != TABLE_ONLY and (
            who == ANYONE or who in self.guilds or bool(guild and guild.player.rival)
        )

    # What screens tell the table

    def send(self, command: commands.Command, then: "Callable[[Future[Any]], object] | None" = None) -> None:
        """`then` gets the finished future, on the viewer's thread, once the view shows the outcome."""
        future = self.table.send(command)
        if then:
            future.add_done_callback(partial(self._finished, then))

    def _finished(self, then: Callable[[Any], object], future: "Future[Any]") -> None:
        self._results.append((then, future))
        self._wake()

    def call(self, job: Callable[[Any], Any], then: Callable[[Any], object] | None = None) -> None:
        """Runs `job(controller)` where it may wait on the disk, and hands its result to `then`."""
        self.send(commands.Call(job), partial(self._result, then))

    def work(self, job: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """As `call`, for what is too slow even for the table's thread."""
        done = _worker.submit(copy_context().run, job)
        done.add_done_callback(partial(self._finished, partial(self._worked, then)))

    def _worked(self, then: Callable[[Any], object], future: "Future[Any]") -> None:
        if not isinstance(future.exception(), ValueError | OSError):
            future.result()  # a fault of ours, which nobody else has logged
        self._result(then, future)

    def _result(self, then: Callable[[Any], object] | None, future: "Future[Any]") -> None:
        error = future.exception()
        if isinstance(error, Refused):
            self.refuse(error)
        elif isinstance(error, ValueError | OSError):
            self.tell(_("That did not work"), str(error))
        elif error is None and then:
            then(future.result())
            self.refresh()

    def answer(self, answer: Answer, *then: Answer) -> None:
        """`then` answers the questions that follow at once. The table's screen has refusals as notices."""
        if self.game:
            reply: commands.Command = commands.Reply(answer, self.game.question_id, then)
            if self.pick and isinstance(answer, PickMany | Equip):
                reply = commands.Choose(self.pick, answer)
            self.send(reply, None if self.kind == "table" else partial(self._result, None))

    def undo(self) -> None:
        self.send(commands.Undo())

    def redo(self) -> None:
        self.send(commands.Redo())

    def change_settings(self, changes: Mapping[str, object]) -> None:
        self.send(commands.ChangeSettings(changes), partial(self._result, None))

    # Getting about

    def open(self, layer: Layer) -> None:
        self._opened.append(layer)
        self.hold_taps()

    def back(self) -> None:
        if self._opened:
            self._opened.pop().leave()
            self.hold_taps()

    def close_all(self) -> None:
        """Back to the question, or to the home screen when no game is open."""
        while self._opened:
            self.back()

    def refresh(self) -> None:
        """Only needed for a change that no action caused."""
        self._stale = True
        self._wake()

    def hold_taps(self) -> None:
        """For when something new appears under the finger."""
        self._fresh += 1
        self._moment += 1
        self.refresh()

    def game_buttons(self) -> tuple[Part, ...]:
        if self.kind == "onlooker":
            return ()
        return (
            Button(icon="undo", on_tap=self.undo, enabled=self.view.can_undo, who=ANYONE),
            Button(icon="menu", on_tap=lambda: self.open(self._routes.menu(self)), who=ANYONE),
        )

    def tell(self, title: str, text: str) -> None:
        self.open(Message(self.back, title, text))

    def confirm(self, title: str, text: str, label: str, action: Do, danger: bool = False) -> None:
        self.open(Message(self.back, title, text, label, action, danger))

    def choose(
        self,
        title: str,
        labels: Mapping[Any, str],
        on_choose: Callable[[Any], object],
        value: object = None,
        fleeting: bool = False,
    ) -> None:
        menu = Menu(self.back, title, labels, on_choose, value)
        menu.fleeting = fleeting
        self.open(menu)

    def ask_text(self, title: str, text: str, on_done: Callable[[str], object]) -> None:
        self.open(Keyboard(self.back, title, text, on_done, keys=self.kind == "table"))

    def why(self, rule: str) -> None:
        self.tell(_("Why?"), self.words.why(rule))

    def refuse(self, refused: Refused) -> None:
        why = partial(self.why, refused.rule) if refused.rule else None
        self.toast(self.words.refusal(refused), _("Why?"), why, "warning")

    def toast(self, text: str, label: str = "", action: Do | None = None, icon: str = "info") -> None:
        def act() -> None:
            self._close_toast()
            if action:
                action()

        button = Button(label, act, look="primary", width=FIT, name="toast-action") if action else None
        row = Row(
            Space(width=0), Icon(icon), Text(text, shorten=True), button or Icon("close", 16), Space(width=0)
        )
        toast = Tile(row, on_tap=self._close_toast, look="parchment", name="toast")
        self._toast = toast, self.clock() + TOAST_SECONDS * (2 if len(text) > 120 else 1)
        self.refresh()

    def _close_toast(self) -> None:
        self._toast = None
        self.refresh()

    # Keeping up with the table

    def _start_afresh(self, base: Callable[[], Layer]) -> None:
        self._opened.clear()
        with i18n.speaking(self.language):
            self._base = base()
        self.hold_taps()

    def _take_language(self) -> None:
        if self.kind == "table":
            i18n.set_language(self.settings.screen.language)

    def _follow(self, before: View) -> None:
        view = self.view
        if view.settings is not before.settings:
            self._take_language()
        if view.save != before.save:
            self.close_all()
        pick = self._pick_in(before)
        if self._taken_over not in view.picks.values():
            self._taken_over = None
        # The picks of others change the game too, but not this viewer's page.
        moved_on = self.pick != pick if pick or self.pick else view.game is not before.game
        if moved_on or _doubted(view) != _doubted(before):
            while any(layer.fleeting for layer in self._opened):
                self.back()
            if not self._opened:
                self.hold_taps()
        asking = [(each.automatic, not each.doubt) for each in (view, before)]
        if moved_on or view.game is not before.game or asking[0] != asking[1]:
            base = self._routes.base(self, self._base if before.save == view.save else None, before)
            if base is not self._base:
                self._base.leave()
                self._base = base
        news = view.events[before.told - view.told :] if view.told > before.told and view.game else ()
        if news and (layer := self._routes.announce(self, news)):
            self.open(layer)
        if not self._stale:
            self._stale = (
                replace(view, serial=before.serial, frame=before.frame, activity=before.activity) != before
            )

    def _build(self) -> Page:
        self._seal = seal = Seal()
        layers = [self._base, *self._opened]
        under, top = next(layer for layer in reversed(layers) if not layer.floats), self.top
        stopper = next((notice for notice in self.view.notices if notice.stops_play), None)
        over = self._stop_sign(stopper) if stopper else None if top is under else top.build()
        body = seal.part(under.build(), under.who, self.may if over is None else lambda _who: False)
        dialog = over and seal.part(over, top.who, self.may)
        toast = self._toast and seal.part(self._toast[0], ANYONE, self.may)
        self.pictures.sweep()
        view, facing = self.view, None if over and (over.width or 0) >= WIDE else under.facing()
        asked = view.doubt or (view.game and view.game.question)
        return Page(
            screen=type(top).__name__,
            language=i18n.language(),
            moment=self._moment,
            fresh=self._fresh,
            waits_for=asked.who if asked else "",
            facing=self._facing(facing),
            body=body,
            dialog=dialog,
            toast=toast,
            actions=tuple([offer.action for offer in seal.offers.values()]),
        )

    def _facing(self, own: int | None) -> int:
        """Only the play screen has a layout for the side seats. The others turn to the bottom or the top."""
        if self.kind != "table" or not self.settings.screen.face_seat:
            return 0
        if own is not None:
            return own
        seat, guild = self._base.facing(), self.game and self.game.state.guilds.get(self._base.who)
        return 2 if 2 in (seat, guild and guild.player.seat) else 0

    def _stop_sign(self, notice: Notice) -> Part:
        title = Text(_("The game is paused"), "title", height=40)
        text = Text(notices.notice(self.words, notice))
        close = Button(_("OK"), partial(self.send, commands.Dismiss(notice.id)), look="primary", name="ok")
        return Panel(title, text, close, look="parchment", pad=16, width=600, height=320)

    def _tell_notices(self) -> None:
        for notice in self.view.notices if self.kind != "onlooker" else ():
            if notice.id in self._told or notice.stops_play:
                continue
            if not notice.refused:
                text = notices.notice(self.words, notice)
                self.toast(text, _("More"), partial(self.tell, _("Notice"), text), "warning")
            elif self.kind == "table":
                self.refuse(notice.refused)
        self._told = {notice.id for notice in self.view.notices}


def _doubted(view: View) -> int | None:
    return view.doubt.id if view.doubt else None
