"""How unusual each thing is, as minus the logarithm of its chance: 0.7 is one in two, 3 is one in twenty.

These are estimates of how people play. An explanation costs the sum of all that it supposes.
"""

# What is passed over
END_TURN = 0.2
ATTACK_UNUSED = 1.5  # on top, when the hero could still have attacked
REST_NEEDED, REST_USEFUL, REST_IDLE = 1.2, 3.0, 5.5  # nobody can attack; something is spent; nothing is
REST_HASTY = 3.0  # on top, when there was no time for one
HERO_LEFT_DEAD = 3.0
FORGOTTEN = 3.0  # a guard, a payback or a spawn
MONSTER_STAYS = 1.0  # it could only have come nearer
REROLL_UNUSED = 3.0
SUCCESS_REROLLED = 1.0  # not passed over: the players stay at a roll that has no miss left
ROLL_UNSEEN = 7.5  # any other roll
UNANSWERED = 1.0  # a choice that nobody made on the screen
DECLINED = 1.5  # on top, for an ability left unused
ABILITY_UNSAID = 2.5  # one that is used at will, and shows in a move or a throw
TOKEN_UNNAMED = 2.0
ANSWER_DROPPED = 9.0  # a touch that makes no sense any more
TABLES_ANSWER_DROPPED = 1.0

# Dice
TOYING = 4.5  # or a throw with one die too many or too few, made again
TOYING_AGAIN = 2.0
THROW_WASTED = 7.5  # while dice were owed, and these were nearly no miscount of them
UNNEEDED_DEFENSE = 1.0
DIE_SHORT = 2.6  # for each one that comes later
EXTRA_DIE_EARLY = 4.0  # a crit's, landing with the throw
DEFENSE_EARLY, DEFENSE_FIRST = 1.0, 4.0  # before the attack's roll is settled; before it is thrown
SWEPT_MID_ROLL = 2.0
DIE_TAKEN = 4.0  # one picked from a roll that was complete
SPARE_DIE = 2.5  # a reroll made without picking the die up
WORST_ATTACK = 2.5  # beside the best
BOOST_UNUSUAL = 2.0
DOOR_FOR_SHOT = 2.5
PAYBACK_UNMOVED = 1.0  # nobody moves a monster that they have taken off

# Figures
STEP, GUARD, HAZARD, PICKUP = 1.5, 2.5, 2.0, -2.0  # of a route, beside the best
NEEDLESS = 4.0  # on top, for a route that another outdoes in every way
SECOND_HOP = 1.5
BACK_TO_START = 3.0
MIXED_UP, OTHER_PAIRING, MISTAKEN, WRONG_RIM = 0.5, 1.5, 5.0, 4.0  # a piece taken for another
OUT_OF_ORDER = 3.0  # a hero put down before the one that the screen names
UNSEEN_MOVE = 3.0  # while the board was hidden
ODD, UNEXPLAINED = 2.0, 3.5  # a piece out of place: once, and for as long as it stays so
MISSING, TAKEN_EARLY = 2.0, 1.0  # as UNEXPLAINED: for a piece that is gone, and one about to die
HOPE = 2.0  # as UNEXPLAINED, while more of a picture's acts are to come
OVERTAKEN = 2.0  # each throw that comes between a move and its meaning
CHORE_LEFT = 2.0  # a dead monster standing, or a new one not put on, when the next turn begins

# Doors and tokens
HANDLED, HANDLED_MAYBE = 3.5, 1.0  # for as long as nothing explains it; when the camera is unsure
LEFT_AS_IT_WAS = 1.5  # the game has changed it and no hand has, when the next turn begins

# Pointing. These make an explanation cheaper
POINTED_AT, POINTED_BESIDE, POINTED_EARLIER = -3.5, -2.0, -1.0  # its target; that one's space; but not last
POINTED_HERO = -1.0
AS_PROPOSED = -2.0  # on top, for the very attack that the table named and nobody changed
STEPPED_TO = -5.0  # with a button; the right one may not have been on offer, so it stays a guess
POINTED_OPTION = -4.0  # while the question was on the screen
IDLE_FINGER = 1.5
UNUSUAL_CARD = 0.7  # for each doubling of how often this hero has preferred another

# What is kept, said and asked
KEPT = 7.5  # an explanation that costs this much more than the best is dropped
KEPT_HIDDEN = 10.0  # among the acts behind one picture, where the best so far is often not the right one
LOST = 3.5  # for each turn of a hidden stretch: an explanation that costs more is asked about
ANNOUNCED = 6.0  # one within this makes the best a guess
SURE_ENOUGH = 0.6  # a guess less likely than this is asked: to put one right takes two or three touches
SURE_OF_VICTORY = 0.95  # likewise, in the turn that ends the scenario
CHOSEN = -12.0  # what the players have said
