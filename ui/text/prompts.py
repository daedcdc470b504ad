"""What each question asks, in a line."""

from typing import TYPE_CHECKING

from table.rules import questions as q
from table.rules.combat import dice, reach
from table.rules.state import kind_of
from ui.i18n import N_, _, ngettext

if TYPE_CHECKING:
    from ui.text import Words

_CHOICES: dict[tuple[type[q.Choice], str], str] = {
    (q.ChooseSpace, "push"): N_("Push {figure} to a marked space?"),
    (q.ChooseSpace, "place"): N_("Put {figure} on a marked space?"),
    (q.ChooseSpace, "resurrect"): N_("Where does {figure} come back?"),
    (q.ChooseSpace, "summon"): N_("Where does {figure} appear?"),
    (q.ChooseSpace, "spawn"): N_("Choose a spawn token for {figure}."),
    (q.ChooseSpace, "remove_spawn_token"): N_("Which spawn token do you remove?"),
    (q.ChooseSpace, "make_room"): N_("No room here. Where does {figure} go?"),
    (q.ChooseFigure, "target"): N_("{source}: add another target?"),
    (q.ChooseFigure, "effect"): N_("{source}: on whom?"),
    (q.ChooseFigure, "summon"): N_("{source}: bring a monster back?"),
    (q.ChooseFigure, "reward"): N_("Who gets {source}?"),
    (q.ChooseFigure, "order"): N_("Who defends first?"),
    (q.ChooseCard, "exhaust"): N_("Exhaust one of {figure}'s cards."),
    (q.ChooseCard, "refresh"): N_("Refresh one of {figure}'s cards."),
    (q.ChooseCard, "discard"): N_("{figure} holds too much. Discard a card."),
    (q.ChooseCard, "prize"): N_("Which card lies in the hideout?"),
    (q.ChooseCard, "curse"): N_("Which is the highest curse that {figure} drew?"),
    (q.ChooseToken, "loot"): N_("{figure} may take one dropped token."),
    (q.ChooseToken, "demand"): N_("{figure}: hand over a token, or be wounded?"),
    (q.ChooseScenario, "next"): N_("Choose a scenario"),
    (q.Offer, "defend"): N_("{figure}: defend with {source}?"),
    (q.Offer, "ability"): N_("{figure}: use {source}?"),
}
_DRAWS = {
    "heroes": N_("The table deals the heroes."),
    "upgrades": N_("The table deals the cards."),
    "curses": N_("The table draws the curses."),
    "areas": N_("Draw the guilds for the starting areas."),
    "first_player": N_("Who plays first?"),
    "spawn_tokens": N_("Deal the spawn tokens at random."),
}
_CONFIRMS = {
    "set_up": N_("Set the board up."),
    "numbers": N_("Check the card of {monster}."),
    "result": N_("The scenario is over."),
}


def prompt(words: "Words", question: q.Question) -> str:
    match question:
        case q.ChooseAction():
            return _action(words, question)
        case q.Roll():
            return _throw(words, question)
        case q.Payback():
            monster = words.name(question.monsters[0]) if len(question.monsters) == 1 else _("One monster")
            text = _("Payback! {monster} may move and attack {hero}.")
            if all(each in words.referee.turn.dying for each in question.monsters):
                text = _("{monster} dies, but first pays {hero} back.")
            return text.format(monster=monster, hero=words.name(question.hero))
        case q.Resting() if question.returns:
            return _("Bring {heroes} back. Your cards are fresh again.").format(
                heroes=words.listed([words.name(hero) for hero in question.returns])
            )
        case q.Resting():
            return _("Your cards are fresh again. Trade any, or go on.")
        case q.Offer() if kind_of(question.figure) == question.source:
            return _("{figure}: use the ability?").format(figure=words.name(question.figure))
        case q.Choice():
            text = _(_CHOICES[type(question), question.why])
            if isinstance(question, q.Offer) and question.source == question.figure:
                text = _("{figure}: use the ability?")
            return text.format(figure=words.name(question.figure), source=words.source(question.source))
        case q.Reveal():
            return _("Flip the token that {hero} has found. What is it?").format(
                hero=words.name(question.hero)
            )
        case q.Draw():
            return _(_DRAWS[question.why])
        case q.Draft(why="heroes"):
            return ngettext("Pick {n} hero", "Pick {n} heroes", question.keep).format(n=question.keep)
        case q.Draft():
            return ngettext("Keep {n} card", "Keep {n} cards", question.keep).format(n=question.keep)
        case q.Shop():
            return _("Buy up to {n} cards").format(n=question.most)
        case q.Distribute():
            return _("Share out your cards")
        case q.PlaceHeroes():
            return _("Put the heroes on their starting spaces.")
    assert isinstance(question, q.Confirm)
    return _(_CONFIRMS[question.why]).format(monster=words.name(question.monster))


