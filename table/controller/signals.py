"""The game as lights, lamps and sounds."""

from collections.abc import Iterable, Sequence

from table.content.drawing import position
from table.controller.play import Play
from table.controller.view import TrayState
from table.devices import Devices
from table.evidence.doubts import Chore, Doubt
from table.evidence.pieces import Places, places
from table.evidence.pointing import Proposal
from table.lights import GUILD_COLOURS
from table.rules import events as told
from table.rules.answers import Answer
from table.rules.board import routes
from table.rules.campaign import progress
from table.rules.combat import reach
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import (
    ChooseAction,
    ChooseFigure,
    ChooseSpace,
    Payback,
    PlaceHeroes,
    Question,
    Resting,
    Reveal,
)
from table.saves import Source
from vision.board.calibration import Calibration

ON_SPACES = (
    "reach",
    "targets",
    "proposed",
    "point",
    "guard-warning",
    "guard-attack",
    "payback",
    "wrong-move",
)
TRAY = ("tray-waiting", "tray-reading", "tray-unsure")
LOUDEST_FIRST = ("victory", "quest", "death", "alarm", "hit", "turn", "proposed", "accepted")


class Signals:
    def __init__(self, play: Play, devices: Devices) -> None:
        self.pointed: Sequence[str] = ()
        self._play, self._devices, self._lights = play, devices, devices.lights
        self._places = places(play.game)
        self._shown: object = None
        self._size = (0, 0)
        self._heard: set[object] = set()
        self._tunes: set[str] = set()
        self._proposal: Proposal | None = None
        self._followed: Calibration | None = None

    def answered(self, question: Question, answer: Answer, events: list[Event], by: Source) -> None:
        self.pointed = ()
        now = places(self._play.game)
        if by in ("camera", "button"):
            self._tunes.add("accepted")
        self._places |= now  # the dead keep their last place, to flash when the news comes
        for event in events:
            self._cue(event, self._places)

    def jumped(self) -> None:
        self._places, self._shown = places(self._play.game), None
        self._lights.clear("hit", "crit", "death", "spawn", "quest")

    def follow(self, calibration: Calibration, home: Calibration | None) -> None:
        """The lights point at spaces wherever the map lies. A board that only trembles changes nothing."""
        old, corners = self._followed, [(0, 0), (9, 9)]
        if old is None or abs(old.to_grid(calibration.to_pixels(corners)) - corners).max() > 0.2:
            self._followed = calibration
            self._lights.follow(calibration, home)

    def close(self) -> None:
        self._lights.clear()
        self._lights.follow(None)
        self._devices.light_buttons()

    def step(
        self,
        doubt: Doubt | None,
        doubts: Sequence[Doubt],
        chores: Sequence[Chore],
        tray: TrayState,
        automatic: bool,
        hints: bool,
        stalled: Sequence[str],
        proposal: Proposal | None,
    ) -> None:
        """What was passed over is heard like a question, though it needs no answer."""
        heard: set[object] = {each.about for each in doubts if each is doubt or each.forgotten}
        if proposal and proposal is not self._proposal:
            self._tunes.add("proposed")
        self._proposal = proposal
        if heard - self._heard:
            self._devices.sound("wrong" if doubt and doubt.kind == "illegal" else "question")
        elif self._tunes:
            self._devices.sound(min(self._tunes, key=LOUDEST_FIRST.index))
        self._heard = heard
        self._tunes.clear()
        state = (
            self._play.saved.revision,
            doubt,
            chores,
            tray,
            automatic,
            hints,
            self.pointed,
            stalled,
            proposal,
        )
        if state != self._shown:
            self._shown = state
            self._show_players(doubt, automatic)
            self._show_spaces(doubt, chores, hints and not automatic, stalled)
            self._lights.clear(*(effect for effect in TRAY if effect != f"tray-{tray}"))
            if f"tray-{tray}" in TRAY:
                self._lights.show(f"tray-{tray}")

    def _cue(self, event: Event, where: Places) -> None:
        match event:
            case told.TurnStarted():
                self._tunes.add("turn")
            case told.Attacked(why="guard" | "ambush" | "mine" | "payback"):
                self._tunes.add("alarm")
            case told.Rolled() if event.crits and event.purpose != "spawn":
                self._lights.show("crit")
            case told.Wounded() if event.wounds and event.figure in where:
                self._lights.show("hit", spaces=[position(where[event.figure])])
                self._tunes.add("hit")
            case told.Killed():
                self._lights.show("death")
                self._tunes.add("death")
            case told.Placed(why="spawn" | "summon" | "ambush"):
                self._lights.show("spawn", spaces=[position(event.space)])
            case told.QuestCompleted():
                self._lights.show("quest", GUILD_COLOURS[event.guild])
                self._tunes.add("quest")
            case told.ScenarioWon() | told.CampaignWon():
                self._tunes.add("victory")

    def _show_players(self, doubt: Doubt | None, automatic: bool) -> None:
        game = self._play.game
        state, question = game.state, game.question
        who = (doubt.who if doubt else "") or (question.who if question else "")
        seats = {guild: each.player.seat for guild, each in state.guilds.items()}
        if who in seats:
            self._lights.show("turn", GUILD_COLOURS[who], seats[who])
        else:
            self._lights.clear("turn")
        asked = [seat for guild, seat in seats.items() if who in (guild, "")]
        self._devices.light_buttons(*(asked if question and not automatic else ()))
        winner = progress.winner(state) if state.phase == "over" else ""
        if winner := winner or (state.scene.winner if state.phase in ("result", "over") else ""):
            self._lights.show("victory", GUILD_COLOURS[winner])
        else:
            self._lights.clear("victory")

    def _show_spaces(
        self, doubt: Doubt | None, chores: Sequence[Chore], hints: bool, stalled: Sequence[str]
    ) -> None:
        game = self._play.game
        cues: dict[str, Iterable[str]] = {}
        if game.state.phase in ("set_up", "turn") and game.state.scene.scenario:
            plan = game.referee.board.plan
            if self._size != (plan.columns, plan.rows):
                self._size = (plan.columns, plan.rows)
                self._lights.set_board(*self._size)
            cues = _of_attack(game) | _of_question(game, hints)
            if self.pointed or chores:
                cues["point"] = self.pointed or [chore.space or chore.origin for chore in chores]
            if proposal := self._proposal:
                cues |= {"reach": (), "guard-warning": (), "targets": ()}
                cues["reach" if proposal.meaning.kind == "reach" else "proposed"] = proposal.spaces
            cues["wrong-move"] = stalled
            if doubt and doubt.kind in ("illegal", "difference"):
                cues["wrong-move"] = doubt.spaces
                cues["point"] = [each.space for each in doubt.seen]
        for effect in ON_SPACES:
            if spaces := {position(space) for space in cues.get(effect, ()) if space}:
                self._lights.show(effect, spaces=spaces)
            else:
                self._lights.clear(effect)


