"""What a piece that has moved can have been: a hero's move, a payback, a hero put on, or a push."""

from collections.abc import Iterator

from table.content.drawing import position as on_grid
from table.evidence import abilities, costs, meanings
from table.evidence.cardboard import spaces_of
from table.evidence.explanation import Claim, Explanation, Scene, Step
from table.evidence.lookahead import Position
from table.evidence.meanings import Meaning
from table.evidence.pieces import Pieces, rim_of
from table.rules.answers import Answer, Done, Move, PayBack, Put
from table.rules.board.geometry import apart
from table.rules.board.routes import Route
from table.rules.combat import reach
from table.rules.questions import ChooseAction, Payback, PlaceHeroes, Resting

FAR_ENOUGH = 6  # spaces: two more moves


def about(pieces: Pieces, label: str) -> tuple[object, ...]:
    return "piece", label, pieces.changed.get(label, 0.0)


def steps(line: Explanation, scene: Scene) -> Iterator[Step]:
    position, pieces, question = line.position, line.pieces, line.position.question
    if question is None or position.automatic:
        return
    walked = False
    for label, space in pieces.loose.items():
        for figure, cost, answer, meaning in _ways(position, pieces, label, space, scene):
            at = pieces.changed.get(label, scene.at)
            who = position.guilds.get(figure) or question.who
            claim = Claim(about(pieces, label), meaning, at, who, position.turn)
            yield Step(cost, (answer,), claim, "move", (figure, label))
            walked |= cost < costs.MISTAKEN
    if pieces.loose and not walked:
        yield from abilities.steps(line, scene, abilities.MOVING)
    if pieces.cardboard.loose and isinstance(question, ChooseAction | Payback):
        yield from _doors(line)
    if scene.hidden:
        yield from _unseen(line, scene)


def _doors(line: Explanation) -> Iterator[Step]:
    """Those that were turned by someone who has not moved."""
    position, cardboard = line.position, line.pieces.cardboard
    assert position.question
    for figure in position.movers:
        space = position.places[figure]
        if not any(space in spaces_of(fact) for fact in cardboard.loose):
            continue
        for route in position.routes(figure):
            if route.steps == route.doors and cardboard.loose.issuperset(route.doors):
                meaning = meanings.of_move(position.referee, figure, route)
                about = "door", route.doors, cardboard.at
                claim = Claim(about, meaning, cardboard.at, position.question.who, position.turn)
                yield Step(0, (_walk(position, figure, route),), claim, "move")


def _ways(
    position: Position, pieces: Pieces, label: str, space: str, scene: Scene
) -> Iterator[tuple[str, float, Answer, Meaning]]:
    def doubt_of(figure: str) -> float | None:
        return pieces.doubt_of(figure, position.guilds.get(figure, ""), label, scene.hidden)

    match position.question:
        case ChooseAction() | Payback():
            for figure in position.movers:
                if (doubt := doubt_of(figure)) is not None and position.places[figure] != space:
                    for cost, route in position.routes_to(figure, space, pieces.cardboard.loose):
                        meaning = meanings.of_move(position.referee, figure, route)
                        yield (
                            figure,
                            doubt + cost + _hops(position, figure, space),
                            _walk(position, figure, route),
                            meaning,
                        )
        case PlaceHeroes(spaces=open_to) | Resting(returns=open_to):
            named: dict[str, str] = {}  # of each guild, the screen names one hero at a time
            for hero, spaces in open_to.items():
                first = named.setdefault(position.guilds[hero], hero) == hero
                doubt = doubt_of(hero)
                if doubt is None and rim_of(label) == position.guilds[hero] and label not in pieces.owners:
                    doubt = (
                        costs.MISTAKEN - costs.ODD
                    )  # what still stands for this dead hero is another figure
                if space in spaces and doubt is not None:
                    cost = doubt + (0 if first else costs.OUT_OF_ORDER)
                    yield hero, cost, Put(hero, space), meanings.of_put(hero, space)


def _walk(position: Position, figure: str, route: Route) -> Answer:
    question, r = position.question, position.referee
    if not isinstance(question, Payback):
        return Move(figure, route.steps)
    attacks = reach.monster_reaches(r, r.figures[figure], r.figures[question.hero], route.steps)
    return PayBack(figure, route.steps, attacks)


def _hops(position: Position, figure: str, space: str) -> float:
    """A hero that has just moved, with nothing come of it, is more often put right than moved on."""
    if figure not in position.referee.turn.walked or not isinstance(position.game.answers[-1], Move):
        return 0.0
    return costs.SECOND_HOP + costs.BACK_TO_START * (space == position.began_on(figure))


