"""What a scenario is about, in two sentences."""

from typing import TYPE_CHECKING

from table.rules.campaign.quests import needed
from ui.i18n import N_, _

if TYPE_CHECKING:
    from ui.text import Words

_GOALS = {
    "district_of_hammers": N_(
        "Orcs hold the smiths' quarter, and two fine weapons lie behind its doors. "
        "Fetch one, or kill three monsters."
    ),
    "brightsun_arena": N_(
        "A minotaur waits in the middle of the arena, and the crowd wants a show. "
        "Kill it, or hold the quest tokens until you are crowned."
    ),
    "moon_gate": N_(
        "Monsters keep pouring in through the city gate. "
        "Reach a quest token to shut it, or kill an Orc Captain."
    ),
    "rookery": N_(
        "The orcs have caged the great eagles. Carry one to a blue portal, or kill a Hammer Beastman."
    ),
    "manor": N_(
        "A troll has moved into the manor, and the nobles are hiding in its back rooms. "
        "Reach one of them, or kill the troll."
    ),
    "orcs_hive": N_(
        "The orcs draw their strength from four stones deep in their den. Smash one, or kill an Orc Captain."
    ),
    "alchemists_district": N_(
        "Each guild has left a bomb on the far side of the district. "
        "Fetch the one of your colour, or kill one of the two Sisters."
    ),
    "red_dawn_square": N_(
        "The rebels in the square need a hand, and Lord Fang's shadow is stirring. "
        "Deliver an orange or a blue token, or summon the shadow and kill it."
    ),
    "university_plaza": N_(
        "Four tomes lie about the university, two of them hidden. "
        "Hold two at once, or kill the troll or the minotaur."
    ),
    "evershadow_district": N_(
        "The underworld's king and queen hide under two tokens, and Lord Fang's soul haunts the centre. "
        "Bring one of them home, or kill the soul."
    ),
    "temple_of_dawning_twilight": N_(
        "Lord Fang waits behind a barrier that opens only for a guild with six coins. "
        "Whoever kills him wins the campaign."
    ),
}


def goal(words: "Words", scenario: str) -> str:
    """A pack's scenario is told by its quests."""
    if scenario in _GOALS:
        return _(_GOALS[scenario])
    quests = [words.quest(key, scenario) for key in words.content.scenarios[scenario].quests]
    return _("The quests here: {quests}.").format(quests="; ".join(quests))


def to_win(words: "Words") -> str:
    """Of the scenario on the table. Empty where one quest decides it all, and the goal says so."""
    if not words.referee.scenario.pvp:
        return ""
    text = _(
        "{n} quests win. Killing a rival's hero is a quest too, but one of yours must be the scenario's."
    )
    return text.format(n=needed(words.referee))