def _action(words: "Words", question: q.ChooseAction) -> str:
    if not question.active:
        if question.may_rest:
            return _("Your turn: play a hero, or rest.")
        return _("You may activate another hero.")
    points = question.points.get(question.active, 0)
    r = words.referee
    attacks = bool(question.heroes) and any(reach.attacks(r, r.figures[question.active]))
    if points and attacks:
        text = _("{hero} may move {n} more, or attack.")
    elif points:
        text = _("{hero} may still move {n}.")
    else:
        text = _("{hero} may attack.") if attacks else _("Anything else?")
    return text.format(hero=words.name(question.active), n=points)


def _throw(words: "Words", question: q.Roll) -> str:
    owed, attack = question.owed, words.referee.turn.attack
    if not owed:
        return _("Reroll a die, or keep them.")
    if question.purpose == "spawn":
        return _("Spawn roll for {figure}: 2 black dice.").format(figure=words.name(question.figure))
    if question.purpose == "defense":
        throw = ngettext("{n} white die", "{n} white dice", owed)
        text = _("{figure} defends: {dice}.")
    else:
        throw = ngettext("{n} black die", "{n} black dice", owed)
        text = _("{figure} attacks {target}: {dice}.")
        if attack and attack.why == "guard":
            text = _("Guard! {figure} attacks: {dice}.")
    if question.explodes and any(face in dice.CRITS for face in question.faces):
        text = _("Crit! Throw {dice} more.")
    target = words.name(question.against[0]) if question.against else ""
    if others := len(question.against[1:]):
        target = _("{target} and {n} more").format(target=target, n=others)
    return text.format(figure=words.name(question.figure), target=target, dice=throw.format(n=owed))


def hits(count: int) -> str:
    return ngettext("{n} hit", "{n} hits", count).format(n=count)


def saves(count: int) -> str:
    return ngettext("{n} save", "{n} saves", count).format(n=count)


def wounds(count: int) -> str:
    return ngettext("{n} wound", "{n} wounds", count).format(n=count)


def coins(count: int) -> str:
    return ngettext("{n} coin", "{n} coins", count).format(n=count)


def roll(question: q.Roll) -> str:
    """The sum so far."""
    if question.purpose == "spawn" or not question.faces:
        return ""
    successes = dice.count(question.faces, question.success)[0]
    total = hits(successes)
    if question.purpose == "defense":
        total = _("{saves} against {hits}").format(saves=saves(successes), hits=hits(question.hits))
    if question.owed:
        return _("{total}, and {n} to throw").format(total=total, n=question.owed)
    return total


def option(words: "Words", question: q.Question, key: str) -> str:
    if isinstance(question, q.Offer):
        return _("Use it")
    return words.placed(key) if isinstance(question, q.ChooseFigure) else words.name(key)


def decline(question: q.Question) -> str:
    """What Done means."""
    match question:
        case q.ChooseAction() | q.Resting():
            return _("End turn")
        case q.Payback():
            return _("No payback")
        case q.Roll():
            return _("Skip it") if question.waivable else _("Keep the dice")
        case q.ChooseSpace(why="spawn"):
            return _("To the box")
        case q.ChooseFigure(why="order"):
            return _("As named")
        case q.Choice():
            return _("No")
    return _("Go on")
