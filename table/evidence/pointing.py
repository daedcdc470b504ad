"""A finger, or a seat's button, only ever proposes: it makes what it names likelier, and nothing more."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from table.evidence import meanings, throws
from table.evidence.doubts import Doubt
from table.evidence.explanation import Explanation, Usual
from table.evidence.lookahead import Position
from table.evidence.meanings import Meaning
from table.evidence.observations import Pointed
from table.rules import questions as q
from table.rules.board.routes import PORTAL, is_door
from table.rules.combat import reach
from table.rules.combat.attack import forecast


@dataclass(frozen=True)
class Proposal:
    """What the table takes a finger or a button to mean. The next throw confirms it."""

    who: str
    meaning: Meaning  # an attack, a payback's "roll", a hero's "reach", or an option of the question on show
    spaces: tuple[str, ...] = ()  # to be lit
    nth: int = 0  # of the choices that a button steps through
    choices: int = 1


def proposals(lines: Sequence[Explanation], pointed: Pointed, usual: Usual) -> list[Proposal]:
    """What a finger on this figure may mean, the likeliest first."""

    def in_line(line: Explanation) -> list[Proposal]:
        for position in line.position.ahead():
            piece = position.places, pointed.space, pointed.label
            if found := _for_figures(position, line.pieces.named(*piece), line.pieces.meant(*piece), usual):
                return found
        return []

    return _numbered(map(in_line, lines))


def attacks(lines: Sequence[Explanation], guild: str, usual: Usual) -> list[Proposal]:
    """All that this guild could do with its next throw."""

    def in_line(line: Explanation) -> list[Proposal]:
        for position in line.position.ahead():
            if isinstance(position.question, q.ChooseAction) and position.question.who == guild:
                return _attacks(position, usual, list(position.places))
        return []

    return _numbered(map(in_line, lines))


def _numbered(by_line: Iterable[list[Proposal]]) -> list[Proposal]:
    """If it is still open which of two heroes moved, the other's attacks come after the first one's."""
    found: list[Proposal] = []
    for proposed in by_line:
        named = {each.meaning.figure for each in found}
        if not found or found[0].meaning.kind == "attack":
            found += [
                each
                for each in proposed
                if not found
                or (
                    each.meaning.figure not in named
                    and (each.who, each.meaning.kind) == (found[0].who, "attack")
                )
            ]
    return [replace(each, nth=nth, choices=len(found)) for nth, each in enumerate(found)]


def _for_figures(position: Position, figures: list[str], meant: list[str], usual: Usual) -> list[Proposal]:
    """`figures` are all on the space, and `meant` those that the finger may be on."""
    question, r = position.question, position.referee
    if isinstance(question, q.Payback):
        hero = r.figures[question.hero]
        return [
            Proposal(question.who, _payback(position, key, question.hero), (r.figures[key].space, hero.space))
            for key in figures
            if key in question.monsters
            and any(way.attack for way in reach.ways_to_pay_back(r, r.figures[key], hero))
        ]
    if not isinstance(question, q.ChooseAction) or not figures:
        return []
    if (hero_id := figures[0]) in question.points:
        ends = dict.fromkeys(route.end for route in position.routes(hero_id))
        return [Proposal(question.who, Meaning("reach", hero_id, position.places[hero_id]), tuple(ends))]
    return _attacks(position, usual, meant) or _attacks(position, usual, figures)


def _payback(position: Position, monster: str, hero: str) -> Meaning:
    r = position.referee
    dice = forecast(r, r.figures[monster], r.figures[hero], "", ()).dice
    return Meaning("roll", r.figures[monster].kind, position.places[monster], "payback", hero, dice=dice)


def _attacks(position: Position, usual: Usual, targets: Sequence[str]) -> list[Proposal]:
    assert position.question
    r = position.referee
    aimed = {meanings.who_is(r.figures[key]) for key in targets}
    shots = [shot for shot in position.shots if shot.meaning.aim in aimed]
    shots.sort(key=lambda shot: shot.cost + throws.unusual(position, shot, usual))
    who = position.question.who
    return [Proposal(who, shot.meaning, (shot.meaning.space, shot.meaning.target_space)) for shot in shots]


def spots(doubt: Doubt, places: Mapping[str, str]) -> list[frozenset[str]]:
    """For each option, the spaces that a finger picks it out by. Where it is open who moved, that is the
    space on which the first option's figure would then stand."""
    meant = [option.meaning for option in doubt.options]
    if doubt.kind not in ("throw", "move", "choice"):
        return [frozenset() for _ in meant]
    if doubt.kind != "move":
        found = [{each.place} for each in meant]
    elif len({(each.figure, each.origin) for each in meant if each.figure}) > 1:
        first = meant[0]
        twins = first.figure not in places  # then a finger shows where the monster came from
        found = [
            {each.origin if twins else each.space if each.figure == first.figure else first.origin}
            if each.figure
            else set()
            for each in meant
        ]
    else:
        found = [_passed(each) for each in meant]
    common = (
        set.intersection(*(each for each in found if each - {""}))
        if any(each - {""} for each in found)
        else set()
    )
    return [frozenset(each - common - {""}) for each in found]


def _passed(move: Meaning) -> set[str]:
    steps = move.route.steps if move.route else ()
    return {move.space, *(step.removeprefix(PORTAL) for step in steps if not is_door(step))}


def of_option(doubt: Doubt, number: int, places: Mapping[str, str]) -> Proposal:
    meaning = doubt.options[number].meaning
    lit = spots(doubt, places)[number] or {meaning.place} - {""}
    return Proposal(doubt.who, meaning, tuple(sorted(lit)), number, len(doubt.options))
