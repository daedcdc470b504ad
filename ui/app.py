"""The touchscreen's shell: which screen is on show, and its line to the table."""

import logging
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, Protocol

from hardware.machine import set_backlight
from hardware.watchdog import Watchdog
from table.controller import commands
from table.controller.view import Notice, View
from table.rules.answers import Answer
from table.rules.game import Game
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.settings import Settings
from ui import litter, screens
from ui.i18n import _, set_language
from ui.play.screen import PlayScreen
from ui.text import Words, notices
from ui.widgets import Button, Dialog, Panel, Part, Screen, Text
from ui.widgets.buttons import Action
from ui.widgets.dialogs import Menu, Message
from ui.widgets.keyboard import Keyboard
from ui.widgets.stage import Stage, Toast, Veil

log = logging.getLogger(__name__)

DOUBLE_TAP = 0.4  # seconds for which a new question or screen takes no touch: nobody has read it yet
TOAST_SECONDS = 6.0
DIMMED = 0.15


class Table(Protocol):
    """The controller, on its own thread or not."""

    on_view: Callable[[View], None]
    watchdog: Watchdog

    @property
    def view(self) -> View: ...

    def send(self, command: commands.Command) -> "Future[Any]": ...


class App:
    def __init__(
        self, table: Table, clock: Callable[[], float] = time.monotonic, wake: Action = lambda: None
    ) -> None:
        """`wake` is called, on any thread, whenever `update` has work to do."""
        self.table, self.clock, self._wake = table, clock, wake
        self.view = table.view
        self.stage = Stage(self._admits)
        self.dimmed = False
        self.on_demo: Action | None = None
        self.random = Random()  # for what the players leave to chance
        self._opened: list[Screen] = []
        self._results: deque[tuple[Callable[[Any], object], Future[Any]]] = deque()
        self._told: set[int] = set()
        self._stale = True
        self._active_at = clock()
        self._deaf_until = self._toast_until = 0.0
        self._take_settings()
        self._base = self._route(None)
        litter.take_over()
        table.on_view = lambda _view: self._woken()

    def _woken(self) -> None:
        self._wake()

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
    def top(self) -> Screen:
        return self._opened[-1] if self._opened else self._base

    # What screens tell the table

    def send(self, command: commands.Command, then: "Callable[[Future[Any]], object] | None" = None) -> None:
        """`then` gets the finished future, on the screen's thread, once the view shows the outcome."""
        future = self.table.send(command)
        if then:
            future.add_done_callback(partial(self._finished, then))

    def _finished(self, then: Callable[[Any], object], future: "Future[Any]") -> None:
        self._results.append((then, future))
        self._wake()

    def call(self, job: Callable[[Any], Any], then: Callable[[Any], object] | None = None) -> None:
        """Runs `job(controller)` where it may wait on the disk, and hands its result to `then`."""

        self.send(commands.Call(job), partial(self._result, then))

    def _result(self, then: Callable[[Any], object] | None, future: "Future[Any]") -> None:
        error = future.exception()
        if isinstance(error, ValueError | OSError):
            self.tell(_("That did not work"), str(error))
        elif error is None and then:
            then(future.result())
            self.refresh()

    def answer(self, answer: Answer, then: "Callable[[Future[Any]], object] | None" = None) -> None:
        if self.game:
            self.send(commands.Reply(answer, self.game.question_id), then)

    def undo(self) -> None:
        self.send(commands.Undo())

    def redo(self) -> None:
        self.send(commands.Redo())

    def change_settings(self, changes: Mapping[str, object]) -> None:
        self.send(commands.ChangeSettings(changes), partial(self._result, None))

    # Getting about

    def open(self, screen: Screen) -> None:
        self._opened.append(screen)
        self._moved()

    def back(self) -> None:
        if self._opened:
            self._opened.pop().leave()
            self._moved()

    def close_all(self) -> None:
        """Back to the question, or to the home screen when no game is open."""
        while self._opened:
            self.back()

    def refresh(self) -> None:
        self._stale = True
        self._wake()

    def hold_taps(self) -> None:
        """For when something new appears under the finger."""
        self._deaf_until = self.clock() + DOUBLE_TAP

    def _moved(self) -> None:
        self.hold_taps()
        self.refresh()

    def game_buttons(self) -> tuple[Part, Part]:
        undo = Button(icon="undo", on_tap=self.undo, enabled=self.view.can_undo)
        return undo, Button(icon="menu", on_tap=lambda: self.open(screens.menu(self)))

    def tell(self, title: str, text: str) -> None:
        self.open(Message(self, title, text))

    def confirm(self, title: str, text: str, label: str, action: Action, danger: bool = False) -> None:
        self.open(Message(self, title, text, label, action, danger))

    def choose(
        self,
        title: str,
        labels: Mapping[Any, str],
        on_choose: Callable[[Any], object],
        value: object = None,
        fleeting: bool = False,
    ) -> None:
        menu = Menu(self, title, labels, on_choose, value)
        menu.fleeting = fleeting
        self.open(menu)

    def ask_text(self, title: str, text: str, on_done: Callable[[str], object]) -> None:
        self.open(Keyboard(self, title, text, on_done))

    def why(self, rule: str) -> None:
        self.tell(_("Why?"), self.words.why(rule))

    def refuse(self, refused: Refused) -> None:
        why = partial(self.why, refused.rule) if refused.rule else None
        self.toast(self.words.refusal(refused), _("Why?"), why, "warning")

    def toast(self, text: str, label: str = "", action: Action | None = None, icon: str = "info") -> None:
        self.stage.toasts.show(Toast(text, icon, self.stage.toasts.show, label, action))
        self._toast_until = self.clock() + TOAST_SECONDS * (2 if len(text) > 120 else 1)

    def fail(self, error: BaseException) -> None:
        """A fault of ours. The table has every answer, so only the screens start afresh."""
        log.error("the screen failed", exc_info=error)
        in_building = self._stale and not self._opened
        self._opened.clear()
        self._base = _Broken(self) if in_building else self._route(None)
        self.tell(
            _("Something went wrong"),
            _("Nothing is lost: the game is still at its last question. The log has the details.")
            + f"\n\n{type(error).__name__}: {str(error)[:200]}",
        )

    # Keeping up with the table

    def update(self) -> None:
        """Shows whatever has changed. Call it before each frame that `wake` asked for."""
        results = [self._results.popleft() for _number in range(len(self._results))]
        before, self.view = self.view, self.table.view
        if self.view is not before:
            self._follow(before)
        for then, future in results:
            then(future)
        self._tell_notices()
        if self._stale:
            self._build()
            self._stale = False

    def tick(self) -> None:
        """Call it a few times a second."""
        now, minutes = self.clock(), self.settings.screen.dim_after_minutes
        if self.stage.toasts.parts and now >= self._toast_until:
            self.stage.toasts.show()
        if minutes and not self.dimmed and now - self._active_at >= minutes * 60:
            self._dim(True)
        self.top.tick()
        litter.sweep()

    def _follow(self, before: View) -> None:
        view = self.view
        if view.settings != before.settings:
            self._take_settings()
        if view.activity != before.activity or view.game is not before.game:
            self._stir()
        if view.save != before.save:
            self.close_all()
        if _asked(view) != _asked(before):
            while any(screen.fleeting for screen in self._opened):
                self.back()
            if not self._opened:
                self.hold_taps()
        if view.game is not before.game or (view.automatic, not view.doubt) != (
            before.automatic,
            not before.doubt,
        ):
            self._base = self._route(before)
        if replace(view, serial=before.serial, frame=before.frame, activity=before.activity) != before:
            self._stale = True

    def _route(self, before: View | None) -> Screen:
        """The screen for the present question. One that is still right keeps its half-made choices."""
        game = self.game
        kept = self._base if before and before.save == self.view.save else None
        if game is None:
            return screens.home(self)
        disputed = game.state.phase == "result" and self.view.doubt is not None  # has it really been won?
        same = before and before.game and before.game.question == game.question
        if game.state.phase == "result" and disputed != isinstance(kept, PlayScreen):
            same = False
        if kept and same and not isinstance(kept, _Broken):
            return kept
        screen = None if disputed else screens.for_question(self, game.question)
        if screen is None and isinstance(kept, PlayScreen):
            return kept
        if before:
            self._base.leave()
        return screen or PlayScreen(self)

    def _build(self) -> None:
        shown = [self._base, *self._opened]
        first = max(number for number, screen in enumerate(shown) if not isinstance(screen, Dialog))
        parts = [shown[first].build()]
        if self.top is not shown[first]:
            parts.append(Veil(self.top.build(), self.back))
        if stopper := next((notice for notice in self.view.notices if notice.stops_play), None):
            parts.append(Veil(self._stop_sign(stopper), None))
        self.stage.screens.show(*parts)

    def _stop_sign(self, notice: Notice) -> Part:
        title = Text(_("The game is paused"), "title", height=40)
        text = Text(notices.notice(self.words, notice))
        close = Button(_("OK"), partial(self.send, commands.Dismiss(notice.id)), look="primary", name="ok")
        return Panel(title, text, close, look="parchment", pad=16, width=600, height=320)

    def _tell_notices(self) -> None:
        for notice in self.view.notices:
            if notice.id in self._told or notice.stops_play:
                continue
            if notice.refused:
                self.refuse(notice.refused)
            else:
                text = notices.notice(self.words, notice)
                self.toast(text, _("More"), partial(self.tell, _("Notice"), text), "warning")
        self._told = {notice.id for notice in self.view.notices}

    def _take_settings(self) -> None:
        set_language(self.settings.screen.language)
        self._dim(False)

    def _admits(self, _touch: Any) -> bool:
        if self.dimmed:
            self.hold_taps()
        self._stir()
        return self.clock() >= self._deaf_until

    def _stir(self) -> None:
        self._active_at = self.clock()
        if self.dimmed:
            self._dim(False)

    def _dim(self, dimmed: bool) -> None:
        self.dimmed = dimmed
        level = self.settings.screen.brightness / 100 * (DIMMED if dimmed else 1)
        self.stage.shade.darken(0 if set_backlight(level) else 0.85 * (1 - level))


def _asked(view: View) -> object:
    return view.game and (view.game.question_id, view.doubt and view.doubt.id)


class _Broken(Screen):
    """Stands in for a screen that cannot be built, so that there is always a way on."""

    def build(self) -> Part:
        text = _("This screen could not be shown. Undo the last step, or leave the game: it is saved.")
        undo = Button(_("Undo"), self.app.undo, "undo", enabled=self.app.view.can_undo)
        leave = Button(_("Leave the game"), partial(self.app.send, commands.CloseGame()), "home")
        return self.page(
            _("Something went wrong"), Panel(Text(text), look="parchment"), undo, leave, back=False
        )
