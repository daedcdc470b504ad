"""The legal answers that would explain a figure's move, best first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from table.bots import seats
from table.controller.implied import Stage
from table.controller.standing import Act, Standing, guild_of, is_stranger, places
from table.rules.answers import Answer, Move, PayBack, Pick, Put, Rest
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.game import Game
from table.rules.questions import ChooseAction, ChooseSpace, Payback, PlaceHeroes, Resting, Roll
from table.rules.rulebook import Refused


@dataclass(frozen=True)
class Explanation:
    act: Act
    figure: str  # who the piece is, if this is what happened
    answers: tuple[Answer, ...]
    route: Route | None
    safe: bool  # it may be taken unasked, if it is the only one
    passes: int
    complete: bool = True  # false if dice must be thrown before the move itself can be told


def explanations(stages: Sequence[Stage], standing: Standing, act: Act) -> list[Explanation]:
    found = []
    for figure, likely in _suspects(stages[0].game, standing, act):
        for stage in stages:
            ways = list(_ways(stage, figure, act.space))
            for answers, route in ways:
                # Only a rest lets a player put a dead hero back, so that needs no asking.
                returns = stage.passes[-1:] == (Rest(),) and stages[len(stage.passes) - 1].safe
                safe = likely and (stage.safe or (returns and any(isinstance(a, Put) for a in answers)))
                found.append(
                    Explanation(act, figure, (*stage.passes, *answers), route, safe, len(stage.passes))
                )
            if ways:
                break
        else:
            last = stages[-1]
            if likely and act.space and _spawning_before(last, figure):
                found.append(Explanation(act, figure, last.passes, None, last.safe, len(last.passes), False))
    if is_stranger(act.figure) and found:  # a rim can be misread, so it alone must not pass over a question
        nearest = min(each.passes for each in found)
        found = [replace(each, safe=each.safe and each.passes == nearest) for each in found]
    return sorted(found, key=lambda each: (not each.safe, each.passes))


def _spawning_before(stage: Stage, figure: str) -> bool:
    """The next player has moved, so the turn is over, but the monsters spawn first."""
    game = stage.game
    spawning = isinstance(game.question, Roll) and game.question.purpose == "spawn"
    return (
        bool(stage.passes)
        and spawning
        and guild_of(game, figure) == game.referee.left_of(game.state.scene.active)
    )


def _suspects(game: Game, standing: Standing, act: Act) -> Iterator[tuple[str, bool]]:
    """Who the piece may be, and whether the camera leaves that open."""
    guild = guild_of(game, act.figure)
    if is_stranger(act.figure):
        # A dead hero that seems to stand there still may have been taken off unseen.
        standing_on = standing.seen.keys() & places(game).keys() if guild else standing.seen.keys()
        absent = [figure for figure in game.state.figures if figure not in standing_on]
        alike = [figure for figure in absent if guild_of(game, figure) == guild]
        yield from ((figure, figure in alike) for figure in absent)
        return
    yield act.figure, True
    for mate in standing.mates(act):
        yield mate, act.origin in standing.mixed and guild_of(game, mate) == guild


def _ways(stage: Stage, figure: str, space: str) -> Iterator[tuple[tuple[Answer, ...], Route | None]]:
    game, question = stage.game, stage.game.question
    if stage.passes and (places(game).get(figure, "") == space or (not space and figure in _dying(game))):
        yield (), None
        return
    if question is None or not space or seats.table_decides(game.referee, question):
        return
    match question:
        case ChooseAction() if figure in question.points:
            for route in worthwhile(routes_to(game, figure, space)):
                yield (Move(figure, route.steps),), route
        case Payback() if figure in question.monsters:
            for route in worthwhile(routes_to(game, figure, space)):
                attacking = PayBack(figure, route.steps)
                yield (attacking if allows(game, attacking) else PayBack(figure, route.steps, False),), route
        case Resting() | PlaceHeroes() if allows(game, Put(figure, space)):
            yield (Put(figure, space),), None
        case ChooseSpace() if space in question.options:
            after = game.fork()
            after.answer(Pick(space))
            if places(after).get(figure) == space != places(game).get(figure):
                yield (Pick(space),), None


def _dying(game: Game) -> Sequence[str]:
    return list(game.referee.turn.dying) if game.state.phase == "turn" else ()


def movers(game: Game) -> dict[str, int]:
    """Who may move in answer to the present question, and how far."""
    match question := game.question:
        case ChooseAction():
            return question.points
        case Payback():
            referee, versus = game.referee, guild_of(game, question.hero)
            return {m: referee.monster_card(referee.figures[m], versus).move for m in question.monsters}
    return {}


def destinations(game: Game) -> Iterator[tuple[str, str]]:
    """Each figure and space that would answer the present question."""
    for figure, points in movers(game).items():
        yield from (
            (figure, route.end) for route in routes.routes(game.referee, game.referee.figures[figure], points)
        )
    match question := game.question:
        case PlaceHeroes(spaces=options) | Resting(returns=options):
            yield from ((hero, space) for hero, spaces in options.items() for space in spaces)
        case ChooseSpace() if question.figure:
            yield from ((question.figure, space) for space in question.options)


def routes_to(game: Game, figure: str, space: str) -> list[Route]:
    """A door that is worked on arriving takes a touch of its own, since the camera cannot tell."""
    every = routes.routes(game.referee, game.referee.figures[figure], movers(game)[figure])
    return [way for way in every if way.end == space and way.steps and not routes.is_door(way.steps[-1])]


def worthwhile(options: Sequence[Route]) -> list[Route]:
    """Without those that nobody would take. A detour for a token is told by stopping on it."""
    kept: list[Route] = []
    for route in sorted(options, key=lambda r: (len(r.steps), len(r.guards), len(r.hazards), len(r.doors))):
        if not any(_outdoes(better, route) for better in kept):
            kept.append(route)
    return kept


def _outdoes(one: Route, other: Route) -> bool:
    shorter = len(one.steps) < len(other.steps)
    return (
        Counter(one.guards) <= Counter(other.guards)
        and set(one.hazards) <= set(other.hazards)
        and set(one.doors) <= set(other.doors)
        and (set(one.pickups) <= set(other.pickups) if shorter else set(one.pickups) == set(other.pickups))
    )


def objection(stages: Sequence[Stage], act: Act) -> Refused | None:
    """Why a move is illegal; None if the rules have not come to a question that it could answer."""
    for stage in stages:
        game, question = stage.game, stage.game.question
        if act.figure in movers(game):
            return routes.why_not(
                game.referee, game.referee.figures[act.figure], act.space, movers(game)[act.figure]
            )
        if isinstance(question, ChooseAction) and act.figure == question.active:
            return Refused("move_is_over", act.figure)
        if isinstance(question, PlaceHeroes):
            return Refused("not_start", act.space)
        if (
            isinstance(question, Resting)
            and act.figure not in places(game)
            and guild_of(game, act.figure) == question.who
        ):
            return Refused("cannot_return", act.space)
    if act.figure in places(stages[0].game) and isinstance(
        stages[0].game.question, ChooseAction | Payback | Resting
    ):
        return Refused("not_your_hero", act.figure)
    return None


def allows(game: Game, answer: Answer) -> bool:
    try:
        game.check(answer)
    except Refused:
        return False
    return True
