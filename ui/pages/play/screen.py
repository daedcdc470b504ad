"""The play screen: the map, the guilds, the prompt and its answers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from table.controller import commands
from table.evidence.doubts import Doubt
from table.rules import events, questions
from table.rules.answers import Done
from ui.i18n import _
from ui.pages import finding
from ui.pages.board import board_map, motion_of
from ui.pages.build import Button, Column, Row
from ui.pages.lookup.figures import HeroButton
from ui.pages.lookup.sheets import GuildSheet
from ui.pages.parts import ANYONE, FIT, Arrow, Emblem, Group, Mark, Motion, Part
from ui.pages.play import banners, result, rivals, status
from ui.pages.play.action import AskAction
from ui.pages.play.ask import Ask, Showing
from ui.pages.play.camera import DiceFixer
from ui.pages.play.choices import AskFigure, AskReveal, AskSpace, AskThing
from ui.pages.play.doubts import guess_bar, options_at, other_guesses, show_doubt
from ui.pages.play.payback import AskPayback
from ui.pages.play.placing import AskPlaces, AskRest
from ui.pages.play.roll import AskRoll
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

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
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.fixer, self.motion = DiceFixer(viewer), Motion()
        self.told = viewer.view.told
        self.result: Sequence[events.Event] = ()
        self.result_until = 0.0
        self.set_aside = 0  # the doubt that the players answer by touch instead
        self.opened: object = None  # what the guess is about that the players have opened
        self.narrowed = 0, ""  # a doubt, and the space that was touched for it
        self.seat = 0  # of the last person whose turn it was
        self.put_away: object = None  # the proposal or lesson that was touched, or the question put off
        self._ask: Ask[Any] | None = None

    @property
    def ask(self) -> Ask[Any]:
        """Made anew whenever the game changes. Whoever is not asked only sees the dice."""
        viewer = self.viewer
        if self._ask is None or self._ask.game is not viewer.game:
            assert viewer.game and viewer.game.question
            question = viewer.game.question
            asked = viewer.may(question.who) or isinstance(question, questions.Roll)
            self._ask = (ASKS.get(type(question), Ask) if asked else Ask)(viewer, question)
            self._follow(viewer.view.told - self.told)
        return self._ask

    def _follow(self, new: int) -> None:
        view, referee = self.viewer.view, self.viewer.referee
        happened, self.told = view.events[-new:] if new else (), view.told
        self.motion = motion_of(referee, happened, view.told) if new else Motion()
        if outcome := result.outcome(view.events, new):
            self.result, self.result_until = outcome, self.viewer.clock() + result.SECONDS
        elif not new or any(isinstance(event, events.Activated | events.Moved) for event in happened):
            self.result = ()

    def tick(self) -> None:
        if self.result and self.viewer.clock() >= self.result_until:
            self.result = ()
            self.viewer.refresh()

    def facing(self) -> int:
        """Whose turn it is, not who is asked: a screen that spun for each defense would be no help."""
        referee = self.viewer.referee
        guild = referee.state.guilds.get(
            referee.scene.active if referee.state.phase == "turn" else self.ask.question.who
        )
        if guild and not guild.player.rival:
            self.seat = guild.player.seat
        return 0 if self.viewer.view.way_round else self.seat

    @property
    def doubt(self) -> Doubt | None:
        view = self.viewer.view
        opened = next((each for each in view.guesses if each.about == self.opened), None)
        aside = view.doubt and view.doubt.id == self.set_aside and self.viewer.referee.state.phase != "result"
        return opened or (None if aside else view.doubt)

    def open(self, doubt: Doubt) -> None:
        self.opened, self.set_aside = doubt.about, 0
        self.viewer.hold_taps()

    def build(self) -> Part:
        viewer, showing = self.viewer, self._showing()
        if self.put_away != "way_round" and (
            asked := finding.way_round(self, self.change(put_away="way_round"))
        ):
            return asked
        if proposal := viewer.view.proposal:
            colour = "reach" if proposal.meaning.kind == "reach" else "aim"
            showing.marks = {space: showing.marks.get(space, Mark(colour)) for space in proposal.spaces}
            if proposal.meaning.kind in ("attack", "roll") and len(proposal.spaces) == 2 and not self.doubt:
                showing.marks, showing.rings = dict.fromkeys(proposal.spaces, Mark(colour)), {}
                showing.arrows = [Arrow(proposal.spaces, "aim", dotted=True)]
        for space in viewer.view.stalled:
            showing.marks[space] = Mark("risk", icon="camera")
        for chore in viewer.view.chores:
            if chore.origin and chore.space:
                showing.arrows.append(Arrow((chore.origin, chore.space)))
            elif viewer.view.hold != "line_up":
                mark = Mark("point", icon="plus" if chore.space else "minus")
                showing.marks.setdefault(chore.origin or chore.space, mark)
        controls = [part for part in showing.controls if part]
        crowded = any(part.height is None for part in controls)
        who = (
            ANYONE if self.doubt else showing.who or self.ask.question.who
        )  # anyone may have seen what happened
        bar = None if crowded else guess_bar(viewer, self.open)
        parts = (
            self._map(showing),
            showing.sheet and replace(showing.sheet, role="sheet", who=who),
            self._banner(),
            status.guild_strip(viewer),
            None if showing.prompt == "" else self._prompt(showing),
            bar,
            None if crowded else status.news(viewer),
            Column(*controls, height=None if crowded else FIT, gap=5, who=who, role="controls")
            if controls
            else None,
            status.toolbar(viewer, None if bar else other_guesses(viewer, self.open, self.doubt)),
        )
        return Group("column", tuple([part for part in parts if part]), role="desk")

    def _banner(self) -> Part | None:
        viewer, proposal, lesson = self.viewer, self.viewer.view.proposal, self.viewer.view.lesson
        if proposal and proposal != self.put_away and proposal.meaning.kind != "reach":
            return banners.proposal(viewer, proposal, self.change(put_away=proposal))
        if self.result:
            return result.banner(viewer, self.result, self.change(result=()))
        return banners.lesson(viewer, self.change(put_away=lesson)) if lesson != self.put_away else None

    def _showing(self) -> Showing:
        viewer, ask = self.viewer, self.ask
        if doubt := self.doubt:
            space = self.narrowed[1] if self.narrowed[0] == doubt.id else ""
            showing = show_doubt(viewer, doubt, self.fixer, space, self.bookmark(f"{doubt.id}{space}"))
            if doubt != viewer.view.doubt:
                showing.controls.append(Button(_("Leave it"), self.change(opened=None), "back", name="leave"))
            elif viewer.referee.state.phase == "result":
                showing.controls.append(
                    Button(_("It is over anyway"), ask.answers(Done()), "trophy", name="done")
                )
            return showing
        if viewer.view.hold == "line_up":
            return rivals.line_up(viewer, self.bookmark("rivals"))
        if viewer.view.automatic and not isinstance(ask, AskRoll):
            return rivals.playing(viewer)
        showing = ask.show()
        if viewer.view.automatic:
            showing.controls = [rivals.pace(viewer)]
        elif not viewer.may(ask.question.who):
            showing.controls = [
                self._heroes(guild) for guild in viewer.referee.state.guilds if guild in viewer.guilds
            ]
        return showing

    def _heroes(self, guild: str) -> Part:
        viewer = self.viewer
        heroes = viewer.referee.heroes(guild)
        show = partial(viewer.open, GuildSheet(viewer, guild))
        return Row(*(HeroButton(viewer, hero, show, False) for hero in heroes), height=68, who=ANYONE)

    def _prompt(self, showing: Showing) -> Part:
        viewer, question = self.viewer, self.ask.question
        guild, rule = showing.who or question.who, showing.rule or question.rule
        text = showing.prompt or viewer.words.prompt(question)
        says_you = isinstance(question, questions.ChooseAction | questions.Resting)
        if says_you and not (showing.prompt or getattr(question, "active", "") or viewer.may(guild)):
            text = _("It is {player}'s turn.").format(player=viewer.words.player(guild))
        return status.prompt(viewer, guild, text, rule, question.for_monsters and guild == question.who)

    def _map(self, showing: Showing) -> Part:
        viewer = self.viewer
        if not viewer.referee.scene.scenario:
            return Emblem(self.ask.question.who, 200, role="map")
        return board_map(
            viewer,
            viewer.referee,
            marks=showing.marks,
            arrows=showing.arrows,
            rings=showing.rings,
            on_tap=self._on_space,
            motion=self.motion,
            picture=viewer.pictures.key(viewer.view.photos.board),
            in_sight=showing.keep_in_sight if showing.sheet else self._scene(showing),
        )

    def _scene(self, showing: Showing) -> str:
        """The space that matters most just now."""
        figures, proposal = self.viewer.referee.figures, self.viewer.view.proposal
        hurt = [each.figure for each in self.result if isinstance(each, events.Wounded | events.Rolled)]
        spaces = [figures[key].space for key in (*hurt, *showing.rings) if key in figures]
        return next(filter(None, (*(proposal.spaces if proposal else ()), *spaces, *showing.marks)), "")

    def _on_space(self, space: str) -> None:
        viewer, self.result = self.viewer, ()
        if doubt := self.doubt:
            picked = options_at(doubt, space)
            if len(picked) == 1:
                viewer.send(commands.Settle(doubt.id, picked[0]))
            elif picked:
                self.narrowed = doubt.id, space
            elif viewer.referee.state.phase != "result":
                self.set_aside, self.opened = doubt.id, None
        elif viewer.view.automatic or viewer.view.hold == "line_up":
            Ask.on_space(self.ask, space)
        else:
            self.ask.on_space(space)
