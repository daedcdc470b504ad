"""Abilities that are used with no word to the screen: a jump, a push, a longer move, a bare attack."""

from collections.abc import Iterator

from table.content import vocabulary as v
from table.evidence import costs
from table.evidence.explanation import Claim, Explanation, Scene, Step
from table.evidence.meanings import Meaning
from table.rules.questions import ChooseAction

MOVING = v.Place, v.Push, v.GivePoints, v.Resurrect
THROWING = (v.BareAttack,)


def steps(line: Explanation, scene: Scene, kinds: tuple[type[v.Action], ...]) -> Iterator[Step]:
    """Each is announced. What follows, such as where to and on whom, is worked out like any other choice."""
    position, question = line.position, line.position.question
    if not isinstance(question, ChooseAction) or position.automatic:
        return
    for use in question.uses:
        own = position.referee.abilities(position.referee.figures[use.hero], "action")
        if any(source == use.source and isinstance(effect, kinds) for source, effect in own):
            meaning = Meaning("pick", use.hero, why="ability", target=use.source, cards=(use.source,))
            nth = sum(each.meaning == meaning and each.turn == position.turn for each in line.claims)
            claim = Claim(
                ("choice", position.turn, use, nth), meaning, scene.at, question.who, position.turn, "say"
            )
            yield Step(costs.ABILITY_UNSAID, (use,), claim)
