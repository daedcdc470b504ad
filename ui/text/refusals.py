"""Why an answer was refused, and the rulebook's page."""

from typing import TYPE_CHECKING

from table.rules.rulebook import Reason, Refused
from ui.i18n import N_, _

if TYPE_CHECKING:
    from ui.text import Words

REASONS: dict[Reason, str] = {
    "stale": N_("That was for an earlier question."),
    "not_asked": N_("That cannot be done just now."),
    "not_an_option": N_("{it} is not one of the choices."),
    "wrong_count": N_("Choose exactly {it}."),
    "unknown": N_("{it} is not part of this game."),
    "off_board": N_("{it} is not on the board."),
    "not_your_hero": N_("{it} cannot act now."),
    "no_points": N_("That is too far for {it}."),
    "move_is_over": N_("{it} cannot move any more this turn."),
    "not_close": N_("{it} is not one step away."),
    "door_closed": N_("The door {it} is closed."),
    "door_locked": N_("The door {it} is locked."),
    "no_door": N_("That door is not beside the figure."),
    "no_portal": N_("No portal here leads to {it}."),
    "blocked": N_("Two enemies block {it}."),
    "full": N_("{it} already holds two figures."),
    "already_attacked": N_("{it} has already attacked."),
    "no_such_card": N_("This hero has no such attack card."),
    "exhausted": N_("{it} is exhausted until you rest."),
    "not_an_enemy": N_("{it} is an ally."),
    "out_of_reach": N_("{it} is not Close enough for melee."),
    "no_sight": N_("There is no line of sight to {it}."),
    "bad_boost": N_("{it} cannot boost this attack."),
    "cannot_use": N_("{it} would do nothing now."),
    "must_act": N_("A turn must activate a hero or rest."),
    "too_late_to_rest": N_("A hero has acted, so you cannot rest."),
    "wrong_face": N_("These dice have no such face."),
    "too_many_dice": N_("Too many dice: this throw takes {it}."),
    "dice_owed": N_("Dice still to throw: {it}."),
    "no_reroll": N_("That die cannot be rerolled."),
    "cannot_return": N_("A hero returns to its starting area or Close to an ally, not to {it}."),
    "not_start": N_("{it} is not a free starting space of this guild."),
    "cards_differ": N_("Every card that fits must go to a hero."),
    "no_slot": N_("{it} has no free slot."),
    "two_armours": N_("{it} can wear only one armour."),
    "two_bombs": N_("A guild may hold only one bomb."),
    "too_many_cards": N_("A guild holds at most 12 cards."),
    "would_die": N_("{it} would die without that card's life."),
    "too_dear": N_("You do not have enough coins."),
    "buys_too_many": N_("You may buy at most 3 cards."),
    "bad_number": N_("{it} is not a possible number here."),
    "no_scenario": N_("No scenario is being played."),
    "bad_players": N_("A game takes 2 to 4 players, each with a guild."),
}


def sentence(words: "Words", refused: Refused) -> str:
    text = _(REASONS[refused.reason]).format(it=words.name(refused.subject))
    return _("{text} (p.\u00a0{page})").format(text=text, page=refused.page) if refused.page else text
