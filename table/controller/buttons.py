"""What a seat's confirm button means at each moment."""

from table.evidence.doubts import Doubt
from table.rules.answers import Answer, Done
from table.rules.game import Game
from table.rules.questions import Distribute, Roll
from table.settings import Settings


def may_press(game: Game, who: str, seat: int | None, settings: Settings) -> bool:
    """Only the asked player's button counts, unless that seat has none or the table plays it."""
    guild = game.state.guilds.get(who)
    if guild is None or guild.player.rival or not settings.buttons.confirm[guild.player.seat]:
        return True
    return guild.player.seat == seat


def confirms(doubt: Doubt) -> bool:
    """A button says yes to the reading that the table goes by. It mends nothing."""
    return doubt.kind not in ("illegal", "difference")


def confirmed_answer(game: Game) -> Answer | None:
    question = game.question
    if isinstance(question, Roll) and question.owed:  # a stray press must not wave a guard on
        return None
    answer = question.suggested if isinstance(question, Distribute) else Done()
    return answer if game.allows(answer) else None
