"""Compares the players' own game with the table's, on every point."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from table.evidence.doubts import Doubt
from table.evidence.meanings import Meaning, gist
from table.rules.answers import Answer
from table.rules.game import Game
from table.rules.questions import Question
from table.rules.rulebook import Refused
from table.rules.state import kind_of
from ui.virtual.seat import as_shown


class Point(NamedTuple):
    what: str
    whose: str = ""  # a hero, a kind of monster, or a guild


class Unsaid(NamedTuple):
    """An answer that has left no trace yet, on the board, in the tray or on the screen."""

    game: Game  # just before it
    question: Question
    answer: Answer


@dataclass(frozen=True)
class Dispute:
    """A guess or question on the screen that does not go by what the players did."""

    doubt: Doubt
    done: tuple[Meaning, ...] = ()  # what they did, as far as they can tell what it is about


def facts(game: Game) -> dict[Point, object]:
    state, scene = game.state, game.state.scene
    found: dict[Point, object] = {
        Point("turn"): (state.phase, scene.active, scene.extra_turns, scene.winner),
        Point("doors"): scene.open_doors,
        Point("tokens"): Counter((t.kind, t.space, t.holder) for t in scene.tokens if t.space or t.holder),
        Point("mines"): set(scene.mines),
        Point("spawn tile"): [kind_of(monster) for monster in scene.spawn_tile],
    }
    # Twins that differ in nothing are interchangeable, so each kind is a heap.
    heaps: dict[Point, Counter[object]] = defaultdict(Counter)
    for figure in state.figures.values():
        if figure.space:
            heaps[Point("position", figure.kind)][figure.space] += 1
        if figure.wounds or figure.dazed:
            place = "" if figure.guild else figure.space
            heaps[Point("wounds", figure.kind)][place, figure.wounds, figure.dazed, *figure.wounded_by] += 1
        if figure.guild:
            cards = Counter((held.card, held.exhausted, held.uses) for held in figure.cards)
            found[Point("cards", figure.id)] = cards, figure.exhausted, figure.curse
            found[Point("deaths", figure.id)] = figure.deaths
    for mark in scene.marks:
        heaps[Point("markers", kind_of(mark.figure))][state.figures[mark.figure].space, mark.source] += 1
    for guild, score in scene.scores.items():
        progress = {quest: sorted(map(kind_of, marks)) for quest, marks in score.progress.items()}
        found[Point("coins", guild)] = state.guilds[guild].coins
        found[Point("quests", guild)] = sorted(score.quests), progress, sorted(state.guilds[guild].titles)
    return found | heaps


def differences(theirs: Game, tables: Game, unsaid: Sequence[Unsaid] = ()) -> set[Point]:
    """No table can know what has left no trace, so it is first told that, if it is at those questions."""
    tables = tables.fork()
    for before, question, answer in unsaid:
        if gist(tables.question) == gist(question):
            try:
                tables.answer(as_shown(answer, before, tables))
            except Refused:
                break
    ours, its = facts(theirs), facts(tables)
    return {point for point in ours | its if ours.get(point) != its.get(point)}


def unannounced(points: Iterable[Point], disputes: Sequence[Dispute], game: Game) -> set[Point]:
    """A guess that is right excuses nothing, and one that is wrong only what it is about."""
    return {point for point in points if not any(_covers(each, point, game) for each in disputes)}


def _covers(dispute: Dispute, point: Point, game: Game) -> bool:
    doubt = dispute.doubt
    if doubt.kind == "hidden":  # it asks about all that happened
        return True
    meanings = [*(option.meaning for option in doubt.options), *dispute.done]
    named = {name for each in meanings for name in (each.figure, each.target) if name}
    named |= {kind_of(each.figure) for each in doubt.seen}
    heroes = [figure for figure in game.state.figures.values() if figure.guild]
    if point.what in ("coins", "quests"):
        return any(hero.guild == point.whose and hero.id in named for hero in heroes)
    if point.whose:
        rests = point.what == "cards" and game.state.figures[point.whose].guild in named
        return point.whose in named or rests
    if point.what == "spawn tile":
        return any(name in game.content.monsters for name in named)
    if point.what == "doors":
        return any(each.route for each in meanings) or bool(doubt.seen)
    return point.what == "turn" or any(hero.id in named for hero in heroes)
