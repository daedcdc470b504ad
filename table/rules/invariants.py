"""What must be so after any answer, whatever the cards say. `simulate --check` holds games to it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from table.rules import events as e
from table.rules.campaign import loadout
from table.rules.combat.damage import SPAWN_TILE_PLACES
from table.rules.game import Game
from table.rules.questions import ChooseAction
from table.rules.referee import Referee


class Audit:
    """Follows a game from its start, and keeps books of its own from the events."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._coins, self._cards = _coins(game.referee), _cards(game.referee)
        self._figures: set[str] = set()
        self._tokens: int | None = None

    def faults(self, events: Iterable[e.Event]) -> Iterator[str]:
        """After the answer that brought these events."""
        r = self._game.referee
        for event in events:
            if isinstance(event, e.Coins):
                self._coins[event.guild] += event.amount
            elif isinstance(event, e.CardGained | e.CardDiscarded):
                self._cards[event.guild, event.card] += 1 if isinstance(event, e.CardGained) else -1
            elif isinstance(event, e.ScenarioWon):
                self._figures, self._tokens = set(), None
        yield from board_faults(self._game)
        if self._coins != _coins(r) or min(self._coins.values()) < 0:
            yield "the purses differ from the coins that were paid"
        if isinstance(self._game.question, ChooseAction):
            if self._cards != _cards(r):
                yield "the heroes' cards differ from those that were gained and discarded"
            if not self._figures <= r.figures.keys():
                yield "a figure has vanished"
            if self._tokens not in (None, len(r.scene.tokens)):
                yield "a token has appeared or vanished"
            self._figures, self._tokens = set(r.figures), len(r.scene.tokens)
            for hero in r.figures.values():
                if hero.guild and len(hero.cards) > loadout.slots(
                    r, hero, [each.card for each in hero.cards]
                ):
                    yield f"{hero.id} holds more cards than it has slots"


def board_faults(game: Game) -> Iterator[str]:
    """These hold even when the players override the rules."""
    r, scene, standing = game.referee, game.state.scene, game.referee.on_board()
    if sum(map(len, r.at.values())) != len(standing) or any(
        each not in r.at[each.space] for each in standing
    ):
        yield "the spaces and the figures disagree on who stands where"
    if not isinstance(game.question, ChooseAction):
        return  # in the middle of a move or an attack, a space may be crowded and a figure dying
    yield from (f"more than two stand on {space}" for space, here in r.at.items() if len(here) > 2)
    yield from (
        f"{each.id} has {each.wounds} wounds" for each in standing if not 0 <= each.wounds < r.life(each)
    )
    tile = scene.spawn_tile
    if any(r.figures[key].space for key in tile) or not len(set(tile)) == len(tile) <= SPAWN_TILE_PLACES:
        yield "the spawn tile is overfull, or holds a monster that is elsewhere"
    if any(token.holder and (token.space or not r.figures[token.holder].space) for token in scene.tokens):
        yield "a token is in two places, or with the dead"
    if any(not r.figures[mark.figure].space for mark in scene.marks):
        yield "a marker is on the dead"
    if r.turn.attack or r.turn.dying:
        yield "an attack was left unfinished"


def _coins(r: Referee) -> Counter[str]:
    return Counter({key: guild.coins for key, guild in r.state.guilds.items()})


def _cards(r: Referee) -> Counter[tuple[str, str]]:
    return Counter((hero.guild, held.card) for hero in r.figures.values() for held in hero.cards)