def _unseen(line: Explanation, scene: Scene) -> Iterator[Step]:
    """A hero that has moved twice, or moved and died, stood somewhere that no picture shows."""
    position, pieces, question = line.position, line.pieces, line.position.question
    assert question

    def step(cost: float, answer: Answer, meaning: Meaning) -> Step:
        claim = Claim(
            ("unseen", position.turn, meaning.kind), meaning, scene.at, question.who, position.turn, "say"
        )
        return Step(costs.UNSEEN_MOVE + cost, (answer,), claim, "unseen")

    goals = [space for label, space in pieces.loose.items() if rim_of(label) == question.who]
    if isinstance(question, Resting) and goals:
        for hero, spaces in list(question.returns.items())[:1]:
            for space in spaces:
                yield step(
                    min(apart(space, goal) for goal in goals) / 2,
                    Put(hero, space),
                    meanings.of_put(hero, space),
                )
    for hero in position.movers if isinstance(question, ChooseAction) else ():
        if hero in position.referee.turn.walked or (hero not in pieces.away and hero in pieces.stands):
            continue
        origin, goal = position.places[hero], pieces.place_of(hero)
        for end in dict.fromkeys(route.end for route in position.routes(hero)):
            if end not in (origin, goal) and (not goal or apart(end, goal) <= FAR_ENOUGH):
                detour = apart(origin, end) + apart(end, goal) - apart(origin, goal) if goal else 1
                for cost, route in position.routes_to(hero, end, pieces.cardboard.loose):
                    meaning = meanings.of_move(position.referee, hero, route)
                    yield step(cost + min(detour, 4) / 2, Move(hero, route.steps), meaning)


def expected(line: Explanation) -> dict[str, set[tuple[int, int] | None]]:
    """By label, where each piece would make sense. It only tips the camera's close calls."""
    pieces, position = line.pieces, line.position
    bound = [(chore.figure, chore.space) for chore in pieces.chores(position.places)]
    bound += [(figure, pieces.stands[figure]) for figure in pieces.away]
    turn_over = position.after(Done()) if isinstance(position.question, ChooseAction) else None
    for each in filter(None, (position, turn_over)):
        bound += [(figure, route.end) for figure in each.movers for route in each.routes(figure)]
        match each.question:
            case PlaceHeroes(spaces=open_to) | Resting(returns=open_to):
                bound += [(hero, space) for hero, spaces in open_to.items() for space in spaces]
    hints: dict[str, set[tuple[int, int] | None]] = {}
    for figure, space in bound:
        label = (
            pieces.labels[figure]
            if pieces.place_of(figure)
            else pieces.new_label(figure, position.guilds.get(figure, ""))
        )
        hints.setdefault(label, set()).add(on_grid(space) if space else None)
    return hints


def weigh(line: Explanation) -> Explanation:
    """Adds what it costs to leave the board as it is, unexplained."""
    position, pieces = line.position, line.pieces
    if not pieces.watched or not position.playing:
        return line._replace(debt=0.0)
    odd: dict[object, float] = {}
    debt, unsure = 0.0, pieces.cardboard.unsure
    for label, figure in strays(line):
        if pieces.place_of(figure) or not figure:
            debt += costs.UNEXPLAINED
        else:
            debt += costs.MISSING
        odd[about(pieces, label)] = costs.ODD
    debt += costs.TAKEN_EARLY * sum(figure in pieces.away for figure in position.dying)
    for fact in position.not_on_the_way(pieces.cardboard.loose):
        debt += costs.HANDLED_MAYBE if fact in unsure else costs.HANDLED
    for left, cost in ((line.chores, costs.CHORE_LEFT), (line.lagging, costs.LEFT_AS_IT_WAS)):
        odd |= {each: cost for each in left if position.begun > each[1]}
    cost = sum(each for oddity, each in odd.items() if oddity not in line.charged)
    return line._replace(
        cost=line.cost + cost, debt=debt, charged=frozenset(odd) | line.charged if odd else frozenset()
    )


def strays(line: Explanation) -> list[tuple[str, str]]:
    """Each piece that is out of place or gone, with its figure if it has one. A chore half done is none."""
    pieces, position = line.pieces, line.position
    back = [
        f for f in pieces.away if f in position.guilds and f not in position.places and pieces.place_of(f)
    ]
    figures = back + [f for f in pieces.away if position.places.get(f) == pieces.stands[f]]
    known = [(pieces.labels[f], f) for f in figures if pieces.place_of(f) or f not in position.dying]
    return known + [(label, "") for label in pieces.loose if pieces.owners.get(label) not in pieces.stands]
