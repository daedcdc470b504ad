"""Secret picks, the shop and sharing cards out need not wait their turn: none depends on another guild's."""

from table.rules import legal
from table.rules.game import Game
from table.rules.questions import Distribute, Draft, Question, Shop

Picking = Draft | Shop | Distribute


def open_picks(game: Game) -> dict[str, Picking]:
    """What each guild can answer now, in the order asked. All but the first take an `Early` answer."""
    first, found = game.question, dict[str, Picking]()
    if not isinstance(first, Picking):
        return found
    ahead = game.fork()
    while isinstance(question := ahead.question, Picking) and (not found or _alongside(first, question)):
        found.setdefault(question.who, question)
        ahead.play(legal.options(ahead.referee, question)[0])  # any answer will do, to see the next
    return found


def _alongside(first: Picking, later: Question) -> bool:
    """Not the next round of a draft, whose hands are yet to be passed, nor a choice from a shared pile."""
    match first, later:
        case Draft(), Draft():
            return later.secret and (later.why, len(later.kept)) == (first.why, len(first.kept))
        case Shop() | Distribute(), Shop():
            return later.secret
    return not isinstance(first, Draft) and isinstance(later, Distribute)
