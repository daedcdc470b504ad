"""A scenario's highlights, each in a line."""

from table.highlights import Highlight
from ui.i18n import _
from ui.text import Words
from ui.text.prompts import wounds


def sentence(words: Words, highlight: Highlight) -> str:
    numbers = {"count": highlight.count, "total": highlight.out_of}
    match highlight.kind, highlight.who:
        case "best_roll", (hero,):
            return _("Best roll: {hero}, with {count} hits.").format(hero=words.name(hero), **numbers)
        case "feud", (one, other):
            text = _("The feud: {one} and {other}, with {total} attacks and {wounds} between them.")
            return text.format(
                one=words.player(one), other=words.player(other), wounds=wounds(highlight.count), **numbers
            )
    text = _("The luckiest: {player}, with {count} crits in {total} dice.")
    return text.format(player=words.player(highlight.who[0]), **numbers)
