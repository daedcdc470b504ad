"""What can be passed over without a sign: whoever moves or throws next has let it go."""

from collections.abc import Iterator
from math import log

from table.evidence import costs, meanings
from table.evidence.explanation import Claim, Explanation, Scene, Step
from table.evidence.lookahead import Position
from table.evidence.meanings import Meaning
from table.evidence.observations import Pointed
from table.rules import questions as q
from table.rules.answers import Answer, Done, Pick, Rest, Thrown
from table.rules.combat import reach
from table.rules.combat.dice import CRITS, die_for

SHORTEST_REST = 3.0  # seconds
MOST_OPTIONS = 8  # more spaces than these are tried only where a piece has gone


def steps(line: Explanation, scene: Scene) -> Iterator[Step]:
    position, question = line.position, line.position.question
    if question is None or position.automatic:
        return

    def claim(kind: str, meaning: Meaning, voice: str) -> Claim:
        name = kind, position.turn, position.gist
        nth = sum(each.about[:3] == name for each in line.claims)
        back = (line.trail, line.pieces) if kind == "skip" else None
        return Claim((*name, nth), meaning, scene.at, question.who, position.turn, voice, back)

    match question:
        case q.ChooseAction(may_rest=True):
            yield Step(
                _rest(position) + costs.REST_HASTY * (scene.pause < SHORTEST_REST),
                (Rest(),),
                claim("skip", meanings.of_skip(position.referee, question), "say"),
            )
        case q.ChooseAction():
            yield Step(costs.END_TURN + costs.ATTACK_UNUSED * position.can_attack, (Done(),))
        case q.Resting():
            yield Step(costs.HERO_LEFT_DEAD * any(question.returns.values()), (Done(),))
        case q.Payback() if any(way.attack for way in reach.paybacks(position.referee, question)):
            skipped = meanings.of_skip(position.referee, question)
            yield Step(costs.FORGOTTEN, (Done(),), claim("skip", skipped, "say"))
        case q.Payback():
            yield Step(costs.MONSTER_STAYS, (Done(),))
        case q.Question(lapses=True):  # a reroll of a success, or another order of defense
            yield Step(0, (Done(),))
        case q.Roll(owed=0):
            yield Step(costs.REROLL_UNUSED, (Done(),))
        case q.Roll(waivable=True):
            yield Step(costs.FORGOTTEN, (Done(),), claim("skip", position.skip, "say"))
        case q.Roll():
            miss = next(face for face in die_for(question) if face not in (question.success, *CRITS))
            yield Step(
                costs.ROLL_UNSEEN, (Thrown((miss,) * question.owed),), claim("skip", position.skip, "ask")
            )
        case q.Reveal():
            for option, weight in zip(question.options, question.weights, strict=True):
                meaning = meanings.of_pick(position.referee, question, Pick(option))
                cost = costs.TOKEN_UNNAMED + min(2.0, log(max(question.weights) / max(weight, 1e-3)))
                yield Step(cost, (Pick(option),), claim("choice", meaning, "ask"))
        case q.Choice() if position.playing:
            for cost, answer in _choices(line, question, scene):
                yield Step(
                    cost,
                    (answer,),
                    claim("choice", meanings.of_pick(position.referee, question, answer), "say"),
                )


def _rest(position: Position) -> float:
    assert position.question
    r = position.referee
    heroes = r.heroes(position.question.who)
    armed = any(reach.fresh_attack_cards(r, hero) for hero in heroes if hero.space)
    dead = sum(not hero.space for hero in heroes)
    if dead > 1 or not armed:
        return costs.REST_NEEDED
    spent = any(hero.exhausted or hero.dazed or any(held.exhausted for held in hero.cards) for hero in heroes)
    return costs.REST_USEFUL if dead or spent else costs.REST_IDLE


def _choices(line: Explanation, question: q.Choice, scene: Scene) -> Iterator[tuple[float, Answer]]:
    options = question.options
    pointed = [each for each in scene.pointed[:1] if each.at == scene.at]
    named = [option for each in pointed for option in pointed_options(line, each)][:1]
    if isinstance(question, q.ChooseSpace) and len(options) > MOST_OPTIONS:
        options = (
            tuple(each for each in options if each in (*named, *line.pieces.loose.values())) or options[:1]
        )
    yield from ((costs.UNANSWERED + costs.POINTED_AT * (option in named), Pick(option)) for option in options)
    if question.optional:
        yield costs.UNANSWERED + costs.DECLINED, Done()


def pointed_options(line: Explanation, pointed: Pointed) -> list[str]:
    """Of the choice that is being asked, if it is between figures or spaces."""
    question = line.position.question
    if line.position.automatic or not isinstance(question, q.ChooseFigure | q.ChooseSpace):
        return []
    named = pointed.space, *line.pieces.named(line.position.places, pointed.space, pointed.label)
    return [each for each in named if each in question.options]
