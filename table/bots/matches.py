"""Whole games between bots."""

from collections.abc import Iterator, Mapping
from random import Random

from table import chance
from table.bots import aimless, seats
from table.rules.answers import Answer
from table.rules.events import Event
from table.rules.game import Game
from table.rules.questions import Draw, Reveal, Roll
from table.rules.state import GUILDS, Player

BOTS = ("random", "greedy", "hard", "mixed")  # mixed tosses a coin between the first two, for each answer
LONGEST = 1000  # turns, after which a scenario is given up


def players(count: int) -> list[Player]:
    return [Player(guild, seat=seat) for seat, guild in enumerate(GUILDS[:count])]


def answer_of(bot: str, game: Game, rng: Random) -> Answer:
    """The bot's decision, or the luck of the dice and decks."""
    question = game.question
    assert question is not None
    if isinstance(question, (Draw, Reveal)) or (isinstance(question, Roll) and question.owed):
        return chance.draw(question, rng)
    if bot == "random" or (bot == "mixed" and rng.random() < 0.5):
        decision = aimless.decide(game.referee, question, rng)
    else:
        decision = seats.decide(game.referee, question, bot)
    if isinstance(question, Roll) and decision.reroll is not None:
        return chance.reroll(question, decision.reroll, rng)
    assert decision.answer is not None
    return decision.answer


def play_out(
    game: Game, bots: Mapping[str, str], rng: Random, longest: int = LONGEST
) -> Iterator[list[Event]]:
    """What came of each answer, until the game is over or given up. `bots` is by guild."""
    anyone = next(iter(bots.values()))
    while game.question and game.state.scene.turn <= longest:
        yield game.answer(answer_of(bots.get(game.question.who, anyone), game, rng))
