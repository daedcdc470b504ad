"""Pieces that no explanation accounts for: an illegal move, or a board that differs from the game."""

from collections.abc import Iterator

from table.evidence import moves
from table.evidence.doubts import Chore, Doubt, Option
from table.evidence.explanation import Explanation
from table.evidence.lookahead import Position
from table.evidence.pieces import rim_of
from table.rules.answers import Activate, Answer, Done, SetDoor, SetSpace
from table.rules.board import routes
from table.rules.questions import ChooseAction, Payback, PlaceHeroes, Resting, Reveal, Roll
from table.rules.rulebook import Refused

GRACE = 8.0  # seconds that a figure may stay in a hand, or ahead of the rules, before anyone is asked
REMARK = 2.0  # likewise, before a wounded figure that was taken off is said to be alive


def doubts(line: Explanation, now: float) -> Iterator[Doubt]:
    position, pieces, question = line.position, line.pieces, line.position.question
    if not (pieces.watched and position.playing) or position is line.held:
        return
    if not (strays := moves.strays(line)):
        yield from _of_cardboard(line, now)
        return
    seen = {
        label: Chore(figure, pieces.seen.get(label, ""), position.places.get(figure, ""))
        for label, figure in strays
    }
    at = max(pieces.changed.get(label, 0.0) for label in seen)
    for label, each in seen.items():
        if each.origin and (refused := _objection(position, each, rim_of(label))):
            who = position.guilds.get(each.figure) or (question.who if question else "")
            yield Doubt(
                "illegal",
                who,
                _mends(position, [each], "allow"),
                True,
                True,
                at,
                ("misfit", label),
                (each,),
                refused,
            )
            return
    asked = now - at >= GRACE * (3 if isinstance(question, Roll | Reveal) else 1)
    if asked or (now - at >= REMARK and all(_taken_for_dead(position, each) for each in seen.values())):
        options = _mends(position, list(seen.values()), "trust_board")
        yield Doubt("difference", "", options, asked, asked, at, ("misfit", *seen), tuple(seen.values()))


def _taken_for_dead(position: Position, seen: Chore) -> bool:
    thinking = seen.figure in position.guilds and seen.figure in position.movers  # with it in hand
    gone = seen.figure and not seen.origin and not thinking
    rolling = isinstance(position.question, Roll)  # it may be about to die
    return bool(gone and not rolling and position.referee.figures[seen.figure].wounds)


def _of_cardboard(line: Explanation, now: float) -> Iterator[Doubt]:
    position, cardboard = line.position, line.pieces.cardboard
    waited = now - cardboard.at >= GRACE * (3 if isinstance(position.question, Roll | Reveal) else 1)
    for fact in sorted(position.not_on_the_way(cardboard.loose - cardboard.unsure))[:waited]:
        turn = SetDoor(fact, fact in cardboard.seen)
        mends = [Option("trust_board", answers=(turn,))] if routes.is_door(fact) else []
        options = (*mends, Option("put_back"), Option("nothing_moved"))
        yield Doubt("difference", "", options, True, True, cardboard.at, ("misfit", fact), cardboard=fact)


def _objection(position: Position, seen: Chore, rim: str) -> Refused | None:
    """Why a move is illegal; None if the rules have not come to a question that it could answer."""
    question, figure = position.question, seen.figure
    if figure in position.movers:
        r = position.referee
        return routes.why_not(r, r.figures[figure], seen.origin, position.movers[figure])
    match question:
        case ChooseAction() if figure and figure == question.active:
            return Refused("move_is_over", figure)
        case PlaceHeroes():
            return Refused("not_start", seen.origin)
        case Resting() if not figure and rim == question.who:
            return Refused("cannot_return", seen.origin)
        case ChooseAction() | Payback() | Resting() if figure:
            after = position.after(Done())
            if after and figure in after.movers:
                return _objection(after, seen, rim)
            return Refused("not_your_hero", figure)
    return None


def _mends(position: Position, seen: list[Chore], kind: str) -> tuple[Option, ...]:
    known = sorted((each for each in seen if each.figure), key=lambda each: each.origin)
    answers: list[Answer] = [SetSpace(each.figure, each.origin) for each in known]
    question = position.question
    if kind == "allow" and known and isinstance(question, ChooseAction) and question.may_rest:
        answers += [Activate(known[0].figure)] if known[0].figure in question.heroes else []
    after: Position | None = position
    for answer in answers:
        after = after and after.after(answer)
    mend = Option("allow" if kind == "allow" else "trust_board", answers=tuple(answers))
    return (*[mend] * bool(answers and after), *[Option("put_back")] * bool(known), Option("nothing_moved"))
