"""What a seat's confirm button means at each moment."""

from table.controller.explain import allows
from table.controller.view import Doubt
from table.rules.answers import Answer, Done
from table.rules.game import Game
from table.rules.questions import Distribute
from table.settings import Settings

LIKELY = ("play", "use_dice")


def may_press(game: Game, who: str, seat: int | None, settings: Settings) -> bool:
    """Only the asked player's button counts, unless that seat has none or the table plays it."""
    guild = game.state.guilds.get(who)
    if guild is None or guild.player.rival or not settings.buttons.confirm[guild.player.seat]:
        return True
    return guild.player.seat == seat


def confirmed_option(doubt: Doubt) -> int | None:
    """A button can say yes to a reading, but not choose between several."""
    likely = [number for number, option in enumerate(doubt.options) if option.kind in LIKELY]
    return likely[0] if len(likely) == 1 and doubt.kind != "illegal" else None


def confirmed_answer(game: Game) -> Answer | None:
    answer = game.question.suggested if isinstance(game.question, Distribute) else Done()
    return answer if allows(game, answer) else None
