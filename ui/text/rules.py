"""The rules that the table enforces, in our own words. docs/rules.md is made from these."""

from typing import NamedTuple

from table.rules.rulebook import page_of
from ui.i18n import N_, _


class Rule(NamedTuple):
    text: str
    ruling: str = ""  # ours, where we found the rulebook silent


SECTIONS = (
    N_("Set-up"),
    N_("Spaces"),
    N_("The turn"),
    N_("Attacks"),
    N_("Monsters"),
    N_("Resting"),
    N_("Death and coins"),
    N_("Exploration tokens"),
    N_("Spawning"),
    N_("Quests"),
    N_("Upgrade phase"),
    N_("Campaign"),
)
RULES = {
    "1.1": Rule(N_("Two to four players take a guild each. Guilds differ only in colour.")),
    "1.2": Rule(
        N_(
            "The heroes are dealt out. Keep one in secret and pass the rest to your left, until you have "
            "three."
        ),
        N_("With many heroes, each player is dealt six."),
    ),
    "1.3": Rule(N_("Each guild divides the five starting cards among its heroes.")),
    "1.4": Rule(
        N_("Starting areas are drawn by lot. A hero may start on any space of its guild's area."),
        N_("With fewer than four players, the lowest-numbered areas are used."),
    ),
    "1.5": Rule(
        N_(
            "The first player is drawn by lot; later, it is whoever sits left of the last winner. Play "
            "goes clockwise."
        )
    ),
    "2.1": Rule(
        N_(
            "Close means the same space, or one beside it with no wall or closed door between. Diagonals "
            "and portals do not count."
        )
    ),
    "2.2": Rule(N_("Monsters are on one side, and so are the heroes of one guild. All others are enemies.")),
    "2.3": Rule(
        N_("Two figures fill a space. Nobody stops there, and only an ally of one of them may cross it."),
        N_("A figure that is stopped while crossing goes to the nearest space with room."),
    ),
    "2.4": Rule(
        N_("Two enemies block a space: you can neither cross it nor see through it."),
        N_("Its figures can still be attacked."),
    ),
    "2.5": Rule(N_("One figure, even an enemy, stops neither movement nor sight.")),
    "2.6": Rule(
        N_(
            "Sight runs from centre to centre, at any range. Walls, closed doors, blocked spaces and gaps "
            "cut it."
        )
    ),
    "2.7": Rule(
        N_("A line through the very corner of a space passes if either way round that corner is clear.")
    ),
    "2.8": Rule(N_("Figures in one space see each other.")),
    "3.1": Rule(
        N_("In your turn, activate one hero or rest the guild. The same hero may act turn after turn."),
        N_("An ability that you choose to use works once a turn, in your own turn."),
    ),
    "3.2": Rule(
        N_(
            "An activation is a move and an attack, in either order. Both are optional, and the move "
            "cannot be split round the attack."
        ),
        N_(
            "A move that a card gives when an ally is activated is an ordinary move, made during that "
            "activation."
        ),
    ),
    "3.3": Rule(
        N_("A hero has 3 movement points. A step, a portal and opening or closing a door cost one each.")
    ),
    "3.4": Rule(
        N_(
            "A portal leads to any unblocked portal of its colour. If that space is full, you must be "
            "able to walk on."
        ),
        N_("Monsters cannot use locked doors, or portals that a title or a barrier reserves."),
    ),
    "3.5": Rule(
        N_(
            "The active hero takes every token in its space as soon as no enemy is there, free and even "
            "in passing."
        )
    ),
    "4.1": Rule(
        N_("Pick a fresh attack card and a target: a Close one for melee, one in sight for ranged."),
        N_(
            "A lance reaches a diagonal space only if there is a way round the corner. A sword or lance "
            "that reaches a target by sight alone makes a ranged attack, though swords hit."
        ),
    ),
    "4.2": Rule(
        N_("Name any boosts first. The attack card and the boosts are exhausted."),
        N_(
            "A hero who dies of an attack's own cost loses that attack. Whoever pays to keep a card fresh"
            " may pay for each card of the attack."
        ),
    ),
    "4.3": Rule(
        N_(
            "The attacker throws black dice and the defender white. Swords hit in melee, bows at range, "
            "and shields save."
        ),
        N_("With no hits there is no defense roll, unless its crits would do something."),
    ),
    "4.4": Rule(N_("A crit always counts, and earns one more die, which can crit too.")),
    "4.5": Rule(
        N_("Each hit that is not saved is a wound."),
        N_("An ability's extra wounds count only if one gets through."),
    ),
    "4.6": Rule(
        N_("A black die has 3 swords, 2 bows and a crit. A white one has a shield, a crit and 4 blanks."),
        N_("The box's dice are no limit: a large roll takes several throws."),
    ),
    "4.7": Rule(
        N_(
            "Each reroll icon, even on an exhausted card, lets you throw one die again in every roll. A "
            "crit can be rerolled only before its extra die."
        ),
        N_(
            "One die may be rerolled many times. A success may be rerolled too, for a crit: the table "
            "offers that for a moment, and goes on."
        ),
    ),
    "4.8": Rule(
        N_("Exhausted cards still give their defense and life."),
        N_("Nobody dies of a lost card, a curse or a corrected number."),
    ),
    "4.9": Rule(
        N_(
            "Several targets share one attack roll. Each faces all its hits and defends alone, in the "
            "order that the attacker picks."
        ),
        N_("The table offers the order when it can matter, and otherwise takes them as named."),
    ),
    "4.10": Rule(
        "",
        N_(
            "The attack roll and its rerolls are settled before the defense's. Both colours may be thrown"
            " together. A shield that forces a new roll does so before any target defends, for all of "
            "them. Only the last roll's crit adds a target."
        ),
    ),
    "4.11": Rule(
        N_(
            "A dazed figure lies down and rolls no defense, but acts as usual. Heroes get up on a rest, "
            "not with a potion; monsters never do."
        )
    ),
    "4.12": Rule(N_("A target is flanked when another of its enemies is Close to it, besides the attacker.")),
    "4.13": Rule(N_("Wounding a villain puts your guild's token on its card.")),
    "4.14": Rule("", N_("An attack that has been rolled resolves in full, even if its attacker dies.")),
    "5.1": Rule(
        N_(
            "The player on the active player's right plays the monsters. They have no turn, never tire, "
            "and keep their wounds."
        )
    ),
    "5.2": Rule(
        N_(
            "Guard: each monster Close to a hero attacks it before every step that it takes from there. "
            "Portals and doors draw no guard."
        ),
        N_("A card that strikes on moving does so once an activation, at the first step."),
    ),
    "5.3": Rule(
        N_(
            "Guard: if a hero's attack targets none of the monsters Close to it, they all attack it "
            "afterwards."
        ),
        N_("A lance's diagonal counts for its reach alone."),
    ),
    "5.4": Rule(
        N_(
            "Payback: an attacked monster, hit or not, may make its move and then attack that hero. "
            "Either part may be skipped."
        )
    ),
    "5.5": Rule(N_("If several monsters were attacked, only one pays back. Their player picks it.")),
    "5.6": Rule(
        N_("A monster killed without Overkill pays back first, and is removed afterwards."),
        N_("Healing cannot save it. Its coins and quests count once it is removed."),
    ),
    "5.7": Rule(
        N_(
            "Overkill: a monster that takes its Overkill value in wounds from one attack dies with no "
            "payback."
        )
    ),
    "5.8": Rule(N_("A monster's attack on several heroes may hit any guild's, its own player's too.")),
    "5.9": Rule("", N_("Guards attack before the payback. Reactions stop once their hero is dead.")),
    "6.1": Rule(
        N_("Resting refreshes all the guild's cards. It heals no living hero."),
        N_(
            "The guild's mines last until they go off or it rests. They attack with the card's printed "
            "dice alone, and only a hero who walks or comes by portal."
        ),
    ),
    "6.2": Rule(
        N_(
            "Cards and exploration tokens may change hands within the guild. Curses and quest tokens may not."
        ),
        N_("A trade that would kill a living hero is refused."),
    ),
    "6.3": Rule(
        N_(
            "Dead heroes may return unwounded, to the starting area or Close to an ally who began the "
            "turn on the board. One brought back without a rest has nothing exhausted."
        )
    ),
    "7.1": Rule(
        N_(
            "A monster pays its coins to its killer. A villain pays in full to every guild that wounded "
            "it, but only the killer gets the quest."
        ),
        N_("Each guild is paid once, the killer included."),
    ),
    "7.2": Rule(N_("Killing a rival's hero pays 1 coin.")),
    "7.3": Rule(N_("When a monster or a trap kills a hero, every other guild gets 1 coin.")),
    "7.4": Rule(
        N_(
            "A dead hero drops its tokens and gets a death token. A hero who killed it may take one of "
            "them at once."
        ),
        N_("It keeps its cards."),
    ),
    "7.5": Rule(
        N_("The first to complete a quest gets 1 coin. At the end, each completed quest pays 1 more.")
    ),
    "7.6": Rule(N_("A chest pays whoever holds it when the scenario ends.")),
    "7.7": Rule(
        "",
        N_(
            "A kill by an ability, card or mine counts for its owner, even out of turn. A death by one's "
            "own cost or guild is a neutral kill."
        ),
    ),
    "8.1": Rule(N_("A trap deals 1 wound, with no defense, and is discarded. A chest is kept.")),
    "8.2": Rule(
        N_(
            "The active hero may spend a potion: to heal fully, to refresh itself and its cards, or to "
            "give its guild another turn."
        ),
        N_("Drinking activates a hero, so nobody drinks in a rest."),
    ),
    "8.3": Rule(
        "",
        N_(
            "Tokens take no slot. When the table draws one, it assumes 3 healing, 3 refreshing, 2 extra "
            "turn, 2 traps, and chests of 1, 1, 2 and 3."
        ),
    ),
    "9.1": Rule(
        N_(
            "A dead minion waits on the spawn tile, which has five places. If it is full, the minion goes "
            "in the box."
        ),
        N_("Villains go in the box."),
    ),
    "9.2": Rule(
        N_(
            "Monsters spawn at the end of a turn in which the tile is full, or no monster is left on the "
            "board."
        )
    ),
    "9.3": Rule(
        N_(
            "Throw 2 black dice for each. It goes to the spawn token with those symbols, or in the box if "
            "there is none or its space is full."
        ),
        N_("A monster that a quest token summons comes only once."),
    ),
    "9.4": Rule(N_("The five spawn tokens, each with a pair of symbols, are laid at random.")),
    "10.1": Rule(
        N_(
            "There is a PvP quest for each guild, and the scenario's own PvE quests. A guild completes "
            "each at most once."
        ),
        N_("The quest tokens of guilds that are not playing stay in the box."),
    ),
    "10.2": Rule(
        N_("The first guild with 3 quests wins, or 2 in a game for two. At least one must be PvE."),
        N_("The running turn is finished first. If two guilds get there in one attack, the active one wins."),
    ),
    "10.3": Rule(
        N_(
            "A reward card goes to any of your heroes at once, who discards if need be. With none left, "
            "the quest still counts."
        )
    ),
    "10.4": Rule("", N_("A completed quest gives its guild no second reward or token.")),
    "10.5": Rule("", N_("The players may agree to end a scenario, and name its winner.")),
    "11.1": Rule(
        N_("Old curses go back. A hero draws one curse for each of its death tokens, and keeps the highest."),
        N_("Heroes draw in turn, and the discards are reshuffled if the deck runs out."),
    ),
    "11.2": Rule(
        N_("Take 6 cards, keep 2 in secret and pass the rest to your left, until you have 6."),
        N_("With a rival at the table, the table always deals."),
    ),
    "11.3": Rule(
        N_("Buy up to 3 of them and share out the guild's cards, 12 at most. Only 1 coin may be saved.")
    ),
    "11.4": Rule(
        N_(
            "A hero has 4 slots and wears one armour at most; a guild has one bomb at most. Some curses "
            "fill a slot."
        ),
        N_("Their player chooses which cards to discard when they do not fit."),
    ),
    "11.5": Rule(N_("Heroes lose all their tokens, and the winner picks the next scenario.")),
    "12.1": Rule(
        N_("A campaign is three outer scenarios, two inner ones and the final."),
        N_("Any unplayed scenario of the present circle may be picked."),
    ),
    "12.2": Rule(N_("Monsters use their level 1 card first, then 2-3, then 4-5, and 6 in the final.")),
    "12.3": Rule(N_("Some quests give a title, which helps in certain later scenarios.")),
    "12.4": Rule(
        N_("Each scenario records five achievements. Ties are shared."),
        N_("Most coins counts those earned in that scenario."),
    ),
    "12.5": Rule(
        N_("Each achievement's medal goes to the guilds that have it most often."),
        N_("Nobody gets a medal that nobody earned."),
    ),
    "12.6": Rule(
        N_(
            "Whoever kills Lord Fang wins the campaign: futile with 0-1 medals, decisive with 2-3, "
            "definitive with 4-5."
        )
    ),
    "12.7": Rule(
        N_(
            "A single scenario may be played at any level. From each lower deck you are dealt 6 cards, "
            "and keep 2 free."
        )
    ),
}


def of_section(section: int) -> list[str]:
    return [number for number in RULES if number.startswith(f"{section}.")]


def worded(number: str) -> str:
    text, ruling = RULES[number]
    ours = _("Our ruling: {ruling}").format(ruling=_(ruling)) if ruling else ""
    return " ".join(filter(None, [text and _(text), ours]))


def why(number: str) -> str:
    page = page_of(number) if RULES[number].text else None
    source = _("Rule {rule}. Rulebook, page {page}.") if page else _("Rule {rule}.")
    return f"{worded(number)}\n\n{source.format(rule=number, page=page)}"
