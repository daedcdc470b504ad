"""The play screen: the map on the left; the guilds, the prompt and its answers on the right."""

from functools import partial
from typing import TYPE_CHECKING, Any

from table.content.drawing import position
from table.controller import commands
from table.evidence.doubts import Doubt
from table.rules import questions
from ui.i18n import _
from ui.play.action import AskAction
from ui.play.ask import Ask, Showing
from ui.play.board import POINT, RISK, Arrow, BoardMap, Mark
from ui.play.camera import DiceFixer
from ui.play.choices import AskFigure, AskReveal, AskSpace, AskThing
from ui.play.doubts import guess_bar, options_at, show_doubt
from ui.play.motion import Motion
from ui.play.payback import AskPayback
from ui.play.placing import AskPlaces, AskRest
from ui.play.prompt import Prompt
from ui.play.roll import AskRoll
from ui.play.status import News, guild_strip, toolbar
from ui.widgets import Button, Column, Emblem, Part, Row, Screen, Stack, theme

if TYPE_CHECKING:
    from ui.app import App

MAP_WIDTH = 480
ASKS: dict[type[questions.Question], type[Ask[Any]]] = {
    questions.ChooseAction: AskAction,
    questions.Payback: AskPayback,
    questions.Roll: AskRoll,
    questions.Reveal: AskReveal,
    questions.Resting: AskRest,
    questions.PlaceHeroes: AskPlaces,
    questions.ChooseSpace: AskSpace,
    questions.ChooseFigure: AskFigure,
    questions.ChooseCard: AskThing,
    questions.ChooseToken: AskThing,
    questions.Offer: AskThing,
}


class PlayScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.motion, self.fixer = Motion(app.clock), DiceFixer(app)
        self.told = app.view.told
        self.set_aside = 0  # the doubt that the players answer by touch instead
        self.opened: object = None  # what the guess is about that the players have opened
        self.narrowed = 0, ""  # a doubt, and the space that was touched for it
        self._ask: Ask[Any] | None = None

    @property
    def ask(self) -> Ask[Any]:
        """Made anew whenever the game changes."""
        app = self.app
        if self._ask is None or self._ask.referee is not app.referee:
            assert app.game and app.game.question
            self._ask = ASKS.get(type(app.game.question), Ask)(app, app.game.question)
            new = app.view.told - self.told
            self.motion.start(app.referee, app.view.events[-new:] if new else ())
            self.told = app.view.told
        return self._ask

    @property
    def doubt(self) -> Doubt | None:
        view = self.app.view
        opened = next((each for each in view.guesses if each.about == self.opened), None)
        return opened or (view.doubt if view.doubt and view.doubt.id != self.set_aside else None)

    def _open(self, doubt: Doubt) -> None:
        self.change(opened=doubt.about)()
        self.app.hold_taps()

    def build(self) -> Part:
        app, showing = self.app, self._showing()
        for space in app.view.stalled:
            showing.marks[space] = Mark(RISK, icon="camera")
        for chore in app.view.chores:
            if chore.origin and chore.space:
                showing.arrows.append(Arrow((chore.origin, chore.space)))
            else:
                showing.marks.setdefault(
                    chore.origin or chore.space, Mark(POINT, icon="plus" if chore.space else "minus")
                )
        crowded = any(part and part.wanted[1] is None for part in showing.controls)
        side = Column(
            guild_strip(app),
            None if showing.prompt == "" else self._prompt(showing),
            None if crowded else guess_bar(app, self._open),
            None if crowded else News(app),
            *showing.controls,
            toolbar(app),
            pad=5,
            gap=5,
        )
        return Row(self._map(showing), side, gap=0)

    def _showing(self) -> Showing:
        view, ask = self.app.view, self.ask
        if doubt := self.doubt:
            space = self.narrowed[1] if self.narrowed[0] == doubt.id else ""
            showing = show_doubt(self.app, doubt, self.fixer, space, self.bookmarks[f"{doubt.id}{space}"])
            if doubt is not view.doubt:
                showing.controls.append(Button(_("Leave it"), self.change(opened=None), "back", name="leave"))
            return showing
        if view.automatic and not isinstance(ask, AskRoll):
            return Showing(prompt=_("The table is playing…"))
        return ask.show()

    def _prompt(self, showing: Showing) -> Part:
        app, question = self.app, self.ask.question
        guild, rule = showing.who or question.who, showing.rule or question.rule
        player = app.referee.state.guilds[guild].player if guild else None
        return Prompt(
            guild,
            app.words.player(guild) if guild else _("Everyone"),
            showing.prompt or app.words.prompt(question),
            partial(app.why, rule) if rule else None,
            question.for_monsters and guild == question.who,
            player.seat if player and not player.rival and app.settings.screen.face_seat else 0,
        )

    def _map(self, showing: Showing) -> Part:
        referee = self.app.referee
        if not referee.scene.scenario:
            return _Desk(Emblem(self.ask.question.who, 200), showing.sheet, False)
        board = BoardMap(
            referee,
            self._on_space,
            marks=showing.marks,
            arrows=showing.arrows,
            rings=showing.rings,
            motion=self.motion,
        )
        low = bool(showing.keep_in_sight) and position(showing.keep_in_sight)[1] >= board.plan.rows / 2
        return _Desk(board, showing.sheet, sheet_on_top=low)

    def _on_space(self, space: str) -> None:
        view = self.app.view
        if doubt := self.doubt:
            picked = options_at(doubt, space)
            if len(picked) == 1:
                self.app.send(commands.Settle(doubt.id, picked[0]))
            elif picked:
                self.change(narrowed=(doubt.id, space))()
            elif self.app.referee.state.phase != "result":
                self.change(set_aside=doubt.id, opened=None)()
        elif view.automatic:
            Ask.on_space(self.ask, space)
        else:
            self.ask.on_space(space)


class _Desk(Stack):
    """The map, and a sheet over the half of it that matters less."""

    def __init__(self, under: Part, sheet: Part | None, sheet_on_top: bool) -> None:
        super().__init__(under, sheet, width=MAP_WIDTH)
        self.sheet, self.sheet_on_top = sheet, sheet_on_top

    def arrange(self) -> None:
        self.parts[0].place(*self.box)
        if self.sheet:
            edge = theme.px(5)
            width, room = self.width - 2 * edge, self.height - 2 * edge
            height = min(self.sheet.length(1, width) or room, room)
            self.sheet.place(
                self.x + edge, self.y + edge + (room - height) * self.sheet_on_top, width, height
            )

    def on_touch_down(self, touch: Any) -> bool:
        if self.sheet and self.sheet.collide_point(*touch.pos):
            self.sheet.on_touch_down(touch)
            return True
        return bool(super().on_touch_down(touch))
