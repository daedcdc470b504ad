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
    """Its turn is the next to begin; or the one after, and that player may have rested without a word."""
    if game.state.phase != "turn":
        return False
    question, first = game.question, game.state.scene.active
    if not (isinstance(question, ChooseAction) and question.may_rest):
        if guild == first or game.state.guilds[first].player.rival:
            return False
        first = game.referee.left_of(first)
    return guild == first or (guild == game.referee.left_of(first) and _could_use_a_rest(game, first))


def _could_use_a_rest(game: Game, guild: str) -> bool:
    return not game.state.guilds[guild].player.rival and any(
        not hero.space or hero.exhausted or any(held.exhausted for held in hero.cards)
        for hero in game.referee.heroes(guild)
    )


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
