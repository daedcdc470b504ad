"""What a seat's confirm button means at each moment."""

from table.evidence.doubts import Doubt
from table.rules.answers import Answer, Done
from table.rules.game import Game
from table.rules.questions import ChooseAction, Distribute, Roll
from table.settings import Settings


def may_press(game: Game, who: str, seat: int | None, settings: Settings) -> bool:
    """Only the asked player's button counts, unless that seat has none or the table plays it."""
    guild = game.state.guilds.get(who)
    if guild is None or guild.player.rival or not settings.buttons.confirm[guild.player.seat]:
        return True
    return guild.player.seat == seat


def guild_at(game: Game, seat: int) -> str:
    seated = (
        guild
        for guild, each in game.state.guilds.items()
        if each.player.seat == seat and not each.player.rival
    )
    return next(seated, "")


def may_rest(game: Game, guild: str) -> bool:
    """At the start of its turn; or it is next, and the player before has acted."""
    if game.state.phase != "turn":
        return False
    question, active = game.question, game.state.scene.active
    if isinstance(question, ChooseAction) and question.may_rest:
        return guild == active
    return guild == game.referee.left_of(active) and not game.state.guilds[active].player.rival


def is_acting(game: Game, guild: str) -> bool:
    return isinstance(game.question, ChooseAction) and game.question.who == guild and game.allows(Done())


def confirms(doubt: Doubt) -> bool:
    """A button says yes to the reading that the table goes by. It mends nothing."""
    return doubt.kind not in ("illegal", "difference")


def confirmed_answer(game: Game) -> Answer | None:
    question = game.question
    if isinstance(question, Roll) and question.owed:  # a stray press must not wave a guard on
        return None
    answer = question.suggested if isinstance(question, Distribute) else Done()
    return answer if game.allows(answer) else None
