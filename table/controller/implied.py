"""What a physical act says without a touch: whoever throws or moves next has let the last choice pass."""

from dataclasses import dataclass

from table.bots import seats
from table.rules.answers import Answer, Done, Rest
from table.rules.combat import reach
from table.rules.game import Game
from table.rules.questions import Choice, ChooseAction, Payback, Resting, Roll

MOST_PASSES = 8


@dataclass(frozen=True)
class Stage:
    """The game as it would stand after `passes`."""

    game: Game
    passes: tuple[Answer, ...] = ()
    safe: bool = True  # false once a pass gives up something that a player would want to be asked about


def stages(game: Game) -> list[Stage]:
    """The present question, then each one that letting choices pass would lead to."""
    found = [Stage(game)]
    while len(found) <= MOST_PASSES and (answer := _pass(found[-1])):
        last = found[-1]
        after = last.game.fork()
        after.answer(answer)
        found.append(Stage(after, (*last.passes, answer), last.safe and _gives_up_nothing(last.game, after)))
    return found


def _pass(stage: Stage) -> Answer | None:
    question = stage.game.question
    if question is None or seats.table_decides(stage.game.referee, question):
        return None
    match question:
        case ChooseAction(may_rest=True):
            return None if Rest() in stage.passes else Rest()
        case ChooseAction() | Resting() | Payback() | Roll(owed=0) | Choice(optional=True):
            return Done()
    return None


def _gives_up_nothing(before: Game, after: Game) -> bool:
    match question := before.question:
        case ChooseAction(may_rest=True):
            return False
        case ChooseAction():  # with an extra turn, a step too many must not pass for the next turn's first
            return not (isinstance(after.question, ChooseAction) and after.question.who == question.who)
        case Payback():  # the rule that groups forget most
            return not any(payback.attack for payback in reach.paybacks(before.referee, question))
    return True
