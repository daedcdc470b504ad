"""What a first game teaches: a rule, and then how to tell it to this table, with the devices that it has."""

from typing import NamedTuple

from hardware.device import State
from table.controller.guide import Lesson
from table.controller.view import View
from ui.i18n import N_, _


class Text(NamedTuple):
    title: str
    rule: str
    by_touch: str = ""
    by_board: str = ""  # with the board camera
    by_tray: str = ""  # with the dice tray
    by_button: str = ""  # said as well, where there are buttons


LESSONS: dict[Lesson, Text] = {
    "lay_out": Text(
        N_("Laying out"),
        N_(
            "Build the board as the screen shows, one step at a time. I will explain each rule when it "
            "comes up."
        ),
    ),
    "place": Text(
        N_("Starting areas"),
        N_("Each guild puts its three heroes in its own starting area, at most two to a space."),
        N_("Touch the space on the map."),
        N_("Just put the figures down: I see them."),
    ),
    "turn": Text(
        N_("A turn"),
        N_("Play one hero. It may move three spaces and attack once, in either order."),
        N_("Touch the hero, then where it goes."),
        N_("Just move the figure. Nobody needs to end a turn: the next player simply begins."),
    ),
    "attack": Text(
        N_("Attacking"),
        N_("Pick an attack card. Melee reaches the next space, and ranged all that the hero sees."),
        N_("Touch the target."),
        N_("Hold a finger by the target, and I tell you the dice. Or just throw them."),
    ),
    "dice": Text(
        N_("Black dice"),
        N_("Swords hit in melee, and bows at range. The card is then exhausted."),
        N_("A crit counts too, and earns one more die. Throw, and touch what came up."),
        by_tray=N_("Throw into the tray, without waiting for me. White dice may go with the black."),
    ),
    "crit": Text(N_("Crits"), N_("A crit always counts, and earns one more die.")),
    "defense": Text(N_("White dice"), N_("Each shield stops a hit. Every hit that is left is a wound.")),
    "reroll": Text(
        N_("Rerolls"),
        N_("Each reroll icon on a hero's cards lets you throw one die again, in every roll."),
        N_("Touch the die that you throw again."),
        by_tray=N_("Pick up that die alone, and throw it."),
    ),
    "guard": Text(
        N_("Guards"),
        N_(
            "A monster next to a hero strikes if the hero steps away, or attacks somebody further off. "
            "The player on your right rolls for it."
        ),
    ),
    "payback": Text(
        N_("Payback"),
        N_("A monster that is attacked may move and hit back, even as it dies. Only an Overkill stops it."),
        N_("Touch where it goes, or let it attack."),
        N_("Move it if you like, and throw its dice."),
    ),
    "token": Text(
        N_("Tokens"),
        N_(
            "A hero picks up the tokens in its space if no enemy is there. They hide potions, chests "
            "and traps."
        ),
    ),
    "kill": Text(
        N_("Coins"),
        N_(
            "Monsters pay coins, which buy cards after the scenario. The dead wait on the spawn tile, "
            "and return when it is full."
        ),
    ),
    "death": Text(
        N_("A dead hero"),
        N_(
            "Nobody is out of the game: a dead hero returns when its guild rests. Each death risks a "
            "curse afterwards."
        ),
    ),
    "quest": Text(
        N_("Quests"),
        N_("The first guild to complete a quest gets a coin. The others can often still complete it too."),
    ),
    "doors": Text(
        N_("Doors and portals"),
        N_(
            "Opening or closing a door costs one step. So does jumping from a portal to another of its "
            "colour."
        ),
    ),
    "go_back": Text(
        N_("Going back"),
        N_("Any mistake can be undone, yours or mine."),
        N_("Touch the back arrow."),
        N_("Touch the back arrow, and put the figures where I say."),
        by_button=N_("The undo button does the same."),
    ),
    "buttons": Text(
        N_("Your button"),
        N_(
            "Your button lights when I need you. Press it to step through your attacks, and throw when "
            "you hear the right one."
        ),
    ),
    "rest": Text(
        N_("Resting"),
        N_("Instead of playing a hero, your guild may rest. Its cards are fresh again, and its dead return."),
        N_("Touch Rest."),
        N_("Touch Rest."),
        by_button=N_("Or hold your button down."),
    ),
    "resting": Text(
        N_("While you rest"),
        N_("Your heroes may trade cards. The dead return to your starting area, or next to an ally."),
    ),
    "spawn": Text(
        N_("Monsters return"),
        N_(
            "Throw two black dice for each. It goes to the spawn token with those symbols, or else in "
            "the box."
        ),
    ),
    "guess": Text(
        N_("When I guess"),
        N_(
            "If I am not sure, I say what I understood, and play goes on. Touch that line only if I am wrong."
        ),
    ),
    "farewell": Text(
        N_("That is the game"),
        N_("You know the game now, so I will stop explaining. The rules are always in the menu."),
    ),
}


def title(lesson: Lesson) -> str:
    return _(LESSONS[lesson].title)


def text(view: View) -> str:
    if view.lesson is None:
        return ""
    lesson, buttons = LESSONS[view.lesson], view.devices["buttons"].state is State.OK
    board = view.tracking in ("idle", "watching") and lesson.by_board
    tray = view.tray != "off" and lesson.by_tray
    parts = (lesson.rule, board or tray or lesson.by_touch, lesson.by_button if buttons else "")
    return " ".join(_(part) for part in parts if part)