def _of_attack(game: Game) -> dict[str, Iterable[str]]:
    attack = game.referee.turn.attack if game.state.phase == "turn" else None
    if attack is None:
        return {}
    targets = [target.space for target in attack.targets]
    if attack.why == "action":
        return {"targets": targets}
    return {"payback" if attack.why == "payback" else "guard-attack": [attack.attacker.space, *targets]}


def _of_question(game: Game, hints: bool) -> dict[str, Iterable[str]]:
    referee = game.referee
    match question := game.question:
        case ChooseAction() if question.active and hints:
            hero = referee.figures[question.active]
            ways = (
                routes.routes(referee, hero, question.points[hero.id]) if hero.id in question.points else []
            )
            attacks = reach.attacks(referee, hero) if hero.id in question.heroes else ()
            unguarded = {way.end for way in ways if not way.guards}
            return {
                "reach": unguarded,
                "guard-warning": {way.end for way in ways} - unguarded,
                "targets": [referee.figures[attack.target].space for attack in attacks],
            }
        case Payback():
            return {"payback": [referee.figures[monster].space for monster in question.monsters]}
        case ChooseSpace():
            return {"reach": question.options}
        case ChooseFigure():
            return {"targets": [referee.figures[f].space for f in question.options if f in referee.figures]}
        case PlaceHeroes(spaces=open_to) | Resting(returns=open_to):
            return {"reach": [space for spaces in open_to.values() for space in spaces]}
        case Reveal():
            return {"point": [question.space]}
    return {}
