"""Words for what the table makes of the players' acts: its guesses, its questions and their options."""

from table.evidence.doubts import Chore, Doubt, Option
from table.evidence.meanings import Meaning
from table.evidence.pointing import Proposal
from table.rules.board.routes import PORTAL, Route, is_door
from ui.i18n import N_, _, ngettext
from ui.text import Words
from ui.text.notices import MOST_LISTED, chore

_OPTIONS = {
    "allow": N_("Allow it anyway"),
    "trust_board": N_("The board is right"),
    "put_back": N_("The game is right"),
    "nothing_moved": N_("Camera mistake"),
    "use_dice": N_("That is right"),
    "go_on": N_("Go on"),
    "go_back": N_("Go back"),
}
_ROLLS = {
    "guard": N_("Guard by {figure}"),
    "payback": N_("Payback by {figure}"),
    "defense": N_("Defense of {figure}"),
    "spawn": N_("Spawn roll for {figure}"),
}
_SKIPS = {
    "guard": N_("{figure}'s guard was skipped."),
    "payback": N_("{figure}'s payback was skipped."),
    "spawn": N_("The monsters' spawn was skipped."),
}


def headline(words: Words, doubt: Doubt) -> str:
    """A guess or an open question, in a line."""
    meaning = doubt.options[0].meaning
    if doubt.asked or doubt.kind == "skipped":
        return question(words, doubt)
    if doubt.kind == "difference":
        text = _("{figure} is still alive: put it back.")
        return words.fluent(text.format(figure=words.name(doubt.seen[0].figure)))
    if doubt.kind == "hidden":
        return _("The board was hidden. The last turns are my guess.")
    if meaning.kind == "nothing" and doubt.kind == "throw":
        return ngettext("{n} die was not counted.", "{n} dice were not counted.", doubt.thrown).format(
            n=doubt.thrown
        )
    return words.fluent(_("My guess: {meaning}").format(meaning=option(words, doubt, doubt.options[0])))


def retelling(throws: int) -> str:
    if not throws:
        return _("Touch what happened next.")
    text = ngettext(
        "Touch what happened next. I have {n} throw.", "Touch what happened next. I have {n} throws.", throws
    )
    return text.format(n=throws)


def proposal(words: Words, proposal: Proposal) -> str:
    """What a finger or a button is taken to mean."""
    meaning = proposal.meaning
    parts = {"figure": words.name(meaning.figure), "target": words.name(meaning.target), "n": meaning.dice}
    match meaning.kind:
        case "attack" if not meaning.faces:
            text = ngettext(
                "{figure}, {cards}, on {target}: {n} die",
                "{figure}, {cards}, on {target}: {n} dice",
                meaning.dice,
            )
            return text.format(cards=" + ".join(map(words.title, meaning.cards)), **parts)
        case "roll" if not meaning.faces:
            text = ngettext(
                "{figure} pays {target} back: {n} die", "{figure} pays {target} back: {n} dice", meaning.dice
            )
            return text.format(**parts)
        case "reach":
            return _("{figure} can go to the lit spaces.").format(**parts)
        case "skip":
            return _("End turn")
        case "nothing":
            return _("None of these")
    return _meaning(words, meaning)


def question(words: Words, doubt: Doubt) -> str:
    return words.fluent(_question(words, doubt))


def _question(words: Words, doubt: Doubt) -> str:
    meaning = next((each.meaning for each in doubt.options if each.meaning.figure), doubt.options[0].meaning)
    parts = {"figure": words.name(meaning.figure), "spot": words.spot(meaning.space, meaning.figure)}
    figures = {each.meaning.figure for each in doubt.options} - {""}
    match doubt.kind:
        case "throw":
            return ngettext("{n} die thrown: what for?", "{n} dice thrown: what for?", doubt.thrown).format(
                n=doubt.thrown
            )
        case "move" if len({each.meaning.space for each in doubt.options} - {""}) > 1:
            return (_("Where did {figure} go?") if len(figures) == 1 else _("Who moved, and where?")).format(
                **parts
            )
        case "move" if len(figures) > 1:
            text = (
                _("Who has been put {spot}?")
                if meaning.kind == "put"
                else _("Who has moved? Point at {figure}.")
                if meaning.figure in words.content.heroes
                else _("Which one now stands {spot}?")
            )
            return text.format(**parts)
        case "move" if sum(each.meaning.kind == "move" for each in doubt.options) > 1:
            return _("Which way did {figure} go?").format(**parts)
        case "move" if meaning.space == meaning.origin:
            return _("Has {figure} used the door?").format(**parts)
        case "move":
            return _("Does {figure} now stand {spot}?").format(**parts)
        case "choice" if meaning.why == "reveal":
            return _("What did {figure} find {spot}?").format(**parts)
        case "choice":
            source = words.name(meaning.cards[0]) if meaning.cards else parts["figure"]
            return _("{source}: what was chosen?").format(source=source)
        case "skipped":
            return _skipped(words, doubt.options[0].meaning)
        case "hidden":
            return _("The board was hidden, and I may have lost track. Is the game on the screen right?")
        case "face":
            return _("Are these dice read right? Tap one to change it.")
        case "count":
            return ngettext(
                "Too many dice: this roll takes {n}. Throw again, or tap a die to drop it.",
                "Too many dice: this roll takes {n}. Throw again, or tap dice to drop them.",
                doubt.wanted,
            ).format(n=doubt.wanted)
        case "illegal":
            reason = words.refusal(doubt.refused) if doubt.refused else ""
            return f"{reason} {chore(words, doubt.seen[0])}".strip()
    if is_door(doubt.cardboard):
        return _("The marked door has been turned, but nobody could use it.")
    if doubt.cardboard:
        return _("The marked token is gone, but nobody could take it.")
    listed = [_difference(words, each) for each in doubt.seen[:MOST_LISTED]]
    return " ".join([_("The board and the game differ."), *listed])


