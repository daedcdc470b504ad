"""What a throw can have been: a roll, part of one, a reroll, the start of an attack, or nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import log2

from table.evidence import abilities, costs, meanings
from table.evidence.explanation import Claim, Explanation, Scene, Step, Usual
from table.evidence.lookahead import Position, Shot
from table.evidence.meanings import NOTHING, Meaning
from table.evidence.observations import Cast, Landed, Pointed
from table.rules.answers import Answer, Move, PayBack, Rerolled, Thrown
from table.rules.combat import reach
from table.rules.combat.dice import CRITS
from table.rules.questions import ChooseAction, Payback, Roll


def about(landed: Landed) -> tuple[object, ...]:
    return "throw", landed.at


def steps(line: Explanation, landed: Landed, cast: Cast, scene: Scene, declared: str = "") -> Iterator[Step]:
    """`declared` is "attack" or "payback" once one has been supposed for the sake of this throw."""
    position, question = line.position, line.position.question

    def claim(meaning: Meaning) -> Claim:
        meant = replace(meaning, faces=tuple(sorted(cast.faces)))
        voice = "say" if meaning.route else ""
        return Claim(about(landed), meant, landed.at, question.who if question else "", position.turn, voice)

    if isinstance(question, Roll) and (question.purpose == "defense") == (cast.colour == "defense"):
        if question.owed and (cost := _count(question, cast, scene)) is not None:
            faces = tuple(sorted(cast.faces, key=lambda face: face not in CRITS))  # before the dice they earn
            if declared == "attack":  # its claim and cost are in already
                yield Step(0, (Thrown(faces),), role="use")
            else:
                yield Step(cost, (Thrown(faces),), claim(position.roll), "use")
        elif not question.owed and not declared and (rerolls := _rerolls(question, cast)):
            yield Step(*rerolls, claim(meanings.of_reroll(question)), "use")
    elif cast.colour == "attack" and not declared and not position.automatic:
        if isinstance(question, ChooseAction):
            for cost, answers, shot in _attacks(position, cast, scene):
                cost += unusual(position, shot, scene.usual) + _pointed(line, shot, scene)
                yield Step(cost, answers, claim(shot.meaning), "declare")
            yield from abilities.steps(line, scene, abilities.THROWING)
        elif isinstance(question, Payback):
            yield from _paybacks(line, question, scene)


def unused(line: Explanation, landed: Landed, cast: Cast) -> Iterator[Step]:
    """The throw was for nothing, or not for anything yet."""
    position, question = line.position, line.position.question
    roll = question if isinstance(question, Roll) else None
    if cast.faces and cast.colour == "defense" and not (roll and roll.purpose == "defense" and roll.owed):
        attacking = roll is not None and roll.purpose == "attack" and not line.toyed
        early = costs.DEFENSE_EARLY if attacking else costs.DEFENSE_FIRST
        yield Step(early + costs.DEFENSE_EARLY * max(0, len(line.banked) - 2), role="bank")
    if not cast.faces:
        cost = 0.0
    elif landed.together:
        cost = costs.UNNEEDED_DEFENSE + (costs.TOYING if roll else 0)
    elif roll and roll.owed:
        miscount = abs(len(cast.faces) - roll.owed) == 1 and not line.toyed  # seldom twice running
        cost = costs.TOYING - 1 if miscount else costs.THROW_WASTED
    else:
        again = line.toyed == (cast.colour, len(cast.faces))
        cost = costs.TOYING_AGAIN if again else costs.TOYING
    voice = "say" if cast.faces and not landed.together and position.playing else "hush"
    who = question.who if question else ""
    yield Step(cost, (), Claim(about(landed), NOTHING, landed.at, who, position.turn, voice), "use")


def _count(roll: Roll, cast: Cast, scene: Scene) -> float | None:
    """The cost of these being dice of this roll."""
    if not roll.faces:
        return _fit(roll.owed, cast, scene, explodes=roll.explodes)
    if len(cast.faces) > roll.owed:
        return None
    swept = (
        not cast.stayed
        and len(cast.lifted) > len(cast.faces)
        and len(roll.faces) + roll.owed < min(scene.box)
    )
    return costs.SWEPT_MID_ROLL * swept + (len(cast.faces) < roll.owed)


def _fit(dice: int, cast: Cast, scene: Scene, explodes: bool = True) -> float | None:
    """Of these being the first throw of a roll of so many dice."""
    thrown, most = len(cast.faces), scene.box[cast.colour == "defense"]
    if thrown <= dice:
        return (
            costs.DIE_SHORT * max(0, min(dice, most) - thrown) ** 1.5
            if dice <= most
            else float(thrown < most)
        )
    crits = sum(face in CRITS for face in cast.faces) if explodes else 0
    return costs.EXTRA_DIE_EARLY if thrown <= dice + crits else None


def _rerolls(roll: Roll, cast: Cast) -> tuple[float, tuple[Answer, ...]] | None:
    """The dice that were picked up, misses first; failing those, any miss."""
    count, lifted = len(cast.faces), Counter(cast.lifted)
    missed = {die: roll.faces[die] not in (roll.success, *CRITS) for die in roll.rerollable}
    picked = []
    for die in sorted(missed, key=lambda die: not missed[die]):
        if lifted[roll.faces[die]]:
            lifted[roll.faces[die]] -= 1
            picked.append(die)
    spare = [die for die in missed if missed[die] and die not in picked]
    dice = [*(die for die in picked if missed[die]), *spare, *(die for die in picked if not missed[die])]
    if len(cast.lifted) == len(picked) == count:
        dice = picked
    if count > min(roll.rerolls, len(dice)):
        return None
    cost = sum(costs.SPARE_DIE * (die not in picked or not missed[die]) for die in dice[:count])
    swept = len(cast.lifted) > count
    return cost + costs.SWEPT_MID_ROLL * swept, tuple(map(Rerolled, dice, cast.faces))


def _attacks(
    position: Position, cast: Cast, scene: Scene
) -> Iterator[tuple[float, tuple[Answer, ...], Shot]]:
    for shot in position.shots:
        if (cost := _fit(shot.dice, cast, scene)) is not None:
            yield cost + shot.cost, (shot.attack,), shot
    for door, shot in position.door_shots:
        if (cost := _fit(shot.dice, cast, scene)) is not None:
            yield (
                cost + shot.cost + costs.DOOR_FOR_SHOT,
                (Move(shot.attack.hero, door.steps), shot.attack),
                shot,
            )


def unusual(position: Position, shot: Shot, usual: Usual) -> float:
    """The cost of this card, beside another that the hero could use on the same target and prefers."""
    hero, card = shot.attack.hero, shot.attack.card
    others = (
        each.attack.card
        for each in position.shots
        if (each.attack.hero, each.attack.target) == (hero, shot.attack.target)
    )
    ratios = (
        (usual.get((hero, other, card), 0) + 1) / (usual.get((hero, card, other), 0) + 1) for other in others
    )
    return costs.UNUSUAL_CARD * min(2.0, log2(max(1.0, max(ratios, default=1.0))))


def unspent(line: Explanation, scene: Scene) -> list[Pointed]:
    """What has been pointed at since the last throw that counted."""
    if not scene.pointed:
        return []
    thrown = (
        each.at for each in reversed(line.claims) if each.about[0] == "throw" and each.meaning != NOTHING
    )
    since = next(thrown, 0.0)
    return [each for each in scene.pointed if each.at > since]


def _pointed(line: Explanation, shot: Shot, scene: Scene) -> float:
    meaning, favours = shot.meaning, [0.0]
    hero = 0.0
    for nth, each in enumerate(unspent(line, scene)):
        if not each.space:
            favours.append(costs.STEPPED_TO * (not nth and each.proposed == meaning))
        elif each.space == meaning.target_space:
            there = line.pieces.meant(line.position.places, each.space, each.label)
            exact = any(meanings.who_is(line.position.referee.figures[key]) == meaning.aim for key in there)
            last = (costs.POINTED_AT if exact else costs.POINTED_BESIDE) + costs.AS_PROPOSED * (
                each.proposed == meaning
            )
            favours.append(costs.POINTED_EARLIER if nth else last)
        elif each.space == meaning.space:
            hero = costs.POINTED_HERO
    return min(favours) + hero


def _paybacks(line: Explanation, question: Payback, scene: Scene) -> Iterator[Step]:
    """Those that no piece shows: from where the monster stands, or by one that is off the board already."""
    r, pieces = line.position.referee, line.pieces
    for key in question.monsters:
        monster, ends = r.figures[key], set()
        gone = key in pieces.away and (scene.hidden or not pieces.place_of(key))
        for way in reach.ways_to_pay_back(r, monster, r.figures[question.hero]):
            door = any("|" in step for step in way.steps)
            walks = any("|" not in step for step in way.steps)
            if way.attack and (gone or not walks) and (door, walks) not in ends:
                if not way.steps or (not scene.hidden and not door):
                    ends |= {(False, True), (True, False), (True, True)}
                cost = costs.DOOR_FOR_SHOT * door + costs.PAYBACK_UNMOVED * walks
                named = any(each.space == monster.space for each in unspent(line, scene))
                yield Step(cost + costs.POINTED_AT * named, (PayBack(key, way.steps),), role="declare")
