"""What a throw says when no roll was asked for: the choice before it has been made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from msgspec.structs import replace

from table.bots import seats
from table.controller.explain import allows
from table.controller.implied import Stage
from table.rules.answers import Answer, Attack, PayBack, Rerolled, Thrown
from table.rules.combat import reach
from table.rules.combat.attack import forecast
from table.rules.game import Game
from table.rules.questions import ChooseAction, Payback, Roll


@dataclass(frozen=True)
class Meaning:
    answers: tuple[Answer, ...]
    who: str
    dice: int  # how many the roll that follows takes
    safe: bool


def meanings(stages: Sequence[Stage], black: bool, most_dice: int) -> list[Meaning]:
    """Everything that would lead to a roll of this colour, the nearest first."""
    found = []
    for stage in stages:
        game, question = stage.game, stage.game.question
        if question is None or seats.table_decides(game.referee, question):
            break
        if isinstance(question, Roll) and question.owed and stage.passes:
            if black != (question.purpose == "defense"):
                found.append(Meaning(stage.passes, question.who, min(question.owed, most_dice), stage.safe))
        elif black and stage.safe:
            # Dice that are only toyed with must not end one turn and spend a card in the next.
            same_turn = game.state.scene.turn == stages[0].game.state.scene.turn
            for answer, dice in _attacks(game):
                found.append(Meaning((*stage.passes, answer), question.who, min(dice, most_dice), same_turn))
    return found


def _attacks(game: Game) -> Iterator[tuple[Attack | PayBack, int]]:
    referee, figures = game.referee, game.referee.figures
    match question := game.question:
        case ChooseAction():
            for hero in question.heroes:
                for plain in reach.attacks(referee, figures[hero]):
                    boosts = reach.boosts(referee, plain)
                    for chosen in (
                        c for count in range(len(boosts) + 1) for c in combinations(boosts, count)
                    ):
                        if allows(game, attack := replace(plain, boosts=chosen)):
                            yield (
                                attack,
                                forecast(
                                    referee, figures[hero], figures[attack.target], attack.card, chosen
                                ).dice,
                            )
        case Payback():
            for monster in question.monsters:
                if allows(game, PayBack(monster)):
                    yield PayBack(monster), forecast(referee, figures[monster], figures[question.hero]).dice


def beyond_doubt(found: Sequence[Meaning], thrown: int) -> Meaning | None:
    """The one meaning that fits, if no other of this turn would with a die more or fewer."""
    near = [each for each in found if each.safe and abs(each.dice - thrown) <= 1]
    if len(near) == 1 and near[0].dice == thrown:
        return near[0]
    return None


def likely(found: Sequence[Meaning], thrown: int) -> list[Meaning]:
    near = [each for each in found if abs(each.dice - thrown) <= each.safe]
    return sorted(near, key=lambda each: (each.dice != thrown, not each.safe))


def with_face(answer: Thrown | Rerolled, wrong: str, right: str) -> Thrown | Rerolled:
    if isinstance(answer, Rerolled):
        return Rerolled(answer.die, right)
    faces = list(answer.faces)
    faces[faces.index(wrong)] = right
    return Thrown(tuple(faces))