def option(words: Words, doubt: Doubt, option: Option) -> str:
    if doubt.kind == "hidden":
        return _("That is right") if option.kind == "go_on" else _("No: we will tell those turns")
    if option.kind != "play":
        return _(_OPTIONS[option.kind])
    meaning = option.meaning
    if meaning.kind == "nothing":
        return _("That was no move") if doubt.kind == "move" else _("That was no throw")
    text = _meaning(words, meaning)
    twins = any(each is not option and _meaning(words, each.meaning) == text for each in doubt.options)
    if meaning.faces and len(meaning.faces) != doubt.thrown:
        count = len(meaning.faces)
        return ngettext("{meaning}, with {n} die", "{meaning}, with {n} dice", count).format(
            meaning=text, n=count
        )
    if twins and meaning.why == "guard":
        return _("{meaning}, with {hero} on {space}").format(
            meaning=text, hero=words.name(meaning.target), space=meaning.target_space
        )
    if twins and meaning.wounds:
        return _("{meaning}, the wounded one").format(meaning=text)
    return text


def _meaning(words: Words, meaning: Meaning) -> str:
    figure = words.name(meaning.figure)
    target = _at(words, meaning.target, meaning.target_space)
    match meaning.kind:
        case "attack":
            text = (
                _("{hero}, through a door, {cards} at {target}")
                if meaning.route
                else _("{hero}, {cards} at {target}")
            )
            return text.format(hero=figure, cards=" + ".join(map(words.name, meaning.cards)), target=target)
        case "roll":
            text = _(_ROLLS[meaning.why]) if meaning.why in _ROLLS else _("Attack by {figure}")
            return text.format(figure=_at(words, meaning.figure, meaning.space))
        case "more":
            return _("More dice for {figure}").format(figure=figure)
        case "reroll":
            return _("A reroll for {figure}").format(figure=figure)
        case "move" if meaning.route:
            return f"{figure}: {_way(meaning.route)}"
        case "put":
            return _("{hero} on {space}").format(hero=figure, space=meaning.space)
    return target or _("Nothing")


def _skipped(words: Words, meaning: Meaning) -> str:
    if meaning.why == "rest":
        return _("{player} has rested.").format(player=words.player(meaning.target))
    text = (
        _(_SKIPS[meaning.why])
        if meaning.why in _SKIPS
        else _("{figure}'s dice were not seen, and count as misses.")
    )
    return text.format(figure=words.name(meaning.figure))


def _at(words: Words, key: str, space: str) -> str:
    """A hero has a name of its own; a monster needs its place."""
    return f"{words.name(key)} ({space})" if space and key in words.content.monsters else words.name(key)


def _difference(words: Words, seen: Chore) -> str:
    parts = {"figure": words.name(seen.figure), "origin": seen.origin, "space": seen.space}
    if not seen.figure:
        return _("There is a figure too many on {origin}.").format(**parts)
    if not seen.origin:
        return _("{figure} is missing from {space}.").format(**parts)
    if not seen.space:
        return _("{figure} stands on {origin}, but is not in play.").format(**parts)
    return _("{figure} stands on {origin}, not on {space}.").format(**parts)


def _way(route: Route) -> str:
    steps = [
        _("door")
        if is_door(step)
        else _("portal to {space}").format(space=step[1:])
        if PORTAL in step
        else step
        for step in route.steps
    ]
    guards = len(route.guards)
    notes = [ngettext("{n} guard", "{n} guards", guards).format(n=guards)] if guards else []
    notes += [_("token")] if route.pickups else []
    notes += [_("danger")] if route.hazards else []
    return ", ".join(steps) + (f" ({', '.join(notes)})" if notes else "")
