"""Dice, decks and face-down tokens, for when the table throws or deals instead of a person."""

from random import Random

from table.rules.answers import Answer, Pick, PickMany, Rerolled, Thrown
from table.rules.combat.dice import die_for
from table.rules.questions import Draw, Reveal, Roll


def draw(question: Roll | Draw | Reveal, rng: Random) -> Answer:
    if isinstance(question, Roll):
        return Thrown(tuple(rng.choices(die_for(question), k=question.owed)))
    if isinstance(question, Draw):
        return PickMany(tuple(rng.sample(question.deck, question.count)))
    return Pick(rng.choices(question.options, question.weights)[0])


def reroll(question: Roll, die: int, rng: Random) -> Rerolled:
    return Rerolled(die, rng.choice(die_for(question)))
